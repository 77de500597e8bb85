//! The one schema that a source names, for the commands that use a schema and do not judge it.

use super::files::loader::FileSetLoader;
use super::invocation::Invocation;
use super::project::settings::RunSettings;
use super::registry::client::RegistryClient;
use crate::format::{Bundle, Schema};
use crate::model::{Class, SourceSpec};
use crate::registry::{Version, refused};
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

pub struct LoadedSchema {
    pub bundle: Bundle,
    pub schema: Arc<dyn Schema>,
    /// If it is from the registry.
    pub version: Option<Version>,
}

impl LoadedSchema {
    /// `shelf` is needed if the source names a subject.
    pub fn load(
        invocation: &Invocation,
        settings: &RunSettings,
        source: &SourceSpec,
        client: Option<&RegistryClient>,
    ) -> Result<Self> {
        let (bundle, version) = match source {
            SourceSpec::Registry(Some(selector)) => {
                let client = client.context("no registry is open")?;
                let version = client.resolve(selector)?;
                (client.bundle(&version)?.0, Some(version))
            }
            SourceSpec::Registry(None) | SourceSpec::Git { path: None, .. } => {
                bail!("name one schema: a file, git:REV:PATH or registry:SUBJECT[@VERSION]")
            }
            _ => {
                let loader = FileSetLoader::new(invocation, settings, &[], std::slice::from_ref(source))?;
                let files = loader.open(source, &loader.paths)?;
                ensure!(files.is_one_file(), "{source} is a folder; name one file");
                (files.bundle(&files.require_schemas()?[0])?, None)
            }
        };
        Ok(Self { schema: linked(&bundle, version.is_none())?, bundle, version })
    }
}

/// A registered version may have faults that leave its messages readable, so only a file is held to be valid.
pub fn linked(bundle: &Bundle, is_strict: bool) -> Result<Arc<dyn Schema>> {
    let (linked, name) = (bundle.link(), &bundle.root().source.name);
    let fault = linked.findings.iter().find(|finding| finding.class == Class::Invalid);
    match (linked.schema, fault) {
        (Some(schema), fault) if fault.is_none() || !is_strict => Ok(schema),
        (_, Some(fault)) => {
            Err(refused(format!("{name} is not valid: {}; `schemactl validate` shows where", fault.message)))
        }
        _ => Err(refused(format!(
            "{name} has the type {}, whose messages schemactl cannot read",
            bundle.root().provider.name()
        ))),
    }
}
