//! The Avro schema model. A named type is stored once; every use of it, its definition included, is a name.

use super::logical::Logical;
use crate::format::effort::{brief, first_few};
use crate::model::json::{Json, Member};
use crate::model::words::last_segment;
use crate::model::{HashMap, HashSet, Location, Source, Span};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        match self {
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::Bytes => "bytes",
            Self::String => "string",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.name() == name)
    }

    pub fn promotes_to(self, reader: Self) -> bool {
        use Primitive::*;
        matches!(
            (self, reader),
            (Int, Long | Float | Double) | (Long, Float | Double) | (Float, Double) | (String, Bytes) | (Bytes, String)
        )
    }
}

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
        /// Written without a namespace, inside one.
        inherited: bool,
    },
    /// Something that a finding has already refused.
    Faulty,
}

pub struct Named {
    pub name: String,
    pub source: Arc<Source>,
    /// The `"name": …` member.
    pub span: Span,
    /// Full names, sorted.
    pub aliases: Vec<String>,
    pub attributes: Box<[Member]>,
    pub body: Body,
    /// What a look at its own text costs, in values. Definitions within it do not count.
    pub weight: usize,
    /// An enum's symbols by name, once they are asked for.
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
    /// Sorted.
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

    /// Empty for an enum or a fixed.
    pub fn fields(&self) -> &[Field] {
        match &self.body {
            Body::Record { fields, .. } => fields,
            _ => &[],
        }
    }

    /// The position of an enum's symbol.
    pub fn symbol(&self, name: &str) -> Option<usize> {
        let Body::Enum { symbols, .. } = &self.body else { return None };
        let index = || symbols.iter().map(|symbol| symbol.name.clone()).zip(0..).collect();
        self.positions.get_or_init(index).get(name).copied()
    }

    pub fn location(&self) -> Location {
        self.source.at(self.span)
    }
}

/// One file's types.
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
    /// On a type or on a field.
    pub has_aliases: bool,
    /// The length of all its files.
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
    /// Faulty or unresolved, which only an earlier version can be.
    Unknown,
}

impl AvroSchema {
    /// The schema whose messages are of one of this one's named types.
    pub fn rooted_at(&self, name: &str) -> Option<Self> {
        let named = self.names.get(name)?;
        let root = Type {
            kind: Kind::Name { full: name.into(), inherited: false },
            span: named.span,
            attributes: Box::default(),
        };
        let file = AvroFile { source: Arc::clone(&named.source), root, types: Vec::new() };
        Some(Self { file: Arc::new(file), ..self.clone() })
    }

    /// The named types that the root uses, in a fixed order.
    pub fn reachable(&self) -> Vec<&Named> {
        let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::default(), vec![&self.file.root]);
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

    pub fn shape<'a>(&'a self, kind: &'a Type) -> Shape<'a> {
        match &kind.kind {
            Kind::Primitive(primitive) => Shape::Primitive(*primitive),
            Kind::Array(items) => Shape::Array(items),
            Kind::Map(values) => Shape::Map(values),
            Kind::Union(branches) => Shape::Union(branches),
            Kind::Name { full, .. } => self.names.get(&**full).map_or(Shape::Unknown, |named| Shape::Named(named)),
            Kind::Faulty => Shape::Unknown,
        }
    }

    /// The logical type, if it is a valid one: readers ignore any other.
    pub fn logical(&self, kind: &Type) -> Option<Logical> {
        match self.shape(kind) {
            Shape::Primitive(primitive) => Logical::on_primitive(&kind.attributes, primitive)?.ok(),
            Shape::Named(named) => named.logical(),
            _ => None,
        }
    }

    /// The name that selects this type in a union.
    pub fn branch_name<'a>(&'a self, kind: &'a Type) -> &'a str {
        match self.shape(kind) {
            Shape::Named(named) => &named.name,
            _ => kind.name(),
        }
    }

    /// The type in a few words, for a message.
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
            Kind::Faulty => "an invalid type",
        }
    }

    /// A union's branches, or else the type alone.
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

/// Tells a part of a schema from an equal one elsewhere.
pub fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}
