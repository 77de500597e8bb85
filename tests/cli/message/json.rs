//! Encoding, decoding and sampling messages with a JSON Schema.

use super::Codec;

pub const SCHEMA: &str = r##"{"$schema": "https://json-schema.org/draft/2020-12/schema", "required": ["id"], "properties": {
  "id": {"type": "integer", "minimum": 1}, "code": {"type": "string", "pattern": "^[A-Z]{3}$"},
  "parts": {"type": "array", "items": {"$ref": "#"}}, "kind": {"oneOf": [{"enum": ["a", 1]}, {"type": "null"}]}},
  "type": "object"}"##;

#[test]
fn numbers_keep_their_digits() {
    let json = r#"{"id":123456789012345678901234567890,"x":0.10}"#;
    Codec::of("s.json", SCHEMA).assert_round_trip(json, &hex::encode(json));
}

#[test]
fn what_the_schema_refuses_is_placed() {
    let codec = Codec::of("s.json", SCHEMA);
    let json = r#"{"id":1,"parts":[{"id":0}]}"#;
    codec.refuses("encode", json, "field parts[0].id");
    codec.refuses("decode", &hex::encode(json), "byte offset 23, field parts[0].id");
    codec.refuses("decode", &hex::encode(r#"{"id":1}x"#), "byte offset 8");
    codec.refuses("decode", &"5b".repeat(100_000), "not JSON");
    codec.files.write("r.json", r#"{"required": ["code"]}"#);
    codec.with("--reader r.json --type json").refuses("decode", &hex::encode(r#"{"id":1}"#), "the reader refuses it");
}

#[test]
fn a_payload_may_nest_to_the_limit_and_no_further() {
    let codec = Codec::of("s.schema.json", r##"{"items": {"$ref": "#"}}"##);
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    codec.assert_round_trip(&nested(512), &hex::encode(nested(512)));
    codec.refuses("decode", &hex::encode(nested(513)), "limit of 512 levels");
}

#[test]
fn no_key_of_a_payload_is_lost() {
    let codec = Codec::of("s.json", SCHEMA);
    for json in [r#"{"id": 0, "id": 1}"#, r#"{"id": 0, "id": 1, "x": "\u003a"}"#] {
        codec.refuses("decode", &hex::encode(json), "the key `id` comes twice");
    }
    codec.refuses("decode", &hex::encode(r#"{"id": {"$serde_json::private::Number": "1"}}"#), "field id");
}

#[test]
fn a_payload_of_too_many_values_is_refused_before_it_is_built() {
    let codec = Codec::of("s.schema.json", "{}");
    codec.files.write("many", format!("[{}0]", "0,".repeat(2_000_000)));
    codec.files.run("message decode many --framing none --schema s.schema.json").refuses("limit of 2000000");
}

#[cfg(target_os = "linux")]
#[test]
fn more_samples_take_no_more_memory() {
    use std::io::{BufRead, BufReader};
    let schema = r#"{"type": "array", "minItems": 8, "items": {"type": "string", "minLength": 5000}}"#;
    let codec = Codec::of("s.schema.json", schema);
    let mut command = codec.files.command("message sample -n 1000000 --schema s.schema.json");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let [early, late] = [10, 1000].map(|count| {
        lines.nth(count).unwrap().unwrap();
        crate::memory::peak_megabytes(&child)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(late < early + 20.0, "over 40 MB of samples, the peak grew from {early} MB to {late} MB");
}

#[test]
fn a_bad_payload_names_the_field_of_the_nearest_alternative() {
    let schema = r##"{"$defs": {
        "cat": {"type": "object", "required": ["kind", "lives"],
                "properties": {"kind": {"const": "cat"}, "lives": {"type": "integer"}}},
        "dog": {"type": "object", "required": ["kind", "name"], "properties": {"kind": {"enum": ["dog", "puppy"]},
                "name": {"type": "string"}, "friend": {"$ref": "#/$defs/pet"}}},
        "pet": {"oneOf": [{"$ref": "#/$defs/cat"}, {"$ref": "#/$defs/dog"}]}},
      "properties": {
        "pets": {"items": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/pet"}]}},
        "note": {"anyOf": [{"type": "null"}, {"type": "string", "maxLength": 2}]},
        "pay": {"anyOf": [{"required": ["iban"]},
                          {"required": ["card", "expiry"], "properties": {"card": {"type": "string"}}}]}}}"##;
    let codec = Codec::of("s.schema.json", schema);
    for (json, reason) in [
        (r#"{"pets": [null, {"kind": "cat", "lives": "9"}]}"#, "field pets[1].lives"),
        (r#"{"pets": [{"kind": "dog", "lives": 9}]}"#, r#""name" is a required property"#),
        (r#"{"pets": [{"kind": "dog", "name": "a", "friend": {"kind": "dog", "name": 1}}]}"#, "pets[0].friend.name"),
        (r#"{"pets": [{"kind": "fish"}]}"#, r#"field pets[0].kind): no alternative allows "fish""#),
        (r#"{"pay": {"card": "1"}}"#, r#""expiry" is a required property"#),
        (r#"{"pay": {"card": 1, "expiry": 1}}"#, "field pay.card"),
        (r#"{"note": "abc"}"#, "longer than 2"),
        (r#"{"note": 1}"#, "anyOf"),
    ] {
        codec.refuses("encode", json, reason);
        codec.refuses("decode", &hex::encode(json), reason);
    }
}

#[test]
fn a_nested_tag_picks_the_alternative() {
    let event = |tag: &str, data: serde_json::Value| {
        let meta = serde_json::json!({"allOf": [{"properties": {"type": {"const": tag}}}]});
        serde_json::json!({"properties": {"meta": meta, "data": {"properties": data}}})
    };
    let first = event("a", serde_json::json!({"x": {"type": "integer"}}));
    let second = event("b", serde_json::json!({"y": {"type": "integer"}, "unit": {"const": "kg"}}));
    let codec = Codec::of("s.schema.json", &serde_json::json!({"oneOf": [first, second]}).to_string());
    for (json, reason) in [
        (r#"{"meta": {"type": "b"}, "data": {"y": "no"}}"#, "field data.y"),
        (r#"{"meta": {"type": "b"}, "data": {"unit": "g"}}"#, "field data.unit"),
        (r#"{"meta": {"type": "c"}}"#, r#"field meta.type): no alternative allows "c""#),
    ] {
        codec.refuses("encode", json, reason);
    }
}
