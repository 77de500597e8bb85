//! `serve`: the local store over Confluent's API.

mod api;
mod guard;
mod listen;
mod reply;

pub use guard::Credential;
pub use listen::serve;

use crate::app::registry::client::RegistryClient;
use crate::policy::Policy;
use anyhow::Result;
use std::net::SocketAddr;
use std::time::Duration;

pub struct Options {
    pub address: SocketAddr,
    pub credential: Credential,
    pub is_read_only: bool,
    /// For a request's head, for its body, and for an idle connection.
    pub patience: Duration,
    pub policy: Policy,
    /// One that clients may send, even if it is a plug-in's.
    pub format: Option<&'static str>,
    /// Gives another connection to the store.
    pub open: Box<dyn Fn() -> Result<RegistryClient> + Send + Sync>,
    pub logs_requests: bool,
}
