//! The one schema that a source names, for the commands that use a schema and do not judge it.

use super::files::loader::FileSetLoader;
use super::invocation::Invocation;
use super::project::settings::RunSettings;
use super::registry::client::RegistryClient;
use crate::format::codec::MessageType;
use crate::format::{Bundle, Document, FormatOptions, Linked, Schema};
use crate::model::{Class, Finding, Source, SourceSpec};
use crate::registry::{Version, refused};
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

pub struct LoadedSchema {
    pub bundle: Bundle,
    pub schema: Arc<dyn Schema>,
    /// Its version, if it is from the registry.
    pub version: Option<Version>,
}

impl LoadedSchema {
    /// Loads and links a schema. `client` is needed only if the source names a subject.
    pub fn load(
        invocation: &Invocation,
        settings: &RunSettings,
        source: &SourceSpec,
        client: Option<&RegistryClient>,
    ) -> Result<Self> {
        let mut options = FormatOptions::new();
        let (bundle, version) = match source {
            SourceSpec::Registry(Some(selector)) => {
                let client = client.context("no registry is open")?;
                let version = client.resolve(selector)?;
                (client.bundle(&version)?, Some(version))
            }
            SourceSpec::Registry(None) | SourceSpec::Git { path: None, .. } => {
                bail!("name one schema: a file, git:REV:PATH or registry:SUBJECT[@VERSION]")
            }
            _ => {
                let loader = FileSetLoader::new(invocation, settings, &[], std::slice::from_ref(source))?;
                let files = loader.open(source, &loader.paths)?;
                ensure!(files.is_one_file(), "{source} is a folder; name one file");
                let schema = &files.require_schemas()?[0];
                options = files.settings(schema)?.format_options;
                (files.bundle(schema)?, None)
            }
        };
        let schema = if version.is_some() { link_for_messages(&bundle)? } else { link_valid(&bundle, &options)? };
        Ok(Self { schema, bundle, version })
    }

    /// Replaces a file that stands for generated schemas by the one of a message type, which is what headers name.
    pub fn generated_for(self, part: &MessageType) -> Result<Self> {
        let root = self.bundle.root();
        let generated = root.provider.generator().and_then(|generator| generator.generate_part(&self.bundle, part));
        let Some(generated) = generated.transpose()? else { return Ok(self) };
        let source = Source::new(generated.name + "." + root.provider.usual_extension(), generated.text.into_bytes());
        let bundle = Bundle::alone(Document::parse(root.provider, &source)?);
        Ok(Self { schema: link_for_messages(&bundle)?, bundle, version: self.version })
    }
}

/// Links a schema that messages were or may be written with, such as a registered version. It may have faults, as long
/// as they leave its messages readable.
pub fn link_for_messages(bundle: &Bundle) -> Result<Arc<dyn Schema>> {
    require_schema(bundle, bundle.link())
}

/// Links a schema, and fails if it has any fault.
fn link_valid(bundle: &Bundle, options: &FormatOptions) -> Result<Arc<dyn Schema>> {
    let linked = bundle.link_with(options);
    match first_fault(&linked) {
        Some(fault) => Err(not_valid(bundle, fault)),
        None => require_schema(bundle, linked),
    }
}

/// Returns the schema that linking gave, or else an error that says why there is none.
fn require_schema(bundle: &Bundle, linked: Linked) -> Result<Arc<dyn Schema>> {
    if let Some(schema) = linked.schema {
        return Ok(schema);
    }
    if let Some(fault) = first_fault(&linked) {
        return Err(not_valid(bundle, fault));
    }
    let name = &bundle.root().source.name;
    let format = bundle.root().provider.name();
    Err(refused(format!("{name} has the type {format}, whose messages schemactl cannot read")))
}

fn first_fault(linked: &Linked) -> Option<&Finding> {
    linked.findings.iter().find(|finding| finding.class == Class::Invalid)
}

fn not_valid(bundle: &Bundle, fault: &Finding) -> anyhow::Error {
    let name = &bundle.root().source.name;
    refused(format!("{name} is not valid: {}; `schemactl validate` shows where", fault.message))
}
