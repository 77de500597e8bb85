//! The Boolean search for an instance of one type.
//!
//! It asks the domain for an instance of the constraints so far, and branches only on a choice that this instance
//! fails. A conflict names the decisions that it rests on, so that the others are not tried again.

use super::objects::Members;
use super::{Answer, Candidate, OUT_OF_STEPS, Solver, UNEVALUABLE};
use crate::format::json::graph::{Node, Set};
use crate::format::json::instance::{Instance, Type};
use crate::model::HashMap;

/// A set of decision levels. The deepest ones share the last bit.
type Causes = u128;

const SHARED_LEVEL: u32 = Causes::BITS - 1;
/// Doubtful instances to pass over in the hope of a sure one.
const MAX_DOUBTFUL_CANDIDATES: usize = 8;

/// What the search has assumed so far.
struct Branch {
    kind: Type,
    facts: HashMap<Set, Causes>,
    /// The facts in order, to take them back.
    fact_order: Vec<Set>,
    /// The facts that are choices between alternatives.
    choices: Vec<Set>,
    /// The facts for the domain.
    constraints: Vec<Set>,
    members: Members,
    doubtful: Vec<Candidate>,
}

enum Outcome {
    Found(Candidate),
    Conflict(Causes),
}

/// The alternatives that are left of a choice.
struct OpenChoice {
    alternatives: Vec<Set>,
    /// Why it must be made, and why the other alternatives are out.
    causes: Causes,
}

impl Solver<'_> {
    pub(super) fn search_type(&mut self, goal: Set, kind: Type) -> Answer {
        // An object has a fact or two for each property.
        let capacity = if kind == Type::Object { self.graph.size().min(100) } else { 0 };
        let mut branch = Branch {
            kind,
            facts: HashMap::with_capacity_and_hasher(capacity, Default::default()),
            fact_order: Vec::with_capacity(capacity),
            choices: Vec::new(),
            constraints: Vec::with_capacity(capacity),
            members: Members::default(),
            doubtful: Vec::new(),
        };
        self.assume(&mut branch, goal, 0).ok()?;
        match self.search(&mut branch, 0, usize::MAX) {
            Outcome::Found(candidate) if candidate.doubt.is_none() => Some(candidate),
            Outcome::Found(candidate) => branch.doubtful.into_iter().next().or(Some(candidate)),
            Outcome::Conflict(_) => branch.doubtful.into_iter().next(),
        }
    }

    /// Returns the decisions by which a set is known to have none of this branch's instances, if it is known.
    fn refuted(&mut self, branch: &Branch, set: Set) -> Option<Causes> {
        branch.facts.get(&!set).copied().or_else(|| (self.possible_types(set) & branch.kind.bit() == 0).then_some(0))
    }

    fn assume(&mut self, branch: &mut Branch, set: Set, causes: Causes) -> Result<(), Causes> {
        self.spend(3);
        if let Some(against) = self.refuted(branch, set) {
            return Err(causes | against);
        }
        if self.refuted(branch, !set).is_some() {
            return Ok(());
        }
        branch.facts.insert(set, causes);
        branch.fact_order.push(set);
        match &*self.graph.node(set) {
            Node::All(_) if set.is_complement() => branch.choices.push(set),
            Node::All(parts) => return parts.iter().try_for_each(|part| self.assume(branch, *part, causes)),
            Node::Two(_) => {
                let expansion = self.expand(set);
                return self.assume(branch, expansion, causes);
            }
            node => {
                branch.members.add(set, node);
                branch.constraints.push(set);
            }
        }
        Ok(())
    }

    fn backtrack(&mut self, branch: &mut Branch, length: usize) {
        for set in branch.fact_order.drain(length..).rev() {
            branch.facts.remove(&set);
            branch.choices.pop_if(|last| *last == set);
            if branch.constraints.pop_if(|last| *last == set).is_some() {
                branch.members.remove(set, &self.graph.node(set));
            }
        }
    }

    /// Looks for an instance of the branch's facts. `fresh` is where the constraints of the latest decision start.
    fn search(&mut self, branch: &mut Branch, level: u32, fresh: usize) -> Outcome {
        let blame = |branch: &Branch, core: &[Set]| {
            Outcome::Conflict(core.iter().fold(0, |causes, set| causes | branch.facts[set]))
        };
        for at in fresh..branch.constraints.len() {
            if let Some(core) = self.member_conflict(&branch.members, branch.constraints[at]) {
                return blame(branch, &core);
            }
        }
        let mut open = match self.propagate(branch) {
            Ok(open) => open,
            Err(causes) => return Outcome::Conflict(causes),
        };
        if !self.spend(branch.constraints.len() * 4) {
            return Outcome::Found(Candidate::unknown(OUT_OF_STEPS));
        }
        let candidate = match self.domain(branch.kind, &branch.constraints, &branch.members) {
            Ok(candidate) => candidate,
            Err(core) => {
                let core = self.narrowed(branch, core, level);
                return blame(branch, &core);
            }
        };
        open.sort_by_key(|choice| choice.alternatives.len());
        let is_met = |this: &mut Self, choice: &OpenChoice| {
            candidate.instance.kind() == branch.kind
                && choice.alternatives.iter().any(|set| this.holds(*set, &candidate.instance) == Some(true))
        };
        match open.into_iter().find(|choice| !is_met(self, choice)) {
            Some(choice) => self.decide(branch, choice, level),
            None if candidate.doubt.is_none() || branch.doubtful.len() == MAX_DOUBTFUL_CANDIDATES => {
                Outcome::Found(candidate)
            }
            None => {
                branch.doubtful.push(candidate);
                Outcome::Conflict(Causes::MAX)
            }
        }
    }

    fn decide(&mut self, branch: &mut Branch, choice: OpenChoice, level: u32) -> Outcome {
        let decision = 1 << level.min(SHARED_LEVEL);
        let mut causes = choice.causes;
        for alternative in choice.alternatives {
            let length = branch.fact_order.len();
            let fresh = branch.constraints.len();
            let outcome = self
                .assume(branch, alternative, decision)
                .map_or_else(Outcome::Conflict, |()| self.search(branch, level + 1, fresh));
            self.backtrack(branch, length);
            match outcome {
                Outcome::Conflict(conflict) if conflict & decision != 0 => {
                    causes |= if level < SHARED_LEVEL { conflict & !decision } else { conflict }
                }
                outcome => return outcome,
            }
        }
        Outcome::Conflict(causes)
    }

    /// Takes every choice that has one alternative left, and returns those that have more.
    fn propagate(&mut self, branch: &mut Branch) -> Result<Vec<OpenChoice>, Causes> {
        loop {
            let length = branch.fact_order.len();
            let mut open = Vec::new();
            let mut next = 0;
            while let Some(&choice) = branch.choices.get(next) {
                next += 1;
                let Some(remaining) = self.remaining(branch, choice) else { continue };
                match remaining.alternatives[..] {
                    [] => return Err(remaining.causes),
                    [only] => self.assume(branch, only, remaining.causes)?,
                    _ => open.push(remaining),
                }
            }
            if branch.fact_order.len() == length || self.memory.is_exhausted() {
                return Ok(open);
            }
        }
    }

    /// Returns what is left of a choice, or `None` if an alternative already holds.
    fn remaining(&mut self, branch: &Branch, choice: Set) -> Option<OpenChoice> {
        let Node::All(parts) = &*self.graph.node(choice) else { return None };
        self.spend(parts.len());
        let mut open = OpenChoice { alternatives: Vec::new(), causes: branch.facts[&choice] };
        for &part in parts {
            if self.refuted(branch, part).is_some() {
                return None;
            }
            match self.refuted(branch, !part) {
                Some(causes) => open.causes |= causes,
                None => open.alternatives.push(!part),
            }
        }
        Some(open)
    }

    /// Reduces a conflict to the latest decision and the facts that need no decision, if those conflict too. That
    /// spares trying earlier decisions again.
    fn narrowed(&mut self, branch: &Branch, core: Vec<Set>, level: u32) -> Vec<Set> {
        let Some(latest) = level.checked_sub(1).filter(|latest| *latest > 0) else { return core };
        let few: Vec<Set> =
            core.iter().copied().filter(|set| branch.facts[set] & !(1 << latest.min(SHARED_LEVEL)) == 0).collect();
        let mut members = Members::default();
        for &set in &few {
            members.add(set, &self.graph.node(set));
        }
        if few.len() < core.len() && self.domain(branch.kind, &few, &members).is_err() { few } else { core }
    }

    /// Returns an instance of all the constraints, or else those of them that together allow none.
    fn domain(&mut self, kind: Type, constraints: &[Set], members: &Members) -> Result<Candidate, Vec<Set>> {
        let mut modelled = Vec::new();
        let mut doubt = None;
        let mut listed = None;
        for &set in constraints {
            let node = self.graph.node(set);
            match &*node {
                Node::Opaque(text, _) => doubt = text.lines().next().map(Into::into),
                _ => modelled.push(set),
            }
            if matches!(*node, Node::Values(_)) && !set.is_complement() {
                listed = Some(node);
            }
        }
        let answer = match (kind, listed.as_deref()) {
            (_, Some(Node::Values(values))) => {
                self.first_of(values.iter().filter(|value| value.kind() == kind).cloned(), &modelled)
            }
            (Type::Null, _) => self.first_of([Instance::Null].into_iter(), &modelled),
            (Type::Boolean, _) => self.first_of([false, true].into_iter().map(Instance::Boolean), &modelled),
            (Type::Integer | Type::Fraction, _) => self.number(kind, &modelled),
            (Type::String, _) => self.string(&modelled),
            (Type::Array, _) => self.array(&modelled),
            (Type::Object, _) => self.object(&modelled, members)?,
        };
        answer.map(|candidate| candidate.or_doubt(doubt)).ok_or(modelled)
    }

    /// Returns the first of some instances that meets the constraints.
    pub(super) fn first_of(&mut self, instances: impl Iterator<Item = Instance>, constraints: &[Set]) -> Answer {
        super::best(instances.map(|instance| match self.holds_all(constraints, &instance) {
            Some(true) => Some(Candidate::sure(instance)),
            Some(false) => None,
            None => Some(Candidate {
                instance,
                ..Candidate::unknown(if self.memory.is_exhausted() { OUT_OF_STEPS } else { UNEVALUABLE })
            }),
        }))
    }
}
