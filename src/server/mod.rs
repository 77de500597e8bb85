//! `serve`: the local store over Confluent's API.

mod api;
mod guard;
mod listen;
mod reply;

pub use guard::Credential;
pub use listen::serve;

use crate::app::registry::RegistryClient;
use crate::app::registry::intake::Terms;
use anyhow::Result;
use std::net::SocketAddr;
use std::time::Duration;

pub struct Options {
    pub address: SocketAddr,
    pub credential: Credential,
    pub is_read_only: bool,
    /// For a request's head, for its body, and for an idle connection.
    pub patience: Duration,
    pub terms: Terms,
    /// One that clients may send, even if it is a plug-in's.
    pub format: Option<&'static str>,
    /// Gives another connection to the store.
    pub open: Box<dyn Fn() -> Result<RegistryClient> + Send + Sync>,
    pub logs_requests: bool,
}
