//! The files that a change to some files reaches through references.

use super::side::Side;
use crate::format::{PROVIDERS, Reference, Target};
use crate::model::{HashMap, HashSet};
use crate::workspace::paths::{parent, tidy};
use crate::workspace::{File, SchemaFile};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files outside `selected` that refer to one of them, directly or not, in path order.
///
/// `earlier` are old versions of the selected files, and removed files. A reference to something that they no
/// longer offer now dangles or means another file, so its file is a dependant too.
pub fn find(
    side: &Side,
    selected: &[SchemaFile],
    earlier: &[SchemaFile],
    in_scope: impl Fn(&Path) -> bool,
) -> Vec<SchemaFile> {
    let covered = |root: &PathBuf| side.paths.iter().any(|path| root.starts_with(path));
    if side.tree.search.roots.iter().all(covered) {
        return Vec::new();
    }
    let known: HashSet<*const File> = selected.iter().map(|schema| Arc::as_ptr(&schema.file)).collect();
    let in_project = |path: &Path| side.tree.search.roots.iter().any(|root| path.starts_with(root));
    let others = side.tree.searchable().iter().filter(|file| !known.contains(&Arc::as_ptr(file)));
    let others: Vec<Arc<File>> =
        others.filter(|file| in_project(&file.path) && in_scope(&file.path)).cloned().collect();
    let in_use =
        PROVIDERS.iter().filter(|provider| selected.iter().chain(earlier).any(|schema| schema.provider == **provider));
    let others: Vec<SchemaFile> = in_use.flat_map(|provider| File::schemas_among(&others, Some(*provider))).collect();
    side.tree.prepare(&others);

    let withdrawn = Withdrawn::between(earlier, selected);
    let mut referrers: HashMap<*const File, Vec<usize>> = HashMap::default();
    let mut pending = Vec::new();
    for (index, schema) in others.iter().enumerate() {
        let Ok(document) = schema.document() else { continue };
        for reference in &document.parsed.references {
            match side.tree.find(&schema.file.path, reference, schema.provider).map(|found| Arc::as_ptr(&found.file)) {
                Some(target) if known.contains(&target) => pending.push(index),
                _ if withdrawn.covers(&schema.file.path, reference) => pending.push(index),
                Some(target) => referrers.entry(target).or_default().push(index),
                None => {}
            }
        }
    }
    let mut reached = vec![false; others.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            pending.extend(referrers.remove(&Arc::as_ptr(&others[index].file)).unwrap_or_default());
        }
    }
    let mut found: Vec<SchemaFile> =
        others.into_iter().zip(reached).filter_map(|(schema, reached)| reached.then_some(schema)).collect();
    found.sort_by(|left, right| left.file.path.cmp(&right.file.path));
    found
}

/// What the old files could be referred to by, and the new ones cannot.
struct Withdrawn {
    names: HashSet<String>,
    paths: Vec<PathBuf>,
}

impl Withdrawn {
    fn between(old: &[SchemaFile], new: &[SchemaFile]) -> Self {
        let names = |schemas: &[SchemaFile]| -> HashSet<String> {
            let documents: Vec<_> = schemas.iter().filter_map(|schema| schema.document().ok()).collect();
            documents.iter().flat_map(|document| &document.parsed.exports).map(|export| export.name.clone()).collect()
        };
        let kept: HashSet<&PathBuf> = new.iter().map(|schema| &schema.file.path).collect();
        let paths = old.iter().map(|schema| &schema.file.path).filter(|path| !kept.contains(path)).cloned().collect();
        Self { names: &names(old) - &names(new), paths }
    }

    fn covers(&self, from: &Path, reference: &Reference) -> bool {
        reference.targets.iter().any(|target| match target {
            Target::Declared(name) => self.names.contains(name),
            Target::Relative(path) => self.paths.contains(&tidy(&parent(from).join(path))),
            Target::Import(import) => self.paths.iter().any(|path| path.ends_with(import)),
        })
    }
}
