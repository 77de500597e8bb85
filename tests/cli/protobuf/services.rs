//! For a service, backward means that old clients work with the new server.

use super::evolution::check;
use super::file;
use crate::sandbox::{Sandbox, codes, findings, text};
use serde_json::json;

const SERVICE: &str = "service S { rpc Get(Ask) returns (Reply); }";
const CHOICE: &str = "protobuf/response-gains-choice";
const AS_DATA: &str = "protobuf/response-unsafe-as-data";

/// Returns the directions that break when `$` changes from `old` to `new`.
fn broken_directions(template: &str, old: &str, new: &str) -> String {
    let result = check(&template.replace('$', old), &template.replace('$', new), "--compat full");
    let directions =
        ["backward", "forward"].into_iter().filter(|direction| result["directions"][direction] == "breaking");
    directions.collect::<Vec<_>>().join(" ")
}

#[test]
fn where_a_type_is_used_decides_the_direction() {
    let streams = "service S { rpc Get(stream Ask) returns (stream Reply); }";
    for (uses, service, widening) in [
        ("message Ask { T t = 1; } message Reply {}", SERVICE, "forward"),
        ("message Ask {} message Reply { T t = 1; }", SERVICE, "backward"),
        ("message Ask {} message Reply { T t = 1; }", streams, "backward"),
        ("message Ask {} message Reply { map<string, Reply> more = 1; oneof o { T t = 2; } }", SERVICE, "backward"),
        ("message Ask { T t = 1; } message Reply { T t = 1; }", SERVICE, "backward forward"),
        ("message Ask {} message Reply { T t = 1; } message Event { T t = 1; }", SERVICE, "backward forward"),
        ("", "service S { rpc Echo(T) returns (T); }", "backward forward"),
        ("message Ask {} message Reply {}", SERVICE, "forward"),
    ] {
        let template = format!("proto3 message T {{ $ n = 1; }} {uses} {service}");
        assert_eq!(broken_directions(&template, "int32", "int64"), widening, "{uses}");
    }
}

#[test]
fn a_message_stays_data_in_the_change_that_first_returns_it() {
    let old = "proto3 message Ask {} message Reply { int64 n = 1; }";
    let new = format!("{} {SERVICE}", old.replace("int64", "int32"));
    assert_eq!(codes(&check(old, &new, "")), ["protobuf/value-out-of-range"]);
}

#[test]
fn changes_to_a_response_at_the_default_level() {
    let reply = "message Reply { $ }";
    let state = "enum E { A = 0; $ } message Reply { optional E e = 1; }";
    let choice = "message Reply { oneof o { bool a = 1; $ } }";
    for (syntax, types, old, new, expected) in [
        ("proto3", reply, "int32 n = 1;", "int64 n = 1;", &["protobuf/value-out-of-range"][..]),
        ("proto3", reply, "int64 n = 1;", "int32 n = 1;", &[AS_DATA]),
        ("proto3", reply, "int32 n = 1;", "string n = 1;", &["protobuf/type-mismatch"]),
        ("proto3", reply, "string n = 1;", "repeated string n = 1;", &["protobuf/repeated-read-as-single"]),
        ("proto3", reply, "int32 n = 1;", "int32 n = 2;", &["protobuf/renumbered"]),
        ("proto3", reply, "", "int32 n = 1;", &[]),
        ("proto2", reply, "required bool a = 1;", "optional bool a = 1;", &["protobuf/required-field-missing"]),
        ("proto2", reply, "required bool a = 1;", "reserved 1;", &["protobuf/required-field-missing"]),
        (
            "proto2",
            "enum E { A = 0; } message Reply { optional $ e = 1; }",
            "E",
            "int32",
            &["protobuf/enum-value-unknown"],
        ),
        ("proto3", choice, "", "bool b = 2;", &[CHOICE]),
        ("proto3", state, "", "B = 1;", &[CHOICE]),
        ("proto2", state, "", "B = 1;", &[CHOICE]),
        ("proto2", state, "B = 1;", "reserved 1;", &[AS_DATA]),
        ("proto3", state, "B = 1;", "reserved 1;", &[]),
    ] {
        let version = |text| format!("{syntax} message Ask {{}} {} {SERVICE}", types.replace('$', text));
        let result = check(&version(old), &version(new), "");
        assert_eq!(codes(&result), expected, "{old} to {new}: {result:#}");
        for finding in findings(&result).iter().filter(|finding| finding["code"] != AS_DATA) {
            assert_eq!((text(&finding["direction"]), text(&finding["flow"])), ("backward", "response"));
            assert_eq!(finding["example"]["message"], "p.Reply", "{finding:#}");
        }
    }
}

#[test]
fn a_new_choice_warns_in_a_response_at_any_level_and_is_judged_as_data_in_a_request() {
    let types = "proto3 enum E { A = 0; $ } message T { oneof o { E a = 1; % } } message None {}";
    let versions = |method: &str| {
        let template = format!("{types} service S {{ rpc {method}; }}");
        (template.replace(['$', '%'], ""), template.replace('$', "B = 1;").replace('%', "bool b = 2;"))
    };
    let (old, new) = versions("Get(None) returns (T)");
    for flags in ["--compat full", "--protobuf-json"] {
        assert_eq!(codes(&check(&old, &new, flags)), [CHOICE, CHOICE]);
    }
    let (old, new) = versions("Put(T) returns (None)");
    assert!(codes(&check(&old, &new, "")).is_empty());
    assert_eq!(codes(&check(&old, &new, "--compat full")), ["protobuf/oneof-member-unknown"]);
}

#[test]
fn a_report_says_who_cannot_read_what() {
    let sandbox = Sandbox::new();
    let version =
        |kind| file(&format!("proto3 message Ask {{ {kind} n = 1; }} message Reply {{ {kind} n = 1; }} {SERVICE}"));
    sandbox.write("old.proto", version("int32")).write("new.proto", version("int64"));
    sandbox
        .run("check new.proto --against old.proto --compat full")
        .prints("old clients cannot read new responses: `n` is written as int64, but read as int32")
        .prints(r#"new servers send p.Reply {"n": "2147483648"}"#)
        .prints(r#"old clients see "n": -2147483648"#)
        .prints("old servers cannot read new requests")
        .prints("new clients send p.Ask");
}

#[test]
fn a_response_in_another_file_is_data_there_and_a_response_in_the_services() {
    let sandbox = Sandbox::repository();
    let types = |fields: &str| file(&format!("proto3 message Ask {{}} message Reply {{ {fields} }}"));
    sandbox.write("service.proto", file(&format!("proto3 import 'types.proto'; {SERVICE}")));
    sandbox.write("types.proto", types("int32 a = 1; int64 b = 2;")).commit();

    sandbox.write("types.proto", types("int64 a = 1; int64 b = 2;"));
    assert_eq!(sandbox.json("check").exits(1).verdicts(), ["service.proto breaking", "types.proto compatible"]);
    sandbox.run("check types.proto").exits(1).prints("old clients cannot read new responses");
    sandbox.git("add types.proto");
    sandbox.run("check --staged").exits(1);

    let run = sandbox.write("types.proto", types("int32 a = 1; int32 b = 2;")).json("check").exits(1);
    assert_eq!(run.verdicts(), ["service.proto compatible", "types.proto breaking"]);
    assert_eq!(run.result()["findings"], json!([]));
}

#[test]
fn an_extension_of_an_imported_response_travels_with_it() {
    let sandbox = Sandbox::repository();
    let extension = |kind| file(&format!("proto2 import 'service.proto'; extend Reply {{ optional {kind} n = 5; }}"));
    sandbox
        .write("service.proto", file(&format!("proto2 message Ask {{}} message Reply {{ extensions 5; }} {SERVICE}")));
    sandbox.write("more.proto", extension("int32")).commit();
    sandbox.write("more.proto", extension("int64")).run("check").exits(1).prints("cannot read new responses");
}

#[test]
fn a_push_is_refused_for_a_response_that_old_clients_cannot_read() {
    let sandbox = Sandbox::new();
    let version = |kind| file(&format!("proto3 message Ask {{}} message Reply {{ {kind} n = 1; }} {SERVICE}"));
    sandbox.write("a.proto", version("int32")).run("push a.proto --registry store.db").exits(0);
    sandbox.write("a.proto", version("int64")).run("push a.proto --registry store.db").exits(1);
}

#[test]
fn a_new_value_in_a_required_field_fails_the_whole_response() {
    for fields in ["required E e = 1;", "optional E first = 1; required E e = 2;"] {
        let old = format!("proto2 enum E {{ A = 0; }} message Ask {{}} message Reply {{ {fields} }} {SERVICE}");
        let result = check(&old, &old.replace("A = 0;", "A = 0; B = 1;"), "");
        let error = findings(&result).iter().find(|finding| finding["code"] == "protobuf/enum-value-unknown");
        let error = error.unwrap_or_else(|| panic!("{result:#}"));
        assert_eq!((text(&error["direction"]), text(&error["flow"])), ("backward", "response"));
        assert!(error["example"].to_string().contains("the required `e` is missing"), "{error:#}");
    }
}
