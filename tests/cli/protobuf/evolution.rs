//! Which changes to a Protobuf file break which direction.

use super::file;
use crate::avro::Reads;
use crate::sandbox::{Sandbox, codes, findings};
use serde_json::{Value, json};

pub fn check(old: &str, new: &str, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("old/a.proto", file(old)).write("new/a.proto", file(new));
    sandbox.json(&format!("check new/a.proto --against old/a.proto {flags}")).result()
}

/// Asserts the directions that are compatible when `$` goes from `old` to `new`, and that each error has an example.
#[track_caller]
fn assert_reads(template: &str, old: &str, new: &str, reads: Reads) {
    let result = check(&template.replace('$', old), &template.replace('$', new), "--compat full");

    assert_eq!(result["directions"], reads.directions(), "{result:#}");
    for finding in findings(&result).iter().filter(|finding| finding["severity"] == "error") {
        assert!(finding["example"]["base64"].is_string(), "{finding:#}");
    }
}

#[test]
fn values_decide_each_direction() {
    let template = "proto3 enum E { A = 0; B = 1; } enum Zero { Z = 0; } message M { $ a = 1; }";
    for (old, new, reads) in [
        ("int32", "int64", Reads::BackwardOnly),
        ("uint32", "int64", Reads::BackwardOnly),
        ("int32", "uint64", Reads::NeitherWay),
        ("bool", "E", Reads::BothWays),
        ("sint32", "sint64", Reads::BackwardOnly),
        ("fixed32", "sfixed32", Reads::NeitherWay),
        ("float", "double", Reads::NeitherWay),
        ("string", "bytes", Reads::BackwardOnly),
        ("M", "bytes", Reads::BackwardOnly),
        ("M", "repeated M", Reads::BackwardOnly),
        ("Zero", "string", Reads::BackwardOnly),
        ("map<int32, E>", "map<int64, E>", Reads::BackwardOnly),
        ("map<string, E>", "M", Reads::NeitherWay),
    ] {
        assert_reads(template, old, new, reads);
    }
}

#[test]
fn closed_enums_groups_and_extensions() {
    assert_reads(
        "proto2 enum E { A = 1; $ } message M { map<string, M> m = 1; repeated E e = 2; }",
        "",
        "B = 2;",
        Reads::BackwardOnly,
    );
    assert_reads("proto2 enum E { A = 0; B = 1; } message M { optional $ e = 1; }", "E", "int32", Reads::BackwardOnly);
    assert_reads(
        "proto2 message M { optional group G = 1 { $ int32 a = 2; } }",
        "optional",
        "required",
        Reads::ForwardOnly,
    );
    assert_reads(
        "proto2 message M { extensions 5; } extend M { optional $ a = 5; }",
        "int64",
        "int32",
        Reads::ForwardOnly,
    );
    assert_reads(
        "proto2 message M { $ }",
        "optional int32 a = 5;",
        "extensions 5; extend M { optional int32 a = 5; }",
        Reads::BothWays,
    );
}

#[test]
fn oneofs_merge_and_split() {
    let template = "proto3 message M { $ }";
    let joined = "oneof x { int32 a = 1; int32 b = 2; }";
    let split = "oneof x { int32 a = 1; } oneof y { int32 b = 2; }";
    assert_reads(template, joined, split, Reads::BackwardOnly);
    assert_reads(template, joined, "oneof renamed { int32 a = 1; int32 b = 2; }", Reads::BothWays);
    assert_reads(template, joined, "oneof x { int32 a = 1; } reserved 2;", Reads::ForwardOnly);
}

#[test]
fn types_are_followed_by_structure() {
    let template = "proto3 message A { int32 n = 1; } message B { int64 n = 1; } message M { $ inner = 1; }";
    assert_reads(template, "A", "B", Reads::BackwardOnly);
    assert_eq!(codes(&check(&template.replace('$', "A"), &template.replace('$', "B"), "")), ["protobuf/type-changed"]);
}

#[test]
fn an_example_has_the_bytes_the_value_and_what_is_seen() {
    let template = "proto2 message M { required string id = 1; optional $ total_cents = 2; }";
    let result = check(&template.replace('$', "int64"), &template.replace('$', "int32"), "");
    let expected = json!({
        "json": {"id": "", "totalCents": "2147483648"}, "base64": "CgAQgICAgAg=", "message": "p.M",
        "result": "readers see \"totalCents\": -2147483648"
    });
    assert_eq!(findings(&result)[0]["example"], expected);
}

#[test]
fn what_buf_refuses_is_flagged_even_where_the_direction_reads() {
    for (old, new, code) in [
        ("required int32 a = 1;", "reserved 1;", "protobuf/cardinality-changed"),
        ("optional int32 a = 1;", "repeated int32 a = 1;", "protobuf/cardinality-changed"),
        (
            "oneof o { int32 a = 1; int32 b = 2; }",
            "optional int32 a = 1; oneof o { int32 b = 2; }",
            "protobuf/oneof-changed",
        ),
    ] {
        let result = check(&format!("proto2 message M {{ {old} }}"), &format!("proto2 message M {{ {new} }}"), "");
        assert_eq!((codes(&result), &result["verdict"]), (vec![code], &json!("compatible")));
    }
}

#[test]
fn the_json_mapping_breaks_only_on_request() {
    let template = "proto3 message M { $ }";
    for (old, new) in [
        ("int32 kg = 1;", "int32 weight = 1;"),
        ("int32 a = 1;", "int64 a = 1;"),
        ("map<bool, M> a = 1;", "map<int32, M> a = 1;"),
        ("string a = 1;", "repeated string a = 1;"),
        ("enum E { A = 0; } E e = 1;", "enum E { B = 0; } E e = 1;"),
        ("int32 a = 1;", "reserved 1; int32 b = 2 [json_name = 'a'];"),
        ("int32 a = 1 [json_name = 'b'];", "reserved 1; string b = 2 [json_name = 'c'];"),
    ] {
        let (old, new) = (template.replace('$', old), template.replace('$', new));
        assert_eq!(check(&old, &new, "")["verdict"], "compatible");
        assert!(codes(&check(&old, &new, "--protobuf-json")).contains(&"protobuf/json-mapping-changed"), "{new}");
    }
    let renamed =
        check("proto3 message M { int32 kg = 1; }", "proto3 message M { int32 weight = 1; }", "--protobuf-json");
    assert_eq!(findings(&renamed)[0]["example"]["json"], json!({"kg": 1}));
}

#[test]
fn an_invalid_old_file_is_compared_only_if_nothing_of_it_was_lost() {
    let new = "proto3 message M { int32 a = 1; int32 b = 2; }";
    assert_eq!(check("proto3 message M { int32 a = 1\n string b = 1 }", new, "")["verdict"], "compatible");
    assert_eq!(check("proto3 message M { string a = 1\n}", new, "")["verdict"], "breaking");
    assert_eq!(check("proto3 message M { string a 1; }", new, "")["verdict"], "undecided");
}

#[test]
fn an_old_type_that_is_unknown_proves_nothing() {
    let types = "message M { extensions 5; }";
    for (old, new) in [
        ("service S { rpc A(p.M) returns (p.M); }", "service S { rpc A(M) returns (M); }"),
        ("extend M { optional string a = 5; }", "extend M { optional int32 a = 5; }"),
    ] {
        let result = check(&format!("proto2 import 'gone.proto'; {old}"), &format!("proto2 {types} {new}"), "");
        assert_eq!(result["verdict"], "undecided", "{old}");
    }
}

#[test]
fn a_feature_counts_when_it_is_given_by_number() {
    assert_reads("2023 message M { int32 a = 1 [features = { field_presence: $ }]; }", "1", "3", Reads::ForwardOnly);
}

#[test]
fn a_message_in_a_removed_group_is_removed() {
    let result =
        check("proto2 message M { optional group G = 1 { message In {} } }", "proto2 message M { reserved 1; }", "");
    assert_eq!(codes(&result), ["protobuf/message-removed"]);
}

#[test]
fn validate_goes_on_after_an_error() {
    let sandbox = Sandbox::new();
    let lines = |body| {
        let result = sandbox.write("a.proto", file(body)).json("validate").exits(1).result();
        findings(&result).iter().map(|finding| finding["location"]["line"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(lines("proto3 message M {\n int32 a 1;\n int32 b = 2;\n string = 3;\n}\nenum { }"), [4, 6, 8]);
    assert_eq!(lines("proto3 message M {\n Nope a = 1;\n int32 b = 1;\n int32 b = 0;\n}"), [4, 5, 6, 6]);
    sandbox.write("a.proto", "message M {".repeat(600)).run("validate").cannot_run("limit of 512");
}

#[test]
fn diff_is_silent_about_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("old.proto", file("proto3 message M { N n = 1; message N {} int32 a = 2 [deprecated = true]; }"));
    sandbox.write("same.proto", file("proto3 // A comment.\nmessage M { message N {} .p.M.N n = 0x1; int32 a = 2 [json_name = 'a', deprecated = true]; }"));
    assert_eq!(sandbox.run("diff old.proto same.proto --exit-code").exits(0).stdout, "");
    let hashes = sandbox.json("hash old.proto same.proto").results();
    assert_eq!(hashes[0]["normalized"], hashes[1]["normalized"]);
}

#[test]
fn diff_sees_a_change_at_the_end_of_many_extension_ranges() {
    let sandbox = Sandbox::new();
    let ranges = |last: u32| file(&format!("proto2 message M {{ extensions 1, 3, 5, 7, 9, 11, 13, 15, {last}; }}"));
    sandbox.write("old.proto", ranges(17)).write("new.proto", ranges(19));
    sandbox.run("diff old.proto new.proto --exit-code").exits(1).prints("extension ranges are now");
}
