//! Finds instances that differ from each other, for unique items and for the names of members.

use super::{Candidate, Doubt, MAX_PARTS, OUT_OF_STEPS, Solver, TOO_LARGE};
use crate::format::json::graph::Set;
use crate::format::json::instance::Instance;
use crate::model::HashSet;
use std::collections::BTreeMap;

/// Each instance is searched for against all before it, so for more than these a shorter way is tried first.
const FEW: usize = 32;

impl Solver<'_> {
    /// Returns up to `count` different instances. If there are fewer and no doubt, the set has no more.
    pub(super) fn some_of(&mut self, set: Set, count: usize, doubt: &mut Doubt) -> Vec<Instance> {
        let mut found = if count > FEW { self.numbered(set, count) } else { Vec::new() };
        let mut weight = found.len();
        while found.len() < count {
            if !self.spend(weight * 16) {
                doubt.get_or_insert(OUT_OF_STEPS.into());
                break;
            }
            let taken = self.graph.among(found.iter().cloned());
            let Some(Candidate { instance, doubt: own }) = self.solve_all([set, !taken]) else { break };
            // Instances are compared and excluded part by part.
            let Some(more) = (if count == 1 { Some(1) } else { instance.weight(MAX_PARTS as usize) }) else {
                doubt.get_or_insert(TOO_LARGE.into());
                break;
            };
            if own.is_some() && found.contains(&instance) {
                *doubt = own;
                break;
            }
            weight += more;
            found.push(Candidate { instance, doubt: own }.part(doubt));
        }
        found
    }

    /// Returns 0, 1, 2 and so on, or else "a0", "a1", "a2", for as long as they are in the set.
    fn numbered(&mut self, set: Set, count: usize) -> Vec<Instance> {
        let spellings: [fn(u64) -> Instance; 2] =
            [|number| Instance::Number(number.into()), |number| Instance::String(format!("a{number}").into())];
        let mut found = Vec::new();
        for spell in spellings {
            let instances = (0..).map(spell).take(count - found.len());
            found.extend(instances.take_while(|instance| self.holds(set, instance) == Some(true)));
        }
        found
    }

    /// Returns a different instance of each set, or `None` if there is provably no such choice.
    pub(super) fn distinct(&mut self, sets: &[Set], doubt: &mut Doubt) -> Option<Vec<Instance>> {
        // With as many options as there are sets, a set can always be served, so more would not help.
        let mut own_doubt = None;
        let mut options: BTreeMap<Set, Vec<Instance>> = BTreeMap::new();
        for &set in sets {
            options.entry(set).or_insert_with(|| self.some_of(set, sets.len(), &mut own_doubt));
        }
        let has_enough =
            options.iter().all(|(set, found)| sets.iter().filter(|other| *other == set).count() <= found.len());
        let options: Vec<&[Instance]> = sets.iter().map(|set| options[set].as_slice()).collect();
        let mut owners = BTreeMap::new();
        let is_complete = has_enough
            && (0..sets.len()).all(|position| assign(position, &options, &mut owners, &mut HashSet::default()));
        if !is_complete && own_doubt.is_none() {
            return None;
        }
        *doubt = doubt.take().or(own_doubt);
        let mut chosen = vec![Instance::Null; sets.len()];
        for (instance, position) in owners {
            chosen[position] = instance.clone();
        }
        Some(chosen)
    }
}

/// Assigns an instance to `position`, moving others if it must, and returns whether it could. This is one augmenting
/// path of a bipartite matching.
fn assign<'a>(
    position: usize,
    options: &[&'a [Instance]],
    owners: &mut BTreeMap<&'a Instance, usize>,
    visited: &mut HashSet<usize>,
) -> bool {
    visited.insert(position);
    let free = options[position]
        .iter()
        .skip(position)
        .chain(options[position])
        .find(|instance| !owners.contains_key(instance));
    let freed = || {
        options[position].iter().find(|instance| {
            owners
                .get(instance)
                .copied()
                .is_some_and(|owner| !visited.contains(&owner) && assign(owner, options, owners, visited))
        })
    };
    free.or_else(freed).map(|instance| owners.insert(instance, position)).is_some()
}
