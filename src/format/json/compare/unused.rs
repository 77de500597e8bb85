//! Warns of changes to definitions that the root does not use. A program may validate against one directly.

use super::phrases;
use super::reach::used;
use super::walk::Versions;
use crate::format::json::document::{JsonDocument, address};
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
    let current = definitions(new.document());
    let listed: HashSet<String> = out.changes.iter().map(|change| outermost(&change.path).to_owned()).collect();
    for (key, before) in definitions(old.document()) {
        let (kind, verb, place) = match current.get(&key) {
            Some(after) if after.value != before.value && !used_now.contains(&address(&after.value)) => {
                (ChangeKind::Changed, "changed", new.at(after.key_span))
            }
            None if !used_before.contains(&address(&before.value)) => {
                (ChangeKind::Removed, "removed", new.at(new.json.span))
            }
            _ => continue,
        };
        let name = phrases::name(&before.key);
        let path = format!("#{name}");
        if !listed.contains(&path) {
            out.change(kind, &path, format!("definition {verb}"), place.clone());
        }
        let message = format!("the definition `{name}` was {verb}, but the root does not use it, so it is not judged");
        let finding = Finding::new(&rules::UNUSED_DEFINITION, message).path(path).at(place).label("changed");
        out.findings.push(finding.previous(old.at(before.key_span)));
    }
}

/// The first name in a path.
fn outermost(path: &str) -> &str {
    path.split(['.', '[']).next().unwrap_or(path)
}

/// A file's definitions at any depth, by the keys that lead to their holder and by their name.
fn definitions(document: &JsonDocument) -> BTreeMap<Vec<&str>, &Member> {
    let mut found = BTreeMap::new();
    for route in &document.index.definition_holders {
        let mut keys = Vec::new();
        let holder = route.iter().try_fold(&*document.root, |json, &position| {
            keys.extend(json.members().get(position).map(|member| &*member.key));
            json.child(position)
        });
        // `definitions` may have become `$defs`.
        keys.pop();
        for entry in holder.map_or(&[][..], Json::members) {
            found.insert([keys.as_slice(), &[&*entry.key]].concat(), entry);
        }
    }
    found
}
