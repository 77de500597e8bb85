//! Avro, to the 1.12 specification. Where it leaves room, Java's behaviour decides.

mod binary;
mod codec;
mod compare;
mod compression;
pub mod container;
mod datum;
mod defaults;
mod example;
mod forms;
mod link;
mod logical;
mod matching;
mod model;
mod parse;
mod rules;
mod shape;
mod simulation;

use super::capabilities::{Capabilities, Fingerprints, Messages, MovedExports, OrderedLayout, Records};
use super::codec::{Codec, CodecOptions, MessageType};
use super::provider::mentions;
use super::shape::Record;
use super::{
    Bundle, Claim, Context, Document, Form, FormatOption, FormatOptions, Identifiers, Linked, Parsed, Provider, Schema,
    json_text,
};
use crate::model::json::Json;
use crate::model::{Comparison, Rule, Source};
use anyhow::Result;
use model::{AvroSchema, Primitive};
use sha2::Digest;
use std::sync::Arc;

/// The specification's CRC-64-AVRO, whose polynomial is also its starting value.
static RABIN: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::Algorithm {
    width: 64,
    poly: 0xc15d_213a_a4d7_a795_u64.reverse_bits(),
    init: 0xc15d_213a_a4d7_a795_u64.reverse_bits(),
    refin: true,
    refout: true,
    xorout: 0,
    check: 0,
    residue: 0,
});

pub struct Avro;

impl Provider for Avro {
    fn name(&self) -> &'static str {
        "avro"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["avsc"]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn claim(&self, source: &Arc<Source>) -> Claim {
        let hinted = ["record", "symbols", "fixed"].iter().any(|word| mentions(source, word));
        // Only a short text can be a schema without a named type in it; this spares parsing all other JSON.
        if !hinted && source.text.len() > 256 {
            return Claim::No;
        }
        match json_text::parse(&source.text).ok().and_then(|text| text.root) {
            Some(root) if defines_a_type(&root) => Claim::Yes,
            Some(root) if is_unnamed_type(&root) => Claim::IfNamed,
            None if ["type", "record", "name", "fields"].iter().all(|word| mentions(source, word)) => Claim::Yes,
            _ => Claim::No,
        }
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [rules::validity::ALL, rules::evolution::ALL].concat()
    }

    fn options(&self) -> &'static [FormatOption] {
        &[]
    }

    fn parse(&self, source: &Arc<Source>) -> Result<Parsed> {
        parse::parse(source)
    }

    fn identifiers(&self, document: &Document) -> Identifiers {
        let mut members = Vec::new();
        for named in document.model::<model::AvroFile>().iter().flat_map(|file| &file.types) {
            members.extend(named.fields().iter().map(|field| field.name.to_string()));
            if let model::Body::Enum { symbols, .. } = &named.body {
                members.extend(symbols.iter().map(|symbol| symbol.name.to_string()));
            }
        }
        Identifiers { titles: document.short_names(), members }
    }

    fn text_for_clients(&self, Document { source, .. }: &Document) -> Option<String> {
        json_text::made_plain(&source.text)
    }

    fn link(&self, bundle: &Bundle, _: &FormatOptions) -> Linked {
        link::link(bundle)
    }
}

/// Returns whether the JSON defines a record, an enum or a fixed, perhaps within a union, array or map.
fn defines_a_type(json: &Json) -> bool {
    if let Some(branches) = json.as_array() {
        return branches.iter().any(defines_a_type);
    }
    let inner = |key| json.get(key).is_some_and(defines_a_type);
    let has = |key| json.get("name").is_some() && json.get(key).is_some();
    match json.get("type").and_then(Json::as_str) {
        Some("record" | "error") => has("fields"),
        Some("enum") => has("symbols"),
        Some("fixed") => has("size"),
        Some("array") => inner("items"),
        Some("map") => inner("values"),
        _ => false,
    }
}

/// Returns whether the JSON is an Avro type without a name. `{"type": "string"}` and its like do not count, since they
/// are JSON Schema too.
fn is_unnamed_type(json: &Json) -> bool {
    match (json.as_str(), json.as_array(), json.get("type").and_then(Json::as_str)) {
        (Some(name), ..) => Primitive::named(name).is_some(),
        (_, Some(branches), _) => branches.iter().any(|branch| branch.as_str().is_some()),
        (.., Some("array")) => json.get("items").and_then(Json::as_str).is_some(),
        (.., Some(name)) => ["int", "long", "float", "double", "bytes", "map", "record"].contains(&name),
        _ => false,
    }
}

impl Schema for AvroSchema {
    fn form(&self, form: Form) -> Result<String> {
        forms::print(self, form)
    }

    fn compare(&self, old: &dyn Schema, context: &Context) -> Option<Result<Comparison>> {
        Some(Ok(compare::compare(old.downcast()?, self, context.directions)))
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            records: Some(self),
            fingerprints: Some(self),
            ordered_layout: Some(self),
            moved_exports: Some(self),
            ..Capabilities::default()
        }
    }

    fn messages(self: Arc<Self>) -> Option<Arc<dyn Messages>> {
        Some(self)
    }
}

impl Messages for AvroSchema {
    fn codec(self: Arc<Self>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
        codec::codec(self, options)
    }
}

impl Records for AvroSchema {
    fn record_shape(&self, part: &MessageType) -> Result<Record> {
        shape::record(self, part)
    }
}

impl Fingerprints for AvroSchema {
    fn fingerprints(&self) -> Result<Vec<(&'static str, String)>> {
        let form = forms::print(self, Form::Parsing)?;
        Ok(vec![
            ("rabin", hex::encode(RABIN.checksum(form.as_bytes()).to_le_bytes())),
            ("md5", hex::encode(md5::Md5::digest(&form))),
            ("sha256", super::hashes::sha256(&form)),
        ])
    }
}

impl OrderedLayout for AvroSchema {
    fn sorting_changes_layout(&self) -> bool {
        self.file.types.iter().any(|named| !named.fields().is_sorted_by_key(|field| &field.name))
    }
}

impl MovedExports for AvroSchema {
    fn compare_export(&self, old: &dyn Schema, name: &str, context: &Context) -> Option<Result<Comparison>> {
        Some(Ok(compare::compare(
            &old.downcast::<Self>()?.rooted_at(name)?,
            &self.rooted_at(name)?,
            context.directions,
        )))
    }
}
