//! The format options that `init` can tell a project needs, from its files.

use super::Document;
use std::sync::Arc;

pub struct Suggestion {
    /// The flag of one of the format's options.
    pub flag: &'static str,
    pub value: String,
    /// One sentence for a comment in the project file. It is the same for all files with this suggestion.
    pub reason: String,
}

/// A format whose files show which of its options they need.
pub trait Suggester {
    /// Returns the options that suit one file. `read_uri` finds the project's file for an absolute URI, which is given
    /// without its fragment.
    fn suggestions(&self, document: &Document, read_uri: &dyn Fn(&str) -> Option<Arc<Document>>) -> Vec<Suggestion>;
}
