//! Keeps work and messages in proportion to a schema's text, however often its parts are used.

use crate::model::HashSet;
use crate::model::words::shorten;
use std::hash::Hash;

/// How many more values or steps a job may take.
#[derive(Clone, Copy)]
pub struct Allowance(pub usize);

impl Allowance {
    /// Takes `cost` from the allowance. Returns `None` if it is more than is left, and then nothing is left.
    pub fn spend(&mut self, cost: usize) -> Option<()> {
        let left = self.0.checked_sub(cost);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// Returns what a copy of a text costs, counted in values.
pub fn weight(text: &str) -> usize {
    text.len() / 64
}

/// Limits how many pairs of types are compared, since each type of one version can meet each of the other's. The first
/// pair that a type is in costs nothing.
pub struct Meetings<K> {
    met: [HashSet<K>; 2],
    pub allowance: Allowance,
}

impl<K> Default for Meetings<K> {
    fn default() -> Self {
        Self { met: Default::default(), allowance: Allowance(2_000_000) }
    }
}

impl<K: Eq + Hash> Meetings<K> {
    /// Notes a pair, and returns whether either type has been in one before.
    pub fn is_repeat(&mut self, left: K, right: K) -> bool {
        let is_left_new = self.met[0].insert(left);
        let is_right_new = self.met[1].insert(right);
        !(is_left_new && is_right_new)
    }

    /// Pays for a repeat that looked at `members` fields or symbols, and made `reports` changes and findings.
    pub fn pay(&mut self, members: usize, reports: usize) {
        self.allowance.spend(8 + members + 8 * reports);
    }

    /// Notes and pays for a pair that reports nothing, and returns whether it may still be compared.
    pub fn admit(&mut self, left: K, right: K, members: usize) -> bool {
        let is_repeat = self.is_repeat(left, right);
        if is_repeat {
            self.pay(members, 0);
        }
        !is_repeat || !self.allowance.is_spent()
    }
}

/// Shortens a name for messages that may repeat it many times.
pub fn brief(name: &str) -> String {
    shorten(name, 300)
}

pub fn member_path(owner: &str, member: &str) -> String {
    format!("{}.{}", brief(owner), brief(member))
}

/// Lists the first few items in words, and says how many more there are without looking at those.
pub fn first_few<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    let shown: Vec<String> = items.iter().take(8).map(word).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
