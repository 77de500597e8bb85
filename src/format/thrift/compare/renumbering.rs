//! Reports fields that now have another id. Programs know a field by its name and an exception by its type, but send
//! only ids.

use super::fields::message_with;
use super::{Pair, Walk, rules};
use crate::format::effort::brief;
use crate::format::thrift::codec::Sampler;
use crate::format::thrift::model::{Record, RecordField};
use crate::format::thrift::syntax::tree::RecordKind;
use crate::model::{Directions, HashMap};

pub(super) struct Moved<'a> {
    /// The name that programs know it by: the field's, or that of the exception's type.
    name: &'a str,
    pub old: &'a RecordField,
    pub new: &'a RecordField,
}

/// Returns a record's fields except a method's result, whose name is made up.
fn declared_fields(record: &Record) -> impl Iterator<Item = &RecordField> {
    record.fields.iter().filter(|field| field.id != 0)
}

impl<'a> Walk<'a> {
    /// Returns the fields whose name, or for an exception whose type, now has another id.
    pub(super) fn moved_fields(&self, (old, new): Pair<&'a Record>) -> Vec<Moved<'a>> {
        let mut thrown = HashMap::default();
        if new.kind == RecordKind::Reply {
            thrown.extend(declared_fields(new).map(|field| (self.schemas.1.message_name(field.kind), field)));
        }
        let by_name = |field: &'a RecordField| {
            let same_name = new.named(&field.name).filter(|same_name| same_name.id != field.id && same_name.id != 0)?;
            Some(Moved { name: &field.name, old: field, new: same_name })
        };
        let by_type = |field: &'a RecordField| {
            let name = self.schemas.0.message_name(field.kind);
            let now = *thrown.get(name)?;
            // A method may throw one type, or two of one name, under several ids.
            let has_stayed = new.numbered(field.id).is_some_and(|same| self.schemas.1.message_name(same.kind) == name);
            let was_there = old.numbered(now.id).is_some_and(|same| self.schemas.0.message_name(same.kind) == name);
            (!has_stayed && !was_there).then_some(Moved { name, old: field, new: now })
        };
        declared_fields(old).filter_map(|field| by_name(field).or_else(|| by_type(field))).collect()
    }

    pub(super) fn report_renumbered(&mut self, route: usize, records: Pair<&'a Record>, moved: &Moved<'a>) {
        let message = format!("`{}` moved from the id {} to {}", brief(moved.name), moved.old.id, moved.new.id);
        let change_index = self.list_field_change(records.1, moved.new, &message);
        for direction in Directions::BOTH.iter() {
            let (writer, field) = direction.pick((records.0, moved.old), (records.1, moved.new));
            let value = |sampler: &mut Sampler| message_with(writer, &[field], sampler);
            self.report(change_index, direction, &rules::RENUMBERED, message.clone(), Some((route, &value)));
        }
    }
}
