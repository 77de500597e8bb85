//! Encoding and decoding Protobuf messages.

use super::Codec;

pub const SCHEMA: &str = r#"syntax = "proto3";
package shop;
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
message Order {
  uint64 order_id = 1;
  repeated sint32 counts = 2;
  map<int32, string> names = 3;
  State state = 4;
  bytes blob = 5;
  google.protobuf.Timestamp at = 6;
  google.protobuf.Int32Value limit = 7;
  oneof payer { string card = 8; Order parent = 9; }
}
enum State { OPEN = 0; PAID = 1; }
message Refund { message Line { int32 count = 1; } }
"#;

#[test]
fn values_follow_the_json_mapping() {
    let codec = Codec::of("s.proto", SCHEMA);
    for (json, hex) in [
        (r#"{"orderId":"18446744073709551615"}"#, "08ffffffffffffffffff01"),
        (r#"{"counts":[-1,1]}"#, "12020102"),
        (r#"{"names":{"1":"a"}}"#, "1a050801120161"),
        (r#"{"state":"PAID","blob":"/w=="}"#, "20012a01ff"),
        (r#"{"state":7}"#, "2007"),
        (r#"{"at":"1970-01-01T00:00:01Z","limit":2}"#, "320208013a020802"),
        (r#"{"card":""}"#, "4200"),
    ] {
        codec.assert_round_trip(json, hex);
    }
    codec.assert_output("encode", r#"{"order_id": 1, "state": "OPEN"}"#, "0801");
    codec.refuses("encode", r#"{"card": "", "parent": {}}"#, "together with `card`");
    codec.refuses("encode", r#"{"parent": {"counts": [1, "x"]}}"#, "field parent.counts[1]");
    codec.refuses("encode", r#"{"state": "LOST"}"#, "field state");
    codec.with("--message Refund.Line").assert_round_trip(r#"{"count":1}"#, "0801");
}

#[test]
fn unknown_fields_are_shown_and_poison_is_placed() {
    let codec = Codec::of("s.proto", SCHEMA);
    let shown = codec.run("decode", "0801a00605").exits(0);
    assert!(shown.lines()[0]["@unknown"].to_string().contains("100"), "{shown:?}");
    codec.assert_output("encode", &shown.stdout, "0801a00605");
    codec.refuses("encode", r#"{"@unknown": [{"base64": "/w=="}]}"#, "a whole field");
    codec.refuses("decode", "4a054201ff0801", "field parent.card");
    codec.refuses("decode", "08012affffffffffffffff7f", "byte offset 3, field blob");
    codec.refuses("decode", "080100", "byte offset 2");
}

#[test]
fn a_reader_sees_what_it_declares() {
    let codec = Codec::of("s.proto", SCHEMA).with("--reader r.proto");
    codec.files.write("r.proto", "syntax = \"proto3\"; package shop; message Order { int32 id = 1; }");
    codec.assert_output("decode", "088180808010", r#"{"id":1}"#);
}

#[test]
fn nothing_is_changed_or_dropped_in_silence() {
    let schema = r#"syntax = "proto2"; import "google/protobuf/any.proto"; import "google/protobuf/duration.proto";
        import "google/protobuf/timestamp.proto"; import "google/protobuf/wrappers.proto";
        enum E { A = 0; }
        message M {
          required int32 id = 1; map<int32, E> m = 2; repeated google.protobuf.Int32Value limits = 3;
          optional google.protobuf.Timestamp at = 4; optional google.protobuf.Duration took = 5;
          optional google.protobuf.Any any = 6; optional group G = 7 { optional int32 n = 1; }
          oneof o { int32 a = 8; M b = 9; }
        }"#;
    let codec = Codec::of("s.proto", schema);
    // An unknown field beside a required one, and an entry whose value a closed enum lacks.
    for hex in ["0801a00605", "0801120408011007"] {
        codec.assert_output("encode", &codec.run("decode", hex).exits(0).prints("@unknown").stdout, hex);
    }
    codec.assert_round_trip(r#"{"id":1,"g":{"n":2}}"#, "08013b08023c");
    codec.assert_output("decode", "08014a02080240034a020804", r#"{"id":1,"b":{"id":4}}"#);
    for (member, place) in [
        (r#""@unknown": 1"#, "field @unknown"),
        (r#""limits": [null]"#, "field limits[0]"),
        (r#""at": "2030-01-01T00:00:00.0000000001Z""#, "field at"),
        (r#""at": "9999-12-31T23:59:59-01:00""#, "field at"),
        (r#""took": "1.+5s""#, "field took"),
        (r#""any": {"@type": "x/google.protobuf.Duration", "value": "1s", "more": 1}"#, "field any"),
    ] {
        codec.refuses("encode", &format!(r#"{{"id": 1, {member}}}"#), place);
    }
}

#[test]
fn a_map_passes_its_features_on() {
    let schema = "edition = '2023'; message M { map<int32, string> m = 1 [features.utf8_validation = $]; }";
    Codec::of("s.proto", &schema.replace('$', "NONE")).run("decode", "0a031201ff").exits(0);
    Codec::of("s.proto", &schema.replace('$', "VERIFY")).refuses("decode", "0a031201ff", "not UTF-8");
}

#[test]
fn a_type_is_not_guessed_from_its_name_or_its_position() {
    let schema =
        "syntax = 'proto3'; message A { map<int32, A> m = 1; message In { int32 n = 1; } } message B { message In {} }";
    let codec = Codec::of("s.proto", schema);
    // The second indexes name nothing unless the map's entry type counts.
    for indexes in ["040000", "040002"] {
        let run = codec.files.pipe(&format!("0000000001{indexes}0801"), "message decode --schema s.proto --stream hex");
        assert_eq!(run.exits(0).stdout, "{\"n\":1}\n");
    }
    codec.with("--message In").run("encode", "{}").cannot_run("any of `A.In`, `B.In`");
}

#[test]
fn depth_and_memory_have_limits() {
    let codec = Codec::of(
        "s.proto",
        "edition = '2023'; message M { M m = 1 [features.message_encoding = DELIMITED]; repeated M r = 2; }",
    );
    let hex = |levels: usize| "0b".repeat(levels - 1) + &"0c".repeat(levels - 1);
    let json = |levels: usize| r#"{"m":"#.repeat(levels - 1) + "{}" + &"}".repeat(levels - 1);
    codec.assert_round_trip(&json(512), &hex(512));
    for levels in [513, 100_000] {
        codec.refuses("decode", &hex(levels), "limit of 512");
        codec.refuses("encode", &json(levels), "limit of 512");
    }
    codec.refuses("decode", &"1200".repeat(1_500_000), "limit of 1 GiB");
    codec.refuses("encode", &format!(r#"{{"r":[{}0]}}"#, "0,".repeat(2_000_000)), "limit of 2000000");
}

const WELL_KNOWN: &str = r#"syntax = "proto3";
    import "google/protobuf/duration.proto"; import "google/protobuf/field_mask.proto";
    import "google/protobuf/struct.proto"; import "google/protobuf/timestamp.proto";
    import "google/protobuf/wrappers.proto";
    enum E { A = 0; B = 1; }
    message M {
      google.protobuf.Timestamp at = 1; google.protobuf.Duration took = 2; google.protobuf.FieldMask mask = 3;
      google.protobuf.Value value = 4; E e = 5; google.protobuf.Int32Value limit = 6; float f = 7;
    }"#;

#[test]
fn an_enum_is_its_name_or_any_spelling_of_its_number() {
    let codec = Codec::of("s.proto", WELL_KNOWN);
    for value in [r#""B""#, "1", r#""1""#, "1.0", "1e0"] {
        codec.assert_output("encode", &format!(r#"{{"e": {value}}}"#), "2801");
    }
    for value in [r#""b""#, "1.5", "true", r#""""#, "2147483648"] {
        codec.refuses("encode", &format!(r#"{{"e": {value}}}"#), "field e");
    }
}

#[test]
fn a_well_known_type_without_a_json_form_is_refused_both_ways() {
    let codec = Codec::of("s.proto", WELL_KNOWN);
    for (key, value) in [
        ("at", r#""2030-01-31 12:00:00Z""#),
        ("at", r#""2030-01-31t12:00:00Z""#),
        ("at", r#""2030-01-31T12:00:00z""#),
        ("at", r#"{"seconds": 1}"#),
        ("at", r#"{"nanos": -1, "@unknown": []}"#),
        ("took", r#"{"seconds": 1, "nanos": -1}"#),
        ("took", r#""315576000001s""#),
        ("mask", r#""user_id""#),
        ("mask", r#""a,,b""#),
        ("mask", r#"{"paths": ["a"]}"#),
    ] {
        codec.refuses("encode", &format!(r#"{{"{key}": {value}}}"#), &format!("field {key}"));
    }
    for (hex, reason) in [
        ("0a07088083d1ffaf07", "no Timestamp"),
        ("0a06108094ebdc03", "no Timestamp"),
        ("120d080110ffffffffffffffffff01", "no Duration"),
        ("1a040a026142", "FieldMask"),
        ("1a020a00", "FieldMask"),
        ("220911000000000000f87f", "not finite"),
        ("22052001a00605", "unknown fields"),
    ] {
        codec.refuses("decode", hex, reason);
    }
}

#[test]
fn what_is_shown_is_written_back_as_it_came() {
    let codec = Codec::of("s.proto", WELL_KNOWN);
    codec.assert_round_trip(r#"{"mask":"userId,a.b"}"#, "1a0e0a07757365725f69640a03612e62");
    codec.assert_round_trip(r#"{"value":null}"#, "22020800");
    codec.assert_round_trip(r#"{"value":{}}"#, "22022a00");
    // A Value with no kind is no empty Struct.
    codec.assert_output("decode", "2200", r#"{"value":null}"#);
    codec.assert_output("decode", "22072a050a030a0161", r#"{"value":{"a":null}}"#);
    // Unknown fields in a Timestamp and in a wrapper, and the float that a double rounds to its neighbour.
    for hex in ["0a050801a00605", "32050801a00605", "3dfd43ae15"] {
        codec.assert_output("encode", &codec.run("decode", hex).exits(0).stdout, hex);
    }
    let same_json_name = "syntax = 'proto2'; message M { optional int32 aB = 1; optional int32 a_b = 2; }";
    Codec::of("s.proto", same_json_name).assert_round_trip(r#"{"aB":1,"a_b":2}"#, "08011002");
}

#[test]
fn unknown_fields_keep_their_places_among_the_others() {
    let codec = Codec::of("s.proto", "syntax = 'proto3'; message M { int32 b = 2; int32 d = 4; M inner = 6; }");
    for hex in ["100118012001", "0801100118011802200128013801", "32061001180120013801"] {
        codec.assert_output("encode", &codec.run("decode", hex).exits(0).prints("@unknown").stdout, hex);
    }
}
