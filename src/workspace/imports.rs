//! Finds the file that an import path means, within one tree.

use super::buf::modules::BufWorkspace;
use super::file::File;
use super::found::{Found, distance, nearest_file};
use super::tree::Tree;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many of the folders around a file an error names.
const MAX_NAMED_ANCESTORS: usize = 4;

impl Tree {
    pub(super) fn imported(&self, from: &Path, import: &str) -> Option<Found> {
        let usable = |candidate: PathBuf| {
            if candidate == from || self.is_excluded(&candidate) { None } else { self.file(&candidate) }
        };
        // The `-I` folders win.
        if let Some(file) = self.given_roots(from).find_map(|root| usable(root.join(import))) {
            return Some(Found::alone(file));
        }
        // Then come buf's modules and dependencies.
        let workspace = self.buf_workspace_of_member(from);
        if let Some(workspace) = &workspace {
            let in_cache = || workspace.cached_dependencies.iter().find_map(|root| self.disk_file(&root.join(import)));
            if let Some(file) = workspace.candidates(from, import).find_map(usable).or_else(in_cache) {
                return Some(Found::alone(file));
            }
        }
        // A module's file has only one import path. If this may be a dependency's, no such file must stand in for it.
        let with_dependencies = workspace.filter(|workspace| workspace.has_dependencies);
        let may_stand_in = |file: &Arc<File>| {
            with_dependencies.as_ref().is_none_or(|workspace| workspace.module_of(&file.path).is_none())
        };
        // Then comes the nearest folder around the file that has it, and then any other.
        if let Some(file) = self.ancestors(from).filter_map(|root| usable(root.join(import))).find(may_stand_in) {
            return Some(Found::alone(file));
        }
        let namesakes = self.with_file_name(Path::new(import).file_name()?).iter();
        let matching = namesakes.filter(|file| file.path.ends_with(import) && may_stand_in(file));
        let elsewhere = nearest_file(matching.map(|file| (file, (file.path == from, distance(from, &file.path)))));
        let roots = self.given_roots(from).chain(self.ancestors(from));
        elsewhere
            .or_else(|| self.untracked(roots.map(|root| root.join(import))).filter(|found| may_stand_in(&found.file)))
    }

    /// Like [`Self::imported`], but no file counts that merely has a path with the same ending.
    pub(super) fn on_search_path(&self, from: &Path, import: &str) -> Option<Found> {
        let candidates = || self.given_roots(from).chain(self.ancestors(from)).map(|root| root.join(import));
        let mut usable = candidates().filter(|candidate| candidate != from && !self.is_excluded(candidate));
        usable.find_map(|candidate| self.file(&candidate)).map(Found::alone).or_else(|| self.untracked(candidates()))
    }

    /// Returns the buf workspace that a file is a part of. A configuration that cannot be read is reported when files
    /// are selected, and only for those of the latest version.
    pub(super) fn buf_workspace_of_member(&self, file: &Path) -> Option<Arc<BufWorkspace>> {
        self.buf_workspace(file).ok()?.filter(|workspace| workspace.import_root_of(file).is_some())
    }

    /// Whether an import that is not found may be in one of buf's `deps`.
    pub(super) fn may_be_in_buf_dependency(&self, from: &Path, import: &str) -> bool {
        let Ok(Some(workspace)) = self.buf_workspace(from) else { return false };
        // An excluded file counts too: it is often a copy of one dependency, which imports another.
        let is_member = workspace.import_root_of(from).is_some() || workspace.excludes(from);
        // A package lies in one module, so a file that is missing from the importer's own package is lost or misspelt.
        let is_beside_importer = |candidate: PathBuf| import.contains('/') && candidate.parent() == from.parent();
        workspace.has_dependencies && is_member && !workspace.candidates(from, import).any(is_beside_importer)
    }

    /// Returns the `-I` folders, those around the importing file first.
    fn given_roots<'a>(&'a self, from: &'a Path) -> impl Iterator<Item = &'a Path> {
        let around = self.search.import_paths.iter().filter(move |root| from.starts_with(root));
        let others = self.search.import_paths.iter().filter(move |root| !from.starts_with(root));
        around.chain(others).map(PathBuf::as_path)
    }

    /// Returns the folders from a file up to its project.
    fn ancestors<'a>(&'a self, from: &'a Path) -> impl Iterator<Item = &'a Path> {
        let top = self.search.projects.iter().find(|project| from.starts_with(project));
        from.ancestors().skip(1).take_while(move |folder| top.is_none_or(|top| folder.starts_with(top)))
    }

    /// Says where [`Self::on_search_path`] looks.
    pub(super) fn describe_search_path(&self, from: &Path) -> Vec<String> {
        let roots = self.given_roots(from).chain(self.ancestors(from).take(MAX_NAMED_ANCESTORS));
        roots.map(|root| self.display.of(root)).collect()
    }

    /// Says where [`Self::imported`] looks.
    pub(super) fn describe_import_roots(&self, from: &Path) -> Vec<String> {
        let anywhere = self.search.roots.iter().map(|root| format!("every folder under {}", self.display.of(root)));
        self.describe_search_path(from).into_iter().chain(anywhere).collect()
    }

    /// Returns the first of the paths that is on disk. What a revision refers to and lacks is vendored outside git, so
    /// every revision shares the disk's.
    pub(super) fn untracked(&self, mut paths: impl Iterator<Item = PathBuf>) -> Option<Found> {
        let snapshot = self.snapshot()?;
        paths.find_map(|path| self.disk_file(&path).filter(|_| snapshot.may_use_disk_for(&path))).map(Found::alone)
    }
}
