//! The files of one commit. Copies share their files, so a history parses each text once.

use super::{Blob, Repository};
use crate::model::HashMap;
use crate::workspace::file::File;
use crate::workspace::paths::Names;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LINK: &str = "120000";
pub(super) const SUBMODULE: &str = "160000";

#[derive(Clone)]
pub struct Snapshot {
    pub(super) repository: Arc<Repository>,
    /// `None` before the first commit.
    pub(super) commit: Option<String>,
    files: HashMap<PathBuf, Arc<File>>,
    pub is_staged: bool,
    /// The files that are symbolic links.
    pub links: Vec<PathBuf>,
}

/// One line of a git tree.
pub(super) struct Entry<'a> {
    pub mode: &'a str,
    pub object: &'a str,
    pub path: &'a str,
}

impl Snapshot {
    pub fn open(repository: Arc<Repository>, revision: &str, names: &Names) -> Result<Self> {
        Self::of(repository.commit(revision)?, repository, names)
    }

    pub fn staged(repository: Arc<Repository>, tree: String, names: &Names) -> Result<Self> {
        Ok(Self { is_staged: true, ..Self::of(Some(tree), repository, names)? })
    }

    /// Whether a file that it lacks may be taken from the disk. One that is only not staged would be missing from the commit.
    pub fn borrows(&self, path: &Path) -> bool {
        !self.is_staged || !path.starts_with(self.root()) || self.repository.ignores(path)
    }

    fn of(commit: Option<String>, repository: Arc<Repository>, names: &Names) -> Result<Self> {
        let mut snapshot = Self {
            repository: Arc::clone(&repository),
            commit: commit.clone(),
            files: HashMap::default(),
            is_staged: false,
            links: Vec::new(),
        };
        if let Some(commit) = commit {
            snapshot.add_commit(&repository, &commit, names)?;
        }
        Ok(snapshot)
    }

    fn add_commit(&mut self, repository: &Arc<Repository>, commit: &str, names: &Names) -> Result<()> {
        let listing = repository.run(&["ls-tree", "-r", "-z", "--full-tree", commit])?;
        for line in String::from_utf8_lossy(&listing).split_terminator('\0') {
            let parsed = line
                .split_once('\t')
                .and_then(|(head, path)| Some((head.split_once(' ')?.0, head.rsplit_once(' ')?.1, path)));
            let (mode, object, path) = parsed.context("git listed a tree in an unknown form")?;
            self.add(repository, commit, &Entry { mode, object, path }, names)?;
        }
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        repository: &Arc<Repository>,
        commit: &str,
        entry: &Entry,
        names: &Names,
    ) -> Result<()> {
        let path = repository.root.join(entry.path);
        if entry.mode == SUBMODULE {
            // One that is not checked out has no files on either side.
            if path.join(".git").exists() {
                let name = names.of(&path);
                self.add_commit(&Repository::at(&path), entry.object, names).with_context(|| {
                    format!(
                        "the submodule {name} lacks commit {}; run `git -C {name} fetch origin {}`",
                        entry.object, entry.object
                    )
                })?;
            }
            return Ok(());
        }
        let follows = entry.mode == LINK && !entry.path.contains('\n');
        self.links.extend(follows.then(|| path.clone()));
        let request = if follows { format!("{commit}:{}", entry.path) } else { entry.object.to_owned() };
        let blob = Blob { repository: Arc::clone(repository), request };
        self.files.insert(path.clone(), File::new(path.clone(), names, Some(blob)));
        Ok(())
    }

    pub(super) fn remove(&mut self, path: &Path) {
        if self.files.remove(path).is_none() {
            self.files.retain(|file, _| !file.starts_with(path));
        }
    }

    pub fn root(&self) -> &Path {
        &self.repository.root
    }

    pub fn file(&self, path: &Path) -> Option<Arc<File>> {
        self.files.get(path).cloned()
    }

    pub fn under(&self, folder: &Path) -> impl Iterator<Item = &Arc<File>> {
        self.files.values().filter(move |file| file.path.starts_with(folder))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        path == self.root() || (!self.files.contains_key(path) && self.under(path).next().is_some())
    }
}
