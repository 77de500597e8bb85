use super::{envelope, list};
use crate::sandbox::{Sandbox, text};

#[test]
fn a_scan_tells_lists_from_other_schemas_and_from_data() {
    let sandbox = Sandbox::new();
    let record = r#"{"type": "record", "name": "R", "fields": [{"name": "a", "type": "int"}]}"#;
    sandbox
        .write("a.json", format!("// bare\n{}", list("record string; symbols int")))
        .write("b.schema.json", envelope("'id': 1, 'name': 'b'", "a int"))
        .write("c.json", format!("[{record}, \"string\"]"))
        .write(
            "d.json",
            r#"{"type": "object", "properties": {"name": {"type": "string"}}, "default": {"properties": []}}"#,
        )
        .write("e.json", list("a int").replace(']', ""))
        .write("f.json", list("a strng"))
        .write("pets.json", list("Rex dog; Tom cat"))
        .write("settings.json", list("port int 'value': 80"))
        .write("empty.json", "[]");
    let results = sandbox.json("validate .").results();
    let found: Vec<_> =
        results.iter().map(|own| ["file", "type", "verdict"].map(|key| text(&own[key])).join(" ")).collect();
    let expected = "a.json fields valid, b.schema.json fields valid, c.json avro valid, d.json json valid, \
                    e.json fields invalid, f.json fields invalid";
    assert_eq!(found.join(", "), expected);
    sandbox.run("validate pets.json").exits(1).prints("fields/unknown-type");
}

#[test]
fn forms_have_one_spelling() {
    let sandbox = Sandbox::new();
    let fields = "b TEXT 'max_length': 4.0, 'required': true, 'doc': 'B'; a list 'items': ['null', 'integer']";
    sandbox.write("a.json", envelope("'name': 'n'", fields));
    let a = r#"{"items":{"nullable":true,"type":"int"},"name":"a","type":"array"}"#;
    let b = r#"{"description":"B","maxLength":4,"name":"b","type":"string"}"#;
    let normalized = sandbox.run("canonicalize a.json --form normalized").exits(0).stdout;
    assert_eq!(normalized, format!("{{\"name\":\"n\",\"properties\":[{b},{a}]}}\n"));
    assert_eq!(sandbox.run("canonicalize a.json").stdout, format!("[{a},{b}]\n"));
    sandbox.write("b.json", normalized).write("c.json", format!("[{a},{b}]"));
    let hashes = sandbox.json("hash a.json b.json c.json").results();
    assert!(hashes[0]["normalized"] == hashes[1]["normalized"] && hashes[0]["normalized"] != hashes[2]["normalized"]);
    assert_eq!(hashes[0]["canonical"], hashes[2]["canonical"]);
}

#[test]
fn messages_hold_only_listed_fields() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", list("a int; o object 'fields': [], 'required': false")).write("b.json", list("a long"));
    sandbox.pipe(r#"{"a": 1, "o": {}}"#, "message decode --schema a.json --reader b.json").exits(0).prints(r#""a":1"#);
    sandbox.pipe(r#"{"a": 1}"#, "message encode --schema a.json --framing none").exits(0).prints(r#"{"a":1}"#);
    for message in [r#"{"a": 1, "b": 2}"#, r#"{"a": 1, "o": {"b": 2}}"#, r#"{"a": 2147483648}"#, "{}"] {
        sandbox.pipe(message, "message validate --schema a.json").exits(1);
        sandbox.pipe(message, "message encode --schema a.json --framing none").exits(1);
    }
}

#[test]
fn samples_of_every_type_are_valid() {
    let sandbox = Sandbox::new();
    let types =
        "string boolean int long double float short byte decimal date time timestamp uuid bytes array object map any";
    let fields: Vec<_> = types.split(' ').map(|kind| format!("{kind} {kind}")).collect();
    sandbox.write("a.json", list(&(fields.join(";") + "; price decimal 'precision': 6, 'scale': 2")));
    let sample = sandbox.run("message sample --schema a.json").exits(0).prints("\"uuid\"").stdout;
    sandbox.pipe(&sample, "message encode --schema a.json --framing none").exits(0);
}

#[test]
fn a_table_has_the_lists_own_types() {
    let sandbox = Sandbox::new();
    let fields = "region string 'maxLength': 40; n short; price decimal 'precision': 6, 'scale': 2; raw bytes; \
                  tags array 'items': 'long', 'required': false";
    sandbox.write("a.json", envelope("'name': 'order'", fields));
    let table = sandbox.run("table a.json --dialect postgres").exits(0).stdout.to_lowercase().replace(", ", ",");
    for part in ["\"order\"", "varchar(40) not null", "smallint not null", "numeric(6,2)", "bytea", "bigint[]\n"] {
        assert!(table.contains(part), "no {part} in {table}");
    }
}

#[test]
fn deep_lists_and_long_paths_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fields.json", r#"[{"name": "a", "type": "object", "fields": "#.repeat(100_000));
    sandbox.run("validate").cannot_run("512 levels");
    let inner = list(&(0..100).map(|n| format!("f{n} int;")).collect::<String>());
    let outer = format!(r#"[{{"name": "{}", "type": "object", "fields": {inner}}}]"#, "a".repeat(1 << 20));
    sandbox.write("a.fields.json", outer).run("validate").cannot_run("shorten the names");
}
