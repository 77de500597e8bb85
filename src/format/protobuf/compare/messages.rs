//! Two messages: which fields they have, and what they reserve.

use super::example::{Fault, Proof};
use super::fields::{FieldPair, describe};
use super::{Pair, Walk};
use crate::format::protobuf::codec::Record;
use crate::format::protobuf::model::{Field, File, NumberRange, Origin, Reserved};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::words::{last_segment, some_of};
use crate::model::{ChangeKind, Direction, Directions, Finding, Place, Span};

/// The fields of two messages by number, ascending. Where an invalid message repeats a number, the first counts.
pub(super) type Matches<'a> = [(Option<In<'a, Field>>, Option<In<'a, Field>>)];

impl<'a> Walk<'_, 'a> {
    pub(super) fn messages(&mut self, pair: usize) {
        let Pair { old, new, .. } = self.pairs[pair];
        let mut fields: Vec<_> = self.old.fields(old).map(|field| (Some(field), None)).collect();
        fields.extend(self.new.fields(new).map(|field| (None, Some(field))));
        let number = |(old, new): &(Option<In<Field>>, Option<In<Field>>)| old.or(*new).map(|field| field.number);
        fields.sort_by_key(number);
        fields.dedup_by(|later, first| {
            let is_same = number(later) == number(first);
            first.1 = first.1.or(later.1.filter(|_| is_same));
            is_same
        });
        for &entry in &fields {
            match entry {
                (Some(old), Some(new)) => self.fields(FieldPair { pair, old, new }),
                (Some(old), None) => self.unmatched(pair, old, Direction::Backward),
                (None, Some(new)) => self.unmatched(pair, new, Direction::Forward),
                (None, None) => {}
            }
        }
        if !(old.oneofs.is_empty() && new.oneofs.is_empty()) {
            self.oneofs(pair, &fields);
        }
        if self.sends_json {
            self.json_keys_taken_over(pair, &fields);
        }
        let (path, place) = (&new.item.name, new.at(new.span));
        let in_common = |own: &'a [Field], other: usize| {
            let has = |field: &&Field| {
                fields
                    .binary_search_by_key(&Some(field.number), number)
                    .is_ok_and(|at| [fields[at].0, fields[at].1][other].is_some())
            };
            own.iter().filter(has).map(|field| field.number).collect::<Vec<_>>()
        };
        if in_common(&old.item.fields, 1) != in_common(&new.item.fields, 0) {
            self.changed(path, "fields reordered", place.clone());
        }
        let members = new.item.fields.iter().map(|field| (&*field.name, field.number, field.span));
        self.reservations(old.with(&old.item.reserved), &new.reserved, members, path, &place);
        let numbers = |ranges: &[(NumberRange, _)]| ranges.iter().map(|(range, _)| range.numbers()).collect::<Vec<_>>();
        if numbers(&old.extension_ranges) != numbers(&new.extension_ranges) {
            let ranges = some_of(new.extension_ranges.iter().map(|(range, _)| range));
            self.changed(path, format!("extension ranges are now [{ranges}]"), place.clone());
        }
        if old.visibility != new.visibility {
            self.changed(path, "visibility changed", place.clone());
        }
        self.options((old.file, old.options), (new.file, new.options), path, &place);
        let is_set = |file: &File, options| file.is_set(options, "message_set_wire_format");
        if is_set(old.file, old.options) != is_set(new.file, new.options) {
            let cause = self.changed(path, "extensions are encoded differently", place);
            for direction in Directions::BOTH.iter() {
                let message =
                    format!("`{}` is a message set on one side only, so its extensions are lost", new.short_name());
                self.report(cause, Finding::new(&rules::TYPE_MISMATCH, message), direction, None);
            }
        }
    }

    /// A field that only the writer of `direction` has.
    fn unmatched(&mut self, pair: usize, field: In<'a, Field>, direction: Direction) {
        let Pair { old, new, .. } = self.pairs[pair];
        let (name, number) = (last_segment(&field.item.name), field.number);
        let path = format!("{}.{name}", new.name);
        let summary = format!("({} = {number})", describe(field));
        let cause = match direction {
            Direction::Backward => {
                self.out.change(ChangeKind::Removed, &path, format!("field removed {summary}"), new.at(new.span))
            }
            Direction::Forward => {
                self.out.change(ChangeKind::Added, &path, format!("field added {summary}"), field.at(field.span))
            }
        };
        let placed = |finding: Finding| match direction {
            Direction::Backward => finding.label(format!("`{name}` removed")).previous(field.at(field.span)),
            Direction::Forward => finding,
        };
        if field.is_required() {
            let opposite = direction.pick(Direction::Forward, Direction::Backward);
            let finding =
                Finding::new(&rules::REQUIRED_FIELD_MISSING, format!("they require `{name}`, which is not written"));
            let fix =
                direction.pick(format!("keep `{name}` until no reader requires it"), format!("make `{name}` optional"));
            let proof = Proof::Payload { pair, record: Record::default(), fault: Fault::Missing(number) };
            self.report(cause, placed(finding).fix(fix), opposite, Some(proof));
            let message = format!("the required field `{name}` was {}", direction.pick("removed", "added"));
            self.warn_unless_broken(cause, placed(Finding::new(&rules::CARDINALITY_CHANGED, message)));
        }
        if let Some(oneof) = field.oneof.map(|index| &direction.pick(old, new).item.oneofs[index].name) {
            let message = format!("they do not declare `{name}`, so they cannot tell it from an unset `{oneof}`");
            let fix = direction.pick(
                format!("keep `{name}`, marked [deprecated = true]"),
                format!("give readers `{name}` before any writer sets it"),
            );
            let record = self.sample(direction, &[field]);
            let proof = Proof::Payload { pair, record, fault: Fault::Value(number) };
            self.report(
                cause,
                placed(Finding::new(&rules::ONEOF_MEMBER_UNKNOWN, message)).fix(fix),
                direction,
                Some(proof),
            );
        }
        if direction == Direction::Backward
            && !field.is_extension
            && new.origin != Origin::MapEntry
            && !new.reserved.has_number(number)
        {
            let message = format!("`{name}` was deleted, but its number {number} is not reserved");
            self.out.report(
                cause,
                placed(Finding::new(&rules::DELETED_WITHOUT_RESERVED, message))
                    .fix(format!("add `reserved {number};`")),
            );
        }
    }

    /// `members` are the new fields or values: name, number and place.
    pub(super) fn reservations(
        &mut self,
        old: In<'a, Reserved>,
        new: &Reserved,
        members: impl Iterator<Item = (&'a str, i64, Span)> + Clone,
        path: &str,
        place: &Place,
    ) {
        let ranges = old.ranges.iter().filter(|range| !covers(&new.ranges, **range)).map(|range| {
            let user = members.clone().find(|(_, number, _)| range.numbers().contains(number));
            (range.to_string(), range.span, user)
        });
        let names = old.names.iter().filter(|(name, _)| !new.has_name(name));
        let names =
            names.map(|(name, span)| (format!("`{name}`"), *span, members.clone().find(|(member, ..)| member == name)));
        for (what, span, user) in ranges.chain(names) {
            let cause =
                self.out.change(ChangeKind::Removed, path, format!("reservation of {what} removed"), place.clone());
            let finding = match user {
                Some((name, number, span)) => Finding::new(
                    &rules::RESERVATION_REUSED,
                    format!("`{name} = {number}` takes up the reserved {what}"),
                )
                .at(place.source.at(span)),
                None => Finding::new(
                    &rules::RESERVATION_DROPPED,
                    format!("`{}` no longer reserves {what}", last_segment(path)),
                ),
            };
            self.out.report(cause, finding.previous(old.at(span)));
        }
        let ranges = new.ranges.iter().filter(|range| !covers(&old.ranges, **range)).map(NumberRange::to_string);
        let names = new.names.iter().filter(|(name, _)| !old.has_name(name)).map(|(name, _)| format!("`{name}`"));
        for what in ranges.chain(names) {
            self.out.change(ChangeKind::Added, path, format!("{what} reserved"), place.clone());
        }
    }
}

fn covers(ranges: &[NumberRange], wanted: NumberRange) -> bool {
    let mut next = wanted.first;
    while let Some(range) = ranges.iter().find(|range| range.numbers().contains(&next)) {
        next = range.last + 1;
    }
    next > wanted.last
}
