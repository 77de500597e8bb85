//! Lines a subject's history in the source up with its history in the target.

use crate::model::HashMap;
use std::hash::Hash;

/// What becomes of one version of the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// The target's version at this index.
    Present(usize),
    Copied,
    /// The same as the source's version at this index, which is copied.
    Repeats(usize),
    /// The target lacks it but has a later one, and no registry takes a version in between.
    Passed,
    /// It would have to be copied, but the target went another way, with its version at this index.
    Diverged(usize),
}

/// Versions are equal if their keys are. A repeat counts as its first occurrence, as registries count it.
pub fn align<K: Eq + Hash>(source: &[K], target: &[K]) -> Vec<Fate> {
    let (in_source, in_target) = (firsts(source), firsts(target));
    let own = |index: &usize| in_source[&source[*index]] == *index;
    let common: Vec<(usize, usize)> =
        (0..source.len()).filter(own).filter_map(|index| Some((index, *in_target.get(&source[index])?))).collect();
    let (source_end, target_end) = common.last().map_or((0, 0), |(here, there)| (here + 1, there + 1));
    let foreign = |mut range: std::ops::Range<usize>| range.find(|&index| !in_source.contains_key(&target[index]));
    let lacks_earlier = source[..source_end].iter().any(|key| !in_target.contains_key(key));
    let reordered = common.windows(2).find(|pair| pair[0].1 > pair[1].1).map(|pair| pair[1].1);
    let parted_earlier = foreign(0..target_end).filter(|_| lacks_earlier);
    let parted = parted_earlier.or(reordered).or(foreign(target_end..target.len()));
    let fate = |(index, key): (usize, &K)| match (
        in_target.get(key),
        if index < source_end { parted_earlier } else { parted },
    ) {
        (Some(there), _) => Fate::Present(*there),
        (None, Some(there)) => Fate::Diverged(there),
        _ if in_source[key] < source_end => Fate::Passed,
        _ if own(&index) => Fate::Copied,
        _ => Fate::Repeats(in_source[key]),
    };
    source.iter().enumerate().map(fate).collect()
}

fn firsts<K: Eq + Hash>(keys: &[K]) -> HashMap<&K, usize> {
    keys.iter().enumerate().rev().map(|(index, key)| (key, index)).collect()
}

#[cfg(test)]
mod tests {
    use super::{Fate::*, *};

    #[test]
    fn histories_line_up_or_diverge() {
        let cases: [(&str, &str, &[Fate]); 9] = [
            ("ab", "", &[Copied, Copied]),
            ("abc", "ab", &[Present(0), Present(1), Copied]),
            ("a", "ab", &[Present(0)]),
            ("bc", "ab", &[Present(1), Copied]),
            ("abc", "b", &[Passed, Present(0), Copied]),
            ("aba", "", &[Copied, Copied, Repeats(0)]),
            ("ab", "ax", &[Present(0), Diverged(1)]),
            ("ab", "xb", &[Diverged(0), Present(1)]),
            ("abc", "ba", &[Present(1), Present(0), Diverged(0)]),
        ];
        for (source, target, fates) in cases {
            assert_eq!(align(source.as_bytes(), target.as_bytes()), fates, "{source} to {target}");
        }
    }

    #[test]
    fn a_second_sync_copies_nothing() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            let mut history = || (0..random.usize(..5)).map(|_| random.u8(..5)).collect::<Vec<_>>();
            let (source, mut target) = (history(), history());
            let fates = align(&source, &target);
            target.extend(source.iter().zip(&fates).filter(|(_, fate)| **fate == Copied).map(|(key, _)| key));
            assert!(!align(&source, &target).contains(&Copied), "{source:?} to {target:?}");
        }
    }
}
