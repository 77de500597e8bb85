//! Lists the edits to items, and to the subschemas that apply to the same instance.

use super::walk::{MemberAt, NEW, OLD, Pair, Versions, Walk, follow_bare_references};
use super::{Listing, Step};
use crate::format::json::graph::Set;
use crate::format::json::rules;
use crate::format::json::site::Site;
use crate::format::json::solver::Solver;
use crate::model::json::Json;
use crate::model::{ChangeKind, HashMap};

const EVERYWHERE: Step = Step::Within([Set::EVERYTHING; 2]);
/// Matching branches by likeness is quadratic.
const MAX_COMPARED_BRANCHES: usize = 40_000;

/// A version's alternatives, and the keyword that lists them.
struct Alternatives<'a> {
    keyword: &'static str,
    branches: Vec<Site<'a>>,
    /// What they allow together.
    allowed: Set,
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn applicators(&mut self, pair: &Pair<'a>) {
        self.items(pair);
        self.conditional(pair);
        for keyword in ["$ref", "$dynamicRef", "$recursiveRef"] {
            let targets = pair.sites.map(|site| site?.follow(site?.member(keyword)?).ok());
            let is_unresolved = |site: &Site| site.json.get(keyword).is_some_and(|value| site.is_faulty(value));
            if targets.iter().any(Option::is_some) && !pair.sites.iter().flatten().any(is_unresolved) {
                self.descend(pair, targets, "", EVERYWHERE);
            } else if pair.sites.iter().flatten().any(|site| site.json.get(keyword).is_some()) {
                self.group(pair, &[keyword], &rules::CONSTRAINT_TIGHTENED);
            }
        }
        for sites in self.matched(pair.sites.map(|site| branches(site, "allOf"))) {
            self.descend(pair, sites, "", EVERYWHERE);
        }
        let lists = pair.sites.map(|site| ["anyOf", "oneOf"].map(|keyword| self.alternatives(site, keyword)));
        match lists {
            [[Some(old), None], [None, Some(new)]] | [[None, Some(old)], [Some(new), None]] => {
                self.choice(pair, [old, new])
            }
            [old, new] => {
                for sides in old.into_iter().zip(new) {
                    match sides {
                        (Some(old), Some(new)) => self.choice(pair, [old, new]),
                        (Some(only), None) | (None, Some(only)) => {
                            self.group(pair, &[only.keyword], &rules::NO_BRANCH_MATCHES)
                        }
                        (None, None) => {}
                    }
                }
            }
        }
    }

    fn items(&mut self, pair: &Pair<'a>) {
        let longest = pair.sites.iter().flatten().map(|site| site.tuple().0.len()).max().unwrap_or(0);
        for at in 0..=longest {
            let sites = pair.sites.map(|site| site?.item(at));
            let (name, end) = match at {
                _ if at < longest => (format!("[{at}]"), at as u64 + 1),
                0 => ("[]".to_owned(), u64::MAX),
                _ => (format!("[{at}…]"), u64::MAX),
            };
            if sites.iter().any(Option::is_some) {
                self.descend(pair, sites, &name, Step::Items(at as u64, end));
            }
        }
    }

    fn conditional(&mut self, pair: &Pair<'a>) {
        match pair.sites.map(|site| Some(self.lowering.schema(site?.under("if")?))) {
            [None, None] => {}
            [Some(old), Some(new)] if old == new => {
                for (keyword, condition) in [("then", new), ("else", !new)] {
                    self.descend(pair, pair.sites.map(|site| site?.under(keyword)), "", Step::Within([condition; 2]));
                }
            }
            _ => self.group(pair, &["if", "then", "else"], &rules::CONSTRAINT_TIGHTENED),
        }
    }

    fn alternatives(&mut self, site: Option<Site<'a>>, keyword: &'static str) -> Option<Alternatives<'a>> {
        Some(Alternatives {
            keyword,
            branches: branches(site, keyword),
            allowed: self.lowering.keyword(site?, site?.member(keyword)?),
        })
    }

    /// Where one version is only a list of alternatives and the other has none, takes the other for a list of one.
    pub(super) fn compare_as_branches(&mut self, pair: &Pair<'a>) -> bool {
        let [Some(old), Some(new)] = pair.sites else { return false };
        let has_list = |site: Site| site.json.get("anyOf").or(site.json.get("oneOf")).is_some();
        let listing = if has_list(old) { old } else { new };
        let mut assertions = listing.assertions();
        if has_list(old) == has_list(new) {
            return false;
        }
        let (Some((keyword, _)), None) = (assertions.next(), assertions.next()) else { return false };
        let sides = [old, new].map(|site| {
            let listed = self.alternatives(Some(site), keyword.name).filter(|_| has_list(site));
            listed.unwrap_or_else(|| Alternatives {
                keyword: "anyOf",
                branches: vec![site],
                allowed: self.lowering.schema(site),
            })
        });
        self.choice(pair, sides);
        true
    }

    /// Lists the edits between two lists of alternatives.
    fn choice(&mut self, pair: &Pair<'a>, sides: Versions<Alternatives<'a>>) {
        let keyword_members =
            [0, 1].map(|version| Some((pair.sites[version]?, pair.sites[version]?.member(sides[version].keyword)?)));
        let matches_none = [0, 1].map(|version| {
            let sets: Vec<Set> = sides[version].branches.iter().map(|branch| self.lowering.schema(*branch)).collect();
            !self.lowering.graph.any(sets)
        });
        for sites in self.matched([0, 1].map(|version| sides[version].branches.clone())) {
            // What a branch of one version allows, and no branch of the other.
            let lost = [0, 1].map(|version| {
                let own = self.lowering.schema(sites[version]?);
                Some(self.lowering.graph.all([own, matches_none[1 - version]]))
            });
            if let [Some(backward), Some(forward)] = lost {
                self.descend(pair, sites, "", Step::Within([backward, forward]));
                continue;
            }
            let (version, kind, verb) = if sites[1].is_some() {
                (NEW, ChangeKind::Added, "gained")
            } else {
                (OLD, ChangeKind::Removed, "lost")
            };
            let Some(branch) = sites[version] else { continue };
            let what = format!("{verb} the alternative {}", branch.json.brief());
            let edit = self.edit(
                pair,
                sides[version].keyword,
                &what,
                keyword_members,
                [lost[1], lost[0]],
                &rules::NO_BRANCH_MATCHES,
            );
            for possible_break in edit.possible_breaks.iter_mut().flatten() {
                possible_break.fix = None;
            }
            if let Some(change) = self.out.changes.last_mut() {
                change.kind = kind;
                if version == NEW {
                    change.location = branch.at(branch.json.span);
                }
            }
        }
        if sides[0].allowed != sides[1].allowed && sides.iter().any(|side| side.keyword == "oneOf") {
            self.overlap(pair, &sides, keyword_members, matches_none);
        }
    }

    /// Lists the edit by which an instance may match several alternatives of a `oneOf`.
    fn overlap(
        &mut self,
        pair: &Pair<'a>,
        sides: &Versions<Alternatives<'a>>,
        keyword_members: Versions<Option<MemberAt<'a>>>,
        matches_none: Versions<Set>,
    ) {
        let several =
            [0, 1].map(|version| Some(self.lowering.graph.all([!matches_none[version], !sides[version].allowed])));
        let is_swap = keyword_members.iter().all(Option::is_some) && sides[0].keyword != sides[1].keyword;
        let what = if is_swap {
            format!("has `{}` for `{}`", sides[1].keyword, sides[0].keyword)
        } else {
            "has alternatives that overlap".into()
        };
        let edit = self.edit(pair, "oneOf", &what, keyword_members, several, &rules::ONE_OF_OVERLAP);
        for possible_break in edit.possible_breaks.iter_mut().flatten() {
            possible_break.sentence =
                Some(format!("{} can match more than one alternative of their `oneOf`", pair.subject()));
            possible_break.fix = None;
        }
        if !is_swap
            && let Some(change) = self.out.changes.pop()
            && let Some(edit) = self.edits.last_mut()
        {
            edit.listing = Listing::Unlisted(change);
        }
    }

    /// Pairs the branches of two lists: equal ones, then the most alike. The rest stand alone.
    fn matched(&mut self, lists: Versions<Vec<Site<'a>>>) -> Vec<Versions<Option<Site<'a>>>> {
        let [old, new] = lists;
        let mut by_set: HashMap<Set, Vec<usize>> = HashMap::default();
        for (index, site) in old.iter().enumerate().rev() {
            by_set.entry(self.lowering.schema(*site)).or_default().push(index);
        }
        let mut partners: Vec<Option<usize>> =
            new.iter().map(|site| by_set.get_mut(&self.lowering.schema(*site))?.pop()).collect();
        let mut free: Vec<usize> = by_set.into_values().flatten().collect();
        free.sort_unstable();
        let unmatched_new: Vec<usize> = (0..new.len()).filter(|index| partners[*index].is_none()).collect();
        let mut scored = Vec::new();
        for (&to, &from) in
            unmatched_new.iter().flat_map(|to| free.iter().map(move |from| (to, from))).take(MAX_COMPARED_BRANCHES)
        {
            if let Some(score) = self.similarity(old[from], new[to]) {
                scored.push((std::cmp::Reverse(score), from.abs_diff(to), from, to));
            }
        }
        scored.sort_unstable();
        for (_, _, from, to) in scored {
            if partners[to].is_none()
                && let Ok(at) = free.binary_search(&from)
            {
                partners[to] = Some(free.remove(at));
            }
        }
        let kept = new.into_iter().zip(partners).map(|(site, partner)| [partner.map(|from| old[from]), Some(site)]);
        kept.chain(free.into_iter().map(|from| [Some(old[from]), None])).collect()
    }

    /// Scores how alike two branches are. Returns `None` if they are of different types, or have different constants
    /// under one name.
    fn similarity(&mut self, old: Site<'a>, new: Site<'a>) -> Option<usize> {
        let sets = [old, new].map(|site| self.lowering.schema(site));
        let mut solver = Solver { graph: &mut self.lowering.graph, memory: self.memory };
        if solver.possible_types(sets[0]) & solver.possible_types(sets[1]) == 0 {
            return None;
        }
        let same_target = old.json.get("$ref").is_some_and(|target| Some(target) == new.json.get("$ref"));
        let (old, new) = (follow_bare_references(old).0, follow_bare_references(new).0);

        let mut score = 1000 * usize::from(same_target)
            + old.json.members().iter().filter(|member| new.json.get(&member.key).is_some()).count();
        for (before, after) in old
            .entries("properties")
            .iter()
            .take(100)
            .filter_map(|entry| Some((&entry.value, &new.property(&entry.key)?.value)))
        {
            score += match only_value(before).zip(only_value(after)) {
                Some((before, after)) if before == after => 100,
                Some(_) if !same_target => return None,
                _ => 2,
            };
        }
        Some(score)
    }
}

/// Returns the one value that a schema's `const` or `enum` allows, if it is only one.
fn only_value(schema: &Json) -> Option<&Json> {
    if let Some(value) = schema.get("const") {
        return Some(value);
    }
    match schema.get("enum")?.as_array()? {
        [only] => Some(only),
        _ => None,
    }
}

fn branches<'a>(site: Option<Site<'a>>, keyword: &str) -> Vec<Site<'a>> {
    site.map_or_else(Vec::new, |site| site.listed(keyword))
}
