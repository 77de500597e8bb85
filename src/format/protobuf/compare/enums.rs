//! Two enums. What their values break depends on the fields that use them, and is found there.

use super::Walk;
use crate::format::protobuf::model::{Enum, EnumValue};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::{ChangeKind, Finding, HashMap};

fn by_number(declared: &Enum) -> HashMap<i64, Vec<&EnumValue>> {
    let mut values: HashMap<i64, Vec<&EnumValue>> = HashMap::default();
    declared.values.iter().for_each(|value| values.entry(value.number).or_default().push(value));
    values
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn enums(&mut self, old: In<'a, Enum>, new: In<'a, Enum>) {
        if std::ptr::eq(old.item, new.item) || !self.visited.insert((&old.item.name, &new.item.name)) {
            return;
        }
        let (before, after) = (by_number(old.item), by_number(new.item));
        let path = |value: &EnumValue| format!("{}.{}", new.name, value.name);
        let place = new.at(new.span);
        for value in &old.item.values {
            let EnumValue { name, number, span, .. } = value;
            let Some(heirs) = after.get(number) else {
                let cause = self.out.change(
                    ChangeKind::Removed,
                    &path(value),
                    format!("value {number} removed"),
                    place.clone(),
                );
                if !new.reserved.has_number(*number) {
                    let finding = Finding::new(
                        &rules::DELETED_WITHOUT_RESERVED,
                        format!("`{name}` was deleted, but its number {number} is not reserved"),
                    );
                    self.out.report(
                        cause,
                        finding
                            .label(format!("`{name}` removed"))
                            .previous(old.at(*span))
                            .fix(format!("add `reserved {number};`")),
                    );
                }
                continue;
            };
            match heirs.iter().find(|heir| heir.name == *name) {
                Some(heir) if value.options.or(heir.options).is_none() => {}
                Some(heir) => {
                    self.options((old.file, value.options), (new.file, heir.options), &path(heir), &new.at(heir.span))
                }
                None => {
                    let cause = self.changed(&path(heirs[0]), format!("renamed from {name}"), new.at(heirs[0].span));
                    let message = format!("value {number} was renamed from `{name}` to `{}`", heirs[0].name);
                    self.out.report(cause, Finding::new(&rules::NAME_CHANGED, message).previous(old.at(*span)));
                }
            }
        }
        for value in &new.item.values {
            let is_new = before.get(&value.number).is_none_or(|earlier| {
                let is_alias = after[&value.number].len() > earlier.len();
                is_alias && earlier.iter().all(|earlier| earlier.name != value.name)
            });
            if is_new {
                self.out.change(
                    ChangeKind::Added,
                    &path(value),
                    format!("value {} added", value.number),
                    new.at(value.span),
                );
            }
        }
        if old.closed != new.closed {
            self.changed(&new.name, if new.closed { "now closed" } else { "now open" }, place.clone());
        }
        let members = new.item.values.iter().map(|value| (&*value.name, value.number, value.span));
        self.reservations(old.with(&old.item.reserved), &new.reserved, members, &new.name, &place);
        self.options((old.file, old.options), (new.file, new.options), &new.name, &place);
    }
}
