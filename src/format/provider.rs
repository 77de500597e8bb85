//! What a schema language must bring. Providers do no I/O, and no default method approves anything.

use super::codec::{Codec, CodecOptions, Part};
use super::{Bundle, Document, Identifiers, Parsed, shape};
use crate::model::json::Json;
use crate::model::{Comparison, Directions, Finding, Rule, Source};
use anyhow::{Result, bail};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

pub trait Provider: Sync {
    /// The value of `--type`.
    fn name(&self) -> &'static str;

    /// Lower-case extensions that mean this format whatever the file holds.
    fn extensions(&self) -> &'static [&'static str];

    /// Extensions that other files use too, where [`Self::claim`] decides.
    fn shared_extensions(&self) -> &'static [&'static str];

    /// How a file is named to be taken for this format.
    fn usual_extension(&self) -> &'static str {
        self.extensions().first().copied().unwrap_or(self.name())
    }

    /// Whether a text looks like this format.
    fn claim(&self, source: &Arc<Source>) -> Claim;

    fn rules(&self) -> Vec<&'static Rule>;

    /// Flags of `check` and `diff` that this format adds.
    fn settings(&self) -> &'static [FormatOption];

    /// Reads one file by itself, keeping all that can be saved from a faulty one. An error is a limit passed.
    fn parse(&self, source: &Arc<Source>) -> Result<Parsed>;

    /// Without any, a moved file is recognised by its text alone.
    fn identifiers(&self, _document: &Document) -> Identifiers {
        Identifiers::default()
    }

    /// The text for a registry's clients, if they could not read the file's own.
    fn text_for_clients(&self, document: &Document) -> Option<String>;

    /// Joins a file with its references, and finds the faults that only show then.
    fn link(&self, bundle: &Bundle) -> Linked;
}

impl PartialEq for dyn Provider {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    No,
    /// Believable for a file that the user named, but not enough for a folder scan.
    IfNamed,
    Yes,
}

pub struct Linked {
    /// Present for an invalid schema too, if it can still be compared.
    pub schema: Option<Arc<dyn Schema>>,
    pub findings: Vec<Finding>,
}

/// One version of a schema, with its references.
pub trait Schema: Any + Send + Sync {
    /// An error is a form that this format lacks, or a limit passed.
    fn form(&self, form: Form) -> Result<String>;

    /// The forms of the other files that a compiled file holds within it.
    fn embedded_forms(&self, _form: Form) -> String {
        String::new()
    }

    /// Whether data written by the canonical form would be laid out differently.
    fn sorting_changes_layout(&self) -> bool;

    /// The hashes that the format's own tools use, by name.
    fn fingerprints(&self) -> Result<Vec<(&'static str, String)>>;

    /// Compares an earlier version with this one. `None` if `old` is of another format. An error is a limit
    /// passed, or a plug-in that failed.
    fn compare(&self, old: &dyn Schema, context: &Context) -> Option<Result<Comparison>>;

    /// Judges the deletion of this version's file as the removal of its declarations, and compares those that moved.
    /// `None` if the format has no verdict on a removed declaration.
    fn compare_removal(&self, _context: &Context) -> Option<Result<Comparison>> {
        None
    }

    /// Compares only what both export as `name`, where [`Self::compare_removal`] has no verdict on a file that is gone.
    /// With `None`, the declaration counts as lost.
    fn compare_export(&self, _old: &dyn Schema, _name: &str, _context: &Context) -> Option<Result<Comparison>> {
        None
    }

    /// Reads and writes its messages.
    fn codec(self: Arc<Self>, options: &CodecOptions) -> Result<Box<dyn Codec>>;

    /// The fields of its records, for a table that holds them.
    fn record_shape(&self, _part: &Part) -> Result<shape::Record> {
        bail!("its format does not describe records, so it has no table")
    }

    /// Whether it has several message types, so that a framing must say which one follows.
    fn has_parts(&self) -> bool {
        false
    }

    /// The binary form, if the format has one. `name` is what other files import it as.
    fn compiled(&self, _name: &str) -> Option<Compiled> {
        None
    }
}

#[derive(Clone, Default)]
pub struct Compiled {
    pub name: String,
    pub alone: Vec<u8>,
    /// One file that needs no other.
    pub with_imports: Vec<u8>,
    /// The full names of its own messages, in order.
    pub messages: Vec<String>,
}

impl dyn Schema {
    pub fn downcast<T: Schema>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Canonical,
    Normalized,
    Parsing,
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::Canonical => "canonical",
            Self::Normalized => "normalized",
            Self::Parsing => "parsing",
        }
    }
}

pub struct Context<'a> {
    /// The directions to find breaks in.
    pub directions: Directions,
    pub settings: &'a FormatOptions,
    /// The schemas of the other files that have taken over a declared name.
    pub moved_to: &'a dyn Fn(&str) -> Vec<Arc<dyn Schema>>,
}

pub struct FormatOption {
    pub flag: &'static str,
    pub help: &'static str,
    /// The default comes first. Empty for a switch.
    pub values: &'static [&'static str],
}

/// The settings that were given, by flag. A switch that is on has the value "true".
pub type FormatOptions = BTreeMap<&'static str, String>;

/// Whether a JSON text mentions a key or string; a cheap first test for [`Provider::claim`].
pub(super) fn mentions(source: &Source, word: &str) -> bool {
    source.text.contains(&Json::string(word).to_string())
}
