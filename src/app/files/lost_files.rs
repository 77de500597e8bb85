//! A file that the repository had and has lost is no external dependency, whatever the project says of its path.

use super::baseline::Baseline;
use crate::format::{Bundle, Link};
use std::path::Path;

/// Has each external reference that led to one of the baseline's files count as a dangling one.
pub fn mark_as_dangling(bundle: &mut Bundle, baseline: &Baseline) {
    let tree = &baseline.files.tree;
    for member in bundle.members.iter_mut().filter(|member| member.links.iter().any(Link::is_external)) {
        let document = &member.document;
        let path = tree.display.absolute(Path::new(&document.source.name));
        let Some(old_path) = baseline.old_path(&path) else { continue };
        for (reference, link) in document.parsed.references.iter().zip(&mut member.links) {
            let Link::Missing(missing) = link else { continue };
            // What the baseline finds in buf's cache was never the repository's.
            let found = tree.find(&old_path, reference, document.provider);
            if found.is_some_and(|found| baseline.new_path(&found.file.path).is_some()) {
                missing.is_external = false;
            }
        }
    }
}
