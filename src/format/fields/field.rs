//! Turns one field into its normalized spelling and its JSON Schema.

use super::parse::Parser;
use super::rules;
use super::types::{self, COMMON_KEYS, FIELD_KEYS, TYPES, Type};
use crate::model::Span;
use crate::model::json::{Json, Member, Value, normal_number};
use crate::model::words::nearest;
use std::collections::BTreeMap;

const MAX_DIGITS: i64 = 100;
const BOUNDS: [(&str, &str); 6] = [
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
    ("minimum", "maximum"),
    ("minimum", "exclusiveMaximum"),
    ("exclusiveMinimum", "maximum"),
    ("exclusiveMinimum", "exclusiveMaximum"),
];

/// A field or a list of fields that has been read.
pub struct ParsedField {
    /// Its normalized spelling.
    pub normal: Json,
    /// Its JSON Schema, whose spans are in the user's file.
    pub schema: Json,
}

/// The members of a field that have an effect, by their usual spelling.
type Keys<'a> = BTreeMap<&'a str, &'a Member>;

/// Returns a member for a lowered schema. `span` is the part of the user's file that it came from.
pub fn entry(key: &str, value: Json, span: Span) -> Member {
    Member { key: key.into(), key_span: span, value: Json { span, ..value } }
}

pub fn object(members: Vec<Member>, span: Span) -> Json {
    Json { span, value: Value::Object(members) }
}

/// What a type is being read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    NamedField,
    /// An array's items or a map's values, which have no name.
    Element,
}

fn boolean(value: bool) -> Json {
    Value::Bool(value).into()
}

/// Returns a number as a pair that orders exactly for the integers that a `long` holds, which a float alone does not.
fn number(json: &Json) -> Option<(f64, Option<i128>)> {
    let Value::Number(text) = &json.value else { return None };
    Some((text.parse().ok()?, normal_number(text).parse().ok()))
}

impl Parser<'_> {
    /// Reads a field, or an array's items or a map's values, which may be a type's name alone. Returns `None` if its
    /// type is not known.
    pub fn field(&mut self, json: &Json, path: &str, position: Position) -> Option<ParsedField> {
        if !matches!(json.value, Value::Object(_)) {
            return self.field(&object(vec![entry("type", json.clone(), json.span)], json.span), path, position);
        }
        self.spend_on(path)?;
        self.ignored_keys.entry(path.into()).or_default();
        let (kind, lists_null) = self.kind(json, path)?;
        let (keys, mut normal) = self.keys(json, path, kind, position);
        let is_nullable = self.flag(&keys, "nullable")? == Some(true) || lists_null;
        let at = keys["type"].span();
        self.types.insert(path.into(), (kind.name(), at));
        normal.push(("type", Json::string(kind.name())));
        if is_nullable {
            normal.push(("nullable", boolean(true)));
        }
        match (self.flag(&keys, "required")?, keys.contains_key("default")) {
            (Some(false), false) => normal.push(("required", boolean(false))),
            (Some(true), true) => {
                let message = "`required` is ignored: a field with a default is optional";
                self.report(&rules::IGNORED_KEY, keys["required"].span(), message).fix =
                    Some("remove one of them".into());
            }
            _ => {}
        }

        let mut schema = self.implied(kind, &keys, at);
        let or_null =
            |name| if is_nullable { Json::array([name, "null"].map(Json::string)) } else { Json::string(name) };
        if let Some(name) = kind.json {
            schema.push(entry("type", or_null(name), at));
        }
        for (&key, member) in keys.iter().filter(|(key, _)| !["type", "nullable", "required"].contains(key)) {
            let mut value = member.value.clone();
            match key {
                "name" | "precision" | "scale" => {}
                "fields" => {
                    let inner = self.list(&value, path)?;
                    schema.extend_from_slice(inner.schema.members());
                    value = inner.normal;
                }
                "items" | "values" => {
                    let (keyword, step) = if key == "items" { (key, "[]") } else { ("additionalProperties", ".*") };
                    let inner = self.field(&value, &format!("{path}{step}"), Position::Element)?;
                    schema.push(entry(keyword, inner.schema, member.span()));
                    value = inner.normal;
                }
                _ => self.constrain(&mut schema, key, member, is_nullable),
            }
            normal.push((key, value));
        }
        if kind.json == Some("object") && !keys.contains_key("fields") && !keys.contains_key("values") {
            schema.push(entry("additionalProperties", boolean(true), at));
        }
        let schema = object(schema, json.span);
        self.check_values(&schema, &keys);
        Some(ParsedField { normal: Json::object(normal), schema })
    }

    /// Returns the field's type, and whether it is written in a list with `"null"`.
    fn kind(&mut self, json: &Json, path: &str) -> Option<(&'static Type, bool)> {
        let Some(member) = json.members().iter().find(|member| types::key(&member.key) == Some("type")) else {
            self.report(&rules::MALFORMED, json.span, format!("`{path}` has no `type`"));
            return None;
        };
        let written = &member.value;
        let (name, lists_null) = match written.as_array() {
            Some([null, name] | [name, null]) if null.as_str() == Some("null") => (name.as_str(), true),
            _ => (written.as_str(), false),
        };
        let kind = name.and_then(Type::named);
        if kind.is_none() {
            let fix = match name.and_then(|name| Some((Type::alias_target(name)?, name.contains('(')))) {
                Some((meant, true)) => {
                    format!("write \"{meant}\", with its size in `maxLength`, or `precision` and `scale`")
                }
                Some((meant, false)) => format!("did you mean `{meant}`?"),
                None => format!("use one of {}", TYPES.iter().map(Type::name).collect::<Vec<_>>().join(", ")),
            };
            self.report(&rules::UNKNOWN_TYPE, written.span, format!("{} is not a type", written.brief())).fix =
                Some(fix);
        }
        Some((kind?, lists_null))
    }

    /// Splits a field's members into those that have an effect and those that are ignored, and warns of the latter.
    fn keys<'a>(
        &mut self,
        json: &'a Json,
        path: &str,
        kind: &Type,
        position: Position,
    ) -> (Keys<'a>, Vec<(&'a str, Json)>) {
        let mut keys = Keys::new();
        let mut others = Vec::new();
        let field_keys = if position == Position::NamedField { FIELD_KEYS } else { &[] };
        let takes = |key: &str| [COMMON_KEYS, kind.keys, field_keys].concat().contains(&key);
        for member in json.members() {
            let (why, meant) = match types::key(&member.key).or(member.key.starts_with("x-").then_some(&*member.key)) {
                Some(key) if keys.contains_key(key) => (format!("`{}` says the same", keys[key].key), None),
                Some(key) if takes(key) || key.starts_with("x-") => {
                    keys.insert(key, member);
                    continue;
                }
                Some(key) if FIELD_KEYS.contains(&key) => ("items and values have none of their own".into(), None),
                Some(_) => (format!("it does not apply to the type `{}`", kind.name()), None),
                None => {
                    ("a field has no such key".into(), nearest(&member.key, types::keys().filter(|key| takes(key))))
                }
            };
            self.ignore(path, member, &why, meant);
            // The key that counts is written in the usual way, so a repeat cannot be.
            if !keys.contains_key(&*member.key) {
                others.push((&*member.key, member.value.clone()));
            }
        }
        (keys, others)
    }

    /// Returns the value of a boolean key, if it is given. The outer `None` is for a faulty value, which leaves unknown
    /// what the field holds.
    fn flag(&mut self, keys: &Keys, key: &str) -> Option<Option<bool>> {
        let Some(Member { value, .. }) = keys.get(key) else { return Some(None) };
        let Value::Bool(flag) = value.value else {
            self.report(
                &rules::INVALID_CONSTRAINT,
                value.span,
                format!("`{key}` must be true or false, not {}", value.brief()),
            );
            return None;
        };
        Some(Some(flag))
    }

    fn digits(&mut self, keys: &Keys, key: &str, least: i64, most: i64) -> Option<i64> {
        let value = &keys.get(key)?.value;
        let digits = value.as_integer().filter(|digits| (least..=most).contains(digits));
        if digits.is_none() {
            let message = format!("`{key}` must be a whole number from {least} to {most}, not {}", value.brief());
            self.report(&rules::INVALID_CONSTRAINT, value.span, message);
        }
        digits
    }

    /// Returns the keywords that follow from the type and its size.
    fn implied(&mut self, kind: &Type, keys: &Keys, at: Span) -> Vec<Member> {
        let mut schema: Vec<_> = kind.implied.iter().map(|(key, text)| entry(key, Json::string(*text), at)).collect();
        if let Some(limit) = kind.bits.map(|bits| 1_i128 << (bits - 1)) {
            schema.extend([entry("minimum", Json::number(-limit), at), entry("maximum", Json::number(limit - 1), at)]);
        }
        let precision = self.digits(keys, "precision", 1, MAX_DIGITS);
        let Some(scale) = self.digits(keys, "scale", 0, precision.unwrap_or(MAX_DIGITS)).or(precision.map(|_| 0))
        else {
            return schema;
        };
        let power = |sign: &str, exponent: i64| Json::number(normal_number(&format!("{sign}1e{exponent}")));
        schema.push(entry("multipleOf", power("", -scale), keys.get("scale").map_or(at, |scale| scale.span())));
        if let Some(precision) = precision {
            let bound = |(key, sign)| entry(key, power(sign, precision - scale), keys["precision"].span());
            schema.extend([("exclusiveMinimum", "-"), ("exclusiveMaximum", "")].map(bound));
        }
        schema
    }

    /// Adds a key that means the same in JSON Schema, which then checks its value.
    fn constrain(&mut self, schema: &mut Vec<Member>, key: &str, member: &Member, is_nullable: bool) {
        let mut value = member.value.clone();
        if let ("enum", Value::Array(values)) = (key, &mut value.value) {
            if values.is_empty() {
                self.report(&rules::INVALID_CONSTRAINT, value.span, "`enum` must list one or more values");
            }
            let null = Json::from(Value::Null);
            if is_nullable && !values.contains(&null) {
                values.push(null);
            }
        }
        // Only an integer's range is implied and can be given too.
        if let Some(own) = schema.iter().position(|own| &*own.key == key) {
            let given = number(&value);
            let limit = number(&schema[own].value);
            let is_past_limit = if key == "minimum" { given < limit } else { given > limit };
            if given.is_some() && is_past_limit {
                let message = format!("`{}` is ignored: the type ends at {}", member.key, schema[own].value);
                self.report(&rules::IGNORED_KEY, member.span(), message).fix = Some("use a wider type".into());
                return;
            }
            schema.remove(own);
        }
        schema.push(entry(key, value, member.span()));
    }

    /// Reports bounds that contradict each other, and a default or an `enum` value that does not fit. A field that no
    /// value fits would let every change pass, since its writers could send nothing.
    fn check_values(&mut self, schema: &Json, keys: &Keys) {
        for (low, high) in BOUNDS {
            let Some((least, most)) = schema.get(low).zip(schema.get(high)) else { continue };
            let is_strict = low.starts_with("exclusive") || high.starts_with("exclusive");
            if number(least).zip(number(most)).is_some_and(|(least, most)| least > most || (is_strict && least == most))
            {
                let span = if keys.contains_key(high) { most.span } else { least.span };
                self.report(
                    &rules::INVALID_CONSTRAINT,
                    span,
                    format!("no value fits both `{low}` {least} and `{high}` {most}"),
                );
            }
        }
        let listed = keys.get("enum").and_then(|member| member.value.as_array()).unwrap_or_default();
        let mut values: Vec<_> =
            listed.iter().map(|value| (&rules::INVALID_CONSTRAINT, "a value of `enum`", value)).collect();
        if let Some(default) = keys.get("default") {
            values.push((&rules::INVALID_DEFAULT, "the default", &default.value));
        }
        if !values.is_empty() {
            self.check_values_fit(schema, &values);
        }
    }
}
