//! How IDL files and protocols are read, imported, hashed and used for messages and tables.

use crate::sandbox::{Sandbox, codes, findings, record, text};
use serde_json::{Value, json};

const SHOP: &str = r#"@namespace("shop") protocol Shop {
  enum Status { NEW, PAID }
  record Money { long cents; }
  record Order { Money total; Status status = "NEW"; }
  error Missing {}
  Order get(string id) throws Missing;
  void ping() oneway;
}"#;

fn normalized(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("canonicalize {file} --form normalized")).exits(0).stdout).unwrap()
}

fn hash(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.json(&format!("hash {file}")).exits(0).result()["normalized"].clone()
}

#[test]
#[rustfmt::skip]
fn each_field_means_what_java_generates() {
    let sandbox = Sandbox::new();
    for (idl, expected) in [
        ("int? f", json!({"type": ["null", "int"]})),
        ("int? f = 1", json!({"type": ["int", "null"], "default": 1})),
        ("array<int?> f = [1]", json!({"type": {"type": "array", "items": ["null", "int"]}, "default": [1]})),
        ("@x(1) long? f = null", json!({"type": ["null", {"type": "long", "x": 1}], "default": null})),
        ("date f", json!({"type": {"type": "int", "logicalType": "date"}})),
        ("decimal(4) f", json!({"type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 0}})),
        ("map<long> f = {\"a\": 0x10, \"b\": 010, \"c\": -5L}", json!({"type": {"type": "map", "values": "long"}, "default": {"a": 16, "b": 8, "c": -5}})),
        ("array<double> f = [.5, 25e-2f, 0x1.8p0, NaN, -Infinity]", json!({"type": {"type": "array", "items": "double"}, "default": [0.5, 0.25, 1.5, "NaN", "-Infinity"]})),
        (r#"string f = "\101\u00e9\ud83d\ude00\n\'""#, json!({"type": "string", "default": "Aé😀\n'"})),
        (r#"int @aliases(["g"]) @order("IGNORE") @a-b.c(true) `f`"#, json!({"type": "int", "aliases": ["g"], "order": "ignore", "a-b.c": true})),
        ("/**\r\n * One\r\n *  two\r\n */ int f", json!({"type": "int", "doc": "One\n two"})),
        ("/** One\n    two */ int f", json!({"type": "int", "doc": "One\ntwo"})),
        ("/** Shared */ int /** Own */ f", json!({"type": "int", "doc": "Own"})),
    ] {
        sandbox.write("a.avdl", format!("schema R; record R {{ {idl}; }}"));
        let mut field = normalized(&sandbox, "a.avdl")["fields"][0].clone();
        assert_eq!(field.as_object_mut().unwrap().remove("name").unwrap(), "f");
        assert_eq!(field, expected, "{idl}");
    }
}

#[test]
fn errors_are_shown_in_the_idl_text() {
    let sandbox = Sandbox::new();
    // `§` marks the place.
    for (body, code, fix) in [
        ("record R { int a §}", "avro/syntax", "correct the IDL"),
        ("record R { array<int>§? a; }", "avro/syntax", "union { null"),
        ("enum E { A } record R { E a = §A; }", "avro/syntax", "in quotes"),
        ("record R { string a = §\"\\d\"; }", "avro/syntax", "\\\\"),
        ("record R { long a = §9223372036854775808; }", "avro/syntax", "correct the IDL"),
        ("record R { §Missing a; }", "avro/unresolved-name", "import the file"),
        ("record R { string a = §null; }", "avro/invalid-default", "`string?`"),
        ("record R { string a = §NaN; }", "avro/invalid-default", "field's type"),
        ("record R { §@x(1) R? a; }", "avro/invalid-attribute", "between its type and its name"),
        ("record R { §@aliases([\"b\"]) int a; }", "avro/invalid-attribute", "between its type and its name"),
        ("record R { §decimal(2, 3) a; }", "avro/invalid-type", "scale"),
        ("record §uuid {}", "avro/invalid-name", "another name"),
        ("record R {} enum §R { A }", "avro/duplicate-name", "line 2"),
        ("§int a() oneway;", "avro/invalid-attribute", "return `void`"),
        ("void a(int x, §int x);", "avro/duplicate-field", "rename"),
    ] {
        sandbox.write("a.avdl", format!("protocol P {{\n{}\n}}", body.replace('§', "")));
        let result = sandbox.json("validate a.avdl").exits(1).result();
        let finding = &findings(&result)[0];
        assert_eq!(finding["code"], code, "{body}");
        assert_eq!(finding["location"]["line"], 2, "{body}");
        assert_eq!(finding["location"]["column"], body.find('§').unwrap() + 1, "{body}");
        assert!(text(&finding["fix"]).contains(fix), "{finding:#}");
    }
}

#[test]
fn what_java_silently_skips_is_a_warning() {
    let sandbox = Sandbox::new();
    for body in ["/**/ int a; /* b */", "int a; #", "int a; } /*"] {
        let result =
            sandbox.write("a.avdl", format!("record R {{ {body} }}")).json("validate a.avdl").exits(0).result();
        assert_eq!(codes(&result), ["avro/not-portable"], "{body}");
    }
}

#[test]
fn imports_of_each_kind_supply_names_and_nothing_else_does() {
    let sandbox = Sandbox::new();
    let protocol = r#"{"protocol": "Q", "types": [{"type": "fixed", "name": "C", "size": 1}]}"#;
    sandbox.write("lib/a.avdl", r#"import idl "../main.avdl"; record A {}"#).write("lib/c.avpr", protocol);
    sandbox.write("lib/b.avsc", record("B", "a:A")).write("d.avsc", record("D", ""));
    let imports = r#"import idl "lib/a.avdl"; import schema "lib/b.avsc"; import protocol "lib/c.avpr";"#;
    sandbox
        .write("main.avdl", format!("{imports} record M {{ A a; B b; C c; }}"))
        .run("validate --deny-warnings")
        .exits(0);
    // The imported schema takes `A` from the other import, although a generated copy is nearer.
    sandbox.write("lib/A.avsc", record("A", "stale:int")).run("validate main.avdl").exits(0);
    sandbox.write("main.avdl", format!("{imports} record M {{ D d; }}"));
    sandbox.run("validate main.avdl").exits(1).prints("no type is named `D`");
}

#[test]
fn a_json_schema_may_name_a_type_of_an_idl_file() {
    let sandbox = Sandbox::repository();
    sandbox.write("shop.avdl", SHOP).write("refund.avsc", record("shop.Refund", "amount:Money")).commit();
    sandbox.write("shop.avdl", SHOP.replace("long cents", "int cents"));
    assert_eq!(sandbox.json("check shop.avdl").exits(1).verdicts()[1], "refund.avsc breaking");
}

#[test]
fn hashes_ignore_the_notation_and_the_order_of_declarations() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avdl", "namespace n; schema R; record R { int? a = null; }");
    sandbox.write(
        "a.avsc",
        super::quotes(
            "{'type': 'record', 'name': 'n.R', 'fields': [{'name': 'a', 'type': ['null', 'int'], 'default': null}]}",
        ),
    );
    assert_eq!(hash(&sandbox, "a.avdl"), hash(&sandbox, "a.avsc"));
    // Another file may import a type that the main schema does not use.
    sandbox.write("a.avdl", "namespace n; schema R; record R { int? a = null; } record Unused {}");
    assert_ne!(hash(&sandbox, "a.avdl"), hash(&sandbox, "a.avsc"));

    let mut lines: Vec<&str> = SHOP.lines().collect();
    lines[1..7].reverse();
    sandbox.write("shop.avdl", SHOP).write("reversed.avdl", lines.join("\n"));
    sandbox.write("shop.avpr", normalized(&sandbox, "shop.avdl").to_string());
    assert_eq!(hash(&sandbox, "shop.avdl"), hash(&sandbox, "reversed.avdl"));
    assert_eq!(hash(&sandbox, "shop.avdl"), hash(&sandbox, "shop.avpr"));
    assert_eq!(sandbox.pipe(SHOP, "hash - --output json").result()["normalized"], hash(&sandbox, "shop.avdl"));
    assert!(sandbox.json("hash shop.avdl").result().get("avro").is_none());
    sandbox.run("diff shop.avdl shop.avpr --exit-code").exits(0);
}

#[test]
fn messages_and_tables_use_the_first_record_or_the_named_type() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.avdl", SHOP);
    let encode =
        |value: &str, flags: &str| sandbox.pipe(value, &format!("message encode --stream hex {flags}")).exits(0).stdout;
    assert_eq!(encode(r#"{"cents": 1}"#, "--schema shop.avdl --framing none"), "02\n");
    let order = r#"{"total": {"cents": 1}, "status": "PAID"}"#;
    assert_eq!(encode(order, "--schema shop.avdl --message Order --framing none"), "0202\n");
    sandbox.run("message sample --schema shop.avdl --message Nothing").cannot_run("`shop.Order`");
    sandbox.run("table shop.avdl --message Order --dialect postgres").exits(0).prints("status");

    // A header has the fingerprint of the generated schema.
    let framed = encode(order, "--schema shop.avdl --message Order --framing single-object");
    sandbox.write("order.avdl", r#"schema shop.Order; import idl "shop.avdl";"#);
    assert_eq!(framed[4..20], *text(&sandbox.json("hash order.avdl").result()["avro"]["rabin"]));
    sandbox.write("next.avdl", SHOP.replace("Money total;", "Money total; int count = 7;"));
    let decode = "message decode --stream hex --schema shop.avdl --message Order --reader next.avdl";
    sandbox.pipe(&framed, decode).exits(0).prints("\"count\":7");
}

#[test]
fn limits_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.avdl", format!("schema {}int;", "array<".repeat(100_000)))
        .run("validate a.avdl")
        .cannot_run("512 levels");
    sandbox.write("a.avdl", format!("@a({}", "[".repeat(100_000))).run("validate a.avdl").cannot_run("512 levels");
    let shared = format!("record R {{ /** {} */ int a{}; }}", "x".repeat(100_000), ", a".repeat(100_000));
    sandbox.write("a.avdl", shared).run("validate a.avdl").cannot_run("4 MiB");
}

#[test]
fn a_text_that_is_cut_or_damaged_anywhere_is_judged_without_a_crash() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..300 {
        let at = random.usize(..SHOP.len());
        let rest = if index % 3 == 0 { "" } else { &SHOP[at + 1..] };
        let inserted = random.choice(["", "\"", "é", "`", "/*", "\\", "0x", "@", "?", "-", "/**/"]).unwrap();
        sandbox.write(&format!("new/{index}.avdl"), [&SHOP[..at], inserted, rest].concat());
        sandbox.write(&format!("old/{index}.avdl"), SHOP);
    }
    for line in ["check new --against old --compat full", "check old --against new --compat full"] {
        assert_eq!(sandbox.json(line).exits(1).results().len(), 300);
    }
}
