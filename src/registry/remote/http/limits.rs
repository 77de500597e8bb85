//! How much a server may send.

use super::Reply;
use crate::format::json_text;
use anyhow::Result;
use std::io::{ErrorKind, Read};

/// The limit on one reply, and on all the pages of a list together.
pub const MAX_BYTES: u64 = 64 << 20;
/// The limit on the JSON values in a reply. Once parsed, a small value takes some fifty times the room of its text.
pub const MAX_VALUES: usize = 1_000_000;
const MAX_PAGES: usize = 2000;

pub fn read_body(declared: Option<u64>, from: impl Read) -> std::io::Result<Vec<u8>> {
    let mut body = Vec::new();
    if declared.is_some_and(|length| length > MAX_BYTES)
        || from.take(MAX_BYTES + 1).read_to_end(&mut body)? as u64 > MAX_BYTES
    {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(body)
}

pub fn has_too_many_values(json: &[u8]) -> bool {
    json_text::offset_past_values(json, MAX_VALUES).is_some()
}

/// What has been read of a list, which a server could make endless.
#[derive(Default)]
pub struct Paging {
    pages: usize,
    bytes: u64,
}

impl Paging {
    /// Counts a page, and fails once the list passes a limit. `items` is the length of the list with this page.
    pub fn add(&mut self, page: &Reply, items: usize) -> Result<()> {
        self.pages += 1;
        self.bytes += page.body.len() as u64;
        let limit = if self.pages > MAX_PAGES {
            format!("{MAX_PAGES} pages")
        } else if self.bytes > MAX_BYTES {
            format!("{} MiB", MAX_BYTES >> 20)
        } else if items > MAX_VALUES {
            format!("{MAX_VALUES} entries")
        } else {
            return Ok(());
        };
        Err(page.fault(&format!("the list goes on past the limit of {limit}; check the server and any proxy")))
    }
}
