//! Values in Protobuf's JSON mapping. Well-known types are written as the plain messages that they are.

use super::{Record, Value};
use crate::format::protobuf::model::{Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::json::{self, Json};
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn message_json<'a>(pool: &Pool<'a>, message: In<'a, Message>, record: &Record) -> Json {
    Json::object(record.fields.iter().filter_map(|(&number, values)| {
        let field = pool.field(message, number)?;
        Some((field.json_key(), field_json(pool, &field, values)))
    }))
}

pub fn field_json(pool: &Pool, field: &Field, values: &[Value]) -> Json {
    if let Some(entry) = pool.message_of(field).filter(|_| field.is_map()) {
        return Json::object(values.iter().filter_map(Value::as_record).map(|record| {
            let [key, value] =
                [&entry.fields[0], &entry.fields[1]].map(|part| field_json(pool, part, record.values(part.number)));
            (key.as_str().map_or_else(|| key.to_string(), str::to_owned), value)
        }));
    }
    if field.is_repeated() {
        return Json::array(values.iter().map(|value| value_json(pool, field, value)));
    }
    value_json(pool, field, values.last().unwrap_or(&Value::zero(&field.kind)))
}

fn value_json(pool: &Pool, field: &Field, value: &Value) -> Json {
    match (value, &field.kind) {
        (Value::Integer(number), Kind::Scalar(Scalar::Bool)) => json::Value::Bool(*number != 0).into(),
        (Value::Integer(number), Kind::Scalar(scalar)) if scalar.is_wide_integer() => Json::string(number.to_string()),
        (Value::Integer(number), _) => {
            match pool.enum_of(field).and_then(|declared| declared.item.value(*number as i64)) {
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
            pool.message_of(field).map_or(json::Value::Null.into(), |message| message_json(pool, message, record))
        }
    }
}
