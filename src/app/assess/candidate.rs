//! What is assessed, and what it is compared with.

use crate::format::{Bundle, Schema};
use crate::model::SourceSpec;
use std::sync::Arc;

/// A version of a schema that is to be judged.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub bundle: &'a Bundle,
    /// `None` if no other file could have taken over one of its declarations, as for a version in a registry.
    pub moved_declarations: Option<&'a dyn MovedDeclarations>,
}

impl<'a> Candidate<'a> {
    /// A candidate that is judged without the files around it.
    pub fn alone(bundle: &'a Bundle) -> Self {
        Self { bundle, moved_declarations: None }
    }
}

#[derive(Clone)]
pub struct EarlierVersion {
    pub source: SourceSpec,
    pub bundle: Bundle,
}

/// Finds the declarations that a file no longer has. One that has moved to another file is compared there.
pub trait MovedDeclarations {
    /// Returns the schemas of the other files that declare a name.
    fn declaring(&self, name: &str, since: MovedSince) -> Vec<Arc<dyn Schema>>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum MovedSince {
    /// A file that declared the name in the latest version too has a copy, and has not taken it over.
    LatestVersion,
    /// A move away from an older version may have been committed long ago, so every file counts.
    AnyVersion,
}
