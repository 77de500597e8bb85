//! Tells from a path alone that a file looks like one version of a schema, and which pattern would say so.

use super::number::{VersionNumber, spans_in};
use crate::format::PROVIDERS;
use std::ops::Range;

/// A longer first number is more likely a year, a port or a status.
const MAX_DIGITS_OF_MAJOR: usize = 2;

/// A pattern for `versions` that matches a path, and the like of it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub struct Guess {
    pub pattern: String,
    /// Such numbers, as in `event-1.json`, more often count different schemas. The files' content must tell.
    pub is_doubtful: bool,
}

/// `path` starts at the project's folder.
pub fn guess(path: &str) -> Option<Guess> {
    // These would be read as placeholders.
    if path.contains(['{', '}', '*']) {
        return None;
    }
    let version = version_span(path)?;
    let spelling = &path[version.clone()];
    let is_bare = spelling.bytes().all(|byte| byte.is_ascii_digit());
    let (start, has_name) = pattern_before(&path[..version.start], &path[version.end..], spelling);
    let prefix = if spelling.starts_with(['v', 'V']) { &spelling[..1] } else { "" };
    let end = pattern_after(&path[version.end..], if has_name { "{file}" } else { "{name}" });
    Some(Guess {
        pattern: format!("{start}{prefix}{{version}}{end}"),
        is_doubtful: is_bare && !stands_alone(path, &version),
    })
}

/// Returns the part of a pattern for what comes before the version, and whether it has `{name}`.
fn pattern_before(before: &str, after: &str, version: &str) -> (String, bool) {
    let (folders, name_start) = before.split_at(before.rfind('/').map_or(0, |slash| slash + 1));
    let mut folders: Vec<&str> = folders.split_terminator('/').collect();
    // A folder such as `jsonschema`, right above the versions, says nothing about the line.
    let is_file_name = name_start.is_empty() && !after.contains('/');
    let inner = folders.len() > 1 && is_file_name;
    let inner = folders.pop_if(|folder| inner && is_about_schemas(folder));
    let fixed_count = match folders.iter().position(|folder| is_about_schemas(folder)) {
        Some(position) => position + 1,
        // A bare number may mean something else in another folder.
        None if version.bytes().all(|byte| byte.is_ascii_digit()) => folders.len().min(1),
        None => 0,
    };
    let mut pattern: String = folders[..fixed_count].iter().map(|folder| format!("{folder}/")).collect();
    let has_name = fixed_count < folders.len() || !name_start.is_empty();
    if has_name {
        pattern += "{name}";
        pattern.extend(before.chars().next_back().filter(|letter| !letter.is_alphanumeric()));
    }
    pattern.extend(inner.map(|folder| format!("{folder}/")));
    (pattern, has_name)
}

/// Returns the part of a pattern for what follows the version.
fn pattern_after(after: &str, placeholder: &str) -> String {
    let Some(first) = after.chars().next() else { return String::new() };
    if first == '.' && is_only_extensions(after) {
        return after.to_owned();
    }
    let separator = if first.is_alphanumeric() { "" } else { &after[..first.len_utf8()] };
    let extension = after.rfind('.').filter(|dot| *dot > 0).map_or("", |dot| &after[dot..]);
    [separator, placeholder, extension].concat()
}

/// Returns where a path has its version: in the file's name, unless that only repeats its folder's.
fn version_span(path: &str) -> Option<Range<usize>> {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let number = |span: &Range<usize>| VersionNumber::in_text(&path[span.clone()]);
    let mut spans = spans_in(path);
    spans.retain(|span| number(span).is_date() || number(span).major_part().len() <= MAX_DIGITS_OF_MAJOR);
    let is_plain = |span: &&Range<usize>| stands_alone(path, span) || is_spelt_as_version(&path[(*span).clone()]);
    let in_folder = spans.iter().filter(is_plain).rfind(|span| path[span.end..].starts_with('/'));
    let mut in_name = spans.iter().filter(|span| span.end > name_start);
    if let Some(folder) = in_folder.filter(|folder| folder.end + 1 == name_start)
        && in_name.clone().any(|span| number(span) == number(folder))
    {
        return Some(folder.clone());
    }
    let ends_the_name = |span: &&Range<usize>| span.start > name_start && is_only_extensions(&path[span.end..]);
    in_name.clone().rfind(is_plain).or(in_folder).or_else(|| in_name.rfind(ends_the_name)).cloned()
}

/// Whether a number is a whole folder's or file's name, or stands between dots.
fn stands_alone(path: &str, span: &Range<usize>) -> bool {
    (span.start == 0 || path[..span.start].ends_with(['/', '.']))
        && (span.end == path.len() || path[span.end..].starts_with(['/', '.']))
}

fn is_spelt_as_version(text: &str) -> bool {
    text.starts_with(['v', 'V']) || text.contains('.') || text.matches(['-', '_']).count() == 2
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
