//! A connection to one scope of a registry, which finds versions and remembers those that it has fetched.

use super::fetched::FetchedVersion;
use crate::format::formats::Formats;
use crate::model::HashMap;
use crate::model::subject::{Scope, Selector, State, Subject};
use crate::model::words::nearest;
use crate::parallel;
use crate::policy::{Layer, RuleName, RuleSet, RuleValue};
use crate::registry::{Registry, RulePlace, Version, VersionFilter, VersionKey, refused};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One scope of a registry, with the versions that have been fetched from it.
pub struct RegistryClient {
    pub registry: Box<dyn Registry>,
    pub scope: Scope,
    pub formats: Formats,
    pub(super) declarable_scope: DeclarableScope,
    cache: Mutex<HashMap<VersionKey, Arc<FetchedVersion>>>,
}

/// The parts of the client's scope that a file may declare for itself, because no flag has chosen them.
#[derive(Clone, Copy, Default)]
pub(super) struct DeclarableScope {
    pub cluster: bool,
    pub tenant: bool,
}

impl RegistryClient {
    pub fn new(registry: Box<dyn Registry>, scope: Scope, formats: Formats) -> Self {
        Self { registry, scope, formats, declarable_scope: DeclarableScope::default(), cache: Mutex::default() }
    }

    /// Lets go of all that has been read.
    pub fn release(&self) -> Result<()> {
        self.cache.lock().clear();
        self.registry.refresh()
    }

    /// Forgets the fetched drafts, whose content another writer may have replaced.
    pub(super) fn forget_drafts(&self) {
        self.cache.lock().retain(|_, fetched| fetched.version.state != State::Draft);
    }

    /// Maps work that reads the registry, many at once if each waits for a server.
    pub fn map_requests<T: Sync, U: Send>(&self, items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
        if self.registry.capabilities().calls_are_requests() {
            parallel::map_requests(items, work)
        } else {
            items.iter().map(work).collect()
        }
    }

    /// Like [`Self::map_requests`], for work that parses versions, and so is worth threads for a store too. It must not
    /// search the workspace, which builds its indexes on the same threads.
    pub fn map_cpu_bound<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        if self.registry.capabilities().calls_are_requests() {
            return parallel::map_requests(items, work);
        }
        let first_failure = AtomicUsize::new(usize::MAX);
        // Items after a failure are skipped. Those before it still run, so that the first error is the one returned.
        let unless_failed = |&(index, item): &(usize, &T)| {
            if index >= first_failure.load(Relaxed) {
                return None;
            }
            let result = work(item);
            if result.is_err() {
                first_failure.fetch_min(index, Relaxed);
            }
            Some(result)
        };
        parallel::map(&items.iter().enumerate().collect::<Vec<_>>(), unless_failed).into_iter().flatten().collect()
    }

    /// Says that the registry has no `what`. A mistyped path reads as an empty store, so that is told too.
    pub fn lacks(&self, what: &str) -> String {
        let hint = if self.registry.capabilities().is_absent { "; that store does not exist yet" } else { "" };
        format!("{} has no {what}{hint}", self.registry.label())
    }

    /// Returns a version's parsed content. Each version is fetched only once.
    pub fn fetch(&self, version: &Version) -> Result<Arc<FetchedVersion>> {
        let key = version.key();
        if let Some(known) = self.cache.lock().get(&key) {
            return Ok(Arc::clone(known));
        }
        let fetched = FetchedVersion::parse(&self.formats, version, self.registry.fetch(version)?)?;
        Ok(Arc::clone(self.cache.lock().entry(key).or_insert(fetched)))
    }

    /// Returns the version that a selector names. It fails for a deleted one.
    pub fn resolve(&self, selector: &Selector) -> Result<Version> {
        self.resolve_in(&self.scope, selector)
    }

    /// Like [`Self::resolve`], in another scope than the client's.
    pub fn resolve_in(&self, scope: &Scope, selector: &Selector) -> Result<Version> {
        let subject = scope.subject(&selector.subject);
        let wanted = selector
            .version
            .as_deref()
            .filter(|name| *name != Selector::LATEST)
            .map_or(VersionFilter::Baselines(1), VersionFilter::Named);
        match self.registry.versions(&subject, wanted)?.pop() {
            Some(version) if version.state != State::Deleted => Ok(version),
            Some(version) => Err(self.deleted_error(&version.label())),
            None => Err(self.not_found_in(scope, selector)?),
        }
    }

    fn deleted_error(&self, name: &str) -> anyhow::Error {
        let way_back =
            self.registry.capabilities().recovery.map(|_| format!("; `schemactl restore {name}` brings it back"));
        refused(format!("{name} is deleted{}", way_back.unwrap_or_default()))
    }

    /// Returns the error that explains why a selector names no version.
    pub(super) fn not_found(&self, selector: &Selector) -> Result<anyhow::Error> {
        self.not_found_in(&self.scope, selector)
    }

    fn not_found_in(&self, scope: &Scope, selector: &Selector) -> Result<anyhow::Error> {
        let name = &selector.subject;
        let versions = self.registry.versions(&scope.subject(name), VersionFilter::All)?;
        Ok(refused(if versions.is_empty() {
            // The hint is not worth a failure, as for credentials that may not list.
            let names = self.registry.names(scope).unwrap_or_default();
            let similar =
                nearest(name, names.iter().map(String::as_str)).map(|similar| format!("; did you mean {similar}?"));
            self.lacks(&format!("subject {name}")) + &similar.unwrap_or_default()
        } else if versions.iter().all(|version| version.state == State::Deleted) {
            return Ok(self.deleted_error(name));
        } else if selector.version.is_some() {
            format!("there is no {selector}; `schemactl list {name}` shows its versions")
        } else {
            format!("{name} has only drafts and disabled versions; `schemactl list {name}` shows them")
        }))
    }

    /// Returns the rules that are set at a place and above it. A back end without rules has none.
    pub(super) fn rule_settings(&self, place: &RulePlace) -> Result<Vec<RuleValue>> {
        match self.registry.capabilities().rules {
            Some(rules) => rules.settings(place),
            None => Ok(Vec::new()),
        }
    }

    /// Returns the rules in effect for a subject, with the defaults where none is set.
    pub fn rules(&self, subject: &Subject) -> Result<RuleSet> {
        let settings = self.rule_settings(&RulePlace::Subject(subject.clone()))?;
        // A server has its own default, which need not be ours.
        let is_unset = || RuleName::Compatibility.effective(&settings).layer == Layer::Default;
        let is_assumed = self.registry.capabilities().judges_uploads() && is_unset();
        Ok(RuleSet { is_assumed, ..RuleSet::resolve(&settings)? })
    }
}
