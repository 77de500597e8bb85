//! Checks that the default of each field is a value of the field's type.

use super::codec::readable;
use super::logical::Logical;
use super::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, address};
use super::notation::Notation;
use super::rules::validity as rules;
use crate::format::codec::{SPECIAL_FLOATS, parse_uuid};
use crate::format::effort::{Allowance, brief, member_path};
use crate::model::json::{Json, Value};
use crate::model::{Finding, HashMap, HashSet, MAX_DEPTH};

/// The work limit. Each use of a record, and each branch of a union, can multiply the values to look at.
const BASE_STEPS: usize = 1 << 22;
const STEPS_PER_BYTE: usize = 4;
/// The recursion limit. It is above `MAX_DEPTH` because a union and its branch are one level of JSON, and because a
/// default includes the defaults of the fields that it leaves out.
const MAX_RECURSION: usize = 4 * MAX_DEPTH;

/// A fixed may be far larger than its schema, so its default is judged with no more padding than this.
const MAX_PADDING: usize = 1 << 10;

/// Returns the bytes of a default as Java reads them: `?` for a character that is no byte, and a fixed padded or cut to
/// size.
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
    let mut checker = DefaultChecker::new(schema);
    let mut unusable = HashSet::default();
    for (record, field) in records.flat_map(|record| record.fields().iter().map(move |field| (record, field))) {
        let Some(default) = &field.default else { continue };
        let mismatch = checker.field(field, default);
        if mismatch.is_some_and(|mismatch| mismatch.java != JavaOutcome::Tolerates) {
            unusable.insert(address(field));
        }
        let (json, finding) = match mismatch {
            Some(mismatch) => (mismatch.json, mismatch.finding(schema, field, record.notation)),
            None if checker.needs_later_branch(field, default) => (default, later_branch_finding(field)),
            None => continue,
        };
        findings.push(finding.at(record.source.at(json.span)).path(member_path(&record.name, &field.name)));
    }
    unusable
}

fn later_branch_finding(Field { name, .. }: &Field) -> Finding {
    let message = format!("the default of `{name}` fits a later branch of its union, which needs Avro 1.12");
    Finding::new(&rules::NOT_PORTABLE, message).fix("put the default's branch first, for older parsers")
}

/// The part of a default that does not fit its type, and why.
#[derive(Clone, Copy)]
struct Mismatch<'a> {
    json: &'a Json,
    cause: Reason<'a>,
    java: JavaOutcome,
}

#[derive(Clone, Copy)]
enum Reason<'a> {
    NotAValueOf(&'a Type),
    NotASymbolOf(&'a Named),
    NotAByte(char),
    WrongSize(usize),
    QuotedNumber,
    /// Its bytes are no value of the logical type, or its text is no UUID.
    NoLogicalValue(Logical),
    /// It spells a decimal's digits where its bytes belong.
    DigitsInsteadOfBytes(Logical),
    MissingField(&'a Field),
    /// The default contains itself, or passes a limit on depth or work.
    Unbounded,
}

/// What Java does with a default that does not fit, from the worst outcome to the mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum JavaOutcome {
    Refuses,
    FailsOnUse,
    Tolerates,
}

impl Mismatch<'_> {
    fn finding(self, schema: &AvroSchema, field: &Field, notation: Notation) -> Finding {
        let value = self.json.brief();
        let reason = match self.cause {
            Reason::NotAValueOf(kind) => format!("{value} is not a value of {}", schema.describe(kind)),
            Reason::NotASymbolOf(named) => format!("{value} is no symbol of {}", brief(&named.name)),
            Reason::NotAByte(letter) => format!("`{letter}` is not a byte (\\u0000 to \\u00ff)"),
            Reason::WrongSize(size) => format!("{value} is not {size} bytes long"),
            Reason::QuotedNumber => format!("{value} is in quotes"),
            Reason::NoLogicalValue(logical) => format!("{value} is no {logical}"),
            Reason::DigitsInsteadOfBytes(logical) => {
                format!("{value} is read as the bytes of a {logical}, not as its digits")
            }
            Reason::MissingField(Field { name, default: None, .. }) => format!("it lacks `{}`", brief(name)),
            Reason::MissingField(Field { name, .. }) => {
                format!("it lacks `{}`, whose own default does not fit", brief(name))
            }
            Reason::Unbounded => {
                format!("it contains itself, nests over {MAX_DEPTH} levels, or is far larger than its text")
            }
        };
        let rule = if self.java == JavaOutcome::Refuses { &rules::INVALID_DEFAULT } else { &rules::DOUBTFUL_DEFAULT };
        let finding = Finding::new(rule, format!("the default of `{}` does not fit its type: {reason}", field.name));
        if let Reason::DigitsInsteadOfBytes(Logical::Decimal { .. }) | Reason::NoLogicalValue(Logical::Decimal { .. }) =
            self.cause
        {
            return finding.fix(r#"give the unscaled number's bytes, each as a character: zero is "\u0000""#);
        }
        match field.default {
            Some(Json { value: Value::Null, .. }) => finding.fix(notation.pick(
                "add \"null\" to its type, as a union's first branch",
                "make its type optional, as in `string?` or `union { null, … }`",
            )),
            _ => finding,
        }
    }
}

/// Checks defaults against their types as Java does, within a limit on work.
pub struct DefaultChecker<'a> {
    schema: &'a AvroSchema,
    /// Cached results, by the addresses of a record and of a value. Unions of records would otherwise try a nested
    /// value an exponential number of times.
    records: HashMap<(usize, usize), Option<Mismatch<'a>>>,
    steps: Allowance,
    depth: usize,
}

impl<'a> DefaultChecker<'a> {
    pub fn new(schema: &'a AvroSchema) -> Self {
        let steps = Allowance(BASE_STEPS + STEPS_PER_BYTE * schema.bytes);
        Self { schema, records: HashMap::default(), steps, depth: 0 }
    }

    /// Returns the first branch for which Java's parser accepts the default, even if its decoder then fails on it.
    pub fn branch(&mut self, branches: &'a [Type], json: &'a Json) -> Option<&'a Type> {
        self.choose(branches, json).map(|(branch, _)| branch)
    }

    fn choose(&mut self, branches: &'a [Type], json: &'a Json) -> Option<(&'a Type, Option<Mismatch<'a>>)> {
        let is_final =
            |mismatch: Mismatch| mismatch.java != JavaOutcome::Refuses || matches!(mismatch.cause, Reason::Unbounded);
        branches
            .iter()
            .map(|branch| (branch, self.mismatch(branch, json)))
            .find(|(_, mismatch)| mismatch.is_none_or(is_final))
    }

    fn needs_later_branch(&mut self, field: &'a Field, default: &'a Json) -> bool {
        field.kind.is_union()
            && field.kind.branches().first().is_some_and(|first| self.mismatch(first, default).is_some())
    }

    /// Checks a field's default. Java parses a number in quotes only for a field that is a plain float or double.
    fn field(&mut self, field: &'a Field, json: &'a Json) -> Option<Mismatch<'a>> {
        match (self.schema.shape(&field.kind), json.as_str()) {
            (Shape::Primitive(Primitive::Float | Primitive::Double), Some(text)) if SPECIAL_FLOATS.contains(&text) => {
                None
            }
            (Shape::Primitive(Primitive::Float | Primitive::Double), Some(text))
                if text.parse().is_ok_and(f64::is_finite) =>
            {
                Some(Mismatch { json, cause: Reason::QuotedNumber, java: JavaOutcome::Tolerates })
            }
            _ => self.mismatch(&field.kind, json),
        }
    }

    fn mismatch(&mut self, kind: &'a Type, json: &'a Json) -> Option<Mismatch<'a>> {
        if self.depth > MAX_RECURSION || self.steps.spend(1).is_none() {
            return Some(unbounded(json));
        }
        self.depth += 1;
        let mismatch = self.underlying_mismatch(kind, json);
        self.depth -= 1;
        worst([mismatch, self.logical_mismatch(kind, json)].into_iter())
    }

    /// Checks a default against its logical type. Java's parser ignores logical types, so only the use of such a
    /// default goes wrong.
    fn logical_mismatch(&self, kind: &Type, json: &'a Json) -> Option<Mismatch<'a>> {
        let text = json.as_str()?;
        let logical = self.schema.logical(kind)?;
        let size = match self.schema.shape(kind) {
            Shape::Primitive(Primitive::Bytes) => None,
            Shape::Named(Named { body: Body::Fixed { size }, .. }) => Some(*size.min(&(text.len() + MAX_PADDING))),
            Shape::Primitive(Primitive::String) if parse_uuid(text).is_none() => {
                return Some(Mismatch { json, cause: Reason::NoLogicalValue(logical), java: JavaOutcome::Tolerates });
            }
            _ => return None,
        };
        let is_invalid = readable::logical_error(&bytes(text, size), logical).is_some();
        let spells_digits = matches!(logical, Logical::Decimal { .. }) && readable::is_number(text);
        let cause = if spells_digits { Reason::DigitsInsteadOfBytes(logical) } else { Reason::NoLogicalValue(logical) };
        let java = if is_invalid { JavaOutcome::FailsOnUse } else { JavaOutcome::Tolerates };
        (is_invalid || spells_digits).then_some(Mismatch { json, cause, java })
    }

    fn underlying_mismatch(&mut self, kind: &'a Type, json: &'a Json) -> Option<Mismatch<'a>> {
        let mismatch = |java, cause| Some(Mismatch { json, cause, java });
        let wrong = mismatch(JavaOutcome::Refuses, Reason::NotAValueOf(kind));
        let one_byte_each = |text: &str| {
            mismatch(JavaOutcome::Tolerates, Reason::NotAByte(text.chars().find(|&letter| letter > '\u{ff}')?))
        };
        match (self.schema.shape(kind), &json.value) {
            (Shape::Unknown, _) => None,
            (Shape::Primitive(Primitive::Bytes), Value::String(text)) => one_byte_each(text),
            (Shape::Primitive(primitive), _) if fits_primitive(primitive, json) => None,
            (Shape::Array(items), Value::Array(values)) => {
                worst(values.iter().map(|value| self.mismatch(items, value)))
            }
            (Shape::Map(values), Value::Object(members)) => {
                worst(members.iter().map(|member| self.mismatch(values, &member.value)))
            }
            (Shape::Union(branches), _) => self.choose(branches, json).map_or(wrong, |(_, mismatch)| mismatch),
            (Shape::Named(named), value) => match (&named.body, value) {
                (Body::Record { .. }, Value::Object(_)) => self.record(named, json),
                (Body::Enum { .. }, Value::String(text)) if named.symbol(text).is_some() => None,
                (Body::Enum { .. }, Value::String(_)) => mismatch(JavaOutcome::FailsOnUse, Reason::NotASymbolOf(named)),
                (Body::Fixed { size }, Value::String(text)) if text.chars().count() == *size => one_byte_each(text),
                (Body::Fixed { size }, Value::String(_)) => mismatch(JavaOutcome::Tolerates, Reason::WrongSize(*size)),
                _ => wrong,
            },
            _ => wrong,
        }
    }

    fn record(&mut self, record: &'a Named, json: &'a Json) -> Option<Mismatch<'a>> {
        // All empty objects share one cache entry.
        let is_empty = json.members().is_empty();
        let key = (address(record), if is_empty { 0 } else { address(json) });
        if let Some(known) = self.records.get(&key) {
            return known.map(|known| if is_empty { Mismatch { json, ..known } } else { known });
        }
        // A cache entry costs more than a step, because of its memory.
        if self.steps.spend(8 + record.fields().len() + json.members().len()).is_none() {
            return Some(unbounded(json));
        }
        // This is the answer if the value is met again within itself.
        self.records.insert(key, Some(unbounded(json)));
        let given: HashMap<&str, &Json> = json.members().iter().map(|member| (&*member.key, &member.value)).collect();
        let mismatch = worst(record.fields().iter().map(|field| match given.get(&*field.name) {
            Some(value) => self.mismatch(&field.kind, value),
            None => self.omitted_field(field, json),
        }));
        self.records.insert(key, mismatch);
        mismatch
    }

    /// Checks a field that the object `json` leaves out, and that therefore takes its own default.
    fn omitted_field(&mut self, field: &'a Field, json: &'a Json) -> Option<Mismatch<'a>> {
        let lacks = |java| Some(Mismatch { json, cause: Reason::MissingField(field), java });
        match field.default.as_ref().map(|default| self.field(field, default)) {
            None => lacks(JavaOutcome::Refuses),
            Some(None | Some(Mismatch { java: JavaOutcome::Tolerates, .. })) => None,
            Some(Some(Mismatch { cause: Reason::Unbounded, .. })) => Some(unbounded(json)),
            Some(Some(Mismatch { java, .. })) => lacks(java),
        }
    }
}

fn unbounded(json: &Json) -> Mismatch<'_> {
    Mismatch { json, cause: Reason::Unbounded, java: JavaOutcome::Refuses }
}

fn worst<'a>(mismatches: impl Iterator<Item = Option<Mismatch<'a>>>) -> Option<Mismatch<'a>> {
    mismatches.flatten().min_by_key(|mismatch| mismatch.java)
}

fn fits_primitive(primitive: Primitive, json: &Json) -> bool {
    match (primitive, &json.value) {
        (Primitive::Int, _) => json.as_integer().is_some_and(|number| i32::try_from(number).is_ok()),
        (Primitive::Long, _) => json.as_integer().is_some(),
        // IDL writes NaN and the infinities without quotes, which take two bytes.
        (_, Value::String(text))
            if SPECIAL_FLOATS.contains(&&**text) && json.span.end() - json.span.start() <= text.len() + 1 =>
        {
            matches!(primitive, Primitive::Float | Primitive::Double)
        }
        (Primitive::Null, Value::Null)
        | (Primitive::Boolean, Value::Bool(_))
        | (Primitive::Float | Primitive::Double, Value::Number(_))
        | (Primitive::String, Value::String(_)) => true,
        _ => false,
    }
}
