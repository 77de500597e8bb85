//! No control character that a registry holds or sends reaches the terminal.

use super::Backend;
use crate::remote::server::Response;
use crate::remote::standin::Kind;
use crate::sandbox::{Run, record};
use serde_json::json;

/// Escape, bell, carriage return, delete, the one-byte control sequence, and a change of direction.
const NASTY: &str = "\u{1b}[2J\u{7}\r\u{7f}\u{9b}2J\u{202e}";

#[track_caller]
fn assert_clean(line: &str, run: &Run) {
    let is_nasty = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
    assert!(!run.stdout.contains(is_nasty) && !run.stderr.contains(is_nasty), "{line}: {run:?}");
}

/// Starts a server whose subject `R` refers to a subject with a nasty name, and has a nasty doc.
fn nasty_server() -> Backend {
    let backend = Backend::remote(Kind::Confluent);
    let other = format!("M{NASTY}");
    backend.server().filter(move |request, pass| {
        let path = request.segments("").unwrap();
        let (text, references) = if path.get(1) == Some(&other) {
            (record("M", ""), json!([]))
        } else {
            let fields =
                json!([{"name": "m", "type": "M", "doc": NASTY}, {"name": "s", "type": "string", "default": NASTY}]);
            let text = json!({"type": "record", "name": "R", "fields": fields}).to_string();
            (text, json!([{"name": "M", "subject": other, "version": 1}]))
        };
        match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            _ if request.method != "GET" => Response::json(409, json!({"error_code": 409, "message": NASTY})),
            ["subjects"] => Response::ok(json!(["R", other])),
            ["subjects", _, "versions"] => Response::ok(json!([1])),
            ["subjects", _, "versions", _] => {
                Response::ok(json!({"version": 1, "id": 1, "schema": text, "references": references}))
            }
            _ => pass(),
        }
    });
    backend.files.write("in/r.avsc", record("R", "")).write("in/m.avsc", record("M", ""));
    backend
}

const COMMANDS: [&str; 14] = [
    "list",
    "list R",
    "pull --to out",
    "lookup in/r.avsc",
    "lookup in/m.avsc",
    "diff registry:R in/r.avsc",
    "check in --compat full",
    "check in",
    "rule set compatibility forward",
    "push in/r.avsc",
    "delete R",
    "restore R",
    "state R@1 deprecated",
    "log",
];

#[test]
fn names_and_texts_from_a_server_are_escaped_there_and_in_a_store() {
    let mut backend = nasty_server();
    let sync = format!("sync --from {} --to store.db -v", backend.location);
    assert_clean(&sync, &Run::of(backend.files.command(&sync).env("SCHEMACTL_USER", NASTY)).exits(0).prints("\\u001b"));
    let back = format!("sync --from store.db --to {}", backend.location);
    assert_clean(&back, &backend.files.run(&back).exits(0));
    for location in [backend.location.clone(), "store.db".into()] {
        backend.location = location;
        backend.run("list").exits(0).prints("M\\u001b[2J");
        for line in COMMANDS {
            assert_clean(line, &backend.run(&format!("{line} -v")));
        }
    }
    let described =
        Run::of(backend.command("push in/m.avsc --description").args([NASTY, "--label", &format!("a={NASTY}")]));
    assert_clean("push", &described.exits(0));
    for line in ["list", "log"] {
        assert_clean(line, &backend.run(line).exits(0));
    }
}

#[test]
fn a_failure_of_each_kind_of_server_is_escaped() {
    type Reply = fn() -> Response;
    let replies: [Reply; 3] = [
        || Response::text("400 \u{9b}2J", "text/plain", NASTY),
        || Response::json(409, json!({"name": NASTY, "message": NASTY, "causes": [{"description": NASTY}]})),
        || Response::ok(json!({"compatibilityLevel": NASTY, "count": NASTY, "version": NASTY})),
    ];
    for kind in [Kind::Confluent, Kind::Apicurio3, Kind::Pulsar, Kind::RocketMq] {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", ""), "").exits(0);
        for reply in replies {
            backend.server().filter(move |request, pass| {
                let is_probe = ["/schemas/types", "/system/info", "/brokers/version", "/tenants"];
                if is_probe.iter().any(|probe| request.target.ends_with(probe)) { pass() } else { reply() }
            });
            for line in ["list -v", "check -v"] {
                assert_clean(line, &backend.run(line).exits(3));
            }
        }
    }
}
