//! GitLab's Code Quality report.

use super::{CheckReport, Mark, PathDisplay, Severity, marks};
use serde_json::{Value, json};

pub fn report(judged: &CheckReport, names: &PathDisplay) -> String {
    let issue = |mark: Mark| {
        let severity = match mark.severity {
            Severity::Error => "critical",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        json!({
            "description": mark.whole_text(), "check_name": mark.finding.rule.code,
            "fingerprint": mark.fingerprint, "severity": severity,
            "location": {"path": mark.file, "lines": {"begin": mark.start.0, "end": mark.end.0}},
        })
    };
    format!("{:#}\n", marks(judged, judged.causes_in_files(), names).into_iter().map(issue).collect::<Value>())
}
