//! The linked model of a file and its includes, as messages see them: typedefs are resolved, and a method is two
//! records.

use super::syntax::tree::{File, RecordKind, Requiredness};
use crate::format::effort::brief;
use crate::model::json::Json;
use crate::model::{HashMap, HashSet, Location};
use anyhow::{Result, bail};
use std::sync::Arc;

/// An index into [`ThriftSchema::types`].
pub type TypeId = usize;

pub struct ThriftSchema {
    pub file: Arc<File>,
    pub types: Vec<Type>,
    pub services: Vec<Service>,
    /// The file's own declarations, by name.
    pub declared: HashMap<String, Declaration>,
    /// The declarations of the files that it includes directly, by name, each with its file's prefix.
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
    /// An integer of this many bits.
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
    /// A type that is not declared. It has no name if it is declared, but endless.
    Unknown(Option<UnknownName>),
}

/// A type or a service of which only the name is known.
#[derive(Clone)]
pub struct UnknownName {
    pub written: String,
    /// The include that its prefix names, if that file is not at hand.
    pub include: Option<AbsentInclude>,
}

#[derive(Clone)]
pub struct AbsentInclude {
    pub path: String,
    /// Whether it is a dependency that the project does not hold.
    pub is_external: bool,
}

impl UnknownName {
    /// Returns whether both are the same name from the same file.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let [path, other_path] = [self, other].map(|name| name.include.as_ref().map(|include| &include.path));
        self.written == other.written && path == other_path
    }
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

/// A struct, union or exception, or the arguments or the reply of a method.
pub struct Record {
    pub name: String,
    pub kind: RecordKind,
    pub location: Location,
    pub fields: Vec<RecordField>,
    pub by_name: HashMap<String, usize>,
    pub by_id: HashMap<i16, usize>,
    /// The positions of the required fields, and below of those with a default, so that no message needs a scan of all
    /// fields.
    pub required: Vec<usize>,
    pub with_default: Vec<usize>,
}

pub struct RecordField {
    pub id: i16,
    pub name: String,
    pub requiredness: Requiredness,
    pub kind: TypeId,
    pub default: Option<Json>,
    pub location: Location,
}

pub struct Service {
    pub name: String,
    pub parent: Option<usize>,
    /// How many services it extends.
    pub ancestors: usize,
    pub ancestry: Ancestry,
    pub methods: Vec<ServiceMethod>,
    pub by_name: HashMap<String, usize>,
}

/// Whether all the services that a service extends are declared.
#[derive(Clone)]
pub enum Ancestry {
    Known,
    /// The farthest one is not. It has no name if it is declared, but endless.
    Unknown(Option<UnknownName>),
}

pub struct ServiceMethod {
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
    pub fn named(&self, name: &str) -> Option<&RecordField> {
        self.by_name.get(name).map(|index| &self.fields[*index])
    }

    pub fn numbered(&self, id: i16) -> Option<&RecordField> {
        self.by_id.get(&id).map(|index| &self.fields[*index])
    }

    /// Returns whether a message must have one of its fields. A reply of `void` need not.
    pub fn needs_one_field(&self) -> bool {
        self.kind == RecordKind::Union || (self.kind == RecordKind::Reply && self.numbered(0).is_some())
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
            Type::Unknown(Some(name)) => brief(&name.written),
            Type::Unknown(None) => "an undeclared type".into(),
        }
    }

    /// Fails if a type can hold one from an external include, at any depth.
    pub fn require_no_external_type(&self, root: TypeId) -> Result<()> {
        let mut seen = HashSet::default();
        let mut pending = vec![root];
        while let Some(kind) = pending.pop() {
            match &self.types[kind] {
                _ if !seen.insert(kind) => {}
                Type::List(item) | Type::Set(item) => pending.push(*item),
                Type::Map(key, value) => pending.extend([key, value]),
                Type::Record(record) => pending.extend(record.fields.iter().map(|field| field.kind)),
                Type::Unknown(Some(UnknownName { written, include: Some(include) })) if include.is_external => bail!(
                    "{} needs the type {written} from the external include {}; name a folder that holds it with -I",
                    self.describe(root),
                    include.path
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns a record's name in full, or an empty string for any other type.
    pub fn message_name(&self, kind: TypeId) -> &str {
        if let Type::Record(record) = &self.types[kind] { &record.name } else { "" }
    }

    /// Returns a service, and then those that it extends.
    fn with_ancestors(&self, service: usize) -> impl Iterator<Item = &Service> {
        std::iter::successors(Some(&self.services[service]), |service| Some(&self.services[service.parent?]))
    }

    /// Returns a service's own methods and those that it inherits, each name once.
    pub fn methods(&self, service: usize) -> Vec<&ServiceMethod> {
        let mut seen = HashSet::default();
        self.with_ancestors(service)
            .flat_map(|service| &service.methods)
            .filter(|method| seen.insert(&method.name))
            .collect()
    }

    pub fn method(&self, service: usize, name: &str) -> Option<&ServiceMethod> {
        self.with_ancestors(service).find_map(|service| Some(&service.methods[*service.by_name.get(name)?]))
    }

    /// Returns the JSON of a map: an object if its keys are strings, and otherwise a list of pairs.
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
