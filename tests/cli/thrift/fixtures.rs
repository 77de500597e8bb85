//! For each Thrift rule, a file that fires it and a near miss.

use crate::rules::Fixture;

/// A code, a template, and what `$` is in the version that fires and in the near miss.
const VALIDITY: [(&str, &str, &str, &str); 11] = [
    ("thrift/syntax", "struct S { 1$ string a }", "", ":"),
    ("thrift/missing-include", "$include 'none.thrift'", "", "cpp_"),
    ("thrift/include-cycle", "$include 'a.thrift'", "", "cpp_"),
    ("thrift/unknown-name", "struct S { 1: $ a } struct Later {}", "Latter", "Later"),
    ("thrift/duplicate", "struct S { 1: i8 a, $: i8 b }", "1", "2"),
    ("thrift/invalid-value", "enum E { A = 1 } const list<E> C = [$]", "2", "1"),
    ("thrift/invalid-throws", "$ E {} service S { void f() throws (1: E e) }", "struct", "exception"),
    ("thrift/endless", "typedef list<$> T struct S { 1: T t }", "T", "S"),
    ("thrift/declared-later", "const i8 A = 1 const i8 B = $ const i8 C = 1", "C", "A"),
    ("thrift/out-of-range", "struct S { 1: i8 a = $ }", "128", "-128"),
    ("thrift/implicit-id", "struct S { $ i8 a }", "", "1:"),
];

/// A code, a template, and what `$` is in the old version, in the new one that fires and in the near miss.
const EVOLUTION: [(&str, &str, &str, &str, &str); 13] = [
    ("thrift/type-mismatch", "typedef i32 N struct S { 1: $ a }", "i32", "i64", "N"),
    ("thrift/required-missing", "struct S { 1: $ i8 a }", "", "required", "optional"),
    ("thrift/renumbered", "struct S { $ }", "1: i8 a", "2: i8 a", "1: i8 a, 2: i8 b"),
    ("thrift/enum-value-unknown", "enum E { $ }", "A, B", "A", "B = 1, A = 0"),
    ("thrift/member-unknown", "$", "union U { 1: i8 a }", "union U { 1: i8 a, 2: i8 b }", "struct U { 1: i8 a }"),
    ("thrift/struct-read-as-union", "$ S { 1: i8 a }", "struct", "union", "exception"),
    ("thrift/removed", "service S { $ }", "void f()", "void g()", "void g() void f()"),
    ("thrift/oneway-changed", "service S { $ void f() }", "oneway", "", "async"),
    ("thrift/unresolved", "struct S { $ }", "1: Gone a", "1: i8 a", "2: i8 b"),
    ("thrift/reply-breaks-clients", "enum E { $ } service S { E f() }", "A", "A, B", "A = 0"),
    ("thrift/field-removed", "struct S { $ }", "1: i8 a", "", "1: i8 b"),
    ("thrift/renamed", "struct S { 1: $ }", "i8 a", "i8 b", "byte a"),
    ("thrift/default-changed", "const i8 N = 1 struct S { 1: i8 a = $ }", "1", "2", "N"),
];

pub fn all() -> Vec<Fixture> {
    let fixture = |code, template: &str, old: Option<&str>, fires: &str, near_miss: &str| Fixture {
        code,
        old: old.map(|old| template.replace('$', old)),
        fires: template.replace('$', fires),
        near_miss: template.replace('$', near_miss),
        flags: "",
    };
    let validity = VALIDITY.map(|(code, template, fires, miss)| fixture(code, template, None, fires, miss));
    let evolution = EVOLUTION.map(|(code, template, old, fires, miss)| fixture(code, template, Some(old), fires, miss));
    let returned = "struct R { 1: $ i8 a } service S { R f() }";
    let reply = fixture("thrift/reply-unsafe-as-data", returned, Some(""), "required", "optional");
    let reply = Fixture { flags: "--compat backward", ..reply };
    let pairs = fixture("thrift/too-many-pairs", "$", Some(&ring(500)), &ring(501), &ring(1000));
    validity.into_iter().chain(evolution).chain([reply, pairs]).collect()
}

/// Returns structs that each hold the next, in a ring. Where the lengths of two rings have no common factor, each
/// struct of one is compared with each of the other.
fn ring(length: usize) -> String {
    (0..length).map(|n| format!("struct S{n} {{ 1: S{} next }}\n", (n + 1) % length)).collect()
}
