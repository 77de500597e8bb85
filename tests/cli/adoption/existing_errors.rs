//! `existing-errors = "warn"`.

use super::{committed, object, proto};
use crate::sandbox::{findings, record};
use serde_json::json;

const WARN: (&str, &str) = ("schemactl.toml", "existing-errors = 'warn'");

/// Makes a schema from whether its one sound field is text, and from the name that it refers to in vain.
type Flawed = fn(bool, &str) -> String;

const FLAWED: [(&str, Flawed); 4] = [
    ("a.avsc", |is_text, gone| record("A", &format!("id:{} extra:{gone}", if is_text { "string" } else { "int" }))),
    ("a.schema.json", |is_text, gone| {
        object(
            json!({"id": {"type": if is_text { "string" } else { "integer" }}, "extra": {"$ref": format!("{gone}.json")}}),
        )
    }),
    ("a.proto", |is_text, gone| {
        proto("p", &format!("message A {{ {} id = 1; {gone} extra = 2; }}", if is_text { "string" } else { "int32" }))
    }),
    ("a.thrift", |is_text, gone| {
        format!("struct A {{ 1: {} id, 2: {gone} extra }}", if is_text { "string" } else { "i32" })
    }),
];

#[test]
fn an_old_error_only_warns_and_hides_no_break() {
    for (file, flawed) in FLAWED {
        let sandbox = committed(&[WARN, (file, &flawed(false, "Gone"))]);
        for edit in ["", "\n\n"] {
            let result =
                sandbox.write(file, format!("{edit}{}", flawed(false, "Gone"))).json("check").exits(0).result();
            let finding = &findings(&result)[0];
            assert_eq!((&finding["severity"], &finding["tolerated"]), (&json!("warning"), &json!("existing-error")));
        }
        sandbox.run("check --deny-warnings").exits(1);
        sandbox.run("validate").exits(1);
        sandbox.run("push --registry r.db").exits(1);
        assert_eq!(sandbox.write(file, flawed(true, "Gone")).json("check").exits(1).verdict_of(file), "breaking");
        sandbox.run("diff git:HEAD .").exits(0).prints("breaks backward");
        assert_eq!(sandbox.write(file, flawed(false, "Other")).json("check").exits(1).verdict_of(file), "invalid");

        sandbox.write(file, flawed(false, "Gone")).remove("schemactl.toml");
        assert_eq!(sandbox.json("check").exits(1).verdict_of(file), "invalid");
    }
}

#[test]
fn a_new_file_may_use_a_flawed_one_but_have_no_flaw_of_its_own() {
    let sandbox = committed(&[WARN, ("a.avsc", &record("A", "extra:Gone"))]);
    assert_eq!(sandbox.write("b.avsc", record("B", "a:A")).json("check").exits(0).verdict_of("b.avsc"), "new");
    assert_eq!(sandbox.write("b.avsc", record("B", "own:Gone")).json("check").exits(1).verdict_of("b.avsc"), "invalid");
}

#[test]
fn a_reference_that_begins_to_dangle_is_a_new_error() {
    let sandbox = committed(&[WARN, ("a.avsc", &record("A", "b:B")), ("b.avsc", &record("B", ""))]);
    assert_eq!(sandbox.remove("b.avsc").json("check").exits(1).verdict_of("a.avsc"), "invalid");
}

#[test]
fn an_edit_to_a_file_that_cannot_be_parsed_does_not_pass() {
    let sandbox = committed(&[WARN, ("a.avsc", r#"{"type": "record", @ "name": "A"}"#)]);
    sandbox.run("check").exits(0);
    sandbox.write("a.avsc", r#"{"type": "record", @ "name": "B"}"#).run("check").exits(1);
}

#[test]
fn many_errors_in_unchanged_files_are_counted_and_not_listed() {
    let sandbox = committed(&[WARN]);
    for number in 0..5 {
        sandbox.write(&format!("r{number}.avsc"), record(&format!("R{number}"), "x:Gone"));
    }
    sandbox.commit();
    let listed = |line: &str| sandbox.run(line).exits(0).stdout.matches("the baseline has this error too").count();
    assert_eq!((listed("check"), listed("check -v")), (3, 5));
    sandbox.run("check").prints("-v shows 2 more errors");
}

#[test]
fn supplying_a_missing_type_passes_only_where_old_errors_are_tolerated() {
    for (settings, status) in [(WARN, 0), (("schemactl.toml", ""), 1)] {
        let sandbox = committed(&[settings, ("a.avsc", &record("A", "extra:Gone"))]);
        sandbox.write("gone.avsc", record("Gone", "id:int")).run("check --compat full").exits(status);
        sandbox
            .write("other.avsc", record("Other", ""))
            .write("a.avsc", record("A", "extra:Other"))
            .run("check")
            .exits(1);
    }
}
