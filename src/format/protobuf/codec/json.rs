//! Prints values in Protobuf's JSON mapping.

use super::budget::Budget;
use super::{Record, UNKNOWN, UNKNOWN_KEY, Value, well_known};
use crate::format::codec::Cursor;
use crate::format::protobuf::model::{Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{FilePool, InFile};
use crate::model::HashSet;
use crate::model::json::{self, Json};
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn message_json<'a>(pool: &FilePool<'a>, message: InFile<'a, Message>, record: &Record) -> Json {
    Printer::new(pool, &Budget::default()).message(message, record)
}

pub fn field_json(pool: &FilePool, field: &Field, values: &[Value]) -> Json {
    Printer::new(pool, &Budget::default()).field(field, values)
}

#[derive(Clone, Copy)]
pub(super) struct Printer<'p, 'a> {
    pub pool: &'p FilePool<'a>,
    pub any_depth: usize,
    /// Pays for decoding the contents of each `Any`.
    pub budget: &'p Budget,
}

impl<'p, 'a> Printer<'p, 'a> {
    pub fn new(pool: &'p FilePool<'a>, budget: &'p Budget) -> Self {
        Self { pool, any_depth: 0, budget }
    }

    pub fn message(self, message: InFile<'a, Message>, record: &Record) -> Json {
        well_known::print(self, message, record).unwrap_or_else(|| {
            let known = record.fields.iter().filter_map(|(&number, values)| {
                let field = self.pool.field(message, number)?;
                Some((key(message, &field), self.field(&field, values)))
            });
            let unknown = record
                .fields
                .get(&UNKNOWN)
                .map(|fields| (UNKNOWN_KEY.into(), Json::array(fields.iter().filter_map(unknown_field))));
            Json::object(known.chain(unknown))
        })
    }

    pub fn field(self, field: &Field, values: &[Value]) -> Json {
        if let Some(entry) = self.pool.message_of(field).filter(|_| field.is_map()) {
            let pairs = values.iter().rev().filter_map(Value::as_record).map(|record| {
                let [key, value] =
                    [&entry.fields[0], &entry.fields[1]].map(|part| self.field(part, record.values(part.number)));
                (key.as_str().map_or_else(|| key.to_string(), str::to_owned), value)
            });
            // Of two entries with one key, the later counts.
            let mut seen = HashSet::default();
            return Json::object(
                pairs.filter(|(key, _)| seen.insert(key.clone())).collect::<Vec<_>>().into_iter().rev(),
            );
        }
        if field.is_repeated() {
            return Json::array(values.iter().map(|value| self.value(field, value)));
        }
        self.value(field, values.last().unwrap_or(&Value::zero(&field.kind)))
    }

    fn value(self, field: &Field, value: &Value) -> Json {
        match (value, &field.kind) {
            (Value::Integer(number), Kind::Scalar(Scalar::Bool)) => json::Value::Bool(*number != 0).into(),
            (Value::Integer(number), Kind::Scalar(scalar)) if scalar.is_wide_integer() => {
                Json::string(number.to_string())
            }
            (Value::Integer(0), Kind::Enum(name)) if name == "google.protobuf.NullValue" => json::Value::Null.into(),
            (Value::Integer(number), _) => {
                match self.pool.enum_of(field).and_then(|declared| declared.item.value(*number as i64)) {
                    Some(known) => Json::string(known.name.as_str()),
                    None => Json::number(number),
                }
            }
            (Value::Float(number), _) if number.is_nan() => Json::string("NaN"),
            (Value::Float(number), _) if number.is_infinite() => {
                Json::string(if *number > 0.0 { "Infinity" } else { "-Infinity" })
            }
            (Value::Float(number), Kind::Scalar(Scalar::Float)) => Json::number(format!("{:?}", *number as f32)),
            (Value::Float(number), _) => Json::number(format!("{number:?}")),
            (Value::Bytes(bytes), Kind::Scalar(Scalar::String)) => Json::string(String::from_utf8_lossy(bytes)),
            (Value::Bytes(bytes), _) => Json::string(BASE64_STANDARD.encode(bytes)),
            (Value::Message(record), _) => {
                self.pool.message_of(field).map_or(json::Value::Null.into(), |message| self.message(message, record))
            }
        }
    }
}

/// Returns a field's JSON key. In proto2 two fields may share a JSON name, which then stands for the first.
fn key(message: InFile<Message>, field: &Field) -> String {
    let key = field.json_key();
    let is_taken = message.item.field_by_json_key(&key).is_some_and(|owner| owner.number != field.number);
    if is_taken { field.name.clone() } else { key }
}

/// Describes an unknown field as an object. Its `base64` is the whole field, so that it can be written again.
fn unknown_field(field: &Value) -> Option<Json> {
    let Value::Bytes(bytes) = field else { return None };
    let mut cursor = Cursor::new(bytes);
    let tag = cursor.varint().ok()?;
    let value = match tag & 7 {
        super::VARINT => cursor.varint().ok().map(|number| number.to_string()),
        super::FIXED64 => cursor.array().ok().map(|bytes| u64::from_le_bytes(bytes).to_string()),
        super::FIXED32 => cursor.array().ok().map(|bytes| u32::from_le_bytes(bytes).to_string()),
        super::LENGTH => cursor.counted().ok().and_then(|body| str::from_utf8(body.rest()).ok()).map(str::to_owned),
        _ => None,
    };
    let wire_type = ["varint", "fixed64", "length-delimited", "group", "", "fixed32"].get((tag & 7) as usize)?;
    let members = [
        ("number", Some(Json::number(tag >> 3))),
        ("wireType", Some(Json::string(*wire_type))),
        ("value", value.map(Json::string)),
        ("base64", Some(Json::string(BASE64_STANDARD.encode(bytes)))),
    ];
    Some(Json::object(members.into_iter().filter_map(|(key, value)| Some((key, value?)))))
}
