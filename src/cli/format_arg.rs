//! The value of `--type`.

use crate::format::{self, PROVIDERS, Provider, plugin};
use crate::report::printable;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command, Error};
use std::ffi::OsStr;

/// Help and completions list the built-in formats, but a plug-in's name is taken too.
#[derive(Clone)]
struct FormatParser;

pub fn format_parser() -> impl TypedValueParser<Value = &'static dyn Provider> {
    FormatParser
}

impl TypedValueParser for FormatParser {
    type Value = &'static dyn Provider;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<Self::Value, Error> {
        let name = value.to_string_lossy().to_lowercase();
        let reason = match format::named(&name).filter(|found| !plugin::provides(*found)) {
            Some(built_in) => return Ok(built_in),
            None => match plugin::start(&name) {
                Some(Ok(plugin)) => return Ok(plugin),
                Some(Err(error)) => error.to_string(),
                None => {
                    let known = PROVIDERS.iter().map(|provider| provider.name()).collect::<Vec<_>>().join(", ");
                    format!("--type {name} is none of {known}, and no plug-in schemactl-format-{name} is on PATH")
                }
            },
        };
        Err(Error::raw(ErrorKind::InvalidValue, printable(&reason) + "\n"))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PROVIDERS.iter().map(|provider| PossibleValue::new(provider.name()))))
    }
}
