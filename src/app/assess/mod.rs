//! Judges one schema against its earlier versions, under a policy. Every command that judges a schema does so here.
//!
//! It sees bundles, and never files or registries.

pub mod candidate;
mod integrity;
pub mod removal;

use crate::app::assessment::{Assessment, Status};
use crate::app::rules::NO_RULE;
use crate::format::{Bundle, Context, Linked, Schema, rules};
use crate::model::{Change, Class, Comparison, Finding, HashSet};
use crate::policy::{Level, Policy, Verdict};
use anyhow::{Context as _, Result};
use candidate::{Candidate, EarlierVersion, MovedSince};

/// Validates a candidate, and compares it with the versions of `history` that the policy's level asks for.
/// `history` has the oldest first.
pub fn assess(candidate: Candidate, history: &[EarlierVersion], policy: &Policy) -> Result<Assessment> {
    let bundle = candidate.bundle;
    let level = policy.rules.level;
    let baselines = level.baselines(history);

    let Linked { schema, mut findings } = bundle.link_with(&policy.format_options);
    // A validity rule may let a faulty schema in, but what it reads and writes is still not known.
    let schema = schema.filter(|_| Verdict::of_validation(&findings) == Verdict::Valid);
    findings.extend(integrity::check(bundle, policy.rules));
    let is_invalid = findings.iter().any(|finding| policy.makes_invalid(finding));

    let mut compared = Compared { candidate, schema: schema.as_deref(), policy, findings, changes: Vec::new() };
    let has_same_text = !is_invalid && compared.compare_with_all(baselines)?;

    let mut assessment = Assessment::new(bundle.root(), compared.findings, policy)?;
    assessment.level = Some(level);
    assessment.against = baselines.iter().map(|version| version.source.clone()).collect();
    if is_invalid {
        return Ok(assessment);
    }
    if baselines.is_empty() {
        return Ok(Assessment { verdict: Verdict::New, status: Some(Status::Added), ..assessment });
    }
    assessment.sum_up_directions(level);
    let is_unchanged = compared.changes.is_empty() && assessment.verdict == Verdict::Compatible;
    let status = if is_unchanged { Status::Unchanged } else { Status::Changed };
    Ok(Assessment { status: Some(status), changes: compared.changes, has_same_text, ..assessment })
}

/// A candidate, with what its comparisons have found so far.
struct Compared<'a> {
    candidate: Candidate<'a>,
    /// `None` if it has a fault that the validity rule tolerates.
    schema: Option<&'a dyn Schema>,
    policy: &'a Policy,
    findings: Vec<Finding>,
    /// What differs from the latest version.
    changes: Vec<Change>,
}

impl Compared<'_> {
    /// Compares with each baseline, the latest first. Returns whether that one has the candidate's very text.
    fn compare_with_all(&mut self, baselines: &[EarlierVersion]) -> Result<bool> {
        let Some((latest, older)) = baselines.split_last() else { return Ok(false) };
        let bundle = self.candidate.bundle;
        let mut found = Vec::new();

        let has_same_text = latest.bundle.same_as(bundle);
        self.drop_known_ambiguities(&latest.bundle);
        if has_same_text {
            // Another file can make a reference ambiguous, although nothing that it leads to has changed.
            self.findings.retain(|finding| *finding.rule == rules::AMBIGUOUS_REFERENCE);
        } else {
            let linked = latest.bundle.link_with(&self.policy.format_options);
            self.drop_known_warnings(&linked.findings);
            let comparison = self.compare(latest, linked, MovedSince::LatestVersion)?;
            self.changes = comparison.changes;
            found = comparison.findings;
        }

        // A break that several versions share is shown for the latest of them.
        let mut seen: HashSet<_> = found.iter().filter(|_| !older.is_empty()).map(Finding::identity).collect();
        for version in older.iter().rev().filter(|version| !version.bundle.same_as(bundle)) {
            let linked = version.bundle.link_with(&self.policy.format_options);
            let mut findings = self.compare(version, linked, MovedSince::AnyVersion)?.findings;
            findings.retain(|finding| !seen.contains(&finding.identity()));
            seen.extend(findings.iter().map(Finding::identity));
            found.append(&mut findings);
        }
        self.findings.append(&mut found);

        let rules = self.policy.rules;
        if rules.is_assumed {
            let level = rules.level.name();
            let message = format!(
                "the server has no compatibility rule to go by, so schemactl's default level was used: {level}"
            );
            self.findings.push(Finding::new(&NO_RULE, message));
        }
        Ok(has_same_text)
    }

    /// The gate is about this change. `validate` shows the warnings that were there before it.
    fn drop_known_warnings(&mut self, earlier: &[Finding]) {
        let known: HashSet<_> = earlier.iter().map(|finding| (finding.rule.code, &finding.message)).collect();
        self.findings.retain(|finding| !known.contains(&(finding.rule.code, &finding.message)));
    }

    /// These go by the reference's name, since their messages name files, which differ between two folders.
    fn drop_known_ambiguities(&mut self, earlier: &Bundle) {
        let was_ambiguous = |name: &Option<String>| earlier.findings.iter().any(|finding| finding.path == *name);
        self.findings.retain(|finding| *finding.rule != rules::AMBIGUOUS_REFERENCE || !was_ambiguous(&finding.path));
    }

    fn compare(&self, version: &EarlierVersion, old: Linked, since: MovedSince) -> Result<Comparison> {
        let level = self.policy.rules.level;
        if level == Level::None {
            return Ok(Comparison::default());
        }
        let moved_declarations = self.candidate.moved_declarations;
        let moved_to = |name: &str| moved_declarations.map(|moved| moved.declaring(name, since)).unwrap_or_default();
        let context = Context {
            directions: level.directions(),
            format_options: &self.policy.format_options,
            moved_to: &moved_to,
        };
        let both = self.schema.zip(old.schema.as_deref());
        let mut comparison = match both.and_then(|(new, old)| new.compare(old, &context)) {
            Some(comparison) => comparison.with_context(|| self.candidate.bundle.root().source.name.clone())?,
            None => Comparison { changes: Vec::new(), findings: vec![self.why_not_compared(version, &old, since)] },
        };
        for finding in &mut comparison.findings {
            finding.against = Some(version.source.clone());
        }
        Ok(comparison)
    }

    fn why_not_compared(&self, version: &EarlierVersion, old: &Linked, since: MovedSince) -> Finding {
        let document = self.candidate.bundle.root();
        let source = &version.source;
        let (old_format, new_format) = (version.bundle.root().provider.name(), document.provider.name());
        let old_fault = old.findings.iter().find(|finding| finding.class == Class::Invalid);
        let finding = if old_format != new_format {
            Finding::new(&rules::FORMAT_CHANGED, format!("{source} is {old_format}, and this is {new_format}"))
        } else if self.schema.is_none() {
            Finding::new(&rules::NOT_COMPARABLE, format!("an invalid schema cannot be compared with {source}"))
        } else {
            // A broken commit deep in a history cannot be mended, so it must not block the gate for ever.
            let is_latest = since == MovedSince::LatestVersion;
            let rule = if is_latest { &rules::UNREADABLE_BASELINE } else { &rules::VERSION_SKIPPED };
            let reason = old_fault.map_or(String::new(), |fault| format!(": {}", fault.message));
            Finding::new(rule, format!("the version in {source} cannot be parsed{reason}"))
        };
        let previous = old_fault.and_then(|fault| fault.location.clone());
        Finding { previous, ..finding.at(document.source.at(Default::default())) }
    }
}
