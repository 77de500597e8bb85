//! A version that comes back was never compared with those that were published while it was deleted or disabled.

use super::RegistryClient;
use super::project_files::ProjectFiles;
use crate::app::judge::Judge;
use crate::model::HashSet;
use crate::model::words::some_of;
use crate::policy::{Gate, RuleSet};
use crate::registry::{Version, Wanted};
use anyhow::Result;

impl RegistryClient {
    /// A warning, if later versions break the subject's or the project's level against `revived`. The change is made by now, so a
    /// failure to compare is only a warning too.
    pub fn revival_warning<'a>(
        &self,
        revived: &[Version],
        gate: Gate,
        project: impl FnOnce(&str) -> Result<ProjectFiles<'a>>,
    ) -> Option<String> {
        self.breaks_against(revived, gate, project)
            .unwrap_or_else(|error| Some(format!("later versions could not be compared with it: {error:#}")))
    }

    fn breaks_against<'a>(
        &self,
        revived: &[Version],
        gate: Gate,
        project: impl FnOnce(&str) -> Result<ProjectFiles<'a>>,
    ) -> Result<Option<String>> {
        let Some(Version { subject, .. }) = revived.first() else { return Ok(None) };
        let names: HashSet<_> = revived.iter().map(|version| &version.name).collect();
        let history = self.registry.versions(subject, Wanted::Baselines(u32::MAX))?;
        let Some(latest) = history.iter().rfind(|version| !names.contains(&version.name)) else { return Ok(None) };
        let project = project(&latest.format)?;
        let choices = project.choices(&*self.fetch(latest)?)?;
        let level = choices.with_registry(self.rules(subject)?).level;
        let rules = RuleSet { level, ..RuleSet::NONE };
        let judge = Judge { rules, gate, settings: &choices.settings, wants_changes: false };
        let mut breaks = Vec::new();
        for (index, later) in history.iter().enumerate().filter(|(_, later)| !names.contains(&later.name)) {
            let unseen = level.baselines(&history[..index]).iter().filter(|earlier| names.contains(&earlier.name));
            let unseen = unseen.map(|earlier| self.earlier(earlier)).collect::<Result<Vec<_>>>()?;
            if unseen.is_empty() {
                continue;
            }
            let (bundle, members) = self.bundle(later)?;
            let mut outcome = judge.outcome(&bundle, &unseen, &|_, _| Vec::new())?;
            project.waive(&mut outcome, &members)?;
            let failing = outcome.findings.into_iter().filter(|finding| gate.fails_on(finding));
            let against = failing.filter_map(|finding| finding.against).next();
            breaks.extend(against.map(|against| (against, later.label())));
        }
        Ok(breaks.first().map(|(against, first)| {
            let (all, level) = (some_of(breaks.iter().map(|(_, later)| later)), level.name());
            format!("the rule {level} is now broken by {all}; see `schemactl diff {against} registry:{first}`")
        }))
    }
}
