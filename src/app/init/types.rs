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
        for candidate in candidates(survey, schema, versions)? {
            let Ok(globs) = Globs::new(survey.root(), candidate.iter().map(String::as_str)) else { continue };
            let mut matching = all_files.iter().filter(|path| globs.matches(path));
            if globs.matches(&schema.file.path) && matching.all(|path| formats.get(path.as_path()) == Some(&format)) {
                // A later pattern wins, so an exception comes before the patterns that it is not meant for.
                let own = patterns.entry(format).or_default();
                let position = if candidate.len() > 1 { 0 } else { own.len() };
                own.splice(position..position, candidate);
                written.push(globs);
                break;
            }
        }
    }
    Ok(patterns)
}

/// Returns the ways to take a schema, the widest first. Each is a pattern, perhaps with an exception to it.
fn candidates(survey: &Survey, schema: &SchemaFile, versions: &[String]) -> Result<Vec<Vec<String>>> {
    let path = &schema.file.path;
    let mut candidates = Vec::new();
    if !has_known_extension(path) {
        for pattern in versions {
            if VersionPattern::new(survey.root(), pattern)?.read(path).is_some() {
                candidates.push(vec![as_glob(pattern)]);
            }
        }
        let folder = literal_pattern(&survey.relative(parent(path)));
        let folder = folder.trim_end_matches('/');
        match path.extension() {
            Some(extension) => {
                candidates.push(vec![format!("{folder}/*.{}", &literal_pattern(&extension.to_string_lossy())[1..])])
            }
            // A file such as a README.md may come to stand beside them.
            None if !folder.is_empty() => candidates.push(vec![format!("{folder}/*"), format!("!{folder}/**/*.*")]),
            None => {}
        }
    }
    candidates.push(vec![literal_pattern(&survey.relative(path))]);
    Ok(candidates)
}

/// Turns a guessed pattern of `versions` into one as in `.gitignore`.
fn as_glob(pattern: &str) -> String {
    let glob = pattern.replace("{name}/", "**/").replace("/{name}", "/**/*");
    // A file such as a README may come to stand beside the versions.
    let glob = glob.replace("{version}", "[0-9]*").replace("{name}", "*").replace("{file}", "*");
    format!("/{glob}")
}
