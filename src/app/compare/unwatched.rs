//! Schemas that still exist, but that later checks will not look at. They count as removed.

use crate::app::baseline::Baseline;
use crate::app::side::FileSet;
use crate::format::rules::REMOVED;
use crate::model::Finding;
use crate::workspace::SchemaFile;
use crate::workspace::paths::PROJECT_FILE;
use anyhow::Result;
use std::cell::LazyCell;

/// A schema that the project's `include` or `exclude` has begun to leave out.
pub struct Excluded {
    pub old: SchemaFile,
    pub is_unchanged: bool,
    pub warning: Finding,
}

/// Those of the files that are left out now, and were not in the baseline.
pub fn newly_excluded(new: &FileSet, baseline: &Baseline, left_out: &[SchemaFile]) -> Result<Vec<Excluded>> {
    let mut excluded = Vec::new();
    for schema in left_out {
        let Some(old) = baseline.counterpart(schema, new)? else { continue };
        if !baseline.was_watched(&old.file.path, new)? || !new.is_in_zone(&schema.file.path)? {
            continue;
        }
        let has_moved = baseline.twin(&schema.file.path).is_none();
        let name = if has_moved {
            format!("{}, now {},", old.file.name(), schema.file.name())
        } else {
            old.file.name().into()
        };
        let warning =
            Finding::new(&REMOVED, format!("{name} is no longer checked, since {PROJECT_FILE} leaves it out"))
                .fix("change `include` or `exclude` to take it again, if anything still writes or reads it");
        old.file.share_if_unchanged(&schema.file);
        let is_unchanged = old.file.source()?.bytes() == schema.file.source()?.bytes();
        excluded.push(Excluded { old, is_unchanged, warning });
    }
    Ok(excluded)
}

/// A warning, by file name, for each schema that was only found because the baseline has it.
pub fn missed_by_scans(new: &FileSet, baseline: &Baseline, found: &[SchemaFile]) -> Vec<(String, Finding)> {
    // A file that git tracks is in the next baseline too, so it is found again.
    let snapshot = baseline.side.tree.snapshot().filter(|_| new.tree.snapshot().is_none());
    let tracked = LazyCell::new(|| snapshot.and_then(|snapshot| snapshot.tracked_paths().ok()));
    let mut warnings = Vec::new();
    for SchemaFile { file, .. } in found {
        let (cause, fix) = if !file.is_candidate() || file.as_schema(new.format).is_none() {
            ("a scan does not take it for a schema", format!("list it under `[types]` in {PROJECT_FILE}"))
        } else if baseline.twin(&file.path).is_some() && tracked.as_ref().is_some_and(|all| !all.contains(&file.path)) {
            ("git ignores it", "add it to git again, if anything still writes or reads it".into())
        } else {
            continue;
        };
        let message = format!("{} will no longer be checked, since {cause}", file.name());
        warnings.push((file.name().to_owned(), Finding::new(&REMOVED, message).fix(fix)));
    }
    warnings
}
