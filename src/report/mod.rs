//! Outcomes to text. Reporters only print.

pub mod catalogue;
mod excerpt;
pub mod human;
pub mod json;
pub mod store;
pub mod sync;
mod terminal;

pub use terminal::{Look, printable};
