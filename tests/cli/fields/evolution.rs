use super::{envelope, list};
use crate::json::Compatible;
use crate::sandbox::{Sandbox, findings, text};

/// The old list, the new one, and the directions in which the change is compatible.
#[rustfmt::skip]
const CHANGES: [(&str, &str, Compatible); 22] = [
    ("a int", "a int; b string 'required': false", Compatible::BothWays),
    ("a int", "a int; b string 'default': ''", Compatible::BothWays),
    ("", "b string 'required': false", Compatible::BothWays),
    ("a int", "a int; b string", Compatible::ForwardOnly),
    ("a int; b string", "a int", Compatible::BackwardOnly),
    ("a int; b string 'required': false", "a int", Compatible::BothWays),
    ("a int", "a int 'required': false", Compatible::BackwardOnly),
    ("a int; b string", "b text; a integer", Compatible::BothWays),
    ("a int", "b int", Compatible::NeitherWay),
    ("a int", "a long", Compatible::BackwardOnly),
    ("a long", "a double", Compatible::BackwardOnly),
    ("a int", "a int 'nullable': true", Compatible::BackwardOnly),
    ("a string 'maxLength': 40", "a string 'maxLength': 20", Compatible::ForwardOnly),
    ("a timestamp", "a string", Compatible::BackwardOnly),
    ("a uuid", "a bytes", Compatible::NeitherWay),
    ("a decimal 'precision': 5, 'scale': 2", "a decimal 'precision': 5, 'scale': 3", Compatible::NeitherWay),
    ("a array 'items': 'int'", "a array 'items': 'short'", Compatible::ForwardOnly),
    ("a map 'values': 'int'", "a map 'values': 'long'", Compatible::BackwardOnly),
    ("a object", "a object 'fields': [{'name': 'b', 'type': 'int', 'required': false}]", Compatible::ForwardOnly),
    ("a any", "a object 'fields': [{'name': 'b', 'type': 'int', 'required': false}]", Compatible::ForwardOnly),
    ("a map 'values': 'any'", "a object 'fields': [{'name': 'b', 'type': 'int', 'required': false}]", Compatible::ForwardOnly),
    ("a array 'items': {'type': 'object', 'fields': []}", "a array 'items': {'type': 'object', 'fields': [{'name': 'b', 'type': 'int', 'default': 1}]}", Compatible::BothWays),
];

#[test]
fn each_direction_has_its_verdict_and_examples_that_the_writer_can_send() {
    for (old, new, compatible) in CHANGES {
        let sandbox = Sandbox::new();
        sandbox.write("old.json", list(old)).write("new.json", list(new));
        let result = sandbox.json("check new.json --against old.json --compat full --json-policy strict").result();
        assert_eq!(result["directions"], compatible.verdicts(), "{old} to {new}: {result:#}");
        for finding in findings(&result).iter().filter(|finding| finding["severity"] == "error") {
            assert!(text(&finding["code"]).starts_with("fields/") && finding["location"]["file"] == "new.json");
            let (writer, reader) = if finding["direction"] == "backward" { ("old", "new") } else { ("new", "old") };
            let example = finding["example"]["json"].to_string();
            let line = format!("message decode --schema {writer}.json");
            sandbox.pipe(&example, &line).exits(0);
            sandbox.pipe(&example, &format!("{line} --reader {reader}.json")).exits(1);
        }
    }
}

#[test]
fn findings_and_changes_point_into_the_users_files() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", envelope("'version': 1", "region string 'maxLength': 40; n int"));
    sandbox.write("new.json", envelope("'version': 2", "n int; region string 'max_length': 4; added bool"));
    let run = sandbox.run("check new.json --against old.json").exits(1);
    run.prints("--> new.json:3:40").prints("before: old.json:2:40").prints("--> new.json:4:3");
    sandbox.run("diff old.json new.json").exits(0).prints("field added").prints("`version` changed from 1 to 2");
}

#[test]
fn a_new_type_or_field_is_one_change() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.json", list("a long; b list 'items': 'int'"))
        .write("new.json", list("a int; b list 'items': 'text'; c int"));
    let diff = sandbox.run("diff old.json new.json").exits(0).prints("c: field added  [breaks backward]");
    assert_eq!(diff.prints("a: was of type `long`, and is now of type `int`").stdout.matches(": ").count(), 3);
    assert_eq!(findings(&sandbox.json("check new.json --against old.json").exits(1).result()).len(), 3);
}

#[test]
fn a_name_that_returns_with_another_type_breaks_transitively() {
    let sandbox = Sandbox::new();
    sandbox.write("1.json", list("a int; b int")).write("2.json", list("a int"));
    sandbox.write("3.json", list("a int; b string 'required': false"));
    sandbox.run("check 3.json --against 1.json --against 2.json").exits(0);
    sandbox.run("check 3.json --against 1.json --against 2.json --compat backward-transitive").exits(1);
}

#[test]
fn an_earlier_version_with_an_unknown_type_proves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", list("a int; b money")).write("new.json", list("a int; b int 'default': 0"));
    assert_eq!(sandbox.json("check new.json --against old.json").exits(1).result()["verdict"], "undecided");
}

#[test]
fn an_unknown_key_on_newly_described_items_is_undecided() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", list("a array")).write("new.json", list("a array 'items': {'type': 'any', 'size': 2}"));
    assert_eq!(sandbox.json("check new.json --against old.json").exits(1).result()["verdict"], "undecided");
}
