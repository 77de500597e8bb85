//! A field or an enum value whose name now has another number.

use super::evolution::check;
use super::file;
use crate::sandbox::{Sandbox, codes, findings, text};
use serde_json::{Value, json};

const RENUMBERED: &str = "protobuf/renumbered";

fn check_both_ways(template: &str, old: &str, new: &str) -> Value {
    check(&template.replace('$', old), &template.replace('$', new), "--compat full")
}

#[test]
fn a_renumbering_breaks_both_ways_wherever_it_is() {
    let message = "proto3 message M { $ }";
    let pair = "string a = 1; string b = 2;";
    let swapped = "string b = 1; string a = 2;";
    let values = "NONE = 0; PAID = 1;";
    let inserted = "NONE = 0; DUE = 1; PAID = 2;";
    for (template, old, new) in [
        (message, pair, swapped),
        (message, pair, "string b = 1;"),
        (message, pair, "string a = 1; string c = 2; string b = 3;"),
        (message, "int64 a = 2;", "reserved 2; int64 a = 3;"),
        (message, "string a = 1; M b = 2;", "M b = 1; string a = 2;"),
        (message, "map<string, M> a = 1;", "map<string, M> a = 2;"),
        (message, "repeated int32 a = 1;", "repeated int32 a = 2;"),
        ("proto3 message M { oneof o { $ } }", pair, swapped),
        ("proto3 message M { oneof o { $ } }", "bool a = 1;", "bool a = 2;"),
        ("proto3 message M { message In { $ } map<int32, In> all = 1; }", pair, swapped),
        ("proto2 message M { repeated group G = 1 { optional bool a = $; } }", "2", "3"),
        ("proto2 message M { optional group G = $ { optional bool a = 1; } }", "2", "3"),
        ("proto2 message M { required bool a = $; }", "1", "2"),
        (
            "proto2 message N { optional bool x = 1; } message M { $ }",
            "required N a = 1; required N b = 2;",
            "required N b = 1; required N a = 2;",
        ),
        ("proto2 message M { extensions 5 to 9; } extend M { optional bool a = $; }", "5", "6"),
        ("proto3 enum E { $ } message M { E e = 1; }", values, inserted),
        ("proto3 enum E { $ } message M { E e = 1; }", "A = 0; B = 1;", "B = 0; A = 1;"),
        ("proto3 enum E { $ } message M { repeated E e = 1; }", values, "NONE = 0; reserved 1; PAID = 2;"),
        ("proto3 message M { enum E { $ } map<string, E> e = 1; }", values, inserted),
        ("proto3 enum E { option allow_alias = true; A = 0; B = 1; C = 2; D = $; } message M { E e = 1; }", "1", "2"),
    ] {
        let result = check_both_ways(template, old, new);
        assert_eq!(result["directions"], json!({"backward": "breaking", "forward": "breaking"}), "{new}: {result:#}");
        for finding in findings(&result) {
            assert_eq!(finding["code"], RENUMBERED, "{new}: {result:#}");
            assert!(finding["example"]["base64"].is_string(), "{new}: {finding:#}");
            assert!(!text(&finding["fix"]).contains("reserve") && !text(&finding["fix"]).contains("json_name"));
        }
    }
}

#[test]
fn examples_show_where_the_value_goes() {
    for (template, old, new, sent, seen) in [
        (
            "proto3 message M { $ }",
            "string payer = 1; string payee = 2;",
            "string payee = 1; string payer = 2;",
            json!({"payee": "a"}),
            r#"readers see "payer": "a", and no "payee""#,
        ),
        (
            "proto3 message M { $ }",
            "int32 cents = 2;",
            "reserved 2; int32 cents = 3;",
            json!({"cents": 1}),
            "readers lose the value of `cents`",
        ),
        (
            "proto3 enum E { NONE = 0; $ } message M { E state = 1; }",
            "PAID = 1;",
            "DUE = 1; PAID = 2;",
            json!({"state": "PAID"}),
            r#"readers see "state": "DUE""#,
        ),
    ] {
        let result = check(&template.replace('$', old), &template.replace('$', new), "");
        let example = &findings(&result)[0]["example"];
        assert_eq!((&example["json"], text(&example["result"])), (&sent, seen));
    }
}

#[test]
fn a_closed_enum_that_lacks_the_number_loses_the_value() {
    let template = "proto2 enum E { A = 0; B = $; } message M { map<string, E> all = 1; }";
    let result = check_both_ways(template, "1", "2");
    let renumbered = findings(&result).iter().filter(|finding| finding["code"] == RENUMBERED);
    let outcomes: Vec<_> = renumbered.map(|finding| text(&finding["example"]["result"])).collect();
    assert_eq!(outcomes, ["readers lose the value of `value`"; 2]);
}

#[test]
fn a_type_of_another_name_is_held_to_the_numbers_of_the_one_it_replaces() {
    let messages = "message A { int32 x = 1; int32 y = 2; } message B { int32 y = 1; int32 x = 2; }";
    let enums = "message C { enum E { X = 0; Y = 1; } } message D { enum E { Y = 0; X = 1; } }";
    let template = format!("proto3 {messages} {enums} message M {{ $ inner = 1; }}");
    for (old, new) in [("A", "B"), ("C.E", "D.E")] {
        let result = check_both_ways(&template, old, new);
        assert_eq!(codes(&result)[0], RENUMBERED);
        assert_eq!(findings(&result)[0]["example"]["message"], "p.M");
    }
}

#[test]
fn an_enum_that_no_message_of_its_file_uses_breaks_and_its_users_show_how() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.proto", file("proto3 enum E { NONE = 0; PAID = 1; }")).commit();
    sandbox.write("b.proto", file("proto3 import 'a.proto'; message M { E e = 1; }")).commit();
    sandbox.write("a.proto", file("proto3 enum E { NONE = 0; DUE = 1; PAID = 2; }"));
    assert_eq!(sandbox.json("check").verdicts(), ["a.proto breaking", "b.proto breaking"]);
    sandbox.run("check").exits(1).prints(r#"old writers send p.M {"e": "PAID"}"#);
}

#[test]
fn a_descriptor_set_is_judged_as_its_text_is() {
    let sandbox = Sandbox::new();
    sandbox.write("a.proto", file("proto3 import 'b.proto'; message M { N n = 1; }"));
    for (name, number) in [("old.binpb", 1), ("new.binpb", 2)] {
        sandbox.write("b.proto", file(&format!("proto3 message N {{ bool x = {number}; }}")));
        let mut compiler = protox::Compiler::new([sandbox.path("")]).unwrap();
        sandbox.write(name, compiler.include_imports(true).open_file("a.proto").unwrap().encode_file_descriptor_set());
    }
    let result = sandbox.json("check new.binpb --against old.binpb").exits(1).result();
    assert_eq!(codes(&result), [RENUMBERED]);
    assert_eq!(findings(&result)[0]["example"]["json"], json!({"n": {"x": true}}));
}

#[test]
fn the_json_flag_adds_no_advice_on_names() {
    let version = |body| format!("proto3 enum E {{ {body} }} message M {{ E e = 1; }}");
    for (old, new) in [
        ("proto3 message M { int32 a = 1; }".to_owned(), "proto3 message M { reserved 1; int32 a = 2; }".to_owned()),
        (version("A = 0; B = 1;"), version("A = 0; B = 2;")),
    ] {
        assert_eq!(codes(&check(&old, &new, "--protobuf-json")), [RENUMBERED]);
    }
}

#[test]
fn renames_and_repairs_are_no_renumbering() {
    let message = "proto3 message M { $ }";
    let values = "proto3 enum E { A = 0; $ }";
    for (template, old, new, expected) in [
        (message, "string mail = 1;", "string email = 1;", &["protobuf/name-changed"][..]),
        (message, "string a = 1; string b = 2;", "string b = 2; string a = 1;", &[]),
        (values, "B = 1;", "C = 1;", &["protobuf/name-changed"]),
        (values, "B = 1; C = 1;", "B = 1; C = 2;", &["protobuf/name-changed"]),
        (message, "bool a = 1; bool b = 1;", "bool a = 1; bool b = 2;", &[]),
        (message, "reserved 1; bool a = 1;", "reserved 1; bool a = 2;", &[]),
    ] {
        assert_eq!(codes(&check_both_ways(template, old, new)), expected, "{old} to {new}");
    }
}

#[test]
fn diff_lists_the_move_and_what_made_room_for_it() {
    let sandbox = Sandbox::new();
    sandbox.write("old.proto", file("proto3 message M { string mail = 1; string phone = 2; }"));
    sandbox.write("new.proto", file("proto3 message M { string phone = 1; }"));
    sandbox
        .run("diff old.proto new.proto")
        .prints("p.M.phone: number changed from 2 to 1  [breaks backward and forward]")
        .prints("p.M.mail: field removed (string = 1)");
}
