//! Reports for a person.

use super::excerpt;
use super::terminal::{BAD, DOUBTFUL, GOOD, Look, STRONG, printable};
use crate::app::inspect::{Digest, Inspected};
use crate::app::{Outcome, Status};
use crate::model::words::{count, shorten, some_of};
use crate::model::{Change, ChangeKind, Directions, Finding, HashMap, Place, Severity};
use crate::policy::{Gate, Level, Verdict};
use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use std::fmt::Write;

const LONGEST_TEXT: usize = 500;

pub fn validation(outcomes: &[Outcome], gate: Gate, look: Look) -> String {
    findings(outcomes, gate, look) + &summary(outcomes, "validated", look)
}

pub fn check(outcomes: &[Outcome], sources: &[String], gate: Gate, look: Look) -> String {
    let sources = printable(&some_of(sources.iter().map(|source| spoken(source))));
    let mut levels = Level::ALL.to_vec();
    levels.retain(|level| outcomes.iter().any(|outcome| outcome.level == Some(*level)));
    let levels = some_of(levels.into_iter().map(Level::name));
    findings(outcomes, gate, look) + &summary(outcomes, &format!("checked against {sources} ({levels})"), look)
}

/// The findings of invalid files alone, for commands whose result is something else.
pub fn faults<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, look: Look) -> String {
    let invalid = outcomes.into_iter().filter(|outcome| outcome.verdict == Verdict::Invalid);
    findings(invalid, Gate::default(), Look { quiet: true, ..look })
}

pub fn diff(outcomes: &[Outcome], look: Look) -> String {
    let mut out = faults(outcomes, look);
    for outcome in outcomes {
        let note = match (outcome.status, &outcome.moved_from) {
            (Some(Status::Added), _) => " (new file)".into(),
            (Some(Status::Removed), _) => " (file removed)".into(),
            (Some(_), Some(from)) => format!(" (moved from {})", printable(from)),
            (Some(Status::Changed), None) => String::new(),
            (Some(Status::Unchanged), None) if look.verbose => " (unchanged)".into(),
            _ => continue,
        };
        let _ = writeln!(out, "{}{note}", look.paint(STRONG, printable(&outcome.file)));
        outcome.changes.iter().for_each(|change| out.push_str(&change_line(change, look)));
        if outcome.changes.is_empty() && outcome.verdict == Verdict::Undecided {
            out.extend(outcome.findings.iter().map(|finding| format!("  ? {}\n", text(&finding.message))));
        }
    }
    out
}

pub(super) fn change_line(change: &Change, look: Look) -> String {
    let (style, sign) = match change.kind {
        ChangeKind::Added => (GOOD, '+'),
        ChangeKind::Removed => (BAD, '-'),
        ChangeKind::Changed => (DOUBTFUL, '~'),
    };
    let tag = |style, lead: &str, directions: Directions| match directions
        .iter()
        .map(|direction| direction.name())
        .collect::<Vec<_>>()
    {
        names if names.is_empty() => String::new(),
        names => format!("  {}", look.paint(style, format!("[{lead} {}]", names.join(" and ")))),
    };
    let tags = tag(BAD, "breaks", change.breaks) + &tag(DOUBTFUL, "may break", change.undecided);
    format!("  {} {}: {}{tags}\n", look.paint(style, sign), text(&change.path), text(&change.message))
}

pub fn hashes(inspected: &[Inspected<Digest>], look: Look) -> String {
    let mut out = faults(inspected.iter().map(|(outcome, _)| outcome), look);
    for (outcome, digest) in inspected {
        let Some(Digest { hashes, fingerprints }) = digest else { continue };
        let common =
            [("content", &hashes.content), ("normalized", &hashes.normalized), ("canonical", &hashes.canonical)];
        let own = fingerprints.iter().map(|(name, value)| (format!("{}.{name}", outcome.format), value));
        let _ = writeln!(out, "{}", look.paint(STRONG, printable(&outcome.file)));
        for (name, value) in common.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(own) {
            let _ = writeln!(out, "  {name:<12} {value}");
        }
    }
    out
}

/// One finding, and every file that has it.
struct Shared<'a> {
    finding: &'a Finding,
    files: Vec<&'a str>,
}

pub(super) fn findings<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, gate: Gate, look: Look) -> String {
    let mut shared: Vec<Shared> = Vec::new();
    let mut seen = HashMap::default();
    for outcome in outcomes {
        let mut repeats = HashMap::default();
        for finding in outcome.findings.iter().filter(|finding| !look.quiet || gate.fails_on(finding)) {
            // A message may name the way from each file, so findings with a place are told apart without it.
            let place = finding.place.as_ref().map(|place| (&place.source.name, place.span));
            let message = finding.place.is_none().then_some(&finding.message);
            let cause = (
                finding.rule.code,
                finding.direction,
                place,
                finding.previous.as_ref().map(|place| place.span),
                message,
            );
            let repeat = *repeats.entry(cause).and_modify(|repeat| *repeat += 1).or_insert(0);
            let index = *seen.entry((cause, repeat)).or_insert(shared.len());
            if index == shared.len() {
                shared.push(Shared { finding, files: Vec::new() });
            }
            // The file that holds the cause has the smallest example.
            if place.is_none_or(|(name, _)| *name == outcome.file) {
                shared[index].finding = finding;
            } else if shared[index].files.last() != Some(&outcome.file.as_str()) {
                shared[index].files.push(&outcome.file);
            }
        }
    }
    shared.iter().map(|shared| render(shared, look) + "\n\n").collect()
}

fn render(Shared { finding, files }: &Shared, look: Look) -> String {
    let level = match finding.severity {
        Severity::Error => annotate_snippets::Level::ERROR,
        Severity::Warning => annotate_snippets::Level::WARNING,
        Severity::Note => annotate_snippets::Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(text(&finding.message)).id(finding.rule.code));
    let against = finding.against.as_deref().map(spoken);
    let mut heading = None;
    if let Some(place) = &finding.place {
        let (line, column) = place.line_and_column();
        let (source, mark) = excerpt::line(place);
        let file = printable(&place.source.name);
        // The library takes the column from the excerpt, which may have lost its start.
        let shown = source[..mark.start].chars().count() + 1;
        heading = Some([shown, column].map(|column| format!("{file}:{line}:{column}\n")));
        let label =
            finding.label.as_ref().zip(against).map(|(label, against)| text(&format!("{label} since {against}")));
        let mark = AnnotationKind::Primary.span(mark).label(label);
        group = group.element(Snippet::source(source).path(file).line_start(line).annotation(mark));
    }
    let mut notes = Vec::new();
    if let Some(previous) = &finding.previous {
        let is_revision = finding.against.as_deref().is_some_and(|label| label.starts_with("git:"));
        let revision = against.filter(|_| is_revision).map_or(String::new(), |revision| format!(" in {revision}"));
        notes.push(("before", text(&(position(previous) + &revision))));
    }
    if let Some((example, direction)) = finding.example.as_ref().zip(finding.direction) {
        let json =
            if look.verbose { example.json.to_string() } else { excerpt::message(&example.json, &example.focus) };
        let message = example.message.as_ref().map_or(String::new(), |name| format!("{name} "));
        notes.push(("example", printable(&format!("{} writers send {message}{json}", direction.writer()))));
        notes.extend(
            example
                .outcome
                .as_ref()
                .map(|outcome| ("result", text(&format!("{} readers {outcome}", direction.reader())))),
        );
    }
    if !files.is_empty() {
        notes.push(("affects", printable(&if look.verbose { files.join(", ") } else { some_of(files) })));
    }
    notes.push(("fix", text(finding.advice())));
    let notes = notes.into_iter().map(|(name, note)| annotate_snippets::Level::NOTE.with_name(name).message(note));
    let renderer = if look.colour { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(1000).render(&[group.elements(notes)]);
    match heading {
        Some([shown, real]) => rendered.replacen(&shown, &real, 1),
        None => rendered,
    }
}

fn summary(outcomes: &[Outcome], action: &str, look: Look) -> String {
    let mut out = String::new();
    if look.quiet {
        return out;
    }
    let word = |outcome: &Outcome| match outcome.status {
        Some(Status::Removed) if outcome.verdict == Verdict::Compatible => (true, outcome.verdict, "removed"),
        _ => (false, outcome.verdict, outcome.verdict.name()),
    };
    let mut tally = std::collections::BTreeMap::new();
    for outcome in outcomes {
        *tally.entry(word(outcome)).or_insert(0) += 1;
        if look.verbose || outcome.moved_from.is_some() {
            let moved = outcome.moved_from.as_ref().map_or(String::new(), |from| format!(" (moved from {from})"));
            let _ = writeln!(out, "{}", printable(&format!("{}{moved}: {}", outcome.file, word(outcome).2)));
        }
    }
    let parts = tally.into_iter().map(|((removed, verdict, word), number)| {
        let style = match verdict {
            Verdict::Invalid | Verdict::Breaking => BAD,
            _ if removed || verdict == Verdict::Undecided => DOUBTFUL,
            _ => GOOD,
        };
        look.paint(style, format!("{number} {word}"))
    });
    let _ = writeln!(out, "{} {action}: {}", count(outcomes.len(), "schema"), parts.collect::<Vec<_>>().join(", "));
    out
}

fn position(place: &Place) -> String {
    let (line, column) = place.line_and_column();
    format!("{}:{line}:{column}", place.source.name)
}

/// A source as a person would say it.
fn spoken(label: &str) -> &str {
    label.strip_prefix("git:").or(label.strip_prefix("registry:")).unwrap_or(label)
}

fn text(users: &str) -> String {
    printable(&shorten(users, LONGEST_TEXT))
}
