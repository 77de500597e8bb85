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
    /// The path less its version and its extension; and the same less the version that the file's name repeats. Two
    /// files that share one of these are in one line.
    pub line_keys: [PathBuf; 2],
    /// The innermost folder that holds the whole line.
    pub folder: PathBuf,
    /// The line's name, from the parts of the path that the pattern leaves open.
    pub name: String,
    pub number: VersionNumber,
}

impl VersionedPath {
    pub fn is_in_line_of(&self, other: &Self) -> bool {
        self.line_keys.iter().any(|key| other.line_keys.contains(key))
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
        let is_in_folder_name = relative[versions[0].end..].contains('/');
        let without_repeat = |text: &str| {
            let (folders, file) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
            if is_in_folder_name { folders.to_owned() + &number.remove_from(file) } else { text.to_owned() }
        };
        let within_stem = |span: &Range<usize>| span.start.min(stem.len())..span.end.min(stem.len());
        let key = versions.iter().rev().fold(stem.to_owned(), |key, span| {
            let span = span.start.min(key.len())..span.end.min(key.len());
            number::cut(&key, span)
        });
        let open_parts: Vec<&str> = spans(Group::Name).iter().map(|span| &stem[within_stem(span)]).collect();
        let name = if open_parts.concat().is_empty() { key.clone() } else { open_parts.join("/") };
        Some(VersionedPath {
            line_keys: [self.root.join(&key), self.root.join(without_repeat(&key))],
            folder: self.root.join(&relative[..relative[..versions[0].start].rfind('/').unwrap_or(0)]),
            name: dotted(&without_repeat(&name)),
            number,
        })
    }
}

/// Joins a path's segments with dots. A file that is named after its folder counts once.
fn dotted(path: &str) -> String {
    let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    segments.dedup();
    if segments.is_empty() { "schema".into() } else { segments.join(".") }
}
