//! Protobuf's JSON mapping to values.

use super::{Record, UNKNOWN, UNKNOWN_KEY, Value, well_known};
use crate::format::codec::{Fault, SPECIAL_FLOATS};
use crate::format::protobuf::model::{Cardinality, Field, Kind, Message, Scalar};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::HashMap;
use crate::model::json::{self, Json, normal_number};
use crate::model::words::quoted;
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

pub fn record<'a>(pool: &Pool<'a>, message: In<'a, Message>, json: &Json) -> Result<Record, Fault> {
    well_known::parse(pool, message, json).unwrap_or_else(|| plain_record(pool, message, json))
}

fn plain_record<'a>(pool: &Pool<'a>, message: In<'a, Message>, json: &Json) -> Result<Record, Fault> {
    let json::Value::Object(members) = &json.value else {
        return Err(Fault::expected(&format!("an object for {}", message.name), json));
    };
    let spellings = |field: In<'a, Field>| [field.json_key(), field.name.clone()].map(|name| (name, field.item));
    let by_name: HashMap<String, &Field> = pool.fields(message).flat_map(spellings).collect();
    let (mut record, mut taken) = (Record::default(), HashMap::default());
    for member in members {
        let mut set = || {
            if &*member.key == UNKNOWN_KEY {
                let raw = member.value.as_array().unwrap_or_default().iter().map(|field| {
                    bytes(field.get("base64")?)
                        .filter(|raw| super::decode::whole(pool, message, raw).is_ok())
                        .map(Value::Bytes)
                });
                record.fields.insert(
                    UNKNOWN,
                    raw.collect::<Option<_>>()
                        .ok_or(Fault::new("each unknown field needs the `base64` of a whole field"))?,
                );
                return Ok(());
            }
            let field = by_name
                .get(&*member.key)
                .ok_or_else(|| Fault::no_such_field(&message.name, &member.key, by_name.keys().map(String::as_str)))?;
            let values = values(pool, field, &member.value)?;
            if let Some(rival) =
                (!values.is_empty()).then(|| taken.insert(field.oneof.ok_or(field.number), &member.key)).flatten()
            {
                return Err(Fault::new(format!("it cannot be set together with `{rival}`")));
            }
            record.set(field, values);
            Ok(())
        };
        set().map_err(|fault| fault.in_field(&member.key))?;
    }
    match message.fields.iter().find(|field| field.is_required() && record.values(field.number).is_empty()) {
        Some(missing) => Err(Fault::new("it is required").in_field(&missing.name)),
        None => Ok(record),
    }
}

impl Record {
    /// Leaves out what is not sent.
    pub(super) fn set(&mut self, field: &Field, values: Vec<Value>) {
        let is_zero = |value: &Value| {
            *value == Value::zero(&field.kind) && !matches!(value, Value::Float(zero) if zero.is_sign_negative())
        };
        if values.first().is_some_and(|first| field.wire.cardinality != Cardinality::Implicit || !is_zero(first)) {
            self.fields.insert(field.number, values);
        }
    }
}

pub(super) fn values(pool: &Pool, field: &Field, json: &Json) -> Result<Vec<Value>, Fault> {
    let has_null =
        !field.is_repeated() && ["google.protobuf.Value", "google.protobuf.NullValue"].contains(&field.kind.name());
    match (&json.value, pool.message_of(field)) {
        (json::Value::Null, _) if !has_null => Ok(Vec::new()),
        (json::Value::Object(members), Some(entry)) if field.is_map() => {
            let pair = |member: &json::Member| {
                let key = match &*member.key {
                    truth @ ("true" | "false") if entry.fields[0].kind == Kind::Scalar(Scalar::Bool) => {
                        json::Value::Bool(truth == "true").into()
                    }
                    text => Json::string(text),
                };
                let parts = entry
                    .fields
                    .iter()
                    .zip([&key, &member.value])
                    .map(|(part, json)| Ok((part.number, vec![value(pool, part, json)?])));
                Ok(Value::Message(Record {
                    fields: parts.collect::<Result<_, Fault>>().map_err(|fault| fault.in_field(&member.key))?,
                }))
            };
            members.iter().map(pair).collect()
        }
        _ if field.is_map() => Err(Fault::expected("an object", json)),
        (json::Value::Array(items), _) if field.is_repeated() => items
            .iter()
            .zip(0..)
            .map(|(item, index)| value(pool, field, item).map_err(|fault| fault.in_item(index)))
            .collect(),
        _ if field.is_repeated() => Err(Fault::expected("an array", json)),
        _ => Ok(vec![value(pool, field, json)?]),
    }
}

fn value(pool: &Pool, field: &Field, json: &Json) -> Result<Value, Fault> {
    if let Some(message) = pool.message_of(field) {
        return record(pool, message, json).map(Value::Message);
    }
    if let Some(declared) = pool.enum_of(field) {
        let by_number = json
            .as_integer()
            .filter(|number| i32::try_from(*number).is_ok() && (!declared.closed || declared.value(*number).is_some()));
        let is_null = matches!(json.value, json::Value::Null) && declared.name == "google.protobuf.NullValue";
        let number = json
            .as_str()
            .and_then(|name| declared.named(name))
            .map(|value| value.number)
            .or(by_number)
            .or(is_null.then_some(0));
        let wrong =
            || Fault::expected(&format!("one of {}", quoted(declared.values.iter().map(|value| &value.name))), json);
        return number.map(|number| Value::Integer(number.into())).ok_or_else(wrong);
    }
    let found = if let Kind::Scalar(kind) = field.kind { scalar(kind, json) } else { None };
    found.ok_or_else(|| {
        Fault::expected(if field.kind == Kind::Scalar(Scalar::Bytes) { "base64" } else { field.kind.name() }, json)
    })
}

fn scalar(kind: Scalar, json: &Json) -> Option<Value> {
    match (kind, &json.value) {
        (Scalar::Bool, json::Value::Bool(truth)) => Some(Value::Integer((*truth).into())),
        (Scalar::String, json::Value::String(text)) => Some(Value::Bytes(text.as_bytes().into())),
        (Scalar::Bytes, _) => bytes(json).map(Value::Bytes),
        (Scalar::Float | Scalar::Double, json::Value::Number(text) | json::Value::String(text)) => {
            let number: f64 = text.parse().ok()?;
            let is_finite = if kind == Scalar::Float { (number as f32).is_finite() } else { number.is_finite() };
            (is_finite || SPECIAL_FLOATS.contains(&&**text)).then_some(Value::Float(number))
        }
        (_, json::Value::Number(text) | json::Value::String(text))
            if kind != Scalar::Bool && text.parse::<f64>().is_ok() =>
        {
            normal_number(text)
                .parse()
                .ok()
                .filter(|number| kind.range().is_some_and(|range| range.contains(number)))
                .map(Value::Integer)
        }
        _ => None,
    }
}

/// In either alphabet, with or without padding.
fn bytes(json: &Json) -> Option<Vec<u8>> {
    BASE64_STANDARD_NO_PAD.decode(json.as_str()?.trim_end_matches('=').replace('-', "+").replace('_', "/")).ok()
}
