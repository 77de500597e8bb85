//! The dependants that get new versions when a shared type is pushed.

use super::client::RegistryClient;
use super::identity::identify;
use super::left_behind::LeftBehind;
use super::push::references_first;
use crate::app::files::dependants;
use crate::app::files::file_set::FileSet;
use crate::app::files::selection::included_in_group;
use crate::app::groups::GroupFilter;
use crate::format::{Link, Member};
use crate::model::HashSet;
use crate::registry::{Key, VersionFilter};
use crate::workspace::SchemaFile;
use anyhow::Result;
use std::sync::Arc;

#[derive(Default)]
pub struct DependantsToRepublish {
    pub files: Vec<SchemaFile>,
    /// The registered dependants that cannot follow unasked.
    pub left: Vec<LeftBehind>,
}

/// A dependant follows only if that publishes no edit but those to the named files and their references.
pub fn find(
    file_set: &FileSet,
    named: &[SchemaFile],
    client: &RegistryClient,
    group: &mut GroupFilter,
) -> Result<DependantsToRepublish> {
    let dependants = included_in_group(file_set, dependants::find(file_set, named, &[], |_| true), group)?;
    let mut followers = DependantsToRepublish::default();
    if dependants.is_empty() {
        return Ok(followers);
    }
    let mut cleared: HashSet<_> =
        references_first(file_set, named)?.iter().map(|schema| Arc::as_ptr(&schema.file)).collect();
    if client.registry.capabilities().is_remote {
        // Only to have the requests made at once. Their replies are kept.
        client.each(&dependants, |dependant| is_unedited(file_set, dependant, client))?;
    }
    for dependant in dependants {
        let mut follows = true;
        for schema in references_first(file_set, std::slice::from_ref(&dependant))? {
            let file = Arc::as_ptr(&schema.file);
            follows = cleared.contains(&file) || is_unedited(file_set, &schema, client)?;
            if !follows {
                break;
            }
            cleared.insert(file);
        }
        if follows {
            followers.files.push(dependant);
            continue;
        }
        let is_remote = client.registry.capabilities().is_remote;
        let name = if is_remote {
            client.subject_of(file_set, &dependant)?
        } else {
            file_set.tree.default_subject(&dependant)?
        };
        let only = is_remote.then_some(&*name);
        if let Some(version) = client.search(only, dependant.provider.name(), Key::OwnName(&name))?.pop() {
            followers.left.push(LeftBehind::file(dependant.file.name(), version.subject));
        }
    }
    Ok(followers)
}

/// Whether a file is its subject's latest version, but for formatting and for changes in its references.
fn is_unedited(file_set: &FileSet, schema: &SchemaFile, client: &RegistryClient) -> Result<bool> {
    let subject = client.scope.subject(client.subject_of(file_set, schema)?);
    let Some(latest) = client.registry.versions(&subject, VersionFilter::Baselines(1))?.pop() else { return Ok(false) };
    let (stored, document) = (client.bundle(&latest)?.0, schema.document()?);
    if stored.root().provider != document.provider {
        return Ok(false);
    }
    if stored.root().source.bytes() == document.source.bytes() {
        return Ok(true);
    }
    let pinned = |name: &str| -> Option<Link> {
        stored.members[0].references().find(|(reference, _)| reference.name == name).map(|(_, link)| link.clone())
    };
    let links = document.parsed.references.iter().map(|reference| pinned(&reference.name)).collect();
    let Some(links) = links else { return Ok(false) };
    let mut swapped = stored.clone();
    swapped.members[0] = Member { document, links };
    Ok(identify(&swapped)?.0.normalized == identify(&stored)?.0.normalized)
}
