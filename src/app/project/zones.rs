//! The settings that hold for a whole run. Where files differ in them, a command runs once for each zone.

use crate::app::SourceSpec;
use parking_lot::{Mutex, MutexGuard};
use std::path::PathBuf;

#[derive(Clone, Default, PartialEq)]
pub struct RunSettings {
    pub against: Option<Vec<SourceSpec>>,
    pub import_paths: Option<Vec<PathBuf>>,
    pub registry: Option<PathBuf>,
    pub cluster: Option<String>,
    pub tenant: Option<String>,
    pub group: Option<String>,
}

/// The zones that a command has met. Selecting one zone's files finds the others.
pub struct Zoning(Mutex<Vec<RunSettings>>);

impl Zoning {
    pub fn new(first: RunSettings) -> Self {
        Self(Mutex::new(vec![first]))
    }

    fn zones(&self) -> MutexGuard<'_, Vec<RunSettings>> {
        self.0.lock()
    }

    pub fn get(&self, index: usize) -> Option<RunSettings> {
        self.zones().get(index).cloned()
    }

    pub fn index_of(&self, zone: RunSettings) -> usize {
        let mut zones = self.zones();
        zones.iter().position(|known| *known == zone).unwrap_or_else(|| {
            zones.push(zone);
            zones.len() - 1
        })
    }

    pub fn is_split(&self) -> bool {
        self.zones().len() > 1
    }
}
