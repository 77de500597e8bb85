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
fn depth_and_doubling_are_bounded() {
    let files = Sandbox::new();
    files.write("a.thrift", format!("typedef {}", "list<".repeat(100_000))).run("validate").cannot_run("512 levels");
    let chain = |length, link: &dyn Fn(usize) -> String| (1..=length).map(link).collect::<String>();
    let aliases = chain(20_000, &|n| format!("typedef T{} T{n}\n", n + 1));
    let constants = chain(40, &|n| format!("typedef list<T{0}> T{n} const T{n} C{n} = [C{0}, C{0}]\n", n - 1));
    for text in [aliases, format!("typedef i8 T0 const i8 C0 = 1 {constants}")] {
        files.write("a.thrift", text).run("validate").exits(1).prints("thrift/endless");
    }
    let doubling = chain(40, &|n| {
        format!(
            "typedef map<T{0}, T{0}> T{n} struct S{n} {{ 1: required S{0} a, 2: required S{0} b, 3: T{n} c }}\n",
            n - 1
        )
    });
    let version = |kind| format!("{doubling} typedef {kind} T0 struct S0 {{ 1: T0 a }}");
    files.write("a.thrift", version("i8")).write("b.thrift", version("i16"));
    files.run("check b.thrift --against a.thrift").exits(1).prints("i8 is read as i16");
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
fn a_namesake_in_an_include_is_not_where_a_type_has_moved() {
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
        (throwing("A", "B"), throwing("B", "A"), 0, "thrift/renamed"),
    ] {
        files.write("old.thrift", old).write("new.thrift", new);
        files.run("check new.thrift --against old.thrift").exits(status).prints(code);
    }
}
