//! JSON as programs write it.

use super::Codec;
use crate::sandbox::record;

#[test]
fn an_array_of_values_is_encoded_in_every_format() {
    let schema = r#"{"type": "object", "properties": {"a": {"type": "string"}}}"#;
    for codec in [
        Codec::of("s.avsc", &record("R", "a:string")),
        Codec::of("s.proto", "syntax = 'proto3'; message R { string a = 1; }"),
        Codec::of("s.thrift", "struct R { 1: string a }"),
        Codec::of("s.schema.json", schema),
    ] {
        let first = r#"{"a": "],\"{\\"}"#;
        let second = r#"{"a": "b"}"#;
        let wanted = codec.run("encode", &format!("{first}\n{second}")).exits(0).stdout;
        for form in [
            format!("[{first},{second}]"),
            format!("\u{feff}\r\n[\r\n  {first},\r\n  {second}\r\n]\r\n"),
            format!("[{first}]\n[]\n[]\n[{second}]"),
            format!("{first}\n{{\n  \"a\": \"b\"\n}}"),
        ] {
            codec.assert_output("encode", &form, wanted.trim_end());
        }
        codec.assert_output("encode", "[]", "");
    }
}

#[test]
fn a_bad_item_is_placed_and_the_rest_go_on() {
    let codec = Codec::of("s.avsc", &record("R", "a:int"));
    let run = codec.run("encode", "[\n{\"a\": 1},\n{\"a\": true},\n{\"a\": 2}]");
    assert_eq!(run.stdout, "02\n04\n");
    run.refuses("line 3 (field [1].a)");
    let run = Codec::of("s.avsc", "\"int\"").run("encode", "[1, 23");
    assert_eq!(run.stdout, "02\n");
    run.refuses("ends inside the array");

    let raw = |input| codec.files.pipe(input, "message encode --schema s.avsc --framing none");
    assert_eq!(raw(r#"[{"a": 1}]"#).exits(0).stdout, "\u{2}");
    raw(r#"[{"a": 1}, {"a": 2}]"#).cannot_run("give --stream");
    raw("[]").refuses("has none");
}

#[test]
fn an_array_that_is_a_message_stays_one() {
    let codec = Codec::of("s.avsc", r#"{"type": "array", "items": "int"}"#);
    codec.assert_output("encode", "[1, 2]\n[]", "04020400\n00");
    codec.assert_output("encode", "[\n  1,\n  2\n]", "04020400");
    codec.assert_output("encode", "[[1], [2]]", "020200\n020400");
    codec.refuses("encode", r#"[1, "x"]"#, "field [1]");
    assert_eq!(codec.run("encode", "[[1], [2]]\n[3]").exits(1).stdout, "020600\n");
    Codec::of("s.avsc", r#"["int", {"type": "array", "items": "int"}]"#).refuses("encode", "[1, true]", "field [1]");
    Codec::of("s.schema.json", r#"{"type": "array", "minItems": 3}"#).refuses("encode", "[1, 2]", "3 items");
}

#[test]
fn an_offset_needs_no_colon() {
    let avro = r#"{"type": "long", "logicalType": "timestamp-millis"}"#;
    let proto = r#"syntax = "proto3"; import public "google/protobuf/timestamp.proto";"#;
    for (codec, hex) in [(Codec::of("s.avsc", avro), "d00f"), (Codec::of("s.proto", proto), "0801")] {
        for time in ["00:00:01+0000", "05:30:01.000+0530", "02:00:01+02", "00:00:01-00:00"] {
            codec.assert_output("encode", &format!(r#""1970-01-01T{time}""#), hex);
        }
        for time in ["00:00:01", "00:00:01+000", "00:00:01+2500", "00:00:01.0000000001Z"] {
            codec.refuses("encode", &format!(r#""1970-01-01T{time}""#), "expected");
        }
    }
}

#[test]
fn a_long_may_be_in_quotes_unless_a_string_may_stand_there() {
    let codec = Codec::of("s.avsc", r#"["null", "long"]"#);
    codec.assert_output("encode", r#""-9007199254740993""#, "028180808080808020");
    for text in ["", "07", "7.5", " 7", "9223372036854775808"] {
        codec.refuses("encode", &format!("\"{text}\""), "expected long");
    }
    codec.with("--avro-json").refuses("encode", r#"{"long": "7"}"#, "expected long");
    Codec::of("s.avsc", r#"["int", "long"]"#).assert_output("encode", r#""4294967296""#, "028080808020");
    let same_keys = format!("[{}, {}]", record("A", "n:long"), record("B", "n:string"));
    Codec::of("s.avsc", &same_keys).assert_output("encode", r#"{"n": "7"}"#, "020237");
    Codec::of("s.avsc", r#"{"type": "int", "logicalType": "date"}"#).refuses("encode", r#""20300131""#, "date");
}

#[test]
fn an_array_is_tried_as_a_message_wherever_the_schema_may_allow_it() {
    let item = r#"{"type": "object", "required": ["id"]}"#;
    let batch = format!(r#"{{"type": "array", "minItems": 2, "items": {item}}}"#);
    for branches in [format!("{batch}, {item}"), format!("{item}, {batch}")] {
        let codec = Codec::of("s.schema.json", &format!(r#"{{"oneOf": [{branches}]}}"#));
        let both = r#"[{"id":1},{"id":2}]"#;
        codec.assert_round_trip(both, &hex::encode(both));
        codec.assert_output("encode", r#"[{"id":1}]"#, &hex::encode(r#"{"id":1}"#));
        let after_a_bad_one = codec.run("encode", &format!("[{{\"id\":1}},3]\n{both}")).exits(1);
        assert_eq!(after_a_bad_one.stdout.trim_end(), hex::encode(both));
    }
    let codec =
        Codec::of("s.schema.json", r#"{"type": ["array", "null"], "minItems": 1, "items": {"type": "string"}}"#);
    codec.assert_round_trip(r#"["a"]"#, &hex::encode(r#"["a"]"#));
    codec.refuses("encode", "[null]", "field [0]");
}

#[test]
fn items_are_read_one_by_one_where_no_message_is_an_array() {
    for keywords in [r##""$ref": "#/$defs/n""##, r##""anyOf": [{"const": 1}, {"allOf": [{"$ref": "#/$defs/n"}]}]"##] {
        let codec = Codec::of("s.schema.json", &format!(r#"{{{keywords}, "$defs": {{"n": {{"enum": [1, 2]}}}}}}"#));
        assert_eq!(codec.run("encode", "[1,\n3,\n2]").exits(1).stdout, "31\n32\n");
    }
}
