//! Decides which of a writer's fields fills each of a reader's.

use super::{Matcher, Renames};
use crate::format::avro::model::{Field, Named, Shape};
use crate::model::json::Json;
use crate::model::{HashMap, HashSet};

/// Where a reader's field gets its value.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldSource {
    /// The writer's field at this index.
    Field(usize),
    /// Nothing is written for it.
    Absent,
    /// Its name and an alias, or two aliases, match these two fields of the writer.
    Ambiguous(usize, usize),
    /// An alias names this field of the writer, but the decoder ignores field aliases in a moved record.
    AliasIgnored(usize),
    /// The writer has this field under the same name, but another field's alias takes it.
    TakenByAlias(usize),
}

impl FieldSource {
    /// Returns the index of the writer's field that it is paired with.
    pub fn source(self) -> Option<usize> {
        match self {
            Self::Field(index) | Self::Ambiguous(index, _) | Self::AliasIgnored(index) | Self::TakenByAlias(index) => {
                Some(index)
            }
            Self::Absent => None,
        }
    }
}

impl<'a> Matcher<'a> {
    /// Returns where each of the reader's fields gets its value.
    pub fn fields(&self, written: &'a Named, read: &'a Named) -> Vec<FieldSource> {
        if let Some(sources) = by_position(written.fields(), read.fields()) {
            return sources;
        }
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
        let moved = !taken.is_empty() && self.aliased_name(written) != read.name && self.names_match(written, read);
        let field_source = |field: &'a Field| {
            let direct = by_name.get(&*field.name).copied();
            let mut found = direct.into_iter().chain(aliased(field));
            match (found.next(), found.next()) {
                (None, _) => FieldSource::Absent,
                (Some(first), Some(second)) => FieldSource::Ambiguous(first, second),
                (Some(index), None) if direct.is_none() && moved => FieldSource::AliasIgnored(index),
                (Some(index), None) if direct.is_some() && !moved && taken.contains(&index) => {
                    FieldSource::TakenByAlias(index)
                }
                (Some(index), None) => FieldSource::Field(index),
            }
        };
        read.fields().iter().map(field_source).collect()
    }

    /// Returns the renamed field that the default of `written` lacks, if any. Java renames the written fields by the
    /// reader's aliases, and then checks the writer's own defaults again.
    pub fn outdated_default(&self, written: &'a Field) -> Option<&'a str> {
        let has_parts = |json: &&Json| json.child(0).is_some();
        let default = self.writer.usable_default(written).filter(has_parts).filter(|_| self.applies_aliases())?;
        let mut pending = vec![(&written.kind, default)];
        let mut field_renames = self.field_renames.borrow_mut();
        while let Some((kind, json)) = pending.pop() {
            match self.writer.shape(kind) {
                _ if !has_parts(&json) => {}
                Shape::Array(items) => pending.extend(json.as_array().into_iter().flatten().map(|item| (items, item))),
                Shape::Map(values) => pending.extend(json.members().iter().map(|member| (values, &member.value))),
                Shape::Union(branches) => {
                    let branch = self.written_defaults.borrow_mut().branch(branches, json);
                    if let Some(branch) = branch {
                        pending.push((branch, json));
                    }
                }
                Shape::Named(record) => {
                    let name = self.aliased_name(record);
                    let renames = field_renames.entry(name).or_insert_with(|| self.field_aliases(name));
                    let given: HashMap<&str, &Json> =
                        json.members().iter().map(|own| (&*own.key, &own.value)).collect();
                    for field in record.fields() {
                        let renamed = renames.get(&*field.name).copied();
                        match given.get(renamed.unwrap_or(&field.name)) {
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

    /// Returns a written field to which aliases give the name of an earlier one, and that name. Java then refuses the
    /// record.
    pub fn colliding_field(&self, written: &'a Named) -> Option<(&'a Field, &'a str)> {
        let name = self.aliased_name(written);
        let mut field_renames = self.field_renames.borrow_mut();
        let renames = field_renames.entry(name).or_insert_with(|| self.field_aliases(name));
        if renames.is_empty() {
            return None;
        }
        let rename = |name: &'a str| renames.get(name).copied().unwrap_or(name);
        let mut seen = HashSet::default();
        written.fields().iter().map(|field| (field, rename(rename(&field.name)))).find(|(_, name)| !seen.insert(*name))
    }

    fn field_aliases(&self, record: &str) -> Renames<'a> {
        let fields = self.reader.names.get(record).into_iter().flat_map(|read| read.fields());
        fields.flat_map(|field| field.aliases.iter().map(|alias| (alias.as_str(), &*field.name))).collect()
    }
}

/// Pairs the fields without looking up any name, if one list only goes on where the other ends. That is the usual change.
fn by_position(written: &[Field], read: &[Field]) -> Option<Vec<FieldSource>> {
    let start_alike = written.iter().zip(read).all(|(written, read)| written.name == read.name);
    let has_aliases = read.iter().any(|field| !field.aliases.is_empty());
    let source = |index: usize| if index < written.len() { FieldSource::Field(index) } else { FieldSource::Absent };
    (start_alike && !has_aliases).then(|| (0..read.len()).map(source).collect())
}
