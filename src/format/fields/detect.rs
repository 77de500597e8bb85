//! Tells field lists from the other JSON in a project.

use super::types::Type;
use crate::format::provider::{has_foreign_name, mentions};
use crate::format::{Claim, json_text};
use crate::model::Source;
use crate::model::json::Json;

pub fn claim(source: &Source) -> Claim {
    if source.name.to_ascii_lowercase().ends_with(".fields.json") {
        return Claim::Yes;
    }
    let opening = without_comments(&source.text);
    // A JSON Schema's `properties` is never a list, so this spares parsing those.
    let mut after_key = opening.split("\"properties\"").skip(1);
    let has_envelope =
        opening.starts_with('{') && after_key.any(|rest| rest.trim_start().strip_prefix(':').is_some_and(opens_list));
    if !has_envelope && !opens_list(opening) {
        return Claim::No;
    }
    // Data has names and types too, so a file that is not even named as JSON needs more than those.
    let without_address = if has_foreign_name(source, &["json"]) { Claim::IfNamed } else { Claim::Yes };
    let Some(root) = json_text::parse(&source.text).ok().and_then(|text| text.root) else {
        return claim_unparsable(source).min(without_address);
    };
    let is_addressed = root.get("topic").is_some() && ["cluster", "tenant"].iter().any(|key| root.get(key).is_some());
    let is_other = root.get("$schema").is_some() || root.get("type").and_then(Json::as_str) == Some("object");
    if is_other && !is_addressed {
        return Claim::No;
    }
    let Some(fields) = root.get("properties").unwrap_or(&root).as_array() else { return Claim::No };
    let named = || fields.iter().filter(|field| field.get("name").is_some());
    let typed = named().filter(|field| field.get("type").is_some_and(names_a_type)).count();
    // Lists of settings and their values have names and types too.
    if is_addressed {
        Claim::Yes
    } else if typed > 0 && 2 * typed >= fields.len() && named().all(|field| field.get("value").is_none()) {
        without_address
    } else if fields.is_empty() || named().next().is_some() {
        Claim::IfNamed
    } else {
        Claim::No
    }
}

/// Judges a text that cannot be parsed, since a syntax error must not take a list out of the scans.
fn claim_unparsable(source: &Source) -> Claim {
    let types = source.text.split("\"type\"").skip(1).filter_map(|rest| rest.split('"').nth(1));
    let known: Vec<bool> = types.map(|name| Type::named(name).is_some()).collect();
    if !mentions(source, "name") || known.is_empty() {
        return Claim::No;
    }
    if known.iter().all(|is_known| *is_known) && !mentions(source, "$schema") { Claim::Yes } else { Claim::IfNamed }
}

/// Returns whether a value names a field type, or misspells one.
fn names_a_type(json: &Json) -> bool {
    let names = json.as_array().unwrap_or(std::slice::from_ref(json));
    names.iter().filter_map(Json::as_str).any(|name| Type::named(name).is_some() || Type::alias_target(name).is_some())
}

fn opens_list(text: &str) -> bool {
    without_comments(text).starts_with('[')
}

fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let Some((_, end)) = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| text.starts_with(start)) else {
            return text;
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}
