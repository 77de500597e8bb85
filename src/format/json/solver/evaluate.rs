//! Whether one instance is in a set.

use super::Solver;
use crate::format::json::graph::{Node, Set, Side};
use crate::format::json::instance::Instance;
use bigdecimal::Zero;
use std::cmp::Ordering;
use std::rc::Rc;

/// Whether at least `least` of the verdicts are true; `None` if that hangs on unknown ones.
fn at_least(least: u64, verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let (mut sure, mut unknown) = (0, 0);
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
    /// `None` if that is not known.
    pub fn holds(&mut self, set: Set, instance: &Instance) -> Option<bool> {
        let plain = set.signed(set);
        let node = self.graph.node(plain);
        // Instances share their parts, so without memory this could take exponential time.
        let key = match instance {
            _ if !matches!(*node, Node::All(_) | Node::Two(_)) => None,
            Instance::Array(items) => Some((plain, Rc::as_ptr(items).addr())),
            Instance::Object(members) => Some((plain, Rc::as_ptr(members).addr())),
            _ => None,
        };
        let verdict = match key.and_then(|key| Some(self.memory.verdicts.get(&key)?.1)) {
            Some(verdict) => verdict,
            None if !self.spend(1) => None,
            None => {
                let verdict = self.node_holds(&node, instance);
                if let Some(key) = key.filter(|_| self.spend(4)) {
                    self.memory.verdicts.insert(key, (instance.clone(), verdict));
                }
                verdict
            }
        };
        verdict.map(|verdict| verdict != set.is_complement())
    }

    pub(super) fn holds_all(&mut self, sets: &[Set], instance: &Instance) -> Option<bool> {
        at_least(1, sets.iter().map(|set| self.holds(!*set, instance))).map(|fails| !fails)
    }

    pub(super) fn has_name(&mut self, names: Set, name: &Rc<str>) -> Option<bool> {
        self.holds(names, &Instance::String(Rc::clone(name)))
    }

    fn node_holds(&mut self, node: &Node, instance: &Instance) -> Option<bool> {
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
                !self.spend(text.len()).then(|| self.graph.pattern(*number).is_match(text))??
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
                let mut sorted: Vec<&Instance> = items.iter().collect();
                self.spend(sorted.len());
                sorted.sort();
                sorted.windows(2).any(|pair| pair[0] == pair[1])
            }
            _ => false,
        })
    }
}
