//! One walk over both versions. Declarations are paired by name, and what they hold by id and number.
//!
//! Within the walk a direction is that of the bytes: backward is an old writer and a new reader. `flows` turns it
//! into the direction of the verdict.

mod definitions;
mod example;
mod fields;
mod flows;
mod renumbering;
mod services;
mod values;

use super::model::{Call, ThriftSchema, Type, TypeId};
use super::rules::evolution as rules;
use crate::format::Context;
use crate::format::effort::{Allowance, Meetings};
use crate::model::{Comparison, Directions, Finding, Flow, HashMap, HashSet, Location};
use definitions::Moves;
use example::{Step, Trail};
use std::collections::VecDeque;
use std::sync::Arc;

/// The old and the new.
type Pair<T> = (T, T);

struct Walk<'a> {
    schemas: Pair<&'a ThriftSchema>,
    /// The directions of the verdict to find breaks in.
    directions: Directions,
    /// How the types that are being compared travel.
    flow: Flow,
    /// The methods that both versions have, each once however many services inherit it.
    calls: Vec<Pair<&'a Call>>,
    /// The replies of `calls`.
    called: HashSet<Pair<TypeId>>,
    /// The types that both versions declare, each with its name and new place.
    declared_types: Vec<(Pair<TypeId>, String, &'a Location)>,
    trails: Vec<Trail<'a>>,
    pending: VecDeque<usize>,
    /// Records and enums that are pending or done, and containers in which nothing else differs.
    seen: HashSet<Pair<TypeId>>,
    meetings: Meetings<TypeId>,
    /// Warnings that an error would make redundant, with their causes.
    held_warnings: Vec<(usize, Finding)>,
    example_budget: Allowance,
    found: Comparison,
}

pub fn compare(old: &ThriftSchema, new: &ThriftSchema, context: &Context) -> Comparison {
    let mut walk = Walk::new(old, new, context);
    let moves = walk.definitions(context);
    walk.headers();
    with_moved(walk.finish(), old, moves, context)
}

/// A file that is gone, as if it had stayed and lost every definition.
pub fn compare_removal(old: &ThriftSchema, context: &Context) -> Comparison {
    let nothing = ThriftSchema {
        file: Arc::clone(&old.file),
        types: Vec::new(),
        services: Vec::new(),
        declared: HashMap::default(),
        included: HashMap::default(),
    };
    let mut walk = Walk::new(old, &nothing, context);
    let mut moves = Moves::new();
    for definition in &old.file.definitions {
        walk.departed(definition, context, &mut moves);
    }
    with_moved(walk.finish(), old, moves, context)
}

/// Adds the definitions that other files have taken over. Each file is walked once, so that a service that moves
/// with its types still decides how they travel.
fn with_moved(mut whole: Comparison, old: &ThriftSchema, moves: Moves, context: &Context) -> Comparison {
    for (home, names) in moves.into_values() {
        let Some(home) = home.downcast::<ThriftSchema>() else { continue };
        let mut walk = Walk::new(old, home, context);
        for name in names {
            walk.declared(name, home.declared.get(name));
        }
        whole.append(walk.finish());
    }
    whole.merge_repeats();
    whole
}

impl<'a> Walk<'a> {
    fn new(old: &'a ThriftSchema, new: &'a ThriftSchema, context: &Context) -> Self {
        Self {
            schemas: (old, new),
            directions: context.directions,
            flow: Flow::Data,
            calls: Vec::new(),
            called: HashSet::default(),
            declared_types: Vec::new(),
            trails: Vec::new(),
            pending: VecDeque::new(),
            seen: HashSet::default(),
            meetings: Meetings::default(),
            held_warnings: Vec::new(),
            example_budget: example::BUDGET,
            found: Comparison::default(),
        }
    }

    /// Breadth first, so that an example is as shallow as can be.
    fn drain(&mut self) {
        while let Some(trail) = self.pending.pop_front() {
            let kinds = self.trails[trail].kinds;
            match self.types(kinds) {
                (Type::Record(old), Type::Record(new)) => {
                    self.meet(kinds, old.slots.len() + new.slots.len(), |walk| walk.records(trail, (old, new)));
                }
                (Type::Enum(old), Type::Enum(new)) => {
                    self.meet(kinds, old.symbols.len() + new.symbols.len(), |walk| walk.enums(trail, (old, new)));
                }
                _ => {}
            }
        }
    }

    /// Compares two types with so many members, unless it is a repeat past the limit.
    fn meet(&mut self, (old, new): Pair<TypeId>, members: usize, compare: impl FnOnce(&mut Self)) {
        if !self.meetings.is_repeat(old, new) {
            compare(self);
        } else if !self.meetings.allowance.is_spent() {
            let before = self.reports();
            compare(self);
            self.meetings.pay(members, self.reports() - before);
        }
    }

    fn reports(&self) -> usize {
        self.found.changes.len() + self.found.findings.len() + self.held_warnings.len()
    }

    fn types(&self, (old, new): Pair<TypeId>) -> Pair<&'a Type> {
        (&self.schemas.0.types[old], &self.schemas.1.types[new])
    }

    fn trail(&mut self, kinds: Pair<TypeId>, from: Option<(usize, Step<'a>)>) -> usize {
        self.trails.push(Trail { kinds, from });
        self.trails.len() - 1
    }

    /// Has two records or two enums compared, once.
    fn visit(&mut self, trail: usize) {
        if self.seen.insert(self.trails[trail].kinds) {
            self.pending.push_back(trail);
        }
    }
}
