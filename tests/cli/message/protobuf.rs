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
        codec.maps(json, hex);
    }
    codec.gives("encode", r#"{"order_id": 1, "state": "OPEN"}"#, "0801");
    codec.refuses("encode", r#"{"card": "", "parent": {}}"#, "together with `card`");
    codec.refuses("encode", r#"{"parent": {"counts": [1, "x"]}}"#, "field parent.counts[1]");
    codec.refuses("encode", r#"{"state": "LOST"}"#, "field state");
    codec.with("--message Refund.Line").maps(r#"{"count":1}"#, "0801");
}

#[test]
fn unknown_fields_are_shown_and_poison_is_placed() {
    let codec = Codec::of("s.proto", SCHEMA);
    let shown = codec.run("decode", "0801a00605").exits(0);
    assert!(shown.lines()[0]["@unknown"].to_string().contains("100"), "{shown:?}");
    codec.gives("encode", &shown.stdout, "0801a00605");
    codec.refuses("encode", r#"{"@unknown": [{"base64": "/w=="}]}"#, "a whole field");
    codec.refuses("decode", "4a054201ff0801", "field parent.card");
    codec.refuses("decode", "08012affffffffffffffff7f", "byte offset 3, field blob");
    codec.refuses("decode", "080100", "byte offset 2");
}

#[test]
fn a_reader_sees_what_it_declares() {
    let codec = Codec::of("s.proto", SCHEMA).with("--reader r.proto");
    codec.files.write("r.proto", "syntax = \"proto3\"; package shop; message Order { int32 id = 1; }");
    codec.gives("decode", "088180808010", r#"{"id":1}"#);
}
