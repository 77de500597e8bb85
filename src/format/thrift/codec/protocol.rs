//! How the binary and the compact protocol write each part of a message.

use crate::format::codec::{Cursor, Fault};
use crate::format::thrift::model::Type;
use crate::format::varint::{write_signed, write_varint};

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    Binary,
    Compact,
}

/// What the wire tells of a value's type.
#[derive(Clone, Copy, PartialEq)]
pub enum WireType {
    Bool,
    Integer(u8),
    Double,
    Bytes,
    Uuid,
    List,
    Set,
    Map,
    Record,
}

/// Each wire type with its name, and its codes in the binary and the compact protocol.
const WIRE_TYPES: [(WireType, &str, [u8; 2]); 12] = [
    (WireType::Bool, "bool", [2, TRUE]),
    (WireType::Integer(8), "i8", [3, 3]),
    (WireType::Integer(16), "i16", [6, 4]),
    (WireType::Integer(32), "i32", [8, 5]),
    (WireType::Integer(64), "i64", [10, 6]),
    (WireType::Double, "double", [4, 7]),
    (WireType::Bytes, "string", [11, 8]),
    (WireType::Uuid, "uuid", [16, 13]),
    (WireType::List, "list", [15, 9]),
    (WireType::Set, "set", [14, 10]),
    (WireType::Map, "map", [13, 11]),
    (WireType::Record, "struct", [12, 12]),
];
const TRUE: u8 = 1;
const FALSE: u8 = 2;
pub const STOP: u8 = 0;

impl WireType {
    pub fn of(kind: &Type) -> Option<Self> {
        Some(match kind {
            Type::Bool => Self::Bool,
            Type::Integer(bits) => Self::Integer(*bits),
            Type::Enum(_) => Self::Integer(32),
            Type::Double => Self::Double,
            Type::Text | Type::Binary => Self::Bytes,
            Type::Uuid => Self::Uuid,
            Type::List(_) => Self::List,
            Type::Set(_) => Self::Set,
            Type::Map(..) => Self::Map,
            Type::Record(_) => Self::Record,
            Type::Unknown(_) => return None,
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        WIRE_TYPES.iter().find(|(_, own, _)| *own == name).map(|(wire_type, ..)| *wire_type)
    }

    pub fn name(self) -> &'static str {
        WIRE_TYPES.iter().find(|(wire_type, ..)| *wire_type == self).map_or("", |(_, name, _)| name)
    }
}

/// Returns whether a number fits a signed integer of this many bits.
pub fn fits(number: i64, bits: u8) -> bool {
    number << (64 - bits) >> (64 - bits) == number
}

/// The start of a field. The compact protocol has a bool's value in it.
pub struct FieldHeader {
    pub id: i16,
    pub wire_type: WireType,
    pub bool_value: Option<bool>,
}

/// Whether a container has one type within it, or two.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    ListOrSet,
    Map,
}

impl Protocol {
    fn code(self, wire_type: WireType) -> u8 {
        WIRE_TYPES.iter().find(|(own, ..)| *own == wire_type).map_or(STOP, |(.., codes)| codes[self as usize])
    }

    fn wire_type(self, code: u8, offset: usize) -> Result<WireType, Fault> {
        let known = if self == Self::Compact && code == FALSE { TRUE } else { code };
        let found = WIRE_TYPES.iter().find(|(.., codes)| codes[self as usize] == known);
        found.map(|(wire_type, ..)| *wire_type).ok_or_else(|| Fault::at(offset, format!("no type has the code {code}")))
    }

    pub fn write_bool(self, bool_value: bool, out: &mut Vec<u8>) {
        out.push(if self == Self::Compact && !bool_value { FALSE } else { bool_value.into() });
    }

    pub fn read_bool(self, cursor: &mut Cursor) -> Result<bool, Fault> {
        match cursor.array()? {
            [code @ (0 | TRUE)] => Ok(code == TRUE),
            [FALSE] if self == Self::Compact => Ok(false),
            [other] => Err(Fault::at(cursor.position - 1, format!("a bool is {other}"))),
        }
    }

    pub fn write_integer(self, number: i64, bits: u8, out: &mut Vec<u8>) {
        if self == Self::Compact && bits > 8 {
            return write_signed(number, out);
        }
        out.extend(&number.to_be_bytes()[8 - usize::from(bits / 8)..]);
    }

    pub fn read_integer(self, cursor: &mut Cursor, bits: u8) -> Result<i64, Fault> {
        let start = cursor.position;
        if self == Self::Compact && bits > 8 {
            let number = cursor.zigzag()?;
            if !fits(number, bits) {
                return Err(Fault::at(start, format!("a number has more than {bits} bits")));
            }
            return Ok(number);
        }
        let number = cursor.take((bits / 8).into())?.iter().fold(0, |number: i64, byte| number << 8 | i64::from(*byte));
        Ok(number << (64 - bits) >> (64 - bits))
    }

    pub fn write_double(self, number: f64, out: &mut Vec<u8>) {
        out.extend(if self == Self::Compact { number.to_le_bytes() } else { number.to_be_bytes() });
    }

    pub fn read_double(self, cursor: &mut Cursor) -> Result<f64, Fault> {
        cursor.array().map(if self == Self::Compact { f64::from_le_bytes } else { f64::from_be_bytes })
    }

    pub fn write_size(self, size: usize, out: &mut Vec<u8>) {
        if self == Self::Compact { write_varint(size as u64, out) } else { self.write_integer(size as i64, 32, out) }
    }

    /// Reads a count of bytes or of values. It cannot exceed the bytes that are left, since each value takes at least
    /// one.
    pub fn read_size(self, cursor: &mut Cursor) -> Result<usize, Fault> {
        let start = cursor.position;
        let size: i128 =
            if self == Self::Compact { cursor.varint()?.into() } else { self.read_integer(cursor, 32)?.into() };
        let mut lookahead = *cursor;
        lookahead.section(start, size).map(|section| section.rest().len())
    }

    pub fn write_field_header(
        self,
        FieldHeader { id, wire_type, bool_value }: FieldHeader,
        previous: i16,
        out: &mut Vec<u8>,
    ) {
        let code = if bool_value == Some(false) { FALSE } else { self.code(wire_type) };
        let id_delta = i32::from(id) - i32::from(previous);
        if self == Self::Compact && (1..=15).contains(&id_delta) {
            return out.push((id_delta as u8) << 4 | code);
        }
        out.push(code);
        self.write_integer(id.into(), 16, out);
    }

    /// Reads the start of a field. Returns `None` at the end of a record.
    pub fn read_field_header(self, cursor: &mut Cursor, previous: i16) -> Result<Option<FieldHeader>, Fault> {
        let start = cursor.position;
        let [byte] = cursor.array()?;
        if byte == STOP {
            return Ok(None);
        }
        let (id_delta, code) = if self == Self::Compact { (byte >> 4, byte & 15) } else { (0, byte) };
        let wire_type = self.wire_type(code, start)?;
        let id =
            if id_delta == 0 { self.read_integer(cursor, 16)? as i16 } else { previous.wrapping_add(id_delta.into()) };
        Ok(Some(FieldHeader {
            id,
            wire_type,
            bool_value: (self == Self::Compact && wire_type == WireType::Bool).then_some(code == TRUE),
        }))
    }

    /// Writes the start of a container. `tags` is the type of a list's items, or those of a map's keys and values.
    pub fn write_container(self, wire_types: &[WireType], size: usize, out: &mut Vec<u8>) {
        match (self, wire_types) {
            (Self::Compact, [key, value]) => {
                self.write_size(size, out);
                if size > 0 {
                    out.push(self.code(*key) << 4 | self.code(*value));
                }
            }
            (Self::Compact, [item]) if size < 15 => out.push((size as u8) << 4 | self.code(*item)),
            _ => {
                out.extend(
                    wire_types
                        .iter()
                        .map(|wire_type| self.code(*wire_type) | if self == Self::Compact { 0xf0 } else { 0 }),
                );
                self.write_size(size, out);
            }
        }
    }

    /// Reads the start of a container, and returns its size and the types within it. An empty container need not have
    /// valid types.
    pub fn read_container(self, cursor: &mut Cursor, container: Container) -> Result<(usize, Vec<WireType>), Fault> {
        let start = cursor.position;
        let (codes, size) = match (self, container) {
            (Self::Binary, Container::ListOrSet) => (cursor.take(1)?.to_vec(), self.read_size(cursor)?),
            (Self::Binary, Container::Map) => (cursor.take(2)?.to_vec(), self.read_size(cursor)?),
            (Self::Compact, Container::Map) => {
                let size = self.read_size(cursor)?;
                (cursor.take(size.min(1))?.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect(), size)
            }
            (Self::Compact, Container::ListOrSet) => {
                let [byte] = cursor.array()?;
                (vec![byte & 15], if byte >> 4 == 15 { self.read_size(cursor)? } else { (byte >> 4).into() })
            }
        };
        Ok((
            size,
            codes.iter().filter(|_| size > 0).map(|code| self.wire_type(*code, start)).collect::<Result<_, _>>()?,
        ))
    }
}
