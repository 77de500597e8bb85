//! Tells from a file which options its project needs.

use super::JsonSchemas;
use super::document::{Destination, JsonDocument};
use super::keywords::{Draft, Keyword};
use super::meta;
use super::options::{DRAFT_FLAG, LENIENT, POLICY_FLAG, draft_value};
use crate::format::Document;
use crate::format::suggestions::{Suggester, Suggestion};
use crate::model::json::{Json, Value};
use std::sync::Arc;

/// Meta-schemas may name each other, or themselves, as their `$schema`.
const MAX_META_SCHEMAS: usize = 8;
const OPEN_OBJECTS: &str = "Some objects are open to other properties, so writers are taken to send declared ones only, \
                            and an optional property can be added.";

type ReadUri<'a> = &'a dyn Fn(&str) -> Option<Arc<Document>>;

impl Suggester for JsonSchemas {
    fn suggestions(&self, document: &Document, read_uri: ReadUri) -> Vec<Suggestion> {
        let Some(file) = document.model::<JsonDocument>() else { return Vec::new() };
        let mut suggestions = Vec::new();
        if has_open_object(&file.root) {
            suggestions.push(Suggestion { flag: POLICY_FLAG, value: LENIENT.into(), reason: OPEN_OBJECTS.into() });
        }
        if file.index.resources[0].stated_draft.is_none()
            && let Some(draft) = underlying_draft(file, read_uri)
        {
            let reason = format!("Some files have a `$schema` of their own, which builds on {}.", draft.name());
            suggestions.push(Suggestion { flag: DRAFT_FLAG, value: draft_value(draft).into(), reason });
        }
        suggestions
    }
}

/// Returns whether a schema, or one within it, declares properties and allows any others.
fn has_open_object(schema: &Json) -> bool {
    let restricts = |rest: &Json| matches!(rest.value, Value::Bool(false)) || !rest.members().is_empty();
    let mut rests = ["additionalProperties", "unevaluatedProperties"].into_iter().filter_map(|key| schema.get(key));
    let is_closed = rests.any(restricts);
    if !is_closed && schema.get("properties").is_some_and(|declared| !declared.members().is_empty()) {
        return true;
    }
    schema.members().iter().any(|member| match Keyword::of_any_draft(&member.key) {
        // These test an object, and do not describe it.
        Some(Keyword { name: "if" | "not", .. }) | None => false,
        Some(keyword) if is_closed && keyword.applies_in_place() => false,
        Some(keyword) => keyword.subschemas(&member.value).any(has_open_object),
    })
}

/// Follows `$schema` from one meta-schema to the next, until one refers to a known draft or is written in one.
fn underlying_draft(mut file: Arc<JsonDocument>, read_uri: ReadUri) -> Option<Draft> {
    for _ in 0..MAX_META_SCHEMAS {
        let uri = file.root.get("$schema")?.as_str()?;
        if meta::is_iglu(uri) {
            return Some(Draft::V4);
        }
        file = read_uri(uri.split('#').next()?)?.model()?;
        if let Some(draft) = extended_draft(&file).or(file.index.resources[0].stated_draft) {
            return Some(draft);
        }
    }
    None
}

/// Returns the latest draft whose meta-schema a file refers to.
fn extended_draft(file: &JsonDocument) -> Option<Draft> {
    let drafts = file.index.links.values().filter_map(|link| match link.destination {
        Destination::MetaSchema(uri) => Draft::named(uri),
        _ => None,
    });
    drafts.max()
}
