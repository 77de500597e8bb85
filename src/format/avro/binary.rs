//! Avro's binary encoding.
//!
//! apache-avro's codec needs that crate's schema model, which refuses schemas that Java accepts.

use super::datum::Datum;
use super::model::{AvroSchema, Body, Primitive, Shape, Type};
use crate::format::codec::Cursor;
use crate::format::varint::write_signed;

/// Appends the binary encoding of a value.
pub fn encode(datum: &Datum, out: &mut Vec<u8>) {
    match datum {
        Datum::Null => {}
        Datum::Boolean(truth) => out.push(u8::from(*truth)),
        Datum::Integer(number) => write_signed(*number, out),
        Datum::Float(number) => out.extend(number.to_le_bytes()),
        Datum::Double(number) => out.extend(number.to_le_bytes()),
        Datum::Bytes(bytes) => write_bytes(bytes, out),
        Datum::String(text) => write_bytes(text.as_bytes(), out),
        Datum::Fixed(bytes) => out.extend(bytes),
        Datum::Enum(index) => write_signed(*index as i64, out),
        Datum::Array(items) => write_block(items, out, encode),
        Datum::Map(entries) => write_block(entries, out, |(key, value), out| {
            write_bytes(key.as_bytes(), out);
            encode(value, out);
        }),
        Datum::Union(index, value) => {
            write_signed(*index as i64, out);
            encode(value, out);
        }
        Datum::Record(values) => {
            for value in values {
                encode(value, out);
            }
        }
    }
}

pub fn write_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    write_signed(bytes.len() as i64, out);
    out.extend(bytes);
}

/// Writes an array or a map as one block, followed by the empty block that ends it.
fn write_block<T>(items: &[T], out: &mut Vec<u8>, each: impl Fn(&T, &mut Vec<u8>)) {
    if !items.is_empty() {
        write_signed(items.len() as i64, out);
        for item in items {
            each(item, out);
        }
    }
    out.push(0);
}

/// Decodes a whole message that [`encode`] wrote, with the writer's schema. Returns `None` if it does not fit.
pub fn decode(schema: &AvroSchema, bytes: &[u8]) -> Option<Datum> {
    let mut decoder = Decoder { schema, cursor: Cursor::new(bytes) };
    let datum = decoder.datum(&schema.file.root)?;
    decoder.cursor.rest().is_empty().then_some(datum)
}

struct Decoder<'a> {
    schema: &'a AvroSchema,
    cursor: Cursor<'a>,
}

impl<'a> Decoder<'a> {
    fn datum(&mut self, kind: &'a Type) -> Option<Datum> {
        Some(match self.schema.shape(kind) {
            Shape::Primitive(Primitive::Null) => Datum::Null,
            Shape::Primitive(Primitive::Boolean) => Datum::Boolean(self.take(1)? != [0]),
            Shape::Primitive(Primitive::Int) => Datum::Integer(i32::try_from(self.long()?).ok()?.into()),
            Shape::Primitive(Primitive::Long) => Datum::Integer(self.long()?),
            Shape::Primitive(Primitive::Float) => Datum::Float(f32::from_le_bytes(self.take(4)?.try_into().ok()?)),
            Shape::Primitive(Primitive::Double) => Datum::Double(f64::from_le_bytes(self.take(8)?.try_into().ok()?)),
            Shape::Primitive(Primitive::Bytes) => Datum::Bytes(self.bytes()?),
            Shape::Primitive(Primitive::String) => Datum::String(self.string()?),
            Shape::Array(items) => Datum::Array(self.blocks(|this| this.datum(items))?),
            Shape::Map(values) => Datum::Map(self.blocks(|this| Some((this.string()?, this.datum(values)?)))?),
            Shape::Union(branches) => {
                let index = self.size()?;
                Datum::Union(index, Box::new(self.datum(branches.get(index)?)?))
            }
            Shape::Named(named) => match &named.body {
                Body::Record { fields, .. } => {
                    Datum::Record(fields.iter().map(|field| self.datum(&field.kind)).collect::<Option<_>>()?)
                }
                Body::Enum { symbols, .. } => Datum::Enum(self.size().filter(|index| *index < symbols.len())?),
                Body::Fixed { size } => Datum::Fixed(self.take(*size)?.to_vec()),
            },
            Shape::Unknown => return None,
        })
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.cursor.take(count).ok()
    }

    fn long(&mut self) -> Option<i64> {
        self.cursor.zigzag().ok()
    }

    fn size(&mut self) -> Option<usize> {
        self.long()?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        let size = self.size()?;
        Some(self.take(size)?.to_vec())
    }

    fn string(&mut self) -> Option<String> {
        String::from_utf8(self.bytes()?).ok()
    }

    fn blocks<T>(&mut self, mut each: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while let count @ 1.. = self.size()? {
            for _ in 0..count {
                items.push(each(self)?);
            }
        }
        Some(items)
    }
}
