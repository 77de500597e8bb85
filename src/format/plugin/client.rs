//! Sends requests to one plug-in, and turns whatever goes wrong into a [`PluginFailure`].

use super::failure::PluginFailure;
use super::process::Program;
use super::protocol::{self, Description};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock};

/// Keeps the first failure among the plug-ins that share it.
pub type FirstFailure = Arc<OnceLock<PluginFailure>>;

pub struct Plugin {
    /// The name of its format.
    pub name: &'static str,
    pub program: Program,
    description: OnceLock<Description>,
    first_failure: FirstFailure,
}

impl Plugin {
    pub fn new(name: &str, program: Program, first_failure: FirstFailure) -> Self {
        Self { name: name.to_owned().leak(), program, description: OnceLock::new(), first_failure }
    }

    /// Sends one request, and returns what `read` makes of the reply. An error of `read` is the plug-in's failure too.
    pub fn request<R: DeserializeOwned, T>(
        &self,
        operation: &'static str,
        mut request: Value,
        read: impl FnOnce(R) -> Result<T>,
    ) -> Result<T, PluginFailure> {
        request["protocol"] = protocol::VERSION.into();
        request["operation"] = operation.into();
        let reply = self.program.run(format!("{request}\n").into_bytes());
        let answer = reply.and_then(|reply| read(protocol::parse_reply(&reply)?));
        answer.map_err(|error| self.record_failure(operation, &format!("{error:#}")))
    }

    /// Returns the failure of an operation, and keeps a copy if it is the first.
    pub fn record_failure(&self, operation: &'static str, reason: &str) -> PluginFailure {
        let failure =
            PluginFailure { program: self.program.name.clone(), operation, reason: protocol::sanitize(reason) };
        self.first_failure.get_or_init(|| failure.clone());
        failure
    }

    /// Returns what the plug-in says about itself. It is asked until it has answered once.
    pub fn description(&self) -> Result<&Description, PluginFailure> {
        if let Some(known) = self.description.get() {
            return Ok(known);
        }
        let description = self.request("describe", json!({}), |reply| Description::new(self.name, reply))?;
        Ok(self.description.get_or_init(|| description))
    }
}
