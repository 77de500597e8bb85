//! Resolves names across a file and its includes, and holds them to the compiler's rules.

mod constants;
mod order;
mod services;
mod types;

use super::model::{Declared, ThriftSchema, TypeId};
use super::rules::validity as rules;
use super::syntax::tree::{Body, Constant, Definition, File, Word, prefix};
use crate::format::{Bundle, Link, Linked};
use crate::model::words::nearest;
use crate::model::{Finding, HashMap, HashSet, Location, MAX_DEPTH, Rule, Span};
use std::sync::Arc;

/// Each takes a look at every name of a file.
const MOST_SUGGESTIONS: usize = 20;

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
    /// The definitions, and the containers, that are being lowered.
    open_names: usize,
    open_containers: usize,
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
        open_names: 0,
        open_containers: 0,
        defaults: Vec::new(),
        values_left: constants::SPARE_VALUES + bytes,
        findings: Vec::new(),
    };
    let reaches_cycle = reaches_cycle(bundle);
    linker.scopes = (0..models.len()).map(|file| linker.scope(bundle, file, &reaches_cycle)).collect();
    let sites: Vec<Site> = (0..models.len())
        .flat_map(|file| (0..linker.definitions(file).len()).map(move |index| (file, index)))
        .collect();
    linker.declare(&sites);
    sites.iter().for_each(|site| linker.fill(*site));
    linker.refuse_overrides();
    linker.evaluate_all(&sites);
    linker.check_order();
    Linked { schema: Some(Arc::new(linker.schema)), findings: linker.findings }
}

/// For each file, whether its includes lead into a cycle. A file is cleared once all that it includes are.
fn reaches_cycle(bundle: &Bundle) -> Vec<bool> {
    let count = bundle.members.len();
    let (mut includers, mut uncleared) = (vec![Vec::new(); count], vec![0_usize; count]);
    for (file, member) in bundle.members.iter().enumerate() {
        for link in &member.links {
            if let Link::Found(target) = link {
                includers[*target].push(file);
                uncleared[file] += 1;
            }
        }
    }
    let mut cleared: Vec<usize> = (0..count).filter(|file| uncleared[*file] == 0).collect();
    while let Some(file) = cleared.pop() {
        for &includer in &includers[file] {
            uncleared[includer] -= 1;
            cleared.extend((uncleared[includer] == 0).then_some(includer));
        }
    }
    uncleared.into_iter().map(|includes| includes > 0).collect()
}

impl<'a> Linker<'a> {
    /// Lowers every definition, and lists those that the root can name.
    fn declare(&mut self, sites: &[Site]) {
        let direct = self.scopes[0].includes.iter();
        let prefixes: HashMap<usize, &str> =
            direct.flat_map(|(prefix, files)| files.iter().map(|file| (*file, *prefix))).collect();
        for &site @ (file, _) in sites {
            let Some(declared) = self.lower(site) else { continue };
            let name = &self.definition(site).name;
            let entry = (declared, self.at(file, name.span));
            if file == 0 {
                self.schema.declared.entry(name.text.clone()).or_insert(entry);
            } else if let Some(prefix) = prefixes.get(&file) {
                self.schema.included.entry(name.text.clone()).or_default().push((prefix.to_string(), entry));
            }
        }
    }

    fn definitions(&self, file: usize) -> &'a [Definition] {
        self.files[file].map_or(&[], |file| &file.definitions)
    }

    fn definition(&self, (file, index): Site) -> &'a Definition {
        &self.definitions(file)[index]
    }

    fn at(&self, file: usize, span: Span) -> Location {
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

    fn scope(&mut self, bundle: &'a Bundle, file: usize, reaches_cycle: &[bool]) -> Scope<'a> {
        let mut scope = Scope::default();
        for (reference, link) in bundle.members[file].references() {
            let (path, span) = (&reference.name, reference.span);
            match link {
                Link::Found(target) => {
                    if file == 0 && reaches_cycle[*target] {
                        self.report(&rules::INCLUDE_CYCLE, file, span, format!("the includes of {path} form a cycle"));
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
        let is_too_deep = self.open_names > MAX_DEPTH + 1 || self.open_containers > MAX_DEPTH;
        if site.is_some_and(|site| self.lowered.get(&site).map_or(is_too_deep, Option::is_none)) {
            let message = format!("`{}` is defined by itself, or through over {MAX_DEPTH} others", name.text);
            self.report(&rules::ENDLESS, file, name.span, message);
            return None;
        }
        let found = site.and_then(|site| self.lower(site)).and_then(pick);
        if found.is_none() {
            let own = self.definitions(file).iter().map(|definition| &*definition.name.text);
            let similar = (self.findings.len() < MOST_SUGGESTIONS).then(|| nearest(&name.text, own)).flatten();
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
        let location = self.at(file, name.span);
        self.lowered.insert(site, None);
        self.open_names += 1;
        let declared = match body {
            Body::Const(..) => None,
            Body::Typedef(target) => Some(Declared::Type(self.kind(file, target))),
            Body::Enum(symbols) => Some(Declared::Type(self.enumeration(file, name, symbols))),
            Body::Record(flavor, _) => Some(Declared::Type(self.record(name.text.clone(), *flavor, location))),
            Body::Service(parent, _) => Some(Declared::Service(self.service(file, name, parent.as_ref()))),
        };
        self.open_names -= 1;
        self.lowered.insert(site, declared);
        declared
    }

    fn fill(&mut self, site @ (file, _): Site) {
        match (&self.definition(site).body, self.lower(site)) {
            (Body::Record(_, fields), Some(Declared::Type(record))) => self.add_fields(file, record, fields),
            (Body::Service(_, methods), Some(Declared::Service(service))) => self.add_methods(file, service, methods),
            _ => {}
        }
    }
}
