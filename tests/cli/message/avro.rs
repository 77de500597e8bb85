//! Encoding and decoding Avro messages.

use super::Codec;
use crate::sandbox::record;
use serde_json::json;

fn logical(underlying: &str, name: &str) -> String {
    json!({"type": underlying, "logicalType": name}).to_string()
}

#[test]
fn values_are_exact_and_readable() {
    let decimal = r#"{"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}"#;
    let duration = r#"{"type": "fixed", "name": "D", "size": 12, "logicalType": "duration"}"#;
    for (schema, json, hex) in [
        ("\"long\"", "9223372036854775807", "feffffffffffffffff01"),
        ("\"long\"", "-9007199254740993", "8180808080808020"),
        ("\"float\"", "0.1", "cdcccc3d"),
        ("\"double\"", "\"-Infinity\"", "000000000000f0ff"),
        ("\"string\"", "\"é\"", "04c3a9"),
        ("\"bytes\"", "\"ÿa\"", "04ff61"),
        (r#"["null", "int", "string"]"#, "\"a\"", "040261"),
        (r#"{"type": "map", "values": "int"}"#, r#"{"a":1}"#, "0202610200"),
        (&logical("int", "date"), "\"1969-12-31\"", "01"),
        (&logical("int", "time-millis"), "\"00:00:00.001\"", "02"),
        (&logical("long", "timestamp-micros"), "\"1969-12-31T23:59:59.999999Z\"", "01"),
        (&logical("long", "local-timestamp-millis"), "\"1970-01-01T00:00:00.002\"", "04"),
        (&logical("long", "timestamp-millis"), "9223372036854775807", "feffffffffffffffff01"),
        (decimal, "\"-1.28\"", "0280"),
        (&logical("bytes", "big-decimal"), "\"1e3\"", "06020105"),
        (&logical("bytes", "big-decimal"), "\"0.00\"", "06020004"),
        (duration, r#"{"months":1,"days":2,"milliseconds":3}"#, "010000000200000003000000"),
    ] {
        Codec::of("s.avsc", schema).assert_round_trip(json, hex);
    }
    Codec::of("s.avsc", decimal).refuses("encode", "\"1.234\"", "2 of them after the point");
}

#[test]
fn a_decimal_is_held_to_its_precision() {
    let codec = Codec::of("s.avsc", r#"{"type": "bytes", "logicalType": "decimal", "precision": 2, "scale": 1}"#);
    codec.assert_output("decode", "0263\n029d", "\"9.9\"\n\"-9.9\"");
    for hex in ["0264", "029c"] {
        codec.refuses("decode", hex, "precision of 2");
    }
    codec.with("--avro-json").assert_output("decode", "0264", "\"d\"");
    // Shown as text, these two bytes would be read back as twelve.
    Codec::of("s.avsc", &logical("bytes", "big-decimal")).refuses("decode", "043132", "big-decimal");
}

#[test]
fn a_typo_is_not_taken_for_bytes_or_another_time() {
    let codec = Codec::of("s.avsc", r#"{"type": "bytes", "logicalType": "decimal", "precision": 18, "scale": 2}"#);
    for typo in [
        "néant",
        "é",
        "n/a\\t",
        "",
        "1_000",
        ".-5",
        "NaN",
        "12.50\\u0000",
        "â\\u0082¬5",
        "â\\u0080\\u0094",
        "\\u0096",
        "\\u001b[0m",
        "\\u007f",
        "-\\u0000",
        "12,50",
        "£12.50",
        "12.50\\n",
        "\\u0001abcdefghij",
    ] {
        codec.refuses("encode", &format!("\"{typo}\""), "--avro-json");
    }
    // The examples of `check` have these.
    codec.assert_output("encode", r#""\u0000""#, "0200");
    codec.assert_output("encode", r#""\u0001""#, "0201");
    codec.assert_output("encode", r#""ÿ""#, "02ff");
    codec.assert_output("encode", r#""\u0004â""#, "0404e2");
    Codec::of("s.avsc", &logical("int", "time-millis")).refuses("encode", "\"23:59:60\"", "time-millis");
    let codec = Codec::of("s.avsc", &logical("long", "timestamp-millis")).with("--reader r.avsc");
    codec.files.write("r.avsc", logical("long", "timestamp-micros"));
    codec.refuses("decode", "02", "would take it for timestamp-micros");
}

#[test]
fn avros_own_json_is_taken_and_can_be_asked_for() {
    let codec = Codec::of("s.avsc", r#"["null", "int", "long"]"#);
    codec.assert_output("encode", "1\n{\"long\": 1}\n4294967296\nnull", "0202\n0402\n048080808020\n00");
    codec.with("--avro-json").assert_round_trip(r#"{"long":1}"#, "0402");
}

#[test]
fn only_valid_values_are_encoded_and_the_rest_go_on() {
    let codec = Codec::of("s.avsc", &record("R", "a:int b:int=2"));
    for (json, reason) in [
        ("{}", "field a"),
        (r#"{"a": 2147483648}"#, "field a"),
        (r#"{"a": 1.5}"#, "field a"),
        (r#"{"a": 1, "c": 1}"#, "c"),
        (r#"{"a": 1, "a": 2}"#, "comes twice"),
        ("{", "not JSON"),
    ] {
        codec.refuses("encode", json, reason);
    }
    let run = codec.run("encode", "\u{feff}{\"a\": 1}\r\n\r\n[]\r\n{\"a\": 3}");
    assert_eq!(run.stdout, "0204\n0604\n");
    run.refuses("line 3");
}

#[test]
fn a_reader_sees_its_own_fields() {
    let codec = Codec::of("s.avsc", &record("R", "a:int gone:string b:int")).with("--reader r.avsc");
    codec.files.write("r.avsc", record("R", "b:double a:long new:int=7"));
    codec.assert_output("decode", "02026104", r#"{"a":1,"b":2.0,"new":7}"#);
    codec.files.write("r.avsc", record("R", "new:int"));
    codec.refuses("decode", "02026104", "new");
}

#[test]
fn poison_is_refused_at_its_place() {
    let list = r#"{"type": "record", "name": "L", "fields": [{"name": "next", "type": ["null", "L"]}]}"#;
    let huge = "feffffffffffffff7f";
    for (schema, hex, reason) in [
        (&*record("R", "a:int b:string"), &*format!("02{huge}"), "byte offset 1, field b"),
        (r#"{"type": "array", "items": "null"}"#, huge, "error: message 1"),
        (r#"{"type": "array", "items": "boolean"}"#, "040102", "byte offset 2, field [1]"),
        (
            &*format!(r#"{{"type": "array", "items": {}}}"#, record("R", &format!("{}:null", "a".repeat(9999)))),
            "c0843d00",
            "far more JSON",
        ),
        ("\"long\"", "ffffffffffffffffff7f", "more than 64 bits"),
        ("\"int\"", "0202", "1 trailing byte"),
        ("\"int\"", "8080808020", "byte offset 0"),
        ("\"string\"", "02ff", "UTF-8"),
        (r#"["null", "int"]"#, "04", "byte offset 0"),
        (list, &"02".repeat(100_000), "field next.next"),
    ] {
        Codec::of("s.avsc", schema).refuses("decode", hex, reason);
    }
}
