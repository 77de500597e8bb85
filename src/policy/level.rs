//! Compatibility levels: which directions to check, and against which earlier versions.

use crate::model::{Direction, Directions};
use strum::VariantArray;

/// The weaker levels come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    None,
    #[default]
    Backward,
    BackwardTransitive,
    Forward,
    ForwardTransitive,
    Full,
    FullTransitive,
}

impl Level {
    pub const ALL: [Self; 7] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub fn directions(self) -> Directions {
        match self {
            Self::None => Directions::NONE,
            Self::Backward | Self::BackwardTransitive => Directions::from_iter([Direction::Backward]),
            Self::Forward | Self::ForwardTransitive => Directions::from_iter([Direction::Forward]),
            Self::Full | Self::FullTransitive => Directions::BOTH,
        }
    }

    pub fn is_transitive(self) -> bool {
        matches!(self, Self::BackwardTransitive | Self::ForwardTransitive | Self::FullTransitive)
    }

    /// Whether all that passes this level passes the other.
    pub fn implies(self, other: Self) -> bool {
        let has_its_directions = other.directions().iter().all(|direction| self.directions().contains(direction));
        has_its_directions && (self.is_transitive() || !other.is_transitive())
    }

    /// Returns the weakest level that implies both.
    pub fn and(self, other: Self) -> Self {
        Self::ALL.into_iter().find(|level| level.implies(self) && level.implies(other)).unwrap_or(Self::FullTransitive)
    }

    /// Returns the versions to compare with, out of a history that has the oldest first.
    pub fn baselines<T>(self, history: &[T]) -> &[T] {
        if self.is_transitive() { history } else { &history[history.len().saturating_sub(1)..] }
    }
}
