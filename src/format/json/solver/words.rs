//! Finds a shortest string in the product of some automata, within a range of lengths.

use super::Solver;
use super::strings::MAX_CHARACTERS;
use crate::format::json::automaton::{Automaton, State};
use crate::format::json::pattern::Pattern;
use crate::model::{HashMap, HashSet};
use std::collections::BTreeSet;
use std::ops::Bound;
use std::rc::Rc;

/// The strings that meet some constraints.
#[derive(Clone)]
pub struct Language {
    pub least: u64,
    pub most: u64,
    /// Each has an automaton, and must match or must not.
    pub patterns: Vec<(Rc<Pattern>, bool)>,
    pub excluded: BTreeSet<Rc<str>>,
}

pub enum Word {
    Found(String),
    None,
    TooLong,
    Unknown,
}

/// A state of each automaton, and the text so far while it is still the start of an excluded string.
type Position = (Vec<State>, Option<String>);

/// The product automaton. The start is state 0.
#[derive(Default)]
struct Product {
    accepting: Vec<bool>,
    edges: Vec<Vec<(char, usize)>>,
}

impl Solver<'_> {
    pub(super) fn word(&mut self, language: &Language) -> Word {
        if language.least > language.most {
            return Word::None;
        }
        if language.patterns.is_empty() && language.least > MAX_CHARACTERS {
            return Word::TooLong;
        }
        if language.patterns.is_empty()
            && let Some(text) = plain_word(language)
        {
            self.spend(text.len() / 16);
            return Word::Found(text);
        }
        let (classes, candidates) = classes_and_letters(language);
        if !self.spend(language.patterns.len() * 20 + classes.len() * candidates.len() / 4) {
            return Word::Unknown;
        }
        let letters = alphabet(&classes, candidates);
        let among =
            |wanted: fn(char) -> bool| letters.iter().copied().filter(|letter| wanted(*letter)).collect::<Vec<_>>();
        let printable = among(|letter| matches!(letter, ' '..='~'));
        match self.word_over(language, &printable) {
            Word::None if printable.len() < letters.len() => {}
            word => return word,
        }
        // Regular expression engines disagree about other line breaks, and about `$` before a last line feed.
        let mut portable = language.clone();
        portable.patterns.push((Rc::new(Pattern::new("\\n$")), false));
        match self.word_over(&portable, &among(|letter| !matches!(letter, '\r' | '\u{2028}' | '\u{2029}'))) {
            Word::Found(text) => Word::Found(text),
            _ => self.word_over(language, &letters),
        }
    }

    fn word_over(&mut self, language: &Language, letters: &[char]) -> Word {
        self.explore(language, letters).unwrap_or(Word::Unknown)
    }

    /// Builds the product breadth first, and stops early if a shortest way to some state will do. Returns `None` past a
    /// limit.
    fn explore(&mut self, language: &Language, letters: &[char]) -> Option<Word> {
        let automata: Vec<(&Automaton, bool)> = language
            .patterns
            .iter()
            .map(|(pattern, must)| Some((pattern.automaton()?, *must)))
            .collect::<Option<_>>()?;
        let start: Position =
            (automata.iter().map(|(automaton, _)| automaton.start()).collect::<Option<_>>()?, Some(String::new()));
        // Each position with its depth, and the position and the letter before it.
        let mut positions = vec![(start.clone(), 0, 0, ' ')];
        let mut numbers = HashMap::from_iter([(start, 0)]);
        let mut product = Product::default();
        while let Some(((states, prefix), depth, ..)) = positions.get(product.edges.len()).cloned() {
            let number = product.edges.len();
            let verdicts = automata
                .iter()
                .zip(&states)
                .map(|((automaton, must), state)| Some(automaton.accepts(*state)? == *must));
            let accepts = !verdicts.collect::<Option<Vec<_>>>()?.contains(&false)
                && prefix.as_deref().is_none_or(|text| !language.excluded.contains(text));
            if accepts && depth >= language.least {
                let way = std::iter::successors(Some(number), |&at| Some(positions[at].2)).take(depth as usize);
                return Some(Word::Found(
                    way.map(|at| positions[at].3).collect::<Vec<_>>().into_iter().rev().collect(),
                ));
            }
            let is_lost = automata
                .iter()
                .zip(&states)
                .any(|((_, must), state)| *state == if *must { State::Failed } else { State::Matched });
            let mut edges: Vec<(char, usize)> = Vec::new();
            let next_letters = if !is_lost && depth < language.most { letters } else { &[] };
            for &letter in next_letters {
                if !self.spend(4 + 4 * automata.len()) {
                    return None;
                }
                let stepped =
                    automata.iter().zip(&states).map(|((automaton, _), state)| automaton.step(*state, letter));
                let longer = prefix
                    .as_ref()
                    .map(|prefix| format!("{prefix}{letter}"))
                    .filter(|text| starts_one_of(text, &language.excluded));
                let next: Position = (stepped.collect::<Option<_>>()?, longer);
                let target = *numbers.entry(next.clone()).or_insert_with(|| {
                    positions.push((next, depth + 1, number, letter));
                    positions.len() - 1
                });
                if edges.iter().all(|(_, known)| *known != target) {
                    edges.push((letter, target));
                }
            }
            if !language.patterns.iter().all(|(pattern, _)| self.spend_on(pattern)) {
                return None;
            }
            product.accepting.push(accepts);
            product.edges.push(edges);
        }
        self.word_of_length(&product, language.least, language.most)
    }

    /// Looks for a word with a length in the range. The states that accept after exactly k more letters come round in a
    /// cycle, which settles every length.
    fn word_of_length(&mut self, product: &Product, least: u64, most: u64) -> Option<Word> {
        let mut layers = Vec::<Rc<[bool]>>::new();
        let mut seen = HashMap::default();
        let mut layer: Rc<[bool]> = product.accepting.as_slice().into();
        let lead = loop {
            if let Some(earlier) = seen.insert(Rc::clone(&layer), layers.len() as u64) {
                break earlier;
            }
            if !self.spend(product.edges.len()) {
                return None;
            }
            let next = product.edges.iter().map(|edges| edges.iter().any(|(_, target)| layer[*target])).collect();
            layers.push(std::mem::replace(&mut layer, next));
        };
        let period = layers.len() as u64 - lead;
        let finishing =
            |length: u64| &layers[if length < lead { length } else { lead + (length - lead) % period } as usize];
        let length = match (least..=most).take(layers.len()).find(|length| finishing(*length)[0]) {
            None => return Some(Word::None),
            Some(length) if length > MAX_CHARACTERS => return Some(Word::TooLong),
            Some(length) => length,
        };
        let mut state = 0;
        let letters = (0..length).rev().map(|left| {
            let &(letter, target) = product.edges[state].iter().find(|(_, target)| finishing(left)[*target])?;
            state = target;
            Some(letter)
        });
        letters.collect::<Option<String>>().map(Word::Found)
    }
}

fn starts_one_of(text: &str, strings: &BTreeSet<Rc<str>>) -> bool {
    strings
        .range::<str, _>((Bound::Included(text), Bound::Unbounded))
        .next()
        .is_some_and(|first| first.starts_with(text))
}

/// Returns the first word of letters that is not excluded. Without patterns, one of the first few nearly always does.
fn plain_word(language: &Language) -> Option<String> {
    let words = (language.least..=language.most).flat_map(|length| {
        let count = 26_usize.checked_pow(length.min(8) as u32).unwrap_or(usize::MAX);
        (0..count).map(move |number| {
            let ending = (0..length.min(8) as u32)
                .rev()
                .map(|digit| char::from(b'a' + (number / 26_usize.saturating_pow(digit) % 26) as u8));
            "a".repeat(length.saturating_sub(8) as usize) + &ending.collect::<String>()
        })
    });
    words.take(language.excluded.len() + 1).find(|word| !language.excluded.contains(word.as_str()))
}

/// Characters as sorted ranges.
type Class = Vec<(char, char)>;

/// Returns the sets of characters that the language tells apart, and letters from all their parts, the most readable
/// first.
fn classes_and_letters(language: &Language) -> (Vec<Class>, Vec<char>) {
    let automata = language.patterns.iter().filter_map(|(pattern, _)| pattern.automaton());
    let spelt: BTreeSet<char> = language.excluded.iter().flat_map(|text| text.chars()).chain(['\n', '\r']).collect();
    let mut seen_classes = HashSet::default();
    let mut seen_letters = HashSet::default();
    let own = automata.flat_map(|automaton| &automaton.classes).filter(|class| seen_classes.insert(*class));
    let classes: Vec<Class> = own.cloned().chain(spelt.into_iter().map(|letter| vec![(letter, letter)])).collect();
    let edges = classes.iter().flatten().flat_map(|&(first, last)| [Some(first), (last..=char::MAX).nth(1)]).flatten();
    let readable = ('a'..='z').chain('0'..='9').chain('A'..='Z').chain('!'..='~').chain([' ', 'é', '\n']);
    let letters = readable.chain(edges).chain(['\0']).filter(|letter| seen_letters.insert(*letter)).collect();
    (classes, letters)
}

/// Keeps the first letter of each kind that the classes tell apart.
fn alphabet(classes: &[Class], mut letters: Vec<char>) -> Vec<char> {
    let has = |class: &Class, letter: char| {
        class.get(class.partition_point(|(_, last)| *last < letter)).is_some_and(|(first, _)| *first <= letter)
    };
    let mut kinds = HashSet::default();
    letters.retain(|&letter| kinds.insert(classes.iter().map(|class| has(class, letter)).collect::<Vec<_>>()));
    letters
}
