//! Orders files so that each comes after those that it refers to, as a registry needs them.

use crate::app::files::file_set::FileSet;
use crate::app::registry::bundles::require_shallow;
use crate::model::HashMap;
use crate::workspace::{File, SchemaFile};
use anyhow::Result;
use std::sync::Arc;

/// Returns the roots and every file that they reach, each after its references.
pub fn references_first(file_set: &FileSet, roots: &[SchemaFile]) -> Result<Vec<SchemaFile>> {
    let mut order = Order { file_set, heights: HashMap::default(), files: Vec::new() };
    for root in roots {
        order.visit(root, root.file.name(), 0)?;
    }
    Ok(order.files)
}

struct Order<'a> {
    file_set: &'a FileSet,
    /// The length of the longest chain of references from each file that has been reached.
    heights: HashMap<*const File, usize>,
    files: Vec<SchemaFile>,
}

impl Order<'_> {
    /// Adds a file after its references, and returns its height. It is `depth` references away from the file `root`.
    fn visit(&mut self, schema: &SchemaFile, root: &str, depth: usize) -> Result<usize> {
        let file = Arc::as_ptr(&schema.file);
        let known = self.heights.get(&file).copied();
        require_shallow(root, depth + known.unwrap_or(0))?;
        if let Some(known) = known {
            return Ok(known);
        }
        let mut height = 0;
        // Noted before the references are visited, so that a cycle ends here.
        self.heights.insert(file, height);
        for reference in &schema.document()?.parsed.references {
            let provider = reference.provider(schema.provider);
            if let Some(found) = self.file_set.tree.find(&schema.file.path, reference, provider) {
                let target = SchemaFile { file: found.file, provider };
                height = height.max(1 + self.visit(&target, root, depth + 1)?);
            }
        }
        self.heights.insert(file, height);
        self.files.push(schema.clone());
        Ok(height)
    }
}
