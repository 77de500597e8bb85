//! SARIF 2.1.0.

use super::{CheckReport, Mark, PathDisplay, marks};
use crate::model::{Class, Rule};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub fn report(judged: &CheckReport, names: &PathDisplay) -> String {
    let marks = marks(judged, judged.causes_in_files(), names);
    let mut rules: Vec<&Rule> = marks.iter().map(|mark| mark.finding.rule).collect();
    rules.sort_by_key(|rule| rule.code);
    rules.dedup();
    let result = |mark: &Mark| {
        let ((line, column), (end_line, end_column)) = (mark.start, mark.end);
        let region = json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column});
        let uri = utf8_percent_encode(&mark.file, IN_PATH).to_string();
        let mut result = json!({
            "ruleId": mark.finding.rule.code,
            "ruleIndex": rules.iter().position(|rule| *rule == mark.finding.rule),
            "level": mark.severity,
            "message": {"text": without_links(&mark.whole_text())},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
            "partialFingerprints": {"schemactl/v1": mark.fingerprint},
        });
        if let Some(reason) = &mark.finding.waived {
            result["suppressions"] = json!([{"kind": "external", "justification": reason}]);
        }
        result
    };
    let (results, rules): (Value, Value) =
        (marks.iter().map(result).collect(), rules.iter().copied().map(describe).collect());
    let driver = json!({"name": "schemactl", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    let run = json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results});
    format!("{:#}\n", json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}))
}

/// Even a plain message can hold a link, as `[text](target)`.
fn without_links(text: &str) -> String {
    text.replace("](", "\\](")
}

fn describe(rule: &Rule) -> Value {
    let level = match rule.class {
        Class::Warning | Class::Note => rule.class.name(),
        _ => "error",
    };
    json!({
        "id": rule.code, "shortDescription": {"text": rule.summary}, "fullDescription": {"text": rule.reason},
        "help": {"text": format!("Example: {}\nFix: {}", rule.example, rule.fix)},
        "defaultConfiguration": {"level": level},
    })
}
