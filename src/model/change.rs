//! What a comparison states: facts, before any policy.

use super::{Class, Directions, Finding, HashMap, HashSet, Location};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

/// What a change is about, for code that treats some changes differently from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Whether a property is declared.
    Declaration,
    /// Whether a property is required.
    Requirement,
    /// A number no longer has its minimum, or its maximum.
    BoundRemoval,
    /// Words for people, which no program acts on.
    Documentation,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    pub aspect: Option<Aspect>,
    pub path: String,
    pub message: String,
    pub location: Location,
    pub breaks: Directions,
    pub undecided: Directions,
}

impl Change {
    pub fn new(kind: ChangeKind, path: impl Into<String>, message: impl Into<String>, location: Location) -> Self {
        let none = Directions::NONE;
        Self { kind, aspect: None, path: path.into(), message: message.into(), location, breaks: none, undecided: none }
    }

    /// Records what a finding that this change caused means for it.
    pub fn mark(&mut self, finding: &Finding) {
        match (finding.class, finding.direction) {
            (Class::Breaking, Some(direction)) => self.breaks.insert(direction),
            (Class::Undecided, Some(direction)) => self.undecided.insert(direction),
            _ => {}
        }
    }
}

#[derive(Debug, Default)]
pub struct Comparison {
    pub changes: Vec<Change>,
    pub findings: Vec<Finding>,
}

impl Comparison {
    /// Adds a change; the result names it to [`Self::report`].
    pub fn change(&mut self, kind: ChangeKind, path: &str, message: impl Into<String>, location: Location) -> usize {
        self.changes.push(Change::new(kind, path, message, location));
        self.changes.len() - 1
    }

    /// Adds a finding that a change caused. It takes the change's path and place unless it has its own.
    pub fn report(&mut self, cause: usize, mut finding: Finding) {
        let change = &mut self.changes[cause];
        change.mark(&finding);
        finding.path.get_or_insert_with(|| change.path.clone());
        finding.location.get_or_insert_with(|| change.location.clone());
        finding.label.get_or_insert_with(|| if change.kind == ChangeKind::Added { "added" } else { "changed" }.into());
        self.findings.push(finding);
    }

    /// Adds each warning with its cause, unless that change has an error. A walk may list one change several times.
    pub fn report_unless_broken(&mut self, warnings: Vec<(usize, Finding)>) {
        let is_broken = |change: &&Change| change.breaks != Directions::NONE || change.undecided != Directions::NONE;
        let key = |change: &Change| (change.path.clone(), change.message.clone());
        let broken: HashSet<_> = self.changes.iter().filter(is_broken).map(key).collect();
        for (cause, warning) in warnings {
            if !broken.contains(&key(&self.changes[cause])) {
                self.report(cause, warning);
            }
        }
    }

    pub fn append(&mut self, other: Self) {
        self.changes.extend(other.changes);
        self.findings.extend(other.findings);
    }

    /// Merges equal changes, since two types that a walk reaches by two ways have theirs listed twice.
    pub fn merge_repeats(&mut self) {
        let mut seen = HashMap::default();
        for change in std::mem::take(&mut self.changes) {
            let index = *seen.entry((change.path.clone(), change.message.clone())).or_insert(self.changes.len());
            match self.changes.get_mut(index) {
                Some(first) => {
                    first.breaks = first.breaks.union(change.breaks);
                    first.undecided = first.undecided.union(change.undecided);
                }
                None => self.changes.push(change),
            }
        }
        let mut seen = HashSet::default();
        self.findings.retain(|finding| seen.insert(finding.identity()));
    }
}
