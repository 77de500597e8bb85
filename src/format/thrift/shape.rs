//! Converts a Thrift struct to the format-neutral shape of `format::shape`.

use super::model::{Record, ThriftSchema, Type, TypeId};
use super::syntax::tree::Requiredness;
use crate::format::codec::MessageType;
use crate::format::shape::{self, Field, Walk};
use anyhow::Result;

pub fn record(schema: &ThriftSchema, part: &MessageType) -> Result<shape::Record> {
    let root = schema.message(part)?;
    let fields =
        if let shape::Type::Record(fields) = kind(schema, root, &mut Walk::default())? { fields } else { Vec::new() };
    Ok(shape::Record { name: schema.message_name(root).into(), doc: None, fields })
}

fn kind(schema: &ThriftSchema, id: TypeId, walk: &mut Walk) -> Result<shape::Type> {
    let declaration = &schema.types[id];
    let mut container_of = |inner: &TypeId, wrap: fn(shape::Type, bool) -> shape::Type| {
        walk.enter(declaration, |walk| Ok(wrap(kind(schema, *inner, walk)?, false)))
    };
    Ok(match declaration {
        Type::Bool => shape::Type::Boolean,
        Type::Integer(bits) => shape::Type::signed(*bits),
        Type::Double => shape::Type::Double,
        Type::Text | Type::Enum(_) => shape::Type::Text(None),
        Type::Binary => shape::Type::Bytes(None),
        Type::Uuid => shape::Type::Uuid,
        Type::List(item) | Type::Set(item) => container_of(item, shape::Type::list)?,
        Type::Map(key, value) if matches!(schema.types[*key], Type::Text) => container_of(value, shape::Type::map)?,
        Type::Map(..) | Type::Unknown(_) => shape::Type::Json,
        Type::Record(record) => {
            walk.enter(declaration, |walk| fields(schema, record, walk).map(shape::Type::Record))?
        }
    })
}

fn fields(schema: &ThriftSchema, record: &Record, walk: &mut Walk) -> Result<Vec<Field>> {
    let fields = record.fields.iter().map(|field| {
        let column =
            Field::new(&field.name, kind(schema, field.kind, walk)?, field.requiredness != Requiredness::Required);
        let takes_default = !matches!(schema.types[field.kind], Type::Binary) && !record.kind.has_at_most_one_field();
        let default = field.default.clone().filter(|_| takes_default);
        Ok(Field { default, number: (field.id >= 0).then_some(field.id.into()), ..column })
    });
    fields.collect()
}
