//! `diff`'s report for a person. A change in a shared file is listed once, and its other users say where.

use super::human::faults;
use super::sentence::sentence;
use super::terminal::{BAD, DOUBTFUL, GOOD, OutputStyle, STRONG, brief, printable};
use crate::app::assessment::{Assessment, Status};
use crate::model::words::count;
use crate::model::{Change, ChangeKind, Directions, HashMap, Span};
use crate::policy::Verdict;
use std::fmt::Write;

/// Lists the changes of each file.
pub fn render(assessments: &[Assessment], style: OutputStyle) -> String {
    let mut out = faults(assessments, style);
    let owners = owners(assessments);
    for assessment in assessments {
        let note = match (assessment.status, &assessment.moved_from) {
            (Some(Status::Added), _) => " (new file)".into(),
            (Some(Status::Removed), _) => " (file removed)".into(),
            (Some(_), Some(from)) => format!(" (moved from {})", printable(from)),
            (Some(Status::Changed), None) => String::new(),
            (Some(Status::Unchanged), None) if style.verbose => " (unchanged)".into(),
            _ => continue,
        };
        let _ = writeln!(out, "{}{note}", style.paint(STRONG, printable(&assessment.file)));
        let mut inherited = Vec::new();
        for change in &assessment.changes {
            match &owners[&change_key(change)].file {
                owner if *owner == assessment.file => out.push_str(&change_line(change, style)),
                owner => inherit(&mut inherited, owner, change),
            }
        }
        for Inherited { file, count: number, breaks, undecided } in inherited {
            let sign = style.paint(DOUBTFUL, '~');
            let tags = tags(breaks, undecided, style);
            let _ = writeln!(out, "  {sign} {} listed under {}{tags}", count(number, "change"), printable(file));
        }
        if assessment.changes.is_empty() && assessment.verdict == Verdict::Undecided {
            out.extend(assessment.findings.iter().map(|finding| format!("  ? {}\n", brief(&sentence(finding)))));
        }
    }
    out
}

pub(super) fn change_line(change: &Change, style: OutputStyle) -> String {
    let (colour, sign) = match change.kind {
        ChangeKind::Added => (GOOD, '+'),
        ChangeKind::Removed => (BAD, '-'),
        ChangeKind::Changed => (DOUBTFUL, '~'),
    };
    let tags = tags(change.breaks, change.undecided, style);
    format!("  {} {}: {}{tags}\n", style.paint(colour, sign), brief(&change.path), brief(&change.message))
}

fn tags(breaks: Directions, undecided: Directions, style: OutputStyle) -> String {
    let tag = |colour, lead: &str, directions: Directions| {
        let names: Vec<&str> = directions.iter().map(|direction| direction.name()).collect();
        if names.is_empty() {
            return String::new();
        }
        format!("  {}", style.paint(colour, format!("[{lead} {}]", names.join(" and "))))
    };
    tag(BAD, "breaks", breaks) + &tag(DOUBTFUL, "may break", undecided)
}

/// What tells a change from others, whichever file it is reached from.
fn change_key(change: &Change) -> (&str, Span, &str) {
    (&change.location.source.name, change.location.span, &change.message)
}

/// Returns, for each change, the file to list it under: the one that holds it, or else the one with the fewest changes.
fn owners(assessments: &[Assessment]) -> HashMap<(&str, Span, &str), &Assessment> {
    let mut owners: HashMap<_, &Assessment> = HashMap::default();
    for assessment in assessments {
        for change in &assessment.changes {
            let rank = |one: &Assessment| (one.file != change.location.source.name, one.changes.len());
            let owner = owners.entry(change_key(change)).or_insert(assessment);
            if rank(assessment) < rank(owner) {
                *owner = assessment;
            }
        }
    }
    owners
}

/// The changes that reach a file through another one.
struct Inherited<'a> {
    file: &'a str,
    count: usize,
    breaks: Directions,
    undecided: Directions,
}

fn inherit<'a>(all: &mut Vec<Inherited<'a>>, file: &'a str, change: &Change) {
    let position = all.iter().position(|known| known.file == file).unwrap_or_else(|| {
        all.push(Inherited { file, count: 0, breaks: Directions::NONE, undecided: Directions::NONE });
        all.len() - 1
    });
    let inherited = &mut all[position];
    inherited.count += 1;
    inherited.breaks = inherited.breaks.union(change.breaks);
    inherited.undecided = inherited.undecided.union(change.undecided);
}
