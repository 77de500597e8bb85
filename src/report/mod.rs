//! Outcomes to text. Reporters only print.

pub mod catalogue;
mod excerpt;
pub mod human;
pub mod json;
pub mod store;
mod terminal;

pub use terminal::{Look, printable};
