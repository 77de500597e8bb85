//! Reports for CI systems. Their paths start at the top of the repository.

mod annotation;
pub mod github;
pub mod gitlab;
pub mod junit;
pub mod markdown;
pub mod sarif;
