//! Lines a subject's history in the source up with its history in the target.

use crate::model::HashMap;
use std::hash::Hash;

/// What becomes of one version of the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    /// It is the target's version at this index.
    Present(usize),
    Copied,
    /// It is the same as the source's version at this index, which is copied.
    Repeats(usize),
    /// The target lacks it but has a later one, and no registry takes a version in between.
    Skipped,
    /// It would have to be copied, but the target went another way, with its version at this index.
    Diverged(usize),
}

/// Returns what becomes of each version of the source. Versions are equal if their keys are. A repeat counts as its
/// first occurrence, as registries count it.
pub fn align<K: Eq + Hash>(source: &[K], target: &[K]) -> Vec<Alignment> {
    let in_source = first_indexes(source);
    let in_target = first_indexes(target);
    let is_first = |index: &usize| in_source[&source[*index]] == *index;
    // The indexes, in the source and in the target, of each version that both have.
    let common: Vec<(usize, usize)> =
        (0..source.len()).filter(is_first).filter_map(|index| Some((index, *in_target.get(&source[index])?))).collect();
    let (source_end, target_end) = common.last().map_or((0, 0), |last| (last.0 + 1, last.1 + 1));

    // Where the target goes its own way: before the last common version, and anywhere.
    let only_in_target =
        |mut range: std::ops::Range<usize>| range.find(|&index| !in_source.contains_key(&target[index]));
    let lacks_earlier = source[..source_end].iter().any(|key| !in_target.contains_key(key));
    let early_divergence = only_in_target(0..target_end).filter(|_| lacks_earlier);
    let reordered = common.windows(2).find(|pair| pair[0].1 > pair[1].1).map(|pair| pair[1].1);
    let any_divergence = early_divergence.or(reordered).or(only_in_target(target_end..target.len()));

    let align_one = |(index, key): (usize, &K)| {
        if let Some(&target_index) = in_target.get(key) {
            return Alignment::Present(target_index);
        }
        let divergence = if index < source_end { early_divergence } else { any_divergence };
        if let Some(target_index) = divergence {
            return Alignment::Diverged(target_index);
        }
        if in_source[key] < source_end {
            return Alignment::Skipped;
        }
        if is_first(&index) { Alignment::Copied } else { Alignment::Repeats(in_source[key]) }
    };
    source.iter().enumerate().map(align_one).collect()
}

/// Returns the index at which each key first occurs.
fn first_indexes<K: Eq + Hash>(keys: &[K]) -> HashMap<&K, usize> {
    keys.iter().enumerate().rev().map(|(index, key)| (key, index)).collect()
}

#[cfg(test)]
mod tests {
    use super::{Alignment::*, *};

    #[test]
    fn histories_line_up_or_diverge() {
        let cases: [(&str, &str, &[Alignment]); 9] = [
            ("ab", "", &[Copied, Copied]),
            ("abc", "ab", &[Present(0), Present(1), Copied]),
            ("a", "ab", &[Present(0)]),
            ("bc", "ab", &[Present(1), Copied]),
            ("abc", "b", &[Skipped, Present(0), Copied]),
            ("aba", "", &[Copied, Copied, Repeats(0)]),
            ("ab", "ax", &[Present(0), Diverged(1)]),
            ("ab", "xb", &[Diverged(0), Present(1)]),
            ("abc", "ba", &[Present(1), Present(0), Diverged(0)]),
        ];
        for (source, target, alignments) in cases {
            assert_eq!(align(source.as_bytes(), target.as_bytes()), alignments, "{source} to {target}");
        }
    }

    #[test]
    fn a_second_sync_copies_nothing() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            let mut history = || (0..random.usize(..5)).map(|_| random.u8(..5)).collect::<Vec<_>>();
            let (source, mut target) = (history(), history());
            let alignments = align(&source, &target);
            target.extend(
                source.iter().zip(&alignments).filter(|(_, alignment)| **alignment == Copied).map(|(key, _)| key),
            );
            assert!(!align(&source, &target).contains(&Copied), "{source:?} to {target:?}");
        }
    }
}
