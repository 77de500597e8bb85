//! Warns of a new file that looks like another's next version, where no `versions` pattern says that it is one.

use crate::app::files::file_set::FileSet;
use crate::app::versions::guess::{Guess, guess};
use crate::app::versions::lines::{Lines, VersionFile};
use crate::app::versions::pattern::VersionPattern;
use crate::app::versions::rules::UNLISTED_VERSION;
use crate::model::{Finding, HashMap};
use crate::workspace::SchemaFile;
use crate::workspace::paths::{PROJECT_FILE, with_slashes};
use anyhow::Result;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

/// Returns the warnings about the files that have no earlier version, each with its file's name.
pub fn warnings<'a>(files: &FileSet, added: impl Iterator<Item = &'a SchemaFile>) -> Result<Vec<(String, Finding)>> {
    let mut guesses: HashMap<(PathBuf, String), (VersionPattern, Lines)> = HashMap::default();
    let mut warnings = Vec::new();
    for schema in added {
        let path = &schema.file.path;
        let search_root = files.tree.search.roots.iter().find(|root| path.starts_with(root)).cloned();
        let Some(root) = files.projects.root_of(path)?.or(search_root) else { continue };
        let relative = with_slashes(path.strip_prefix(&root).unwrap_or(path));
        let Some(Guess { pattern: text, is_doubtful }) = guess(&relative) else { continue };
        if files.as_version(schema)?.is_some() {
            continue;
        }
        let (pattern, lines) = match guesses.entry((root.clone(), text.clone())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let pattern = VersionPattern::new(&root, &text)?;
                let lines = Lines::among(files.tree.searchable(), |path| pattern.read(path));
                unknown.insert((pattern, lines))
            }
        };
        let Some(own) = pattern.read(path).map(|path| VersionFile { schema: schema.clone(), path }) else { continue };
        // A new package may break in any case.
        if own.is_versioned_by_package() {
            continue;
        }
        let numbered = lines.others(&own).into_iter().rfind(|other| other.path.number < own.path.number);
        let numbered = numbered.filter(|other| !is_doubtful || other.shares_a_title_with(&own));
        let Some(earlier) = numbered.map(|other| other.schema.file.name().to_owned()) else { continue };
        let name = schema.file.name();
        let warning = Finding::new(
            &UNLISTED_VERSION,
            format!("looks like the version after {earlier}, but was not compared with it"),
        )
        .about_file(name)
        .fix(format!("list {} under `versions` in {PROJECT_FILE}", toml::Value::from(text)));
        warnings.push((name.to_owned(), warning));
    }
    Ok(warnings)
}
