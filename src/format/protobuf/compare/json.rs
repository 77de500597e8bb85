//! Compares the JSON mapping of fields, for teams that send JSON. Readers are assumed to skip keys that they do not
//! know.

use super::Walk;
use super::example::{ExampleRequest, Failure};
use super::fields::{FieldPair, describe};
use super::messages::Matches;
use crate::format::protobuf::codec::{Record, Value};
use crate::format::protobuf::model::{Enum, EnumValue, Field, Kind, Origin, Scalar};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::InFile;
use crate::model::{Direction, Directions, HashMap};

/// Describes in words what a field's JSON looks like.
pub(super) fn shape(field: &Field) -> String {
    let element = match &field.kind {
        _ if field.is_map() => return "an object of entries".into(),
        Kind::Scalar(Scalar::Bool) => "true or false",
        Kind::Scalar(Scalar::String) => "a string",
        Kind::Scalar(Scalar::Bytes) => "base64",
        Kind::Scalar(scalar) if scalar.is_wide_integer() => "a number in quotes",
        Kind::Scalar(_) => "a number",
        Kind::Enum(name) if name == "google.protobuf.NullValue" => "null",
        Kind::Enum(_) => "an enum value's name",
        // Well-known types have forms of their own.
        Kind::Message(name) if name.starts_with("google.protobuf.") => name,
        Kind::Message(_) | Kind::Unresolved(_) => "an object",
        Kind::Unseen(unseen) => unseen.name(),
    };
    if field.is_repeated() { format!("a list, each {element}") } else { element.into() }
}

/// Returns the values whose names the reader lacks. A name with another number is a renumbering, and is reported as
/// that.
fn unknown_names<'a>(written: &'a Enum, read: &Enum) -> impl Iterator<Item = &'a EnumValue> {
    // Of several names for a number, a writer sends the first.
    let is_sent = |value: &&EnumValue| written.value(value.number).is_some_and(|first| first.name == value.name);
    written.values.iter().filter(is_sent).filter(|value| read.named(&value.name).is_none())
}

impl<'a> Walk<'_, 'a> {
    fn report_json_break(
        &mut self,
        change_index: usize,
        fields: FieldPair<'a>,
        direction: Direction,
        message: String,
        record: Record,
    ) {
        let number = direction.pick(fields.old, fields.new).number;
        let request = ExampleRequest::Payload { pair: fields.pair, record, failure: Failure::Json(number) };
        self.report(change_index, fields.finding(&rules::JSON_MAPPING_CHANGED, message), direction, Some(request));
    }

    /// Reports that a field's JSON key changed, which breaks both directions.
    pub(super) fn report_json_rename(&mut self, fields: FieldPair<'a>, change_index: usize) {
        for direction in Directions::BOTH.iter() {
            let (written, read) = direction.orient(fields.old, fields.new);
            let message = format!(
                "in JSON, field {} is written as \"{}\", but read as \"{}\"",
                read.number,
                written.json_key(),
                read.json_key()
            );
            self.report_json_break(change_index, fields, direction, message, self.sample(direction, &[written]));
        }
    }

    /// Reports that a field's JSON has another form, in the directions that the binary format does not already break.
    pub(super) fn compare_json_shapes(&mut self, fields: FieldPair<'a>, change_index: &mut Option<usize>) {
        let is_map_key = self.pairs[fields.pair].new.origin == Origin::MapEntry && fields.new.number == 1;
        // Keys are all strings, so only `true` and `1` differ.
        let has_bool = [fields.old, fields.new].iter().any(|field| field.kind == Kind::Scalar(Scalar::Bool));
        if (is_map_key && !has_bool) || shape(&fields.old) == shape(&fields.new) {
            return;
        }
        let what = format!("type changed from {} to {}", describe(fields.old), describe(fields.new));
        let change_index = *change_index.get_or_insert_with(|| self.list_field_change(fields, what));
        for direction in Directions::BOTH.iter() {
            let (written, read) = direction.orient(fields.old, fields.new);
            if !self.out.changes[change_index].breaks.contains(self.flow.orient(direction)) {
                let message = format!(
                    "in JSON, `{}` is written as {}, but read as {}",
                    fields.name(),
                    shape(&written),
                    shape(&read)
                );
                self.report_json_break(change_index, fields, direction, message, self.sample(direction, &[written]));
            }
        }
    }

    /// Reports, for each direction, the first enum name that a JSON reader does not know.
    pub(super) fn compare_json_enum_names(
        &mut self,
        fields: FieldPair<'a>,
        old: InFile<'a, Enum>,
        new: InFile<'a, Enum>,
    ) {
        for direction in Directions::BOTH.iter() {
            if !self.is_reported(direction) {
                continue;
            }
            let (written, read) = direction.orient(old.item, new.item);
            let tolerates_new_choice = self.tolerates_new_choice(direction);
            let breaks = |value: &&EnumValue| !tolerates_new_choice || read.value(value.number).is_some();
            let known = self.unknown_json_names.entry((direction.name(), &old.item.name, &new.item.name));
            if let Some(value) = *known.or_insert_with(|| unknown_names(written, read).find(breaks)) {
                let change_index = self.list_field_change(fields, "the names in its enum changed");
                let message = format!(
                    "in JSON, `{}` may be \"{}\", which they do not know as {}",
                    fields.name(),
                    value.name,
                    value.number
                );
                let record = Record::of(fields.new.number, vec![Value::Integer(value.number.into())]);
                self.report_json_break(change_index, fields, direction, message, record);
            }
        }
    }

    /// Reports JSON keys that pass to another field number. JSON goes by name, so such a key brings two unrelated
    /// fields together.
    pub(super) fn report_reused_json_keys(&mut self, pair: usize, fields: &Matches<'a>) {
        // A parser takes a field's own name as well as its JSON name.
        let keys = |field: InFile<Field>| [field.json_key(), field.name.clone()];
        let by_key: HashMap<String, InFile<Field>> =
            fields.iter().filter_map(|(_, new)| *new).flat_map(|new| keys(new).map(|key| (key, new))).collect();
        for old in fields.iter().filter_map(|(old, _)| *old) {
            if let Some(&new) = keys(old).iter().filter_map(|key| by_key.get(key)).find(|new| new.number != old.number)
            {
                let fields = FieldPair { pair, old, new };
                let change_index =
                    self.list_field_change(fields, format!("takes over the JSON name of field {}", old.number));
                for direction in Directions::BOTH.iter() {
                    let (written, read) = direction.orient(old, new);
                    let message = format!(
                        "in JSON, what field {} writes is read as field {}, since they share a name",
                        written.number, read.number
                    );
                    self.report_json_break(
                        change_index,
                        fields,
                        direction,
                        message,
                        self.sample(direction, &[written]),
                    );
                }
            }
        }
    }
}
