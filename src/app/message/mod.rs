//! `message`: payloads as a producer writes them, and as a broker and a consumer read them.

mod cache;
mod container;
pub mod decode;
pub mod encode;
mod schemas;
pub mod stream;
mod values;

pub use schemas::{CacheUse, SchemaOptions, Schemas};

use crate::format::codec::Fault;
use crate::format::framing::{Framing, SchemaIdentifier};
use std::io::Write;

/// What became of one message.
pub struct Handled<'a> {
    /// From 1.
    pub number: u64,
    pub framing: Option<Framing>,
    pub stamp: SchemaIdentifier,
    /// Decoded, its JSON.
    pub outcome: Result<&'a [u8], Fault>,
}

/// Takes each message as it is handled, so that a stream needs constant memory.
pub trait Sink {
    fn take(&mut self, message: Handled) -> std::io::Result<()>;

    /// For the bytes of encoded messages.
    fn output(&mut self) -> &mut dyn Write;
}
