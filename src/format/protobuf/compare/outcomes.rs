//! Describes in words what a reader makes of an example. Each function returns `None` if the example shows nothing
//! wrong.

use super::example::Failure;
use super::json::shape;
use super::values::arrives_unchanged;
use crate::format::protobuf::codec::{Record, Value, field_json};
use crate::format::protobuf::model::{Cardinality, Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{FilePool, InFile};

/// Describes what a binary reader gets. `sent` are the values of the field at fault, and `received` is the decoded
/// message that has that field.
pub(super) fn binary_outcome<'a>(
    failure: Failure,
    (writer, from): (&FilePool<'a>, InFile<'a, Message>),
    sent: &[Value],
    (reader, to): (&FilePool<'a>, InFile<'a, Message>),
    received: &Record,
) -> Option<String> {
    let number = failure.written_number();
    let written = writer.field(from, number).map(|field| field.item);
    let read = reader.field(to, number);
    let seen = received.values(number);
    match failure {
        Failure::Missing(_) if seen.is_empty() => Some(missing(read?.item)),
        Failure::Missing(_) | Failure::Json(_) => None,
        Failure::Value(_) => value_outcome((writer, written?), sent, (reader, read), seen),
        Failure::EnumValue(_, name) => enum_outcome((writer, written?, name), sent, (reader, read?.item), seen),
        Failure::Renumbered { read: same_name, .. } => {
            renumbered_outcome(written?, sent, (reader, to, reader.field(to, same_name)?.item), received)
        }
    }
}

fn value_outcome(
    written: (&FilePool, &Field),
    sent: &[Value],
    (reader, read): (&FilePool, Option<InFile<Field>>),
    seen: &[Value],
) -> Option<String> {
    let Some(read) = read else { return Some(lost(written.1)) };
    if seen.is_empty() {
        return Some(if read.is_required() { missing(&read) } else { lost(written.1) });
    }
    (!arrives_unchanged(written, sent, &read, seen)).then(|| format!("see {}", member(reader, &read, seen)))
}

/// Describes what becomes of the enum value that the writer calls `meant`.
fn enum_outcome(
    (writer, written, meant): (&FilePool, &Field, &str),
    sent: &[Value],
    (reader, read): (&FilePool, &Field),
    seen: &[Value],
) -> Option<String> {
    let number = i64::try_from(sent.first()?.as_integer()?).ok()?;
    let is_read_as_zero = number == 0 && read.wire.cardinality == Cardinality::Implicit;
    if seen.is_empty() && !is_read_as_zero {
        return Some(if read.is_required() { missing(read) } else { lost(written) });
    }
    let known = reader.enum_of(read)?.item;
    if known.named(meant).is_some_and(|value| value.number == number) {
        return None;
    }
    // The example's JSON has the first name of a number, which hides an alias.
    let is_alias = writer.enum_of(written)?.item.value(number)?.name != meant;
    let shown = member(reader, read, sent);
    Some(if is_alias { format!("see {shown}, which is no alias of their `{meant}`") } else { format!("see {shown}") })
}

/// Describes where a renumbered field's value went, and what the reader's field of that name holds instead. Returns
/// `None` if that is the same.
fn renumbered_outcome<'a>(
    written: &Field,
    sent: &[Value],
    (reader, message_around, same_name): (&FilePool<'a>, InFile<'a, Message>, &Field),
    received: &Record,
) -> Option<String> {
    let instead = received.values(same_name.number);
    let is_unsent_zero = written.wire.cardinality == Cardinality::Implicit && sent == [Value::zero(&written.kind)];
    if is_unsent_zero || sent == instead {
        return None;
    }
    let misplaced = received.values(written.number);
    let receiver = reader.field(message_around, written.number).filter(|_| !misplaced.is_empty());
    Some(match (receiver, instead) {
        (_, []) if same_name.is_required() => missing(same_name),
        (None, []) => lost(written),
        (None, _) => format!("see {}", member(reader, same_name, instead)),
        (Some(receiver), []) => {
            format!("see {}, and no \"{}\"", member(reader, &receiver, misplaced), same_name.json_key())
        }
        (Some(receiver), _) => {
            format!("see {}, and {}", member(reader, &receiver, misplaced), member(reader, same_name, instead))
        }
    })
}

/// Prints a field with its values, as a member of a JSON object.
fn member(pool: &FilePool, field: &Field, values: &[Value]) -> String {
    format!("\"{}\": {}", field.json_key(), field_json(pool, field, values).brief())
}

fn lost(written: &Field) -> String {
    format!("lose the value of `{}`", written.name)
}

fn missing(required: &Field) -> String {
    format!("fail: the required `{}` is missing", required.name)
}

/// Describes what a JSON reader gets. Returns `None` where Google's parsers would cope, as they do with a field's own
/// name or a number in quotes.
pub fn json_outcome(
    (writer, written): (&FilePool, &Field),
    sent: &[Value],
    (reader, message_around): (&FilePool, InFile<Message>),
) -> Option<String> {
    let key = written.json_key();
    let Some(read) = message_around.item.field_by_json_key(&key) else {
        return Some(format!("do not know the key \"{key}\""));
    };
    let is_number = |field: &Field| {
        let is_scalar = matches!(field.kind, Kind::Scalar(scalar) if scalar != Scalar::Bool);
        is_scalar && field.kind.is_packable()
    };
    if let Some((from, to)) = writer.enum_of(written).zip(reader.enum_of(read)) {
        let [Value::Integer(number)] = sent else { return None };
        let name = &from.item.value(*number as i64)?.name;
        return to.named(name).is_none().then(|| format!("do not know the name \"{name}\""));
    }
    let copes = is_number(written)
        && (is_number(read) || matches!(read.kind, Kind::Enum(_)))
        && written.is_repeated() == read.is_repeated();
    (shape(written) != shape(read) && !copes).then(|| format!("expect {}", shape(read)))
}
