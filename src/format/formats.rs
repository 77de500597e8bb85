//! Finds the provider for a format's name, and owns those that are made while a command runs.

use super::opaque::Opaque;
use super::plugin::client::FirstFailure;
use super::plugin::failure::PluginFailure;
use super::plugin::process::Program;
use super::plugin::protocol::is_word;
use super::plugin::provider::PluginProvider;
use super::{Provider, built_in};
use parking_lot::Mutex;
use std::sync::Arc;

/// The formats of one command. Clones share everything.
///
/// A provider is never freed, so each name gets only one.
#[derive(Clone, Default)]
pub struct Formats {
    plugins: Arc<Mutex<Vec<&'static PluginProvider>>>,
    opaque: Arc<Mutex<Vec<&'static Opaque>>>,
    first_failure: FirstFailure,
}

impl Formats {
    /// Returns the built-in provider or the installed plug-in of this name. Nothing is started.
    pub fn named(&self, name: &str) -> Option<&'static dyn Provider> {
        built_in(name).or_else(|| Some(self.installed_plugin(name)?))
    }

    /// Like [`Self::named`], but a plug-in that is not installed is returned too, and fails only when a file needs it.
    /// Returns `None` if no format could have this name.
    pub fn named_or_missing(&self, name: &str) -> Option<&'static dyn Provider> {
        if let Some(provider) = self.named(name) {
            return Some(provider);
        }
        if !is_word(name) {
            return None;
        }
        Some(PluginProvider::leak(name, Program::locate(name), self.first_failure.clone()))
    }

    /// Like [`Self::named`], but a plug-in is started at once, to see that it works.
    pub fn start(&self, name: &str) -> Result<Option<&'static dyn Provider>, PluginFailure> {
        if let Some(provider) = built_in(name) {
            return Ok(Some(provider));
        }
        let Some(plugin) = self.installed_plugin(name) else { return Ok(None) };
        plugin.start()?;
        Ok(Some(plugin))
    }

    /// Returns a provider that only carries the name of a format that cannot be read.
    pub fn opaque(&self, name: &str) -> &'static dyn Provider {
        let mut known = self.opaque.lock();
        if let Some(&provider) = known.iter().find(|provider| provider.name() == name) {
            return provider;
        }
        let provider = Opaque::leak(name);
        known.push(provider);
        provider
    }

    /// Returns the first failure of a plug-in, if there was one. A search passes over a file that it cannot read, so a
    /// command asks this before it writes or reports. The server does not ask, since its requests are independent.
    pub fn ensure_no_plugin_failed(&self) -> Result<(), PluginFailure> {
        match self.first_failure.get() {
            Some(failure) => Err(failure.clone()),
            None => Ok(()),
        }
    }

    fn installed_plugin(&self, name: &str) -> Option<&'static PluginProvider> {
        let mut known = self.plugins.lock();
        if let Some(&plugin) = known.iter().find(|plugin| plugin.name() == name) {
            return Some(plugin);
        }
        let plugin = PluginProvider::leak(name, Program::find(name)?, self.first_failure.clone());
        known.push(plugin);
        Some(plugin)
    }
}
