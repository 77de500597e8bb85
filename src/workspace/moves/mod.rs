//! Tells which of the files that disappeared are the files that appeared.

mod evidence;
mod profile;

pub use profile::{Profile, words};

use super::file::SchemaFile;
use crate::model::{HashMap, HashSet};
use crate::parallel;
use evidence::Evidence;
use std::cmp::Reverse;
use std::path::Path;

/// Comparing every file with every other is quadratic, so each is compared with the ones that share its rarest keys.
const MAX_CANDIDATES: usize = 48;
/// A file whose candidates all went to others gets new ones in the next round.
const MAX_ROUNDS: usize = 12;

/// Finds which files have moved. Returns the position of each among the deleted and among the added schemas.
pub fn pair(deleted_schemas: &[SchemaFile], added_schemas: &[SchemaFile]) -> Vec<(usize, usize)> {
    if deleted_schemas.is_empty() || added_schemas.is_empty() {
        return Vec::new();
    }
    let mut pairing = Pairing { old: Files::of(deleted_schemas), new: Files::of(added_schemas), pairs: Vec::new() };
    for _ in 0..MAX_ROUNDS {
        let paired = pairing.pairs.len();
        pairing.pair_by_evidence();
        if pairing.pairs.len() == paired {
            break;
        }
    }
    pairing.follow_moved_folders();
    pairing.pairs
}

struct Files<'a> {
    schemas: &'a [SchemaFile],
    profiles: Vec<Profile>,
    is_paired: Vec<bool>,
}

impl<'a> Files<'a> {
    fn of(schemas: &'a [SchemaFile]) -> Self {
        SchemaFile::parse_all(schemas);
        Self { schemas, profiles: parallel::map(schemas, Profile::of), is_paired: vec![false; schemas.len()] }
    }

    fn unpaired(&self) -> impl Iterator<Item = usize> {
        (0..self.schemas.len()).filter(|&index| !self.is_paired[index])
    }

    fn path(&self, index: usize) -> &'a Path {
        &self.schemas[index].file.path
    }
}

struct Pairing<'a> {
    old: Files<'a>,
    new: Files<'a>,
    pairs: Vec<(usize, usize)>,
}

/// The old files that have each key, by format.
type KeyIndex = HashMap<(&'static str, u64), Vec<usize>>;

impl Pairing<'_> {
    fn add(&mut self, from: usize, to: usize) {
        if !self.old.is_paired[from] && !self.new.is_paired[to] {
            self.old.is_paired[from] = true;
            self.new.is_paired[to] = true;
            self.pairs.push((from, to));
        }
    }

    fn pair_by_evidence(&mut self) {
        let mut index = KeyIndex::default();
        for from in self.old.unpaired() {
            let profile = &self.old.profiles[from];
            for key in profile.search_keys() {
                index.entry((profile.format, key)).or_default().push(from);
            }
        }
        let unpaired: Vec<(usize, usize)> = self.new.unpaired().enumerate().collect();
        let scored = parallel::map(&unpaired, |&(turn, to)| {
            let new = &self.new.profiles[to];
            let score = |from: usize| Some((Evidence::of_move(&self.old.profiles[from], new)?, from, to));
            candidates(&index, new, turn).into_iter().filter_map(score).collect::<Vec<_>>()
        });
        let mut scored = scored.concat();
        // Between equals, `v2` has moved rather than `v1`.
        scored.sort_unstable_by_key(|&pair| Reverse(pair));
        for (_, from, to) in scored {
            self.add(from, to);
        }
    }

    /// Pairs files that were rewritten as they moved, by the folders that other files have moved between.
    fn follow_moved_folders(&mut self) {
        let mut destinations: HashMap<&Path, Vec<&Path>> = HashMap::default();
        let mut seen = HashSet::default();
        for &(from, to) in &self.pairs {
            let (old, new) = (self.old.path(from), self.new.path(to));
            let kept = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
            if let Some(folders) = old.ancestors().nth(kept).zip(new.ancestors().nth(kept))
                && kept > 0
                && seen.insert(folders)
            {
                destinations.entry(folders.0).or_default().push(folders.1);
            }
        }
        let unpaired_by_path: HashMap<&Path, usize> = self.new.unpaired().map(|to| (self.new.path(to), to)).collect();
        for from in self.old.unpaired().collect::<Vec<_>>() {
            let old = self.old.path(from);
            let moved_with = |folder: &Path| {
                let rest = old.strip_prefix(folder).ok()?;
                destinations.get(folder)?.iter().find_map(|destination| unpaired_by_path.get(&*destination.join(rest)))
            };
            if let Some(&to) = old.ancestors().find_map(moved_with)
                && self.old.profiles[from].format == self.new.profiles[to].format
            {
                self.add(from, to);
            }
        }
    }
}

/// The old files that share a new file's rarest keys. Where too many share even those, each `turn` gets other ones, so
/// that all the copies of one text find a partner.
fn candidates(index: &KeyIndex, new: &Profile, turn: usize) -> Vec<usize> {
    let mut lists: Vec<&Vec<usize>> =
        new.search_keys().iter().filter_map(|&key| index.get(&(new.format, key))).collect();
    lists.sort_by_key(|list| list.len());
    let mut found = Vec::new();
    for list in lists {
        let (before, after) = list.split_at(turn % list.len());
        for &from in after.iter().chain(before) {
            if found.len() == MAX_CANDIDATES {
                return found;
            }
            if !found.contains(&from) {
                found.push(from);
            }
        }
    }
    found
}
