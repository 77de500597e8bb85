//! One walk over an old and a new schema that lists the changes and what each breaks.
//!
//! Aliases and unions are directional, so each reader does its own matching. A pair of types is followed in
//! the directions whose reader matched it. Named pairs are visited once, breadth first, for short examples.

mod attributes;
mod fields;
mod named;
mod types;
mod unread;

use super::datum::Datum;
use super::example::{self, Step};
use super::matching::Matcher;
use super::model::{AvroSchema, Named, Type};
use super::rules::evolution as rules;
use super::trial::Site;
use crate::format::effort::{Allowance, Meetings, brief, member_path};
use crate::model::{ChangeKind, Comparison, Direction, Directions, Finding, HashSet, Location, Source};
use std::collections::VecDeque;
use std::sync::Arc;

pub fn compare(old: &AvroSchema, new: &AvroSchema, directions: Directions) -> Comparison {
    let mut walk = Walk {
        old,
        new,
        wanted: directions,
        backward: Matcher::new(old, new),
        forward: Matcher::new(new, old),
        steps: Vec::new(),
        pending: VecDeque::new(),
        visited: HashSet::default(),
        meetings: Meetings::default(),
        proved: HashSet::default(),
        budget: example::COMPARISON_BUDGET,
        out: Comparison::default(),
    };
    let holder = Holder { old: &old.file.source, new: &new.file.source, record: "", field: "" };
    walk.types(&old.file.root, &new.file.root, holder, Trail { live: Directions::BOTH, last: None });
    while let Some((old, new, arrival)) = walk.pending.pop_front() {
        walk.meet(old, new, arrival);
    }
    directions.iter().for_each(|direction| walk.unread_parts(direction));
    if walk.meetings.allowance.is_spent() {
        walk.give_up();
    }
    walk.out.merge_repeats();
    walk.out
}

struct Walk<'a> {
    old: &'a AvroSchema,
    new: &'a AvroSchema,
    wanted: Directions,
    backward: Matcher<'a>,
    forward: Matcher<'a>,
    /// A tree of steps: the step before, then the step in the old and in the new schema.
    steps: Vec<(Option<usize>, Step, Step)>,
    pending: VecDeque<(&'a Named, &'a Named, Arrival<'a>)>,
    visited: HashSet<(&'a str, &'a str, Direction)>,
    meetings: Meetings<&'a str>,
    /// Where a finding has been reported.
    proved: HashSet<(Direction, Site)>,
    /// For examples.
    budget: Allowance,
    out: Comparison,
}

/// How the walk got to a pair of types.
#[derive(Clone, Copy)]
struct Trail {
    /// The directions whose reader pairs these two.
    live: Directions,
    last: Option<usize>,
}

/// Two matched types that are not unions.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    old: &'a Type,
    new: &'a Type,
    trail: Trail,
}

/// The field that a pair of types stands in. The names are empty at the root.
#[derive(Clone, Copy)]
struct Holder<'a> {
    old: &'a Arc<Source>,
    new: &'a Arc<Source>,
    record: &'a str,
    field: &'a str,
}

impl Holder<'_> {
    fn path(&self) -> String {
        if self.field.is_empty() { "(root)".into() } else { member_path(self.record, self.field) }
    }

    fn subject(&self) -> String {
        if self.field.is_empty() { "the schema".into() } else { format!("`{}`", brief(self.field)) }
    }
}

/// How to show a finding: the value to write, and where the reader must go wrong.
struct Proof {
    direction: Direction,
    trail: Trail,
    leaf: Option<Datum>,
    site: Site,
}

impl<'a> Walk<'a> {
    fn matcher(&self, direction: Direction) -> &Matcher<'a> {
        direction.pick(&self.backward, &self.forward)
    }

    fn step(&mut self, trail: Trail, live: Directions, old: Step, new: Step) -> Trail {
        self.steps.push((trail.last, old, new));
        Trail { live, last: Some(self.steps.len() - 1) }
    }

    fn enqueue(&mut self, old: &'a Named, new: &'a Named, mut arrival: Arrival<'a>) {
        let fresh =
            arrival.trail.live.iter().filter(|&direction| self.visited.insert((&old.name, &new.name, direction)));
        arrival.trail.live = fresh.collect();
        if arrival.trail.live != Directions::NONE {
            self.pending.push_back((old, new, arrival));
        }
    }

    fn meet(&mut self, old: &'a Named, new: &'a Named, arrival: Arrival<'a>) {
        if !self.meetings.is_repeat(&old.name, &new.name) {
            self.named(old, new, arrival);
        } else if !self.meetings.allowance.is_spent() {
            let reports = |walk: &Self| walk.out.changes.len() + walk.out.findings.len();
            let before = reports(self);
            self.named(old, new, arrival);
            self.meetings.pay(old.weight + new.weight, reports(self) - before);
        }
    }

    fn give_up(&mut self) {
        let message = "its types pair up in too many ways to compare them all";
        let cause = self.changed("(root)", message, self.new.file.source.at(self.new.file.root.span));
        self.wanted
            .iter()
            .for_each(|direction| self.state(cause, Finding::new(&rules::TOO_MANY_PAIRS, message), direction));
    }

    /// Reports a directional finding with its example.
    fn prove(&mut self, cause: usize, finding: Finding, proof: Proof) {
        let Proof { direction, trail, leaf, site } = proof;
        if !self.wanted.contains(direction) {
            return;
        }
        let mut finding = finding.toward(direction);
        self.proved.insert((direction, site));
        if !self.budget.is_spent() {
            let chain = std::iter::successors(trail.last, |&at| self.steps[at].0).take(example::MOST_STEPS + 1);
            let mut steps: Vec<Step> = chain.map(|at| direction.pick(self.steps[at].1, self.steps[at].2)).collect();
            steps.reverse();
            let matcher = direction.pick(&self.backward, &self.forward);
            finding.example = example::prove(matcher, &steps, leaf, site, &mut self.budget);
        }
        self.out.report(cause, finding);
    }

    /// Reports a directional finding that no message can show.
    fn state(&mut self, cause: usize, finding: Finding, direction: Direction) {
        if self.wanted.contains(direction) {
            self.out.report(cause, finding.toward(direction));
        }
    }

    fn changed(&mut self, path: &str, message: impl Into<String>, location: Location) -> usize {
        self.out.change(ChangeKind::Changed, path, message, location)
    }
}
