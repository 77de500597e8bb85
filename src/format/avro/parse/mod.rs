//! Parses JSON into the Avro model, and reports every fault that shows in one file alone.

mod named;

use super::logical::{Ignored, Logical, Underlying};
use super::model::{AvroFile, Kind, Named, Primitive, Type, attribute};
use super::rules::validity as rules;
use crate::format::effort::Allowance;
use crate::format::{Export, Naming, Parsed, Reference, Target, json_text};
use crate::model::json::{Json, Member, Value};
use crate::model::words::{last_segment, nearest, qualify};
use crate::model::{Finding, HashMap, HashSet, MAX_FILE_BYTES, Rule, Source, Span};
use anyhow::{Result, ensure};
use std::sync::Arc;

/// A namespace is copied into each name within it. Only one longer than this counts against the limit.
const LONG_NAMESPACE: usize = 256;

/// Parses one file. Faults become findings, and only a file past a limit is an error.
pub fn parse(source: &Arc<Source>) -> Result<Parsed> {
    let text = json_text::parse(&source.text)?;
    let mut parser = Parser {
        source,
        out: Parsed::default(),
        types: Vec::new(),
        defined: HashMap::default(),
        uses: Vec::new(),
        defined_bytes: 0,
        namespace_bytes: Allowance(MAX_FILE_BYTES),
    };
    for (span, message) in text.errors {
        parser.report(&rules::SYNTAX, span, message);
    }
    for (span, key) in text.duplicate_keys {
        parser.report(&rules::DUPLICATE_KEY, span, format!("`{key}` is given twice; the last one counts"));
    }
    if let Some(json) = text.root {
        let root = parser.kind(json, Scope { namespace: "", nested: false });
        ensure!(
            !parser.namespace_bytes.is_spent(),
            "with their namespaces, its names pass the limit of {} MiB; shorten the namespaces",
            MAX_FILE_BYTES >> 20
        );
        parser.resolve_uses();
        if let Kind::Name { full, .. } = &root.kind
            && parser.defined.contains_key(&**full)
        {
            parser.out.naming = Naming::Declared(full.to_string());
        }
        parser.out.model = Some(Arc::new(AvroFile { source: Arc::clone(source), root, types: parser.types }));
    }
    Ok(parser.out)
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    out: Parsed,
    types: Vec<Arc<Named>>,
    defined: HashMap<String, Span>,
    /// Names that were not yet defined where they were used.
    uses: Vec<Use>,
    /// The length of the definitions that have been read to their end.
    defined_bytes: usize,
    namespace_bytes: Allowance,
}

struct Use {
    name: String,
    span: Span,
    /// Whether the name was written without a namespace, and took the one around it.
    inherits_namespace: bool,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    namespace: &'a str,
    /// Whether this is inside a record.
    nested: bool,
}

/// A JSON object whose members are taken out as they are understood.
struct Object {
    span: Span,
    members: Vec<Member>,
}

impl Object {
    fn take(&mut self, key: &str) -> Option<Member> {
        let index = self.members.iter().position(|member| &*member.key == key)?;
        Some(self.members.remove(index))
    }

    /// Returns the members that were not taken. A null `doc` counts as no doc.
    fn into_attributes(mut self) -> Box<[Member]> {
        self.members.retain(|member| &*member.key != "doc" || !matches!(member.value.value, Value::Null));
        self.members.into()
    }
}

impl Parser<'_> {
    fn finding(&self, rule: &'static Rule, span: Span, message: impl Into<String>) -> Finding {
        Finding::new(rule, message).at(self.source.at(span))
    }

    fn report(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) {
        self.add(self.finding(rule, span, message));
    }

    fn add(&mut self, finding: Finding) {
        self.out.findings.push(finding);
    }

    fn require(&mut self, object: &mut Object, key: &str, owner: &str) -> Option<Member> {
        let member = object.take(key);
        if member.is_none() {
            let finding = self.finding(&rules::MISSING_ATTRIBUTE, object.span, format!("{owner} needs `{key}`"));
            self.add(match nearest(key, object.members.iter().map(|member| &*member.key)) {
                Some(typo) => finding.fix(format!("rename `{typo}` to `{key}`")),
                None => finding.fix(format!("add `{key}`")),
            });
        }
        member
    }

    fn wrong_attribute(&mut self, member: &Member, expected: &str) {
        let message = format!("`{}` must be {expected}, not {}", member.key, member.value.brief());
        self.report(&rules::INVALID_ATTRIBUTE, member.value.span, message);
    }

    /// Parses a type in any of its three forms: a name, a union or an object.
    fn kind(&mut self, json: Json, scope: Scope) -> Type {
        let span = json.span;
        let kind = match json.value {
            Value::String(name) => self.name_or_primitive(&name, span, scope),
            Value::Array(branches) => self.union(branches, span, scope),
            Value::Object(members) => return self.object(Object { span, members }, scope),
            Value::Null => {
                let finding = self.finding(&rules::INVALID_TYPE, span, "null is a value, not a type");
                self.add(finding.fix("write the type in quotes: \"null\""));
                Kind::Primitive(Primitive::Null)
            }
            _ => {
                self.report(&rules::INVALID_TYPE, span, format!("{} is not a type", json.brief()));
                Kind::Invalid
            }
        };
        Type { kind, span, attributes: Box::default() }
    }

    fn name_or_primitive(&mut self, written: &str, span: Span, scope: Scope) -> Kind {
        if let Some(primitive) = Primitive::named(written) {
            return Kind::Primitive(primitive);
        }
        let name = self.full_name(written, scope.namespace);
        if written.starts_with('.') {
            let finding = self.finding(&rules::NOT_PORTABLE, span, "Java refuses a reference that starts with a dot");
            self.add(finding.fix("give the type a namespace"));
        }
        let inherits_namespace = !written.contains('.') && !scope.namespace.is_empty();
        if !self.defined.contains_key(&name) {
            self.uses.push(Use { name: name.clone(), span, inherits_namespace });
        }
        Kind::Name { full: name.into(), inherits_namespace }
    }

    fn union(&mut self, branches: Vec<Json>, span: Span, scope: Scope) -> Kind {
        if branches.is_empty() {
            self.report(&rules::EMPTY_TYPE, span, "an empty union can hold no value");
        }
        let mut kept: Vec<Type> = Vec::with_capacity(branches.len());
        for branch in branches {
            match self.kind(branch, scope) {
                Type { kind: Kind::Union(inner), span, .. } => {
                    self.report(&rules::NESTED_UNION, span, "a union cannot directly hold another union");
                    kept.extend(inner);
                }
                branch => kept.push(branch),
            }
        }
        let mut seen = HashSet::default();
        for branch in kept.iter().filter(|branch| !matches!(branch.kind, Kind::Invalid)) {
            if !seen.insert(branch.name()) {
                self.report(&rules::DUPLICATE_BRANCH, branch.span, format!("the union has `{}` twice", branch.name()));
            }
        }
        Kind::Union(kept)
    }

    fn object(&mut self, mut object: Object, scope: Scope) -> Type {
        let span = object.span;
        let bare = |kind| Type { kind, span, attributes: Box::default() };
        let Some(tag) = self.require(&mut object, "type", "a schema") else { return bare(Kind::Invalid) };
        let Some(keyword) = tag.value.as_str() else {
            let finding = self.finding(&rules::INVALID_TYPE, tag.value.span, "a schema's `type` must be a string");
            self.add(finding.fix("remove the outer {\"type\": …}: only a field wraps a whole schema"));
            return self.kind(tag.value, scope);
        };
        let mut inner = |key, owner| {
            let member = self.require(&mut object, key, owner);
            Box::new(member.map_or(bare(Kind::Invalid), |member| self.kind(member.value, scope)))
        };
        let kind = match keyword {
            "array" => Kind::Array(inner("items", "an array")),
            "map" => Kind::Map(inner("values", "a map")),
            "record" | "error" | "enum" | "fixed" => return bare(self.definition(keyword, tag.span(), object, scope)),
            _ => self.name_or_primitive(keyword, tag.value.span, scope),
        };
        let attributes = object.into_attributes();
        match &kind {
            Kind::Primitive(primitive) => self.check_logical(&attributes, Underlying::Primitive(*primitive)),
            Kind::Name { .. } => {
                let message = format!("Java 1.12 refuses a type name wrapped in an object, as `{keyword}` is");
                self.report(&rules::NOT_PORTABLE, span, message);
            }
            _ => self.check_logical(&attributes, Underlying::Other),
        }
        Type { kind, span, attributes }
    }

    /// Warns of a `logicalType` that readers will ignore.
    fn check_logical(&mut self, attributes: &[Member], underlying: Underlying) {
        let Some(member) = attribute(attributes, "logicalType") else { return };
        let name = member.value.as_str().map_or_else(|| member.value.brief(), str::to_owned);
        match Logical::read(attributes, underlying) {
            Some(Err(Ignored::Unknown)) => {
                let message = format!("`{name}` is not a standard logical type, so readers may ignore it");
                let finding = self.finding(&rules::UNKNOWN_LOGICAL_TYPE, member.span(), message);
                self.add(finding.suggest(nearest(&name, Logical::names())));
            }
            Some(Err(Ignored::Invalid(need))) => {
                let message = format!("readers ignore this `{name}`: it needs {need}");
                self.report(&rules::INVALID_LOGICAL_TYPE, member.span(), message);
            }
            _ => {}
        }
    }

    fn export(&mut self, name: &str, scope: Scope) {
        self.out.exports.push(Export { name: name.to_owned(), nested: scope.nested });
    }

    /// Sorts the names that were used before a definition into those defined later in this file and references to other
    /// files.
    fn resolve_uses(&mut self) {
        let mut seen = HashSet::default();
        for Use { name, span, inherits_namespace } in std::mem::take(&mut self.uses) {
            // Java falls back to the null namespace.
            let fallback = inherits_namespace.then(|| last_segment(&name).to_owned());
            let defined = self.defined.get(&name).or_else(|| self.defined.get(fallback.as_ref()?)).copied();
            if !seen.insert(name.clone()) {
                continue;
            }
            match defined {
                Some(definition) if definition > span => {
                    let message = format!("`{name}` is used before it is defined, which only Java 1.12 accepts");
                    self.add(self.finding(&rules::NOT_PORTABLE, span, message).fix("define it at its first use"));
                }
                Some(_) => {}
                None => {
                    let targets = std::iter::once(name.clone()).chain(fallback).map(Target::Declared).collect();
                    self.out.references.push(Reference::new(name, span, targets));
                }
            }
        }
    }

    fn full_name(&mut self, written: &str, namespace: &str) -> String {
        match written.strip_prefix('.') {
            Some(bare) if !bare.contains('.') => bare.to_owned(),
            _ if written.contains('.') => written.to_owned(),
            _ if namespace.len() > LONG_NAMESPACE && self.namespace_bytes.spend(namespace.len()).is_none() => {
                written.to_owned()
            }
            _ => qualify(namespace, written),
        }
    }
}
