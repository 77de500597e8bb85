//! Logical types, aliases, docs and properties.

use super::{Arrival, Proof, Walk};
use crate::format::avro::example::telling_value;
use crate::format::avro::logical::Logical;
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::trial::Site;
use crate::model::json::{Json, Member};
use crate::model::words::{last_segment, quoted};
use crate::model::{Finding, Location};
use std::collections::BTreeMap;

impl<'a> Walk<'a> {
    /// Says whether the logical type changed.
    pub(super) fn logical_types(&mut self, arrival: Arrival<'a>, path: &str, location: &Location) -> bool {
        let (before, after) = (self.old.logical(arrival.old), self.new.logical(arrival.new));
        let what = match (before, after) {
            (Some(before), Some(after)) if before != after => format!("changed from {before} to {after}"),
            (None, Some(after)) => format!("{after} added"),
            (Some(before), None) => format!("{before} dropped"),
            _ => return false,
        };
        let cause = self.changed(path, format!("logical type {what}"), location.clone());
        let name = last_segment(path);
        let Some((before, after)) = before.zip(after).filter(|(before, after)| !before.agrees_with(*after)) else {
            let message = format!("`{name}` keeps its bytes but not their meaning: logical type {what}");
            self.out.report(cause, Finding::new(&rules::LOGICAL_TYPE_CHANGED, message));
            return true;
        };
        let rule = match (before, after) {
            (Logical::Decimal { .. }, Logical::Decimal { .. }) => &rules::DECIMAL_CHANGED,
            (Logical::Time(_), Logical::Time(_)) => &rules::TIME_UNIT_CHANGED,
            _ => &rules::LOGICAL_TYPE_MISMATCH,
        };
        for direction in arrival.trail.live.iter() {
            let (from, to) = direction.orient(before, after);
            let (writer, written) = direction.pick((self.old, arrival.old), (self.new, arrival.new));
            let finding = Finding::new(rule, format!("`{name}` is written as {from}, but read as {to}"))
                .fix(format!("keep it as {before}, and add a new field with a default for {after}"));
            let leaf = telling_value(writer, written);
            self.prove(cause, finding, Proof { direction, trail: arrival.trail, leaf, site: Site::written(written) });
        }
        true
    }

    /// `logical_explained` leaves out the attributes that a change of logical type has covered.
    pub(super) fn attributes(
        &mut self,
        old: &[Member],
        new: &[Member],
        logical_explained: bool,
        path: &str,
        location: &Location,
    ) {
        let mut values: BTreeMap<&str, (Option<&Json>, Option<&Json>)> = BTreeMap::new();
        for member in old {
            values.entry(&member.key).or_default().0 = Some(&member.value);
        }
        for member in new {
            values.entry(&member.key).or_default().1 = Some(&member.value);
        }
        for (key, (before, after)) in values {
            if before != after && !(logical_explained && matches!(key, "logicalType" | "precision" | "scale")) {
                let what = if matches!(key, "doc" | "order") { key.to_owned() } else { format!("property `{key}`") };
                self.changed(path, value_change(&what, before, after), location.clone());
            }
        }
    }

    pub(super) fn aliases(&mut self, old: &[String], new: &[String], path: &str, location: &Location) {
        for (these, others, verb) in [(new, old, "added"), (old, new, "removed")] {
            let differing: Vec<&String> = these.iter().filter(|alias| others.binary_search(alias).is_err()).collect();
            if !differing.is_empty() {
                self.changed(path, format!("alias {} {verb}", quoted(differing)), location.clone());
            }
        }
    }
}

pub(super) fn value_change(what: &str, before: Option<&Json>, after: Option<&Json>) -> String {
    match (before, after) {
        (Some(before), Some(after)) => format!("{what} changed from {} to {}", before.brief(), after.brief()),
        (None, Some(after)) => format!("{what} added: {}", after.brief()),
        (_, None) => format!("{what} removed"),
    }
}
