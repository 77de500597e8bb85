//! What aliases spoil in the parts of a writer's schema that the reader passes over. Java renames those parts too.

use super::Walk;
use crate::format::avro::model::{Field, Kind, Named, Type};
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::trial::Site;
use crate::format::effort::{brief, member_path};
use crate::model::{Direction, Finding, Rule};

impl<'a> Walk<'a> {
    pub(super) fn unread_parts(&mut self, direction: Direction) {
        if !self.matcher(direction).applies_aliases() {
            return;
        }
        for record in direction.pick(self.old, self.new).reachable() {
            let (old, new) = direction.orient(record.name.as_str(), self.matcher(direction).known_as(record));
            if !self.visited.contains(&(old, new, direction))
                && let Some((field, name)) = self.matcher(direction).merged_field(record)
            {
                let message =
                    format!("aliases give two fields of `{}` the one name `{}`", brief(&record.name), brief(name));
                self.spoiled(direction, record, field, &rules::AMBIGUOUS_ALIAS, message);
            }
            for field in record.fields() {
                self.unread_unions(direction, record, field, &field.kind);
                if !self.proved.contains(&(direction, Site::field(field)))
                    && let Some(renamed) = self.matcher(direction).outdated_default(field)
                {
                    let message = super::fields::outdated(renamed, field);
                    self.spoiled(direction, record, field, &rules::ALIAS_OUTDATES_DEFAULT, message);
                }
            }
        }
    }

    fn unread_unions(&mut self, direction: Direction, record: &Named, field: &Field, kind: &'a Type) {
        match &kind.kind {
            Kind::Array(inner) | Kind::Map(inner) => self.unread_unions(direction, record, field, inner),
            Kind::Union(branches) => {
                if !self.proved.contains(&(direction, Site::written(kind)))
                    && let Some(name) = self.matcher(direction).merged_branch(kind)
                {
                    let message = super::types::merged(&format!("`{}`", brief(&field.name)), name);
                    self.spoiled(direction, record, field, &rules::AMBIGUOUS_ALIAS, message);
                }
                branches.iter().for_each(|branch| self.unread_unions(direction, record, field, branch));
            }
            _ => {}
        }
    }

    fn spoiled(&mut self, direction: Direction, record: &Named, field: &Field, rule: &'static Rule, message: String) {
        let (path, written) = (member_path(&record.name, &field.name), record.source.at(field.span));
        let location = direction.pick(self.new.file.source.at(self.new.file.root.span), written.clone());
        let cause = self.changed(&path, "an alias reaches into this field, which is not read", location);
        let finding = Finding::new(rule, message);
        self.state(cause, Finding { previous: direction.pick(Some(written), None), ..finding }, direction);
    }
}
