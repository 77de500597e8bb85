//! JSON to a value of a type.

use super::readable;
use crate::format::avro::datum::Datum;
use crate::format::avro::logical::Logical;
use crate::format::avro::model::{AvroSchema, Body, Named, Primitive, Shape, Type};
use crate::format::codec::{Fault, SPECIAL_FLOATS, parse_uuid};
use crate::model::json::{Json, Value, normal_number};
use crate::model::words::{last_segment, quoted};
use crate::model::{HashMap, MAX_DEPTH};

/// Unions of records are tried in turn, which can multiply at each level.
const SPARE_STEPS: usize = 1 << 20;
const STEPS_PER_BYTE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// Plain JSON, or Avro's JSON encoding wherever it is not also plain JSON of another meaning.
    Either,
    /// Avro's JSON encoding alone.
    Native,
    /// A field's default: as that, but with no names for a union's branches.
    Default,
}

pub fn datum(schema: &AvroSchema, kind: &Type, json: &Json, spelling: Spelling) -> Result<Datum, Fault> {
    let steps_left = SPARE_STEPS + STEPS_PER_BYTE * (json.span.end() - json.span.start());
    Converter { schema, spelling, steps_left, depth: 0 }.datum(kind, json)
}

struct Converter<'a> {
    schema: &'a AvroSchema,
    spelling: Spelling,
    steps_left: usize,
    depth: usize,
}

impl Converter<'_> {
    fn datum(&mut self, kind: &Type, json: &Json) -> Result<Datum, Fault> {
        // A union and its branch are one level of the message.
        if self.steps_left == 0 || self.depth > 2 * MAX_DEPTH {
            return Err(Fault::new("it is too deep, or fits its unions in too many ways; name their branches"));
        }
        (self.steps_left, self.depth) = (self.steps_left - 1, self.depth + 1);
        let datum = self.convert(kind, json);
        self.depth -= 1;
        datum
    }

    fn convert(&mut self, kind: &Type, json: &Json) -> Result<Datum, Fault> {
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
                    let position = symbols.iter().position(|symbol| Some(&*symbol.name) == json.as_str());
                    Datum::Enum(position.ok_or_else(|| {
                        Fault::expected(&format!("one of {}", quoted(symbols.iter().map(|symbol| &symbol.name))), json)
                    })?)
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

    /// The error is that of the branch that got furthest, if one got anywhere.
    fn union(&mut self, branches: &[Type], json: &Json) -> Result<Datum, Option<Fault>> {
        let named = |name: &str| {
            let position = |is_it: &dyn Fn(&str) -> bool| {
                branches.iter().position(|branch| is_it(self.schema.branch_name(branch)))
            };
            position(&|full| full == name).or_else(|| position(&|full| last_segment(full) == name))
        };
        let tagged =
            if let [only] = json.members() { named(&only.key).map(|index| (index, &only.value)) } else { None };
        let mut plain: Vec<_> = (0..branches.len())
            .filter(|_| self.spelling != Spelling::Native || matches!(json.value, Value::Null))
            .collect();
        if self.spelling == Spelling::Either {
            // No number goes to a branch that would round it while another can hold it, and no text to bytes.
            plain.sort_by_key(|index| {
                ["double", "float", "bytes"].iter().position(|name| *name == branches[*index].name())
            });
        }
        let mut furthest: Option<(usize, Fault)> = None;
        for (index, value) in tagged
            .filter(|_| self.spelling != Spelling::Default)
            .into_iter()
            .chain(plain.into_iter().map(|index| (index, json)))
        {
            match self.datum(&branches[index], value) {
                Ok(datum) => return Ok(Datum::Union(index, Box::new(datum))),
                Err(fault) => {
                    let is_only_choice = branches.iter().filter(|branch| branch.name() != "null").count() == 1
                        && branches[index].name() != "null";
                    let progress = fault.depth() + usize::from(is_only_choice || !std::ptr::eq(value, json));
                    if progress > furthest.as_ref().map_or(0, |(best, _)| *best) {
                        furthest = Some((progress, fault));
                    }
                }
            }
        }
        Err(furthest.map(|(_, fault)| fault))
    }

    fn record(&mut self, record: &Named, json: &Json) -> Result<Datum, Fault> {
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
