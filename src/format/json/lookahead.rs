//! An automaton for a pattern with lookaheads anywhere in it, which `regex-automata` does not take.
//!
//! A lookahead is a second search that starts where it stands and runs over the same characters. So each thread of a
//! search carries the searches that must, or must not, end in a match. There are finitely many such states.

use crate::model::{HashMap, HashSet};
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};
use std::collections::BTreeSet;
use std::rc::Rc;

/// `regex-syntax` refuses lookaheads, so it is given groups whose names start like this in their place.
pub const POSITIVE_GROUP: &str = "schemactl_followed_by_";
pub const NEGATIVE_GROUP: &str = "schemactl_not_followed_by_";

const MAX_INSTRUCTIONS: usize = 100_000;
/// What a thread or a condition costs, to keep or to visit.
const BYTES_PER_ENTRY: usize = 32;

/// Names a state: a set of threads.
pub type Search = usize;
pub const FAILED: Search = 0;
pub const MATCHED: Search = 1;

/// The position of an instruction.
type Label = usize;
const MATCH: Label = 0;
const ANY_LETTER_THEN_MATCH: Label = 1;

#[derive(Clone)]
enum Instruction {
    Match,
    Letter { ranges: Rc<[(char, char)]>, next: Label },
    Either(Vec<Label>),
    AtStart { next: Label },
    Ahead { body: Label, must_match: bool, next: Label },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Thread {
    at: Label,
    /// The lookaheads that are still open, and whether each must match.
    conditions: BTreeSet<(Search, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Start,
    Later,
}

/// The automaton. Its states are made as they are reached, and its methods return `None` once it has outgrown its
/// memory.
pub struct Machine {
    program: Vec<Instruction>,
    /// Each state's threads, and whether the text may end there.
    searches: Vec<(Rc<[Thread]>, bool)>,
    numbers: HashMap<Rc<[Thread]>, Search>,
    begun: HashMap<(Label, Position), Search>,
    steps: HashMap<(Search, char), Search>,
    pub start: Search,
    pub bytes: usize,
    most_bytes: usize,
}

impl Machine {
    pub fn new(hir: &Hir, most_bytes: usize) -> Option<Self> {
        let mut machine = Self {
            program: vec![Instruction::Match, any_letter(MATCH)],
            searches: Vec::new(),
            numbers: HashMap::default(),
            begun: HashMap::default(),
            steps: HashMap::default(),
            start: FAILED,
            bytes: 0,
            most_bytes,
        };
        // These two get the numbers `FAILED` and `MATCHED`.
        machine.number(Vec::new());
        machine.number(vec![Thread { at: MATCH, conditions: BTreeSet::new() }]);
        let mut entry = machine.compile(hir, MATCH)?;
        // A pattern without a leading `^` may start at any character.
        if machine.begin(entry, Position::Later)? != FAILED {
            let retry = machine.program.len() + 1;
            let skip = machine.add(any_letter(retry))?;
            entry = machine.add(Instruction::Either(vec![entry, skip]))?;
        }
        machine.start = machine.begin(entry, Position::Start)?;
        Some(machine)
    }

    pub fn accepts(&self, search: Search) -> bool {
        self.searches[search].1
    }

    pub fn step(&mut self, search: Search, letter: char) -> Option<Search> {
        if let Some(&known) = self.steps.get(&(search, letter)) {
            return Some(known);
        }
        let mut moved = Vec::new();
        'threads: for thread in Rc::clone(&self.searches[search].0).iter() {
            self.spend(1)?;
            let at = match &self.program[thread.at] {
                Instruction::Match => MATCH,
                Instruction::Letter { ranges, next } if contains(ranges, letter) => *next,
                _ => continue,
            };
            let mut next = Thread { at, conditions: BTreeSet::new() };
            for &(condition, must_match) in &thread.conditions {
                if !next.require(self.step(condition, letter)?, must_match) {
                    continue 'threads;
                }
            }
            moved.push(next);
        }
        let next = self.close(moved, Position::Later)?;
        self.steps.insert((search, letter), next);
        Some(next)
    }

    fn begin(&mut self, at: Label, position: Position) -> Option<Search> {
        if let Some(&known) = self.begun.get(&(at, position)) {
            return Some(known);
        }
        let search = self.close(vec![Thread { at, conditions: BTreeSet::new() }], position)?;
        self.begun.insert((at, position), search);
        Some(search)
    }

    /// Runs each thread until it waits for a character or has matched.
    fn close(&mut self, mut pending: Vec<Thread>, position: Position) -> Option<Search> {
        let mut seen = HashSet::default();
        let mut waiting = Vec::new();
        while let Some(mut thread) = pending.pop() {
            self.spend(1 + thread.conditions.len())?;
            if !seen.insert(thread.clone()) {
                continue;
            }
            match self.program[thread.at].clone() {
                Instruction::Match if thread.conditions.is_empty() => return Some(MATCHED),
                Instruction::Match | Instruction::Letter { .. } => waiting.push(thread),
                Instruction::Either(ways) => {
                    pending.extend(ways.into_iter().map(|at| Thread { at, conditions: thread.conditions.clone() }));
                }
                Instruction::AtStart { next } if position == Position::Start => {
                    pending.push(Thread { at: next, ..thread });
                }
                Instruction::AtStart { .. } => {}
                Instruction::Ahead { body, must_match, next } => {
                    if thread.require(self.begin(body, position)?, must_match) {
                        pending.push(Thread { at: next, ..thread });
                    }
                }
            }
        }
        waiting.sort();
        Some(self.number(waiting))
    }

    /// Returns the state that has these threads, which is added if it is new.
    fn number(&mut self, threads: Vec<Thread>) -> Search {
        if let Some(&known) = self.numbers.get(threads.as_slice()) {
            return known;
        }
        let is_met = |&(search, must_match): &(Search, bool)| self.accepts(search) == must_match;
        let accepts = threads.iter().any(|thread| thread.at == MATCH && thread.conditions.iter().all(is_met));
        let threads: Rc<[Thread]> = threads.into();
        self.numbers.insert(Rc::clone(&threads), self.searches.len());
        self.searches.push((threads, accepts));
        self.searches.len() - 1
    }

    fn spend(&mut self, entries: usize) -> Option<()> {
        self.bytes += entries * BYTES_PER_ENTRY;
        (self.bytes <= self.most_bytes).then_some(())
    }

    fn add(&mut self, instruction: Instruction) -> Option<Label> {
        self.spend(1)?;
        self.program.push(instruction);
        (self.program.len() <= MAX_INSTRUCTIONS).then_some(self.program.len() - 1)
    }

    /// Adds the instructions that match `hir` and go on at `next`, and returns the first.
    fn compile(&mut self, hir: &Hir, next: Label) -> Option<Label> {
        self.spend(1)?;
        match hir.kind() {
            HirKind::Empty => Some(next),
            HirKind::Literal(literal) => {
                let mut letters = str::from_utf8(&literal.0).ok()?.chars().rev();
                letters.try_fold(next, |next, letter| {
                    self.add(Instruction::Letter { ranges: [(letter, letter)].into(), next })
                })
            }
            HirKind::Class(class) => {
                let ranges = ranges(class);
                self.spend(ranges.len() / 4)?;
                self.add(Instruction::Letter { ranges: ranges.into(), next })
            }
            HirKind::Look(Look::Start) => self.add(Instruction::AtStart { next }),
            HirKind::Look(Look::End) => {
                self.add(Instruction::Ahead { body: ANY_LETTER_THEN_MATCH, must_match: false, next })
            }
            HirKind::Look(_) => None,
            HirKind::Capture(group) => {
                let name = group.name.as_deref().unwrap_or_default();
                let must_match = name.starts_with(POSITIVE_GROUP);
                if !must_match && !name.starts_with(NEGATIVE_GROUP) {
                    return self.compile(&group.sub, next);
                }
                let body = self.compile(&group.sub, MATCH)?;
                self.add(Instruction::Ahead { body, must_match, next })
            }
            HirKind::Concat(parts) => parts.iter().rev().try_fold(next, |next, part| self.compile(part, next)),
            HirKind::Alternation(parts) => {
                let ways = parts.iter().map(|part| self.compile(part, next)).collect::<Option<_>>()?;
                self.add(Instruction::Either(ways))
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, next),
        }
    }

    fn repeat(&mut self, repetition: &Repetition, next: Label) -> Option<Label> {
        let mut first = next;
        if let Some(max) = repetition.max {
            for _ in repetition.min..max {
                let once_more = self.compile(&repetition.sub, first)?;
                first = self.add(Instruction::Either(vec![once_more, next]))?;
            }
        } else {
            first = self.add(Instruction::Either(Vec::new()))?;
            let once_more = self.compile(&repetition.sub, first)?;
            self.program[first] = Instruction::Either(vec![once_more, next]);
        }
        (0..repetition.min).try_fold(first, |next, _| self.compile(&repetition.sub, next))
    }
}

impl Thread {
    /// Adds a condition, unless it is settled. Returns whether the thread can still match.
    fn require(&mut self, search: Search, must_match: bool) -> bool {
        if search == MATCHED || search == FAILED {
            return (search == MATCHED) == must_match;
        }
        self.conditions.insert((search, must_match));
        true
    }
}

fn any_letter(next: Label) -> Instruction {
    Instruction::Letter { ranges: [('\0', char::MAX)].into(), next }
}

fn contains(ranges: &[(char, char)], letter: char) -> bool {
    ranges.get(ranges.partition_point(|(_, last)| *last < letter)).is_some_and(|(first, _)| *first <= letter)
}

/// Returns a class's characters as sorted ranges.
pub fn ranges(class: &Class) -> Vec<(char, char)> {
    match class {
        Class::Unicode(class) => class.iter().map(|range| (range.start(), range.end())).collect(),
        Class::Bytes(class) => class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
    }
}
