//! Every earlier version of some files, along a commit's first parents.
//!
//! One `git log` lists what each commit changed. Undoing the commits one by one gives each parent's snapshot.

use super::listing::{self, ABSENT, Change, Commit, SUBMODULE};
use super::snapshot::Snapshot;
use crate::format::{Bundle, Provider};
use crate::model::{HashMap, HashSet};
use crate::workspace::file::{File, SchemaFile};
use crate::workspace::moves;
use crate::workspace::paths::PROJECT_FILE;
use crate::workspace::tree::Tree;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The import paths that one revision's settings give a file, if they can be told.
pub type ImportPaths<'a> = Box<dyn Fn(&Path) -> Option<Vec<PathBuf>> + 'a>;

/// For each file, the distinct versions before the one in `tree`, newest first, each with a commit that has it.
/// A change to a referenced file makes a version too.
pub fn earlier_versions<'a>(
    tree: &Tree,
    files: Vec<(PathBuf, &'static dyn Provider)>,
    import_paths_in: &dyn Fn(&Snapshot) -> ImportPaths<'a>,
) -> Result<Vec<Vec<(String, Bundle)>>> {
    let tracks = files.into_iter().map(|(path, provider)| Track { path, provider, latest: None, versions: Vec::new() });
    let mut walk = Walk {
        tree,
        import_paths_in,
        import_paths: tree.snapshot().map_or(Box::new(|_| None), import_paths_in),
        tracks: tracks.collect(),
        watchers: HashMap::default(),
        referring: BTreeSet::new(),
        linking: BTreeSet::new(),
    };
    if let Some(mut snapshot) = tree.snapshot().cloned()
        && let Some(tip) = snapshot.commit.clone()
    {
        let log = snapshot.repository.first_parent_log(&tip, &[])?;
        let commits = listing::commits(&log)?;
        if let Some(oldest) = commits.last() {
            ensure!(
                !is_cut_off(&snapshot, oldest.id)?,
                "a transitive level needs the whole history, but this clone is shallow; run `git fetch --unshallow`"
            );
        }
        for index in 0..walk.tracks.len() {
            walk.tracks[index].latest = walk.follow(index, tree)?;
        }
        for pair in commits.windows(2) {
            walk.undo(&mut snapshot, &pair[0], pair[1].id)?;
        }
    }
    Ok(walk.tracks.into_iter().map(|track| track.versions).collect())
}

/// A shallow clone shows its oldest commits without the parents that they name.
fn is_cut_off(snapshot: &Snapshot, oldest: &str) -> Result<bool> {
    let commit = snapshot.repository.text(&["cat-file", "commit", oldest])?;
    Ok(commit.lines().take_while(|line| !line.is_empty()).any(|line| line.starts_with("parent ")))
}

struct Track {
    path: PathBuf,
    provider: &'static dyn Provider,
    latest: Option<Bundle>,
    versions: Vec<(String, Bundle)>,
}

struct Walk<'a, 'p> {
    tree: &'a Tree,
    import_paths_in: &'a dyn Fn(&Snapshot) -> ImportPaths<'p>,
    /// Those of the commit that the walk has reached.
    import_paths: ImportPaths<'p>,
    tracks: Vec<Track>,
    /// The tracks that a change to a path may affect.
    watchers: HashMap<PathBuf, HashSet<usize>>,
    /// The tracks with references, which any file that comes back may affect.
    referring: BTreeSet<usize>,
    /// The tracks that go through symbolic links, which any change may affect.
    linking: BTreeSet<usize>,
}

impl Walk<'_, '_> {
    fn follow(&mut self, index: usize, tree: &Tree) -> Result<Option<Bundle>> {
        let Track { path, provider, .. } = &self.tracks[index];
        self.watchers.entry(path.clone()).or_default().insert(index);
        let Some(file) = tree.file(path) else { return Ok(None) };
        let schema = SchemaFile { file, provider: *provider };
        let (bundle, files) = match tree.bundle_by_own_settings(&schema, || (self.import_paths)(path)) {
            // While a link led nowhere, there was no version.
            Err(_) if self.linking.contains(&index) => return Ok(None),
            resolved => resolved?,
        };
        for file in files {
            self.linking.extend(file.blob.as_ref().filter(|blob| blob.object_id().is_none()).map(|_| index));
            self.watchers.entry(file.path.clone()).or_default().insert(index);
        }
        if !bundle.members[0].links.is_empty() {
            self.referring.insert(index);
        }
        Ok(Some(bundle))
    }

    fn undo(&mut self, snapshot: &mut Snapshot, commit: &Commit, parent: &str) -> Result<()> {
        let root = snapshot.root().to_owned();
        let files = |snapshot: &Snapshot, wanted: fn(&&Change) -> bool| -> Vec<Arc<File>> {
            let paths = commit.changes.iter().filter(wanted).map(|change| root.join(change.before.path));
            paths.filter_map(|path| snapshot.file(&path)).filter(|file| file.is_candidate()).collect()
        };
        let added = files(snapshot, |change| change.before.mode == ABSENT);
        snapshot.undo(&commit.changes, parent)?;
        let deleted = files(snapshot, |change| change.new_mode == ABSENT);

        let mut affected = self.linking.clone();
        for Change { before, .. } in &commit.changes {
            affected.extend(self.watchers.get(&root.join(before.path)).into_iter().flatten());
            if before.mode == SUBMODULE {
                affected.extend(0..self.tracks.len());
            }
        }
        if commit.changes.iter().any(|change| Path::new(change.before.path).ends_with(PROJECT_FILE)) {
            self.import_paths = (self.import_paths_in)(snapshot);
            affected.extend(&self.referring);
        }
        if !deleted.is_empty() {
            affected.extend(&self.referring);
            self.follow_moves(&deleted, &added);
        }
        if affected.is_empty() {
            return Ok(());
        }
        let tree = Tree::new(Arc::clone(&self.tree.names), self.tree.search.clone(), Some(snapshot.clone()));
        for index in affected {
            let Some(bundle) = self.follow(index, &tree)? else { continue };
            let track = &mut self.tracks[index];
            if !track.latest.as_ref().is_some_and(|latest| latest.same_as(&bundle)) {
                track.versions.push((parent.to_owned(), bundle.clone()));
                track.latest = Some(bundle);
            }
        }
        Ok(())
    }

    fn follow_moves(&mut self, deleted: &[Arc<File>], added: &[Arc<File>]) {
        if !added.iter().any(|file| self.watchers.contains_key(&file.path)) {
            return;
        }
        let (departed, arrived) = (File::schemas_among(deleted, None), File::schemas_among(added, None));
        for (from, to) in moves::pair(&departed, &arrived) {
            let path = &arrived[to].file.path;
            for &index in self.watchers.get(path).into_iter().flatten() {
                if self.tracks[index].path == *path {
                    self.tracks[index].path.clone_from(&departed[from].file.path);
                }
            }
        }
    }
}
