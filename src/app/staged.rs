//! The side that git has staged, and the paths in it that a commit bears on.

use super::dependants;
use super::side::Side;
use super::sides::{Workspace, outermost};
use crate::model::HashSet;
use crate::workspace::git::{Repository, Snapshot, Staged, StagedChange};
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
    let changed = staged.changes.iter().map(|change| &change.path);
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
    side.paths.extend(unnamed(&staged, &side));
    Ok(side)
}

/// What a commit bears on, and no hook runner would name: deleted files, submodules, and the schemas that link or
/// refer to a changed file that is no schema by itself.
fn unnamed(staged: &Staged, side: &Side) -> Vec<PathBuf> {
    let (tree, types) = (&side.tree, &side.tree.names.types);
    let (mut paths, mut fragments, mut submodules) = (Vec::new(), Vec::new(), Vec::new());
    for StagedChange { path, is_deletion, is_submodule } in &staged.changes {
        if *is_deletion && types.is_candidate(path) || *is_submodule && tree.is_folder(path) {
            paths.push(path.clone());
        }
        if *is_submodule {
            submodules.push(path.clone());
        } else if tree.file(path).filter(|file| file.is_candidate()).and_then(|file| file.as_schema(None)).is_none() {
            fragments.push(path.clone());
        }
    }
    paths.extend(dependants::of_fragments(side, fragments, &submodules).iter().map(|schema| schema.file.path.clone()));
    let changed: HashSet<&PathBuf> = staged.changes.iter().map(|change| &change.path).collect();
    let leads_there = |link: &PathBuf| dunce::canonicalize(link).is_ok_and(|target| changed.contains(&target));
    paths.extend(tree.links().into_iter().filter(|link| types.is_candidate(link)).filter(leads_there));
    paths
}
