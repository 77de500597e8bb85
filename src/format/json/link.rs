//! Links a bundle. Checks every schema that the root has or reaches against its draft's meta-schema, and checks
//! patterns and references.

use super::document::{Address, address};
use super::join::{join, origins};
use super::keywords::{Draft, Keyword, Shape, TYPE_NAMES};
use super::site::{FileLink, JsonSchema, Site, Unresolved};
use super::warnings::{disputed, ignored, ignored_beside_reference, lost_beside_reference, unknown_keyword};
use super::{malformed, nesting, paths, rules};
use crate::format::{Bundle, Linked};
use crate::model::json::{Json, Member, Value};
use crate::model::words::{nearest, shorten};
use crate::model::{Finding, HashMap, HashSet};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

/// Limits the searches for what a reference meant, since each goes through all the definitions.
const MAX_SUGGESTIONS: usize = 20;

/// Links and validates the bundle's root document as one schema. `assumed_draft` is for the files that name no known
/// draft.
pub fn link(bundle: &Bundle, assumed_draft: Option<Draft>) -> Linked {
    match join(bundle, assumed_draft) {
        Some(schema) => validate(bundle, schema, assumed_draft),
        None => Linked { schema: None, findings: Vec::new() },
    }
}

/// Links and validates the schemas at some fragments of the bundle's root document.
pub fn link_fragments(bundle: &Bundle, fragments: &[&str]) -> Result<Linked> {
    let name = &bundle.root().source.name;
    ensure!(!fragments.is_empty(), "no schema of {name} was chosen");
    let Some(mut schema) = join(bundle, None) else { return Ok(Linked { schema: None, findings: Vec::new() }) };
    let route = |fragment: &&str| schema.route_to(fragment).with_context(|| format!("{name} has no `#{fragment}`"));
    schema.roots = fragments.iter().map(route).collect::<Result<_>>()?;
    Ok(validate(bundle, schema, None))
}

/// Returns the numbers of the documents that would have errors, if each were a schema from its top.
pub fn invalid_documents(schema: &JsonSchema) -> HashSet<usize> {
    let tops = (0..schema.file_count()).map(|number| schema.root().in_document(number));
    let checker = Checker::run(schema, tops.collect(), None);
    checker.errors.iter().map(|(site, _)| site.document_number()).collect()
}

fn validate(bundle: &Bundle, mut schema: JsonSchema, assumed_draft: Option<Draft>) -> Linked {
    let roots: Vec<Site> = schema.roots.iter().map(|route| schema.site_at(route)).collect();
    let checker = Checker::run(&schema, roots.clone(), assumed_draft);
    let endless = nesting::check(&schema, &roots, &checker.referring).err();
    let Checker { faulty, non_schemas, ignored, errors, warnings, .. } = checker;
    let mut findings = paths::with_paths(errors);
    findings.extend(warnings);
    if let Some(endless) = endless {
        findings.push(*endless);
        return Linked { schema: None, findings };
    }
    schema.faulty = faulty;
    schema.non_schemas = non_schemas;
    schema.ignored = ignored;
    if schema.has_unknown_parts() {
        schema.origins = origins(bundle);
    }
    Linked { schema: Some(Arc::new(schema)), findings }
}

#[derive(Default)]
struct Checker<'a> {
    assumed_draft: Option<Draft>,
    /// The targets of references.
    pending: Vec<Site<'a>>,
    seen: HashSet<Address>,
    referring: Vec<Site<'a>>,
    faulty: HashSet<Address>,
    non_schemas: HashSet<Address>,
    ignored: HashMap<Address, Box<str>>,
    /// Each with the schema that it is about.
    errors: Vec<(Site<'a>, Finding)>,
    warnings: Vec<Finding>,
}

impl<'a> Checker<'a> {
    /// Checks some schemas, and all that they reach.
    fn run(schema: &JsonSchema, roots: Vec<Site<'a>>, assumed_draft: Option<Draft>) -> Self {
        let seen = HashSet::with_capacity_and_hasher(schema.capacity(), Default::default());
        let mut checker = Self { assumed_draft, pending: roots, seen, ..Self::default() };
        while let Some(site) = checker.pending.pop() {
            checker.schema(site, Shape::Schema);
        }
        checker
    }

    /// Checks a schema and its subschemas. `shape` is what the keyword around it takes.
    fn schema(&mut self, site: Site<'a>, shape: Shape) {
        if !self.seen.insert(address(site.json)) {
            return;
        }
        let draft = site.draft();
        match site.json.value {
            Value::Object(_) => {}
            Value::Bool(_) if shape == Shape::SchemaOrBoolean || draft > Draft::V4 => {}
            Value::Bool(_) => self.errors.push((site, no_schema(site))),
            _ => {
                self.errors.push((site, no_schema(site)));
                self.non_schemas.insert(address(site.json));
                self.pending.extend(site.targets_within());
            }
        }
        for member in site.json.members() {
            match Keyword::of(&member.key, draft) {
                Some(keyword) => self.keyword(site, keyword, member),
                None => self.ignore(member, unknown_keyword(site, member)),
            }
        }
        if draft.ignores_siblings(site.json) {
            let lost = lost_beside_reference(site);
            self.warnings.extend(ignored_beside_reference(site, &lost));
            self.ignored.extend(lost.iter().map(|member| (address(&member.value), member.key.clone())));
        }
    }

    /// Notes that a keyword has no effect, if that is worth a warning.
    fn ignore(&mut self, member: &Member, warning: Option<Finding>) {
        if let Some(warning) = warning {
            self.warnings.push(warning);
            self.ignored.insert(address(&member.value), member.key.clone());
        }
    }

    fn keyword(&mut self, site: Site<'a>, keyword: &'static Keyword, member: &'a Member) {
        if let Some(error) = malformed::fault(site, keyword, &member.value) {
            self.errors.push((site, error));
            if !malformed::has_plain_meaning(keyword, &member.value) {
                self.faulty.insert(address(&member.value));
                // What the value means may change with what it refers to.
                self.pending.extend(site.child(&member.value).targets_within());
            }
            return;
        }
        if keyword.name != "$schema" || self.assumed_draft.is_none() {
            self.warnings.extend(disputed(site, keyword, member));
        }
        self.ignore(member, ignored(site, keyword, member));
        for inner in keyword.subschemas(&member.value) {
            self.schema(site.child(inner), keyword.shape);
        }
        if keyword.is_reference() {
            self.reference(site, member);
        }
    }

    fn reference(&mut self, site: Site<'a>, member: &'a Member) {
        let value = &member.value;
        let error = match site.follow(member) {
            Ok(target) => {
                self.referring.push(site);
                self.pending.push(target);
                return;
            }
            Err(Unresolved::Dynamic) => return,
            Err(Unresolved::Fragment(fragment)) => {
                let is_local = value.as_str().is_some_and(|written| written.starts_with('#'));
                let meant = (is_local && self.faulty.len() < MAX_SUGGESTIONS).then(|| similar_pointer(site, fragment));
                let error = Finding::new(&rules::DANGLING_REFERENCE, format!("`{}` points at nothing", shown(value)));
                Some(error.at(site.at(value.span)).suggest(meant.flatten().as_deref()))
            }
            Err(Unresolved::File(FileLink::Missing(missing))) if !missing.is_external => {
                Some(no_file(site, value, missing.similar.as_deref()))
            }
            Err(Unresolved::File(_)) => None,
        };
        self.errors.extend(error.map(|error| (site, error)));
        self.faulty.insert(address(value));
    }
}

fn no_schema(site: Site) -> Finding {
    let expected = if site.draft() == Draft::V4 { "an object" } else { "an object, true or false" };
    let message = format!("a schema must be {expected}, not {}", site.json.brief());
    let error = Finding::new(&rules::INVALID_KEYWORD, message).at(site.at(site.json.span));
    let is_type = site.json.as_str().is_some_and(|name| TYPE_NAMES.contains(&name));
    if is_type { error.fix(format!("write {{\"type\": {}}}", site.json)) } else { error }
}

fn shown(reference: &Json) -> String {
    shorten(reference.as_str().unwrap_or_default(), 300)
}

fn no_file(site: Site, reference: &Json, similar: Option<&str>) -> Finding {
    let message = format!("no file of the project provides `{}`", shown(reference));
    let error = Finding::new(&rules::MISSING_REFERENCE, message).at(site.at(reference.span));
    if reference.as_str().is_some_and(|written| written.contains(':')) {
        error.suggest(similar)
    } else {
        error.fix("correct the path, which starts from this file's folder")
    }
}

/// Returns the pointer to the definition that a fragment most likely means.
fn similar_pointer(site: Site, fragment: &str) -> Option<String> {
    let names = |holder| site.document().root.get(holder).into_iter().flat_map(Json::members).map(|entry| &*entry.key);
    let all = || ["$defs", "definitions"].into_iter().flat_map(|holder| names(holder).map(move |name| (holder, name)));
    let pointer =
        |meant: &str| all().find(|(_, name)| *name == meant).map(|(holder, name)| format!("#/{holder}/{name}"));
    let wanted = fragment.rsplit('/').next()?;
    pointer(wanted).or_else(|| pointer(nearest(wanted, all().map(|(_, name)| name))?))
}
