//! Whether a type is a request, a response or data, and what a loss in it means for the verdict.
//!
//! What a method reaches is a request or a response, or both. Any other type of the file is data, with all that it
//! reaches. Responses travel the other way, so a type that is also a request or data is compared twice.

use super::example::Witness;
use super::{Pair, Walk, rules};
use crate::format::effort::Meetings;
use crate::format::thrift::model::{Type, TypeId};
use crate::format::thrift::syntax::tree::Flavor;
use crate::model::{ChangeKind, Class, Comparison, Direction, Directions, Finding, Flow, HashSet, Rule, Span};

impl<'a> Walk<'a> {
    /// Compares the types that the definitions have led to.
    pub(super) fn finish(mut self) -> Comparison {
        let calls = std::mem::take(&mut self.calls);
        self.follow(Flow::Response, calls.iter().map(|(old, new)| (old.reply, new.reply)));
        let in_responses = std::mem::take(&mut self.seen);
        // Meeting a type again in another flow is no repeat.
        let allowance = self.meetings.allowance;
        self.meetings = Meetings::default();
        self.meetings.allowance = allowance;
        // Data travels as requests do, so what is both needs one comparison.
        self.follow(Flow::Request, calls.iter().map(|(old, new)| (old.arguments, new.arguments)));
        self.follow_data(&in_responses);
        if self.meetings.allowance.is_spent() {
            let message = "its types pair up in too many ways to compare them all";
            let location = self.schemas.1.file.source.at(Span::default());
            let cause = self.found.change(ChangeKind::Changed, "(file)", message, location);
            self.report_both(cause, Flow::Data, &rules::TOO_MANY_PAIRS, message);
        }
        self.found.report_unless_broken(self.held_warnings);
        self.found
    }

    fn follow(&mut self, flow: Flow, records: impl Iterator<Item = Pair<TypeId>>) {
        self.flow = flow;
        for kinds in records {
            let trail = self.trail(kinds, None);
            self.visit(trail);
        }
        self.drain();
    }

    fn follow_data(&mut self, in_responses: &HashSet<Pair<TypeId>>) {
        let (records, others): (Vec<_>, Vec<_>) = std::mem::take(&mut self.declared_types)
            .into_iter()
            .filter(|(kinds, ..)| !in_responses.contains(kinds))
            .partition(|(kinds, ..)| matches!(self.types(*kinds), (Type::Record(_), Type::Record(_))));
        self.follow(Flow::Data, records.into_iter().map(|(kinds, ..)| kinds));
        // An enum or a typedef is no message, so a field that has it should come first, for the example.
        for (kinds, name, location) in others {
            let trail = self.trail(kinds, None);
            self.values(trail, &name, location);
        }
        self.drain();
    }

    /// Whether the level asks about the current flow's bytes in this direction.
    fn is_wanted(&self, direction: Direction) -> bool {
        self.directions.contains(self.flow.orient(direction))
    }

    /// The rule for an enum value, a union member or an exception that only the writer has.
    pub(super) fn choice_rule(&self, direction: Direction, otherwise: &'static Rule) -> &'static Rule {
        if self.flow == Flow::Response && self.is_wanted(direction) { &rules::REPLY_BREAKS_CLIENTS } else { otherwise }
    }

    pub(super) fn report(
        &mut self,
        cause: usize,
        direction: Direction,
        rule: &'static Rule,
        message: String,
        witness: Witness<'_, 'a>,
    ) {
        if self.is_wanted(direction) {
            let finding = self.finding(cause, rule, message).in_flow(self.flow, self.flow.orient(direction));
            let example = witness.and_then(|(trail, value)| self.example(direction, trail, value));
            self.found.report(cause, Finding { example, ..finding });
        } else if self.directions.contains(direction)
            && rule.class == Class::Breaking
            && witness.is_some_and(|(trail, _)| self.is_in_own_type(trail, cause))
        {
            // The reply suits its clients, but would fail the level as data.
            let message = format!("{message}; as a reply, it passes");
            let warning = self.finding(cause, &rules::REPLY_UNSAFE_AS_DATA, message).toward(direction);
            self.held_warnings.push((cause, warning));
        }
    }

    /// For what no message can show. `direction` is that of the verdict.
    pub(super) fn report_plain(
        &mut self,
        cause: usize,
        flow: Flow,
        direction: Direction,
        rule: &'static Rule,
        message: String,
    ) {
        if self.directions.contains(direction) {
            let finding = self.finding(cause, rule, message).in_flow(flow, direction);
            self.found.report(cause, finding);
        }
    }

    pub(super) fn report_both(&mut self, cause: usize, flow: Flow, rule: &'static Rule, message: &str) {
        for direction in Directions::BOTH.iter() {
            self.report_plain(cause, flow, direction, rule, message.into());
        }
    }

    fn finding(&self, cause: usize, rule: &'static Rule, message: String) -> Finding {
        let finding = Finding::new(rule, message);
        if self.found.changes[cause].kind == ChangeKind::Removed { finding.label("removed") } else { finding }
    }

    /// Whether a change is to a type that this file declares. A method's result cannot be stored, and an included
    /// type has its own file's check.
    fn is_in_own_type(&self, trail: usize, cause: usize) -> bool {
        let (old, new) = self.schemas;
        let file = &self.found.changes[cause].location.source.name;
        let mut outwards = std::iter::successors(Some(trail), |&inner| Some(self.trails[inner].from?.0));
        let is_declared = outwards.find_map(|outer| match self.types(self.trails[outer].kinds) {
            (Type::Record(record), Type::Record(_)) => Some(record.flavor != Flavor::Reply),
            (Type::Enum(_), Type::Enum(_)) => Some(true),
            _ => None,
        });
        is_declared == Some(true) && (*file == old.file.source.name || *file == new.file.source.name)
    }
}
