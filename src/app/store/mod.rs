//! The use cases of a registry, whatever its back end.

mod draft;
mod followers;
pub mod integrity;
pub mod lookup;
pub mod manage;
mod plan;
pub mod pull;
pub mod push;
pub mod rules;

use super::compare::Version as Earlier;
use crate::format::{self, Bundle, Document, Link, Member, Missing, Naming};
use crate::model::subject::{Scope, Selector, State, Subject};
use crate::model::words::nearest;
use crate::model::{HashMap, Source};
use crate::policy::{Level, RuleSet};
use crate::registry::{Registry, RulePlace, Version, Wanted, no};
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// One scope of a registry, with the versions that have been fetched from it.
pub struct Shelf {
    pub registry: Box<dyn Registry>,
    pub scope: Scope,
    fetched: RefCell<HashMap<(Subject, String), Rc<Fetched>>>,
}

pub struct Fetched {
    pub version: Version,
    pub document: Arc<Document>,
    pub extension: Option<String>,
    pub own_name: Option<String>,
    pub references: Vec<(String, Version)>,
}

impl Shelf {
    pub fn new(registry: Box<dyn Registry>, scope: Scope) -> Self {
        Self { registry, scope, fetched: RefCell::default() }
    }

    /// Runs `attempt` until it does not lose a race. Each loss is another's win, so this ends.
    fn retrying<T>(&self, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
        const MOST_LOSSES: usize = 10_000;
        for _ in 0..MOST_LOSSES {
            if let Some(done) = attempt()? {
                return Ok(done);
            }
            // A draft may have been replaced.
            self.fetched.borrow_mut().retain(|_, fetched| fetched.version.state != State::Draft);
        }
        Err(no("the subject keeps changing; try again"))
    }

    /// The version that a selector names, which is not a deleted one.
    pub fn resolve(&self, selector: &Selector) -> Result<Version> {
        let subject = self.scope.subject(&selector.subject);
        let wanted = selector
            .version
            .as_deref()
            .filter(|name| *name != Selector::LATEST)
            .map_or(Wanted::Baselines(1), Wanted::Named);
        match self.registry.versions(&subject, wanted)?.pop() {
            Some(version) if version.state != State::Deleted => Ok(version),
            Some(version) => {
                Err(no(format!("{0} is deleted; `schemactl restore {0}` brings it back", version.label())))
            }
            None => Err(self.not_found(selector)?),
        }
    }

    fn not_found(&self, selector: &Selector) -> Result<anyhow::Error> {
        let (name, subjects) = (&selector.subject, self.registry.subjects(&self.scope)?);
        let reason = match subjects.iter().find(|info| info.subject == *name) {
            Some(info) if info.versions.is_empty() => {
                format!("{name} is deleted; `schemactl restore {name}` brings it back")
            }
            Some(_) if selector.version.is_some() => {
                format!("there is no {selector}; `schemactl list {name}` shows its versions")
            }
            Some(_) => format!("{name} has only drafts and disabled versions; `schemactl list {name}` shows them"),
            None => {
                let similar = nearest(name, subjects.iter().map(|info| &*info.subject))
                    .map(|similar| format!("; did you mean {similar}?"));
                format!("{} has no subject {name}{}", self.registry.label(), similar.unwrap_or_default())
            }
        };
        Ok(no(reason))
    }

    pub fn fetch(&self, version: &Version) -> Result<Rc<Fetched>> {
        let key = (version.subject.clone(), version.name.clone());
        if let Some(known) = self.fetched.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let provider = format::named(&version.format)
            .with_context(|| format!("{} has the unknown format {}", version.label(), version.format))?;
        let content = self.registry.fetch(version)?;
        // A provider may go by the extension, as between JSON and YAML.
        let suffix = content
            .extension
            .as_ref()
            .map(|extension| format!(".{extension}"))
            .filter(|suffix| !version.subject.name.ends_with(suffix));
        let source = Source::new(version.label() + &suffix.unwrap_or_default(), content.bytes);
        let document = Document::parse(provider, &source)?;
        let fetched = Rc::new(Fetched {
            version: version.clone(),
            document,
            extension: content.extension,
            own_name: content.own_name,
            references: content.references,
        });
        self.fetched.borrow_mut().insert(key, Rc::clone(&fetched));
        Ok(fetched)
    }

    /// A version with the references that it was registered with, and what each member was fetched as.
    pub fn bundle(&self, version: &Version) -> Result<(Bundle, Vec<Rc<Fetched>>)> {
        let mut found = vec![self.fetch(version)?];
        let mut numbers = HashMap::from_iter([(Rc::as_ptr(&found[0]), 0)]);
        let mut members = Vec::new();
        while let Some(next) = found.get(members.len()).cloned() {
            let mut links = Vec::new();
            for reference in &next.document.parsed.references {
                let target = next
                    .references
                    .iter()
                    .find(|(name, _)| *name == reference.name)
                    .map(|(_, target)| self.fetch(target));
                links.push(target.transpose()?.map_or(Link::Missing(Missing::default()), |target| {
                    Link::Found(*numbers.entry(Rc::as_ptr(&target)).or_insert_with(|| {
                        found.push(target);
                        found.len() - 1
                    }))
                }));
            }
            members.push(Member { document: Arc::clone(&next.document), links });
        }
        Ok((Bundle { members, findings: Vec::new() }, found))
    }

    pub fn earlier(&self, version: &Version) -> Result<Earlier> {
        Ok(Earlier { label: format!("registry:{}", version.label()), bundle: self.bundle(version)?.0 })
    }

    /// The versions that a level compares a subject's next version with, oldest first.
    pub fn baselines(&self, subject: &Subject, level: Level) -> Result<Vec<Earlier>> {
        let versions =
            self.registry.versions(subject, Wanted::Baselines(if level.is_transitive() { u32::MAX } else { 1 }))?;
        versions.iter().map(|version| self.earlier(version)).collect()
    }

    /// As [`Self::baselines`], for a file's default subject. An import path changes with the import root, so a new
    /// one carries on from the subject that is another ending of the file's path and declares one of its names.
    pub fn own_baselines(
        &self,
        subject: &Subject,
        path: &Path,
        document: &Document,
        level: Level,
    ) -> Result<Vec<Earlier>> {
        let own = self.baselines(subject, level)?;
        if !own.is_empty() || !matches!(document.parsed.naming, Naming::ImportPath { .. }) {
            return Ok(own);
        }
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        for start in 0..parts.len() {
            let former = self.baselines(&self.scope.subject(parts[start..].join("/")), level)?;
            let is_kin = |latest: &Earlier| {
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
        let settings =
            self.registry.capabilities().rules.map(|rules| rules.settings(&RulePlace::Subject(subject.clone())));
        RuleSet::resolve(&settings.transpose()?.unwrap_or_default())
    }
}
