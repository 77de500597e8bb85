//! Content of a type that no provider reads, which registries still list, pull and sync.

use super::{Bundle, Claim, Document, FormatOption, Linked, Parsed, Provider, Reference, Target};
use crate::model::{Rule, Source};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::Arc;

struct Opaque(&'static str);

/// `references` are the names that it was registered with.
pub fn document<'a>(format: &str, source: Arc<Source>, references: impl Iterator<Item = &'a str>) -> Arc<Document> {
    let reference = |name: &str| {
        let location = name.split('#').next().unwrap_or_default();
        let is_relative = !location.is_empty() && !location.starts_with('/') && !location.contains(':');
        let target = if is_relative { Target::Relative(location.into()) } else { Target::Declared(name.into()) };
        Reference::new(name.into(), Default::default(), vec![target])
    };
    let parsed = Parsed { references: references.map(reference).collect(), is_binary: true, ..Parsed::default() };
    Arc::new(Document { provider: provider(format), source, parsed })
}

/// Providers live for the whole run, so each name gets one.
fn provider(format: &str) -> &'static Opaque {
    static KNOWN: Mutex<Vec<&Opaque>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock();
    known.iter().copied().find(|provider| provider.0 == format).unwrap_or_else(|| {
        let provider: &Opaque = Box::leak(Box::new(Opaque(format.to_owned().leak())));
        known.push(provider);
        provider
    })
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

    fn settings(&self) -> &'static [FormatOption] {
        &[]
    }

    fn parse(&self, _: &Arc<Source>) -> Result<Parsed> {
        Ok(Parsed::default())
    }

    fn text_for_clients(&self, _: &Document) -> Option<String> {
        None
    }

    fn link(&self, _: &Bundle) -> Linked {
        Linked { schema: None, findings: Vec::new() }
    }
}
