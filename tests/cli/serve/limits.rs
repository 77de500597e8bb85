//! Requests that are deep, doubling or junk.

use super::client::Served;
use super::{avro, start};
use crate::sandbox::{Sandbox, text};
use serde_json::Value::Null;
use serde_json::{Value, json};
use std::process::Stdio;

fn referring(name: &str, targets: &[String]) -> Value {
    let mut body = avro(name, &targets.iter().map(|target| format!("{target}:{target} ")).collect::<String>());
    body["references"] = targets.iter().map(|name| json!({"name": name, "subject": name, "version": 1})).collect();
    body
}

#[test]
fn deep_or_junk_bodies_are_refused_briefly_and_the_server_goes_on() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let (mut client, deep) = (served.connect(), "[".repeat(100_000));
    let long = json!({"references": "x".repeat(500_000)}).to_string();
    for line in ["POST /subjects/s/versions", "PUT /config", "PUT /mode"] {
        for body in [&deep, &format!("{{\"other\":{deep}"), "\0\u{1}\u{ff}"] {
            assert_eq!(client.ask_with(line, "Host: localhost", body).0, 400, "{line}");
        }
    }
    let (status, reply) = client.ask_with("POST /subjects/s/versions", "Host: localhost", &long);
    assert!(status == 400 && text(&reply["message"]).len() < 3000);
    for kind in ["AVRO", "JSON"] {
        let refusal = client.refuses("POST /subjects/s/versions", &json!({"schema": deep, "schemaType": kind}), 42201);
        assert!(text(&refusal["message"]).contains("512"), "{refusal}");
    }
    let mut junk = served.connect();
    junk.send("\u{16}\u{3}\u{1}\0\r\n\r\n");
    assert_eq!(junk.reply().unwrap().0, 400);
    assert_eq!(client.get("/subjects"), json!([]));
}

#[test]
fn references_that_double_at_each_of_40_levels_are_registered() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let (mut client, mut below) = (served.connect(), Vec::new());
    for level in 0..40 {
        let names = vec![format!("A{level}"), format!("B{level}")];
        names.iter().for_each(|name| drop(client.register(name, &referring(name, &below))));
        below = names;
    }
    assert_eq!(client.get("/subjects/B39/versions/1")["id"], 80);
    client.refuses("POST /subjects/Own/versions", &referring("Own", &["Own".into()]), 42201);
}

#[test]
fn the_log_has_no_control_characters() {
    let files = Sandbox::new();
    let mut served = Served::start(files.command("serve --listen 0 --registry store.db -v").stderr(Stdio::piped()));
    for path in ["/subjects/%1B%5B2J/versions", "/subjects/\u{9b}2J\u{202e}/versions", &"/long".repeat(5000)] {
        assert_eq!(served.connect().ask(&format!("GET {path}"), &Null).0, 404);
    }
    let log = served.process.stderr.take().unwrap();
    drop(served);
    let log = std::io::read_to_string(log).unwrap();
    assert!(log.lines().count() == 3 && log.len() < 1000, "{log}");
    assert!(log.lines().all(|line| !line.contains(|letter: char| letter.is_control() || letter == '\u{202e}')));
}
