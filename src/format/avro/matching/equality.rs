//! Java's two tests of whether a writer's type and a reader's are the same: equality, and equivalence apart from
//! namespaces.

use super::{FieldSource, Matcher};
use crate::format::avro::model::{AvroSchema, Body, Field, Named, Shape, Symbol, Type};
use crate::format::effort::Meetings;
use crate::model::json::{Json, Member};
use crate::model::words::last_segment;
use crate::model::{HashMap, HashSet};
use std::collections::BTreeMap;

type Pair<'a, T> = (&'a T, &'a T);

/// Whether the properties of types count when they are compared.
#[derive(Clone, Copy, PartialEq)]
enum Properties {
    Compared,
    Ignored,
}

/// Compares two types down to their named types, and returns the pairs of those. Returns `None` if they differ above
/// that.
fn named_pairs<'a>(
    (writer, reader): Pair<'a, AvroSchema>,
    mut pending: Vec<Pair<'a, Type>>,
    mode: Properties,
) -> Option<Vec<Pair<'a, Named>>> {
    let mut pairs = Vec::new();
    while let Some((written, read)) = pending.pop() {
        match (writer.shape(written), reader.shape(read)) {
            (Shape::Named(written), Shape::Named(read)) => pairs.push((written, read)),
            _ if mode == Properties::Compared && properties(&written.attributes) != properties(&read.attributes) => {
                return None;
            }
            (Shape::Primitive(written), Shape::Primitive(read)) if written == read => {}
            (Shape::Unknown, Shape::Unknown) if written.name() == read.name() => {}
            (Shape::Array(written), Shape::Array(read)) | (Shape::Map(written), Shape::Map(read)) => {
                pending.push((written, read));
            }
            (Shape::Union(written), Shape::Union(read)) if written.len() == read.len() => {
                pending.extend(written.iter().zip(read));
            }
            _ => return None,
        }
    }
    Some(pairs)
}

fn field_types<'a>((written, read): Pair<'a, Named>) -> Vec<Pair<'a, Type>> {
    written.fields().iter().zip(read.fields()).map(|(written, read)| (&written.kind, &read.kind)).collect()
}

fn properties(attributes: &[Member]) -> BTreeMap<&str, &Json> {
    attributes.iter().filter(|member| &*member.key != "doc").map(|member| (&*member.key, &member.value)).collect()
}

/// Returns whether two types have the same size, the same symbols, or fields that `same_fields` accepts.
fn same_body((written, read): Pair<Named>, same_fields: impl FnOnce(&[Field], &[Field]) -> bool) -> bool {
    match (&written.body, &read.body) {
        (Body::Fixed { size: written }, Body::Fixed { size: read }) => written == read,
        (Body::Enum { symbols: written, .. }, Body::Enum { symbols: read, .. }) => {
            let same = |(written, read): Pair<Symbol>| written.name == read.name;
            written.len() == read.len() && written.iter().zip(read).all(same)
        }
        (Body::Record { fields: written, .. }, Body::Record { fields: read, .. }) => {
            written.len() == read.len() && same_fields(written, read)
        }
        _ => false,
    }
}

/// Returns whether Java takes two schemas for equal. Everything counts but docs, aliases and an enum's default.
pub fn are_equal(writer: &AvroSchema, reader: &AvroSchema) -> bool {
    let same_field = |(written, read): Pair<Field>| {
        written.name == read.name
            && written.default == read.default
            && properties(&written.attributes) == properties(&read.attributes)
    };
    let same = |pair @ (written, read): Pair<Named>| {
        properties(&written.attributes) == properties(&read.attributes)
            && same_body(pair, |written, read| written.iter().zip(read).all(same_field))
    };
    let mut pending = vec![(&writer.file.root, &reader.file.root)];
    let mut seen = HashSet::default();
    while !pending.is_empty() {
        let Some(pairs) = named_pairs((writer, reader), std::mem::take(&mut pending), Properties::Compared) else {
            return false;
        };
        for pair @ (written, read) in pairs {
            let is_new = seen.insert(&written.name);
            if written.name != read.name || (is_new && !same(pair)) {
                return false;
            }
            if is_new {
                pending.extend(field_types(pair));
            }
        }
    }
    true
}

/// A cache of which pairs of named types are the same apart from namespaces.
#[derive(Default)]
pub struct Equivalents<'a> {
    known: HashMap<Pair<'a, str>, bool>,
    meetings: Meetings<&'a str>,
}

fn names<'a>((written, read): Pair<'a, Named>) -> Pair<'a, str> {
    (&written.name, &read.name)
}

impl<'a> Matcher<'a> {
    /// Returns whether two types are the same apart from namespaces, in which case the decoder matches union branches
    /// by position.
    pub(super) fn equivalent(&self, written: &'a Type, read: &'a Type) -> bool {
        let Some(pairs) = named_pairs((self.writer, self.reader), vec![(written, read)], Properties::Ignored) else {
            return false;
        };
        let equivalents = &mut self.equivalents.borrow_mut();
        self.decide_equivalence(pairs.clone(), equivalents);
        pairs.into_iter().all(|pair| equivalents.known[&names(pair)])
    }

    /// Fills the cache for all pairs that `pending` reaches. Types can be recursive, so each pair is first assumed
    /// equivalent, and then those that reach a difference are marked as not.
    fn decide_equivalence(
        &self,
        mut pending: Vec<Pair<'a, Named>>,
        Equivalents { known, meetings }: &mut Equivalents<'a>,
    ) {
        let mut users = HashMap::<_, Vec<_>>::default();
        let mut differing = Vec::new();
        while let Some(pair @ (written, read)) = pending.pop() {
            if let Some(is_equivalent) = known.get(&names(pair)) {
                if !is_equivalent {
                    differing.push(names(pair));
                }
                continue;
            }
            let is_alike = meetings.admit(&written.name, &read.name, written.weight + read.weight)
                && self.same_outline(written, read);
            let inner = is_alike
                .then(|| named_pairs((self.writer, self.reader), field_types(pair), Properties::Ignored))
                .flatten();
            known.insert(names(pair), true);
            if inner.is_none() {
                differing.push(names(pair));
            }
            for used in inner.unwrap_or_default() {
                users.entry(names(used)).or_default().push(names(pair));
                pending.push(used);
            }
        }
        while let Some(pair) = differing.pop() {
            known.insert(pair, false);
            differing.extend(users.remove(&pair).unwrap_or_default());
        }
    }

    fn same_outline(&self, written: &'a Named, read: &'a Named) -> bool {
        let in_order = |count| self.fields(written, read).into_iter().eq((0..count).map(FieldSource::Field));
        last_segment(self.aliased_name(written)) == read.short_name()
            && same_body((written, read), |fields, _| in_order(fields.len()))
    }
}
