//! Registered versions as documents and bundles.

use super::client::RegistryClient;
use crate::format::formats::Formats;
use crate::format::{Bundle, Claim, Document, PROVIDERS, opaque, plugin};
use crate::model::subject::Id;
use crate::model::{MAX_FILE_BYTES, Source};
use crate::registry::{Content, Contract, IdKind, Labels, Version, require};
use anyhow::{Result, ensure};
use std::sync::Arc;

pub struct Fetched {
    pub version: Version,
    pub document: Arc<Document>,
    pub extension: Option<String>,
    pub own_name: Option<String>,
    pub references: Vec<(String, Version)>,
    pub extras: Labels,
    pub contract: Contract,
}

impl Fetched {
    pub fn parse(formats: &Formats, version: &Version, content: Content) -> Result<Arc<Self>> {
        let Content { bytes, extension, own_name, references, extras, contract } = content;
        ensure!(
            bytes.len() <= MAX_FILE_BYTES,
            "{} is larger than the limit of {} MiB",
            version.label(),
            MAX_FILE_BYTES >> 20
        );
        // A provider may go by the extension, as between JSON and YAML.
        let suffix = extension
            .as_ref()
            .map(|extension| format!(".{extension}"))
            .filter(|suffix| !version.subject.name.ends_with(suffix));
        let source = Source::new(version.label() + &suffix.unwrap_or_default(), bytes);
        // A plug-in sees one file, and could prove nothing about a version that has references.
        let provider =
            formats.named(&version.format).filter(|found| references.is_empty() || !plugin::provides(*found));
        let document = match provider {
            Some(provider) => Document::parse(provider, &source)?,
            None => {
                opaque::document(formats.opaque(&version.format), source, references.iter().map(|(name, _)| &**name))
            }
        };
        Ok(Arc::new(Self { version: version.clone(), document, extension, own_name, references, extras, contract }))
    }

    /// Names the parts of its data contract, if it has one.
    pub fn contract_parts(&self) -> Option<String> {
        let keys: Vec<&str> = self.contract.keys().copied().collect();
        (!keys.is_empty()).then(|| keys.join(" and "))
    }
}

impl RegistryClient {
    pub fn fetch(&self, version: &Version) -> Result<Arc<Fetched>> {
        let key = (version.subject.clone(), version.name.clone());
        if let Some(known) = self.fetched().get(&key) {
            return Ok(Arc::clone(known));
        }
        let fetched = Fetched::parse(&self.formats, version, self.registry.fetch(version)?)?;
        Ok(Arc::clone(self.fetched().entry(key).or_insert(fetched)))
    }

    /// A version with the references that it was registered with, and what each member was fetched as.
    pub fn bundle(&self, version: &Version) -> Result<(Bundle, Vec<Arc<Fetched>>)> {
        self.bundle_from(self.fetch(version)?)
    }

    pub fn bundle_by_id(&self, id: Id, kind: IdKind) -> Result<Option<Bundle>> {
        let ids = require(&*self.registry, self.registry.capabilities().ids, "find a schema by an id; give --schema")?;
        let Some((told, content)) = ids.content_of(&self.scope, id, kind)? else { return Ok(None) };
        let source = Source::new(String::new(), content.bytes.clone());
        let claiming = |claim| {
            PROVIDERS
                .iter()
                .find(|provider| provider.claim(&source) >= claim)
                .map(|provider| provider.name().to_owned())
        };
        let format = match told.or_else(|| claiming(Claim::Yes)) {
            Some(format) => format,
            None => ids
                .versions_with_id(&self.scope, id, kind)?
                .pop()
                .map(|holder| holder.format)
                .or_else(|| claiming(Claim::IfNamed))
                .unwrap_or("unknown".into()),
        };
        let version = Version::enabled(&self.scope.subject("id"), id, Some(id), format);
        Ok(Some(self.bundle_from(Fetched::parse(&self.formats, &version, content)?)?.0))
    }
}
