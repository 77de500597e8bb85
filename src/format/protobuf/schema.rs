//! Linked files, and lookups across them.

use super::model::{Enum, Extension, Field, File, Kind, Message, Service};
use super::options::NamePart;
use crate::model::{Finding, HashMap, HashSet, Location, Span};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Up to here, asking each file for a name takes less time than joining their tables.
const FEW_FILES: usize = 256;

/// A file with its names resolved.
pub struct Unit {
    pub file: File,
    /// One for each import; `None` where it is missing.
    pub imports: Vec<Option<Arc<Unit>>>,
    /// Packages, types, services and extensions. Fields, values and methods can never be referred to.
    pub symbols: HashMap<String, Symbol>,
    pub findings: Vec<Finding>,
    /// The length of its longest chain of imports.
    pub depth: usize,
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
    pub fn at(&self, span: Span) -> Location {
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
    /// By the message that they extend, and their number.
    numbered: HashMap<(&'a str, i64), In<'a, Field>>,
    /// Empty for a few files.
    joined: HashMap<&'a str, (&'a File, Symbol)>,
}

impl<'a> Pool<'a> {
    pub fn new(units: Vec<&'a Unit>) -> Self {
        let mut extensions: HashMap<_, Vec<_>> = HashMap::default();
        let (mut numbered, mut joined) = (HashMap::default(), HashMap::default());
        for Unit { file, symbols, .. } in units.iter().copied() {
            for item in &file.extensions {
                extensions.entry(item.extendee.name()).or_default().push(In { file, item });
                numbered.entry((item.extendee.name(), item.field.number)).or_insert(In { file, item: &item.field });
            }
            if units.len() > FEW_FILES {
                for (name, symbol) in symbols {
                    joined.entry(name.as_str()).or_insert((file, *symbol));
                }
            }
        }
        Self { units, extensions, numbered, joined }
    }

    /// A file and all that it imports.
    pub fn of(root: &'a Unit) -> Self {
        Self::new([root].into_iter().chain(root.dependencies().into_iter().map(|unit| &**unit)).collect())
    }

    pub fn find(&self, name: &str) -> Option<(&'a File, Symbol)> {
        if self.units.len() > FEW_FILES {
            return self.joined.get(name).copied();
        }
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
        let own = message.item.field(number).map(|field| message.with(field));
        own.or_else(|| self.numbered.get(&(message.item.name.as_str(), number)).copied())
    }

    /// By its full name.
    pub fn extension(&self, message: &Message, name: &str) -> Option<In<'a, Field>> {
        let (file, Symbol::Extension(index)) = self.find(name)? else { return None };
        let extension = &file.extensions[index];
        (extension.extendee.name() == message.name).then_some(In { file, item: &extension.field })
    }

    /// The field that a part of an option's name stands for, once that is resolved.
    pub fn option_field(&self, message: In<'a, Message>, part: &NamePart) -> Option<&'a Field> {
        if part.is_extension {
            self.extension(&message, &part.text).map(|field| field.item)
        } else {
            message.item.named(&part.text)
        }
    }
}

pub struct ProtoSchema {
    pub root: Arc<Unit>,
    /// The names of the types, services and extensions within each top-level declaration, its own included.
    pub exports: OnceLock<HashMap<String, Vec<String>>>,
}
