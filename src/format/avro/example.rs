//! Proves a finding: builds the smallest message that reaches it, encodes it, and has the reader read it.

use super::binary;
use super::datum::Datum;
use super::logical::Logical;
use super::matching::Matcher;
use super::model::{AvroSchema, Body, Field, Primitive, Shape, Type};
use super::trial::{self, Site};
use crate::format::effort::{Allowance, weight};
use crate::model::{Example, HashSet, MAX_DEPTH};

/// One step from a written type to a type inside it.
#[derive(Clone, Copy)]
pub enum Step {
    Field(usize),
    Branch(usize),
    /// An array's item or a map's value.
    Element,
}

/// Values in one example, and those built and read for one comparison. Past them, examples are left out.
pub const MOST_VALUES: usize = 100_000;
pub const COMPARISON_BUDGET: Allowance = Allowance(10 * MOST_VALUES);
/// What even the smallest example costs, so that a comparison has no more than 500.
const LEAST_COST: usize = 2000;

/// Each level takes a step to a branch, and one into it.
pub const MOST_STEPS: usize = 2 * MAX_DEPTH + 1;

/// The last value of the trail is `leaf`, or else the smallest of its type.
pub fn prove(
    matcher: &Matcher,
    trail: &[Step],
    leaf: Option<Datum>,
    site: Site,
    budget: &mut Allowance,
) -> Option<Example> {
    let schema = matcher.writer;
    let allowance = MOST_VALUES.min(budget.0);
    let mut builder = Builder::new(schema, allowance);
    let built = (trail.len() <= MOST_STEPS).then(|| builder.along(&schema.file.root, trail, leaf));
    budget.spend(LEAST_COST.max(allowance - builder.allowance));
    let mut bytes = Vec::new();
    binary::encode(&built??, &mut bytes);
    let received = binary::decode(schema, &bytes)?;
    let outcome = trial::fault_at(matcher, &received, site, budget)?;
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

/// The smallest value of a type, if `allowance` suffices; and how much of that is left.
pub fn smallest(schema: &AvroSchema, kind: &Type, allowance: usize) -> (Option<Datum>, usize) {
    let mut builder = Builder::new(schema, allowance);
    (builder.smallest(kind), builder.allowance)
}

struct Builder<'a> {
    schema: &'a AvroSchema,
    allowance: usize,
    /// The records being filled. Entering one again would never end.
    open: HashSet<&'a str>,
    focus: Vec<String>,
}

impl<'a> Builder<'a> {
    fn new(schema: &'a AvroSchema, allowance: usize) -> Self {
        Self { schema, allowance, open: HashSet::default(), focus: Vec::new() }
    }

    fn along(&mut self, kind: &'a Type, trail: &[Step], leaf: Option<Datum>) -> Option<Datum> {
        const KEY: &str = "key";
        let Some((step, rest)) = trail.split_first() else { return leaf.or_else(|| self.smallest(kind)) };
        Some(match (*step, self.schema.shape(kind)) {
            (Step::Element, Shape::Array(items)) => Datum::Array(vec![self.along(items, rest, leaf)?]),
            (Step::Element, Shape::Map(values)) => {
                self.focus_on(KEY)?;
                Datum::Map(vec![(KEY.into(), self.along(values, rest, leaf)?)])
            }
            (Step::Branch(index), Shape::Union(branches)) => {
                self.focus_on(self.schema.branch_name(&branches[index]))?;
                Datum::Union(index, Box::new(self.along(&branches[index], rest, leaf)?))
            }
            (Step::Branch(_), _) => self.along(kind, rest, leaf)?,
            (Step::Field(index), Shape::Named(record)) => {
                let fields = record.fields();
                self.focus_on(&fields[index].name)?;
                let mut chosen = Some(self.along(&fields[index].kind, rest, leaf)?);
                let value = |at: usize| if at == index { chosen.take() } else { self.field(&fields[at]) };
                Datum::Record((0..fields.len()).map(value).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    fn focus_on(&mut self, key: &str) -> Option<()> {
        self.spend(weight(key)).map(|()| self.focus.push(key.into()))
    }

    fn field(&mut self, field: &'a Field) -> Option<Datum> {
        self.spend(weight(&field.name))?;
        self.smallest(&field.kind)
    }

    fn smallest(&mut self, kind: &'a Type) -> Option<Datum> {
        self.spend(1 + weight(kind.name()))?;
        Some(match self.schema.shape(kind) {
            Shape::Primitive(primitive) => zero(primitive, self.schema.logical(kind)),
            Shape::Array(_) => Datum::Array(Vec::new()),
            Shape::Map(_) => Datum::Map(Vec::new()),
            Shape::Union(branches) => {
                self.spend(branches.len() / 8)?;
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
                Body::Enum { symbols, .. } => self.spend(weight(&symbols.first()?.name)).map(|()| Datum::Enum(0))?,
                Body::Fixed { size } => self.spend(*size).map(|()| Datum::Fixed(vec![0; *size]))?,
                Body::Record { fields, .. } => {
                    if self.open.len() > MAX_DEPTH || !self.open.insert(&named.name) {
                        return None;
                    }
                    let values = fields.iter().map(|field| self.field(field)).collect::<Option<_>>();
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
    match smallest(schema, first, 20).0? {
        // A default names no union branch, so the JSON encoding of a record is not one.
        Datum::Record(_) => None,
        datum => Some(datum.to_json(schema, first)?.to_string()),
    }
}
