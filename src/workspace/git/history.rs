//! Every earlier version of some files, along a commit's first parents.
//!
//! One `git log` lists what each commit changed. Undoing the commits one by one gives each parent's snapshot.

use super::snapshot::{Entry, SUBMODULE, Snapshot};
use crate::format::{Bundle, Provider};
use crate::model::{HashMap, HashSet};
use crate::workspace::file::{File, SchemaFile};
use crate::workspace::moves;
use crate::workspace::tree::Tree;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

const ABSENT: &str = "000000";

/// For each file, the distinct versions before the one in `tree`, newest first, each with a commit that has it.
/// A change to a referenced file makes a version too.
pub fn earlier_versions(
    tree: &Tree,
    files: Vec<(PathBuf, &'static dyn Provider)>,
) -> Result<Vec<Vec<(String, Bundle)>>> {
    let tracks = files.into_iter().map(|(path, provider)| Track { path, provider, latest: None, versions: Vec::new() });
    let mut walk = Walk { tree, tracks: tracks.collect(), watchers: HashMap::default(), referring: BTreeSet::new() };
    if let Some(mut snapshot) = tree.snapshot().cloned()
        && let Some(tip) = snapshot.commit.clone()
    {
        let log = read_log(&snapshot, &tip)?;
        let commits = parse_log(&log).context("git printed a log in an unknown form")?;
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

struct Commit<'a> {
    id: &'a str,
    /// Each changed path as it was in the first parent, and whether the commit deleted it.
    changes: Vec<(Entry<'a>, bool)>,
}

fn read_log(snapshot: &Snapshot, tip: &str) -> Result<String> {
    // Each flag overrides a user's setting that would change the output.
    let format = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-color", "--no-show-signature", "--format=%H"];
    let scope = ["log", "--first-parent", "-m", "--ignore-submodules=none"];
    let log = snapshot.repository.run(&[&scope[..], &format, &[tip, "--"]].concat())?;
    Ok(String::from_utf8_lossy(&log).into_owned())
}

fn parse_log(log: &str) -> Option<Vec<Commit<'_>>> {
    let mut commits: Vec<Commit> = Vec::new();
    let mut parts = log.split_terminator('\0');
    while let Some(part) = parts.next() {
        let Some(change) = part.trim_start().strip_prefix(':') else {
            commits.push(Commit { id: part.trim(), changes: Vec::new() });
            continue;
        };
        let [mode, new_mode, object, ..] = change.split(' ').collect::<Vec<_>>()[..] else { return None };
        commits.last_mut()?.changes.push((Entry { mode, object, path: parts.next()? }, new_mode == ABSENT));
    }
    Some(commits)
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

struct Walk<'a> {
    tree: &'a Tree,
    tracks: Vec<Track>,
    /// The tracks that a change to a path may affect.
    watchers: HashMap<PathBuf, HashSet<usize>>,
    /// The tracks with references, which any file that comes back may affect.
    referring: BTreeSet<usize>,
}

impl Walk<'_> {
    fn follow(&mut self, index: usize, tree: &Tree) -> Result<Option<Bundle>> {
        let Track { path, provider, .. } = &self.tracks[index];
        self.watchers.entry(path.clone()).or_default().insert(index);
        let Some(file) = tree.file(path) else { return Ok(None) };
        let (bundle, files) = tree.bundle_with_files(&SchemaFile { file, provider: *provider })?;
        for file in files {
            self.watchers.entry(file.path.clone()).or_default().insert(index);
        }
        if !bundle.members[0].links.is_empty() {
            self.referring.insert(index);
        }
        Ok(Some(bundle))
    }

    fn undo(&mut self, snapshot: &mut Snapshot, commit: &Commit, parent: &str) -> Result<()> {
        let repository = Arc::clone(&snapshot.repository);
        let mut affected = BTreeSet::new();
        let (mut added, mut deleted) = (Vec::new(), Vec::new());
        for (before, _) in &commit.changes {
            let path = repository.root.join(before.path);
            affected.extend(self.watchers.get(&path).into_iter().flatten());
            added.extend(snapshot.file(&path).filter(|_| before.mode == ABSENT));
            if before.mode == SUBMODULE {
                affected.extend(0..self.tracks.len());
            }
            if before.mode == SUBMODULE || before.mode == ABSENT || snapshot.file(&path).is_some() {
                snapshot.remove(&path);
            }
        }
        for (before, was_deleted) in commit.changes.iter().filter(|(before, _)| before.mode != ABSENT) {
            snapshot.add(&repository, parent, before, &self.tree.names)?;
            let path = repository.root.join(before.path);
            deleted.extend(snapshot.file(&path).filter(|file| *was_deleted && file.is_candidate()));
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
