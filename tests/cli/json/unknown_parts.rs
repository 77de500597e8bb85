//! Schemas with errors that their earlier version had too.

use super::generator::{Draft, Generator};
use super::{Rng, schema};
use crate::sandbox::{Sandbox, findings, text};
use serde_json::{Value, json};

const TOLERANT: &str = "existing-errors = 'warn'";
const GONE: &str = "{'$ref': 'gone.json'}";

/// Checks a change in which `@` goes from one text to another, and `?` is a dangling reference.
fn check(template: &str, old: &str, new: &str, flags: &str) -> Value {
    let fill = |text: &str| schema(&template.replace('@', text).replace('?', GONE));
    let sandbox = Sandbox::new();
    sandbox
        .write("schemactl.toml", TOLERANT)
        .write("old/a.schema.json", fill(old))
        .write("new/a.schema.json", fill(new));
    sandbox.json(&format!("check new --against old {flags}")).result()
}

#[test]
fn a_break_beside_an_unknown_part_has_its_example() {
    for flawed in [
        GONE,
        "{'$ref': 'https://example.com/gone.json'}",
        "{'$ref': '#/definitions/gone'}",
        "{'minLength': 'many'}",
        "{'pattern': '(a'}",
        "'string'",
        "{'allOf': [5]}",
    ] {
        let template = format!("'properties': {{'extra': {flawed}, 'id': {{'type': '@'}}}}");
        assert_eq!(check(&template, "integer", "number", "")["verdict"], "compatible", "{flawed}");
        let result = check(&template, "integer", "string", "");
        assert_eq!(result["verdict"], "breaking", "{flawed}");
        let example = findings(&result).iter().find_map(|finding| finding.get("example")).unwrap();
        assert_eq!(example["json"], json!({"id": 0}));
    }
}

#[test]
fn a_pass_never_rests_on_what_an_unknown_part_means() {
    #[rustfmt::skip]
    let cases = [
        ("'required': ['x'], 'properties': {'x': ?, 'id': {'type': '@'}}", "integer", "string", "breaking"),
        ("'required': ['x'], 'properties': {'x': {'anyOf': [?, {'type': 'null'}]}, 'id': {'type': '@'}}", "integer", "string", "breaking"),
        ("'required': ['x'@], 'properties': {'x': ?}", "", ", 'id'", "breaking"),
        ("'anyOf': [?, {'type': '@'}]", "integer", "string", "undecided"),
        ("'oneOf': [?, {'type': '@'}]", "integer", "number", "undecided"),
        ("2020 '$ref': 'gone.json', 'maxLength': @", "3", "4", "compatible"),
        ("2020 'allOf': [?], 'unevaluatedProperties': false, 'maxProperties': @", "3", "4", "compatible"),
        ("2020 'allOf': [?], 'unevaluatedProperties': false, 'maxProperties': @", "4", "0", "undecided"),
        ("'minLength': 'many', 'type': @", "['integer', 'string']", "'string'", "breaking"),
        ("4 'required': [], 'properties': {'id': {'type': '@'}}", "integer", "string", "breaking"),
        ("4 'enum': ['a', 'a'@]", ", 'b'", "", "breaking"),
        ("'patternProperties': {'(a': {}}, 'additionalProperties': false@", "", ", 'maxProperties': 0", "undecided"),
        ("'patternProperties': {'(a': {'$ref': '#/x'}}, 'x': {'type': '@'}", "integer", "string", "undecided"),
        ("'additionalProperties': 'false', 'properties': {@}", "'a': {}", "", "undecided"),
        ("'if': {'type': '@'}, 'then': 5", "integer", "string", "undecided"),
        ("7 'enum': [6], 'exclusiveMinimum': true, 'minimum': @", "5", "6", "undecided"),
    ];
    for (template, old, new, verdict) in cases {
        assert_eq!(check(template, old, new, "")["verdict"], verdict, "{template}");
    }
}

#[test]
fn an_unresolved_schema_may_declare_any_property() {
    let verdict =
        |template: &str| check(template, "", ", 'b': {'type': 'string'}", "--json-policy lenient")["verdict"].clone();
    assert_eq!(verdict("'properties': {'a': ?@}"), "compatible");
    assert_eq!(verdict("'allOf': [?], 'properties': {'a': {}@}"), "undecided");
}

#[test]
fn the_same_words_in_another_folder_are_another_unknown() {
    let sandbox = Sandbox::new();
    sandbox.write("schemactl.toml", TOLERANT);
    for (version, folder) in [("old", "x"), ("new", "y")] {
        sandbox.write(&format!("{version}/a.json"), schema(&format!("'items': {{'$ref': '{folder}/b.json'}}")));
        sandbox.write(&format!("{version}/{folder}/b.json"), schema("'$ref': 'gone.json'"));
    }
    sandbox.run("check new/a.json --against old/a.json").exits(1);
}

#[test]
fn an_error_is_known_by_its_path_and_its_value() {
    let sandbox = Sandbox::new();
    let properties = "'a': {'pattern': '(a'}, 'b': {'items': {'$ref': '#/definitions/c'}}";
    sandbox
        .write("a.json", schema(&format!("7 'properties': {{{properties}}}, 'definitions': {{'c': {{'type': []}}}}")));
    let result = sandbox.json("validate").result();
    let errors: Vec<_> =
        findings(&result).iter().map(|error| (text(&error["path"]), text(&error["message"]))).collect();
    assert_eq!(
        errors,
        [
            ("a", "the pattern `(a` is invalid: unclosed group"),
            ("#c", "`type` must list one or more distinct types, not []")
        ]
    );
}

/// Lists the pointers to the subschemas of a generated schema.
fn subschemas(schema: &Value, pointer: &str, found: &mut Vec<String>) {
    for (key, value) in schema.as_object().into_iter().flatten() {
        let inner: Vec<(String, &Value)> = match (key.as_str(), value) {
            ("properties" | "patternProperties" | "dependentSchemas", Value::Object(map)) => {
                map.iter().map(|(name, value)| (format!("/{name}"), value)).collect()
            }
            ("allOf" | "anyOf" | "oneOf" | "prefixItems" | "items", Value::Array(list)) => {
                list.iter().enumerate().map(|(position, value)| (format!("/{position}"), value)).collect()
            }
            ("const" | "dependencies" | "dependentRequired" | "uniqueItems", _) => Vec::new(),
            (_, Value::Object(_) | Value::Bool(_)) => vec![(String::new(), value)],
            _ => Vec::new(),
        };
        for (step, value) in inner {
            found.push(format!("{pointer}/{key}{step}"));
            subschemas(value, &format!("{pointer}/{key}{step}"), found);
        }
    }
}

/// Returns a pair in which a subschema that both versions share is replaced by a dangling reference.
fn with_dangling_reference(pair: &[Value; 2], random: &mut Rng) -> Option<[Value; 2]> {
    let mut shared = Vec::new();
    subschemas(&pair[0], "", &mut shared);
    // A subschema that refers to the root means something else in each version.
    shared.retain(|pointer| {
        let [old, new] = pair.each_ref().map(|schema| schema.pointer(pointer));
        old == new && old.is_some_and(|schema| !schema.to_string().contains("$ref"))
    });
    let pointer = random.choice(shared)?;
    Some(pair.clone().map(|mut schema| {
        *schema.pointer_mut(&pointer).unwrap() = json!({"$ref": "gone.json"});
        schema
    }))
}

#[test]
fn what_holds_with_a_dangling_reference_holds_for_the_schema_that_it_replaced() {
    let count = std::env::var("SCHEMACTL_PAIRS").map_or(600, |count| count.parse().unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("schemactl.toml", TOLERANT);
    let mut originals = Vec::new();
    for seed in 0..count {
        let draft = if seed % 2 == 0 { Draft::V2020 } else { Draft::V7 };
        let mut generator = Generator { random: Rng::with_seed(seed), draft };
        let pair = generator.pair();
        let Some(flawed) = with_dangling_reference(&pair, &mut generator.random) else { continue };
        for (kind, [old, new]) in [("whole", &pair), ("flawed", &flawed)] {
            let name = format!("{:06}.schema.json", originals.len());
            sandbox.write(&format!("{kind}/old/{name}"), old.to_string());
            sandbox.write(&format!("{kind}/new/{name}"), new.to_string());
        }
        originals.push(pair);
    }
    for policy in ["strict", "lenient"] {
        let [whole, flawed] = ["whole", "flawed"].map(|kind| {
            sandbox
                .json(&format!("check {kind}/new --against {kind}/old --compat full --json-policy {policy}"))
                .results()
        });
        assert_eq!((whole.len(), flawed.len()), (originals.len(), originals.len()));
        let mut passes = 0;
        let mut examples = 0;
        for ((pair, whole), flawed) in originals.iter().zip(&whole).zip(&flawed) {
            let context = || format!("{policy}\n{}\n{}\n{flawed:#}", pair[0], pair[1]);
            for (direction, writer, reader) in [("backward", 0, 1), ("forward", 1, 0)] {
                if flawed["directions"][direction] == "compatible" {
                    passes += 1;
                    assert_ne!(whole["directions"][direction], "breaking", "{}", context());
                }
                let breaks = findings(flawed).iter().filter(|finding| finding["direction"] == direction);
                for example in breaks.filter_map(|finding| finding.get("example")) {
                    examples += 1;
                    let is_valid = |version: usize| jsonschema::is_valid(&pair[version], &example["json"]);
                    assert!(is_valid(writer) && !is_valid(reader), "{}", context());
                }
            }
        }
        println!("{policy}: {} pairs, {passes} directions pass, {examples} examples", originals.len());
        assert!(passes > count / 10 && examples > count / 10, "the generator is too tame");
    }
}
