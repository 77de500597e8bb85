//! Compares logical types, aliases, docs and properties.

use super::{ExampleRequest, TypePair, Walk};
use crate::format::avro::example::nonzero_value;
use crate::format::avro::logical::Logical;
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::simulation::FaultSite;
use crate::model::json::{Json, Member};
use crate::model::words::{last_segment, quoted};
use crate::model::{Aspect, Finding, Location};
use std::collections::BTreeMap;

/// Whether a change of logical type has been reported, so that its attributes need not be listed again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LogicalChange {
    None,
    Reported,
}

impl<'a> Walk<'a> {
    /// Compares the logical types of two matched types, and returns whether it reported a change.
    pub(super) fn compare_logical_types(
        &mut self,
        type_pair: TypePair<'a>,
        path: &str,
        location: &Location,
    ) -> LogicalChange {
        let (before, after) = (self.old.logical(type_pair.old), self.new.logical(type_pair.new));
        let what = match (before, after) {
            (Some(before), Some(after)) if before != after => format!("changed from {before} to {after}"),
            (None, Some(after)) => format!("{after} added"),
            (Some(before), None) => format!("{before} dropped"),
            _ => return LogicalChange::None,
        };
        let change_index = self.list_change(path, format!("logical type {what}"), location.clone());
        let name = last_segment(path);
        let Some((before, after)) = before.zip(after).filter(|(before, after)| !before.agrees_with(*after)) else {
            let message = format!("`{name}` keeps its bytes but not their meaning: logical type {what}");
            self.session.out.report(change_index, Finding::new(&rules::LOGICAL_TYPE_CHANGED, message));
            return LogicalChange::Reported;
        };
        let rule = match (before, after) {
            (Logical::Decimal { .. }, Logical::Decimal { .. }) => &rules::DECIMAL_CHANGED,
            (Logical::Time(_), Logical::Time(_)) => &rules::TIME_UNIT_CHANGED,
            _ => &rules::LOGICAL_TYPE_MISMATCH,
        };
        for direction in type_pair.route.directions.iter() {
            let (from, to) = direction.orient(before, after);
            let (writer, written) = direction.pick((self.old, type_pair.old), (self.new, type_pair.new));
            let finding = Finding::new(rule, format!("`{name}` is written as {from}, but read as {to}"))
                .fix(format!("keep it as {before}, and add a new field with a default for {after}"));
            let innermost_value = nonzero_value(writer, written);
            self.report_with_example(
                change_index,
                finding,
                ExampleRequest {
                    direction,
                    route: type_pair.route,
                    innermost_value,
                    site: FaultSite::written(written),
                },
            );
        }
        LogicalChange::Reported
    }

    /// Lists the attributes that changed, except those that a reported change of logical type has covered.
    pub(super) fn compare_attributes(
        &mut self,
        old: &[Member],
        new: &[Member],
        logical_change: LogicalChange,
        path: &str,
        location: &Location,
    ) {
        for (what, aspect) in attribute_changes(old, new, logical_change) {
            let change_index = self.list_change(path, what, location.clone());
            self.session.out.changes[change_index].aspect = aspect;
        }
    }

    pub(super) fn compare_aliases(&mut self, old: &[String], new: &[String], path: &str, location: &Location) {
        for (these, others, verb) in [(new, old, "added"), (old, new, "removed")] {
            let differing: Vec<&String> = these.iter().filter(|alias| others.binary_search(alias).is_err()).collect();
            if !differing.is_empty() {
                self.list_change(path, format!("alias {} {verb}", quoted(differing)), location.clone());
            }
        }
    }
}

/// Describes each attribute that was added, removed or changed.
pub(super) fn attribute_changes(
    old: &[Member],
    new: &[Member],
    logical_change: LogicalChange,
) -> Vec<(String, Option<Aspect>)> {
    let mut values: BTreeMap<&str, (Option<&Json>, Option<&Json>)> = BTreeMap::new();
    for member in old {
        values.entry(&member.key).or_default().0 = Some(&member.value);
    }
    for member in new {
        values.entry(&member.key).or_default().1 = Some(&member.value);
    }
    let mut changes = Vec::new();
    for (key, (before, after)) in values {
        let is_covered =
            logical_change == LogicalChange::Reported && matches!(key, "logicalType" | "precision" | "scale");
        if before != after && !is_covered {
            let what = if matches!(key, "doc" | "order") { key.to_owned() } else { format!("property `{key}`") };
            changes.push((value_change(&what, before, after), (key == "doc").then_some(Aspect::Documentation)));
        }
    }
    changes
}

pub(super) fn value_change(what: &str, before: Option<&Json>, after: Option<&Json>) -> String {
    match (before, after) {
        (Some(before), Some(after)) => format!("{what} changed from {} to {}", before.brief(), after.brief()),
        (None, Some(after)) => format!("{what} added: {}", after.brief()),
        (_, None) => format!("{what} removed"),
    }
}
