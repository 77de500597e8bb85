//! Decides whether a set has an instance, and finds a small one. It knows no files and no drafts.
//!
//! Each JSON type is tried in turn. `search` picks alternatives until only constraints are left, and that type's
//! domain answers for those. That a set is empty is always proved: whatever is not understood is left out, which only
//! makes a set larger, and the instance found then carries a doubt.

mod arrays;
mod distinct;
mod evaluate;
mod numbers;
mod objects;
mod search;
mod strings;
mod words;

use super::automaton::Automaton;
use super::graph::{Graph, Node, Set, Side};
use super::instance::{ALL_TYPES, Instance, NUMBERS, Type, Types};
use super::pattern::Pattern;
use crate::model::HashMap;
use std::rc::Rc;

/// Steps, not time, so that every machine gives the same answer.
const BASE_STEPS: u64 = 20_000_000;
const STEPS_PER_NODE: u64 = 500;
const BYTES_PER_STEP: usize = 4;
const MAX_OPEN_GOALS: usize = 4000;
/// The items or members of one array or object that are worth building.
const MAX_PARTS: u64 = 100_000;

/// An instance that was found for a set.
#[derive(Clone)]
pub struct Candidate {
    pub instance: Instance,
    /// Why it may not be in the set after all.
    pub doubt: Doubt,
}

pub type Doubt = Option<Rc<str>>;

impl Candidate {
    fn sure(instance: Instance) -> Self {
        Self { instance, doubt: None }
    }

    /// Returns the answer for a search that has neither a proof nor a real attempt at an instance.
    fn unknown(reason: &str) -> Self {
        Self { instance: Instance::Null, doubt: Some(reason.into()) }
    }

    /// Returns whether the doubt is one that a validator cannot settle either, although it gives an answer.
    pub fn is_beyond_validators(&self) -> bool {
        self.doubt.as_deref() == Some(UNEVALUABLE)
    }

    fn or_doubt(self, doubt: Doubt) -> Self {
        Self { doubt: self.doubt.or(doubt), ..self }
    }

    /// Returns the instance for use inside a larger one, and passes its doubt on to that.
    fn part(self, doubt: &mut Doubt) -> Instance {
        *doubt = doubt.take().or(self.doubt);
        self.instance
    }
}

const OUT_OF_STEPS: &str = "the search ran out of steps";
const UNEVALUABLE: &str = "a pattern cannot be evaluated";
pub const TOO_LARGE: &str = "an example would be too large to build";

/// `None` is a proof that the set is empty.
pub type Answer = Option<Candidate>;

/// What the solver has learnt about one graph, and how many steps it has left.
#[derive(Default)]
pub struct SolverState {
    answers: HashMap<Set, Answer>,
    /// The goals being worked on, and whether each has been assumed empty.
    open: HashMap<Set, bool>,
    /// The goals proved empty while others were open, in order.
    proved: Vec<Set>,
    /// The types that each set may have instances of, by the set's number.
    possible: Vec<Option<Types>>,
    expansions: HashMap<Set, Set>,
    /// Whether an array or object is in a set, by its address. The entry keeps it alive.
    verdicts: HashMap<(Set, usize), (Instance, Option<bool>)>,
    /// Whether a scalar is in a set, where finding that out took long.
    scalar_verdicts: HashMap<Set, HashMap<Instance, Option<bool>>>,
    steps_left: u64,
}

impl SolverState {
    /// Starts a new allowance of steps.
    pub fn reset_steps(&mut self, graph: &Graph) {
        self.steps_left = BASE_STEPS + STEPS_PER_NODE * graph.size().min(1_000_000) as u64;
        self.answers.retain(|_, answer| answer.as_ref().is_none_or(|candidate| candidate.doubt.is_none()));
    }

    /// Starts a smaller allowance, for finding the edits to blame once the verdict is known.
    pub fn reset_steps_for_blame(&mut self, graph: &Graph) {
        self.reset_steps(graph);
        self.steps_left = BASE_STEPS / 2 + (self.steps_left - BASE_STEPS) / 10;
    }

    /// Lets go of the instances that were judged.
    pub fn forget_instances(&mut self) {
        self.verdicts.clear();
        self.scalar_verdicts.clear();
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps_left == 0
    }
}

pub struct Solver<'s> {
    pub graph: &'s mut Graph,
    pub memory: &'s mut SolverState,
}

impl Solver<'_> {
    /// Returns an instance of `goal`, or `None` if it provably has none.
    pub fn solve(&mut self, goal: Set) -> Answer {
        if goal == Set::NOTHING {
            return None;
        }
        if let Some(answer) = self.memory.answers.get(&goal) {
            return answer.clone();
        }
        // Goals nest only inside a property or an item, and a smallest instance cannot hold another of its goal.
        if let Some(is_assumed) = self.memory.open.get_mut(&goal) {
            *is_assumed = true;
            return None;
        }
        if !self.spend(20) || self.memory.open.len() == MAX_OPEN_GOALS {
            return Some(Candidate::unknown(OUT_OF_STEPS));
        }
        let earlier = self.memory.proved.len();
        self.memory.open.insert(goal, false);
        let possible = self.possible_types(goal);
        let kinds = Type::ALL.into_iter().filter(|kind| possible & kind.bit() != 0);
        let answer = best(kinds.map(|kind| self.search_type(goal, kind)));
        let was_assumed = self.memory.open.remove(&goal) == Some(true);
        match answer {
            None => self.memory.proved.push(goal),
            // The assumption was wrong, so no proof made under it stands.
            Some(_) if was_assumed => {
                for proved in self.memory.proved.drain(earlier..) {
                    self.memory.answers.remove(&proved);
                }
            }
            Some(_) => {}
        }
        self.memory.answers.insert(goal, answer.clone());
        answer
    }

    fn solve_all(&mut self, sets: impl IntoIterator<Item = Set>) -> Answer {
        let goal = self.graph.all(sets);
        self.solve(goal)
    }

    /// Takes steps from the allowance, and returns whether any are left.
    fn spend(&mut self, steps: usize) -> bool {
        self.memory.steps_left = self.memory.steps_left.saturating_sub(steps as u64);
        !self.memory.is_exhausted()
    }

    /// Pays for what a pattern's automaton has grown by, so that many large ones cannot fill the memory.
    fn spend_on(&mut self, pattern: &Pattern) -> bool {
        self.spend(0) && self.spend(pattern.automaton().map_or(0, Automaton::growth) / BYTES_PER_STEP)
    }

    /// Returns the types that a set may have instances of.
    pub fn possible_types(&mut self, set: Set) -> Types {
        if let Some(&Some(types)) = self.memory.possible.get(set.number()) {
            return types;
        }
        let types = match (&*self.graph.node(set), set.is_complement()) {
            (Node::All(parts), false) => parts.iter().fold(ALL_TYPES, |types, part| types & self.possible_types(*part)),
            (Node::All(parts), true) => parts.iter().fold(0, |types, part| types | self.possible_types(!*part)),
            (Node::Two(_), _) => {
                let expansion = self.expand(set);
                self.possible_types(expansion)
            }
            (Node::Types(types), true) => ALL_TYPES & !types,
            (Node::Types(types), false) => *types,
            (_, true) | (Node::Opaque(..) | Node::Pending(_), _) => ALL_TYPES,
            (Node::Values(values), _) => values.iter().fold(0, |types, value| types | value.kind().bit()),
            (Node::Beyond { .. } | Node::NotMultiple(_), _) => NUMBERS,
            (Node::Size { of, .. }, _) => of.bit(),
            (Node::Unmatched(_), _) => Type::String.bit(),
            (Node::Lacks(_) | Node::Member(..) | Node::SomeMember { .. }, _) => Type::Object.bit(),
            (Node::Items { .. } | Node::Duplicates, _) => Type::Array.bit(),
        };
        self.memory.possible.resize(2 * self.graph.size(), None);
        self.memory.possible[set.number()] = Some(types);
        types
    }

    /// Restates "at least two" in plain operators: some part, and one after it.
    fn expand(&mut self, set: Set) -> Set {
        let (Node::Two(parts), plain) = (&*self.graph.node(set), set.signed(set)) else { return set };
        let graph = &mut *self.graph;
        let expansion = self.memory.expansions.entry(plain).or_insert_with(|| {
            let mut later = Set::NOTHING;
            let mut pairs = Vec::new();
            for &part in parts.iter().rev() {
                pairs.push(graph.all([part, later]));
                later = graph.any([part, later]);
            }
            graph.any(pairs)
        });
        set.signed(*expansion)
    }

    /// Returns the least and the greatest size that some constraints allow.
    fn sizes(&self, constraints: &[Set]) -> (u64, u64) {
        constraints.iter().fold((0, u64::MAX), |(least, most), set| {
            match (&*self.graph.node(*set), set.is_complement()) {
                (Node::Size { side: Side::Above, limit, .. }, false) => (least.max(limit + 1), most),
                (Node::Size { side: Side::Above, limit, .. }, true) => (least, most.min(*limit)),
                // Lowering never asks for a size below 0.
                (Node::Size { side: Side::Below, limit, .. }, false) => (least, most.min(limit.saturating_sub(1))),
                (Node::Size { side: Side::Below, limit, .. }, true) => (least.max(*limit), most),
                _ => (least, most),
            }
        })
    }
}

/// Returns the first sure answer, else the first doubtful one. It stops looking after a few doubtful ones.
fn best(answers: impl Iterator<Item = Answer>) -> Answer {
    const MAX_DOUBTFUL_CANDIDATES: usize = 8;
    let mut doubtful = None;
    for candidate in answers.flatten().take(MAX_DOUBTFUL_CANDIDATES) {
        if candidate.doubt.is_none() {
            return Some(candidate);
        }
        doubtful.get_or_insert(candidate);
    }
    doubtful
}
