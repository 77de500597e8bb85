//! `explain`, for a person.

use super::terminal::{Look, STRONG};
use crate::model::Rule;

pub fn table(rules: &[&Rule]) -> String {
    let rows = rules.iter().map(|rule| [rule.code, rule.class.name(), rule.summary].map(String::from).to_vec());
    super::terminal::table(&["CODE", "KIND", "SUMMARY"], rows)
}

pub fn entry(rule: &Rule, look: Look) -> String {
    let Rule { code, class, summary, reason, example, fix } = rule;
    let [code, why, instance, remedy] = [*code, "Why:", "Example:", "Fix:"].map(|title| look.paint(STRONG, title));
    format!("{code} ({}): {summary}\n\n{why} {reason}\n\n{instance} {example}\n\n{remedy} {fix}\n", class.name())
}
