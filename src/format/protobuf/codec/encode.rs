//! Encodes values to Protobuf bytes.

use super::{FIXED32, FIXED64, GROUP_END, GROUP_START, LENGTH, Record, UNKNOWN, Value, wire_type};
use crate::format::codec::Cursor;
use crate::format::protobuf::model::{Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{FilePool, InFile};
use crate::format::varint::{write_counted, write_signed, write_varint};

/// Writes every value in the record, in number order. The values must suit their fields; a message may be given as
/// its bytes.
pub fn encode<'a>(pool: &FilePool<'a>, message: InFile<'a, Message>, record: &Record) -> Vec<u8> {
    let mut out = Vec::new();
    let mut unknown = record.values(UNKNOWN).iter().filter_map(unknown_field).peekable();
    for (&number, values) in &record.fields {
        let Some(field) = pool.field(message, number) else { continue };
        while let Some((_, bytes)) = unknown.next_if(|(own, _)| *own < number) {
            out.extend(bytes);
        }
        let tag = |wire_type| ((number as u64) << 3) | wire_type;
        if field.wire.packed {
            let mut packed = Vec::new();
            for value in values {
                write_value(pool, &field, value, &mut packed);
            }
            write_varint(tag(LENGTH), &mut out);
            write_counted(&packed, &mut out);
            continue;
        }
        for value in values {
            write_varint(tag(wire_type(&field)), &mut out);
            write_value(pool, &field, value, &mut out);
            if wire_type(&field) == GROUP_START {
                write_varint(tag(GROUP_END), &mut out);
            }
        }
    }
    for (_, bytes) in unknown {
        out.extend(bytes);
    }
    out
}

/// Returns the number of an unknown field, and all its bytes.
fn unknown_field(value: &Value) -> Option<(i64, &[u8])> {
    let Value::Bytes(bytes) = value else { return None };
    let tag = Cursor::new(bytes).varint().ok()?;
    Some(((tag >> 3) as i64, bytes))
}

fn write_value(pool: &FilePool, field: &Field, value: &Value, out: &mut Vec<u8>) {
    match (value, wire_type(field)) {
        (Value::Float(number), FIXED32) => out.extend((*number as f32).to_le_bytes()),
        (Value::Float(number), _) => out.extend(number.to_le_bytes()),
        (Value::Integer(number), FIXED32) => out.extend((*number as u32).to_le_bytes()),
        (Value::Integer(number), FIXED64) => out.extend((*number as u64).to_le_bytes()),
        (Value::Integer(number), _) if matches!(field.kind, Kind::Scalar(Scalar::Sint32 | Scalar::Sint64)) => {
            write_signed(*number as i64, out);
        }
        (Value::Integer(number), _) => write_varint(*number as u64, out),
        (Value::Bytes(bytes), GROUP_START) => out.extend(bytes),
        (Value::Bytes(bytes), _) => write_counted(bytes, out),
        (Value::Message(record), wire_type) => {
            let body = pool.message_of(field).map(|message| encode(pool, message, record)).unwrap_or_default();
            if wire_type == GROUP_START { out.extend(body) } else { write_counted(&body, out) }
        }
    }
}
