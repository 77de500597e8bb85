//! Which baselines a check really compared with, so that its summary claims no more than that.

use crate::app::assessment::{Assessment, Status};
use crate::app::compare::history::History;
use crate::app::compare::inputs::ComparisonInputs;
use crate::app::files::baseline::Layout;
use crate::app::run_report::BaselineName;
use crate::format::rules::{BASELINE_UNUSED, NOTHING_CHANGED};
use crate::model::{Finding, SourceSpec};
use crate::policy::Level;
use crate::workspace::git::Snapshot;

/// How far a baseline was used, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    /// It has no version of any file, or no level asked for one.
    Consulted,
    /// It has versions, but later baselines have later ones.
    PassedOver,
    /// It is the commit that is checked out, and every schema in it is unchanged.
    ComparedWithItself,
    Compared,
}

/// The baselines of all groups, in the order in which they were met.
#[derive(Default)]
pub struct SourceUse(Vec<(BaselineName, Use)>);

impl SourceUse {
    /// Records how one group's assessments have used its sources. `histories` and `levels` are those of its files.
    pub fn record_group(
        &mut self,
        inputs: &ComparisonInputs,
        histories: &[History],
        levels: &[Level],
        assessments: &[Assessment],
    ) {
        let sources = &inputs.sources;
        let mut uses = vec![Use::Consulted; sources.len()];
        for (history, level) in histories.iter().zip(levels).filter(|(_, level)| **level != Level::None) {
            for entry in history {
                uses[entry.source_index] = uses[entry.source_index].max(Use::PassedOver);
            }
            for entry in level.baselines(history) {
                uses[entry.source_index] = Use::Compared;
            }
        }
        let latest = &mut uses[sources.len() - 1];
        let is_judged_removal =
            |one: &Assessment| one.status == Some(Status::Removed) && one.level != Some(Level::None);
        if assessments.iter().any(is_judged_removal) {
            *latest = Use::Compared;
        } else if *latest == Use::Compared && is_unchanged_checkout(inputs, assessments) {
            *latest = Use::ComparedWithItself;
        }
        for (source, used) in sources.iter().zip(uses) {
            let name = match source.as_registry().filter(|registry| registry.selector.is_none()) {
                Some(registry) => BaselineName::Registry(registry.client.registry.label().to_owned()),
                None => BaselineName::Source(source.spec()),
            };
            self.record(name, used);
        }
    }

    fn record(&mut self, name: BaselineName, used: Use) {
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, most)) => *most = used.max(*most),
            None => self.0.push((name, used)),
        }
    }

    /// Returns a note on each way in which the check proved less than it may seem to.
    pub fn notes(&self) -> Vec<Finding> {
        let mut notes = Vec::new();
        for (name, _) in self.0.iter().filter(|(_, used)| *used == Use::PassedOver) {
            let name = match name {
                BaselineName::Source(source) => source.to_string(),
                BaselineName::Registry(registry) => format!("the registry {registry}"),
            };
            let message = format!("nothing was compared with {name}, since a later baseline has the same schemas");
            notes.push(Finding::new(&BASELINE_UNUSED, message));
        }
        if self.most() == Some(Use::ComparedWithItself) {
            let message = "nothing changed since HEAD, so each schema was compared with itself";
            notes.push(Finding::new(&NOTHING_CHANGED, message));
        }
        notes
    }

    /// Returns the baselines that were compared with. If there is none, it returns those that were looked in.
    pub fn into_names(mut self) -> Vec<BaselineName> {
        if self.most() >= Some(Use::ComparedWithItself) {
            self.0.retain(|(_, used)| *used >= Use::ComparedWithItself);
        }
        self.0.into_iter().map(|(name, _)| name).collect()
    }

    fn most(&self) -> Option<Use> {
        self.0.iter().map(|(_, used)| *used).max()
    }
}

/// Whether the latest baseline is the commit that is checked out, and no schema differs from it.
fn is_unchanged_checkout(inputs: &ComparisonInputs, assessments: &[Assessment]) -> bool {
    let is_unchanged = |one: &Assessment| {
        one.has_same_text && one.moved_from.is_none() && !one.level.is_some_and(Level::is_transitive)
    };
    let Some(baseline) = inputs.latest_baseline() else { return false };
    matches!(baseline.layout, Layout::Revision)
        && assessments.iter().all(is_unchanged)
        && (baseline.source == SourceSpec::head() || baseline.files.tree.snapshot().is_some_and(Snapshot::is_head))
}
