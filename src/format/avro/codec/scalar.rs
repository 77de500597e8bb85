//! Converts JSON to the values that have no parts: primitives and fixeds.

use super::readable;
use crate::format::avro::datum::Datum;
use crate::format::avro::logical::Logical;
use crate::format::avro::model::Primitive;
use crate::format::codec::{Fault, SPECIAL_FLOATS, parse_uuid};
use crate::model::json::{Json, Value, normal_number};

/// Converts JSON to any primitive but `bytes`. Returns `None` if it does not fit.
pub fn primitive(primitive: Primitive, logical: Option<Logical>, json: &Json) -> Option<Datum> {
    let is_special = |text: &str| SPECIAL_FLOATS.contains(&text);
    match (primitive, &json.value, logical) {
        (Primitive::Null, Value::Null, _) => Some(Datum::Null),
        (Primitive::Boolean, Value::Bool(truth), _) => Some(Datum::Boolean(*truth)),
        (Primitive::Int | Primitive::Long, Value::Number(text), _) => {
            integer(primitive, normal_number(text).parse().ok()?)
        }
        (_, Value::String(text), Some(Logical::Time(time))) => integer(primitive, readable::parse_time(time, text)?),
        (Primitive::Float, Value::Number(text), _) => {
            text.parse().ok().filter(|number: &f32| number.is_finite()).map(Datum::Float)
        }
        (Primitive::Double, Value::Number(text), _) => {
            text.parse().ok().filter(|number: &f64| number.is_finite()).map(Datum::Double)
        }
        (Primitive::Float, Value::String(text), _) if is_special(text) => text.parse().ok().map(Datum::Float),
        (Primitive::Double, Value::String(text), _) if is_special(text) => text.parse().ok().map(Datum::Double),
        (Primitive::String, Value::String(text), _) if logical.is_none() || parse_uuid(text).is_some() => {
            Some(Datum::String(text.to_string()))
        }
        _ => None,
    }
}

pub fn integer(primitive: Primitive, number: i64) -> Option<Datum> {
    (primitive == Primitive::Long || i32::try_from(number).is_ok()).then_some(Datum::Integer(number))
}

/// Converts a default as Java does: a float may be in quotes, and one that is too large is infinite.
pub fn default_primitive(kind: Primitive, json: &Json) -> Option<Datum> {
    match (kind, &json.value) {
        (Primitive::Float, Value::Number(text) | Value::String(text)) => text.parse().ok().map(Datum::Float),
        (Primitive::Double, Value::Number(text) | Value::String(text)) => text.parse().ok().map(Datum::Double),
        _ => primitive(kind, None, json),
    }
}

/// Converts JSON to bytes, or to a fixed of `size`. Avro writes a byte as the character with its number.
pub fn bytes(json: &Json, logical: Option<Logical>, size: Option<usize>) -> Result<Vec<u8>, Fault> {
    let raw: Option<Vec<u8>> =
        json.as_str().and_then(|text| text.chars().map(|letter| u8::try_from(letter).ok()).collect());
    let raw = raw.filter(|bytes| size.is_none_or(|size| bytes.len() == size));
    let Some(logical) = logical else {
        return raw.ok_or_else(|| {
            let count = size.map(|size| format!("{size} ")).unwrap_or_default();
            Fault::expected(&format!("a string of {count}characters up to U+00FF, one for each byte"), json)
        });
    };
    readable::parse_bytes(logical, size, json).or_else(|expected| {
        raw.filter(|bytes| !may_be_text(bytes, logical) && readable::holds(logical, size, bytes))
            .ok_or_else(|| Fault::expected(&format!("{expected} (or bytes, with --avro-json)"), json))
    })
}

/// Returns whether the bytes look like typed text. Nearly any string is also the bytes of some number, so `12,50` or
/// `néant` must not be taken for one.
fn may_be_text(bytes: &[u8], logical: Logical) -> bool {
    match logical {
        // This is the example that `check` shows for a decimal that is read as a string.
        Logical::Decimal { .. } if bytes == [0xff] => false,
        // A typed amount can also end in a stray control character.
        Logical::Decimal { .. } | Logical::BigDecimal => !bytes.first().is_some_and(is_binary_control),
        _ => !bytes.iter().any(is_binary_control),
    }
}

/// Returns whether the byte is a C0 control other than white space and escape. C1 controls do not count, since wrongly
/// decoded UTF-8 is full of them.
fn is_binary_control(byte: &u8) -> bool {
    matches!(byte, 0x00..=0x08 | 0x0e..=0x1a | 0x1c..=0x1f)
}
