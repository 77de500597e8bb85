//! Tells which of an image's files the project has deleted, and which are dependencies that it never held.

use super::Pair;
use crate::format::unpacking::{Ownership, UnpackedFile};
use crate::model::{HashMap, HashSet};
use crate::workspace::SchemaFile;
use crate::workspace::git::Repository;
use crate::workspace::paths::{parent, work_tree};
use std::path::{Path, PathBuf};

/// Returns the project's own files that no new file pairs with, each with the path under `roots` that it would have.
/// `schemas` are the new files.
pub(super) fn deleted_files<'a>(
    files: &'a [UnpackedFile],
    pairs: &[&Pair],
    roots: &[PathBuf],
    schemas: &[SchemaFile],
) -> Vec<(&'a UnpackedFile, PathBuf)> {
    let paired: HashSet<&String> = pairs.iter().map(|pair| &pair.old.import_path).collect();
    let evidence = Evidence::gather(files, schemas);
    let mut deleted = Vec::new();
    let mut doubtful = Vec::new();
    for file in files.iter().filter(|file| !paired.contains(&file.import_path)) {
        let Some(root) = likely_root(file, pairs, roots) else { continue };
        let entry = (file, root.join(&file.import_path));
        match evidence.ownership(file) {
            Ownership::Own => deleted.push(entry),
            Ownership::Unknown => doubtful.push(entry),
            Ownership::Dependency => {}
        }
    }
    if let Some(repository) = doubtful.first().and_then(|(_, path)| work_tree(path)).map(Repository::at) {
        let paths: Vec<&Path> = doubtful.iter().map(|(_, path)| &**path).collect();
        // This fails before the first commit, when nothing has been tracked.
        let tracked = repository.ever_tracked(&paths).unwrap_or_default();
        deleted.extend(doubtful.into_iter().filter(|(_, path)| tracked.contains(path)));
    }
    deleted
}

/// Returns the root of the paired files whose import paths start most like this file's. Returns `None` if that is not
/// among `roots`.
fn likely_root<'r>(file: &UnpackedFile, pairs: &[&Pair], roots: &'r [PathBuf]) -> Option<&'r PathBuf> {
    let shared_folders = |pair: &Pair| {
        let parts = file.import_path.split('/').zip(pair.old.import_path.split('/'));
        parts.take_while(|(own, other)| own == other).count()
    };
    match pairs.iter().max_by_key(|pair| (shared_folders(pair), roots.contains(&pair.root))) {
        Some(nearest) => roots.iter().find(|root| **root == nearest.root),
        None => roots.first(),
    }
}

/// What tells a project's files from its dependencies, in an image that does not mark them.
struct Evidence<'a> {
    imported: HashSet<&'a str>,
    /// What the new files import, and what that imported in the image.
    still_imported: HashSet<&'a str>,
    /// The folders of the files that nothing imports. The compiler was asked for those files, so they are the project's.
    own_folders: HashSet<&'a Path>,
}

impl<'a> Evidence<'a> {
    fn gather(files: &'a [UnpackedFile], schemas: &'a [SchemaFile]) -> Self {
        let imported: HashSet<&str> = files.iter().flat_map(|file| &file.imports).map(String::as_str).collect();
        let own = files.iter().filter(|file| !imported.contains(&*file.import_path));
        let own_folders = own.map(|file| parent(Path::new(&file.import_path))).collect();

        let mut unreached: HashMap<&str, &UnpackedFile> = files.iter().map(|file| (&*file.import_path, file)).collect();
        let references = schemas.iter().flat_map(|schema| schema.file.outline().references());
        let mut pending: Vec<_> = references.filter_map(|reference| unreached.remove(&*reference.name)).collect();
        let mut still_imported = HashSet::default();
        while let Some(file) = pending.pop() {
            still_imported.insert(&*file.import_path);
            pending.extend(file.imports.iter().filter_map(|import| unreached.remove(&**import)));
        }
        Self { imported, still_imported, own_folders }
    }

    /// Returns `Unknown` where only the project's history can tell.
    fn ownership(&self, file: &UnpackedFile) -> Ownership {
        if file.ownership != Ownership::Unknown {
            return file.ownership;
        }
        let folder = parent(Path::new(&file.import_path));
        let shares_top_folder = self.own_folders.iter().any(|own| own.iter().next() == folder.iter().next());
        match (shares_top_folder, self.still_imported.contains(&*file.import_path)) {
            _ if !self.imported.contains(&*file.import_path) || self.own_folders.contains(folder) => Ownership::Own,
            (true, false) => Ownership::Own,
            (false, true) => Ownership::Dependency,
            _ => Ownership::Unknown,
        }
    }
}
