//! Unions, promotions and mismatched types.

use super::{Arrival, Holder, Proof, Trail, Walk};
use crate::format::avro::datum::Datum;
use crate::format::avro::example::Step;
use crate::format::avro::matching::{Landing, Matcher};
use crate::format::avro::model::{AvroSchema, Named, Primitive, Shape, Type};
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::trial::Site;
use crate::format::effort::brief;
use crate::model::{Direction, Directions, Finding};
use std::cell::LazyCell;
use std::collections::BTreeMap;

/// The types of one field, item or root, in both versions.
struct Slot<'a> {
    old: &'a Type,
    new: &'a Type,
    holder: Holder<'a>,
    /// The change "its type changed", once something needs it.
    change: Option<usize>,
}

impl<'a> Walk<'a> {
    pub(super) fn types(&mut self, old: &'a Type, new: &'a Type, holder: Holder<'a>, trail: Trail) {
        let mut slot = Slot { old, new, holder, change: None };
        if self.is_same_primitives(old, new) {
            return;
        }
        let mut pairs: BTreeMap<(usize, usize), Directions> = BTreeMap::new();
        for direction in trail.live.iter() {
            for (index, choice) in self.landings(&mut slot, direction, trail) {
                pairs.entry(direction.orient(index, choice)).or_default().insert(direction);
            }
        }
        let same_outline = old.is_union() == new.is_union()
            && old.branches().len() == new.branches().len()
            && pairs.keys().all(|(old, new)| old == new);
        if !same_outline {
            self.retyped(&mut slot);
        }
        for ((old_index, new_index), live) in pairs {
            let trail = self.step(trail, live, Step::Branch(old_index), Step::Branch(new_index));
            self.branch(&mut slot, &old.branches()[old_index], &new.branches()[new_index], trail);
        }
    }

    /// Reports the written branches that cannot be read. Returns the written and read branches to compare further.
    fn landings(&mut self, slot: &mut Slot<'a>, direction: Direction, trail: Trail) -> Vec<(usize, usize)> {
        let (written, read) = direction.orient(slot.old, slot.new);
        if let Some(name) = self.matcher(direction).merged_branch(written) {
            let finding = Finding::new(&rules::AMBIGUOUS_ALIAS, merged(&slot.holder.subject(), name));
            let cause = self.retyped(slot);
            self.prove(cause, finding, Proof { direction, trail, leaf: None, site: Site::written(written) });
        }
        let Matcher { writer, reader, .. } = *self.matcher(direction);
        let unknown_read = LazyCell::new(|| read.branches().iter().find(|branch| is_unknown(reader, branch)));
        let landings = self.matcher(direction).branches(written, read);
        for (index, landing) in landings.iter().enumerate().filter(|(_, landing)| landing.taken().is_none()) {
            match unknown_read.or(Some(&written.branches()[index]).filter(|branch| is_unknown(writer, branch))) {
                Some(unknown) => self.undefined(slot, direction, unknown),
                None => self.unreadable(slot, direction, (index, *landing), trail),
            }
        }
        landings.into_iter().enumerate().filter_map(|(index, landing)| Some((index, landing.nearest()?))).collect()
    }

    /// Most fields of most changes end here, without any matching.
    fn is_same_primitives(&self, old: &Type, new: &Type) -> bool {
        let same = |(old, new): (&Type, &Type)| {
            let plain = old.attributes.is_empty() && new.attributes.is_empty();
            let shapes = (self.old.shape(old), self.new.shape(new));
            plain && matches!(shapes, (Shape::Primitive(old), Shape::Primitive(new)) if old == new)
        };
        old.is_union() == new.is_union()
            && old.branches().len() == new.branches().len()
            && old.branches().iter().zip(new.branches()).all(same)
    }

    fn retyped(&mut self, slot: &mut Slot<'a>) -> usize {
        let Slot { old, new, holder, change } = slot;
        *change.get_or_insert_with(|| {
            let message = format!("type changed from {} to {}", self.old.describe(old), self.new.describe(new));
            self.changed(&holder.path(), message, holder.new.at(new.span))
        })
    }

    fn branch(&mut self, slot: &mut Slot<'a>, old: &'a Type, new: &'a Type, trail: Trail) {
        let holder = slot.holder;
        match (self.old.shape(old), self.new.shape(new)) {
            (Shape::Named(old_named), Shape::Named(new_named)) => {
                return self.enqueue(old_named, new_named, Arrival { old, new, trail });
            }
            (Shape::Array(old), Shape::Array(new)) | (Shape::Map(old), Shape::Map(new)) => {
                let trail = self.step(trail, trail.live, Step::Element, Step::Element);
                self.types(old, new, holder, trail);
            }
            (Shape::Primitive(from), Shape::Primitive(to)) if from != to => {
                let cause = self.retyped(slot);
                for direction in trail.live.iter() {
                    let ((from, to), written) = (direction.orient(from, to), direction.pick(old, new));
                    if let Some((loss, leaf)) = promotion_loss(from, to) {
                        let message =
                            format!("{} goes from {} to {}, {loss}", holder.subject(), from.name(), to.name());
                        let proof = Proof { direction, trail, leaf: Some(leaf), site: Site::written(written) };
                        self.prove(cause, Finding::new(&rules::LOSSY_PROMOTION, message), proof);
                    }
                }
            }
            _ => {}
        }
        if !(old.attributes.is_empty() && new.attributes.is_empty()) {
            let (path, location) = (holder.path(), holder.new.at(new.span));
            let explained = self.logical_types(Arrival { old, new, trail }, &path, &location);
            self.attributes(&old.attributes, &new.attributes, explained, &path, &location);
        }
    }

    fn undefined(&mut self, slot: &mut Slot<'a>, direction: Direction, unknown: &Type) {
        let (cause, subject, name) = (self.retyped(slot), slot.holder.subject(), brief(unknown.name()));
        let message = format!("{subject} had a type that the earlier version does not define: {name}");
        self.state(cause, Finding::new(&rules::UNKNOWN_OLD_TYPE, message), direction);
    }

    /// The reader has nothing that takes the writer's branch at `index`.
    fn unreadable(
        &mut self,
        slot: &mut Slot<'a>,
        direction: Direction,
        (index, landing): (usize, Landing),
        trail: Trail,
    ) {
        let cause = self.retyped(slot);
        let Slot { old, new, holder, .. } = *slot;
        let (writer, reader) = direction.orient(self.old, self.new);
        let (whole, read) = direction.orient(old, new);
        let written = &whole.branches()[index];
        let subject = holder.subject();
        let sent = writer.describe(written);
        let finding = if let (Landing::Namesake(namesake), Shape::Named(from)) = (landing, writer.shape(written)) {
            let to = brief(reader.branch_name(&read.branches()[namesake]));
            let message = format!("{subject} is a union, in which {sent} does not match {to}");
            let finding = Finding::new(&rules::UNION_BRANCH_MOVED, message);
            direction.pick(finding.clone().fix(format!("add \"aliases\": [\"{}\"] to {to}", dotted(from))), finding)
        } else if whole.is_union() || read.is_union() {
            let message = format!("{subject} may be written as {sent}, but is read as {}", reader.describe(read));
            Finding::new(&rules::MISSING_UNION_BRANCH, message).fix(direction.pick(
                format!("keep {sent} as a branch of its union"),
                format!("give readers the {sent} branch before any writer uses it, or put it in a new field"),
            ))
        } else {
            let message = format!("{subject} is written as {sent}, but read as {}", reader.describe(read));
            let fix =
                format!("keep it as {}, and add a new field with a default for the new type", self.old.describe(old));
            Finding::new(&rules::TYPE_MISMATCH, message).fix(fix)
        };
        let trail = self.step(trail, trail.live, Step::Branch(index), Step::Branch(index));
        let location = holder.new.at(direction.pick(new, written).span);
        let proof = Proof { direction, trail, leaf: None, site: Site::written(written) };
        self.prove(cause, finding.at(location).previous(holder.old.at(old.span)), proof);
    }
}

fn is_unknown(schema: &AvroSchema, kind: &Type) -> bool {
    matches!(schema.shape(kind), Shape::Unknown)
}

pub(super) fn merged(subject: &str, name: &str) -> String {
    format!("an alias gives two written branches of {subject} the one name `{}`", brief(name))
}

/// A type's name as an alias, which would take on a namespace if it had no dot.
pub(super) fn dotted(named: &Named) -> String {
    format!("{}{}", if named.name.contains('.') { "" } else { "." }, brief(&named.name))
}

fn promotion_loss(from: Primitive, to: Primitive) -> Option<(&'static str, Datum)> {
    match (from, to) {
        (Primitive::Int | Primitive::Long, Primitive::Float) => {
            Some(("which rounds above 2^24", Datum::Integer((1 << 24) + 1)))
        }
        (Primitive::Long, Primitive::Double) => Some(("which rounds above 2^53", Datum::Integer((1 << 53) + 1))),
        (Primitive::Bytes, Primitive::String) => Some(("which holds only UTF-8", Datum::Bytes(vec![0xff]))),
        _ => None,
    }
}
