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

use super::model::{ServiceMethod, ThriftSchema, Type, TypeId};
use super::rules::evolution as rules;
use crate::format::Context;
use crate::format::effort::{Allowance, Meetings};
use crate::model::{Comparison, Directions, Finding, Flow, HashMap, HashSet, Location};
use definitions::Moves;
use example::{Route, Step};
use std::collections::VecDeque;
use std::sync::Arc;

/// The old version of something, and the new one.
type Pair<T> = (T, T);

/// The state of one comparison.
struct Walk<'a> {
    schemas: Pair<&'a ThriftSchema>,
    /// The directions of the verdict to find breaks in.
    directions: Directions,
    /// How the types that are being compared travel.
    flow: Flow,
    /// The methods that both versions have, each once however many services inherit it.
    methods: Vec<Pair<&'a ServiceMethod>>,
    /// The reply types of `calls`, which keep a method from being queued twice.
    queued_replies: HashSet<Pair<TypeId>>,
    /// The types that both versions declare, each with its name and new place.
    declared_types: Vec<(Pair<TypeId>, String, &'a Location)>,
    routes: Vec<Route<'a>>,
    pending: VecDeque<usize>,
    /// Records and enums that are pending or done, and containers in which nothing else differs.
    seen: HashSet<Pair<TypeId>>,
    meetings: Meetings<TypeId>,
    /// Warnings that an error would make redundant, each with the index of its change.
    deferred_warnings: Vec<(usize, Finding)>,
    example_budget: Allowance,
    out: Comparison,
}

pub fn compare(old: &ThriftSchema, new: &ThriftSchema, context: &Context) -> Comparison {
    let mut walk = Walk::new(old, new, context);
    let moves = walk.compare_definitions(context);
    walk.compare_headers();
    with_moved(walk.finish(), old, moves, context)
}

/// Compares a deleted file as if it had stayed and lost every definition.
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
        walk.missing_definition(definition, context, &mut moves);
    }
    with_moved(walk.finish(), old, moves, context)
}

/// Adds the definitions that other files have taken over. Each file is walked once, so that a service that moves
/// with its types still decides how they travel.
fn with_moved(mut whole: Comparison, old: &ThriftSchema, moves: Moves, context: &Context) -> Comparison {
    for (new_schema, names) in moves.into_values() {
        let Some(new_schema) = new_schema.downcast::<ThriftSchema>() else { continue };
        let mut walk = Walk::new(old, new_schema, context);
        for name in names {
            walk.compare_declared(name, new_schema.declared.get(name));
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
            methods: Vec::new(),
            queued_replies: HashSet::default(),
            declared_types: Vec::new(),
            routes: Vec::new(),
            pending: VecDeque::new(),
            seen: HashSet::default(),
            meetings: Meetings::default(),
            deferred_warnings: Vec::new(),
            example_budget: example::BUDGET,
            out: Comparison::default(),
        }
    }

    /// Compares the pending types breadth first, so that each example is as shallow as can be.
    fn drain(&mut self) {
        while let Some(route) = self.pending.pop_front() {
            let kinds = self.routes[route].kinds;
            match self.types(kinds) {
                (Type::Record(old), Type::Record(new)) => {
                    self.compare_within_budget(kinds, old.fields.len() + new.fields.len(), |walk| {
                        walk.compare_records(route, (old, new))
                    });
                }
                (Type::Enum(old), Type::Enum(new)) => {
                    self.compare_within_budget(kinds, old.symbols.len() + new.symbols.len(), |walk| {
                        walk.compare_enums(route, (old, new))
                    });
                }
                _ => {}
            }
        }
    }

    /// Runs `compare` on two types with this many members, unless it is a repeat and the budget for repeats is spent.
    fn compare_within_budget(&mut self, (old, new): Pair<TypeId>, members: usize, compare: impl FnOnce(&mut Self)) {
        if !self.meetings.is_repeat(old, new) {
            compare(self);
        } else if !self.meetings.allowance.is_spent() {
            let before = self.report_count();
            compare(self);
            self.meetings.pay(members, self.report_count() - before);
        }
    }

    fn report_count(&self) -> usize {
        self.out.changes.len() + self.out.findings.len() + self.deferred_warnings.len()
    }

    fn types(&self, (old, new): Pair<TypeId>) -> Pair<&'a Type> {
        (&self.schemas.0.types[old], &self.schemas.1.types[new])
    }

    fn add_route(&mut self, kinds: Pair<TypeId>, from: Option<(usize, Step<'a>)>) -> usize {
        self.routes.push(Route { kinds, from });
        self.routes.len() - 1
    }

    /// Queues two records or two enums to be compared, once.
    fn visit(&mut self, route: usize) {
        if self.seen.insert(self.routes[route].kinds) {
            self.pending.push_back(route);
        }
    }
}
