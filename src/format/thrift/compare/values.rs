//! Compares the old and the new type of a field, and two versions of an enum.

use super::example::Step;
use super::{Pair, Walk, rules};
use crate::format::effort::{brief, member_path};
use crate::format::thrift::codec::{Sampler, WireType};
use crate::format::thrift::model::{Enum, Record, Symbol, Type, TypeId};
use crate::model::json::Json;
use crate::model::words::last_segment;
use crate::model::{ChangeKind, Direction, Directions, Finding, HashSet, Location};

/// In base64, a byte that is in no UTF-8 text.
const NOT_TEXT: &str = "/w==";

fn is_same_scalar(old: &Type, new: &Type) -> bool {
    let is_scalar = !matches!(WireType::of(old), None | Some(WireType::List | WireType::Set | WireType::Map));
    is_scalar && WireType::of(old) == WireType::of(new) && std::mem::discriminant(old) == std::mem::discriminant(new)
}

/// Returns whether two types are taken to be one, where the old one is known only by its name.
fn is_same_by_name(old: &Type, new: &Type) -> bool {
    let Type::Unknown(Some(old)) = old else { return false };
    match new {
        Type::Unknown(Some(new)) => old.is_same_as(new),
        // A baseline that lacks one of the project's files says nothing about what that file declared.
        Type::Record(Record { name, .. }) | Type::Enum(Enum { name, .. }) => {
            old.include.as_ref().is_none_or(|include| include.is_external) && last_segment(&old.written) == name
        }
        _ => false,
    }
}

/// Returns the pairs of types within two containers, if both are lists, sets or maps.
fn inner_steps<'a>(types: Pair<&Type>) -> Option<Vec<(Step<'a>, Pair<TypeId>)>> {
    match types {
        (Type::List(old), Type::List(new)) | (Type::Set(old), Type::Set(new)) => Some(vec![(Step::Item, (*old, *new))]),
        (Type::Map(old_key, old), Type::Map(new_key, new)) => {
            Some(vec![(Step::Key, (*old_key, *new_key)), (Step::Value, (*old, *new))])
        }
        _ => None,
    }
}

impl<'a> Walk<'a> {
    /// Compares the two types at the end of a route. Containers are followed, and records and enums are queued.
    pub(super) fn compare_types(&mut self, route: usize, path: &str, location: &Location) {
        let (old, new) = self.routes[route].kinds;
        let name = last_segment(path);
        let (before, after) = (self.schemas.0.describe(old), self.schemas.1.describe(new));
        let message = || format!("`{name}` was {before}, and is now {after}");
        let mut listed = None;
        let mut list_change = |walk: &mut Self| {
            *listed.get_or_insert_with(|| walk.out.change(ChangeKind::Changed, path, message(), location.clone()))
        };
        let (old_type, new_type) = self.types((old, new));
        if before != after && !is_same_by_name(old_type, new_type) {
            list_change(self);
        }
        // Typedefs can reach one container in very many ways.
        let mut pending = vec![route];
        let mut containers = HashSet::default();
        let mut is_alike = true;
        while let Some(route) = pending.pop() {
            let kinds = self.routes[route].kinds;
            match self.types(kinds) {
                (Type::Record(_), Type::Record(_)) | (Type::Enum(_), Type::Enum(_)) => self.visit(route),
                (old, new) if is_same_scalar(old, new) || is_same_by_name(old, new) => {}
                _ if self.seen.contains(&kinds) || !containers.insert(kinds) => {}
                types => match inner_steps(types) {
                    Some(steps) => self.compare_within_budget(kinds, 0, |walk| {
                        pending
                            .extend(steps.into_iter().map(|(step, inner)| walk.add_route(inner, Some((route, step)))));
                    }),
                    None => {
                        let change_index = list_change(self);
                        is_alike = false;
                        self.compare_within_budget(kinds, 0, |walk| {
                            for direction in Directions::BOTH.iter() {
                                walk.report_type_mismatch(change_index, direction, route, name);
                            }
                        });
                    }
                },
            }
        }
        if is_alike {
            self.seen.extend(containers);
        }
    }

    /// Reports that the writer's type is read as another, unless all its values survive that.
    fn report_type_mismatch(&mut self, change_index: usize, direction: Direction, route: usize, name: &str) {
        let (writer, reader) = direction.orient(self.schemas.0, self.schemas.1);
        let (written, read) = direction.orient(self.routes[route].kinds.0, self.routes[route].kinds.1);
        let message = format!("in `{name}`, {} is read as {}", writer.describe(written), reader.describe(read));
        let types = (&writer.types[written], &reader.types[read]);
        let rule = match types {
            (Type::Text, Type::Binary) | (Type::Enum(_), Type::Integer(32)) => return,
            (Type::Unknown(_), _) | (_, Type::Unknown(_)) => {
                return self.report(change_index, direction, &rules::UNRESOLVED, message, None);
            }
            (Type::Integer(32), Type::Enum(_)) => &rules::ENUM_VALUE_UNKNOWN,
            _ => &rules::TYPE_MISMATCH,
        };
        let value = |sampler: &mut Sampler| match types {
            (Type::Binary, Type::Text) => Some(Json::string(NOT_TEXT)),
            (Type::Integer(32), Type::Enum(symbols)) => {
                (0..).find(|number| symbols.name_of(*number).is_none()).map(Json::number)
            }
            _ => sampler.value(written),
        };
        self.report(change_index, direction, rule, message, Some((route, &value)));
    }

    pub(super) fn compare_enums(&mut self, route: usize, enums: Pair<&'a Enum>) {
        for direction in Directions::BOTH.iter() {
            for symbol in &direction.pick(enums.0, enums.1).symbols {
                self.compare_symbol(route, direction, enums, symbol);
            }
        }
    }

    /// Compares one of the writer's enum values with the reader's enum.
    fn compare_symbol(&mut self, route: usize, direction: Direction, (old, new): Pair<&Enum>, symbol: &Symbol) {
        let Symbol { name, number, location } = symbol;
        let reader = direction.pick(new, old);
        let has_moved = |name: &str| direction.pick(old, new).number_of(name).is_some_and(|own| own != *number);
        let (rule, kind, change, message) = match (reader.number_of(name), reader.name_of((*number).into())) {
            (Some(same), _) if same == *number => return,
            (Some(other), _) => {
                let (before, after) = direction.orient(*number, other);
                let message = format!("`{name}` was {before}, and is now {after}");
                (&rules::RENUMBERED, ChangeKind::Changed, message.clone(), message)
            }
            (None, Some(other_name)) if has_moved(other_name) => {
                // The number's other name is reported as renumbered, so this is no rename.
                let (kind, verb) = direction.pick((ChangeKind::Removed, "removed"), (ChangeKind::Added, "added"));
                let change = format!("`{name}` ({number}) was {verb}");
                self.out.change(kind, &member_path(&new.name, name), change, location.clone());
                return;
            }
            (None, Some(_)) if direction == Direction::Forward => return,
            (None, Some(_)) => return self.report_renamed_symbol(new, symbol),
            (None, None) => {
                let (kind, verb) = direction.pick((ChangeKind::Removed, "removed"), (ChangeKind::Added, "added"));
                let message = format!("{} has no value {number} (`{name}`)", brief(&reader.name));
                let rule = self.unknown_choice_rule(direction, &rules::ENUM_VALUE_UNKNOWN);
                (rule, kind, format!("`{name}` ({number}) was {verb}"), message)
            }
        };
        let location = new.by_name.get(name).map_or(location, |index| &new.symbols[*index].location);
        let change_index = self.out.change(kind, &member_path(&new.name, name), change, location.clone());
        self.report(change_index, direction, rule, message, Some((route, &|_| Some(Json::string(&**name)))));
    }

    fn report_renamed_symbol(&mut self, new: &Enum, Symbol { name, number, .. }: &Symbol) {
        let now = &new.symbols[new.by_number[number]];
        let message = format!("{number} was `{name}`, and is now `{}`", brief(&now.name));
        let change_index =
            self.out.change(ChangeKind::Changed, &member_path(&new.name, name), &message, now.location.clone());
        self.out.report(change_index, Finding::new(&rules::RENAMED, message));
    }
}
