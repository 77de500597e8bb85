//! Holds every schema that the root has or reaches to its draft's meta-schema, and checks patterns and references.

use super::document::{Address, JsonDocument, address};
use super::keywords::{Draft, Keyword, Role, Shape, TYPE_NAMES, one_or_many};
use super::site::{JsonSchema, Site, SiteKey, Unresolved};
use super::{pattern, rules};
use crate::format::{Bundle, Link, Linked};
use crate::model::json::{Json, Member, Value, normal_number};
use crate::model::words::nearest;
use crate::model::{Finding, HashMap, HashSet, Rule, Span};
use std::sync::Arc;

pub fn link(bundle: &Bundle) -> Linked {
    let Some(root) = bundle.root().model::<JsonDocument>() else {
        return Linked { schema: None, findings: Vec::new() };
    };
    let models: Vec<Option<Arc<JsonDocument>>> = bundle.members.iter().map(|member| member.document.model()).collect();
    let documents = bundle.members.iter().zip(&models).map(|(member, model)| {
        let links = member.links.iter().map(|link| match link {
            Link::Found(target) if models[*target].is_some() => Some(*target),
            _ => None,
        });
        // No link leads to a file that could not be read, so any document can hold its number.
        model.as_ref().map_or_else(|| (Arc::clone(&root), Vec::new()), |model| (Arc::clone(model), links.collect()))
    });
    let mut schema = JsonSchema::new(documents.collect());
    let mut checker = Checker {
        bundle,
        pending: vec![schema.root()],
        seen: HashSet::default(),
        referring: Vec::new(),
        faulty: HashSet::default(),
        findings: Vec::new(),
    };
    while let Some(site) = checker.pending.pop() {
        checker.schema(site, false);
    }
    let has_loop = checker.find_loop();
    let Checker { faulty, findings, .. } = checker;
    schema.faulty = faulty;
    Linked { schema: (!has_loop).then(|| Arc::new(schema) as _), findings }
}

struct Checker<'a> {
    bundle: &'a Bundle,
    /// The targets of references.
    pending: Vec<Site<'a>>,
    seen: HashSet<Address>,
    referring: Vec<Site<'a>>,
    faulty: HashSet<Address>,
    findings: Vec<Finding>,
}

fn finding(rule: &'static Rule, site: Site, span: Span, message: impl Into<String>) -> Finding {
    Finding::new(rule, message).at(site.at(span))
}

impl<'a> Checker<'a> {
    fn schema(&mut self, site: Site<'a>, may_be_flag: bool) {
        if !self.seen.insert(address(site.json)) {
            return;
        }
        let draft = site.draft();
        match site.json.value {
            Value::Object(_) => {}
            Value::Bool(_) if may_be_flag || draft > Draft::V4 => {}
            _ => {
                let expected = if draft == Draft::V4 { "an object" } else { "an object, true or false" };
                let message = format!("a schema must be {expected}, not {}", site.json.brief());
                let error = finding(&rules::INVALID_KEYWORD, site, site.json.span, message);
                let is_type = site.json.as_str().is_some_and(|name| TYPE_NAMES.contains(&name));
                self.findings.push(if is_type {
                    error.fix(format!("write {{\"type\": {}}}", site.json))
                } else {
                    error
                });
                self.faulty.insert(address(site.json));
            }
        }
        for member in site.json.members() {
            match Keyword::of(&member.key, draft) {
                Some(keyword) => self.keyword(site, keyword, member),
                None => self.findings.extend(unknown_keyword(site, member)),
            }
        }
    }

    fn keyword(&mut self, site: Site<'a>, keyword: &'static Keyword, member: &'a Member) {
        let value = &member.value;
        if let Some(error) = malformed(site, keyword, value).or_else(|| bad_pattern(site, keyword, value)) {
            self.findings.push(error);
            self.faulty.insert(address(value));
            return;
        }
        self.findings.extend(ignored(site, keyword, member));
        for inner in keyword.subschemas(value) {
            self.schema(site.child(inner), keyword.shape == Shape::SchemaOrFlag);
        }
        if !keyword.is_reference() {
            return;
        }
        let written = value.as_str().unwrap_or_default();
        let error = match site.follow(member) {
            Ok(target) => {
                self.referring.push(site);
                return self.pending.push(target);
            }
            Err(Unresolved::Dynamic) => return,
            Err(Unresolved::Fragment(fragment)) => Some(dangling(site, value, fragment)),
            Err(Unresolved::File(index)) => match &self.bundle.members[site.document_number()].links[index] {
                Link::Missing(missing) => {
                    let error = finding(
                        &rules::MISSING_REFERENCE,
                        site,
                        value.span,
                        format!("no file of the project provides `{written}`"),
                    );
                    let is_remote = written.contains(':');
                    let error = if is_remote {
                        error
                    } else {
                        error.fix("correct the path, which starts from this file's folder")
                    };
                    Some(error.suggest(missing.similar.as_deref().filter(|_| is_remote)))
                }
                // The file's own errors say why it cannot be read.
                Link::Found(_) => None,
            },
        };
        self.findings.extend(error);
        self.faulty.insert(address(value));
    }

    /// Looks for references that come back to a schema without going into a property or an item.
    fn find_loop(&mut self) -> bool {
        let mut finished = HashMap::default();
        let culprit = self.referring.iter().find_map(|site| looping(*site, &mut finished));
        self.findings.extend(culprit.map(|(site, span)| {
            finding(
                &rules::REFERENCE_LOOP,
                site,
                span,
                "this leads back to itself without reading any input, so validation would never end",
            )
        }));
        culprit.is_some()
    }
}

fn looping<'a>(site: Site<'a>, finished: &mut HashMap<SiteKey, bool>) -> Option<(Site<'a>, Span)> {
    if finished.get(&site.key()) == Some(&true) {
        return None;
    }
    finished.insert(site.key(), false);
    for (keyword, member) in site.keywords() {
        let inner = if keyword.applies_in_place() { keyword.subschemas(&member.value) } else { Vec::new() };
        let target = keyword.is_reference().then(|| site.follow(member).ok()).flatten();
        for next in inner.into_iter().map(|json| site.child(json)).chain(target) {
            if finished.get(&next.key()) == Some(&false) {
                return Some((site, member.span()));
            }
            if let Some(found) = looping(next, finished) {
                return Some(found);
            }
        }
    }
    finished.insert(site.key(), true);
    None
}

fn dangling(site: Site, value: &Json, fragment: &str) -> Finding {
    let written = value.as_str().unwrap_or_default();
    let root = &site.document().root;
    let names = ["$defs", "definitions"].into_iter().flat_map(|key| {
        root.get(key)
            .map_or(&[][..], Json::members)
            .iter()
            .map(move |member| (format!("#/{key}/{}", member.key), &*member.key))
    });
    let names: Vec<(String, &str)> = names.filter(|_| written.starts_with('#')).collect();
    let wanted = fragment.rsplit('/').next().unwrap_or_default();
    let similar = nearest(wanted, names.iter().map(|(_, name)| *name));
    let meant =
        names.iter().find(|(_, name)| *name == wanted).or(names.iter().find(|(_, name)| Some(*name) == similar));
    finding(&rules::DANGLING_REFERENCE, site, value.span, format!("`{written}` points at nothing"))
        .suggest(meant.map(|(pointer, _)| &**pointer))
}

fn malformed(site: Site, keyword: &Keyword, value: &Json) -> Option<Finding> {
    let is_old = site.draft() == Draft::V4;
    let distinct = |items: &[Json]| {
        let mut seen = HashSet::default();
        items.len() < 2 || items.iter().all(|item| seen.insert(item.normal()))
    };
    let is_names = |json: &Json| {
        json.as_array().is_some_and(|names| {
            names.iter().all(|name| name.as_str().is_some()) && distinct(names) && !(is_old && names.is_empty())
        })
    };
    let is_object = matches!(value.value, Value::Object(_));
    let entries = || value.members().iter().map(|member| &member.value);
    let number = if let Value::Number(text) = &value.value { Some(normal_number(text)) } else { None };
    let has_schemas = value.as_array().is_some_and(|schemas| !schemas.is_empty());
    let (fits, expected) = match keyword.shape {
        Shape::Schema if keyword.name == "items" => {
            (value.as_array().is_none(), "one schema (a tuple goes in `prefixItems`)")
        }
        Shape::Anything | Shape::Schema | Shape::SchemaOrFlag => (true, ""),
        Shape::Schemas => (has_schemas, "a list of one or more schemas"),
        Shape::SchemaOrSchemas => (has_schemas || value.as_array().is_none(), "a schema, or a list of one or more"),
        Shape::SchemaMap | Shape::PatternMap | Shape::Map => (is_object, "an object"),
        Shape::Dependencies => (
            is_object && entries().all(|entry| entry.as_array().is_none() || is_names(entry)),
            "an object of schemas or lists of names",
        ),
        Shape::NamesMap => (is_object && entries().all(is_names), "an object of lists of distinct names"),
        Shape::Names => {
            (is_names(value), if is_old { "a list of one or more distinct names" } else { "a list of distinct names" })
        }
        Shape::List if is_old => {
            (has_schemas && value.as_array().is_some_and(distinct), "a list of one or more distinct values")
        }
        Shape::List => (value.as_array().is_some(), "a list"),
        Shape::Types => return bad_type(site, value, distinct(one_or_many(value))),
        Shape::Count => (number.is_some_and(|number| !number.contains(['-', '.'])), "a whole number from 0"),
        Shape::Number => (number.is_some(), "a number"),
        Shape::Positive => (number.is_some_and(|number| number != "0" && !number.starts_with('-')), "a number above 0"),
        Shape::Flag if keyword.name.starts_with("exclusive") => {
            let bound = site.json.get(&keyword.name.replace("exclusiveM", "m"));
            (
                matches!(value.value, Value::Bool(_)) && bound.is_some(),
                "true or false, beside the bound itself, in draft 4",
            )
        }
        Shape::Flag => (matches!(value.value, Value::Bool(_)), "true or false"),
        Shape::Text if keyword.name == "$id" && site.draft() >= Draft::V2019 => (
            value.as_str().is_some_and(|id| id.split_once('#').is_none_or(|(_, fragment)| fragment.is_empty())),
            "a URI without a fragment (use `$anchor` for that)",
        ),
        Shape::Text | Shape::Pattern => (value.as_str().is_some(), "a string"),
        Shape::Anchor => {
            let is_plain =
                |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte));
            (
                value.as_str().is_some_and(|name| {
                    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && is_plain(name)
                }),
                "a plain name",
            )
        }
    };
    (!fits).then(|| {
        finding(
            &rules::INVALID_KEYWORD,
            site,
            value.span,
            format!("`{}` must be {expected}, not {}", keyword.name, value.brief()),
        )
    })
}

fn bad_type(site: Site, value: &Json, is_distinct: bool) -> Option<Finding> {
    let names = one_or_many(value);
    if names.is_empty() || !is_distinct {
        return Some(finding(&rules::INVALID_KEYWORD, site, value.span, "`type` must list one or more distinct types"));
    }
    let wrong = names.iter().find(|name| name.as_str().is_none_or(|name| !TYPE_NAMES.contains(&name)))?;
    let error = finding(&rules::INVALID_KEYWORD, site, wrong.span, format!("{} is not a type", wrong.brief()));
    let fix = format!("use one of {}, in quotes", TYPE_NAMES.join(", "));
    Some(error.fix(fix).suggest(wrong.as_str().and_then(|name| nearest(name, TYPE_NAMES))))
}

fn bad_pattern(site: Site, keyword: &Keyword, value: &Json) -> Option<Finding> {
    let mut patterns: Box<dyn Iterator<Item = (&str, Span)>> = match keyword.shape {
        Shape::Pattern => Box::new(value.as_str().map(|text| (text, value.span)).into_iter()),
        Shape::PatternMap => Box::new(value.members().iter().map(|member| (&*member.key, member.key_span))),
        _ => return None,
    };
    patterns.find_map(|(text, span)| {
        Some(finding(&rules::INVALID_PATTERN, site, span, format!("the pattern is invalid: {}", pattern::fault(text)?)))
    })
}

/// A well-formed keyword of the draft that has no effect where it stands.
fn ignored(site: Site, keyword: &Keyword, member: &Member) -> Option<Finding> {
    let (name, draft) = (keyword.name, site.draft());
    let has = |key| site.json.get(key).is_some();
    let (why, fix) = match name {
        "$schema" if member.value.as_str().and_then(Draft::named).is_none() => {
            let message = format!("{} is no known draft, so {} is assumed", member.value.brief(), draft.name());
            return Some(finding(&rules::UNKNOWN_DRAFT, site, member.value.span, message));
        }
        _ if keyword.role != Role::Assertion || name == "$ref" => return None,
        _ if draft.ignores_siblings(site.json) => ("beside `$ref`", "put the `$ref` inside an `allOf`"),
        "additionalItems" if site.json.get("items").and_then(Json::as_array).is_none() => {
            ("unless `items` is a list", "use `items`")
        }
        "then" | "else" if !has("if") => ("without `if`", "add the `if`"),
        "minContains" | "maxContains" if !has("contains") => {
            ("without `contains`", "add `contains`, or use `minItems` and `maxItems`")
        }
        _ => return None,
    };
    Some(
        finding(&rules::IGNORED_KEYWORD, site, member.key_span, format!("{} ignores `{name}` {why}", draft.name()))
            .fix(fix),
    )
}

fn unknown_keyword(site: Site, member: &Member) -> Option<Finding> {
    let (name, draft) = (&*member.key, site.draft());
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
            let meant = nearest(name, Keyword::names()).filter(|meant| {
                strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= 1 + name.len() / 8
            })?;
            let is_plausible =
                Keyword::of(meant, draft).is_some_and(|keyword| malformed(site, keyword, &member.value).is_none());
            (is_plausible && site.json.get(meant).is_none()).then(|| {
                warn(&rules::MISSPELT_KEYWORD, format!("`{name}` is no keyword, so it is ignored")).suggest(Some(meant))
            })
        }
    }
}
