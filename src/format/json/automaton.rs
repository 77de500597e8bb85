//! A regular pattern as a deterministic automaton, whose states are made as they are reached.

use super::lookahead::{self, Machine, Search};
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Hir, HirKind};
use std::cell::{Cell, RefCell};

const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    /// A pattern is searched for, so a match stays one whatever follows.
    Matched,
    Failed,
    Open(LazyStateID),
    LookingAhead(Search),
}

impl State {
    fn of(search: Search) -> Self {
        match search {
            lookahead::MATCHED => Self::Matched,
            lookahead::FAILED => Self::Failed,
            _ => Self::LookingAhead(search),
        }
    }
}

enum Engine {
    Plain(Box<DFA>, Box<RefCell<Cache>>),
    Lookahead(Box<RefCell<Machine>>),
}

/// Its methods return `None` once it has outgrown its memory.
pub struct Automaton {
    engine: Engine,
    counted_bytes: Cell<usize>,
    /// Every set of characters that the pattern tells apart, as sorted ranges.
    pub classes: Vec<Vec<(char, char)>>,
}

impl Automaton {
    pub fn new(hir: &Hir) -> Option<Self> {
        let config =
            thompson::Config::new().which_captures(thompson::WhichCaptures::None).nfa_size_limit(Some(MAX_BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(hir).ok()?;
        // Clearing the cache would renumber the states that a search holds.
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(MAX_BYTES).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        let cache = RefCell::new(dfa.create_cache());
        Self::with_engine(hir, Engine::Plain(Box::new(dfa), Box::new(cache)))
    }

    /// Builds the automaton of a pattern in which named groups stand for the lookaheads.
    pub fn with_lookaheads(hir: &Hir) -> Option<Self> {
        let machine = Machine::new(hir, MAX_BYTES)?;
        Self::with_engine(hir, Engine::Lookahead(Box::new(RefCell::new(machine))))
    }

    fn with_engine(hir: &Hir, engine: Engine) -> Option<Self> {
        let mut classes = Vec::new();
        let mut pending = vec![hir];
        while let Some(hir) = pending.pop() {
            match hir.kind() {
                HirKind::Literal(literal) => {
                    classes.extend(str::from_utf8(&literal.0).ok()?.chars().map(|letter| vec![(letter, letter)]))
                }
                HirKind::Class(class) => classes.push(lookahead::ranges(class)),
                HirKind::Look(_) => {
                    classes.extend([vec![('\n', '\n')], vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]])
                }
                kind => pending.extend(kind.subs()),
            }
        }
        classes.sort();
        classes.dedup();
        Some(Self { engine, counted_bytes: Cell::new(0), classes })
    }

    /// Returns the memory that it has taken since the last call, which is also a measure of its work.
    pub fn growth(&self) -> usize {
        let bytes = match &self.engine {
            Engine::Plain(dfa, cache) => dfa.get_nfa().memory_usage() + cache.borrow().memory_usage(),
            Engine::Lookahead(machine) => machine.borrow().bytes,
        };
        bytes.saturating_sub(self.counted_bytes.replace(bytes))
    }

    pub fn start(&self) -> Option<State> {
        match &self.engine {
            Engine::Plain(dfa, cache) => {
                let config = start::Config::new().anchored(Anchored::No);
                dfa.start_state(&mut cache.borrow_mut(), &config).ok().map(State::Open)
            }
            Engine::Lookahead(machine) => Some(State::of(machine.borrow().start)),
        }
    }

    pub fn step(&self, state: State, letter: char) -> Option<State> {
        match (&self.engine, state) {
            (Engine::Plain(dfa, cache), State::Open(mut id)) => {
                for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
                    id = dfa.next_state(&mut cache.borrow_mut(), id, byte).ok()?;
                    if id.is_match() || id.is_dead() {
                        return Some(if id.is_match() { State::Matched } else { State::Failed });
                    }
                }
                Some(State::Open(id))
            }
            (Engine::Lookahead(machine), State::LookingAhead(search)) => {
                machine.borrow_mut().step(search, letter).map(State::of)
            }
            _ => Some(state),
        }
    }

    pub fn accepts(&self, state: State) -> Option<bool> {
        match (&self.engine, state) {
            (Engine::Plain(dfa, cache), State::Open(id)) => {
                Some(dfa.next_eoi_state(&mut cache.borrow_mut(), id).ok()?.is_match())
            }
            (Engine::Lookahead(machine), State::LookingAhead(search)) => Some(machine.borrow().accepts(search)),
            _ => Some(state == State::Matched),
        }
    }
}
