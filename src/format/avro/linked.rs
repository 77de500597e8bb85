//! A file's schema with the types of its other files, in which names can be looked up.

use super::logical::Logical;
use super::model::{AvroFile, Contents, Field, Kind, Named, Primitive, Type, address};
use super::protocol::Message;
use crate::format::codec::MessageType;
use crate::format::effort::{brief, first_few};
use crate::model::json::Json;
use crate::model::words::quoted;
use crate::model::{HashMap, HashSet, Location};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A file with every named type that it can see.
#[derive(Clone)]
pub struct AvroSchema {
    pub file: Arc<AvroFile>,
    pub names: Arc<HashMap<String, Arc<Named>>>,
    /// A protocol's messages, imported ones included.
    pub messages: Arc<BTreeMap<Box<str>, Arc<Message>>>,
    /// The invalid parts of its files that are missing from the model.
    pub unread: Arc<[Location]>,
    /// Whether any name is unresolved, or any type invalid.
    pub has_unknown_types: bool,
    /// The addresses of the fields whose defaults no reader could use.
    pub unusable_defaults: Arc<HashSet<usize>>,
    /// Whether any type or field has an alias.
    pub has_aliases: bool,
    /// The total length of the schema's files.
    pub bytes: usize,
}

/// A type with its name looked up.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Primitive(Primitive),
    Array(&'a Type),
    Map(&'a Type),
    Union(&'a [Type]),
    Named(&'a Named),
    /// An invalid or unresolved type.
    Unknown,
}

impl AvroSchema {
    /// Returns a schema whose root is the named type of this one.
    pub fn rooted_at(&self, name: &str) -> Option<Self> {
        self.names.get(name).map(|named| self.with_root(named.as_type(), named))
    }

    /// Returns a schema with another root, which is written in the same file as `beside`.
    pub fn with_root(&self, root: Type, beside: &Named) -> Self {
        let file = AvroFile {
            source: Arc::clone(&beside.source),
            notation: beside.notation,
            root,
            contents: Contents::Schema,
            types: Vec::new(),
            imports: Vec::new(),
            imported_names: Vec::new(),
            unread: Vec::new(),
        };
        Self { file: Arc::new(file), ..self.clone() }
    }

    /// Returns the schema whose root is a message type.
    pub fn part(&self, part: &MessageType) -> Result<Self> {
        if let MessageType::Named(name) = part {
            return self.select(name);
        }
        ensure!(
            self.file.has_main() || !self.file.types.is_empty(),
            "it declares no type; name one that it imports with --message"
        );
        Ok(self.clone())
    }

    /// Returns the schema of the type that a user has named, by its full name or by a short one that no other has.
    pub fn select(&self, name: &str) -> Result<Self> {
        if let Some(schema) = self.rooted_at(name) {
            return Ok(schema);
        }
        let mut all: Vec<&Named> = self.names.keys().filter_map(|name| self.definition(name)).collect();
        all.sort_by_key(|named| &named.name);
        match all.iter().filter(|named| named.short_name() == name).collect::<Vec<_>>()[..] {
            [named] => Ok(self.with_root(named.as_type(), named)),
            _ if all.is_empty() => bail!("the schema has no type with the full name {name}"),
            _ => bail!(
                "the schema has no type with the full name {name}; it has {}",
                quoted(all.iter().map(|own| &own.name))
            ),
        }
    }

    /// Returns the same schema, whose aliases are left unapplied unless they are needed.
    pub fn using_aliases(&self, are_needed: bool) -> Self {
        Self { has_aliases: self.has_aliases && are_needed, ..self.clone() }
    }

    /// Returns every type that the schema can see and every message's request, in no order.
    pub fn types_and_requests(&self) -> impl Iterator<Item = &Named> {
        self.names.values().chain(self.messages.values().map(|message| &message.request)).map(|named| &**named)
    }

    /// Returns the type with exactly this full name. `names` also has a type under the names that fall back to it.
    pub fn definition(&self, name: &str) -> Option<&Named> {
        self.names.get(name).map(|named| &**named).filter(|named| named.name == name)
    }

    pub fn named<'a>(&'a self, kind: &'a Type) -> Option<&'a Named> {
        if let Shape::Named(named) = self.shape(kind) { Some(named) } else { None }
    }

    pub fn is_unknown(&self, kind: &Type) -> bool {
        matches!(self.shape(kind), Shape::Unknown)
    }

    /// Returns an invalid or unresolved type that `kind` is or holds, however deeply.
    pub fn first_unknown<'a>(&'a self, kind: &'a Type) -> Option<&'a Type> {
        if !self.has_unknown_types {
            return None;
        }
        let fields = self.reachable_from(vec![kind]).into_iter().flat_map(Named::fields);
        let types = std::iter::once(kind).chain(fields.map(|field| &field.kind));
        types.flat_map(Type::leaves).find(|leaf| self.is_unknown(leaf))
    }

    /// Returns the named types that the root uses, directly or not, in a fixed order.
    pub fn reachable(&self) -> Vec<&Named> {
        self.reachable_from(vec![&self.file.root])
    }

    pub fn reachable_from<'a>(&'a self, mut pending: Vec<&'a Type>) -> Vec<&'a Named> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        while let Some(kind) = pending.pop() {
            match self.shape(kind) {
                Shape::Array(inner) | Shape::Map(inner) => pending.push(inner),
                Shape::Union(branches) => pending.extend(branches.iter().rev()),
                Shape::Named(named) if seen.insert(&named.name) => {
                    found.push(named);
                    pending.extend(named.fields().iter().rev().map(|field| &field.kind));
                }
                _ => {}
            }
        }
        found
    }

    pub fn usable_default<'a>(&self, field: &'a Field) -> Option<&'a Json> {
        field.default.as_ref().filter(|_| !self.unusable_defaults.contains(&address(field)))
    }

    /// Returns what a type is, looking up its definition if it is a name.
    pub fn shape<'a>(&'a self, kind: &'a Type) -> Shape<'a> {
        match &kind.kind {
            Kind::Primitive(primitive) => Shape::Primitive(*primitive),
            Kind::Array(items) => Shape::Array(items),
            Kind::Map(values) => Shape::Map(values),
            Kind::Union(branches) => Shape::Union(branches),
            Kind::Name { full, .. } => self.names.get(&**full).map_or(Shape::Unknown, |named| Shape::Named(named)),
            Kind::Request(request) => Shape::Named(request),
            Kind::Invalid => Shape::Unknown,
        }
    }

    /// Returns the type's logical type if it is valid, since readers ignore any other.
    pub fn logical(&self, kind: &Type) -> Option<Logical> {
        match self.shape(kind) {
            Shape::Primitive(primitive) => Logical::on_primitive(&kind.attributes, primitive)?.ok(),
            Shape::Named(named) => named.logical(),
            _ => None,
        }
    }

    /// Returns the name that selects this type in a union.
    pub fn branch_name<'a>(&'a self, kind: &'a Type) -> &'a str {
        match self.shape(kind) {
            Shape::Named(named) => &named.name,
            _ => kind.name(),
        }
    }

    /// Describes the type in a few words, for a message.
    pub fn describe(&self, kind: &Type) -> String {
        self.describe_within(kind, 5)
    }

    fn describe_within(&self, kind: &Type, levels: u8) -> String {
        let inner = |kind: &Type| if levels == 0 { "…".into() } else { self.describe_within(kind, levels - 1) };
        match self.shape(kind) {
            Shape::Array(items) => format!("array<{}>", inner(items)),
            Shape::Map(values) => format!("map<{}>", inner(values)),
            Shape::Union(branches) => format!("[{}]", first_few(branches, inner)),
            Shape::Named(named) => format!("{} {}", named.keyword(), brief(&named.name)),
            Shape::Primitive(_) | Shape::Unknown => brief(kind.name()),
        }
    }
}
