//! ECMA-262 patterns: as automata where they are regular, and else only for testing strings.

use jsonschema::error::ValidationErrorKind;
use jsonschema_regex::{is_valid_ecma_regex, to_rust_regex};
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Class, Hir, HirKind};
use std::cell::{OnceCell, RefCell};

const MOST_BYTES: usize = 32 << 20;

/// Why a pattern is none.
pub fn fault(text: &str) -> Option<String> {
    if is_valid_ecma_regex(text) || is_valid_ecma_regex(&portable(text)) || parse(text).is_some() {
        return None;
    }
    Some(match regex_syntax::ast::parse::Parser::new().parse(text) {
        Err(error) => error.kind().to_string(),
        Ok(_) => "ECMA-262 does not allow it".into(),
    })
}

/// Spells out what ECMA-262's Annex B lets people leave unescaped, and its empty classes, for Rust's engines.
pub fn portable(text: &str) -> String {
    let is_class_escape =
        |text: &str| text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(['d', 'D', 's', 'S', 'w', 'W']));
    let (mut written, mut rest, mut previous, mut in_class) = (String::new(), text, "", false);
    while let Some(letter) = rest.chars().next() {
        let length = match letter {
            '\\' if ["\\p{", "\\P{", "\\u{"].iter().any(|opening| rest.starts_with(opening)) => {
                rest.find('}').map_or(2, |at| at + 1)
            }
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            '[' if !in_class => {
                ["[^]", "[]"].iter().find(|empty| rest.starts_with(*empty)).map_or(1, |empty| empty.len())
            }
            '{' if !in_class => quantifier_length(rest).unwrap_or(1),
            _ => letter.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        written += match token {
            "{" if !in_class => "\\{",
            "}" if !in_class => "\\}",
            "-" if in_class && (is_class_escape(previous) || is_class_escape(rest)) => "\\-",
            "[^]" => "[\\s\\S]",
            "[]" => "[^\\s\\S]",
            _ => token,
        };
        (previous, in_class) = (token, token == "[" || (in_class && token != "]"));
    }
    written
}

/// Of a leading `{2}`, `{2,}` or `{2,5}`.
fn quantifier_length(text: &str) -> Option<usize> {
    let (counts, _) = text[1..].split_once('}')?;
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    (!least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit()))
        .then_some(counts.len() + 2)
}

fn parse(text: &str) -> Option<Hir> {
    regex_syntax::parse(&to_rust_regex(&portable(text)).ok()?).ok()
}

pub struct Pattern {
    pub text: Box<str>,
    automaton: OnceCell<Option<Automaton>>,
    validator: OnceCell<Option<jsonschema::Validator>>,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), automaton: OnceCell::new(), validator: OnceCell::new() }
    }

    /// `None` for lookaround, backreferences and word boundaries.
    pub fn automaton(&self) -> Option<&Automaton> {
        self.automaton.get_or_init(|| Automaton::new(&parse(&self.text)?)).as_ref()
    }

    pub fn is_match(&self, text: &str) -> Option<bool> {
        let by_automaton = self.automaton().and_then(|automaton| {
            automaton.accepts(text.chars().try_fold(automaton.start()?, |state, letter| automaton.step(state, letter))?)
        });
        by_automaton.or_else(|| {
            let validator = self
                .validator
                .get_or_init(|| jsonschema::draft7::new(&serde_json::json!({"pattern": portable(&self.text)})).ok());
            match validator.as_ref()?.validate(&text.into()) {
                Ok(()) => Some(true),
                // Any other error says that matching was given up.
                Err(error) => matches!(error.kind(), ValidationErrorKind::Pattern { .. }).then_some(false),
            }
        })
    }

    /// `^(?=a)(?!b)c` as `^a`, not `^b`, and `^c`, which are regular. Each part says whether it must match.
    pub fn split_lookaheads(text: &str) -> Option<Vec<(bool, String)>> {
        let mut pieces =
            pieces(text.strip_prefix('^').filter(|rest| rest.starts_with("(?=") || rest.starts_with("(?!"))?);
        let is_quantifier = |piece: &&str| piece.starts_with(['*', '+', '?', '{']);
        let count = pieces.iter().take_while(|piece| piece.starts_with("(?=") || piece.starts_with("(?!")).count();
        let rest = pieces.split_off(count);
        if rest.contains(&"|") || rest.first().is_some_and(is_quantifier) {
            return None;
        }
        let looks = pieces.iter().map(|look| (look.starts_with("(?="), format!("^(?:{}", &look[3..])));
        let parts: Vec<_> = looks.chain([(true, format!("^{}", rest.concat()))]).collect();
        parts.iter().all(|(_, part)| parse(part).is_some()).then_some(parts)
    }

    /// A regular pattern that is close to this one, to draw strings from. No proof may rest on it.
    pub fn relaxed(&self) -> Self {
        Self::new(&relax(&self.text, &mut Vec::new()))
    }
}

fn relax(text: &str, groups: &mut Vec<String>) -> String {
    let mut relaxed = String::new();
    for piece in pieces(text) {
        let inner = piece.strip_prefix('(').and_then(|piece| piece.strip_suffix(')'));
        let repeated = piece
            .strip_prefix('\\')
            .and_then(|digit| groups.get(digit.parse::<usize>().ok()?.checked_sub(1)?))
            .cloned();
        relaxed += &match inner {
            Some(inner) if ["?=", "?!", "?<=", "?<!"].iter().any(|look| inner.starts_with(look)) => "(?:)".into(),
            Some(inner) if let Some(plain) = inner.strip_prefix("?:") => format!("(?:{})", relax(plain, groups)),
            Some(inner) => {
                let number = groups.len();
                groups.push(String::new());
                let body =
                    inner.strip_prefix("?<").and_then(|named| named.split_once('>')).map_or(inner, |(_, body)| body);
                groups[number] = format!("(?:{})", relax(body, groups));
                groups[number].clone()
            }
            None if matches!(piece, "\\b" | "\\B") => String::new(),
            None => repeated.filter(|group| group.len() < 1000).unwrap_or_else(|| piece.into()),
        };
    }
    relaxed
}

/// The top level of a pattern: each group, class, escape or other character.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let (mut depth, mut in_class, mut escaped) = (0_usize, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '[' | ']' => in_class = letter == '[',
            '(' if !in_class => depth += 1,
            ')' if !in_class => depth = depth.saturating_sub(1),
            _ => {}
        }
        let end = at + letter.len_utf8();
        if (depth == 0 && !in_class && !escaped) || end == text.len() {
            pieces.push(&text[start..end]);
            start = end;
        }
    }
    pieces
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    /// A pattern is searched for, so a match stays one whatever follows.
    Matched,
    Failed,
    Open(LazyStateID),
}

/// Its methods return `None` once it has outgrown its memory.
pub struct Automaton {
    dfa: DFA,
    cache: RefCell<Cache>,
    /// Every set of characters that the pattern tells apart, as sorted ranges.
    pub classes: Vec<Vec<(char, char)>>,
}

impl Automaton {
    fn new(hir: &Hir) -> Option<Self> {
        let config =
            thompson::Config::new().which_captures(thompson::WhichCaptures::None).nfa_size_limit(Some(MOST_BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(hir).ok()?;
        // Clearing the cache would renumber the states that a search holds.
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(MOST_BYTES).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        let mut classes = Vec::new();
        let mut pending = vec![hir];
        while let Some(hir) = pending.pop() {
            match hir.kind() {
                HirKind::Literal(literal) => {
                    classes.extend(str::from_utf8(&literal.0).ok()?.chars().map(|letter| vec![(letter, letter)]))
                }
                HirKind::Class(Class::Unicode(class)) => {
                    classes.push(class.iter().map(|range| (range.start(), range.end())).collect())
                }
                HirKind::Class(Class::Bytes(class)) => {
                    classes.push(class.iter().map(|range| (range.start().into(), range.end().into())).collect())
                }
                HirKind::Look(_) => {
                    classes.extend([vec![('\n', '\n')], vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]])
                }
                kind => pending.extend(kind.subs()),
            }
        }
        classes.sort();
        classes.dedup();
        Some(Self { cache: RefCell::new(dfa.create_cache()), dfa, classes })
    }

    pub fn start(&self) -> Option<State> {
        self.dfa
            .start_state(&mut self.cache.borrow_mut(), &start::Config::new().anchored(Anchored::No))
            .ok()
            .map(State::Open)
    }

    pub fn step(&self, state: State, letter: char) -> Option<State> {
        let State::Open(mut id) = state else { return Some(state) };
        for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
            id = self.dfa.next_state(&mut self.cache.borrow_mut(), id, byte).ok()?;
            if id.is_match() || id.is_dead() {
                return Some(if id.is_match() { State::Matched } else { State::Failed });
            }
        }
        Some(State::Open(id))
    }

    pub fn accepts(&self, state: State) -> Option<bool> {
        match state {
            State::Open(id) => Some(self.dfa.next_eoi_state(&mut self.cache.borrow_mut(), id).ok()?.is_match()),
            _ => Some(state == State::Matched),
        }
    }
}
