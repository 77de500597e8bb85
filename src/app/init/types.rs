//! The patterns of `[types]`, for the schemas that no scan would find without.

use super::survey::Survey;
use crate::app::project::globs::{Globs, literal_pattern};
use crate::app::versions::pattern::VersionPattern;
use crate::model::HashMap;
use crate::workspace::paths::parent;
use crate::workspace::{SchemaFile, has_known_extension};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

/// Returns the patterns of each format. Each is the widest that takes no other file, so that new schemas match it too.
pub fn patterns(survey: &Survey, versions: &[String]) -> Result<BTreeMap<&'static str, Vec<String>>> {
    let formats: HashMap<&Path, &str> =
        survey.watched.iter().map(|schema| (&*schema.file.path, schema.provider.name())).collect();
    let all_files = survey.files.tree.all_paths(survey.root());
    let mut patterns: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut written: Vec<Globs> = Vec::new();
    for schema in &survey.unmarked {
        if written.iter().any(|globs| globs.matches(&schema.file.path)) {
            continue;
        }
        let format = schema.provider.name();
        for pattern in candidates(survey, schema, versions)? {
            let Ok(globs) = Globs::new(survey.root(), [pattern.as_str()]) else { continue };
            let mut matching = all_files.iter().filter(|path| globs.matches(path));
            if globs.matches(&schema.file.path) && matching.all(|path| formats.get(path.as_path()) == Some(&format)) {
                patterns.entry(format).or_default().push(pattern);
                written.push(globs);
                break;
            }
        }
    }
    Ok(patterns)
}

/// Returns the patterns that may take a schema, the widest first.
fn candidates(survey: &Survey, schema: &SchemaFile, versions: &[String]) -> Result<Vec<String>> {
    let path = &schema.file.path;
    let mut candidates = Vec::new();
    if !has_known_extension(path) {
        for pattern in versions {
            if VersionPattern::new(survey.root(), pattern)?.read(path).is_some() {
                candidates.push(as_glob(pattern));
            }
        }
        if parent(path) != survey.root() {
            candidates.push(literal_pattern(&survey.relative(parent(path))) + "/*");
        }
    }
    candidates.push(literal_pattern(&survey.relative(path)));
    Ok(candidates)
}

/// Turns a guessed pattern of `versions` into one as in `.gitignore`.
fn as_glob(pattern: &str) -> String {
    let glob = pattern.replace("{name}/", "**/").replace("/{name}", "/**/*");
    // A file such as a README may come to stand beside the versions.
    let glob = glob.replace("{version}", "[0-9v]*").replace("{name}", "*").replace("{file}", "*");
    format!("/{glob}")
}
