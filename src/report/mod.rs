//! Outcomes to text. Reporters only print.

pub mod catalogue;
mod excerpt;
pub mod human;
pub mod json;
mod terminal;

pub use terminal::{Look, printable};
