//! Bytes to values, as Google's runtimes read them. Required fields are the caller's to check.

use super::{FIXED32, FIXED64, GROUP_END, GROUP_START, LENGTH, Record, VARINT, Value, wire_type};
use crate::format::protobuf::model::{Field, Kind, MAX_FIELD_NUMBER, Message, Scalar};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::MAX_DEPTH;

type Decoded<T> = Result<T, &'static str>;

const CUT_OFF: &str = "the data ends inside a value";

/// Fields that the message does not declare, or not with that wire type, are skipped.
pub fn decode<'a>(pool: &Pool<'a>, message: In<'a, Message>, bytes: &[u8]) -> Decoded<Record> {
    let mut record = Record::default();
    Decoder { pool, rest: bytes, depth: 0 }.fields(Some(message), &mut record, None)?;
    Ok(record)
}

struct Decoder<'p, 'a> {
    pool: &'p Pool<'a>,
    rest: &'p [u8],
    depth: usize,
}

impl<'p, 'a> Decoder<'p, 'a> {
    /// Reads to the end of the data, or of the group with the number `group`.
    fn fields(&mut self, message: Option<In<'a, Message>>, record: &mut Record, group: Option<i64>) -> Decoded<()> {
        if self.depth == MAX_DEPTH {
            return Err("messages nest too deeply");
        }
        self.depth += 1;
        while !self.rest.is_empty() || group.is_some() {
            let tag = self.varint()?;
            let (number, found) = ((tag >> 3) as i64, tag & 7);
            if !(1..=MAX_FIELD_NUMBER).contains(&number) {
                return Err("a field number is out of range");
            }
            if found == GROUP_END && group == Some(number) {
                break;
            }
            match message.zip(message.and_then(|message| self.pool.field(message, number))) {
                Some((message, field)) if found == wire_type(&field) => self.value(&message, &field, record)?,
                Some((message, field)) if found == LENGTH && field.is_repeated() && field.kind.is_packable() => {
                    let mut packed = self.section()?;
                    while !packed.rest.is_empty() {
                        packed.value(&message, &field, record)?;
                    }
                }
                _ => self.skip(number, found)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn value(&mut self, message: &Message, field: &Field, record: &mut Record) -> Decoded<()> {
        let value = match &field.kind {
            Kind::Message(name) => {
                // A message that comes twice is merged.
                let earlier = if field.is_repeated() {
                    None
                } else {
                    record.fields.remove(&field.number).and_then(|mut values| values.pop())
                };
                let mut inner = if let Some(Value::Message(earlier)) = earlier { earlier } else { Record::default() };
                let kind = self.pool.message(name);
                if field.wire.delimited {
                    self.fields(kind, &mut inner, Some(field.number))?;
                } else {
                    self.section()?.fields(kind, &mut inner, None)?;
                }
                Value::Message(inner)
            }
            Kind::Scalar(scalar) => self.scalar(*scalar, field.wire.verifies_utf8)?,
            Kind::Enum(_) | Kind::Unresolved(_) => {
                let number = self.varint()? as i32;
                if self
                    .pool
                    .enum_of(field)
                    .is_some_and(|declared| declared.closed && declared.value(number.into()).is_none())
                {
                    return Ok(());
                }
                Value::Integer(number.into())
            }
        };
        if field.oneof.is_some() {
            for rival in message.fields.iter().filter(|rival| rival.oneof == field.oneof) {
                record.fields.remove(&rival.number);
            }
        }
        let values = record.fields.entry(field.number).or_default();
        if !field.is_repeated() {
            values.clear();
        }
        values.push(value);
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar, verifies_utf8: bool) -> Decoded<Value> {
        let unzigzag = |number: u64| i128::from(number >> 1) ^ -i128::from(number & 1);
        Ok(Value::Integer(match scalar {
            Scalar::Float => return Ok(Value::Float(f32::from_le_bytes(self.array()?).into())),
            Scalar::Double => return Ok(Value::Float(f64::from_le_bytes(self.array()?))),
            Scalar::String | Scalar::Bytes => {
                let bytes = self.section()?.rest;
                let is_refused = verifies_utf8 && str::from_utf8(bytes).is_err();
                return if is_refused { Err("a string is not UTF-8") } else { Ok(Value::Bytes(bytes.to_vec())) };
            }
            Scalar::Bool => (self.varint()? != 0).into(),
            Scalar::Int32 => (self.varint()? as i32).into(),
            Scalar::Int64 => (self.varint()? as i64).into(),
            Scalar::Uint32 => (self.varint()? as u32).into(),
            Scalar::Uint64 => self.varint()?.into(),
            Scalar::Sint32 => unzigzag((self.varint()? as u32).into()),
            Scalar::Sint64 => unzigzag(self.varint()?),
            Scalar::Fixed32 => u32::from_le_bytes(self.array()?).into(),
            Scalar::Sfixed32 => i32::from_le_bytes(self.array()?).into(),
            Scalar::Fixed64 => u64::from_le_bytes(self.array()?).into(),
            Scalar::Sfixed64 => i64::from_le_bytes(self.array()?).into(),
        }))
    }

    fn skip(&mut self, number: i64, wire_type: u64) -> Decoded<()> {
        match wire_type {
            VARINT => self.varint().map(drop),
            FIXED64 => self.array::<8>().map(drop),
            FIXED32 => self.array::<4>().map(drop),
            LENGTH => self.section().map(drop),
            GROUP_START => self.fields(None, &mut Record::default(), Some(number)),
            _ => Err("a tag has no valid wire type"),
        }
    }

    /// The bytes after a length.
    fn section(&mut self) -> Decoded<Decoder<'p, 'a>> {
        let length = usize::try_from(self.varint()?).or(Err(CUT_OFF))?;
        Ok(Decoder { pool: self.pool, rest: self.rest.split_off(..length).ok_or(CUT_OFF)?, depth: self.depth })
    }

    fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(CUT_OFF)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn varint(&mut self) -> Decoded<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a varint is longer than ten bytes")
    }
}
