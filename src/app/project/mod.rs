//! `schemactl.toml`: what a project chooses for each of its files. A project within another adds to it.

mod globs;
mod keys;
mod naming;
mod parse;
mod project_file;
pub mod projects;
pub mod rules;
pub mod settings;
pub mod unused;
mod waiver;
