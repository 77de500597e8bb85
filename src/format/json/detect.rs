//! Tells schemas from the other JSON and YAML in a project.

use super::keywords::{Keyword, Role, TYPE_NAMES, one_or_many};
use crate::format::json_text::{self, JsonText};
use crate::format::{Claim, yaml_text};
use crate::model::Source;
use crate::model::json::{Json, Value};
use anyhow::Result;

const META_HOST: &str = "json-schema.org";

pub fn read(source: &Source) -> Result<JsonText> {
    let name = source.name.to_ascii_lowercase();
    let looks_like_json = name.ends_with(".json") || source.text.trim_start().starts_with(['{', '[', '/']);
    if name.ends_with(".yaml") || name.ends_with(".yml") || !looks_like_json {
        yaml_text::parse(&source.text)
    } else {
        json_text::parse(&source.text)
    }
}

pub fn claim(source: &Source) -> Claim {
    let text = &source.text;
    let opening = text.trim_start().trim_start_matches('{').trim_start().trim_start_matches('"');
    let announces_draft = opening
        .strip_prefix("$schema")
        .and_then(|rest| rest.split([',', '\n']).next())
        .is_some_and(|value| value.contains(META_HOST));
    if announces_draft
        || source.name.to_ascii_lowercase().contains(".schema.")
            && !source.name.rsplit(".schema.").next().is_some_and(|rest| rest.contains('/'))
    {
        return Claim::Yes;
    }
    match read(source).ok().and_then(|text| text.root) {
        Some(root) if is_schema(&root) => Claim::Yes,
        Some(Json { value: Value::Object(_) | Value::Bool(_), .. }) => Claim::IfNamed,
        None if text.contains("$schema") && text.contains(META_HOST) && text.trim_start().starts_with('{') => {
            Claim::Yes
        }
        None if ["\"type\"", "\"object\"", "\"properties\""]
            .iter()
            .all(|word| text[..text.floor_char_boundary(200)].contains(word)) =>
        {
            Claim::Yes
        }
        None if text.trim_start().starts_with('{') => Claim::IfNamed,
        _ => Claim::No,
    }
}

/// Without a draft to go by: mostly keywords, one of which is well formed and says something.
fn is_schema(root: &Json) -> bool {
    let dialect = root.get("$schema").and_then(Json::as_str);
    if dialect.is_some_and(|uri| uri.contains(META_HOST)) {
        return true;
    }
    let own = root.members().iter().filter(|member| !member.key.starts_with("x-"));
    let (known, foreign): (Vec<_>, Vec<_>) = own.partition(|member| Keyword::of_any_draft(&member.key).is_some());
    let holds_schemas = |key| {
        root.get(key).is_some_and(|value| {
            let mut inner = Keyword::of_any_draft(key)
                .map(|keyword| keyword.subschemas(value))
                .unwrap_or_default()
                .into_iter()
                .peekable();
            inner.peek().is_some() && inner.all(could_be_schema)
        })
    };
    let says_something = root.get("type").is_some_and(names_types)
        || ["properties", "$defs", "definitions", "allOf", "anyOf", "oneOf", "items"].into_iter().any(holds_schemas)
        || (foreign.is_empty()
            && known
                .iter()
                .any(|member| member.key.starts_with('$') && &*member.key != "$schema" || &*member.key == "enum"))
        || (foreign.is_empty() && root.get("required").is_some() && root.get("additionalProperties").is_some());
    let is_unmistakable = root.get("type").is_some_and(names_types) && holds_schemas("properties");
    // Avro writes an array's items as a bare name.
    let lists_names =
        root.get("items").is_some_and(|items| one_or_many(items).iter().any(|item| item.as_str().is_some()));
    is_unmistakable || (says_something && foreign.len() < known.len() && !lists_names)
}

fn names_types(json: &Json) -> bool {
    one_or_many(json).iter().all(|name| name.as_str().is_some_and(|name| TYPE_NAMES.contains(&name)))
}

fn could_be_schema(json: &Json) -> bool {
    let asserts = |key: &str| Keyword::of_any_draft(key).is_some_and(|keyword| keyword.role != Role::Structure);
    json.members().iter().any(|member| asserts(&member.key)) && json.get("type").is_none_or(names_types)
}
