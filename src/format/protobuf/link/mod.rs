//! Links a file after its imports, and holds it to protoc's rules.

mod declarations;
mod editions;
mod enums;
mod fields;
mod interpret;
mod messages;
mod names;
mod resolve;

use super::builtin;
use super::descriptor::CompiledFile;
use super::model::{File, Import};
use super::rules::validity as rules;
use super::schema::{Pool, ProtoSchema, Unit};
use crate::format::{Bundle, Link, Linked};
use crate::model::words::shorten;
use crate::model::{Finding, HashMap, MAX_DEPTH, Rule, Span};
use parking_lot::Mutex;
pub use resolve::resolve;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct ProtoDocument {
    file: File,
    /// For a compiled descriptor: its files, the root last.
    compiled: Vec<CompiledFile>,
    /// How it was linked, for each set of imports that it has met.
    linked: Mutex<Vec<Arc<Unit>>>,
    /// Most files are linked once, as the root, and that is not worth keeping.
    was_linked: AtomicBool,
}

impl ProtoDocument {
    pub fn new(file: File, compiled: Vec<CompiledFile>) -> Self {
        Self { file, compiled, linked: Mutex::default(), was_linked: AtomicBool::new(false) }
    }

    /// For a compiled descriptor, the text that it was turned back into.
    pub fn text(&self) -> &str {
        &self.file.source.text
    }
}

/// A search for a likely name reads all the others, so only the first faults of a file get one.
const MOST_SUGGESTIONS: usize = 20;

pub fn link(bundle: &Bundle) -> Linked {
    let mut linker = Linker {
        bundle,
        units: vec![None; bundle.members.len()],
        chain: Vec::new(),
        findings: Vec::new(),
        is_too_deep: false,
    };
    let root = linker.member(0);
    if linker.is_too_deep {
        let message = format!("imports nest deeper than the limit of {MAX_DEPTH} levels");
        let finding = Finding::new(&rules::INVALID_IMPORT, message).at(bundle.root().source.at(Span::default()));
        return Linked { schema: None, findings: vec![finding.fix("shorten the chain of imports")] };
    }
    let mut findings = linker.findings;
    if let Some(root) = &root {
        findings.extend(root.dependencies().into_iter().chain([root]).flat_map(|unit| &unit.findings).cloned());
    }
    Linked { schema: root.map(|root| Arc::new(ProtoSchema { root, exports: Default::default() }) as _), findings }
}

struct Linker<'a> {
    bundle: &'a Bundle,
    units: Vec<Option<Arc<Unit>>>,
    /// The members being linked, each importing the next.
    chain: Vec<usize>,
    findings: Vec<Finding>,
    is_too_deep: bool,
}

/// The files of a descriptor set that are linked so far, by path.
type Embedded<'a> = HashMap<&'a str, Arc<Unit>>;

impl Linker<'_> {
    fn member(&mut self, index: usize) -> Option<Arc<Unit>> {
        self.is_too_deep |= self.chain.len() > MAX_DEPTH;
        if self.units[index].is_none() && !self.is_too_deep {
            let document = self.bundle.members[index].document.model::<ProtoDocument>()?;
            self.chain.push(index);
            self.units[index] =
                if document.compiled.is_empty() { self.text(&document) } else { self.compiled(&document) };
            self.chain.pop();
        }
        self.units[index].clone()
    }

    fn text(&mut self, document: &ProtoDocument) -> Option<Arc<Unit>> {
        let imports = self.imports(&document.file, &Embedded::default())?;
        let same = |pair: (&Option<Arc<Unit>>, &Option<Arc<Unit>>)| {
            pair.0.as_ref().map(Arc::as_ptr) == pair.1.as_ref().map(Arc::as_ptr)
        };
        let mut linked = document.linked.lock();
        if let Some(unit) = linked.iter().find(|unit| unit.imports.iter().zip(&imports).all(same)) {
            return Some(Arc::clone(unit));
        }
        let unit = Arc::new(resolve_and_check(document.file.clone(), imports));
        if self.chain.len() > 1 || document.was_linked.swap(true, Relaxed) {
            linked.push(Arc::clone(&unit));
        }
        Some(unit)
    }

    /// Custom options can be named only once their extensions are known, so each file is read twice.
    fn compiled(&mut self, document: &ProtoDocument) -> Option<Arc<Unit>> {
        let (name, mut embedded) = (&document.file.source.name, Embedded::default());
        for file in &document.compiled {
            let plain = self.reparsed(file, name, &[])?;
            let imports = self.imports(&plain, &embedded)?;
            let first = resolve(plain, imports.clone());
            let whole = self.reparsed(file, name, &Pool::of(&first).units)?;
            embedded.insert(&file.name, Arc::new(resolve_and_check(whole, imports)));
        }
        embedded.remove(document.compiled.last()?.name.as_str())
    }

    /// Only the root was parsed with the document, and without its custom options, so a failure here is news.
    fn reparsed(&mut self, file: &CompiledFile, name: &str, known: &[&Unit]) -> Option<File> {
        let reason = match file.parse(name, known) {
            Ok((Some(parsed), _)) => return Some(parsed),
            Ok((None, findings)) => findings.into_iter().next().map(|finding| finding.message).unwrap_or_default(),
            Err(error) => error.to_string(),
        };
        let message = format!("the descriptor of {} is not valid: {reason}", shorten(&file.name, 200));
        let source = &self.bundle.members[*self.chain.last()?].document.source;
        self.findings.push(Finding::new(&rules::SYNTAX, message).at(source.at(Span::default())));
        None
    }

    /// `None` if they nest too deep.
    fn imports(&mut self, file: &File, embedded: &Embedded) -> Option<Vec<Option<Arc<Unit>>>> {
        let member = &self.bundle.members[*self.chain.last()?];
        let links: HashMap<&str, &Link> =
            member.references().map(|(reference, link)| (reference.name.as_str(), link)).collect();
        let mut units = Vec::new();
        for Import { path, span, .. } in &file.imports {
            units.push(self.import(path, links.get(path.as_str()).copied(), embedded).unwrap_or_else(
                |(rule, reason)| {
                    self.findings.push(Finding::new(rule, reason).at(file.source.at(*span)));
                    None
                },
            ));
        }
        self.is_too_deep |= units.iter().flatten().any(|unit| unit.depth >= MAX_DEPTH);
        (!self.is_too_deep).then_some(units)
    }

    /// `None` for a file that cannot be parsed, which has its own findings.
    fn import(
        &mut self,
        path: &str,
        link: Option<&Link>,
        embedded: &Embedded,
    ) -> Result<Option<Arc<Unit>>, (&'static Rule, String)> {
        let missing = |reason| Err((&rules::MISSING_IMPORT, reason));
        match link {
            Some(Link::Found(target)) if let Some(start) = self.chain.iter().position(|index| index == target) => {
                let cycle = self.chain[start..].iter().chain([target]);
                let names: Vec<&str> = cycle.map(|&index| &*self.bundle.members[index].document.source.name).collect();
                Err((&rules::IMPORT_CYCLE, format!("imports form a cycle: {}", shorten(&names.join(" -> "), 1000))))
            }
            Some(Link::Found(target)) => Ok(self.member(*target)),
            Some(Link::Missing(search)) if search.searched.is_empty() => missing(format!("cannot find {path}")),
            Some(Link::Missing(search)) => {
                missing(format!("cannot find {path}; looked in {}", search.searched.join(", ")))
            }
            None if let Some(unit) = builtin::unit(path).or_else(|| embedded.get(path)) => Ok(Some(Arc::clone(unit))),
            None => missing(format!("the descriptor set has {path} after a file that imports it")),
        }
    }
}

pub fn resolve_and_check(file: File, imports: Vec<Option<Arc<Unit>>>) -> Unit {
    let mut unit = resolve(file, imports);
    let (interpreted, findings) = interpret::interpret(&unit);
    interpreted.apply(&mut unit.file);
    unit.findings.extend(findings);
    if unit.file.syntax.is_edition() {
        // A literal may give a feature by its number, which has its name only now.
        resolve::resolve_features(&mut unit.file);
    }

    let mut checker = Checker { file: &unit.file, pool: Pool::of(&unit), findings: Vec::new() };
    checker.names();
    checker.messages();
    checker.extension_declarations();
    checker.fields();
    checker.enums();
    checker.editions(&unit);
    let findings = checker.findings;
    unit.findings.extend(findings);
    unit
}

/// The checks that need resolved names.
struct Checker<'a> {
    file: &'a File,
    /// The file itself comes first.
    pool: Pool<'a>,
    findings: Vec<Finding>,
}

impl Checker<'_> {
    fn report(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) {
        self.findings.push(Finding::new(rule, message).at(self.file.source.at(span)));
    }

    fn report_with_fix(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>, fix: impl Into<String>) {
        self.findings.push(Finding::new(rule, message).at(self.file.source.at(span)).fix(fix));
    }
}
