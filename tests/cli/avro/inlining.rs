//! `bundle` writes one JSON file that needs no other.

use super::quotes;
use crate::sandbox::{Sandbox, record};
use serde_json::{Value, json};

fn bundle(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("bundle {file}")).exits(0).stdout).unwrap()
}

#[test]
fn a_type_is_written_out_at_its_first_use_with_all_its_attributes() {
    let money = json!({
        "type": "record", "name": "Money", "namespace": "bank", "doc": "An amount", "owner": {"team": 1},
        "aliases": [".Sum", "Cash", "old.Money"],
        "fields": [
            {"name": "cents", "type": {"type": "long", "unit": "c"}, "doc": "x", "default": 0, "order": "ignore", "aliases": ["c"]},
            {"name": "sign", "type": {"type": "enum", "name": "Sign", "symbols": ["P", "M"], "default": "P"}},
        ],
    });
    let sandbox = Sandbox::new();
    sandbox.write("money.avsc", money.to_string()).write("id.avsc", record("Id", ""));
    sandbox.write("order.avsc", record("shop.Order", "a:bank.Money b:bank.Sign c:Id d:Id e:Order"));
    let bundled = bundle(&sandbox, "order.avsc");
    let types: Vec<&Value> = bundled["fields"].as_array().unwrap().iter().map(|field| &field["type"]).collect();
    let id = json!({"type": "record", "name": "Id", "namespace": "", "fields": []});
    assert_eq!(types, [&money, &json!("bank.Sign"), &id, &json!("Id"), &json!("Order")]);

    let alone = Sandbox::new();
    alone.write("order.avsc", bundled.to_string());
    let fingerprints = |sandbox: &Sandbox| sandbox.json("hash order.avsc").exits(0).result()["avro"].clone();
    assert_eq!(fingerprints(&alone), fingerprints(&sandbox));
}

#[test]
fn numbers_keep_their_digits() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avsc", quotes("{'type': 'int', 'limit': 12345678901234567890.10}"));
    sandbox.run("bundle a.avsc").exits(0).prints("12345678901234567890.10");
}

#[test]
fn idl_gives_its_main_schema_or_its_protocol_or_its_types() {
    let sandbox = Sandbox::new();
    sandbox.write("base.avdl", r#"@namespace("b") protocol Base { error E {} void ping() oneway; }"#);
    let error = json!({"type": "error", "name": "E", "namespace": "b", "fields": []});
    sandbox.write("a.avdl", r#"schema array<b.E>; import idl "base.avdl"; record Unused {}"#);
    assert_eq!(bundle(&sandbox, "a.avdl"), json!({"type": "array", "items": error}));
    sandbox.write("a.avdl", r#"import idl "base.avdl"; fixed F(1);"#);
    assert_eq!(bundle(&sandbox, "a.avdl"), json!([error, {"type": "fixed", "name": "F", "size": 1}]));
    sandbox
        .write("a.avdl", r#"/** Doc */ @v(1) protocol a.P { import idl "base.avdl"; int m(int x = 1) throws b.E; }"#);
    let messages = json!({
        "m": {"request": [{"name": "x", "type": "int", "default": 1}], "response": "int", "errors": ["b.E"]},
        "ping": {"request": [], "response": "null", "one-way": true},
    });
    let protocol =
        json!({"protocol": "P", "namespace": "a", "doc": "Doc", "v": 1, "types": [error], "messages": messages});
    assert_eq!(bundle(&sandbox, "a.avdl"), protocol);
}
