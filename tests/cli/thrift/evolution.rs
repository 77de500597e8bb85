//! Which changes to a Thrift file break which direction.

use crate::sandbox::{Sandbox, findings, text};

#[test]
fn each_change_breaks_its_own_directions_with_a_message() {
    let files = Sandbox::new();
    let record = "enum E { A } struct S { $ }";
    let service = "exception X {} service S { $ }";
    for (template, old, new, breaks) in [
        (record, "", "1: optional i8 a", ""),
        (record, "", "1: required i8 a = 1", "backward"),
        (record, "1: required i8 a", "", "forward"),
        (record, "1: required i8 a", "1: i8 a", "forward"),
        (record, "1: string a", "1: binary a", "forward"),
        (record, "1: i32 a", "1: E a", "backward"),
        (record, "1: list<i8> a", "1: set<i8> a", "backward forward"),
        (record, "1: map<i8, list<string>> a", "1: map<i8, list<binary>> a", "forward"),
        (record, "1: map<string, S> a", "1: map<uuid, S> a", "backward forward"),
        (record, "1: i8 a, 2: i8 b", "2: i8 a, 1: i8 b", "backward forward"),
        (record, "i8 a", "i8 b, i8 a", "backward forward"),
        ("enum E { $ } struct S { 1: set<E> e }", "A", "A, B", "forward"),
        ("enum E { $ } struct S { 1: E e }", "A, B", "B, A", "backward forward"),
        ("$ S { 1: i8 a, 2: i8 b }", "union", "struct", "forward"),
        ("union S { $ }", "1: i8 a, 2: S b", "1: i8 a", "backward"),
        (service, "void f()", "void f(1: i8 a) void g()", ""),
        (service, "void f(1: i8 a)", "void f(1: i16 a)", "backward forward"),
        (service, "void f()", "i8 f()", "forward"),
        (service, "i8 f()", "void f()", "backward"),
        (service, "i8 f()", "i8 f() throws (1: X x)", ""),
        ("service B { $ } service S extends B {}", "void f()", "void f(1: required i8 a)", "backward"),
    ] {
        files.write("old.thrift", template.replace('$', old)).write("new.thrift", template.replace('$', new));
        let result = files.json("check new.thrift --against old.thrift --compat full").result();
        let broken: Vec<_> = ["backward", "forward"]
            .into_iter()
            .filter(|direction| result["directions"][direction] == "breaking")
            .collect();
        assert_eq!(broken.join(" "), breaks, "{old} to {new}: {result:#}");
        let errors = findings(&result).iter().filter(|finding| finding["severity"] == "error");
        for finding in errors {
            assert!(finding["example"]["base64"].is_string(), "{old} to {new}: {finding:#}");
        }
    }
}

/// Where `check` says compatible, the reader gets all that it has a field for.
#[test]
fn what_is_called_compatible_loses_nothing() {
    const TYPES: [&str; 9] = ["i32", "E", "string", "binary", "U", "list<E>", "list<i32>", "set<E>", "map<E, U>"];
    let files = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(9);
    let mut passed = 0;
    for _ in 0..60 {
        let mut choices: [usize; 7] = std::array::from_fn(|_| random.usize(..9));
        for name in ["old.thrift", "new.thrift"] {
            let [first, second, requiredness, id, symbols, members, _] = choices;
            let requiredness = ["required", "optional", ""][requiredness % 3];
            let symbols = ["A", "A, B", "A, B, C"][symbols % 3];
            let members = ["1: i8 x", "1: i8 x, 2: E y"][members % 2];
            let fields = format!("1: {requiredness} {} a, {}: {} f{id}", TYPES[first], id + 2, TYPES[second]);
            files.write(name, format!("struct S {{ {fields} }} enum E {{ {symbols} }} union U {{ {members} }}"));
            choices[random.usize(..6)] = random.usize(..9);
        }
        if files.run("check new.thrift --against old.thrift").status != 0 {
            continue;
        }
        passed += 1;
        let values = files.run("message sample --schema old.thrift -n 30");
        let wire = "--schema old.thrift --framing none --stream hex";
        let bytes = files.pipe(&values.stdout, &format!("message encode {wire}")).exits(0).stdout;
        let read = files.pipe(&bytes, &format!("message decode {wire} --reader new.thrift")).exits(0).stdout;
        for (written, read) in values.stdout.lines().zip(read.lines()) {
            assert_eq!(written.contains("\"a\":"), read.contains("\"a\":"), "{written} {read}");
        }
    }
    assert!(passed > 15, "{passed}");
}

#[test]
fn diff_lists_what_breaks_nobody_too() {
    let files = Sandbox::new();
    files.write("old.thrift", "namespace go a const i8 N = 1 struct S { 1: i8 a }");
    files.write("new.thrift", "const i8 N = 2 struct S { 1: i8 a (x), 2: i8 b } struct T {}");
    let result = files.json("diff old.thrift new.thrift").exits(0).result();
    let mut paths: Vec<_> = result["changes"].as_array().unwrap().iter().map(|change| text(&change["path"])).collect();
    paths.sort_unstable();
    assert_eq!(paths, ["N", "S.a", "S.b", "T", "namespace"]);
}

#[test]
fn a_renumbering_comes_without_advice_on_renames() {
    let files = Sandbox::new();
    for (template, old, new) in [
        ("struct S { $ }", "1: i8 a, 2: i8 b", "1: i8 b, 2: i8 a"),
        ("struct S { $ }", "1: i8 a, 2: i8 b", "1: i8 b"),
        ("union S { $ }", "1: i8 a", "2: i8 a"),
        ("enum E { $ } struct S { 1: map<string, E> e }", "A, B", "B"),
        ("enum E { $ } struct S { 1: E e }", "A, B", "A, C, B"),
        ("service S { void f($) }", "1: i8 a, 2: i8 b", "1: i8 b, 2: i8 a"),
        ("exception X {} service S { i8 f() throws ($) }", "1: X x", "2: X x"),
    ] {
        files.write("old.thrift", template.replace('$', old)).write("new.thrift", template.replace('$', new));
        let result = files.json("check new.thrift --against old.thrift --compat full").exits(1).result();
        assert_eq!(result["directions"], serde_json::json!({"backward": "breaking", "forward": "breaking"}));
        for finding in findings(&result) {
            assert!(finding["code"] == "thrift/renumbered" && finding["example"].is_object(), "{new}: {finding:#}");
        }
    }
}

#[test]
fn a_service_whose_earlier_parent_is_unknown_proves_nothing() {
    let files = Sandbox::new();
    files.write("old.thrift", "service S extends gone.Base {}").write("new.thrift", "service S {}");
    assert_eq!(files.json("check new.thrift --against old.thrift").exits(1).verdicts(), ["new.thrift undecided"]);
}
