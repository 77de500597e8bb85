//! Checks one keyword's value against its draft's meta-schema.

use super::keywords::{Draft, Keyword, Shape, TYPE_NAMES, names_types, one_or_many};
use super::site::Site;
use super::{pattern, rules};
use crate::model::json::{Json, Value, normal_number};
use crate::model::words::{nearest, shorten};
use crate::model::{Finding, HashSet, Span};

/// Returns what is wrong with a keyword's value, if anything. Its subschemas are not looked into.
pub fn fault(site: Site, keyword: &Keyword, value: &Json) -> Option<Finding> {
    match (keyword.shape, expectation(site.draft(), site.json, keyword, value)) {
        (Shape::Names | Shape::List, (false, _)) if let Some(repeated) = first_repeated(one_or_many(value)) => {
            let message = format!("`{}` lists {} more than once", keyword.name, repeated.brief());
            Some(Finding::new(&rules::INVALID_KEYWORD, message).at(site.at(repeated.span)).fix("list it once"))
        }
        (_, (false, expected)) => {
            let message = format!("`{}` must be {expected}, not {}", keyword.name, value.brief());
            Some(Finding::new(&rules::INVALID_KEYWORD, message).at(site.at(value.span)))
        }
        (Shape::Types, _) => bad_type(site, value),
        (Shape::Pattern, _) => bad_pattern(site, value.as_str()?, value.span),
        (Shape::PatternMap, _) => {
            value.members().iter().find_map(|entry| bad_pattern(site, &entry.key, entry.key_span))
        }
        _ => None,
    }
}

/// Returns whether a faulty value can mean only one thing: its list has an item twice, or it requires no name.
pub fn has_plain_meaning(keyword: &Keyword, value: &Json) -> bool {
    let Some(items) = value.as_array() else { return false };
    match keyword.shape {
        Shape::Names => items.iter().all(|name| name.as_str().is_some()),
        Shape::List => !items.is_empty(),
        Shape::Types => !items.is_empty() && names_types(value),
        _ => false,
    }
}

/// Returns whether the value is of the kind that a draft gives a keyword of `schema`.
pub fn is_of_its_kind(draft: Draft, schema: &Json, keyword: &Keyword, value: &Json) -> bool {
    expectation(draft, schema, keyword, value).0
}

/// Returns whether the value is of the keyword's kind, and that kind in words.
fn expectation(draft: Draft, schema: &Json, keyword: &Keyword, value: &Json) -> (bool, &'static str) {
    let is_draft_4 = draft == Draft::V4;
    let is_object = matches!(value.value, Value::Object(_));
    let is_flag = matches!(value.value, Value::Bool(_));
    let is_list = value.as_array().is_some();
    let has_items = value.as_array().is_some_and(|items| !items.is_empty());
    let is_names = |json: &Json| {
        json.as_array().is_some_and(|names| {
            names.iter().all(|name| name.as_str().is_some()) && are_distinct(names) && !(is_draft_4 && names.is_empty())
        })
    };
    let entries = || value.members().iter().map(|member| &member.value);
    let is_number = |test: fn(&str) -> bool| matches!(&value.value, Value::Number(text) if test(&normal_number(text)));
    match keyword.shape {
        Shape::Schema if keyword.name == "items" => (!is_list, "one schema (a tuple goes in `prefixItems`)"),
        Shape::Anything | Shape::Schema | Shape::SchemaOrBoolean | Shape::Types => (true, ""),
        Shape::Schemas => (has_items, "a list of one or more schemas"),
        Shape::SchemaOrSchemas => (has_items || !is_list, "a schema, or a list of one or more"),
        Shape::SchemaMap | Shape::PatternMap | Shape::Map => (is_object, "an object"),
        Shape::Dependencies => (
            is_object && entries().all(|entry| entry.as_array().is_none() || is_names(entry)),
            "an object of schemas or lists of names",
        ),
        Shape::NamesMap => (is_object && entries().all(is_names), "an object of lists of distinct names"),
        Shape::Names if is_draft_4 => (is_names(value), "a list of one or more distinct names"),
        Shape::Names => (is_names(value), "a list of distinct names"),
        Shape::List if is_draft_4 => {
            (has_items && are_distinct(one_or_many(value)), "a list of one or more distinct values")
        }
        Shape::List => (is_list, "a list"),
        Shape::Count => (is_number(|number| !number.contains(['-', '.'])), "a whole number from 0"),
        Shape::Number => (is_number(|_| true), "a number"),
        Shape::Positive => (is_number(|number| number != "0" && !number.starts_with('-')), "a number above 0"),
        Shape::Flag if keyword.name.starts_with("exclusive") => {
            let bound = schema.get(&keyword.name.replace("exclusiveM", "m"));
            (is_flag && bound.is_some(), "true or false, beside the bound itself, in draft 4")
        }
        Shape::Flag => (is_flag, "true or false"),
        Shape::Text if keyword.name == "$id" && draft >= Draft::V2019 => (
            value.as_str().is_some_and(|id| id.split_once('#').is_none_or(|(_, fragment)| fragment.is_empty())),
            "a URI without a fragment (use `$anchor` for that)",
        ),
        Shape::Text | Shape::Pattern => (value.as_str().is_some(), "a string"),
        Shape::Anchor => (value.as_str().is_some_and(is_anchor), "a plain name"),
    }
}

fn are_distinct(items: &[Json]) -> bool {
    first_repeated(items).is_none()
}

fn first_repeated(items: &[Json]) -> Option<&Json> {
    const CHEAPER_THAN_HASHING: usize = 16;
    if items.len() <= CHEAPER_THAN_HASHING {
        return (1..items.len()).find(|&at| items[..at].contains(&items[at])).map(|at| &items[at]);
    }
    let mut seen = HashSet::default();
    items.iter().find(|item| !seen.insert(item.normal()))
}

fn is_anchor(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte))
}

fn bad_type(site: Site, value: &Json) -> Option<Finding> {
    let names = one_or_many(value);
    if names.is_empty() || !are_distinct(names) {
        let message = format!("`type` must list one or more distinct types, not {}", value.brief());
        return Some(Finding::new(&rules::INVALID_KEYWORD, message).at(site.at(value.span)));
    }
    let wrong = names.iter().find(|name| name.as_str().is_none_or(|name| !TYPE_NAMES.contains(&name)))?;
    let error = Finding::new(&rules::INVALID_KEYWORD, format!("{} is not a type", wrong.brief()));
    let fix = format!("use one of {}, in quotes", TYPE_NAMES.join(", "));
    Some(error.at(site.at(wrong.span)).fix(fix).suggest(wrong.as_str().and_then(|name| nearest(name, TYPE_NAMES))))
}

fn bad_pattern(site: Site, text: &str, span: Span) -> Option<Finding> {
    let reason = pattern::fault(text)?;
    let message = format!("the pattern `{}` is invalid: {reason}", shorten(text, 300));
    Some(Finding::new(&rules::INVALID_PATTERN, message).at(site.at(span)))
}
