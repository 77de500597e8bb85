//! One walk over an old and a new schema that lists the changes and what each breaks.
//!
//! Aliases and unions are directional, so each reader does its own matching. A pair of types is followed in
//! the directions whose reader matched it. Named pairs are visited once, breadth first, for short examples.

mod attributes;
mod fields;
mod named;
mod skipped_fields;
mod types;

use super::datum::Datum;
use super::example::{self, Step};
use super::matching::Matcher;
use super::model::{AvroSchema, Named, Type};
use super::rules::evolution as rules;
use super::simulation::FaultSite;
use crate::format::effort::{Allowance, Meetings, brief, member_path};
use crate::model::{ChangeKind, Comparison, Direction, Directions, Finding, HashSet, Location, Source};
use std::collections::VecDeque;
use std::sync::Arc;

/// Lists the changes from `old` to `new`, with the findings for the given directions.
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
        reported_sites: HashSet::default(),
        budget: example::COMPARISON_BUDGET,
        out: Comparison::default(),
    };
    let enclosing = EnclosingField { old: &old.file.source, new: &new.file.source, record: "", field: "" };
    walk.compare_types(&old.file.root, &new.file.root, enclosing, Route { directions: Directions::BOTH, last: None });
    while let Some((old, new, type_pair)) = walk.pending.pop_front() {
        walk.visit_named(old, new, type_pair);
    }
    for direction in directions.iter() {
        walk.check_skipped_fields(direction);
    }
    if walk.meetings.allowance.is_spent() {
        walk.give_up();
    }
    walk.out.merge_repeats();
    walk.out
}

/// The state of one comparison.
struct Walk<'a> {
    old: &'a AvroSchema,
    new: &'a AvroSchema,
    wanted: Directions,
    backward: Matcher<'a>,
    forward: Matcher<'a>,
    /// A tree of the steps taken. Each node has its parent's index, and the step in the old and in the new schema.
    steps: Vec<(Option<usize>, Step, Step)>,
    pending: VecDeque<(&'a Named, &'a Named, TypePair<'a>)>,
    visited: HashSet<(&'a str, &'a str, Direction)>,
    meetings: Meetings<&'a str>,
    /// The places for which a finding has been reported.
    reported_sites: HashSet<(Direction, FaultSite)>,
    /// The work left for building examples.
    budget: Allowance,
    out: Comparison,
}

/// How the walk got to a pair of types.
#[derive(Clone, Copy)]
struct Route {
    /// The directions whose reader pairs these two.
    directions: Directions,
    last: Option<usize>,
}

/// Two matched types that are not unions.
#[derive(Clone, Copy)]
struct TypePair<'a> {
    old: &'a Type,
    new: &'a Type,
    route: Route,
}

/// The field that a pair of types stands in. The names are empty at the root.
#[derive(Clone, Copy)]
struct EnclosingField<'a> {
    old: &'a Arc<Source>,
    new: &'a Arc<Source>,
    record: &'a str,
    field: &'a str,
}

impl EnclosingField<'_> {
    fn path(&self) -> String {
        if self.field.is_empty() { "(root)".into() } else { member_path(self.record, self.field) }
    }

    /// Names the field as the subject of a sentence.
    fn subject(&self) -> String {
        if self.field.is_empty() { "the schema".into() } else { format!("`{}`", brief(self.field)) }
    }
}

/// How to show a finding: the value to write, and where the reader must go wrong.
struct ExampleRequest {
    direction: Direction,
    route: Route,
    innermost_value: Option<Datum>,
    site: FaultSite,
}

impl<'a> Walk<'a> {
    fn matcher(&self, direction: Direction) -> &Matcher<'a> {
        direction.pick(&self.backward, &self.forward)
    }

    fn step(&mut self, route: Route, directions: Directions, old: Step, new: Step) -> Route {
        self.steps.push((route.last, old, new));
        Route { directions, last: Some(self.steps.len() - 1) }
    }

    fn enqueue(&mut self, old: &'a Named, new: &'a Named, mut type_pair: TypePair<'a>) {
        let directions = type_pair.route.directions.iter();
        let unvisited = directions.filter(|&direction| self.visited.insert((&old.name, &new.name, direction)));
        type_pair.route.directions = unvisited.collect();
        if type_pair.route.directions != Directions::NONE {
            self.pending.push_back((old, new, type_pair));
        }
    }

    /// Compares two named types. Pairing a type with yet another one is paid for from a budget.
    fn visit_named(&mut self, old: &'a Named, new: &'a Named, type_pair: TypePair<'a>) {
        if !self.meetings.is_repeat(&old.name, &new.name) {
            self.compare_named(old, new, type_pair);
        } else if !self.meetings.allowance.is_spent() {
            let reports = |walk: &Self| walk.out.changes.len() + walk.out.findings.len();
            let before = reports(self);
            self.compare_named(old, new, type_pair);
            self.meetings.pay(old.weight + new.weight, reports(self) - before);
        }
    }

    /// Reports that the comparison is undecided because its budget is spent.
    fn give_up(&mut self) {
        let message = "its types pair up in too many ways to compare them all";
        let change_index = self.list_change("(root)", message, self.new.file.source.at(self.new.file.root.span));
        for direction in self.wanted.iter() {
            self.report_without_example(change_index, Finding::new(&rules::TOO_MANY_PAIRS, message), direction);
        }
    }

    /// Reports a directional finding, with an example if one can be built and verified.
    fn report_with_example(&mut self, change_index: usize, finding: Finding, request: ExampleRequest) {
        let ExampleRequest { direction, route, innermost_value, site } = request;
        if !self.wanted.contains(direction) {
            return;
        }
        let mut finding = finding.toward(direction);
        self.reported_sites.insert((direction, site));
        if !self.budget.is_spent() {
            let chain = std::iter::successors(route.last, |&at| self.steps[at].0).take(example::MAX_STEPS + 1);
            let mut steps: Vec<Step> = chain.map(|at| direction.pick(self.steps[at].1, self.steps[at].2)).collect();
            steps.reverse();
            let matcher = direction.pick(&self.backward, &self.forward);
            finding.example = example::build_verified(matcher, &steps, innermost_value, site, &mut self.budget);
        }
        self.out.report(change_index, finding);
    }

    /// Reports a directional finding that no message can show.
    fn report_without_example(&mut self, change_index: usize, finding: Finding, direction: Direction) {
        if self.wanted.contains(direction) {
            self.out.report(change_index, finding.toward(direction));
        }
    }

    /// Lists a change, and returns its index for findings to refer to.
    fn list_change(&mut self, path: &str, message: impl Into<String>, location: Location) -> usize {
        self.out.change(ChangeKind::Changed, path, message, location)
    }
}
