//! One walk over both versions. Declarations are paired by name, and what they hold by id and number.

mod definitions;
mod example;
mod fields;
mod services;
mod values;

use super::model::{ThriftSchema, Type, TypeId};
use super::rules::evolution as rules;
use crate::format::Context;
use crate::format::effort::{Allowance, Meetings};
use crate::model::{ChangeKind, Comparison, Direction, Directions, Finding, HashSet, Place, Rule, Span};
use example::{Step, Trail};
use std::collections::VecDeque;

/// The old and the new.
type Pair<T> = (T, T);

struct Walk<'a> {
    schemas: Pair<&'a ThriftSchema>,
    directions: Directions,
    trails: Vec<Trail<'a>>,
    pending: VecDeque<usize>,
    /// An enum or a typedef is no message, so a field that has it should come first, for the example.
    last: Vec<(usize, String, &'a Place)>,
    /// Records and enums that are pending or done, and containers in which nothing else differs.
    seen: HashSet<Pair<TypeId>>,
    meetings: Meetings<TypeId>,
    /// The new types that replies hold, if only backward is checked.
    replied: HashSet<TypeId>,
    /// With their causes.
    reply_warnings: Vec<(usize, Finding)>,
    example_budget: Allowance,
    found: Comparison,
}

pub fn compare(old: &ThriftSchema, new: &ThriftSchema, context: &Context) -> Comparison {
    let mut walk = Walk::new(old, new, context);
    let moved = walk.definitions(context);
    walk.headers();
    let mut comparison = walk.finish();
    moved.into_iter().for_each(|moved| comparison.append(moved));
    comparison
}

pub fn compare_export(old: &ThriftSchema, new: &ThriftSchema, name: &str, context: &Context) -> Comparison {
    let mut walk = Walk::new(old, new, context);
    walk.declared(name, new.declared.get(name));
    walk.finish()
}

impl<'a> Walk<'a> {
    fn new(old: &'a ThriftSchema, new: &'a ThriftSchema, context: &Context) -> Self {
        Self {
            schemas: (old, new),
            directions: context.directions,
            trails: Vec::new(),
            pending: VecDeque::new(),
            last: Vec::new(),
            seen: HashSet::default(),
            meetings: Meetings::default(),
            replied: HashSet::default(),
            reply_warnings: Vec::new(),
            example_budget: example::BUDGET,
            found: Comparison::default(),
        }
    }

    fn finish(mut self) -> Comparison {
        self.drain();
        for (trail, name, place) in std::mem::take(&mut self.last) {
            self.values(trail, &name, place);
        }
        self.drain();
        self.warn_of_replies();
        if self.meetings.allowance.is_spent() {
            let message = "its types pair up in too many ways to compare them all";
            let place = self.schemas.1.file.source.at(Span::default());
            let cause = self.found.change(ChangeKind::Changed, "(file)", message, place);
            self.report_both(cause, &rules::TOO_MANY_PAIRS, message);
        }
        self.found.merge_repeats();
        self.found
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
        self.found.changes.len() + self.found.findings.len() + self.reply_warnings.len()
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

    fn report(
        &mut self,
        cause: usize,
        direction: Direction,
        rule: &'static Rule,
        message: String,
        witness: example::Witness<'_, 'a>,
    ) {
        let is_wanted = self.directions.contains(direction);
        if !is_wanted && !witness.is_some_and(|(trail, _)| self.replied.contains(&self.trails[trail].kinds.1)) {
            return;
        }
        let label = (self.found.changes[cause].kind == ChangeKind::Removed).then(|| "removed".into());
        if is_wanted {
            let example = witness.and_then(|(trail, value)| self.example(direction, trail, value));
            self.found.report(cause, Finding { example, label, ..Finding::new(rule, message).toward(direction) });
        } else {
            self.reply_warnings.push((cause, Finding { label, ..services::reply_warning(&message) }));
        }
    }

    /// For what no message can show.
    fn report_both(&mut self, cause: usize, rule: &'static Rule, message: &str) {
        Directions::BOTH.iter().for_each(|direction| self.report(cause, direction, rule, message.into(), None));
    }
}
