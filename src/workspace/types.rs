//! The formats that files are given by their paths, which win over extensions and content.

use crate::format::Provider;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

type Lookup = dyn Fn(&Path) -> Result<Option<&'static dyn Provider>> + Send + Sync;

#[derive(Clone, Default)]
pub struct Types(Option<Arc<Lookup>>);

impl Types {
    pub fn new(lookup: impl Fn(&Path) -> Result<Option<&'static dyn Provider>> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(lookup)))
    }

    /// Returns the format that a path is given. Fails if a project file cannot be read.
    pub(super) fn look_up(&self, path: &Path) -> Result<Option<&'static dyn Provider>> {
        self.0.as_ref().map_or(Ok(None), |lookup| lookup(path))
    }

    pub(super) fn of(&self, path: &Path) -> Option<&'static dyn Provider> {
        self.look_up(path).ok().flatten()
    }

    /// Whether a scan should look at a file with this name.
    pub fn is_candidate(&self, path: &Path) -> bool {
        super::file::has_known_extension(path) || self.of(path).is_some()
    }
}
