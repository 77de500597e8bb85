//! The report of `push`.

use super::human::findings;
use super::json::FileEntry;
use super::rows::{Row, rows, shown};
use super::terminal::{OutputStyle, printable};
use crate::app::registry::push::{Action, Pushed};
use crate::model::subject::State;
use crate::model::words::count;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

impl Row for Pushed {
    const HEADINGS: &[&str] = &["ACTION", "SUBJECT", "VERSION", "ID", "STATE", "FILE"];

    fn cells(&self) -> Vec<String> {
        let (version, state) = (shown(self.version.as_ref()), shown(self.state.map(State::name)));
        vec![
            self.action.word(self.held_back).into(),
            self.subject.clone(),
            version,
            shown(self.id),
            state,
            self.outcome.file.clone(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Entry<'a> {
            #[serde(flatten)]
            own: BTreeMap<&'a str, Value>,
            #[serde(flatten)]
            outcome: FileEntry<'a>,
        }
        let own = [
            ("subject", json!(self.subject)),
            ("version", json!(self.version)),
            ("id", json!(self.id)),
            ("state", json!(self.state)),
            ("action", json!(self.action)),
            ("cluster", json!(self.scope.as_ref().map(|scope| &scope.cluster))),
            ("tenant", json!(self.scope.as_ref().map(|scope| &scope.tenant))),
            ("topic", json!(self.topic)),
            ("held_back", json!(self.held_back.then_some(true))),
            ("unparsed", json!((self.is_opaque && self.action != Action::Refused).then_some(true))),
        ];
        Entry {
            own: own.into_iter().filter(|(_, value)| !value.is_null()).collect(),
            outcome: FileEntry::compared(&self.outcome),
        }
    }
}

pub fn human(pushed: &[Pushed], registry: &str, dry_run: bool, look: OutputStyle) -> Result<String> {
    let mut out = findings(pushed.iter().map(|result| &result.outcome), look);
    if look.quiet {
        return Ok(out);
    }
    out += &rows(pushed, false)?;
    for result in pushed.iter().filter(|result| result.is_opaque && result.action != Action::Refused) {
        out += &format!(
            "note: {} is not valid, so its normalized and canonical hashes are its content hash\n",
            printable(&result.outcome.file)
        );
    }
    for result in pushed.iter().filter(|result| result.action != Action::Refused) {
        let scope = result.scope.as_ref().map(|own| format!("in cluster {} and tenant {}", own.cluster, own.tenant));
        let topic = result.topic.as_ref().map(|topic| format!("bound to the topic {topic}"));
        let facts = scope.into_iter().chain(topic).collect::<Vec<_>>().join(", ");
        if !facts.is_empty() {
            let verb = if dry_run { "would be" } else { "is" };
            out += &format!("note: {}\n", printable(&format!("{} {verb} {facts}", result.subject)));
        }
    }
    let has = |action| pushed.iter().any(|result| result.action == action);
    let ending = if dry_run || (has(Action::Refused) && !has(Action::Created)) { "; nothing was written" } else { "" };
    let tally = tally(pushed.iter().map(|result| (result.action, result.held_back)));
    Ok(format!("{out}\n{} for {}{tally}{ending}\n", count(pushed.len(), "schema"), printable(registry)))
}

/// How many there are of each action, after a colon.
pub(super) fn tally(actions: impl Iterator<Item = (Action, bool)>) -> String {
    let mut tally: BTreeMap<_, usize> = BTreeMap::new();
    actions.for_each(|action| *tally.entry(action).or_default() += 1);
    let part = |(index, ((action, held_back), number)): (usize, ((Action, bool), usize))| {
        format!("{} {number} {}", if index == 0 { ":" } else { "," }, action.word(held_back))
    };
    tally.into_iter().enumerate().map(part).collect()
}
