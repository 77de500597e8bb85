//! Decides whether every value of one field survives being read as another, by writing and reading its edges.
//!
//! That is a proof: an integer type's values are an interval, and those that a reader leaves unchanged are an
//! interval too, so the ends decide. A closed enum is also tried with a number that it lacks, and an enum
//! that writes is tried with all its values. Nested messages are compared by the walk.

use crate::format::protobuf::codec::{Record, Value, decode, encode};
use crate::format::protobuf::model::{Cardinality, Field, Kind, Message, Scalar, WireProperties};
use crate::format::protobuf::schema::{FilePool, InFile};
use std::mem::Discriminant;

/// How a written value fails to arrive.
#[derive(Clone)]
pub enum Loss {
    Mismatch,
    /// Small values survive, and large or negative ones do not.
    Range,
    /// A list is read as one value.
    RepeatedAsSingle,
    /// A closed enum lacks this value.
    Undeclared(String),
}

/// A field, the message that has it, and the files that it comes from.
pub type FieldContext<'s, 'a> = (&'s FilePool<'a>, InFile<'a, Message>, &'s Field);

/// How values fail to arrive, and the first that do.
pub type LostValues = (Loss, Vec<Value>);

/// All that [`first_loss`] depends on: the direction, and each field's type and encoding. A message or an enum may be
/// called `int32` too, so the name comes with the sort of type.
pub type LossCacheKey<'a> = (&'static str, [(Discriminant<Kind>, &'a str, WireProperties); 2]);

/// Returns the first of the writer's values that the reader does not get unchanged, if there is one.
pub fn first_loss(writer: FieldContext, reader: FieldContext) -> Option<LostValues> {
    let (writer_pool, _, written) = writer;
    let (reader_pool, _, read) = reader;
    let both_messages = matches!((&written.kind, &read.kind), (Kind::Message(_), Kind::Message(_)));
    if written.is_repeated() && !read.is_repeated() {
        return Some((Loss::RepeatedAsSingle, two_values(writer_pool, written)));
    }
    if both_messages && written.wire.delimited == read.wire.delimited {
        return None;
    }
    let (from, to) = (writer_pool.enum_of(written), reader_pool.enum_of(read));
    if from.is_some() && to.is_some_and(|to| !to.closed) {
        return None;
    }
    let closed = to.filter(|to| to.closed);
    let lacks = |number: i128| {
        closed.is_some_and(|to| i64::try_from(number).ok().and_then(|number| to.item.value(number)).is_none())
    };
    let is_undeclared = |value: &Value| value.as_integer().is_some_and(lacks);
    let mut candidates = edge_values(writer_pool, written);
    if let (Some(_), Kind::Scalar(scalar)) = (closed, &written.kind) {
        let gap = (1..).find(|number| lacks(*number));
        let gap = gap.filter(|gap| scalar.range().is_some_and(|range| range.contains(gap)));
        candidates.splice(1..1, gap.map(Value::Integer));
    }
    candidates
        .retain(|value| written.wire.cardinality != Cardinality::Implicit || *value != Value::zero(&written.kind));
    if from.is_some() && to.is_some() {
        // Both are 32-bit varints, so only a missing value can fail; this spares encoding and decoding each value.
        candidates.retain(is_undeclared);
    }
    let (position, lost) = candidates.into_iter().enumerate().find(|(_, value)| !survives(writer, reader, value))?;
    let is_varint = from.is_some()
        || matches!(
            written.kind,
            Kind::Scalar(Scalar::Int32 | Scalar::Int64 | Scalar::Uint32 | Scalar::Uint64 | Scalar::Bool)
        );
    let loss = match lost {
        Value::Integer(number) if is_varint && is_undeclared(&lost) => {
            let name = from.and_then(|from| from.item.value(number as i64));
            Loss::Undeclared(name.map_or_else(|| number.to_string(), |value| format!("`{} = {number}`", value.name)))
        }
        Value::Integer(_) if position > 0 => Loss::Range,
        _ => Loss::Mismatch,
    };
    Some((loss, vec![lost]))
}

fn survives((writer_pool, from, written): FieldContext, (reader_pool, to, read): FieldContext, value: &Value) -> bool {
    let bytes = encode(writer_pool, from, &Record::of(written.number, vec![value.clone()]));
    let received = decode(reader_pool, to, &bytes);
    received.is_ok_and(|record| {
        arrives_unchanged((writer_pool, written), std::slice::from_ref(value), read, record.values(read.number))
    })
}

/// Returns whether the reader's values are the ones that were sent.
pub fn arrives_unchanged((pool, written): (&FilePool, &Field), sent: &[Value], read: &Field, seen: &[Value]) -> bool {
    let is_same = |pair: (&Value, &Value)| match (pair, &read.kind) {
        ((Value::Message(_), Value::Message(_)), _) => true,
        ((Value::Message(record), Value::Bytes(bytes)), Kind::Scalar(Scalar::Bytes)) => {
            pool.message_of(written).is_some_and(|message| encode(pool, message, record) == *bytes)
        }
        // A reader that does not refuse such a string replaces its bytes.
        ((_, Value::Bytes(bytes)), Kind::Scalar(Scalar::String)) if str::from_utf8(bytes).is_err() => false,
        ((sent, seen), _) => sent == seen,
    };
    sent.len() == seen.len() && sent.iter().zip(seen).all(is_same)
}

/// Returns the simplest value of a field, which is the first of its [`edge_values`].
pub fn simplest_value(pool: &FilePool, field: &Field) -> Option<Value> {
    let Some(declared) = pool.enum_of(field) else { return edge_values(pool, field).into_iter().next() };
    let value = declared.values.iter().find(|value| value.number != 0).or(declared.values.first())?;
    Some(Value::Integer(value.number.into()))
}

/// Returns the values that decide whether all of a field's survive, the simplest first.
fn edge_values(pool: &FilePool, field: &Field) -> Vec<Value> {
    match &field.kind {
        Kind::Scalar(Scalar::String) => vec![Value::Bytes(b"a".into())],
        Kind::Scalar(Scalar::Bytes) => vec![Value::Bytes(b"a".into()), Value::Bytes(vec![0xff])],
        Kind::Scalar(scalar) => match scalar.range() {
            None => vec![Value::Float(1.5)],
            Some(range) => {
                let numbers = [1, 2, -1, 1 << 31, 1 << 32, 1 << 63, *range.start(), *range.end(), 0];
                numbers.into_iter().filter(|number| range.contains(number)).map(Value::Integer).collect()
            }
        },
        Kind::Enum(_) => {
            let mut numbers: Vec<i64> =
                pool.enum_of(field).iter().flat_map(|declared| &declared.values).map(|value| value.number).collect();
            numbers.sort_by_key(|number| *number == 0);
            numbers.into_iter().map(|number| Value::Integer(number.into())).collect()
        }
        Kind::Message(_) => vec![Value::Message(non_utf8_message(pool, field, 3, &mut 16).unwrap_or_default())],
        Kind::Unresolved(_) | Kind::Unseen(_) => Vec::new(),
    }
}

/// Returns a message whose bytes are not UTF-8, so that no reader can take it for a string.
fn non_utf8_message(pool: &FilePool, field: &Field, depth: usize, tries_left: &mut usize) -> Option<Record> {
    pool.message_of(field)?.fields.iter().take(16).find_map(|inner| {
        let value = match &inner.kind {
            Kind::Scalar(Scalar::Bytes) => Value::Bytes(vec![0xff]),
            // Its length takes two bytes, the first of which is 0x80.
            Kind::Scalar(Scalar::String) => Value::Bytes(vec![b'a'; 128]),
            Kind::Scalar(Scalar::Float | Scalar::Double) => Value::Float(1.5),
            Kind::Scalar(scalar) if *scalar != Scalar::Bool => Value::Integer(128),
            Kind::Message(_) if depth > 0 && *tries_left > 0 => {
                *tries_left -= 1;
                Value::Message(non_utf8_message(pool, inner, depth - 1, tries_left)?)
            }
            _ => return None,
        };
        Some(Record::of(inner.number, vec![value]))
    })
}

/// Returns two elements for a list or a map, different ones where the type allows.
fn two_values(pool: &FilePool, field: &Field) -> Vec<Value> {
    if let Some(entry) = pool.message_of(field).filter(|_| field.is_map()) {
        let keys = two_values(pool, &entry.fields[0]).into_iter();
        return keys.map(|key| Value::Message(Record::of(1, vec![key]))).collect();
    }
    match &field.kind {
        Kind::Scalar(Scalar::String | Scalar::Bytes) => vec![Value::Bytes(b"a".into()), Value::Bytes(b"b".into())],
        Kind::Message(_) => vec![Value::Message(Record::default()); 2],
        _ => edge_values(pool, field).into_iter().cycle().take(2).collect(),
    }
}
