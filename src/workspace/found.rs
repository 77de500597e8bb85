//! The file that a reference leads to, and how the nearest of several is chosen.

use super::file::File;
use super::paths::parent;
use std::path::Path;
use std::sync::Arc;

pub struct Found {
    pub file: Arc<File>,
    /// Another file that is just as near.
    pub tied_with: Option<Arc<File>>,
}

impl Found {
    pub fn alone(file: Arc<File>) -> Self {
        Self { file, tied_with: None }
    }
}

/// Counts the folders up, and then the folders down, from one file to another.
pub fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let here = parent(from).components();
    let there = parent(to).components();
    let shared = here.clone().zip(there.clone()).take_while(|(left, right)| left == right).count();
    (here.count() - shared, there.count() - shared)
}

/// Returns the file with the lowest rank.
pub fn nearest_file<'a, R: Ord>(ranked: impl Iterator<Item = (&'a Arc<File>, R)> + Clone) -> Option<Found> {
    let best = ranked.clone().map(|(_, rank)| rank).min()?;
    let mut nearest = ranked.filter(|(_, rank)| *rank == best).map(|(file, _)| Arc::clone(file));
    Some(Found { file: nearest.next()?, tied_with: nearest.next() })
}
