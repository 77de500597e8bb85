//! The side that git has staged, and the paths in it that a commit bears on.

use super::dependants;
use super::project::Projects;
use super::side::FileSet;
use super::sides::{FileSetLoader, outermost};
use crate::model::HashSet;
use crate::workspace::git::{Repository, Snapshot, Staged, StagedChange};
use crate::workspace::paths::{PROJECT_FILE, parent};
use crate::workspace::{PathDisplay, has_known_extension};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Has `projects` read what is staged. Outside a repository, [`side`] gives the error.
pub fn staged_projects(projects: Projects, typed: &[PathBuf]) -> Result<Projects> {
    let names = PathDisplay::new()?;
    let first = [typed.first().map_or_else(|| names.default_path(), |path| names.absolute(path))];
    match outermost(&first, &names.current) {
        Some(root) => projects.staged_in(root),
        None => Ok(projects),
    }
}

pub fn side(workspace: &FileSetLoader) -> Result<FileSet> {
    let FileSetLoader { names, paths, .. } = workspace;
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
    side.paths.extend(with_other_settings(&staged, &side)?);
    Ok(side)
}

/// The files that a staged project file takes or leaves out anew, or gives another format or other import paths.
fn with_other_settings(staged: &Staged, side: &FileSet) -> Result<Vec<PathBuf>> {
    let project_files = staged.changes.iter().map(|change| &change.path).filter(|path| path.ends_with(PROJECT_FILE));
    let folders: Vec<&Path> = project_files.map(|path| parent(path)).collect();
    let Some(snapshot) = side.tree.snapshot().filter(|_| !folders.is_empty()) else { return Ok(Vec::new()) };
    let head = Snapshot::open(snapshot.root(), "HEAD", &side.tree.names, Some(snapshot))?;
    let committed = Projects::of_revision(&head)?;
    let settings = |projects: &Projects, path: &Path| -> Result<_> {
        Ok((projects.format_of(path)?, projects.covers(path)?, projects.choices(path)?.zone.import_paths))
    };
    let mut paths = Vec::new();
    for file in folders.into_iter().flat_map(|folder| snapshot.under(folder)) {
        let before = settings(&committed, &file.path).ok();
        let had_format = before.as_ref().is_some_and(|(format, ..)| format.is_some());
        if (file.is_candidate() || had_format) && before != Some(settings(&side.inputs.projects, &file.path)?) {
            paths.push(file.path.clone());
        }
    }
    paths.sort();
    Ok(paths)
}

/// What a commit bears on, and no hook runner would name: deleted files, submodules, files that are schemas only by
/// `[types]`, and the schemas that link or refer to a changed file that is no schema by itself.
fn unnamed(staged: &Staged, side: &FileSet) -> Vec<PathBuf> {
    let (tree, types) = (&side.tree, &side.tree.names.types);
    let (mut paths, mut fragments, mut submodules) = (Vec::new(), Vec::new(), Vec::new());
    for StagedChange { path, is_deletion, is_submodule } in &staged.changes {
        let is_missed_by_hooks = *is_deletion || !has_known_extension(path);
        if is_missed_by_hooks && types.is_candidate(path) || *is_submodule && tree.is_folder(path) {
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
