//! The use cases. Each takes plain options and returns a report; none prints.

mod baseline;
pub mod compare;
mod dependants;
mod given;
pub mod inspect;
pub mod judge;
pub mod message;
mod outcome;
pub mod project;
pub mod registry;
pub mod rules;
mod selection;
mod side;
mod sides;
mod source;
mod staged;
pub mod table;
mod version_folder;

pub use outcome::{Assessment, Status};
pub use side::Inputs;
pub use source::SourceSpec;
pub use staged::staged_projects;

/// Every finding code.
pub fn catalogue() -> impl Iterator<Item = &'static crate::model::Rule> {
    crate::format::catalogue().chain(rules::ALL.iter().copied().chain(project::rules()))
}
