//! An opened source of earlier versions: some files, or a registry.

use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::files::loader::FileSetLoader;
use crate::app::registry::client::RegistryClient;
use crate::model::SourceSpec;
use crate::model::subject::{Selector, Subject};
use crate::workspace::SchemaFile;
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

pub enum Source {
    Files(Box<Baseline>),
    Registry(RegistrySource),
}

pub struct RegistrySource {
    pub client: Arc<RegistryClient>,
    /// The subject that was named. Without one, each file has its own.
    pub selector: Option<Selector>,
}

impl Source {
    /// `client` is needed if `spec` names a registry.
    pub fn open(
        spec: &SourceSpec,
        loader: &FileSetLoader,
        client: Option<&Arc<RegistryClient>>,
        new: &FileSet,
    ) -> Result<Self> {
        let SourceSpec::Registry(selector) = spec else {
            return Ok(Self::Files(Box::new(Baseline::open(loader, spec, new)?)));
        };
        ensure!(selector.is_none() || new.is_one_file(), "{spec} is one subject, so name one file to compare it with");
        let client = Arc::clone(client.context("no registry is open")?);
        Ok(Self::Registry(RegistrySource { client, selector: selector.clone() }))
    }

    pub fn spec(&self) -> SourceSpec {
        match self {
            Self::Files(baseline) => baseline.source.clone(),
            Self::Registry(registry) => SourceSpec::Registry(registry.selector.clone()),
        }
    }

    pub fn as_files(&self) -> Option<&Baseline> {
        if let Self::Files(baseline) = self { Some(baseline) } else { None }
    }

    pub fn as_registry(&self) -> Option<&RegistrySource> {
        if let Self::Registry(registry) = self { Some(registry) } else { None }
    }
}

impl RegistrySource {
    /// Returns the subject that a file is compared with.
    pub fn subject(&self, files: &FileSet, schema: &SchemaFile) -> Result<Subject> {
        let name = match &self.selector {
            Some(selector) => selector.subject.clone(),
            None => self.client.subject_of(files, schema)?,
        };
        self.client.subject_for(schema, name)
    }
}
