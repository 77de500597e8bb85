//! `immutable-versions`: a released version's file keeps its meaning, and its place in its line.

use crate::app::assess::assess;
use crate::app::assess::candidate::{Candidate, EarlierVersion};
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::versions::lines::VersionFile;
use crate::app::versions::rules::RELEASED_VERSION_CHANGED;
use crate::model::{Aspect, Finding};
use crate::policy::{OnExistingError, Policy, Verdict};
use crate::workspace::SchemaFile;
use anyhow::Result;

/// Returns a baseline's file as a version, if it is one that may not change.
fn as_immutable(baseline: &Baseline, old: &SchemaFile) -> Result<Option<VersionFile>> {
    let Some(version) = baseline.files.as_version(old)? else { return Ok(None) };
    let path = baseline.new_path(&old.file.path).unwrap_or_else(|| old.file.path.clone());
    Ok((baseline.files.projects.settings(&path)?.has_immutable_versions == Some(true)).then_some(version))
}

/// Returns a finding if a file that is gone was immutable.
pub fn on_removal(baseline: &Baseline, old: &SchemaFile) -> Result<Option<Finding>> {
    let finding = || Finding::new(&RELEASED_VERSION_CHANGED, "was removed, but is a released version");
    Ok(as_immutable(baseline, old)?.map(|_| finding().about_file(old.file.name())))
}

/// Returns a finding if a schema was immutable in the baseline, and has changed.
pub fn on_edit(new: &FileSet, baseline: &Baseline, schema: &SchemaFile) -> Result<Option<Finding>> {
    if !new.projects.has_versions(&schema.file.path)? {
        return Ok(None);
    }
    let Some(old) = baseline.counterpart(schema, new)? else { return Ok(None) };
    let Some(released) = as_immutable(baseline, &old)? else { return Ok(None) };
    let bundle = new.bundle(schema)?;
    let start = bundle.root().source.at(Default::default());
    if new.as_version(schema)?.is_none_or(|version| version.path.number != released.path.number) {
        let message = format!("this was {}, a released version, and no longer has its number", old.file.name());
        return Ok(Some(Finding::new(&RELEASED_VERSION_CHANGED, message).at(start)));
    }

    let history = [EarlierVersion { source: baseline.source.clone(), bundle: baseline.files.bundle(&old)? }];
    if history[0].bundle.same_as(&bundle) {
        return Ok(None);
    }
    // A new error fails the file by itself, and an old one must not hide a change.
    let policy =
        Policy { on_existing_error: OnExistingError::Warn, ..Policy::for_diff(new.settings(schema)?.format_options) };
    let difference = assess(Candidate::alone(&bundle), &history, &policy)?;
    let finding = match difference.changes.iter().find(|change| change.aspect != Some(Aspect::Documentation)) {
        Some(change) => {
            let message = format!("a released version has changed: {}: {}", change.path, change.message);
            Finding::new(&RELEASED_VERSION_CHANGED, message).path(&change.path).at(change.location.clone())
        }
        None if difference.verdict == Verdict::Compatible => return Ok(None),
        None => Finding::new(&RELEASED_VERSION_CHANGED, "a released version has changed").at(start),
    };
    Ok(Some(Finding { against: Some(baseline.source.clone()), ..finding }))
}
