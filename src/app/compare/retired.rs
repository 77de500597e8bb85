//! The versions of a line whose files were deleted before the baseline. A transitive level still holds a new one to them.

use super::history::versions_in_commits;
use crate::app::assess::candidate::EarlierVersion;
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::versions::lines::{LoneNumber, VersionFile};
use crate::app::versions::pattern::VersionedPath;
use crate::workspace::SchemaFile;
use anyhow::Result;

pub struct RetiredVersion {
    pub path: VersionedPath,
    /// Its last text, in a revision that has it.
    pub version: EarlierVersion,
}

impl RetiredVersion {
    /// Whether a version comes after this one in its line, and may not break it.
    pub fn binds(&self, later: &VersionFile, lone_number: LoneNumber) -> bool {
        // Its file is gone. The later one's tells as well whether the line's packages have versions.
        let own = VersionFile { schema: later.schema.clone(), path: self.path.clone() };
        self.path.is_in_line_of(&later.path)
            && self.path.number < later.path.number
            && !later.is_versioned_by_package()
            && own.has_same_major(later, lone_number)
    }
}

/// Returns the retired versions in the lines of the `added` files, oldest first.
pub fn find(new: &FileSet, baseline: &Baseline, added: &[&SchemaFile]) -> Result<Vec<RetiredVersion>> {
    let mut versions = Vec::new();
    for schema in added {
        versions.extend(new.as_version(schema)?);
    }
    let Some(snapshot) = baseline.files.tree.snapshot().filter(|_| !versions.is_empty()) else { return Ok(Vec::new()) };
    let mut followed = Vec::new();
    let mut paths = Vec::new();
    for file in snapshot.deleted_paths()?.into_iter().filter(|file| snapshot.file(file).is_none()) {
        let Some(path) = new.projects.versioned_path(&file)? else { continue };
        if let Some(added) = versions.iter().find(|added| added.path.is_in_line_of(&path)) {
            followed.push((file, added.schema.provider));
            paths.push(path);
        }
    }
    if followed.is_empty() {
        return Ok(Vec::new());
    }
    let histories = paths.into_iter().zip(versions_in_commits(baseline, followed)?);
    let mut retired: Vec<RetiredVersion> =
        histories.filter_map(|(path, mut history)| Some(RetiredVersion { path, version: history.pop()? })).collect();
    retired.sort_by(|left, right| left.path.number.cmp(&right.path.number));
    Ok(retired)
}
