//! Linked files, and lookups across them.

use super::model::{Enum, Extension, Field, File, Kind, Message, Service};
use crate::model::{Finding, HashMap, HashSet, Place, Span};
use std::ops::Deref;
use std::sync::Arc;

/// A file with its names resolved.
pub struct Unit {
    pub file: File,
    /// One for each import; `None` where it is missing.
    pub imports: Vec<Option<Arc<Unit>>>,
    /// Packages, types, services and extensions. Fields, values and methods can never be referred to.
    pub symbols: HashMap<String, Symbol>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Package,
    Message(usize),
    Enum(usize),
    Service(usize),
    Extension(usize),
    /// An enum value outside any message, which shares its package with other files' names.
    Value,
}

/// Something declared, and the file that declares it.
pub struct In<'a, T> {
    pub file: &'a File,
    pub item: &'a T,
}

impl<T> Clone for In<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for In<'_, T> {}

impl<'a, T> Deref for In<'a, T> {
    type Target = &'a T;

    fn deref(&self) -> &&'a T {
        &self.item
    }
}

impl<'a, T> In<'a, T> {
    pub fn at(&self, span: Span) -> Place {
        self.file.source.at(span)
    }

    pub fn with<U>(&self, item: &'a U) -> In<'a, U> {
        In { file: self.file, item }
    }
}

impl Unit {
    /// Every file that this one imports, directly or not.
    pub fn dependencies(&self) -> Vec<&Arc<Unit>> {
        let mut seen = HashSet::default();
        let mut found: Vec<&Arc<Unit>> = Vec::new();
        let mut next = 0;
        let mut current = Some(self);
        while let Some(unit) = current {
            found.extend(unit.imports.iter().flatten().filter(|import| seen.insert(Arc::as_ptr(import))));
            current = found.get(next).map(|unit| &***unit);
            next += 1;
        }
        found
    }
}

/// Some files to look names up in, in order.
pub struct Pool<'a> {
    pub units: Vec<&'a Unit>,
    extensions: HashMap<&'a str, Vec<In<'a, Extension>>>,
}

impl<'a> Pool<'a> {
    pub fn new(units: Vec<&'a Unit>) -> Self {
        let mut extensions: HashMap<_, Vec<_>> = HashMap::default();
        for unit in &units {
            for item in &unit.file.extensions {
                extensions.entry(item.extendee.name()).or_default().push(In { file: &unit.file, item });
            }
        }
        Self { units, extensions }
    }

    /// A file and all that it imports.
    pub fn of(root: &'a Unit) -> Self {
        Self::new([root].into_iter().chain(root.dependencies().into_iter().map(|unit| &**unit)).collect())
    }

    pub fn find(&self, name: &str) -> Option<(&'a File, Symbol)> {
        self.units.iter().find_map(|unit| Some((&unit.file, *unit.symbols.get(name)?)))
    }

    pub fn message(&self, name: &str) -> Option<In<'a, Message>> {
        let (file, Symbol::Message(index)) = self.find(name)? else { return None };
        Some(In { file, item: &file.messages[index] })
    }

    pub fn enumeration(&self, name: &str) -> Option<In<'a, Enum>> {
        let (file, Symbol::Enum(index)) = self.find(name)? else { return None };
        Some(In { file, item: &file.enums[index] })
    }

    pub fn service(&self, name: &str) -> Option<In<'a, Service>> {
        let (file, Symbol::Service(index)) = self.find(name)? else { return None };
        Some(In { file, item: &file.services[index] })
    }

    pub fn message_of(&self, field: &Field) -> Option<In<'a, Message>> {
        let Kind::Message(name) = &field.kind else { return None };
        self.message(name)
    }

    pub fn enum_of(&self, field: &Field) -> Option<In<'a, Enum>> {
        let Kind::Enum(name) = &field.kind else { return None };
        self.enumeration(name)
    }

    pub fn extensions_of(&self, message: &str) -> &[In<'a, Extension>] {
        self.extensions.get(message).map_or(&[], Vec::as_slice)
    }

    /// A message's own fields, then its extensions.
    pub fn fields(&self, message: In<'a, Message>) -> impl Iterator<Item = In<'a, Field>> {
        let extensions =
            self.extensions_of(&message.name).iter().map(|extension| extension.with(&extension.item.field));
        message.item.fields.iter().map(move |field| message.with(field)).chain(extensions)
    }

    pub fn field(&self, message: In<'a, Message>, number: i64) -> Option<In<'a, Field>> {
        // Fields are mostly numbered in order from 1.
        let guess = usize::try_from(number - 1).ok().and_then(|index| message.item.fields.get(index));
        let guess = guess.filter(|field| field.number == number).map(|field| message.with(field));
        guess.or_else(|| self.fields(message).find(|field| field.number == number))
    }
}

pub struct ProtoSchema {
    pub root: Arc<Unit>,
}
