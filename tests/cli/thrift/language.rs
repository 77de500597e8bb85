//! Reading files, and their forms.

use super::SHOP;
use crate::sandbox::{Sandbox, codes};

#[test]
fn forms_ignore_layout_and_read_back_as_themselves() {
    let files = Sandbox::new();
    let form = |text: &str, form: &str| files.pipe(text, &format!("canonicalize - --form {form}")).exits(0).stdout;
    for name in ["normalized", "canonical"] {
        let printed = form(SHOP, name);
        assert_eq!(form(&printed, name), printed);
        assert_eq!(form(&format!("\u{feff}/** Doc */{}", SHOP.replace('\n', " # x\r\n")), name), printed);
        files
            .write("old.thrift", SHOP)
            .write("new.thrift", printed)
            .run("diff old.thrift new.thrift --exit-code")
            .exits(0);
    }
    let text = "struct B { 2: byte b = 0x1 (z, a='\"'), 1: list< double >a=[.5] i8 c } enum A { X = 2 Y = 1 }";
    let sorted = "enum A {\n  Y = 1;\n  X = 2;\n}\nstruct B {\n  1: list<double> a = [5e-1];\n  2: i8 b = 1 (a = \"\\\"\", z = \"1\");\n  i8 c;\n}\n";
    assert_eq!(form(text, "canonical").trim_end(), sorted.trim_end());
    assert!(form(text, "normalized").starts_with("struct B {\n  2:"));
}

#[test]
fn includes_are_followed_in_checks_and_pushes() {
    let files = Sandbox::repository();
    files.write("shop/order.thrift", "include '../types/money.thrift' struct Order { 1: money.Money total }");
    files.write("types/money.thrift", "struct Money { 1: i64 cents }").commit();
    assert_eq!(files.json("push").exits(0).results().len(), 2);
    files.run("pull --to .out").exits(0);
    files.run("validate .out").exits(0);
    files.write("types/money.thrift", "struct Money { 1: double cents }");
    for against in ["git:HEAD", "registry"] {
        let result = files.json(&format!("check shop/order.thrift --against {against}")).exits(1).result();
        assert_eq!(result["findings"][0]["example"]["json"].to_string(), r#"{"total":{"cents":1}}"#);
    }
}

#[test]
fn a_type_that_moves_is_still_compared() {
    let files = Sandbox::repository();
    files.write("a.thrift", "struct A {} struct B { 1: i8 b }").commit();
    files.write("a.thrift", "struct A {}").write("b.thrift", "struct B { 1: i8 b }").run("check").exits(0);
    files.write("b.thrift", "struct B { 1: i16 b }").run("check").exits(1).prints("thrift/type-mismatch");
}

#[test]
fn each_broken_definition_is_reported_and_a_broken_baseline_proves_nothing() {
    let files = Sandbox::new();
    files.write("old.thrift", "struct A { 1: i8 a\nstruct B { 1: }\nconst string C = 'x\nenum D { X = 1.5 }");
    assert!(codes(&files.json("validate old.thrift").exits(1).result()).len() == 4);
    let checked = files.write("new.thrift", "struct A {}").json("check new.thrift --against old.thrift");
    assert_eq!(checked.exits(1).verdicts(), ["new.thrift undecided"]);
}

#[test]
fn of_two_includes_with_one_prefix_the_later_holds() {
    let files = Sandbox::repository();
    let schema =
        |first, second| format!("include '{first}/c.thrift' include '{second}/c.thrift' struct S {{ 1: c.T t }}");
    files.write("x/c.thrift", "typedef i32 T").write("y/c.thrift", "typedef string T");
    files.write("a.thrift", schema("x", "y")).commit();
    let form = files.run("canonicalize a.thrift").exits(0).stdout;
    files.write("a.thrift", schema("y", "x")).run("check").exits(1).prints("string is read as i32");
    assert_ne!(files.run("canonicalize a.thrift").stdout, form);
}

#[test]
fn a_type_of_the_same_name_in_an_include_is_no_move() {
    let files = Sandbox::repository();
    files
        .write("b.thrift", "struct A { 1: i8 x }")
        .write("a.thrift", "include 'b.thrift' struct A { 1: i8 x }")
        .commit();
    files.write("a.thrift", "include 'b.thrift'").run("check").exits(1).prints("thrift/removed");
    files.write("a.thrift", "include 'b.thrift' include 'c.thrift'").write("c.thrift", "struct A { 1: i8 x }");
    files.run("check").exits(0);
    files.write("c.thrift", "struct A { 1: string x }").run("check").exits(1).prints("thrift/type-mismatch");
}

#[test]
fn what_other_files_or_callers_rely_on_is_reported() {
    let files = Sandbox::new();
    let throwing = |first, second| {
        format!("exception A {{}} exception B {{}} service S {{ i8 f() throws (1: {first} success, 2: {second} b) }}")
    };
    for (old, new, status, code) in [
        ("typedef i32 T".into(), "typedef string T".into(), 1, "thrift/type-mismatch"),
        ("enum T { A }".into(), "struct T {}".into(), 1, "thrift/type-mismatch"),
        (throwing("A", "B"), throwing("B", "A"), 1, "thrift/renumbered"),
    ] {
        files.write("old.thrift", old).write("new.thrift", new);
        files.run("check new.thrift --against old.thrift").exits(status).prints(code);
    }
}

#[test]
fn what_the_compiler_refuses_is_reported() {
    const LATER: &str = "thrift/declared-later";
    let files = Sandbox::new();
    for (text, code) in [
        ("struct S { 1: list<i8> a = [N] } const i8 N = 1", LATER),
        ("struct S { 1: E a = E.A } enum E { A }", LATER),
        ("const i32 N = E.A enum E { A }", LATER),
        ("service A extends B {} service B {}", LATER),
        ("service S { void f() throws (1: X x) } exception X {}", LATER),
        ("service C { void f() } service B extends C {} service A extends B { void f() }", "thrift/duplicate"),
        ("enum E { A, B } enum F { X = 1 } const E C = F.X", "thrift/invalid-value"),
        ("union U { 1: i8 a = 1, 2: i8 b = 2 }", "thrift/invalid-value"),
    ] {
        assert_eq!(codes(&files.write("a.thrift", text).json("validate a.thrift").result()), [code], "{text}");
    }
    files.write("a.thrift", "include 'b.thrift'").write("b.thrift", "include 'c.thrift'");
    files.write("c.thrift", "include 'b.thrift'").run("validate a.thrift").exits(1).prints("thrift/include-cycle");
}
