//! The side that git has staged, and the paths in it that a commit bears on.

use super::dependants;
use super::side::Side;
use super::sides::{Workspace, outermost};
use crate::model::HashSet;
use crate::workspace::Tree;
use crate::workspace::git::{Repository, Snapshot, Staged};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use std::sync::Arc;

pub fn side(workspace: &Workspace) -> Result<Side> {
    let Workspace { names, paths, .. } = workspace;
    let root = outermost(paths, &names.current)
        .with_context(|| format!("{} is not in a git repository, so nothing is staged", names.of(&paths[0])))?;
    let repository = Repository::at(root);
    let staged = repository.staged()?;
    let snapshot = Snapshot::staged(Arc::clone(&repository), staged.tree.clone(), names)?;
    let changed = staged.changes.iter().map(|(path, _)| path);
    let named = if workspace.has_typed_paths {
        let changed: HashSet<&PathBuf> = changed.collect();
        let is_known = |path: &PathBuf| changed.contains(path) || snapshot.file(path).is_some() || path.exists();
        if let Some(unknown) = paths.iter().find(|path| !is_known(path)) {
            bail!("cannot read {}: no such file or folder", names.of(unknown));
        }
        paths.clone()
    } else {
        changed.filter(|path| names.types.is_candidate(path) && path.starts_with(&paths[0])).cloned().collect()
    };
    let mut side = workspace.side(named, Some(snapshot));
    // A file in any project of the repository may refer to what is committed.
    (side.tree.search.roots, side.tree.search.projects) = (vec![root.to_owned()], vec![root.to_owned()]);
    side.paths.extend(unnamed(&staged, &side.tree));
    Ok(side)
}

/// What a commit bears on, and no hook runner would name: deleted files, submodules, and the schemas that link or
/// refer to a changed file that is no schema by itself.
fn unnamed(staged: &Staged, tree: &Tree) -> Vec<PathBuf> {
    let types = &tree.names.types;
    let (mut paths, mut fragments) = (Vec::new(), Vec::new());
    for (path, is_deleted) in &staged.changes {
        let file = tree.file(path);
        let is_submodule = || file.is_none() && tree.is_folder(path);
        if *is_deleted && types.is_candidate(path) || !is_deleted && is_submodule() {
            paths.push(path.clone());
        }
        let schema = file.filter(|file| file.is_candidate()).and_then(|file| file.as_schema(None));
        fragments.extend(schema.is_none().then(|| path.clone()));
    }
    paths.extend(dependants::of_fragments(tree, fragments).iter().map(|schema| schema.file.path.clone()));
    let leads_there = |link: &&PathBuf| {
        dunce::canonicalize(link).is_ok_and(|target| staged.changes.iter().any(|(path, _)| *path == target))
    };
    let links = tree.snapshot().into_iter().flat_map(|snapshot| &snapshot.links);
    paths.extend(links.filter(|link| types.is_candidate(link)).filter(leads_there).cloned());
    paths
}
