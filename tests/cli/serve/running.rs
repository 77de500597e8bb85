//! The server as a process: who may ask, its limits, its end, and sharing the store.

use super::client::Served;
use super::{avro, start};
use crate::sandbox::{Run, Sandbox, record, text};
use serde_json::Value::Null;
use serde_json::{Value, json};

#[test]
fn another_address_than_loopback_needs_a_credential() {
    let files = Sandbox::new();
    files.run("serve --listen 0.0.0.0:0 --registry store.db").cannot_run("SCHEMACTL_SERVE_TOKEN");
    assert!(!files.path("store.db").exists());
    let served = start(&files, "");
    files.run(&format!("serve --listen {}", served.url.trim_start_matches("http://"))).cannot_run("--listen");
    for (headers, status) in
        [("Host: [::1]:1", 200), ("Host: page.invalid", 403), ("Host: localhost\r\nOrigin: http://page.invalid", 403)]
    {
        assert_eq!(served.connect().ask_with("GET /subjects", headers, "").0, status, "{headers}");
    }
}

#[test]
fn a_credential_is_required_once_it_is_set() {
    let files = Sandbox::new();
    let mut command = files.command("serve --listen 0 --registry store.db");
    command.env("SCHEMACTL_SERVE_USERNAME", "a");
    Run::of(&mut command).cannot_run("set both");
    let served = Served::start(command.env("SCHEMACTL_SERVE_PASSWORD", "b").env("SCHEMACTL_SERVE_TOKEN", "t"));
    for (given, status) in [("", 401), ("Bearer x", 401), ("Basic t", 401), ("Bearer t", 200), ("Basic YTpi", 200)] {
        assert_eq!(served.connect().ask_with("GET /subjects", &format!("Authorization: {given}"), "").0, status);
    }
    files.run(&format!("list --registry {}", served.url)).exits(3);
    files.run(&format!("list --registry {}", served.url.replace("//", "//a:b@"))).exits(0);
}

#[test]
fn clients_of_a_read_only_server_change_nothing_and_see_pushes_at_once() {
    let files = Sandbox::new();
    let served = start(&files, "--read-only");
    let mut client = served.connect();
    assert_eq!(client.get("/subjects"), json!([]));
    files.write("r.avsc", record("R", "")).run("push r.avsc --registry store.db").exits(0);
    assert_eq!(client.register("R", &avro("R", "")), 1);
    for (line, body) in [
        ("POST /subjects/R/versions", avro("R", "a:int=0")),
        ("DELETE /subjects/R", Null),
        ("PUT /config", json!({"compatibility": "NONE"})),
        ("DELETE /config", Null),
        ("PUT /mode", json!({"mode": "READWRITE"})),
    ] {
        client.refuses(line, &body, 42205);
    }
    files.write("r.avsc", record("R", "a:int=0")).run("push r.avsc --draft --registry store.db").exits(0);
    assert_eq!((client.get("/subjects/R/versions"), client.get("/mode")), (json!([1]), json!({"mode": "READONLY"})));
}

#[test]
fn a_huge_or_slow_request_is_turned_away() {
    let files = Sandbox::new();
    let served = start(&files, "--timeout 1");
    let head = |length| format!("POST /subjects/s/versions HTTP/1.1\r\nContent-Length: {length}\r\n\r\n");
    let waiting = [head(1_u64 << 40), head(5), "GET /subj".into()].map(|text| {
        let mut client = served.connect();
        client.send(&text);
        client
    });
    assert_eq!(served.connect().get("/subjects"), json!([]));
    assert_eq!(waiting.map(|mut client| client.reply().map(|(status, _)| status)), [Some(413), Some(408), None]);
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_request_finish() {
    let files = Sandbox::new();
    let mut served = start(&files, "");
    let (mut client, body) = (served.connect(), avro("R", "").to_string());
    let headers = format!("Expect: 100-continue\r\nContent-Length: {}", body.len());
    client.send(&format!("POST /subjects/s/versions HTTP/1.1\r\n{headers}\r\n\r\n"));
    assert_eq!(client.reply().unwrap().0, 100);
    Run::of(std::process::Command::new("sh").args(["-c", &format!("kill {}", served.process.id())])).exits(0);
    client.send(&body);
    assert_eq!(client.reply().unwrap().0, 200);
    assert!(served.process.wait().unwrap().success());
    files.run("get s --registry store.db").exits(0);
}

#[test]
fn nothing_is_lost_among_64_connections_and_pushes() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let fields = |writer: usize| format!("f{writer}:int=0");
    std::thread::scope(|threads| {
        for writer in 0..64 {
            let (mut client, body) = (served.connect(), avro("R", &fields(writer)));
            threads.spawn(move || {
                let id = client.register("R", &body);
                assert_eq!(client.register(&format!("own{writer}"), &body), id);
                assert_eq!(client.get(&format!("/schemas/ids/{id}"))["schema"], body["schema"]);
            });
        }
        for writer in 64..68 {
            files.write("r.avsc", record("R", &fields(writer))).run("push r.avsc --registry store.db").exits(0);
        }
    });
    let mut client = served.connect();
    assert_eq!(client.get("/subjects/R/versions"), (1..=68).collect::<Value>());
    let all = client.get("/schemas?subjectPrefix=R");
    let stored: Vec<_> = all.as_array().unwrap().iter().map(|entry| text(&entry["schema"])).collect();
    assert!((0..68).all(|writer| stored.contains(&&*record("R", &fields(writer)))));
}

#[test]
fn a_request_that_opens_the_store_does_not_unlock_a_write_under_way() {
    let files = Sandbox::new();
    let served = start(&files, "");
    // This reader keeps the server's write from ending.
    let other = rusqlite::Connection::open(files.path("store.db")).unwrap();
    other.execute_batch("BEGIN; SELECT count(*) FROM subjects").unwrap();
    let pause = |milliseconds| std::thread::sleep(std::time::Duration::from_millis(milliseconds));
    let is_locked = std::thread::scope(|threads| {
        threads.spawn(|| served.connect().register("s", &avro("R", "")));
        while !files.path("store.db-journal").exists() {
            pause(5);
        }
        threads.spawn(|| served.connect().get("/subjects"));
        pause(300);
        let is_locked = other.execute_batch("DELETE FROM topics").is_err();
        other.execute_batch("ROLLBACK").unwrap();
        is_locked
    });
    assert!(is_locked);
}
