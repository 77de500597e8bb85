//! The settings that hold for one file, once all project files and overrides are applied.

use super::naming::SubjectNaming;
use crate::format::FormatOptions;
use crate::model::SourceSpec;
use crate::policy::Level;
use std::path::PathBuf;

/// A setting that is `None` was not chosen by any project file.
#[derive(Clone, Default)]
pub struct FileSettings {
    pub run: RunSettings,
    pub level: Option<Level>,
    pub format_options: FormatOptions,
    pub naming: SubjectNaming,
}

/// The settings that files must share to be worked on together. Files that differ in them form separate groups.
#[derive(Clone, Default, PartialEq)]
pub struct RunSettings {
    pub against: Option<Vec<SourceSpec>>,
    pub import_paths: Option<Vec<PathBuf>>,
    pub registry: Option<PathBuf>,
    pub cluster: Option<String>,
    pub tenant: Option<String>,
    pub group: Option<String>,
}

impl FileSettings {
    /// Takes each setting that `later` has chosen.
    pub(super) fn overlay(&mut self, later: &Self) {
        let RunSettings { against, import_paths, registry, cluster, tenant, group } = &later.run;
        take_if_set(&mut self.run.against, against);
        take_if_set(&mut self.run.import_paths, import_paths);
        take_if_set(&mut self.run.registry, registry);
        take_if_set(&mut self.run.cluster, cluster);
        take_if_set(&mut self.run.tenant, tenant);
        take_if_set(&mut self.run.group, group);
        take_if_set(&mut self.level, &later.level);
        take_if_set(&mut self.naming.strategy, &later.naming.strategy);
        take_if_set(&mut self.naming.topic, &later.naming.topic);
        take_if_set(&mut self.naming.part, &later.naming.part);
        self.format_options.extend(later.format_options.clone());
    }
}

fn take_if_set<T: Clone>(setting: &mut Option<T>, later: &Option<T>) {
    if later.is_some() {
        setting.clone_from(later);
    }
}
