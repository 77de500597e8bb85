//! Compares two field lists by their JSON Schemas, and restates the result in the terms of field lists.

use super::parse::FieldList;
use super::rules;
use crate::format::Context;
use crate::format::effort::brief;
use crate::format::json::{lenient_settings, rules as json_rules};
use crate::model::json::Member;
use crate::model::{
    Aspect, Change, ChangeKind, Class, Comparison, Directions, Finding, HashMap, HashSet, Location, Rule, Span,
};
use std::collections::BTreeSet;

pub fn compare(old: &FieldList, new: &FieldList, context: &Context) -> Option<Comparison> {
    // The lowered objects are open, so readers pass over other fields; under this policy, writers send none.
    let format_options = &lenient_settings();
    let mut out = new.lowered.schema.compare(&*old.lowered.schema, &Context { format_options, ..*context })?.ok()?;
    let lists = Lists { old, new };
    // One new type or field is several edits to a JSON Schema. Given the same words, they are merged.
    for change in &mut out.changes {
        lists.reword_change(change);
    }
    for finding in &mut out.findings {
        lists.reword_finding(finding);
    }
    out.merge_repeats();
    lists.compare_envelopes(&mut out);
    lists.compare_ignored_keys(context.directions, &mut out);
    Some(out)
}

struct Lists<'a> {
    old: &'a FieldList,
    new: &'a FieldList,
}

/// A field that has another type in the new list.
struct TypeChange {
    description: String,
    old_span: Span,
    new_span: Span,
}

impl Lists<'_> {
    /// Returns the change of a field's type, if both lists have the field and its type differs.
    fn type_change(&self, path: &str) -> Option<TypeChange> {
        let &(before, old_span) = self.old.types.get(path)?;
        let &(after, new_span) = self.new.types.get(path)?;
        if before == after {
            return None;
        }
        let description = format!("was of type `{before}`, and is now of type `{after}`");
        Some(TypeChange { description, old_span, new_span })
    }

    /// Returns whether a field was added or removed, with the verb for that, or `None` if both lists have it.
    fn added_or_removed(&self, path: &str) -> Option<(ChangeKind, &'static str)> {
        match (self.old.types.contains_key(path), self.new.types.contains_key(path)) {
            (false, true) => Some((ChangeKind::Added, "added")),
            (true, false) => Some((ChangeKind::Removed, "removed")),
            _ => None,
        }
    }

    fn reword_change(&self, change: &mut Change) {
        // A field is both a property and an entry of `required`.
        if matches!(change.aspect, Some(Aspect::Declaration | Aspect::Requirement))
            && let Some((kind, verb)) = self.added_or_removed(&change.path)
        {
            change.kind = kind;
            change.message = format!("field {verb}");
            return;
        }
        // The keywords that a type implies have the type's span. A bound that only the old type had has none.
        if let Some(type_change) = self.type_change(&change.path)
            && (change.location.span == type_change.new_span || change.aspect == Some(Aspect::BoundRemoval))
        {
            change.message = type_change.description;
        }
    }

    fn reword_finding(&self, finding: &mut Finding) {
        finding.rule = field_list_rule(finding);
        // JSON Schema's advice names keywords that the list does not have.
        finding.fix = None;
        let Some(path) = &finding.path else { return };
        let Some(direction) = finding.direction else { return };
        if *finding.rule == rules::FIELD_REQUIRED
            && let Some((kind, verb)) = self.added_or_removed(path)
        {
            finding.label = Some(if kind == ChangeKind::Added { "added" } else { "changed" }.into());
            finding.message = format!("the required field `{path}` was {verb}");
            return;
        }
        let Some(TypeChange { description, old_span, new_span }) = self.type_change(path) else { return };
        let is_at = |location: &Option<Location>, span| location.as_ref().is_some_and(|location| location.span == span);
        let is_at_readers_type = direction.pick(is_at(&finding.location, new_span), is_at(&finding.previous, old_span));
        if finding.class != Class::Undecided && is_at_readers_type {
            finding.message = format!("`{path}` {description}");
        }
    }

    /// Returns the location of a member of the new list, or else that of the whole list.
    fn location(&self, later: Option<&Member>) -> Location {
        self.new.lowered.file.at(later.map_or(self.new.accepted.span, Member::span))
    }

    fn compare_envelopes(&self, out: &mut Comparison) {
        let ignored_keys = [self.old, self.new].into_iter().flat_map(|list| list.ignored_keys.get("")).flatten();
        let ignored_keys: HashSet<&str> = ignored_keys.map(|member| &*member.key).collect();
        for (key, later, what) in differences(&self.old.envelope, &self.new.envelope) {
            if !ignored_keys.contains(key) && super::types::key(key) != Some("description") {
                out.change(ChangeKind::Changed, "(envelope)", what, self.location(later));
            }
        }
    }

    /// Reports a change to a key that is not understood as undecided, since the queue may take it for a constraint.
    fn compare_ignored_keys(&self, directions: Directions, out: &mut Comparison) {
        for path in self.old.ignored_keys.keys().chain(self.new.ignored_keys.keys()).collect::<BTreeSet<_>>() {
            let Some((earlier, later)) = ignored_keys_at(self.old, path).zip(ignored_keys_at(self.new, path)) else {
                continue;
            };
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

/// Returns a field's ignored keys, or `None` if the list lacks the field. Items and values that the list does not
/// describe count as present, with no keys.
fn ignored_keys_at<'a>(list: &'a FieldList, path: &str) -> Option<&'a [Member]> {
    let undescribed = || ignored_keys_at(list, path.strip_suffix("[]").or(path.strip_suffix(".*"))?).map(|_| &[][..]);
    list.ignored_keys.get(path).map(Vec::as_slice).or_else(undescribed)
}

/// Returns the field lists' rule for a JSON Schema finding. It is of the same class, so that the verdict stays.
fn field_list_rule(finding: &Finding) -> &'static Rule {
    let rule = finding.rule;
    match finding.class {
        Class::Breaking if *rule == json_rules::PROPERTY_REQUIRED => &rules::FIELD_REQUIRED,
        Class::Breaking if *rule == json_rules::TYPE_NARROWED => &rules::TYPE_NARROWED,
        Class::Breaking if *rule == json_rules::VALUE_NOT_ALLOWED => &rules::VALUE_NOT_ALLOWED,
        Class::Breaking if *rule == json_rules::BOUND_TIGHTENED => &rules::BOUND_TIGHTENED,
        Class::Breaking => &rules::CONSTRAINT_TIGHTENED,
        Class::Undecided => &rules::UNDECIDED,
        _ if *rule == json_rules::ANNOTATION_TIGHTENED => &rules::FORMAT_TIGHTENED,
        _ => rule,
    }
}

/// Returns each key that differs, with its member in the new version and the change in words.
fn differences<'a>(old: &'a [Member], new: &'a [Member]) -> Vec<(&'a str, Option<&'a Member>, String)> {
    let mut earlier: HashMap<&str, &Member> = old.iter().map(|member| (&*member.key, member)).collect();
    let mut found = Vec::new();
    for member in new {
        let key = &*member.key;
        let value = member.value.brief();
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
