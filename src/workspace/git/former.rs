//! What some files were in the latest commits, through renames.

use super::listing::{self, ABSENT, Change};
use super::{Blob, Snapshot};
use crate::model::HashMap;
use crate::workspace::file::{File, SchemaFile};
use crate::workspace::moves;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

/// A rename matters until the next push, so it is recent.
const MAX_COMMITS: &str = "--max-count=1000";

/// Returns, for each file of a snapshot, its versions in the commits before, newest first. A shallow clone gives what
/// it has.
pub fn former_versions(snapshot: &Snapshot, schemas: &[SchemaFile]) -> Result<Vec<Vec<SchemaFile>>> {
    let mut versions = vec![Vec::new(); schemas.len()];
    let Some(tip) = snapshot.commit.as_ref().filter(|_| !schemas.is_empty()) else { return Ok(versions) };
    let log = snapshot.repository.first_parent_log(tip, &[MAX_COMMITS])?;
    let mut followed: HashMap<PathBuf, usize> =
        schemas.iter().map(|schema| schema.file.path.clone()).zip(0..).collect();
    let file = |change: &Change, object: &str| {
        let blob = Blob { repository: Arc::clone(&snapshot.repository), request: object.to_owned() };
        File::new(snapshot.root().join(change.before.path), &snapshot.display, Some(blob))
    };
    for commit in listing::commits(&log)? {
        let mut added = Vec::new();
        // For each added file, the position of the schema that it is a version of.
        let mut owners = Vec::new();
        for change in &commit.changes {
            let path = snapshot.root().join(change.before.path);
            let Some(&index) = followed.get(&path) else { continue };
            let provider = schemas[index].provider;
            if change.before.mode == ABSENT {
                followed.remove(&path);
                added.push(SchemaFile { file: file(change, change.new_object), provider });
                owners.push(index);
            } else {
                versions[index].push(SchemaFile { file: file(change, change.before.object), provider });
            }
        }
        if added.is_empty() {
            continue;
        }
        let deleted = commit.changes.iter().filter(|change| change.new_mode == ABSENT);
        let deleted = deleted.map(|change| file(change, change.before.object)).filter(|file| file.is_candidate());
        let deleted = File::schemas_among(&deleted.collect::<Vec<_>>(), None);
        for (from, to) in moves::pair(&deleted, &added) {
            followed.insert(deleted[from].file.path.clone(), owners[to]);
            versions[owners[to]].push(deleted[from].clone());
        }
    }
    Ok(versions)
}
