//! Reports for CI systems. Their paths start at the top of the repository.

pub mod github;
pub mod gitlab;
pub mod junit;
pub mod markdown;
pub mod sarif;

use super::shared::{Cause, CheckReport, text};
use crate::format::hashes::sha256;
use crate::model::{Finding, HashMap, Location, Severity, Span};
use crate::workspace::PathDisplay;
use crate::workspace::paths::PROJECT_FILE;

/// A finding as an annotation.
struct Mark<'a> {
    finding: &'a Finding,
    /// As it counts in this run: a warning that fails it is an error.
    severity: Severity,
    file: String,
    /// Lines and columns from 1. The end is one past the last character.
    start: (usize, usize),
    end: (usize, usize),
    message: String,
    notes: Vec<(&'static str, String)>,
    /// It has no line in it, so it survives edits around the finding.
    fingerprint: String,
}

impl Mark<'_> {
    fn whole_text(&self) -> String {
        self.notes.iter().fold(self.message.clone(), |text, (name, note)| format!("{text}\n{name}: {note}"))
    }
}

fn marks<'a>(judged: &CheckReport, causes: Vec<Cause<'a>>, names: &PathDisplay) -> Vec<Mark<'a>> {
    let mut repeats = HashMap::default();
    let mark = |cause: Cause<'a>| {
        let (finding, location) = (cause.finding, cause.finding.location.as_ref());
        let file =
            names.in_repository(location.map(|location| &*location.source.name).or(cause.file).unwrap_or(PROJECT_FILE));
        let affects: Vec<String> = cause.affects.iter().map(|name| names.in_repository(name)).collect();
        let sentence = super::sentence(finding);
        let about = finding.path.as_ref().unwrap_or(&sentence);
        let identity =
            [finding.rule.code, &file, about, finding.direction.map_or("", |direction| direction.name())].join("\n");
        let repeat = *repeats.entry(identity.clone()).and_modify(|repeat| *repeat += 1).or_insert(0);
        let end = |location: &Location| {
            location.source.at(Span::new(location.span.end(), location.span.end())).line_and_column()
        };
        // These two name a file in their words.
        let from_top = |words: &str, shown: Option<&str>| {
            shown
                .and_then(|shown| Some(names.in_repository(shown) + words.strip_prefix(shown)?))
                .unwrap_or(words.into())
        };
        let message = text(&from_top(&sentence, cause.file.filter(|_| location.is_none())));
        let mut notes = Cause { affects: affects.iter().map(String::as_str).collect(), ..cause }.notes(false);
        let earlier = finding
            .previous
            .as_ref()
            .map(|location| &*location.source.name)
            .filter(|_| finding.against.as_ref().is_none_or(|label| !label.starts_with("registry:")));
        notes
            .iter_mut()
            .filter(|(name, _)| *name == "before")
            .for_each(|(_, note)| *note = text(&from_top(note, earlier)));
        Mark {
            finding,
            severity: if judged.gate.fails_on(finding) { Severity::Error } else { finding.severity },
            file,
            start: location.map_or((1, 1), Location::line_and_column),
            end: location.map_or((1, 1), end),
            message,
            notes,
            fingerprint: sha256(format!("{identity}\n{repeat}")),
        }
    };
    let mut marks: Vec<_> = causes.into_iter().map(mark).collect();
    // A system that shows only the first few then shows the errors.
    marks.sort_by_key(|mark| mark.severity);
    marks
}
