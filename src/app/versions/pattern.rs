//! A pattern of the project key `versions`, such as `schemas/{name}/jsonschema/{version}`.

use super::number::{self, PRERELEASE_WORDS, VersionNumber};
use crate::workspace::has_known_extension;
use crate::workspace::paths::with_slashes;
use anyhow::{Context, Result, ensure};
use regex_automata::meta::Regex;
use std::ops::Range;
use std::path::{Path, PathBuf};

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

    pub fn is_in_line_of(&self, other: &Self) -> bool {
        self.line_keys().iter().any(|key| other.line_keys().contains(key))
    }
}

impl VersionPattern {
    pub fn new(root: &Path, pattern: &str) -> Result<Self> {
        ensure!(
            pattern.contains("{version}"),
            "a pattern needs `{{version}}`, as in \"schemas/{{name}}/{{version}}.json\""
        );
        let words = PRERELEASE_WORDS.join("|");
        let version = format!("([vV]?[0-9]+(?:[._/-][0-9]+)*(?:[._-]?(?i-u:{words})(?:[._-]?[0-9]+)?)?)");
        let mut regex = String::from("(?s)^");
        let mut groups = Vec::new();
        let mut rest = pattern.trim_start_matches("./").trim_matches('/');
        while let Some(start) = rest.find(['{', '*']) {
            regex += &regex_syntax::escape(&rest[..start]);
            rest = &rest[start..];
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
        // A pattern may leave out the extension, or end at a folder.
        regex += r"(?:\.[A-Za-z][^/]*|/(.+))?$";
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
        let stem = &relative[..extension_start];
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
    folders.to_owned() + &number.remove_from(file)
}

/// Joins a path's segments with dots. A file that is named after its folder counts once.
fn dotted(path: &str) -> String {
    let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    segments.dedup();
    if segments.is_empty() { "schema".into() } else { segments.join(".") }
}
