use super::schema;
use crate::sandbox::Sandbox;
use serde_json::{Value, json};

/// Bundles the first file, and asserts that the result stands alone and means the same.
fn bundle(files: &[(&str, &str)]) -> Value {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        let text = if name.ends_with(".json") { schema(text) } else { (*text).to_owned() };
        sandbox.write(&format!("parts/{name}"), text);
    }
    let root = format!("parts/{}", files[0].0);
    let printed = sandbox.run(&format!("bundle {root}")).exits(0).stdout;
    Sandbox::new().write("one.json", &printed).run("validate one.json").exits(0);
    let result =
        sandbox.write("one/one.json", &printed).json(&format!("check one/one.json --against {root} --compat full"));
    assert_eq!(result.result()["verdict"], "compatible", "{printed}");
    serde_json::from_str(&printed).unwrap()
}

fn assert_judges(bundle: &Value, valid: Value, invalid: Value) {
    let validator = jsonschema::validator_for(bundle).unwrap();
    assert!(validator.is_valid(&valid) && !validator.is_valid(&invalid), "{bundle:#}");
}

#[test]
fn plain_files_become_definitions_in_every_draft() {
    for (draft, holder) in
        [("4", "definitions"), ("6", "definitions"), ("7", "definitions"), ("2019", "$defs"), ("2020", "$defs")]
    {
        let order =
            format!("{draft} 'properties': {{'total': {{'$ref': 'money.json'}}}}, '{holder}': {{'money.json': {{}}}}");
        let money = format!(
            "{draft} 'x-owner': 'till', 'properties': {{'order': {{'$ref': 'order.json'}}, 'n': {{'$ref': '#/{holder}/a%20~1b'}}}}, \
             '{holder}': {{'a /b': {{'type': 'integer', 'default': 0}}}}"
        );
        let one = bundle(&[("order.json", &order), ("money.json", &money)]);
        assert_eq!(one["properties"]["total"]["$ref"], format!("#/{holder}/money.json-2"));
        let money = &one[holder]["money.json-2"];
        assert_eq!((&money["x-owner"], &money[holder]["a /b"]["default"]), (&json!("till"), &json!(0)));
        let nested = |number: Value| json!({"total": {"order": {"total": {"n": number}}}});
        assert_judges(&one, nested(json!(1)), nested(json!("1")));
    }
}

#[test]
fn a_file_that_names_itself_no_longer_needs_its_name() {
    let one = bundle(&[("list.json", "7 'type': 'array', 'items': {'$ref': 'list.json'}")]);
    assert_eq!(one["items"]["$ref"], "#");
}

#[test]
fn a_file_keeps_its_id_its_anchors_and_its_draft() {
    let money = "$schema: https://json-schema.org/draft/2020-12/schema\n$id: https://example.com/money\n$defs:\n  \
                 cents: {$anchor: cents, prefixItems: [{$ref: order.json}], type: array}\n";
    let order =
        "7 '$ref': '#/definitions/o', 'definitions': {'o': {'properties': {'total': {'$ref': 'money.yaml#cents'}}}}";
    let one = bundle(&[("order.json", order), ("money.yaml", money)]);
    assert_eq!(one["definitions"]["money.yaml"]["$id"], "https://example.com/money");
    assert_judges(&one, json!({"total": [{"total": []}]}), json!({"total": [{"total": 1}]}));
}

#[test]
fn what_a_reference_voids_stays_void() {
    let order = "7 'properties': {'a': {'$ref': 'm.json'}, 'b': {'$ref': 'm.json#/items'}}";
    let money = "7 '$id': 'urn:shop:m', '$ref': '#/definitions/n', 'type': 'null', 'items': {'type': 'string'}, \
                 'definitions': {'n': {'type': 'integer'}}";
    assert_judges(&bundle(&[("order.json", order), ("m.json", money)]), json!({"a": 1, "b": ""}), json!({"b": 1}));
}

#[test]
fn dynamic_references_keep_their_scope() {
    for (draft, anchor, reference) in [
        ("2020", "'$dynamicAnchor': 'node'", "'$dynamicRef': '#node'"),
        ("2019", "'$recursiveAnchor': true", "'$recursiveRef': '#'"),
    ] {
        let strict = format!("{draft} {anchor}, '$ref': 'tree.json', 'required': ['name']");
        let tree = format!("{draft} {anchor}, 'properties': {{'child': {{{reference}}}}}");
        let one = bundle(&[("strict.json", &strict), ("tree.json", &tree)]);
        assert_judges(&one, json!({"name": 1, "child": {"name": 2}}), json!({"name": 1, "child": {}}));
    }
}

#[test]
fn a_file_that_only_holds_schemas_is_no_definition() {
    let types = "'type': {'enum': ['a']}";
    let one = bundle(&[("order.json", "7 'items': {'$ref': 'types.json#/type'}"), ("types.json", types)]);
    assert_judges(&one, json!(["a"]), json!(["b"]));
}
