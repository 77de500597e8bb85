//! The entries of the catalogue of finding codes. Codes are public API.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Invalid,
    Breaking,
    Undecided,
    Warning,
    Note,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Breaking => "breaking",
            Self::Undecided => "undecided",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Rule {
    pub code: &'static str,
    pub class: Class,
    pub summary: &'static str,
    pub reason: &'static str,
    pub example: &'static str,
    pub fix: &'static str,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

/// Declares one static for each rule and `ALL`, so that no rule can be left out of the catalogue.
macro_rules! rules {
    ($($name:ident = $class:ident $code:literal {
        summary: $summary:literal, reason: $reason:literal, example: $example:literal, fix: $fix:literal,
    })*) => {
        $(pub static $name: $crate::model::Rule = $crate::model::Rule {
            code: $code,
            class: $crate::model::Class::$class,
            summary: $summary,
            reason: $reason,
            example: $example,
            fix: $fix,
        };)*
        pub static ALL: &[&$crate::model::Rule] = &[$(&$name),*];
    };
}
pub(crate) use rules;
