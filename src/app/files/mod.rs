//! Which files a command is about, and where their earlier versions are.

pub mod baseline;
pub mod dependants;
pub mod file_set;
mod image;
pub mod loader;
pub mod lost_files;
pub mod selection;
pub mod staged;
mod unselected;
mod version_folder;
