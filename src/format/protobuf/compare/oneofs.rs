//! Fields that move into, out of and between oneofs.

use super::example::{Fault, Proof};
use super::fields::FieldPair;
use super::messages::Matches;
use super::{Pair, Walk};
use crate::format::protobuf::model::Message;
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::In;
use crate::model::{Directions, HashMap};
use std::collections::BTreeMap;

impl<'a> Walk<'_, 'a> {
    pub(super) fn oneofs(&mut self, pair: usize, fields: &Matches<'a>) {
        let Pair { old, new, .. } = self.pairs[pair];
        let shared: Vec<FieldPair> =
            fields.iter().filter_map(|(old, new)| Some(FieldPair { pair, old: (*old)?, new: (*new)? })).collect();
        let mut causes = BTreeMap::new();
        for &fields in &shared {
            let before = fields.old.oneof.map(|index| &old.item.oneofs[index].name);
            let what = match (before, fields.new.oneof.map(|index| &new.item.oneofs[index].name)) {
                (None, Some(after)) => format!("moved into the oneof `{after}`"),
                (Some(before), None) => format!("moved out of the oneof `{before}`"),
                (Some(before), Some(after)) if before != after => {
                    format!("moved from the oneof `{before}` to `{after}`")
                }
                _ => continue,
            };
            causes.insert(fields.new.number, (self.field_change(fields, &what), fields, what));
        }
        for direction in Directions::BOTH.iter() {
            // For each of the reader's oneofs, a member to pair others with: one that did not move, if there is one.
            let mut anchors: HashMap<usize, FieldPair> = HashMap::default();
            let (moved, stayed): (Vec<FieldPair>, Vec<FieldPair>) =
                shared.iter().partition(|fields| causes.contains_key(&fields.new.number));
            for fields in stayed.into_iter().chain(moved) {
                let (written, read) = direction.orient(fields.old, fields.new);
                let Some(oneof) = read.oneof else { continue };
                let anchor = *anchors.entry(oneof).or_insert(fields);
                let rival = direction.pick(anchor.old, anchor.new);
                let are_exclusive =
                    rival.number == written.number || (written.oneof.is_some() && written.oneof == rival.oneof);
                let Some((cause, ..)) = causes.get(&written.number).filter(|_| !are_exclusive) else { continue };
                let oneof = &direction.pick(new, old).item.oneofs[oneof].name;
                let message = format!(
                    "`{}` and `{}` may both be written, but their oneof `{oneof}` keeps only one",
                    anchor.name(),
                    fields.name()
                );
                let record = self.sample(direction, &[rival, written]);
                let proof = Proof::Payload { pair, record, fault: Fault::Value(rival.number.min(written.number)) };
                self.report(*cause, fields.finding(&rules::ONEOF_MERGED, message), direction, Some(proof));
            }
        }
        for (cause, fields, what) in causes.into_values() {
            self.warn_unless_broken(
                cause,
                fields.finding(&rules::ONEOF_CHANGED, format!("`{}` {what}", fields.name())),
            );
        }
        self.oneof_options(old, new);
    }

    fn oneof_options(&mut self, old: In<Message>, new: In<Message>) {
        let earlier: HashMap<_, _> = old.item.oneofs.iter().map(|oneof| (&oneof.name, oneof)).collect();
        for oneof in &new.item.oneofs {
            if let Some(before) = earlier.get(&oneof.name) {
                self.options(
                    (old.file, before.options),
                    (new.file, oneof.options),
                    &format!("{}.{}", new.name, oneof.name),
                    &new.at(oneof.span),
                );
            }
        }
    }
}
