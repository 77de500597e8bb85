//! Parses and indexes one document: its tree, the resources and anchors in it, and where each reference leads.

use super::keywords::{Draft, Keyword, Role, Shape};
use super::{SYNTAXES, inference, meta, rules};
use crate::format::{Export, Parsed, Reference, Target, syntax};
use crate::model::json::{Json, Member, Value};
use crate::model::words::shorten;
use crate::model::{Finding, HashMap, Source};
use anyhow::Result;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use std::sync::{Arc, OnceLock};

/// The base of a file without an absolute `$id`. It is deep, so that `../` has somewhere to go.
pub const LOCAL_PATH: &str = "/_/_/_/_/_/_/_/_/_/_/_/_/_/_/_/_/schema";
const LOCAL_ORIGIN: &str = "schemactl://file";
const NOT_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}')
    .add(b'[')
    .add(b']');
/// Past this many members, an object gets an index.
const SMALL_OBJECT: usize = 64;

/// Identifies a node for as long as its document lives.
pub type Address = usize;

pub fn address(json: &Json) -> Address {
    std::ptr::from_ref(json).addr()
}

/// The way to a node: at each level, the position of the member or item.
pub type Route = Vec<usize>;

pub struct JsonDocument {
    pub source: Arc<Source>,
    pub root: Box<Json>,
    pub index: Index,
    /// The same tree, indexed as each draft reads it. Many bundles may need one.
    in_drafts: [OnceLock<Arc<Indexed>>; Draft::ALL.len()],
}

/// A document, and the other files that it refers to.
pub struct Indexed {
    pub document: Arc<JsonDocument>,
    pub references: Vec<Reference>,
}

#[derive(Default)]
pub struct Index {
    /// The root comes first.
    pub resources: Vec<Resource>,
    pub resource_at: HashMap<Address, usize>,
    /// The first resource with each URI.
    pub resource_named: HashMap<String, usize>,
    /// About how many schemas the file holds.
    pub size: usize,
    /// By the address of the reference's string.
    pub links: HashMap<Address, Link>,
    /// The subschemas that name a draft without being a resource. Validators heed that.
    pub draft_at: HashMap<Address, Draft>,
    /// The value of each `$defs` and `definitions`.
    pub definition_holders: Vec<Route>,
    /// The objects and arrays under a schema's unknown keys, such as `components`.
    pub unknown_values: Vec<Route>,
    members: HashMap<Address, HashMap<Box<str>, usize>>,
}

/// A schema with a URI of its own.
pub struct Resource {
    pub uri: String,
    /// What other files can call it.
    pub id: Option<String>,
    pub draft: Draft,
    /// By its own `$schema`, or by that of a resource around it.
    pub stated_draft: Option<Draft>,
    pub route: Route,
    pub anchors: HashMap<String, Route>,
    /// `$recursiveAnchor` counts as the empty name.
    pub dynamic_anchors: Vec<String>,
}

pub struct Link {
    pub destination: Destination,
    /// The part after `#`, percent-decoded.
    pub fragment: String,
}

pub enum Destination {
    Resource(usize),
    /// The index of the document's reference, and the URI.
    File(usize, String),
    MetaSchema(&'static str),
}

impl JsonDocument {
    /// Returns an object's member and its position, by the index if the object is large.
    pub fn member<'a>(&self, object: &'a Json, key: &str) -> Option<(usize, &'a Member)> {
        let members = object.members();
        let index = (members.len() > SMALL_OBJECT).then(|| self.index.members.get(&address(object)));
        let position = match index.flatten() {
            Some(positions) => *positions.get(key)?,
            None => members.iter().position(|member| &*member.key == key)?,
        };
        Some((position, &members[position]))
    }

    /// Returns the document as a draft reads it, which may have other resources and references. Returns `None` if it
    /// has no unknown `$schema`, or is read as that one already.
    pub fn in_draft(&self, draft: Draft) -> Option<&Indexed> {
        let root = &self.index.resources[0];
        if self.root.get("$schema").is_none() || root.stated_draft.is_some() || root.draft == draft {
            return None;
        }
        let build = || Arc::new(index_tree(&self.source, Json::clone(&self.root), Some(draft)));
        Some(self.in_drafts[draft as usize].get_or_init(build))
    }
}

pub fn parse(source: &Arc<Source>) -> Result<Parsed> {
    let text = syntax::read(source, SYNTAXES)?;
    let errors =
        text.errors.into_iter().map(|(span, message)| Finding::new(&rules::SYNTAX, message).at(source.at(span)));
    let repeats = text.duplicate_keys.into_iter().map(|(span, key)| {
        let message = format!("`{}` is given twice; the last one counts", shorten(&key, 100));
        Finding::new(&rules::DUPLICATE_KEY, message).at(source.at(span))
    });
    let findings = errors.chain(repeats).collect();
    let parsed = text.root.map(|root| parse_node(source, root)).unwrap_or_default();
    Ok(Parsed { findings, ..parsed })
}

/// Indexes a tree whose spans are in `source`. It may be a whole file, or a node of another format's file.
pub fn parse_node(source: &Arc<Source>, root: Json) -> Parsed {
    let Indexed { document, references } = index_tree(source, root, None);
    let resources = document.index.resources.iter().enumerate();
    let exports =
        resources.filter_map(|(position, resource)| Some(Export { name: resource.id.clone()?, nested: position > 0 }));
    Parsed { exports: exports.collect(), references, model: Some(document), ..Parsed::default() }
}

/// Indexes a tree. Unless it names a draft, it is read as `assumed_draft`, or else as its keywords suggest.
fn index_tree(source: &Arc<Source>, root: Json, assumed_draft: Option<Draft>) -> Indexed {
    let root = Box::new(root);
    let mut scanner = Scanner { index: Index::default(), route: Vec::new(), uses: Vec::new(), assumed_draft };
    scanner.schema(&root, None, Under::KnownKeywords);
    let Scanner { mut index, uses, .. } = scanner;
    let mut references = References::default();
    for (json, resource) in uses {
        let link = link(&index, json, resource, &mut references);
        index.links.insert(address(json), link);
    }
    let document = JsonDocument { source: Arc::clone(source), root, index, in_drafts: Default::default() };
    Indexed { document: Arc::new(document), references: references.listed }
}

/// The other files that a file refers to, each once.
#[derive(Default)]
struct References {
    listed: Vec<Reference>,
    position_of: HashMap<String, usize>,
}

/// Resolves a reference's string from within a resource, and lists the file that it names if that is another.
fn link(index: &Index, json: &Json, resource: usize, references: &mut References) -> Link {
    let written = json.as_str().unwrap_or_default();
    let (location, fragment) = written.split_once('#').unwrap_or((written, ""));
    let fragment = percent_decode_str(fragment).decode_utf8_lossy().into_owned();
    if location.is_empty() {
        return Link { destination: Destination::Resource(resource), fragment };
    }
    let uri = resolve(&index.resources[resource].uri, location);
    if let Some(&own) = index.resource_named.get(&uri) {
        return Link { destination: Destination::Resource(own), fragment };
    }
    if let Some(known) = meta::known_as(&uri) {
        return Link { destination: Destination::MetaSchema(known), fragment };
    }
    let declared = if is_local(&uri) { location } else { &uri };
    // The same words can mean another file inside an embedded resource.
    let name = if resource == 0 { location } else { declared };
    let position = *references.position_of.entry(name.into()).or_insert_with(|| {
        let is_relative = !location.starts_with('/') && !has_scheme(location);
        let file = is_relative.then(|| Target::Relative(percent_decode_str(location).decode_utf8_lossy().into_owned()));
        let absolute = [location, declared].into_iter().find(|uri| has_scheme(uri));
        let absolute =
            absolute.or(Some(location).filter(|path| path.starts_with('/'))).map(|uri| Target::Uri(uri.into()));
        let targets = file.into_iter().chain([Target::Declared(declared.into())]).chain(absolute).collect();
        // One reference serves every fragment of the file, so each link keeps its own.
        references.listed.push(Reference::new(name.into(), json.span, targets));
        references.listed.len() - 1
    });
    Link { destination: Destination::File(position, uri), fragment }
}

pub fn has_scheme(reference: &str) -> bool {
    reference.split(['/', '#']).next().is_some_and(|first| first.contains(':'))
}

/// Percent-encodes what a URI may not hold, since people write spaces and other scripts into references as they are.
pub fn escape(reference: &str) -> String {
    utf8_percent_encode(reference, NOT_IN_URIS).to_string()
}

/// Returns whether a URI rests on no absolute `$id`, and so means nothing outside its file.
pub fn is_local(uri: &str) -> bool {
    uri.starts_with(LOCAL_ORIGIN)
}

/// Returns the URI of a file without an `$id`.
pub fn local_uri() -> String {
    [LOCAL_ORIGIN, LOCAL_PATH].concat()
}

pub fn resolve(base: &str, reference: &str) -> String {
    let resolved = jsonschema::uri::from_str(base)
        .and_then(|base| jsonschema::uri::resolve_against(&base.borrow(), &escape(reference)));
    resolved.map_or_else(|_| reference.to_owned(), |uri| uri.as_str().to_owned())
}

/// Whether a node is known to be a schema.
#[derive(Clone, Copy, PartialEq)]
enum Under {
    KnownKeywords,
    /// It may be data, or a schema that a pointer leads to.
    UnknownKeyword,
}

/// Builds a document's index.
struct Scanner<'a> {
    index: Index,
    route: Route,
    /// Each reference's string, and the resource that it is in.
    uses: Vec<(&'a Json, usize)>,
    assumed_draft: Option<Draft>,
}

impl<'a> Scanner<'a> {
    /// Indexes a schema and all within it. It also goes through unknown keywords, since a pointer may lead there; but
    /// no `$id` counts in them.
    fn schema(&mut self, json: &'a Json, outer: Option<usize>, under: Under) {
        let is_known = under == Under::KnownKeywords;
        self.index.size += 1;
        let resource = match outer {
            Some(outer) if !is_known => outer,
            _ => self.identify(json, outer),
        };
        if let Some(draft) = json.get("$schema").and_then(Json::as_str).and_then(Draft::named)
            && !self.index.resource_at.contains_key(&address(json))
        {
            self.index.draft_at.insert(address(json), draft);
        }
        self.children(json, |scanner, key, value| match key.and_then(Keyword::of_any_draft) {
            Some(keyword) if keyword.is_reference() && value.as_str().is_some() => scanner.uses.push((value, resource)),
            Some(keyword) if keyword.is_map() || keyword.shape == Shape::Schemas => {
                if is_known && keyword.role == Role::Structure {
                    scanner.index.definition_holders.push(scanner.route.clone());
                }
                scanner.children(value, |scanner, _, inner| scanner.schema(inner, Some(resource), under));
            }
            Some(Keyword { shape: Shape::Schema | Shape::SchemaOrBoolean | Shape::SchemaOrSchemas, .. }) => {
                scanner.schema(value, Some(resource), under)
            }
            Some(_) if is_known => {}
            _ => {
                if is_known && key.is_some() && value.child(0).is_some() {
                    scanner.index.unknown_values.push(scanner.route.clone());
                }
                // An array's items stand where the array does.
                let under = if key.is_some() { Under::UnknownKeyword } else { under };
                scanner.schema(value, Some(resource), under);
            }
        });
    }

    fn children(&mut self, json: &'a Json, mut each: impl FnMut(&mut Self, Option<&'a str>, &'a Json)) {
        let members = json.members();
        if members.len() > SMALL_OBJECT {
            self.index
                .members
                .insert(address(json), members.iter().map(|member| member.key.clone()).zip(0..).collect());
        }
        let items = json.as_array().unwrap_or_default().iter().map(|item| (None, item));
        for (position, (key, value)) in
            members.iter().map(|member| (Some(&*member.key), &member.value)).chain(items).enumerate()
        {
            self.route.push(position);
            each(self, key, value);
            self.route.pop();
        }
    }

    /// Notes the schema's `$id` and anchors, and returns the resource that it is in.
    fn identify(&mut self, json: &Json, outer: Option<usize>) -> usize {
        let text = |key| json.get(key).and_then(Json::as_str);
        let may_identify = |member: &Member| member.key.starts_with('$') || &*member.key == "id";
        if let Some(outer) = outer
            && !json.members().iter().any(may_identify)
        {
            return outer;
        }
        let around = outer.map(|outer| &self.index.resources[outer]);
        let named = text("$schema").and_then(Draft::named);
        let stated_draft = named.or(around.and_then(|around| around.stated_draft));
        let draft = named.or(around.map(|around| around.draft)).or(self.assumed_draft);
        let draft = draft.unwrap_or_else(|| inference::draft_of(json));
        // Validators differ on a root that has both `$id` and `$ref`; people expect the `$id` to count.
        let heeds_id = outer.is_none() || !draft.ignores_siblings(json);
        let id = if heeds_id { text(draft.id_keyword()).unwrap_or_default() } else { "" };
        let (location, anchor) = id.split_once('#').unwrap_or((id, ""));
        let mut resource = outer.unwrap_or(0);
        if outer.is_none() || !location.is_empty() {
            let base = around.map_or_else(local_uri, |around| around.uri.clone());
            let uri = if location.is_empty() { base } else { resolve(&base, location) };
            let id = (!location.is_empty()).then(|| if is_local(&uri) { location.to_owned() } else { uri.clone() });
            resource = self.index.resources.len();
            self.index.resource_named.entry(uri.clone()).or_insert(resource);
            self.index.resources.push(Resource {
                uri,
                id,
                draft,
                stated_draft,
                route: self.route.clone(),
                anchors: HashMap::default(),
                dynamic_anchors: Vec::new(),
            });
            self.index.resource_at.insert(address(json), resource);
        }
        let own = &mut self.index.resources[resource];
        let is_recursive = own.draft == Draft::V2019
            && own.route == self.route
            && json.get("$recursiveAnchor").is_some_and(|flag| matches!(flag.value, Value::Bool(true)));
        let dynamic = if own.draft == Draft::V2020 { text("$dynamicAnchor") } else { is_recursive.then_some("") };
        if let Some(name) = dynamic {
            own.dynamic_anchors.push(name.to_owned());
        }
        let declared = if own.draft >= Draft::V2019 { text("$anchor") } else { None };
        for name in [Some(anchor), declared, dynamic].into_iter().flatten() {
            own.anchors.entry(name.to_owned()).or_insert_with(|| self.route.clone());
        }
        resource
    }
}
