//! An alias is a file such as `latest`, which stands for one version in a line and changes with each release. It may
//! break whenever that version may.

use crate::app::assess::candidate::{EarlierVersion, Lineage};
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::versions::namespaces::aligned;
use crate::format::Bundle;
use crate::workspace::SchemaFile;
use anyhow::Result;

/// Returns the versions to compare a file with, out of those in its history, and its lineage if it is an alias. An alias
/// is not held to what it was under an earlier major version.
pub fn history_and_lineage(
    new: &FileSet,
    baseline: &Baseline,
    schema: &SchemaFile,
    bundle: &Bundle,
    history: Vec<EarlierVersion>,
) -> Result<(Vec<EarlierVersion>, Option<Lineage>)> {
    let path = &schema.file.path;
    if history.iter().all(|version| version.bundle.same_as(bundle)) {
        return Ok((history, None));
    }
    let Some(target) = new.lines().alias_target(path, bundle.root()) else { return Ok((history, None)) };
    let lone_number = new.settings(schema)?.lone_number.unwrap_or_default();
    let latest = history.len() - 1;
    let mut kept = Vec::new();
    let mut has_next_major = false;
    for (position, mut version) in history.into_iter().enumerate() {
        let former = baseline.files.lines().alias_target(path, version.bundle.root());
        if let Some(former) = former
            && former.path.is_in_line_of(&target.path)
            && former.path.number < target.path.number
        {
            let is_earlier_major = !target.has_same_major(&former, lone_number);
            if is_earlier_major && position < latest {
                continue;
            }
            has_next_major = is_earlier_major;
            version.bundle = aligned((&version.bundle, &former.path.number), (bundle, &target.path.number))?;
        }
        kept.push(version);
    }
    Ok((kept, Some(Lineage { has_next_major, ..Lineage::default() })))
}
