//! A version that comes back was never compared with those that were published while it was deleted or disabled.

use super::Shelf;
use crate::app::judge::Judge;
use crate::format::Settings;
use crate::model::HashSet;
use crate::model::words::some_of;
use crate::policy::{Gate, RuleSet};
use crate::registry::{Version, Wanted};
use anyhow::Result;

impl Shelf {
    /// A warning, if later versions break the subject's rule against `revived`. The change is made by now, so a
    /// failure to compare is only a warning too.
    pub fn revival_warning(&self, revived: &[Version], gate: Gate, settings: &Settings) -> Option<String> {
        self.breaks_against(revived, gate, settings)
            .unwrap_or_else(|error| Some(format!("later versions could not be compared with it: {error:#}")))
    }

    fn breaks_against(&self, revived: &[Version], gate: Gate, settings: &Settings) -> Result<Option<String>> {
        let Some(Version { subject, .. }) = revived.first() else { return Ok(None) };
        let (level, names): (_, HashSet<_>) =
            (self.rules(subject)?.level, revived.iter().map(|version| &version.name).collect());
        let judge = Judge { rules: RuleSet { level, ..RuleSet::NONE }, gate, settings, wants_changes: false };
        let history = self.registry.versions(subject, Wanted::Baselines(u32::MAX))?;
        let mut breaks = Vec::new();
        for (index, later) in history.iter().enumerate().filter(|(_, later)| !names.contains(&later.name)) {
            let unseen = level.baselines(&history[..index]).iter().filter(|earlier| names.contains(&earlier.name));
            let unseen = unseen.map(|earlier| self.earlier(earlier)).collect::<Result<Vec<_>>>()?;
            if unseen.is_empty() {
                continue;
            }
            let findings = judge.outcome(&self.bundle(later)?.0, &unseen, &|_, _| Vec::new())?.findings;
            let against = findings.into_iter().filter(|finding| gate.fails_on(finding)).find_map(|found| found.against);
            breaks.extend(against.map(|against| (against, later.label())));
        }
        Ok(breaks.first().map(|(against, first)| {
            let (all, level) = (some_of(breaks.iter().map(|(_, later)| later)), level.name());
            format!("the rule {level} is now broken by {all}; see `schemactl diff {against} registry:{first}`")
        }))
    }
}
