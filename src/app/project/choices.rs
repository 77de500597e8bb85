//! The settings that hold for one file.

use super::RunSettings;
use super::naming::{Strategy, Template};
use crate::format::FormatOptions;
use crate::policy::{Level, RuleSet};
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct FileSettings {
    /// The project's folder.
    pub(super) root: PathBuf,
    pub zone: RunSettings,
    pub level: Option<Level>,
    pub settings: FormatOptions,
    pub(super) strategy: Option<Strategy>,
    pub(super) topic: Option<Template>,
    pub(super) is_key: Option<bool>,
}

impl FileSettings {
    pub(super) fn overlay(&mut self, later: &Self) {
        fn keep<T: Clone>(own: &mut Option<T>, later: &Option<T>) {
            *own = later.clone().or(own.take());
        }
        let (zone, more) = (&mut self.zone, &later.zone);
        keep(&mut zone.against, &more.against);
        keep(&mut zone.import_paths, &more.import_paths);
        keep(&mut zone.registry, &more.registry);
        keep(&mut zone.cluster, &more.cluster);
        keep(&mut zone.tenant, &more.tenant);
        keep(&mut zone.group, &more.group);
        keep(&mut self.level, &later.level);
        keep(&mut self.strategy, &later.strategy);
        keep(&mut self.topic, &later.topic);
        keep(&mut self.is_key, &later.is_key);
        self.settings.extend(later.settings.clone());
    }

    /// A registry's rule and the project's level both hold, so that neither lets through what the other would stop.
    pub fn with_registry(&self, rules: RuleSet) -> RuleSet {
        match self.level {
            Some(level) if rules.is_assumed => RuleSet { level, is_assumed: false, ..rules },
            Some(level) => RuleSet { level: level.and(rules.level), ..rules },
            None => rules,
        }
    }
}
