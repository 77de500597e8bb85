//! Warns of changes to definitions that the root does not use. A program may validate against one directly.

use super::phrases;
use super::reachable::used;
use super::walk::Versions;
use crate::format::json::detect::looks_like_schema;
use crate::format::json::document::{Address, address};
use crate::format::json::rules;
use crate::format::json::site::Site;
use crate::model::json::{Json, Member};
use crate::model::{ChangeKind, Comparison, Finding, HashSet};
use std::cell::LazyCell;
use std::collections::BTreeMap;

pub(super) fn report(roots: Versions<Site>, out: &mut Comparison) {
    let [old, new] = roots;
    let used_before = LazyCell::new(|| used(old));
    let used_now = LazyCell::new(|| used(new));
    let current = definitions(new);
    let listed: HashSet<String> = out.changes.iter().map(|change| outermost(&change.path).to_owned()).collect();
    for (key, before) in definitions(old) {
        let (kind, verb, location) = match current.get(&key) {
            Some(after) if after.value != before.value && !is_used(&after.value, &used_now) => {
                (ChangeKind::Changed, "changed", new.at(after.key_span))
            }
            None if !is_used(&before.value, &used_before) => (ChangeKind::Removed, "removed", new.at(new.json.span)),
            _ => continue,
        };
        let name = phrases::name(&before.key);
        let path = format!("#{name}");
        if !listed.contains(&path) {
            out.change(kind, &path, format!("definition {verb}"), location.clone());
        }
        let message = format!("the definition `{name}` was {verb}, but the root does not use it, so it is not judged");
        let finding = Finding::new(&rules::UNUSED_DEFINITION, message).path(path).at(location).label("changed");
        out.findings.push(finding.previous(old.at(before.key_span)));
    }
}

fn is_used(definition: &Json, used: &HashSet<Address>) -> bool {
    let schemas = definition.as_array().unwrap_or(std::slice::from_ref(definition));
    schemas.iter().all(|schema| used.contains(&address(schema)))
}

/// Returns the first name in a path.
fn outermost(path: &str) -> &str {
    path.split(['.', '[']).next().unwrap_or(path)
}

/// Definitions by the keys that lead to their holder, followed by their name.
type Definitions<'a> = BTreeMap<Vec<&'a str>, &'a Member>;

/// Returns a file's definitions at any depth, and the schemas under its unknown keys.
fn definitions(root: Site) -> Definitions {
    let document = root.document();
    let mut found = BTreeMap::new();
    for route in &document.index.definition_holders {
        let Some((mut keys, holder)) = member_at(&document.root, route) else { continue };
        // `definitions` may have become `$defs`.
        keys.pop();
        for entry in holder.value.members() {
            found.insert([keys.as_slice(), &[&*entry.key]].concat(), entry);
        }
    }
    for route in &document.index.unknown_values {
        // A misspelt keyword has a warning of its own.
        if let Some((keys, member)) = member_at(&document.root, route).filter(|(_, member)| !root.is_ignored(member)) {
            add_schemas(keys, member, &mut found);
        }
    }
    found
}

/// Returns the member at the end of a route, and the keys on the way, its own included.
fn member_at<'a>(root: &'a Json, route: &[usize]) -> Option<(Vec<&'a str>, &'a Member)> {
    let mut keys = Vec::new();
    let mut member = None;
    let mut json = root;
    for &position in route {
        member = json.members().get(position);
        keys.extend(member.map(|member| &*member.key));
        json = json.child(position)?;
    }
    Some((keys, member?))
}

/// Adds the outermost schemas in a member. A list has no names for them, so it counts as one.
fn add_schemas<'a>(keys: Vec<&'a str>, member: &'a Member, found: &mut Definitions<'a>) {
    let items = member.value.as_array().unwrap_or_default();
    if looks_like_schema(&member.value) || items.iter().any(looks_like_schema) {
        found.insert(keys, member);
        return;
    }
    for inner in member.value.members() {
        add_schemas([keys.as_slice(), &[&*inner.key]].concat(), inner, found);
    }
}
