//! A connection to one scope of a registry, which finds versions and remembers those that it has fetched.

use super::fetch::Fetched;
use super::homes::Open;
use crate::app::assess::candidate::EarlierVersion;
use crate::app::files::file_set::FileSet;
use crate::format::formats::Formats;
use crate::format::{Document, Naming};
use crate::model::subject::{RecordPart, Scope, Selector, State, Subject};
use crate::model::words::nearest;
use crate::model::{HashMap, SourceSpec};
use crate::parallel;
use crate::policy::{Layer, Level, RuleName, RuleSet};
use crate::registry::{Registry, RulePlace, Version, VersionFilter, refused};
use crate::workspace::SchemaFile;
use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type Memory = HashMap<(Subject, String), Arc<Fetched>>;

/// One scope of a registry, with the versions that have been fetched from it.
pub struct RegistryClient {
    pub registry: Box<dyn Registry>,
    pub scope: Scope,
    pub formats: Formats,
    pub(super) open: Open,
    pub(super) fetched: Mutex<Memory>,
}

impl RegistryClient {
    pub fn new(registry: Box<dyn Registry>, scope: Scope, formats: Formats) -> Self {
        Self { registry, scope, formats, open: Open::default(), fetched: Mutex::default() }
    }

    pub(super) fn fetched(&self) -> MutexGuard<'_, Memory> {
        self.fetched.lock()
    }

    /// Lets go of all that has been read.
    pub fn refresh(&self) -> Result<()> {
        self.fetched().clear();
        self.registry.refresh()
    }

    /// Maps work that reads the registry, many at once if each waits for a server.
    pub fn each<T: Sync, U: Send>(&self, items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
        if self.registry.capabilities().is_remote {
            parallel::map_requests(items, work)
        } else {
            items.iter().map(work).collect()
        }
    }

    /// As [`Self::each`], for work that parses versions, and so is worth threads for a store too. It must not search
    /// the workspace, which builds its indexes on the same threads.
    pub fn parsing<T: Sync, U: Send>(&self, items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
        if self.registry.capabilities().is_remote {
            return parallel::map_requests(items, work);
        }
        let first_failure = AtomicUsize::new(usize::MAX);
        let unless_failed = |&(index, item): &(usize, &T)| {
            let note_failure = |_: &_| _ = first_failure.fetch_min(index, Relaxed);
            (index < first_failure.load(Relaxed)).then(|| work(item).inspect_err(note_failure))
        };
        parallel::map(&items.iter().enumerate().collect::<Vec<_>>(), unless_failed).into_iter().flatten().collect()
    }

    /// Says that the registry has no `what`. A mistyped path reads as an empty store, so that is told too.
    pub fn lacks(&self, what: &str) -> String {
        let hint = if self.registry.capabilities().is_absent { "; that store does not exist yet" } else { "" };
        format!("{} has no {what}{hint}", self.registry.label())
    }

    /// The subject that a file's project gives it.
    pub fn subject_of(&self, file_set: &FileSet, schema: &SchemaFile) -> Result<String> {
        let default_subject = file_set.tree.default_subject(schema)?;
        file_set
            .settings(schema)?
            .naming
            .subject(schema, &default_subject, |topic, part| self.topic_subject(topic, part))
    }

    /// The subject that `--topic` means.
    pub fn topic_subject(&self, topic: &str, part: RecordPart) -> String {
        if self.registry.capabilities().subjects_are_topics && part == RecordPart::Value {
            return topic.into();
        }
        format!("{topic}-{}", part.name())
    }

    /// Runs `attempt` until it does not lose a race. Each loss is another's win, so this ends.
    pub(super) fn retrying<T>(&self, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
        let most_losses = if self.registry.capabilities().is_remote { 20 } else { 10_000 };
        for _ in 0..most_losses {
            if let Some(done) = attempt()? {
                return Ok(done);
            }
            // A draft may have been replaced.
            self.fetched().retain(|_, fetched| fetched.version.state != State::Draft);
        }
        Err(refused("the subject keeps changing; try again"))
    }

    /// The version that a selector names, which is not a deleted one.
    pub fn resolve(&self, selector: &Selector) -> Result<Version> {
        self.resolve_in(&self.scope, selector)
    }

    pub fn resolve_in(&self, scope: &Scope, selector: &Selector) -> Result<Version> {
        let subject = scope.subject(&selector.subject);
        let wanted = selector
            .version
            .as_deref()
            .filter(|name| *name != Selector::LATEST)
            .map_or(VersionFilter::Baselines(1), VersionFilter::Named);
        match self.registry.versions(&subject, wanted)?.pop() {
            Some(version) if version.state != State::Deleted => Ok(version),
            Some(version) => Err(self.deleted(&version.label())),
            None => Err(self.not_found_in(scope, selector)?),
        }
    }

    pub(super) fn deleted(&self, name: &str) -> anyhow::Error {
        let way_back =
            self.registry.capabilities().recovery.map(|_| format!("; `schemactl restore {name}` brings it back"));
        refused(format!("{name} is deleted{}", way_back.unwrap_or_default()))
    }

    pub(super) fn not_found(&self, selector: &Selector) -> Result<anyhow::Error> {
        self.not_found_in(&self.scope, selector)
    }

    pub(super) fn not_found_in(&self, scope: &Scope, selector: &Selector) -> Result<anyhow::Error> {
        let name = &selector.subject;
        let versions = self.registry.versions(&scope.subject(name), VersionFilter::All)?;
        Ok(refused(if versions.is_empty() {
            // The hint is not worth a failure, as for credentials that may not list.
            let names = self.registry.names(scope).unwrap_or_default();
            let similar =
                nearest(name, names.iter().map(String::as_str)).map(|similar| format!("; did you mean {similar}?"));
            self.lacks(&format!("subject {name}")) + &similar.unwrap_or_default()
        } else if versions.iter().all(|version| version.state == State::Deleted) {
            return Ok(self.deleted(name));
        } else if selector.version.is_some() {
            format!("there is no {selector}; `schemactl list {name}` shows its versions")
        } else {
            format!("{name} has only drafts and disabled versions; `schemactl list {name}` shows them")
        }))
    }

    pub fn earlier(&self, version: &Version) -> Result<EarlierVersion> {
        let selector = Selector { subject: version.subject.name.clone(), version: Some(version.name.clone()) };
        Ok(EarlierVersion { source: SourceSpec::Registry(Some(selector)), bundle: self.bundle(version)?.0 })
    }

    /// The versions that a level compares a subject's next version with, oldest first.
    pub fn baselines(&self, subject: &Subject, level: Level) -> Result<Vec<EarlierVersion>> {
        let versions = self
            .registry
            .versions(subject, VersionFilter::Baselines(if level.is_transitive() { u32::MAX } else { 1 }))?;
        // Most servers have sent the texts with the list, so there is nothing to wait for.
        if self.registry.capabilities().is_remote {
            return versions.iter().map(|version| self.earlier(version)).collect();
        }
        self.parsing(&versions, |version| self.earlier(version))
    }

    /// As [`Self::baselines`], for a file's default subject. An import path changes with the import root, so a new
    /// one carries on from the subject that is another ending of the file's path and declares one of its names.
    pub fn own_baselines(
        &self,
        subject: &Subject,
        path: &Path,
        document: &Document,
        level: Level,
    ) -> Result<Vec<EarlierVersion>> {
        let own = self.baselines(subject, level)?;
        if !own.is_empty() || !matches!(document.parsed.naming, Naming::ImportPath { .. }) {
            return Ok(own);
        }
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        // One list is cheaper than a request for each ending, and tells a server nothing of local folders.
        let names = self.registry.capabilities().is_remote.then(|| self.registry.names(&self.scope)).transpose()?;
        let endings = (0..parts.len()).map(|start| parts[start..].join("/"));
        for ending in endings.filter(|ending| names.as_ref().is_none_or(|names| names.binary_search(ending).is_ok())) {
            let former = self.baselines(&self.scope.subject(ending), level)?;
            let is_kin = |latest: &EarlierVersion| {
                document.parsed.exports.iter().any(|export| latest.bundle.root().exports(&export.name))
            };
            if former.last().is_some_and(is_kin) {
                return Ok(former);
            }
        }
        Ok(own)
    }

    /// A back end without rules has the defaults.
    pub fn rules(&self, subject: &Subject) -> Result<RuleSet> {
        let capabilities = self.registry.capabilities();
        let settings =
            capabilities.rules.map_or(Ok(Vec::new()), |rules| rules.settings(&RulePlace::Subject(subject.clone())))?;
        let is_assumed = capabilities.is_remote && RuleName::Compatibility.effective(&settings).layer == Layer::Default;
        Ok(RuleSet { is_assumed, ..RuleSet::resolve(&settings)? })
    }
}
