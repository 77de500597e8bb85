//! A server's own verdict beside ours.

use crate::app::Outcome;
use crate::app::rules;
use crate::model::{Finding, Place, Severity};
use crate::policy::Verdict;
use crate::registry::Opinion;

/// If either says no, the answer is no. Where they disagree, both are shown.
pub fn weigh(outcome: &mut Outcome, opinion: &Opinion, place: Place) {
    let we_refuse = outcome.findings.iter().any(|finding| finding.severity == Severity::Error);
    let finding = match opinion {
        Opinion::Refuses(reason) if !we_refuse => {
            let ours = format!("schemactl finds it {}, but the server refuses it", outcome.verdict.name());
            outcome.verdict = outcome.verdict.min(Verdict::Breaking);
            Finding::new(&rules::SERVER_REFUSES, if reason.is_empty() { ours } else { format!("{ours}: {reason}") })
        }
        Opinion::Accepts if we_refuse => Finding::new(
            &rules::SERVER_ACCEPTS,
            format!("the server would accept it, but schemactl finds it {}", outcome.verdict.name()),
        ),
        Opinion::Withheld(reason) => {
            return outcome
                .findings
                .push(Finding::new(&rules::SERVER_NOT_ASKED, format!("the server did not judge it: {reason}")));
        }
        _ => return,
    };
    outcome.findings.push(finding.at(place));
}
