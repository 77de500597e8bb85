//! What breaks between two versions of an IDL file, a protocol or a list of types.

use super::Reads::{self, BackwardOnly, BothWays, ForwardOnly, NeitherWay};
use crate::sandbox::{Sandbox, codes, findings, record, text};
use serde_json::{Value, json};

fn check(old: &str, new: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("old/a.avdl", old).write("new/a.avdl", new);
    sandbox.json("check new/a.avdl --against old/a.avdl --compat full").result()
}

fn protocol(body: &str) -> String {
    format!("protocol P {{ {body} }}")
}

#[track_caller]
fn assert_reads(old: &str, new: &str, reads: Reads) {
    let result = check(old, new);
    assert_eq!(result["directions"], reads.directions(), "{old} to {new}: {result:#}");
}

#[test]
#[rustfmt::skip]
fn types_pair_by_name() {
    for (old, new, reads) in [
        ("record A {} record B { int x; }", "record B { int x; } record C {} record A {}", BothWays),
        ("record A {} record B {}", "record A {} record B { int x; }", ForwardOnly),
        ("record A {} record B {}", "record A {}", ForwardOnly),
        ("record A {} enum E { X } fixed F(1); error Oops {}", "record A {}", BothWays),
        ("enum E { X }", "enum E { X, Y }", BackwardOnly),
        ("record A {}", "@aliases([\"A\"]) record B {}", BackwardOnly),
        ("namespace a; record A { int x; }", "namespace b; record A { int x; }", BothWays),
        ("namespace a; record A { int x; }", "namespace b; record A { string x; }", NeitherWay),
        ("schema A; record A { B? b = null; } record B {}", "schema A; record A {}", BothWays),
        ("schema A; record A {} record B {}", "schema A; record A {}", ForwardOnly),
        ("schema A; record A {} record B {}", "schema B; record A {} record B {}", NeitherWay),
        ("schema A; record A {}", "record A {}", BothWays),
        ("schema A; record A {}", "record B {}", ForwardOnly),
        ("schema array<A>; record A {}", "record A {}", ForwardOnly),
        ("schema union { A }; record A {}", "schema union { A, B }; record A {} record B {}", BackwardOnly),
    ] {
        assert_reads(old, new, reads);
    }
}

#[test]
#[rustfmt::skip]
fn old_clients_must_work_with_the_new_server() {
    for (old, new, reads) in [
        ("void m();", "void m(int x);", ForwardOnly),
        ("void m(int x);", "void m(int x, int y = 0); void n();", BothWays),
        ("void m(int x);", "void m(long x);", BackwardOnly),
        ("void m(int x);", "void m(int @aliases([\"x\"]) y);", BackwardOnly),
        ("int m();", "long m();", ForwardOnly),
        ("int m();", "int? m();", ForwardOnly),
        ("int? m();", "union { null, int, string } m();", BothWays),
        ("int? m();", "string? m();", NeitherWay),
        ("enum E { A } E m();", "enum E { A, B } E m();", BothWays),
        ("enum E { A, B } E m();", "enum E { A, C } E m();", NeitherWay),
        ("record R { int x; } R m();", "record R {} R m();", ForwardOnly),
        ("record R {} R m();", "record R { int x; } R m();", BackwardOnly),
        ("record R {} R m(R r);", "record R { int x; } R m(R r);", NeitherWay),
        ("record R {} record Stored { R r; } R m();", "record R { int x; } record Stored { R r; } R m();", NeitherWay),
        ("error E { int x; } void m() throws E;", "error E {} void m() throws E;", ForwardOnly),
        ("error E {} void m() throws E;", "void m();", BothWays),
        ("void m() oneway;", "void m();", NeitherWay),
    ] {
        assert_reads(&protocol(old), &protocol(new), reads);
    }
}

#[test]
fn a_break_has_its_flow_and_a_message_that_shows_it() {
    let result = check(&protocol("record R { int x; } R get();"), &protocol("record R {} R get();"));
    let finding = findings(&result).iter().find(|finding| finding["severity"] == "error").unwrap();
    assert_eq!((text(&finding["flow"]), text(&finding["direction"])), ("response", "backward"));
    assert_eq!((&finding["example"]["json"], text(&finding["example"]["message"])), (&json!({}), "get response"));
}

#[test]
fn a_break_is_reported_once_on_its_own_type_with_a_fix_in_idl() {
    for alias in ["", "@aliases([\"Old\"])", "@aliases([\"Outer\"])"] {
        let file = |field| format!("{alias} record Outer {{ Inner a; }} record Inner {{ int x = 1; {field} }}");
        let result = check(&file(""), &file("string note;"));
        let [finding] = findings(&result) else { panic!("{result:#}") };
        assert_eq!(finding["example"]["message"], "Inner");
        assert_eq!(finding["fix"], "give it a default, such as `= \"\"`");
    }
    let renamed = check("record R { int x; }", "record R { int y; }");
    assert!(findings(&renamed).iter().any(|finding| text(&finding["fix"]).contains("@aliases([\"x\"])")));
}

#[test]
fn a_type_that_moves_to_another_file_is_compared_there() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.avdl", "record A {} record B { long x; }").commit();
    for (import, file, moved, broken) in [
        ("", "b.avdl", "record B { long x; }".into(), "record B { int x; }".into()),
        ("import idl \"b.avdl\";", "b.avdl", "record B { long x; }".into(), "record B { int x; }".into()),
        ("", "b.avsc", record("B", "x:long"), record("B", "x:int")),
    ] {
        sandbox.write("a.avdl", format!("{import} record A {{}}"));
        sandbox.write(file, moved).run("check --deny-warnings").exits(0);
        sandbox.write(file, broken).run("check").exits(1).prints("avro/type-mismatch");
        sandbox.remove(file);
    }
}

#[test]
fn a_generated_copy_does_not_excuse_a_removal() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.avdl", "record A {} record B {}").write("B.avsc", record("B", "")).commit();
    sandbox.run("validate --deny-warnings").exits(0);
    sandbox.write("a.avdl", "record A {}").run("check").exits(1).prints("avro/type-removed");
}

#[test]
fn json_schemas_may_be_rewritten_in_idl() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.avsc", record("A", "x:long")).write("b.avsc", record("B", "")).commit();
    sandbox.remove("a.avsc").remove("b.avsc");
    sandbox.write("all.avdl", protocol("record B {} record A { long x; }")).run("check --deny-warnings").exits(0);
    sandbox.write("all.avdl", protocol("record B {} record A { int x; }")).run("check").exits(1);
}

#[test]
fn deleting_a_file_removes_its_records_and_messages() {
    for (idl, code) in [
        (protocol("record A {}"), "avro/type-removed"),
        (protocol("void m();"), "avro/message-removed"),
        ("schema A; record A {}".into(), "source/removed"),
    ] {
        let sandbox = Sandbox::repository();
        sandbox.write("a.avdl", &idl).write("other.avsc", record("Other", "")).commit();
        let results = sandbox.remove("a.avdl").json("check").results();
        assert_eq!(results.iter().flat_map(codes).collect::<Vec<_>>(), [code]);
        sandbox.write("moved/b.avdl", format!("// Moved.\n{idl}")).run("check --deny-warnings").exits(0);
    }
}

#[test]
fn imported_messages_belong_to_the_protocol() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.avdl", protocol("void m(); void n();")).commit();
    sandbox.write("base.avdl", "protocol Base { void n(); }");
    sandbox.write("a.avdl", protocol("import idl \"base.avdl\"; void m();")).run("check --compat full").exits(0);
    sandbox.commit();
    sandbox.write("a.avdl", protocol("void m();")).run("check").exits(1).prints("avro/message-removed");
}

#[test]
fn an_imported_array_is_a_list_and_any_other_is_a_union() {
    let list = |types: &[String]| format!("[{}]", types.join(","));
    let (a, b, c) = (record("A", "x:long"), record("B", ""), record("C", ""));
    let sandbox = Sandbox::repository();
    sandbox.write("types.avsc", list(&[a.clone(), b.clone()])).commit();
    sandbox.write("types.avsc", list(&[c, b.clone(), a.clone()])).run("check --compat full").exits(1);
    sandbox.write("main.avdl", r#"import schema "types.avsc"; record M { A a; }"#).run("check --compat full").exits(0);
    sandbox.write("types.avsc", list(&[a])).run("check").exits(1).prints("avro/type-removed");
    sandbox.write("types.avsc", list(&[record("A", "x:int"), b])).run("check").exits(1).prints("avro/type-mismatch");
}

#[test]
fn each_type_is_pushed_and_checked_as_its_generated_schema() {
    let sandbox = Sandbox::new();
    let idl = |more: &str| format!("namespace n; record A {{ B b; }} record B {{ int x = 1; {more} }}");
    sandbox.write("a.avdl", idl("")).run("push a.avdl --registry ./r.db").exits(0);
    let stored: Value = serde_json::from_str(&sandbox.run("get n.A --registry ./r.db").exits(0).stdout).unwrap();
    let inner = json!({"type": "record", "name": "B", "fields": [{"name": "x", "type": "int", "default": 1}]});
    assert_eq!(
        stored,
        json!({"type": "record", "name": "A", "namespace": "n", "fields": [{"name": "b", "type": inner}]})
    );
    sandbox.run("diff registry:n.A a.avdl --registry ./r.db --exit-code").exits(0);
    let encode = "message encode --schema a.avdl --message B --registry ./r.db --stream hex";
    let framed = sandbox.pipe(r#"{"x": 2}"#, encode).exits(0).stdout;
    sandbox.pipe(&framed, "message decode --registry ./r.db --stream hex").exits(0).prints(r#"{"x":2}"#);
    sandbox.write("a.avdl", idl("int y;")).run("check a.avdl --registry ./r.db").exits(1).prints("`= 0`");
}

#[test]
fn an_alias_from_an_earlier_rename_does_not_make_a_long_file_undecided() {
    let chain: String = (1..2000).map(|index| format!("record T{index} {{ T{}? a; }}\n", index - 1)).collect();
    let file = |kind: &str| format!("@aliases([\"Old\"]) record T0 {{ {kind} x; }} {chain}");
    assert_eq!(check(&file("int"), &file("long"))["directions"], BackwardOnly.directions());
}
