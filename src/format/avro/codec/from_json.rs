//! JSON to a value of a type.

use super::readable;
use crate::format::avro::datum::Datum;
use crate::format::avro::logical::Logical;
use crate::format::avro::model::{AvroSchema, Body, Named, Primitive, Shape, Type, address};
use crate::format::codec::{Fault, SPECIAL_FLOATS, parse_uuid};
use crate::format::effort::{Allowance, brief, first_few, weight};
use crate::model::json::{Json, Value, normal_number};
use crate::model::words::last_segment;
use crate::model::{HashMap, MAX_DEPTH};

/// Unions of records are tried in turn, and defaults take in other defaults. Both can multiply at each level.
const SPARE_STEPS: usize = 1 << 20;
const STEPS_PER_BYTE: usize = 64;
const DEFAULT_STEPS_PER_BYTE: usize = 16;
/// A union with more branches gets an index of their names.
const FEW_BRANCHES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// Plain JSON, or Avro's JSON encoding wherever it is not also plain JSON of another meaning.
    Either,
    /// Avro's JSON encoding alone.
    Native,
    /// A field's default: as that, but with no names for a union's branches.
    Default,
}

pub fn datum(schema: &AvroSchema, json: &Json, spelling: Spelling) -> Result<Datum, Fault> {
    Converter::new(schema, spelling, json.span.end() - json.span.start()).datum(&schema.file.root, json)
}

pub struct Converter<'a> {
    schema: &'a AvroSchema,
    spelling: Spelling,
    steps: Allowance,
    /// Those within defaults are counted apart, since a short message must not become a huge one.
    default_steps: Allowance,
    depth: usize,
    /// By a union's address.
    branch_names: HashMap<usize, HashMap<&'a str, usize>>,
}

impl<'a> Converter<'a> {
    /// For so many bytes of JSON in all.
    pub fn new(schema: &'a AvroSchema, spelling: Spelling, bytes: usize) -> Self {
        let steps = Allowance(SPARE_STEPS + STEPS_PER_BYTE * bytes);
        let default_steps = Allowance(SPARE_STEPS + DEFAULT_STEPS_PER_BYTE * bytes);
        Self { schema, spelling, steps, default_steps, depth: 0, branch_names: HashMap::default() }
    }

    fn steps(&mut self) -> &mut Allowance {
        if self.spelling == Spelling::Default { &mut self.default_steps } else { &mut self.steps }
    }

    pub fn datum(&mut self, kind: &'a Type, json: &Json) -> Result<Datum, Fault> {
        let is_spent = self.steps().spend(1 + json.as_str().map_or(0, weight)).is_none();
        if self.default_steps.is_spent() {
            return Err(Fault::new("its defaults are far larger than its text"));
        }
        // A union and its branch are one level of the message.
        if is_spent || self.depth > 2 * MAX_DEPTH {
            return Err(Fault::new("it is too deep, or fits its unions in too many ways; name their branches"));
        }
        self.depth += 1;
        let datum = self.convert(kind, json);
        self.depth -= 1;
        datum
    }

    fn convert(&mut self, kind: &'a Type, json: &Json) -> Result<Datum, Fault> {
        let (schema, logical) = (self.schema, self.schema.logical(kind).filter(|_| self.spelling == Spelling::Either));
        let wrong =
            || Fault::expected(&logical.map_or_else(|| schema.describe(kind), |logical| logical.to_string()), json);
        Ok(match (schema.shape(kind), &json.value) {
            (Shape::Primitive(Primitive::Bytes), _) => Datum::Bytes(bytes(json, logical, None)?),
            (Shape::Primitive(primitive), _) => self.primitive(primitive, logical, json).ok_or_else(wrong)?,
            (Shape::Array(items), Value::Array(values)) => Datum::Array(
                values
                    .iter()
                    .zip(0..)
                    .map(|(value, index)| self.datum(items, value).map_err(|fault| fault.in_item(index)))
                    .collect::<Result<_, _>>()?,
            ),
            (Shape::Map(values), Value::Object(members)) => {
                let entries = members.iter().map(|member| {
                    Ok((
                        member.key.to_string(),
                        self.datum(values, &member.value).map_err(|fault| fault.in_field(&member.key))?,
                    ))
                });
                Datum::Map(entries.collect::<Result<_, _>>()?)
            }
            (Shape::Union(branches), _) => self.union(branches, json).map_err(|fault| fault.unwrap_or_else(wrong))?,
            (Shape::Named(named), value) => match (&named.body, value) {
                (Body::Fixed { size }, _) => Datum::Fixed(bytes(json, logical, Some(*size))?),
                (Body::Enum { symbols, .. }, _) => {
                    let choices = || format!("one of {}", first_few(symbols, |own| format!("`{}`", brief(&own.name))));
                    let position = json.as_str().and_then(|name| named.symbol(name));
                    Datum::Enum(position.ok_or_else(|| Fault::expected(&choices(), json))?)
                }
                (_, Value::Object(_)) => self.record(named, json)?,
                _ => return Err(wrong()),
            },
            _ => return Err(wrong()),
        })
    }

    fn primitive(&self, primitive: Primitive, logical: Option<Logical>, json: &Json) -> Option<Datum> {
        let integer = |number: i64| {
            (primitive == Primitive::Long || i32::try_from(number).is_ok()).then_some(Datum::Integer(number))
        };
        let is_special = |text: &str| SPECIAL_FLOATS.contains(&text) || self.spelling == Spelling::Default;
        match (primitive, &json.value, logical) {
            (Primitive::Null, Value::Null, _) => Some(Datum::Null),
            (Primitive::Boolean, Value::Bool(truth), _) => Some(Datum::Boolean(*truth)),
            (Primitive::Int | Primitive::Long, Value::Number(text), _) => integer(normal_number(text).parse().ok()?),
            (_, Value::String(text), Some(Logical::Time(time))) => integer(readable::parse_time(time, text)?),
            (Primitive::Float, Value::Number(text), _) => {
                text.parse().ok().filter(|number: &f32| number.is_finite()).map(Datum::Float)
            }
            (Primitive::Double, Value::Number(text), _) => {
                text.parse().ok().filter(|number: &f64| number.is_finite()).map(Datum::Double)
            }
            (Primitive::Float, Value::String(text), _) if is_special(text) => text.parse().ok().map(Datum::Float),
            (Primitive::Double, Value::String(text), _) if is_special(text) => text.parse().ok().map(Datum::Double),
            (Primitive::String, Value::String(text), _) if logical.is_none() || parse_uuid(text).is_some() => {
                Some(Datum::String(text.to_string()))
            }
            _ => None,
        }
    }

    /// The branch with this full name, or else the first with this short name.
    fn branch_named(&mut self, branches: &'a [Type], name: &str) -> Option<usize> {
        let schema = self.schema;
        let full = || branches.iter().map(|branch| schema.branch_name(branch)).enumerate();
        let mut names = full().chain(full().map(|(index, name)| (index, last_segment(name))));
        if branches.len() <= FEW_BRANCHES {
            return names.find(|(_, own)| *own == name).map(|(index, _)| index);
        }
        let index = || names.rev().map(|(index, name)| (name, index)).collect();
        self.branch_names.entry(address(&branches[0])).or_insert_with(index).get(name).copied()
    }

    /// The branches that a value without a branch's name may go to, in the order to try them.
    fn plain_branches(&self, branches: &[Type], json: &Json) -> Vec<usize> {
        let is_null = matches!(json.value, Value::Null);
        let may_fit = |index: &usize| (branches[*index].name() == "null") == is_null;
        let mut plain: Vec<usize> = (0..branches.len()).filter(may_fit).collect();
        match self.spelling {
            Spelling::Native if !is_null => plain.clear(),
            // No number goes to a branch that would round it while another can hold it, and no text to bytes.
            Spelling::Either => plain.sort_by_key(|index| {
                ["double", "float", "bytes"].iter().position(|name| *name == branches[*index].name())
            }),
            _ => {}
        }
        plain
    }

    /// The error is that of the branch that got furthest, if one got anywhere.
    fn union(&mut self, branches: &'a [Type], json: &Json) -> Result<Datum, Option<Fault>> {
        let mut furthest: Option<(usize, Fault)> = None;
        let mut attempt = |this: &mut Self, index: usize, value, is_sure: bool| {
            let fault = match this.datum(&branches[index], value) {
                Ok(datum) => return Some(Datum::Union(index, Box::new(datum))),
                Err(fault) => fault,
            };
            let progress = fault.depth() + usize::from(is_sure);
            if progress > furthest.as_ref().map_or(0, |(best, _)| *best) {
                furthest = Some((progress, fault));
            }
            None
        };
        if let [only] = json.members()
            && self.spelling != Spelling::Default
            && let Some(index) = self.branch_named(branches, &only.key)
            && let Some(datum) = attempt(self, index, &only.value, true)
        {
            return Ok(datum);
        }
        self.steps().spend(branches.len() / FEW_BRANCHES);
        let plain = self.plain_branches(branches, json);
        for index in &plain {
            let is_spent = self.steps.is_spent() || self.default_steps.is_spent();
            match attempt(self, *index, json, plain.len() == 1 || is_spent) {
                Some(datum) => return Ok(datum),
                None if is_spent => break,
                None => {}
            }
        }
        Err(furthest.map(|(_, fault)| fault))
    }

    fn record(&mut self, record: &'a Named, json: &Json) -> Result<Datum, Fault> {
        self.steps().spend(record.fields().len().max(json.members().len()) / 4);
        let mut given: HashMap<&str, &Json> =
            json.members().iter().map(|member| (&*member.key, &member.value)).collect();
        let values: Vec<_> = record.fields().iter().map(|field| given.remove(&*field.name)).collect();
        if let Some(stray) = json
            .members()
            .iter()
            .find(|member| given.contains_key(&*member.key))
            .filter(|_| self.spelling != Spelling::Default)
        {
            let fields = record.fields().iter().map(|field| &*field.name);
            return Err(Fault::no_such_field(&record.name, &stray.key, fields).in_field(&stray.key));
        }
        let datums = record.fields().iter().zip(values).map(|(field, value)| {
            let datum = match (value, &field.default) {
                (Some(value), _) => self.datum(&field.kind, value),
                (None, Some(default)) => {
                    let spelling = std::mem::replace(&mut self.spelling, Spelling::Default);
                    let datum = self.datum(&field.kind, default);
                    self.spelling = spelling;
                    datum
                }
                (None, None) => Err(Fault::new("it is missing, and has no default")),
            };
            datum.map_err(|fault| fault.in_field(&field.name))
        });
        datums.collect::<Result<_, _>>().map(Datum::Record)
    }
}

/// Avro writes a byte as the character with its number.
fn bytes(json: &Json, logical: Option<Logical>, size: Option<usize>) -> Result<Vec<u8>, Fault> {
    let raw: Option<Vec<u8>> =
        json.as_str().and_then(|text| text.chars().map(|letter| u8::try_from(letter).ok()).collect());
    let raw = raw.filter(|bytes| size.is_none_or(|size| bytes.len() == size));
    match logical.map(|logical| readable::parse_bytes(logical, size, json)) {
        Some(Ok(bytes)) => Ok(bytes),
        Some(Err(expected)) => raw
            .filter(|bytes| !looks_typed(bytes) && logical.is_some_and(|logical| readable::holds(logical, size, bytes)))
            .ok_or_else(|| Fault::expected(&format!("{expected} (or bytes, with --avro-json)"), json)),
        None => raw.ok_or_else(|| {
            Fault::expected(
                &format!(
                    "a string of {}characters up to U+00FF, one for each byte",
                    size.map(|size| format!("{size} ")).unwrap_or_default()
                ),
                json,
            )
        }),
    }
}

/// Such text is more likely a slip, as `12,50` or `£5` is, than bytes.
fn looks_typed(bytes: &[u8]) -> bool {
    let is_legible = |byte: &u8| byte.is_ascii_whitespace() || !char::from(*byte).is_control();
    bytes.iter().all(|byte| (b' '..=b'~').contains(byte))
        || (bytes.iter().any(u8::is_ascii_digit) && bytes.iter().all(is_legible))
}
