//! Outcomes to text. Reporters only print.

pub mod catalogue;
pub mod ci;
pub mod contexts;
mod excerpt;
pub mod human;
pub mod json;
pub mod message;
pub mod push;
pub mod rows;
mod sentence;
mod shared;
pub mod store;
pub mod sync;
pub mod table;
mod terminal;

pub use sentence::sentence;
pub use shared::CheckReport;
pub use terminal::{OutputStyle, printable, printable_lines};
