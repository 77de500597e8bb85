//! What every command has: the common flags, the projects, and the way to a registry.

use super::Reply;
use super::store_args::RegistryFlags;
use crate::app::Inputs;
use crate::app::project::{RunSettings, Zoning};
use crate::app::registry::{RegistryClient, sync};
use crate::format::{FormatOptions, plugin};
use crate::model::subject::Scope;
use crate::registry::{self, RegistryLocation};
use crate::report::rows::{self as report, Row};
use crate::report::{OutputStyle, printable};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub struct Session {
    pub inputs: Inputs,
    pub registry_flags: RegistryFlags,
    pub settings: FormatOptions,
    pub as_json: bool,
    pub look: OutputStyle,
}

impl Session {
    /// Runs `work` for each zone of the files, starting with that of `first`, and joins the results.
    pub fn by_zone<T>(
        &self,
        first: Option<&Path>,
        mut work: impl FnMut(&Inputs, &RunSettings) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let zoning = Arc::new(Zoning::new(self.inputs.projects.zone_of_typed(first)?));
        let mut results = Vec::new();
        for (index, zone) in (0..).map_while(|index| Some((index, zoning.get(index)?))) {
            let inputs = Inputs { zone: Some((Arc::clone(&zoning), index)), ..self.inputs_in(&zone) };
            let done = work(&inputs, &zone);
            plugin::ensure_none_failed()?;
            results.extend(done?);
        }
        ensure!(
            !results.is_empty() || self.inputs.is_staged,
            "no schema is left by `include` and `exclude` in schemactl.toml"
        );
        Ok(results)
    }

    /// With a zone's import paths after those that were typed.
    pub fn inputs_in(&self, zone: &RunSettings) -> Inputs {
        let mut inputs = self.inputs.clone();
        inputs.project_import_paths = zone.import_paths.clone().unwrap_or_default();
        inputs
    }

    /// The registry of the current folder's project.
    pub fn client(&self) -> Result<RegistryClient> {
        self.shelf_in(&self.inputs.projects.zone_of_typed(None)?)
    }

    pub fn place_in(&self, zone: &RunSettings) -> Result<RegistryLocation> {
        registry::locate(self.registry_flags.registry.as_deref(), zone.registry.as_deref())
    }

    pub fn shelf_in(&self, zone: &RunSettings) -> Result<RegistryClient> {
        let client = self.shelf_at(&self.place_in(zone)?, zone)?;
        // A rule that is still lifted lets any change through.
        sync::abandoned_warnings(&client).iter().for_each(|text| warn_now(text));
        Ok(client)
    }

    pub fn shelf_at(&self, place: &RegistryLocation, zone: &RunSettings) -> Result<RegistryClient> {
        Ok(RegistryClient::new(place.open()?, self.scope_at(place, zone)))
    }

    /// A flag wins over the project, and that over what a context remembers.
    pub fn scope_at(&self, place: &RegistryLocation, zone: &RunSettings) -> Scope {
        let (flags, context) =
            (&self.registry_flags, place.context.as_ref().map(|(_, context)| context.clone()).unwrap_or_default());
        let first =
            |names: [&Option<String>; 3]| names.into_iter().find_map(Option::clone).unwrap_or(Scope::DEFAULT.into());
        Scope {
            cluster: first([&flags.cluster, &zone.cluster, &context.cluster]),
            tenant: first([&flags.tenant, &zone.tenant, &context.tenant]),
            group: first([&flags.group, &zone.group, &context.group]),
        }
    }

    /// The report of a change, which `-q` silences.
    pub fn done<R: Row>(&self, rows: &[R]) -> Result<Reply> {
        Ok(Reply::new(
            if self.look.quiet && !self.as_json { String::new() } else { report::rows(rows, self.as_json)? },
            false,
        ))
    }

    pub fn listed<R: Row>(&self, rows: &[R], what: &str) -> Result<Reply> {
        let is_blank = rows.is_empty() && !self.as_json && !self.look.quiet;
        let stderr = if is_blank { format!("there are no {}\n", printable(what)) } else { String::new() };
        Ok(Reply { stderr, ..Reply::new(report::rows(rows, self.as_json)?, false) })
    }
}

pub fn warning(text: &str) -> String {
    format!("warning: {}\n", printable(text))
}

/// For what must be said even if the command then fails to run.
pub fn warn_now(text: &str) {
    let _ = std::io::stderr().write_all(warning(text).as_bytes());
}

/// A failure midway. Unlike a refusal, it may be gone by the next run.
pub fn stopped(what: &str, error: anyhow::Error) -> anyhow::Error {
    let advice = if registry::is_refused_error(&error) { "" } else { ", and can be run again" };
    error.context(format!("{what}{advice}"))
}
