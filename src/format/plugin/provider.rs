//! A plug-in as the provider of a format.

use super::client::{FirstFailure, Plugin};
use super::failure::PluginFailure;
use super::process::Program;
use super::schema::{self, PluginSchema};
use crate::format::{Bundle, Claim, Document, FormatOption, FormatOptions, Linked, Parsed, Provider, Schema};
use crate::model::{Rule, Source};
use anyhow::Result;
use std::sync::Arc;

pub struct PluginProvider(Arc<Plugin>);

impl PluginProvider {
    /// Makes a provider that lives for the rest of the process, as documents require. The program is not started.
    pub fn leak(name: &str, program: Program, first_failure: FirstFailure) -> &'static Self {
        Box::leak(Box::new(Self(Arc::new(Plugin::new(name, program, first_failure)))))
    }

    /// Has the plug-in describe itself, which shows whether it works.
    pub fn start(&self) -> Result<(), PluginFailure> {
        self.0.description().map(drop)
    }
}

impl Provider for PluginProvider {
    fn name(&self) -> &'static str {
        self.0.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.0.description().map_or(&[], |description| description.extensions)
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn claim(&self, _: &Arc<Source>) -> Claim {
        Claim::No
    }

    fn rules(&self) -> Vec<&'static Rule> {
        self.0.description().map(|description| description.rules.iter().collect()).unwrap_or_default()
    }

    fn options(&self) -> &'static [FormatOption] {
        &[]
    }

    fn parse(&self, source: &Arc<Source>) -> Result<Parsed> {
        self.0.description()?;
        if source.first_undecodable().is_some() {
            return Ok(Parsed::default());
        }
        schema::parse(&self.0, source)
    }

    fn text_for_clients(&self, _: &Document) -> Option<String> {
        None
    }

    fn link(&self, bundle: &Bundle, _: &FormatOptions) -> Linked {
        Linked {
            schema: bundle.root().model::<PluginSchema>().map(|schema| schema as Arc<dyn Schema>),
            findings: Vec::new(),
        }
    }
}
