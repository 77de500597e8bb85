//! Repositories that keep one file for each version of a schema. The files of one schema are its *line*.

pub mod guess;
pub mod lines;
pub mod namespaces;
pub mod number;
pub mod pattern;
pub mod rules;
