//! A pattern of the project key `versions`, such as `schemas/{name}/jsonschema/{version}`.

use super::number::{self, PRERELEASE_WORDS, VersionNumber};
use crate::format::PROVIDERS;
use crate::workspace::has_known_extension;
use crate::workspace::paths::with_slashes;
use anyhow::{Context, Result, ensure};
use regex_automata::meta::Regex;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// It may stand before an extension, and is no part of a name.
const SCHEMA_MARK: &str = ".schema";

pub struct VersionPattern {
    root: PathBuf,
    regex: Regex,
    /// What each group of the regular expression matches.
    groups: Vec<Group>,
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Version,
    Name,
}

/// What a file's path says of its version.
#[derive(Clone)]
pub struct VersionedPath {
    /// The path less its extension, and less the version where the pattern has it.
    without_version: PathBuf,
    /// The same, less the version where the file's name repeats it.
    without_repeated_version: PathBuf,
    /// The innermost folder that holds the whole line.
    pub folder: PathBuf,
    /// The line's name, from the parts of the path that the pattern leaves open.
    pub name: String,
    pub number: VersionNumber,
}

impl VersionedPath {
    /// Two files that share a key are in one line. There are two, since a number in a file's name may repeat the version,
    /// as in `v2/order_v2.json`, or may only happen to equal it, as in `v1/oauth_v1.json` before `v2/oauth_v1.json`.
    pub fn line_keys(&self) -> [&PathBuf; 2] {
        [&self.without_version, &self.without_repeated_version]
    }

    /// Returns the line's first version, if `path` is that: the same path without a number, as `order.avsc` is before
    /// `order_v2.avsc`.
    pub fn unnumbered_first(&self, path: &Path) -> Option<Self> {
        let first = VersionNumber::in_text(if self.number.is_lone() { "1" } else { "1.0" });
        let is_first =
            self.number.major_part() != "1" && self.number > first && self.line_keys().contains(&&line_key_of(path));
        is_first.then(|| Self { number: first, ..self.clone() })
    }

    /// Two versions of one line are two files, however alike they are. Neither has moved to the other's place.
    pub fn is_another_version_of(&self, other: &Self) -> bool {
        self.is_in_line_of(other) && self.number != other.number
    }

    pub fn is_in_line_of(&self, other: &Self) -> bool {
        self.line_keys().iter().any(|key| other.line_keys().contains(key))
    }
}

/// Returns the key of the line that a path without a version would start.
pub fn line_key_of(path: &Path) -> PathBuf {
    let stem = if has_known_extension(path) { path.with_extension("") } else { path.to_owned() };
    if stem.to_string_lossy().ends_with(SCHEMA_MARK) { stem.with_extension("") } else { stem }
}

impl VersionPattern {
    pub fn new(root: &Path, pattern: &str) -> Result<Self> {
        ensure!(
            pattern.contains("{version}"),
            "a pattern needs `{{version}}`, as in \"schemas/{{name}}/{{version}}.json\""
        );
        let words = PRERELEASE_WORDS.join("|");
        let digits = format!(r"[0-9]+(?:[._/-][0-9]+)*(?:[._-]?(?i-u:{words})(?:[._-]?[0-9]+)?)?(?:\+[0-9A-Za-z-]+)?");
        let mut regex = String::from("(?s)^");
        let mut groups = Vec::new();
        let (mut rest, ending) = split_ending(pattern.trim_start_matches("./").trim_matches('/'));
        while let Some(start) = rest.find(['{', '*']) {
            let literal = &rest[..start];
            rest = &rest[start..];
            // A `v` before the placeholder is a part of the version, which then must have it.
            let prefix = if rest.starts_with("{version}") { literal.strip_suffix(['v', 'V']) } else { None };
            regex += &regex_syntax::escape(prefix.unwrap_or(literal));
            let version = format!("({}{digits})", prefix.map_or("[vV]?", |before| &literal[before.len()..]));
            let (length, expression, group) = if rest.starts_with("{version}") {
                ("{version}".len(), &*version, Group::Version)
            } else if rest.starts_with('{') {
                (rest.find('}').context("a `{` is not closed")? + 1, "(.+?)", Group::Name)
            } else if rest.starts_with("**/") {
                (3, "(?:(.+?)/)??", Group::Name)
            } else if rest.starts_with("**") {
                (2, "(.*?)", Group::Name)
            } else {
                (1, "([^/]*?)", Group::Name)
            };
            regex += expression;
            groups.push(group);
            rest = &rest[length..];
        }
        regex += &regex_syntax::escape(rest);
        regex += &ending;
        groups.push(Group::Name);
        Ok(Self { root: root.to_owned(), regex: Regex::new(&regex).context("this pattern is too long")?, groups })
    }

    /// Returns what an absolute path says, if it matches.
    pub fn read(&self, path: &Path) -> Option<VersionedPath> {
        let relative = with_slashes(path.strip_prefix(&self.root).ok()?);
        let mut captures = self.regex.create_captures();
        self.regex.captures(&relative, &mut captures);
        let spans = |wanted: Group| -> Vec<Range<usize>> {
            let positions = (1..).zip(&self.groups).filter(|(_, group)| **group == wanted);
            positions.filter_map(|(position, _)| Some(captures.get_group(position)?.range())).collect()
        };
        let versions = spans(Group::Version);
        let number = VersionNumber::in_text(&relative[versions.first()?.clone()]);
        if versions.iter().any(|span| VersionNumber::in_text(&relative[span.clone()]) != number) {
            return None;
        }

        // The extension is no part of a line's name, so that a team can go from JSON to YAML.
        let extension_start = relative.rfind('.').filter(|_| has_known_extension(path)).unwrap_or(relative.len());
        let stem = relative[..extension_start].trim_end_matches(SCHEMA_MARK);
        let key = without_spans(stem, &versions);
        let open_parts: Vec<&str> = spans(Group::Name).iter().map(|span| &stem[clipped(span, stem)]).collect();
        let name = if open_parts.concat().is_empty() { key.clone() } else { open_parts.join("/") };

        let is_in_folder_name = relative[versions[0].end..].contains('/');
        let without_repeat =
            |path: &str| if is_in_folder_name { without_version_in_file_name(path, &number) } else { path.to_owned() };
        let folder_end = relative[..versions[0].start].rfind('/').unwrap_or(0);
        Some(VersionedPath {
            without_version: self.root.join(&key),
            without_repeated_version: self.root.join(without_repeat(&key)),
            folder: self.root.join(&relative[..folder_end]),
            name: dotted(&without_repeat(&name)),
            number,
        })
    }
}

/// Splits the extension off a pattern. Returns the rest, and an expression for how a path may end, with one group.
fn split_ending(pattern: &str) -> (&str, String) {
    for provider in PROVIDERS {
        // A format's syntaxes stand for each other, so that no version is missed for being in YAML.
        let extensions = [provider.extensions(), provider.shared_extensions()].concat();
        let rest = extensions.iter().find_map(|extension| pattern.strip_suffix(extension)?.strip_suffix('.'));
        let is_own_format = provider.extensions().iter().any(|extension| pattern.ends_with(extension));
        if let Some(rest) = rest.filter(|_| is_own_format || extensions.contains(&"yaml")) {
            return (
                rest.trim_end_matches(SCHEMA_MARK),
                format!(r"(?:\{SCHEMA_MARK})?\.(?i-u:{})()$", extensions.join("|")),
            );
        }
    }
    // It may leave out the extension, or end at a folder.
    (pattern, r"(?:\.[A-Za-z][^/]*|/(.+))?$".into())
}

/// Returns the part of a span that lies within a text.
fn clipped(span: &Range<usize>, text: &str) -> Range<usize> {
    span.start.min(text.len())..span.end.min(text.len())
}

fn without_spans(path: &str, spans: &[Range<usize>]) -> String {
    let mut rest = path.to_owned();
    for span in spans.iter().rev() {
        rest = number::cut(&rest, clipped(span, &rest));
    }
    rest
}

fn without_version_in_file_name(path: &str, number: &VersionNumber) -> String {
    let (folders, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    folders.to_owned() + &number.remove_even_if_bare(file)
}

/// Joins a path's segments with dots. A file that is named after its folder counts once.
fn dotted(path: &str) -> String {
    let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    segments.dedup();
    if segments.is_empty() { "schema".into() } else { segments.join(".") }
}
