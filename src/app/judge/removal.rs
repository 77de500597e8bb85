//! Judges a schema whose file is gone.

use super::{Homes, Judge, Version};
use crate::app::outcome::{Outcome, Status};
use crate::format::rules;
use crate::model::words::quoted;
use crate::model::{Comparison, Finding};
use anyhow::Result;

impl Judge<'_> {
    /// A file is gone. What it declared is still compared, wherever that has moved to.
    pub fn removal(&self, version: &Version, homes: Homes) -> Result<Outcome> {
        let moved_to = |name: &str| homes(name, true);
        let (context, old) = (self.context(&moved_to), version.bundle.link().schema);
        let exports = &version.bundle.root().parsed.exports;
        let (mut whole, mut lost) = (Comparison::default(), Vec::new());
        for name in exports.iter().filter(|export| !export.nested).map(|export| &export.name) {
            let compared: Vec<Comparison> = moved_to(name)
                .iter()
                .filter_map(|home| home.compare_export(old.as_deref()?, name, &context))
                .collect::<Result<_>>()?;
            lost.extend(compared.is_empty().then_some(name));
            compared.into_iter().for_each(|comparison| whole.append(comparison));
        }
        if !lost.is_empty() || exports.iter().all(|export| export.nested) {
            let with = if lost.is_empty() { String::new() } else { format!(", and {} with it", quoted(lost)) };
            whole.findings.push(Finding::new(
                &rules::REMOVED,
                format!("{} was removed{with}", version.bundle.root().source.name),
            ));
        }
        whole.merge_repeats();
        let mut outcome = Outcome {
            against: vec![version.label.clone()],
            level: Some(self.rules.level),
            status: Some(Status::Removed),
            changes: whole.changes,
            ..Outcome::validated(version.bundle.root(), Vec::new())
        };
        self.record(&mut outcome, whole.findings, version);
        self.conclude(&mut outcome);
        Ok(outcome)
    }
}
