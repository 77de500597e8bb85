//! Links a bundle. Checks every schema that the root has or reaches against its draft's meta-schema, and checks
//! patterns and references.

use super::document::{Address, address};
use super::join::join;
use super::keywords::{Draft, Keyword, Role, Shape, TYPE_NAMES};
use super::site::{FileLink, JsonSchema, Site, Unresolved};
use super::{malformed, nesting, rules};
use crate::format::{Bundle, Linked};
use crate::model::json::{Json, Member, Value};
use crate::model::words::{nearest, quoted, shorten};
use crate::model::{Finding, HashMap, HashSet, Rule, Span};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

/// Limits the searches for what a reference meant, since each goes through all the definitions.
const MAX_SUGGESTIONS: usize = 20;

/// Links and validates the bundle's root document as one schema. `assumed_draft` is for the files that name no known
/// draft.
pub fn link(bundle: &Bundle, assumed_draft: Option<Draft>) -> Linked {
    match join(bundle, assumed_draft) {
        Some(schema) => validate(schema, assumed_draft),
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
    Ok(validate(schema, None))
}

fn validate(mut schema: JsonSchema, assumed_draft: Option<Draft>) -> Linked {
    let roots: Vec<Site> = schema.roots.iter().map(|route| schema.site_at(route)).collect();
    let mut checker = Checker {
        assumed_draft,
        pending: roots.clone(),
        seen: HashSet::with_capacity_and_hasher(schema.capacity(), Default::default()),
        referring: Vec::new(),
        faulty: HashSet::default(),
        ignored: HashMap::default(),
        findings: Vec::new(),
    };
    while let Some(site) = checker.pending.pop() {
        checker.schema(site, Shape::Schema);
    }
    let endless = nesting::check(&schema, &roots, &checker.referring).err();
    let Checker { faulty, ignored, mut findings, .. } = checker;
    schema.faulty = faulty;
    schema.ignored = ignored;
    if let Some(endless) = endless {
        findings.push(*endless);
        return Linked { schema: None, findings };
    }
    Linked { schema: Some(Arc::new(schema)), findings }
}

struct Checker<'a> {
    assumed_draft: Option<Draft>,
    /// The targets of references.
    pending: Vec<Site<'a>>,
    seen: HashSet<Address>,
    referring: Vec<Site<'a>>,
    faulty: HashSet<Address>,
    ignored: HashMap<Address, Box<str>>,
    findings: Vec<Finding>,
}

fn finding(rule: &'static Rule, site: Site, span: Span, message: impl Into<String>) -> Finding {
    Finding::new(rule, message).at(site.at(span))
}

impl<'a> Checker<'a> {
    /// Checks a schema and its subschemas. `shape` is what the keyword around it takes.
    fn schema(&mut self, site: Site<'a>, shape: Shape) {
        if !self.seen.insert(address(site.json)) {
            return;
        }
        let draft = site.draft();
        match site.json.value {
            Value::Object(_) => {}
            Value::Bool(_) if shape == Shape::SchemaOrBoolean || draft > Draft::V4 => {}
            _ => self.refuse(site.json, Some(no_schema(site))),
        }
        for member in site.json.members() {
            match Keyword::of(&member.key, draft) {
                Some(keyword) => self.keyword(site, keyword, member),
                None => self.ignore(member, unknown_keyword(site, member)),
            }
        }
        if draft.ignores_siblings(site.json) {
            let lost = lost_beside_reference(site);
            self.findings.extend(ignored_beside_reference(site, &lost));
            self.ignored.extend(lost.iter().map(|member| (address(&member.value), member.key.clone())));
        }
    }

    /// Notes that a keyword has no effect, if that is worth a warning.
    fn ignore(&mut self, member: &Member, warning: Option<Finding>) {
        if let Some(warning) = warning {
            self.findings.push(warning);
            self.ignored.insert(address(&member.value), member.key.clone());
        }
    }

    /// Marks a value as invalid, and reports the error if there is one to report.
    fn refuse(&mut self, value: &Json, error: Option<Finding>) {
        self.findings.extend(error);
        self.faulty.insert(address(value));
    }

    fn keyword(&mut self, site: Site<'a>, keyword: &'static Keyword, member: &'a Member) {
        if let Some(error) = malformed::fault(site, keyword, &member.value) {
            return self.refuse(&member.value, Some(error));
        }
        if keyword.name != "$schema" || self.assumed_draft.is_none() {
            self.findings.extend(disputed(site, keyword, member));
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
        match site.follow(member) {
            Ok(target) => {
                self.referring.push(site);
                self.pending.push(target);
            }
            Err(Unresolved::Dynamic) => {}
            Err(Unresolved::Fragment(fragment)) => {
                let is_local = value.as_str().is_some_and(|written| written.starts_with('#'));
                let meant = (is_local && self.faulty.len() < MAX_SUGGESTIONS).then(|| similar_pointer(site, fragment));
                let message = format!("`{}` points at nothing", shown(value));
                let error = finding(&rules::DANGLING_REFERENCE, site, value.span, message);
                self.refuse(value, Some(error.suggest(meant.flatten().as_deref())));
            }
            Err(Unresolved::File(FileLink::Missing(missing))) if !missing.is_external => {
                self.refuse(value, Some(no_file(site, value, missing.similar.as_deref())))
            }
            Err(Unresolved::File(_)) => self.refuse(value, None),
        }
    }
}

fn no_schema(site: Site) -> Finding {
    let expected = if site.draft() == Draft::V4 { "an object" } else { "an object, true or false" };
    let message = format!("a schema must be {expected}, not {}", site.json.brief());
    let error = finding(&rules::INVALID_KEYWORD, site, site.json.span, message);
    let is_type = site.json.as_str().is_some_and(|name| TYPE_NAMES.contains(&name));
    if is_type { error.fix(format!("write {{\"type\": {}}}", site.json)) } else { error }
}

fn shown(reference: &Json) -> String {
    shorten(reference.as_str().unwrap_or_default(), 300)
}

fn no_file(site: Site, reference: &Json, similar: Option<&str>) -> Finding {
    let message = format!("no file of the project provides `{}`", shown(reference));
    let error = finding(&rules::MISSING_REFERENCE, site, reference.span, message);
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

/// Returns the constraints that a `$ref` voids. One that only repeats the target, as a `type` often does, is left out.
fn lost_beside_reference(site: Site<'_>) -> Vec<&Member> {
    let Some(target) = site.member("$ref").and_then(|member| site.follow(member).ok()) else { return Vec::new() };
    let is_lost = |member: &&Member| {
        Keyword::of(&member.key, site.draft()).is_some_and(|keyword| keyword.role == Role::Assertion)
            && &*member.key != "$ref"
            && target.value(&member.key) != Some(&member.value)
    };
    site.json.members().iter().filter(is_lost).collect()
}

/// Returns one warning for all the constraints that a `$ref` voids.
fn ignored_beside_reference(site: Site, lost: &[&Member]) -> Option<Finding> {
    let span = lost.first()?.key_span;
    let names = quoted(lost.iter().map(|member| &member.key));
    let message = format!("{} ignores {names} beside `$ref`", site.draft().name());
    Some(finding(&rules::IGNORED_KEYWORD, site, span, message).fix("put the `$ref` inside an `allOf`"))
}

/// Returns a warning for a well-formed keyword that validators take in different ways.
fn disputed(site: Site, keyword: &Keyword, member: &Member) -> Option<Finding> {
    let draft = site.draft();
    match keyword.name {
        "$schema" if member.value.as_str().and_then(Draft::named).is_none() => {
            let message = format!("{} is no known draft, so {} is assumed", member.value.brief(), draft.name());
            Some(finding(&rules::UNKNOWN_DRAFT, site, member.value.span, message))
        }
        "dependencies" if draft >= Draft::V2019 => {
            let message = format!("some validators of {} ignore `dependencies`; schemactl enforces it", draft.name());
            let warning = finding(&rules::IGNORED_KEYWORD, site, member.key_span, message);
            Some(warning.fix("use `dependentRequired` or `dependentSchemas`"))
        }
        _ => None,
    }
}

/// Returns a warning for a well-formed keyword of the draft that has no effect where it stands.
fn ignored(site: Site, keyword: &Keyword, member: &Member) -> Option<Finding> {
    let name = keyword.name;
    let draft = site.draft();
    let has = |key| site.json.get(key).is_some();
    let (why, fix) = match name {
        "additionalItems" if site.json.get("items").and_then(Json::as_array).is_none() => {
            ("unless `items` is a list", "use `items`")
        }
        "then" | "else" if !has("if") => ("without `if`", "add the `if`"),
        "minContains" | "maxContains" if !has("contains") => {
            ("without `contains`", "add `contains`, or use `minItems` and `maxItems`")
        }
        _ => return None,
    };
    let message = format!("{} ignores `{name}` {why}", draft.name());
    Some(finding(&rules::IGNORED_KEYWORD, site, member.key_span, message).fix(fix))
}

/// Returns a warning for a key that the draft lacks, if its author probably meant a constraint.
fn unknown_keyword(site: Site, member: &Member) -> Option<Finding> {
    let name = &*member.key;
    let draft = site.draft();
    let warn = |rule, message: String| finding(rule, site, member.key_span, message);
    match Keyword::of_any_draft(name) {
        Some(keyword) if keyword.role == Role::Assertion => {
            let message = format!("{} ignores `{name}`, which is a keyword of {}", draft.name(), keyword.drafts());
            Some(warn(&rules::IGNORED_KEYWORD, message))
        }
        Some(_) => None,
        None if name.starts_with("x-") => None,
        None if name == "nullable" => Some(
            warn(&rules::IGNORED_KEYWORD, "JSON Schema ignores OpenAPI's `nullable`".into())
                .fix("add \"null\" to `type`"),
        ),
        None => {
            // Short words, such as `name` or `self`, are near some keyword by chance.
            let most_edits = 1 + name.len() / 8;
            let about_as_long = Keyword::names().filter(|meant| meant.len().abs_diff(name.len()) <= most_edits);
            let meant = nearest(name, about_as_long)
                .filter(|meant| strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= most_edits)?;
            let is_plausible = Keyword::of(meant, draft)
                .is_some_and(|keyword| malformed::fault(site, keyword, &member.value).is_none());
            (is_plausible && site.json.get(meant).is_none()).then(|| {
                warn(&rules::MISSPELT_KEYWORD, format!("`{name}` is no keyword, so it is ignored")).suggest(Some(meant))
            })
        }
    }
}
