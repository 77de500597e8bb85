//! Turns a level into the comparisons to make, and findings into verdicts.

mod rules;

pub use rules::{Layer, RuleName, RuleSet, RuleValue, Validity};

use crate::model::{Class, Direction, Directions, Finding, Severity};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub const ALL: [Self; 7] = [
        Self::None,
        Self::Backward,
        Self::BackwardTransitive,
        Self::Forward,
        Self::ForwardTransitive,
        Self::Full,
        Self::FullTransitive,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Backward => "backward",
            Self::BackwardTransitive => "backward-transitive",
            Self::Forward => "forward",
            Self::ForwardTransitive => "forward-transitive",
            Self::Full => "full",
            Self::FullTransitive => "full-transitive",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name() == name)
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
        other.directions().iter().all(|direction| self.directions().contains(direction))
            && (self.is_transitive() || !other.is_transitive())
    }

    /// The weakest level that implies both.
    pub fn and(self, other: Self) -> Self {
        Self::ALL.into_iter().find(|level| level.implies(self) && level.implies(other)).unwrap_or(Self::FullTransitive)
    }

    /// The versions to compare with, out of a history that has the oldest first.
    pub fn baselines<T>(self, history: &[T]) -> &[T] {
        if self.is_transitive() { history } else { &history[history.len().saturating_sub(1)..] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Invalid,
    Breaking,
    Undecided,
    Compatible,
    New,
    Valid,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Breaking => "breaking",
            Self::Undecided => "undecided",
            Self::Compatible => "compatible",
            Self::New => "new",
            Self::Valid => "valid",
        }
    }

    pub fn of_validation(findings: &[Finding]) -> Self {
        if findings.iter().any(|finding| finding.class == Class::Invalid) { Self::Invalid } else { Self::Valid }
    }

    pub fn of_direction(findings: &[Finding], direction: Direction) -> Self {
        let relevant = findings.iter().filter(|finding| finding.direction.is_none_or(|own| own == direction));
        let verdicts = relevant.map(|finding| match finding.class {
            Class::Invalid => Self::Invalid,
            Class::Breaking => Self::Breaking,
            Class::Undecided => Self::Undecided,
            Class::Warning | Class::Note => Self::Compatible,
        });
        verdicts.min().unwrap_or(Self::Compatible)
    }
}

/// What fails a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    pub deny_warnings: bool,
    pub undecided_warns: bool,
}

impl Gate {
    pub fn weigh(self, finding: &mut Finding) {
        if finding.class == Class::Undecided && self.undecided_warns {
            finding.severity = Severity::Warning;
        }
    }

    pub fn fails_on(self, finding: &Finding) -> bool {
        finding.severity == Severity::Error || (finding.severity == Severity::Warning && self.deny_warnings)
    }
}
