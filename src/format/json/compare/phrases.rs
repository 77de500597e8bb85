//! Describes edits in a user's words.

use super::walk::{MemberAt, Versions};
use crate::format::json::graph::Set;
use crate::format::json::keywords::one_or_many;
use crate::format::json::rules;
use crate::model::json::{Json, Member, Value};
use crate::model::words::{shorten, some_of};
use crate::model::{Direction, HashSet, Rule};

/// Keywords that together say one thing. The first names the group.
pub struct Group {
    pub keywords: &'static [&'static str],
    pub rule: &'static Rule,
}

const fn group(keywords: &'static [&'static str], rule: &'static Rule) -> Group {
    Group { keywords, rule }
}

/// Every assertion that the walk does not go into.
pub static GROUPS: [Group; 19] = [
    group(&["type"], &rules::TYPE_NARROWED),
    group(&["enum", "const"], &rules::VALUE_NOT_ALLOWED),
    group(&["minimum", "exclusiveMinimum"], &rules::BOUND_TIGHTENED),
    group(&["maximum", "exclusiveMaximum"], &rules::BOUND_TIGHTENED),
    group(&["multipleOf"], &rules::BOUND_TIGHTENED),
    group(&["minLength"], &rules::BOUND_TIGHTENED),
    group(&["maxLength"], &rules::BOUND_TIGHTENED),
    group(&["minItems"], &rules::BOUND_TIGHTENED),
    group(&["maxItems"], &rules::BOUND_TIGHTENED),
    group(&["minProperties"], &rules::BOUND_TIGHTENED),
    group(&["maxProperties"], &rules::BOUND_TIGHTENED),
    group(&["pattern"], &rules::PATTERN_NARROWED),
    group(&["uniqueItems"], &rules::CONSTRAINT_TIGHTENED),
    group(&["contains", "minContains", "maxContains"], &rules::CONSTRAINT_TIGHTENED),
    group(&["propertyNames"], &rules::PROPERTY_NOT_ALLOWED),
    group(&["dependencies", "dependentRequired", "dependentSchemas"], &rules::CONSTRAINT_TIGHTENED),
    group(&["not"], &rules::CONSTRAINT_TIGHTENED),
    group(&["unevaluatedProperties"], &rules::PROPERTY_NOT_ALLOWED),
    group(&["unevaluatedItems"], &rules::CONSTRAINT_TIGHTENED),
];

/// Describes a change to a group of keywords, as the rest of a sentence whose subject is the property.
pub fn change(group: &str, keyword: &str, members: &Versions<Vec<&Member>>) -> String {
    if let ("enum", [[old], [new]]) = (group, [&members[0][..], &members[1][..]]) {
        return changed_values([values(old), values(new)]);
    }
    match [state(group, &members[0]), state(group, &members[1])] {
        [Some(old), Some(new)] => format!("was {old}, and is now {new}"),
        _ if members[0].is_empty() => format!("has a new `{keyword}`"),
        _ if members[1].is_empty() => format!("no longer has its `{keyword}`"),
        _ => format!("has a changed `{keyword}`"),
    }
}

fn values(member: &Member) -> &[Json] {
    if &*member.key == "enum" { one_or_many(&member.value) } else { std::slice::from_ref(&member.value) }
}

fn changed_values(lists: Versions<&[Json]>) -> String {
    let only_in = |version: usize| {
        let others: HashSet<String> = lists[1 - version].iter().map(Json::normal).collect();
        some_of(lists[version].iter().filter(|value| !others.contains(&value.normal())).map(Json::brief))
    };
    match (only_in(0), only_in(1)) {
        (lost, gained) if gained.is_empty() => format!("can no longer be {lost}"),
        (lost, gained) if lost.is_empty() => format!("can now also be {gained}"),
        (lost, gained) => format!("can no longer be {lost}, and can now be {gained}"),
    }
}

/// Describes the values that a group's keywords allow, where that is short to say.
fn state(group: &str, members: &[&Member]) -> Option<String> {
    let Some(first) = members.first() else {
        return Some(String::from(match group {
            "type" => "of any type",
            "enum" => "any value of its type",
            "minimum" | "maximum" => "a number without that bound",
            "multipleOf" => "any number",
            "minLength" | "maxLength" => "a string of any length",
            "minItems" | "maxItems" => "a list of any length",
            "minProperties" | "maxProperties" => "an object of any size",
            "pattern" => "any string",
            "uniqueItems" => "a list that may repeat items",
            _ => return None,
        }));
    };
    let value = first.value.brief();
    let limit = if group.starts_with("min") { "at least" } else { "at most" };
    Some(match group {
        "type" => one_or_many(&first.value).iter().map(type_name).collect::<Vec<_>>().join(" or "),
        "enum" if let [only] = values(first) => format!("exactly {}", only.brief()),
        "enum" => format!("one of {}", some_of(values(first).iter().map(Json::brief))),
        "minimum" | "maximum" => {
            let is_flagged = members.iter().any(|member| matches!(member.value.value, Value::Bool(true)));
            let past = if group == "minimum" { "above" } else { "below" };
            let bounds = members.iter().filter(|member| !matches!(member.value.value, Value::Bool(_)));
            let bounds = bounds.map(|bound| {
                format!("{} {}", if is_flagged || *bound.key != *group { past } else { limit }, bound.value.brief())
            });
            bounds.collect::<Vec<_>>().join(" and ")
        }
        "multipleOf" => format!("a multiple of {value}"),
        "minLength" | "maxLength" => format!("{limit} {value} characters long"),
        "minItems" | "maxItems" => format!("a list of {limit} {value}"),
        "minProperties" | "maxProperties" => format!("an object of {limit} {value} properties"),
        "pattern" => format!("a string matching {value}"),
        "uniqueItems" if value == "true" => "a list without repeats".into(),
        "uniqueItems" => return state(group, &[]),
        _ => return None,
    })
}

fn type_name(name: &Json) -> String {
    match name.as_str() {
        Some("null") => "null".into(),
        Some(name) => format!("{} {name}", if name.starts_with(['a', 'i', 'o']) { "an" } else { "a" }),
        None => name.brief(),
    }
}

/// Advises how to undo an edit that breaks a direction.
pub fn fix(keyword: &str, keyword_members: Versions<Option<MemberAt>>, direction: Direction) -> Option<String> {
    let is_backward = direction == Direction::Backward;
    let restore = match keyword_members {
        [Some((_, old)), _] if matches!(keyword, "enum" | "const") && is_backward => {
            format!("keep every value of `{}`", old.key)
        }
        [Some((_, old)), _] if old.value.brief().len() <= 60 => format!("keep \"{}\": {}", old.key, old.value),
        [Some((_, old)), _] => format!("keep `{}` as it was", old.key),
        [None, Some(_)] => format!("leave out `{keyword}`"),
        [None, None] => return None,
    };
    Some(format!(
        "{restore}{}",
        if is_backward { ", or publish the change as a new schema" } else { " until every reader accepts more" }
    ))
}

/// Says why the reader refuses a property that only it declares. `writer` is "old" or "new", and `undeclared` is what
/// the writer's schema allows under that name.
pub fn newly_declared(path: &str, writer: &str, undeclared: Set) -> (&'static Rule, String) {
    if undeclared == Set::EVERYTHING {
        let cause = format!("the {writer} schema is open and does not declare `{path}`");
        (&rules::OPEN_OBJECT_PROPERTY, format!("{cause}, so {writer} writers may send any value under that name"))
    } else {
        let sentence = format!("`{path}` is narrower than what the {writer} schema allows for additional properties");
        (&rules::CONSTRAINT_TIGHTENED, sentence)
    }
}

/// Shortens a name enough to repeat it in every message.
pub fn name(name: &str) -> String {
    shorten(name, 200)
}

pub fn annotation(key: &str, values: Versions<Option<&Json>>) -> String {
    let key = name(key);
    match values {
        [Some(old), Some(new)] => format!("`{key}` changed from {} to {}", old.brief(), new.brief()),
        [None, Some(new)] => format!("`{key}` set to {}", new.brief()),
        [_, None] => format!("`{key}` removed"),
    }
}
