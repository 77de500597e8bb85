//! Bytes to JSON text.

use super::protocol::{Heading, Protocol, Tag};
use super::unknown::{self, Unknown};
use crate::format::codec::{Cursor, Fault, float, require_modest, text, uuid_text};
use crate::format::thrift::model::{Record, ThriftSchema, Type, TypeId};
use crate::model::{HashSet, MAX_DEPTH};
use base64::prelude::{BASE64_STANDARD, Engine};

pub struct Reader<'a> {
    pub schema: &'a ThriftSchema,
    pub protocol: Protocol,
    /// As generated code does: pass over a field that is unknown or of another type, and fill in defaults.
    pub is_consumer: bool,
    pub cursor: Cursor<'a>,
    pub out: &'a mut Vec<u8>,
}

impl Reader<'_> {
    fn close(&mut self, bracket: u8) {
        self.out.pop_if(|last| *last == b',');
        self.out.push(bracket);
    }

    fn mismatch(&self, offset: usize, tag: Tag, kind: TypeId) -> Option<Fault> {
        (Tag::of(&self.schema.types[kind]) != Some(tag))
            .then(|| Fault::at(offset, format!("expected {}, found {}", self.schema.describe(kind), tag.name())))
    }

    /// Without a type, a value is read for its length only.
    pub fn value(&mut self, tag: Tag, kind: Option<TypeId>, depth: usize) -> Result<(), Fault> {
        let (protocol, start, schema) = (self.protocol, self.cursor.position, self.schema);
        kind.and_then(|kind| self.mismatch(start, tag, kind)).map_or(Ok(()), Err)?;
        require_modest(self.out, start)?;
        if depth > MAX_DEPTH {
            return Err(Fault::too_deep(Some(start)));
        }
        match (tag, kind.map(|kind| &schema.types[kind])) {
            (Tag::Bool, _) => self.out.extend(protocol.read_bool(&mut self.cursor)?.to_string().bytes()),
            (Tag::Integer(bits), Some(Type::Enum(symbols))) => {
                let number = protocol.read_integer(&mut self.cursor, bits)?;
                let unknown = || Fault::at(start, format!("{} has no value {number}", symbols.name));
                text(symbols.name_of(number).ok_or_else(unknown)?, self.out);
            }
            (Tag::Integer(bits), _) => {
                self.out.extend(itoa::Buffer::new().format(protocol.read_integer(&mut self.cursor, bits)?).bytes());
            }
            (Tag::Double, _) => float(protocol.read_double(&mut self.cursor)?, self.out),
            (Tag::Uuid, _) => text(&uuid_text(self.cursor.take(16)?), self.out),
            (Tag::Bytes, kind) => {
                let size = protocol.read_size(&mut self.cursor)?;
                let bytes = self.cursor.take(size)?;
                match kind {
                    Some(Type::Text) => {
                        text(str::from_utf8(bytes).map_err(|_| Fault::at(start, "a string is not UTF-8"))?, self.out);
                    }
                    _ => text(&BASE64_STANDARD.encode(bytes), self.out),
                }
            }
            (Tag::Record, Some(Type::Record(record))) => self.record(Some(record), depth + 1)?,
            (Tag::Record, _) => self.record(None, depth + 1)?,
            (_, Some(Type::List(item) | Type::Set(item))) => self.container(&[Some(*item)], depth + 1)?,
            (_, Some(Type::Map(key, value))) => self.container(&[Some(*key), Some(*value)], depth + 1)?,
            _ => self.container(if tag == Tag::Map { &[None, None] } else { &[None] }, depth + 1)?,
        }
        Ok(())
    }

    fn container(&mut self, kinds: &[Option<TypeId>], depth: usize) -> Result<(), Fault> {
        let (size, tags) = self.protocol.read_container(&mut self.cursor, kinds.len() == 2)?;
        let is_object = matches!(kinds, [Some(key), _] if matches!(self.schema.types[*key], Type::Text));
        let is_pairs = kinds.len() == 2 && !is_object;
        self.out.push(if is_object { b'{' } else { b'[' });
        for index in 0..size {
            self.out.extend(is_pairs.then_some(b'['));
            for (part, (tag, kind)) in tags.iter().zip(kinds).enumerate() {
                self.out.extend((part == 1).then_some(if is_object { b':' } else { b',' }));
                self.value(*tag, *kind, depth).map_err(|fault| fault.in_item(index))?;
            }
            self.out.extend(is_pairs.then_some(b']').into_iter().chain([b',']));
        }
        self.close(if is_object { b'}' } else { b']' });
        Ok(())
    }

    fn field(&mut self, heading: &Heading, kind: Option<TypeId>, depth: usize) -> Result<(), Fault> {
        match heading.truth {
            Some(truth) => self.out.extend(truth.to_string().bytes()),
            None => self.value(heading.tag, kind, depth)?,
        }
        self.out.push(b',');
        Ok(())
    }

    fn key(&mut self, name: &str) {
        text(name, self.out);
        self.out.push(b':');
    }

    /// Refuses a record that lacks a required field, and fills in a consumer's defaults.
    fn unsent(&mut self, record: &Record, seen: &HashSet<i16>, end: usize) -> Result<(), Fault> {
        let lacking = |index: &usize| Some(&record.slots[*index]).filter(|slot| !seen.contains(&slot.id));
        if let Some(slot) = record.required.iter().find_map(lacking) {
            return Err(Fault::at(end, format!("no value for the required {}", slot.name)).in_field(&slot.name));
        }
        if self.is_consumer && !record.flavor.is_choice() {
            for (name, default) in record.defaulted.iter().filter_map(lacking).map(|slot| (&slot.name, &slot.default)) {
                self.key(name);
                self.out.extend(default.iter().flat_map(|default| default.compact().into_bytes()).chain([b',']));
            }
        }
        Ok(())
    }

    fn record(&mut self, record: Option<&Record>, depth: usize) -> Result<(), Fault> {
        let (mut previous, mut seen, mut unknown) = (0, HashSet::default(), Vec::new());
        self.out.push(b'{');
        while let (start, Some(heading)) =
            (self.cursor.position, self.protocol.read_heading(&mut self.cursor, previous)?)
        {
            previous = heading.id;
            let slot = record.and_then(|record| record.numbered(heading.id));
            match slot.map(|slot| (slot, self.mismatch(start, heading.tag, slot.kind))) {
                Some((slot, None)) if seen.insert(slot.id) => {
                    self.key(&slot.name);
                    self.field(&heading, Some(slot.kind), depth).map_err(|fault| fault.in_field(&slot.name))?;
                }
                Some((slot, None)) => return Err(Fault::at(start, "it comes twice").in_field(&slot.name)),
                Some((slot, Some(fault))) if !self.is_consumer => return Err(fault.in_field(&slot.name)),
                _ => {
                    let length = self.out.len();
                    let value_start = self.cursor.position;
                    self.field(&heading, None, depth).map_err(|fault| fault.in_field(&heading.id.to_string()))?;
                    self.out.truncate(length);
                    if record.is_some() && !self.is_consumer {
                        unknown.push(Unknown::read(&heading, self.cursor.since(value_start)));
                    }
                }
            }
        }
        let (Some(record), end) = (record, self.cursor.position - 1) else { return Ok(()) };
        super::require_choice(record, seen.len()).map_err(|reason| Fault::at(end, reason))?;
        self.unsent(record, &seen, end)?;
        if !unknown.is_empty() {
            self.key(unknown::KEY);
            let shown: Vec<String> = unknown.iter().map(Unknown::json).collect();
            self.out.extend(format!("[{}]", shown.join(",")).bytes());
        }
        self.close(b'}');
        Ok(())
    }
}
