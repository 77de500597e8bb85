//! Finds the schemas that bear on a version's messages, each with the property path that first leads to it.

use super::walk::child_path;
use crate::format::json::document::{Address, address};
use crate::format::json::keywords::Keyword;
use crate::format::json::site::Site;
use crate::model::HashSet;
use crate::model::json::Member;
use std::collections::VecDeque;

pub(super) struct Reached<'a> {
    pub site: Site<'a>,
    pub path: String,
    /// The path from the last reference on the way, which stays the same whoever refers to the schema.
    pub local_path: String,
}

pub(super) fn reachable_with_paths(root: Site) -> Vec<Reached> {
    let mut reached = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = VecDeque::from([Reached { site: root, path: String::new(), local_path: String::new() }]);
    while let Some(outer) = pending.pop_front() {
        let site = outer.site;
        if !seen.insert(site.key()) {
            continue;
        }
        for (keyword, member) in in_effect(site) {
            if keyword.is_reference() {
                if let Ok(target) = site.follow(member) {
                    let local_path = child_path("", member.value.as_str().unwrap_or_default());
                    pending.push_back(Reached { site: target, path: outer.path.clone(), local_path });
                }
                continue;
            }
            for (position, inner) in keyword.subschemas(&member.value).enumerate() {
                let step = step(keyword, member, position);
                let extend = |path: &str| step.as_ref().map_or_else(|| path.to_owned(), |step| child_path(path, step));
                let path = extend(&outer.path);
                pending.push_back(Reached { site: site.child(inner), path, local_path: extend(&outer.local_path) });
            }
        }
        reached.push(outer);
    }
    reached
}

/// Returns the same schemas as [`reachable_with_paths`] finds, without the cost of their paths.
pub(super) fn used(root: Site) -> HashSet<Address> {
    let mut seen = HashSet::default();
    let mut addresses = HashSet::default();
    let mut pending = vec![root];
    while let Some(site) = pending.pop() {
        if seen.insert(site.key()) {
            addresses.insert(address(site.json));
            pending.extend(in_effect(site).flat_map(|(keyword, member)| site.inner(keyword, member)));
        }
    }
    addresses
}

fn in_effect(site: Site<'_>) -> impl Iterator<Item = (&'static Keyword, &Member)> {
    site.assertions().filter(move |(_, member)| !site.is_faulty(&member.value) && !site.is_ignored(member))
}

/// Returns what one of a keyword's subschemas adds to a path.
pub fn step(keyword: &Keyword, member: &Member, position: usize) -> Option<String> {
    let entry = || member.value.members().get(position).map(|entry| &*entry.key);
    match keyword.name {
        _ if keyword.applies_in_place() => None,
        "properties" => entry().map(str::to_owned),
        "patternProperties" => entry().map(|pattern| format!("/{pattern}/")),
        "additionalProperties" | "unevaluatedProperties" | "propertyNames" => Some("*".into()),
        _ if member.value.as_array().is_some() => Some(format!("[{position}]")),
        _ => Some("[]".into()),
    }
}
