//! Registries. A back end moves bytes and never parses a schema; what it cannot do is absent from its type.

mod local;
mod locate;
mod records;

pub use locate::open;
pub use records::*;

use crate::model::subject::{Scope, State, Subject};
use crate::policy::{RuleName, RuleValue};
use anyhow::Result;
use std::fmt;

/// What every back end does. Version names are opaque.
pub trait Registry: Sync {
    /// What reports call it.
    fn label(&self) -> &str;

    fn capabilities(&self) -> Capabilities<'_>;

    /// By name. A subject whose versions are all deleted has an empty list of them.
    fn subjects(&self, scope: &Scope) -> Result<Vec<SubjectInfo>>;

    /// Oldest first, in the order of publication.
    fn versions(&self, subject: &Subject, wanted: Wanted) -> Result<Vec<Version>>;

    fn fetch(&self, version: &Version) -> Result<Content>;

    /// What [`Self::publish`] needs to know that nothing has changed.
    fn head(&self, subject: &Subject) -> Result<Head>;

    /// Registers all or none. `None` if a subject's head or a reference has changed since it was read.
    fn publish(&self, batch: &[Publication]) -> Result<Option<Vec<Version>>>;
}

#[derive(Default)]
pub struct Capabilities<'a> {
    pub index: Option<&'a dyn Index>,
    pub rules: Option<&'a dyn Rules>,
    pub lifecycle: Option<&'a dyn Lifecycle>,
    pub history: Option<&'a dyn History>,
}

/// Finding versions by what they hold. Drafts and deleted versions are never found.
pub trait Index {
    fn search(&self, scope: &Scope, key: Key) -> Result<Vec<Version>>;

    /// Also for a deleted version, since messages with its id may remain.
    fn by_id(&self, id: u32) -> Result<Option<Version>>;
}

pub trait Rules {
    /// The settings of a place and of the layers above it.
    fn settings(&self, place: &RulePlace) -> Result<Vec<RuleValue>>;

    /// `None` unsets.
    fn set(&self, place: &RulePlace, rule: RuleName, value: Option<&str>) -> Result<()>;
}

pub trait Lifecycle {
    /// Between enabled, deprecated and disabled.
    fn set_state(&self, version: &Version, state: State) -> Result<Version>;

    /// One version, or else all. Returns them.
    fn delete(&self, subject: &Subject, version: Option<&str>, permanent: bool) -> Result<Vec<Version>>;

    /// One version, or else those of the latest deletion.
    fn restore(&self, subject: &Subject, version: Option<&str>) -> Result<Vec<Version>>;

    /// Drops the content that no version uses.
    fn collect_garbage(&self, dry_run: bool) -> Result<Vec<Orphan>>;
}

pub trait History {
    /// Newest first.
    fn events(&self, scope: &Scope, subject: Option<&str>, limit: Option<u32>) -> Result<Vec<Event>>;
}

/// Asks for a capability, before any write.
pub fn require<'a, T: ?Sized>(registry: &dyn Registry, capability: Option<&'a T>, what: &str) -> Result<&'a T> {
    capability.ok_or_else(|| anyhow::anyhow!("{} cannot {what}", registry.label()))
}

/// The errors that have an exit status of their own.
#[derive(Debug)]
pub enum RegistryError {
    /// Not found, or refused.
    No(String),
    /// The registry itself failed.
    Failed(String),
}

pub fn no(message: impl Into<String>) -> anyhow::Error {
    RegistryError::No(message.into()).into()
}

impl fmt::Display for RegistryError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::No(message) | Self::Failed(message)) = self;
        out.write_str(message)
    }
}

impl std::error::Error for RegistryError {}
