//! Decides whether a type is a request, a response or data, and what a loss in it means for the verdict.
//!
//! What a method reaches is a request or a response, or both. Any other type of the file is data, with all that it
//! reaches. Responses travel the other way, so a type that is also a request or data is compared twice.

use super::example::ExampleRequest;
use super::{Pair, Walk, rules};
use crate::format::effort::Meetings;
use crate::format::thrift::model::{Type, TypeId};
use crate::format::thrift::syntax::tree::RecordKind;
use crate::model::{ChangeKind, Class, Comparison, Direction, Directions, Finding, Flow, HashSet, Rule, Span};

impl<'a> Walk<'a> {
    /// Compares the types that the definitions have led to.
    pub(super) fn finish(mut self) -> Comparison {
        let methods = std::mem::take(&mut self.methods);
        self.follow(Flow::Response, methods.iter().map(|(old, new)| (old.reply, new.reply)));
        let in_responses = std::mem::take(&mut self.seen);
        // A type that is met again in another flow does not count as a repeat.
        let allowance = self.meetings.allowance;
        self.meetings = Meetings::default();
        self.meetings.allowance = allowance;
        // Data travels as requests do, so what is both needs one comparison.
        self.follow(Flow::Request, methods.iter().map(|(old, new)| (old.arguments, new.arguments)));
        self.follow_data(&in_responses);
        if self.meetings.allowance.is_spent() {
            let message = "its types pair up in too many ways to compare them all";
            let location = self.schemas.1.file.source.at(Span::default());
            let change_index = self.out.change(ChangeKind::Changed, "(file)", message, location);
            self.report_in_both_directions(change_index, Flow::Data, &rules::TOO_MANY_PAIRS, message);
        }
        self.out.report_unless_broken(self.deferred_warnings);
        self.out
    }

    fn follow(&mut self, flow: Flow, records: impl Iterator<Item = Pair<TypeId>>) {
        self.flow = flow;
        for kinds in records {
            let route = self.add_route(kinds, None);
            self.visit(route);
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
            let route = self.add_route(kinds, None);
            self.compare_types(route, &name, location);
        }
        self.drain();
    }

    /// Returns whether the compatibility level asks about the current flow's bytes in this direction.
    fn is_wanted(&self, direction: Direction) -> bool {
        self.directions.contains(self.flow.orient(direction))
    }

    /// Returns the rule for an enum value, a union member or an exception that only the writer has.
    pub(super) fn unknown_choice_rule(&self, direction: Direction, otherwise: &'static Rule) -> &'static Rule {
        if self.flow == Flow::Response && self.is_wanted(direction) { &rules::REPLY_BREAKS_CLIENTS } else { otherwise }
    }

    /// Reports a loss in one direction of the current flow, with the requested example.
    pub(super) fn report(
        &mut self,
        change_index: usize,
        direction: Direction,
        rule: &'static Rule,
        message: String,
        request: ExampleRequest<'_, 'a>,
    ) {
        if self.is_wanted(direction) {
            let finding = self.finding(change_index, rule, message).in_flow(self.flow, self.flow.orient(direction));
            let example = request.and_then(|(route, value)| self.example(direction, route, value));
            self.out.report(change_index, Finding { example, ..finding });
        } else if self.directions.contains(direction)
            && rule.class == Class::Breaking
            && request.is_some_and(|(route, _)| self.is_in_own_type(route, change_index))
        {
            // The reply suits its clients, but would fail the level as data.
            let message = format!("{message}; as a reply, it passes");
            let warning = self.finding(change_index, &rules::REPLY_UNSAFE_AS_DATA, message).toward(direction);
            self.deferred_warnings.push((change_index, warning));
        }
    }

    /// Reports a finding that no message can show. `direction` is that of the verdict.
    pub(super) fn report_without_example(
        &mut self,
        change_index: usize,
        flow: Flow,
        direction: Direction,
        rule: &'static Rule,
        message: String,
    ) {
        if self.directions.contains(direction) {
            let finding = self.finding(change_index, rule, message).in_flow(flow, direction);
            self.out.report(change_index, finding);
        }
    }

    pub(super) fn report_in_both_directions(
        &mut self,
        change_index: usize,
        flow: Flow,
        rule: &'static Rule,
        message: &str,
    ) {
        for direction in Directions::BOTH.iter() {
            self.report_without_example(change_index, flow, direction, rule, message.into());
        }
    }

    fn finding(&self, change_index: usize, rule: &'static Rule, message: String) -> Finding {
        let finding = Finding::new(rule, message);
        if self.out.changes[change_index].kind == ChangeKind::Removed { finding.label("removed") } else { finding }
    }

    /// Returns whether a change is to a type that this file declares. A method's result cannot be stored, and an
    /// included type has its own file's check.
    fn is_in_own_type(&self, route: usize, change_index: usize) -> bool {
        let (old, new) = self.schemas;
        let file = &self.out.changes[change_index].location.source.name;
        let mut outwards = std::iter::successors(Some(route), |&inner| Some(self.routes[inner].from?.0));
        let is_declared = outwards.find_map(|outer| match self.types(self.routes[outer].kinds) {
            (Type::Record(record), Type::Record(_)) => Some(record.kind != RecordKind::Reply),
            (Type::Enum(_), Type::Enum(_)) => Some(true),
            _ => None,
        });
        is_declared == Some(true) && (*file == old.file.source.name || *file == new.file.source.name)
    }
}
