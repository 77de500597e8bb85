//! Compares the messages of two protocols. Backward means that old clients work with the new server: it reads their
//! requests, and they read its responses and errors.

use super::attributes::{LogicalChange, attribute_changes};
use super::session::{Root, Session};
use crate::format::Context;
use crate::format::avro::model::{AvroSchema, Type};
use crate::format::avro::protocol::Message;
use crate::format::avro::rules::evolution as rules;
use crate::format::effort::brief;
use crate::model::json::Member;
use crate::model::{ChangeKind, Class, Comparison, Direction, Finding, Flow, HashSet, Location};

/// Compares the old file's messages with those of the same protocol, which may have moved to another file.
pub fn compare(session: &mut Session, old: &AvroSchema, new: Option<&AvroSchema>, context: &Context) {
    let before = old.file.protocol();
    let after = new.and_then(|new| new.file.protocol());
    if let Some(before) = before.filter(|before| after.is_none_or(|after| after.name != before.name)) {
        let homes = (context.moved_to)(&before.export());
        for home in homes.iter().filter_map(|home| home.downcast()) {
            pair_messages(session, old, Some(home));
        }
        if !homes.is_empty() {
            return;
        }
    }
    if let Some(((before, after), new)) = before.zip(after).zip(new) {
        let location = new.file.source.at(after.span);
        // Clients and servers do not compare the names of their protocols.
        if before.name != after.name {
            let what = format!("protocol renamed from {}", before.name);
            session.out.change(ChangeKind::Changed, &after.name, what, location.clone());
        }
        list_attributes(session, (&before.attributes, &after.attributes), &after.name, &location);
    }
    pair_messages(session, old, new);
}

fn pair_messages(session: &mut Session, old: &AvroSchema, new: Option<&AvroSchema>) {
    for (name, before) in old.messages.iter() {
        match new.and_then(|new| Some((new, new.messages.get(name)?))) {
            Some((new, after)) => compare_message(session, (old, before), (new, after)),
            None => {
                let change_index =
                    session.out.change(ChangeKind::Removed, &path(before), "message removed", before.location());
                let finding = Finding::new(&rules::MESSAGE_REMOVED, format!("the message `{}` is gone", brief(name)));
                session.report(change_index, Flow::Request, Direction::Backward, finding.label("removed"));
            }
        }
    }
    for (_, added) in
        new.iter().flat_map(|new| new.messages.iter()).filter(|(name, _)| !old.messages.contains_key(*name))
    {
        session.out.change(ChangeKind::Added, &path(added), "message added", added.location());
    }
}

fn path(message: &Message) -> String {
    brief(&message.request.name)
}

fn compare_message(
    session: &mut Session,
    (old, before): (&AvroSchema, &Message),
    (new, after): (&AvroSchema, &Message),
) {
    let path = path(after);
    list_attributes(session, (&before.attributes, &after.attributes), &path, &after.location());
    let mut compare_part = |flow, part, was: Type, is: Type| {
        let root = Root::Part { flow, message: &path, part };
        session.walk(&old.with_root(was, &before.request), &new.with_root(is, &after.request), root);
    };
    compare_part(Flow::Request, "request", before.request_type(), after.request_type());
    if before.is_one_way == after.is_one_way {
        compare_part(Flow::Response, "response", before.response.clone(), after.response.clone());
        compare_part(Flow::Response, "errors", before.errors.clone(), after.errors.clone());
        return;
    }
    let what = if after.is_one_way { "now one-way" } else { "no longer one-way" };
    let change_index = session.out.change(ChangeKind::Changed, &path, what, after.location());
    let finding = Finding::new(&rules::ONE_WAY_CHANGED, format!("`{}` is {what}", brief(&after.name)));
    session.report_in_all_directions(change_index, Flow::Request, &finding.previous(before.location()));
}

fn list_attributes(session: &mut Session, (old, new): (&[Member], &[Member]), path: &str, location: &Location) {
    for (what, aspect) in attribute_changes(old, new, LogicalChange::None) {
        let change_index = session.out.change(ChangeKind::Changed, path, what, location.clone());
        session.out.changes[change_index].aspect = aspect;
    }
}

/// Returns the names of the types that the messages which both versions have reach in both. All others are data.
pub fn shared_types<'a>(old: &'a AvroSchema, new: &'a AvroSchema) -> HashSet<&'a str> {
    let reached = |schema: &'a AvroSchema, other: &AvroSchema| -> HashSet<&'a str> {
        let shared = schema.messages.iter().filter(|(name, _)| other.messages.contains_key(*name));
        let types = schema.reachable_from(shared.flat_map(|(_, message)| message.types()).collect());
        types.into_iter().map(|named| &*named.name).collect()
    };
    &reached(old, new) & &reached(new, old)
}

/// Adds what only the comparison of the messages' types as data has found. A file cannot tell whether such a type is
/// also stored, so a break among them is a warning.
pub fn warn_of_breaks_as_data(session: &mut Session, mut as_data: Comparison) {
    let key = |finding: &Finding| (finding.path.clone(), finding.direction);
    let reported: HashSet<_> = session.out.findings.iter().map(key).collect();
    for finding in as_data.findings.into_iter().filter(|finding| !reported.contains(&key(finding))) {
        session.out.findings.push(match (finding.class, finding.direction) {
            (Class::Breaking, Some(direction)) => {
                let message = format!("it suits the protocol's messages, but as stored data {}", finding.message);
                let Finding { path, location, label, previous, example, .. } = finding;
                let warning = Finding::new(&rules::UNSAFE_AS_DATA, message).toward(direction);
                Finding { path, location, label, previous, example, ..warning }
            }
            _ => finding,
        });
    }
    for change in &mut as_data.changes {
        change.breaks = Default::default();
    }
    session.out.changes.append(&mut as_data.changes);
}
