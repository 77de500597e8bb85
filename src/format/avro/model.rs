//! The Avro schema model. A named type is stored once; every use of it, its definition included, is a name.

use super::logical::Logical;
use crate::format::effort::{brief, first_few};
use crate::model::json::{Json, Member};
use crate::model::words::last_segment;
use crate::model::{HashMap, HashSet, Location, Source, Span};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Primitive {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    Bytes,
    String,
}

impl Primitive {
    pub const ALL: [Self; 8] =
        [Self::Null, Self::Boolean, Self::Int, Self::Long, Self::Float, Self::Double, Self::Bytes, Self::String];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub fn promotes_to(self, reader: Self) -> bool {
        use Primitive::*;
        matches!(
            (self, reader),
            (Int, Long | Float | Double) | (Long, Float | Double) | (Float, Double) | (String, Bytes) | (Bytes, String)
        )
    }
}

/// One use of a type in a schema's text.
pub struct Type {
    pub kind: Kind,
    pub span: Span,
    /// Every other attribute, `logicalType` and its parameters included.
    pub attributes: Box<[Member]>,
}

pub enum Kind {
    Primitive(Primitive),
    Array(Box<Type>),
    Map(Box<Type>),
    Union(Vec<Type>),
    Name {
        full: Box<str>,
        /// Whether the name was written without a namespace, and took the one around it.
        inherits_namespace: bool,
    },
    /// A type that could not be parsed. A finding has already reported it.
    Invalid,
}

/// The definition of a record, an enum or a fixed.
pub struct Named {
    pub name: String,
    pub source: Arc<Source>,
    /// The span of the `"name": …` member.
    pub span: Span,
    /// Full names, sorted.
    pub aliases: Vec<String>,
    pub attributes: Box<[Member]>,
    pub body: Body,
    /// What it costs of a work budget to visit this type, not counting the definitions within it.
    pub weight: usize,
    /// The position of each of an enum's symbols, indexed on first use.
    pub positions: OnceLock<HashMap<Box<str>, usize>>,
}

pub enum Body {
    Record { fields: Vec<Field>, is_error: bool },
    Enum { symbols: Vec<Symbol>, default: Option<Symbol> },
    Fixed { size: usize },
}

pub struct Symbol {
    pub name: Box<str>,
    pub span: Span,
}

pub struct Field {
    pub name: Box<str>,
    pub span: Span,
    pub kind: Type,
    pub default: Option<Json>,
    /// The field's aliases, sorted.
    pub aliases: Vec<String>,
    /// `doc`, an `order` other than ascending, and properties.
    pub attributes: Box<[Member]>,
}

impl Named {
    pub fn short_name(&self) -> &str {
        last_segment(&self.name)
    }

    pub fn keyword(&self) -> &'static str {
        match self.body {
            Body::Record { .. } => "record",
            Body::Enum { .. } => "enum",
            Body::Fixed { .. } => "fixed",
        }
    }

    pub fn is_record(&self) -> bool {
        matches!(self.body, Body::Record { .. })
    }

    /// Returns a record's fields. An enum or a fixed has none.
    pub fn fields(&self) -> &[Field] {
        match &self.body {
            Body::Record { fields, .. } => fields,
            _ => &[],
        }
    }

    /// Returns the position of an enum's symbol.
    pub fn symbol(&self, name: &str) -> Option<usize> {
        let Body::Enum { symbols, .. } = &self.body else { return None };
        let index = || symbols.iter().map(|symbol| symbol.name.clone()).zip(0..).collect();
        self.positions.get_or_init(index).get(name).copied()
    }

    pub fn location(&self) -> Location {
        self.source.at(self.span)
    }
}

/// The types that one file defines.
pub struct AvroFile {
    pub source: Arc<Source>,
    pub root: Type,
    pub types: Vec<Arc<Named>>,
}

/// A file with every named type that it can see.
#[derive(Clone)]
pub struct AvroSchema {
    pub file: Arc<AvroFile>,
    pub names: Arc<HashMap<String, Arc<Named>>>,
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
    /// An invalid or unresolved type, which only an earlier version can have.
    Unknown,
}

impl AvroSchema {
    /// Returns a schema whose root is the named type of this one.
    pub fn rooted_at(&self, name: &str) -> Option<Self> {
        let named = self.names.get(name)?;
        let root = Type {
            kind: Kind::Name { full: name.into(), inherits_namespace: false },
            span: named.span,
            attributes: Box::default(),
        };
        let file = AvroFile { source: Arc::clone(&named.source), root, types: Vec::new() };
        Some(Self { file: Arc::new(file), ..self.clone() })
    }

    /// Returns the named types that the root uses, directly or not, in a fixed order.
    pub fn reachable(&self) -> Vec<&Named> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        let mut pending = vec![&self.file.root];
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

impl Type {
    pub fn name(&self) -> &str {
        match &self.kind {
            Kind::Primitive(primitive) => primitive.name(),
            Kind::Array(_) => "array",
            Kind::Map(_) => "map",
            Kind::Union(_) => "union",
            Kind::Name { full, .. } => full,
            Kind::Invalid => "an invalid type",
        }
    }

    /// Returns a union's branches. Any other type is its own only branch.
    pub fn branches(&self) -> &[Type] {
        match &self.kind {
            Kind::Union(branches) => branches,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_union(&self) -> bool {
        matches!(self.kind, Kind::Union(_))
    }
}

pub fn attribute<'a>(attributes: &'a [Member], key: &str) -> Option<&'a Member> {
    attributes.iter().find(|member| &*member.key == key)
}

/// Returns the address of a part of a schema, which tells it from an equal part elsewhere.
pub fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}
