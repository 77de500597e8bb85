//! Two fields with one number.

use super::example::{Fault, Proof};
use super::values::{self, Loss, Lost};
use super::{Pair, Walk};
use crate::format::protobuf::codec::Record;
use crate::format::protobuf::model::{Cardinality, Field, Kind, Scalar};
use crate::format::protobuf::options::{Constant, Literal};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::{In, Pool};
use crate::model::words::{last_segment, shorten};
use crate::model::{Direction, Directions, Finding, Location, Rule};
use std::mem::discriminant;

#[derive(Clone, Copy)]
pub(super) struct FieldPair<'a> {
    /// The messages that hold them.
    pub pair: usize,
    pub old: In<'a, Field>,
    pub new: In<'a, Field>,
}

impl<'a> FieldPair<'a> {
    pub fn name(&self) -> &'a str {
        last_segment(&self.new.item.name)
    }

    pub fn location(&self) -> Location {
        self.new.at(self.new.span)
    }

    pub fn finding(&self, rule: &'static Rule, message: String) -> Finding {
        Finding::new(rule, message).previous(self.old.at(self.old.span))
    }
}

/// A field's type as it would be declared.
pub(super) fn describe(field: In<Field>) -> String {
    if let Some((_, entry)) = field.companion.filter(|_| field.is_map()) {
        let parts = &field.file.messages[entry].fields;
        return format!("map<{}, {}>", parts[0].kind.name(), parts[1].kind.name());
    }
    let label = match field.wire.cardinality {
        Cardinality::Repeated => "repeated ",
        Cardinality::Required => "required ",
        Cardinality::Implicit | Cardinality::Optional => "",
    };
    format!("{label}{}{}", if field.wire.delimited { "group " } else { "" }, field.kind.name())
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn field_path(&self, fields: FieldPair) -> String {
        format!("{}.{}", self.pairs[fields.pair].new.name, fields.name())
    }

    pub(super) fn field_change(&mut self, fields: FieldPair, message: impl Into<String>) -> usize {
        self.changed(&self.field_path(fields), message, fields.location())
    }

    pub(super) fn fields(&mut self, fields: FieldPair<'a>) {
        let FieldPair { pair, old, new } = fields;
        if self.is_exhausted() {
            return;
        }
        let is_same_scalar = matches!(old.kind, Kind::Scalar(_)) && old.kind == new.kind && old.wire == new.wire;
        if !is_same_scalar {
            self.types(fields);
        }
        if old.name != new.name || old.json_name != new.json_name || old.is_extension != new.is_extension {
            self.names(fields);
        }
        if old.default.is_some() || new.default.is_some() || matches!(new.kind, Kind::Enum(_)) {
            self.defaults(fields);
        }
        if old.options.is_some() || new.options.is_some() {
            self.options(
                (old.file, old.options),
                (new.file, new.options),
                &self.field_path(fields),
                &fields.location(),
            );
        }
        if let Some((old_enum, new_enum)) = self.old.enum_of(&old).zip(self.new.enum_of(&new)) {
            self.enums(old_enum, new_enum, Some(fields));
            if self.sends_json {
                self.json_enum_names(fields, old_enum, new_enum);
            }
        }
        if let Some((old_type, new_type)) = self.old.message_of(&old).zip(self.new.message_of(&new))
            && old.wire.delimited == new.wire.delimited
        {
            self.enqueue(old_type, new_type, Some((pair, new.number)));
        }
    }

    fn types(&mut self, fields: FieldPair<'a>) {
        let FieldPair { old, new, .. } = fields;
        let (before, after, name) = (describe(old), describe(new), fields.name());
        let both_maps = old.is_map() && new.is_map();
        let is_retyped = !both_maps
            && (self.successor(old.kind.name()) != new.kind.name()
                || discriminant(&old.kind) != discriminant(&new.kind));
        let shape = |field: &Field| (field.is_repeated(), field.is_required(), field.is_map());
        let is_reshaped = shape(&old) != shape(&new);
        let differs = is_retyped || is_reshaped || old.wire.delimited != new.wire.delimited;
        let mut cause = differs.then(|| self.field_change(fields, format!("type changed from {before} to {after}")));
        if let Kind::Unresolved(unknown) = &old.kind {
            let cause = cause.unwrap_or_else(|| self.field_change(fields, "its type is now known"));
            for direction in Directions::BOTH.iter() {
                let message = format!("`{name}` had a type that the earlier version does not define: {unknown}");
                self.report(cause, fields.finding(&rules::UNKNOWN_OLD_TYPE, message), direction, None);
            }
            return;
        }
        for direction in Directions::BOTH.iter() {
            if self.is_reported(direction) {
                self.losses(fields, direction, &mut cause);
            }
        }
        if self.sends_json {
            self.json_shapes(fields, &mut cause);
        }
        let what = format!("`{name}` changed from {before} to {after}");
        match cause {
            Some(cause) if is_reshaped => {
                self.warn_unless_broken(cause, fields.finding(&rules::CARDINALITY_CHANGED, what))
            }
            Some(cause) if differs && !is_interchangeable(&old.kind, &new.kind) => {
                self.warn_unless_broken(cause, fields.finding(&rules::TYPE_CHANGED, what));
            }
            _ if differs => {}
            _ => self.encoding(fields),
        }
    }

    /// Reports what does not arrive. `cause` is the change to blame, if one is listed yet.
    fn losses(&mut self, fields: FieldPair<'a>, direction: Direction, cause: &mut Option<usize>) {
        let (FieldPair { pair, old, new }, name) = (fields, fields.name());
        let (written, read) = direction.orient(old, new);
        // The comparison of the two enums warns of each value that clients lack. In a required field, such a value
        // fails the whole message.
        let may_gain_values = self.tolerates_choice(direction)
            && !read.is_required()
            && matches!((&old.kind, &new.kind), (Kind::Enum(_), Kind::Enum(_)));
        if let Some((loss, sent)) = self.first_loss(fields, direction)
            && !(may_gain_values && matches!(loss, Loss::Undeclared(_)))
        {
            let cause = *cause.get_or_insert_with(|| self.field_change(fields, "the values of its enum changed"));
            let proof = Proof::Payload { pair, record: Record::of(new.number, sent), fault: Fault::Value(new.number) };
            self.report(cause, loss_finding(fields, direction, loss), direction, Some(proof));
        }
        if let Some(cause) = cause.filter(|_| read.is_required() && !written.is_required()) {
            let finding =
                fields.finding(&rules::REQUIRED_FIELD_MISSING, format!("they require `{name}`, which may be left out"));
            let proof = Proof::Payload { pair, record: Record::default(), fault: Fault::Missing(new.number) };
            self.report(cause, finding.fix(format!("keep `{name}` as {}", describe(old))), direction, Some(proof));
        }
    }

    fn first_loss(&mut self, fields: FieldPair<'a>, direction: Direction) -> Option<Lost> {
        let Pair { old, new, .. } = self.pairs[fields.pair];
        let (writer, reader) = direction.orient((self.old, old, fields.old.item), (self.new, new, fields.new.item));
        let both = [fields.old.item, fields.new.item];
        if both.iter().all(|field| !matches!(field.kind, Kind::Enum(_))) {
            return values::first_loss(writer, reader);
        }
        let trial = (direction.name(), both.map(|field| (discriminant(&field.kind), field.kind.name(), field.wire)));
        self.enum_losses.entry(trial).or_insert_with(|| values::first_loss(writer, reader)).clone()
    }

    /// Changes that every reader copes with.
    fn encoding(&mut self, fields: FieldPair<'a>) {
        let (old, new) = (fields.old.wire, fields.new.wire);
        if old.cardinality != new.cardinality {
            self.field_change(
                fields,
                if new.cardinality == Cardinality::Implicit { "no longer has presence" } else { "now has presence" },
            );
        }
        if old.packed != new.packed {
            self.field_change(fields, if new.packed { "now packed" } else { "no longer packed" });
        }
        if old.verifies_utf8 != new.verifies_utf8 {
            let cause = self.field_change(
                fields,
                if new.verifies_utf8 { "now checked for UTF-8" } else { "no longer checked for UTF-8" },
            );
            let message = format!("they refuse a `{}` that is not UTF-8, which writers do not check", fields.name());
            let direction = if new.verifies_utf8 { Direction::Backward } else { Direction::Forward };
            self.report(cause, fields.finding(&rules::UTF8_CHECK_CHANGED, message), direction, None);
        }
    }

    fn names(&mut self, fields: FieldPair<'a>) {
        let FieldPair { old, new, .. } = fields;
        let (before, after) = (old.json_key(), new.json_key());
        let (cause, message) = if old.name != new.name && !(old.is_extension && self.successor(&old.name) == new.name) {
            (
                self.field_change(fields, format!("renamed from {}", old.name)),
                format!("field {} was renamed from `{}` to `{}`", new.number, old.name, new.name),
            )
        } else if before != after && old.name == new.name {
            let what = format!("JSON name changed from \"{before}\" to \"{after}\"");
            (self.field_change(fields, &what), format!("`{}` has its {what}", new.name))
        } else {
            return;
        };
        if self.sends_json && before != after {
            self.json_renamed(fields, cause);
        }
        let finding = fields.finding(&rules::NAME_CHANGED, message);
        let fix =
            format!("keep the JSON name with [json_name = \"{before}\"], and update the code that uses the field");
        self.warn_unless_broken(
            cause,
            if before == after || old.is_extension || new.is_extension { finding } else { finding.fix(fix) },
        );
    }

    fn defaults(&mut self, fields: FieldPair<'a>) {
        let FieldPair { old, new, .. } = fields;
        let ((before, old_value), (after, new_value)) = (default(self.old, &old), default(self.new, &new));
        if old_value != new_value && !(old.is_repeated() || new.is_repeated()) {
            let what = format!("default changed from {before} to {after}");
            let cause = self.field_change(fields, &what);
            self.out
                .report(cause, fields.finding(&rules::DEFAULT_CHANGED, format!("`{}` has its {what}", fields.name())));
        }
    }
}

/// What a reader sees when the field is not set: in words, and as a value that is `None` for any zero.
fn default(pool: &Pool, field: &Field) -> (String, Option<String>) {
    if let Some(declared) = pool.enum_of(field) {
        let named = field.default.as_ref().and_then(Constant::word).and_then(|name| declared.item.named(name));
        if let Some(value) = named.or(declared.item.values.first()) {
            return (value.name.clone(), (value.number != 0).then(|| value.number.to_string()));
        }
    }
    let Some(constant) = &field.default else { return ("none".into(), None) };
    let value = match (&constant.value, constant.to_string().as_str()) {
        (_, "0" | "0.0" | "false" | "\"\"") => None,
        (Literal::Word(_), "true") => Some("1".into()),
        (_, text) => Some(text.to_owned()),
    };
    (shorten(&constant.to_string(), 60), value)
}

fn loss_finding(fields: FieldPair, direction: Direction, loss: Loss) -> Finding {
    let name = fields.name();
    let (from, to) = direction.orient(describe(fields.old), describe(fields.new));
    let mismatch = format!("`{name}` is written as {from}, but read as {to}");
    let elsewhere =
        format!("keep field {} as {}, and give the new type a new number", fields.new.number, describe(fields.old));
    match loss {
        Loss::Mismatch => fields.finding(&rules::TYPE_MISMATCH, mismatch).fix(elsewhere),
        Loss::Range => fields
            .finding(&rules::VALUE_OUT_OF_RANGE, format!("{mismatch}, which cannot hold every value"))
            .fix(elsewhere),
        Loss::Count => fields.finding(&rules::REPEATED_READ_AS_SINGLE, mismatch).fix(elsewhere),
        Loss::Undeclared(value) => {
            let kind = direction.pick(fields.new, fields.old).kind.name();
            let message =
                format!("`{name}` may be {value}, which their closed enum `{}` does not declare", last_segment(kind));
            let fix = direction
                .pick(format!("keep {value} in the enum"), format!("give readers {value} before any writer sends it"));
            fields.finding(&rules::ENUM_VALUE_UNKNOWN, message).fix(fix)
        }
    }
}

/// The changes of scalar type that buf and Confluent both allow.
fn is_interchangeable(old: &Kind, new: &Kind) -> bool {
    use Scalar::*;
    let (&Kind::Scalar(old), &Kind::Scalar(new)) = (old, new) else { return false };
    let families: [&[Scalar]; 4] =
        [&[Int32, Uint32, Int64, Uint64, Bool], &[Sint32, Sint64], &[Fixed32, Sfixed32], &[Fixed64, Sfixed64]];
    (old, new) == (String, Bytes) || families.iter().any(|family| family.contains(&old) && family.contains(&new))
}
