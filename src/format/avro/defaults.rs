//! Field defaults against their types.

use super::codec::readable;
use super::logical::Logical;
use super::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, address};
use super::rules::validity as rules;
use crate::format::codec::{SPECIAL_FLOATS, parse_uuid};
use crate::format::effort::{Allowance, brief, member_path};
use crate::model::json::{Json, Value};
use crate::model::{Finding, HashMap, HashSet, MAX_DEPTH};

/// Each use of a record, and each branch of a union, can multiply the values to look at.
const SPARE_STEPS: usize = 1 << 22;
const STEPS_PER_BYTE: usize = 4;
/// A union and its branch are one level, and a default takes in those of the fields that it leaves out.
const DEEPEST: usize = 4 * MAX_DEPTH;

/// A fixed may be far larger than its schema, so its default is judged with no more padding than this.
const MOST_PADDING: usize = 1 << 10;

/// The bytes of a default as Java reads them: `?` for a character that is no byte, and a fixed padded or cut to size.
pub fn bytes(text: &str, size: Option<usize>) -> Vec<u8> {
    let mut bytes: Vec<u8> = text.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect();
    bytes.resize(size.unwrap_or(bytes.len()), 0);
    bytes
}

/// Reports the defaults that do not fit. Returns the addresses of the fields whose defaults no reader could use.
pub fn check<'a>(
    schema: &'a AvroSchema,
    records: impl Iterator<Item = &'a Named>,
    findings: &mut Vec<Finding>,
) -> HashSet<usize> {
    let (mut checker, mut unusable) = (Checker::new(schema), HashSet::default());
    for (record, field) in records.flat_map(|record| record.fields().iter().map(move |field| (record, field))) {
        let Some(default) = &field.default else { continue };
        let misfit = checker.field(field, default);
        unusable.extend(misfit.filter(|misfit| misfit.java != Java::Copes).map(|_| address(field)));
        let (json, finding) = match misfit {
            Some(misfit) => (misfit.json, misfit.finding(schema, field)),
            None if checker.needs_later_branch(field, default) => (default, later_branch(field)),
            None => continue,
        };
        findings.push(finding.at(record.source.at(json.span)).path(member_path(&record.name, &field.name)));
    }
    unusable
}

fn later_branch(Field { name, .. }: &Field) -> Finding {
    let message = format!("the default of `{name}` fits a later branch of its union, which needs Avro 1.12");
    Finding::new(&rules::NOT_PORTABLE, message).fix("put the default's branch first, for older parsers")
}

/// The part of a default that does not fit.
#[derive(Clone, Copy)]
struct Misfit<'a> {
    json: &'a Json,
    why: Why<'a>,
    java: Java,
}

#[derive(Clone, Copy)]
enum Why<'a> {
    NoValueOf(&'a Type),
    NoSymbolOf(&'a Named),
    NoByte(char),
    NotOfSize(usize),
    Quoted,
    /// Its bytes are no value of the logical type, or its text is no UUID.
    NoLogicalValue(Logical),
    /// It spells a decimal's digits where its bytes belong.
    Digits(Logical),
    Lacks(&'a Field),
    /// It contains itself, or passes a limit.
    Endless,
}

/// What Java makes of a default that does not fit, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Java {
    Refuses,
    FailsOnUse,
    Copes,
}

impl Misfit<'_> {
    fn finding(self, schema: &AvroSchema, field: &Field) -> Finding {
        let value = self.json.brief();
        let reason = match self.why {
            Why::NoValueOf(kind) => format!("{value} is not a value of {}", schema.describe(kind)),
            Why::NoSymbolOf(named) => format!("{value} is no symbol of {}", brief(&named.name)),
            Why::NoByte(letter) => format!("`{letter}` is not a byte (\\u0000 to \\u00ff)"),
            Why::NotOfSize(size) => format!("{value} is not {size} bytes long"),
            Why::Quoted => format!("{value} is in quotes"),
            Why::NoLogicalValue(logical) => format!("{value} is no {logical}"),
            Why::Digits(logical) => format!("{value} is read as the bytes of a {logical}, not as its digits"),
            Why::Lacks(Field { name, default: None, .. }) => format!("it lacks `{}`", brief(name)),
            Why::Lacks(Field { name, .. }) => format!("it lacks `{}`, whose own default does not fit", brief(name)),
            Why::Endless => {
                format!("it contains itself, nests over {MAX_DEPTH} levels, or is far larger than its text")
            }
        };
        let rule = if self.java == Java::Refuses { &rules::INVALID_DEFAULT } else { &rules::DOUBTFUL_DEFAULT };
        let finding = Finding::new(rule, format!("the default of `{}` does not fit its type: {reason}", field.name));
        if let Why::Digits(Logical::Decimal { .. }) | Why::NoLogicalValue(Logical::Decimal { .. }) = self.why {
            return finding.fix(r#"give the unscaled number's bytes, each as a character: zero is "\u0000""#);
        }
        match field.default {
            Some(Json { value: Value::Null, .. }) => finding.fix("add \"null\" to its type, as a union's first branch"),
            _ => finding,
        }
    }
}

pub struct Checker<'a> {
    schema: &'a AvroSchema,
    /// By the addresses of a record and of a value. Unions of records would otherwise try a nested value an
    /// exponential number of times.
    records: HashMap<(usize, usize), Option<Misfit<'a>>>,
    steps: Allowance,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn new(schema: &'a AvroSchema) -> Self {
        let steps = Allowance(SPARE_STEPS + STEPS_PER_BYTE * schema.bytes);
        Self { schema, records: HashMap::default(), steps, depth: 0 }
    }

    /// The first branch that Java's parser accepts, even if its decoder then fails on the value.
    pub fn branch(&mut self, branches: &'a [Type], json: &'a Json) -> Option<&'a Type> {
        self.choose(branches, json).map(|(branch, _)| branch)
    }

    fn choose(&mut self, branches: &'a [Type], json: &'a Json) -> Option<(&'a Type, Option<Misfit<'a>>)> {
        let is_final = |misfit: Misfit| misfit.java != Java::Refuses || matches!(misfit.why, Why::Endless);
        branches
            .iter()
            .map(|branch| (branch, self.misfit(branch, json)))
            .find(|(_, misfit)| misfit.is_none_or(is_final))
    }

    fn needs_later_branch(&mut self, field: &'a Field, default: &'a Json) -> bool {
        field.kind.is_union()
            && field.kind.branches().first().is_some_and(|first| self.misfit(first, default).is_some())
    }

    /// Java parses a number in quotes only for a field that is a plain float or double.
    fn field(&mut self, field: &'a Field, json: &'a Json) -> Option<Misfit<'a>> {
        match (self.schema.shape(&field.kind), json.as_str()) {
            (Shape::Primitive(Primitive::Float | Primitive::Double), Some(text)) if SPECIAL_FLOATS.contains(&text) => {
                None
            }
            (Shape::Primitive(Primitive::Float | Primitive::Double), Some(text))
                if text.parse().is_ok_and(f64::is_finite) =>
            {
                Some(Misfit { json, why: Why::Quoted, java: Java::Copes })
            }
            _ => self.misfit(&field.kind, json),
        }
    }

    fn misfit(&mut self, kind: &'a Type, json: &'a Json) -> Option<Misfit<'a>> {
        if self.depth > DEEPEST || self.steps.spend(1).is_none() {
            return Some(endless(json));
        }
        self.depth += 1;
        let misfit = self.look_into(kind, json);
        self.depth -= 1;
        worst([misfit, self.logical_misfit(kind, json)].into_iter())
    }

    /// Java's parser does not look at logical types, so only the use of such a default goes wrong.
    fn logical_misfit(&self, kind: &Type, json: &'a Json) -> Option<Misfit<'a>> {
        let text = json.as_str()?;
        let logical = self.schema.logical(kind)?;
        let size = match self.schema.shape(kind) {
            Shape::Primitive(Primitive::Bytes) => None,
            Shape::Named(Named { body: Body::Fixed { size }, .. }) => Some(*size.min(&(text.len() + MOST_PADDING))),
            Shape::Primitive(Primitive::String) if parse_uuid(text).is_none() => {
                return Some(Misfit { json, why: Why::NoLogicalValue(logical), java: Java::Copes });
            }
            _ => return None,
        };
        let is_flawed = readable::flaw(&bytes(text, size), logical).is_some();
        let spells_digits = matches!(logical, Logical::Decimal { .. }) && readable::is_number(text);
        let why = if spells_digits { Why::Digits(logical) } else { Why::NoLogicalValue(logical) };
        let java = if is_flawed { Java::FailsOnUse } else { Java::Copes };
        (is_flawed || spells_digits).then_some(Misfit { json, why, java })
    }

    fn look_into(&mut self, kind: &'a Type, json: &'a Json) -> Option<Misfit<'a>> {
        let misfit = |java, why| Some(Misfit { json, why, java });
        let wrong = misfit(Java::Refuses, Why::NoValueOf(kind));
        let one_byte_each =
            |text: &str| misfit(Java::Copes, Why::NoByte(text.chars().find(|&letter| letter > '\u{ff}')?));
        match (self.schema.shape(kind), &json.value) {
            (Shape::Unknown, _) => None,
            (Shape::Primitive(Primitive::Bytes), Value::String(text)) => one_byte_each(text),
            (Shape::Primitive(primitive), _) if fits_primitive(primitive, json) => None,
            (Shape::Array(items), Value::Array(values)) => worst(values.iter().map(|value| self.misfit(items, value))),
            (Shape::Map(values), Value::Object(members)) => {
                worst(members.iter().map(|member| self.misfit(values, &member.value)))
            }
            (Shape::Union(branches), _) => self.choose(branches, json).map_or(wrong, |(_, misfit)| misfit),
            (Shape::Named(named), value) => match (&named.body, value) {
                (Body::Record { .. }, Value::Object(_)) => self.record(named, json),
                (Body::Enum { .. }, Value::String(text)) if named.symbol(text).is_some() => None,
                (Body::Enum { .. }, Value::String(_)) => misfit(Java::FailsOnUse, Why::NoSymbolOf(named)),
                (Body::Fixed { size }, Value::String(text)) if text.chars().count() == *size => one_byte_each(text),
                (Body::Fixed { size }, Value::String(_)) => misfit(Java::Copes, Why::NotOfSize(*size)),
                _ => wrong,
            },
            _ => wrong,
        }
    }

    fn record(&mut self, record: &'a Named, json: &'a Json) -> Option<Misfit<'a>> {
        // One empty object is as good as another.
        let is_empty = json.members().is_empty();
        let key = (address(record), if is_empty { 0 } else { address(json) });
        if let Some(known) = self.records.get(&key) {
            return known.map(|known| if is_empty { Misfit { json, ..known } } else { known });
        }
        // The memory of it costs more than a step.
        if self.steps.spend(8 + record.fields().len() + json.members().len()).is_none() {
            return Some(endless(json));
        }
        // This is the answer if the value is met again within itself.
        self.records.insert(key, Some(endless(json)));
        let given: HashMap<&str, &Json> = json.members().iter().map(|member| (&*member.key, &member.value)).collect();
        let misfit = worst(record.fields().iter().map(|field| match given.get(&*field.name) {
            Some(value) => self.misfit(&field.kind, value),
            None => self.left_out(field, json),
        }));
        self.records.insert(key, misfit);
        misfit
    }

    /// A field that `json` leaves out takes its own default.
    fn left_out(&mut self, field: &'a Field, json: &'a Json) -> Option<Misfit<'a>> {
        let lacks = |java| Some(Misfit { json, why: Why::Lacks(field), java });
        match field.default.as_ref().map(|default| self.field(field, default)) {
            None => lacks(Java::Refuses),
            Some(None | Some(Misfit { java: Java::Copes, .. })) => None,
            Some(Some(Misfit { why: Why::Endless, .. })) => Some(endless(json)),
            Some(Some(Misfit { java, .. })) => lacks(java),
        }
    }
}

fn endless(json: &Json) -> Misfit<'_> {
    Misfit { json, why: Why::Endless, java: Java::Refuses }
}

fn worst<'a>(misfits: impl Iterator<Item = Option<Misfit<'a>>>) -> Option<Misfit<'a>> {
    misfits.flatten().min_by_key(|misfit| misfit.java)
}

fn fits_primitive(primitive: Primitive, json: &Json) -> bool {
    match (primitive, &json.value) {
        (Primitive::Int, _) => json.as_integer().is_some_and(|number| i32::try_from(number).is_ok()),
        (Primitive::Long, _) => json.as_integer().is_some(),
        (Primitive::Null, Value::Null)
        | (Primitive::Boolean, Value::Bool(_))
        | (Primitive::Float | Primitive::Double, Value::Number(_))
        | (Primitive::String, Value::String(_)) => true,
        _ => false,
    }
}
