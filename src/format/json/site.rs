//! A schema within its bundle, and moving from there to subschemas and along references.

use super::document::{Address, Destination, JsonDocument, Resource, Route, address};
use super::keywords::{Draft, Keyword, Role};
use super::meta;
use crate::model::json::{Json, Member, Value};
use crate::model::{HashMap, HashSet, Place, Span};
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct JsonSchema {
    /// The root first. Each document has, for each of its references, the index of the one that it leads to.
    pub documents: Vec<(Arc<JsonDocument>, Vec<Option<usize>>)>,
    /// The meta-schemas in use, which come last among the documents.
    pub meta_schemas: HashMap<&'static str, usize>,
    /// The values of keywords that validation refused. Only an earlier version is compared with any.
    pub faulty: HashSet<Address>,
}

/// A document and a resource in it.
type Home = (u32, u32);

/// The resources entered so far that brought a new dynamic anchor, the outermost first.
type Scope = [Option<Home>; 4];

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub schema: &'a JsonSchema,
    pub json: &'a Json,
    home: Home,
    scope: Scope,
}

/// Sites with the same key mean the same.
pub type SiteKey = (usize, Address, Scope);

pub enum Unresolved<'a> {
    /// The reference at this index of the document found no file.
    File(usize),
    Fragment(&'a str),
    /// It depends on more dynamic scopes than are tracked.
    Dynamic,
}

impl JsonSchema {
    pub fn new(mut documents: Vec<(Arc<JsonDocument>, Vec<Option<usize>>)>) -> Self {
        let mut meta_schemas = HashMap::default();
        let mut next = 0;
        while let Some(document) = documents.get(next).map(|(document, _)| Arc::clone(document)) {
            next += 1;
            let wanted = document.index.links.values().filter_map(|link| match link.destination {
                Destination::MetaSchema(uri) if !meta_schemas.contains_key(uri) => Some(uri),
                _ => None,
            });
            for uri in wanted.collect::<BTreeSet<_>>() {
                if let Some(loaded) = meta::load(uri) {
                    meta_schemas.insert(uri, documents.len());
                    documents.push((loaded, Vec::new()));
                }
            }
        }
        Self { documents, meta_schemas, faulty: HashSet::default() }
    }

    pub fn root(&self) -> Site<'_> {
        Site { schema: self, json: &self.documents[0].0.root, home: (0, 0), scope: Scope::default() }.entered()
    }
}

impl<'a> Site<'a> {
    pub fn key(&self) -> SiteKey {
        (std::ptr::from_ref(self.schema).addr(), address(self.json), self.scope)
    }

    pub fn document_number(&self) -> usize {
        self.home.0 as usize
    }

    pub fn document(&self) -> &'a JsonDocument {
        &self.schema.documents[self.document_number()].0
    }

    fn resource_of(&self, (document, resource): Home) -> &'a Resource {
        &self.schema.documents[document as usize].0.index.resources[resource as usize]
    }

    pub fn resource(&self) -> &'a Resource {
        self.resource_of(self.home)
    }

    pub fn draft(&self) -> Draft {
        self.resource().draft
    }

    pub fn at(&self, span: Span) -> Place {
        self.document().source.at(span)
    }

    pub fn as_flag(&self) -> Option<bool> {
        match self.json.value {
            Value::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    /// The keywords that its draft heeds.
    pub fn keywords(self) -> impl Iterator<Item = (&'static Keyword, &'a Member)> {
        let (draft, only_ref) = (self.draft(), self.draft().ignores_siblings(self.json));
        let known =
            self.json.members().iter().filter_map(move |member| Some((Keyword::of(&member.key, draft)?, member)));
        known.filter(move |(keyword, _)| !only_ref || keyword.name == "$ref" || keyword.role != Role::Assertion)
    }

    pub fn is_faulty(&self, value: &Json) -> bool {
        !self.schema.faulty.is_empty() && self.schema.faulty.contains(&address(value))
    }

    /// An assertion's member, if it is heeded and well formed.
    pub fn member(&self, name: &str) -> Option<&'a Member> {
        let member = self.json.member(name)?;
        let is_heeded =
            Keyword::of(name, self.draft()).is_some() && (name == "$ref" || !self.draft().ignores_siblings(self.json));
        (is_heeded && !self.is_faulty(&member.value)).then_some(member)
    }

    pub fn value(&self, name: &str) -> Option<&'a Json> {
        self.member(name).map(|member| &member.value)
    }

    /// The subschema under a keyword.
    pub fn under(&self, name: &str) -> Option<Self> {
        self.value(name).map(|json| self.child(json))
    }

    /// The entries of a keyword whose value is a map.
    pub fn entries(&self, name: &str) -> &'a [Member] {
        self.value(name).map_or(&[], Json::members)
    }

    pub fn property(&self, name: &str) -> Option<&'a Member> {
        Some(self.document().member(self.value("properties")?, name)?.1)
    }

    /// The schemas for an array's first items, and the one for the rest, in any draft's spelling.
    pub fn tuple(&self) -> (&'a [Json], Option<Self>) {
        match self.value("items").and_then(Json::as_array) {
            Some(prefix) => (prefix, self.under("additionalItems")),
            None => (self.value("prefixItems").and_then(Json::as_array).unwrap_or_default(), self.under("items")),
        }
    }

    pub fn child(&self, json: &'a Json) -> Self {
        let index = &self.document().index;
        match index.resource_at.get(&address(json)).filter(|_| index.resources.len() > 1) {
            Some(&resource) => Self { json, home: (self.home.0, resource as u32), ..*self }.entered(),
            None => Self { json, ..*self },
        }
    }

    fn entered(mut self) -> Self {
        let is_new = self.resource().dynamic_anchors.iter().any(|name| self.outermost_with(name).is_none());
        if let Some(free) = self.scope.iter_mut().find(|slot| slot.is_none()).filter(|_| is_new) {
            *free = Some(self.home);
        }
        self
    }

    fn outermost_with(&self, anchor: &str) -> Option<Home> {
        self.scope
            .into_iter()
            .flatten()
            .find(|&home| self.resource_of(home).dynamic_anchors.iter().any(|name| name == anchor))
    }

    /// Where the string of a reference keyword leads.
    pub fn follow(&self, member: &'a Member) -> Result<Self, Unresolved<'a>> {
        let (mut home, mut route) = self.destination(&member.value)?;
        let fragment = self.document().index.links.get(&address(&member.value)).map_or("", |link| &link.fragment);
        if &*member.key != "$ref" && self.resource_of(home).dynamic_anchors.iter().any(|name| name == fragment) {
            match self.outermost_with(fragment) {
                Some(outermost) => (home, route) = (outermost, self.resource_of(outermost).anchors[fragment].clone()),
                None if self.scope.iter().all(Option::is_some) => return Err(Unresolved::Dynamic),
                None => {}
            }
        }
        let document = &self.schema.documents[home.0 as usize].0;
        let (mut json, mut resource) = (&*document.root, 0);
        for position in route {
            json = json.child(position).ok_or(Unresolved::Fragment(fragment))?;
            resource = document.index.resource_at.get(&address(json)).copied().unwrap_or(resource);
        }
        Ok(Self { json, home: (home.0, resource as u32), ..*self }.entered())
    }

    /// The resource that a reference names, and the route to its target from that document's root.
    pub fn destination(&self, reference: &'a Json) -> Result<(Home, Route), Unresolved<'a>> {
        let link = self.document().index.links.get(&address(reference)).ok_or(Unresolved::Fragment(""))?;
        let home = match &link.destination {
            Destination::Resource(resource) => (self.home.0, *resource as u32),
            Destination::MetaSchema(uri) => {
                (*self.schema.meta_schemas.get(uri).ok_or(Unresolved::Fragment(""))? as u32, 0)
            }
            Destination::File(index, uri) => {
                let document =
                    self.schema.documents[self.document_number()].1[*index].ok_or(Unresolved::File(*index))?;
                let resources = &self.schema.documents[document].0.index.resources;
                (document as u32, resources.iter().position(|resource| resource.uri == *uri).unwrap_or(0) as u32)
            }
        };
        let route = locate(&self.schema.documents[home.0 as usize].0, self.resource_of(home), &link.fragment);
        Ok((home, route.ok_or(Unresolved::Fragment(&link.fragment))?))
    }

    /// The same bundle, seen from another document's root.
    pub fn in_document(&self, number: usize) -> Self {
        Self { json: &self.schema.documents[number].0.root, home: (number as u32, 0), ..*self }
    }
}

fn locate(document: &JsonDocument, resource: &Resource, fragment: &str) -> Option<Route> {
    if !fragment.is_empty() && !fragment.starts_with('/') {
        return resource.anchors.get(fragment).cloned();
    }
    let mut route = resource.route.clone();
    let mut json = route.iter().try_fold(&*document.root, |json, &position| json.child(position))?;
    for token in fragment.split('/').skip(1) {
        let position = match json.as_array() {
            Some(_) => token.parse().ok()?,
            None => document.member(json, &token.replace("~1", "/").replace("~0", "~"))?.0,
        };
        json = json.child(position)?;
        route.push(position);
    }
    Some(route)
}
