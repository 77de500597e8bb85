//! `lookup`: where a file is registered, or what comes nearest.

use super::identity::StoredForm;
use super::open;
use crate::app::assess::assess;
use crate::app::assess::candidate::Candidate;
use crate::app::assessment::Assessment;
use crate::app::files::loader::FileSetLoader;
use crate::app::invocation::Invocation;
use crate::format::Bundle;
use crate::model::HashSet;
use crate::policy::Policy;
use crate::registry::{Key, Version, VersionFilter};
use anyhow::{Result, ensure};
use std::path::Path;

/// The versions of a subject to measure a miss against.
const MOST_COMPARED: u32 = 50;

pub struct Lookup {
    pub file: String,
    /// Each with whether data is laid out differently under it.
    pub matches: Vec<(Version, bool)>,
    /// On a miss: the version with the fewest changes to the file, and those changes.
    pub nearest: Option<(Version, Assessment)>,
}

/// Whether the order of declarations fixes the layout of its data, or of a reference's.
fn has_any_order(bundle: &Bundle) -> bool {
    let has_order = |member| bundle.rooted_at(member).link().schema.is_some_and(|own| own.sorting_changes_layout());
    (0..bundle.members.len()).any(has_order)
}

pub fn lookup(invocation: &Invocation, path: &Path, subject: Option<&str>, by_canonical: bool) -> Result<Lookup> {
    let settings = invocation.projects.settings_of_typed(Some(path))?;
    let mut client = open::for_files(invocation, &settings.run)?;
    ensure!(!path.is_dir(), "{} is a folder; name one file", path.display());
    let file_set = FileSetLoader::new(invocation, &settings.run, &[path.to_owned()], &[])?.on_disk();
    let schemas = file_set.require_schemas()?;
    file_set.tree.prepare(&schemas);
    let name = subject.map_or_else(|| client.subject_of(&file_set, &schemas[0]), |name| Ok(name.into()))?;
    let own_subject = client.subject_for(&schemas[0], name)?;
    client.scope = own_subject.scope.clone();
    let bundle = file_set.tree.bundle(&schemas[0])?;
    let own_name = file_set.tree.default_subject(&schemas[0])?;
    let StoredForm { identity, .. } = client.held(&bundle, &own_name)?;
    let search = |key| client.search(subject, schemas[0].provider.name(), key);
    let mut found = Lookup { file: schemas[0].file.name().to_owned(), matches: Vec::new(), nearest: None };
    let (same, alike) = (search(Key::Normalized(&identity.normalized))?, search(Key::Canonical(&identity.canonical))?);
    let equal: HashSet<String> = same.iter().map(Version::label).collect();
    for version in if by_canonical { &alike } else { &same } {
        let is_other = !equal.contains(&version.label());
        found
            .matches
            .push((version.clone(), is_other && (has_any_order(&bundle) || has_any_order(&client.bundle(version)?.0))));
    }
    if !found.matches.is_empty() {
        return Ok(found);
    }
    let own = client.registry.versions(&own_subject, VersionFilter::Baselines(MOST_COMPARED))?;
    let policy = Policy::for_diff(settings.format_options);
    for version in alike.into_iter().chain(own.into_iter().rev()).chain(search(Key::OwnName(&own_name))?) {
        let outcome = assess(Candidate::alone(&bundle), &[client.earlier(&version)?], &policy)?;
        if found.nearest.as_ref().is_none_or(|(_, best)| outcome.changes.len() < best.changes.len()) {
            found.nearest = Some((version, outcome));
        }
    }
    Ok(found)
}
