//! The JSON Schema that stands for a field list. It is embedded in the list's file, so its spans are the list's own.

use super::field::{entry, object};
use crate::format::json::JsonSchemas;
use crate::format::{Bundle, Document, Schema};
use crate::model::json::{Json, Value};
use crate::model::{Finding, MAX_DEPTH, Source, Span};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

pub struct Lowered {
    pub schema: Arc<dyn Schema>,
    /// What the JSON Schema provider finds wrong with it.
    pub faults: Vec<Finding>,
    /// The field list's file.
    pub file: Arc<Source>,
}

impl Lowered {
    /// Hands `schema`, whose spans are in `file`, to the JSON Schema provider.
    pub fn new(mut schema: Json, file: &Arc<Source>) -> Result<Self> {
        let span = schema.span;
        // The draft is stated, so that no key of the user's can suggest another.
        if let Value::Object(members) = &mut schema.value {
            members.push(entry("$schema", Json::string(DRAFT), span));
        }
        inherit_spans(&mut schema, span, 0).context("its JSON Schema")?;
        let document = Document::embedded(&JsonSchemas, file, schema)?;
        let linked = Bundle::alone(document).link();
        let schema = linked.schema.context("the fields cannot be stated as a JSON Schema")?;
        Ok(Self { schema, faults: linked.findings, file: Arc::clone(file) })
    }
}

/// Gives each generated node the span of the node around it. Fails if the tree is deeper than a parsed one may be.
fn inherit_spans(json: &mut Json, outer: Span, depth: usize) -> Result<()> {
    if json.span == Span::default() {
        json.span = outer;
    }
    let span = json.span;
    let is_container = matches!(json.value, Value::Object(_) | Value::Array(_));
    ensure!(!is_container || depth < MAX_DEPTH, "nested deeper than the limit of {MAX_DEPTH} levels");
    match &mut json.value {
        Value::Object(members) => members.iter_mut().try_for_each(|own| inherit_spans(&mut own.value, span, depth + 1)),
        Value::Array(items) => items.iter_mut().try_for_each(|item| inherit_spans(item, span, depth + 1)),
        _ => Ok(()),
    }
}

/// Returns the schema of what a writer may send: the same, except that an object that lists fields has no others.
pub fn closed(schema: &Json) -> Json {
    if schema.members().is_empty() {
        return schema.clone();
    }
    let mut members = Vec::new();
    for member in schema.members() {
        let value = match &*member.key {
            "items" | "additionalProperties" => closed(&member.value),
            "properties" => {
                members.push(entry("additionalProperties", Value::Bool(false).into(), schema.span));
                Json::object(member.value.members().iter().map(|field| (&*field.key, closed(&field.value))))
            }
            _ => member.value.clone(),
        };
        members.push(entry(&member.key, value, member.span()));
    }
    object(members, schema.span)
}
