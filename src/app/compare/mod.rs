//! What `check` and `diff` share: each selected file is paired with its earlier versions, and assessed.

pub mod comparison;
pub mod history;
mod lineage;
mod moved_declarations;
pub mod sources;
