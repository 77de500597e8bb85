//! JSON to bytes, if it is a value of the type.

use super::protocol::{Heading, Protocol, STOP, Tag, fits};
use crate::format::codec::{Fault, SPECIAL_FLOATS, parse_uuid};
use crate::format::thrift::model::{Record, ThriftSchema, Type, TypeId};
use crate::format::thrift::syntax::tree::Need;
use crate::model::json::{Json, Value, normal_number};
use crate::model::words::quoted;
use crate::model::{HashMap, HashSet, MAX_DEPTH};
use base64::prelude::{BASE64_STANDARD, Engine};

pub struct Writer<'a> {
    pub schema: &'a ThriftSchema,
    pub protocol: Protocol,
    pub out: &'a mut Vec<u8>,
}

impl Writer<'_> {
    fn tag(&self, kind: TypeId) -> Result<Tag, Fault> {
        Tag::of(&self.schema.types[kind]).ok_or_else(|| Fault::new("the schema does not declare its type"))
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.protocol.write_size(bytes.len(), self.out);
        self.out.extend(bytes);
    }

    pub fn value(&mut self, kind: TypeId, json: &Json, depth: usize) -> Result<(), Fault> {
        let (schema, protocol) = (self.schema, self.protocol);
        let wrong = || Fault::expected(&schema.describe(kind), json);
        if depth > MAX_DEPTH {
            return Err(Fault::too_deep(None));
        }
        match (&schema.types[kind], &json.value) {
            (Type::Bool, Value::Bool(truth)) => protocol.write_bool(*truth, self.out),
            (Type::Integer(bits), Value::Number(text)) => {
                let number = normal_number(text).parse().ok().filter(|number| fits(*number, *bits));
                protocol.write_integer(number.ok_or_else(wrong)?, *bits, self.out);
            }
            (Type::Double, Value::Number(text)) => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                protocol.write_double(number.ok_or_else(wrong)?, self.out);
            }
            (Type::Double, Value::String(text)) if SPECIAL_FLOATS.contains(&&**text) => {
                protocol.write_double(text.parse().map_err(|_| wrong())?, self.out);
            }
            (Type::Text, Value::String(text)) => self.bytes(text.as_bytes()),
            (Type::Binary, Value::String(text)) => {
                self.bytes(&BASE64_STANDARD.decode(&**text).map_err(|_| Fault::expected("base64", json))?);
            }
            (Type::Uuid, Value::String(text)) => self.out.extend(parse_uuid(text).ok_or_else(wrong)?),
            (Type::Enum(symbols), _) => {
                let name = json.as_str().or_else(|| symbols.name_of(json.as_integer()?));
                let choices = || format!("one of {}", quoted(symbols.symbols.iter().map(|(name, ..)| name)));
                let number = name.and_then(|name| symbols.number_of(name));
                protocol.write_integer(number.ok_or_else(|| Fault::expected(&choices(), json))?.into(), 32, self.out);
            }
            (container @ (Type::List(item) | Type::Set(item)), Value::Array(items)) => {
                protocol.write_container(&[self.tag(*item)?], items.len(), self.out);
                let mut seen = HashSet::default();
                for (index, each) in items.iter().enumerate() {
                    let start = self.out.len();
                    self.value(*item, each, depth + 1).map_err(|fault| fault.in_item(index))?;
                    if matches!(container, Type::Set(_)) && !seen.insert(self.out[start..].to_vec()) {
                        return Err(Fault::new("the set has this value already").in_item(index));
                    }
                }
            }
            (Type::Map(key, value), Value::Object(members)) if matches!(schema.types[*key], Type::Text) => {
                protocol.write_container(&[Tag::Bytes, self.tag(*value)?], members.len(), self.out);
                for member in members {
                    self.bytes(member.key.as_bytes());
                    self.value(*value, &member.value, depth + 1).map_err(|fault| fault.in_field(&member.key))?;
                }
            }
            (Type::Map(key, value), _) => {
                let pairs = json.as_array().ok_or_else(|| Fault::expected("a list of [key, value] pairs", json))?;
                protocol.write_container(&[self.tag(*key)?, self.tag(*value)?], pairs.len(), self.out);
                let mut seen = HashSet::default();
                for (index, pair) in pairs.iter().enumerate() {
                    let written = match pair.as_array() {
                        Some([first, _]) if !seen.insert(first.normal()) => {
                            Err(Fault::new("the map has this key already"))
                        }
                        Some([first, second]) => {
                            self.value(*key, first, depth + 1).and_then(|()| self.value(*value, second, depth + 1))
                        }
                        _ => Err(Fault::expected("a [key, value] pair", pair)),
                    };
                    written.map_err(|fault| fault.in_item(index))?;
                }
            }
            (Type::Record(record), Value::Object(_)) => self.record(record, json, depth + 1)?,
            _ => return Err(wrong()),
        }
        Ok(())
    }

    fn record(&mut self, record: &Record, json: &Json, depth: usize) -> Result<(), Fault> {
        if let Some(stray) = json.members().iter().find(|member| record.named(&member.key).is_none()) {
            let fields = record.slots.iter().map(|slot| &*slot.name);
            return Err(Fault::no_such_field(&record.name, &stray.key, fields).in_field(&stray.key));
        }
        let set = json.members().iter().filter(|member| !matches!(member.value.value, Value::Null));
        let given: HashMap<&str, &Json> = set.map(|member| (&*member.key, &member.value)).collect();
        super::require_choice(record, given.len()).map_err(Fault::new)?;
        let mut previous = 0;
        for slot in &record.slots {
            let value = match given.get(&*slot.name).copied() {
                Some(value) => value,
                None if slot.need != Need::Required => continue,
                None => slot.default.as_ref().ok_or_else(|| Fault::new("it is required").in_field(&slot.name))?,
            };
            let tag = self.tag(slot.kind)?;
            let truth = match value.value {
                Value::Bool(truth) if self.protocol == Protocol::Compact && tag == Tag::Bool => Some(truth),
                _ => None,
            };
            self.protocol.write_heading(Heading { id: slot.id, tag, truth }, previous, self.out);
            previous = slot.id;
            if truth.is_none() {
                self.value(slot.kind, value, depth).map_err(|fault| fault.in_field(&slot.name))?;
            }
        }
        self.out.push(STOP);
        Ok(())
    }
}
