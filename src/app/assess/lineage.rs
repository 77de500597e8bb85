//! The rules of a line of versions: a version may not break its predecessors, unless it is a new major version.

use super::candidate::{BaselineAge, EarlierVersion, Lineage, Predecessor, VersionStep};
use super::comparer::Comparer;
use crate::model::{Circumstance, Finding, HashSet};
use crate::policy::Verdict;
use anyhow::Result;

/// Adds a lineage's findings to those of the candidate's own history.
pub fn judge(comparer: &mut Comparer, lineage: &Lineage) -> Result<()> {
    if lineage.has_next_major {
        let own = std::mem::take(&mut comparer.findings);
        let (of_comparisons, others) = own.into_iter().partition(|finding| finding.against.is_some());
        comparer.findings = [others, as_notes(of_comparisons)].concat();
    }
    // A break that several versions share is shown for the latest of them.
    let mut seen: HashSet<_> = comparer.findings.iter().map(Finding::identity).collect();
    for predecessor in lineage.predecessors.iter().rev() {
        let mut findings = new_findings(comparer, predecessor)?;
        findings.retain(|finding| seen.insert(finding.identity()));
        comparer.findings.extend(match predecessor.step {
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
fn new_findings(comparer: &Comparer, predecessor: &Predecessor) -> Result<Vec<Finding>> {
    let options = &comparer.policy.format_options;
    let compare = |newer: &Comparer, older: &EarlierVersion| {
        newer.compare(older, older.bundle.link_with(options), BaselineAge::Latest)
    };
    // The predecessor's own file still declares its types, so none of them has moved.
    let candidate = Comparer::alone(comparer.candidate.bundle, comparer.schema, comparer.policy);
    let mut findings = compare(&candidate, &predecessor.version)?.findings;
    if let Some((older, newer)) = predecessor.released.as_ref().filter(|_| !findings.is_empty()) {
        let schema = newer.link_with(options).schema;
        let released = compare(&Comparer::alone(newer, schema.as_deref(), comparer.policy), older)?;
        // If only the candidate has changed, its own history tells whether an old break has become worse.
        let is_same_predecessor = older.bundle.same_as(&predecessor.version.bundle);
        let key = |finding: &Finding| {
            let message = (!is_same_predecessor || finding.path.is_none()).then(|| finding.message.clone());
            (finding.rule.code, finding.direction, finding.flow, finding.path.clone(), message)
        };
        let known: HashSet<_> = released.findings.iter().map(key).collect();
        findings.retain(|finding| !known.contains(&key(finding)));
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
