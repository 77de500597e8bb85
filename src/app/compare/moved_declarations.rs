//! Finds the new files that declare a name, so that a declaration which has moved between files is still compared.

use crate::app::assess::candidate::{MovedDeclarations, MovedSince};
use crate::app::files::baseline::Baseline;
use crate::format::{Provider, Schema};
use crate::model::HashMap;
use crate::workspace::{File, SchemaFile, Tree};
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;

/// The schemas of the files that were found, by path. Many names may have moved to one file, which is linked once.
pub type LinkedSchemas = Mutex<HashMap<PathBuf, Option<Arc<dyn Schema>>>>;

pub struct DeclarationSearch<'a> {
    /// The new files.
    pub tree: &'a Tree,
    /// The latest earlier files. Without them, nothing is known to have moved.
    pub baseline: Option<&'a Baseline>,
    pub format: &'static dyn Provider,
    pub linked: &'a LinkedSchemas,
}

impl MovedDeclarations for DeclarationSearch<'_> {
    fn declaring(&self, name: &str, since: MovedSince) -> Vec<Arc<dyn Schema>> {
        let Some(baseline) = self.baseline.filter(|baseline| !baseline.is_for_one_file()) else { return Vec::new() };
        let as_schema = |file: Arc<File>| SchemaFile { file, provider: self.format };
        let has_taken_it_over = |file: &&Arc<File>| {
            let had_it = || baseline.file_at_same_path(&file.path).is_some_and(|old| as_schema(old).declares(name));
            baseline.old_path(&file.path).is_some() && (since == MovedSince::AnyVersion || !had_it())
        };
        let link = |file: &Arc<File>| self.tree.bundle(&as_schema(Arc::clone(file))).ok()?.link().schema;
        let files = self.tree.declaring(name, self.format).filter(has_taken_it_over);
        let mut linked = self.linked.lock();
        files.filter_map(|file| linked.entry(file.path.clone()).or_insert_with(|| link(file)).clone()).collect()
    }
}
