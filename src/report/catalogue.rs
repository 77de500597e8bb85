//! `explain`, for a person.

use super::terminal::{Look, STRONG};
use crate::model::Rule;
use comfy_table::{Table, presets};

pub fn table(rules: &[&Rule]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["CODE", "KIND", "SUMMARY"]);
    table.add_rows(rules.iter().map(|rule| [rule.code, rule.class.name(), rule.summary]));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt() + "\n"
}

pub fn entry(rule: &Rule, look: Look) -> String {
    let Rule { code, class, summary, reason, example, fix } = rule;
    let [code, why, instance, remedy] = [*code, "Why:", "Example:", "Fix:"].map(|title| look.paint(STRONG, title));
    format!("{code} ({}): {summary}\n\n{why} {reason}\n\n{instance} {example}\n\n{remedy} {fix}\n", class.name())
}
