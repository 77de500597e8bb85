//! Describes a field list as a record for a table. Its types say more than their JSON Schema does, so this reads the
//! list itself.

use super::parse::FieldList;
use super::types;
use crate::format::codec::MessageType;
use crate::format::shape::{Field, Record, Type, Walk};
use crate::model::json::{Json, normal_number};
use anyhow::{Result, ensure};

pub fn record(list: &FieldList, part: &MessageType) -> Result<Record> {
    ensure!(*part == MessageType::First, "a field list has one kind of message; leave out --message");
    let name = list.envelope.iter().find(|member| &*member.key == "name").and_then(|name| name.value.as_str());
    let name = name.unwrap_or_default().into();
    let doc = text(&list.accepted, "description").map(str::to_owned);
    Ok(Record { name, doc, fields: fields(&list.fields, &mut Walk::default())? })
}

fn text<'a>(json: &'a Json, key: &str) -> Option<&'a str> {
    json.get(key)?.as_str()
}

fn fields(list: &Json, walk: &mut Walk) -> Result<Vec<Field>> {
    let field = |json: &Json| {
        // In the normalized spelling, each of these keys appears only where it lets a value be missing.
        let is_nullable = ["nullable", "required", "default"].iter().any(|key| json.get(key).is_some());
        Ok(Field {
            doc: text(json, "description").or(text(json, "title")).map(str::to_owned),
            default: json.get("default").cloned(),
            ..Field::new(text(json, "name").unwrap_or_default(), kind(json, walk)?, is_nullable)
        })
    };
    list.as_array().unwrap_or_default().iter().map(field).collect()
}

fn kind(json: &Json, walk: &mut Walk) -> Result<Type> {
    let name = text(json, "type").unwrap_or_default();
    if let Some(bits) = types::Type::named(name).and_then(|kind| kind.bits) {
        return Ok(Type::signed(bits as u8));
    }
    let size = |key| normal_number(&json.get(key)?.compact()).parse::<u32>().ok();
    let mut holding = |key, wrap: fn(Type, bool) -> Type| match json.get(key) {
        Some(inner) => walk.enter(inner, |walk| Ok(wrap(kind(inner, walk)?, inner.get("nullable").is_some()))),
        None => Ok(Type::Json),
    };
    Ok(match name {
        "string" => Type::Text(size("maxLength").map(u64::from)),
        "boolean" => Type::Boolean,
        "float" => Type::Float,
        "double" => Type::Double,
        "decimal" => size("precision")
            .map_or(Type::Number, |precision| Type::Decimal { precision, scale: size("scale").unwrap_or(0) }),
        "date" => Type::Date,
        "time" => Type::Time { digits: 6 },
        "timestamp" => Type::Timestamp { digits: 6, is_local: false },
        "uuid" => Type::Uuid,
        "bytes" => Type::Bytes(None),
        "array" => holding("items", Type::list)?,
        "map" => holding("values", Type::map)?,
        "object" => match json.get("fields").filter(|inner| inner.child(0).is_some()) {
            Some(inner) => walk.enter(inner, |walk| fields(inner, walk).map(Type::Record))?,
            None => Type::Json,
        },
        _ => Type::Json,
    })
}
