//! Where the `message` commands send the result of each message.

use crate::format::codec::Fault;
use crate::format::framing::{Framing, SchemaIdentifier};
use std::io::Write;

/// What became of one message.
pub struct MessageResult<'a> {
    /// Its position in the input, from 1. For `encode`, that is its line.
    pub number: u64,
    pub framing: Option<Framing>,
    /// How its header names its schema.
    pub identifier: SchemaIdentifier,
    /// Its value as JSON, or what is wrong with it.
    pub outcome: Result<&'a [u8], Fault>,
}

impl<'a> MessageResult<'a> {
    /// Returns the result for a message of which no header is known.
    pub fn unframed(number: u64, outcome: Result<&'a [u8], Fault>) -> Self {
        Self { number, framing: None, identifier: SchemaIdentifier::None, outcome }
    }
}

/// Takes each result as soon as it is known, so that a stream needs constant memory.
pub trait Sink {
    fn take(&mut self, message: MessageResult) -> std::io::Result<()>;

    /// Returns where the bytes of encoded messages go.
    fn output(&mut self) -> &mut dyn Write;
}
