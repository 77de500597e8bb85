//! Converts an Avro record to the format-neutral shape of `format::shape`.

use super::logical::{Logical, TimeKind};
use super::model::{self, AvroSchema, Body, Named, Primitive, Shape, attribute};
use crate::format::codec::MessageType;
use crate::format::shape::{Field, Record, Type, Walk};
use crate::model::json::Member;
use crate::model::words::quoted;
use anyhow::{Result, bail};

/// Returns the shape of the record that `part` selects.
pub fn record(schema: &AvroSchema, part: &MessageType) -> Result<Record> {
    let is_selected = |named: &&Named| match part {
        MessageType::Named(name) => {
            named.name == *name || !schema.names.contains_key(name) && named.short_name() == name
        }
        _ => true,
    };
    let mut records: Vec<&Named> = match part {
        MessageType::Named(_) => schema.names.values().map(|named| &**named).collect(),
        _ => {
            let branches = schema.file.root.branches().iter().map(|branch| schema.shape(branch));
            branches.filter_map(|shape| if let Shape::Named(named) = shape { Some(named) } else { None }).collect()
        }
    };
    records.retain(|named| named.is_record());
    records.sort_by_key(|named| &named.name);
    let selected: Vec<&Named> = records.iter().copied().filter(is_selected).collect();
    let named = match selected[..] {
        [named] => named,
        _ if records.is_empty() => bail!("it is no record, so it has no columns; name one within it with --message"),
        _ => bail!("name one of its records with --message: {}", quoted(records.iter().map(|named| &named.name))),
    };
    let Type::Record(fields) = of_named(schema, named, &mut Walk::default())? else { bail!("it is no record") };
    Ok(Record { name: named.short_name().into(), doc: doc(&named.attributes), fields })
}

fn doc(attributes: &[Member]) -> Option<String> {
    attribute(attributes, "doc")?.value.as_str().map(str::to_owned)
}

fn of_named(schema: &AvroSchema, named: &Named, walk: &mut Walk) -> Result<Type> {
    match &named.body {
        Body::Enum { .. } => Ok(Type::Text(None)),
        Body::Fixed { size } => Ok(Type::Bytes(Some(*size as u64))),
        Body::Record { fields, .. } => walk.enter(named, |walk| {
            let field = |field: &model::Field| {
                let (kind, is_nullable) = of_type(schema, &field.kind, walk)?;
                Ok(Field {
                    doc: doc(&field.attributes),
                    default: field.default.clone(),
                    aliases: field.aliases.clone(),
                    ..Field::new(&field.name, kind, is_nullable)
                })
            };
            fields.iter().map(field).collect::<Result<_>>().map(Type::Record)
        }),
    }
}

/// Converts a type. Returns its shape and whether it may be null.
fn of_type(schema: &AvroSchema, kind: &model::Type, walk: &mut Walk) -> Result<(Type, bool)> {
    walk.count(kind.branches().len() / 64)?;
    let (nulls, others): (Vec<_>, Vec<_>) =
        kind.branches().iter().partition(|branch| matches!(schema.shape(branch), Shape::Primitive(Primitive::Null)));
    let [only] = others[..] else { return Ok((Type::Json, !nulls.is_empty())) };
    let mut within = |inner, wrap: fn(Type, bool) -> Type| {
        walk.enter(only, |walk| of_type(schema, inner, walk).map(|(kind, is_nullable)| wrap(kind, is_nullable)))
    };
    let kind = match (schema.logical(only).and_then(of_logical), schema.shape(only)) {
        (Some(kind), _) => kind,
        (_, Shape::Primitive(Primitive::Boolean)) => Type::Boolean,
        (_, Shape::Primitive(Primitive::Int)) => Type::signed(32),
        (_, Shape::Primitive(Primitive::Long)) => Type::signed(64),
        (_, Shape::Primitive(Primitive::Float)) => Type::Float,
        (_, Shape::Primitive(Primitive::Double)) => Type::Double,
        (_, Shape::Primitive(Primitive::Bytes)) => Type::Bytes(None),
        (_, Shape::Primitive(Primitive::String)) => Type::Text(None),
        (_, Shape::Array(items)) => within(items, Type::list)?,
        (_, Shape::Map(values)) => within(values, Type::map)?,
        (_, Shape::Named(named)) => of_named(schema, named, walk)?,
        (_, Shape::Primitive(Primitive::Null) | Shape::Union(_) | Shape::Unknown) => Type::Json,
    };
    Ok((kind, !nulls.is_empty()))
}

fn of_logical(logical: Logical) -> Option<Type> {
    Some(match logical {
        Logical::Decimal { precision, scale } => {
            Type::Decimal { precision: precision.try_into().ok()?, scale: scale.try_into().ok()? }
        }
        Logical::BigDecimal => Type::Number,
        Logical::Uuid => Type::Uuid,
        Logical::Duration => {
            let part = |name| Field::new(name, Type::Integer { bits: 32, is_signed: false }, false);
            Type::Record(["months", "days", "milliseconds"].map(part).into())
        }
        Logical::Time(time) => {
            let digits = time.per_second().map_or(0, |parts| parts.ilog10() as u8);
            match time.time_kind() {
                TimeKind::Date => Type::Date,
                TimeKind::OfDay => Type::Time { digits },
                time_kind => Type::Timestamp { digits, is_local: time_kind == TimeKind::Local },
            }
        }
    })
}
