//! Colour, and keeping users' text from driving the terminal.

use crate::model::words::shorten;
use anstyle::{AnsiColor, Style};
use comfy_table::{Table, presets};
use std::fmt::Display;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Clone, Copy)]
pub struct OutputStyle {
    pub colour: bool,
    /// Only what fails the run.
    pub quiet: bool,
    /// Every file's verdict, and whole examples.
    pub verbose: bool,
}

impl OutputStyle {
    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// Escapes control characters, and those that reorder text. Within a JSON string the escapes mean the same.
pub fn printable(text: &str) -> String {
    escape(text, |_, _| false)
}

/// Like [`printable`], and cut if it is long, since users' texts can be of any length.
pub(super) fn brief(text: &str) -> String {
    printable(&shorten(text, 500))
}

/// As [`printable`], but line ends and tabs stay.
pub fn printable_lines(bytes: &[u8]) -> String {
    escape(&String::from_utf8_lossy(bytes), |letter, rest| matches!(letter, '\n' | '\t') || rest.starts_with("\r\n"))
}

/// Escapes each unsafe character that `keeps` does not accept. It is given the character, and the text from there on.
fn escape(text: &str, keeps: impl Fn(char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut done = 0;
    for (at, letter) in text.char_indices().filter(|(at, letter)| is_unsafe(*letter) && !keeps(*letter, &text[*at..])) {
        out.push_str(&text[done..at]);
        out.push_str(&format!("\\u{:04x}", letter as u32));
        done = at + letter.len_utf8();
    }
    out + &text[done..]
}

pub(super) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Lays out columns without borders. Returns an empty text if there are no rows.
pub(super) fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table.add_rows(rows.map(|cells| cells.iter().map(|cell| printable(&shorten(cell, 200))).collect::<Vec<_>>()));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    if table.is_empty() { String::new() } else { table.trim_fmt() + "\n" }
}
