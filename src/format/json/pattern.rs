//! ECMA-262 patterns: as automata where they are regular, and else only for testing strings.

use super::automaton::Automaton;
use super::lookahead::{NEGATIVE_GROUP, POSITIVE_GROUP};
use crate::model::MAX_DEPTH;
use jsonschema::PatternOptions;
use jsonschema::error::ValidationErrorKind;
use jsonschema_regex::{is_valid_ecma_regex, to_rust_regex};
use regex_syntax::hir::Hir;
use std::cell::OnceCell;

/// Enough for any pattern that does not explode.
const FEW_BACKTRACKS: usize = 5000;
pub const MAX_BACKTRACKS: usize = 1_000_000;
/// In ECMA-262 a word is ASCII, as `\w` is; Rust's engines take in every script at a `\b`.
const WORD_BOUNDARY: &str = r"(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))";
const NO_WORD_BOUNDARY: &str = r"(?:(?<=\w)(?=\w)|(?<!\w)(?!\w))";

/// Returns why a text is no valid pattern, or `None` if it is one.
pub fn fault(text: &str) -> Option<String> {
    if depths(text).any(|(_, depth)| depth.is_some_and(|depth| depth > MAX_DEPTH)) {
        return Some(format!("its groups are nested deeper than the limit of {MAX_DEPTH} levels"));
    }
    if is_valid_ecma_regex(text) || is_valid_ecma_regex(&portable(text)) || parse(text).is_some() {
        return None;
    }
    Some(match regex_syntax::ast::parse::Parser::new().parse(text) {
        Err(error) => error.kind().to_string(),
        Ok(_) => "ECMA-262 does not allow it".into(),
    })
}

/// Spells out what Rust's engines refuse or take otherwise: what ECMA-262's Annex B lets people leave unescaped or
/// escape needlessly, empty classes and word boundaries.
pub fn portable(text: &str) -> String {
    let is_class_escape =
        |text: &str| text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(['d', 'D', 's', 'S', 'w', 'W']));
    let mut written = String::new();
    let mut rest = text;
    let mut previous = "";
    let mut in_class = false;
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_length(rest, in_class));
        match token {
            "{" | "}" if !in_class => written.extend(["\\", token]),
            "-" if in_class && (is_class_escape(previous) || is_class_escape(rest)) => written += r"\-",
            "[^]" => written += r"[\s\S]",
            "[]" => written += r"[^\s\S]",
            r"\b" => written += if in_class { r"\x08" } else { WORD_BOUNDARY },
            r"\B" if !in_class => written += NO_WORD_BOUNDARY,
            r"\0" if !rest.starts_with(|next: char| next.is_ascii_digit()) => written += r"\x00",
            r"\<" => written += r"\x3c",
            r"\>" => written += r"\x3e",
            _ if let [b'\\', b'c', letter] = token.as_bytes() => written += &format!(r"\x{:02x}", letter % 32),
            _ => written += token,
        }
        previous = token;
        in_class = token == "[" || (in_class && token != "]");
    }
    written
}

/// Returns the length of the first character, escape, count or empty class.
fn token_length(text: &str, in_class: bool) -> usize {
    let first_length = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_=- ".contains(byte);
    let is_in_count = |byte: &u8| byte.is_ascii_digit() || *byte == b',';
    match text.as_bytes() {
        [b'\\', b'p' | b'P' | b'u', b'{', rest @ ..] => through_brace(rest, is_in_name).map_or(2, |length| 3 + length),
        [b'\\', b'c', letter, ..] if letter.is_ascii_alphabetic() => 3,
        [b'\\', ..] => 1 + first_length(&text[1..]),
        [b'[', b'^', b']', ..] if !in_class => 3,
        [b'[', b']', ..] if !in_class => 2,
        [b'{', rest @ ..] if !in_class && rest.first().is_some_and(u8::is_ascii_digit) => {
            let count = through_brace(rest, is_in_count).filter(|length| text[..=*length].matches(',').count() < 2);
            1 + count.unwrap_or(0)
        }
        _ => first_length(text),
    }
}

/// Returns the length through a closing brace, if all before it may stand inside.
fn through_brace(text: &[u8], is_inside: impl Fn(&u8) -> bool) -> Option<usize> {
    text.iter().position(|byte| !is_inside(byte)).filter(|at| text[*at] == b'}').map(|at| at + 1)
}

fn parse(text: &str) -> Option<Hir> {
    regex_syntax::parse(&to_rust_regex(&portable(text)).ok()?).ok()
}

/// Parses a pattern with a named group in the place of each lookahead.
fn parse_with_lookaheads(text: &str) -> Option<Hir> {
    if text.contains(POSITIVE_GROUP) || text.contains(NEGATIVE_GROUP) {
        return None;
    }
    let mut marked = String::new();
    let mut copied = 0;
    for (end, _) in depths(text).filter(|(_, depth)| depth.is_some()) {
        // A bracket that is escaped opens nothing.
        let Some(before) = text[..end].strip_suffix('(') else { continue };
        let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
        let group = match text.get(end..end + 2) {
            Some("?=") if !is_escaped => POSITIVE_GROUP,
            Some("?!") if !is_escaped => NEGATIVE_GROUP,
            _ => continue,
        };
        marked += &format!("{}?<{group}{end}>", &text[copied..end]);
        copied = end + 2;
    }
    parse(&(marked + &text[copied..]))
}

pub struct Pattern {
    pub text: Box<str>,
    automaton: OnceCell<Option<Automaton>>,
    /// The backtracking matchers: one with the low limit, and one with the high.
    validators: [OnceCell<Option<jsonschema::Validator>>; 2],
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), automaton: OnceCell::new(), validators: Default::default() }
    }

    /// Returns its automaton, or `None` if it has lookbehinds, backreferences or word boundaries.
    pub fn automaton(&self) -> Option<&Automaton> {
        let build = || match parse(&self.text) {
            Some(hir) => Automaton::new(&hir),
            None => Automaton::with_lookaheads(&parse_with_lookaheads(&self.text)?),
        };
        self.automaton.get_or_init(build).as_ref()
    }

    /// Returns whether the pattern matches, or `None` if the matcher gives up.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        self.is_quick_match(text).or_else(|| self.backtrack(text, MAX_BACKTRACKS))
    }

    /// As [`Self::is_match`], but gives up early where the answer would take long.
    pub fn is_quick_match(&self, text: &str) -> Option<bool> {
        let by_automaton = self.automaton().and_then(|automaton| {
            automaton.accepts(text.chars().try_fold(automaton.start()?, |state, letter| automaton.step(state, letter))?)
        });
        by_automaton.or_else(|| self.backtrack(text, FEW_BACKTRACKS))
    }

    fn backtrack(&self, text: &str, limit: usize) -> Option<bool> {
        let validator = self.validators[usize::from(limit == MAX_BACKTRACKS)].get_or_init(|| {
            let engine = PatternOptions::fancy_regex().backtrack_limit(limit);
            let schema = serde_json::json!({"pattern": portable(&self.text)});
            jsonschema::draft7::options().with_pattern_options(engine).build(&schema).ok()
        });
        match validator.as_ref()?.validate(&text.into()) {
            Ok(()) => Some(true),
            // Any other error says that matching was given up.
            Err(error) => matches!(error.kind(), ValidationErrorKind::Pattern { .. }).then_some(false),
        }
    }

    /// Splits `^(?=a)(?!b)c` into `^a`, not `^b`, and `^c`, which are regular. Each part says whether it must match.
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

    /// Returns a regular pattern that is close to this one, to draw strings from. No proof may rest on it.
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

/// Splits the top level of a pattern into its groups, classes, escapes and other characters.
fn pieces(text: &str) -> Vec<&str> {
    let ends = depths(text).filter(|(end, depth)| *depth == Some(0) || *end == text.len());
    ends.scan(0, |start, (end, _)| Some(&text[std::mem::replace(start, end)..end])).collect()
}

/// Returns where each character ends, and how many groups are open there, which is `None` inside a class or an escape.
fn depths(text: &str) -> impl Iterator<Item = (usize, Option<usize>)> {
    let mut depth = 0_usize;
    let mut in_class = false;
    let mut escaped = false;
    text.char_indices().map(move |(at, letter)| {
        match letter {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '[' | ']' => in_class = letter == '[',
            '(' if !in_class => depth += 1,
            ')' if !in_class => depth = depth.saturating_sub(1),
            _ => {}
        }
        (at + letter.len_utf8(), (!in_class && !escaped).then_some(depth))
    })
}
