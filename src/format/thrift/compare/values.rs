//! Two types of one field, and two enums.

use super::example::Step;
use super::{Pair, Walk, rules};
use crate::format::thrift::codec::Tag;
use crate::format::thrift::model::{Enum, Type};
use crate::model::json::Json;
use crate::model::words::last_segment;
use crate::model::{ChangeKind, Direction, Directions, Finding, HashSet, Place};

/// In base64, a byte that is in no UTF-8 text.
const NOT_TEXT: &str = "/w==";

impl<'a> Walk<'a> {
    pub(super) fn values(&mut self, trail: usize, path: &str, place: &Place) {
        let ((old, new), name) = (self.trails[trail].kinds, last_segment(path));
        let (before, after) = (self.schemas.0.describe(old), self.schemas.1.describe(new));
        let message = format!("`{name}` was {before}, and is now {after}");
        let mut cause = None;
        let mut cause = |walk: &mut Self| {
            *cause.get_or_insert_with(|| walk.found.change(ChangeKind::Changed, path, &message, place.clone()))
        };
        if before != after {
            cause(self);
        }
        // Typedefs can reach one container in very many ways.
        let (mut pending, mut seen) = (vec![trail], HashSet::default());
        while let Some(trail) = pending.pop() {
            let kinds = self.trails[trail].kinds;
            match self.types(kinds) {
                _ if !seen.insert(kinds) => {}
                (Type::Record(_), Type::Record(_)) | (Type::Enum(_), Type::Enum(_)) => self.visit(trail),
                (Type::List(old), Type::List(new)) | (Type::Set(old), Type::Set(new)) => {
                    pending.push(self.trail((*old, *new), Some((trail, Step::Item))));
                }
                (Type::Map(old_key, old), Type::Map(new_key, new)) => pending.extend([
                    self.trail((*old_key, *new_key), Some((trail, Step::Key))),
                    self.trail((*old, *new), Some((trail, Step::Value))),
                ]),
                (old, new)
                    if Tag::of(old).is_some()
                        && Tag::of(old) == Tag::of(new)
                        && std::mem::discriminant(old) == std::mem::discriminant(new) => {}
                _ => {
                    let cause = cause(self);
                    Directions::BOTH.iter().for_each(|direction| self.unlike(cause, direction, trail, name));
                }
            }
        }
    }

    fn unlike(&mut self, cause: usize, direction: Direction, trail: usize, name: &str) {
        let (writer, reader) = direction.orient(self.schemas.0, self.schemas.1);
        let (written, read) = direction.orient(self.trails[trail].kinds.0, self.trails[trail].kinds.1);
        let message = format!("in `{name}`, {} is read as {}", writer.describe(written), reader.describe(read));
        let (rule, value) = match (&writer.types[written], &reader.types[read]) {
            (Type::Text, Type::Binary) | (Type::Enum(_), Type::Integer(32)) => return,
            (Type::Unknown, _) | (_, Type::Unknown) => {
                return self.report(cause, direction, &rules::UNRESOLVED, message, None);
            }
            (Type::Binary, Type::Text) => (&rules::TYPE_MISMATCH, Some(Json::string(NOT_TEXT))),
            (Type::Integer(32), Type::Enum(symbols)) => {
                (&rules::ENUM_VALUE_UNKNOWN, (0..).find(|number| symbols.name_of(*number).is_none()).map(Json::number))
            }
            _ => (&rules::TYPE_MISMATCH, None),
        };
        self.report(
            cause,
            direction,
            rule,
            message,
            Some((trail, &|sampler| value.clone().or_else(|| sampler.value(written)))),
        );
    }

    pub(super) fn enums(&mut self, trail: usize, (old, new): Pair<&'a Enum>) {
        for direction in Directions::BOTH.iter() {
            let (writer, reader) = direction.orient(old, new);
            for (name, number, place) in &writer.symbols {
                let path = format!("{}.{name}", new.name);
                let (rule, kind, change, message) = match (reader.number_of(name), reader.name_of((*number).into())) {
                    (Some(same), _) if same == *number => continue,
                    (Some(other), _) => {
                        let (before, after) = direction.orient(*number, other);
                        let message = format!("`{name}` was {before}, and is now {after}");
                        (&rules::RENUMBERED, ChangeKind::Changed, message.clone(), message)
                    }
                    (None, Some(now)) => {
                        if direction == Direction::Backward {
                            let message = format!("{number} was `{name}`, and is now `{now}`");
                            let cause = self.found.change(
                                ChangeKind::Changed,
                                &path,
                                &message,
                                new.symbols[new.by_number[number]].2.clone(),
                            );
                            self.found.report(cause, Finding::new(&rules::RENAMED, message));
                        }
                        continue;
                    }
                    (None, None) => {
                        let (kind, verb) =
                            direction.pick((ChangeKind::Removed, "removed"), (ChangeKind::Added, "added"));
                        let message = format!("{} has no value {number} (`{name}`)", reader.name);
                        (&rules::ENUM_VALUE_UNKNOWN, kind, format!("`{name}` ({number}) was {verb}"), message)
                    }
                };
                let place = new.by_name.get(name).map_or(place, |index| &new.symbols[*index].2);
                let cause = self.found.change(kind, &path, change, place.clone());
                self.report(cause, direction, rule, message, Some((trail, &|_| Some(Json::string(&**name)))));
            }
        }
    }
}
