//! The use cases. Each takes plain options and returns a report; none prints.

mod baseline;
pub mod compare;
mod dependants;
pub mod inspect;
mod outcome;
mod side;

pub use outcome::{Outcome, Status};
pub use side::{Inputs, SourceSpec};
