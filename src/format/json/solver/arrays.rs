//! Solves the constraints on arrays: sizes, items by position, counts of items, and uniqueness.

use super::{Answer, Candidate, MAX_PARTS, OUT_OF_STEPS, Solver, TOO_LARGE, best};
use crate::format::json::graph::{Node, Set};
use crate::format::json::instance::Instance;
use crate::model::HashSet;
use std::ops::Range;

/// Each count doubles the kinds of item to consider.
const MAX_COUNTS: usize = 10;

#[derive(Clone)]
struct Shape {
    least: u64,
    most: u64,
    /// What every item in a range of positions must be.
    each: Vec<(Range<u64>, Set)>,
    counts: Vec<Count>,
}

/// At least, or else fewer than, `limit` of the items in a range are in `values`.
#[derive(Clone)]
struct Count {
    range: Range<u64>,
    values: Set,
    limit: u64,
    is_least: bool,
}

enum Plan {
    /// The set to draw each item from. None of them is empty.
    Items(Vec<Set>),
    Impossible,
    Unknown(&'static str),
}

impl Shape {
    /// Returns the position from which all positions are alike.
    fn prefix(&self) -> u64 {
        let ranges = self.each.iter().map(|(range, _)| range).chain(self.counts.iter().map(|count| &count.range));
        ranges.flat_map(|range| [range.start, range.end]).filter(|edge| *edge != u64::MAX).max().unwrap_or(0)
    }

    fn at(&self, position: u64) -> impl Iterator<Item = Set> {
        self.each.iter().filter(move |(range, _)| range.contains(&position)).map(|(_, set)| *set)
    }
}

impl Solver<'_> {
    pub(super) fn array(&mut self, constraints: &[Set]) -> Answer {
        let (least, most) = self.sizes(constraints);
        let mut shape = Shape { least, most, each: Vec::new(), counts: Vec::new() };
        let mut has_duplicates = None;
        for set in constraints {
            match (&*self.graph.node(*set), set.is_complement()) {
                (&Node::Items { from, to, values, least: 1 }, true) => shape.each.push((from..to, !values)),
                (&Node::Items { from, to, values, least: 1 }, false) if to == from + 1 => {
                    shape.each.push((from..to, values));
                    shape.least = shape.least.max(to);
                }
                (&Node::Items { from, to, values, least }, is_complement) => {
                    shape.counts.push(Count { range: from..to, values, limit: least, is_least: !is_complement });
                }
                (Node::Duplicates, is_complement) => has_duplicates = Some(!is_complement),
                _ => {}
            }
        }
        let mut doubt = None;
        if shape.counts.len() > MAX_COUNTS {
            shape.counts.truncate(MAX_COUNTS);
            doubt = Some("too many conditions on the items of one array".into());
        }
        let answer = match has_duplicates {
            Some(true) => self.with_duplicates(&shape),
            Some(false) => self.without_duplicates(&shape),
            None => self.filled(&shape),
        };
        answer.map(|candidate| candidate.or_doubt(doubt))
    }

    /// Looks for an array of the shape. Positions with the same set get the same item.
    fn filled(&mut self, shape: &Shape) -> Answer {
        let sets = match self.plan(shape) {
            Plan::Items(sets) => sets,
            Plan::Impossible => return None,
            Plan::Unknown(reason) => return Some(Candidate::unknown(reason)),
        };
        let mut doubt = None;
        let items = sets.into_iter().map(|set| Some(self.solve(set)?.part(&mut doubt))).collect::<Option<_>>()?;
        Some(Candidate { instance: Instance::Array(items), doubt })
    }

    fn without_duplicates(&mut self, shape: &Shape) -> Answer {
        let Plan::Items(sets) = self.plan(shape) else { return self.filled(shape) };
        let mut doubt = None;
        if let Some(items) = self.distinct(&sets, &mut doubt) {
            return Some(Candidate { instance: Instance::Array(items.into()), doubt });
        }
        // Without counts the plan is the start of every array of this shape.
        if shape.counts.is_empty() {
            return None;
        }
        self.without_duplicates(&Shape { counts: Vec::new(), ..shape.clone() })?;
        for count in shape.counts.iter().filter(|count| count.is_least) {
            let everywhere =
                shape.each.iter().filter(|(range, _)| range.start <= count.range.start && range.end >= count.range.end);
            let eligible = self.graph.all(everywhere.map(|(_, set)| *set).chain([count.values]));
            self.distinct(&vec![eligible; count.limit.min(sets.len() as u64) as usize], &mut None)?;
        }
        Some(Candidate::unknown("`uniqueItems` together with counted items is not decided"))
    }

    /// Looks for an array with a repeated item. It tries each two positions, and each way in which that item can count.
    fn with_duplicates(&mut self, shape: &Shape) -> Answer {
        let end = (shape.prefix() + 2).min(shape.most);
        let pairs = (1..end).flat_map(|second| (0..second).map(move |first| [first, second]));
        let cases = pairs.flat_map(|pair| (0..1_usize << shape.counts.len()).map(move |case| (pair, case)));
        best(cases.map(|(pair, case)| {
            if !self.spend(shape.each.len() + 10) {
                return Some(Candidate::unknown(OUT_OF_STEPS));
            }
            let counted = shape
                .counts
                .iter()
                .enumerate()
                .map(|(bit, count)| if (case >> bit) & 1 == 1 { count.values } else { !count.values });
            let shared = self.graph.all(shape.at(pair[0]).chain(shape.at(pair[1])).chain(counted));
            let item = self.solve(shared)?;
            let mut forced = Shape { least: shape.least.max(pair[1] + 1), ..shape.clone() };
            forced.each.extend(pair.map(|position| (position..position + 1, shared)));
            let Candidate { instance, mut doubt } = self.filled(&forced)?;
            let Instance::Array(items) = &instance else { return Some(Candidate { instance, doubt }) };
            let mut items = items.to_vec();
            let item = item.part(&mut doubt);
            for position in pair {
                items[position as usize] = item.clone();
            }
            Some(Candidate { instance: Instance::Array(items.into()), doubt })
        }))
    }

    /// Plans a shortest array of the shape, breadth first over the length and the running counts.
    fn plan(&mut self, shape: &Shape) -> Plan {
        let needed = shape
            .counts
            .iter()
            .filter(|count| count.is_least)
            .map(|count| count.range.start.saturating_add(count.limit));
        let prefix = shape.prefix();
        let least = needed.chain([shape.least]).max().unwrap_or(0);
        if least > shape.most {
            return Plan::Impossible;
        }
        // Each state has its length, its counts, and the state and the item before it.
        let mut states = vec![(0, vec![0; shape.counts.len()], 0, Set::NOTHING)];
        let mut seen = HashSet::default();
        let mut kinds = Vec::new();
        let mut kinds_for = None;
        let mut next = 0;
        while let Some((length, counts, ..)) = states.get(next).cloned() {
            if length >= least
                && shape.counts.iter().zip(&counts).all(|(count, reached)| !count.is_least || *reached >= count.limit)
            {
                let way = std::iter::successors(Some(next), |&at| Some(states[at].2)).take(length as usize);
                return Plan::Items(way.map(|at| states[at].3).collect::<Vec<_>>().into_iter().rev().collect());
            }
            if length < shape.most && kinds_for.replace(length.min(prefix)) != Some(length.min(prefix)) {
                kinds = self.kinds_of_item(shape, length);
            }
            if least > MAX_PARTS && length > prefix {
                return Plan::Unknown(TOO_LARGE);
            }
            let next_items = if length < shape.most { kinds.as_slice() } else { &[] };
            for (set, counted) in next_items {
                if !self.spend(8 + counts.len()) {
                    return Plan::Unknown(OUT_OF_STEPS);
                }
                let reached = shape
                    .counts
                    .iter()
                    .zip(&counts)
                    .zip(counted)
                    .map(|((count, before), counts)| (before + u64::from(*counts)).min(count.limit));
                let reached: Vec<u64> = reached.collect();
                let is_allowed =
                    shape.counts.iter().zip(&reached).all(|(count, reached)| count.is_least || *reached < count.limit);
                if is_allowed && seen.insert(((length + 1).min(prefix.max(least)), reached.clone())) {
                    states.push((length + 1, reached, next, *set));
                }
            }
            next += 1;
        }
        Plan::Impossible
    }

    /// Returns the non-empty sets that an item can come from, each with the counts that it adds to.
    fn kinds_of_item(&mut self, shape: &Shape, position: u64) -> Vec<(Set, Vec<bool>)> {
        let mut kinds = vec![(self.graph.all(shape.at(position)), Vec::new())];
        self.spend(shape.each.len());
        for count in &shape.counts {
            let ways = if count.range.contains(&position) {
                vec![(count.values, true), (!count.values, false)]
            } else {
                vec![(Set::EVERYTHING, false)]
            };
            let split = kinds.iter().flat_map(|kind| ways.iter().map(move |way| (kind, way)));
            kinds = split
                .map(|((set, counted), (way, counts))| {
                    (self.graph.all([*set, *way]), [counted, &[*counts][..]].concat())
                })
                .collect();
            kinds.retain(|(set, _)| self.solve(*set).is_some());
        }
        kinds.retain(|(set, _)| self.solve(*set).is_some());
        kinds
    }
}
