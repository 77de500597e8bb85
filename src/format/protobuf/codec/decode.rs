//! Bytes to values, as Google's runtimes read them.

use super::{FIXED32, FIXED64, GROUP_END, GROUP_START, LENGTH, Record, UNKNOWN, VARINT, Value, wire_type};
use crate::format::codec::{Cursor, Fault};
use crate::format::protobuf::model::{Field, Kind, MAX_FIELD_NUMBER, Message, Scalar};
use crate::format::protobuf::schema::{In, Pool};
use crate::format::varint::write_varint;
use crate::model::MAX_DEPTH;

/// Fields that the message does not declare, or not with that wire type, are skipped. Required ones are not checked.
pub fn decode<'a>(pool: &Pool<'a>, message: In<'a, Message>, bytes: &[u8]) -> Result<Record, String> {
    let mut record = Record::default();
    let read = Decoder { pool, cursor: Cursor::new(bytes), depth: 0, keeps_unknown: false }.fields(
        Some(message),
        &mut record,
        None,
    );
    read.map(|()| record).map_err(|fault| fault.message)
}

/// Unknown fields are kept, and required ones must be there.
pub fn whole<'a>(pool: &Pool<'a>, message: In<'a, Message>, bytes: &[u8]) -> Result<Record, Fault> {
    let mut record = Record::default();
    Decoder { pool, cursor: Cursor::new(bytes), depth: 0, keeps_unknown: true }.fields(
        Some(message),
        &mut record,
        None,
    )?;
    require(pool, message, &record).map(|()| record).map_err(|fault| fault.after(bytes.len()))
}

/// Only after all is read, since a message may come in parts.
fn require<'a>(pool: &Pool<'a>, message: In<'a, Message>, record: &Record) -> Result<(), Fault> {
    for field in pool.fields(message).filter(|field| field.is_required() || matches!(field.kind, Kind::Message(_))) {
        let values = record.values(field.number);
        if values.is_empty() && field.is_required() {
            return Err(Fault::at(0, "it is required, and missing").in_field(&field.name));
        }
        for (index, (inner, kind)) in
            values.iter().filter_map(|value| value.as_record().zip(pool.message_of(&field))).enumerate()
        {
            require(pool, kind, inner).map_err(|fault| within(fault, &field, index))?;
        }
    }
    Ok(())
}

fn within(fault: Fault, field: &Field, index: usize) -> Fault {
    if field.is_repeated() { fault.in_item(index) } else { fault }.in_field(&field.name)
}

struct Decoder<'p, 'a> {
    pool: &'p Pool<'a>,
    cursor: Cursor<'p>,
    depth: usize,
    keeps_unknown: bool,
}

impl<'a> Decoder<'_, 'a> {
    /// Reads to the end of the data, or of the group with the number `group`.
    fn fields(
        &mut self,
        message: Option<In<'a, Message>>,
        record: &mut Record,
        group: Option<i64>,
    ) -> Result<(), Fault> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::at(
                self.cursor.position,
                format!("messages nest deeper than the limit of {MAX_DEPTH} levels"),
            ));
        }
        self.depth += 1;
        while !self.cursor.rest().is_empty() || group.is_some() {
            let (start, tag) = (self.cursor.position, self.cursor.varint()?);
            let (number, found) = ((tag >> 3) as i64, tag & 7);
            if !(1..=MAX_FIELD_NUMBER).contains(&number) {
                return Err(Fault::at(start, "a field number is out of range"));
            }
            if found == GROUP_END && group == Some(number) {
                break;
            }
            let read = match message.zip(message.and_then(|message| self.pool.field(message, number))) {
                Some((message, field)) if found == wire_type(&field) => {
                    self.value(&message, &field, record).map_err(|fault| (fault, field))
                }
                Some((message, field)) if found == LENGTH && field.is_repeated() && field.kind.is_packable() => {
                    self.packed(&message, &field, record).map_err(|fault| (fault, field))
                }
                _ => {
                    self.skip(start, number, found).map_err(|fault| fault.in_field(&format!("#{number}")))?;
                    self.keep(record, self.cursor.since(start));
                    Ok(())
                }
            };
            read.map_err(|(fault, field)| within(fault, &field, record.values(number).len()))?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn keep(&self, record: &mut Record, unknown: &[u8]) {
        if self.keeps_unknown {
            record.fields.entry(UNKNOWN).or_default().push(Value::Bytes(unknown.into()));
        }
    }

    fn packed(&mut self, message: &Message, field: &Field, record: &mut Record) -> Result<(), Fault> {
        let mut packed = self.section()?;
        while !packed.cursor.rest().is_empty() {
            packed.value(message, field, record)?;
        }
        Ok(())
    }

    fn value(&mut self, message: &Message, field: &Field, record: &mut Record) -> Result<(), Fault> {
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
                let number = self.cursor.varint()? as i32;
                if self
                    .pool
                    .enum_of(field)
                    .is_some_and(|declared| declared.closed && declared.value(number.into()).is_none())
                {
                    let mut unknown = Vec::new();
                    [field.number << 3, number.into()]
                        .into_iter()
                        .for_each(|part| write_varint(part as u64, &mut unknown));
                    self.keep(record, &unknown);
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

    fn scalar(&mut self, scalar: Scalar, verifies_utf8: bool) -> Result<Value, Fault> {
        let (unzigzag, cursor) = (|number: u64| i128::from(number >> 1) ^ -i128::from(number & 1), &mut self.cursor);
        Ok(Value::Integer(match scalar {
            Scalar::Float => return Ok(Value::Float(f32::from_le_bytes(cursor.array()?).into())),
            Scalar::Double => return Ok(Value::Float(f64::from_le_bytes(cursor.array()?))),
            Scalar::String | Scalar::Bytes => {
                let bytes = self.section()?.cursor;
                let error = verifies_utf8.then(|| str::from_utf8(bytes.rest()).err()).flatten();
                return error.map_or_else(
                    || Ok(Value::Bytes(bytes.rest().to_vec())),
                    |error| Err(Fault::at(bytes.position + error.valid_up_to(), "a string is not UTF-8")),
                );
            }
            Scalar::Bool => (cursor.varint()? != 0).into(),
            Scalar::Int32 => (cursor.varint()? as i32).into(),
            Scalar::Int64 => (cursor.varint()? as i64).into(),
            Scalar::Uint32 => (cursor.varint()? as u32).into(),
            Scalar::Uint64 => cursor.varint()?.into(),
            Scalar::Sint32 => unzigzag((cursor.varint()? as u32).into()),
            Scalar::Sint64 => unzigzag(cursor.varint()?),
            Scalar::Fixed32 => u32::from_le_bytes(cursor.array()?).into(),
            Scalar::Sfixed32 => i32::from_le_bytes(cursor.array()?).into(),
            Scalar::Fixed64 => u64::from_le_bytes(cursor.array()?).into(),
            Scalar::Sfixed64 => i64::from_le_bytes(cursor.array()?).into(),
        }))
    }

    fn skip(&mut self, start: usize, number: i64, wire_type: u64) -> Result<(), Fault> {
        match wire_type {
            VARINT => self.cursor.varint().map(drop),
            FIXED64 => self.cursor.take(8).map(drop),
            FIXED32 => self.cursor.take(4).map(drop),
            LENGTH => self.section().map(drop),
            GROUP_START => {
                Decoder { keeps_unknown: false, ..*self }.group(number).map(|cursor| self.cursor.position = cursor)
            }
            _ => Err(Fault::at(start, "a tag has no valid wire type")),
        }
    }

    /// Returns where it ends.
    fn group(mut self, number: i64) -> Result<usize, Fault> {
        self.fields(None, &mut Record::default(), Some(number)).map(|()| self.cursor.position)
    }

    /// The bytes after a length.
    fn section(&mut self) -> Result<Self, Fault> {
        let (start, length) = (self.cursor.position, self.cursor.varint()?);
        Ok(Decoder { cursor: self.cursor.section(start, length)?, ..*self })
    }
}
