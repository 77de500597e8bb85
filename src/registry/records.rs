//! What goes into and comes out of a registry.

use crate::format::Compiled;
use crate::model::subject::{Id, Scope, State, Subject};
use crate::policy::Layer;
use serde::Serialize;
use std::collections::BTreeMap;

pub type Labels = BTreeMap<String, String>;

#[derive(Serialize)]
pub struct SubjectInfo {
    pub subject: String,
    #[serde(rename = "type")]
    pub format: String,
    pub versions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub labels: Labels,
}

#[derive(Clone, Debug)]
pub struct Version {
    pub subject: Subject,
    pub name: String,
    /// A draft has none.
    pub id: Option<Id>,
    pub format: String,
    pub state: State,
    pub previous_state: Option<State>,
    pub created: Stamp,
    pub modified: Stamp,
}

impl Version {
    pub fn enabled(subject: &Subject, name: impl ToString, id: Option<Id>, format: String) -> Self {
        let (created, modified) = Default::default();
        Self {
            subject: subject.clone(),
            name: name.to_string(),
            id,
            format,
            state: State::Enabled,
            previous_state: None,
            created,
            modified,
        }
    }

    pub fn label(&self) -> String {
        format!("{}@{}", self.subject.name, self.name)
    }
}

/// A part that the registry does not tell is empty.
#[derive(Clone, Debug, Default)]
pub struct Stamp {
    pub by: String,
    /// RFC 3339, in UTC.
    pub at: String,
}

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// In any state.
    All,
    /// In any state.
    Named(&'a str),
    /// The latest ones that are enabled or deprecated.
    Baselines(u32),
    Drafts,
}

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Normalized(&'a str),
    Canonical(&'a str),
    /// The subject that a schema would have by default.
    OwnName(&'a str),
    /// The one that Avro's single-object encoding has.
    Fingerprint(&'a str),
}

/// Apicurio gives a version two ids. Other registries have one, whichever is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IdKind {
    /// [`Version::id`].
    Usual,
    Content,
    Global,
}

/// Which writes a server takes, as Confluent's API defines it.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Mode {
    ReadWrite,
    ReadOnly,
    /// Each schema comes with its id.
    Import,
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

#[derive(Serialize)]
pub struct Binding {
    pub topic: String,
    pub subject: String,
    pub group: String,
}

#[derive(Default)]
pub struct Content {
    pub bytes: Vec<u8>,
    /// The extension of the file that it came from.
    pub extension: Option<String>,
    /// The subject that it would have by default.
    pub own_name: Option<String>,
    pub references: Vec<(String, Version)>,
    /// What else one kind of registry keeps with the content. Other back ends hand it on.
    pub extras: Labels,
    pub contract: Contract,
}

/// The parts of a Confluent data contract that a version has, by their keys: `metadata` and `ruleSet`. None is empty.
/// No upload or file carries them.
pub type Contract = BTreeMap<&'static str, serde_json::Value>;

#[derive(Clone, Default, PartialEq)]
pub struct Head {
    /// Changes with every change to the subject's versions or rules.
    pub token: String,
    /// The name that the next version will have, if that can be told.
    pub next: Option<String>,
}

pub struct Publication {
    pub subject: Subject,
    pub head: Head,
    /// Another version of the subject is to be published before it.
    pub follows_another: bool,
    /// `None` changes only the description and labels.
    pub upload: Option<Upload>,
    pub description: Option<String>,
    /// An empty value removes a label.
    pub labels: Labels,
}

impl Publication {
    /// One upload, which leaves the description and labels as they are.
    pub fn of(subject: Subject, head: Head, upload: Upload) -> Self {
        Self { subject, head, follows_another: false, upload: Some(upload), description: None, labels: Labels::new() }
    }
}

#[derive(Clone, Default)]
pub struct Upload {
    pub format: &'static str,
    pub bytes: Vec<u8>,
    pub extension: Option<String>,
    pub own_name: String,
    /// `None` makes a draft.
    pub identity: Option<Identity>,
    pub references: Vec<(String, Referent)>,
    /// The draft that this replaces, or publishes.
    pub draft: Option<String>,
    pub extras: Labels,
    /// For a back end that compiles.
    pub compiled: Option<Compiled>,
    /// The id and the version's name that it had in another registry, and is to keep.
    pub import: Option<(Id, String)>,
}

impl Upload {
    /// Whether the registry has all that it refers to.
    pub fn has_stored_references(&self) -> bool {
        self.references.iter().all(|(_, referent)| matches!(referent, Referent::Stored(..)))
    }
}

pub struct Receipt {
    /// One for each upload that was made, in order.
    pub versions: Vec<Version>,
    /// Why the rest were not.
    pub stop: Option<Stop>,
}

pub enum Stop {
    /// A subject's head or a reference has changed since it was read.
    LostRace,
    Failed(anyhow::Error),
}

#[derive(Clone)]
pub struct Identity {
    pub content: String,
    pub normalized: String,
    pub canonical: String,
    /// What only its format has.
    pub fingerprints: Vec<(&'static str, String)>,
}

#[derive(Clone)]
pub enum Referent {
    Stored(Subject, String),
    /// An index into the same batch.
    Pending(usize),
}

impl From<&Version> for Referent {
    fn from(version: &Version) -> Self {
        Self::Stored(version.subject.clone(), version.name.clone())
    }
}

#[derive(Clone)]
pub enum RulePlace {
    Global,
    Group(Scope),
    Subject(Subject),
}

impl RulePlace {
    pub fn layer(&self) -> Layer {
        match self {
            Self::Global => Layer::Global,
            Self::Group(_) => Layer::Group,
            Self::Subject(_) => Layer::Subject,
        }
    }

    /// This place, then those above it.
    pub fn upwards(&self) -> Vec<Self> {
        let above = match self {
            Self::Global => Vec::new(),
            Self::Group(_) => vec![Self::Global],
            Self::Subject(subject) => Self::Group(subject.scope.clone()).upwards(),
        };
        [vec![self.clone()], above].concat()
    }
}

#[derive(Serialize)]
pub struct Orphan {
    #[serde(rename = "type")]
    pub format: String,
    /// A draft's content has no hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    pub bytes: u32,
}

#[derive(Serialize)]
pub struct Event {
    pub time: String,
    pub actor: String,
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}
