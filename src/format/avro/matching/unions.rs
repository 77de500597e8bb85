//! Which of a reader's branches takes each of a writer's.

use super::{Matcher, Supply};
use crate::format::avro::model::{Named, Shape, Type, address};
use crate::model::{HashMap, HashSet};
use std::cell::LazyCell;

/// Of one union's records that share a short name, no more are tried. If none of them fits, none is taken.
const MOST_NAMESAKES: usize = 16;

/// Where a written branch ends up. A type that is no union is its own only branch.
#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    /// The reader's branch at this index takes it.
    Branch(usize),
    /// None takes it, but this one differs by namespace alone.
    Namesake(usize),
    Nowhere,
}

impl Landing {
    pub fn taken(self) -> Option<usize> {
        if let Self::Branch(index) = self { Some(index) } else { None }
    }

    /// The branch to compare it with. One that only lacks an alias may hide further breaks.
    pub fn nearest(self) -> Option<usize> {
        if let Self::Branch(index) | Self::Namesake(index) = self { Some(index) } else { None }
    }
}

/// A reader's branches, for a written one that has no exact match.
#[derive(Default)]
struct Candidates<'a> {
    primitives: Vec<usize>,
    /// By keyword and short name.
    namesakes: HashMap<(&'a str, &'a str), Vec<(usize, &'a Named)>>,
    /// Records, by each of their aliases.
    heirs: HashMap<&'a str, Vec<(usize, &'a Named)>>,
}

impl<'a> Matcher<'a> {
    /// A name that aliases give to two branches of a written union, which Java then refuses as a whole.
    pub fn merged_branch(&self, written: &'a Type) -> Option<&'a str> {
        if self.renames.is_empty() {
            return None;
        }
        let mut seen = HashSet::default();
        written.branches().iter().find_map(|branch| match self.writer.shape(branch) {
            Shape::Named(named) => Some(self.known_as(named)).filter(|name| !seen.insert(*name)),
            _ => None,
        })
    }

    /// The landing of one branch, for those who ask again and again.
    pub fn landing(&self, written: &'a Type, index: usize, read: &'a Type) -> Landing {
        let mut known = self.landings.borrow_mut();
        known.entry((address(written), address(read))).or_insert_with(|| self.branches(written, read))[index]
    }

    /// One landing for each branch of the written type.
    pub fn branches(&self, written: &'a Type, read: &'a Type) -> Vec<Landing> {
        let offered = written.branches();
        if !read.is_union() {
            return offered.iter().map(|branch| self.only_landing(branch, read, offered.len() > 1)).collect();
        }
        let names = read.branches().iter().map(|branch| self.reader.branch_name(branch));
        let by_name: HashMap<&str, usize> = names.zip(0..).collect();
        let exact = |branch: &'a Type| {
            let name = match self.writer.shape(branch) {
                Shape::Named(named) => self.known_as(named),
                _ => branch.name(),
            };
            by_name.get(name).copied().filter(|&index| self.comparable(branch, &read.branches()[index]))
        };
        let found: Vec<Option<usize>> = offered.iter().map(exact).collect();
        if found.contains(&None) && written.is_union() && self.equivalent(written, read) {
            return (0..offered.len()).map(Landing::Branch).collect();
        }
        let candidates = LazyCell::new(|| self.candidates(read));
        let landing = |(found, branch): (Option<usize>, _)| {
            found.map_or_else(|| self.loose_landing(branch, read, &candidates), Landing::Branch)
        };
        found.into_iter().zip(offered).map(landing).collect()
    }

    /// For a reader without a union. Among several written branches, one of another name is no rename.
    fn only_landing(&self, written: &'a Type, read: &'a Type, has_siblings: bool) -> Landing {
        match (self.writer.shape(written), self.reader.shape(read)) {
            _ if !self.comparable(written, read) => Landing::Nowhere,
            (Shape::Named(from), Shape::Named(to)) if has_siblings && !self.names_match(from, to) => {
                if from.short_name() == to.short_name() { Landing::Namesake(0) } else { Landing::Nowhere }
            }
            _ => Landing::Branch(0),
        }
    }

    fn candidates(&self, read: &'a Type) -> Candidates<'a> {
        let mut candidates = Candidates::default();
        for (index, branch) in read.branches().iter().enumerate() {
            match self.reader.shape(branch) {
                Shape::Primitive(_) => candidates.primitives.push(index),
                Shape::Named(named) => {
                    candidates.namesakes.entry((named.keyword(), named.short_name())).or_default().push((index, named));
                    for alias in named.aliases.iter().filter(|_| named.is_record()) {
                        candidates.heirs.entry(alias).or_default().push((index, named));
                    }
                }
                _ => {}
            }
        }
        candidates
    }

    /// A promotion, or a record that only changed its namespace.
    fn loose_landing(&self, written: &'a Type, read: &'a Type, candidates: &Candidates<'a>) -> Landing {
        let Shape::Named(from) = self.writer.shape(written) else {
            let promoted = candidates.primitives.iter().find(|at| self.comparable(written, &read.branches()[**at]));
            return promoted.map_or(Landing::Nowhere, |index| Landing::Branch(*index));
        };
        let namesakes = candidates.namesakes.get(&(from.keyword(), from.short_name())).map_or(&[][..], Vec::as_slice);
        let heirs = candidates.heirs.get(from.name.as_str()).map_or(&[][..], Vec::as_slice);
        match (from.is_record().then(|| self.chosen_record(from, [namesakes, heirs])).flatten(), namesakes.first()) {
            (Some(index), _) => Landing::Branch(index),
            (None, Some((index, _))) => Landing::Namesake(*index),
            (None, None) => Landing::Nowhere,
        }
    }

    /// The last that fits, as in the decoder, or else the first.
    fn chosen_record(&self, written: &'a Named, lists: [&[(usize, &'a Named)]; 2]) -> Option<usize> {
        let latest = lists.iter().flat_map(|list| list.iter().rev().take(MOST_NAMESAKES));
        let mut tried: Vec<_> = latest.filter(|(_, read)| self.names_match(written, read)).collect();
        tried.sort_by_key(|(index, _)| index);
        let fits = |read| tried.len() == 1 || self.fits_at_a_glance(written, read);
        let has_tried_all = lists.iter().all(|list| list.len() <= MOST_NAMESAKES);
        let chosen = tried.iter().rev().find(|(_, read)| fits(read)).or(tried.first().filter(|_| has_tried_all));
        chosen.map(|(index, _)| *index)
    }

    /// The decoder's test for choosing between records: it looks one level deep.
    fn fits_at_a_glance(&self, written: &'a Named, read: &'a Named) -> bool {
        self.fields(written, read).into_iter().zip(read.fields()).all(|(supply, field)| match supply {
            Supply::Field(index) => {
                let written = &written.fields()[index].kind;
                written.is_union() || field.kind.branches().iter().any(|branch| self.comparable(written, branch))
            }
            _ => self.reader.usable_default(field).is_some(),
        })
    }
}
