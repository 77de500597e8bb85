//! Remote registries, through stand-ins on loopback.

mod access;
mod faults;
mod limits;
pub mod published;
mod quirks;
pub mod server;
pub mod standin;
mod sync;
