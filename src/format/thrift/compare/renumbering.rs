//! Fields that now have another id. Programs know a field by its name and an exception by its type, but send only ids.

use super::fields::sending;
use super::{Pair, Walk, rules};
use crate::format::effort::brief;
use crate::format::thrift::codec::Sampler;
use crate::format::thrift::model::{Record, Slot};
use crate::format::thrift::syntax::tree::Flavor;
use crate::model::{Directions, HashMap};

pub(super) struct Moved<'a> {
    /// What programs know it by.
    name: &'a str,
    pub old: &'a Slot,
    pub new: &'a Slot,
}

/// All but a method's result, whose name is made up.
fn declared_slots(record: &Record) -> impl Iterator<Item = &Slot> {
    record.slots.iter().filter(|slot| slot.id != 0)
}

impl<'a> Walk<'a> {
    pub(super) fn moved_slots(&self, (old, new): Pair<&'a Record>) -> Vec<Moved<'a>> {
        let mut thrown = HashMap::default();
        if new.flavor == Flavor::Reply {
            thrown.extend(declared_slots(new).map(|slot| (self.schemas.1.message_name(slot.kind), slot)));
        }
        let by_name = |slot: &'a Slot| {
            let namesake = new.named(&slot.name).filter(|namesake| namesake.id != slot.id && namesake.id != 0)?;
            Some(Moved { name: &slot.name, old: slot, new: namesake })
        };
        let by_type = |slot: &'a Slot| {
            let name = self.schemas.0.message_name(slot.kind);
            let now = *thrown.get(name)?;
            // A method may throw one type, or two of one name, under several ids.
            let has_stayed = new.numbered(slot.id).is_some_and(|same| self.schemas.1.message_name(same.kind) == name);
            let was_there = old.numbered(now.id).is_some_and(|same| self.schemas.0.message_name(same.kind) == name);
            (!has_stayed && !was_there).then_some(Moved { name, old: slot, new: now })
        };
        declared_slots(old).filter_map(|slot| by_name(slot).or_else(|| by_type(slot))).collect()
    }

    pub(super) fn renumbered(&mut self, trail: usize, records: Pair<&'a Record>, moved: &Moved<'a>) {
        let message = format!("`{}` moved from the id {} to {}", brief(moved.name), moved.old.id, moved.new.id);
        let cause = self.changed(records.1, moved.new, &message);
        for direction in Directions::BOTH.iter() {
            let (writer, slot) = direction.pick((records.0, moved.old), (records.1, moved.new));
            let value = |sampler: &mut Sampler| sending(writer, &[slot], sampler);
            self.report(cause, direction, &rules::RENUMBERED, message.clone(), Some((trail, &value)));
        }
    }
}
