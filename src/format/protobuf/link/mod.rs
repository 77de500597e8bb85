//! Links a file after its imports, and holds it to protoc's rules.

mod editions;
mod enums;
mod fields;
mod interpret;
mod messages;
mod names;
mod resolve;

use super::builtin;
use super::descriptor::CompiledFile;
use super::model::File;
use super::rules::validity as rules;
use super::schema::{Pool, ProtoSchema, Unit};
use crate::format::{Bundle, Link, Linked};
use crate::model::{Finding, Rule, Span};
pub use resolve::resolve;
use std::sync::{Arc, Mutex, PoisonError};

pub struct ProtoDocument {
    file: File,
    /// For a compiled descriptor: its files, the root last.
    compiled: Vec<CompiledFile>,
    /// How it was linked as an import, for each set of imports that it has met.
    linked: Mutex<Vec<Arc<Unit>>>,
}

impl ProtoDocument {
    pub fn new(file: File, compiled: Vec<CompiledFile>) -> Self {
        Self { file, compiled, linked: Mutex::default() }
    }

    /// For a compiled descriptor, the text that it was turned back into.
    pub fn text(&self) -> &str {
        &self.file.source.text
    }
}

pub fn link(bundle: &Bundle) -> Linked {
    let mut linker =
        Linker { bundle, units: vec![None; bundle.members.len()], chain: Vec::new(), findings: Vec::new() };
    let root = linker.member(0);
    let mut findings = linker.findings;
    if let Some(root) = &root {
        findings.extend(root.dependencies().into_iter().chain([root]).flat_map(|unit| &unit.findings).cloned());
    }
    Linked { schema: root.map(|root| Arc::new(ProtoSchema { root }) as _), findings }
}

struct Linker<'a> {
    bundle: &'a Bundle,
    units: Vec<Option<Arc<Unit>>>,
    /// The members being linked, each importing the next.
    chain: Vec<usize>,
    findings: Vec<Finding>,
}

impl Linker<'_> {
    fn member(&mut self, index: usize) -> Option<Arc<Unit>> {
        if self.units[index].is_none() {
            let document = self.bundle.members[index].document.model::<ProtoDocument>()?;
            self.chain.push(index);
            self.units[index] =
                if document.compiled.is_empty() { Some(self.text(&document)) } else { self.compiled(&document) };
            self.chain.pop();
        }
        self.units[index].clone()
    }

    fn text(&mut self, document: &ProtoDocument) -> Arc<Unit> {
        let imports = self.imports(&document.file, &[]);
        let same = |pair: (&Option<Arc<Unit>>, &Option<Arc<Unit>>)| {
            pair.0.as_ref().map(Arc::as_ptr) == pair.1.as_ref().map(Arc::as_ptr)
        };
        let mut linked = document.linked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(unit) = linked.iter().find(|unit| unit.imports.iter().zip(&imports).all(same)) {
            return Arc::clone(unit);
        }
        let unit = Arc::new(resolve_and_check(document.file.clone(), imports));
        if self.chain.len() > 1 {
            linked.push(Arc::clone(&unit));
        }
        unit
    }

    /// Custom options can be named only once their extensions are known, so each file is read twice.
    fn compiled(&mut self, document: &ProtoDocument) -> Option<Arc<Unit>> {
        let mut embedded: Vec<(&str, Arc<Unit>)> = Vec::new();
        let name = &document.file.source.name;
        for file in &document.compiled {
            let plain = file.parse(name, &[]).ok()?.0?;
            let imports = self.imports(&plain, &embedded);
            let first = resolve(plain, imports.clone());
            let whole = file.parse(name, &Pool::of(&first).units).ok()?.0?;
            embedded.push((&file.name, Arc::new(resolve_and_check(whole, imports))));
        }
        embedded.pop().map(|(_, root)| root)
    }

    fn imports(&mut self, file: &File, embedded: &[(&str, Arc<Unit>)]) -> Vec<Option<Arc<Unit>>> {
        let members = &self.bundle.members;
        let member = &members[self.chain[self.chain.len() - 1]];
        let mut units = Vec::new();
        for import in &file.imports {
            let path = &import.path;
            let at_hand =
                builtin::unit(path).or_else(|| embedded.iter().find(|(name, _)| name == path).map(|(_, unit)| unit));
            let link = member.references().find(|(reference, _)| reference.name == *path).map(|(_, link)| link);
            let finding = match link {
                Some(Link::Found(target)) if let Some(start) = self.chain.iter().position(|index| index == target) => {
                    let names = self.chain[start..]
                        .iter()
                        .chain([target])
                        .map(|&index| members[index].document.source.name.as_str());
                    Finding::new(
                        &rules::IMPORT_CYCLE,
                        format!("imports form a cycle: {}", names.collect::<Vec<_>>().join(" -> ")),
                    )
                }
                Some(Link::Found(target)) => {
                    units.push(self.member(*target));
                    continue;
                }
                Some(Link::Missing(missing)) if missing.searched.is_empty() => {
                    Finding::new(&rules::MISSING_IMPORT, format!("cannot find {path}"))
                }
                Some(Link::Missing(missing)) => Finding::new(
                    &rules::MISSING_IMPORT,
                    format!("cannot find {path}; looked in {}", missing.searched.join(", ")),
                ),
                None if at_hand.is_some() => {
                    units.push(at_hand.cloned());
                    continue;
                }
                None => Finding::new(
                    &rules::MISSING_IMPORT,
                    format!("the descriptor set has {path} after a file that imports it"),
                ),
            };
            self.findings.push(finding.at(file.source.at(import.span)));
            units.push(None);
        }
        units
    }
}

pub fn resolve_and_check(file: File, imports: Vec<Option<Arc<Unit>>>) -> Unit {
    let mut unit = resolve(file, imports);
    let (interpreted, findings) = interpret::interpret(&unit);
    interpreted.apply(&mut unit.file);
    unit.findings.extend(findings);

    let mut checker = Checker { file: &unit.file, pool: Pool::of(&unit), findings: Vec::new() };
    checker.names();
    checker.messages();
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
