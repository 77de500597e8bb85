//! Lists, as a table for a person or as `results` for a program.

use super::json::results;
use super::message::Notation;
use super::terminal::table;
use anyhow::Result;
use serde::Serialize;

/// Something that prints as a row of a table, or as one of `results`.
pub trait Row {
    const HEADINGS: &[&str];

    fn cells(&self) -> Vec<String>;

    fn entry(&self) -> impl Serialize;
}

pub fn rows<R: Row>(rows: &[R], notation: Notation) -> Result<String> {
    match notation {
        Notation::Json => results(rows.iter().map(Row::entry)),
        Notation::Text => Ok(table(R::HEADINGS, rows.iter().map(Row::cells))),
    }
}

pub(super) fn shown(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}
