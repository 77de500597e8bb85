//! GitHub Actions' workflow commands, which become annotations.

use super::annotation::{Annotation, annotations};
use crate::app::run_report::RunReport;
use crate::model::Severity;
use crate::report::causes::causes_of_run;
use crate::report::summary::summary;
use crate::workspace::PathDisplay;

pub fn render(report: &RunReport, display: &PathDisplay) -> String {
    let line = |annotation: Annotation| {
        let level = match annotation.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let ((line, column), (end_line, end_column)) = (annotation.start, annotation.end);
        // GitHub takes columns only within one line.
        let extent = if line == end_line {
            format!("col={column},endLine={line},endColumn={end_column}")
        } else {
            format!("endLine={end_line}")
        };
        format!(
            "::{level} file={},line={line},{extent},title={}::{}\n",
            property(&annotation.file),
            property(annotation.finding.rule.code),
            data(&annotation.whole_text())
        )
    };
    annotations(causes_of_run(report), display).into_iter().map(line).collect::<String>()
        + &summary(report, |_, words| words)
        + "\n"
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    crate::report::printable(&data(text)).replace(':', "%3A").replace(',', "%2C")
}
