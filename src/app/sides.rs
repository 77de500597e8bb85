//! Opens the sides of one command: the disk, git's index, and revisions.

use super::side::{FileSet, Inputs};
use super::source::SourceSpec;
use super::staged;
use crate::format::plugin;
use crate::workspace::git::{Repository, Snapshot};
use crate::workspace::paths::{parent, project_root, tidy, work_tree};
use crate::workspace::{PathDisplay, Search, Tree, Types, has_extension};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// What all sides of one command share.
pub struct FileSetLoader {
    pub names: Arc<PathDisplay>,
    inputs: Inputs,
    pub import_paths: Vec<PathBuf>,
    pub(super) has_typed_paths: bool,
    /// The named paths, or else the project.
    pub paths: Vec<PathBuf>,
    /// For each source, its path if it is on disk.
    pub source_paths: Vec<Option<PathBuf>>,
    /// Later ones share its unchanged files, which are then parsed once.
    first_snapshot: OnceLock<Snapshot>,
}

impl FileSetLoader {
    pub fn new(inputs: &Inputs, paths: &[PathBuf], sources: &[SourceSpec]) -> Result<Self> {
        let typed = paths.iter().chain(sources.iter().filter_map(SourceSpec::path));
        // It is not shown, since it may hold a password.
        ensure!(
            typed.into_iter().all(|path| !path.to_string_lossy().contains("://")),
            "a URL is not a file; give a registry's with --registry"
        );
        let mut names = PathDisplay::new()?;
        // A plug-in's extensions count only where it is asked for, so that no other is ever started.
        let (projects, asked) =
            (Arc::clone(&inputs.projects), inputs.format.filter(|format| plugin::provides(*format)));
        names.types = Types::new(move |path| {
            Ok(projects.format_of(path)?.or(asked.filter(|plugin| has_extension(path, plugin.extensions()))))
        });
        let mut paths: Vec<PathBuf> = paths.iter().map(|path| names.adopt(path)).collect();
        let has_typed_paths = !paths.is_empty();
        if paths.is_empty() {
            paths.push(names.default_path());
        }
        let source_paths = sources.iter().map(|source| source.path().map(|path| names.adopt(path))).collect();
        let import_paths: Vec<PathBuf> = inputs
            .import_paths
            .iter()
            .chain(&inputs.project_import_paths)
            .map(|path| if path.is_absolute() { names.absolute(path) } else { names.adopt(path) })
            .collect();
        if let Some(missing) = import_paths.iter().find(|path| !path.is_dir()) {
            bail!("-I {}: no such folder", names.of(missing));
        }
        Ok(Self {
            names: Arc::new(names),
            inputs: inputs.clone(),
            import_paths,
            has_typed_paths,
            paths,
            source_paths,
            first_snapshot: OnceLock::new(),
        })
    }

    /// The named paths as they are now: on disk, or staged.
    pub fn current(&self) -> Result<FileSet> {
        if self.inputs.is_staged { staged::side(self) } else { Ok(self.on_disk(self.paths.clone())) }
    }

    /// `paths` on disk.
    pub fn on_disk(&self, paths: Vec<PathBuf>) -> FileSet {
        let mut side = self.side(paths, None);
        let rivals = self.source_paths.iter().flatten().filter(|source| source.is_dir());
        side.exclude(rivals.cloned());
        side
    }

    /// The source at `index`. A bare revision takes the paths `like`.
    pub fn open(&self, index: usize, source: &SourceSpec, like: &[PathBuf]) -> Result<FileSet> {
        let SourceSpec::Git { revision, path } = source else {
            let side = self.on_disk(self.source_paths[index].iter().cloned().collect());
            let hint =
                |error| match work_tree(&self.names.current).map(|root| Repository::at(root).lookup(&source.label())) {
                    Some(Some(_)) => anyhow!("{error}; for the revision, write git:{}", source.label()),
                    _ => error,
                };
            return side.require(&side.paths[0]).map(|()| side).map_err(hint);
        };
        // An explicit path in a revision may be compared with a file from anywhere.
        let inside = if path.is_some() {
            work_tree(&self.names.current).or(work_tree(&like[0]))
        } else {
            outermost(like, &self.names.current)
        };
        let root = inside.with_context(|| {
            format!(
                "{} is not in a git repository, so there is no {}; use --against with a file or folder",
                self.names.of(&like[0]),
                source.label()
            )
        })?;
        let snapshot = Snapshot::open(root, revision, &self.names, self.first_snapshot.get())?;
        let Some(path) = path else {
            if let Some(outside) = like.iter().find(|path| !path.starts_with(root)) {
                bail!("{} is outside the git repository {}", self.names.of(outside), self.names.of(root));
            }
            return Ok(self.side(like.to_vec(), Some(snapshot)));
        };
        // As in git, a path starts at the top unless it starts with a dot. The current folder is tried next.
        let bases = if path.starts_with("./") || path.starts_with("../") {
            vec![&*self.names.current]
        } else {
            vec![root, &self.names.current]
        };
        let found = bases
            .into_iter()
            .map(|base| tidy(&base.join(path)))
            .find(|path| snapshot.file(path).is_some() || snapshot.is_folder(path));
        Ok(self
            .side(vec![found.with_context(|| format!("`{revision}` has no file or folder {path}"))?], Some(snapshot)))
    }

    pub(super) fn side(&self, paths: Vec<PathBuf>, snapshot: Option<Snapshot>) -> FileSet {
        snapshot.iter().for_each(|snapshot| _ = self.first_snapshot.set(snapshot.clone()));
        let mut tree = Tree::new(Arc::clone(&self.names), Search::default(), snapshot);
        let mut folders: Vec<&Path> =
            paths.iter().map(|path| if tree.is_folder(path) { path } else { parent(path) }).collect();
        folders.sort();
        folders.dedup();
        let mut roots: Vec<PathBuf> =
            folders.into_iter().map(|folder| project_root(folder).unwrap_or_else(|| folder.to_owned())).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let projects = roots.iter().filter(|root| project_root(root).is_some()).cloned().collect();
        tree.search = Search { roots, projects, import_paths: self.import_paths.clone(), excluded: Vec::new() };
        FileSet {
            tree,
            paths,
            format: self.inputs.format,
            inputs: self.inputs.clone(),
            typed_import_paths: self.import_paths[..self.inputs.import_paths.len()].to_vec(),
            mirrors: Vec::new(),
            revision_projects: OnceLock::new(),
        }
    }
}

/// The work tree of the paths. A submodule's files go by the revisions of the repository that the user is in.
pub fn outermost<'a>(paths: &'a [PathBuf], current: &'a Path) -> Option<&'a Path> {
    let own = work_tree(&paths[0])?;
    let is_submodule =
        |outer: &&Path| own.starts_with(outer) && outer.join(".gitmodules").is_file() && own.join(".git").is_file();
    Some(work_tree(current).filter(is_submodule).unwrap_or(own))
}
