//! Files as people save them, and the limits.

use crate::sandbox::{Run, Sandbox, codes, record};

#[test]
fn encodings_and_line_endings_change_only_the_content_hash() {
    let plain = record("R", r#"city:string="Köln""#);
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{plain}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let sandbox = Sandbox::new();
    sandbox
        .write("a.avsc", &plain)
        .write("bom.avsc", format!("\u{feff}{plain}"))
        .write("crlf.AVSC", plain.replace('\n', "\r\n"));
    sandbox.write("le.avsc", utf16(u16::to_le_bytes)).write("be.avsc", utf16(u16::to_be_bytes));
    sandbox.write("схема 1/a b.avsc", format!("/* licence */\n{plain}// end")).write("named.json", format!("{plain} "));
    let results = sandbox.json("hash").exits(0).results();
    assert_eq!(results.len(), 7);
    for result in &results[1..] {
        assert!(
            result["normalized"] == results[0]["normalized"] && result["content"] != results[0]["content"],
            "{result}"
        );
    }
}

#[test]
fn other_encodings_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox
        .write("latin.avsc", b"{\"type\": \"int\",\n \"doc\": \"caf\xe9\"}")
        .write("wide.avsc", b"\"\0i\0n\0t\0\"\0");
    let results = sandbox.json("validate").exits(1).results();
    assert!(results.iter().all(|result| codes(result) == ["source/encoding"]));
    assert_eq!(results[0]["findings"][0]["location"]["line"], 2);
}

#[test]
fn unusual_paths_survive_git() {
    let sandbox = Sandbox::repository();
    let name = "注文 v1/a b.AVSC";
    sandbox.write(name, record("R", "")).commit();
    sandbox.write(name, record("R", "x:int=0")).commit();
    sandbox.write(name, record("R", "x:int"));
    let run = Run::of(sandbox.command("check -o json --compat backward-transitive").arg(name));
    assert_eq!(run.verdicts(), [format!("{name} breaking")]);
}

#[test]
fn a_scan_passes_over_ignored_files_and_other_json() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "build/").write("build/bad.avsc", "{").write("a.avsc", record("R", ""));
    sandbox
        .write("package.json", r#"{"name": "web", "type": "module"}"#)
        .write("list.json", "[1, 2")
        .write(".hidden/b.avsc", "\"int\"");
    assert_eq!(sandbox.json("validate").exits(0).verdicts(), [".hidden/b.avsc valid", "a.avsc valid"]);
    sandbox.run("validate build/bad.avsc").exits(1);
}

#[test]
fn standard_input_and_unknown_extensions() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", record("R", "")).write("notes.txt", "hello");
    assert_eq!(
        sandbox.pipe(&record("R", "x:int"), "check - --against old.txt -o json").verdicts(),
        ["<stdin> breaking"]
    );
    sandbox.run("validate notes.txt").cannot_run("--type");
    sandbox.run("--type avro validate notes.txt").exits(1);
}

#[test]
fn limits_are_refused_by_name() {
    let sandbox = Sandbox::new();
    let nested = |depth| format!("{}\"int\"{}", r#"{"type":"array","items":"#.repeat(depth), "}".repeat(depth));
    sandbox.write("deep.avsc", nested(512)).write("other.avsc", nested(512).replace("int", "string"));
    sandbox.run("hash deep.avsc").exits(0);
    sandbox.run("check deep.avsc --against other.avsc").exits(1);
    sandbox
        .write("deep.avsc", nested(513))
        .run("validate deep.avsc")
        .cannot_run("deep.avsc: nested deeper than the limit of 512");
    sandbox
        .write("big.avsc", vec![b' '; (32 << 20) + 1])
        .run("validate big.avsc")
        .cannot_run("big.avsc: it is larger than the limit of 32 MiB");
    // A scan passes over large data, but not over what is named like a schema.
    let rename = |from, to| std::fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    rename("big.avsc", "data.json");
    sandbox.remove("deep.avsc").run("validate").exits(0);
    rename("data.json", "big.schema.json");
    sandbox.run("validate").cannot_run("big.schema.json: it is larger");
}
