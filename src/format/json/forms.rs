//! Prints the normalized and the canonical form. Hashes rest on every byte printed here; `docs/hashes.md` specifies
//! them.

use super::keywords::{Draft, Keyword, Shape, one_or_many};
use super::site::Site;
use crate::format::Form;
use crate::model::json::{Json, Value};

/// Prints a schema. The canonical form also sorts the lists whose order means nothing.
pub fn print(root: Site, form: Form) -> String {
    schema(root, form).normal()
}

fn schema(site: Site, form: Form) -> Json {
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
            keyword.map_or_else(|| member.value.clone(), |keyword| value(site, keyword, &member.value, form)),
        )
    }))
}

fn value(site: Site, keyword: &Keyword, json: &Json, form: Form) -> Json {
    let inner = |json: &Json| if json.as_array().is_some() { set(json, form) } else { schema(site.child(json), form) };
    match (keyword.shape, &json.value) {
        (Shape::Types, _) => match one_or_many(json) {
            [only] => only.clone(),
            _ => set(json, Form::Canonical),
        },
        (Shape::Text, Value::String(uri)) if keyword.name == "$schema" => {
            Json::string(Draft::named(uri).map_or(&**uri, |draft| draft.uri()))
        }
        (Shape::Names | Shape::List, _) if keyword.name != "examples" => set(json, form),
        (Shape::Schemas | Shape::SchemaOrSchemas, Value::Array(items)) => Json::array(items.iter().map(inner)),
        (Shape::Schema | Shape::SchemaOrBoolean | Shape::SchemaOrSchemas, _) => inner(json),
        (Shape::SchemaMap | Shape::PatternMap | Shape::Dependencies | Shape::NamesMap, Value::Object(members)) => {
            Json::object(members.iter().map(|member| (member.key.clone(), inner(&member.value))))
        }
        _ => json.clone(),
    }
}

/// Returns a list whose order means nothing, which is sorted in the canonical form.
fn set(json: &Json, form: Form) -> Json {
    let mut items = one_or_many(json).to_vec();
    if form == Form::Canonical {
        items.sort_by_cached_key(Json::normal);
    }
    Json::array(items)
}
