//! Plug-ins that fail, lie, or must not be started.

use super::PluginSandbox;
use crate::sandbox::{Run, Sandbox, codes, findings};
use crate::serve::client::Served;
use serde_json::json;
use std::os::unix::fs::PermissionsExt;

const DESCRIBE: &str = r#"say '"operations":["compare","decode"],"extensions":["x"],"rules":[{"code":"bad",
    "class":"breaking","summary":"\u001b[2J","reason":"\u009b","example":"","fix":"\u202e"}]'"#;
const VALIDATE: &str = r#"say "\"findings\":[],\"normalized\":\"${#request}\"""#;
const CHECK: &str = "check new.x --against old.x --type x --undecided warn";

/// Each argument is the shell's answer to one operation.
fn plugin(describe: &str, validate: &str, others: &str) -> PluginSandbox {
    let files = Sandbox::new();
    let script = format!(
        r#"#!/bin/sh
say() {{ printf '{{"protocol":1,%s}}' "$1"; }}
: > started
read -r request
case $request in
*'"describe"'*) {describe};;
*'"validate"'*) {validate};;
*) {others};;
esac
"#
    );
    files.write("old.x", "old").write("new.x", "newer");
    for name in ["bin/schemactl-format-x", "bin/schemactl-format-avro", "bin/schemactl-format-x.y"] {
        std::fs::set_permissions(files.write(name, &script).path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    PluginSandbox { folder: files.path("bin"), files }
}

#[test]
fn a_failure_in_any_operation_exits_2() {
    for (fault, reason) in [
        ("echo 'out of luck' >&2; exit 3", "and said: out of luck"),
        (r#"say '"verdicts":{"backward":"compatible"},"findings":[]'; exit 1"#, "exit status: 1"),
        ("kill -9 $$", "signal"),
        (":", "no JSON object"),
        ("echo '{\"protocol\":1}'", "missing field"),
        ("echo '{\"protocol\":2}'", "speaks protocol 2"),
        (r#"say '"error":"no \u001b[2J"'"#, r"it said: no \u001b[2J"),
        ("exec cat /dev/zero", "larger than the limit of 64 MiB"),
    ] {
        plugin(fault, VALIDATE, ":").run(CHECK).cannot_run(reason);
        plugin(DESCRIBE, fault, ":").run(CHECK).cannot_run(reason);
        plugin(DESCRIBE, VALIDATE, fault).run(CHECK).cannot_run(reason);
    }
}

#[test]
fn one_that_hangs_is_stopped() {
    for hang in ["exec sleep 600", "exec sleep 600 >&-"] {
        Run::of(plugin(DESCRIBE, VALIDATE, hang).command(CHECK).env("SCHEMACTL_PLUGIN_TIMEOUT", "1"))
            .cannot_run("took longer than 1s");
    }
}

#[test]
fn a_verdict_must_be_stated_and_agree_with_the_findings() {
    let check = |verdicts: &str, findings: &str| {
        plugin(DESCRIBE, VALIDATE, &format!(r#"say '"verdicts":{{{verdicts}}},"findings":[{findings}]'"#)).run(CHECK)
    };
    let (yes, bad) = (r#""backward":"compatible""#, r#"{"code":"bad","message":"m","direction":"backward"}"#);
    check(yes, "").exits(0);
    check(r#""forward":"compatible""#, "").cannot_run("no backward verdict");
    check(r#""backward":"breaking""#, "").cannot_run("its findings make it `compatible`");
    check(yes, bad).cannot_run("its findings make it `breaking`");
    check(yes, r#"{"code":"bad","message":"m"}"#).cannot_run("has no `direction`");
    check(yes, r#"{"code":"new","message":"m"}"#).cannot_run("not among the rules");
}

#[test]
fn a_failed_comparison_registers_nothing() {
    let broken = plugin(DESCRIBE, VALIDATE, "exit 1");
    broken.run("push old.x --type x --subject s").exits(0);
    broken.run("push new.x --type x --subject s --undecided warn --allow x/bad").cannot_run("failed to compare");
    broken.run("diff registry:s new.x --type x").cannot_run("failed to compare");
    let served = Served::start(&mut broken.command("serve --listen 0 --undecided warn"));
    let sent = json!({"schemaType": "X", "schema": "newer"});
    let (status, reply) = served.connect().ask("POST /subjects/s/versions", &sent);
    assert!(status == 500 && reply.to_string().contains("failed to compare"), "{status} {reply}");
    assert_eq!(broken.json("list s").results().len(), 1);
}

#[test]
fn drafts_copies_and_messages_do_not_pass_a_failure() {
    let broken = plugin(DESCRIBE, VALIDATE, "exit 1");
    broken.run("push old.x --type x --subject s").exits(0);
    broken.run("push new.x --type x --subject s --draft").exits(0);
    broken.run("push old.x --type x --subject s --registry lax.db").exits(0);
    broken.run("rule set compatibility none --registry lax.db").exits(0);
    broken.run("push new.x --type x --subject s --registry lax.db").exits(0);
    broken.run("push old.x --type x --subject s --registry copy.db").exits(0);
    broken.run("rule set compatibility backward --subject s --registry copy.db").exits(0);
    for line in [
        "state s@2 enabled --undecided warn",
        "sync --from lax.db --to copy.db --undecided warn",
        "message validate old.x --schema old.x --type x --framing none",
    ] {
        let run = broken.run(line);
        assert_eq!(run.status, 2, "{line}");
        assert!((run.stdout.clone() + &run.stderr).contains("schemactl-format-x failed to"), "{line}: {run:?}");
    }
}

#[test]
fn a_failure_ends_a_stream_and_blames_no_message() {
    let broken = plugin(DESCRIBE, VALIDATE, "echo >> asked; exit 1");
    let flags = "--schema old.x --type x --framing none --stream hex";
    broken.pipe("01\n02\n03\n", &format!("message validate {flags}")).cannot_run("failed to decode");
    assert_eq!(std::fs::read_to_string(broken.files.path("asked")).unwrap(), "\n");
    broken.pipe("{}", &format!("message encode {flags}")).cannot_run("does not have that operation");
    let twice = plugin(DESCRIBE, VALIDATE, r#"say '"value":{"a":1,"a":2}'"#);
    twice.pipe("01", &format!("message decode {flags}")).cannot_run("comes twice");
}

#[test]
fn a_failed_request_leaves_later_ones_unaffected() {
    let broken = plugin(DESCRIBE, VALIDATE, "exit 1");
    broken.run("push old.x --type x --subject s").exits(0);
    let served = Served::start(&mut broken.command("serve --listen 0 --type x"));
    let sent = json!({"schemaType": "X", "schema": "newer"});
    assert_eq!(served.connect().ask("POST /subjects/s/versions", &sent).0, 500);
    assert_eq!(served.connect().ask("POST /subjects/other/versions", &sent).0, 200);
}

#[test]
fn a_push_writes_nothing_once_a_plugin_has_failed() {
    let broken = plugin(DESCRIBE, "exit 1", ":");
    broken.files.write("a.avsc", "\"int\"").write("schemactl.toml", "[types]\nx = \"*.x\"");
    broken.run("push").cannot_run("failed to validate");
    assert!(broken.json("list").results().is_empty());
}

#[test]
fn a_code_has_one_rule() {
    let rule = r#"{"code":"bad","class":"note","summary":"","reason":"","example":"","fix":""}"#;
    let describe = format!(r#"say '"operations":[],"rules":[{rule},{rule}]'"#);
    plugin(&describe, VALIDATE, ":").run(CHECK).cannot_run("the code `bad` twice");
}

#[test]
fn without_a_comparison_a_change_is_undecided() {
    let plain = plugin(r#"say '"operations":[]'"#, VALIDATE, "exit 1");
    let result = plain.json("check new.x --against old.x --type x").exits(1).result();
    assert_eq!((codes(&result), &result["verdict"]), (vec!["source/no-comparison"], &json!("undecided")));
    plain.run(CHECK).exits(0);
    assert!(codes(&plain.json("check old.x --against old.x --type x").exits(0).result()).is_empty());
    plain.run("message sample --schema old.x --type x").cannot_run("does not read messages");
}

#[test]
fn it_starts_only_when_named_and_from_an_absolute_folder() {
    let idle = plugin(DESCRIBE, VALIDATE, ":");
    idle.files.write("a.avsc", "\"int\"").write("a.proto", "syntax = \"proto3\";");
    for line in ["validate", "validate --type avro", "explain", "validate --allow x/bad", "push"] {
        idle.run(line).exits(0);
    }
    idle.run("validate old.x").cannot_run("cannot tell the format");
    idle.run("validate old.x --type x.y").cannot_run("no plug-in");
    Run::of(idle.command("validate old.x --type x").env("PATH", "bin")).cannot_run("no plug-in");
    Run::of(idle.command("explain --type x").env("PATH", ":.").current_dir(&idle.folder)).cannot_run("no plug-in");
    idle.files.write("schemactl.toml", "[types]\nx = \"*.x\"");
    idle.run("push a.avsc a.proto").exits(0);
    assert!(!idle.files.path("started").exists());
    idle.run("validate").exits(0);
    assert!(idle.files.path("started").exists());
}

#[test]
fn its_words_and_places_are_not_trusted() {
    let reply = r#"say '"value":1,"verdicts":{"backward":"breaking"},"findings":[{"code":"bad","direction":"backward",
        "message":"\u001b]0;x\u0007","path":"\u001b","line":99,"column":0,"example":"AA=="}]'"#;
    let loud = plugin(DESCRIBE, VALIDATE, reply);
    for run in [loud.run(CHECK).exits(1), loud.run("explain x/bad --type x").exits(0)] {
        assert!(run.stdout.contains(r"\u001b") && !run.stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{run:?}");
    }
    // Both versions read the example alike, so it shows nothing.
    assert!(findings(&loud.json(CHECK).result())[0].get("example").is_none());
    let form = plugin(DESCRIBE, r#"say '"findings":[],"normalized":"\u001b"'"#, ":");
    form.run("canonicalize old.x --type x").cannot_run("control character");
}
