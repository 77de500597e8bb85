//! The source's versions that a sync is about, in an order in which they can be registered.

use crate::app::registry::client::RegistryClient;
use crate::model::subject::{Selector, State, Subject};
use crate::model::words::some_of;
use crate::model::{HashMap, HashSet};
use crate::registry::{Version, VersionFilter, refused};
use anyhow::Result;

pub type Name = (Subject, String);

/// A subject's history up to the named version, or else all of it.
type Span = (Subject, Option<String>);

pub fn name(version: &Version) -> Name {
    (version.subject.clone(), version.name.clone())
}

struct History {
    versions: Vec<Version>,
    positions: HashMap<String, usize>,
    /// How many of the versions a walk has passed.
    passed: usize,
}

impl History {
    fn new(versions: Vec<Version>) -> Self {
        let positions = versions.iter().enumerate().rev().map(|(at, version)| (version.name.clone(), at)).collect();
        Self { versions, positions, passed: 0 }
    }

    fn position(&self, name: Option<&str>) -> Option<usize> {
        self.positions.get(name?).copied()
    }

    /// Passes the next version, unless the walk is beyond `last`.
    fn next_up_to(&mut self, last: Option<&str>) -> Option<Version> {
        let end = self.position(last).map_or(self.versions.len(), |at| at + 1);
        self.versions[..end].get(self.passed).cloned().inspect(|_| self.passed += 1)
    }
}

pub fn gather(source: &RegistryClient, selectors: &[Selector], warnings: &mut Vec<String>) -> Result<Vec<Version>> {
    let spans = selected(source, selectors)?;
    let roots: Vec<Subject> = spans.iter().map(|(subject, _)| subject.clone()).collect();
    let mut walk = Walk { source, histories: HashMap::default(), chosen: HashSet::default(), ordered: Vec::new() };
    walk.choose(spans)?;

    let all = roots.iter().flat_map(|subject| &walk.histories[subject].versions);
    let left = all.filter(|version| !version.state.is_baseline() && !walk.chosen.contains(&name(version)));
    let left = some_of(left.map(|version| format!("{} ({})", version.label(), version.state.name())));
    warnings
        .extend((!left.is_empty()).then(|| format!("only enabled and deprecated versions are copied, so not {left}")));

    for history in walk.histories.values_mut() {
        let chosen = history.versions.drain(..).filter(|version| walk.chosen.contains(&name(version))).collect();
        *history = History::new(chosen);
    }
    roots.iter().try_for_each(|subject| walk.order(subject, None))?;
    Ok(walk.ordered)
}

fn selected(source: &RegistryClient, selectors: &[Selector]) -> Result<Vec<Span>> {
    if selectors.is_empty() {
        let names = source.registry.names(&source.scope)?;
        return Ok(names.into_iter().map(|name| (source.scope.subject(name), None)).collect());
    }
    let span = |selector: &Selector| match source.resolve(selector)? {
        version if version.state == State::Draft => Err(refused(format!("{selector} is a draft; publish it first"))),
        version => Ok((version.subject, selector.version.as_ref().map(|_| version.name))),
    };
    selectors.iter().map(span).collect()
}

struct Walk<'a> {
    source: &'a RegistryClient,
    histories: HashMap<Subject, History>,
    chosen: HashSet<Name>,
    ordered: Vec<Version>,
}

impl Walk<'_> {
    /// Chooses the versions of the spans, then the histories that their references lead to, and so on.
    fn choose(&mut self, mut spans: Vec<Span>) -> Result<()> {
        let (source, selected, mut depth) = (self.source, spans.len(), 0);
        while !spans.is_empty() {
            let subjects = spans.iter().map(|(subject, _)| subject);
            let unread: HashSet<_> = subjects.filter(|subject| !self.histories.contains_key(subject)).collect();
            let reached = (self.histories.len() + unread.len()).saturating_sub(selected);
            source.ensure_within_reach("the chosen subjects", depth, reached)?;
            let unread: Vec<_> = unread.into_iter().collect();
            let read = source.each(&unread, |subject| source.registry.versions(subject, VersionFilter::All))?;
            self.histories.extend(unread.into_iter().cloned().zip(read.into_iter().map(History::new)));

            let fresh: Vec<_> = spans.drain(..).flat_map(|span| self.choose_within(&span)).collect();
            // Whole bundles, so that one beyond a limit is refused before any is hashed.
            for fetched in source.parsing(&fresh, |version| Ok(source.bundle(version)?.1.swap_remove(0)))? {
                let targets = fetched.references.iter().filter(|(_, target)| !self.chosen.contains(&name(target)));
                spans.extend(targets.map(|(_, target)| (target.subject.clone(), Some(target.name.clone()))));
            }
            depth += 1;
        }
        Ok(())
    }

    /// The span's baselines, and its last version in any state. Returns those that were not chosen before.
    fn choose_within(&mut self, (subject, last): &Span) -> Vec<Version> {
        let Some(history) = self.histories.get_mut(subject) else { return Vec::new() };
        let named = history.position(last.as_deref()).map(|at| history.versions[at].clone());
        let before = std::iter::from_fn(|| history.next_up_to(last.as_deref()));
        let wanted = before.filter(|version| version.state.is_baseline()).chain(named);
        wanted.filter(|version| self.chosen.insert(name(version))).collect()
    }

    /// Adds a subject's versions up to `last`, each after its references.
    fn order(&mut self, subject: &Subject, last: Option<&str>) -> Result<()> {
        while let Some(version) = self.histories.get_mut(subject).and_then(|history| history.next_up_to(last)) {
            for (_, target) in &self.source.fetch(&version)?.references {
                self.order(&target.subject, Some(&target.name))?;
            }
            self.ordered.push(version);
        }
        Ok(())
    }
}
