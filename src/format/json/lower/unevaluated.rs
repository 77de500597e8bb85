//! Lowers `unevaluatedProperties` and `unevaluatedItems`, which depend on the subschemas that an instance satisfies.

use super::Lowering;
use super::unknown::faulty_applicators;
use crate::format::json::graph::{Node, Set};
use crate::format::json::keywords::Draft;
use crate::format::json::site::Site;
use crate::model::HashSet;
use crate::model::json::Json;
use std::collections::BTreeMap;

/// Each conditional subschema that evaluates more than fixed names doubles the cases.
const MAX_CASE_SPLITS: usize = 10;
const MAX_SUBSCHEMAS: usize = 10_000;

/// A subschema that applies to the same instance, and the instances for which its annotations count.
type Applied<'a> = (Set, Site<'a>);

impl Lowering {
    /// Returns the schema, then every subschema that may apply to the same instance. Returns `None` if a reference
    /// cannot be followed, or there are too many.
    fn applied<'a>(&mut self, site: Site<'a>) -> Option<Vec<Applied<'a>>> {
        let mut found = vec![(Set::EVERYTHING, site)];
        let mut seen = HashSet::default();
        let mut next = 0;
        while let Some(&(condition, site)) = found.get(next) {
            next += 1;
            let mut inner: Vec<Applied> = Vec::new();
            for (keyword, member) in site.keywords().filter(|(keyword, _)| keyword.applies_in_place()) {
                if site.is_faulty(&member.value) {
                    continue;
                }
                let children = keyword.subschemas(site.value(keyword.name)?).map(|json| site.child(json));
                match keyword.name {
                    _ if keyword.is_reference() => inner.push((Set::EVERYTHING, site.follow(member).ok()?)),
                    "allOf" => inner.extend(children.map(|child| (Set::EVERYTHING, child))),
                    "anyOf" | "oneOf" | "if" => inner.extend(children.map(|child| (self.schema(child), child))),
                    "then" | "else" if let Some(test) = site.under("if") => {
                        let test = self.schema(test);
                        inner.extend(children.map(|child| (if keyword.name == "then" { test } else { !test }, child)));
                    }
                    "dependentSchemas" => {
                        inner.extend(
                            member
                                .value
                                .members()
                                .iter()
                                .map(|entry| (self.has_member(&entry.key), site.child(&entry.value))),
                        );
                    }
                    _ => {}
                }
            }
            let inner = inner.into_iter().map(|(own, child)| (self.graph.all([condition, own]), child));
            found.extend(inner.filter(|(condition, child)| seen.insert((*condition, child.key()))));
            if found.len() > MAX_SUBSCHEMAS {
                return None;
            }
        }
        Some(found)
    }

    pub(super) fn unevaluated_properties<'a>(&mut self, site: Site<'a>, value: &'a Json) -> Set {
        let allowed = self.schema(site.child(value));
        self.leftover_members(site, allowed)
            .and_then(|known| self.or_evaluated_by_unknown(site, "unevaluatedProperties", known))
            .unwrap_or_else(|| self.unmodelled(site, "`unevaluatedProperties` over so many alternatives"))
    }

    /// Widens what a keyword allows by its known subschemas, since the unknown ones may evaluate more.
    fn or_evaluated_by_unknown(&mut self, site: Site, keyword: &str, known: Set) -> Option<Set> {
        if !site.schema.has_unknown_parts() {
            return Some(known);
        }
        let mut operands = Vec::new();
        for (condition, inner) in self.applied(site)? {
            if inner.is_no_schema() {
                operands.extend([condition, self.schema(inner)]);
            }
            for member in faulty_applicators(inner) {
                operands.extend([condition, self.faulty_keyword(inner, member)]);
            }
        }
        if operands.is_empty() {
            return Some(known);
        }
        operands.push(known);
        let what = format!("what an unresolved or invalid part leaves to `{keyword}`");
        let unknown = self.unknown(&what, "", operands);
        Some(self.graph.any([known, unknown]))
    }

    fn leftover_members(&mut self, site: Site, allowed: Set) -> Option<Set> {
        // When each name is evaluated; and the same for each pattern, where the empty one matches all.
        let mut names = BTreeMap::<&str, Vec<Set>>::new();
        let mut patterns = BTreeMap::<&str, Vec<Set>>::new();
        for (index, (condition, inner)) in self.applied(site)?.into_iter().enumerate() {
            for entry in inner.entries("properties") {
                names.entry(&entry.key).or_default().push(condition);
            }
            for entry in inner.entries("patternProperties") {
                patterns.entry(&entry.key).or_default().push(condition);
            }
            if inner.value("additionalProperties").is_some()
                || (index > 0 && inner.value("unevaluatedProperties").is_some())
            {
                patterns.entry("").or_default().push(condition);
            }
        }
        let patterns: Vec<(&str, Set)> =
            patterns.into_iter().map(|(pattern, conditions)| (pattern, self.graph.any(conditions))).collect();
        let unnamed = !self.graph.names(names.keys().copied());
        let mut sets = Vec::new();
        for (name, mut conditions) in names {
            for &(pattern, condition) in &patterns {
                if self.graph.is_match(pattern, name)? {
                    conditions.push(condition);
                }
            }
            conditions.push(!self.graph.add(Node::Member(name.into(), !allowed)));
            sets.push(self.graph.any(conditions));
        }
        let covers = patterns.into_iter().map(|(pattern, condition)| {
            (condition, if pattern.is_empty() { Set::EVERYTHING } else { self.graph.matching(pattern) })
        });
        let covers: Vec<(Set, Set)> = covers.collect();
        sets.push(self.by_cases(&covers, |this, evaluated| {
            let names = this.graph.all(evaluated.into_iter().map(|names| !names).chain([unnamed]));
            this.each_member(names, allowed)
        }));
        Some(self.graph.all(sets))
    }

    pub(super) fn unevaluated_items<'a>(&mut self, site: Site<'a>, value: &'a Json) -> Set {
        let allowed = self.schema(site.child(value));
        self.leftover_items(site, allowed)
            .and_then(|known| self.or_evaluated_by_unknown(site, "unevaluatedItems", known))
            .unwrap_or_else(|| self.unmodelled(site, "`unevaluatedItems` over so many alternatives"))
    }

    fn leftover_items(&mut self, site: Site, allowed: Set) -> Option<Set> {
        // When each prefix length and set of values is evaluated.
        let mut covers: BTreeMap<(u64, Set), Vec<Set>> = BTreeMap::new();
        for (index, (condition, inner)) in self.applied(site)?.into_iter().enumerate() {
            let (prefix, rest) = inner.tuple();
            let values = match inner.under("contains").filter(|_| inner.draft() == Draft::V2020) {
                _ if rest.is_some() || (index > 0 && inner.value("unevaluatedItems").is_some()) => Set::EVERYTHING,
                Some(contained) => self.schema(contained),
                None => Set::NOTHING,
            };
            covers.entry((prefix.len() as u64, values)).or_default().push(condition);
        }
        covers.remove(&(0, Set::NOTHING));
        let covers: Vec<_> =
            covers.into_iter().map(|(cover, conditions)| (self.graph.any(conditions), cover)).collect();
        Some(self.by_cases(&covers, |this, evaluated| {
            let allowed = this.graph.any(evaluated.iter().map(|(_, values)| *values).chain([allowed]));
            this.each_item(evaluated.iter().map(|(length, _)| *length).max().unwrap_or(0), u64::MAX, allowed)
        }))
    }

    /// Returns the instances for which `rest` holds. Each of `covers` is a condition, with the parts that are evaluated
    /// where it is met. More evaluated parts never hurt, so it is enough that `rest` holds for some of those that an
    /// instance meets.
    fn by_cases<T: Copy>(&mut self, covers: &[(Set, T)], rest: impl Fn(&mut Self, Vec<T>) -> Set) -> Set {
        let (certain, conditional) =
            covers.iter().partition::<Vec<&(Set, T)>, _>(|(condition, _)| *condition == Set::EVERYTHING);
        if conditional.len() > MAX_CASE_SPLITS {
            // What holds with each cover alone fixes the meaning, so that the same keyword is still the same set.
            let mut operands = Vec::new();
            for cover in conditional {
                operands.extend([cover.0, rest(self, certain.iter().chain([&cover]).map(|cover| cover.1).collect())]);
            }
            operands.push(rest(self, certain.iter().map(|cover| cover.1).collect()));
            return self
                .graph
                .add(Node::Opaque("`unevaluated*` over so many alternatives is not understood".into(), operands));
        }
        let cases = (0..1 << conditional.len()).map(|case: usize| {
            let chosen =
                conditional.iter().enumerate().filter(|(bit, _)| (case >> bit) & 1 == 1).map(|(_, cover)| cover);
            let (mut conditions, evaluated): (Vec<Set>, Vec<T>) =
                certain.iter().chain(chosen).map(|cover: &&(Set, T)| **cover).unzip();
            conditions.push(rest(self, evaluated));
            self.graph.all(conditions)
        });
        let cases: Vec<Set> = cases.collect();
        self.graph.any(cases)
    }
}
