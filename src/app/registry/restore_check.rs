//! Compares a version that comes back with those that were published while it was deleted or disabled.

use super::client::RegistryClient;
use super::project_files::ProjectFiles;
use crate::app::assess::assess;
use crate::app::assess::candidate::Candidate;
use crate::app::invocation::Invocation;
use crate::model::HashSet;
use crate::model::words::some_of;
use crate::policy::RuleSet;
use crate::registry::{Version, VersionFilter};
use anyhow::Result;

/// Returns a warning if later versions break the subject's or the project's level against the `restored` ones. The
/// change is made by now, so a failure to compare is only a warning too.
pub fn restore_warning(invocation: &Invocation, client: &RegistryClient, restored: &[Version]) -> Option<String> {
    breaks_against(invocation, client, restored)
        .unwrap_or_else(|error| Some(format!("later versions could not be compared with it: {error:#}")))
}

fn breaks_against(invocation: &Invocation, client: &RegistryClient, restored: &[Version]) -> Result<Option<String>> {
    let Some(Version { subject, .. }) = restored.first() else { return Ok(None) };
    let restored_names: HashSet<&String> = restored.iter().map(|version| &version.name).collect();
    let is_restored = |version: &Version| restored_names.contains(&version.name);
    let history = client.registry.versions(subject, VersionFilter::Baselines(u32::MAX))?;
    let Some(latest) = history.iter().rfind(|version| !is_restored(version)) else { return Ok(None) };
    let project = ProjectFiles::read(invocation, client, &latest.format)?;
    let registry_rules = client.rules(subject)?;
    let level = project.policy(&[client.fetch(latest)?], registry_rules)?.rules.level;

    // Each broken version, with the first restored one that it breaks against.
    let mut breaks = Vec::new();
    for (index, later) in history.iter().enumerate().filter(|(_, later)| !is_restored(later)) {
        let never_compared = level.baselines(&history[..index]).iter().filter(|earlier| is_restored(earlier));
        let never_compared =
            never_compared.map(|earlier| client.earlier_version(earlier)).collect::<Result<Vec<_>>>()?;
        if never_compared.is_empty() {
            continue;
        }
        let (bundle, members) = client.bundle_with_versions(later)?;
        // It is registered already, so only its compatibility is in question.
        let policy = project.policy(&members, registry_rules)?.with_rules(RuleSet { level, ..RuleSet::NONE });
        let assessment = assess(Candidate::alone(&bundle), &never_compared, &policy)?;
        let mut failing = assessment.findings.into_iter().filter(|finding| finding.fails_run);
        if let Some(against) = failing.find_map(|finding| finding.against) {
            breaks.push((later.label(), against));
        }
    }
    let Some((first, against)) = breaks.first() else { return Ok(None) };
    let all = some_of(breaks.iter().map(|(later, _)| later));
    Ok(Some(format!(
        "the rule {} is now broken by {all}; see `schemactl diff {against} registry:{first}`",
        level.name()
    )))
}
