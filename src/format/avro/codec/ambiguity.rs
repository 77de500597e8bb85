//! Decides which values of a union must be shown under their branch's name.
//!
//! A value without a name is encoded as the first branch that takes it. So it is shown without one only where that
//! is its own branch, and `decode | encode` gives the same bytes.

use super::readable::DURATION_PARTS;
use super::scalar;
use crate::format::avro::logical::Logical;
use crate::format::avro::model::{AvroSchema, Body, Named, Primitive, Shape, Type};
use crate::model::json::Json;
use crate::model::words::last_segment;
use crate::model::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// A branch that more branches resemble is always named, since comparing all pairs of branches takes quadratic time.
const MAX_SIMILAR_BRANCHES: usize = 32;

/// When a branch's value needs the branch's name.
#[derive(Clone)]
pub enum Naming {
    Never,
    Always,
    /// A map is named if its only key is one of these, since the key would be mistaken for a branch's name.
    IfOnlyKeyIn(Rc<HashSet<String>>),
    /// The value is named unless the last of these types, which is the branch itself, is the first to accept it.
    IfTakenEarlier(Rc<[Scalar]>),
}

/// A type whose JSON is a number or a string.
#[derive(Clone)]
pub enum Scalar {
    Primitive(Primitive, Option<Logical>),
    /// Bytes, or a fixed of the given size.
    Bytes(Option<usize>, Option<Logical>),
    Enum(Arc<Named>),
}

impl Scalar {
    fn of(schema: &AvroSchema, kind: &Type) -> Option<Self> {
        let logical = schema.logical(kind);
        match schema.shape(kind) {
            Shape::Primitive(Primitive::Null | Primitive::Boolean) => None,
            Shape::Primitive(Primitive::Bytes) => Some(Self::Bytes(None, logical)),
            Shape::Primitive(primitive) => Some(Self::Primitive(primitive, logical)),
            Shape::Named(named) => match named.body {
                Body::Fixed { size } => Some(Self::Bytes(Some(size), logical)),
                Body::Enum { .. } => schema.names.get(&named.name).cloned().map(Self::Enum),
                Body::Record { .. } => None,
            },
            _ => None,
        }
    }

    pub fn takes(&self, json: &Json) -> bool {
        match self {
            Self::Primitive(primitive, logical) => scalar::primitive(*primitive, *logical, json).is_some(),
            Self::Bytes(size, logical) => scalar::bytes(json, *logical, *size).is_ok(),
            Self::Enum(named) => json.as_str().is_some_and(|name| named.symbol(name).is_some()),
        }
    }
}

/// Returns the rank by which branches are tried; equal ranks keep their order. Thus no number goes to a branch that
/// would round it while another can hold it, and no text to bytes.
pub fn rank(branch: &Type) -> Option<usize> {
    ["double", "float", "bytes"].iter().position(|name| *name == branch.name())
}

/// Returns for each branch when its values need its name.
pub fn namings(schema: &AvroSchema, branches: &[Type]) -> Vec<Naming> {
    let mut namings = vec![Naming::Never; branches.len()];
    name_scalars(schema, branches, &mut namings);
    name_objects(schema, branches, &mut namings);
    namings
}

/// Decides when the branches that are shown as numbers or strings need their names.
fn name_scalars(schema: &AvroSchema, branches: &[Type], namings: &mut [Naming]) {
    let indexed = branches.iter().enumerate();
    let mut scalars: Vec<_> = indexed.filter_map(|(index, kind)| Some((index, Scalar::of(schema, kind)?))).collect();
    if scalars.len() < 2 {
        return;
    }
    scalars.sort_by_key(|(index, _)| rank(&branches[*index]));
    for (order, (index, _)) in scalars.iter().enumerate() {
        namings[*index] = match schema.logical(&branches[*index]) {
            // A duration is shown as an object, so no scalar can be mistaken for it.
            Some(Logical::Duration) => Naming::Never,
            // The first branch needs no name, unless it has a logical type: that can refuse a value it has shown, which
            // a later branch then accepts.
            None if order == 0 => Naming::Never,
            _ if order > MAX_SIMILAR_BRANCHES => Naming::Always,
            _ => Naming::IfTakenEarlier(scalars[..=order].iter().map(|(_, scalar)| scalar.clone()).collect()),
        };
    }
}

/// A record or a duration, whose JSON is an object with fixed keys.
struct Object<'a> {
    branch: usize,
    keys: HashSet<&'a str>,
    /// The keys that have no default.
    required: Vec<&'a str>,
}

impl<'a> Object<'a> {
    fn of(schema: &'a AvroSchema, branch: usize, kind: &'a Type) -> Option<Self> {
        let Shape::Named(named) = schema.shape(kind) else { return None };
        if named.logical() == Some(Logical::Duration) {
            return Some(Self { branch, keys: DURATION_PARTS.into_iter().collect(), required: DURATION_PARTS.into() });
        }
        let required = named.fields().iter().filter(|field| field.default.is_none());
        named.is_record().then(|| Self {
            branch,
            keys: named.fields().iter().map(|field| &*field.name).collect(),
            required: required.map(|field| &*field.name).collect(),
        })
    }

    /// Returns whether a value of this branch could be encoded as `other`, judging by the keys alone. Branches with the
    /// same keys count in either order, since a person cannot tell them apart either.
    fn may_be_mistaken_for(&self, other: &Self) -> bool {
        let has_as_many_keys = other.branch != self.branch && other.keys.len() == self.keys.len();
        (other.branch < self.branch || has_as_many_keys)
            && self.keys.is_subset(&other.keys)
            && other.required.iter().all(|key| self.keys.contains(key))
    }
}

/// Decides when records, durations and a map, which are all shown as objects, need their names.
fn name_objects(schema: &AvroSchema, branches: &[Type], namings: &mut [Naming]) {
    let indexed = branches.iter().enumerate();
    let objects: Vec<Object> = indexed.filter_map(|(index, kind)| Object::of(schema, index, kind)).collect();
    let map = branches.iter().position(|kind| matches!(schema.shape(kind), Shape::Map(_)));
    let full_names = branches.iter().map(|branch| schema.branch_name(branch));
    let names: HashSet<&str> = full_names.flat_map(|name| [name, last_segment(name)]).collect();
    let all_objects: Vec<&Object> = objects.iter().collect();
    let mut objects_by_key: HashMap<&str, Vec<&Object>> = HashMap::default();
    for object in &objects {
        for key in &object.keys {
            objects_by_key.entry(*key).or_default().push(object);
        }
    }
    for object in &objects {
        // A branch that this one can be mistaken for has all of its keys, so only those with its rarest key are tried.
        let similar =
            object.keys.iter().map(|key| &objects_by_key[key]).min_by_key(|list| list.len()).unwrap_or(&all_objects);
        let looks_named = object.keys.len() == 1 && object.keys.is_subset(&names);
        let follows_map = map.is_some_and(|map| map < object.branch);
        let is_ambiguous =
            similar.len() > MAX_SIMILAR_BRANCHES || similar.iter().any(|other| object.may_be_mistaken_for(other));
        if looks_named || follows_map || is_ambiguous {
            namings[object.branch] = Naming::Always;
        }
    }
    if let Some(map) = map {
        namings[map] = if objects.iter().any(|object| object.branch < map) {
            Naming::Always
        } else {
            Naming::IfOnlyKeyIn(Rc::new(names.into_iter().map(str::to_owned).collect()))
        };
    }
}
