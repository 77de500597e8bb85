//! The model of a protocol: what it has besides its types.

use super::model::{Kind, Named, Type};
use crate::model::json::Member;
use crate::model::{Location, Span};
use std::sync::Arc;

/// Stands in front of a protocol's name among a file's exports. No type's name has a space.
pub const EXPORT_PREFIX: &str = "protocol ";

pub struct Protocol {
    /// The full name.
    pub name: String,
    /// The span of the name.
    pub span: Span,
    /// `doc` and properties.
    pub attributes: Box<[Member]>,
    /// The messages that the file itself declares.
    pub messages: Vec<Arc<Message>>,
}

impl Protocol {
    /// Returns the name by which the protocol is found after it has moved to another file.
    pub fn export(&self) -> String {
        format!("{EXPORT_PREFIX}{}", self.name)
    }
}

pub struct Message {
    pub name: Box<str>,
    /// The parameters, as the fields of a record that is called `name()`. Its span is that of the message's name.
    pub request: Arc<Named>,
    /// Null for a one-way message.
    pub response: Type,
    /// A union of `string`, which any message may throw, and the declared errors.
    pub errors: Type,
    pub is_one_way: bool,
    /// `doc` and properties.
    pub attributes: Box<[Member]>,
}

impl Message {
    pub fn location(&self) -> Location {
        self.request.location()
    }

    pub fn request_type(&self) -> Type {
        Type::plain(Kind::Request(Arc::clone(&self.request)), self.request.span)
    }

    pub fn declared_errors(&self) -> &[Type] {
        &self.errors.branches()[1..]
    }

    /// Returns the types of the parameters, the response and the errors.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.request.fields().iter().map(|field| &field.kind).chain([&self.response, &self.errors])
    }
}
