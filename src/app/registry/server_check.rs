//! A server's own verdict beside ours.

use crate::app::Assessment;
use crate::app::judge::{Judge, Version as Earlier};
use crate::app::rules;
use crate::format::{Bundle, FormatOptions};
use crate::model::{Finding, Location, Severity};
use crate::policy::{Gate, Level, RuleSet, Verdict};
use crate::registry::ServerVerdict;
use anyhow::Result;

/// If either says no, the answer is no. Where they disagree, both are shown.
pub fn weigh(outcome: &mut Assessment, opinion: &ServerVerdict, location: Location) {
    let we_refuse = outcome.findings.iter().any(|finding| finding.severity == Severity::Error);
    let finding = match opinion {
        ServerVerdict::Refuses(reason) if !we_refuse => {
            let ours = format!("schemactl finds it {}, but the server refuses it", outcome.verdict.name());
            outcome.verdict = outcome.verdict.min(Verdict::Breaking);
            Finding::new(&rules::SERVER_REFUSES, if reason.is_empty() { ours } else { format!("{ours}: {reason}") })
        }
        ServerVerdict::WouldRefuse(reason) if !we_refuse => {
            outcome.verdict = outcome.verdict.min(Verdict::Breaking);
            Finding::new(&rules::SERVER_REFUSES, reason.clone())
                .fix("mend the change, or loosen the subject's rule on the server with `schemactl rule set`")
        }
        ServerVerdict::MayRefuse if !we_refuse => Finding::new(
            &rules::SERVER_NOT_ASKED,
            "the server has no dry run and does not tell its rule; at its default level it will refuse this change",
        )
        .fix("push this file by itself first, so that a refusal leaves nothing half done"),
        ServerVerdict::Accepts if we_refuse => Finding::new(
            &rules::SERVER_ACCEPTS,
            format!("the server would accept it, but schemactl finds it {}", outcome.verdict.name()),
        ),
        ServerVerdict::Withheld(reason) => {
            return outcome
                .findings
                .push(Finding::new(&rules::SERVER_NOT_ASKED, format!("the server did not judge it: {reason}")));
        }
        _ => return,
    };
    outcome.findings.push(finding.at(location));
}

/// What a server's rule has against a schema. A server knows no waiver, format option or `--undecided warn`.
pub(super) fn breaks(bundle: &Bundle, baselines: &[Earlier], level: Level) -> Result<Vec<Finding>> {
    if baselines.is_empty() {
        return Ok(Vec::new());
    }
    let (gate, settings) = (Gate::default(), FormatOptions::new());
    let judge = Judge { rules: RuleSet { level, ..RuleSet::NONE }, gate, settings: &settings, wants_changes: false };
    let mut findings = judge.outcome(bundle, level.baselines(baselines), &|_, _| Vec::new())?.findings;
    findings.retain(|finding| finding.against.is_some() && gate.fails_on(finding));
    Ok(findings)
}

/// Why a server that cannot be asked is expected to refuse a schema with this finding.
pub(super) fn foreseen_refusal(finding: &Finding, level: Level) -> String {
    format!(
        "the server cannot be asked about it beforehand, and its rule, {}, knows no waiver or option: {} ({})",
        level.name(),
        finding.message,
        finding.rule.code
    )
}
