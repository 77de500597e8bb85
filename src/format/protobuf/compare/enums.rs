//! Two enums. Whether a reader loses a value that it lacks depends on the field, and is found there.

use super::Walk;
use super::example::{Fault, Proof};
use super::fields::FieldPair;
use super::renumbering::moved_value;
use super::reservations::unreserved;
use crate::format::protobuf::codec::{Record, Value};
use crate::format::protobuf::model::{Enum, EnumValue};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::{ChangeKind, Direction, Finding, HashMap, HashSet};

/// Shows what the reader makes of an enum value in a field.
pub(super) fn value_proof<'a>(user: FieldPair<'a>, value: &'a EnumValue) -> Proof<'a> {
    let record = Record::of(user.new.number, vec![Value::Integer(value.number.into())]);
    Proof::Payload { pair: user.pair, record, fault: Fault::EnumValue(user.new.number, &value.name) }
}

/// Two enums, and the first field that has them.
#[derive(Clone, Copy)]
struct EnumPair<'a> {
    old: In<'a, Enum>,
    new: In<'a, Enum>,
    user: Option<FieldPair<'a>>,
}

impl EnumPair<'_> {
    fn path(&self, value: &EnumValue) -> String {
        format!("{}.{}", self.new.name, value.name)
    }
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn enums(&mut self, old: In<'a, Enum>, new: In<'a, Enum>, user: Option<FieldPair<'a>>) {
        if std::ptr::eq(old.item, new.item)
            || !self.visited.insert((&old.item.name, &new.item.name))
            || !self.afford_enums(old, new)
        {
            return;
        }
        let enums = EnumPair { old, new, user };
        // The numbers that a renumbered value has left or taken. What else happens to them is no rename.
        let mut crossed = HashSet::default();
        let mut unmoved = Vec::new();
        for value in &old.item.values {
            match moved_value(old, value, new.item) {
                Some(moved) => {
                    crossed.extend([value.number, moved.number]);
                    self.renumbered_value(old.with(value), new.with(moved), &enums.path(moved), user);
                }
                None => unmoved.push(value),
            }
        }
        for value in unmoved {
            self.old_value(enums, value, &crossed);
        }
        self.added_values(enums, &crossed);
        let location = new.at(new.span);
        if old.closed != new.closed {
            self.changed(&new.name, if new.closed { "now closed" } else { "now open" }, location.clone());
        }
        let members = new.item.values.iter().map(|value| (&*value.name, value.number, value.span));
        self.reservations(old.with(&old.item.reserved), &new.reserved, members, &new.name, &location);
        self.options((old.file, old.options), (new.file, new.options), &new.name, &location);
    }

    fn old_value(&mut self, enums: EnumPair<'a>, value: &'a EnumValue, crossed: &HashSet<i64>) {
        let EnumPair { old, new, .. } = enums;
        let EnumValue { name, number, span, options } = value;
        let is_crossed = crossed.contains(number);
        if let Some(heir) = new.named(name).filter(|heir| heir.number == *number) {
            if options.or(heir.options).is_some() {
                self.options((old.file, *options), (new.file, heir.options), &enums.path(heir), &new.at(heir.span));
            }
        } else if let Some(heir) = new.value(*number).filter(|_| !is_crossed) {
            let cause = self.changed(&enums.path(heir), format!("renamed from {name}"), new.at(heir.span));
            let message = format!("value {number} was renamed from `{name}` to `{}`", heir.name);
            self.out.report(cause, Finding::new(&rules::NAME_CHANGED, message).previous(old.at(*span)));
        } else {
            let what = format!("value {number} removed");
            let cause = self.out.change(ChangeKind::Removed, &enums.path(value), what, new.at(new.span));
            if !is_crossed && !new.reserved.has_number(*number) {
                self.out.report(cause, unreserved(name, *number).previous(old.at(*span)));
            }
            self.unknown_choice(cause, enums, value, Direction::Backward);
        }
    }

    fn added_values(&mut self, enums: EnumPair<'a>, crossed: &HashSet<i64>) {
        let EnumPair { old, new, .. } = enums;
        // A new name for a number is an alias if the number gained names, and otherwise a renaming.
        let mut gained: HashMap<i64, isize> = HashMap::default();
        new.values.iter().for_each(|value| *gained.entry(value.number).or_default() += 1);
        old.values.iter().for_each(|value| *gained.entry(value.number).or_default() -= 1);
        for value @ EnumValue { name, number, span, .. } in &new.item.values {
            if (gained[number] > 0 || crossed.contains(number)) && old.named(name).is_none() {
                let what = format!("value {number} added");
                let cause = self.out.change(ChangeKind::Added, &enums.path(value), what, new.at(*span));
                self.unknown_choice(cause, enums, value, Direction::Forward);
            }
        }
    }

    /// Warns if a server can respond with a value whose number its clients lack, be the enum open or closed.
    fn unknown_choice(&mut self, cause: usize, enums: EnumPair<'a>, value: &'a EnumValue, direction: Direction) {
        let read = direction.pick(enums.new, enums.old);
        // That is an error of the field's.
        let fails_message =
            read.closed && enums.user.is_some_and(|user| direction.pick(user.new, user.old).is_required());
        if self.tolerates_choice(direction) && !fails_message && read.value(value.number).is_none() {
            let message = format!("they do not declare `{} = {}`", value.name, value.number);
            let proof = enums.user.map(|user| value_proof(user, value));
            self.report(cause, Finding::new(&rules::RESPONSE_GAINS_CHOICE, message), direction, proof);
        }
    }
}
