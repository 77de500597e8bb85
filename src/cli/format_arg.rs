//! The value of `--type`.

use crate::format::{self, PROVIDERS, Provider};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn format_parser() -> impl TypedValueParser<Value = &'static dyn Provider> {
    let names = PossibleValuesParser::new(PROVIDERS.iter().map(|provider| provider.name()));
    names.try_map(|name| format::named(&name.to_lowercase()).ok_or("unknown format"))
}
