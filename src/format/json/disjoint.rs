//! Finds cheaply that alternatives exclude each other, which the solver would prove pair by pair.

use super::graph::{Graph, Node, Set};
use super::instance::Type;
use crate::model::HashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Returns instances that are in at most one of the sets, because each set lists other constants, or other values of a
/// property.
pub fn known_disjoint(graph: &mut Graph, sets: &[Set]) -> Set {
    let branches: Vec<BTreeSet<Set>> = sets.iter().map(|set| conjuncts(graph, *set)).collect();
    if are_disjoint(branches.iter().map(|branch| listed(graph, branch))) {
        return Set::EVERYTHING;
    }
    let tags: Vec<_> = branches.iter().map(|branch| tags(graph, branch)).collect();
    let mut names = tags.first().into_iter().flat_map(BTreeMap::keys);
    let Some(name) = names.find(|name| are_disjoint(tags.iter().map(|tags| tags.get(*name).cloned()))) else {
        return Set::NOTHING;
    };
    let required = !graph.add(Node::Lacks(Rc::clone(name)));
    if branches.iter().all(|branch| branch.contains(&required)) {
        graph.types(Type::Object.bit())
    } else {
        graph.add(Node::Member(Rc::clone(name), Set::EVERYTHING))
    }
}

/// Returns the sets that every instance of this one is plainly in.
fn conjuncts(graph: &Graph, set: Set) -> BTreeSet<Set> {
    let mut found = BTreeSet::new();
    let mut pending = vec![set];
    while let Some(set) = pending.pop() {
        if found.insert(set)
            && !set.is_complement()
            && let Node::All(parts) = &*graph.node(set)
        {
            pending.extend(parts);
        }
    }
    found
}

fn listed(graph: &Graph, conjuncts: &BTreeSet<Set>) -> Option<Rc<Node>> {
    let mut nodes = conjuncts.iter().filter(|set| !set.is_complement()).map(|set| graph.node(*set));
    nodes.find(|node| matches!(**node, Node::Values(_)))
}

/// Returns the properties whose values a branch lists, with those values.
fn tags(graph: &Graph, branch: &BTreeSet<Set>) -> BTreeMap<Rc<str>, Rc<Node>> {
    let tag = |set: &Set| match &*graph.node(*set) {
        Node::Member(name, refused) => Some((Rc::clone(name), listed(graph, &conjuncts(graph, !*refused))?)),
        _ => None,
    };
    branch.iter().filter(|set| set.is_complement()).filter_map(tag).collect()
}

fn are_disjoint(mut lists: impl Iterator<Item = Option<Rc<Node>>>) -> bool {
    let mut seen = HashSet::default();
    lists.all(|list| {
        matches!(list.as_deref(), Some(Node::Values(values)) if values.iter().all(|value| seen.insert(value.clone())))
    })
}
