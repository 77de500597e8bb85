//! `explain`, for a person.

use super::terminal::{OutputStyle, STRONG};
use crate::model::Rule;

pub fn table(rules: &[&Rule]) -> String {
    let rows = rules.iter().map(|rule| [rule.code, rule.class.name(), rule.summary].map(String::from).to_vec());
    super::terminal::table(&["CODE", "KIND", "SUMMARY"], rows)
}

pub fn entry(rule: &Rule, style: OutputStyle) -> String {
    let Rule { code, class, summary, reason, example, fix, .. } = rule;
    let [code, why, instance, remedy] = [*code, "Why:", "Example:", "Fix:"].map(|title| style.paint(STRONG, title));
    format!("{code} ({}): {summary}\n\n{why} {reason}\n\n{instance} {example}\n\n{remedy} {fix}\n", class.name())
}

pub fn markdown(rules: &[&Rule]) -> String {
    let mut out = String::from(
        "# Finding codes\n\n`schemactl explain CODE` gives a code's reason and an example. \
         `schemactl explain -o markdown` prints this page.\n",
    );
    let family = |rule: &Rule| rule.code.split('/').next().unwrap_or_default();
    for rules in rules.chunk_by(|left, right| family(left) == family(right)) {
        out += &format!("\n## {}\n\n| Code | Kind | Meaning | Fix |\n|---|---|---|---|\n", family(rules[0]));
        out.extend(rules.iter().map(|Rule { code, class, summary, fix, .. }| {
            format!("| `{code}` | {} | {} | {} |\n", class.name(), summary.replace('|', "\\|"), fix.replace('|', "\\|"))
        }));
    }
    out
}
