//! Field defaults against their types.

use super::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type};
use super::rules::validity as rules;
use crate::model::json::{Json, Value};
use crate::model::{Finding, HashMap, Span};

pub fn check<'a>(schema: &'a AvroSchema, record: &'a Named) -> impl Iterator<Item = Finding> + 'a {
    record.fields().iter().filter_map(move |field| {
        let (span, finding) = check_field(schema, field)?;
        Some(finding.at(record.source.at(span)).path(format!("{}.{}", record.name, field.name)))
    })
}

/// The field's default, unless it is one that no reader could use.
pub fn usable<'a>(schema: &AvroSchema, field: &'a Field) -> Option<&'a Json> {
    field.default.as_ref().filter(|default| fits(schema, &field.kind, default))
}

pub fn fits(schema: &AvroSchema, kind: &Type, json: &Json) -> bool {
    Checker::new(schema).misfit(kind, json).is_none_or(|misfit| misfit.java == Java::Copes)
}

fn check_field(schema: &AvroSchema, field: &Field) -> Option<(Span, Finding)> {
    let default = field.default.as_ref()?;
    let mut checker = Checker::new(schema);
    let name = &field.name;
    if let Some(Misfit { span, reason, java }) = checker.misfit(&field.kind, default) {
        let rule = if java != Java::Refuses { &rules::DOUBTFUL_DEFAULT } else { &rules::INVALID_DEFAULT };
        let finding = Finding::new(rule, format!("the default of `{name}` does not fit its type: {reason}"));
        let wants_null = matches!(default.value, Value::Null);
        return Some((
            span,
            if wants_null { finding.fix("add \"null\" to its type, as a union's first branch") } else { finding },
        ));
    }
    let first = field.kind.branches().first()?;
    if field.kind.is_union() && checker.misfit(first, default).is_some() {
        let message = format!("the default of `{name}` fits a later branch of its union, which needs Avro 1.12");
        let fix = "put the default's branch first, for older parsers";
        return Some((default.span, Finding::new(&rules::NOT_PORTABLE, message).fix(fix)));
    }
    None
}

#[derive(Clone)]
struct Misfit {
    span: Span,
    reason: String,
    java: Java,
}

/// What Java makes of a default that does not fit, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Java {
    Refuses,
    FailsOnUse,
    Copes,
}

struct Checker<'a> {
    schema: &'a AvroSchema,
    /// Unions of records would otherwise try a nested value an exponential number of times.
    records: HashMap<(*const Named, *const Json), Option<Misfit>>,
}

impl<'a> Checker<'a> {
    fn new(schema: &'a AvroSchema) -> Self {
        Self { schema, records: HashMap::default() }
    }

    fn misfit(&mut self, kind: &Type, json: &Json) -> Option<Misfit> {
        let schema = self.schema;
        let misfit = |java, reason| Some(Misfit { span: json.span, reason, java });
        let wrong = || misfit(Java::Refuses, format!("{} is not a value of {}", json.brief(), schema.describe(kind)));
        let one_byte_each = |text: &str| match text.chars().find(|&letter| letter > '\u{ff}') {
            Some(letter) => misfit(Java::Copes, format!("`{letter}` is not a byte (\\u0000 to \\u00ff)")),
            None => None,
        };
        match (schema.shape(kind), &json.value) {
            (Shape::Unknown, _) => None,
            (Shape::Primitive(Primitive::Bytes), Value::String(text)) => one_byte_each(text),
            (Shape::Primitive(Primitive::Float | Primitive::Double), Value::String(text)) => match &**text {
                "NaN" | "Infinity" | "-Infinity" => None,
                _ if text.parse::<f64>().is_ok_and(f64::is_finite) => {
                    misfit(Java::Copes, format!("{json} is in quotes"))
                }
                _ => wrong(),
            },
            (Shape::Primitive(primitive), _) if fits_primitive(primitive, json) => None,
            (Shape::Array(items), Value::Array(values)) => worst(values.iter().map(|value| self.misfit(items, value))),
            (Shape::Map(values), Value::Object(members)) => {
                worst(members.iter().map(|member| self.misfit(values, &member.value)))
            }
            (Shape::Union(branches), _) => {
                // Java parses a quoted number only for a field that is a plain float or double.
                let is_quoted_number =
                    |branch: &Type| json.as_str().is_some() && matches!(branch.name(), "float" | "double");
                let candidates = branches.iter().filter(|branch| !is_quoted_number(branch));
                let misfits: Vec<Misfit> = candidates.map(|branch| self.misfit(branch, json)).collect::<Option<_>>()?;
                misfits.into_iter().find(|misfit| misfit.java != Java::Refuses).or_else(wrong)
            }
            (Shape::Named(named), value) => match (&named.body, value) {
                (Body::Record { .. }, Value::Object(_)) => self.record(named, json),
                (Body::Enum { symbols, .. }, Value::String(text))
                    if symbols.iter().any(|symbol| symbol.name == *text) =>
                {
                    None
                }
                (Body::Enum { .. }, Value::String(_)) => {
                    misfit(Java::FailsOnUse, format!("{} is no symbol of {}", json.brief(), named.name))
                }
                (Body::Fixed { size }, Value::String(text)) if text.chars().count() == *size => one_byte_each(text),
                (Body::Fixed { size }, Value::String(_)) => {
                    misfit(Java::Copes, format!("{} is not {size} bytes long", json.brief()))
                }
                _ => wrong(),
            },
            _ => wrong(),
        }
    }

    fn record(&mut self, record: &Named, json: &Json) -> Option<Misfit> {
        let key = (std::ptr::from_ref(record), std::ptr::from_ref(json));
        if let Some(known) = self.records.get(&key) {
            return known.clone();
        }
        let given: HashMap<&str, &Json> = json.members().iter().map(|member| (&*member.key, &member.value)).collect();
        let misfit = worst(record.fields().iter().map(|field| match given.get(&*field.name) {
            Some(value) => self.misfit(&field.kind, value),
            None if field.default.is_some() => None,
            None => Some(Misfit { span: json.span, reason: format!("it lacks `{}`", field.name), java: Java::Refuses }),
        }));
        self.records.insert(key, misfit.clone());
        misfit
    }
}

fn worst(misfits: impl Iterator<Item = Option<Misfit>>) -> Option<Misfit> {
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
