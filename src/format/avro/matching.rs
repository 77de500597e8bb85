//! How a reader lines its schema up with a writer's.
//!
//! Java's `SchemaCompatibility` and its decoder differ in corners. A match here satisfies both.

use super::model::{AvroSchema, Body, Field, Named, Shape, Type};
use super::{defaults, forms};
use crate::format::Form;
use crate::model::words::last_segment;
use crate::model::{HashMap, HashSet};
use std::cell::OnceCell;

pub struct Matcher<'a> {
    pub writer: &'a AvroSchema,
    pub reader: &'a AvroSchema,
    /// The reader's type aliases. Java's decoder applies each to the whole of the writer's schema.
    renames: HashMap<&'a str, &'a str>,
    same_layout: OnceCell<bool>,
}

/// Where a reader's field gets its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    /// The writer's field at this index.
    Field(usize),
    /// Nothing is written for it.
    Absent,
    /// Its name and an alias, or two aliases, match these two fields of the writer.
    Ambiguous(usize, usize),
    /// An alias names this field of the writer, but the decoder ignores field aliases in a moved record.
    AliasIgnored(usize),
    /// The writer has this field under the same name, but another field's alias takes it.
    Taken(usize),
}

impl Supply {
    /// The writer's field that it is paired with.
    pub fn source(self) -> Option<usize> {
        match self {
            Self::Field(index) | Self::Ambiguous(index, _) | Self::AliasIgnored(index) | Self::Taken(index) => {
                Some(index)
            }
            Self::Absent => None,
        }
    }
}

impl<'a> Matcher<'a> {
    pub fn new(writer: &'a AvroSchema, reader: &'a AvroSchema) -> Self {
        let mut aliased = Vec::new();
        if reader.names.values().any(|named| !named.aliases.is_empty()) {
            aliased = reachable(reader);
        }
        let renames =
            aliased.iter().flat_map(|named| named.aliases.iter().map(|alias| (alias.as_str(), named.name.as_str())));
        Self { writer, reader, renames: renames.collect(), same_layout: OnceCell::new() }
    }

    /// Java applies no alias between equal schemas.
    fn applies_aliases(&self) -> bool {
        let layout = |schema| forms::print(schema, Form::Parsing).ok();
        !self
            .same_layout
            .get_or_init(|| layout(self.writer).is_some_and(|written| Some(written) == layout(self.reader)))
    }

    /// The name that the reader knows a written type by. Java's reader applies the aliases twice.
    pub fn known_as(&self, written: &'a Named) -> &'a str {
        let rename = |name: &'a str| self.renames.get(name).copied().filter(|_| self.applies_aliases()).unwrap_or(name);
        rename(rename(&written.name))
    }

    pub fn names_match(&self, written: &'a Named, read: &Named) -> bool {
        // Java's checker never matches an alias without a namespace on a type that has one.
        let is_aliased =
            read.aliases.contains(&written.name) && (written.name.contains('.') || !read.name.contains('.'));
        let declared = written.short_name() == read.short_name() || is_aliased;
        declared && (read.is_record() || last_segment(self.known_as(written)) == read.short_name())
    }

    /// A name that aliases give to two branches of a written union, which Java then refuses as a whole.
    pub fn merged_branch(&self, written: &'a Type) -> Option<&'a str> {
        if self.renames.is_empty() {
            return None;
        }
        let mut seen = HashSet::default();
        written.branches().iter().find_map(|branch| match self.writer.shape(branch) {
            Shape::Named(named) => Some(self.known_as(named)).filter(|name| !seen.insert(*name)),
            _ => None,
        })
    }

    /// Whether two types that are not unions are of a sort to be compared further.
    pub fn comparable(&self, written: &Type, read: &Type) -> bool {
        match (self.writer.shape(written), self.reader.shape(read)) {
            (Shape::Primitive(written), Shape::Primitive(read)) => written == read || written.promotes_to(read),
            (Shape::Array(_), Shape::Array(_)) | (Shape::Map(_), Shape::Map(_)) => true,
            (Shape::Named(written), Shape::Named(read)) => written.keyword() == read.keyword(),
            _ => false,
        }
    }

    /// For each branch of the written type, the branch of the read type that takes it.
    pub fn branches(&self, written: &'a Type, read: &'a Type) -> Vec<Option<usize>> {
        let offered = written.branches();
        if !read.is_union() {
            // Among several branches, one of another name is no rename.
            let is_stranger = |branch: &'a Type| match (self.writer.shape(branch), self.reader.shape(read)) {
                (Shape::Named(from), Shape::Named(to)) => offered.len() > 1 && !self.names_match(from, to),
                _ => false,
            };
            return offered
                .iter()
                .map(|branch| (self.comparable(branch, read) && !is_stranger(branch)).then_some(0))
                .collect();
        }
        let names = read.branches().iter().map(|branch| self.reader.branch_name(branch));
        let by_name: HashMap<&str, usize> = names.zip(0..).collect();
        let exact = |branch: &'a Type| {
            let name = match self.writer.shape(branch) {
                Shape::Named(named) => self.known_as(named),
                _ => branch.name(),
            };
            by_name.get(name).copied().filter(|&index| self.comparable(branch, &read.branches()[index]))
        };
        let found: Vec<Option<usize>> = offered.iter().map(exact).collect();
        if found.contains(&None) && written.is_union() && self.equivalent(written, read) {
            return (0..offered.len()).map(Some).collect();
        }
        found
            .into_iter()
            .zip(offered)
            .map(|(found, branch)| found.or_else(|| self.loose_branch(branch, read)))
            .collect()
    }

    /// A promotion, or a record that only changed its namespace.
    fn loose_branch(&self, written: &'a Type, read: &'a Type) -> Option<usize> {
        let mut branches = read.branches().iter().enumerate().filter(|(_, branch)| self.comparable(written, branch));
        let Shape::Named(written) = self.writer.shape(written) else { return branches.next().map(|(index, _)| index) };
        let namesakes: Vec<(usize, &Named)> = branches
            .filter_map(|(index, branch)| match self.reader.shape(branch) {
                Shape::Named(read) if read.is_record() && self.names_match(written, read) => Some((index, read)),
                _ => None,
            })
            .collect();
        let fits = namesakes.iter().rev().find(|(_, read)| self.fits_at_a_glance(written, read));
        fits.or(namesakes.first()).map(|(index, _)| *index)
    }

    /// For a type that no branch takes: the branch that differs by namespace alone, and both definitions.
    pub fn moved_branch(&self, written: &'a Type, read: &'a Type) -> Option<(usize, &'a Named, &'a Named)> {
        let Shape::Named(from) = self.writer.shape(written) else { return None };
        read.branches().iter().enumerate().find_map(|(index, branch)| match self.reader.shape(branch) {
            Shape::Named(to) if to.keyword() == from.keyword() && to.short_name() == from.short_name() => {
                Some((index, from, to))
            }
            _ => None,
        })
    }

    /// The decoder's test for choosing between records: it looks one level deep.
    fn fits_at_a_glance(&self, written: &'a Named, read: &'a Named) -> bool {
        self.fields(written, read).into_iter().zip(read.fields()).all(|(supply, field)| match supply {
            Supply::Field(index) => {
                let written = &written.fields()[index].kind;
                written.is_union() || field.kind.branches().iter().any(|branch| self.comparable(written, branch))
            }
            _ => self.has_default(field),
        })
    }

    /// The same type apart from namespaces, in which case the decoder matches union branches by position.
    fn equivalent(&self, written: &'a Type, read: &'a Type) -> bool {
        let mut seen = HashSet::default();
        let mut pending = vec![(written, read)];
        while let Some((written, read)) = pending.pop() {
            match (self.writer.shape(written), self.reader.shape(read)) {
                (Shape::Primitive(written), Shape::Primitive(read)) if written == read => {}
                (Shape::Array(written), Shape::Array(read)) | (Shape::Map(written), Shape::Map(read)) => {
                    pending.push((written, read));
                }
                (Shape::Union(written), Shape::Union(read)) if written.len() == read.len() => {
                    pending.extend(written.iter().zip(read));
                }
                (Shape::Named(written), Shape::Named(read)) if self.same_outline(written, read) => {
                    if seen.insert((&written.name, &read.name)) {
                        let pairs = written.fields().iter().zip(read.fields());
                        pending.extend(pairs.map(|(written, read)| (&written.kind, &read.kind)));
                    }
                }
                _ => return false,
            }
        }
        true
    }

    fn same_outline(&self, written: &'a Named, read: &'a Named) -> bool {
        last_segment(self.known_as(written)) == read.short_name()
            && match (&written.body, &read.body) {
                (Body::Fixed { size: written }, Body::Fixed { size: read }) => written == read,
                (Body::Enum { symbols: written, .. }, Body::Enum { symbols: read, .. }) => {
                    written.iter().map(|symbol| &symbol.name).eq(read.iter().map(|symbol| &symbol.name))
                }
                (Body::Record { fields, .. }, Body::Record { .. }) => {
                    self.fields(written, read).into_iter().eq((0..fields.len()).map(Supply::Field))
                }
                _ => false,
            }
    }

    /// One supply for each of the reader's fields.
    pub fn fields(&self, written: &'a Named, read: &'a Named) -> Vec<Supply> {
        let by_name: HashMap<&str, usize> = written.fields().iter().map(|field| &*field.name).zip(0..).collect();
        let written_as = |name: &str| by_name.get(name).copied();
        // The second application of aliases reaches a field that the first has renamed.
        let renamed = read
            .fields()
            .iter()
            .filter_map(|field| Some((&*field.name, field.aliases.iter().find_map(|alias| written_as(alias))?)));
        let renamed: HashMap<&str, usize> = renamed.collect();
        let aliased = |field: &'a Field| {
            let aliases = field.aliases.iter().filter(|alias| **alias != *field.name);
            let found = aliases.filter_map(|alias| written_as(alias).or_else(|| renamed.get(alias.as_str()).copied()));
            found.filter(|_| self.applies_aliases())
        };
        let taken: HashSet<usize> = read.fields().iter().flat_map(aliased).collect();
        let moved = !taken.is_empty() && self.known_as(written) != read.name && self.names_match(written, read);
        let supply = |field: &'a Field| {
            let direct = by_name.get(&*field.name).copied();
            let mut found = direct.into_iter().chain(aliased(field));
            match (found.next(), found.next()) {
                (None, _) => Supply::Absent,
                (Some(first), Some(second)) => Supply::Ambiguous(first, second),
                (Some(index), None) if direct.is_none() && moved => Supply::AliasIgnored(index),
                (Some(index), None) if direct.is_some() && !moved && taken.contains(&index) => Supply::Taken(index),
                (Some(index), None) => Supply::Field(index),
            }
        };
        read.fields().iter().map(supply).collect()
    }

    /// Java renames the written fields by the reader's aliases, and then checks the writer's own defaults again.
    /// This is the renamed field that the default of `written` then lacks.
    pub fn outdated_default(&self, written: &'a Field) -> Option<&'a str> {
        let mut pending = vec![(
            &written.kind,
            written.default.as_ref().filter(|json| json.as_array().is_some() || !json.members().is_empty())?,
        )];
        while let Some((kind, json)) = pending.pop() {
            match self.writer.shape(kind) {
                Shape::Array(items) => {
                    pending.extend(json.as_array().unwrap_or_default().iter().map(|item| (items, item)))
                }
                Shape::Map(values) => pending.extend(json.members().iter().map(|member| (values, &member.value))),
                Shape::Union(branches) => pending.extend(
                    branches
                        .iter()
                        .find(|branch| defaults::fits(self.writer, branch, json))
                        .map(|branch| (branch, json)),
                ),
                Shape::Named(record) => {
                    let read = self.reader.names.get(self.known_as(record)).map_or(&[][..], |read| read.fields());
                    for field in record.fields() {
                        let renamed = read.iter().find(|read| {
                            read.aliases.iter().any(|alias| **alias == *field.name) && self.applies_aliases()
                        });
                        match json.get(&renamed.unwrap_or(field).name) {
                            Some(value) => pending.push((&field.kind, value)),
                            None if renamed.is_some() && field.default.is_none() => return Some(&field.name),
                            None => {}
                        }
                    }
                }
                Shape::Primitive(_) | Shape::Unknown => {}
            }
        }
        None
    }

    pub fn has_default(&self, read: &Field) -> bool {
        defaults::usable(self.reader, read).is_some()
    }
}

/// The named types that the root uses, in a fixed order.
fn reachable(schema: &AvroSchema) -> Vec<&Named> {
    let mut found = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = vec![&schema.file.root];
    while let Some(kind) = pending.pop() {
        match schema.shape(kind) {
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
