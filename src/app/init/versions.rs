//! The lines of versions that a repository keeps, and what its numbers mean.

use super::survey::Survey;
use crate::app::assess::assess;
use crate::app::assess::candidate::{Candidate, EarlierVersion};
use crate::app::versions::guess::{Guess, guess};
use crate::app::versions::lines::{Lines, VersionFile};
use crate::app::versions::namespaces::aligned;
use crate::app::versions::pattern::VersionPattern;
use crate::format::Naming;
use crate::format::suggestions::Suggestion;
use crate::model::{HashSet, SourceSpec};
use crate::policy::{Policy, Verdict};
use crate::workspace::File;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Returns the patterns of `versions`. A name such as `study-v1.4` can be read in two ways, so the pattern that most
/// files suggest comes first, and has its way.
pub fn patterns(survey: &Survey) -> Result<Vec<String>> {
    let mut counts: BTreeMap<Guess, usize> = BTreeMap::new();
    for guess in survey.watched.iter().filter_map(|schema| guess(&survey.relative(&schema.file.path))) {
        *counts.entry(guess).or_default() += 1;
    }
    let mut guesses: Vec<Guess> = counts.keys().cloned().collect();
    // One that starts at no folder would also take the files of those that do.
    guesses.sort_by_key(|guess| (guess.is_doubtful, guess.pattern.starts_with("{name}"), Reverse(counts[guess])));
    let mut covered = HashSet::default();
    let mut patterns = Vec::new();
    for Guess { pattern, is_doubtful } in guesses {
        let (lines, versions) = versions_by(survey, std::slice::from_ref(&pattern))?;
        if is_doubtful && !are_plainly_lines(&versions, &lines) {
            continue;
        }
        let mut uncovered = versions.iter().filter(|version| !covered.contains(&version.schema.file.path));
        if uncovered.any(|version| needs_pattern(version, &lines)) {
            covered.extend(versions.iter().map(|version| version.schema.file.path.clone()));
            patterns.push(pattern);
        }
    }
    Ok(patterns)
}

/// Whether some files have other versions, and each shares a type's name or a title with those.
fn are_plainly_lines(versions: &[VersionFile], lines: &Lines) -> bool {
    let agreements = |version: &VersionFile| -> Vec<bool> {
        lines.others(version).iter().map(|other| other.shares_a_title_with(version)).collect()
    };
    let agreements: Vec<bool> = versions.iter().flat_map(agreements).collect();
    !agreements.is_empty() && !agreements.contains(&false)
}

/// A version in a package needs no pattern, since a new package may break anyway. A pattern also replaces an import path
/// as a file's subject, so such a file gets one only if its line has a second version.
fn needs_pattern(version: &VersionFile, lines: &Lines) -> bool {
    let document = version.schema.document();
    let is_imported = document.is_ok_and(|document| matches!(document.parsed.naming, Naming::ImportPath { .. }));
    !version.is_versioned_by_package() && (!is_imported || !lines.others(version).is_empty())
}

/// Returns whether most steps from one lone number to the next have broken, as steps between major versions do.
/// Returns `None` if no version has a lone number.
pub fn lone_numbers_are_major(survey: &Survey, patterns: &[String], options: &[Suggestion]) -> Result<Option<bool>> {
    let (lines, mut versions) = versions_by(survey, patterns)?;
    versions.retain(|version| version.path.number.is_lone() && !version.is_versioned_by_package());
    // A pattern may also match numbers that are hardly versions, such as those of statuses.
    versions.retain(|version| guess(&survey.relative(&version.schema.file.path)).is_some());
    let format_options = options.iter().map(|option| (option.flag, option.value.clone())).collect();
    let policy = Policy { format_options, ..Policy::default() };
    let mut verdicts = Vec::new();
    for version in &versions {
        let earlier = lines.others(version).into_iter().rfind(|other| other.path.number < version.path.number);
        let Some(earlier) = earlier else { continue };
        let bundle = survey.files.bundle(&version.schema)?;
        let old =
            aligned((&survey.files.bundle(&earlier.schema)?, &earlier.path.number), (&bundle, &version.path.number))?;
        let history = [EarlierVersion { source: SourceSpec::Path(earlier.schema.file.path.clone()), bundle: old }];
        verdicts.push(assess(Candidate::alone(&bundle), &history, &policy)?.verdict);
    }
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    Ok((!versions.is_empty()).then(|| count(Verdict::Breaking) > count(Verdict::Compatible)))
}

/// Returns the lines that some patterns make of the watched schemas, and each version in them.
fn versions_by(survey: &Survey, patterns: &[String]) -> Result<(Lines, Vec<VersionFile>)> {
    let patterns = patterns.iter().map(|pattern| VersionPattern::new(survey.root(), pattern));
    let patterns = patterns.collect::<Result<Vec<_>>>()?;
    let read = |path: &std::path::Path| patterns.iter().find_map(|pattern| pattern.read(path));
    let schemas = survey.watched.iter();
    let versions: Vec<VersionFile> = schemas
        .filter_map(|schema| Some(VersionFile { schema: schema.clone(), path: read(&schema.file.path)? }))
        .collect();
    let files: Vec<Arc<File>> = survey.watched.iter().map(|schema| Arc::clone(&schema.file)).collect();
    Ok((Lines::among(&files, read), versions))
}
