use super::{Compatible, check, schema};

use crate::sandbox::{Sandbox, codes, findings, text};
use serde_json::json;

#[track_caller]
fn assert_reads(old: &str, new: &str, compatible: Compatible) {
    let result = check(old, new, "--compat full");
    assert_eq!(result["directions"], compatible.verdicts(), "{old}\n{new}\n{result:#}");
}

#[test]
fn numbers_are_exact() {
    assert_reads("'multipleOf': 0.3", "'multipleOf': 0.1", Compatible::BackwardOnly);
    assert_reads("'allOf': [{'multipleOf': 4}, {'multipleOf': 6}]", "'multipleOf': 12", Compatible::BothWays);
    assert_reads("'const': 18446744073709551616", "'const': 18446744073709551617", Compatible::NeitherWay);
    assert_reads("'type': 'integer', 'minimum': 0.5, 'maximum': 2.5", "'enum': [2, 1.0]", Compatible::BothWays);
    assert_reads("'exclusiveMaximum': 0.1", "'maximum': 0.09999999999999999999", Compatible::ForwardOnly);
    assert_reads("4 'maximum': 5, 'exclusiveMaximum': true", "2020 'exclusiveMaximum': 5", Compatible::BothWays);
}

#[test]
fn patterns_are_compared_as_languages() {
    assert_reads(
        "'pattern': '^[a-z]{3}$'",
        "'pattern': '^[a-z]+$', 'minLength': 3, 'maxLength': 3",
        Compatible::BothWays,
    );
    assert_reads(
        "'pattern': '^(ab)*$', 'minLength': 1001, 'maxLength': 1001",
        "'not': {'type': 'string'}",
        Compatible::BothWays,
    );
    assert_reads("'type': 'string', 'pattern': '^[ab]$'", "'enum': ['a', 'b']", Compatible::BothWays);
    assert_reads("'pattern': '^\\\\w+$'", "'pattern': '^[A-Za-z0-9_]+$'", Compatible::BothWays);
    assert_reads(
        "'pattern': '^(?=.*[A-Z])(?!x).{8,}$'",
        "'pattern': '[A-Z]', 'minLength': 8",
        Compatible::BackwardOnly,
    );
    assert_eq!(findings(&check("", "'pattern': '^.*$'", ""))[0]["example"]["json"], "\na");
}

#[test]
fn arrays_and_objects() {
    assert_reads(
        "7 'items': [{'type': 'null'}], 'additionalItems': false",
        "2020 'prefixItems': [{'const': null}], 'maxItems': 1",
        Compatible::BothWays,
    );
    assert_reads("'items': {'type': 'boolean'}, 'uniqueItems': true", "'maxItems': 2", Compatible::BackwardOnly);
    assert_reads(
        "2019 'contains': {'const': 1}, 'minContains': 2",
        "2019 'minItems': 2, 'not': {'type': 'array', 'uniqueItems': true}",
        Compatible::BackwardOnly,
    );
    assert_reads("'propertyNames': {'enum': ['a', 'b']}", "'maxProperties': 2", Compatible::BackwardOnly);
    assert_reads(
        "7 'dependencies': {'a': ['b']}",
        "2020 'if': {'required': ['a']}, 'then': {'required': ['b']}",
        Compatible::BothWays,
    );
    assert_reads(
        "'patternProperties': {'^a': {'type': 'null'}}",
        "'patternProperties': {'^ab': {'type': 'null'}}",
        Compatible::BackwardOnly,
    );
}

#[test]
fn unevaluated_keywords_see_through_applicators() {
    let closed = "2020 'properties': {'a': {}, 'b': {}}, 'additionalProperties': false";
    assert_reads(
        closed,
        "2020 'allOf': [{'properties': {'a': {}}}], 'properties': {'b': {}}, 'unevaluatedProperties': false",
        Compatible::BothWays,
    );
    let either = "2020 'anyOf': [{'properties': {'a': {'type': 'null'}}}, {'properties': {'b': {}}}], 'unevaluatedProperties': false";
    assert_reads(closed, either, Compatible::ForwardOnly);
    assert_reads(
        "2020 'maxItems': 1",
        "2020 'allOf': [{'prefixItems': [{}]}], 'unevaluatedItems': false",
        Compatible::BothWays,
    );
}

#[test]
fn recursion_is_decided() {
    let tree = |kind: &str| {
        format!("'properties': {{'value': {{'type': '{kind}'}}, 'children': {{'items': {{'$ref': '#'}}}}}}")
    };
    assert_reads(&tree("integer"), &tree("number"), Compatible::BackwardOnly);
    assert_reads(
        "'type': 'object', 'required': ['a'], 'properties': {'a': {'$ref': '#'}}",
        "'not': {}",
        Compatible::BothWays,
    );
    let extensible = |kind: &str| {
        let list = "'$id': 'list', 'items': {'$dynamicRef': '#item'}, '$defs': {'any': {'$dynamicAnchor': 'item'}}";
        format!(
            "2020 '$id': 'https://example.com/a', '$ref': 'list', '$defs': {{'list': {{{list}}}, 'own': {{'$dynamicAnchor': 'item', 'type': '{kind}'}}}}"
        )
    };
    assert_reads(&extensible("integer"), &extensible("number"), Compatible::BackwardOnly);
}

#[test]
fn an_unchanged_exotic_construct_decides_nothing() {
    let exotic = "'a': {'type': 'string', 'pattern': '^(\\\\w+)-\\\\1\\\\b'}, 'm': {'$ref': 'http://json-schema.org/draft-07/schema#'}, 'r': {'$ref': '#'}";
    let with = |kind| format!("'required': ['a', 'm'], 'properties': {{{exotic}, 'n': {{'type': '{kind}'}}}}");
    assert_reads(&with("integer"), &with("number"), Compatible::BackwardOnly);
}

#[test]
fn each_independent_break_is_reported_at_its_keyword() {
    let old = "'properties': {\n'note': {'type': 'string'},\n'tags': {'items': {'$ref': '#/definitions/tag'}}},\n'definitions': {'tag': {'enum': ['a', 'b']}}";
    let new = "'properties': {\n'note': {'type': 'string', 'maxLength': 3},\n'tags': {'items': {'$ref': '#/definitions/tag'}}},\n'definitions': {'tag': {'enum': ['a']}},\n'required': ['note']";
    let result = check(old, new, "");
    let told: Vec<String> = findings(&result)
        .iter()
        .map(|finding| {
            format!(
                "{} {} {}",
                finding["location"]["line"],
                text(&finding["message"]).split_once(": ").unwrap().1,
                finding["example"]["json"]
            )
        })
        .collect();
    let expected = [
        r#"2 `note` was a string of any length, and is now at most 3 characters long {"note":"aaaa"}"#,
        r#"4 `tags[]` can no longer be "b" {"tags":["b"]}"#,
        "5 `note` is now required {}",
    ];
    assert_eq!(told, expected);
}

#[test]
fn a_break_inside_an_alternative_is_found_there() {
    let event = |kind: &str, more: &str| {
        format!(
            "{{'type': 'object', 'required': ['kind'], 'properties': {{'kind': {{'const': '{kind}'}}, 'n': {{{more}}}}}}}"
        )
    };
    let old = format!("'oneOf': [{}, {}]", event("a", ""), event("b", ""));
    let result = check(&old, &format!("'oneOf': [{}, {}]", event("b", "'minimum': 1"), event("a", "")), "");
    assert_eq!(
        (codes(&result), &findings(&result)[0]["example"]["json"]),
        (vec!["json/bound-tightened"], &json!({"kind": "b", "n": 0}))
    );
}

#[test]
fn an_open_object_explains_itself_and_lenient_passes_it() {
    let order = |line: &str| {
        format!(
            "'type': 'object', 'properties': {{'lines': {{'items': {{'allOf': [{{'properties': {{'sku': {{}}}}}}, {{'properties': {{{line}}}}}]}}}}}}"
        )
    };
    let (old, new) = (order("'n': {'type': 'number'}"), order("'n': {'type': 'number'}, 'kg': {'type': 'number'}"));
    let strict = check(&old, &new, "");
    let finding = &findings(&strict)[0];
    assert!(text(&finding["message"]).contains("is open and does not declare `lines[].kg`"));
    assert!(
        text(&finding["fix"]).contains("--json-policy lenient")
            && text(&finding["fix"]).contains("\"additionalProperties\": false")
    );
    let lenient = |new: &str| check(&old, new, "--json-policy lenient --compat full")["directions"].clone();
    assert_eq!(lenient(&new), json!({"backward": "compatible", "forward": "compatible"}));
    assert_eq!(lenient(&order("'n': {'type': 'integer'}"))["backward"], "breaking");
    assert_eq!(lenient(&order("'n': {'type': 'number'}, 'sku': {'type': 'string'}"))["backward"], "breaking");
}

#[test]
fn lenient_still_counts_maps_and_required_names_as_sent() {
    for old in ["'type': 'object', 'additionalProperties': {'type': 'number'}", "'type': 'object', 'required': ['a']"] {
        assert_eq!(
            check(old, &format!("{old}, 'properties': {{'a': {{'type': 'integer'}}}}"), "--json-policy lenient")["verdict"],
            "breaking"
        );
    }
}

#[test]
fn lenient_keeps_free_form_data_and_dependencies_in_view() {
    for (template, old, new) in [
        ("'type': 'object', 'additionalProperties': @", "true", "{'type': 'string'}"),
        ("'type': 'object', 'not': {'maxProperties': 0}, 'maxProperties': @", "3", "2"),
        (
            "'required': ['m'], 'type': 'object', 'properties': {'m': {'type': 'object', 'properties': {'a': {}}, 'not': {'maxProperties': 1}}, 'n': {'type': @}}",
            "'string'",
            "'null'",
        ),
        ("'type': 'array', 'items': {'type': 'object'}, 'enum': [[{'a': 1}]@]", ", [{'a': 2}]", ""),
        ("'type': 'object', 'properties': {'b': {}}, 'dependencies': {'a': ['b'@]}", "", ", 'c'"),
    ] {
        let result = check(&template.replace('@', old), &template.replace('@', new), "--json-policy lenient");
        assert_eq!(result["verdict"], "breaking", "{template}");
    }
}

#[test]
fn a_long_list_of_tagged_alternatives_is_decided() {
    for branch in ["{'const': @}", "{'type': 'object', 'required': ['k'], 'properties': {'k': {'const': @}}}"] {
        let list = |count: u32| {
            let branches: Vec<_> = (0..count).map(|tag| branch.replace('@', &tag.to_string())).collect();
            format!("'oneOf': [{}]", branches.join(", "))
        };
        assert_reads(&list(300), &list(301), Compatible::BackwardOnly);
    }
    // Without the tag, an object matches both.
    let untagged = "{'type': 'object', 'properties': {'k': {'const': 1}}}";
    assert_reads(
        untagged.trim_start_matches('{').strip_suffix('}').unwrap(),
        &format!("'oneOf': [{untagged}, {}]", untagged.replace('1', "2")),
        Compatible::NeitherWay,
    );
}

#[test]
fn a_shared_definition_is_blamed_where_it_breaks() {
    let uses =
        "'type': 'object', 'allOf': [{'$ref': '#/definitions/d'}, {'properties': {'b': {'$ref': '#/definitions/d'}}}]";
    let result = check(
        &format!("{uses}, 'definitions': {{'d': {{}}}}"),
        &format!("{uses}, 'definitions': {{'d': {{'type': 'object'}}}}"),
        "",
    );
    assert_eq!(codes(&result), ["json/type-narrowed"]);
}

#[test]
fn patterns_may_be_spelt_as_browsers_allow() {
    for (loose, strict) in
        [(r"^[\\w-.]+$", r"^[\\w.-]+$"), (r"^\\${.{2}}$", r"^\\$\\{..\\}$"), ("^[^]$", r"^[\\s\\S]$")]
    {
        let (loose, strict) = (format!("'pattern': '{loose}'"), format!("'pattern': '{strict}'"));
        assert_reads(&loose, &strict, Compatible::BothWays);
        assert_reads(&loose, &format!("{loose}, 'maxLength': 0"), Compatible::ForwardOnly);
    }
}

#[test]
fn escapes_mean_what_they_do_in_ecma_262() {
    assert_reads("'const': 'é'", r"'pattern': '\\bé'", Compatible::NeitherWay);
    assert_reads("'const': 'éa'", r"'pattern': 'é\\ba'", Compatible::BackwardOnly);
    assert_reads("'const': 'a'", r"'pattern': '\\<a\\>'", Compatible::NeitherWay);
    assert_reads(r"'pattern': '^\\<[\\b]\\cJ\\0$'", r"'pattern': '^<\\x08\\n\\x00$'", Compatible::BothWays);
}

#[test]
fn a_constant_that_looks_like_a_schema_is_left_as_it_is() {
    assert_reads("'const': {'pattern': '{'}", "'type': 'null'", Compatible::NeitherWay);
}

#[test]
fn an_unchanged_unevaluated_keyword_is_equal_however_many_its_cases() {
    let template = |last: &str, length: u32| {
        let branches: Vec<_> = (0..12)
            .map(|n| {
                format!(
                    "{{'required': ['k{n}'], 'patternProperties': {{'^x{n}{}': {{}}}}}}",
                    if n == 11 { last } else { "" }
                )
            })
            .collect();
        format!("2020 'maxLength': {length}, 'anyOf': [{}], 'unevaluatedProperties': false", branches.join(", "))
    };
    assert_eq!(check(&template("", 5), &template("", 6), "")["verdict"], "compatible");
    assert_ne!(check(&template("", 5), &template("a", 5), "")["verdict"], "compatible");
}

#[test]
fn what_no_validator_can_judge_is_undecided() {
    let huge = format!("1{}", "0".repeat(1100));
    let hard = "'pattern': '^(?:((?<!b)a+)+b|a+)$'";
    let letters = format!("'enum': ['{}']", "a".repeat(26));
    let bounds = format!("4 'minimum': {huge}, 'maximum': {huge}0");
    for (old, new) in [
        ("'type': 'int'", "'type': 'integer'"),
        (&letters, hard),
        (&letters, &format!("'not': {{{hard}}}")),
        (&format!("{bounds}, 'exclusiveMaximum': true"), &format!("{bounds}, 'exclusiveMinimum': true")),
    ] {
        assert_eq!(check(old, new, "--type json")["verdict"], "undecided", "{new}");
    }
}

#[test]
fn what_cannot_be_shown_is_undecided_with_its_keyword_and_place() {
    let result = check("'properties': {'a': {}}", "'properties': {'a': {'maxLength': 4000000000}}", "");
    assert_eq!((&result["verdict"], &findings(&result)[0]["path"]), (&json!("undecided"), &json!("a")));
    assert!(text(&findings(&result)[0]["message"]).contains("(`maxLength`), and an example would be too large"));
}

#[test]
fn a_long_example_is_shortened_for_people() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.json", schema("'type': 'string'"))
        .write("new.json", schema("'type': 'string', 'maxLength': 65535"));
    assert!(sandbox.run("check new.json --against old.json").exits(1).prints("(65536 characters)").stdout.len() < 1500);
}

#[test]
fn an_invalid_old_keyword_can_be_removed() {
    let result = check(
        "'properties': {'a': {'type': 'string', 'required': true}}",
        "'properties': {'a': {'type': 'string'}}",
        "",
    );
    assert_eq!(result["verdict"], "compatible");
}

#[test]
fn diff_lists_edits_by_property_through_references() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.json",
        schema("'properties': {'to': {'properties': {'zip': {'type': 'string'}}, 'additionalProperties': false}}"),
    );
    let address = |more: &str| {
        format!(
            "'properties': {{'to': {{'$ref': '#/$defs/a'}}}}, '$defs': {{'a': {{'additionalProperties': false, 'properties': {{{more}}}}}}}"
        )
    };
    sandbox.write("same.json", schema(&address("'zip': {'type': ['string']}")));
    assert_eq!(sandbox.run("diff old.json same.json --exit-code").exits(0).stdout, "");
    sandbox
        .write("new.json", schema(&address("'zip': {'type': 'string', 'minLength': 5, 'title': 'Zip'}, 'city': {}")));
    let expected = "new.json
  + to.city: property added  [breaks forward]
  ~ to.zip: `title` set to \"Zip\"
  ~ to.zip: was a string of any length, and is now at least 5 characters long  [breaks backward]
";
    assert_eq!(sandbox.run("diff old.json new.json").stdout, expected);
}

#[test]
fn a_minimum_keeps_an_object_open_only_if_its_declared_properties_cannot_meet_it() {
    for (least, verdict) in [(1, "compatible"), (2, "breaking")] {
        let [old, new] = ["", ", 'b': {'type': 'string'}"]
            .map(|added| format!("'minProperties': {least}, 'properties': {{'a': {{}}{added}}}"));
        assert_eq!(check(&old, &new, "--json-policy lenient")["verdict"], verdict);
    }
}
