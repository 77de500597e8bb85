//! Where Confluent's serializers do more than put a header before the payload.

use super::Codec;
use crate::sandbox::Run;

impl Codec {
    fn framed(&self, action: &str, input: &str) -> Run {
        self.files.pipe(input, &format!("message {action} --stream hex {}", self.flags))
    }

    #[track_caller]
    fn frames(&self, flags: &str, json: &str, hex: &str) {
        let message = format!("0000000001{hex}");
        assert_eq!(self.framed(&format!("encode --id 1 {flags}"), json).exits(0).stdout.trim(), message);
        assert_eq!(self.framed("decode", &message).exits(0).stdout.trim(), json);
        self.framed("validate", &message).exits(0);
    }
}

#[test]
fn a_message_that_is_only_bytes_has_no_length() {
    let codec = Codec::of("s.avsc", r#""bytes""#);
    codec.frames("", r#""hi""#, "6869");
    codec.frames("", r#""""#, "");
    codec.maps(r#""hi""#, "046869");
    codec.framed("encode --id 1 --framing apicurio", r#""hi""#).exits(0).prints("0000000001046869");
    let decimal = Codec::of("s.avsc", r#"{"type": "bytes", "logicalType": "decimal", "precision": 2}"#);
    decimal.frames("", r#""7""#, "07");
    decimal.framed("decode", "000000000164").refuses("byte offset 5");
    Codec::of("s.avsc", r#"["null", "bytes"]"#).frames("", r#""hi""#, "02046869");
    Codec::of("s.avsc", r#""string""#).frames("", r#""hi""#, "046869");
}

#[test]
fn indexes_count_only_the_messages_that_the_text_declares() {
    let schema = "syntax = 'proto2'; message Outer { map<int32, int32> m = 1; message A { optional int32 a = 1; }
        optional group G = 2 { optional int32 g = 1; } map<int32, int32> n = 3; message B { optional int32 b = 1; } }";
    let codec = Codec::of("s.proto", schema);
    codec.frames("--message A", r#"{"a":1}"#, "0400000801");
    codec.frames("--message B", r#"{"b":1}"#, "0400020801");
    codec.framed("decode", "000000000104000a0801").refuses("no message at the indexes");

    let comment = "\n// Registered as a descriptor, so message indexes count the entry types of maps.\n";
    Codec::of("s.proto", &format!("{schema}{comment}")).frames("--message A", r#"{"a":1}"#, "0400020801");
}

#[test]
fn a_file_with_only_a_public_import_stands_for_the_imported_one() {
    let codec = Codec::of("s.proto", "syntax = 'proto3'; package topic; import public 'shop.proto';");
    let shop = "syntax = 'proto3'; package shop; message A { int32 a = 1; } message B { int32 b = 1; }";
    codec.files.write("shop.proto", shop);
    codec.frames("", r#"{"a":1}"#, "000801");
    codec.frames("--message shop.B", r#"{"b":1}"#, "02020801");
    codec.files.run("message sample --schema s.proto --message B").exits(0).prints(r#"{"b":"#);

    codec.files.run("push s.proto").exits(0);
    let sent = codec.files.pipe(r#"{"b":1}"#, "message encode --subject s.proto --message B --stream hex").exits(0);
    codec.files.pipe(&sent.stdout, "message decode --stream hex --reader s.proto").exits(0).prints(r#"{"b":1}"#);

    codec.files.write("s.proto", "syntax = 'proto3'; import 'shop.proto';");
    codec.framed("encode --id 1", "{}").cannot_run("declares no message");
}
