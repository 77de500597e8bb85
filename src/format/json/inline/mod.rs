//! Makes one document of a schema and the files that it refers to. Each file becomes one of the root's definitions.

mod layout;

use super::document::{Destination, address, has_scheme, is_local};
use super::join::join;
use super::keywords::{Draft, Keyword, Role};
use super::site::Site;
use super::{JsonSchemas, options, pointer, validator};
use crate::format::capabilities::{Inlined, Inliner};
use crate::format::{Bundle, FormatOptions};
use crate::model::json::{Json, Member, Value as Written};
use anyhow::{Context, Result, ensure};
use layout::{Embedding, Placement, place_files};
use serde_json::{Map, Value, json};

impl Inliner for JsonSchemas {
    fn inline(&self, bundle: &Bundle, _: &str, options: &FormatOptions) -> Result<Inlined> {
        for member in &bundle.members {
            ensure!(member.document.parsed.model.is_some(), "{} cannot be parsed", member.document.source.name);
        }
        let schema = join(bundle, options::assumed_draft(options)).context("it is no JSON Schema")?;
        let root = schema.root();
        let document = if bundle.root().parsed.references.is_empty() {
            as_written(root.json)
        } else {
            Writer { root, placements: place_files(&schema), uses_root_uri: false }.document()?
        };
        Ok(Inlined::Text(serde_json::to_string_pretty(&document)? + "\n"))
    }
}

/// A file's number, and that of a resource in it.
type ResourceId = (usize, usize);

const ROOT: ResourceId = (0, 0);

struct Writer<'a> {
    root: Site<'a>,
    placements: Vec<Placement>,
    /// Another resource refers to the root's, which therefore needs an absolute `$id`.
    uses_root_uri: bool,
}

impl<'a> Writer<'a> {
    fn document(mut self) -> Result<Value> {
        let mut document = self.file(0);
        for number in 1..self.placements.len() {
            let file = self.file(number);
            let Placement { holder, key, .. } = &self.placements[number];
            let root = document.as_object_mut().context("its root is no object, so it cannot hold other files")?;
            let files = root.entry(*holder).or_insert(json!({})).as_object_mut();
            files.with_context(|| format!("its `{holder}` is no object"))?.insert(key.clone(), file);
        }
        if let Value::Object(members) = &mut document {
            if self.uses_root_uri {
                self.set_id(self.root, members);
            }
            // What was added could suggest another draft.
            if !members.contains_key("$schema") {
                set_first(members, "$schema", self.root.draft().uri());
            }
        }
        Ok(document)
    }

    /// Returns a file as it stands in the document.
    fn file(&mut self, number: usize) -> Value {
        let top = self.root.in_document(number);
        let draft = top.draft();
        let mut members = match self.copy(top) {
            Value::Object(members) => members,
            Value::Bool(true) if self.root.draft() == Draft::V4 => return json!({}),
            Value::Bool(false) if self.root.draft() == Draft::V4 => return json!({"not": {}}),
            other => return other,
        };
        let placement = &self.placements[number];
        if placement.wraps_reference {
            let (assertions, rest): (Map<_, _>, _) = members.into_iter().partition(|(key, _)| asserts(key, draft));
            members = rest;
            members.insert("allOf".into(), json!([assertions]));
        }
        match placement.embedding {
            Embedding::Merged => {
                // Only a resource may have these. The draft is the root's, and the `$id` names nothing.
                let is_header = |key: &str| key == "$schema" || key == draft.id_keyword();
                members.retain(|key, value| !(is_header(key) && value.is_string()));
            }
            Embedding::Resource if draft != self.root.draft() => set_first(&mut members, "$schema", draft.uri()),
            Embedding::Resource | Embedding::Root => {}
        }
        Value::Object(members)
    }

    /// Copies a node, with its references and `$id`s respelt for the document.
    fn copy(&mut self, site: Site<'a>) -> Value {
        if let Some(items) = site.json.as_array() {
            return items.iter().map(|item| self.copy(site.child(item))).collect();
        }
        let Written::Object(written) = &site.json.value else { return as_written(site.json) };
        let mut members = Map::new();
        for member in written {
            let value = match self.reference(site, member) {
                Some(reference) => reference.into(),
                None => self.copy(site.child(&member.value)),
            };
            members.insert(member.key.to_string(), value);
        }
        let is_resource = site.document().index.resource_at.contains_key(&address(site.json));
        if is_resource && self.enclosing((site.document_number(), site.resource_number())) != ROOT {
            self.set_id(site, &mut members);
        }
        Value::Object(members)
    }

    /// Gives a resource its URI. Up to draft 7 an `$id` may also hold an anchor, which is kept.
    fn set_id(&self, resource: Site, members: &mut Map<String, Value>) {
        let keyword = resource.draft().id_keyword();
        let written = resource.json.get(keyword).and_then(Json::as_str).unwrap_or_default();
        let anchor = written.find('#').map_or("", |start| &written[start..]);
        let uri = &self.placements[resource.document_number()].uris[resource.resource_number()];
        set_first(members, keyword, &format!("{uri}{anchor}"));
    }

    /// Returns the resource of the document that a file's resource has become, or become a part of.
    fn enclosing(&self, resource: ResourceId) -> ResourceId {
        if self.placements[resource.0].embedding == Embedding::Merged { ROOT } else { resource }
    }

    /// Returns how a reference is spelt in the document. Returns `None` for any member that stays as it is.
    fn reference(&mut self, site: Site<'a>, member: &'a Member) -> Option<String> {
        let link = site.document().index.links.get(&address(&member.value))?;
        let written = member.value.as_str()?;
        let fragment = written.find('#').map_or("", |start| &written[start..]);
        let own = &self.placements[site.document_number()];
        if written.starts_with('#') && own.embedding != Embedding::Merged && !own.wraps_reference {
            return None;
        }
        let ((file, resource), route) = match (&link.destination, site.destination(&member.value)) {
            (Destination::MetaSchema(uri), _) if !has_scheme(written) => return Some(format!("{uri}{fragment}")),
            (Destination::MetaSchema(_), _) => return None,
            (_, Ok(destination)) => destination,
            // An external file keeps its name, although the base may have changed.
            (Destination::File(_, uri), Err(_)) if !is_local(uri) && !has_scheme(written) => {
                return Some(format!("{uri}{fragment}"));
            }
            (_, Err(_)) => return None,
        };
        let named = (file as usize, resource as usize);
        let anchors = &site.in_document(named.0).document().index.resources[named.1].dynamic_anchors;
        let is_dynamic = &*member.key != "$ref" && anchors.contains(&link.fragment);
        let fragment = if is_dynamic { link.fragment.clone() } else { self.pointer(named, &route)? };

        let target = self.enclosing(named);
        if target == self.enclosing((site.document_number(), site.resource_number())) {
            return Some(format!("#{fragment}"));
        }
        self.uses_root_uri |= target == ROOT;
        let uri = &self.placements[target.0].uris[target.1];
        Some(if fragment.is_empty() { uri.clone() } else { format!("{uri}#{fragment}") })
    }

    /// Spells a route from the top of a file as a pointer within the resource that encloses the named one.
    fn pointer(&self, (file, resource): ResourceId, route: &[usize]) -> Option<String> {
        let top = self.root.in_document(file);
        let (to_resource, within) = route.split_at(top.document().index.resources[resource].route.len());
        let start = to_resource.iter().try_fold(top.json, |json, &position| json.child(position))?;
        let pointer = pointer::spell(start, within)?;

        let placement = &self.placements[file];
        let first = within.first().and_then(|&position| start.members().get(position));
        let is_wrapped =
            placement.wraps_reference && resource == 0 && first.is_some_and(|member| asserts(&member.key, top.draft()));
        Some(match placement.embedding {
            Embedding::Merged => format!("/{}/{}{pointer}", placement.holder, placement.key),
            _ if is_wrapped => format!("/allOf/0{pointer}"),
            _ => pointer,
        })
    }
}

fn asserts(key: &str, draft: Draft) -> bool {
    Keyword::of(key, draft).is_some_and(|keyword| keyword.role == Role::Assertion)
}

/// Sets a member. A new one comes before all others but `$schema`.
fn set_first(members: &mut Map<String, Value>, key: &str, text: &str) {
    match members.get_mut(key) {
        Some(value) => *value = text.into(),
        None => {
            let position = usize::from(members.keys().next().is_some_and(|first| first == "$schema"));
            members.shift_insert(position, key.into(), text.into());
        }
    }
}

/// Converts a node, and keeps the spelling of its numbers.
fn as_written(json: &Json) -> Value {
    match &json.value {
        Written::Number(text) if let Ok(number) = text.parse() => Value::Number(number),
        Written::Array(items) => items.iter().map(as_written).collect(),
        Written::Object(members) => members.iter().map(|member| (&*member.key, as_written(&member.value))).collect(),
        _ => validator::value(json),
    }
}
