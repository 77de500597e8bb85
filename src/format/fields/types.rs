//! The types and keys that a field can have.

use crate::model::words::nearest;

pub struct Type {
    /// Its spellings. The first is the one that forms use.
    pub names: &'static [&'static str],
    /// JSON Schema's type; none for `any`.
    pub json: Option<&'static str>,
    /// The keys that it takes beyond [`COMMON_KEYS`].
    pub keys: &'static [&'static str],
    /// A signed integer's width.
    pub bits: Option<u32>,
    /// The JSON Schema keywords that it implies.
    pub implied: &'static [(&'static str, &'static str)],
}

pub const COMMON_KEYS: &[&str] = &["type", "nullable", "description", "title", "examples", "deprecated"];
/// The keys that only a named field has, and an array's items and a map's values lack.
pub const FIELD_KEYS: &[&str] = &["name", "required", "default"];
const TEXT: &[&str] = &["minLength", "maxLength", "pattern", "format", "enum"];
const NUMBER: &[&str] = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "enum"];
const SYNONYMS: [(&str, &str); 6] = [
    ("doc", "description"),
    ("comment", "description"),
    ("min", "minimum"),
    ("max", "maximum"),
    ("regex", "pattern"),
    ("properties", "fields"),
];

// `format` alone is an annotation, so each of these types has a pattern that the solver and the validator heed.
const DATE: &str = "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$";
const TIME: &str = r"^([01][0-9]|2[0-3]):[0-5][0-9]:([0-5][0-9]|60)(\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})?$";
const TIMESTAMP: &str = concat!(
    "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])[T ]",
    r"([01][0-9]|2[0-3]):[0-5][0-9]:([0-5][0-9]|60)(\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})?$"
);
const UUID: &str = "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$";
const BASE64: &str = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";

const fn plain(names: &'static [&'static str], json: &'static str, keys: &'static [&'static str]) -> Type {
    Type { names, json: Some(json), keys, bits: None, implied: &[] }
}

const fn integer(names: &'static [&'static str], bits: u32) -> Type {
    Type { bits: Some(bits), ..plain(names, "integer", NUMBER) }
}

const fn text(names: &'static [&'static str], implied: &'static [(&'static str, &'static str)]) -> Type {
    Type { implied, ..plain(names, "string", &["enum"]) }
}

pub static TYPES: [Type; 18] = [
    plain(&["string", "text", "varchar"], "string", TEXT),
    plain(&["boolean", "bool"], "boolean", &["enum"]),
    integer(&["int", "integer", "int32"], 32),
    integer(&["long", "bigint", "int64"], 64),
    plain(&["double", "number", "float64"], "number", NUMBER),
    Type { implied: &[("format", "float")], ..plain(&["float", "float32"], "number", NUMBER) },
    integer(&["short", "smallint", "int16"], 16),
    integer(&["byte", "tinyint", "int8"], 8),
    plain(&["decimal", "numeric"], "number", &["precision", "scale", "minimum", "maximum", "enum"]),
    text(&["date"], &[("format", "date"), ("pattern", DATE)]),
    text(&["time"], &[("format", "time"), ("pattern", TIME)]),
    text(&["timestamp", "datetime"], &[("format", "date-time"), ("pattern", TIMESTAMP)]),
    text(&["uuid"], &[("format", "uuid"), ("pattern", UUID)]),
    text(&["bytes", "binary"], &[("contentEncoding", "base64"), ("pattern", BASE64)]),
    plain(&["array", "list"], "array", &["items", "minItems", "maxItems", "uniqueItems"]),
    plain(&["object", "struct"], "object", &["fields"]),
    plain(&["map"], "object", &["values"]),
    Type { json: None, ..plain(&["any", "json"], "", &[]) },
];

impl Type {
    pub fn named(name: &str) -> Option<&'static Self> {
        TYPES.iter().find(|kind| kind.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Returns the type's name that a misspelling means, or that SQL's `varchar(40)` does.
    pub fn alias_target(name: &str) -> Option<&'static str> {
        let sized = name.split_once('(').and_then(|(bare, _)| Self::named(bare.trim()));
        let names = TYPES.iter().flat_map(|kind| kind.names).copied();
        let is_close = |meant: &&str| name.len() > 4 && strsim::osa_distance(&name.to_lowercase(), meant) <= 1;
        sized.map(Self::name).or_else(|| nearest(name, names).filter(is_close))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

pub fn keys() -> impl Iterator<Item = &'static str> {
    FIELD_KEYS.iter().chain(COMMON_KEYS).chain(TYPES.iter().flat_map(|kind| kind.keys)).copied()
}

/// Returns a key's usual spelling, such as `maxLength` for `max_length`, or `None` for an unknown key.
pub fn key(written: &str) -> Option<&'static str> {
    let joined = written.replace(['_', '-'], "");
    let mut spellings = keys().map(|key| (key, key)).chain(SYNONYMS);
    spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(&joined)).map(|(_, key)| key)
}
