//! The shape of a record, whatever its schema language. Providers give it, and table dialects take it.

use crate::model::json::Json;
use anyhow::{Result, ensure};

/// The limit on a shape's fields. Named types are spelt out at each use, which can double a shape at every level.
const MOST_FIELDS: usize = 100_000;
const MOST_LEVELS: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub struct Record {
    /// Its name without a namespace, or an empty text if the schema gives none.
    pub name: String,
    pub doc: Option<String>,
    pub fields: Vec<Field>,
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub kind: Type,
    /// Whether the value may be null or absent.
    pub is_nullable: bool,
    pub doc: Option<String>,
    /// The value that a record without the field has.
    pub default: Option<Json>,
    /// The field's number or id, which stays the same when the field is renamed.
    pub number: Option<i64>,
    /// Its earlier names.
    pub aliases: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Boolean,
    /// An integer of 8, 16, 32 or 64 bits.
    Integer {
        bits: u8,
        is_signed: bool,
    },
    Float,
    Double,
    Decimal {
        precision: u32,
        scale: u32,
    },
    /// An exact number with any count of digits.
    Number,
    /// Text, with its maximum length in characters if it has one. An enum is the text of its symbol.
    Text(Option<u64>),
    /// Bytes, with their maximum count if they have one.
    Bytes(Option<u64>),
    Uuid,
    Date,
    /// A time of day, with `digits` after the second.
    Time {
        digits: u8,
    },
    /// An instant, or with `is_local` a date and time in no zone.
    Timestamp {
        digits: u8,
        is_local: bool,
    },
    List(Box<Item>),
    /// A map whose keys are text.
    Map(Box<Item>),
    Record(Vec<Field>),
    /// Any value: a union of several types, a type within itself, or what has no fixed shape.
    Json,
}

/// What a list or a map holds.
#[derive(Clone, PartialEq)]
pub struct Item {
    pub kind: Type,
    pub is_nullable: bool,
}

impl Field {
    pub fn new(name: &str, kind: Type, is_nullable: bool) -> Self {
        Self { name: name.into(), kind, is_nullable, doc: None, default: None, number: None, aliases: Vec::new() }
    }

    /// Returns how much the field counts against the limit. Long texts are copied at each use too, so they count as
    /// more fields.
    fn weight(&self) -> usize {
        let default = self.default.as_ref().map(Json::compact);
        let texts = [&self.name].into_iter().chain(&self.doc).chain(&default).chain(&self.aliases);
        1 + texts.map(String::len).sum::<usize>() / 1024
    }
}

impl Type {
    pub fn signed(bits: u8) -> Self {
        Self::Integer { bits, is_signed: true }
    }

    pub fn list(kind: Self, is_nullable: bool) -> Self {
        Self::List(Box::new(Item { kind, is_nullable }))
    }

    pub fn map(kind: Self, is_nullable: bool) -> Self {
        Self::Map(Box::new(Item { kind, is_nullable }))
    }
}

/// Keeps a provider's descent into nested records finite.
#[derive(Default)]
pub struct Walk {
    open: Vec<usize>,
    fields: usize,
}

impl Walk {
    /// Returns the type that `build` gives for a declaration, or [`Type::Json`] if the declaration is recursive or very
    /// deep.
    pub fn enter<T>(&mut self, declaration: &T, build: impl FnOnce(&mut Self) -> Result<Type>) -> Result<Type> {
        let address = std::ptr::from_ref(declaration).addr();
        if self.open.contains(&address) || self.open.len() >= MOST_LEVELS {
            return Ok(Type::Json);
        }
        self.open.push(address);
        let kind = build(self)?;
        self.open.pop();
        self.count(if let Type::Record(fields) = &kind { fields.iter().map(Field::weight).sum() } else { 1 })?;
        Ok(kind)
    }

    /// Counts so many fields, or work that is worth as much, against the limit.
    pub fn count(&mut self, fields: usize) -> Result<()> {
        self.fields += fields;
        ensure!(
            self.fields <= MOST_FIELDS,
            "its nested types come to over {MOST_FIELDS} fields, the limit for a table; \
             choose a smaller type with --message"
        );
        Ok(())
    }
}
