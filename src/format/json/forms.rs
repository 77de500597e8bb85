//! The two forms. Hashes rest on every byte printed here; `docs/hashes.md` specifies them.

use super::keywords::{Draft, Keyword, Shape, one_or_many};
use super::site::Site;
use crate::model::json::{Json, Value};

/// `sorted` gives the canonical form, else the normalized one.
pub fn print(root: Site, sorted: bool) -> String {
    schema(root, sorted).normal()
}

fn schema(site: Site, sorted: bool) -> Json {
    if site.json.members().is_empty() {
        return site.json.clone();
    }
    // Which parts are subschemas must not rest on inference, or on what validators enforce beyond the draft.
    let draft = site.resource().stated_draft.unwrap_or(Draft::DEFAULT);
    Json::object(site.json.members().iter().map(|member| {
        let keyword = Keyword::of(&member.key, draft)
            .filter(|keyword| keyword.name != "dependencies" || draft <= Draft::V7)
            .or(Keyword::of_any_draft(&member.key).filter(|keyword| keyword.name == "$defs"));
        (
            member.key.clone(),
            keyword.map_or_else(|| member.value.clone(), |keyword| value(site, keyword, &member.value, sorted)),
        )
    }))
}

fn value(site: Site, keyword: &Keyword, json: &Json, sorted: bool) -> Json {
    let inner =
        |json: &Json| if json.as_array().is_some() { set(json, sorted) } else { schema(site.child(json), sorted) };
    match (keyword.shape, &json.value) {
        (Shape::Types, _) => match one_or_many(json) {
            [only] => only.clone(),
            _ => set(json, true),
        },
        (Shape::Text, Value::String(uri)) if keyword.name == "$schema" => {
            Json::string(Draft::named(uri).map_or(&**uri, |draft| draft.uri()))
        }
        (Shape::Names | Shape::List, _) if keyword.name != "examples" => set(json, sorted),
        (Shape::Schemas | Shape::SchemaOrSchemas, Value::Array(items)) => Json::array(items.iter().map(inner)),
        (Shape::Schema | Shape::SchemaOrFlag | Shape::SchemaOrSchemas, _) => inner(json),
        (Shape::SchemaMap | Shape::PatternMap | Shape::Dependencies | Shape::NamesMap, Value::Object(members)) => {
            Json::object(members.iter().map(|member| (member.key.clone(), inner(&member.value))))
        }
        _ => json.clone(),
    }
}

/// A list whose order means nothing.
fn set(json: &Json, sorted: bool) -> Json {
    let mut items = one_or_many(json).to_vec();
    if sorted {
        items.sort_by_cached_key(Json::normal);
    }
    Json::array(items)
}
