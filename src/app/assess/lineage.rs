//! The rules of a line of versions: a version may not break its predecessors, unless it is a new major version.

use super::candidate::{EarlierVersion, Lineage, MovedSince, Predecessor, VersionStep};
use super::compared::Compared;
use crate::app::versions::rules::RELEASED_VERSION_CHANGED;
use crate::model::{Circumstance, Finding, HashSet};
use crate::policy::{Policy, Verdict};
use anyhow::Result;

/// Adds a lineage's findings to those of the candidate's own history. `changed_since` is the latest version in that
/// history, unless it has the candidate's very text.
pub fn judge(compared: &mut Compared, lineage: &Lineage, changed_since: Option<&EarlierVersion>) -> Result<()> {
    if lineage.has_next_major {
        let own = std::mem::take(&mut compared.findings);
        let (of_comparisons, others) = own.into_iter().partition(|finding| finding.against.is_some());
        compared.findings = [others, as_notes(of_comparisons)].concat();
    }
    if let Some(released) = changed_since.filter(|_| lineage.is_immutable) {
        let finding = change_in_meaning(compared, released)?;
        compared.findings.extend(finding);
    }
    // A break that several versions share is shown for the latest of them.
    let mut seen: HashSet<_> = compared.findings.iter().map(Finding::identity).collect();
    for predecessor in lineage.predecessors.iter().rev() {
        let mut findings = new_findings(compared, predecessor)?;
        findings.retain(|finding| seen.insert(finding.identity()));
        compared.findings.extend(match predecessor.step {
            VersionStep::Major => as_notes(findings),
            VersionStep::Minor => with_way_out(findings, "make it a new major version"),
            VersionStep::NextNumber => {
                with_way_out(findings, "set `lone-number-is-major = true`, if each number is a version that may break")
            }
        });
    }
    Ok(())
}

/// Compares with a predecessor, and leaves out what the baseline already had between the two.
fn new_findings(compared: &Compared, predecessor: &Predecessor) -> Result<Vec<Finding>> {
    let options = &compared.policy.format_options;
    let compare = |newer: &Compared, older: &EarlierVersion| {
        newer.compare(older, older.bundle.link_with(options), MovedSince::LatestVersion)
    };
    // The predecessor's own file still declares its types, so none of them has moved.
    let candidate = Compared::alone(compared.candidate.bundle, compared.schema, compared.policy);
    let mut findings = compare(&candidate, &predecessor.version)?.findings;
    if let Some((older, newer)) = predecessor.released.as_ref().filter(|_| !findings.is_empty()) {
        let schema = newer.link_with(options).schema;
        let released = compare(&Compared::alone(newer, schema.as_deref(), compared.policy), older)?;
        let known: HashSet<_> = released.findings.iter().map(Finding::identity).collect();
        findings.retain(|finding| !known.contains(&finding.identity()));
    }
    Ok(findings)
}

/// Keeps only the breaks, which the policy makes notes.
fn as_notes(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|finding| Verdict::forced_by(finding).is_some());
    for finding in &mut findings {
        finding.circumstance = Some(Circumstance::NewMajorVersion);
    }
    findings
}

fn with_way_out(mut findings: Vec<Finding>, way_out: &str) -> Vec<Finding> {
    for finding in findings.iter_mut().filter(|finding| Verdict::forced_by(finding).is_some()) {
        finding.fix = Some(format!("{}; or {way_out}", finding.advice()));
    }
    findings
}

/// Returns a finding if `diff` would list a change since the released version.
fn change_in_meaning(compared: &Compared, released: &EarlierVersion) -> Result<Option<Finding>> {
    let bundle = compared.candidate.bundle;
    let policy = Policy::for_diff(compared.policy.format_options.clone());
    let linked = released.bundle.link_with(&policy.format_options);
    let candidate = Compared::alone(bundle, compared.schema, &policy);
    let comparison = candidate.compare(released, linked, MovedSince::LatestVersion)?;
    let finding = match comparison.changes.first() {
        Some(change) => {
            let message = format!("a released version has changed: {}: {}", change.path, change.message);
            Finding::new(&RELEASED_VERSION_CHANGED, message).path(&change.path).at(change.location.clone())
        }
        None if comparison.findings.iter().any(|finding| Verdict::forced_by(finding).is_some()) => {
            Finding::new(&RELEASED_VERSION_CHANGED, "a released version has changed")
                .at(bundle.root().source.at(Default::default()))
        }
        None => return Ok(None),
    };
    Ok(Some(Finding { against: Some(released.source.clone()), ..finding }))
}
