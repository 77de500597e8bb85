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

/// How many of the subject's versions a file that is not found is compared with.
const MAX_COMPARED_VERSIONS: u32 = 50;

/// Which versions count as the file.
#[derive(Clone, Copy)]
pub enum MatchBy {
    NormalizedHash,
    /// This also finds schemas that differ only in the order of their declarations.
    CanonicalHash,
}

pub struct Match {
    pub version: Version,
    /// Whether data is laid out differently under this version than under the file.
    pub layout_differs: bool,
}

pub struct Lookup {
    pub file: String,
    pub matches: Vec<Match>,
    /// On a miss: the version with the fewest changes to the file, and those changes.
    pub nearest: Option<(Version, Assessment)>,
}

/// Returns whether the order of declarations fixes the layout of its data, or of a reference's.
fn order_fixes_layout(bundle: &Bundle) -> bool {
    let has_order = |member| bundle.rooted_at(member).link().schema.is_some_and(|own| own.sorting_changes_layout());
    (0..bundle.members.len()).any(has_order)
}

/// Finds the versions that are equal to a file, in `subject` or else in all, and failing that the nearest one.
pub fn lookup(invocation: &Invocation, path: &Path, subject: Option<&str>, match_by: MatchBy) -> Result<Lookup> {
    let settings = invocation.projects.settings_of_typed(Some(path))?;
    let mut client = open::for_files(invocation, &settings.run)?;
    ensure!(!path.is_dir(), "{} is a folder; name one file", path.display());
    let file_set = FileSetLoader::new(invocation, &settings.run, &[path.to_owned()], &[])?.on_disk();
    let schemas = file_set.require_schemas()?;
    file_set.tree.prepare(&schemas);
    let name = match subject {
        Some(name) => name.into(),
        None => client.subject_of(&file_set, &schemas[0])?,
    };
    let own_subject = client.subject_for(&schemas[0], name)?;
    client.scope = own_subject.scope.clone();
    let bundle = file_set.tree.bundle(&schemas[0])?;
    let default_subject = file_set.tree.default_subject(&schemas[0])?;
    let StoredForm { identity, .. } = client.stored_form(&bundle, &default_subject)?;
    let search = |key| client.search(subject, schemas[0].provider.name(), key);
    let mut found = Lookup { file: schemas[0].file.name().to_owned(), matches: Vec::new(), nearest: None };
    let same = search(Key::Normalized(&identity.normalized))?;
    let reordered = search(Key::Canonical(&identity.canonical))?;
    let same_labels: HashSet<String> = same.iter().map(Version::label).collect();
    let matching = match match_by {
        MatchBy::NormalizedHash => &same,
        MatchBy::CanonicalHash => &reordered,
    };
    for version in matching {
        let layout_differs = !same_labels.contains(&version.label())
            && (order_fixes_layout(&bundle) || order_fixes_layout(&client.bundle(version)?.0));
        found.matches.push(Match { version: version.clone(), layout_differs });
    }
    if !found.matches.is_empty() {
        return Ok(found);
    }
    let own = client.registry.versions(&own_subject, VersionFilter::Baselines(MAX_COMPARED_VERSIONS))?;
    let policy = Policy::for_diff(settings.format_options);
    for version in reordered.into_iter().chain(own.into_iter().rev()).chain(search(Key::OwnName(&default_subject))?) {
        let assessment = assess(Candidate::alone(&bundle), &[client.earlier_version(&version)?], &policy)?;
        if found.nearest.as_ref().is_none_or(|(_, best)| assessment.changes.len() < best.changes.len()) {
            found.nearest = Some((version, assessment));
        }
    }
    Ok(found)
}
