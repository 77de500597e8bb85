//! Which registered versions are the same as a schema.

use super::client::RegistryClient;
use crate::format::hashes::{Hashes, sha256_of_content};
use crate::format::{Bundle, Compiled, Document, Member};
use crate::model::Source;
use crate::model::subject::Subject;
use crate::policy::Verdict;
use crate::registry::{Identity, Key, Version, VersionFilter};
use anyhow::Result;

/// The hashes of a bundle, and whether it is too faulty to have forms.
pub fn identify(bundle: &Bundle) -> Result<(Identity, bool)> {
    let linked = bundle.link();
    let Some(schema) = linked.schema.filter(|_| Verdict::of_validation(&linked.findings) == Verdict::Valid) else {
        let content = sha256_of_content(bundle);
        return Ok((
            Identity { normalized: content.clone(), canonical: content.clone(), content, fingerprints: Vec::new() },
            true,
        ));
    };
    let Hashes { content, normalized, canonical } = Hashes::of(bundle, &*schema)?;
    Ok((Identity { content, normalized, canonical, fingerprints: schema.fingerprints()? }, false))
}

/// A schema as one registry would hold it.
pub struct StoredForm {
    pub identity: Identity,
    /// Its hashes are all the content hash.
    pub is_opaque: bool,
    /// Held in place of the text and its references.
    pub compiled: Option<Compiled>,
}

impl RegistryClient {
    pub fn compile(&self, bundle: &Bundle, own_name: &str) -> Option<Compiled> {
        self.registry.capabilities().compiles.then(|| bundle.link().schema?.compiled(own_name)).flatten()
    }

    pub fn held(&self, bundle: &Bundle, own_name: &str) -> Result<StoredForm> {
        let (mut identity, is_opaque) = identify(bundle)?;
        let compiled = self.compile(bundle, own_name).filter(|_| !is_opaque);
        if let Some(compiled) = &compiled {
            let document =
                Document::parse(bundle.root().provider, &Source::new(own_name.into(), compiled.with_imports.clone()))?;
            identity =
                identify(&Bundle { members: vec![Member { document, links: Vec::new() }], findings: Vec::new() })?.0;
        }
        Ok(StoredForm { identity, is_opaque, compiled })
    }

    fn has_key(&self, version: &Version, key: Key) -> Result<bool> {
        let identity = || identify(&self.bundle(version)?.0).map(|(identity, _)| identity);
        Ok(match key {
            Key::Normalized(hash) => identity()?.normalized == hash,
            Key::Canonical(hash) => identity()?.canonical == hash,
            Key::Fingerprint(digits) => identity()?.fingerprints.iter().any(|(_, own)| own == digits),
            Key::OwnName(name) => version.subject.name == name,
        })
    }

    /// The last of a subject's versions with this hash. Without an index, those before the latest cost requests, and
    /// are looked at only if `thorough`.
    pub fn equal(&self, subject: &Subject, format: &str, normalized: &str, thorough: bool) -> Result<Option<Version>> {
        if let Some(index) = self.registry.capabilities().index {
            return Ok(index.equal(subject, format, normalized)?.pop());
        }
        let (key, has_states) = (Key::Normalized(normalized), self.registry.capabilities().states.is_some());
        let latest = self.registry.versions(subject, VersionFilter::Baselines(1))?;
        let may_have_more = thorough && (has_states || !latest.is_empty());
        match self.matching(latest, format, key)?.pop() {
            None if may_have_more => {
                let wanted = if has_states { VersionFilter::All } else { VersionFilter::Baselines(u32::MAX) };
                Ok(self.matching(self.registry.versions(subject, wanted)?, format, key)?.pop())
            }
            found => Ok(found),
        }
    }

    /// In one subject or in all. Without an index, it reads every version.
    pub fn search(&self, subject: Option<&str>, format: &str, key: Key) -> Result<Vec<Version>> {
        if let Some(index) = self.registry.capabilities().index {
            let mut found = index.search(&self.scope, key)?;
            found.retain(|version| version.format == format && subject.is_none_or(|name| name == version.subject.name));
            return Ok(found);
        }
        let names = subject.map_or_else(|| self.registry.names(&self.scope), |name| Ok(vec![name.into()]))?;
        let histories = self.each(&names, |name| {
            self.registry.versions(&self.scope.subject(name), VersionFilter::Baselines(u32::MAX))
        })?;
        self.matching(histories.concat(), format, key)
    }

    fn matching(&self, mut versions: Vec<Version>, format: &str, key: Key) -> Result<Vec<Version>> {
        versions.retain(|version| version.format == format && version.state.is_published());
        let answers = self.each(&versions, |version| self.has_key(version, key))?;
        Ok(versions.into_iter().zip(answers).filter_map(|(version, has_key)| has_key.then_some(version)).collect())
    }
}
