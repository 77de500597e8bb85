//! The format options that a repository's files ask for.

use super::references::file_for_uri;
use super::survey::Survey;
use crate::format::Document;
use crate::format::suggestions::Suggestion;
use crate::model::HashMap;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::Arc;

/// Returns at most one suggestion for each option: the value that most files ask for.
pub fn suggestions(survey: &Survey) -> Vec<Suggestion> {
    // Most files of a repository name the same meta-schema.
    let known: RefCell<HashMap<String, Option<Arc<Document>>>> = RefCell::default();
    let read_uri = |uri: &str| {
        let read = || file_for_uri(survey, uri, None)?.0.document().ok();
        known.borrow_mut().entry(uri.to_owned()).or_insert_with(read).clone()
    };
    let mut counted: Vec<(Suggestion, usize)> = Vec::new();
    for schema in &survey.watched {
        let Some((suggester, document)) = schema.provider.suggester().zip(schema.document().ok()) else { continue };
        for suggestion in suggester.suggestions(&document, &read_uri) {
            let is_same = |other: &Suggestion| other.flag == suggestion.flag && other.value == suggestion.value;
            match counted.iter_mut().find(|(other, _)| is_same(other)) {
                Some((_, count)) => *count += 1,
                None => counted.push((suggestion, 1)),
            }
        }
    }
    counted.sort_by_key(|(suggestion, count)| (suggestion.flag, Reverse(*count)));
    counted.dedup_by_key(|(suggestion, _)| suggestion.flag);
    counted.into_iter().map(|(suggestion, _)| suggestion).collect()
}
