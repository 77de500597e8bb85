//! Which values of a union must be shown under their branch's name.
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

/// A branch with more rivals is always named, since comparing all pairs of branches takes quadratic time.
const MOST_RIVALS: usize = 32;

/// When a branch's value needs the branch's name.
#[derive(Clone)]
pub enum Naming {
    Never,
    Always,
    /// A map whose only key is one of these would be taken for a value under a branch's name.
    IfOnlyKeyIn(Rc<HashSet<String>>),
    /// Unless the first of these that takes the value is the last, which is the branch itself.
    IfTakenEarlier(Rc<[Scalar]>),
}

/// A type whose JSON is a number or a string.
#[derive(Clone)]
pub enum Scalar {
    Primitive(Primitive, Option<Logical>),
    /// With the size of a fixed.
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

/// Branches are tried by this rank, and then as they stand. No number goes to a branch that would round it while
/// another can hold it, and no text to bytes.
pub fn rank(branch: &Type) -> Option<usize> {
    ["double", "float", "bytes"].iter().position(|name| *name == branch.name())
}

/// One for each branch.
pub fn namings(schema: &AvroSchema, branches: &[Type]) -> Vec<Naming> {
    let mut namings = vec![Naming::Never; branches.len()];
    name_scalars(schema, branches, &mut namings);
    name_objects(schema, branches, &mut namings);
    namings
}

fn name_scalars(schema: &AvroSchema, branches: &[Type], namings: &mut [Naming]) {
    let indexed = branches.iter().enumerate();
    let mut scalars: Vec<_> = indexed.filter_map(|(index, kind)| Some((index, Scalar::of(schema, kind)?))).collect();
    if scalars.len() < 2 {
        return;
    }
    scalars.sort_by_key(|(index, _)| rank(&branches[*index]));
    for (turn, (index, _)) in scalars.iter().enumerate() {
        namings[*index] = match schema.logical(&branches[*index]) {
            // It is shown as an object.
            Some(Logical::Duration) => Naming::Never,
            // With a logical type, even the first can refuse what it has shown, and a later branch take that.
            None if turn == 0 => Naming::Never,
            _ if turn > MOST_RIVALS => Naming::Always,
            _ => Naming::IfTakenEarlier(scalars[..=turn].iter().map(|(_, scalar)| scalar.clone()).collect()),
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

    /// By the keys alone. Twins count in either order, since a person cannot tell them apart either.
    fn may_pass_for(&self, other: &Self) -> bool {
        let is_twin = other.branch != self.branch && other.keys.len() == self.keys.len();
        (other.branch < self.branch || is_twin)
            && self.keys.is_subset(&other.keys)
            && other.required.iter().all(|key| self.keys.contains(key))
    }
}

fn name_objects(schema: &AvroSchema, branches: &[Type], namings: &mut [Naming]) {
    let indexed = branches.iter().enumerate();
    let objects: Vec<Object> = indexed.filter_map(|(index, kind)| Object::of(schema, index, kind)).collect();
    let map = branches.iter().position(|kind| matches!(schema.shape(kind), Shape::Map(_)));
    let full_names = branches.iter().map(|branch| schema.branch_name(branch));
    let names: HashSet<&str> = full_names.flat_map(|name| [name, last_segment(name)]).collect();
    let everyone: Vec<&Object> = objects.iter().collect();
    let mut holders: HashMap<&str, Vec<&Object>> = HashMap::default();
    for object in &objects {
        for key in &object.keys {
            holders.entry(*key).or_default().push(object);
        }
    }
    for object in &objects {
        // A rival has all of its keys, so it has the rarest.
        let rivals = object.keys.iter().map(|key| &holders[key]).min_by_key(|list| list.len()).unwrap_or(&everyone);
        let looks_named = object.keys.len() == 1 && object.keys.is_subset(&names);
        let follows_map = map.is_some_and(|map| map < object.branch);
        let has_rival = rivals.len() > MOST_RIVALS || rivals.iter().any(|rival| object.may_pass_for(rival));
        if looks_named || follows_map || has_rival {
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
