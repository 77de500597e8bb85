//! Changes that the verdict leaves aside always warn.

use super::check;
use crate::sandbox::{codes, findings};

/// The code and the path of each finding, when the `@` in a schema changes from `old` to `new`.
#[track_caller]
fn warnings(template: &str, old: &str, new: &str) -> Vec<String> {
    let result = check(&template.replace('@', old), &template.replace('@', new), "");
    assert_eq!(result["verdict"], "compatible", "{result:#}");
    let paths = findings(&result).iter().map(|finding| finding["path"].as_str().unwrap_or("-"));
    codes(&result).into_iter().zip(paths).map(|(code, path)| format!("{code} {path}")).collect()
}

#[test]
fn a_change_to_an_ignored_keyword_warns() {
    for (keywords, old, new) in [
        ("'$ref': '#/definitions/s', 'maxLength': @", "9", "3"),
        ("'prefixItems': [{'type': '@'}]", "string", "null"),
        ("'then': {'required': ['@']}", "a", "b"),
        ("'additionalItems': @", "true", "false"),
        ("'maxLenght': @", "9", "3"),
        ("'nullable': @", "true", "false"),
        ("'type': 'string'@", ", 'nullable': true", ""),
        ("'not': {'type': 'string', 'nullable': @}", "false", "true"),
        ("'anyOf': [{'type': 'null'}, {'nullable': @}]", "true", "false"),
    ] {
        let template =
            format!("7 'type': 'object', 'definitions': {{'s': {{}}}}, 'properties': {{'a': {{{keywords}}}}}");
        assert_eq!(warnings(&template, old, new), ["json/ignored-keyword a"], "{keywords}");
    }
}

#[test]
fn an_ignored_keyword_that_is_added_warns_once() {
    let template = "'type': 'object', 'properties': {'a': {'nullable': true}, 'b': {@}}";
    assert_eq!(warnings(template, "", "'nullable': true"), ["json/ignored-keyword b"]);
    let template = "'type': 'object', 'definitions': {'a': {'nullable': true}}, 'properties': {'b': {@}}";
    assert_eq!(warnings(template, "", "'nullable': true"), ["json/ignored-keyword b"]);
    assert_eq!(
        warnings("'type': 'object', 'properties': {'b': {@}}", "", "'nullable': true"),
        ["json/ignored-keyword -"]
    );
}

#[test]
fn an_ignored_keyword_that_stays_is_silent() {
    let template = "'additionalProperties': false, 'definitions': {'s': {'nullable': true}}, \
                    'properties': {@'b': {'$ref': '#/definitions/s'}}";
    assert!(warnings(template, "", "'a': {'$ref': '#/definitions/s'}, ").is_empty());
    assert!(warnings("'type': 'object', 'properties': {@}", "'gone': {'nullable': true}", "").is_empty());
    assert!(warnings("@ 'type': 'array', 'prefixItems': [{}]", "7", "2020").is_empty());
    assert!(warnings("'type': 'object', 'x-owner': '@'", "shop", "billing").is_empty());
}

#[test]
fn a_change_to_a_definition_that_nothing_uses_warns() {
    for template in [
        "'type': 'object', 'definitions': {@}",
        "7 'type': 'object', '$defs': {@}",
        "2020 'type': 'object', '$defs': {'other': {'$ref': '#/$defs/other2'}, 'other2': {}, @}",
        "'type': 'object', 'properties': {'a': {'$defs': {@}}}",
    ] {
        let old = "'d': {'type': 'string'}";
        assert_eq!(warnings(template, old, "'d': {'type': 'null'}"), ["json/unused-definition #d"], "{template}");
        assert_eq!(warnings(template, old, "'e': {}"), ["json/unused-definition #d"], "{template}");
        assert!(warnings(template, old, &format!("{old}, 'e': {{}}")).is_empty(), "{template}");
    }
    assert_eq!(warnings("7 '$defs': {'d': {'maximum': @}}", "9", "3"), ["json/unused-definition #d"]);
    assert!(warnings("'not': {'$ref': '#/$defs/d'}, '$defs': {'d': {'maximum': @}}", "9", "3").is_empty());
    assert!(warnings("'items': {'$ref': '#/$defs/@'}, '$defs': {'@': {'type': 'null'}}", "d", "e").is_empty());
}

#[test]
fn so_does_a_change_to_a_schema_under_an_unknown_key() {
    for template in ["'type': 'object', 'components': {'schemas': {@}}", "'items': {'type': 'null', 'x-models': {@}}"] {
        let old = "'d': {'type': 'string'}";
        assert_eq!(warnings(template, old, "'d': {'enum': [1]}"), ["json/unused-definition #d"], "{template}");
        assert_eq!(warnings(template, old, ""), ["json/unused-definition #d"], "{template}");
        assert!(warnings(template, old, &format!("{old}, 'e': {{'type': 'null'}}")).is_empty(), "{template}");
    }
    assert!(warnings("'not': {'$ref': '#/models/d'}, 'models': {'d': {'maximum': @}}", "9", "3").is_empty());
    assert!(warnings("'type': 'object', 'x-owner': {'type': 'team', 'title': '@'}", "shop", "billing").is_empty());
}
