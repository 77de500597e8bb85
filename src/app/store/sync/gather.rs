//! The source's versions that a sync is about, in an order in which they can be registered.

use crate::app::store::Shelf;
use crate::model::subject::{Selector, State, Subject};
use crate::model::words::some_of;
use crate::model::{HashMap, HashSet};
use crate::registry::{Version, Wanted, no};
use anyhow::Result;

pub type Name = (Subject, String);

pub fn name(version: &Version) -> Name {
    (version.subject.clone(), version.name.clone())
}

pub fn gather(source: &Shelf, selectors: &[Selector], warnings: &mut Vec<String>) -> Result<Vec<Version>> {
    let mut wanted: Vec<(Subject, Option<String>)> = Vec::new();
    for selector in selectors {
        let version = source.resolve(selector)?;
        if version.state == State::Draft {
            return Err(no(format!("{selector} is a draft; publish it first")));
        }
        wanted.push((version.subject, selector.version.as_ref().map(|_| version.name)));
    }
    if selectors.is_empty() {
        wanted.extend(source.registry.names(&source.scope)?.into_iter().map(|name| (source.scope.subject(name), None)));
    }
    let roots: Vec<Subject> = wanted.iter().map(|(subject, _)| subject.clone()).collect();
    let (mut histories, mut chosen) = (HashMap::<Subject, Vec<Version>>::default(), HashSet::default());
    while !wanted.is_empty() {
        let unread: Vec<&Subject> = wanted
            .iter()
            .map(|(subject, _)| subject)
            .filter(|subject| !histories.contains_key(subject))
            .collect::<HashSet<_>>()
            .into_iter()
            .collect();
        let read = source.each(&unread, |subject| source.registry.versions(subject, Wanted::All))?;
        histories.extend(unread.into_iter().cloned().zip(read));
        let mut fresh = Vec::new();
        for (subject, last) in wanted.drain(..).collect::<HashSet<_>>() {
            let (history, is_last) = (&histories[&subject], |version: &Version| Some(&version.name) == last.as_ref());
            let end = history.iter().position(is_last).map_or(history.len(), |index| index + 1);
            fresh.extend(
                history[..end]
                    .iter()
                    .filter(|version| (version.state.is_baseline() || is_last(version)) && chosen.insert(name(version)))
                    .cloned(),
            );
        }
        for fetched in source.each(&fresh, |version| source.fetch(version))? {
            let targets = fetched.references.iter().filter(|(_, target)| !chosen.contains(&name(target)));
            wanted.extend(targets.map(|(_, target)| (target.subject.clone(), Some(target.name.clone()))));
        }
    }
    let passed = roots
        .iter()
        .flat_map(|subject| &histories[subject])
        .filter(|version| !version.state.is_baseline() && !chosen.contains(&name(version)));
    let passed = some_of(passed.map(|version| format!("{} ({})", version.label(), version.state.name())));
    warnings.extend(
        (!passed.is_empty()).then(|| format!("only enabled and deprecated versions are copied, so not {passed}")),
    );

    histories.values_mut().for_each(|history| history.retain(|version| chosen.contains(&name(version))));
    let mut order = Order { source, histories: &histories, begun: HashMap::default(), versions: Vec::new() };
    roots.iter().try_for_each(|subject| order.visit(subject, None))?;
    Ok(order.versions)
}

struct Order<'a> {
    source: &'a Shelf,
    histories: &'a HashMap<Subject, Vec<Version>>,
    /// How many of a subject's versions have been reached.
    begun: HashMap<Subject, usize>,
    versions: Vec<Version>,
}

impl Order<'_> {
    /// A subject's versions up to `last`, each after its references.
    fn visit(&mut self, subject: &Subject, last: Option<&str>) -> Result<()> {
        let history = &self.histories[subject];
        let end =
            history.iter().position(|version| Some(&*version.name) == last).map_or(history.len(), |index| index + 1);
        while let next = self.begun.entry(subject.clone()).or_default()
            && let Some(version) = history[..end].get(*next)
        {
            *next += 1;
            for (_, target) in &self.source.fetch(version)?.references {
                self.visit(&target.subject, Some(&target.name))?;
            }
            self.versions.push(version.clone());
        }
        Ok(())
    }
}
