//! Short views of long things: a source line, and an example message.

use super::terminal::is_unsafe;
use crate::model::Location;
use crate::model::json::{Json, Member, Value, quote};
use crate::model::words::shorten;
use std::ops::Range;

/// How much of a long line is kept on each side of the start of the marked part.
const BYTES_BEFORE_MARK: usize = 60;
const BYTES_AFTER_MARK: usize = 100;
const MAX_EXAMPLE_CHARS: usize = 100;

/// Returns the line of a location, cut to fit, and the part of it to mark.
pub fn line(location: &Location) -> (String, Range<usize>) {
    let text = &location.source.text;
    let (_, line) = location.source.line_at(location.span.start());
    let start = text.floor_char_boundary(location.span.start().min(line.end()));
    let fits = line.end() - line.start() <= BYTES_BEFORE_MARK + BYTES_AFTER_MARK;
    let from = if fits {
        line.start()
    } else {
        text.ceil_char_boundary(start.saturating_sub(BYTES_BEFORE_MARK).max(line.start()))
    };
    let to = if fits { line.end() } else { text.floor_char_boundary((start + BYTES_AFTER_MARK).min(line.end())) };
    let end = text.floor_char_boundary(location.span.end().clamp(start, to));
    let clean = |range: Range<usize>| text[range].replace(|letter| letter != '\t' && is_unsafe(letter), "\u{fffd}");
    let dots = |cut: bool| if cut { "…" } else { "" };
    let before = format!("{}{}", dots(from > line.start()), clean(from..start));
    let marked = clean(start..end);
    let mark = before.len()..before.len() + marked.len();
    (format!("{before}{marked}{}{}", clean(end..to), dots(to < line.end())), mark)
}

/// Returns the whole message if it is short, and else only the keys that lead to `focus`.
pub fn message(json: &Json, focus: &[String]) -> String {
    let whole = json.to_string();
    if whole.chars().nth(MAX_EXAMPLE_CHARS).is_none() {
        return whole;
    }
    let more = |count: usize| if count > 1 { ", …" } else { "" };
    match &json.value {
        Value::String(text) => format!("{} ({} characters)", quote(&shorten(text, 20)), text.chars().count()),
        Value::Array(items) if items.len() == 1 => format!("[{}]", message(&items[0], focus)),
        Value::Array(items) => format!("[{}, …] ({} items)", message(&items[0], focus), items.len()),
        Value::Object(members) => match focus.split_first().and_then(|(key, rest)| Some((key, json.get(key)?, rest))) {
            Some((key, inner, rest)) => format!("{{{}: {}{}}}", quote(key), message(inner, rest), more(members.len())),
            None => {
                let brief = |member: &Member| format!("{}: {}", quote(&shorten(&member.key, 40)), member.value.brief());
                let shown: Vec<String> = members.iter().take(3).map(brief).collect();
                format!("{{{}{}}}", shown.join(", "), more(members.len() - shown.len() + 1))
            }
        },
        _ => shorten(&whole, MAX_EXAMPLE_CHARS),
    }
}
