//! Registries over HTTP: the table of their kinds, and telling which one a URL leads to.

mod access;
mod address;
mod apicurio;
mod common;
mod confluent;
mod http;
mod pulsar;
mod rocketmq;

pub use access::{Access, Secret, require_private, variable};
pub use address::Address;
#[cfg(any(test, fuzzing))]
pub use http::read_reply;

use super::Registry;
use anyhow::Result;
use http::{Http, Reply};

struct Kind {
    /// What a context remembers.
    name: &'static str,
    /// What a URL's scheme can state.
    family: &'static str,
    /// Where its API is on a server.
    root: &'static str,
    /// A read that this kind answers, and what its answer looks like.
    probe: &'static str,
    is_answer: fn(&Reply) -> bool,
    open: fn(Http) -> Box<dyn Registry>,
}

/// In the order of detection. Apicurio 3 also serves version 2 of its API.
static KINDS: &[&Kind] = &[&confluent::KIND, &apicurio::V3, &apicurio::V2, &pulsar::KIND, &rocketmq::KIND];

/// Also returns the kind's name.
pub fn open(address: &Address, access: &Access, remembered: Option<&str>) -> Result<(Box<dyn Registry>, &'static str)> {
    let mut http = Http::new(address, access)?;
    let mut candidates = KINDS.to_vec();
    let mut narrow = |test: &dyn Fn(&Kind) -> bool| {
        if candidates.iter().any(|kind| test(kind)) {
            candidates.retain(|kind| test(kind));
        }
    };
    narrow(&|kind| address.stated.as_deref() == Some(kind.family));
    narrow(&|kind| !kind.root.is_empty() && address.base().ends_with(kind.root));
    narrow(&|kind| remembered == Some(kind.name));
    let kind = if let [only] = candidates[..] { only } else { detect(&mut http, &candidates)? };
    enter(&mut http, kind);
    Ok(((kind.open)(http), kind.name))
}

fn enter(http: &mut Http, kind: &Kind) {
    http.base = format!("{}{}", http.label.strip_suffix(kind.root).unwrap_or(&http.label), kind.root);
}

fn detect(http: &mut Http, candidates: &[&'static Kind]) -> Result<&'static Kind> {
    // Older servers of Confluent's API have only its subjects to show.
    let last_resort =
        candidates.iter().filter(|kind| kind.name == confluent::KIND.name).map(|kind| (*kind, "/subjects"));
    let mut replies = Vec::new();
    for (kind, probe) in candidates.iter().map(|kind| (*kind, kind.probe)).chain(last_resort) {
        enter(http, kind);
        let reply = http.get(probe)?;
        if reply.is_ok() && (kind.is_answer)(&reply) {
            return Ok(kind);
        }
        if matches!(reply.status, 407 | 408 | 429 | 500..) {
            return Err(reply.failure());
        }
        replies.push(reply);
    }
    let denied = replies.iter().find(|reply| matches!(reply.status, 401 | 403));
    let unreadable =
        replies.iter().filter(|reply| reply.is_ok()).find_map(|reply| reply.json::<serde_json::Value>().err());
    Err(denied.map(|reply| reply.failure()).or(unreadable).unwrap_or_else(|| {
        replies[0].fault(&format!("no known kind of registry answers at {}; check the URL and its path", http.label))
    }))
}
