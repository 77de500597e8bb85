//! The use cases of a registry, whatever its back end.

pub mod client;
mod draft;
mod fetch;
mod followers;
mod forecast;
mod homes;
mod identity;
pub mod intake;
mod left_behind;
pub mod lookup;
pub mod manage;
pub mod open;
mod plan;
mod project_files;
pub mod pull;
pub mod push;
mod references;
mod revival;
pub mod server_check;
mod standing;
pub mod state;
pub mod subject_choice;
pub mod sync;
mod topics;
