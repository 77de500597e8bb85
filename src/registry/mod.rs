//! Registries. A back end moves bytes and never parses a schema; what it cannot do is absent from its type.

mod capabilities;
pub mod contexts;
mod local;
mod locate;
mod records;
mod remote;

pub use capabilities::*;
pub use locate::{RegistryLocation, as_project_setting, locate};
pub use records::*;
#[cfg(any(test, fuzzing))]
pub use remote::read_reply;
pub use remote::{Access, Secret, variable};

use crate::model::subject::{Scope, Subject};
use anyhow::Result;

/// What every back end does. Version names are opaque.
pub trait Registry: Send + Sync {
    /// What reports call it.
    fn label(&self) -> &str;

    fn capabilities(&self) -> Capabilities<'_>;

    /// The subjects' names, sorted.
    fn names(&self, scope: &Scope) -> Result<Vec<String>>;

    /// By name. A subject whose versions are all deleted has an empty list of them.
    fn subjects(&self, scope: &Scope) -> Result<Vec<SubjectInfo>>;

    /// Oldest first, in the order of publication.
    fn versions(&self, subject: &Subject, wanted: Wanted) -> Result<Vec<Version>>;

    fn fetch(&self, version: &Version) -> Result<Content>;

    /// What [`Self::publish`] needs to know that nothing has changed.
    fn head(&self, subject: &Subject) -> Result<Head>;

    /// Lets go of what has been read, so that later calls see what others have written since.
    fn refresh(&self) -> Result<()>;

    /// Fails for what this back end cannot hold. It writes nothing.
    fn admit(&self, publication: &Publication) -> Result<()>;

    /// Fails if the registry takes no such write at present, as in a read-only mode. It writes nothing.
    fn require_writable(&self, publication: &Publication) -> Result<()>;

    /// Registers in order. An error means that nothing was written.
    fn publish(&self, batch: &[Publication]) -> Result<Receipt>;
}

/// [`Ids::content_of`], from the holders of the id.
fn first_content(registry: &dyn Registry, holders: Vec<Version>) -> Result<Option<(Option<String>, Content)>> {
    holders.first().map(|holder| Ok((Some(holder.format.clone()), registry.fetch(holder)?))).transpose()
}

/// Asks for a capability, before any write.
pub fn require<'a, T: ?Sized>(registry: &dyn Registry, capability: Option<&'a T>, what: &str) -> Result<&'a T> {
    capability.ok_or_else(|| anyhow::anyhow!("{} cannot {what}", registry.label()))
}

/// The errors that have an exit status of their own.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RegistryError {
    /// The registry works, but does not have what was asked for, or refuses it.
    #[error("{0}")]
    No(String),
    /// The registry itself failed.
    #[error("{0}")]
    Failed(String),
    /// No reply came from the registry, only perhaps from a proxy before it.
    #[error("{0}")]
    Unreachable(String),
}

pub fn refused(message: impl Into<String>) -> anyhow::Error {
    RegistryError::No(message.into()).into()
}

pub fn is_refused_error(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(RegistryError::No(_)))
}

pub fn is_unreachable(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(RegistryError::Unreachable(_)))
}
