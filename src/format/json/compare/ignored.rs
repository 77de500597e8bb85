//! Warns of changes to keywords that have no effect. Their author meant a constraint, and some tool may enforce it.

use super::phrases;
use super::reachable::{Reached, reachable_with_paths};
use super::walk::{Versions, listed_path, subject};
use crate::format::json::rules;
use crate::format::json::site::Site;
use crate::model::json::Member;
use crate::model::{ChangeKind, Comparison, Finding, HashMap, HashSet, Location};
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Ignored<'r, 'a> {
    holder: &'r Reached<'a>,
    member: &'a Member,
}

pub(super) fn report(roots: Versions<Site>, out: &mut Comparison) {
    // Validation warns of each ignored keyword, and that is shown unless the earlier version had the same warning.
    if roots[0].schema.ignored.is_empty() {
        return;
    }
    let [old_schemas, new_schemas] = roots.map(reachable_with_paths);
    let mut old = ignored_in(&old_schemas);
    let mut new = ignored_in(&new_schemas);
    let ignored_before: HashSet<&str> = roots[0].schema.ignored.values().map(|name| &**name).collect();
    take_pairs(&mut old, &mut new, |ignored| (ignored.holder.path.clone(), ignored.member.value.normal()));
    take_pairs(&mut old, &mut new, |ignored| (ignored.holder.local_path.clone(), ignored.member.value.normal()));
    let mut changed = take_pairs(&mut old, &mut new, |ignored| ignored.holder.path.clone());
    changed.extend(take_pairs(&mut old, &mut new, |ignored| ignored.holder.local_path.clone()));
    for [before, after] in changed {
        warn(after, [Some(before), Some(after)], after.location(), out);
    }
    for added in new.into_iter().filter(|ignored| ignored_before.contains(&*ignored.member.key)) {
        warn(added, [None, Some(added)], added.location(), out);
    }
    let mut successors: HashMap<&str, Vec<Site>> = HashMap::default();
    for schema in &new_schemas {
        successors.entry(&schema.path).or_default().push(schema.site);
    }
    for removed in old {
        // The verdict covers a property that is gone, and a keyword that now has an effect.
        let Some(sites) = successors.get(removed.holder.path.as_str()) else { continue };
        let is_heeded =
            |site: &Site| site.member(&removed.member.key).is_some_and(|now| now.value == removed.member.value);
        if !sites.iter().any(is_heeded) {
            warn(removed, [Some(removed), None], sites[0].at(sites[0].json.span), out);
        }
    }
}

impl Ignored<'_, '_> {
    fn location(self) -> Location {
        self.holder.site.at(self.member.span())
    }
}

fn ignored_in<'r, 'a>(schemas: &'r [Reached<'a>]) -> Vec<Ignored<'r, 'a>> {
    let mut found = Vec::new();
    for holder in schemas {
        let members = holder.site.json.members().iter();
        let ignored = members.filter(|member| holder.site.is_ignored(member));
        found.extend(ignored.map(|member| Ignored { holder, member }));
    }
    found
}

/// Takes out of both lists those that are the same keyword and have the same key.
fn take_pairs<'r, 'a, K: Eq + std::hash::Hash>(
    old: &mut Vec<Ignored<'r, 'a>>,
    new: &mut Vec<Ignored<'r, 'a>>,
    key: impl Fn(&Ignored) -> K,
) -> Vec<Versions<Ignored<'r, 'a>>> {
    let mut positions: HashMap<(&str, K), VecDeque<usize>> = HashMap::default();
    for (position, ignored) in old.iter().enumerate() {
        positions.entry((&ignored.member.key, key(ignored))).or_default().push_back(position);
    }
    let mut unpaired: Vec<Option<Ignored>> = old.iter().copied().map(Some).collect();
    let mut pairs = Vec::new();
    for after in std::mem::take(new) {
        let position = positions.get_mut(&(&*after.member.key, key(&after))).and_then(VecDeque::pop_front);
        match position.and_then(|position| unpaired[position].take()) {
            Some(before) => pairs.push([before, after]),
            None => new.push(after),
        }
    }
    *old = unpaired.into_iter().flatten().collect();
    pairs
}

fn warn(ignored: Ignored, versions: Versions<Option<Ignored>>, location: Location, out: &mut Comparison) {
    let path = &ignored.holder.path;
    let values = versions.map(|version| version.map(|ignored| &ignored.member.value));
    let what = phrases::annotation(&ignored.member.key, values);
    let cause = out.change(ChangeKind::Changed, listed_path(path), &what, location);
    let draft = ignored.holder.site.draft().name();
    let message =
        format!("{} has its {what}, but {draft} ignores that keyword there, so it is not judged", subject(path));
    let mut finding = Finding::new(&rules::IGNORED_KEYWORD, message)
        .fix("review the change yourself; `schemactl validate` says why the keyword has no effect");
    finding.previous = versions[0].map(Ignored::location);
    out.report(cause, finding);
}
