//! Which baselines a check really compared with, so that its summary claims no more than that.

use crate::app::run_report::BaselineName;
use crate::format::rules::{BASELINE_UNUSED, NOTHING_CHANGED};
use crate::model::Finding;

/// How far a baseline was used, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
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
    pub fn record(&mut self, name: BaselineName, used: Use) {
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
