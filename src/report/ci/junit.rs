//! JUnit XML: a test case for each schema.

use super::{CheckReport, Mark, PathDisplay, Severity, marks};
use crate::report::printable;
use crate::report::shared::{Cause, causes};
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub fn report(judged: &CheckReport, names: &PathDisplay) -> Result<String> {
    let mut suite = TestSuite::new(if judged.sources.is_some() { "check" } else { "validate" });
    for outcome in &judged.outcomes {
        suite.add_test_case(case(
            &names.in_repository(&outcome.file),
            outcome.format,
            &marks(judged, causes([outcome]), names),
        ));
    }
    for (name, findings) in [("waivers", &judged.waivers), ("run", &judged.findings)] {
        let causes: Vec<_> =
            findings.iter().map(|finding| Cause { finding, file: None, affects: Vec::new() }).collect();
        if !causes.is_empty() {
            suite.add_test_case(case(name, "project", &marks(judged, causes, names)));
        }
    }
    let mut report = Report::new("schemactl");
    report.add_test_suite(suite);
    Ok(report.to_string()?)
}

fn case(name: &str, class: &str, marks: &[Mark]) -> TestCase {
    let entry = |mark: &&Mark| {
        format!(
            "{}:{}:{}: {}: {}\n",
            printable(&mark.file),
            mark.start.0,
            mark.start.1,
            mark.finding.rule.code,
            mark.whole_text()
        )
    };
    let text = |marks: &[&Mark]| in_xml(&marks.iter().map(entry).collect::<Vec<_>>().join("\n"));
    let (failing, others): (Vec<_>, Vec<_>) = marks.iter().partition(|mark| mark.severity == Severity::Error);
    let mut status = TestCaseStatus::success();
    if let Some(first) = failing.first() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(first.finding.rule.code).set_message(in_xml(&first.message)).set_description(text(&failing));
    }
    let mut case = TestCase::new(in_xml(&printable(name)), status);
    case.set_classname(class);
    if !others.is_empty() {
        case.set_system_out(text(&others));
    }
    case
}

/// XML 1.0 has no way to write these two.
fn in_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
