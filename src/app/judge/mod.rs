//! Judges one schema against its earlier versions. It sees bundles, never files.

mod integrity;
mod removal;

use crate::app::outcome::{Assessment, Status};
use crate::app::rules::NO_RULE;
use crate::format::{Bundle, Context, FormatOptions, Schema, rules};
use crate::model::{Class, Comparison, Directions, Finding, HashSet, Severity};
use crate::policy::{Gate, Level, RuleSet, Verdict};
use anyhow::{Context as _, Result};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub rules: RuleSet,
    pub gate: Gate,
    pub settings: &'a FormatOptions,
    pub wants_changes: bool,
}

#[derive(Clone)]
pub struct Version {
    pub label: String,
    pub bundle: Bundle,
}

/// The schemas of other files that declare a name; if the flag is set, only those that newly do.
type Homes<'a> = &'a dyn Fn(&str, bool) -> Vec<Arc<dyn Schema>>;

impl<'a> Judge<'a> {
    pub fn for_diff(settings: &'a FormatOptions) -> Self {
        Self {
            rules: RuleSet { level: Level::Full, ..RuleSet::default() },
            gate: Gate::default(),
            settings,
            wants_changes: true,
        }
    }

    /// `versions` has the oldest first.
    pub fn outcome(&self, bundle: &Bundle, versions: &[Version], homes: Homes) -> Result<Assessment> {
        let mut linked = bundle.link();
        let schema = linked.schema.filter(|_| Verdict::of_validation(&linked.findings) == Verdict::Valid);
        for tolerated in linked.findings.iter_mut().filter(|finding| !self.rules.validity.refuses(finding)) {
            (tolerated.class, tolerated.severity) = (Class::Warning, Severity::Warning);
        }
        linked.findings.extend(integrity::check(bundle, self.rules));
        let mut outcome =
            Assessment { level: Some(self.rules.level), ..Assessment::validated(bundle.root(), linked.findings) };
        outcome.against = versions.iter().map(|version| version.label.clone()).collect();
        if outcome.verdict == Verdict::Invalid {
            return Ok(outcome);
        }
        if versions.is_empty() {
            return Ok(Assessment { verdict: Verdict::New, status: Some(Status::Added), ..outcome });
        }
        let mut seen = HashSet::default();
        for (age, version) in versions.iter().rev().enumerate() {
            let is_latest = age == 0;
            if is_latest {
                // Another file can make a reference ambiguous, although nothing that it leads to has changed.
                let ambiguous: HashSet<_> = version.bundle.findings.iter().map(|finding| &finding.path).collect();
                outcome.is_identical = version.bundle.same_as(bundle);
                outcome.findings.retain(|finding| match *finding.rule == rules::AMBIGUOUS_REFERENCE {
                    true => !ambiguous.contains(&finding.path),
                    false => !outcome.is_identical,
                });
            }
            if outcome.is_identical && is_latest || !is_latest && version.bundle.same_as(bundle) {
                continue;
            }
            let old = version.bundle.link();
            if is_latest {
                // The gate is about this change; `validate` shows the warnings that were there before it.
                let known: HashSet<_> =
                    old.findings.iter().map(|finding| (finding.rule.code, &finding.message)).collect();
                outcome.findings.retain(|finding| !known.contains(&(finding.rule.code, &finding.message)));
            }
            // A move away from an older version may have been committed long ago.
            let moved_to = |name: &str| homes(name, is_latest);
            let context = self.context(&moved_to);
            if context.directions == Directions::NONE {
                continue;
            }
            let compared = old.schema.zip(schema.as_ref()).and_then(|(old, new)| new.compare(&*old, &context));
            let compared = compared.transpose().with_context(|| outcome.file.clone())?;
            let Comparison { changes, mut findings } = compared.unwrap_or_else(|| Comparison {
                changes: Vec::new(),
                findings: vec![incomparable(bundle, schema.is_some(), version, &old.findings, is_latest)],
            });
            if is_latest {
                outcome.changes = changes;
            }
            // A break that several versions share is shown for the latest of them.
            let key = Finding::identity;
            findings.retain(|finding| !seen.contains(&key(finding)));
            seen.extend(findings.iter().map(key));
            self.record(&mut outcome, findings, version);
        }
        if self.rules.is_assumed {
            let message = format!(
                "the server has no compatibility rule to go by, so schemactl's default level was used: {}",
                self.rules.level.name()
            );
            outcome.findings.push(Finding::new(&NO_RULE, message));
        }
        self.conclude(&mut outcome);
        let is_same = outcome.changes.is_empty() && outcome.verdict == Verdict::Compatible;
        outcome.status = self.wants_changes.then_some(if is_same { Status::Unchanged } else { Status::Changed });
        Ok(outcome)
    }

    fn context<'c>(&'c self, moved_to: &'c dyn Fn(&str) -> Vec<Arc<dyn Schema>>) -> Context<'c> {
        Context { directions: self.rules.level.directions(), settings: self.settings, moved_to }
    }

    fn record(&self, outcome: &mut Assessment, findings: Vec<Finding>, version: &Version) {
        for mut finding in findings {
            finding.against = Some(version.label.clone());
            self.gate.weigh(&mut finding);
            outcome.findings.push(finding);
        }
    }

    pub fn conclude(&self, outcome: &mut Assessment) {
        outcome.sort_findings();
        let directions = self.rules.level.directions().iter();
        outcome.directions =
            directions.map(|direction| (direction, Verdict::of_direction(&outcome.findings, direction))).collect();
        outcome.verdict = outcome.directions.iter().map(|(_, verdict)| *verdict).min().unwrap_or(Verdict::Compatible);
    }
}

fn incomparable(new: &Bundle, is_valid: bool, old: &Version, faults: &[Finding], is_latest: bool) -> Finding {
    let (format, old_format) = (new.root().provider.name(), old.bundle.root().provider.name());
    let fault = faults.iter().find(|finding| finding.class == Class::Invalid);
    let finding = if format != old_format {
        Finding::new(&rules::FORMAT_CHANGED, format!("{} is {old_format}, and this is {format}", old.label))
    } else if !is_valid {
        Finding::new(&rules::NOT_COMPARABLE, format!("an invalid schema cannot be compared with {}", old.label))
    } else {
        // A broken commit deep in a history cannot be mended, so it must not block the gate for ever.
        let rule = if is_latest { &rules::UNREADABLE_BASELINE } else { &rules::VERSION_SKIPPED };
        let reason = fault.map_or(String::new(), |fault| format!(": {}", fault.message));
        Finding::new(rule, format!("the version in {} cannot be parsed{reason}", old.label))
    };
    Finding {
        previous: fault.and_then(|fault| fault.location.clone()),
        ..finding.at(new.root().source.at(Default::default()))
    }
}
