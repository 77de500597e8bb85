//! Decides whether one instance is in a set.

use super::{MAX_PARTS, Solver};
use crate::format::json::graph::{Node, Set, Side};
use crate::format::json::instance::Instance;
use crate::format::json::pattern::MAX_BACKTRACKS;
use bigdecimal::Zero;
use std::cmp::Ordering;
use std::rc::Rc;

/// A verdict on a scalar that took fewer steps is as quickly found again.
const WORTH_REMEMBERING: u64 = 100;

/// Returns whether at least `least` of the verdicts are true, or `None` if that depends on unknown ones.
fn at_least(least: u64, verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut sure = 0;
    let mut unknown = 0;
    for verdict in verdicts {
        sure += u64::from(verdict == Some(true));
        unknown += u64::from(verdict.is_none());
        if sure >= least {
            return Some(true);
        }
    }
    (sure + unknown < least).then_some(false)
}

impl Solver<'_> {
    /// Returns whether an instance is in a set, or `None` if that is not known.
    pub fn holds(&mut self, set: Set, instance: &Instance) -> Option<bool> {
        let plain = set.signed(set);
        let node = self.graph.node(plain);
        // Sets and instances share their parts, so without memory this could take exponential time.
        let verdict = match instance {
            _ if !matches!(*node, Node::All(_) | Node::Two(_)) => self.node_holds(&node, instance),
            Instance::Array(items) => self.holds_at((plain, Rc::as_ptr(items).addr()), &node, instance),
            Instance::Object(members) => self.holds_at((plain, Rc::as_ptr(members).addr()), &node, instance),
            _ => self.holds_of_scalar(plain, &node, instance),
        };
        verdict.map(|verdict| verdict != set.is_complement())
    }

    /// As [`Self::node_holds`], remembered under `key`, which is the node's set and the instance's address.
    fn holds_at(&mut self, key: (Set, usize), node: &Node, instance: &Instance) -> Option<bool> {
        if let Some((_, verdict)) = self.memory.verdicts.get(&key) {
            return *verdict;
        }
        let verdict = self.node_holds(node, instance);
        if self.spend(4) {
            self.memory.verdicts.insert(key, (instance.clone(), verdict));
        }
        verdict
    }

    fn holds_of_scalar(&mut self, set: Set, node: &Node, scalar: &Instance) -> Option<bool> {
        if let Some(verdict) = self.memory.scalar_verdicts.get(&set).and_then(|known| known.get(scalar)) {
            return *verdict;
        }
        let before = self.memory.steps_left;
        let verdict = self.node_holds(node, scalar);
        if before - self.memory.steps_left >= WORTH_REMEMBERING && self.spend(10) {
            self.memory.scalar_verdicts.entry(set).or_default().insert(scalar.clone(), verdict);
        }
        verdict
    }

    pub(super) fn holds_all(&mut self, sets: &[Set], instance: &Instance) -> Option<bool> {
        at_least(1, sets.iter().map(|set| self.holds(!*set, instance))).map(|fails| !fails)
    }

    pub(super) fn has_name(&mut self, names: Set, name: &Rc<str>) -> Option<bool> {
        self.holds(names, &Instance::String(Rc::clone(name)))
    }

    fn node_holds(&mut self, node: &Node, instance: &Instance) -> Option<bool> {
        if !self.spend(1) {
            return None;
        }
        let past = |side| if side == Side::Above { Ordering::Greater } else { Ordering::Less };
        Some(match (node, instance) {
            (Node::All(parts), _) => return self.holds_all(parts, instance),
            (Node::Two(parts), _) => return at_least(2, parts.iter().map(|part| self.holds(*part, instance))),
            (Node::Opaque(..) | Node::Pending(_), _) => return None,
            (Node::Types(types), _) => types & instance.kind().bit() != 0,
            (Node::Values(values), _) => values.binary_search(instance).is_ok(),
            (Node::Beyond { side, limit, inclusive }, Instance::Number(number)) => {
                number.cmp(limit) == past(*side) || (*inclusive && number == limit)
            }
            (Node::NotMultiple(factor), Instance::Number(number)) => !(number % factor).is_zero(),
            (Node::Size { of, side, limit }, _) if *of == instance.kind() => {
                let size = match instance {
                    Instance::String(text) => text.chars().count(),
                    Instance::Array(items) => items.len(),
                    Instance::Object(members) => members.len(),
                    _ => 0,
                };
                (size as u64).cmp(limit) == past(*side)
            }
            (Node::Unmatched(number), Instance::String(text)) => {
                let pattern = self.graph.pattern(*number);
                if !self.spend(text.len()) || !self.spend_on(&pattern) {
                    return None;
                }
                match pattern.is_quick_match(text) {
                    Some(is_match) => !is_match,
                    None if self.spend(MAX_BACKTRACKS) => !pattern.is_match(text)?,
                    None => return None,
                }
            }
            (Node::Lacks(name), Instance::Object(members)) => !members.contains_key(name),
            (Node::Member(name, values), Instance::Object(members)) => {
                return members.get(name).map_or(Some(false), |value| self.holds(*values, value));
            }
            (Node::SomeMember { names, values }, Instance::Object(members)) => {
                let verdicts = members.iter().map(|(name, value)| match self.has_name(*names, name) {
                    Some(false) => Some(false),
                    named => at_least(2, [named, self.holds(*values, value)].into_iter()),
                });
                return at_least(1, verdicts);
            }
            (Node::Items { from, to, values, least }, Instance::Array(items)) => {
                let inside = items.iter().take(*to as usize).skip(*from as usize);
                return at_least(*least, inside.map(|item| self.holds(*values, item)));
            }
            (Node::Duplicates, Instance::Array(items)) => {
                // Comparing goes through shared parts each time.
                let most = 4 * MAX_PARTS as usize;
                let weight = if items.len() < 2 { Some(0) } else { instance.weight(most) };
                self.spend(weight.unwrap_or(most));
                let mut sorted: Vec<&Instance> = weight.map(|_| items.iter().collect())?;
                sorted.sort();
                sorted.windows(2).any(|pair| pair[0] == pair[1])
            }
            _ => false,
        })
    }
}
