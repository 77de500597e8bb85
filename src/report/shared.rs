//! What the reports of findings have in common: each cause once, its notes, and the tally.

use super::excerpt;
use super::sentence::{readers, writers};
use super::terminal::printable;
use crate::app::{Assessment, Status};
use crate::model::words::{count, shorten, some_of};
use crate::model::{Finding, HashMap, Location, Severity};
use crate::policy::{Gate, Level, Verdict};
use std::collections::BTreeMap;

const LONGEST_TEXT: usize = 500;

/// The result of `check` or `validate`.
pub struct CheckReport {
    pub outcomes: Vec<Assessment>,
    /// What was compared with; `None` for `validate`.
    pub sources: Option<Vec<String>>,
    /// The findings about waivers.
    pub waivers: Vec<Finding>,
    /// The other findings that are about the whole run.
    pub findings: Vec<Finding>,
    pub gate: Gate,
}

impl CheckReport {
    pub fn fails(&self) -> bool {
        self.outcomes
            .iter()
            .flat_map(|outcome| &outcome.findings)
            .chain(self.about_the_run())
            .any(|finding| self.gate.fails_on(finding))
    }

    pub(super) fn about_the_run(&self) -> impl Iterator<Item = &Finding> {
        self.waivers.iter().chain(&self.findings)
    }

    pub(super) fn causes(&self) -> Vec<Cause<'_>> {
        let mut all = causes(&self.outcomes);
        all.extend(self.about_the_run().map(|finding| Cause { finding, file: None, affects: Vec::new() }));
        all
    }

    /// For a report that lists problems in files. A note on the run itself is none.
    pub(super) fn causes_in_files(&self) -> Vec<Cause<'_>> {
        let is_in_a_file = |cause: &Cause| {
            cause.file.is_some() || cause.finding.location.is_some() || cause.finding.severity != Severity::Note
        };
        self.causes().into_iter().filter(is_in_a_file).collect()
    }

    /// The last line of a report. `paint` styles one verdict's count.
    pub(super) fn summary(&self, paint: impl Fn(SummaryStatus, String) -> String) -> String {
        if self.outcomes.is_empty() {
            return "no schema is staged".into();
        }
        let action = self.sources.as_ref().map_or("validated".into(), |sources| {
            let levels = Level::ALL
                .into_iter()
                .filter(|level| self.outcomes.iter().any(|outcome| outcome.level == Some(*level)));
            if self.outcomes.iter().all(|outcome| outcome.level == Some(Level::None)) {
                return "validated (none)".into();
            }
            format!(
                "checked against {} ({})",
                printable(&some_of(sources.iter().map(|source| spoken(source)))),
                some_of(levels.map(Level::name))
            )
        });
        let mut tally = BTreeMap::new();
        self.outcomes.iter().for_each(|outcome| *tally.entry(SummaryStatus::of(outcome)).or_insert(0) += 1);
        let parts: Vec<_> = tally
            .into_iter()
            .map(|(standing, number)| paint(standing, format!("{number} {}", standing.word())))
            .collect();
        format!("{} {action}: {}", count(self.outcomes.len(), "schema"), parts.join(", "))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SummaryStatus {
    Verdict(Verdict),
    NotCompared,
    Waived,
    Removed,
}

impl SummaryStatus {
    pub fn of(outcome: &Assessment) -> Self {
        match outcome.status {
            Some(Status::Removed) if outcome.verdict == Verdict::Compatible => Self::Removed,
            _ if outcome.is_waived() => Self::Waived,
            _ if outcome.level == Some(Level::None) && outcome.verdict == Verdict::Compatible => Self::NotCompared,
            _ => Self::Verdict(outcome.verdict),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.name(),
            Self::NotCompared => "not compared",
            Self::Waived => "waived",
            Self::Removed => "removed",
        }
    }
}

/// One finding, and the other files that have it through their references.
pub(super) struct Cause<'a> {
    pub finding: &'a Finding,
    /// The file whose result it is taken from.
    pub file: Option<&'a str>,
    pub affects: Vec<&'a str>,
}

pub(super) fn causes<'a>(outcomes: impl IntoIterator<Item = &'a Assessment>) -> Vec<Cause<'a>> {
    let mut causes: Vec<Cause> = Vec::new();
    let mut seen = HashMap::default();
    for outcome in outcomes {
        let mut repeats = HashMap::default();
        for finding in &outcome.findings {
            // A message may name the way from each file, so findings with a place are told apart without it.
            let location = finding.location.as_ref().map(|location| (&location.source.name, location.span));
            let message = finding.location.is_none().then_some(&finding.message);
            let key = (
                finding.rule.code,
                finding.direction,
                finding.severity == Severity::Note,
                location,
                finding.previous.as_ref().map(|location| location.span),
                message,
            );
            let repeat = *repeats.entry(key).and_modify(|repeat| *repeat += 1).or_insert(0);
            let index = *seen.entry((key, repeat)).or_insert(causes.len());
            if index == causes.len() {
                causes.push(Cause { finding, file: Some(&outcome.file), affects: Vec::new() });
            }
            // The file that holds the cause has the smallest example, unless only its users can show one.
            let is_own = location.is_none_or(|(name, _)| *name == outcome.file);
            let has_example = finding.example.is_some();
            let had_example = causes[index].finding.example.is_some();
            if (has_example && !had_example) || (is_own && has_example == had_example) {
                causes[index].finding = finding;
            }
            if !is_own && causes[index].affects.last() != Some(&outcome.file.as_str()) {
                causes[index].affects.push(&outcome.file);
            }
        }
    }
    causes
}

impl Cause<'_> {
    /// Each with its name, in words that cannot drive a terminal.
    pub fn notes(&self, in_full: bool) -> Vec<(&'static str, String)> {
        let (Self { finding, affects, .. }, mut notes) = (self, Vec::new());
        if let Some(previous) = &finding.previous {
            let revision = finding
                .against
                .as_deref()
                .filter(|label| label.starts_with("git:"))
                .map(|label| format!(" in {}", spoken(label)));
            notes.push(("before", text(&(position(previous) + &revision.unwrap_or_default()))));
        }
        if let Some((example, direction)) = finding.example.as_ref().zip(finding.direction) {
            let json = if in_full { example.json.to_string() } else { excerpt::message(&example.json, &example.focus) };
            let message = example.message.as_ref().map_or(String::new(), |name| format!("{name} "));
            notes.push(("example", printable(&format!("{} send {message}{json}", writers(finding.flow, direction)))));
            notes.extend(
                example
                    .outcome
                    .as_ref()
                    .map(|outcome| ("result", text(&format!("{} {outcome}", readers(finding.flow, direction))))),
            );
        }
        if !affects.is_empty() {
            notes.push(("affects", printable(&if in_full { affects.join(", ") } else { some_of(affects) })));
        }
        notes.extend(finding.path.as_ref().filter(|_| in_full).map(|path| ("path", text(path))));
        notes.push(
            finding.waived.as_ref().map_or_else(|| ("fix", text(finding.advice())), |reason| ("waived", text(reason))),
        );
        notes
    }
}

fn position(location: &Location) -> String {
    let (line, column) = location.line_and_column();
    format!("{}:{line}:{column}", location.source.name)
}

/// A source as a person would say it.
pub(super) fn spoken(label: &str) -> String {
    match label.strip_prefix("git:") {
        Some("...") => "the merge base with the main branch".into(),
        Some(revision) => {
            revision.strip_suffix("...").map_or(revision.into(), |branch| format!("the merge base with {branch}"))
        }
        None => label.strip_prefix("registry:").unwrap_or(label).into(),
    }
}

pub(super) fn text(users: &str) -> String {
    printable(&shorten(users, LONGEST_TEXT))
}
