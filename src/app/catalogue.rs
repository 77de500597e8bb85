//! The catalogue of finding codes, which `explain` prints and waivers are checked against.

use super::project::rules as project_rules;
use super::rules as registry_rules;
use super::versions::rules as version_rules;
use crate::format::{self, Provider};
use crate::model::Rule;
use crate::model::words::nearest;

/// Returns every built-in rule.
pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    format::catalogue().chain([version_rules::ALL, registry_rules::ALL, project_rules::ALL].concat())
}

pub struct Explanation {
    pub rules: Vec<&'static Rule>,
    /// The code that is spelt most like the one that was asked for.
    pub similar_code: Option<&'static str>,
}

/// Finds the rules with a code, which may lack its prefix, among those of one format or of all.
pub fn explain(code: Option<&str>, format: Option<&dyn Provider>) -> Explanation {
    let mut rules: Vec<&Rule> = format.map_or_else(|| all_rules().collect(), Provider::rules);
    let Some(code) = code else { return Explanation { rules, similar_code: None } };
    let similar_code = nearest(code, rules.iter().map(|rule| rule.code));
    rules.retain(|rule| {
        let without_prefix = rule.code.split_once('/').map_or("", |(_, name)| name);
        rule.code.eq_ignore_ascii_case(code) || without_prefix.eq_ignore_ascii_case(code)
    });
    Explanation { rules, similar_code }
}
