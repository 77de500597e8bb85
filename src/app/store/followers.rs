//! The dependants that get new versions when a shared type is pushed.

use super::Shelf;
use super::identity::identify;
use super::left_behind::LeftBehind;
use super::push::references_first;
use crate::app::dependants;
use crate::app::side::Side;
use crate::format::{Link, Member};
use crate::model::HashSet;
use crate::registry::{Key, Wanted};
use crate::workspace::SchemaFile;
use anyhow::Result;
use std::sync::Arc;

#[derive(Default)]
pub struct Followers {
    pub files: Vec<SchemaFile>,
    /// The registered dependants that cannot follow unasked.
    pub left: Vec<LeftBehind>,
}

/// A dependant follows only if that publishes no edit but those to the named files and their references.
pub fn find(side: &Side, named: &[SchemaFile], shelf: &Shelf) -> Result<Followers> {
    let (mut followers, dependants) = (Followers::default(), side.own(dependants::find(side, named, &[], |_| true))?);
    if dependants.is_empty() {
        return Ok(followers);
    }
    let mut cleared: HashSet<_> =
        references_first(side, named)?.iter().map(|schema| Arc::as_ptr(&schema.file)).collect();
    if shelf.registry.capabilities().is_remote {
        // Only to have the requests made at once. Their replies are kept.
        shelf.each(&dependants, |dependant| is_unedited(side, dependant, shelf))?;
    }
    for dependant in dependants {
        let mut follows = true;
        for schema in references_first(side, std::slice::from_ref(&dependant))? {
            let file = Arc::as_ptr(&schema.file);
            follows = cleared.contains(&file) || is_unedited(side, &schema, shelf)?;
            if !follows {
                break;
            }
            cleared.insert(file);
        }
        if follows {
            followers.files.push(dependant);
            continue;
        }
        let is_remote = shelf.registry.capabilities().is_remote;
        let name =
            if is_remote { shelf.subject_of(side, &dependant)? } else { side.tree.default_subject(&dependant)? };
        let only = is_remote.then_some(&*name);
        if let Some(version) = shelf.search(only, dependant.provider.name(), Key::OwnName(&name))?.pop() {
            followers.left.push(LeftBehind::file(dependant.file.name(), version.subject));
        }
    }
    Ok(followers)
}

/// Whether a file is its subject's latest version, but for formatting and for changes in its references.
fn is_unedited(side: &Side, schema: &SchemaFile, shelf: &Shelf) -> Result<bool> {
    let subject = shelf.scope.subject(shelf.subject_of(side, schema)?);
    let Some(latest) = shelf.registry.versions(&subject, Wanted::Baselines(1))?.pop() else { return Ok(false) };
    let (stored, document) = (shelf.bundle(&latest)?.0, schema.document()?);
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
