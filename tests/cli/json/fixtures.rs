use super::limits::chain;
use super::schema;
use crate::rules::Fixture;

pub fn all() -> Vec<Fixture> {
    // In each template, `@` takes the given texts in turn.
    let fixture = |code, template: &str, old: Option<&str>, fires: &str, near_miss: &str| {
        let fill = |text: &str| schema(&template.replace('@', text));
        Fixture { code, old: old.map(fill), fires: fill(fires), near_miss: fill(near_miss), flags: "" }
    };
    let validity = VALIDITY.map(|(code, template, fires, near_miss)| fixture(code, template, None, fires, near_miss));
    let evolution =
        EVOLUTION.map(|(code, template, old, fires, near_miss)| fixture(code, template, Some(old), fires, near_miss));
    let too_long = chain(513, "@", "null");
    let longest = chain(512, "@", "null");
    validity.into_iter().chain(evolution).chain([fixture("json/past-limit", "@", None, &too_long, &longest)]).collect()
}

#[rustfmt::skip]
const VALIDITY: [(&str, &str, &str, &str); 17] = [
    ("json/syntax", "'type': 'string'@", ",", " /* a comment */"),
    ("json/invalid-keyword", "'type': '@'", "strng", "string"),
    ("json/invalid-keyword", "@ 'minimum': 1, 'exclusiveMinimum': true", "7", "4"),
    ("json/invalid-keyword", "@ 'items': [{}]", "2020", "2019"),
    ("json/invalid-keyword", "'$ref': '#/x/@', 'x': {'a': {'minLength': -1}, 'b': {}}", "a", "b"),
    ("json/invalid-pattern", "'patternProperties': {'@': {}}", "(a", "(?<!a)b"),
    ("json/dangling-reference", "'items': {'$ref': '#/definitions/@'}, 'definitions': {'a b': {}}", "a", "a%20b"),
    ("json/missing-reference", "'items': {'$ref': '@'}", "https://example.com/a.json", "http://json-schema.org/draft-07/schema#"),
    ("json/reference-loop", "'@': {'$ref': '#'}", "not", "items"),
    ("json/duplicate-key", "'title': 'a', '@': 'b'", "title", "description"),
    ("json/ignored-keyword", "@ 'prefixItems': [{}]", "7", "2020"),
    ("json/ignored-keyword", "@ 'items': {'$ref': '#', 'minLength': 1}", "7", "2019"),
    ("json/ignored-keyword", "7 'type': 'array', 'items': {'$ref': '#', 'type': '@'}", "object", "array"),
    ("json/ignored-keyword", "'items': @, 'additionalItems': false", "{}", "[{}]"),
    ("json/misspelt-keyword", "'@': 40", "maxLenght", "x-maxLength"),
    ("json/misspelt-keyword", "'@': ['a']", "requried", "owners"),
    ("json/unknown-draft", "'$schema': 'https://json-schema.org/@'", "draft-03/schema", "draft-07/schema"),
];

#[rustfmt::skip]
const EVOLUTION: [(&str, &str, &str, &str, &str); 14] = [
    ("json/type-narrowed", "'type': @, 'multipleOf': 1", "'number'", "'string'", "'integer'"),
    ("json/value-not-allowed", "'enum': [@]", "1, 'a'", "1", "'a', 1.0"),
    ("json/bound-tightened", "'type': 'integer', @", "'minimum': 1", "'minimum': 2", "'exclusiveMinimum': 0"),
    ("json/pattern-narrowed", "'pattern': '@'", "^[0-9]+$", "^[0-9]{3}$", "^\\\\d\\\\d*$"),
    ("json/property-required", "'minProperties': 1, 'propertyNames': {'const': 'a'}, 'required': [@]", "", "'b'", "'a'"),
    ("json/property-not-allowed", "'additionalProperties': false, 'properties': {@}", "'a': {}", "", "'a': true, 'b': false"),
    ("json/open-object-property", "'properties': {@}", "", "'a': {'type': 'string'}", "'a': {'title': 'A'}"),
    ("json/no-branch-matches", "'anyOf': [{'type': 'number'}@]", ", {'type': 'null'}", "", ", {'type': 'null'}, {'type': 'integer'}"),
    ("json/one-of-overlap", "'oneOf': [{'type': 'integer'}@]", "", ", {'type': 'number'}", ", {'type': 'string'}"),
    ("json/constraint-tightened", "'maxItems': @", "2", "2, 'uniqueItems': true", "2, 'uniqueItems': false"),
    ("json/undecided", "'pattern': '@'", "^(a+)\\\\1$", "^(aa)+$", "^(a+)\\\\1$', 'title': 'A"),
    ("json/accepts-everything", "'definitions': {'a': {'type': 'string'@}}", "", ", 'minLength': 1", "}, 'b': {"),
    ("json/unused-definition", "'type': 'object', '$defs': {'a': {'type': 'string'@}}", "", ", 'minLength': 1", "}, 'b': {"),
    ("json/annotation-tightened", "'type': 'string'@", "", ", 'format': 'email'", ", 'title': 'email'"),
];
