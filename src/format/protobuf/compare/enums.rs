//! Two enums. What their values break depends on the fields that use them, and is found there.

use super::Walk;
use super::reservations::unreserved;
use crate::format::protobuf::model::{Enum, EnumValue};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::{ChangeKind, Finding, HashMap};

impl<'a> Walk<'_, 'a> {
    pub(super) fn enums(&mut self, old: In<'a, Enum>, new: In<'a, Enum>) {
        if std::ptr::eq(old.item, new.item)
            || !self.visited.insert((&old.item.name, &new.item.name))
            || !self.afford_enums(old, new)
        {
            return;
        }
        old.item.values.iter().for_each(|value| self.old_value(old.with(value), new));
        self.added_values(old.item, new);
        let place = new.at(new.span);
        if old.closed != new.closed {
            self.changed(&new.name, if new.closed { "now closed" } else { "now open" }, place.clone());
        }
        let members = new.item.values.iter().map(|value| (&*value.name, value.number, value.span));
        self.reservations(old.with(&old.item.reserved), &new.reserved, members, &new.name, &place);
        self.options((old.file, old.options), (new.file, new.options), &new.name, &place);
    }

    fn old_value(&mut self, value: In<EnumValue>, new: In<Enum>) {
        let (EnumValue { name, number, span, options }, path) =
            (value.item, |value: &EnumValue| format!("{}.{}", new.name, value.name));
        if let Some(heir) = new.named(name).filter(|heir| heir.number == *number) {
            if options.or(heir.options).is_some() {
                self.options((value.file, *options), (new.file, heir.options), &path(heir), &new.at(heir.span));
            }
        } else if let Some(heir) = new.value(*number) {
            let cause = self.changed(&path(heir), format!("renamed from {name}"), new.at(heir.span));
            let message = format!("value {number} was renamed from `{name}` to `{}`", heir.name);
            self.out.report(cause, Finding::new(&rules::NAME_CHANGED, message).previous(value.at(*span)));
        } else {
            let what = format!("value {number} removed");
            let cause = self.out.change(ChangeKind::Removed, &path(&value), what, new.at(new.span));
            if !new.reserved.has_number(*number) {
                self.out.report(cause, unreserved(name, *number).previous(value.at(*span)));
            }
        }
    }

    fn added_values(&mut self, old: &Enum, new: In<Enum>) {
        // A new name for a number is an alias if the number gained names, and otherwise a renaming.
        let mut gained: HashMap<i64, isize> = HashMap::default();
        new.values.iter().for_each(|value| *gained.entry(value.number).or_default() += 1);
        old.values.iter().for_each(|value| *gained.entry(value.number).or_default() -= 1);
        for EnumValue { name, number, span, .. } in &new.item.values {
            if gained[number] > 0 && old.named(name).is_none_or(|earlier| earlier.number != *number) {
                let path = format!("{}.{name}", new.name);
                self.out.change(ChangeKind::Added, &path, format!("value {number} added"), new.at(*span));
            }
        }
    }
}
