//! Markdown, for a pull request's comment or a job's summary.

use super::{CheckReport, Mark, PathDisplay, Severity, marks};
use crate::model::words::count;
use crate::report::printable;

/// GitHub refuses a comment of more than 65,536 characters.
const ROOM: usize = 60_000;

pub fn report(judged: &CheckReport, names: &PathDisplay) -> String {
    let verdict = if judged.fails() { "failed" } else { "passed" };
    let mut out = format!("### schemactl {verdict}\n\n{}\n", escaped(&judged.summary(|_, words| words)));
    let marks = marks(judged, judged.causes(), names);
    for (index, entry) in marks.iter().map(entry).enumerate() {
        if out.len() + entry.len() > ROOM {
            return out + &format!("\nThe log has {}.\n", count(marks.len() - index, "more finding"));
        }
        out += &entry;
    }
    out
}

fn entry(mark: &Mark) -> String {
    let level = match mark.severity {
        Severity::Error => "Error",
        Severity::Warning => "Warning",
        Severity::Note => "Note",
    };
    let location = code(&printable(&format!("{}:{}", mark.file, mark.start.0)));
    let notes = mark.notes.iter().map(|(name, note)| match note.split_once(" send ").filter(|_| *name == "example") {
        Some((writers, message)) => format!("  - {name}: {writers} send {}\n", code(message)),
        None => format!("  - {name}: {}\n", prose(note)),
    });
    format!(
        "\n- **{level}** in {location}: {} (`{}`)\n{}",
        prose(&mark.message),
        mark.finding.rule.code,
        notes.collect::<String>()
    )
}

/// Our messages put names between backticks.
fn prose(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return escaped(text);
    }
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { code(part) } else { escaped(part) }).collect()
}

fn code(text: &str) -> String {
    if text.is_empty() || text.contains(['`', '<', '|']) {
        format!("<code>{}</code>", escaped(text))
    } else {
        format!("`{text}`")
    }
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        // A joiner keeps it from mentioning someone, or linking an issue.
        '@' | '#' => format!("{letter}&#8288;"),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect::<String>().replace("://", ":&#8288;//")
}
