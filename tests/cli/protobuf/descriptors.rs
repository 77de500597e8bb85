//! Descriptors that no text would compile to, or that text orders differently.

use crate::sandbox::Sandbox;

/// Encodes a length-delimited field.
fn length_delimited(number: u8, body: impl AsRef<[u8]>) -> Vec<u8> {
    let mut out = vec![number << 3 | 2];
    let mut length = body.as_ref().len();
    while length >= 0x80 {
        out.push(length as u8 | 0x80);
        length >>= 7;
    }
    [&out, &[length as u8][..], body.as_ref()].concat()
}

const OPTIONAL: u8 = 1;
const REPEATED: u8 = 3;
const INT32: u8 = 5;
const GROUP: u8 = 10;
const MESSAGE: u8 = 11;

fn field(name: &str, number: u8, label: u8, kind: u8, type_name: &str) -> Vec<u8> {
    let type_name = if type_name.is_empty() { Vec::new() } else { length_delimited(6, type_name) };
    length_delimited(2, [length_delimited(1, name), vec![0x18, number, 0x20, label, 0x28, kind], type_name].concat())
}

fn message(name: &str, members: &[Vec<u8>]) -> Vec<u8> {
    [length_delimited(1, name), members.concat()].concat()
}

fn map_entry(name: &str) -> Vec<u8> {
    let parts =
        [field("key", 1, OPTIONAL, INT32, ""), field("value", 2, OPTIONAL, INT32, ""), length_delimited(7, [0x38, 1])];
    length_delimited(3, message(name, &parts))
}

/// Returns a sandbox whose `a.binpb` is a descriptor with these messages.
fn sandbox_with(messages: &[Vec<u8>]) -> Sandbox {
    let sandbox = Sandbox::new();
    let messages = messages.iter().flat_map(|message| length_delimited(4, message));
    sandbox.write("a.binpb", [length_delimited(1, "a.proto"), messages.collect()].concat());
    sandbox
}

#[test]
fn a_message_named_like_a_maps_entry_is_no_map() {
    let fields = [
        field("x", 2, OPTIONAL, MESSAGE, ".AEntry"),
        field("a", 1, REPEATED, MESSAGE, ".M.AEntry"),
        map_entry("AEntry"),
    ];
    let sandbox = sandbox_with(&[message("M", &fields), message("AEntry", &[])]);
    sandbox.run("canonicalize a.binpb").exits(0).prints("optional .AEntry x = 2;").prints("map<int32, int32> a = 1;");
}

#[test]
fn nested_messages_keep_their_positions() {
    let inner = length_delimited(3, message("In", &[field("n", 1, OPTIONAL, INT32, "")]));
    let sandbox =
        sandbox_with(&[message("M", &[field("a", 1, REPEATED, MESSAGE, ".M.AEntry"), inner, map_entry("AEntry")])]);
    let run = sandbox.pipe(r#"{"n":1}"#, "message encode --schema a.binpb --message In --id 1 --stream hex");
    assert_eq!(run.exits(0).stdout, "00000000010400000801\n");
}

#[test]
fn a_name_cannot_pass_for_statements() {
    sandbox_with(&[message("M {} message N", &[])]).run("validate a.binpb").exits(1).prints("expected a message name");
}

#[test]
fn a_group_that_two_fields_share_is_refused_and_not_doubled() {
    let shared = |inner: Vec<u8>| {
        message(
            "G",
            &[field("g", 1, OPTIONAL, GROUP, "G"), field("h", 2, OPTIONAL, GROUP, "G"), length_delimited(3, inner)],
        )
    };
    sandbox_with(&[(0..40).fold(message("G", &[]), |inner, _| shared(inner))])
        .run("validate a.binpb")
        .exits(1)
        .prints("protobuf/syntax");
}

#[test]
fn a_long_chain_in_a_set_is_refused() {
    let file = |index: usize| {
        let import = if index < 5_000 { length_delimited(3, format!("{}.proto", index + 1)) } else { Vec::new() };
        length_delimited(1, [length_delimited(1, format!("{index}.proto")), import].concat())
    };
    let set: Vec<u8> = (0..=5_000).flat_map(file).collect();
    Sandbox::new().write("set.binpb", set).run("validate set.binpb").exits(1).prints("limit of 512");
}
