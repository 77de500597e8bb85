//! A table's script.

use super::json::without_nulls;
use crate::app::table::{Options, TableScript};
use crate::model::SourceSpec;
use crate::table::{Dialect, Script, Step};
use anyhow::Result;
use serde_json::json;

/// Returns the statements as text. A step that is commented out is left out if the dialect has no comments.
pub fn script(script: &Script, dialect: &dyn Dialect) -> String {
    let lines = |step: &Step| match (step.is_commented_out, dialect.comment_mark()) {
        (false, _) => format!("{}\n", step.statement),
        (true, Some(mark)) => step.statement.split(['\n', '\r']).map(|line| format!("{mark} {line}\n")).collect(),
        (true, None) => String::new(),
    };
    script.steps.iter().map(lines).collect()
}

pub fn json(table: &TableScript, options: &Options) -> Result<String> {
    let mut statements = Vec::new();
    let mut commented_out = Vec::new();
    for step in &table.script.steps {
        if step.is_commented_out {
            commented_out.push(&step.statement);
        } else {
            statements.push(&step.statement);
        }
    }
    let entry = json!({
        "file": options.source.to_string(),
        "type": table.format,
        "since": options.since.as_ref().map(SourceSpec::to_string),
        "dialect": options.dialect.name(),
        "table": table.name,
        "text": script(&table.script, options.dialect),
        "statements": statements,
        "held": commented_out,
        "warnings": table.script.warnings,
    });
    super::json::results(std::iter::once(without_nulls(entry)))
}
