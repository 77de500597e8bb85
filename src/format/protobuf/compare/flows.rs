//! Whether a message is a request, a response or data, and what a loss in it means for the verdict.
//!
//! What an RPC reaches is a request or a response, or both. Any other message of the file is data, with all that it
//! reaches. Responses travel the other way, so a type that is also a request or data is compared twice.

use super::Walk;
use super::example::Proof;
use crate::format::protobuf::model::{Enum, Message};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::{Class, Direction, Finding, Flow, Location};
use anyhow::Result;

/// The old and the new version of a type.
type Versions<'a, T> = (In<'a, T>, In<'a, T>);

/// The types that the walk starts from.
#[derive(Default)]
pub(super) struct Roots<'a> {
    pub requests: Vec<Versions<'a, Message>>,
    pub responses: Vec<Versions<'a, Message>>,
    pub messages: Vec<Versions<'a, Message>>,
    pub enums: Vec<Versions<'a, Enum>>,
}

impl<'a> Walk<'_, 'a> {
    /// Compares the types that the declarations have led to.
    pub(super) fn finish(mut self) -> Result<()> {
        let Roots { requests, responses, mut messages, mut enums } = std::mem::take(&mut self.roots);
        self.follow(Flow::Response, responses)?;
        let in_responses = std::mem::take(&mut self.visited);
        self.unknown_json_names.clear();
        // Data travels as requests do, so what is both needs one comparison.
        self.follow(Flow::Request, requests)?;
        messages.retain(|(old, new)| !in_responses.contains(&(old.name.as_str(), new.name.as_str())));
        self.follow(Flow::Data, messages)?;
        // Enums come last, because only a field that has one can give an example.
        enums.retain(|(old, new)| !in_responses.contains(&(old.name.as_str(), new.name.as_str())));
        for (old, new) in enums {
            self.enums(old, new, None);
        }
        self.out.report_unless_broken(self.held_warnings);
        self.effort.ensure_within_limit()
    }

    fn follow(&mut self, flow: Flow, roots: Vec<Versions<'a, Message>>) -> Result<()> {
        self.flow = flow;
        for (old, new) in roots {
            self.enqueue(old, new, None);
        }
        self.drain()
    }

    /// Whether the level asks about the current flow's bytes in this direction.
    pub(super) fn is_wanted(&self, direction: Direction) -> bool {
        self.wanted.contains(self.flow.orient(direction))
    }

    /// Whether a loss in this direction leads to an error, or to the warning about a response that is also data.
    pub(super) fn is_reported(&self, direction: Direction) -> bool {
        self.is_wanted(direction) || self.wanted.contains(direction)
    }

    /// Whether a choice that only the writer has is a warning here.
    pub(super) fn tolerates_choice(&self, direction: Direction) -> bool {
        self.flow == Flow::Response && self.is_wanted(direction)
    }

    /// Reports a directional finding, with an example if `proof` bears it out.
    pub(super) fn report(&mut self, cause: usize, finding: Finding, direction: Direction, proof: Option<Proof<'a>>) {
        if self.is_wanted(direction) {
            let mut finding = finding.in_flow(self.flow, self.flow.orient(direction));
            finding.example = proof.and_then(|proof| self.example(direction, proof));
            self.out.report(cause, finding);
        } else if self.is_reported(direction) && finding.class == Class::Breaking {
            self.warn_of_data(cause, finding, direction);
        }
    }

    /// Reports what is wrong with a call itself. `direction` is that of the verdict.
    pub(super) fn report_call(&mut self, cause: usize, finding: Finding, flow: Flow, direction: Direction) {
        if self.wanted.contains(direction) {
            self.out.report(cause, finding.in_flow(flow, direction));
        }
    }

    /// A response suits its clients, but would fail the level as data. An imported one has its own file's check.
    fn warn_of_data(&mut self, cause: usize, loss: Finding, direction: Direction) {
        let own_files = [self.old, self.new].map(|pool| &pool.units[0].file.source.name);
        let is_own = |location: &Location| own_files.contains(&&location.source.name);
        if is_own(&self.out.changes[cause].location) || loss.previous.as_ref().is_some_and(is_own) {
            let message = format!("{}; as a response, it passes", loss.message);
            let warning = Finding::new(&rules::RESPONSE_UNSAFE_AS_DATA, message).toward(direction);
            self.warn_unless_broken(cause, Finding { label: loss.label, previous: loss.previous, ..warning });
        }
    }
}
