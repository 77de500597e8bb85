//! Instances that differ from each other, for unique items and for the names of members.

use super::{Candidate, Doubt, OUT_OF_STEPS, Solver};
use crate::format::json::graph::Set;
use crate::format::json::instance::Instance;
use std::collections::BTreeMap;

impl Solver<'_> {
    /// Up to `count` different instances. If there are fewer and no doubt, the set has no more.
    pub(super) fn some_of(&mut self, set: Set, count: usize, doubt: &mut Doubt) -> Vec<Instance> {
        let mut found: Vec<Instance> = Vec::new();
        while found.len() < count {
            if !self.spend(found.len() * 4) {
                doubt.get_or_insert(OUT_OF_STEPS.into());
                break;
            }
            let taken = self.graph.among(found.iter().cloned());
            match self.solve_all([set, !taken]) {
                Some(Candidate { instance, doubt: own }) if own.is_some() && found.contains(&instance) => {
                    *doubt = own;
                    break;
                }
                Some(candidate) => found.push(candidate.part(doubt)),
                None => break,
            }
        }
        found
    }

    /// A different instance of each set; `None` if there is provably no such choice.
    pub(super) fn distinct(&mut self, sets: &[Set], doubt: &mut Doubt) -> Option<Vec<Instance>> {
        // With as many options as there are sets, a set can always be served, so more would not help.
        let mut own_doubt = None;
        let mut options: BTreeMap<Set, Vec<Instance>> = BTreeMap::new();
        for &set in sets {
            options.entry(set).or_insert_with(|| self.some_of(set, sets.len(), &mut own_doubt));
        }
        let options: Vec<&[Instance]> = sets.iter().map(|set| options[set].as_slice()).collect();
        let mut owners = BTreeMap::new();
        let is_complete =
            (0..sets.len()).all(|position| serve(position, &options, &mut owners, &mut vec![false; sets.len()]));
        if !is_complete && own_doubt.is_none() {
            return None;
        }
        *doubt = doubt.take().or(own_doubt);
        let mut chosen = vec![Instance::Null; sets.len()];
        owners.into_iter().for_each(|(instance, position)| chosen[position] = instance.clone());
        Some(chosen)
    }
}

/// One augmenting path of a bipartite matching.
fn serve<'a>(
    position: usize,
    options: &[&'a [Instance]],
    owners: &mut BTreeMap<&'a Instance, usize>,
    asked: &mut [bool],
) -> bool {
    asked[position] = true;
    let free = options[position]
        .iter()
        .skip(position)
        .chain(options[position])
        .find(|instance| !owners.contains_key(instance));
    let freed = || {
        options[position].iter().find(|instance| {
            owners.get(instance).copied().is_some_and(|owner| !asked[owner] && serve(owner, options, owners, asked))
        })
    };
    free.or_else(freed).map(|instance| owners.insert(instance, position)).is_some()
}
