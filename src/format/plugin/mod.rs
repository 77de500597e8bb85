//! Formats that another executable provides. `docs/plugins.md` has the protocol.

pub(super) mod client;
mod codec;
pub mod failure;
pub(super) mod process;
pub(super) mod protocol;
pub(super) mod provider;
mod schema;

use super::{PROVIDERS, Provider};
use process::Program;

/// Returns whether a provider is none of the built-in ones.
pub fn provides(provider: &dyn Provider) -> bool {
    !is_built_in(provider.name())
}

/// Returns whether a format's name means a plug-in that is on `PATH`. Nothing is started.
pub fn is_installed(name: &str) -> bool {
    !is_built_in(name) && Program::find(name).is_some()
}

fn is_built_in(name: &str) -> bool {
    PROVIDERS.iter().any(|provider| provider.name() == name)
}
