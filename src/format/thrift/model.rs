//! A file and its includes as messages see them: typedefs are gone, and a method is two records.

use super::syntax::tree::{File, Flavor, Need};
use crate::format::effort::brief;
use crate::model::json::Json;
use crate::model::{HashMap, HashSet, Location};
use std::sync::Arc;

/// An index into [`ThriftSchema::types`].
pub type TypeId = usize;

pub struct ThriftSchema {
    pub file: Arc<File>,
    pub types: Vec<Type>,
    pub services: Vec<Service>,
    /// The file's own, by name.
    pub declared: HashMap<String, Declaration>,
    /// Those of the files that it includes itself, each with its prefix.
    pub included: HashMap<String, Vec<(String, Declaration)>>,
}

pub type Declaration = (Declared, Location);

#[derive(Clone, Copy)]
pub enum Declared {
    Type(TypeId),
    Service(usize),
}

pub enum Type {
    Bool,
    /// Of so many bits.
    Integer(u8),
    Double,
    Text,
    Binary,
    Uuid,
    List(TypeId),
    Set(TypeId),
    Map(TypeId, TypeId),
    Enum(Enum),
    Record(Record),
    /// A name that an invalid file does not declare.
    Unknown,
}

pub struct Enum {
    pub name: String,
    pub symbols: Vec<Symbol>,
    pub by_name: HashMap<String, usize>,
    pub by_number: HashMap<i32, usize>,
}

pub struct Symbol {
    pub name: String,
    pub number: i32,
    pub location: Location,
}

pub struct Record {
    pub name: String,
    pub flavor: Flavor,
    pub location: Location,
    pub slots: Vec<Slot>,
    pub by_name: HashMap<String, usize>,
    pub by_id: HashMap<i16, usize>,
    /// The positions of the required slots, and of those with a default. No message takes a look at every slot.
    pub required: Vec<usize>,
    pub defaulted: Vec<usize>,
}

pub struct Slot {
    pub id: i16,
    pub name: String,
    pub need: Need,
    pub kind: TypeId,
    pub default: Option<Json>,
    pub location: Location,
}

pub struct Service {
    pub name: String,
    pub parent: Option<usize>,
    /// How many services it extends.
    pub ancestors: usize,
    /// Whether all of those are declared.
    pub is_whole: bool,
    pub calls: Vec<Call>,
    pub by_name: HashMap<String, usize>,
}

pub struct Call {
    pub name: String,
    pub location: Location,
    pub is_oneway: bool,
    pub arguments: TypeId,
    pub reply: TypeId,
}

impl Enum {
    pub fn number_of(&self, name: &str) -> Option<i32> {
        self.by_name.get(name).map(|index| self.symbols[*index].number)
    }

    pub fn name_of(&self, number: i64) -> Option<&str> {
        self.by_number.get(&number.try_into().ok()?).map(|index| &*self.symbols[*index].name)
    }
}

impl Record {
    pub fn named(&self, name: &str) -> Option<&Slot> {
        self.by_name.get(name).map(|index| &self.slots[*index])
    }

    pub fn numbered(&self, id: i16) -> Option<&Slot> {
        self.by_id.get(&id).map(|index| &self.slots[*index])
    }

    /// Whether a message must have one of its fields. A reply of `void` need not.
    pub fn needs_choice(&self) -> bool {
        self.flavor == Flavor::Union || (self.flavor == Flavor::Reply && self.numbered(0).is_some())
    }
}

impl ThriftSchema {
    pub fn describe(&self, kind: TypeId) -> String {
        self.describe_within(kind, 4)
    }

    fn describe_within(&self, kind: TypeId, levels: u8) -> String {
        let inner = |kind: &TypeId| if levels == 0 { "…".into() } else { self.describe_within(*kind, levels - 1) };
        match &self.types[kind] {
            Type::Bool => "bool".into(),
            Type::Integer(bits) => format!("i{bits}"),
            Type::Double => "double".into(),
            Type::Text => "string".into(),
            Type::Binary => "binary".into(),
            Type::Uuid => "uuid".into(),
            Type::List(item) => format!("list<{}>", inner(item)),
            Type::Set(item) => format!("set<{}>", inner(item)),
            Type::Map(key, value) => format!("map<{}, {}>", inner(key), inner(value)),
            Type::Enum(Enum { name, .. }) | Type::Record(Record { name, .. }) => brief(name),
            Type::Unknown => "an undeclared type".into(),
        }
    }

    /// A record's whole name.
    pub fn message_name(&self, kind: TypeId) -> &str {
        if let Type::Record(record) = &self.types[kind] { &record.name } else { "" }
    }

    /// A service, and those that it extends.
    fn lineage(&self, service: usize) -> impl Iterator<Item = &Service> {
        std::iter::successors(Some(&self.services[service]), |service| Some(&self.services[service.parent?]))
    }

    /// A service's own methods, and those that it inherits, each name once.
    pub fn calls(&self, service: usize) -> Vec<&Call> {
        let mut seen = HashSet::default();
        self.lineage(service).flat_map(|service| &service.calls).filter(|call| seen.insert(&call.name)).collect()
    }

    pub fn call(&self, service: usize, name: &str) -> Option<&Call> {
        self.lineage(service).find_map(|service| Some(&service.calls[*service.by_name.get(name)?]))
    }

    /// The JSON of a map: an object if its keys are strings, and else pairs.
    pub fn map_json(&self, key: TypeId, entries: Vec<(Json, Json)>) -> Json {
        if matches!(self.types[key], Type::Text) {
            let mut seen = HashSet::default();
            let named = entries.into_iter().map(|(key, value)| (key.as_str().unwrap_or_default().to_owned(), value));
            Json::object(named.filter(|(key, _)| seen.insert(key.clone())))
        } else {
            Json::array(entries.into_iter().map(|(key, value)| Json::array([key, value])))
        }
    }
}
