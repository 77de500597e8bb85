//! Which draft a file is read as, and which keywords count under it.

use super::{check, schema};
use crate::sandbox::{Sandbox, codes, findings};
use serde_json::json;

/// The verdict on a schema whose `@` changes from `old` to `new`.
#[track_caller]
fn assert_verdict(template: &str, old: &str, new: &str, verdict: &str) {
    let result = check(&template.replace('@', old), &template.replace('@', new), "");
    assert_eq!(result["verdict"], verdict, "{template}\n{result:#}");
}

#[test]
fn a_file_without_a_draft_takes_that_of_its_keywords() {
    for template in [
        "'properties': {'at': {'prefixItems': [{'maximum': @}]}}",
        "'$schema': 'https://example.com/meta', 'prefixItems': [{'maximum': @}]",
        "'$defs': {'n': {}}, 'items': {'$ref': '#/$defs/n', 'maximum': @}",
        "'items': {'$ref': '#', 'maximum': @}",
        "'dependentSchemas': {'a': {'maxProperties': @}}",
        "'unevaluatedProperties': {'maximum': @}",
        "'contains': {}, 'maxContains': @",
        "'items': [{}], 'unevaluatedItems': {'maximum': @}",
        "'$defs': {}, 'items': [{'maximum': @}]",
        "'maximum': @, 'exclusiveMaximum': true",
        "'prefixItems': [{}], 'dependencies': {'a': {'maxProperties': @}}",
        "'$ref': '#/parts/pair', 'parts': {'pair': {'type': 'array', 'prefixItems': [{'maximum': @}]}}",
        "'example': {'items': [{'sku': 1}]}, 'prefixItems': [{'maximum': @}]",
    ] {
        assert_verdict(template, "9", "3", "breaking");
        assert_verdict(template, "3", "9", "compatible");
    }
}

#[test]
fn draft_7_stays_where_nothing_speaks_against_it() {
    let beside = "'definitions': {'n': {}}, 'items': {'$ref': '#/definitions/n', 'maximum': @}";
    assert_verdict(beside, "9", "3", "compatible");
    assert_verdict(&format!("{beside}, 'properties': {{'prefixItems': {{}}}}"), "9", "3", "compatible");
    assert_verdict(&format!("{beside}, 'default': {{'prefixItems': [{{}}]}}"), "9", "3", "compatible");
    assert_verdict("'$defs': {'a': {'$id': '#a'}}, 'deprecated': 'soon', 'maximum': @", "3", "9", "compatible");
    // As draft 4, this would lose its `const`.
    assert_verdict("'const': @, 'maximum': 9, 'exclusiveMaximum': true", "1", "2", "invalid");
}

#[test]
fn versions_and_files_may_infer_different_drafts() {
    let result = check("'items': [{'type': 'null'}]", "'prefixItems': [{'type': 'null'}]", "--compat full");
    assert_eq!((&result["verdict"], codes(&result)), (&json!("compatible"), vec![]));
    assert_eq!(
        check("'minimum': 1, 'exclusiveMinimum': true", "'exclusiveMinimum': 1", "--compat full")["verdict"],
        "compatible"
    );

    let sandbox = Sandbox::repository();
    let pair = |second: &str| schema(&format!("'type': 'array', 'prefixItems': [{{}}, {{'type': '{second}'}}]"));
    sandbox.write("event.json", schema("7 'properties': {'at': {'$ref': 'pair.json'}}"));
    sandbox.write("pair.json", pair("integer")).commit();
    sandbox.write("pair.json", pair("string"));
    assert_eq!(sandbox.json("check").verdicts(), ["event.json breaking", "pair.json breaking"]);
    sandbox.pipe(r#"{"at": [1, 2]}"#, "message encode --schema event.json --framing none").exits(1);
}

#[test]
fn a_table_heeds_the_inferred_draft() {
    let members = "'$defs': {'s': {'type': 'string'}}, 'properties': {'code': {'$ref': '#/$defs/s', 'maxLength': 3}}";
    Sandbox::new().write("a.json", schema(members)).run("table a.json --dialect postgres").prints("varchar(3)");
}

#[test]
fn forms_do_not_follow_inference_or_enforcement() {
    let sandbox = Sandbox::new();
    for members in ["'prefixItems':[{'type':['string','null']}]", "2020 'dependencies':{'a':['c','b']}"] {
        let written = members.trim_start_matches("2020 ").replace('\'', "\"");
        sandbox
            .write("a.schema.json", schema(members))
            .run("canonicalize a.schema.json --form canonical")
            .prints(&written);
    }
}

/// In each draft, a keyword breaks a writer of one message exactly if the validator refuses that message.
#[test]
fn what_the_validator_enforces_counts_in_the_verdict() {
    const KEYWORDS: [(&str, &str); 14] = [
        ("'dependencies': {'a': ['b']}", "{'a': 1}"),
        ("'dependencies': {'a': {'required': ['b']}}", "{'a': 1}"),
        ("'dependencies': {'a': {'properties': {'a': {}}}}, 'unevaluatedProperties': false", "{'a': 1}"),
        ("'dependentRequired': {'a': ['b']}", "{'a': 1}"),
        ("'propertyNames': {'maxLength': 0}", "{'a': 1}"),
        ("'const': 2", "1"),
        ("'if': {}, 'then': {'type': 'null'}", "1"),
        ("'contains': {}, 'minContains': 2", "[1]"),
        ("'prefixItems': [{}], 'additionalItems': false", "[1, 2]"),
        ("'prefixItems': [{'type': 'null'}]", "[1]"),
        ("'contentMediaType': 'application/json', 'contentEncoding': 'base64', 'format': 'email'", "'{'"),
        ("'items': {'$schema': 'https://json-schema.org/draft/2020-12/schema', 'prefixItems': [false]}", "[[1]]"),
        ("'items': {'$schema': 'https://example.com/meta', 'prefixItems': [{'type': 'null'}]}", "[[1]]"),
        (
            "'items': {'$ref': '#/definitions/a/items'}, 'definitions': {'a': \
             {'$schema': 'https://json-schema.org/draft/2020-12/schema', 'items': {'prefixItems': [false]}}}",
            "[[1]]",
        ),
    ];
    let sandbox = Sandbox::new();
    for draft in ["4", "6", "7", "2019", "2020"] {
        for (keywords, message) in KEYWORDS {
            sandbox.write("old.json", schema(&format!("7 'const': {message}")));
            sandbox.write("new.json", schema(&format!("{draft} {keywords}")));
            let judged =
                sandbox.pipe(&message.replace('\'', "\""), "message validate --schema new.json --framing none");
            let verdict = if judged.status == 0 { "compatible" } else { "breaking" };
            let result = sandbox.json("check new.json --against old.json").result();
            assert_eq!(result["verdict"], verdict, "{draft} {keywords}");
        }
    }
    let result = check("2020 'title': 'A'", "2020 'dependencies': {'a': ['b']}", "");
    assert!(findings(&result).iter().any(|finding| finding["example"]["json"].get("a").is_some()), "{result:#}");
}
