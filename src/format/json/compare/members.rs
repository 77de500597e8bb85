//! Lists the edits to an object's properties.

use super::walk::{MemberAt, NEW, OLD, Pair, Versions, Walk};
use super::{Listing, Step, phrases};
use crate::format::json::graph::{Node, Set};
use crate::format::json::keywords::one_or_many;
use crate::format::json::rules;
use crate::format::json::site::Site;
use crate::model::json::Json;
use crate::model::{Aspect, ChangeKind, HashSet};
use std::collections::BTreeMap;

/// Returns whether two schemas are equal word for word, and refer to nothing. Only small ones are tested, since the
/// walk may ask again at each level.
fn is_plainly_unchanged([old, new]: Versions<Site>) -> bool {
    const MAX_VALUES: usize = 100;
    old.draft() == new.draft() && is_self_contained(new.json, &mut { MAX_VALUES }) && old.json == new.json
}

fn is_self_contained(json: &Json, room: &mut usize) -> bool {
    let Some(left) = room.checked_sub(1) else { return false };
    *room = left;
    json.members().iter().all(|member| !member.key.starts_with('$') && is_self_contained(&member.value, room))
        && json.as_array().unwrap_or_default().iter().all(|item| is_self_contained(item, room))
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn members(&mut self, pair: &Pair<'a>) {
        let required = pair.sites.map(|site| site.and_then(|site| site.value("required")).map_or(&[][..], one_or_many));
        let names: Versions<HashSet<&str>> = required.map(|names| names.iter().filter_map(Json::as_str).collect());
        for version in [NEW, OLD] {
            let Some(site) = pair.sites[version] else { continue };
            let other = pair.sites[1 - version];
            let counterparts = other.map_or(&[][..], |other| other.entries("properties"));
            for (position, member) in site.entries("properties").iter().enumerate() {
                let name = &*member.key;
                // Most properties stay where they were, which spares looking for them.
                let in_place = counterparts.get(position).filter(|counterpart| &*counterpart.key == name);
                match other.and_then(|other| Some((other, in_place.or_else(|| other.property(name))?))) {
                    None => {
                        let is_required = names[version].contains(name) && !names[1 - version].contains(name);
                        self.one_sided_property(pair, version, (site, member), is_required);
                    }
                    Some((old, earlier)) if version == NEW => {
                        let sites = [old.child(&earlier.value), site.child(&member.value)];
                        if !is_plainly_unchanged(sites) {
                            self.descend(pair, sites.map(Some), name, Step::Member(name.into()));
                        }
                    }
                    Some(_) => {}
                }
            }
            for json in required[version] {
                if let Some(name) = json.as_str().filter(|name| !names[1 - version].contains(name)) {
                    self.one_sided_requirement(pair, version, site, name, json);
                }
            }
        }
        self.pattern_properties(pair);
        self.additional_properties(pair);
    }

    /// Moves the edit that was just made to a property's own path.
    fn move_to_property(&mut self, pair: &Pair, name: &str, kind: ChangeKind, what: &str) {
        let path = pair.child_path(name);
        if let Some(edit) = self.edits.last_mut()
            && let Listing::Listed(index) = edit.listing
        {
            edit.sentence = format!("`{path}` {what}");
            let change = &mut self.out.changes[index];
            change.path = path;
            change.kind = kind;
        }
    }

    /// Lists a name that only `version` requires.
    fn one_sided_requirement(&mut self, pair: &Pair<'a>, version: usize, site: Site<'a>, name: &str, json: &Json) {
        let what = if version == NEW { "is now required" } else { "is no longer required" };
        let mut refused = [None; 2];
        refused[version] = Some(self.lowering.graph.add(Node::Lacks(name.into())));
        let edit = self.edit(pair, "required", what, [None; 2], refused, &rules::PROPERTY_REQUIRED);
        if let Some(possible_break) = &mut edit.possible_breaks[1 - version] {
            let name = phrases::name(name);
            possible_break.fix = Some(if version == NEW {
                format!("leave `{name}` out of `required`")
            } else {
                format!("keep `{name}` required until no reader needs it")
            });
        }
        if version == NEW
            && let Some(change) = self.out.changes.last_mut()
        {
            change.location = site.at(json.span);
        } else if let Some(edit) = self.edits.last_mut() {
            edit.previous = Some(site.at(json.span));
        }
        self.move_to_property(pair, name, ChangeKind::Changed, what);
        self.set_last_aspect(Aspect::Requirement);
    }

    /// Lists a property that only `version` declares. One that it also newly requires is reported as that alone.
    fn one_sided_property(&mut self, pair: &Pair<'a>, version: usize, (site, member): MemberAt<'a>, is_required: bool) {
        let name = &*member.key;
        let other = 1 - version;
        let declared = self.lowering.schema(site.child(&member.value));
        let undeclared = self.undeclared(pair.sites[other], name);
        let (mut keyword_members, mut refused) = ([None; 2], [None; 2]);
        keyword_members[version] = Some((site, member));
        refused[version] = (!is_required).then(|| self.lowering.graph.add(Node::Member(name.into(), !declared)));
        let graph = &mut self.lowering.graph;
        let unevaluated = pair.unevaluated_properties[other];
        let present = graph.add(Node::Member(name.into(), Set::EVERYTHING));
        let ways = [graph.add(Node::Member(name.into(), !undeclared)), graph.all([present, !unevaluated])];
        refused[other] = Some(graph.any(ways));

        let (kind, verb) = if version == NEW { (ChangeKind::Added, "added") } else { (ChangeKind::Removed, "removed") };
        let path = pair.child_path(name);
        let other_version = ["old", "new"][other];
        let edit = self.edit(
            pair,
            "properties",
            &format!("property {verb}"),
            keyword_members,
            refused,
            &rules::PROPERTY_NOT_ALLOWED,
        );
        if let Some(possible_break) = &mut edit.possible_breaks[version] {
            let is_narrowed = undeclared != Set::NOTHING && unevaluated == Set::EVERYTHING;
            let refusal =
                if is_narrowed { "allows less under that name" } else { "refuses it as an additional property" };
            possible_break.sentence =
                Some(format!("the {other_version} schema does not declare `{path}`, and {refusal}"));
            let name = phrases::name(name);
            possible_break.fix = Some(if version == OLD {
                format!("keep `{name}`, as an optional property")
            } else {
                format!("give readers `{name}` before any writer sends it")
            });
        }
        if let Some(possible_break) = &mut edit.possible_breaks[other] {
            let (rule, sentence) = phrases::newly_declared(&path, other_version, undeclared);
            possible_break.rule = rule;
            possible_break.sentence = Some(sentence);
            possible_break.fix = None;
        }
        self.move_to_property(pair, name, kind, &format!("was {verb}"));
        self.set_last_aspect(Aspect::Declaration);
    }

    /// Returns what a schema allows under a name that its `properties` lack.
    fn undeclared(&mut self, site: Option<Site<'a>>, name: &str) -> Set {
        let Some(site) = site else { return Set::EVERYTHING };
        let matching = site
            .entries("patternProperties")
            .iter()
            .filter(|entry| self.lowering.graph.is_match(&entry.key, name) == Some(true));
        let matching: Vec<Site> = matching.map(|entry| site.child(&entry.value)).collect();
        let sites =
            if matching.is_empty() { site.under("additionalProperties").into_iter().collect() } else { matching };
        let sets: Vec<Set> = sites.into_iter().map(|site| self.lowering.schema(site)).collect();
        self.lowering.graph.all(sets)
    }

    fn pattern_properties(&mut self, pair: &Pair<'a>) {
        let mut patterns: BTreeMap<&str, Versions<Option<MemberAt>>> = BTreeMap::new();
        for (version, site) in pair.sites.into_iter().enumerate().filter_map(|(version, site)| Some((version, site?))) {
            for entry in site.entries("patternProperties") {
                patterns.entry(&entry.key).or_default()[version] = Some((site, entry));
            }
        }
        for (pattern, keyword_members) in patterns {
            let names = self.lowering.graph.matching(pattern);
            let name = format!("/{pattern}/");
            let sites = keyword_members.map(|spot| spot.map(|(site, entry)| site.child(&entry.value)));
            if sites.iter().all(Option::is_some) {
                self.descend(pair, sites, &name, Step::Members(names));
                continue;
            }
            let refused = [0, 1].map(|version| {
                let holder = pair.sites[version]?;
                let governed =
                    if sites[version].is_some() { Set::EVERYTHING } else { self.lowering.undeclared_names(holder) };
                let names = self.lowering.graph.all([names, governed]);
                let allowed = self.lowering.optional(sites[version].or(holder.under("additionalProperties")));
                Some(self.lowering.graph.add(Node::SomeMember { names, values: !allowed }))
            });
            let (kind, verb) =
                if sites[1].is_some() { (ChangeKind::Added, "added") } else { (ChangeKind::Removed, "removed") };
            self.edit(
                pair,
                "patternProperties",
                &format!("pattern {verb}"),
                keyword_members,
                refused,
                &rules::CONSTRAINT_TIGHTENED,
            );
            self.move_to_property(pair, &name, kind, &format!("was {verb} as a pattern for properties"));
        }
    }

    fn additional_properties(&mut self, pair: &Pair<'a>) {
        let keyword_members = pair.sites.map(|site| Some((site?, site?.member("additionalProperties")?)));
        if keyword_members.iter().all(Option::is_none) {
            return;
        }
        let sites = keyword_members.map(|spot| spot.map(|(site, member)| site.child(&member.value)));
        let undeclared =
            pair.sites.map(|site| site.map_or(Set::EVERYTHING, |site| self.lowering.undeclared_names(site)));
        let names = self.lowering.graph.all(undeclared);
        let is_closed = sites.map(|site| site.is_some_and(|site| site.as_boolean() == Some(false)));
        if is_closed[0] == is_closed[1] {
            return self.descend(pair, sites, "*", Step::Members(names));
        }
        let extra = self.lowering.graph.add(Node::SomeMember { names, values: Set::EVERYTHING });
        let what = if is_closed[1] {
            "was open to other properties, and is now closed"
        } else {
            "was closed to other properties, and is now open"
        };
        self.edit(
            pair,
            "additionalProperties",
            what,
            keyword_members,
            is_closed.map(|is_closed| is_closed.then_some(extra)),
            &rules::PROPERTY_NOT_ALLOWED,
        );
    }
}
