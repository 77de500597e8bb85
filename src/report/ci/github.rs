//! GitHub Actions' workflow commands, which become annotations.

use super::{CheckReport, PathDisplay, Severity, marks};

pub fn report(judged: &CheckReport, names: &PathDisplay) -> String {
    let line = |mark: super::Mark| {
        let level = match mark.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let ((line, column), (end_line, end_column)) = (mark.start, mark.end);
        // GitHub takes columns only within one line.
        let extent = if line == end_line {
            format!("col={column},endLine={line},endColumn={end_column}")
        } else {
            format!("endLine={end_line}")
        };
        format!(
            "::{level} file={},line={line},{extent},title={}::{}\n",
            property(&mark.file),
            property(mark.finding.rule.code),
            data(&mark.whole_text())
        )
    };
    marks(judged, judged.causes(), names).into_iter().map(line).collect::<String>()
        + &judged.summary(|_, words| words)
        + "\n"
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    crate::report::printable(&data(text)).replace(':', "%3A").replace(',', "%2C")
}
