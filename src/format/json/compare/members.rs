//! Edits to an object's properties.

use super::walk::{Pair, Spot, Versions, Walk};
use super::{Listing, Step, phrases};
use crate::format::json::graph::{Node, Set};
use crate::format::json::keywords::one_or_many;
use crate::format::json::rules;
use crate::format::json::site::Site;
use crate::model::json::Json;
use crate::model::{Aspect, ChangeKind, HashSet};
use std::collections::BTreeMap;

/// Whether two schemas are equal word for word, and refer to nothing. Only small ones are tested, since the walk may
/// ask again at each level.
fn is_plainly_unchanged([old, new]: Versions<Site>) -> bool {
    const MOST_VALUES: usize = 100;
    old.draft() == new.draft() && is_self_contained(new.json, &mut { MOST_VALUES }) && old.json == new.json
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
        for version in [1, 0] {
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
                        self.lone_property(pair, version, (site, member), is_required);
                    }
                    Some((old, earlier)) if version == 1 => {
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
                    self.lone_requirement(pair, version, site, name, json);
                }
            }
        }
        self.pattern_properties(pair);
        self.additional_properties(pair);
    }

    /// Files the edit that was just made under a property's own path.
    fn refile(&mut self, pair: &Pair, name: &str, kind: ChangeKind, what: &str) {
        let path = pair.child_path(name);
        if let Some(edit) = self.edits.last_mut()
            && let Listing::Listed(index) = edit.listing
        {
            edit.sentence = format!("`{path}` {what}");
            (self.out.changes[index].path, self.out.changes[index].kind) = (path, kind);
        }
    }

    fn lone_requirement(&mut self, pair: &Pair<'a>, version: usize, site: Site<'a>, name: &str, json: &Json) {
        let what = if version == 1 { "is now required" } else { "is no longer required" };
        let mut refused = [None; 2];
        refused[version] = Some(self.lowering.graph.add(Node::Lacks(name.into())));
        let edit = self.edit(pair, "required", what, [None; 2], refused, &rules::PROPERTY_REQUIRED);
        if let Some(charge) = &mut edit.charges[1 - version] {
            let name = phrases::name(name);
            charge.fix = Some(if version == 1 {
                format!("leave `{name}` out of `required`")
            } else {
                format!("keep `{name}` required until no reader needs it")
            });
        }
        match (version, self.out.changes.last_mut()) {
            (1, Some(change)) => change.location = site.at(json.span),
            _ => self.edits.last_mut().into_iter().for_each(|edit| edit.previous = Some(site.at(json.span))),
        }
        self.refile(pair, name, ChangeKind::Changed, what);
        self.set_last_aspect(Aspect::Requirement);
    }

    /// A property that only `version` declares. One that it also newly requires is reported as that alone.
    fn lone_property(&mut self, pair: &Pair<'a>, version: usize, (site, member): Spot<'a>, is_required: bool) {
        let (name, other) = (&*member.key, 1 - version);
        let (declared, undeclared) =
            (self.lowering.schema(site.child(&member.value)), self.undeclared(pair.sites[other], name));
        let (mut spots, mut refused) = ([None; 2], [None; 2]);
        spots[version] = Some((site, member));
        refused[version] = (!is_required).then(|| self.lowering.graph.add(Node::Member(name.into(), !declared)));
        let (graph, closer) = (&mut self.lowering.graph, pair.closers[other]);
        let present = graph.add(Node::Member(name.into(), Set::EVERYTHING));
        let ways = [graph.add(Node::Member(name.into(), !undeclared)), graph.all([present, !closer])];
        refused[other] = Some(graph.any(ways));

        let (kind, verb) = if version == 1 { (ChangeKind::Added, "added") } else { (ChangeKind::Removed, "removed") };
        let (path, age) = (pair.child_path(name), ["old", "new"][other]);
        let edit =
            self.edit(pair, "properties", &format!("property {verb}"), spots, refused, &rules::PROPERTY_NOT_ALLOWED);
        if let Some(charge) = &mut edit.charges[version] {
            let is_narrowed = undeclared != Set::NOTHING && closer == Set::EVERYTHING;
            let refusal =
                if is_narrowed { "allows less under that name" } else { "refuses it as an additional property" };
            charge.sentence = Some(format!("the {age} schema does not declare `{path}`, and {refusal}"));
            let name = phrases::name(name);
            charge.fix = Some(if version == 0 {
                format!("keep `{name}`, as an optional property")
            } else {
                format!("give readers `{name}` before any writer sends it")
            });
        }
        if let Some(charge) = &mut edit.charges[other] {
            let (rule, sentence) = phrases::newly_declared(&path, age, undeclared == Set::EVERYTHING);
            (charge.rule, charge.sentence, charge.fix) = (rule, Some(sentence), None);
        }
        self.refile(pair, name, kind, &format!("was {verb}"));
        self.set_last_aspect(Aspect::Declaration);
    }

    /// What a schema allows under a name that its `properties` lack.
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
        let mut patterns: BTreeMap<&str, Versions<Option<Spot>>> = BTreeMap::new();
        for (version, site) in pair.sites.into_iter().enumerate().filter_map(|(version, site)| Some((version, site?))) {
            site.entries("patternProperties")
                .iter()
                .for_each(|entry| patterns.entry(&entry.key).or_default()[version] = Some((site, entry)));
        }
        for (pattern, spots) in patterns {
            let (names, name) = (self.lowering.graph.matching(pattern), format!("/{pattern}/"));
            let sites = spots.map(|spot| spot.map(|(site, entry)| site.child(&entry.value)));
            if sites.iter().all(Option::is_some) {
                self.descend(pair, sites, &name, Step::Members(names));
                continue;
            }
            let refused = [0, 1].map(|version| {
                let holder = pair.sites[version]?;
                let governed =
                    if sites[version].is_some() { Set::EVERYTHING } else { self.lowering.undeclared_names(holder) };
                let (names, allowed) = (
                    self.lowering.graph.all([names, governed]),
                    self.lowering.optional(sites[version].or(holder.under("additionalProperties"))),
                );
                Some(self.lowering.graph.add(Node::SomeMember { names, values: !allowed }))
            });
            let (kind, verb) =
                if sites[1].is_some() { (ChangeKind::Added, "added") } else { (ChangeKind::Removed, "removed") };
            self.edit(
                pair,
                "patternProperties",
                &format!("pattern {verb}"),
                spots,
                refused,
                &rules::CONSTRAINT_TIGHTENED,
            );
            self.refile(pair, &name, kind, &format!("was {verb} as a pattern for properties"));
        }
    }

    fn additional_properties(&mut self, pair: &Pair<'a>) {
        let spots = pair.sites.map(|site| Some((site?, site?.member("additionalProperties")?)));
        if spots.iter().all(Option::is_none) {
            return;
        }
        let sites = spots.map(|spot| spot.map(|(site, member)| site.child(&member.value)));
        let undeclared =
            pair.sites.map(|site| site.map_or(Set::EVERYTHING, |site| self.lowering.undeclared_names(site)));
        let names = self.lowering.graph.all(undeclared);
        let is_closed = sites.map(|site| site.is_some_and(|site| site.as_flag() == Some(false)));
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
            spots,
            is_closed.map(|is_closed| is_closed.then_some(extra)),
            &rules::PROPERTY_NOT_ALLOWED,
        );
    }
}
