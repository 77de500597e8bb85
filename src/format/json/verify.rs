//! The independent judge: the `jsonschema` crate, on the documents as they were written.
//!
//! Only two things are rewritten: references between files, since the crate cannot look for files as the workspace
//! does, and the loose spellings of patterns that it refuses.

use super::document::{Destination, LOCAL_PATH, address, escape};
use super::keywords::Draft;
use super::pattern::portable;
use super::site::{JsonSchema, Site};
use crate::model::json::{Json, Value as Written, normal_number};
use jsonschema::{Registry, Validator};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

pub struct Judge(Validator);

impl Judge {
    /// An error is why the crate cannot use the schema.
    pub fn new(schema: &JsonSchema) -> Result<Self, String> {
        let root = schema.root();
        // A file that could not be read has the root in its place, and no link.
        let numbers = (0..schema.documents.len() - schema.meta_schemas.len())
            .filter(|&number| number == 0 || !std::ptr::eq(root.in_document(number).json, root.json));
        let documents = numbers.map(|number| (uri(number), copy(root.in_document(number))));
        let registry = Registry::new()
            .extend(documents)
            .and_then(|builder| builder.prepare())
            .map_err(|error| error.to_string())?;
        // Annotations assert nothing.
        let mut options = jsonschema::options().with_registry(&registry).should_validate_formats(false);
        for encoding in ["base64", "base64url", "base32", "base32hex", "base16"] {
            options = options.without_content_encoding_support(encoding);
        }
        let entry = json!({"$schema": Draft::V7.uri(), "$ref": uri(0)});
        options
            .without_content_media_type_support("application/json")
            .build(&entry)
            .map(Self)
            .map_err(|error| error.to_string())
    }

    pub fn accepts(&self, instance: &Value) -> bool {
        self.0.is_valid(instance)
    }

    /// A JSON pointer into the instance, and what is wrong there.
    pub fn first_error(&self, instance: &Value) -> Option<(String, String)> {
        self.0.validate(instance).err().map(|error| (error.instance_path().to_string(), error.to_string()))
    }

    /// Why it refuses an instance, if it does.
    pub fn objection(&self, instance: &Value) -> Option<String> {
        let error = self.0.validate(instance).err()?;
        let subject = match error.instance_path().as_str() {
            "" => "the message".to_owned(),
            path => format!("`{}`", path.trim_start_matches('/').replace('/', ".")),
        };
        Some(error.masked_with(subject).to_string())
    }
}

fn uri(document: usize) -> String {
    format!("schemactl://file{document}{LOCAL_PATH}")
}

pub fn value(json: &Json) -> Value {
    match &json.value {
        Written::Null => Value::Null,
        Written::Bool(truth) => Value::Bool(*truth),
        Written::Number(text) => normal_number(text).parse().map_or(Value::Null, Value::Number),
        Written::String(text) => Value::from(&**text),
        Written::Array(items) => items.iter().map(value).collect(),
        Written::Object(members) => members.iter().map(|member| (&*member.key, value(&member.value))).collect(),
    }
}

/// A document's part, less the keywords that validation refused.
fn copy(site: Site) -> Value {
    if let Some(items) = site.json.as_array() {
        return items.iter().map(|item| copy(site.child(item))).collect();
    }
    let Written::Object(members) = &site.json.value else { return value(site.json) };
    let kept = members.iter().filter(|member| !site.is_faulty(&member.value));
    let copies = kept.filter_map(|member| match site.document().index.links.get(&address(&member.value)) {
        Some(link) => Some((&*member.key, reference(site, &member.value, &link.destination)?.into())),
        None => Some((&*member.key, with_portable_patterns(&member.key, copy(site.child(&member.value))))),
    });
    let mut object: Value = copies.collect();
    if site.document().index.resource_at.contains_key(&address(site.json)) {
        object["$schema"] = site.draft().uri().into();
    }
    object
}

fn with_portable_patterns(keyword: &str, value: Value) -> Value {
    match (keyword, value) {
        ("pattern", Value::String(text)) => portable(&text).into(),
        ("patternProperties", Value::Object(entries)) => {
            entries.into_iter().map(|(text, schema)| (portable(&text), schema)).collect()
        }
        (_, value) => value,
    }
}

fn reference<'a>(site: Site<'a>, written: &'a Json, destination: &Destination) -> Option<String> {
    let text = written.as_str()?;
    let anchor = text.split_once('#').map_or("", |(_, fragment)| fragment);
    if let Destination::MetaSchema(uri) = destination {
        return Some(format!("{uri}#{anchor}"));
    }
    let ((document, resource), route) = site.destination(written).ok()?;
    if matches!(destination, Destination::Resource(_)) {
        return Some(escape(text));
    }
    let target = site.in_document(document as usize);
    let mut reference = uri(document as usize) + "#";
    // A dynamic reference needs its anchor; any other becomes a pointer.
    if resource == 0 && target.resource().dynamic_anchors.iter().any(|name| name == anchor) {
        return Some(reference + anchor);
    }
    let mut json = target.json;
    for position in route {
        let token = json
            .members()
            .get(position)
            .map_or_else(|| position.to_string(), |member| member.key.replace('~', "~0").replace('/', "~1"));
        reference += &format!("/{}", utf8_percent_encode(&token, NON_ALPHANUMERIC));
        json = json.child(position)?;
    }
    Some(reference)
}
