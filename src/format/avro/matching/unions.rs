//! Decides which of a reader's union branches takes each of a writer's.

use super::{FieldSource, Matcher};
use crate::format::avro::model::{Named, Shape, Type, address};
use crate::model::{HashMap, HashSet};
use std::cell::LazyCell;

/// At most this many of a union's records with one short name are tried. If none of them fits, none is taken.
const MAX_SAME_NAME_RECORDS: usize = 16;

/// Which of the reader's branches a written branch goes to. A type that is no union is its own only branch.
#[derive(Clone, Copy, PartialEq)]
pub enum BranchMatch {
    /// The reader's branch at this index takes it.
    Branch(usize),
    /// None takes it, but this one differs by namespace alone.
    OtherNamespace(usize),
    Unmatched,
}

impl BranchMatch {
    pub fn taken(self) -> Option<usize> {
        if let Self::Branch(index) = self { Some(index) } else { None }
    }

    /// Returns the branch to compare the written one with. One that only lacks an alias may hide further breaks.
    pub fn nearest(self) -> Option<usize> {
        if let Self::Branch(index) | Self::OtherNamespace(index) = self { Some(index) } else { None }
    }
}

/// A reader's branches, for a written one that has no exact match.
#[derive(Default)]
struct Candidates<'a> {
    primitives: Vec<usize>,
    /// Named types, by keyword and short name.
    by_short_name: HashMap<(&'a str, &'a str), Vec<(usize, &'a Named)>>,
    /// Records, by each of their aliases.
    by_alias: HashMap<&'a str, Vec<(usize, &'a Named)>>,
}

impl<'a> Matcher<'a> {
    /// Returns a name that aliases give to two branches of a written union, which Java then refuses as a whole.
    pub fn colliding_branch(&self, written: &'a Type) -> Option<&'a str> {
        if self.renames.is_empty() {
            return None;
        }
        let mut seen = HashSet::default();
        written.branches().iter().find_map(|branch| match self.writer.shape(branch) {
            Shape::Named(named) => Some(self.aliased_name(named)).filter(|name| !seen.insert(*name)),
            _ => None,
        })
    }

    /// Matches one written branch, and caches the matches of the whole union for later calls.
    pub fn branch_match(&self, written: &'a Type, index: usize, read: &'a Type) -> BranchMatch {
        let mut known = self.branch_matches.borrow_mut();
        known.entry((address(written), address(read))).or_insert_with(|| self.branches(written, read))[index]
    }

    /// Matches each branch of the written type.
    pub fn branches(&self, written: &'a Type, read: &'a Type) -> Vec<BranchMatch> {
        let written_branches = written.branches();
        if !read.is_union() {
            return written_branches.iter().map(|branch| self.match_non_union(written, branch, read)).collect();
        }
        let names = read.branches().iter().map(|branch| self.reader.branch_name(branch));
        let by_name: HashMap<&str, usize> = names.zip(0..).collect();
        let exact = |branch: &'a Type| {
            let name = match self.writer.shape(branch) {
                Shape::Named(named) => self.aliased_name(named),
                _ => branch.name(),
            };
            by_name.get(name).copied().filter(|&index| self.comparable(branch, &read.branches()[index]))
        };
        let found: Vec<Option<usize>> = written_branches.iter().map(exact).collect();
        if found.contains(&None) && written.is_union() && self.equivalent(written, read) {
            return (0..written_branches.len()).map(BranchMatch::Branch).collect();
        }
        let candidates = LazyCell::new(|| self.candidates(read));
        let branch_match = |(found, branch): (Option<usize>, _)| {
            found.map_or_else(|| self.match_inexactly(branch, read, &candidates), BranchMatch::Branch)
        };
        found.into_iter().zip(written_branches).map(branch_match).collect()
    }

    /// Matches a branch of `written` with a reader's type that is no union. Among several written branches, one of
    /// another name is not taken for a rename.
    fn match_non_union(&self, written: &'a Type, branch: &'a Type, read: &'a Type) -> BranchMatch {
        let has_siblings = written.branches().len() > 1;
        match (self.writer.shape(branch), self.reader.shape(read)) {
            _ if !self.comparable(branch, read) => BranchMatch::Unmatched,
            (Shape::Named(from), Shape::Named(to)) if has_siblings && !self.names_match(from, to) => {
                if from.short_name() == to.short_name() {
                    BranchMatch::OtherNamespace(0)
                } else {
                    BranchMatch::Unmatched
                }
            }
            _ => BranchMatch::Branch(0),
        }
    }

    fn candidates(&self, read: &'a Type) -> Candidates<'a> {
        let mut candidates = Candidates::default();
        for (index, branch) in read.branches().iter().enumerate() {
            match self.reader.shape(branch) {
                Shape::Primitive(_) => candidates.primitives.push(index),
                Shape::Named(named) => {
                    candidates
                        .by_short_name
                        .entry((named.keyword(), named.short_name()))
                        .or_default()
                        .push((index, named));
                    for alias in named.aliases.iter().filter(|_| named.is_record()) {
                        candidates.by_alias.entry(alias).or_default().push((index, named));
                    }
                }
                _ => {}
            }
        }
        candidates
    }

    /// Matches a branch that has no exact match: by promotion, or as a record that only changed its namespace.
    fn match_inexactly(&self, written: &'a Type, read: &'a Type, candidates: &Candidates<'a>) -> BranchMatch {
        let Shape::Named(from) = self.writer.shape(written) else {
            let promoted = candidates.primitives.iter().find(|at| self.comparable(written, &read.branches()[**at]));
            return promoted.map_or(BranchMatch::Unmatched, |index| BranchMatch::Branch(*index));
        };
        let by_short_name =
            candidates.by_short_name.get(&(from.keyword(), from.short_name())).map_or(&[][..], Vec::as_slice);
        let by_alias = candidates.by_alias.get(from.name.as_str()).map_or(&[][..], Vec::as_slice);
        match (
            from.is_record().then(|| self.chosen_record(from, [by_short_name, by_alias])).flatten(),
            by_short_name.first(),
        ) {
            (Some(index), _) => BranchMatch::Branch(index),
            (None, Some((index, _))) => BranchMatch::OtherNamespace(*index),
            (None, None) => BranchMatch::Unmatched,
        }
    }

    /// Chooses among the reader's records: the last that fits, as the decoder does, or else the first.
    fn chosen_record(&self, written: &'a Named, lists: [&[(usize, &'a Named)]; 2]) -> Option<usize> {
        let latest = lists.iter().flat_map(|list| list.iter().rev().take(MAX_SAME_NAME_RECORDS));
        let mut tried: Vec<_> = latest.filter(|(_, read)| self.names_match(written, read)).collect();
        tried.sort_by_key(|(index, _)| index);
        let fits = |read| tried.len() == 1 || self.fits_shallowly(written, read);
        let has_tried_all = lists.iter().all(|list| list.len() <= MAX_SAME_NAME_RECORDS);
        let chosen = tried.iter().rev().find(|(_, read)| fits(read)).or(tried.first().filter(|_| has_tried_all));
        chosen.map(|(index, _)| *index)
    }

    /// Returns whether a record fits by the decoder's test, which looks only one level deep.
    fn fits_shallowly(&self, written: &'a Named, read: &'a Named) -> bool {
        self.fields(written, read).into_iter().zip(read.fields()).all(|(field_source, field)| match field_source {
            FieldSource::Field(index) => {
                let written = &written.fields()[index].kind;
                written.is_union() || field.kind.branches().iter().any(|branch| self.comparable(written, branch))
            }
            _ => self.reader.usable_default(field).is_some(),
        })
    }
}
