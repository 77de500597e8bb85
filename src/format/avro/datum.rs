//! An Avro value, and Avro's JSON encoding of it.

use super::model::{AvroSchema, Body, Shape, Type};
use crate::model::json::{Json, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Null,
    Boolean(bool),
    /// An int or a long, which are encoded alike.
    Integer(i64),
    Float(f32),
    Double(f64),
    Bytes(Vec<u8>),
    String(String),
    Fixed(Vec<u8>),
    Enum(usize),
    Array(Vec<Datum>),
    Map(Vec<(String, Datum)>),
    Union(usize, Box<Datum>),
    Record(Vec<Datum>),
}

impl Datum {
    /// Returns the value in Avro's JSON encoding, or `None` if it is not a value of the type.
    pub fn to_json(&self, schema: &AvroSchema, kind: &Type) -> Option<Json> {
        Some(match (self, schema.shape(kind)) {
            (Self::Null, _) => Value::Null.into(),
            (Self::Boolean(truth), _) => Value::Bool(*truth).into(),
            (Self::Integer(number), _) => Json::number(number),
            (Self::Float(number), _) => Json::number(format!("{number:?}")),
            (Self::Double(number), _) => Json::number(format!("{number:?}")),
            (Self::String(text), _) => Json::string(text.as_str()),
            (Self::Bytes(bytes) | Self::Fixed(bytes), _) => {
                Json::string(bytes.iter().map(|&byte| char::from(byte)).collect::<String>())
            }
            (Self::Array(items), Shape::Array(kind)) => {
                Json::array(items.iter().map(|item| item.to_json(schema, kind)).collect::<Option<Vec<_>>>()?)
            }
            (Self::Map(entries), Shape::Map(kind)) => {
                let entries = entries.iter().map(|(key, value)| Some((key.as_str(), value.to_json(schema, kind)?)));
                Json::object(entries.collect::<Option<Vec<_>>>()?)
            }
            (Self::Union(index, value), Shape::Union(branches)) => {
                let branch = branches.get(*index)?;
                let json = value.to_json(schema, branch)?;
                if **value == Self::Null { json } else { Json::object([(schema.branch_name(branch), json)]) }
            }
            (Self::Enum(index), Shape::Named(named)) => match &named.body {
                Body::Enum { symbols, .. } => Json::string(symbols.get(*index)?.name.clone()),
                _ => return None,
            },
            (Self::Record(values), Shape::Named(named)) => {
                let fields = named.fields().iter().zip(values);
                let members = fields.map(|(field, value)| Some((&*field.name, value.to_json(schema, &field.kind)?)));
                Json::object(members.collect::<Option<Vec<_>>>()?)
            }
            _ => return None,
        })
    }
}
