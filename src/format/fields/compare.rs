//! Has the lowered schemas compared, and says the result in the terms of field lists.

use super::parse::FieldList;
use super::rules;
use crate::format::effort::brief;
use crate::format::{Context, FormatOptions};
use crate::model::json::Member;
use crate::model::{
    Change, ChangeKind, Class, Comparison, Directions, Finding, HashMap, HashSet, Location, Rule, Span,
};
use std::collections::BTreeSet;

pub fn compare(old: &FieldList, new: &FieldList, context: &Context) -> Option<Comparison> {
    // The lowered objects are open, so readers pass over other fields; under this policy, writers send none.
    let settings = &FormatOptions::from([("json-policy", "lenient".into())]);
    let mut out = new.lowered.schema.compare(&*old.lowered.schema, &Context { settings, ..*context })?.ok()?;
    let lists = Lists { old, new };
    // One new type or field is several edits to a JSON Schema. Given the same words, they are merged.
    out.changes.iter_mut().for_each(|change| lists.reword_change(change));
    out.findings.iter_mut().for_each(|finding| lists.reword_finding(finding));
    out.merge_repeats();
    lists.envelopes(&mut out);
    lists.unread_keys(context.directions, &mut out);
    Some(out)
}

struct Lists<'a> {
    old: &'a FieldList,
    new: &'a FieldList,
}

impl Lists<'_> {
    /// Moves a place from a lowered schema to its list.
    fn restore(&self, location: &mut Location) {
        if let Some(origin) = self.new.lowered.origin(location).or_else(|| self.old.lowered.origin(location)) {
            *location = origin;
        }
    }

    /// A field's change of type in words, and where the old and the new type are written.
    fn retyped(&self, path: &str) -> Option<(String, Span, Span)> {
        let ((before, was_at), (after, is_at)) = self.old.types.get(path).zip(self.new.types.get(path))?;
        (before != after).then(|| (format!("was of type `{before}`, and is now of type `{after}`"), *was_at, *is_at))
    }

    /// What happened to a field that only one of the lists has.
    fn lone(&self, path: &str) -> Option<(ChangeKind, &'static str)> {
        match (self.old.types.contains_key(path), self.new.types.contains_key(path)) {
            (false, true) => Some((ChangeKind::Added, "added")),
            (true, false) => Some((ChangeKind::Removed, "removed")),
            _ => None,
        }
    }

    fn reword_change(&self, change: &mut Change) {
        self.restore(&mut change.location);
        let is_listing = change.message.starts_with("property ") || change.message.ends_with(" required");
        if let Some((kind, verb)) = self.lone(&change.path).filter(|_| is_listing) {
            (change.kind, change.message) = (kind, format!("field {verb}"));
        } else if let Some((what, _, at)) = self.retyped(&change.path)
            && (change.location.span == at || change.message.ends_with("without that bound"))
        {
            change.message = what;
        }
    }

    fn reword_finding(&self, finding: &mut Finding) {
        finding.location.iter_mut().chain(&mut finding.previous).for_each(|location| self.restore(location));
        finding.rule = own_rule(finding);
        // JSON Schema's advice names keywords that the list does not have.
        finding.fix = None;
        let (Some(path), Some(direction)) = (finding.path.clone(), finding.direction) else { return };
        let is_at = |location: &Option<Location>, span| location.as_ref().is_some_and(|location| location.span == span);
        let message = match (self.lone(&path), self.retyped(&path)) {
            (Some((_, verb)), _) if *finding.rule == rules::FIELD_REQUIRED => {
                finding.label = Some(if verb == "added" { verb } else { "changed" }.into());
                format!("the required field `{path}` was {verb}")
            }
            (_, Some((what, was_at, at)))
                if finding.class != Class::Undecided
                    && direction.pick(is_at(&finding.location, at), is_at(&finding.previous, was_at)) =>
            {
                format!("`{path}` {what}")
            }
            _ => return,
        };
        *finding = Finding { message, ..finding.clone() }.toward(direction);
    }

    /// That of a member of the new list, or else of the whole list.
    fn location(&self, later: Option<&Member>) -> Location {
        self.new.lowered.file.at(later.map_or(self.new.accepted.span, Member::span))
    }

    fn envelopes(&self, out: &mut Comparison) {
        let unread = [self.old, self.new].into_iter().flat_map(|list| list.unread.get("")).flatten();
        let unread: HashSet<&str> = unread.map(|member| &*member.key).collect();
        for (key, later, what) in differences(&self.old.envelope, &self.new.envelope) {
            if !unread.contains(key) && super::types::key(key) != Some("description") {
                out.change(ChangeKind::Changed, "(envelope)", what, self.location(later));
            }
        }
    }

    /// A key that is not understood may be a constraint to the queue.
    fn unread_keys(&self, directions: Directions, out: &mut Comparison) {
        for path in self.old.unread.keys().chain(self.new.unread.keys()).collect::<BTreeSet<_>>() {
            let Some((earlier, later)) = unread_at(self.old, path).zip(unread_at(self.new, path)) else { continue };
            let path = brief(if path.is_empty() { "(envelope)" } else { path });
            for (_, later, what) in differences(earlier, later) {
                let cause = out.change(ChangeKind::Changed, &path, &what, self.location(later));
                for direction in directions.iter() {
                    let message = format!("`{path}` has its {what}, and what that key means is not known");
                    out.report(cause, Finding::new(&rules::UNDECIDED, message).toward(direction));
                }
            }
        }
    }
}

/// `None` for a field that the list lacks. Items and values that it does not describe are there, with no keys.
fn unread_at<'a>(list: &'a FieldList, path: &str) -> Option<&'a [Member]> {
    let undescribed = || unread_at(list, path.strip_suffix("[]").or(path.strip_suffix(".*"))?).map(|_| &[][..]);
    list.unread.get(path).map(Vec::as_slice).or_else(undescribed)
}

/// A rule of the same class, so that the verdict stays.
fn own_rule(finding: &Finding) -> &'static Rule {
    match (finding.class, finding.rule.code) {
        (Class::Breaking, "json/property-required") => &rules::FIELD_REQUIRED,
        (Class::Breaking, "json/type-narrowed") => &rules::TYPE_NARROWED,
        (Class::Breaking, "json/value-not-allowed") => &rules::VALUE_NOT_ALLOWED,
        (Class::Breaking, "json/bound-tightened") => &rules::BOUND_TIGHTENED,
        (Class::Breaking, _) => &rules::CONSTRAINT_TIGHTENED,
        (Class::Undecided, _) => &rules::UNDECIDED,
        (_, "json/annotation-tightened") => &rules::FORMAT_TIGHTENED,
        _ => finding.rule,
    }
}

/// Each key that differs, its later member, and the change in words.
fn differences<'a>(old: &'a [Member], new: &'a [Member]) -> Vec<(&'a str, Option<&'a Member>, String)> {
    let mut earlier: HashMap<&str, &Member> = old.iter().map(|member| (&*member.key, member)).collect();
    let mut found = Vec::new();
    for member in new {
        let (key, value) = (&*member.key, member.value.brief());
        match earlier.remove(key) {
            Some(before) if before.value == member.value => {}
            Some(before) => {
                found.push((key, Some(member), format!("`{key}` changed from {} to {value}", before.value.brief())))
            }
            None => found.push((key, Some(member), format!("`{key}` set to {value}"))),
        }
    }
    let gone = old.iter().map(|member| &*member.key).filter(|key| earlier.contains_key(key));
    found.extend(gone.map(|key| (key, None, format!("`{key}` removed"))));
    found
}
