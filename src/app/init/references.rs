//! What the references that lead nowhere say: which URIs mean the repository's own files, and which imports mean
//! dependencies. Any other stays an error.

use super::foreign::VENDORED_FOLDERS;
use super::survey::Survey;
use crate::format::{Bundle, Link, Reference, Target};
use crate::workspace::SchemaFile;
use crate::workspace::git::Repository;
use crate::workspace::paths::{parent, work_tree};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// An external prefix has at most this many folders, as `google/api/` has.
const MAX_PREFIX_FOLDERS: usize = 2;

/// Returns the entries of `[references]`.
pub fn uri_folders(survey: &Survey) -> BTreeMap<String, String> {
    let mut folders = BTreeMap::new();
    for (schema, reference) in dangling(survey) {
        for target in &reference.targets {
            let Target::Uri(uri) = target else { continue };
            let Some((file, shared)) = file_for_uri(survey, uri, Some(schema)) else { continue };
            let path = survey.relative(&file.file.path);
            // To say `https://example.com/schemas/` is clearer than to map the whole site to the project's folder.
            let shared =
                if shared == path.len() { path.split_once('/').map_or(shared, |(_, rest)| rest.len()) } else { shared };
            let folder = path[..path.len() - shared].trim_end_matches('/');
            let folder = if folder.is_empty() { "." } else { folder };
            folders.entry(uri[..uri.len() - shared].to_owned()).or_insert(folder.to_owned());
        }
    }
    folders
}

/// Returns the schema whose path ends most like a URI, with the length of the ending that they share. `referrer` is
/// the file that has the URI.
pub fn file_for_uri<'a>(
    survey: &'a Survey,
    uri: &str,
    referrer: Option<&SchemaFile>,
) -> Option<(&'a SchemaFile, usize)> {
    let is_other = |schema: &&SchemaFile| referrer.is_none_or(|referrer| referrer.file.path != schema.file.path);
    let is_on_the_web = uri.starts_with("http");
    for (start, _) in uri.match_indices(['/', ':']) {
        let ending = &uri[start + 1..];
        if ending.is_empty() || ending.starts_with('/') {
            continue;
        }
        let matching = survey.watched.iter().filter(|schema| schema.file.path.ends_with(ending)).filter(is_other);
        let matching: Vec<&SchemaFile> =
            matching.filter(|schema| survey.relative(&schema.file.path).ends_with(ending)).collect();
        let is_beside_referrer = |schema: &&&SchemaFile| {
            referrer.is_some_and(|referrer| parent(&referrer.file.path) == parent(&schema.file.path))
        };
        let found = match matching[..] {
            [] => continue,
            [only] => only,
            _ => matching.iter().find(is_beside_referrer)?,
        };
        // On the web, a file's name alone may be another site's. It is, if either file has a URI that says so.
        let site = &uri[..=start];
        let is_elsewhere = |schema: &SchemaFile| {
            let document = schema.document();
            document.is_ok_and(|document| {
                document.top_level_names().any(|name| name.starts_with("http") && !name.starts_with(site))
            })
        };
        let is_doubtful =
            is_on_the_web && !ending.contains('/') && (is_elsewhere(found) || referrer.is_some_and(is_elsewhere));
        return (!is_doubtful).then_some((found, ending.len()));
    }
    None
}

/// Returns the prefixes of the imports whose folders the repository does not have. A missing file in one of its own
/// folders is more likely a mistake.
pub fn external_prefixes(survey: &Survey) -> Vec<String> {
    let own_folders: BTreeSet<&Path> =
        survey.watched.iter().flat_map(|schema| parent(&schema.file.path).ancestors()).collect();
    let own_folders: Vec<&Path> =
        own_folders.into_iter().filter_map(|folder| folder.strip_prefix(survey.root()).ok()).collect();
    let is_own = |folder: &str| own_folders.iter().any(|own| own.ends_with(folder));
    let deleted = LazyCell::new(|| deleted_paths(survey));
    let mut prefixes = BTreeSet::new();
    for (_, reference) in dangling(survey) {
        let Some(Target::Import(import)) = reference.targets.first() else { continue };
        if deleted.iter().any(|path| path.ends_with(import)) {
            continue;
        }
        let folder_ends: Vec<usize> = import.match_indices('/').map(|(slash, _)| slash).collect();
        let shortest = folder_ends.len().clamp(1, MAX_PREFIX_FOLDERS) - 1;
        let foreign = folder_ends.iter().skip(shortest).find(|&&end| !is_own(&import[..end]));
        prefixes.extend(foreign.map(|&end| import[..=end].to_owned()));
    }
    prefixes.into_iter().collect()
}

/// Returns the files that the repository has had and lost, other than copies of its dependencies.
fn deleted_paths(survey: &Survey) -> Vec<PathBuf> {
    // Before the first commit there are none.
    let deleted = work_tree(survey.root()).and_then(|root| Repository::at(root).deleted_paths("HEAD").ok());
    let is_vendored =
        |path: &PathBuf| survey.relative(path).split('/').any(|folder| VENDORED_FOLDERS.contains(&folder));
    deleted.into_iter().flatten().filter(|path| !is_vendored(path)).collect()
}

/// Returns each reference of a watched schema that is not found, and that buf's `deps` do not account for.
fn dangling(survey: &Survey) -> Vec<(&SchemaFile, Reference)> {
    let mut dangling = Vec::new();
    for schema in &survey.watched {
        // A file that cannot be read is the first check's to report.
        let Ok(Bundle { members, .. }) = survey.files.tree.bundle(schema) else { continue };
        let missing =
            members[0].references().filter(|(_, link)| matches!(link, Link::Missing(_)) && !link.is_external());
        dangling.extend(missing.map(|(reference, _)| (schema, reference.clone())));
    }
    dangling
}
