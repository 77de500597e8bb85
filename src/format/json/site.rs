//! A linked schema, and a cursor that moves through it to subschemas and along references.

use super::document::{Address, Destination, JsonDocument, Resource, Route, address};
use super::keywords::{Draft, Keyword, Role};
use super::meta;
use super::pointer::locate;
use crate::format::Missing;
use crate::model::json::{Json, Member, Value};
use crate::model::{HashMap, HashSet, Location, Source, Span};
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone)]
pub struct JsonSchema {
    /// The root first. Each document has a link for each of its references.
    pub documents: Vec<(Arc<JsonDocument>, Vec<FileLink>)>,
    /// The schemas of the first document that were validated, and that a comparison may start at. There is at least
    /// one.
    pub roots: Vec<Route>,
    /// The meta-schemas in use, which come last among the documents.
    pub meta_schemas: HashMap<&'static str, usize>,
    /// The values of keywords whose meaning is not known: the malformed ones, and references that lead nowhere.
    pub faulty: HashSet<Address>,
    /// The values that stand where a schema must, and are none.
    pub non_schemas: HashSet<Address>,
    /// For each file, a URI that is the same in every version. They are known only if it has unknown parts.
    pub origins: Vec<String>,
    /// The keywords that look like constraints and have no effect, by the address of their value.
    pub ignored: HashMap<Address, Box<str>>,
}

/// Where a reference to another file leads.
#[derive(Clone)]
pub enum FileLink {
    /// An index into the schema's documents.
    Found(usize),
    /// The file's own errors say why it cannot be read.
    Unreadable(Arc<Source>),
    Missing(Missing),
}

/// The index of a document, and that of a resource in it.
type ResourceId = (u32, u32);

/// The resources entered so far that brought a new dynamic anchor, the outermost first.
type Scope = [Option<ResourceId>; 4];

/// One schema, with what its meaning depends on: its bundle, its resource, its dynamic scope and its draft.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub schema: &'a JsonSchema,
    pub json: &'a Json,
    resource_id: ResourceId,
    scope: Scope,
    /// The draft named by a subschema around it that is no resource.
    own_draft: Option<Draft>,
}

/// Sites with the same key mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteKey {
    json: Address,
    bundle: usize,
    scope: Scope,
}

/// The address alone nearly always tells keys apart.
impl Hash for SiteKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.json.hash(state);
        for resource_id in self.scope.iter().map_while(Option::as_ref) {
            resource_id.hash(state);
        }
    }
}

/// Why a reference leads nowhere.
pub enum Unresolved<'a> {
    /// Its file is missing, or cannot be read.
    File(&'a FileLink),
    Fragment(&'a str),
    /// It depends on more dynamic scopes than are tracked.
    Dynamic,
}

impl JsonSchema {
    pub fn new(mut documents: Vec<(Arc<JsonDocument>, Vec<FileLink>)>) -> Self {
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
        Self {
            documents,
            roots: vec![Route::new()],
            meta_schemas,
            faulty: HashSet::default(),
            non_schemas: HashSet::default(),
            origins: Vec::new(),
            ignored: HashMap::default(),
        }
    }

    /// Returns how many of its documents are the bundle's own.
    pub fn file_count(&self) -> usize {
        self.documents.len() - self.meta_schemas.len()
    }

    pub fn has_unknown_parts(&self) -> bool {
        !self.faulty.is_empty() || !self.non_schemas.is_empty()
    }

    /// Returns about how many schemas its files hold.
    pub fn size(&self) -> usize {
        self.documents.iter().map(|(document, _)| document.index.size).sum()
    }

    /// Returns the capacity to give a table of its schemas. It is capped, since only a little of a large file may be in
    /// use.
    pub fn capacity(&self) -> usize {
        self.size().min(1000)
    }

    /// Returns the first root, which is the whole document unless fragments were linked.
    pub fn root(&self) -> Site<'_> {
        self.site_at(&self.roots[0])
    }

    /// Returns the schema at the end of a route through the first document.
    pub fn site_at(&self, route: &[usize]) -> Site<'_> {
        let json = &self.documents[0].0.root;
        let top = Site { schema: self, json, resource_id: (0, 0), scope: Scope::default(), own_draft: None }
            .with_resource_in_scope();
        route.iter().fold(top, |site, &position| site.json.child(position).map_or(site, |json| site.child(json)))
    }

    /// Returns the route to a JSON pointer or an anchor of the first document.
    pub fn route_to(&self, fragment: &str) -> Option<Route> {
        let document = &self.documents[0].0;
        locate(document, &document.index.resources[0], fragment)
    }
}

impl<'a> Site<'a> {
    pub fn key(&self) -> SiteKey {
        SiteKey { json: address(self.json), bundle: std::ptr::from_ref(self.schema).addr(), scope: self.scope }
    }

    pub fn is_whole_document(&self) -> bool {
        std::ptr::eq(self.json, &*self.document().root)
    }

    pub fn document_number(&self) -> usize {
        self.resource_id.0 as usize
    }

    pub fn document(&self) -> &'a JsonDocument {
        &self.schema.documents[self.document_number()].0
    }

    pub fn resource_number(&self) -> usize {
        self.resource_id.1 as usize
    }

    fn resource_of(&self, (document, resource): ResourceId) -> &'a Resource {
        &self.schema.documents[document as usize].0.index.resources[resource as usize]
    }

    pub fn resource(&self) -> &'a Resource {
        self.resource_of(self.resource_id)
    }

    pub fn draft(&self) -> Draft {
        self.own_draft.unwrap_or_else(|| self.resource().draft)
    }

    pub fn at(&self, span: Span) -> Location {
        self.document().source.at(span)
    }

    /// Returns the value of a schema that is `true` or `false`.
    pub fn as_boolean(&self) -> Option<bool> {
        match self.json.value {
            Value::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    /// Returns the keywords that have an effect in its draft.
    pub fn keywords(self) -> impl Iterator<Item = (&'static Keyword, &'a Member)> {
        let draft = self.draft();
        let only_ref = self.draft().ignores_siblings(self.json);
        let known =
            self.json.members().iter().filter_map(move |member| Some((Keyword::of(&member.key, draft)?, member)));
        known.filter(move |(keyword, _)| !only_ref || keyword.name == "$ref" || keyword.role != Role::Assertion)
    }

    /// Returns the keywords in effect that bear on which instances are valid.
    pub fn assertions(self) -> impl Iterator<Item = (&'static Keyword, &'a Member)> {
        self.keywords().filter(|(keyword, _)| keyword.role == Role::Assertion)
    }

    /// Returns the schemas that one of its keywords holds or refers to.
    pub fn inner(self, keyword: &Keyword, member: &'a Member) -> impl Iterator<Item = Self> + use<'a> {
        let target = if keyword.is_reference() { self.follow(member).ok() } else { None };
        keyword.subschemas(&member.value).map(move |json| self.child(json)).chain(target)
    }

    /// Returns the entries of `$defs` and `definitions`. Before 2019-09, `$defs` is no keyword.
    pub fn definitions(self) -> impl Iterator<Item = &'a Member> {
        let holders = self.keywords().filter(|(keyword, _)| matches!(keyword.name, "$defs" | "definitions"));
        holders.flat_map(|(_, member)| member.value.members())
    }

    /// Returns the schemas under a keyword whose value is a list.
    pub fn listed(self, name: &str) -> Vec<Self> {
        self.value(name).and_then(Json::as_array).unwrap_or_default().iter().map(|json| self.child(json)).collect()
    }

    /// Returns the schema for an array's item at a position.
    pub fn item(&self, position: usize) -> Option<Self> {
        let (prefix, rest) = self.tuple();
        prefix.get(position).map(|json| self.child(json)).or(rest)
    }

    pub fn is_faulty(&self, value: &Json) -> bool {
        !self.schema.faulty.is_empty() && self.schema.faulty.contains(&address(value))
    }

    pub fn is_no_schema(&self) -> bool {
        !matches!(self.json.value, Value::Object(_) | Value::Bool(_))
    }

    /// Returns the reference keywords at any depth, each with the schema that has it.
    pub fn references_within(self) -> Vec<(Self, &'a Member)> {
        let mut found = Vec::new();
        let mut pending = vec![self];
        while let Some(site) = pending.pop() {
            pending.extend(site.json.as_array().unwrap_or_default().iter().map(|item| site.child(item)));
            for member in site.json.members() {
                if site.document().index.links.contains_key(&address(&member.value)) {
                    found.push((site, member));
                } else {
                    pending.push(site.child(&member.value));
                }
            }
        }
        found
    }

    /// Returns the schemas that the references at any depth lead to.
    pub fn targets_within(self) -> Vec<Self> {
        self.references_within().into_iter().filter_map(|(holder, member)| holder.follow(member).ok()).collect()
    }

    pub fn is_ignored(&self, member: &Member) -> bool {
        self.schema.ignored.contains_key(&address(&member.value))
    }

    /// Returns an assertion's member, if it is in effect and well formed.
    pub fn member(&self, name: &str) -> Option<&'a Member> {
        let member = self.json.member(name)?;
        let is_heeded =
            Keyword::of(name, self.draft()).is_some() && (name == "$ref" || !self.draft().ignores_siblings(self.json));
        (is_heeded && !self.is_faulty(&member.value)).then_some(member)
    }

    pub fn value(&self, name: &str) -> Option<&'a Json> {
        self.member(name).map(|member| &member.value)
    }

    /// Returns the subschema under a keyword.
    pub fn under(&self, name: &str) -> Option<Self> {
        self.value(name).map(|json| self.child(json))
    }

    /// Returns the entries of a keyword whose value is a map.
    pub fn entries(&self, name: &str) -> &'a [Member] {
        self.value(name).map_or(&[], Json::members)
    }

    pub fn property(&self, name: &str) -> Option<&'a Member> {
        Some(self.document().member(self.value("properties")?, name)?.1)
    }

    /// Returns the schemas for an array's first items, and the one for the rest, in any draft's spelling.
    pub fn tuple(&self) -> (&'a [Json], Option<Self>) {
        match self.value("items").and_then(Json::as_array) {
            Some(prefix) => (prefix, self.under("additionalItems")),
            None => (self.value("prefixItems").and_then(Json::as_array).unwrap_or_default(), self.under("items")),
        }
    }

    pub fn child(&self, json: &'a Json) -> Self {
        let index = &self.document().index;
        match (index.resources.len() > 1).then(|| index.resource_at.get(&address(json))).flatten() {
            Some(&resource) => {
                Self { json, resource_id: (self.resource_id.0, resource as u32), own_draft: None, ..*self }
                    .with_resource_in_scope()
            }
            None if index.draft_at.is_empty() => Self { json, ..*self },
            None => Self { json, own_draft: index.draft_at.get(&address(json)).copied().or(self.own_draft), ..*self },
        }
    }

    /// Adds its resource to the dynamic scope, if that brings a new dynamic anchor.
    fn with_resource_in_scope(mut self) -> Self {
        let is_new = self.resource().dynamic_anchors.iter().any(|name| self.outermost_with(name).is_none());
        if is_new && let Some(free) = self.scope.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(self.resource_id);
        }
        self
    }

    fn outermost_with(&self, anchor: &str) -> Option<ResourceId> {
        self.scope
            .into_iter()
            .flatten()
            .find(|&resource_id| self.resource_of(resource_id).dynamic_anchors.iter().any(|name| name == anchor))
    }

    /// Returns the schema that a reference keyword leads to.
    pub fn follow(&self, member: &'a Member) -> Result<Self, Unresolved<'a>> {
        let (mut resource_id, mut route) = self.destination(&member.value)?;
        let fragment = self.document().index.links.get(&address(&member.value)).map_or("", |link| &link.fragment);
        if &*member.key != "$ref" && self.resource_of(resource_id).dynamic_anchors.iter().any(|name| name == fragment) {
            match self.outermost_with(fragment) {
                Some(outermost) => {
                    resource_id = outermost;
                    route = self.resource_of(outermost).anchors[fragment].clone();
                }
                None if self.scope.iter().all(Option::is_some) => return Err(Unresolved::Dynamic),
                None => {}
            }
        }
        let document = &self.schema.documents[resource_id.0 as usize].0;
        let mut json = &*document.root;
        let mut resource = 0;
        let mut own_draft = None;
        for position in route {
            json = json.child(position).ok_or(Unresolved::Fragment(fragment))?;
            if let Some(&inner) = document.index.resource_at.get(&address(json)) {
                resource = inner;
                own_draft = None;
            }
            own_draft = document.index.draft_at.get(&address(json)).copied().or(own_draft);
        }
        Ok(Self { json, resource_id: (resource_id.0, resource as u32), own_draft, ..*self }.with_resource_in_scope())
    }

    /// Returns the resource that a reference names, and the route to its target from that document's root.
    pub fn destination(&self, reference: &'a Json) -> Result<(ResourceId, Route), Unresolved<'a>> {
        let link = self.document().index.links.get(&address(reference)).ok_or(Unresolved::Fragment(""))?;
        let resource_id = match &link.destination {
            Destination::Resource(resource) => (self.resource_id.0, *resource as u32),
            Destination::MetaSchema(uri) => {
                (*self.schema.meta_schemas.get(uri).ok_or(Unresolved::Fragment(""))? as u32, 0)
            }
            Destination::File(index, uri) => {
                let file = &self.schema.documents[self.document_number()].1[*index];
                let &FileLink::Found(document) = file else { return Err(Unresolved::File(file)) };
                let resource = self.schema.documents[document].0.index.resource_named.get(uri);
                (document as u32, resource.map_or(0, |resource| *resource as u32))
            }
        };
        let route =
            locate(&self.schema.documents[resource_id.0 as usize].0, self.resource_of(resource_id), &link.fragment);
        Ok((resource_id, route.ok_or(Unresolved::Fragment(&link.fragment))?))
    }

    /// Returns the root of another document of the same bundle.
    pub fn in_document(&self, number: usize) -> Self {
        Self { json: &self.schema.documents[number].0.root, resource_id: (number as u32, 0), own_draft: None, ..*self }
    }
}
