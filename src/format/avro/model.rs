//! The Avro schema model. A named type is stored once; every use of it, its definition included, is a name.

use super::logical::Logical;
use crate::model::json::{Json, Member};
use crate::model::words::{last_segment, some_of};
use crate::model::{HashMap, Place, Source, Span};
use std::sync::Arc;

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

    pub fn place(&self) -> Place {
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
pub struct AvroSchema {
    pub file: Arc<AvroFile>,
    pub names: HashMap<String, Arc<Named>>,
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
        Some(Self { file: Arc::new(file), names: self.names.clone() })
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
        match self.shape(kind) {
            Shape::Array(items) => format!("array<{}>", self.describe(items)),
            Shape::Map(values) => format!("map<{}>", self.describe(values)),
            Shape::Union(branches) => format!("[{}]", some_of(branches.iter().map(|branch| self.describe(branch)))),
            Shape::Named(named) => format!("{} {}", named.keyword(), named.name),
            Shape::Primitive(_) | Shape::Unknown => kind.name().to_owned(),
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
