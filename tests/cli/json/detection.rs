use crate::sandbox::Sandbox;

const CUSTOM: &str = "'owner': 'shop', 'topic': 'orders', 'retention': 7, 'tier': 1, 'id': 12";

fn scanned(name: &str, content: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("known.avsc", "\"int\"").write(name, content.replace('\'', "\""));
    let verdicts = sandbox.json("validate").verdicts();
    verdicts.into_iter().filter(|verdict| !verdict.starts_with("known.avsc")).collect()
}

#[test]
fn custom_keys_hide_no_schema() {
    for keywords in [
        "'type': 'object', 'properties': {'id': {'type': 'integer'}, 'meta': {}, 'any': true}",
        "'type': 'object', 'properties': {'meta': {}}",
        "'properties': {'id': {'type': 'integer'}}",
        "'type': 'array', 'items': {'type': 'string'}",
        "'type': 'string', 'enum': ['a']",
        "'type': 'object', 'additionalProperties': {'type': 'number'}",
        "'oneOf': [{'type': 'string'}, {'required': ['a']}]",
        "'$ref': '#/$defs/a', '$defs': {'a': {'type': 'null'}}",
        "'enum': ['a', 'b']",
        "'const': 'a'",
        "'type': 'string'",
        "'type': ['integer', 'null']",
        "'oneOf': [{'const': 'a'}, {'const': 'b'}]",
        "'anyOf': [{'required': ['a']}, {'required': ['b']}]",
        "'$ref': '#/components/schemas/a', 'components': {'schemas': {'a': {'type': 'null'}}}",
        "'type': 'record', 'name': 'A', 'fields': []",
        "'properties': [{'name': 'a', 'type': 'string'}]",
        "'cluster': 'c', '$schema': './editor.json', 'properties': [{'name': 'a', 'type': 'string'}]",
    ] {
        assert_eq!(scanned("a.json", &format!("{{{CUSTOM}, {keywords}}}")), ["a.json valid"], "{keywords}");
    }
    let slip = "'type': 'object', 'properties': {'a': {'type': 'null'}, 'b': {'type': 'strng'}}";
    assert_eq!(scanned("a.json", &format!("{{{CUSTOM}, {slip}}}")), ["a.json invalid"]);
}

#[test]
fn other_documents_are_still_passed_over() {
    for keys in [
        "'name': 'web', 'type': 'module', 'dependencies': {'a': '1'}",
        "'swagger': '2.0', 'definitions': {'a': {'type': 'string'}}",
        "'apiVersion': 'v1', 'kind': 'List', 'items': [{'type': 'object'}]",
        "'type': 'object', 'properties': {'colour': 'red'}",
        "'type': 'string', 'required': true",
        "'type': 'number', 'value': 3",
        "'items': [{'type': 'string'}]",
        "'type': 'string', 'name': 'colour'",
        "'const': true",
        "'const': 'constante', 'enum': ['liste']",
        "'enum': 'Colour'",
        "'oneOf': ['tea', 'coffee']",
        "'$ref': 'defaults.json'",
        "'$ref': '#/base', 'base': {'port': 80}",
        "'properties': {'age': {'type': 'integer'}, 'tag': {'type': 'keyword'}}",
    ] {
        assert!(scanned("a.json", &format!("{{{CUSTOM}, {keys}}}")).is_empty(), "{keys}");
    }
}

#[test]
fn empty_yaml_documents_are_passed_over() {
    let short = "type: object\nproperties:\n  a: {type: string}\n";
    let long: String = (0..100).map(|number| format!("  p{number}: {{type: string}}\n")).collect();
    for schema in [short.to_owned(), format!("{short}{long}")] {
        for layout in ["@---", "---\n@---\n", "@...\n", "@---\n# The end.\n", "@...\n---\n...\n---\n", "---\n---\n@"] {
            assert_eq!(scanned("a.yaml", &layout.replace('@', &schema)), ["a.yaml valid"], "{layout}");
        }
    }
    assert!(scanned("a.yaml", &format!("{short}---\n---\nkind: Pod\n")).is_empty());
    assert_eq!(scanned("a.yaml", &format!("{short}  b: [\n---\n")), ["a.yaml invalid"]);

    let sandbox = Sandbox::repository();
    sandbox.write("a.yaml", short).commit();
    sandbox.write("a.yaml", short.replace("string", "integer") + "---\n");
    assert_eq!(sandbox.json("check").exits(1).verdicts(), ["a.yaml breaking"]);
}
