//! `table`. `interop/tables/run` runs its output on real databases.

mod create;
mod limits;
mod migrate;

use crate::sandbox::{Run, Sandbox};
use serde_json::{Value, json};

fn avro(fields: Value) -> (&'static str, String) {
    ("order.avsc", json!({"type": "record", "name": "shop.OrderLine", "fields": fields}).to_string())
}

fn proto(fields: &str) -> (&'static str, String) {
    let imports = r#"import "google/protobuf/timestamp.proto"; import "google/protobuf/wrappers.proto";"#;
    ("order.proto", format!("syntax = \"proto3\"; {imports}\nmessage M {{\n{fields}\n}}"))
}

fn object(properties: Value) -> (&'static str, String) {
    ("t.schema.json", json!({"type": "object", "properties": properties}).to_string())
}

/// Runs `table` on a file, given as its name and text.
fn create((file, text): &(&str, String), dialect: &str) -> Run {
    Sandbox::new().write(file, text).run(&format!("table {file} --dialect {dialect}"))
}

/// Runs `table --since` on two versions of a file, and asserts that it succeeds.
fn migrate((file, old): &(&str, String), (_, new): &(&str, String), dialect: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("old/{file}"), old).write(&format!("new/{file}"), new);
    sandbox.run(&format!("table new/{file} --since old/{file} --table t --dialect {dialect}")).exits(0)
}
