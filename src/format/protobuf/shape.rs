//! Converts a Protobuf message to the format-neutral shape of `format::shape`.

use super::codec::{self, Value, field_json};
use super::model::{self, Cardinality, File, Kind, Message, Scalar};
use super::schema::{FilePool, InFile, LinkedFile};
use super::unseen::require_no_external_type;
use crate::format::codec::MessageType;
use crate::format::shape::{Field, Record, Type, Walk};
use crate::model::Span;
use crate::model::json::Json;
use anyhow::{Result, bail};

pub fn record(root: &LinkedFile, part: &MessageType) -> Result<Record> {
    let pool = FilePool::of(root);
    let message = InFile { file: &root.file, item: &root.file.messages[codec::find(root, part)?] };
    require_no_external_type(&pool, message)?;
    let Type::Record(fields) = of_message(&pool, message, &mut Walk::default())? else { bail!("it is no record") };
    Ok(Record { name: message.short_name().into(), doc: comment_above(message.file, message.span), fields })
}

fn of_message<'a>(pool: &FilePool<'a>, message: InFile<'a, Message>, walk: &mut Walk) -> Result<Type> {
    walk.enter(message.item, |walk| {
        pool.fields(message).map(|field| of_field(pool, field, walk)).collect::<Result<_>>().map(Type::Record)
    })
}

fn of_field(pool: &FilePool, field: InFile<model::Field>, walk: &mut Walk) -> Result<Field> {
    let entry = pool.message_of(&field).filter(|_| field.is_map());
    let (kind, default) = match (entry.and_then(|entry| entry.item.fields.get(1)), field.wire.cardinality) {
        (Some(value), _) => (Type::map(of_value(pool, value, walk)?, false), Some(Json::object::<&str>([]))),
        (_, Cardinality::Repeated) => (Type::list(of_value(pool, &field, walk)?, false), Some(Json::array([]))),
        (_, Cardinality::Implicit) => {
            let kind = of_value(pool, &field, walk)?;
            // The JSON mapping has wide integers as strings.
            let is_integer = matches!(kind, Type::Integer { .. });
            (
                kind,
                Some(if is_integer { Json::number(0) } else { field_json(pool, &field, &[Value::zero(&field.kind)]) }),
            )
        }
        _ => (of_value(pool, &field, walk)?, None),
    };
    Ok(Field {
        doc: comment_above(field.file, field.span).or_else(|| comment_after(field.file, field.span)),
        number: Some(field.number),
        default,
        ..Field::new(&field.name, kind, field.wire.cardinality == Cardinality::Optional)
    })
}

fn of_value(pool: &FilePool, field: &model::Field, walk: &mut Walk) -> Result<Type> {
    let Some(message) = pool.message_of(field) else { return Ok(of_plain(&field.kind)) };
    let known = message.name.strip_prefix("google.protobuf.");
    Ok(match (known, &message.fields[..]) {
        (Some("Timestamp"), _) => Type::Timestamp { digits: 9, is_local: false },
        (Some("Any" | "Struct" | "Value" | "ListValue"), _) => Type::Json,
        (Some("Duration" | "FieldMask"), _) => Type::Text(None),
        (Some(name), [wrapped]) if name.ends_with("Value") => of_plain(&wrapped.kind),
        _ => of_message(pool, message, walk)?,
    })
}

fn of_plain(kind: &Kind) -> Type {
    match kind {
        Kind::Scalar(Scalar::Bool) => Type::Boolean,
        Kind::Scalar(Scalar::Float) => Type::Float,
        Kind::Scalar(Scalar::Double) => Type::Double,
        Kind::Scalar(Scalar::Bytes) => Type::Bytes(None),
        Kind::Scalar(Scalar::String) | Kind::Enum(_) => Type::Text(None),
        Kind::Scalar(integer) => Type::Integer {
            bits: if integer.is_wide_integer() { 64 } else { 32 },
            is_signed: integer.range().is_some_and(|range| range.contains(&-1)),
        },
        Kind::Message(_) | Kind::Unresolved(_) | Kind::Unseen(_) => Type::Json,
    }
}

/// Returns the comment that ends on the line before a declaration.
fn comment_above(file: &File, span: Span) -> Option<String> {
    let before = file.source.text.get(..span.start())?.trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    let lines: Vec<&str> = match before.trim_end_matches([' ', '\t', '\r']).strip_suffix("*/") {
        Some(before) => {
            let (code, block) = before.rsplit_once("/*")?;
            // A comment that follows code on its line is about that code.
            if !code.rsplit('\n').next()?.trim().is_empty() {
                return None;
            }
            block.lines().map(|line| line.trim().trim_start_matches('*').trim()).collect()
        }
        None => {
            let lines = before.rsplit('\n').map_while(|line| line.trim().strip_prefix("//"));
            lines.map(|line| line.trim_start_matches('/').trim()).collect::<Vec<_>>().into_iter().rev().collect()
        }
    };
    Some(lines.join("\n").trim().to_owned()).filter(|doc| !doc.is_empty())
}

/// Returns the comment that follows a declaration on its line.
fn comment_after(file: &File, span: Span) -> Option<String> {
    let rest = file.source.text.get(span.end()..)?;
    let rest = &rest[rest.find([';', '\n'])?..];
    let comment = rest.strip_prefix(';')?.trim_start_matches([' ', '\t']).strip_prefix("//")?;
    comment.lines().next().map(|line| line.trim().to_owned())
}
