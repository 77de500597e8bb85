//! Proves a finding: builds the smallest message that reaches it, encodes it, and has the reader read it.

use super::binary;
use super::datum::Datum;
use super::logical::Logical;
use super::matching::Matcher;
use super::model::{AvroSchema, Body, Primitive, Shape, Type};
use super::trial::{self, Site};
use crate::model::{Example, HashSet, MAX_DEPTH};

/// One step from a written type to a type inside it.
#[derive(Clone, Copy)]
pub enum Step {
    Field(usize),
    Branch(usize),
    /// An array's item or a map's value.
    Element,
}

/// Values in one example, and in all the examples of one comparison. Past them, examples are left out.
const MOST_VALUES: usize = 100_000;
pub const COMPARISON_BUDGET: usize = 10 * MOST_VALUES;

/// The last value of the trail is `leaf`, or else the smallest of its type.
pub fn prove(
    matcher: &Matcher,
    trail: &[Step],
    leaf: Option<Datum>,
    site: Site,
    budget: &mut usize,
) -> Option<Example> {
    let schema = matcher.writer;
    let allowance = MOST_VALUES.min(*budget);
    let mut builder = Builder { schema, allowance, open: HashSet::default(), focus: Vec::new() };
    let built = (trail.len() <= MAX_DEPTH).then(|| builder.along(&schema.file.root, trail, leaf));
    *budget -= allowance - builder.allowance;
    let mut bytes = Vec::new();
    binary::encode(&built??, &mut bytes);
    let received = binary::decode(schema, &bytes)?;
    let outcome = trial::fault_at(matcher, &received, site)?;
    let json = received.to_json(schema, &schema.file.root)?;
    Some(Example { json, bytes: Some(bytes), message: None, outcome: Some(outcome), focus: builder.focus })
}

/// A value that means something other than zero under its logical type, so that a change of scale shows.
pub fn telling_value(schema: &AvroSchema, kind: &Type) -> Option<Datum> {
    match (schema.logical(kind)?, schema.shape(kind)) {
        (Logical::Time(_), _) => Some(Datum::Integer(1000)),
        (Logical::Decimal { .. }, Shape::Primitive(_)) => Some(Datum::Bytes(vec![1])),
        (Logical::Decimal { .. }, Shape::Named(named)) => match named.body {
            Body::Fixed { size: size @ 1..=MOST_VALUES } => Some(Datum::Fixed([vec![0; size - 1], vec![1]].concat())),
            _ => None,
        },
        _ => None,
    }
}

pub fn smallest(schema: &AvroSchema, kind: &Type) -> Option<Datum> {
    Builder { schema, allowance: MOST_VALUES, open: HashSet::default(), focus: Vec::new() }.smallest(kind)
}

struct Builder<'a> {
    schema: &'a AvroSchema,
    allowance: usize,
    /// The records being filled. Entering one again would never end.
    open: HashSet<&'a str>,
    focus: Vec<String>,
}

impl<'a> Builder<'a> {
    fn along(&mut self, kind: &'a Type, trail: &[Step], leaf: Option<Datum>) -> Option<Datum> {
        const KEY: &str = "key";
        let Some((step, rest)) = trail.split_first() else { return leaf.or_else(|| self.smallest(kind)) };
        Some(match (*step, self.schema.shape(kind)) {
            (Step::Element, Shape::Array(items)) => Datum::Array(vec![self.along(items, rest, leaf)?]),
            (Step::Element, Shape::Map(values)) => {
                self.focus.push(KEY.into());
                Datum::Map(vec![(KEY.into(), self.along(values, rest, leaf)?)])
            }
            (Step::Branch(index), Shape::Union(branches)) => {
                self.focus.push(self.schema.branch_name(&branches[index]).into());
                Datum::Union(index, Box::new(self.along(&branches[index], rest, leaf)?))
            }
            (Step::Branch(_), _) => self.along(kind, rest, leaf)?,
            (Step::Field(index), Shape::Named(record)) => {
                let fields = record.fields();
                self.focus.push(fields[index].name.to_string());
                let mut chosen = Some(self.along(&fields[index].kind, rest, leaf)?);
                let value = |at: usize| if at == index { chosen.take() } else { self.smallest(&fields[at].kind) };
                Datum::Record((0..fields.len()).map(value).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    fn smallest(&mut self, kind: &'a Type) -> Option<Datum> {
        self.spend(1)?;
        Some(match self.schema.shape(kind) {
            Shape::Primitive(primitive) => zero(primitive, self.schema.logical(kind)),
            Shape::Array(_) => Datum::Array(Vec::new()),
            Shape::Map(_) => Datum::Map(Vec::new()),
            Shape::Union(branches) => {
                let mut ranked: Vec<usize> = (0..branches.len()).collect();
                ranked.sort_by_key(|&index| match self.schema.shape(&branches[index]) {
                    Shape::Primitive(Primitive::Null) => 0,
                    Shape::Named(named) if named.is_record() => 2,
                    _ => 1,
                });
                ranked
                    .into_iter()
                    .find_map(|index| Some(Datum::Union(index, Box::new(self.smallest(&branches[index])?))))?
            }
            Shape::Named(named) => match &named.body {
                Body::Enum { symbols, .. } => symbols.first().map(|_| Datum::Enum(0))?,
                Body::Fixed { size } => self.spend(*size).map(|()| Datum::Fixed(vec![0; *size]))?,
                Body::Record { fields, .. } => {
                    if self.open.len() > MAX_DEPTH || !self.open.insert(&named.name) {
                        return None;
                    }
                    let values = fields.iter().map(|field| self.smallest(&field.kind)).collect::<Option<_>>();
                    self.open.remove(named.name.as_str());
                    Datum::Record(values?)
                }
            },
            Shape::Unknown => return None,
        })
    }

    fn spend(&mut self, values: usize) -> Option<()> {
        self.allowance = self.allowance.checked_sub(values)?;
        Some(())
    }
}

/// The least value that the logical type, if any, also allows.
fn zero(primitive: Primitive, logical: Option<Logical>) -> Datum {
    match (primitive, logical) {
        (Primitive::Null, _) => Datum::Null,
        (Primitive::Boolean, _) => Datum::Boolean(false),
        (Primitive::Int | Primitive::Long, _) => Datum::Integer(0),
        (Primitive::Float, _) => Datum::Float(0.0),
        (Primitive::Double, _) => Datum::Double(0.0),
        (Primitive::Bytes, None) => Datum::Bytes(Vec::new()),
        // The unscaled value as Avro bytes, then the scale as an Avro int.
        (Primitive::Bytes, Some(Logical::BigDecimal)) => Datum::Bytes(vec![2, 0, 0]),
        (Primitive::Bytes, Some(_)) => Datum::Bytes(vec![0]),
        (Primitive::String, None) => Datum::String(String::new()),
        (Primitive::String, Some(_)) => Datum::String("00000000-0000-0000-0000-000000000000".into()),
    }
}

/// A default to offer in a fix.
pub fn plain_default(schema: &AvroSchema, kind: &Type) -> Option<String> {
    let first = kind.branches().iter().find(|branch| branch.name() == "null").or(kind.branches().first())?;
    let mut builder = Builder { schema, allowance: 20, open: HashSet::default(), focus: Vec::new() };
    match builder.smallest(first)? {
        // A default names no union branch, so the JSON encoding of a record is not one.
        Datum::Record(_) => None,
        datum => Some(datum.to_json(schema, first)?.to_string()),
    }
}
