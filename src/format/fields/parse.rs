//! Parses one file: its envelope, and its list of fields.

use super::field::{ParsedField, Position, entry, object};
use super::lowered::{Lowered, closed};
use super::rules;
use crate::format::codec::CodecOptions;
use crate::format::effort::Allowance;
use crate::format::syntax::{self, Syntax};
use crate::format::{DeclaredScope, Naming, Parsed};
use crate::model::json::{Json, Member, Value};
use crate::model::subject::checked_name;
use crate::model::words::{nearest, qualify};
use crate::model::{Class, Finding, HashMap, HashSet, MAX_FILE_BYTES, Rule, Source, Span};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::sync::Arc;

const ENVELOPE_KEYS: [&str; 10] =
    ["id", "version", "cluster", "tenant", "topic", "name", "title", "description", "doc", "comment"];

/// A path is copied into those of the fields within it. Only one longer than this counts against the limit.
const LONG_PATH: usize = 256;

/// For each field's path, the keys that have no effect. The envelope's path is empty.
pub type IgnoredKeys = BTreeMap<String, Vec<Member>>;

/// For each field's path, the name of its type and where that is written.
pub type Types = HashMap<String, (&'static str, Span)>;

pub struct FieldList {
    /// The members of the root other than `properties`.
    pub envelope: Vec<Member>,
    /// The fields in their normalized spelling.
    pub fields: Json,
    /// The JSON Schema of what a reader accepts.
    pub accepted: Json,
    pub lowered: Lowered,
    pub types: Types,
    pub ignored_keys: IgnoredKeys,
}

pub(super) struct Parser<'a> {
    pub source: &'a Arc<Source>,
    pub findings: Vec<Finding>,
    pub types: Types,
    pub ignored_keys: IgnoredKeys,
    path_bytes: Allowance,
}

pub fn parse(source: &Arc<Source>) -> Result<Parsed> {
    let text = syntax::read(source, &[Syntax::Json])?;
    let mut parser = Parser {
        source,
        findings: Vec::new(),
        types: Types::default(),
        ignored_keys: IgnoredKeys::from([(String::new(), Vec::new())]),
        path_bytes: Allowance(MAX_FILE_BYTES),
    };
    for (span, message) in text.errors {
        parser.report(&rules::SYNTAX, span, message);
    }
    for (span, key) in text.duplicate_keys {
        parser.report(&rules::IGNORED_KEY, span, format!("`{key}` is given twice, and only the last one counts")).fix =
            Some("remove one of them".into());
    }
    let mut parsed = Parsed::default();
    if let Some(root) = text.root {
        let envelope: Vec<Member> = root.members().iter().filter(|own| &*own.key != "properties").cloned().collect();
        let [name, cluster, tenant, topic] = ["name", "cluster", "tenant", "topic"].map(|key| parser.name(&root, key));
        parsed.naming = name.map_or(Naming::FileStem, Naming::Declared);
        parsed.home = DeclaredScope { cluster, tenant, topic };
        parser.envelope(&envelope);
        let read = parser.root(&root, &envelope);
        ensure!(
            !parser.path_bytes.is_spent(),
            "the paths of its fields pass the limit of {} MiB; shorten the names of the outer fields",
            MAX_FILE_BYTES >> 20
        );
        if let Some(ParsedField { normal, schema }) = read {
            let mut lowered = Lowered::new(schema.clone(), source)?;
            for fault in std::mem::take(&mut lowered.faults).into_iter().filter(|fault| fault.class == Class::Invalid) {
                parser.findings.push(Finding {
                    location: fault.location,
                    path: fault.path,
                    ..Finding::new(&rules::INVALID_CONSTRAINT, fault.message)
                });
            }
            let Parser { types, ignored_keys, .. } = parser;
            parsed.model =
                Some(Arc::new(FieldList { envelope, fields: normal, accepted: schema, lowered, types, ignored_keys }));
        }
    }
    Ok(Parsed { findings: parser.findings, ..parsed })
}

impl Parser<'_> {
    pub fn report(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) -> &mut Finding {
        self.findings.push(Finding::new(rule, message).at(self.source.at(span)));
        let last = self.findings.len() - 1;
        &mut self.findings[last]
    }

    /// Pays for a copy of a path. Returns `None` past the limit.
    pub fn spend_on(&mut self, path: &str) -> Option<()> {
        if path.len() > LONG_PATH { self.path_bytes.spend(path.len()) } else { Some(()) }
    }

    /// Warns that a key has no effect, and remembers it so that a change to it is noticed.
    pub fn ignore(&mut self, path: &str, member: &Member, why: &str, meant: Option<&str>) {
        if self.spend_on(path).is_some() {
            self.ignored_keys.entry(path.into()).or_default().push(member.clone());
        }
        self.report(&rules::IGNORED_KEY, member.key_span, format!("`{}` is ignored: {why}", member.key)).fix =
            meant.map(|meant| format!("did you mean `{meant}`?"));
    }

    /// Returns a name from the envelope. A queue's export leaves one that is not set empty or null.
    fn name(&mut self, root: &Json, key: &str) -> Option<String> {
        let value = root.get(key).filter(|value| !matches!(value.value, Value::Null) && value.as_str() != Some(""))?;
        let name = value.as_str().and_then(|name| checked_name(name).ok());
        if name.is_none() {
            let message = format!("`{key}` must be a string of at most 1024 bytes without control characters");
            self.report(&rules::MALFORMED, value.span, message).fix = Some("correct it, or leave it out".into());
        }
        name
    }

    fn envelope(&mut self, members: &[Member]) {
        for member in members.iter().filter(|own| !ENVELOPE_KEYS.contains(&&*own.key) && !own.key.starts_with("x-")) {
            self.ignore("", member, "an envelope has no such key", nearest(&member.key, ENVELOPE_KEYS));
        }
    }

    fn root(&mut self, root: &Json, envelope: &[Member]) -> Option<ParsedField> {
        let ParsedField { normal, schema } = self.list(root.get("properties").unwrap_or(root), "")?;
        let doc = envelope.iter().find(|member| super::types::key(&member.key) == Some("description"));
        let doc = doc.filter(|doc| doc.value.as_str().is_some());
        let mut members = vec![entry("type", Json::string("object"), root.span)];
        if let Some(doc) = doc {
            members.push(entry("description", doc.value.clone(), doc.span()));
        }
        members.extend_from_slice(schema.members());
        Some(ParsedField { normal, schema: object(members, root.span) })
    }

    /// Reads a list of fields. Returns `None` if what some field holds is not known, because then nothing can be
    /// proved.
    pub fn list(&mut self, list: &Json, outer: &str) -> Option<ParsedField> {
        let Some(items) = list.as_array() else {
            self.report(&rules::MALFORMED, list.span, format!("expected a list of fields, found {}", list.brief()));
            return None;
        };
        let mut normal = vec![];
        let mut properties = vec![];
        let mut required = vec![];
        let mut names = HashSet::default();
        for item in items {
            let name = item.members().iter().find(|member| super::types::key(&member.key) == Some("name"));
            let Some(name) = name.and_then(|name| name.value.as_str()).filter(|name| !name.is_empty()) else {
                self.report(&rules::MALFORMED, item.span, "a field must be an object with a `name` that is not empty");
                continue;
            };
            self.spend_on(outer)?;
            let path = qualify(outer, name);
            if !names.insert(name) {
                self.report(&rules::DUPLICATE_FIELD, item.span, format!("`{path}` is listed twice"));
            } else if let Some(field) = self.field(item, &path, Position::NamedField) {
                if field.normal.get("required").is_none() && field.normal.get("default").is_none() {
                    required.push(Json { span: item.span, ..Json::string(name) });
                }
                normal.push(field.normal);
                properties.push(entry(name, field.schema, item.span));
            }
        }
        let members = vec![
            entry("properties", object(properties, list.span), list.span),
            entry("required", Json::array(required), list.span),
        ];
        (normal.len() == items.len())
            .then(|| ParsedField { normal: Json::array(normal), schema: object(members, list.span) })
    }

    /// Reports the values that a field's schema refuses. A schema that is faulty itself is reported with the whole.
    pub fn check_values_fit(&mut self, schema: &Json, values: &[(&'static Rule, &str, &Json)]) {
        let lowered = Lowered::new(closed(schema), self.source).ok().filter(|lowered| lowered.faults.is_empty());
        let Some(Ok(codec)) = lowered.map(|lowered| lowered.schema.codec(&CodecOptions::default())) else { return };
        for (rule, what, value) in values {
            if let Err(fault) = codec.encode(value, &mut Vec::new()) {
                self.report(rule, value.span, format!("{what} does not fit the field: {}", fault.message));
            }
        }
    }
}
