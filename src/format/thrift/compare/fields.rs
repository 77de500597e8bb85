//! Two records: which fields a writer may send, and which a reader must have.

use super::example::Step;
use super::{Pair, Walk, rules};
use crate::format::effort::{brief, member_path};
use crate::format::thrift::codec::Sampler;
use crate::format::thrift::model::{Record, Slot};
use crate::format::thrift::syntax::tree::{Flavor, Need};
use crate::model::json::Json;
use crate::model::{ChangeKind, Direction, Directions, Finding, HashSet, Rule};

/// The smallest message with these fields.
pub(super) fn sending(record: &Record, slots: &[&Slot], sampler: &mut Sampler) -> Option<Json> {
    let given = slots.iter().map(|slot| Some((*slot, sampler.value(slot.kind)?))).collect::<Option<_>>()?;
    sampler.record(record, given)
}

/// The smallest message without that field, if there is one.
fn lacking(record: &Record, id: i16, sampler: &mut Sampler) -> Option<Json> {
    if !record.needs_choice() {
        return sending(record, &[], sampler);
    }
    record.slots.iter().filter(|slot| slot.id != id).find_map(|slot| sending(record, &[slot], sampler))
}

impl<'a> Walk<'a> {
    pub(super) fn records(&mut self, trail: usize, records @ (old, new): Pair<&'a Record>) {
        if old.flavor != new.flavor {
            self.flavors(trail, records);
        }
        let moves = self.moved_slots(records);
        // The ids that a renumbered field has left or taken. Advice on a rename or a removal would mislead there.
        let crossed: HashSet<i16> = moves.iter().flat_map(|moved| [moved.old.id, moved.new.id]).collect();
        for moved in moves {
            self.renumbered(trail, records, &moved);
        }
        for slot in &old.slots {
            let Some(now) = new.numbered(slot.id) else {
                self.lone_slot(trail, Direction::Backward, records, slot, &crossed);
                continue;
            };
            if !crossed.contains(&slot.id) {
                self.meanings(records, (slot, now));
            }
            self.slots(trail, records, (slot, now));
        }
        for slot in new.slots.iter().filter(|slot| old.numbered(slot.id).is_none()) {
            self.lone_slot(trail, Direction::Forward, records, slot, &crossed);
        }
    }

    pub(super) fn changed(&mut self, record: &Record, slot: &Slot, message: &str) -> usize {
        self.found.change(ChangeKind::Changed, &member_path(&record.name, &slot.name), message, slot.location.clone())
    }

    fn flavors(&mut self, trail: usize, (old, new): Pair<&'a Record>) {
        let message = format!("the {} `{}` is now a {}", old.flavor.name(), brief(&old.name), new.flavor.name());
        let cause = self.found.change(ChangeKind::Changed, &brief(&new.name), message, new.location.clone());
        for direction in Directions::BOTH.iter() {
            let (writer, reader) = direction.orient(old, new);
            if reader.flavor == Flavor::Union && !(writer.slots.len() == 1 && writer.required.len() == 1) {
                let several: Vec<_> =
                    writer.slots.iter().take(if writer.required.is_empty() { 0 } else { 2 }).collect();
                let message = format!(
                    "the union `{}` takes exactly one field, and they may send none or several",
                    brief(&reader.name)
                );
                self.report(
                    cause,
                    direction,
                    &rules::STRUCT_READ_AS_UNION,
                    message,
                    Some((trail, &|sampler| sending(writer, &several, sampler))),
                );
            }
        }
    }

    /// A field that only the writers of `sent` have.
    fn lone_slot(
        &mut self,
        trail: usize,
        sent: Direction,
        records: Pair<&'a Record>,
        slot: &'a Slot,
        crossed: &HashSet<i16>,
    ) {
        let ((owner, other), name) = (sent.orient(records.0, records.1), &slot.name);
        let (kind, verb) = sent.pick((ChangeKind::Removed, "removed"), (ChangeKind::Added, "added"));
        let path = member_path(&records.1.name, name);
        let cause = self.found.change(kind, &path, format!("`{name}` ({}) was {verb}", slot.id), slot.location.clone());
        let is_value = owner.flavor == Flavor::Reply && slot.id == 0;
        if slot.need == Need::Required || is_value {
            let message = if is_value {
                "a reply of void has no value".into()
            } else {
                format!("`{name}` is required, and is not sent")
            };
            let unsent = sent.pick(Direction::Forward, Direction::Backward);
            self.report(
                cause,
                unsent,
                &rules::REQUIRED_MISSING,
                message,
                Some((trail, &|sampler| lacking(other, slot.id, sampler))),
            );
        }
        if is_value || crossed.contains(&slot.id) {
            return;
        }
        if other.flavor.is_choice() {
            let message = format!("the {} `{}` has no `{name}` ({})", other.flavor.name(), brief(&other.name), slot.id);
            self.report(
                cause,
                sent,
                self.choice_rule(sent, &rules::MEMBER_UNKNOWN),
                message,
                Some((trail, &|sampler| sending(owner, &[slot], sampler))),
            );
        } else if kind == ChangeKind::Removed && other.named(name).is_none() {
            let message = format!("`{name}` was removed, and nothing keeps its id {} from being used again", slot.id);
            self.found.report(cause, Finding::new(&rules::FIELD_REMOVED, message).label(verb));
        }
    }

    fn slots(&mut self, trail: usize, records: Pair<&'a Record>, slots @ (old, new): Pair<&'a Slot>) {
        if old.need != new.need {
            self.needs(trail, records, slots);
        }
        let inner = self.trail((old.kind, new.kind), Some((trail, Step::Field(slots))));
        self.values(inner, &member_path(&records.1.name, &new.name), &new.location);
    }

    /// Warns of what changes a field's meaning and leaves its bytes.
    fn meanings(&mut self, records: Pair<&'a Record>, (old, new): Pair<&'a Slot>) {
        let (name, schemas) = (&new.name, self.schemas);
        let mut warn = |rule: &'static Rule, message: String| {
            let cause = self.changed(records.1, new, &message);
            self.found.report(cause, Finding::new(rule, message).previous(old.location.clone()));
        };
        if old.name != *name {
            warn(&rules::RENAMED, format!("the id {} was `{}`, and is now `{name}`", new.id, old.name));
        }
        if records.1.flavor == Flavor::Reply
            && new.id != 0
            && let (before, after) = (schemas.0.describe(old.kind), schemas.1.describe(new.kind))
            && before != after
        {
            warn(&rules::RENAMED, format!("the id {} threw {before}, and now throws {after}", new.id));
        }
        if old.default != new.default {
            let [before, after] = [old, new].map(|slot| slot.default.as_ref().map_or("none".into(), Json::brief));
            warn(&rules::DEFAULT_CHANGED, format!("the default of `{name}` was {before}, and is now {after}"));
        }
    }

    fn needs(&mut self, trail: usize, records: Pair<&'a Record>, (old, new): Pair<&'a Slot>) {
        let name = &new.name;
        let need = if new.need == Need::Default { "neither required nor optional" } else { new.need.prefix().trim() };
        let cause = self.changed(records.1, new, &format!("`{name}` is now {need}"));
        for direction in Directions::BOTH.iter() {
            let (writer, wanted) = direction.pick((records.0, new), (records.1, old));
            let is_only_choice = writer.needs_choice() && writer.slots.len() == 1;
            if wanted.need == Need::Required && !is_only_choice {
                let message = format!("`{name}` is required, and may not be sent");
                let value = |sampler: &mut Sampler| lacking(writer, new.id, sampler);
                self.report(cause, direction, &rules::REQUIRED_MISSING, message, Some((trail, &value)));
            }
        }
    }
}
