//! Encoding and decoding Thrift messages, and tables made from structs.

use super::SHOP;
use crate::sandbox::{Run, Sandbox};

fn run_message(files: &Sandbox, input: &str, line: &str) -> Run {
    files.write("input", input).run(&format!("message {line} input --schema s.thrift --framing none --stream hex"))
}

#[test]
fn both_protocols_have_their_bytes() {
    let files = Sandbox::new();
    let json = r#"{"id":-1,"paid":false,"counts":[["PAID",[1]]],"prices":{"a":0.5},"flags":[true,false]}"#;
    let binary = "0a0001ffffffffffffffff020014000d0004080f00000001000000050600000001000\
                  10d00060b040000000100000001613fe00000000000000f00070200000002010000";
    let compact = "16010228 0b0801590a1402 2b01870161000000000000e03f 19210102 00".replace(' ', "");
    for (protocol, hex) in [("binary", binary), ("compact", &compact)] {
        let run = |input, action| {
            run_message(files.write("s.thrift", SHOP), input, &format!("{action} --protocol {protocol}"))
        };
        assert_eq!(run(json, "encode").exits(0).stdout.trim(), hex);
        assert_eq!(run(hex, "decode").exits(0).stdout.trim(), json);
    }
    run_message(&files, r#"{"refused":{}}"#, "encode --message Shop.get_result").exits(0).prints("0c00010000");
    run_message(&files, "{}", "encode --protocol json").cannot_run("binary or compact");
}

#[test]
fn faults_are_placed_and_unknown_fields_shown() {
    let files = Sandbox::new();
    files.write("s.thrift", SHOP);
    for (action, input, reason) in [
        ("encode", "{}", "field id"),
        ("encode", r#"{"id": 1, "small": 128}"#, "field small"),
        ("encode", r#"{"id": 1, "payer": {}}"#, "needs one of its fields"),
        ("encode", r#"{"id": 1, "counts": [["OPEN", []], [0, []]]}"#, "this key already"),
        ("decode", "00", "no value for the required id"),
        ("decode", "0800010000000100", "expected i64, found i32"),
        ("decode", "0b00027fffffff", "byte offset 3, field note"),
        ("decode", "0f0063087fffffff", "byte offset 4, field 99"),
        ("decode", &"0c0063".repeat(100_000), "512 levels"),
    ] {
        run_message(&files, input, action).refuses(reason);
    }
    run_message(&files, "1602035a0700", "decode --protocol compact")
        .exits(0)
        .prints(r#""@unknown":[{"id":45,"type":"i8","base64":"Bw=="}]"#);
    files.write("r.thrift", "struct Order { 1: i32 id, 2: i8 more = 3 }");
    run_message(&files, "160200", "decode --protocol compact --reader r.thrift").exits(0).prints(r#"{"more":3}"#);
}

#[test]
fn samples_survive_a_round_trip_and_damage_gets_a_verdict() {
    let files = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(4);
    let values = files.write("s.thrift", SHOP).run("message sample --schema s.thrift -n 200").exits(0).stdout;
    for protocol in ["binary", "compact"] {
        let run = |input: &str, action| run_message(&files, input, &format!("{action} --protocol {protocol}"));
        let whole = run(&values, "encode").exits(0).stdout;
        assert_eq!(run(&whole, "decode").exits(0).stdout, values);
        let damage = |line| {
            let mut bytes = hex::decode(line).unwrap();
            let position = random.usize(..bytes.len());
            bytes[position] = random.u8(..);
            hex::encode(bytes) + "\n"
        };
        let verdicts =
            run(&whole.lines().cycle().take(2000).map(damage).collect::<String>(), "decode --envelope").exits(1);
        assert_eq!(verdicts.stdout.lines().flat_map(str::parse::<serde_json::Value>).count(), 2000);
    }
}

#[test]
fn unknown_fields_and_the_order_of_fields_survive_a_round_trip() {
    let files = Sandbox::new();
    let full = "struct S { 1: i64 a, 2: bool yes, 3: bool no, 4: list<string> more, 5: i8 b, 30: S inner }";
    let value = r#"{"a": "7", "yes": true, "no": false, "more": ["x"], "b": 1, "inner": {"no": false}}"#;
    for protocol in ["binary", "compact"] {
        let run = |input: &str, action| run_message(&files, input, &format!("{action} --protocol {protocol}"));
        files.write("s.thrift", full);
        let sent = run(value, "encode").exits(0).stdout;
        files.write("s.thrift", "struct S { 5: i8 b, 1: i64 a }");
        let shown = run(&sent, "decode").exits(0).prints(r#"{"a":7,"b":1,"@unknown""#).stdout;
        assert_eq!(run(&shown, "encode").exits(0).stdout, sent);
        let as_declared = run(r#"{"b": 1, "a": 7}"#, "encode").exits(0).stdout;
        run(&as_declared, "decode").exits(0).prints(r#"{"b":1,"a":7}"#);
        run(r#"{"@unknown": [{"id": 9, "type": "i8", "base64": "AAA="}]}"#, "encode").refuses("field @unknown[0]");
        run(r#"{"@unknown": [{"id": 5, "type": "i8", "base64": "AA=="}]}"#, "encode").refuses("the id of `b`");
    }
}

#[test]
fn a_struct_has_a_table() {
    let run = Sandbox::new().write("s.thrift", SHOP).run("table s.thrift --dialect postgres").exits(0);
    assert!(run.stdout.to_lowercase().contains(r#""id" bigint not null"#), "{run:?}");
}

#[test]
fn a_migration_pairs_neither_other_structs_nor_implicit_ids() {
    let files = Sandbox::new();
    files
        .write("old.thrift", "struct S { string a }")
        .write("new.thrift", "struct T { 1: i8 t } struct S { string b, string a }");
    let line = "table new.thrift --since old.thrift --dialect postgres";
    files.run(line).cannot_run("--message");
    let run = files.run(&format!("{line} --message S")).exits(0);
    assert_eq!(run.stdout.trim(), r#"ALTER TABLE "s" ADD COLUMN "b" text;"#);
}
