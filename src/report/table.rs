//! A table's script.

use super::json::without_nulls;
use crate::app::table::{Options, TableScript};
use crate::model::SourceSpec;
use crate::table::{Dialect, Script, Step};
use anyhow::Result;
use serde_json::json;

/// Every line of a step that is held back is a comment, or else the step is left out.
pub fn script(script: &Script, dialect: &dyn Dialect) -> String {
    let lines = |step: &Step| match (step.is_commented_out, dialect.comment_mark()) {
        (false, _) => format!("{}\n", step.statement),
        (true, Some(mark)) => step.statement.split(['\n', '\r']).map(|line| format!("{mark} {line}\n")).collect(),
        (true, None) => String::new(),
    };
    script.steps.iter().map(lines).collect()
}

pub fn json(tabled: &TableScript, options: &Options) -> Result<String> {
    let statements = |is_commented_out| {
        let steps = tabled.script.steps.iter().filter(|step| step.is_commented_out == is_commented_out);
        steps.map(|step| &step.statement).collect::<Vec<_>>()
    };
    super::json::results(std::iter::once(without_nulls(json!({
        "file": options.source.to_string(), "type": tabled.format, "since": options.since.as_ref().map(SourceSpec::to_string),
        "dialect": options.dialect.name(), "table": tabled.name, "text": script(&tabled.script, options.dialect),
        "statements": statements(false), "held": statements(true), "warnings": tabled.script.warnings,
    }))))
}
