//! Elasticsearch: the body that creates an index, or that adds to its mapping. A mapping can only grow.

use super::sql::{is_unsafe, sanitized_name};
use super::{Dialect, Script, Table, hidden_changes, limits, matching};
use crate::format::effort::brief;
use crate::format::shape::{Field, Type};
use crate::model::HashSet;
use serde_json::{Map, Value, json};

const METADATA_FIELDS: &str = "_id _index _source _routing _field_names _ignored _seq_no _version _tier _doc_count";
/// The metadata fields of later versions, whose names are free within an object.
const TOP_LEVEL_METADATA_FIELDS: [&str; 9] = [
    "_nested_path",
    "_data_stream_timestamp",
    "_ignored_source",
    "_inference_fields",
    "_index_mode",
    "_feature",
    "_primary_term",
    "_tsid",
    "_ts_routing_hash",
];
/// The limit on a value in a field's `meta`.
const MAX_DOC_LENGTH: usize = 50;

pub struct Elasticsearch;

impl Dialect for Elasticsearch {
    fn name(&self) -> &'static str {
        "elasticsearch"
    }

    /// A dot would make an object.
    fn legal_name(&self, name: &str) -> String {
        if name.trim().is_empty() || METADATA_FIELDS.split(' ').any(|taken| taken == name) {
            return format!("{name}_").replace(is_unsafe, "_");
        }
        sanitized_name(name, usize::MAX, |letter| letter == '.' || is_unsafe(letter))
    }

    fn reserves(&self, name: &str) -> bool {
        TOP_LEVEL_METADATA_FIELDS.contains(&name)
    }

    fn stored(&self, kind: &Type) -> Type {
        match *kind {
            Type::Integer { bits: bits @ ..64, is_signed: false } => Type::signed(bits * 2),
            // A `scaled_float` passes through a double.
            Type::Decimal { precision: 16.., .. } | Type::Number => Type::Text(Some(256)),
            // `date_nanos` would keep more digits, but it refuses a document with a time before 1970.
            Type::Timestamp { digits, is_local } => Type::Timestamp { digits: digits.min(3), is_local },
            _ => kind.clone(),
        }
    }

    fn comment_mark(&self) -> Option<&'static str> {
        None
    }

    fn create(&self, table: &Table, script: &mut Script) {
        let properties = properties(&table.columns);
        script.warnings.extend(limits::elasticsearch::check(&properties));
        let mut mappings = json!({"properties": properties});
        if let Some(doc) = &table.doc {
            mappings["_meta"] = json!({"description": doc});
        }
        script.add_steps([format!("{:#}", json!({"mappings": mappings}))]);
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        let added = additions(&old.columns, &new.columns, "", &mut script.warnings);
        let mut grown = properties(&old.columns);
        merge(&mut grown, &added);
        script.warnings.extend(limits::elasticsearch::check(&grown));
        let mut body = json!({"properties": added});
        if old.doc != new.doc {
            body["_meta"] = json!({"description": new.doc.as_deref().unwrap_or_default()});
        }
        script.add_steps([format!("{body:#}")]);
    }
}

fn properties(fields: &[Field]) -> Map<String, Value> {
    fields.iter().map(|field| (field.name.clone(), mapping_with_doc(field))).collect()
}

/// Adds to a mapping's properties as the server does.
fn merge(properties: &mut Map<String, Value>, added: &Map<String, Value>) {
    for (name, addition) in added {
        let earlier = properties.get_mut(name).and_then(|mapping| mapping.get_mut("properties")?.as_object_mut());
        match (earlier, addition["properties"].as_object()) {
            (Some(earlier), Some(inner)) => merge(earlier, inner),
            _ => {
                properties.insert(name.clone(), addition.clone());
            }
        }
    }
}

/// Returns a field's mapping, with its doc where the mapping type takes one.
fn mapping_with_doc(field: &Field) -> Value {
    let mut mapping = mapping(&field.kind);
    let takes_meta = !matches!(mapping["type"].as_str(), Some("object" | "nested" | "flattened"));
    if let Some(doc) = field.doc.as_ref().filter(|_| takes_meta) {
        mapping["meta"] = json!({"description": doc[..doc.floor_char_boundary(MAX_DOC_LENGTH)]});
    }
    mapping
}

fn mapping(kind: &Type) -> Value {
    let name = match kind {
        Type::Boolean => "boolean",
        Type::Integer { is_signed: false, .. } => "unsigned_long",
        Type::Integer { bits: ..=8, .. } => "byte",
        Type::Integer { bits: ..=16, .. } => "short",
        Type::Integer { bits: ..=32, .. } => "integer",
        Type::Integer { .. } => "long",
        Type::Float => "float",
        Type::Double => "double",
        Type::Decimal { scale, .. } => return json!({"type": "scaled_float", "scaling_factor": 10_u64.pow(*scale)}),
        // A longer term would have its document refused.
        Type::Text(Some(..=8191)) | Type::Number | Type::Uuid | Type::Time { .. } => "keyword",
        Type::Text(_) => {
            return json!({"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 256}}});
        }
        Type::Bytes(_) => "binary",
        Type::Date | Type::Timestamp { .. } => "date",
        Type::List(item) => match &item.kind {
            Type::Record(fields) => return json!({"type": "nested", "properties": properties(fields)}),
            kind => return mapping(kind),
        },
        Type::Map(_) => "flattened",
        Type::Record(fields) => return json!({"type": "object", "properties": properties(fields)}),
        Type::Json => return json!({"type": "object", "enabled": false}),
    };
    json!({"type": name})
}

/// Returns the mapping type and the fields of an object, or of a list of objects.
fn members(kind: &Type) -> Option<(&'static str, &[Field])> {
    match kind {
        Type::Record(fields) => Some(("object", fields)),
        Type::List(item) => members(&item.kind).map(|(_, fields)| ("nested", fields)),
        _ => None,
    }
}

/// Returns the properties to add to the old mapping, and warns of each change that needs a new index.
fn additions(old: &[Field], new: &[Field], path: &str, warnings: &mut Vec<String>) -> Map<String, Value> {
    let origins = matching::origins_by_name(&Elasticsearch, old, new, path, warnings);
    let mut added = Map::new();
    for (field, origin) in new.iter().zip(&origins) {
        let path = brief(&format!("{path}{}", field.name));
        let earlier = origin.map(|at| &old[at]);
        let addition = match (earlier, earlier.and_then(|old| members(&old.kind)), members(&field.kind)) {
            (_, Some((was, old)), Some((name, new))) if was == name => {
                let inner = additions(old, new, &format!("{path}."), warnings);
                (!inner.is_empty()).then(|| json!({"type": name, "properties": inner}))
            }
            (Some(old), ..) if mapping(&old.kind) != mapping(&field.kind) => {
                let [from, to] = [old, field].map(|field| brief(&mapping(&field.kind).to_string()));
                warnings
                    .push(format!("changing `{path}` from {from} to {to} needs a new index; that step is left out"));
                None
            }
            (Some(old), ..) => {
                hidden_changes::warn(&Elasticsearch, &old.kind, &field.kind, &path, warnings);
                Some(mapping_with_doc(field)).filter(|new| mapping_with_doc(old) != *new)
            }
            (None, ..) => Some(mapping_with_doc(field)),
        };
        if let Some(mapping) = addition {
            added.insert(field.name.clone(), mapping);
        }
    }
    let kept: HashSet<usize> = origins.into_iter().flatten().collect();
    for (field, _) in old.iter().zip(0..).filter(|(_, at)| !kept.contains(at)) {
        warnings.push(format!("dropping `{path}{}` needs a new index; that step is left out", field.name));
    }
    added
}
