//! Stand-ins for the servers, each with the quirks of the real one. An unknown route or a malformed body is an error.
//!
//! They have no checker: they refuse a change whose text has [`DISLIKED`], and accept any other.

mod apicurio;
mod confluent;
mod pulsar;
mod rocketmq;

use super::server::{Request, Response};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Mutex;

pub const DISLIKED: &str = "disliked";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Confluent,
    Karapace,
    Apicurio3,
    Apicurio2,
    Pulsar,
    RocketMq,
}

#[derive(Clone, Default)]
struct Entry {
    number: u64,
    id: u64,
    text: String,
    kind: String,
    /// References, or what else the server keeps with the text.
    details: Value,
    state: String,
}

#[derive(Default)]
struct State {
    subjects: BTreeMap<String, Vec<Entry>>,
    /// Rules, modes and descriptions, by path.
    settings: BTreeMap<String, Value>,
    last_id: u64,
}

impl State {
    fn versions(&self, subject: &str) -> &[Entry] {
        self.subjects.get(subject).map_or(&[], Vec::as_slice)
    }

    /// Stores a version, and returns it. One without a number or an id gets the next.
    fn add(&mut self, subject: &str, mut entry: Entry, first: u64) -> Entry {
        if entry.number == 0 {
            entry.number = self.versions(subject).last().map_or(first, |last| last.number + 1);
        }
        let same = self
            .subjects
            .values()
            .flatten()
            .find(|other| (&other.text, &other.details) == (&entry.text, &entry.details));
        if entry.id == 0 {
            entry.id = same.map_or(self.last_id + 1, |same| same.id);
        }
        self.last_id = self.last_id.max(entry.id);
        self.subjects.entry(subject.into()).or_default().push(entry.clone());
        entry
    }
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// A stand-in's routes. It returns `None` for a route that the server does not have.
type Answer = fn(&mut State, Kind, &Request, &[&str]) -> Option<Response>;

pub fn handler(kind: Kind) -> impl Fn(&Request) -> Response + Send + Sync {
    let state = Mutex::new(State::default());
    move |request| {
        let (root, answer): (_, Answer) = match kind {
            Kind::Confluent | Kind::Karapace => ("", confluent::answer),
            Kind::Apicurio3 => ("/apis/registry/v3", apicurio::answer),
            Kind::Apicurio2 => ("/apis/registry/v2", apicurio::answer),
            Kind::Pulsar => ("/admin/v2", pulsar::answer),
            Kind::RocketMq => ("/schema-registry/v1", rocketmq::answer),
        };
        let routed = request.segments(root).and_then(|path| {
            answer(&mut state.lock().unwrap(), kind, request, &path.iter().map(String::as_str).collect::<Vec<_>>())
        });
        routed.unwrap_or_else(|| match kind {
            Kind::Confluent => {
                Response::json(404, serde_json::json!({"error_code": 404, "message": "HTTP 404 Not Found"}))
            }
            Kind::Karapace => Response::json(404, "Not Found".into()),
            _ => Response::text(404, "text/html", "<html>Not Found</html>"),
        })
    }
}
