//! Resolves names across a file and its includes, and holds them to the compiler's rules.

mod constants;
mod types;

use super::model::{Call, Declared, Service, ThriftSchema, Type, TypeId};
use super::rules::validity as rules;
use super::syntax::tree::{Body, Constant, Definition, File, Flavor, Method, Word, prefix};
use crate::format::{Bundle, Link, Linked};
use crate::model::words::nearest;
use crate::model::{Finding, HashMap, HashSet, MAX_DEPTH, Place, Rule, Span};
use std::sync::Arc;

/// A file's number in the bundle, and a definition's in the file.
type Site = (usize, usize);

#[derive(Default)]
struct Scope<'a> {
    includes: HashMap<&'a str, Vec<usize>>,
    /// Constants have names of their own.
    names: HashMap<(bool, &'a str), usize>,
}

struct Linker<'a> {
    files: Vec<Option<&'a File>>,
    scopes: Vec<Scope<'a>>,
    schema: ThriftSchema,
    /// `None` while it is being lowered.
    lowered: HashMap<Site, Option<Declared>>,
    /// For each type, how deep its containers nest.
    depths: Vec<usize>,
    depth: usize,
    /// A record and a slot, and the file and text of its default.
    defaults: Vec<(TypeId, usize, usize, &'a Constant)>,
    values_left: usize,
    findings: Vec<Finding>,
}

pub fn link(bundle: &Bundle) -> Linked {
    let models: Vec<_> = bundle.members.iter().map(|member| member.document.model::<File>()).collect();
    let Some(root) = models[0].clone() else { return Linked { schema: None, findings: Vec::new() } };
    let bytes: usize = bundle.members.iter().map(|member| member.document.source.text.len()).sum();
    let mut linker = Linker {
        files: models.iter().map(Option::as_deref).collect(),
        scopes: Vec::new(),
        schema: ThriftSchema {
            file: root,
            types: Vec::new(),
            services: Vec::new(),
            declared: HashMap::default(),
            included: HashMap::default(),
        },
        lowered: HashMap::default(),
        depths: Vec::new(),
        depth: 0,
        defaults: Vec::new(),
        values_left: constants::SPARE_VALUES + bytes,
        findings: Vec::new(),
    };
    linker.scopes = (0..models.len()).map(|file| linker.scope(bundle, file)).collect();
    let sites: Vec<Site> = (0..models.len())
        .flat_map(|file| (0..linker.definitions(file).len()).map(move |index| (file, index)))
        .collect();
    let direct = linker.scopes[0].includes.iter();
    let prefixes: HashMap<usize, &str> =
        direct.flat_map(|(prefix, files)| files.iter().map(|file| (*file, *prefix))).collect();
    for &site @ (file, _) in &sites {
        let Some(declared) = linker.lower(site) else { continue };
        let name = &linker.definition(site).name;
        let entry = (declared, linker.at(file, name.span));
        if file == 0 {
            linker.schema.declared.entry(name.text.clone()).or_insert(entry);
        } else if let Some(prefix) = prefixes.get(&file) {
            linker.schema.included.entry(name.text.clone()).or_default().push((prefix.to_string(), entry));
        }
    }
    sites.iter().for_each(|site| linker.fill(*site));
    linker.evaluate_all(&sites);
    Linked { schema: Some(Arc::new(linker.schema)), findings: linker.findings }
}

/// Whether includes lead from a file back to the root.
fn leads_to_root(bundle: &Bundle, start: usize) -> bool {
    let (mut pending, mut seen) = (vec![start], HashSet::default());
    while let Some(file) = pending.pop() {
        let found = |link: &Link| if let Link::Found(target) = link { Some(*target) } else { None };
        if seen.insert(file) {
            pending.extend(bundle.members[file].links.iter().filter_map(found));
        }
    }
    seen.contains(&0)
}

impl<'a> Linker<'a> {
    fn definitions(&self, file: usize) -> &'a [Definition] {
        self.files[file].map_or(&[], |file| &file.definitions)
    }

    fn definition(&self, (file, index): Site) -> &'a Definition {
        &self.definitions(file)[index]
    }

    fn at(&self, file: usize, span: Span) -> Place {
        self.files[file].map_or(&self.schema.file.source, |file| &file.source).at(span)
    }

    fn report(&mut self, rule: &'static Rule, file: usize, span: Span, message: String) {
        self.findings.push(Finding::new(rule, message).at(self.at(file, span)));
    }

    fn require_distinct(&mut self, file: usize, names: impl Iterator<Item = &'a Word>) {
        let mut seen = HashSet::default();
        for name in names.filter(|name| !seen.insert(&name.text)) {
            self.report(&rules::DUPLICATE, file, name.span, format!("`{}` is declared twice", name.text));
        }
    }

    fn scope(&mut self, bundle: &'a Bundle, file: usize) -> Scope<'a> {
        let mut scope = Scope::default();
        for (reference, link) in bundle.members[file].references() {
            let (path, span) = (&reference.name, reference.span);
            match link {
                Link::Found(target) => {
                    if file == 0 && leads_to_root(bundle, *target) {
                        self.report(&rules::INCLUDE_CYCLE, file, span, format!("{path} leads back to this file"));
                    }
                    scope.includes.entry(prefix(path)).or_default().push(*target);
                }
                Link::Missing(_) => self.report(&rules::MISSING_INCLUDE, file, span, format!("cannot find {path}")),
            }
        }
        for (index, Definition { name, body, .. }) in self.definitions(file).iter().enumerate() {
            if *scope.names.entry((matches!(body, Body::Const(..)), &name.text)).or_insert(index) != index {
                self.report(&rules::DUPLICATE, file, name.span, format!("`{}` is declared twice", name.text));
            }
        }
        scope
    }

    fn find(&self, file: usize, name: &str, is_constant: bool) -> Option<Site> {
        let within = |file: usize, name| Some((file, *self.scopes[file].names.get(&(is_constant, name))?));
        match name.rsplit_once('.') {
            Some((prefix, name)) => {
                self.scopes[file].includes.get(prefix)?.iter().rev().find_map(|file| within(*file, name))
            }
            None => within(file, name),
        }
    }

    /// What a name declares, if `pick` takes it.
    fn resolve<T>(&mut self, file: usize, name: &Word, what: &str, pick: fn(Declared) -> Option<T>) -> Option<T> {
        let site = self.find(file, &name.text, false);
        if site.is_some_and(|site| matches!(self.lowered.get(&site), Some(None))) || self.depth > MAX_DEPTH {
            let message = format!("`{}` is defined by itself, or through over {MAX_DEPTH} others", name.text);
            self.report(&rules::ENDLESS, file, name.span, message);
            return None;
        }
        let found = site.and_then(|site| self.lower(site)).and_then(pick);
        if found.is_none() {
            let own = self.definitions(file).iter().map(|definition| &*definition.name.text);
            let similar = nearest(&name.text, own.take(1000).filter(|own| *own != name.text));
            let finding = Finding::new(&rules::UNKNOWN_NAME, format!("there is no {what} `{}`", name.text));
            self.findings.push(finding.at(self.at(file, name.span)).suggest(similar));
        }
        found
    }

    /// A record is left empty, so that records may contain each other.
    fn lower(&mut self, site @ (file, _): Site) -> Option<Declared> {
        if let Some(known) = self.lowered.get(&site) {
            return *known;
        }
        let Definition { name, body, .. } = self.definition(site);
        let place = self.at(file, name.span);
        self.lowered.insert(site, None);
        self.depth += 1;
        let declared = match body {
            Body::Const(..) => None,
            Body::Typedef(target) => Some(Declared::Type(self.kind(file, target))),
            Body::Enum(symbols) => Some(Declared::Type(self.enumeration(file, name, symbols))),
            Body::Record(flavor, _) => Some(Declared::Type(self.record(name.text.clone(), *flavor, place))),
            Body::Service(parent, _) => {
                let pick = |declared| if let Declared::Service(index) = declared { Some(index) } else { None };
                let parent = parent.as_ref().and_then(|parent| self.resolve(file, parent, "service", pick));
                self.schema.services.push(Service { name: name.text.clone(), parent, calls: Vec::new() });
                Some(Declared::Service(self.schema.services.len() - 1))
            }
        };
        self.depth -= 1;
        self.lowered.insert(site, declared);
        declared
    }

    fn fill(&mut self, site @ (file, _): Site) {
        let Definition { name, body, .. } = self.definition(site);
        match (body, self.lower(site)) {
            (Body::Record(_, fields), Some(Declared::Type(record))) => self.add_fields(file, record, fields),
            (Body::Service(_, methods), Some(Declared::Service(service))) => {
                self.require_distinct(file, methods.iter().map(|method| &method.name));
                self.schema.services[service].calls =
                    methods.iter().map(|method| self.call(file, &name.text, method)).collect();
            }
            _ => {}
        }
    }

    fn call(&mut self, file: usize, service: &str, method: &'a Method) -> Call {
        let (name, place) = (method.name.text.clone(), self.at(file, method.name.span));
        let [arguments, reply] = [(Flavor::Arguments, "args"), (Flavor::Reply, "result")]
            .map(|(flavor, suffix)| self.record(format!("{service}.{name}_{suffix}"), flavor, place.clone()));
        self.add_fields(file, arguments, &method.arguments);
        self.add_fields(file, reply, &method.throws);
        let Type::Record(thrown) = &self.schema.types[reply] else { unreachable!("it was just made") };
        let is_exception = |kind: TypeId| match &self.schema.types[kind] {
            Type::Record(record) => record.flavor == Flavor::Exception,
            other => matches!(other, Type::Unknown),
        };
        if let Some(slot) = thrown.slots.iter().find(|slot| method.is_oneway || !is_exception(slot.kind)) {
            let message =
                if method.is_oneway { "a oneway method cannot throw" } else { "only an exception can be thrown" };
            self.findings.push(Finding::new(&rules::INVALID_THROWS, message).at(slot.place.clone()));
        }
        method.returns.iter().for_each(|returns| self.add_success(file, reply, returns));
        Call { name, place, is_oneway: method.is_oneway, arguments, reply }
    }
}
