//! Compares the numbers and names that two messages or two enums reserve.

use super::Walk;
use crate::format::protobuf::model::{NumberRange, Reserved};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::InFile;
use crate::model::words::last_segment;
use crate::model::{ChangeKind, Finding, HashMap, Location, Span};
use std::cell::LazyCell;
use std::collections::BTreeMap;

/// A field or an enum value: its name, number and place.
type Member<'a> = (&'a str, i64, Span);

/// Returns the warning for a field or value that was deleted without reserving its number.
pub fn unreserved(name: &str, number: i64) -> Finding {
    let message = format!("`{name}` was deleted, but its number {number} is not reserved");
    let finding = Finding::new(&rules::DELETED_WITHOUT_RESERVED, message).label(format!("`{name}` removed"));
    finding.fix(format!("add `reserved {number};`"))
}

impl Walk<'_, '_> {
    /// Reports the reservations that were added, dropped or reused by one of the new `members`.
    pub(super) fn compare_reservations<'m>(
        &mut self,
        old: InFile<Reserved>,
        new: &Reserved,
        members: impl DoubleEndedIterator<Item = Member<'m>> + Clone,
        path: &str,
        location: &Location,
    ) {
        let by_number = LazyCell::new(|| BTreeMap::from_iter(members.clone().rev().map(|each| (each.1, each))));
        let by_name = LazyCell::new(|| HashMap::from_iter(members.clone().map(|each| (each.0, each))));
        let ranges = old.ranges.iter().filter(|range| !new.covers(**range)).map(|range| {
            (range.to_string(), range.span, by_number.range(range.numbers()).next().map(|(_, member)| *member))
        });
        let names = old.names.iter().filter(|(name, _)| !new.has_name(name));
        let names = names.map(|(name, span)| (format!("`{name}`"), *span, by_name.get(name.as_str()).copied()));
        for (what, span, member) in ranges.chain(names) {
            let change_index =
                self.out.change(ChangeKind::Removed, path, format!("reservation of {what} removed"), location.clone());
            let finding = match member {
                Some((name, number, span)) => {
                    let message = format!("`{name} = {number}` takes up the reserved {what}");
                    Finding::new(&rules::RESERVATION_REUSED, message).at(location.source.at(span))
                }
                None => {
                    let message = format!("`{}` no longer reserves {what}", last_segment(path));
                    Finding::new(&rules::RESERVATION_DROPPED, message)
                }
            };
            self.out.report(change_index, finding.previous(old.at(span)));
        }
        let ranges = new.ranges.iter().filter(|range| !old.covers(**range)).map(NumberRange::to_string);
        let names = new.names.iter().filter(|(name, _)| !old.has_name(name)).map(|(name, _)| format!("`{name}`"));
        for what in ranges.chain(names) {
            self.out.change(ChangeKind::Added, path, format!("{what} reserved"), location.clone());
        }
    }
}
