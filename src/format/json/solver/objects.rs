//! Solves the constraints on objects: named members, rules for whole classes of names, and sizes.

use super::{Answer, Candidate, Doubt, MAX_PARTS, OUT_OF_STEPS, Solver, TOO_LARGE, best};
use crate::format::json::graph::{Node, Set};
use crate::format::json::instance::{Instance, Type};
use std::collections::BTreeMap;
use std::rc::Rc;

const UNKNOWN_NAMES: &str = "a rule for the names of properties cannot be evaluated";

/// The constraints on objects, by what they are about.
#[derive(Default)]
pub struct Members {
    named: BTreeMap<Rc<str>, Vec<Set>>,
    /// "Every member with such a name has such a value": the constraint, the names and the values.
    rules: Vec<(Set, Set, Set)>,
}

impl Members {
    pub fn add(&mut self, set: Set, node: &Node) {
        match node {
            Node::Lacks(name) | Node::Member(name, _) => self.named.entry(Rc::clone(name)).or_default().push(set),
            Node::SomeMember { names, values } if set.is_complement() => self.rules.push((set, *names, !*values)),
            _ => {}
        }
    }

    /// Takes back the constraint that was added last.
    pub fn remove(&mut self, set: Set, node: &Node) {
        self.rules.pop_if(|(last, ..)| *last == set);
        if let Node::Lacks(name) | Node::Member(name, _) = node
            && self.named.get_mut(name).is_some_and(|sets| sets.pop().is_some() && sets.is_empty())
        {
            self.named.remove(name);
        }
    }
}

/// A member that the object is to have.
#[derive(Clone)]
struct Slot {
    name: Name,
    values: Set,
}

#[derive(Clone)]
enum Name {
    Known(Rc<str>),
    /// Any of these names, none of which a constraint mentions, and which all fall under the same rules.
    Free(Set),
}

/// What is settled about the object before its optional members are chosen.
struct ObjectConstraints<'m> {
    members: &'m Members,
    least: u64,
    most: u64,
    /// "Some member has such a name and such a value".
    existentials: Vec<(Set, Set)>,
}

impl Solver<'_> {
    fn is_required(&self, constraints: &[Set]) -> bool {
        constraints.iter().any(|set| matches!(*self.graph.node(*set), Node::Lacks(_)) == set.is_complement())
    }

    /// Returns what the member of this name may be, and the constraints that say so.
    fn allowed(&mut self, members: &Members, name: &Rc<str>, doubt: &mut Doubt) -> (Set, Vec<Set>) {
        let mut causes = members.named.get(name).cloned().unwrap_or_default();
        let own = causes.iter().map(|set| match &*self.graph.node(*set) {
            Node::Member(_, values) => set.signed(*values),
            _ => set.signed(Set::NOTHING),
        });
        let mut sets: Vec<Set> = own.collect();
        for &(rule, names, values) in &members.rules {
            match self.has_name(names, name) {
                Some(true) => {
                    sets.push(values);
                    causes.push(rule);
                }
                Some(false) => {}
                None => *doubt = Some(UNKNOWN_NAMES.into()),
            }
        }
        self.spend(4 + sets.len());
        (self.graph.all(sets), causes)
    }

    /// Tests one new constraint quickly against the others on its name, and returns those in conflict.
    pub(super) fn member_conflict(&mut self, members: &Members, constraint: Set) -> Option<Vec<Set>> {
        let (Node::Lacks(name) | Node::Member(name, _)) = &*self.graph.node(constraint) else { return None };
        let (values, causes) =
            self.is_required(&members.named[name]).then(|| self.allowed(members, name, &mut None))?;
        self.solve(values).is_none().then_some(causes)
    }

    /// Looks for an object. An error lists the constraints on one member that allow it no value.
    pub(super) fn object(&mut self, constraints: &[Set], members: &Members) -> Result<Answer, Vec<Set>> {
        let (least, most) = self.sizes(constraints);
        let mut slots = Vec::new();
        let mut doubt = None;
        for (name, own) in &members.named {
            if self.is_required(own) {
                let (values, causes) = self.allowed(members, name, &mut doubt);
                self.solve(values).ok_or(causes)?;
                slots.push(Slot { name: Name::Known(Rc::clone(name)), values });
            }
        }
        let existentials =
            constraints.iter().filter(|set| !set.is_complement()).filter_map(|set| match *self.graph.node(*set) {
                Node::SomeMember { names, values } => Some((names, values)),
                _ => None,
            });
        let required = ObjectConstraints { members, least, most, existentials: existentials.collect() };
        if least > most {
            return Ok(None);
        }
        let answer = self.satisfy_existentials(&required, 0, &slots);
        Ok(answer.map(|candidate| candidate.or_doubt(doubt)))
    }

    /// Finds a member for each of the frame's existential constraints from `next` on: a new one, one that a constraint
    /// names, or one already there.
    fn satisfy_existentials(&mut self, required: &ObjectConstraints, next: usize, slots: &[Slot]) -> Answer {
        if slots.len() as u64 > required.most {
            return None;
        }
        let Some(&(names, values)) = required.existentials.get(next) else {
            return self.fill(required, slots.to_vec());
        };
        let mut doubt = None;
        let mut options: Vec<(usize, Slot)> =
            self.free_slots(required.members, names).into_iter().map(|slot| (slots.len(), slot)).collect();
        let present: BTreeMap<&Rc<str>, usize> =
            slots.iter().zip(0..).filter_map(|(slot, at)| Some((slot.known_name()?, at))).collect();
        for name in required.members.named.keys() {
            let is_eligible = self.has_name(names, name);
            if is_eligible.is_none() {
                doubt = Some(UNKNOWN_NAMES.into());
            }
            if is_eligible != Some(false) {
                options.push(match present.get(name) {
                    Some(&at) => (at, slots[at].clone()),
                    None => (
                        slots.len(),
                        Slot {
                            name: Name::Known(Rc::clone(name)),
                            values: self.allowed(required.members, name, &mut doubt).0,
                        },
                    ),
                });
            }
        }
        for (at, slot) in slots.iter().enumerate() {
            if let Name::Free(free) = slot.name {
                options.push((at, Slot { name: Name::Free(self.graph.all([free, names])), values: slot.values }));
            }
        }
        let answer = best(options.into_iter().map(|(at, mut slot)| {
            if !self.spend(8) {
                return Some(Candidate::unknown(OUT_OF_STEPS));
            }
            slot.values = self.graph.all([slot.values, values]);
            self.solve(slot.values)?;
            self.spend(slots.len());
            let mut slots = slots.to_vec();
            slots.splice(at..slots.len().min(at + 1), [slot]);
            self.satisfy_existentials(required, next + 1, &slots)
        }));
        answer.map(|candidate| candidate.or_doubt(doubt))
    }

    /// Returns the kinds of member that can have one of `names` without being named by a constraint.
    fn free_slots(&mut self, members: &Members, names: Set) -> Vec<Slot> {
        self.spend(members.named.len() * 4);
        let mentioned = self.graph.names(members.named.keys().map(|name| &**name));
        let string = self.graph.types(Type::String.bit());
        let mut kinds = vec![(self.graph.all([names, string, !mentioned]), Set::EVERYTHING)];
        for &(_, ruled, allowed) in &members.rules {
            if !self.spend(kinds.len() * 20) {
                break;
            }
            let split = kinds.iter().flat_map(|&(names, values)| {
                [([names, !ruled], [values, values]), ([names, ruled], [values, allowed])]
            });
            kinds = split.map(|(names, values)| (self.graph.all(names), self.graph.all(values))).collect();
            kinds.retain(|(names, values)| *values != Set::NOTHING && self.solve(*names).is_some());
        }
        kinds.retain(|(names, _)| self.solve(*names).is_some());
        kinds.into_iter().map(|(names, values)| Slot { name: Name::Free(names), values }).collect()
    }

    /// Names the free slots, and adds members until there are enough.
    fn fill(&mut self, required: &ObjectConstraints, slots: Vec<Slot>) -> Answer {
        let mut doubt = self.memory.is_exhausted().then(|| OUT_OF_STEPS.into());
        let free: Vec<Set> = slots.iter().filter_map(Slot::free_names).collect();
        let mut chosen = self.readable_names(&free, &mut doubt)?.into_iter();
        let mut object = BTreeMap::new();
        for slot in slots {
            let name = slot.known_name().cloned().or_else(|| chosen.next()).unwrap_or_default();
            object.insert(name, self.solve(slot.values)?.part(&mut doubt));
        }
        let least = required.least.min(MAX_PARTS) as usize;
        for name in required.members.named.keys() {
            if object.len() < least && !object.contains_key(name) {
                let (values, _) = self.allowed(required.members, name, &mut doubt);
                if let Some(value) = self.solve(values) {
                    object.insert(Rc::clone(name), value.part(&mut doubt));
                }
            }
        }
        let kinds = if object.len() < least { self.free_slots(required.members, Set::EVERYTHING) } else { Vec::new() };
        for slot in kinds {
            let Some((names, value)) = slot.free_names().filter(|_| object.len() < least).zip(self.solve(slot.values))
            else {
                continue;
            };
            let value = value.part(&mut doubt);
            for name in self.some_of(names, least - object.len() + free.len(), &mut doubt).into_iter().map(text_of) {
                if object.len() < least {
                    object.entry(name).or_insert_with(|| value.clone());
                }
            }
        }
        if object.len() < least && doubt.is_none() && !self.memory.is_exhausted() {
            return None;
        }
        let doubt = doubt.or(((object.len() as u64) < required.least).then(|| TOO_LARGE.into()));
        Some(Candidate { instance: Instance::Object(Rc::new(object)), doubt })
    }

    /// Returns different names, one from each set. The empty name would puzzle, so it is the last resort.
    fn readable_names(&mut self, sets: &[Set], doubt: &mut Doubt) -> Option<Vec<Rc<str>>> {
        let empty = if sets.is_empty() { Set::NOTHING } else { self.graph.names([""]) };
        let readable: Vec<Set> = sets.iter().map(|set| self.graph.all([*set, !empty])).collect();
        Some(self.distinct(&readable, doubt).or_else(|| self.distinct(sets, doubt))?.into_iter().map(text_of).collect())
    }
}

impl Slot {
    fn known_name(&self) -> Option<&Rc<str>> {
        if let Name::Known(name) = &self.name { Some(name) } else { None }
    }

    fn free_names(&self) -> Option<Set> {
        if let Name::Free(names) = self.name { Some(names) } else { None }
    }
}

/// Returns a name's text. Only a doubtful name is no string.
fn text_of(name: Instance) -> Rc<str> {
    if let Instance::String(text) = name { text } else { Rc::default() }
}
