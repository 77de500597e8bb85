//! Schemas that are deep, wide or explosive. None of these tests ends if its schema takes exponential time.

use super::{check, schema};
use crate::sandbox::{Sandbox, codes, findings, text};

/// Definitions that each use the next, where `@` is the reference and `%` the number. The last has the given type.
pub fn chain(links: usize, link: &str, last: &str) -> String {
    let definition = |number: usize| {
        let next = format!("'$ref': '#/$defs/d{}'", number + 1);
        format!("'d{number}': {{{}}}, ", link.replace('%', &number.to_string()).replace('@', &next))
    };
    let definitions: String = (1..links).map(definition).collect();
    format!("2020 '$ref': '#/$defs/d1', '$defs': {{{definitions}'d{links}': {{'type': '{last}'}}}}")
}

/// The template for each number, which `%` stands for.
fn repeated(count: usize, template: &str) -> String {
    (0..count).map(|number| template.replace('%', &number.to_string())).collect::<Vec<_>>().join(", ")
}

/// `old.json` and `new.json`, where a number has become an integer.
fn narrowed(members: impl Fn(&str) -> String) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", schema(&members("number"))).write("new.json", schema(&members("integer")));
    sandbox
}

const CHECK: &str = "check new.json --against old.json";

#[test]
fn references_may_nest_to_the_limit_and_no_further() {
    for link in ["@", "'allOf': [{@}]", "'properties': {'a': {@}}", "'items': {@}"] {
        let sandbox = narrowed(|kind| chain(512, link, kind));
        sandbox.run(CHECK).exits(1).prints("1 breaking");
        for links in [513, 3000] {
            let result = sandbox.write("new.json", schema(&chain(links, link, "null"))).json(CHECK).result();
            assert_eq!(codes(&result), ["json/past-limit"], "{link}");
        }
    }
}

#[test]
fn types_that_refer_to_each_other_are_not_deep() {
    const COUNT: usize = 1000;
    let sandbox = narrowed(|kind| {
        let definition = |number| {
            let value = if number == COUNT / 2 { kind } else { "number" };
            let next = format!("'next': {{'$ref': '#/$defs/d{}'}}", (number + 1) % COUNT);
            format!("'d{number}': {{'properties': {{{next}, 'value': {{'type': '{value}'}}}}}}")
        };
        let definitions: Vec<String> = (0..COUNT).map(definition).collect();
        let uses = repeated(COUNT, "'p%': {'$ref': '#/$defs/d%'}");
        format!("2020 'properties': {{{uses}}}, '$defs': {{{}}}", definitions.join(", "))
    });
    assert_eq!(codes(&sandbox.json(CHECK).result()), ["json/type-narrowed"]);
}

#[test]
fn a_loop_in_only_one_dynamic_scope_is_found() {
    let shared = "'shared': {'$id': 'shared', '$dynamicRef': '#x', '$defs': {'x': {'$dynamicAnchor': 'x'}}}";
    let looping = "'looping': {'$id': 'looping', '$dynamicAnchor': 'y', 'items': {'$ref': 'shared'}, \
                   '$defs': {'x': {'$dynamicAnchor': 'x', '$ref': 'shared'}}}";
    let members = format!("2020 '$id': 'https://example.com/a', '$ref': 'looping', '$defs': {{{shared}, {looping}}}");
    assert_eq!(codes(&check("", &members, "")), ["json/reference-loop"]);
}

#[test]
fn dynamic_scopes_cannot_multiply_without_end() {
    let uses = format!("'properties': {{{}}}", repeated(20, "'p%': {'$ref': 'urn:d%'}"));
    let definitions = repeated(20, "'d%': {'$id': 'urn:d%', '$dynamicAnchor': 'a%', @}").replace('@', &uses);
    assert_eq!(codes(&check("", &format!("2020 {uses}, '$defs': {{{definitions}}}"), "")), ["json/past-limit"]);
}

#[test]
fn definitions_that_double_are_never_spelt_out() {
    for (link, verdict) in [
        ("'properties': {'a': {@}, 'b': {@}}", "breaking"),
        ("'type': 'object', 'required': ['a', 'b'], 'properties': {'a': {@}, 'b': {@}}", "undecided"),
        ("'type': 'array', 'items': {@}, 'minItems': 2, 'uniqueItems': true", "undecided"),
        ("'allOf': [{@, 'minimum': %}, {@, 'maximum': 10%}]", "breaking"),
        ("'anyOf': [{@}, {@}]", "breaking"),
        ("'anyOf': [{@, 'minimum': %}, {@, 'maximum': 10%}]", "breaking"),
        ("'oneOf': [{@, 'minimum': 0}, {@, 'exclusiveMaximum': 0}]", "breaking"),
    ] {
        let sandbox = narrowed(|kind| chain(40, link, kind));
        assert_eq!(sandbox.json(CHECK).result()["verdict"], verdict, "{link}");
    }
}

#[test]
fn alternatives_that_double_give_samples_tables_and_refusals() {
    let link = "'anyOf': [{@, 'properties': {'a%': {}}}, {@, 'properties': {'b%': {}}}]";
    let sandbox = Sandbox::new();
    sandbox.write("a.json", schema(&chain(40, link, "object")));
    sandbox.run("message sample --schema a.json").exits(0);
    sandbox.run("table a.json --dialect postgres").exits(0).prints("b1");
    let run = sandbox.pipe("1", "message encode --schema a.json --framing none").exits(1);
    assert!(run.stderr.contains("too many alternatives"), "{}", run.stderr);
}

#[test]
fn changes_that_were_not_examined_are_admitted() {
    let filler = "'filler': {'type': 'array', 'minItems': 90000}";
    let sandbox = narrowed(|kind| {
        let properties = repeated(14, &format!("'p%': {{'type': '{kind}'}}"));
        format!("'type': 'object', 'required': ['filler'], 'properties': {{{filler}, {properties}}}")
    });
    sandbox.run(CHECK).exits(1).prints("1 breaking").prints("there was no room to examine");
}

#[test]
fn many_distinct_parts_are_found() {
    for part in ["'type': 'array', 'minItems': 5000, 'uniqueItems': true", "'type': 'object', 'minProperties': 5000"] {
        let sandbox =
            narrowed(|kind| format!("'required': ['a'], 'properties': {{'a': {{{part}}}, 'b': {{'type': '{kind}'}}}}"));
        assert_eq!(sandbox.json(CHECK).result()["verdict"], "breaking", "{part}");
    }
}

#[test]
fn huge_numbers_are_never_computed_with() {
    for keyword in ["minimum", "multipleOf", "const", "minItems", "minLength"] {
        for number in ["1e999999999", "1e9223372036854775808"] {
            let (old, new) = (format!("'{keyword}': {number}, 'type': 'null'"), format!("'{keyword}': {number}"));
            assert_eq!(check(&old, &new, "")["verdict"], "compatible", "{new}");
        }
    }
    assert_ne!(check("'maxLength': 5", "'maxLength': 0e99999999999", "")["verdict"], "compatible");
}

#[test]
fn long_and_deep_patterns_are_bounded() {
    let pattern = |text: String| format!("'type': 'string', 'pattern': '{text}'");
    let nested = |depth| pattern(format!("{}a{}", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(check(&nested(512), &format!("'title': 'A', {}", nested(512)), "")["verdict"], "compatible");
    let result = check("", &nested(100_000), "");
    assert!(text(&findings(&result)[0]["message"]).contains("limit of 512 levels"));
    for long in ["{", r"\\cA"] {
        assert_eq!(check(&pattern(long.repeat(20_000)), "'type': 'string'", "")["verdict"], "compatible");
    }
}

#[test]
fn a_long_name_is_not_repeated_whole() {
    let sandbox = narrowed(|kind| {
        let inner = repeated(20, &format!("'p%': {{'type': '{kind}'}}"));
        format!("'properties': {{'{}': {{'properties': {{{inner}}}}}}}", "n".repeat(100_000))
    });
    assert!(sandbox.run("diff old.json new.json").exits(0).prints("….p19").stdout.len() < 10_000);
}

#[test]
fn the_validator_is_spared_a_long_name_above_many_schemas() {
    let inner = repeated(3000, "'p%': {'type': 'null'}");
    let name = "n".repeat(100_000);
    let sandbox =
        narrowed(|kind| format!("'type': '{kind}', 'properties': {{'{name}': {{'properties': {{{inner}}}}}}}"));
    sandbox.run(CHECK).exits(1).prints("1 undecided").prints("over 256 MiB");
}

#[test]
fn thousands_of_parts_keep_their_own_bounds() {
    let parts = repeated(3000, "{'properties': {'p%': {'type': 'null'}}}");
    let with = |most: u32| format!("'allOf': [{parts}, {{'properties': {{}}, 'maxProperties': {most}}}]");
    assert_eq!(codes(&check(&with(2), &with(1), "")), ["json/bound-tightened"]);
}

#[test]
fn brackets_and_indentation_may_nest_to_the_limit_and_no_further() {
    let json = |depth: usize| format!("{}{{}}{}", r#"{"not": "#.repeat(depth - 1), "}".repeat(depth - 1));
    let block = |depth: usize| format!("default:\n{}1\n", "- ".repeat(depth - 1));
    let sandbox = Sandbox::new();
    for (name, nested) in [("a.json", &json as &dyn Fn(usize) -> String), ("a.yaml", &json), ("a.yaml", &block)] {
        sandbox.write(name, nested(512)).run(&format!("hash {name} --type json")).exits(0);
        sandbox.write(name, nested(100_000)).run(&format!("hash {name} --type json")).cannot_run("limit of 512 levels");
    }
    sandbox.write("a.yaml", "[".repeat(100_000)).run("hash a.yaml --type json").cannot_run("limit of 255 levels");
}

#[test]
fn aliases_cannot_multiply_long_keys() {
    let yaml = format!("a: &a {{? {} : 1}}\nb: [{}]\n", "k".repeat(100_000), repeated(1000, "*a"));
    Sandbox::new().write("a.yaml", yaml).run("validate a.yaml --type json").cannot_run("aliases expand past the limit");
}

#[test]
fn endless_slips_are_not_all_listed() {
    let sandbox = Sandbox::new();
    let result =
        sandbox.write("a.json", format!("[{}]", "''".repeat(5000))).json("validate a.json --type json").result();
    assert_eq!(result["verdict"], "invalid");
    assert!(findings(&result).len() < 200);
}
