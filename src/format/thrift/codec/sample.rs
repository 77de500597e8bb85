//! Values that suit their types: random ones, or the smallest.

use crate::format::codec::{uuid, uuid_text, word};
use crate::format::effort::weight;
use crate::format::thrift::model::{Record, Slot, ThriftSchema, Type, TypeId};
use crate::format::thrift::syntax::tree::Need;
use crate::model::MAX_DEPTH;
use crate::model::json::{Json, Value};
use base64::prelude::{BASE64_STANDARD, Engine};

/// Below this, only what must be is there.
const DEEPEST_EXTRA: usize = 4;
const MOST_VALUES: usize = 100_000;
const PLENTY_OF_VALUES: usize = 2000;

pub struct Sampler<'a> {
    schema: &'a ThriftSchema,
    /// Without it, values are the smallest.
    random: Option<&'a mut fastrand::Rng>,
    open: Vec<TypeId>,
    /// How many it has made or passed over.
    pub values: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(schema: &'a ThriftSchema, random: Option<&'a mut fastrand::Rng>) -> Self {
        Self { schema, random, open: Vec::new(), values: 0 }
    }

    /// Below `limit`, and 0 where values are to be small.
    fn number(&mut self, limit: usize) -> usize {
        let has_room = self.open.len() < DEEPEST_EXTRA && self.values < PLENTY_OF_VALUES;
        self.random.as_mut().filter(|_| has_room && limit > 0).map_or(0, |random| random.usize(..limit))
    }

    /// `None` if it has no value of a modest size.
    pub fn value(&mut self, kind: TypeId) -> Option<Json> {
        self.values += 1 + self.open.len() / 64;
        let is_looping = || self.open.iter().skip(DEEPEST_EXTRA).any(|open| *open == kind);
        if self.values > MOST_VALUES || self.open.len() > MAX_DEPTH || is_looping() {
            return None;
        }
        self.open.push(kind);
        let value = self.make(kind);
        self.open.pop();
        value
    }

    /// Long names count as more values.
    fn copy(&mut self, name: &str) -> String {
        self.values += weight(name);
        name.into()
    }

    fn make(&mut self, kind: TypeId) -> Option<Json> {
        let schema = self.schema;
        Some(match &schema.types[kind] {
            Type::Bool => Value::Bool(self.number(2) == 0).into(),
            Type::Integer(bits) => Json::number(1 + self.number(if *bits == 8 { 100 } else { 10_000 })),
            Type::Double => Json::number(format!("{}.5", self.number(1000))),
            Type::Text => Json::string(self.random.as_deref_mut().map_or("a".into(), word)),
            Type::Binary => Json::string(BASE64_STANDARD.encode(self.random.as_deref_mut().map_or("a".into(), word))),
            Type::Uuid => Json::string(uuid_text(&self.random.as_deref_mut().map_or([0; 16], uuid))),
            Type::List(item) => Json::array((0..self.number(4)).filter_map(|_| self.value(*item)).collect::<Vec<_>>()),
            Type::Set(item) => Json::array((self.number(3) > 0).then(|| self.value(*item)).flatten()),
            Type::Map(key, value) => {
                let entry = (self.number(3) > 0).then(|| Some((self.value(*key)?, self.value(*value)?)));
                schema.map_json(*key, entry.flatten().into_iter().collect())
            }
            Type::Enum(symbols) => {
                let index = self.number(symbols.symbols.len());
                Json::string(self.copy(&symbols.symbols.get(index)?.name))
            }
            Type::Record(record) if record.needs_choice() => {
                let first = self.number(record.slots.len());
                let mut slots = record.slots[first..].iter().chain(&record.slots[..first]);
                Json::object(
                    [slots.find_map(|slot| self.value(slot.kind).map(|value| (self.copy(&slot.name), value)))?],
                )
            }
            Type::Record(record) => self.record(record, Vec::new())?,
            Type::Unknown => return None,
        })
    }

    /// With the given fields, and whichever others it needs.
    pub fn record(&mut self, record: &Record, mut given: Vec<(&Slot, Json)>) -> Option<Json> {
        let mut members = Vec::new();
        self.values += record.slots.len() / 16;
        for slot in &record.slots {
            let value = match given.iter().position(|(own, _)| own.id == slot.id) {
                Some(position) => Some(given.remove(position).1),
                None if slot.need == Need::Required => Some(self.value(slot.kind)?),
                None => (!record.flavor.is_choice() && self.number(5) > 0).then(|| self.value(slot.kind)).flatten(),
            };
            members.extend(value.map(|value| (self.copy(&slot.name), value)));
        }
        Some(Json::object(members))
    }
}
