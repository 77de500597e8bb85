//! What a reader makes of an example, in words. `None` means that the example proves nothing.

use super::example::Fault;
use super::json::shape;
use super::values::arrives;
use crate::format::protobuf::codec::{Record, Value, field_json};
use crate::format::protobuf::model::{Cardinality, Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{In, Pool};

/// `sent` are the values of the field at fault, and `received` is the message that has it, as it was decoded.
pub(super) fn binary_outcome<'a>(
    fault: Fault,
    (writer, from): (&Pool<'a>, In<'a, Message>),
    sent: &[Value],
    (reader, to): (&Pool<'a>, In<'a, Message>),
    received: &Record,
) -> Option<String> {
    let number = fault.written_number();
    let written = writer.field(from, number).map(|field| field.item);
    let read = reader.field(to, number);
    let seen = received.values(number);
    match fault {
        Fault::Missing(_) if seen.is_empty() => Some(missing(read?.item)),
        Fault::Missing(_) | Fault::Json(_) => None,
        Fault::Value(_) => value_outcome((writer, written?), sent, (reader, read), seen),
        Fault::EnumValue(_, name) => enum_outcome((writer, written?, name), sent, (reader, read?.item), seen),
        Fault::Renumbered { read: namesake, .. } => {
            renumbered_outcome(written?, sent, (reader, to, reader.field(to, namesake)?.item), received)
        }
    }
}

fn value_outcome(
    written: (&Pool, &Field),
    sent: &[Value],
    (reader, read): (&Pool, Option<In<Field>>),
    seen: &[Value],
) -> Option<String> {
    let Some(read) = read else { return Some(lost(written.1)) };
    if seen.is_empty() {
        return Some(if read.is_required() { missing(&read) } else { lost(written.1) });
    }
    (!arrives(written, sent, &read, seen)).then(|| format!("see {}", member(reader, &read, seen)))
}

/// What becomes of the enum value that the writer calls `meant`.
fn enum_outcome(
    (writer, written, meant): (&Pool, &Field, &str),
    sent: &[Value],
    (reader, read): (&Pool, &Field),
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

/// Where the value went, and what the reader's field of the same name holds instead. `None` if that is the same.
fn renumbered_outcome<'a>(
    written: &Field,
    sent: &[Value],
    (reader, holder, namesake): (&Pool<'a>, In<'a, Message>, &Field),
    received: &Record,
) -> Option<String> {
    let instead = received.values(namesake.number);
    let is_unsent_zero = written.wire.cardinality == Cardinality::Implicit && sent == [Value::zero(&written.kind)];
    if is_unsent_zero || sent == instead {
        return None;
    }
    let strayed = received.values(written.number);
    let taker = reader.field(holder, written.number).filter(|_| !strayed.is_empty());
    Some(match (taker, instead) {
        (_, []) if namesake.is_required() => missing(namesake),
        (None, []) => lost(written),
        (None, _) => format!("see {}", member(reader, namesake, instead)),
        (Some(taker), []) => format!("see {}, and no \"{}\"", member(reader, &taker, strayed), namesake.json_key()),
        (Some(taker), _) => {
            format!("see {}, and {}", member(reader, &taker, strayed), member(reader, namesake, instead))
        }
    })
}

/// A field with its values, as in JSON.
fn member(pool: &Pool, field: &Field, values: &[Value]) -> String {
    format!("\"{}\": {}", field.json_key(), field_json(pool, field, values).brief())
}

fn lost(written: &Field) -> String {
    format!("lose the value of `{}`", written.name)
}

fn missing(required: &Field) -> String {
    format!("fail: the required `{}` is missing", required.name)
}

/// `None` where Google's parsers would cope, as they do with a field's own name or a number in quotes.
pub fn json_outcome(
    (writer, written): (&Pool, &Field),
    sent: &[Value],
    (reader, holder): (&Pool, In<Message>),
) -> Option<String> {
    let key = written.json_key();
    let Some(read) = holder.item.keyed(&key) else {
        return Some(format!("do not know the key \"{key}\""));
    };
    let is_number = |field: &Field| matches!(field.kind, Kind::Scalar(scalar) if scalar != Scalar::Bool && field.kind.is_packable());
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
