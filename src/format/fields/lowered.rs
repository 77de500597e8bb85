//! A JSON Schema that stands for a field list, and the way back from its places to the list's.

use super::field::{entry, object};
use crate::format::json::JsonSchemas;
use crate::format::{Bundle, Document, Member, Schema, json_text};
use crate::model::json::{Json, Value};
use crate::model::{Finding, HashMap, Location, Source, Span};
use anyhow::{Context, Result};
use std::sync::Arc;

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

pub struct Lowered {
    pub schema: Arc<dyn Schema>,
    /// What the JSON Schema provider has against it, at the list's places.
    pub faults: Vec<Finding>,
    /// The user's.
    pub file: Arc<Source>,
    text: Arc<Source>,
    origins: HashMap<Span, Span>,
    root: Span,
}

impl Lowered {
    /// The spans in `json` are in `file`.
    pub fn new(json: &Json, file: &Arc<Source>) -> Result<Self> {
        // The draft is stated, so that no key of the user's can suggest another. It comes last, for `trace`.
        let mut stated = json.clone();
        if let Value::Object(members) = &mut stated.value {
            members.push(entry("$schema", Json::string(DRAFT), json.span));
        }
        let text = Source::new("its JSON Schema".into(), stated.compact().into_bytes());
        let members = vec![Member { document: Document::parse(&JsonSchemas, &text)?, links: Vec::new() }];
        let linked = Bundle { members, findings: Vec::new() }.link();
        let schema = linked.schema.context("the fields cannot be stated as a JSON Schema")?;
        let mut origins = HashMap::default();
        json_text::parse(&text.text)?.root.iter().for_each(|printed| trace(printed, json, json.span, &mut origins));
        let mut lowered = Self { schema, faults: Vec::new(), file: Arc::clone(file), text, origins, root: json.span };
        let placed = |fault: Finding| Finding {
            location: fault.location.and_then(|location| lowered.origin(&location)),
            ..fault
        };
        lowered.faults = linked.findings.into_iter().map(placed).collect();
        Ok(lowered)
    }

    /// `None` for a place in another schema.
    pub fn origin(&self, location: &Location) -> Option<Location> {
        let span = self.origins.get(&location.span).unwrap_or(&self.root);
        Arc::ptr_eq(&location.source, &self.text).then(|| self.file.at(*span))
    }
}

/// Walks a tree and its printed copy side by side. A node without a span takes that of the one around it.
fn trace(printed: &Json, json: &Json, outer: Span, origins: &mut HashMap<Span, Span>) {
    let span = if json.span == Span::default() { outer } else { json.span };
    origins.insert(printed.span, span);
    for (printed, member) in printed.members().iter().zip(json.members()) {
        origins.extend([(printed.span(), member.span()), (printed.key_span, member.key_span)]);
        trace(&printed.value, &member.value, span, origins);
    }
    for (printed, item) in printed.as_array().unwrap_or_default().iter().zip(json.as_array().unwrap_or_default()) {
        trace(printed, item, span, origins);
    }
}

/// What a writer may send: the same schema, but each object that lists fields has no others.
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
