//! Indexes that keep searches of a declaration's members quick however many it has. A list must not change once it has
//! been searched.

use crate::model::HashMap;
use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// A list up to this long is scanned, which is quicker than indexing it.
pub const MAX_UNINDEXED_LEN: usize = 64;

/// An index of where each key first stands in a list. It is boxed because every declaration has some, and few need
/// them.
#[derive(Clone, Default)]
pub struct Lookup<K>(OnceLock<Box<HashMap<K, usize>>>);

impl<K: Hash + Eq> Lookup<K> {
    pub fn find<'t, T, Q>(&self, items: &'t [T], key: &Q, key_of: impl Fn(&T) -> &Q) -> Option<&'t T>
    where
        K: Borrow<Q>,
        Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
    {
        if items.len() <= MAX_UNINDEXED_LEN {
            return items.iter().find(|item| key_of(item) == key);
        }
        let index =
            || Box::new(items.iter().enumerate().rev().map(|(at, item)| (key_of(item).to_owned(), at)).collect());
        self.0.get_or_init(index).get(key).map(|&at| &items[at])
    }
}

/// The positions of a list's ranges in ascending order, without those that lie within another.
#[derive(Clone, Default)]
pub struct RangeLookup(OnceLock<Box<[usize]>>);

impl RangeLookup {
    pub fn find<'t, T>(
        &self,
        items: &'t [T],
        number: i64,
        range_of: impl Fn(&T) -> RangeInclusive<i64>,
    ) -> Option<&'t T> {
        if items.len() <= MAX_UNINDEXED_LEN {
            return items.iter().find(|item| range_of(item).contains(&number));
        }
        let range = |at: &usize| range_of(&items[*at]);
        let ascending = self.0.get_or_init(|| {
            let mut positions: Vec<usize> = (0..items.len()).filter(|at| !range(at).is_empty()).collect();
            positions.sort_by_key(|at| *range(at).start());
            positions.dedup_by(|later, earlier| range(later).end() <= range(earlier).end());
            positions.into()
        });
        let at = ascending.get(ascending.partition_point(|at| *range(at).end() < number))?;
        range(at).contains(&number).then(|| &items[*at])
    }
}
