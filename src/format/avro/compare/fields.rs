//! The fields of two records.

use super::attributes::value_change;
use super::types::dotted;
use super::{Holder, Proof, Trail, Walk};
use crate::format::avro::example::{Step, plain_default};
use crate::format::avro::matching::Supply;
use crate::format::avro::model::{AvroSchema, Field, Named};
use crate::format::avro::rules::evolution as rules;
use crate::format::avro::trial::Site;
use crate::format::effort::{brief, member_path};
use crate::model::{ChangeKind, Direction, Directions, Finding, HashMap, HashSet};
use std::collections::BTreeMap;

/// Past a handful of fields, a guess at a rename is no better than chance.
const MOST_GUESSES: usize = 20;

/// Two versions of a record, and the changes that their fields have been listed under.
struct Records<'a> {
    old: &'a Named,
    new: &'a Named,
    trail: Trail,
    old_causes: Vec<Option<usize>>,
    new_causes: Vec<Option<usize>>,
    /// The first old fields that were removed or renamed, each with its type in words.
    departed: Vec<(&'a Field, String)>,
}

impl Records<'_> {
    fn path(&self, field: &Field) -> String {
        member_path(&self.new.name, &field.name)
    }
}

impl<'a> Walk<'a> {
    pub(super) fn fields(&mut self, old: &'a Named, new: &'a Named, trail: Trail) {
        let supplies = [self.backward.fields(old, new), self.forward.fields(new, old)];
        let supplies = || Directions::BOTH.iter().zip(&supplies);
        // Keyed by the new index, then the old.
        let mut pairs: BTreeMap<(usize, usize), Directions> = BTreeMap::new();
        for (direction, supplies) in supplies() {
            for (read, supply) in supplies.iter().enumerate() {
                if let Some(written) = supply.source() {
                    let live = pairs.entry(direction.orient(read, written)).or_default();
                    if trail.live.contains(direction) {
                        live.insert(direction);
                    }
                }
            }
        }
        let (old_causes, new_causes) = (vec![None; old.fields().len()], vec![None; new.fields().len()]);
        let mut records = Records { old, new, trail, old_causes, new_causes, departed: Vec::new() };
        self.list_arrivals_and_departures(&mut records, &pairs);
        for (&(new_index, old_index), &live) in &pairs {
            self.field_pair(&mut records, old_index, new_index, live);
        }
        let departed = old.fields().iter().zip(&records.old_causes).filter(|(_, cause)| cause.is_some());
        records.departed = departed.take(MOST_GUESSES).map(|(old, _)| (old, self.old.describe(&old.kind))).collect();
        for (direction, supplies) in supplies().filter(|(direction, _)| trail.live.contains(*direction)) {
            self.respelled_fields(&records, direction, supplies);
            for (index, supply) in supplies.iter().enumerate().filter(|(_, supply)| !matches!(supply, Supply::Field(_)))
            {
                self.unsupplied(&records, direction, index, *supply);
            }
            self.outdated_defaults(&records, direction);
        }
    }

    fn list_arrivals_and_departures(
        &mut self,
        records: &mut Records<'a>,
        pairs: &BTreeMap<(usize, usize), Directions>,
    ) {
        let Records { old, new, .. } = *records;
        let (mut stayed, mut inherited) = (vec![false; old.fields().len()], vec![false; new.fields().len()]);
        for &(new_index, old_index) in pairs.keys() {
            (stayed[old_index], inherited[new_index]) = (true, true);
        }
        let summary = |schema: &AvroSchema, field: &Field| {
            let default =
                field.default.as_ref().map_or("no default".into(), |default| format!("default {}", default.brief()));
            format!("({}, {default})", schema.describe(&field.kind))
        };
        for (index, field) in old.fields().iter().enumerate().filter(|(index, _)| !stayed[*index]) {
            let message = format!("field removed {}", summary(self.old, field));
            records.old_causes[index] =
                Some(self.out.change(ChangeKind::Removed, &records.path(field), message, new.location()));
        }
        for (index, field) in new.fields().iter().enumerate().filter(|(index, _)| !inherited[*index]) {
            let (message, location) = (format!("field added {}", summary(self.new, field)), new.source.at(field.span));
            records.new_causes[index] =
                Some(self.out.change(ChangeKind::Added, &records.path(field), message, location));
        }
        if !pairs.keys().is_sorted_by_key(|(_, old_index)| old_index) {
            self.changed(&new.name, "fields reordered", new.location());
        }
    }

    fn field_pair(&mut self, records: &mut Records<'a>, old_index: usize, new_index: usize, live: Directions) {
        let (old, new) = (&records.old.fields()[old_index], &records.new.fields()[new_index]);
        let source = &records.new.source;
        let holder = Holder { old: &records.old.source, new: source, record: &records.new.name, field: &new.name };
        if old.name != new.name {
            let cause = self.changed(&holder.path(), format!("renamed from {}", old.name), source.at(new.span));
            (records.old_causes[old_index], records.new_causes[new_index]) = (Some(cause), Some(cause));
        }
        if live != Directions::NONE {
            let trail = self.step(records.trail, live, Step::Field(old_index), Step::Field(new_index));
            self.types(&old.kind, &new.kind, holder, trail);
        }
        if old.default != new.default {
            let what = value_change("default", old.default.as_ref(), new.default.as_ref());
            let location = source.at(new.default.as_ref().map_or(new.span, |default| default.span));
            let cause = self.changed(&holder.path(), &what, location);
            if old.default.is_some() && new.default.is_some() {
                let finding = Finding::new(&rules::DEFAULT_CHANGED, format!("`{}` has its {what}", new.name));
                self.out.report(cause, finding.previous(records.old.source.at(old.span)));
            }
        }
        let values = |field: &'a Field| field.attributes.iter().map(|member| (&member.key, &member.value));
        if old.aliases != new.aliases || !values(old).eq(values(new)) {
            let (path, location) = (holder.path(), source.at(new.span));
            self.aliases(&old.aliases, &new.aliases, &path, &location);
            self.attributes(&old.attributes, &new.attributes, false, &path, &location);
        }
    }

    /// The reader's field at `index` does not simply get a written value.
    fn unsupplied(&mut self, records: &Records<'a>, direction: Direction, index: usize, supply: Supply) {
        let (written, read) = direction.orient(records.old, records.new);
        let field = &read.fields()[index];
        let name = &field.name;
        let sent = |index: usize| brief(&written.fields()[index].name);
        let has_default = self.matcher(direction).reader.usable_default(field).is_some();
        let listed = direction.pick(&records.new_causes, &records.old_causes)[index];
        let is_rename = listed.is_some_and(|cause| self.out.changes[cause].kind == ChangeKind::Changed);
        let finding = match supply {
            Supply::Field(_) => return,
            Supply::Absent if has_default && !is_rename => return,
            Supply::Ambiguous(first, second) => Finding::new(
                &rules::AMBIGUOUS_ALIAS,
                format!("`{name}` matches two written fields, `{}` and `{}`", sent(first), sent(second)),
            ),
            _ if has_default => {
                let message = format!("`{name}` gets its default, not the value that was written");
                Finding::new(&rules::VALUE_REPLACED_BY_DEFAULT, message)
            }
            Supply::Taken(_) => Finding::new(
                &rules::AMBIGUOUS_ALIAS,
                format!("another field's alias takes the written `{name}`, and `{name}` has no default"),
            ),
            Supply::AliasIgnored(from) => {
                let message =
                    format!("Java ignores the alias `{}` in a moved record, and `{name}` has no default", sent(from));
                Finding::new(&rules::FIELD_WITHOUT_DEFAULT, message).fix(format!(
                    "add \"aliases\": [\"{}\"] to the record {}",
                    dotted(written),
                    brief(&read.name)
                ))
            }
            Supply::Absent => self.without_default(records, direction, field, is_rename),
        };
        let cause = listed.unwrap_or_else(|| {
            let location = direction.pick(read.source.at(field.span), records.new.location());
            self.changed(&records.path(field), "an alias competes for this field", location)
        });
        let proof = Proof { direction, trail: records.trail, leaf: None, site: Site::field(field) };
        self.prove(cause, finding, proof);
    }

    /// A field that is dropped, while one with a default takes its name in another case, was meant as a rename.
    fn respelled_fields(&mut self, records: &Records<'a>, direction: Direction, supplies: &[Supply]) {
        if !supplies.contains(&Supply::Absent) {
            return;
        }
        let (written, read) = direction.orient(records.old, records.new);
        let used: HashSet<usize> = supplies.iter().filter_map(|supply| supply.source()).collect();
        let unused = written.fields().iter().enumerate().filter(|(index, _)| !used.contains(index));
        let dropped: HashMap<String, &Field> = unused.map(|(_, field)| (caseless(&field.name), field)).collect();
        for (index, field) in read.fields().iter().enumerate().filter(|(index, _)| supplies[*index] == Supply::Absent) {
            let Some(sent) = dropped.get(&caseless(&field.name)) else { continue };
            let Some(cause) = direction.pick(&records.new_causes, &records.old_causes)[index] else { continue };
            // A rename by an alias, and a field without a default, have findings of their own.
            let is_aliased = self.out.changes[cause].kind == ChangeKind::Changed;
            if is_aliased || self.matcher(direction).reader.usable_default(field).is_none() {
                continue;
            }
            let sent_name = brief(&sent.name);
            let message =
                format!("`{}` always gets its default, since the value is written as `{sent_name}`", field.name);
            let mut finding = Finding::new(&rules::VALUE_REPLACED_BY_DEFAULT, message)
                .previous(records.old.source.at(direction.pick(*sent, field).span));
            if direction == Direction::Backward {
                finding = finding.fix(format!("keep the name `{sent_name}`, or add \"aliases\": [\"{sent_name}\"]"));
            }
            self.prove(cause, finding, Proof { direction, trail: records.trail, leaf: None, site: Site::field(field) });
        }
    }

    fn outdated_defaults(&mut self, records: &Records<'a>, direction: Direction) {
        let written = direction.pick(records.old, records.new);
        for field in written.fields() {
            let Some(renamed) = self.matcher(direction).outdated_default(field) else { continue };
            let cause = self.changed(
                &records.path(field),
                format!("its default spells the renamed `{}`", brief(renamed)),
                records.new.location(),
            );
            let message = outdated(renamed, field);
            let finding = Finding::new(&rules::ALIAS_OUTDATES_DEFAULT, message).previous(written.source.at(field.span));
            self.prove(cause, finding, Proof { direction, trail: records.trail, leaf: None, site: Site::field(field) });
        }
    }

    fn without_default(&self, records: &Records<'a>, direction: Direction, field: &Field, is_rename: bool) -> Finding {
        let name = &field.name;
        if field.default.is_some() && direction == Direction::Backward {
            return Finding::new(&rules::FIELD_WITHOUT_DEFAULT, format!("`{name}` has no default that fits its type"))
                .fix("correct the default; `schemactl validate` says what is wrong with it");
        }
        if direction == Direction::Forward {
            let message = format!("`{name}` is no longer written, and has no default in the old schema");
            return Finding::new(&rules::FIELD_WITHOUT_DEFAULT, message)
                .label(format!("`{name}` {}", if is_rename { "renamed" } else { "removed" }))
                .previous(records.old.source.at(field.span))
                .fix(format!("keep `{name}`; to drop it, first release a version in which it has a default"));
        }
        let default = match plain_default(self.new, &field.kind) {
            Some(default) => format!("give it a default, such as \"default\": {default}"),
            None => "give it a default, such as null in a union that starts with \"null\"".to_owned(),
        };
        let kind = self.new.describe(&field.kind);
        let mut alike = records.departed.iter().filter(|(_, departed)| *departed == kind);
        let fix = match (alike.next(), alike.next()) {
            (Some((old, _)), None) => {
                format!("if it is `{0}` renamed, add \"aliases\": [\"{0}\"]; else {default}", brief(&old.name))
            }
            _ => default,
        };
        Finding::new(&rules::FIELD_WITHOUT_DEFAULT, format!("`{name}` has no default")).fix(fix)
    }
}

/// The same for `userId`, `UserID` and `user_id`.
fn caseless(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

pub(super) fn outdated(renamed: &str, Field { name, .. }: &Field) -> String {
    format!("an alias renames `{}`, which the writer's default for `{name}` spells the old way", brief(renamed))
}
