//! The meta-schemas, which any schema may refer to without supplying them.

use super::document::{self, JsonDocument};
use super::keywords::without_scheme;
use crate::model::Source;
use referencing::meta::*;
use serde_json::Value;
use std::sync::Arc;

fn find(uri: &str) -> Option<&'static Value> {
    let wanted = without_scheme(uri).filter(|path| path.starts_with("json-schema.org/"))?;
    let all = [
        &DRAFT4,
        &DRAFT6,
        &DRAFT7,
        &DRAFT201909,
        &DRAFT201909_APPLICATOR,
        &DRAFT201909_CONTENT,
        &DRAFT201909_CORE,
        &DRAFT201909_FORMAT,
        &DRAFT201909_META_DATA,
        &DRAFT201909_VALIDATION,
        &DRAFT202012,
        &DRAFT202012_APPLICATOR,
        &DRAFT202012_CONTENT,
        &DRAFT202012_CORE,
        &DRAFT202012_FORMAT_ANNOTATION,
        &DRAFT202012_META_DATA,
        &DRAFT202012_UNEVALUATED,
        &DRAFT202012_VALIDATION,
    ];
    all.into_iter().map(|schema| &***schema).find(|schema| id(schema).and_then(without_scheme) == Some(wanted))
}

fn id(schema: &Value) -> Option<&str> {
    schema.get("$id").or(schema.get("id"))?.as_str()
}

/// Returns a meta-schema's own spelling of its URI, without the fragment, or `None` for any other URI.
pub fn known_as(uri: &str) -> Option<&'static str> {
    Some(id(find(uri)?)?.trim_end_matches('#'))
}

/// Returns whether a `$schema` is that of Iglu's self-describing schemas, which builds on draft 4.
pub fn is_iglu(uri: &str) -> bool {
    uri.contains("com.snowplowanalytics.self-desc/schema/jsonschema/")
}

pub fn load(uri: &str) -> Option<Arc<JsonDocument>> {
    let source = Source::new(uri.to_owned(), format!("{:#}", find(uri)?).into_bytes());
    document::parse(&source).ok()?.model?.downcast().ok()
}
