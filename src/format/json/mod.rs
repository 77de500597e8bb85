//! JSON Schema, drafts 4 to 2020-12, in JSON or YAML.
//!
//! A direction is compatible if no instance is valid for the writer and invalid for the reader. `lower` turns both
//! schemas into one `graph`, `solver` searches it for such an instance, and `verify` has it confirmed by an
//! independent validator. `compare` lists the edits and finds the ones to blame.

mod automaton;
mod codec;
mod compare;
mod detect;
mod disjoint;
mod document;
mod effort;
mod forms;
mod graph;
mod identifiers;
mod inference;
mod instance;
mod keywords;
mod lookahead;
mod lower;
mod malformed;
mod meta;
mod nearest;
mod nesting;
mod pattern;
mod root_type;
mod rules;
mod sample;
mod shape;
mod site;
mod solver;
mod validate;
mod verify;

use super::capabilities::{Capabilities, Messages, MovedExports, Records};
use super::codec::{Codec, CodecOptions, Part};
use super::json_text;
use super::shape::Record;
use super::{Bundle, Claim, Context, Document, Form, FormatOption, Identifiers, Linked, Parsed, Provider, Schema};
use crate::model::{Comparison, Rule, Source};
use anyhow::{Result, bail};
use site::JsonSchema;
use std::sync::Arc;

const POLICY_FLAG: &str = "json-policy";

pub struct JsonSchemas;

impl Provider for JsonSchemas {
    fn name(&self) -> &'static str {
        "json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["jsonschema"]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &["json", "yaml", "yml"]
    }

    fn usual_extension(&self) -> &'static str {
        "schema.json"
    }

    fn claim(&self, source: &Arc<Source>) -> Claim {
        detect::claim(source)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        rules::ALL.to_vec()
    }

    fn settings(&self) -> &'static [FormatOption] {
        const HELP: &str = "JSON Schema: `lenient` takes writers to send declared properties only";
        &[FormatOption { flag: POLICY_FLAG, help: HELP, values: &["strict", "lenient"] }]
    }

    fn parse(&self, source: &Arc<Source>) -> Result<Parsed> {
        document::parse(source)
    }

    fn identifiers(&self, document: &Document) -> Identifiers {
        document.model::<document::JsonDocument>().map(|file| identifiers::of(&file.root)).unwrap_or_default()
    }

    fn text_for_clients(&self, Document { source, .. }: &Document) -> Option<String> {
        (!json_text::is_plain(&source.text)).then(|| Some(detect::read(source).ok()?.root?.compact()))?
    }

    fn link(&self, bundle: &Bundle) -> Linked {
        validate::link(bundle)
    }
}

impl Schema for JsonSchema {
    fn form(&self, form: Form) -> Result<String> {
        if form == Form::Parsing {
            bail!("only Avro has a parsing form; use --form normalized or canonical");
        }
        Ok(forms::print(self.root(), form == Form::Canonical))
    }

    fn compare(&self, old: &dyn Schema, context: &Context) -> Option<Result<Comparison>> {
        let is_lenient = context.settings.get(POLICY_FLAG).is_some_and(|policy| policy == "lenient");
        Some(Ok(compare::compare(old.downcast()?, self, context.directions, is_lenient)))
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { records: Some(self), moved_exports: Some(self), ..Capabilities::default() }
    }

    fn messages(self: Arc<Self>) -> Option<Arc<dyn Messages>> {
        Some(self)
    }
}

impl Messages for JsonSchema {
    fn codec(self: Arc<Self>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
        codec::codec(self, options)
    }
}

impl Records for JsonSchema {
    fn record_shape(&self, part: &Part) -> Result<Record> {
        shape::record(self, part)
    }
}

impl MovedExports for JsonSchema {
    fn compare_export(&self, old: &dyn Schema, name: &str, context: &Context) -> Option<Result<Comparison>> {
        self.compare(old, context).filter(|_| self.root().resource().id.as_deref() == Some(name))
    }
}
