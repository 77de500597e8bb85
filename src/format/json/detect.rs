//! Tells schemas from the other JSON and YAML in a project.

use super::keywords::{Keyword, Role, TYPE_NAMES, one_or_many};
use crate::format::json_text::{self, JsonText};
use crate::format::{Claim, yaml_text};
use crate::model::Source;
use crate::model::json::{Json, Value};
use anyhow::Result;

const META_HOST: &str = "json-schema.org";
/// Most schemas show what they are within this many bytes, which spares parsing them twice.
const OPENING_BYTES: usize = 400;

pub fn read(source: &Source) -> Result<JsonText> {
    if is_yaml(source) { yaml_text::parse(&source.text) } else { json_text::parse(&source.text) }
}

fn is_yaml(source: &Source) -> bool {
    let name = source.name.to_ascii_lowercase();
    let looks_like_json = name.ends_with(".json") || source.text.trim_start().starts_with(['{', '[', '/']);
    name.ends_with(".yaml") || name.ends_with(".yml") || !looks_like_json
}

pub fn claim(source: &Source) -> Claim {
    if announces_draft(&source.text) || is_named_as_schema(&source.name) {
        return Claim::Yes;
    }
    if source.text.trim_start().starts_with('[') {
        return Claim::No;
    }
    if opening(source).is_some_and(|root| is_unmistakable(&root)) {
        return Claim::Yes;
    }
    match read(source).ok().and_then(|text| text.root) {
        Some(root) if is_unmistakable(&root) || is_mostly_keywords(&root) => Claim::Yes,
        Some(Json { value: Value::Object(_) | Value::Bool(_), .. }) => Claim::IfNamed,
        Some(_) => Claim::No,
        None => claim_broken(&source.text),
    }
}

fn announces_draft(text: &str) -> bool {
    let first_key = text.trim_start().trim_start_matches('{').trim_start().trim_start_matches('"');
    let value = first_key.strip_prefix("$schema").and_then(|rest| rest.split([',', '\n']).next());
    value.is_some_and(|value| value.contains(META_HOST))
}

fn is_named_as_schema(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| name.to_ascii_lowercase().contains(".schema."))
}

/// The tree of a long text's first lines.
fn opening(source: &Source) -> Option<Json> {
    let text = Some(&source.text).filter(|text| text.len() > 2 * OPENING_BYTES)?;
    if !is_yaml(source) {
        return json_text::parse_opening(text, OPENING_BYTES).ok()?.root;
    }
    let (lines, _) = text[..text.floor_char_boundary(OPENING_BYTES)].rsplit_once('\n')?;
    // A stream of several documents is no schema.
    yaml_text::parse(lines).ok()?.root.filter(|_| !text[lines.len()..].contains("\n---"))
}

/// A schema with a syntax error must not drop out of a scan.
fn claim_broken(text: &str) -> Claim {
    let is_object = text.trim_start().starts_with('{');
    let first_lines = &text[..text.floor_char_boundary(200)];
    let opens_like_one = ["\"type\"", "\"object\"", "\"properties\""].iter().all(|word| first_lines.contains(word));
    if opens_like_one || (is_object && text.contains("$schema") && text.contains(META_HOST)) {
        Claim::Yes
    } else if is_object {
        Claim::IfNamed
    } else {
        Claim::No
    }
}

fn is_unmistakable(root: &Json) -> bool {
    root.get("$schema").and_then(Json::as_str).is_some_and(|uri| uri.contains(META_HOST))
        || (root.get("type").is_some_and(names_types) && holds_schemas(root, "properties"))
}

/// One of the keywords must also be well formed and say something.
fn is_mostly_keywords(root: &Json) -> bool {
    const HOLDERS: [&str; 7] = ["properties", "$defs", "definitions", "allOf", "anyOf", "oneOf", "items"];
    let keys = root.members().iter().map(|member| &*member.key).filter(|key| !key.starts_with("x-"));
    let (known, foreign): (Vec<_>, Vec<_>) = keys.partition(|key| Keyword::of_any_draft(key).is_some());
    let hints = known.iter().any(|key| (key.starts_with('$') && *key != "$schema") || *key == "enum")
        || (known.contains(&"required") && known.contains(&"additionalProperties"));
    let says_something = root.get("type").is_some_and(names_types)
        || HOLDERS.into_iter().any(|key| holds_schemas(root, key))
        || (foreign.is_empty() && hints);
    // Avro writes an array's items as a bare name.
    let lists_names =
        root.get("items").is_some_and(|items| one_or_many(items).iter().any(|item| item.as_str().is_some()));
    says_something && foreign.len() < known.len() && !lists_names
}

fn holds_schemas(root: &Json, key: &str) -> bool {
    root.get(key).zip(Keyword::of_any_draft(key)).is_some_and(|(value, keyword)| {
        let mut inner = keyword.subschemas(value).peekable();
        inner.peek().is_some() && inner.all(could_be_schema)
    })
}

fn names_types(json: &Json) -> bool {
    one_or_many(json).iter().all(|name| name.as_str().is_some_and(|name| TYPE_NAMES.contains(&name)))
}

fn could_be_schema(json: &Json) -> bool {
    let asserts = |key: &str| Keyword::of_any_draft(key).is_some_and(|keyword| keyword.role != Role::Structure);
    json.members().iter().any(|member| asserts(&member.key)) && json.get("type").is_none_or(names_types)
}
