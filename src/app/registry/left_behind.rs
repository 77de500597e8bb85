//! Finds the registered dependants that keep an earlier version of a subject when it gets a new one.

use super::client::RegistryClient;
use crate::model::HashSet;
use crate::model::subject::Subject;
use crate::registry::{Version, VersionFilter};
use anyhow::Result;

pub struct LeftBehind {
    /// The dependant's subject, unless the registry failed to tell.
    pub subject: Option<Subject>,
    pub warning: String,
}

impl LeftBehind {
    /// Describes a file of the project that cannot be republished unasked.
    pub fn file(name: &str, subject: Subject) -> Self {
        let warning =
            format!("{name} keeps its earlier references, since it has other edits or another subject; push it too");
        Self { subject: Some(subject), warning }
    }
}

impl RegistryClient {
    /// Returns the subjects whose latest versions refer to one of `changed`, other than those that are
    /// `accounted_for`. It is only a warning, so a failure to tell is one too.
    pub fn left_behind(&self, changed: &[&Subject], mut accounted_for: HashSet<Subject>) -> Vec<LeftBehind> {
        let found = match self.map_requests(changed, |subject| self.dependants_of(subject, &accounted_for)) {
            Ok(found) => found,
            Err(error) => {
                let warning = format!("cannot tell which dependants keep their earlier references: {error:#}");
                return vec![LeftBehind { subject: None, warning }];
            }
        };
        let mut left = Vec::new();
        for (dependant, pinned) in found.into_iter().flatten() {
            if accounted_for.insert(dependant.subject.clone()) {
                let warning = format!(
                    "{} keeps its earlier references, such as {}, since it gets no new version here; push it too",
                    dependant.label(),
                    pinned.label()
                );
                left.push(LeftBehind { subject: Some(dependant.subject), warning });
            }
        }
        left
    }

    /// Returns the latest versions that refer to `subject`, each with the version of it that they use.
    fn dependants_of(&self, subject: &Subject, accounted_for: &HashSet<Subject>) -> Result<Vec<(Version, Version)>> {
        let mut seen = HashSet::default();
        let mut dependants = Vec::new();
        for Version { subject: other, .. } in self.referrers_of_baselines(subject)? {
            if accounted_for.contains(&other) || !seen.insert(other.clone()) {
                continue;
            }
            // An old version may refer to it while the latest does not.
            let Some(latest) = self.registry.versions(&other, VersionFilter::Baselines(1))?.pop() else { continue };
            let references = self.registry.fetch(&latest)?.references;
            if let Some((_, pinned)) = references.into_iter().find(|(_, target)| target.subject == *subject) {
                dependants.push((latest, pinned));
            }
        }
        dependants.sort_by_key(|(dependant, _)| dependant.label());
        Ok(dependants)
    }

    fn referrers_of_baselines(&self, subject: &Subject) -> Result<Vec<Version>> {
        let Some(referrers) = self.registry.capabilities().referrers else { return Ok(Vec::new()) };
        if let Some(all) = referrers.referrers_of_baselines(subject)? {
            return Ok(all);
        }
        let history = self.registry.versions(subject, VersionFilter::Baselines(u32::MAX))?;
        Ok(self.map_requests(&history, |version| referrers.referrers(version))?.concat())
    }
}
