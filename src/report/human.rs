//! Reports for a person.

use super::causes::{Cause, Detail, causes, causes_of_run};
use super::excerpt;
use super::sentence::sentence;
use super::summary::{SummaryStatus, in_words, summary};
use super::terminal::{BAD, DOUBTFUL, GOOD, OutputStyle, STRONG, brief, printable};
use crate::app::assessment::{Assessment, Status};
use crate::app::init::Started;
use crate::app::inspect::{Digest, Inspected};
use crate::app::run_report::RunReport;
use crate::model::words::some_of;
use crate::model::{Change, ChangeKind, Directions, Severity};
use crate::policy::Verdict;
use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use std::fmt::Write;

pub fn run(report: &RunReport, look: OutputStyle) -> String {
    let mut out = rendered(causes_of_run(report), look);
    if look.quiet {
        return out;
    }
    for outcome in report.assessments.iter().filter(|outcome| look.verbose || outcome.moved_from.is_some()) {
        let moved = outcome.moved_from.as_ref().map_or(String::new(), |from| format!(" (moved from {from})"));
        let _ =
            writeln!(out, "{}", printable(&format!("{}{moved}: {}", outcome.file, SummaryStatus::of(outcome).word())));
    }
    let style = |status| match status {
        SummaryStatus::Verdict(Verdict::Invalid | Verdict::Breaking) => BAD,
        SummaryStatus::Verdict(Verdict::Undecided)
        | SummaryStatus::NotCompared
        | SummaryStatus::Waived
        | SummaryStatus::Removed => DOUBTFUL,
        SummaryStatus::Verdict(_) => GOOD,
    };
    out + &summary(report, |status, words| look.paint(style(status), words)) + "\n"
}

pub fn started(Started { file, formats, against, excluded }: &Started) -> String {
    let found = some_of(formats.iter().map(|(format, number)| format!("{number} {format}")));
    let mut lines =
        vec![format!("wrote {file}"), format!("schemas: {}", if found.is_empty() { "none yet" } else { &found })];
    lines.extend((!excluded.is_empty()).then(|| format!("excluded: {}", excluded.join(", "))));
    lines.push(against.as_ref().map_or("no main branch was found, so set `against` in it".into(), |source| {
        format!("baseline: {}", in_words(source))
    }));
    lines.push("next: `schemactl check`; for a commit hook, `schemactl check --staged`".into());
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// The findings of invalid files alone, for commands whose result is something else.
pub fn faults<'a>(outcomes: impl IntoIterator<Item = &'a Assessment>, look: OutputStyle) -> String {
    let invalid = outcomes.into_iter().filter(|outcome| outcome.verdict == Verdict::Invalid);
    findings(invalid, OutputStyle { quiet: true, ..look })
}

pub fn diff(outcomes: &[Assessment], look: OutputStyle) -> String {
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
            out.extend(outcome.findings.iter().map(|finding| format!("  ? {}\n", brief(&sentence(finding)))));
        }
    }
    out
}

pub(super) fn change_line(change: &Change, look: OutputStyle) -> String {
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
    format!("  {} {}: {}{tags}\n", look.paint(style, sign), brief(&change.path), brief(&change.message))
}

pub fn hashes(inspected: &[Inspected<Digest>], look: OutputStyle) -> String {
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

pub(super) fn findings<'a>(outcomes: impl IntoIterator<Item = &'a Assessment>, look: OutputStyle) -> String {
    rendered(causes(outcomes), look)
}

fn rendered(causes: Vec<Cause>, look: OutputStyle) -> String {
    causes
        .iter()
        .filter(|cause| !look.quiet || cause.finding.fails_run)
        .map(|cause| render(cause, look) + "\n\n")
        .collect()
}

fn render(cause: &Cause, look: OutputStyle) -> String {
    let finding = cause.finding;
    let level = match finding.severity {
        Severity::Error => annotate_snippets::Level::ERROR,
        Severity::Warning => annotate_snippets::Level::WARNING,
        Severity::Note => annotate_snippets::Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(brief(&sentence(finding))).id(finding.rule.code));
    let against = finding.against.as_ref().map(in_words);
    let mut heading = None;
    if let Some(location) = &finding.location {
        let (line, column) = location.line_and_column();
        let (source, mark) = excerpt::line(location);
        let file = printable(&location.source.name);
        // The library takes the column from the excerpt, which may have lost its start.
        let shown = source[..mark.start].chars().count() + 1;
        heading = Some([shown, column].map(|column| format!("{file}:{line}:{column}\n")));
        let label =
            finding.label.as_ref().zip(against).map(|(label, against)| brief(&format!("{label} since {against}")));
        let mark = AnnotationKind::Primary.span(mark).label(label);
        group = group.element(Snippet::source(source).path(file).line_start(line).annotation(mark));
    }
    let notes = cause
        .notes(if look.verbose { Detail::Full } else { Detail::Brief }, &str::to_owned)
        .into_iter()
        .map(|note| annotate_snippets::Level::NOTE.with_name(note.name).message(note.text()));
    let renderer = if look.colour { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(1000).render(&[group.elements(notes)]);
    match heading {
        Some([shown, real]) => rendered.replacen(&shown, &real, 1),
        None => rendered,
    }
}
