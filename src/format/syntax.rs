//! The ways in which a format's files can be written, and the one place that chooses among them.
//!
//! A syntax is not a format: JSON Schema is the same format in JSON and in YAML. Each syntax reads its text into the
//! same tree, with spans in that text, so the rest of a provider does not know which one was used.

use super::json_text::{self, JsonText};
use super::yaml_text;
use crate::model::Source;
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Yaml,
}

impl Syntax {
    /// Chooses which of a format's syntaxes a file is written in. `syntaxes` has the format's usual one first.
    pub fn of(source: &Source, syntaxes: &[Self]) -> Self {
        // The file's extension decides.
        let extension = source.extension();
        if let Some(named) = syntaxes.iter().find(|syntax| syntax.has_extension(extension)) {
            return *named;
        }
        // A registry's schemas have no extension, so the start of the text decides.
        if let Some(recognized) = syntaxes.iter().find(|syntax| syntax.can_start(&source.text)) {
            return *recognized;
        }
        // The usual syntax will report what is wrong with the text.
        syntaxes[0]
    }

    fn has_extension(self, extension: &str) -> bool {
        let extensions: &[&str] = match self {
            Self::Json => &["json"],
            Self::Yaml => &["yaml", "yml"],
        };
        extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
    }

    fn can_start(self, text: &str) -> bool {
        match self {
            Self::Json => text.trim_start().starts_with(['{', '[', '/']),
            Self::Yaml => true,
        }
    }
}

/// Reads a file into a tree, in whichever of `syntaxes` it is written. Fails only if a limit is passed.
pub fn read(source: &Source, syntaxes: &[Syntax]) -> Result<JsonText> {
    match Syntax::of(source, syntaxes) {
        Syntax::Json => json_text::parse(&source.text),
        Syntax::Yaml => yaml_text::parse(&source.text),
    }
}
