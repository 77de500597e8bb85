//! JSON to a value of a type.

use super::{ambiguity, scalar};
use crate::format::avro::datum::Datum;
use crate::format::avro::defaults::{self, Checker};
use crate::format::avro::logical::Logical;
use crate::format::avro::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, address};
use crate::format::codec::{Fault, quoted_integer};
use crate::format::effort::{Allowance, brief, first_few, weight};
use crate::model::json::{Json, Value};
use crate::model::words::last_segment;
use crate::model::{HashMap, MAX_DEPTH};

/// Unions of records are tried in turn, and defaults take in other defaults. Both can multiply at each level.
const SPARE_STEPS: usize = 1 << 20;
const STEPS_PER_BYTE: usize = 64;
const DEFAULT_STEPS_PER_BYTE: usize = 16;
const PADDING_PER_STEP: usize = 16;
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

/// What becomes of an integer in quotes.
#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    Taken,
    /// A union is looking for a branch that takes the value as it stands.
    Refused,
    /// The same, and one has been refused.
    Met,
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
    quotes: Quotes,
    checker: Checker<'a>,
    /// The branch of a default, by the addresses of the union and of the value.
    default_branches: HashMap<(usize, usize), Option<usize>>,
}

impl<'a> Converter<'a> {
    /// For so many bytes of JSON in all.
    pub fn new(schema: &'a AvroSchema, spelling: Spelling, bytes: usize) -> Self {
        let steps = Allowance(SPARE_STEPS + STEPS_PER_BYTE * bytes);
        let default_steps = Allowance(SPARE_STEPS + DEFAULT_STEPS_PER_BYTE * bytes);
        Self {
            schema,
            spelling,
            steps,
            default_steps,
            depth: 0,
            branch_names: HashMap::default(),
            quotes: Quotes::Taken,
            checker: Checker::new(schema),
            default_branches: HashMap::default(),
        }
    }

    fn steps(&mut self) -> &mut Allowance {
        if self.spelling == Spelling::Default { &mut self.default_steps } else { &mut self.steps }
    }

    fn datum(&mut self, kind: &'a Type, json: &'a Json) -> Result<Datum, Fault> {
        let is_spent = self.steps().spend(1 + json.as_str().map_or(0, weight)).is_none();
        if self.default_steps.is_spent() {
            return Err(oversized_defaults());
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

    fn convert(&mut self, kind: &'a Type, json: &'a Json) -> Result<Datum, Fault> {
        let (schema, logical) = (self.schema, self.schema.logical(kind).filter(|_| self.spelling == Spelling::Either));
        let wrong =
            || Fault::expected(&logical.map_or_else(|| schema.describe(kind), |logical| logical.to_string()), json);
        Ok(match (schema.shape(kind), &json.value) {
            (Shape::Primitive(Primitive::Bytes), _) => Datum::Bytes(self.bytes(json, logical, None)?),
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
                (Body::Fixed { size }, _) => Datum::Fixed(self.bytes(json, logical, Some(*size))?),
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

    fn primitive(&mut self, primitive: Primitive, logical: Option<Logical>, json: &Json) -> Option<Datum> {
        if self.spelling == Spelling::Default {
            return scalar::default_primitive(primitive, json);
        }
        scalar::primitive(primitive, logical, json).or_else(|| self.quoted_integer(primitive, logical, json))
    }

    /// Programs put longs in quotes, since JavaScript would round them.
    fn quoted_integer(&mut self, primitive: Primitive, logical: Option<Logical>, json: &Json) -> Option<Datum> {
        // For a date, `"20300131"` is more likely that day than a count of days.
        let is_count = primitive == Primitive::Long || (primitive == Primitive::Int && logical.is_none());
        let number = quoted_integer(json).filter(|_| is_count && self.spelling == Spelling::Either)?;
        if self.quotes != Quotes::Taken {
            self.quotes = Quotes::Met;
            return None;
        }
        scalar::integer(primitive, number)
    }

    fn bytes(&mut self, json: &Json, logical: Option<Logical>, size: Option<usize>) -> Result<Vec<u8>, Fault> {
        let Some(text) = json.as_str().filter(|_| self.spelling == Spelling::Default) else {
            return scalar::bytes(json, logical, size);
        };
        // A short default is padded to the size of its fixed.
        self.default_steps.spend(size.unwrap_or(0) / PADDING_PER_STEP).ok_or_else(oversized_defaults)?;
        Ok(defaults::bytes(text, size))
    }

    /// The value of a field that was not written. It is usable here exactly if it is for `check`.
    pub fn default_of(&mut self, field: &'a Field) -> Option<Result<Datum, Fault>> {
        let default = field.default.as_ref()?;
        let spelling = std::mem::replace(&mut self.spelling, Spelling::Default);
        let datum = self.datum(&field.kind, default);
        self.spelling = spelling;
        if datum.is_ok() && self.schema.usable_default(field).is_none() {
            return Some(Err(Fault::new("the default does not fit its type; `schemactl validate` says why")));
        }
        Some(datum)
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
            Spelling::Either => plain.sort_by_key(|index| ambiguity::rank(&branches[*index])),
            _ => {}
        }
        plain
    }

    /// The error is that of the branch that got furthest, if one got anywhere.
    fn union(&mut self, branches: &'a [Type], json: &'a Json) -> Result<Datum, Option<Fault>> {
        if self.spelling == Spelling::Default {
            return self.default_union(branches, json);
        }
        let has_choice = branches.iter().filter(|branch| branch.name() != "null").nth(1).is_some();
        if self.quotes != Quotes::Taken || !has_choice {
            return self.first_fit(branches, json);
        }
        // `"7"` is a long only where no branch takes it as a string.
        self.quotes = Quotes::Refused;
        let datum = self.first_fit(branches, json);
        let met_quotes = std::mem::replace(&mut self.quotes, Quotes::Taken) == Quotes::Met;
        if datum.is_err() && met_quotes { self.first_fit(branches, json) } else { datum }
    }

    /// A default takes the branch that `check` has judged it by.
    fn default_union(&mut self, branches: &'a [Type], json: &'a Json) -> Result<Datum, Option<Fault>> {
        let key = (branches.as_ptr().addr(), address(json));
        let index = *self.default_branches.entry(key).or_insert_with(|| {
            let chosen = self.checker.branch(branches, json)?;
            branches.iter().position(|branch| std::ptr::eq(branch, chosen))
        });
        let Some(index) = index else { return Err(None) };
        Ok(Datum::Union(index, Box::new(self.datum(&branches[index], json)?)))
    }

    fn first_fit(&mut self, branches: &'a [Type], json: &'a Json) -> Result<Datum, Option<Fault>> {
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

    fn record(&mut self, record: &'a Named, json: &'a Json) -> Result<Datum, Fault> {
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
        // Before any value is converted, so that a union passes over the wrong record at once.
        let mut pairs = record.fields().iter().zip(&values);
        if let Some((field, _)) = pairs.find(|(field, value)| value.is_none() && field.default.is_none()) {
            return Err(missing().in_field(&field.name));
        }
        let datums = record.fields().iter().zip(values).map(|(field, value)| {
            let datum = match value {
                Some(value) => self.datum(&field.kind, value),
                None => self.default_of(field).unwrap_or_else(|| Err(missing())),
            };
            datum.map_err(|fault| fault.in_field(&field.name))
        });
        datums.collect::<Result<_, _>>().map(Datum::Record)
    }
}

fn missing() -> Fault {
    Fault::new("it is missing, and has no default")
}

fn oversized_defaults() -> Fault {
    Fault::new("its defaults are far larger than its text")
}
