//! A file whose errors were in the baseline too is still compared.

use super::fields;
use crate::sandbox::{Sandbox, findings, text};

/// Commits `old`, checks `new` backward, and returns the verdict.
fn verdict(file: &str, old: &str, new: &str) -> String {
    let sandbox = Sandbox::repository();
    sandbox.write("schemactl.toml", "existing-errors = \"warn\"").write(file, old).commit();
    text(&sandbox.write(file, format!("\n{new}")).json("check").result()["verdict"]).to_owned()
}

#[test]
#[rustfmt::skip]
fn an_unresolved_type_is_equal_by_name() {
    let with = |more: &str| fields(&format!("{{'name': 'x', 'type': 'X'}}, {{'name': 'y', 'type': 'Y'}}{more}"));
    let field = |kind: &str| if kind.is_empty() { with("") } else { with(&format!(", {{'name': 'f', 'type': {kind}}}")) };
    for (old, new, expected) in [
        ("'int'", "'long'", "compatible"),
        ("'long'", "'int'", "breaking"),
        ("'X'", "['null', 'X']", "compatible"),
        ("{'type': 'array', 'items': 'X'}", "{'type': 'array', 'items': 'X'}, 'doc': 'd'", "compatible"),
        ("['null', 'X']", "'X'", "breaking"),
        ("'X'", "'Y'", "undecided"),
        ("['null', 'X']", "['null', 'Y']", "undecided"),
        ("'R'", "'X'", "undecided"),
        ("", "'X'", "breaking"),
        ("", "['null', 'X'], 'default': null", "compatible"),
        ("", "'X', 'default': 'A'", "undecided"),
    ] {
        assert_eq!(verdict("a.avsc", &field(old), &field(new)), expected, "{old} to {new}");
    }
}

#[test]
fn the_rest_of_a_file_with_any_fault_is_compared() {
    for fault in [
        "{'name': 'a', 'type': 'string', 'default': null}",
        "{'name': 'a', 'type': 'array', 'items': 'int'}",
        "{'name': 'a', 'type': 'int'}, {'name': 'a', 'type': 'string'}",
        "{'name': 'a', 'type': [{'type': 'map', 'values': 'int'}, {'type': 'map', 'values': 'string'}]}",
        "{'name': 'a', 'type': {'type': 'fixed', 'name': 'R', 'size': 1}}",
        "{'name': 'a', 'type': {'type': 'enum', 'name': 'E', 'symbols': ['A', 'A', 1]}}",
        "{'type': 'int'}",
    ] {
        let with = |kind: &str| fields(&format!("{fault}, {{'name': 'f', 'type': '{kind}'}}"));
        assert_eq!(verdict("a.avsc", &with("int"), &with("long")), "compatible", "{fault}");
        assert_eq!(verdict("a.avsc", &with("long"), &with("int")), "breaking", "{fault}");
    }
}

#[test]
fn a_change_within_an_invalid_part_is_undecided() {
    let flattened = |items: &str| fields(&format!("{{'name': 'a', 'type': 'array', 'items': '{items}'}}"));
    assert_eq!(verdict("a.avsc", &flattened("int"), &flattened("string")), "undecided");
}

#[test]
fn the_types_of_a_missing_import_are_equal_by_name() {
    let idl = |fields: &str| format!("import idl \"gone.avdl\"; record R {{ {fields} }}");
    assert_eq!(verdict("a.avdl", &idl("X x;"), &idl("X x; Y? y = null;")), "compatible");
    assert_eq!(verdict("a.avdl", &idl("X x;"), &idl("Y x;")), "undecided");
    assert_eq!(verdict("a.avdl", &idl("X x;"), &idl("X x; int y;")), "breaking");
}

#[test]
fn an_external_import_is_no_error() {
    let sandbox = Sandbox::repository();
    let idl = |fields: &str| format!("import idl \"vendor/x.avdl\"; record R {{ {fields} }}");
    sandbox.write("schemactl.toml", "external = [\"vendor/\"]").write("a.avdl", idl("X x;")).commit();
    sandbox.run("validate").exits(0);
    sandbox.run("bundle a.avdl").cannot_run("no file here defines it");
    assert_eq!(sandbox.write("a.avdl", idl("Y x;")).json("check").verdicts(), ["a.avdl undecided"]);
}

#[test]
fn an_example_is_shown_only_if_it_needs_no_value_of_an_unresolved_type() {
    for (kind, has_example) in [("X", false), ("X?", true)] {
        let sandbox = Sandbox::repository();
        sandbox.write("schemactl.toml", "existing-errors = \"warn\"");
        sandbox.write("a.avdl", format!("record R {{ {kind} x; }}")).commit();
        let result =
            sandbox.write("a.avdl", format!("record R {{ {kind} x; int y; }}")).json("check").exits(1).result();
        let finding = findings(&result).iter().find(|finding| finding["code"] == "avro/field-without-default");
        assert_eq!(finding.unwrap().get("example").is_some(), has_example);
    }
}
