//! Tells from a path alone that a file looks like one version of a schema, and which pattern would say so.

use super::number::{VersionNumber, spans_in};
use crate::format::PROVIDERS;
use std::ops::Range;

/// A longer first number is more likely a year, a port or a status.
const MAX_DIGITS_OF_MAJOR: usize = 2;

/// Returns a pattern for `versions` that matches a path from the project's folder, and the like of it.
pub fn pattern_for(path: &str) -> Option<String> {
    // These would be read as placeholders.
    if path.contains(['{', '}', '*']) {
        return None;
    }
    let version = version_span(path)?;
    let before = &path[..version.start];
    let after = &path[version.end..];
    let (folders, name_start) = before.split_at(before.rfind('/').map_or(0, |slash| slash + 1));
    let mut folders: Vec<&str> = folders.split_terminator('/').collect();
    let is_file_name = name_start.is_empty() && !after.contains('/');

    // A folder such as `jsonschema`, right above the versions, says nothing about the line.
    let mut inner = None;
    if is_file_name && folders.len() > 1 && folders.last().is_some_and(|folder| is_about_schemas(folder)) {
        inner = folders.pop();
    }
    let fixed_count = folders.iter().position(|folder| is_about_schemas(folder)).map_or(0, |position| position + 1);
    let mut pattern: String = folders[..fixed_count].iter().map(|folder| format!("{folder}/")).collect();
    let has_name_before = fixed_count < folders.len() || !name_start.is_empty();
    if has_name_before {
        let separator = before.chars().next_back().filter(|letter| !letter.is_alphanumeric());
        pattern += "{name}";
        pattern.extend(separator);
    }
    pattern.extend(inner.map(|folder| format!("{folder}/")));
    pattern += "{version}";
    let placeholder = if has_name_before { "{file}" } else { "{name}" };
    match after.chars().next() {
        None => {}
        Some('.') if is_only_extensions(after) => pattern += after,
        Some(separator) => {
            pattern.extend(Some(separator).filter(|letter| !letter.is_alphanumeric()));
            pattern += placeholder;
            pattern += after.rfind('.').filter(|dot| *dot > 0).map_or("", |dot| &after[dot..]);
        }
    }
    Some(pattern)
}

/// Returns where a path has its version: in the file's name, unless that only repeats a folder's.
fn version_span(path: &str) -> Option<Range<usize>> {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let number = |span: &Range<usize>| VersionNumber::in_text(&path[span.clone()]);
    let mut spans = spans_in(path);
    spans.retain(|span| number(span).release[0].as_str().len() <= MAX_DIGITS_OF_MAJOR && is_set_off(path, span));
    let is_whole_folder = |span: &&Range<usize>| {
        path[span.end..].starts_with('/') && (span.start == 0 || path[..span.start].ends_with('/'))
    };
    let in_folder = spans.iter().rfind(is_whole_folder);
    let in_name = spans.iter().rfind(|span| span.end > name_start);
    match (in_folder, in_name) {
        (Some(folder), Some(name)) if number(folder) == number(name) => Some(folder.clone()),
        _ => in_name.or(in_folder).cloned(),
    }
}

/// Whether a number stands as versions do. `event-1.json` and `01_users.json` are more often just counted.
fn is_set_off(path: &str, span: &Range<usize>) -> bool {
    let text = &path[span.clone()];
    let stands_alone = (span.start == 0 || path[..span.start].ends_with(['/', '.']))
        && (span.end == path.len() || path[span.end..].starts_with(['/', '.']));
    stands_alone || text.starts_with(['v', 'V']) || text.contains('.') || text.matches(['-', '_']).count() == 2
}

fn is_only_extensions(text: &str) -> bool {
    // The last one may be anything, as in `.schema.json`.
    let inner = text.rsplit('.').skip(1);
    !text.contains('/') && inner.filter(|extension| !extension.is_empty()).all(is_about_schemas)
}

/// Whether a folder's name or an extension says that it is for schemas.
pub fn is_about_schemas(word: &str) -> bool {
    word.to_lowercase().contains("schema") || PROVIDERS.iter().any(|provider| provider.name() == word)
}
