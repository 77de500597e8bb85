//! Resolves names across a file and its includes, and validates them by the compiler's rules. To lower a definition is
//! to turn it from syntax into the model.

mod constants;
mod order;
mod services;
mod types;

use super::model::{AbsentInclude, Declared, ThriftSchema, TypeId, UnknownName};
use super::rules::validity as rules;
use super::syntax::tree::{Body, Constant, Definition, File, Word, prefix};
use crate::format::{Bundle, Link, Linked, Missing};
use crate::model::words::{nearest, qualifier};
use crate::model::{Finding, HashMap, HashSet, Location, MAX_DEPTH, Rule, Span};
use std::sync::Arc;

/// Only this many findings get a suggested name, since each suggestion searches all names of a file.
const MAX_SUGGESTIONS: usize = 20;

/// The index of a file in the bundle, and of a definition in that file.
type DefinitionId = (usize, usize);

/// Constants have names of their own, apart from those of types and services.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Types,
    Constants,
}

#[derive(Default)]
struct Scope<'a> {
    includes: HashMap<&'a str, Vec<usize>>,
    /// The includes that were not found or cannot be parsed, by prefix.
    absent: HashMap<&'a str, AbsentInclude>,
    /// The index of each definition, by its namespace and name.
    names: HashMap<(Namespace, &'a str), usize>,
}

/// Builds one schema from the syntax trees of a bundle's files.
struct Linker<'a> {
    files: Vec<Option<&'a File>>,
    scopes: Vec<Scope<'a>>,
    schema: ThriftSchema,
    /// What each definition was lowered to. It is `None` while that is under way.
    lowered: HashMap<DefinitionId, Option<Declared>>,
    /// For each type, how deep its containers nest.
    depths: Vec<usize>,
    /// How many definitions, and how many containers, are being lowered within each other.
    open_names: usize,
    open_containers: usize,
    /// The defaults still to evaluate: a record and the position of its field, then the default's file and syntax.
    defaults: Vec<(TypeId, usize, usize, &'a Constant)>,
    values_left: usize,
    findings: Vec<Finding>,
}

/// Builds the schema of a bundle's root file, with the findings that need resolved names.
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
        values_left: constants::BASE_VALUES + bytes,
        findings: Vec::new(),
    };
    let reaches_cycle = reaches_cycle(bundle);
    linker.scopes = (0..models.len()).map(|file| linker.scope(bundle, file, &reaches_cycle)).collect();
    let ids: Vec<DefinitionId> = (0..models.len())
        .flat_map(|file| (0..linker.definitions(file).len()).map(move |index| (file, index)))
        .collect();
    linker.declare(&ids);
    for &id in &ids {
        linker.fill(id);
    }
    linker.refuse_overrides();
    linker.evaluate_all(&ids);
    linker.check_order();
    Linked { schema: Some(Arc::new(linker.schema)), findings: linker.findings }
}

/// Returns for each file whether its includes lead into a cycle. A file is cleared once all that it includes are.
fn reaches_cycle(bundle: &Bundle) -> Vec<bool> {
    let count = bundle.members.len();
    let mut includers = vec![Vec::new(); count];
    let mut uncleared = vec![0_usize; count];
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
            if uncleared[includer] == 0 {
                cleared.push(includer);
            }
        }
    }
    uncleared.into_iter().map(|includes| includes > 0).collect()
}

impl<'a> Linker<'a> {
    /// Lowers every definition, and lists those that the root can name.
    fn declare(&mut self, ids: &[DefinitionId]) {
        let direct = self.scopes[0].includes.iter();
        let prefixes: HashMap<usize, &str> =
            direct.flat_map(|(prefix, files)| files.iter().map(|file| (*file, *prefix))).collect();
        for &id @ (file, _) in ids {
            let Some(declared) = self.lower(id) else { continue };
            let name = &self.definition(id).name;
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

    fn definition(&self, (file, index): DefinitionId) -> &'a Definition {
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

    /// Indexes a file's includes and definitions, and reports missing includes, cycles and duplicate names.
    fn scope(&mut self, bundle: &'a Bundle, file: usize, reaches_cycle: &[bool]) -> Scope<'a> {
        let mut scope = Scope::default();
        for (reference, link) in bundle.members[file].references() {
            let path = &reference.name;
            let span = reference.span;
            match link {
                Link::Found(target) => {
                    if file == 0 && reaches_cycle[*target] {
                        self.report(&rules::INCLUDE_CYCLE, file, span, format!("the includes of {path} form a cycle"));
                    }
                    scope.includes.entry(prefix(path)).or_default().push(*target);
                    if self.files[*target].is_none() {
                        scope.absent.insert(prefix(path), AbsentInclude { path: path.clone(), is_external: false });
                    }
                }
                &Link::Missing(Missing { is_external, .. }) => {
                    scope.absent.insert(prefix(path), AbsentInclude { path: path.clone(), is_external });
                    if !is_external {
                        self.report(&rules::MISSING_INCLUDE, file, span, format!("cannot find {path}"));
                    }
                }
            }
        }
        for (index, Definition { name, body, .. }) in self.definitions(file).iter().enumerate() {
            let namespace = if matches!(body, Body::Const(..)) { Namespace::Constants } else { Namespace::Types };
            if *scope.names.entry((namespace, &name.text)).or_insert(index) != index {
                self.report(&rules::DUPLICATE, file, name.span, format!("`{}` is declared twice", name.text));
            }
        }
        scope
    }

    fn find(&self, file: usize, name: &str, namespace: Namespace) -> Option<DefinitionId> {
        let within = |file: usize, name| Some((file, *self.scopes[file].names.get(&(namespace, name))?));
        match name.rsplit_once('.') {
            Some((prefix, name)) => {
                self.scopes[file].includes.get(prefix)?.iter().rev().find_map(|file| within(*file, name))
            }
            None => within(file, name),
        }
    }

    /// Describes a name that did not resolve. Returns `None` if it is declared, since then its name says nothing.
    fn unknown_name(&self, file: usize, name: &str) -> Option<UnknownName> {
        let include = self.scopes[file].absent.get(qualifier(name)).cloned();
        self.find(file, name, Namespace::Types).is_none().then(|| UnknownName { written: name.into(), include })
    }

    /// Returns whether a prefix is that of an external include.
    fn is_external(&self, file: usize, prefix: &str) -> bool {
        self.scopes[file].absent.get(prefix).is_some_and(|include| include.is_external)
    }

    /// Returns what a name declares if `pick` accepts it, and otherwise reports that there is no such `what`.
    fn resolve<T>(&mut self, file: usize, name: &Word, what: &str, pick: fn(Declared) -> Option<T>) -> Option<T> {
        let id = self.find(file, &name.text, Namespace::Types);
        let is_too_deep = self.open_names > MAX_DEPTH + 1 || self.open_containers > MAX_DEPTH;
        if id.is_some_and(|id| self.lowered.get(&id).map_or(is_too_deep, Option::is_none)) {
            let message = format!("`{}` is defined by itself, or through over {MAX_DEPTH} others", name.text);
            self.report(&rules::ENDLESS, file, name.span, message);
            return None;
        }
        let found = id.and_then(|id| self.lower(id)).and_then(pick);
        if found.is_none() && (id.is_some() || !self.is_external(file, qualifier(&name.text))) {
            let own = self.definitions(file).iter().map(|definition| &*definition.name.text);
            let similar = (self.findings.len() < MAX_SUGGESTIONS).then(|| nearest(&name.text, own)).flatten();
            let finding = Finding::new(&rules::UNKNOWN_NAME, format!("there is no {what} `{}`", name.text));
            self.findings.push(finding.at(self.at(file, name.span)).suggest(similar));
        }
        found
    }

    /// Lowers a definition, once. A record or service is left empty for `fill`, so that records may contain each other.
    fn lower(&mut self, id @ (file, _): DefinitionId) -> Option<Declared> {
        if let Some(known) = self.lowered.get(&id) {
            return *known;
        }
        let Definition { name, body, .. } = self.definition(id);
        let location = self.at(file, name.span);
        self.lowered.insert(id, None);
        self.open_names += 1;
        let declared = match body {
            Body::Const(..) => None,
            Body::Typedef(target) => Some(Declared::Type(self.kind(file, target))),
            Body::Enum(symbols) => Some(Declared::Type(self.enumeration(file, name, symbols))),
            Body::Record(kind, _) => Some(Declared::Type(self.record(name.text.clone(), *kind, location))),
            Body::Service(parent, _) => Some(Declared::Service(self.service(file, name, parent.as_ref()))),
        };
        self.open_names -= 1;
        self.lowered.insert(id, declared);
        declared
    }

    /// Adds the fields of a record or the methods of a service, once all definitions are lowered.
    fn fill(&mut self, id @ (file, _): DefinitionId) {
        match (&self.definition(id).body, self.lower(id)) {
            (Body::Record(_, fields), Some(Declared::Type(record))) => self.add_fields(file, record, fields),
            (Body::Service(_, methods), Some(Declared::Service(service))) => self.add_methods(file, service, methods),
            _ => {}
        }
    }
}
