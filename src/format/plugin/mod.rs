//! Formats that another executable provides. `docs/plugins.md` has the protocol.

mod codec;
mod process;
mod protocol;
mod schema;

use super::{Bundle, Claim, Document, FormatOption, Linked, Parsed, Provider, Schema};
use crate::model::{Rule, Source};
use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use process::Program;
use protocol::Description;
use schema::PluginSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock};

static FIRST_FAILURE: OnceLock<String> = OnceLock::new();

struct Plugin {
    name: &'static str,
    program: Program,
    description: OnceLock<Description>,
}

/// The plug-in of this name, if it is installed. Nothing is started yet.
pub fn find(name: &str) -> Option<&'static dyn Provider> {
    installed(name).map(|plugin| plugin as _)
}

/// As [`find`], but one that is not installed fails only when a file needs it.
pub fn expected(name: &str) -> Option<&'static dyn Provider> {
    find(name).or_else(|| is_word(name).then(|| &*Box::leak(Box::new(Plugin::new(name, Program::locate(name)))) as _))
}

/// Has the plug-in of this name describe itself.
pub fn start(name: &str) -> Option<Result<&'static dyn Provider>> {
    installed(name).map(|plugin| plugin.described().map(|_| plugin as _))
}

pub fn provides(provider: &dyn Provider) -> bool {
    super::PROVIDERS.iter().all(|own| own.name() != provider.name())
}

/// A search passes over a file that it cannot read, and a stream over a bad message, so a command asks this before it
/// reports.
pub fn ensure_none_failed() -> Result<()> {
    FIRST_FAILURE.get().map_or(Ok(()), |failure| Err(anyhow!("{failure}")))
}

/// Names come from registries and clients too, and become parts of paths.
fn is_word(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}

/// Providers live for the whole run, so each name gets one.
fn installed(name: &str) -> Option<&'static Plugin> {
    static KNOWN: Mutex<Vec<&Plugin>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock();
    known.iter().copied().find(|plugin| plugin.name == name).or_else(|| {
        let program = is_word(name).then(|| Program::locate(name)).filter(Program::exists)?;
        known.push(Box::leak(Box::new(Plugin::new(name, program))));
        known.last().copied()
    })
}

impl Plugin {
    fn new(name: &str, program: Program) -> Self {
        Self { name: name.to_owned().leak(), program, description: OnceLock::new() }
    }

    /// One request. Whatever `read` refuses is the plug-in's failure too.
    fn ask<R: DeserializeOwned, T>(
        &self,
        operation: &str,
        mut request: Value,
        read: impl FnOnce(R) -> Result<T>,
    ) -> Result<T> {
        (request["protocol"], request["operation"]) = (protocol::VERSION.into(), operation.into());
        let reply = self.program.run(format!("{request}\n").into_bytes());
        reply.and_then(|reply| read(protocol::open(&reply)?)).map_err(|error| self.failure(operation, error))
    }

    fn failure(&self, operation: &str, error: anyhow::Error) -> anyhow::Error {
        let reason = protocol::clean(&format!("{error:#}"));
        let failure = format!("the plug-in {} failed to {operation}: {reason}", self.program.name);
        FIRST_FAILURE.get_or_init(|| failure.clone());
        anyhow!(failure)
    }

    fn described(&self) -> Result<&Description> {
        if let Some(known) = self.description.get() {
            return Ok(known);
        }
        let description = self.ask("describe", json!({}), |reply| Description::new(self.name, reply))?;
        Ok(self.description.get_or_init(|| description))
    }
}

impl Provider for Plugin {
    fn name(&self) -> &'static str {
        self.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.described().map_or(&[], |description| description.extensions)
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn claim(&self, _: &Arc<Source>) -> Claim {
        Claim::No
    }

    fn rules(&self) -> Vec<&'static Rule> {
        self.described().map(|description| description.rules.iter().collect()).unwrap_or_default()
    }

    fn settings(&self) -> &'static [FormatOption] {
        &[]
    }

    fn parse(&self, source: &Arc<Source>) -> Result<Parsed> {
        self.described()?;
        match installed(self.name) {
            Some(plugin) if source.first_undecodable().is_none() => schema::parse(plugin, source),
            _ => Ok(Parsed::default()),
        }
    }

    fn text_for_clients(&self, _: &Document) -> Option<String> {
        None
    }

    fn link(&self, bundle: &Bundle) -> Linked {
        Linked {
            schema: bundle.root().model::<PluginSchema>().map(|schema| schema as Arc<dyn Schema>),
            findings: Vec::new(),
        }
    }
}
