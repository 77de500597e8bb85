//! Content of a type that no provider reads, which registries still list, pull and sync.

use super::{Bundle, Claim, Document, FormatOption, FormatOptions, Linked, Parsed, Provider, Reference, Target};
use crate::model::{Rule, Source};
use anyhow::Result;
use std::sync::Arc;

/// A provider that has only its format's name.
pub(super) struct Opaque(&'static str);

/// Returns a document for content that is not parsed. `references` are the names that it was registered with.
pub fn document<'a>(
    provider: &'static dyn Provider,
    source: Arc<Source>,
    references: impl Iterator<Item = &'a str>,
) -> Arc<Document> {
    let reference = |name: &str| {
        let location = name.split('#').next().unwrap_or_default();
        let is_relative = !location.is_empty() && !location.starts_with('/') && !location.contains(':');
        let target = if is_relative { Target::Relative(location.into()) } else { Target::Declared(name.into()) };
        Reference::new(name.into(), Default::default(), vec![target])
    };
    let parsed = Parsed { references: references.map(reference).collect(), is_binary: true, ..Parsed::default() };
    Arc::new(Document { provider, source, parsed })
}

impl Opaque {
    /// Makes a provider that lives for the rest of the process, as documents require.
    pub(super) fn leak(format: &str) -> &'static Self {
        Box::leak(Box::new(Self(format.to_owned().leak())))
    }
}

impl Provider for Opaque {
    fn name(&self) -> &'static str {
        self.0
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn claim(&self, _: &Arc<Source>) -> Claim {
        Claim::No
    }

    fn rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    fn options(&self) -> &'static [FormatOption] {
        &[]
    }

    fn parse(&self, _: &Arc<Source>) -> Result<Parsed> {
        Ok(Parsed::default())
    }

    fn text_for_clients(&self, _: &Document) -> Option<String> {
        None
    }

    fn link(&self, _: &Bundle, _: &FormatOptions) -> Linked {
        Linked { schema: None, findings: Vec::new() }
    }
}
