//! The drafts, and what each one's meta-schema says about each keyword.

use crate::model::json::{Json, Member, Value};
use Draft::{V4, V6, V7, V2019, V2020};
use Role::{Annotation, Assertion, Structure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draft {
    V4,
    V6,
    V7,
    V2019,
    V2020,
}

impl Draft {
    pub const ALL: [Self; 5] = [V4, V6, V7, V2019, V2020];
    pub const DEFAULT: Self = V7;

    /// Returns the draft that a URI names, in either scheme and with or without the empty fragment.
    pub fn named(uri: &str) -> Option<Self> {
        let wanted = without_scheme(uri)?;
        Self::ALL.into_iter().find(|draft| without_scheme(draft.uri()) == Some(wanted))
    }

    pub fn uri(self) -> &'static str {
        match self {
            V4 => "http://json-schema.org/draft-04/schema#",
            V6 => "http://json-schema.org/draft-06/schema#",
            V7 => "http://json-schema.org/draft-07/schema#",
            V2019 => "https://json-schema.org/draft/2019-09/schema",
            V2020 => "https://json-schema.org/draft/2020-12/schema",
        }
    }

    pub fn name(self) -> &'static str {
        ["draft 4", "draft 6", "draft 7", "2019-09", "2020-12"][self as usize]
    }

    pub fn id_keyword(self) -> &'static str {
        if self == V4 { "id" } else { "$id" }
    }

    /// Returns whether a schema has a `$ref` that voids everything beside it, as it does up to draft 7.
    pub fn ignores_siblings(self, schema: &Json) -> bool {
        self <= V7 && schema.get("$ref").is_some_and(|target| target.as_str().is_some())
    }
}

/// Returns a URI without its scheme, and without an empty fragment.
pub fn without_scheme(uri: &str) -> Option<&str> {
    uri.trim_end_matches('#').split_once(':')?.1.strip_prefix("//")
}

/// The kind of value that a keyword takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Schema,
    /// A schema, or a boolean even in draft 4.
    SchemaOrBoolean,
    Schemas,
    SchemaOrSchemas,
    SchemaMap,
    /// A map whose keys are patterns.
    PatternMap,
    /// A map of schemas and lists of names.
    Dependencies,
    NamesMap,
    Names,
    Types,
    List,
    Count,
    Number,
    Positive,
    Flag,
    Text,
    Pattern,
    Anchor,
    Map,
    Anything,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Bears on which instances are valid.
    Assertion,
    Annotation,
    Structure,
}

pub struct Keyword {
    pub name: &'static str,
    first: Draft,
    last: Draft,
    pub shape: Shape,
    pub role: Role,
}

const fn keyword(name: &'static str, first: Draft, last: Draft, shape: Shape, role: Role) -> Keyword {
    Keyword { name, first, last, shape, role }
}

/// The keywords of every draft, sorted by name.
static KEYWORDS: [Keyword; 66] = [
    keyword("$anchor", V2019, V2020, Shape::Anchor, Structure),
    keyword("$comment", V7, V2020, Shape::Text, Structure),
    keyword("$defs", V2019, V2020, Shape::SchemaMap, Structure),
    keyword("$dynamicAnchor", V2020, V2020, Shape::Anchor, Structure),
    keyword("$dynamicRef", V2020, V2020, Shape::Text, Assertion),
    keyword("$id", V6, V2020, Shape::Text, Structure),
    keyword("$recursiveAnchor", V2019, V2019, Shape::Flag, Structure),
    keyword("$recursiveRef", V2019, V2019, Shape::Text, Assertion),
    keyword("$ref", V4, V2020, Shape::Text, Assertion),
    keyword("$schema", V4, V2020, Shape::Text, Structure),
    keyword("$vocabulary", V2019, V2020, Shape::Map, Structure),
    keyword("additionalItems", V4, V2019, Shape::SchemaOrBoolean, Assertion),
    keyword("additionalProperties", V4, V2020, Shape::SchemaOrBoolean, Assertion),
    keyword("allOf", V4, V2020, Shape::Schemas, Assertion),
    keyword("anyOf", V4, V2020, Shape::Schemas, Assertion),
    keyword("const", V6, V2020, Shape::Anything, Assertion),
    keyword("contains", V6, V2020, Shape::Schema, Assertion),
    keyword("contentEncoding", V7, V2020, Shape::Text, Annotation),
    keyword("contentMediaType", V7, V2020, Shape::Text, Annotation),
    keyword("contentSchema", V2019, V2020, Shape::Schema, Annotation),
    keyword("default", V4, V2020, Shape::Anything, Annotation),
    keyword("definitions", V4, V2020, Shape::SchemaMap, Structure),
    // 2019-09 replaced it, but its meta-schema still has it, and validators still enforce it.
    keyword("dependencies", V4, V2020, Shape::Dependencies, Assertion),
    keyword("dependentRequired", V2019, V2020, Shape::NamesMap, Assertion),
    keyword("dependentSchemas", V2019, V2020, Shape::SchemaMap, Assertion),
    keyword("deprecated", V2019, V2020, Shape::Flag, Annotation),
    keyword("description", V4, V2020, Shape::Text, Annotation),
    keyword("else", V7, V2020, Shape::Schema, Assertion),
    keyword("enum", V4, V2020, Shape::List, Assertion),
    keyword("examples", V6, V2020, Shape::List, Annotation),
    keyword("exclusiveMaximum", V4, V4, Shape::Flag, Assertion),
    keyword("exclusiveMaximum", V6, V2020, Shape::Number, Assertion),
    keyword("exclusiveMinimum", V4, V4, Shape::Flag, Assertion),
    keyword("exclusiveMinimum", V6, V2020, Shape::Number, Assertion),
    keyword("format", V4, V2020, Shape::Text, Annotation),
    keyword("id", V4, V4, Shape::Text, Structure),
    keyword("if", V7, V2020, Shape::Schema, Assertion),
    keyword("items", V4, V2019, Shape::SchemaOrSchemas, Assertion),
    keyword("items", V2020, V2020, Shape::Schema, Assertion),
    keyword("maxContains", V2019, V2020, Shape::Count, Assertion),
    keyword("maxItems", V4, V2020, Shape::Count, Assertion),
    keyword("maxLength", V4, V2020, Shape::Count, Assertion),
    keyword("maxProperties", V4, V2020, Shape::Count, Assertion),
    keyword("maximum", V4, V2020, Shape::Number, Assertion),
    keyword("minContains", V2019, V2020, Shape::Count, Assertion),
    keyword("minItems", V4, V2020, Shape::Count, Assertion),
    keyword("minLength", V4, V2020, Shape::Count, Assertion),
    keyword("minProperties", V4, V2020, Shape::Count, Assertion),
    keyword("minimum", V4, V2020, Shape::Number, Assertion),
    keyword("multipleOf", V4, V2020, Shape::Positive, Assertion),
    keyword("not", V4, V2020, Shape::Schema, Assertion),
    keyword("oneOf", V4, V2020, Shape::Schemas, Assertion),
    keyword("pattern", V4, V2020, Shape::Pattern, Assertion),
    keyword("patternProperties", V4, V2020, Shape::PatternMap, Assertion),
    keyword("prefixItems", V2020, V2020, Shape::Schemas, Assertion),
    keyword("properties", V4, V2020, Shape::SchemaMap, Assertion),
    keyword("propertyNames", V6, V2020, Shape::Schema, Assertion),
    keyword("readOnly", V7, V2020, Shape::Flag, Annotation),
    keyword("required", V4, V2020, Shape::Names, Assertion),
    keyword("then", V7, V2020, Shape::Schema, Assertion),
    keyword("title", V4, V2020, Shape::Text, Annotation),
    keyword("type", V4, V2020, Shape::Types, Assertion),
    keyword("unevaluatedItems", V2019, V2020, Shape::Schema, Assertion),
    keyword("unevaluatedProperties", V2019, V2020, Shape::Schema, Assertion),
    keyword("uniqueItems", V4, V2020, Shape::Flag, Assertion),
    keyword("writeOnly", V7, V2020, Shape::Flag, Annotation),
];

/// For each byte, how many keywords start with a lesser one. Every key of every schema is looked up several times.
static LETTER_STARTS: [u8; 257] = {
    let (mut starts, mut letter, mut count) = ([0; 257], 0, 0);
    while letter < starts.len() {
        while count < KEYWORDS.len() && (KEYWORDS[count].name.as_bytes()[0] as usize) < letter {
            count += 1;
        }
        starts[letter] = count as u8;
        letter += 1;
    }
    starts
};

fn versions(name: &str) -> impl Iterator<Item = &'static Keyword> {
    let letter = usize::from(name.bytes().next().unwrap_or(0));
    let with_letter = &KEYWORDS[LETTER_STARTS[letter].into()..LETTER_STARTS[letter + 1].into()];
    with_letter.iter().filter(move |keyword| keyword.name == name)
}

impl Keyword {
    pub fn of(name: &str, draft: Draft) -> Option<&'static Self> {
        versions(name).find(|keyword| (keyword.first..=keyword.last).contains(&draft))
    }

    pub fn of_any_draft(name: &str) -> Option<&'static Self> {
        versions(name).next()
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        KEYWORDS.iter().map(|keyword| keyword.name)
    }

    pub fn drafts(&self) -> String {
        if self.last == V2020 {
            format!("{} and later", self.first.name())
        } else {
            format!("{} and earlier", self.last.name())
        }
    }

    /// Returns whether the schemas that it holds or refers to apply to the same instance as the schema around them.
    pub fn applies_in_place(&self) -> bool {
        self.is_reference()
            || matches!(
                self.name,
                "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" | "dependencies" | "dependentSchemas"
            )
    }

    pub fn is_in_every_draft(&self) -> bool {
        self.first == V4 && self.last == V2020
    }

    /// Returns whether its value has schemas by name.
    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::SchemaMap | Shape::PatternMap | Shape::Dependencies)
    }

    pub fn holds_schemas(&self) -> bool {
        self.is_map()
            || matches!(self.shape, Shape::Schema | Shape::SchemaOrBoolean | Shape::Schemas | Shape::SchemaOrSchemas)
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.name, "$ref" | "$dynamicRef" | "$recursiveRef")
    }

    /// Returns the schemas in its value.
    pub fn subschemas<'a>(&self, value: &'a Json) -> impl Iterator<Item = &'a Json> + use<'a> {
        let (items, members): (&[Json], &[Member]) = match (self.shape, &value.value) {
            (Shape::Schemas | Shape::SchemaOrSchemas, Value::Array(items)) => (items, &[]),
            (Shape::Schema | Shape::SchemaOrBoolean | Shape::SchemaOrSchemas, _) => (std::slice::from_ref(value), &[]),
            (Shape::SchemaMap | Shape::PatternMap | Shape::Dependencies, _) => (&[], value.members()),
            _ => (&[], &[]),
        };
        let may_list_names = self.shape == Shape::Dependencies;
        let entries = members.iter().map(|member| &member.value);
        items.iter().chain(entries.filter(move |entry| !may_list_names || entry.as_array().is_none()))
    }
}

pub const TYPE_NAMES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];

/// Returns whether a value is one that `type` can have.
pub fn names_types(json: &Json) -> bool {
    one_or_many(json).iter().all(|name| name.as_str().is_some_and(|name| TYPE_NAMES.contains(&name)))
}

/// Returns a list's items, or else the value alone.
pub fn one_or_many(json: &Json) -> &[Json] {
    json.as_array().unwrap_or(std::slice::from_ref(json))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_sorted() {
        assert!(super::Keyword::names().is_sorted());
    }
}
