//! Decides where each file goes in the one document, and by which URI each resource is known there.

use crate::format::json::document::{JsonDocument, has_scheme, is_local};
use crate::format::json::keywords::Draft;
use crate::format::json::site::{JsonSchema, Site};
use crate::format::json::{link, meta};
use crate::model::HashSet;

/// The key for files that hold schemas without being one. Validators check what stands among the definitions.
const OTHER_DOCUMENTS: &str = "x-bundled";
const URI_PREFIX: &str = "urn:schemactl:";

#[derive(Clone, Copy, PartialEq)]
pub enum Embedding {
    Root,
    /// A part of the root's resource, which pointers lead to. Even the simplest tools follow those.
    Merged,
    /// A resource with its own URI, draft and anchors.
    Resource,
}

pub struct Placement {
    pub embedding: Embedding,
    /// The key of the root under which it stands, and its own key there.
    pub holder: &'static str,
    pub key: String,
    /// For each of its resources, an absolute URI that no other has.
    pub uris: Vec<String>,
    /// Its `$ref` moves into an `allOf`, because up to draft 7 that would void the `$id`s beside and below it.
    pub wraps_reference: bool,
}

/// Returns a placement for each file, the root's first.
pub fn place_files(schema: &JsonSchema) -> Vec<Placement> {
    let root = schema.root();
    let definitions = if root.draft() >= Draft::V2019 { "$defs" } else { "definitions" };
    let holders = [definitions, OTHER_DOCUMENTS].into_iter().filter_map(|holder| root.json.get(holder));
    let mut keys = holders.flat_map(|holder| holder.members()).map(|entry| entry.key.to_string()).collect();
    let mut uris = HashSet::default();
    let invalid = link::invalid_documents(schema);
    let mut placements = Vec::new();
    for number in 0..schema.file_count() {
        let top = root.in_document(number);
        let embedding = embedding(top, root.draft());
        let key = unused(&plain_name(top.document()), &mut keys);
        placements.push(Placement {
            embedding,
            holder: if embedding == Embedding::Merged && invalid.contains(&number) {
                OTHER_DOCUMENTS
            } else {
                definitions
            },
            uris: resource_uris(top.document(), &key, &mut uris),
            key,
            wraps_reference: embedding == Embedding::Resource && top.draft().ignores_siblings(top.json),
        });
    }
    let has_resources = placements.iter().any(|file| file.embedding == Embedding::Resource || file.uris.len() > 1);
    placements[0].wraps_reference = has_resources && root.draft().ignores_siblings(root.json);
    placements
}

fn embedding(top: Site, root_draft: Draft) -> Embedding {
    if top.document_number() == 0 {
        return Embedding::Root;
    }
    let resource = top.resource();
    let needs_resource = resource.id.is_some()
        || top.document().index.resources.len() > 1
        || resource.draft != root_draft
        || resource.anchors.keys().any(|name| !name.is_empty())
        || !resource.dynamic_anchors.is_empty()
        || top.references_within().iter().any(|(_, member)| &*member.key != "$ref");
    if needs_resource && !top.json.members().is_empty() { Embedding::Resource } else { Embedding::Merged }
}

/// Keeps each absolute `$id`, unless another resource has it.
fn resource_uris(document: &JsonDocument, key: &str, taken: &mut HashSet<String>) -> Vec<String> {
    let uris = document.index.resources.iter().map(|resource| {
        let uri = &resource.uri;
        let is_absolute = has_scheme(uri) && !is_local(uri) && meta::known_as(uri).is_none();
        if is_absolute && taken.insert(uri.clone()) {
            uri.clone()
        } else {
            unused(&format!("{URI_PREFIX}{key}"), taken)
        }
    });
    uris.collect()
}

/// Returns a file's name in characters that need no escape in a pointer or a URI.
fn plain_name(document: &JsonDocument) -> String {
    let name = document.source.name.rsplit(['/', '\\']).next().unwrap_or_default();
    name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter), "_")
}

/// Takes a name, with a number after it if it is taken already.
fn unused(name: &str, taken: &mut HashSet<String>) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while !taken.insert(candidate.clone()) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}
