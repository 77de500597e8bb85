//! How much a server may send.

use super::Reply;
use crate::format::json_text;
use anyhow::Result;
use std::io::{ErrorKind, Read};

/// For a reply, and for all the pages of a list.
pub const MOST_BYTES: u64 = 64 << 20;
/// Once parsed, a small value takes some fifty times the room of its text.
pub const MOST_VALUES: usize = 1_000_000;
const MOST_PAGES: usize = 2000;

pub fn read_body(declared: Option<u64>, from: impl Read) -> std::io::Result<Vec<u8>> {
    let mut body = Vec::new();
    if declared.is_some_and(|length| length > MOST_BYTES)
        || from.take(MOST_BYTES + 1).read_to_end(&mut body)? as u64 > MOST_BYTES
    {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(body)
}

pub fn has_too_many_values(json: &[u8]) -> bool {
    json_text::offset_past_values(json, MOST_VALUES).is_some()
}

/// What has been read of a list, which a server could make endless.
#[derive(Default)]
pub struct Paging {
    pages: usize,
    bytes: u64,
}

impl Paging {
    /// `items` is the length of the list with this page.
    pub fn add(&mut self, page: &Reply, items: usize) -> Result<()> {
        self.pages += 1;
        self.bytes += page.body.len() as u64;
        let limit = if self.pages > MOST_PAGES {
            format!("{MOST_PAGES} pages")
        } else if self.bytes > MOST_BYTES {
            format!("{} MiB", MOST_BYTES >> 20)
        } else if items > MOST_VALUES {
            format!("{MOST_VALUES} entries")
        } else {
            return Ok(());
        };
        Err(page.fault(&format!("the list goes on past the limit of {limit}; check the server and any proxy")))
    }
}
