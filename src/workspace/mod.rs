//! Files, on disk and in git, and the references between them.

mod file;
pub mod git;
mod index;
pub mod moves;
mod naming;
pub mod paths;
mod resolve;
mod tree;
mod types;

pub use file::{File, SchemaFile, has_extension, has_known_extension};
pub use paths::PathDisplay;
pub use tree::{Search, Tree};
pub use types::Types;
