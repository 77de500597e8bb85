//! A server that sends too much, or never ends.

use super::server::{Request, Response, Server};
use crate::registry::Backend;
use crate::sandbox::{Run, record};
use serde_json::{Value, json};

/// Starts a server with this handler. `{}` in the location stands for the server's URL.
fn at(location: &str, handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Backend {
    let backend = Backend::at(&location.replace("{}", &Server::new(handler).url), "confluent");
    backend.files.write("r.avsc", record("R", ""));
    backend
}

#[track_caller]
fn fails(run: Run, cause: &str) {
    let run = run.exits(3);
    assert!(run.stderr.contains(cause) && run.stderr.len() < 4000, "{}", run.stderr);
}

/// Serves Confluent's API, where each subject has one version: the text and references that `schema` gives.
fn server_of_schemas(schema: impl Fn(&str) -> (Value, Vec<(String, String)>) + Send + Sync + 'static) -> Backend {
    at("confluent+{}", move |request| match &request.segments("").unwrap()[..] {
        [_, _, _] => Response::ok(json!([1])),
        [_, subject, _, _] => {
            let (text, targets) = schema(subject);
            let pointer = |(name, subject)| json!({"name": name, "subject": subject, "version": 1});
            let kind = if text["type"] == "record" { "AVRO" } else { "JSON" };
            let references: Value = targets.into_iter().map(pointer).collect();
            let text = text.to_string();
            Response::ok(json!({"version": 1, "id": 1, "schemaType": kind, "schema": text, "references": references}))
        }
        _ => Response::ok(json!({"compatibilityLevel": "BACKWARD"})),
    })
}

/// Returns a record that refers to `pinned`, and has a field of each type in `used`.
fn avro(name: &str, used: &[String], pinned: &[String]) -> (Value, Vec<(String, String)>) {
    let fields: Value = used.iter().map(|kind| json!({"name": kind, "type": kind})).collect();
    let pins = pinned.iter().map(|name| (name.clone(), name.clone())).collect();
    (json!({"type": "record", "name": name, "fields": fields}), pins)
}

#[test]
fn deep_crowded_or_junk_replies_are_refused() {
    let bodies: [(Vec<u8>, &str); 4] = [
        ("[".repeat(100_000).into(), "status 200"),
        ("{\"a\":".repeat(100_000).into(), "status 200"),
        ((0..=255).cycle().take(100_000).collect(), "not what this kind of registry sends"),
        (format!("[{}0]", "0,".repeat(1_000_000)).into(), "limit of 1000000"),
    ];
    for location in ["confluent+{}", "{}/apis/registry/v3", "pulsar+{}", "rocketmq+{}"] {
        for (body, cause) in bodies.clone() {
            fails(at(location, move |_| Response::text(200, "application/json", body.clone())).run("list"), cause);
        }
    }
}

#[test]
fn commas_in_a_text_are_not_counted_as_values() {
    let doc = format!("\"\\{}", ",".repeat(1_000_001));
    let backend = server_of_schemas(move |_| (json!({"description": doc}), Vec::new()));
    backend.run("get R").exits(0).prints(",,,");
}

#[test]
fn a_list_that_never_ends_is_refused() {
    let offset = |request: &Request| request.query("offset").unwrap_or("0").to_owned();
    fails(at("confluent+{}", move |request| Response::ok(json!([offset(request)]))).run("list"), "2000 pages");
    let page = move |request: &Request| json!({"count": u32::MAX, "artifacts": [{"artifactId": offset(request)}]});
    fails(at("{}/apis/registry/v3", move |request| Response::ok(page(request))).run("list"), "2000 pages");
}

#[test]
fn a_history_whose_later_page_is_missing_is_not_taken_for_the_whole() {
    let backend = at("{}/apis/registry/v3", |request| match request.query("offset") {
        Some("0") => {
            Response::ok(json!({"count": 2, "versions": [{"version": "1", "globalId": 1, "artifactType": "AVRO"}]}))
        }
        _ => Response::json(404, json!({"name": "ArtifactNotFoundException"})),
    });
    fails(backend.run("list R"), "status 404");
}

#[test]
fn references_that_never_end_are_refused_whether_or_not_the_text_uses_them() {
    let sync = |backend: &Backend| backend.files.run(&format!("sync R --from {} --to s.db", backend.location));
    let next = |name: &str| [format!("{name}a")];
    let chain = server_of_schemas(move |name| avro(name, &next(name), &next(name)));
    let search = server_of_schemas(move |name| avro(name, &["Nowhere".into()], &next(name)));
    for backend in [chain, search] {
        backend.run("check").cannot_run("limit of 512 levels");
        sync(&backend).cannot_run("limit of 512 levels");
    }
    sync(&server_of_schemas(move |name| avro(name, &[], &next(name)))).cannot_run("limit of 512 levels");

    let both = |name: &str| [format!("{name}a"), format!("{name}b")];
    let tree = server_of_schemas(move |name| avro(name, &both(name), &both(name)));
    tree.run("pull R --to out").cannot_run("limit of 10000 schemas");
}

#[test]
fn a_cycle_from_a_server_is_followed_once() {
    let backend = server_of_schemas(|name| {
        let other = [if name == "R" { "S" } else { "R" }.to_owned()];
        avro(name, &other, &other)
    });
    assert_eq!(backend.json("pull R --to out").exits(0).columns("subject"), ["R", "S"]);
    backend.files.run(&format!("sync R --from {} --to s.db", backend.location)).exits(0);
    assert_eq!(backend.files.json("list --registry s.db").columns("subject"), ["R", "S"]);
}

#[test]
fn paths_that_double_at_each_of_40_levels_are_not_pulled() {
    let backend = server_of_schemas(|level| {
        let next = level.parse::<u32>().unwrap() + 1;
        let paths = if next < 40 { vec!["a/s.json", "b/s.json"] } else { Vec::new() };
        let text = json!({"allOf": paths.iter().map(|path| json!({"$ref": path})).collect::<Value>()});
        (text, paths.into_iter().map(|path| (path.into(), next.to_string())).collect())
    });
    backend.run("pull 0 --to out").cannot_run("64 copies");
    assert!(!backend.files.path("out").exists());
}
