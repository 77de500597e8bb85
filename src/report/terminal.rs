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
pub struct Look {
    pub colour: bool,
    /// Only what fails the run.
    pub quiet: bool,
    /// Every file's verdict, and whole examples.
    pub verbose: bool,
}

impl Look {
    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// Control characters, and those that reorder text, as escapes.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) { out.push_str(&format!("\\u{:04x}", letter as u32)) } else { out.push(letter) }
    }
    out
}

pub(super) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Columns without borders. Nothing at all if there are no rows.
pub(super) fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table.add_rows(rows.map(|cells| cells.iter().map(|cell| printable(&shorten(cell, 200))).collect::<Vec<_>>()));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    if table.is_empty() { String::new() } else { table.trim_fmt() + "\n" }
}
