//! Warns of keywords that are well formed, and may not do what their author meant.

use super::keywords::{Draft, Keyword, Role};
use super::site::Site;
use super::{malformed, rules};
use crate::model::json::{Json, Member};
use crate::model::words::{nearest, quoted};
use crate::model::{Finding, Rule, Span};

fn finding(rule: &'static Rule, site: Site, span: Span, message: impl Into<String>) -> Finding {
    Finding::new(rule, message).at(site.at(span))
}

/// Returns the constraints that a `$ref` voids. One that only repeats the target, as a `type` often does, is left out.
pub fn lost_beside_reference(site: Site<'_>) -> Vec<&Member> {
    let Some(target) = site.member("$ref").and_then(|member| site.follow(member).ok()) else { return Vec::new() };
    let is_lost = |member: &&Member| {
        Keyword::of(&member.key, site.draft()).is_some_and(|keyword| keyword.role == Role::Assertion)
            && &*member.key != "$ref"
            && target.value(&member.key) != Some(&member.value)
    };
    site.json.members().iter().filter(is_lost).collect()
}

/// Returns one warning for all the constraints that a `$ref` voids.
pub fn ignored_beside_reference(site: Site, lost: &[&Member]) -> Option<Finding> {
    let span = lost.first()?.key_span;
    let names = quoted(lost.iter().map(|member| &member.key));
    let message = format!("{} ignores {names} beside `$ref`", site.draft().name());
    Some(finding(&rules::IGNORED_KEYWORD, site, span, message).fix("put the `$ref` inside an `allOf`"))
}

/// Returns a warning for a well-formed keyword that validators take in different ways.
pub fn disputed(site: Site, keyword: &Keyword, member: &Member) -> Option<Finding> {
    let draft = site.draft();
    match keyword.name {
        "$schema" if member.value.as_str().and_then(Draft::named).is_none() => {
            let message = format!("{} is no known draft, so {} is assumed", member.value.brief(), draft.name());
            Some(finding(&rules::UNKNOWN_DRAFT, site, member.value.span, message))
        }
        "dependencies" if draft >= Draft::V2019 => {
            let message = format!("some validators of {} ignore `dependencies`; schemactl enforces it", draft.name());
            let warning = finding(&rules::IGNORED_KEYWORD, site, member.key_span, message);
            Some(warning.fix("use `dependentRequired` or `dependentSchemas`"))
        }
        _ => None,
    }
}

/// Returns a warning for a well-formed keyword of the draft that has no effect where it stands.
pub fn ignored(site: Site, keyword: &Keyword, member: &Member) -> Option<Finding> {
    let name = keyword.name;
    let draft = site.draft();
    let has = |key| site.json.get(key).is_some();
    let (why, fix) = match name {
        "additionalItems" if site.json.get("items").and_then(Json::as_array).is_none() => {
            ("unless `items` is a list", "use `items`")
        }
        "then" | "else" if !has("if") => ("without `if`", "add the `if`"),
        "minContains" | "maxContains" if !has("contains") => {
            ("without `contains`", "add `contains`, or use `minItems` and `maxItems`")
        }
        _ => return None,
    };
    let message = format!("{} ignores `{name}` {why}", draft.name());
    Some(finding(&rules::IGNORED_KEYWORD, site, member.key_span, message).fix(fix))
}

/// Returns a warning for a key that the draft lacks, if its author probably meant a constraint.
pub fn unknown_keyword(site: Site, member: &Member) -> Option<Finding> {
    let name = &*member.key;
    let draft = site.draft();
    let warn = |rule, message: String| finding(rule, site, member.key_span, message);
    match Keyword::of_any_draft(name) {
        Some(keyword) if keyword.role == Role::Assertion => {
            let message = format!("{} ignores `{name}`, which is a keyword of {}", draft.name(), keyword.drafts());
            Some(warn(&rules::IGNORED_KEYWORD, message))
        }
        Some(_) => None,
        None if name.starts_with("x-") => None,
        None if name == "nullable" => Some(
            warn(&rules::IGNORED_KEYWORD, "JSON Schema ignores OpenAPI's `nullable`".into())
                .fix("add \"null\" to `type`"),
        ),
        None => {
            // Short words, such as `name` or `self`, are near some keyword by chance.
            let most_edits = 1 + name.len() / 8;
            let about_as_long = Keyword::names().filter(|meant| meant.len().abs_diff(name.len()) <= most_edits);
            let meant = nearest(name, about_as_long)
                .filter(|meant| strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= most_edits)?;
            let is_plausible = Keyword::of(meant, draft)
                .is_some_and(|keyword| malformed::fault(site, keyword, &member.value).is_none());
            (is_plausible && site.json.get(meant).is_none()).then(|| {
                warn(&rules::MISSPELT_KEYWORD, format!("`{name}` is no keyword, so it is ignored")).suggest(Some(meant))
            })
        }
    }
}
