//! Finds what aliases break in the parts of a writer's schema that the reader skips. Java renames those parts too.

use super::Walk;
use crate::format::avro::model::{Field, Kind, Named, Type};
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::simulation::FaultSite;
use crate::format::effort::{brief, member_path};
use crate::model::{Direction, Finding, Rule};

impl<'a> Walk<'a> {
    /// Reports the collisions and outdated defaults that aliases cause where the walk has not looked.
    pub(super) fn check_skipped_fields(&mut self, direction: Direction) {
        if !self.matcher(direction).applies_aliases() {
            return;
        }
        for record in direction.pick(self.old, self.new).reachable() {
            let (old, new) = direction.orient(record.name.as_str(), self.matcher(direction).aliased_name(record));
            if !self.visited.contains(&(old, new, direction))
                && let Some((field, name)) = self.matcher(direction).colliding_field(record)
            {
                let message =
                    format!("aliases give two fields of `{}` the one name `{}`", brief(&record.name), brief(name));
                self.report_skipped_field(direction, record, field, &rules::AMBIGUOUS_ALIAS, message);
            }
            for field in record.fields() {
                self.check_skipped_unions(direction, record, field, &field.kind);
                if !self.reported_sites.contains(&(direction, FaultSite::field(field)))
                    && let Some(renamed) = self.matcher(direction).outdated_default(field)
                {
                    let message = super::fields::outdated_default_message(renamed, field);
                    self.report_skipped_field(direction, record, field, &rules::ALIAS_OUTDATES_DEFAULT, message);
                }
            }
        }
    }

    fn check_skipped_unions(&mut self, direction: Direction, record: &Named, field: &Field, kind: &'a Type) {
        match &kind.kind {
            Kind::Array(inner) | Kind::Map(inner) => self.check_skipped_unions(direction, record, field, inner),
            Kind::Union(branches) => {
                if !self.reported_sites.contains(&(direction, FaultSite::written(kind)))
                    && let Some(name) = self.matcher(direction).colliding_branch(kind)
                {
                    let message = super::types::colliding_branches_message(&format!("`{}`", brief(&field.name)), name);
                    self.report_skipped_field(direction, record, field, &rules::AMBIGUOUS_ALIAS, message);
                }
                for branch in branches {
                    self.check_skipped_unions(direction, record, field, branch);
                }
            }
            _ => {}
        }
    }

    fn report_skipped_field(
        &mut self,
        direction: Direction,
        record: &Named,
        field: &Field,
        rule: &'static Rule,
        message: String,
    ) {
        let path = member_path(&record.name, &field.name);
        let written = record.source.at(field.span);
        let location = direction.pick(self.new.file.source.at(self.new.file.root.span), written.clone());
        let change_index = self.list_change(&path, "an alias reaches into this field, which is not read", location);
        let finding = Finding::new(rule, message);
        self.report_without_example(
            change_index,
            Finding { previous: direction.pick(Some(written), None), ..finding },
            direction,
        );
    }
}
