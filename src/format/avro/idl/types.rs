//! Reads the types of fields, parameters and results.

use super::{Fault, Reader, Stop, member, object, string};
use crate::format::avro::model::{Primitive, attribute};
use crate::format::avro::rules::validity as rules;
use crate::model::Span;
use crate::model::json::{Json, Member, Value};

/// The attributes of a JSON schema that no annotation on a type may set.
const RESERVED: [&str; 10] =
    ["type", "name", "namespace", "doc", "aliases", "fields", "symbols", "size", "items", "values"];

/// Each keyword for a logical type, with its underlying type and its name in JSON.
pub const LOGICAL_KEYWORDS: [(&str, &str, &str); 5] = [
    ("date", "int", "date"),
    ("time_ms", "int", "time-millis"),
    ("timestamp_ms", "long", "timestamp-millis"),
    ("local_timestamp_ms", "long", "local-timestamp-millis"),
    ("uuid", "string", "uuid"),
];

/// A type as it is written. Where `?` puts null in the union depends on the default, which comes later.
#[derive(Clone)]
pub struct WrittenType {
    json: Json,
    question_mark: Option<Span>,
}

impl WrittenType {
    pub fn into_json(self, default: Option<&Json>) -> Json {
        let Some(question_mark) = self.question_mark else { return self.json };
        let span = self.json.span.to(question_mark);
        let null = string("null", question_mark);
        let is_null_first = default.is_none_or(|default| matches!(default.value, Value::Null));
        let branches = if is_null_first { [null, self.json] } else { [self.json, null] };
        Json { span, ..Json::array(branches) }
    }
}

impl Reader<'_> {
    /// Reads a type with the annotations in front of it.
    pub(super) fn annotated_type(&mut self) -> Result<WrittenType, Stop> {
        let start = self.peek(0).span;
        let annotations = self.annotations()?;
        let mut written = self.plain_type()?;
        if annotations.is_empty() || self.refuse_annotated_name(&written, &annotations) {
            return Ok(written);
        }
        let annotations = self.without_reserved(annotations, &RESERVED);
        let span = start.to(written.json.span);
        let mut members = match written.json.value {
            Value::Object(members) => members,
            // A union has no attributes in JSON, so Java drops them.
            Value::Array(_) => {
                self.warn_of_logical_union(&annotations);
                return Ok(written);
            }
            _ => vec![member("type", written.json)],
        };
        self.add_annotations(&mut members, annotations);
        written.json = object(members, span);
        Ok(written)
    }

    /// Reports annotations in front of the name of a type, and returns whether there are any.
    pub(super) fn refuse_annotated_name(&mut self, written: &WrittenType, annotations: &[Member]) -> bool {
        let name = written.json.as_str().filter(|name| Primitive::named(name).is_none());
        let Some((name, first)) = name.zip(annotations.first()) else { return false };
        let message = format!("Java refuses `@{}` in front of the name of a type, `{name}`", first.key);
        let fix = "annotate the type's declaration, or put a field's annotation between its type and its name";
        self.faults.push(Fault::new(&rules::INVALID_ATTRIBUTE, first.key_span, message, fix));
        true
    }

    fn warn_of_logical_union(&mut self, annotations: &[Member]) {
        if let Some(annotation) = attribute(annotations, "logicalType") {
            let message = "`@logicalType` on a union has no effect";
            let fix = "move it into the union, in front of the branch";
            self.faults.push(Fault::new(&rules::MISPLACED_LOGICAL_TYPE, annotation.span(), message, fix));
        }
    }

    /// Adds annotations to a type's attributes. One may repeat what a keyword such as `date` says, but not change it.
    pub(super) fn add_annotations(&mut self, members: &mut Vec<Member>, annotations: Vec<Member>) {
        let implied = members.len();
        for annotation in annotations {
            match attribute(&members[..implied], &annotation.key) {
                None => members.push(annotation),
                Some(own) if own.value == annotation.value => {}
                Some(own) => {
                    let message = format!("the type's `{}` is {} already", own.key, own.value.brief());
                    let fix = "annotate the underlying type instead, such as `long`";
                    self.faults.push(Fault::new(&rules::INVALID_ATTRIBUTE, annotation.span(), message, fix));
                }
            }
        }
        // Java writes out the scale of a decimal.
        let is_decimal = attribute(members, "logicalType").is_some_and(|own| own.value.as_str() == Some("decimal"));
        let precision = attribute(members, "precision").map(Member::span);
        if let Some(span) = precision.filter(|_| is_decimal && attribute(members, "scale").is_none()) {
            members.push(member("scale", Json { span, ..Json::number(0) }));
        }
    }

    pub(super) fn plain_type(&mut self) -> Result<WrittenType, Stop> {
        let keyword = self.peek_text(0);
        let opening = self.peek_text(1);
        let json = match (keyword, opening) {
            ("array", "<") => self.collection("array", "items")?,
            ("map", "<") => self.collection("map", "values")?,
            ("union", "{") => self.union()?,
            _ => {
                let json = if (keyword, opening) == ("decimal", "(") { self.decimal()? } else { self.one_word_type()? };
                let next = self.peek(0).span;
                return Ok(WrittenType { json, question_mark: self.eat("?").then_some(next) });
            }
        };
        if self.peek_text(0) == "?" {
            let message = "`?` can follow only a primitive type or a name";
            return Err(Stop::syntax(self.peek(0).span, message, "write `union { null, … }`"));
        }
        Ok(WrittenType { json, question_mark: None })
    }

    fn inner_type(&mut self) -> Result<Json, Stop> {
        Ok(self.nested(Self::annotated_type)?.into_json(None))
    }

    fn collection(&mut self, keyword: &str, key: &str) -> Result<Json, Stop> {
        let start = self.advance();
        self.expect("<")?;
        let inner = self.inner_type()?;
        self.expect(">")?;
        Ok(object(vec![member("type", string(keyword, start)), member(key, inner)], self.since(start)))
    }

    fn union(&mut self) -> Result<Json, Stop> {
        let start = self.advance();
        self.expect("{")?;
        let branches = self.separated(Self::inner_type)?;
        self.expect("}")?;
        Ok(Json { span: self.since(start), ..Json::array(branches) })
    }

    fn decimal(&mut self) -> Result<Json, Stop> {
        let start = self.advance();
        self.expect("(")?;
        let precision = self.integer("a precision")?;
        let scale = if self.eat(",") { self.integer("a scale")? } else { Json { span: start, ..Json::number(0) } };
        self.expect(")")?;
        let span = self.since(start);
        let is_valid = |(precision, scale): (i64, i64)| {
            (1..=i64::from(i32::MAX)).contains(&precision) && (0..=precision).contains(&scale)
        };
        if !precision.as_integer().zip(scale.as_integer()).is_some_and(is_valid) {
            let message = format!("no decimal has the precision {precision} and the scale {scale}");
            let fix = "give a precision of 1 or more, and a scale from 0 to the precision";
            self.faults.push(Fault::new(&rules::INVALID_TYPE, span, message, fix));
        }
        let mut members = logical_type("bytes", "decimal", start);
        members.extend([member("precision", precision), member("scale", scale)]);
        Ok(object(members, span))
    }

    /// Reads a primitive type, the keyword of a logical type, or a name.
    fn one_word_type(&mut self) -> Result<Json, Stop> {
        let word = self.peek_text(0);
        let name = self.name("a type")?;
        Ok(match LOGICAL_KEYWORDS.iter().find(|(keyword, ..)| *keyword == word) {
            Some((_, underlying, logical)) => object(logical_type(underlying, logical, name.span), name.span),
            None => name,
        })
    }
}

fn logical_type(underlying: &str, logical: &str, span: Span) -> Vec<Member> {
    vec![member("type", string(underlying, span)), member("logicalType", string(logical, span))]
}
