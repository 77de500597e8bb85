//! Small helpers for messages.

use std::fmt::Display;

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_TYPO: usize = 200;
    if word.len() > LONGEST_TYPO {
        return None;
    }
    let lower = word.to_lowercase();
    let allowed = (last_segment(word).len().div_ceil(3)).min(3).min(last_segment(word).len().saturating_sub(1));
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        // The right name in the wrong namespace is as likely as a wrong letter.
        if last_segment(&candidate) == last_segment(&lower) {
            return usize::from(candidate != lower);
        }
        if candidate.len().abs_diff(lower.len()) > allowed {
            return usize::MAX;
        }
        strsim::osa_distance(&lower, &candidate)
    };
    let scored = candidates.into_iter().filter(|candidate| *candidate != word).map(|name| (distance(name), name));
    scored.filter(|(distance, _)| *distance <= allowed).min().map(|(_, name)| name)
}

/// What follows the last dot of a qualified name.
pub fn last_segment(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

/// What precedes the last dot of a qualified name.
pub fn qualifier(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(scope, _)| scope)
}

pub fn qualify(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { [scope, ".", name].concat() }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few items, and how many more there are.
pub fn some_of<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub fn quoted<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    some_of(items.into_iter().map(|item| format!("`{item}`")))
}

pub fn shorten(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
