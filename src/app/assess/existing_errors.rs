//! Tells the errors that a change brings from those that were there before it.

use super::candidate::{Candidate, EarlierVersion};
use crate::format::{Bundle, FormatOptions};
use crate::model::{Circumstance, Class, Finding, HashMap};
use std::collections::BTreeSet;

/// Marks each error that an earlier version has too: the candidate's own `latest` one, its predecessor, or that of the
/// referenced file which holds the error.
pub fn mark(findings: &mut [Finding], candidate: Candidate, latest: Option<&EarlierVersion>, options: &FormatOptions) {
    if latest.is_some_and(|latest| latest.bundle.same_as(candidate.bundle)) {
        for finding in findings.iter_mut().filter(|finding| finding.class == Class::Invalid) {
            finding.circumstance = Some(Circumstance::ExistingError);
        }
        return;
    }
    // A new version starts as a copy of its predecessor.
    let predecessor = candidate.lineage.and_then(|lineage| lineage.predecessors.last());
    if let Some(earlier) = latest.or(predecessor.map(|predecessor| &predecessor.version)) {
        mark_errors_of(&earlier.bundle, findings, options);
    }
    let Some(earlier_files) = candidate.earlier_files else { return };
    let locations =
        findings.iter().filter(|finding| is_new_error(finding)).filter_map(|finding| finding.location.as_ref());
    let mut referenced: BTreeSet<String> = locations.map(|location| location.source.name.clone()).collect();
    referenced.remove(&candidate.bundle.root().source.name);
    for earlier in referenced.iter().filter_map(|name| earlier_files.earlier_version_of(name)) {
        mark_errors_of(&earlier, findings, options);
    }
}

fn is_new_error(finding: &Finding) -> bool {
    finding.class == Class::Invalid && finding.circumstance.is_none()
}

/// Marks as many errors of each kind as the earlier bundle has. Lines move, so an error's place does not count.
fn mark_errors_of(earlier: &Bundle, findings: &mut [Finding], options: &FormatOptions) {
    if !findings.iter().any(is_new_error) {
        return;
    }
    let mut counts: HashMap<_, usize> = HashMap::default();
    for finding in earlier.link_with(options).findings.iter().filter(|finding| finding.class == Class::Invalid) {
        *counts.entry(finding.identity()).or_default() += 1;
    }
    for finding in findings {
        if let Some(left) = counts.get_mut(&finding.identity()).filter(|left| **left > 0) {
            *left -= 1;
            finding.circumstance = Some(Circumstance::ExistingError);
        }
    }
}
