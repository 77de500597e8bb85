//! Judges a schema whose file is gone.

use super::{Homes, Judge, Version};
use crate::app::outcome::{Assessment, Status};
use crate::format::{Context, Document, Schema, rules};
use crate::model::words::quoted;
use crate::model::{Class, Comparison, Finding};
use anyhow::{Context as _, Result};

impl Judge<'_> {
    /// A file is gone. What it declared is still compared, wherever that has moved to.
    pub fn removal(&self, version: &Version, homes: Homes) -> Result<Assessment> {
        let moved_to = |name: &str| homes(name, true);
        let context = self.context(&moved_to);
        let document = version.bundle.root();
        let old = version.bundle.link().schema;
        let declaring = old.as_deref().filter(|_| !document.parsed.exports.is_empty());
        let comparison = match declaring.and_then(|old| old.capabilities().removal) {
            Some(removal) => {
                let mut comparison = removal.compare_removal(&context).with_context(|| document.source.name.clone())?;
                let lost: Vec<&str> = document.top_level_names().filter(|name| moved_to(name).is_empty()).collect();
                if !lost.is_empty() && comparison.findings.iter().all(|finding| finding.class != Class::Breaking) {
                    comparison.findings.push(removal_warning(document, &lost));
                }
                comparison
            }
            None => warn_unless_moved(document, old.as_deref(), &context)?,
        };
        let mut outcome = Assessment {
            against: vec![version.label.clone()],
            level: Some(self.rules.level),
            status: Some(Status::Removed),
            changes: comparison.changes,
            ..Assessment::validated(document, Vec::new())
        };
        self.record(&mut outcome, comparison.findings, version);
        self.conclude(&mut outcome);
        Ok(outcome)
    }
}

/// Compares the declarations that other files have taken over, and warns of the rest.
fn warn_unless_moved(document: &Document, old: Option<&dyn Schema>, context: &Context) -> Result<Comparison> {
    let mut whole = Comparison::default();
    let mut lost = Vec::new();
    for name in document.top_level_names() {
        let homes = (context.moved_to)(name);
        let compared: Vec<Comparison> = homes
            .iter()
            .filter_map(|home| home.capabilities().moved_exports?.compare_export(old?, name, context))
            .collect::<Result<_>>()?;
        if compared.is_empty() {
            lost.push(name);
        }
        compared.into_iter().for_each(|comparison| whole.append(comparison));
    }
    if !lost.is_empty() || document.top_level_names().next().is_none() {
        whole.findings.push(removal_warning(document, &lost));
    }
    whole.merge_repeats();
    Ok(whole)
}

fn removal_warning(document: &Document, lost: &[&str]) -> Finding {
    let with = if lost.is_empty() { String::new() } else { format!(", and {} with it", quoted(lost)) };
    Finding::new(&rules::REMOVED, format!("{} was removed{with}", document.source.name))
}
