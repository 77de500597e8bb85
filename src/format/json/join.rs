//! Joins a bundle's documents into one schema, which is not yet validated.

use super::document::{JsonDocument, local_uri, resolve};
use super::keywords::Draft;
use super::site::{FileLink, JsonSchema};
use crate::format::{Bundle, Link, Member, Missing};
use crate::model::HashMap;
use std::collections::VecDeque;
use std::sync::Arc;

/// Returns `None` if the root could not be read. `assumed_draft` is for the files whose `$schema` is unknown.
pub fn join(bundle: &Bundle, assumed_draft: Option<Draft>) -> Option<JsonSchema> {
    let root = join_member(bundle, &bundle.members[0], assumed_draft)?;
    let root_document = Arc::clone(&root.0);
    // No link leads to a file that could not be read, so any document can hold its number.
    let others = bundle.members[1..].iter().map(|member| {
        join_member(bundle, member, assumed_draft).unwrap_or_else(|| (Arc::clone(&root_document), Vec::new()))
    });
    Some(JsonSchema::new([root].into_iter().chain(others).collect()))
}

fn join_member(
    bundle: &Bundle,
    member: &Member,
    assumed_draft: Option<Draft>,
) -> Option<(Arc<JsonDocument>, Vec<FileLink>)> {
    let document = member.document.model::<JsonDocument>()?;
    let Some(indexed) = assumed_draft.and_then(|draft| document.in_draft(draft)) else {
        return Some((document, member.links.iter().map(|link| file_link(bundle, link)).collect()));
    };
    // The files were looked for before the draft was known.
    let by_name: HashMap<&str, &Link> = member.references().map(|(reference, link)| (&*reference.name, link)).collect();
    let links = indexed.references.iter().map(|reference| match by_name.get(&*reference.name) {
        Some(link) => file_link(bundle, link),
        None => FileLink::Missing(Missing::default()),
    });
    Some((Arc::clone(&indexed.document), links.collect()))
}

fn file_link(bundle: &Bundle, link: &Link) -> FileLink {
    match link {
        Link::Found(target) => {
            let document = &bundle.members[*target].document;
            match document.model::<JsonDocument>() {
                Some(_) => FileLink::Found(*target),
                None => FileLink::Unreadable(Arc::clone(&document.source)),
            }
        }
        Link::Missing(missing) => FileLink::Missing(missing.clone()),
    }
}

/// Returns for each member the URI that the references from the root give it. Unlike a file's name, that does not
/// depend on where a version is kept.
pub fn origins(bundle: &Bundle) -> Vec<String> {
    let mut origins = vec![String::new(); bundle.members.len()];
    origins[0] = local_uri();
    let mut pending = VecDeque::from([0]);
    while let Some(number) = pending.pop_front() {
        for (reference, link) in bundle.members[number].references() {
            if let Link::Found(target) = *link
                && origins[target].is_empty()
            {
                origins[target] = resolve(&origins[number], &reference.name);
                pending.push_back(target);
            }
        }
    }
    origins
}
