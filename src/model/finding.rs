//! One thing to tell the user about a schema or a change.

use super::json::Json;
use super::{Class, Direction, Place, Rule};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// Never fails a run.
    Note,
}

/// A whole message of the writer's schema, which was run past the reader.
#[derive(Clone, Debug)]
pub struct Example {
    pub json: Json,
    /// Unframed bytes, for binary formats.
    pub bytes: Option<Vec<u8>>,
    /// The message's type, where a schema declares several.
    pub message: Option<String>,
    /// What the reader made of it.
    pub outcome: Option<String>,
    /// The keys that lead to the part that matters, for showing a large message briefly.
    pub focus: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub class: Class,
    pub severity: Severity,
    /// `None` where it holds whoever reads.
    pub direction: Option<Direction>,
    pub message: String,
    pub path: Option<String>,
    pub place: Option<Place>,
    /// What happened at `place`, such as "added".
    pub label: Option<String>,
    /// The counterpart in the earlier version.
    pub previous: Option<Place>,
    /// The earlier version that it was found against.
    pub against: Option<String>,
    pub fix: Option<String>,
    pub example: Option<Example>,
    /// Why a project lets it pass.
    pub waived: Option<String>,
}

impl Finding {
    pub fn new(rule: &'static Rule, message: impl Into<String>) -> Self {
        Self {
            rule,
            class: rule.class,
            severity: match rule.class {
                Class::Warning => Severity::Warning,
                Class::Note => Severity::Note,
                _ => Severity::Error,
            },
            direction: None,
            message: message.into(),
            path: None,
            place: None,
            label: None,
            previous: None,
            against: None,
            fix: None,
            example: None,
            waived: None,
        }
    }

    /// Also puts the direction in front of the message, in plain words.
    pub fn toward(mut self, direction: Direction) -> Self {
        let (reader, writer) = (direction.reader(), direction.writer());
        let lead = match self.class {
            Class::Breaking => format!("{reader} readers cannot read {writer} data"),
            Class::Undecided => format!("cannot tell whether {reader} readers can read {writer} data"),
            Class::Invalid | Class::Warning | Class::Note => format!("when {reader} readers read {writer} data"),
        };
        self.message = format!("{lead}: {}", self.message);
        self.direction = Some(direction);
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    pub fn path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn previous(mut self, place: Place) -> Self {
        self.previous = Some(place);
        self
    }

    pub fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }

    /// Offers `name` as the fix, if there is one to offer.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.fix(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn advice(&self) -> &str {
        self.fix.as_deref().unwrap_or(self.rule.fix)
    }
}
