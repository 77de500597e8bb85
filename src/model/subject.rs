//! The names and states of things in a registry.

use anyhow::{Result, ensure};
use serde::Serialize;
use std::fmt;

/// The number by which messages name their schema.
pub type Id = i64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub cluster: String,
    pub tenant: String,
    pub group: String,
}

impl Scope {
    pub const DEFAULT: &str = "default";

    pub fn is_default(&self) -> bool {
        [&self.cluster, &self.tenant, &self.group] == [Self::DEFAULT; 3]
    }

    pub fn subject(&self, name: impl Into<String>) -> Subject {
        Subject { scope: self.clone(), name: name.into() }
    }
}

/// A named line of versions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub scope: Scope,
    pub name: String,
}

/// `SUBJECT[@VERSION]`, as typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Selector {
    pub subject: String,
    pub version: Option<String>,
}

impl Selector {
    pub const LATEST: &str = "latest";

    /// Parses a selector. An `@` starts a version only before a digit or `latest`, so that names may have one too.
    pub fn parse(typed: &str) -> Result<Self> {
        let is_version = |text: &str| text == Self::LATEST || text.starts_with(|first: char| first.is_ascii_digit());
        let split = typed.rsplit_once('@').filter(|(_, version)| is_version(version));
        let (subject, version) = split.map_or((typed, None), |(subject, version)| (subject, Some(version.to_owned())));
        Ok(Self { subject: checked_name(subject)?, version })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.subject)?;
        if let Some(version) = &self.version {
            write!(out, "@{version}")?;
        }
        Ok(())
    }
}

/// Returns a subject's name, or fails if a later command could not be given it.
pub fn checked_subject(name: &str) -> Result<String> {
    let selector = Selector::parse(name)?;
    ensure!(
        selector.version.is_none(),
        "{name} would be read as a version of {}; choose another name",
        selector.subject
    );
    Ok(selector.subject)
}

pub fn checked_name(name: &str) -> Result<String> {
    ensure!(
        (1..=1024).contains(&name.len()) && !name.contains(char::is_control),
        "a name has 1 to 1024 bytes and no control characters"
    );
    Ok(name.to_owned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Draft,
    Enabled,
    Deprecated,
    Disabled,
    /// It is deleted, but can be restored.
    Deleted,
}

impl State {
    pub const ALL: [Self; 5] = [Self::Draft, Self::Enabled, Self::Deprecated, Self::Disabled, Self::Deleted];

    pub fn is_published(self) -> bool {
        self.is_baseline() || self == Self::Disabled
    }

    /// Whether it can be the latest, and is compared with.
    pub fn is_baseline(self) -> bool {
        matches!(self, Self::Enabled | Self::Deprecated)
    }

    pub fn name(self) -> &'static str {
        ["draft", "enabled", "deprecated", "disabled", "deleted"][self as usize]
    }
}

/// The part of a topic's records that a schema describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RecordPart {
    Key,
    #[default]
    Value,
}

impl RecordPart {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
