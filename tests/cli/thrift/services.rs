//! For a service, backward means that old clients work with the new server.

use crate::sandbox::{Sandbox, codes, findings, text};

const CHOICE: &str = "thrift/reply-breaks-clients";
const AS_DATA: &str = "thrift/reply-unsafe-as-data";
const REQUIRED: &str = "thrift/required-missing";

fn sandbox_with_versions(template: &str, old: &str, new: &str) -> Sandbox {
    let files = Sandbox::new();
    files.write("old.thrift", template.replace('$', old)).write("new.thrift", template.replace('$', new));
    files
}

#[test]
fn where_a_type_is_used_decides_the_direction() {
    for (uses, expected) in [
        ("service S { void f(1: T t) }", "forward"),
        ("service S { T f() }", "backward"),
        ("typedef list<T> Ts struct R { 1: map<i8, Ts> all } service S { R f() }", "backward"),
        ("exception X { 1: T t } service S { void f() throws (1: X x) }", "backward"),
        ("service B { T f() } service S extends B {}", "backward"),
        ("service S { T f(1: T t) }", "backward forward"),
        ("struct Event { 1: T t } service S { T f() }", "backward forward"),
        ("service S { void f() }", "forward"),
    ] {
        let files = sandbox_with_versions(&format!("struct T {{ 1: $ i8 a }} {uses}"), "required", "optional");
        let result = files.json("check new.thrift --against old.thrift --compat full").result();
        let broken =
            ["backward", "forward"].into_iter().filter(|direction| result["directions"][direction] == "breaking");
        assert_eq!(broken.collect::<Vec<_>>().join(" "), expected, "{uses}");
    }
}

#[test]
fn changes_to_a_reply_at_the_default_level() {
    let throws = "exception X {} exception Y {} service S { i8 f() $ }";
    let record = "struct R { $ } service S { R f() }";
    for (template, old, new, expected) in [
        (throws, "", "throws (1: X x)", &[CHOICE][..]),
        (throws, "throws (1: X x)", "", &[]),
        (throws, "throws (1: X x)", "throws (1: Y x)", &["thrift/renamed"]),
        (throws, "throws (1: X x)", "throws (2: X other)", &["thrift/renumbered"]),
        ("enum E { $ } struct R { 1: list<E> e } service S { R f() }", "A", "A, B", &[CHOICE]),
        ("union U { $ } service S { U f() }", "1: i8 a", "1: i8 a, 2: i8 b", &[CHOICE]),
        ("enum E { $ } service S { E f() }", "A, B", "A", &[AS_DATA]),
        ("enum E { $ } service S { void f(1: E e) }", "A", "A, B", &[]),
        ("enum E { A } service S { $ f() }", "E", "i32", &["thrift/enum-value-unknown"]),
        ("service S { $ f() }", "i8", "void", &[REQUIRED]),
        ("service S { $ f() }", "void", "i8", &[]),
        ("service S { $ f() }", "i8", "i16", &["thrift/type-mismatch"]),
        ("service S { $ f() }", "string", "binary", &["thrift/type-mismatch"]),
        ("service S { $ f() }", "binary", "string", &[]),
        (record, "1: required i8 a", "1: i8 a", &[REQUIRED]),
        (record, "", "1: required i8 a", &[AS_DATA]),
    ] {
        let result = sandbox_with_versions(template, old, new).json("check new.thrift --against old.thrift").result();
        assert_eq!(codes(&result), expected, "{old} to {new}: {result:#}");
        for finding in
            findings(&result).iter().filter(|finding| finding["severity"] == "error" || finding["code"] == CHOICE)
        {
            assert_eq!((text(&finding["direction"]), text(&finding["flow"])), ("backward", "response"));
            assert_eq!(finding["example"]["message"], "S.f_result", "{finding:#}");
        }
    }
}

#[test]
fn exceptions_that_swap_their_ids_break_whatever_their_fields_are_called() {
    let template = "exception X {} exception Y {} service S { void f() throws ($) }";
    sandbox_with_versions(template, "1: X first, 2: Y second", "1: Y first, 2: X second")
        .run("check new.thrift --against old.thrift")
        .exits(1)
        .prints("old clients cannot read new responses: `X` moved from the id 1 to 2");
}

#[test]
fn a_reply_from_an_included_file_is_judged_with_the_service() {
    let files = Sandbox::repository();
    files.write("service.thrift", "include 'types.thrift' service S { types.R f() }");
    files.write("types.thrift", "struct R { 1: required i8 a }").commit();
    files.write("types.thrift", "struct R { 1: optional i8 a }");
    let verdicts = files.json("check types.thrift").exits(1).verdicts();
    assert_eq!(verdicts, ["types.thrift compatible", "service.thrift breaking"]);
}

#[test]
fn a_new_value_in_a_reply_warns_wherever_the_enum_is_used() {
    for uses in [
        "struct R { 1: required E e } service S { R f() }",
        "exception X { 1: required E e } service S { void f() throws (1: X x) }",
        "struct R { 1: E e, 2: required list<E> all } service S { R f() }",
        "service S { E f() }",
    ] {
        let files = sandbox_with_versions(&format!("enum E {{ $ }} {uses}"), "A", "A, B");
        let result = files.json("check new.thrift --against old.thrift").exits(0).result();
        assert!(findings(&result).iter().any(|finding| finding["code"] == "thrift/reply-breaks-clients"), "{result:#}");
    }
}
