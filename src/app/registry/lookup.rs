//! `lookup`: where a file is registered, or what comes nearest.

use super::RegistryClient;
use super::identity::StoredForm;
use crate::app::Assessment;
use crate::app::judge::Judge;
use crate::app::side::Inputs;
use crate::app::sides::FileSetLoader;
use crate::format::{Bundle, FormatOptions};
use crate::model::HashSet;
use crate::registry::{Key, Version, Wanted};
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

pub fn lookup(
    inputs: &Inputs,
    path: &Path,
    mut client: RegistryClient,
    subject: Option<&str>,
    by_canonical: bool,
) -> Result<Lookup> {
    ensure!(!path.is_dir(), "{} is a folder; name one file", path.display());
    let workspace = FileSetLoader::new(inputs, &[path.to_owned()], &[])?;
    let side = workspace.on_disk(workspace.paths.clone());
    let schemas = side.select_some()?;
    side.tree.prepare(&schemas);
    let name = subject.map_or_else(|| client.subject_of(&side, &schemas[0]), |name| Ok(name.into()))?;
    let own_subject = client.subject_for(&schemas[0], name)?;
    client.scope = own_subject.scope.clone();
    let bundle = side.tree.bundle(&schemas[0])?;
    let own_name = side.tree.default_subject(&schemas[0])?;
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
    let own = client.registry.versions(&own_subject, Wanted::Baselines(MOST_COMPARED))?;
    let settings = FormatOptions::new();
    for version in alike.into_iter().chain(own.into_iter().rev()).chain(search(Key::OwnName(&own_name))?) {
        let outcome = Judge::for_diff(&settings).outcome(&bundle, &[client.earlier(&version)?], &|_, _| Vec::new())?;
        if found.nearest.as_ref().is_none_or(|(_, best)| outcome.changes.len() < best.changes.len()) {
            found.nearest = Some((version, outcome));
        }
    }
    Ok(found)
}
