//! What a back end may lack.

use super::{Binding, Content, Event, IdKind, Key, Mode, Orphan, RulePlace, Upload, Version};
use crate::format::framing::Framing;
use crate::model::subject::{Id, Scope, State, Subject};
use crate::policy::{Layer, Level, RuleName, RuleValue};
use anyhow::Result;

#[derive(Default)]
pub struct Capabilities<'a> {
    pub index: Option<&'a dyn Index>,
    pub ids: Option<&'a dyn Ids>,
    pub referrers: Option<&'a dyn Referrers>,
    pub rules: Option<&'a dyn Rules>,
    pub server_check: Option<&'a dyn ServerCheck>,
    pub states: Option<&'a dyn States>,
    pub deletion: Option<&'a dyn Deletion>,
    pub recovery: Option<&'a dyn Recovery>,
    pub history: Option<&'a dyn History>,
    pub topics: Option<&'a dyn Topics>,
    pub modes: Option<&'a dyn Modes>,
    pub import_mode: Option<&'a dyn ImportMode>,
    /// What its own serializers write.
    pub framing: Framing,
    /// Each call waits for a server, so many are best made at once.
    pub is_remote: bool,
    /// A store that no write has created yet, and that reads as empty.
    pub is_absent: bool,
    /// It keeps descriptions and labels.
    pub describes: bool,
    /// A topic's subject is the topic's own name.
    pub subjects_are_topics: bool,
    /// It holds a format's binary form, where there is one, in place of the text and its references.
    pub compiles: bool,
}

/// Finding versions by what they hold. Drafts and deleted versions are never found.
pub trait Index {
    fn search(&self, scope: &Scope, key: Key) -> Result<Vec<Version>>;

    /// A subject's versions with this normalized hash.
    fn equal(&self, subject: &Subject, format: &str, normalized: &str) -> Result<Vec<Version>>;

    /// The groups of a cluster and tenant.
    fn groups(&self, scope: &Scope) -> Result<Vec<String>>;

    /// Of all that were ever given.
    fn highest_id(&self) -> Result<Option<Id>>;
}

pub trait Referrers: Sync {
    /// The versions that refer to one, in any state. A server that cannot tell has none.
    fn referrers(&self, version: &Version) -> Result<Vec<Version>>;
}

/// Deleted versions count too, since messages with their ids may remain.
pub trait Ids {
    /// The versions that have this id, the best first.
    fn holders(&self, scope: &Scope, id: Id, kind: IdKind) -> Result<Vec<Version>>;

    /// The format, if the registry tells it, and the content.
    fn content_of(&self, scope: &Scope, id: Id, kind: IdKind) -> Result<Option<(Option<String>, Content)>>;

    fn id_of(&self, version: &Version, _: IdKind) -> Result<Option<Id>> {
        Ok(version.id)
    }

    /// Whether a schema can be imported under an id. Only a registry in which an id and a normalized hash belong to
    /// each other for ever gives an opinion.
    fn import_opinion(&self, _: &Scope, _: Id, _format: &str, _normalized: &str) -> Result<ServerVerdict> {
        Ok(ServerVerdict::None)
    }
}

pub trait Topics {
    /// Those of a cluster and tenant.
    fn bindings(&self, scope: &Scope, topic: Option<&str>) -> Result<Vec<Binding>>;

    fn bind(&self, topic: &str, subject: &Subject, is_bound: bool) -> Result<()>;
}

/// What a store's server lets its clients do.
pub trait Modes {
    /// The one in effect, and the layer that sets it.
    fn mode(&self, place: &RulePlace) -> Result<Option<(Mode, Layer)>>;

    fn set_mode(&self, place: &RulePlace, mode: Option<Mode>) -> Result<()>;
}

/// A server that takes an upload's id only while the subject is in [`Mode::Import`]. Modes are in its own spelling.
pub trait ImportMode {
    /// By its own mode, or by one that it inherits.
    fn is_importing(&self, subject: &Subject) -> Result<bool>;

    fn own_mode(&self, subject: &Subject) -> Result<Option<String>>;

    /// `None` unsets.
    fn set_own_mode(&self, subject: &Subject, mode: Option<&str>) -> Result<()>;
}

pub trait Rules {
    /// Whether a rule can be set at such a place.
    fn keeps(&self, place: &RulePlace, rule: RuleName) -> bool;

    /// Whether no group has a subject that a global rule would reach.
    fn is_empty(&self) -> Result<bool>;

    /// The settings of a place and of the layers above it.
    fn settings(&self, place: &RulePlace) -> Result<Vec<RuleValue>>;

    /// `None` unsets.
    fn set(&self, place: &RulePlace, rule: RuleName, value: Option<&str>) -> Result<()>;

    /// Unsets a rule that was set only for a while, and leaves the place's other settings as they were before.
    fn withdraw(&self, place: &RulePlace, rule: RuleName) -> Result<()> {
        self.set(place, rule, None)
    }
}

/// A server that tells what it would do with an upload.
pub trait ServerCheck {
    /// The upload's references are all stored. `level` is the subject's.
    fn opinion(&self, subject: &Subject, upload: &Upload, level: Level) -> Result<ServerVerdict>;

    /// Whether its parser takes the upload, whatever the subject's history. The references are all stored.
    fn parses(&self, _: &Subject, _: &Upload) -> Result<ServerVerdict> {
        Ok(ServerVerdict::None)
    }

    /// Whether it has a checker for a format. Any change to another passes its rule.
    fn compares(&self, format: &str) -> bool;
}

#[derive(Clone, Default)]
pub enum ServerVerdict {
    #[default]
    None,
    Accepts,
    Refuses(String),
    /// It cannot be asked, but its rule forbids the upload, for this reason.
    WouldRefuse(String),
    /// It cannot be asked and does not tell its rule, and the default rule forbids the upload.
    MayRefuse,
    /// It would not say, for this reason.
    Withheld(String),
}

impl ServerVerdict {
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refuses(_) | Self::WouldRefuse(_))
    }
}

pub trait States {
    /// Between enabled, deprecated and disabled.
    fn set_state(&self, version: &Version, state: State) -> Result<Version>;
}

pub trait Deletion {
    /// One version, or else all. Returns them.
    fn delete(&self, subject: &Subject, version: Option<&str>, permanent: bool) -> Result<Vec<Version>>;
}

pub trait Recovery {
    /// One version, or else those of the latest deletion.
    fn restore(&self, subject: &Subject, version: Option<&str>) -> Result<Vec<Version>>;

    /// Drops the content that no version uses.
    fn collect_garbage(&self, dry_run: bool) -> Result<Vec<Orphan>>;
}

pub trait History {
    /// Newest first.
    fn events(&self, scope: &Scope, subject: Option<&str>, limit: Option<u32>) -> Result<Vec<Event>>;
}
