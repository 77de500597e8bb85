//! A registry that fails never passes a gate, and never gets a version twice.

use super::server::{Response, Server};
use super::standin::Kind;
use crate::registry::Backend;
use crate::sandbox::{Run, record};
use serde_json::json;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

fn raw(text: &str) -> Response {
    Response::Raw(text.into())
}

#[test]
fn each_bad_reply_exits_3_with_the_url_and_the_cause() {
    type Reply = fn() -> Response;
    let cases: [(Reply, &str); 9] = [
        (|| Response::text(200, "text/html", "<html>Sign in</html>"), "status 200: the reply is a web page"),
        (|| Response::text(404, "text/html", "<html>No such page</html>"), "status 404: the reply is a web page"),
        (|| Response::empty(200), "status 200"),
        (|| Response::text(200, "application/json", "{\"count\": "), "status 200"),
        (|| raw("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n"), "limit of 64 MiB"),
        (|| raw("SSH-2.0-OpenSSH\r\n\r\n"), "whether it speaks http or https"),
        (|| Response::json(404, json!({"message": "no route"})), "status 404"),
        (|| Response::json(403, json!({"message": "\u{1b}[2J"})), "status 403: these credentials are not allowed"),
        (|| Response::empty(429).with("Retry-After", "3600"), "try again in 3600 s"),
    ];
    for prefix in ["confluent+{}", "{}/apis/registry/v3", "{}/apis/registry/v2", "pulsar+{}", "rocketmq+{}", "{}"] {
        for (reply, cause) in cases {
            let (mut backend, server) = (Backend::local(), Server::new(move |_| reply()));
            backend.location = prefix.replace("{}", &server.url);
            backend.files.write("r.avsc", record("R", ""));
            let run = backend.run("check").exits(3);
            let is_told = run.stderr.contains(cause)
                || (prefix == "{}" && run.stderr.contains("no known kind"))
                || run.stderr.contains("not HTTP");
            assert!(
                is_told && run.stderr.contains(&server.url) && !run.stderr.contains('\u{1b}'),
                "{prefix}, {cause}: {}",
                run.stderr
            );
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn a_server_that_is_gone_silent_cut_off_or_endless_fails_the_gate() {
    let mut backend = Backend::remote(Kind::Confluent);
    backend.files.write("r.avsc", record("R", ""));
    let says = |run: Run, cause: &str| assert!(run.status == 3 && run.stderr.contains(cause), "{run:?}");
    backend.server().filter(|_, _| raw("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n[]"));
    says(backend.run("check"), "status 200: the reply is cut short");
    assert_eq!(backend.server().count("GET", ""), 4);
    backend.server().filter(|_, _| Response::Raw([&b"HTTP/1.1 200 OK\r\n\r\n"[..], &vec![b' '; 65 << 20]].concat()));
    says(backend.run("check"), "limit of 64 MiB");
    backend.server().filter(|_, pass| {
        std::thread::sleep(Duration::from_secs(60));
        pass()
    });
    says(Run::of(backend.command("check").env("SCHEMACTL_TIMEOUT", "0.2")), "timed out after 0.2 s");
    backend.server().filter(|request, _| Response::empty(307).with("Location", &request.target));
    says(backend.run("check"), "too many redirects");

    // An open connection keeps another test's server from being given the port.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let closed = listener.local_addr().unwrap();
    let _both_ends = (TcpStream::connect(closed).unwrap(), listener.accept().unwrap());
    drop(listener);
    backend.location = format!("http://{closed}");
    says(backend.run("check"), "cannot connect");
}

#[test]
fn a_passing_fault_is_retried_after_the_pause_that_the_server_asks_for() {
    let backend = Backend::remote(Kind::Confluent);
    let times = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&times);
    backend.server().filter(move |_, pass| {
        let mut seen = seen.lock().unwrap();
        seen.push(std::time::Instant::now());
        match seen.len() {
            1 => Response::empty(429).with("Retry-After", "1"),
            2 => Response::empty(503),
            _ => pass(),
        }
    });
    backend.run("list").exits(0);
    let times = times.lock().unwrap();
    assert!(times[1] - times[0] >= Duration::from_secs(1));
}

#[test]
fn a_write_is_repeated_only_where_that_is_safe_and_a_second_run_finishes_the_job() {
    for (kind, first_status) in
        [(Kind::Confluent, 0), (Kind::Apicurio3, 0), (Kind::Pulsar, 0), (Kind::Apicurio2, 3), (Kind::RocketMq, 3)]
    {
        let backend = Backend::remote(kind);
        for name in ["A", "B", "C"] {
            backend.files.write(&format!("{name}.avsc"), record(name, ""));
        }
        let writes = AtomicUsize::new(0);
        // The server acts on the second write, but its reply is lost.
        backend.server().filter(move |request, pass| match pass() {
            _ if request.method == "POST" && writes.fetch_add(1, SeqCst) == 1 => raw(""),
            reply => reply,
        });
        let run = backend.json("push").exits(first_status);
        if first_status != 0 {
            assert_eq!(run.columns("action held_back"), ["created -", "refused -", "refused true"]);
            assert!(
                run.stderr.contains("after it registered A") && run.stderr.contains("may still have acted"),
                "{}",
                run.stderr
            );
            assert_eq!(backend.json("push").exits(0).columns("action"), ["unchanged", "unchanged", "created"]);
        }
        assert!(
            backend.json("list").results().iter().all(|subject| subject["versions"].as_array().unwrap().len() == 1),
            "{kind:?}"
        );
    }
}

#[test]
fn a_push_that_loses_a_race_is_checked_against_the_winner() {
    let backend = Backend::remote(Kind::Apicurio3);
    backend.push("b.avsc", record("B", ""), "").exits(0);
    backend
        .files
        .write("a.avsc", record("A", ""))
        .write("b.avsc", record("B", "x:int=0"))
        .write("rival/b.avsc", record("B", "x:boolean=true"));
    let rival = Mutex::new(Some(backend.command("push rival/b.avsc")));
    backend.server().filter(move |request, pass| {
        let rival = rival.lock().unwrap().take_if(|_| request.method == "POST");
        rival.into_iter().for_each(|mut rival| drop(rival.output()));
        pass()
    });
    assert_eq!(backend.json("push a.avsc b.avsc").exits(1).plan(), ["created A 1", "refused B -"]);
}

#[test]
fn many_subjects_share_a_few_connections() {
    let backend = Backend::remote(Kind::Confluent);
    for index in 0..100 {
        backend.files.write(&format!("r{index}.avsc"), record(&format!("R{index}"), ""));
    }
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&most);
    backend.server().filter(move |_, pass| {
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(5));
        open.fetch_sub(1, SeqCst);
        pass()
    });
    backend.run("check").exits(0).prints("100 new");
    let (requests, connections) = backend.server().take_log();
    assert!(
        requests.len() <= 205 && connections <= 40 && (2..=16).contains(&most.load(SeqCst)),
        "{} {connections} {most:?}",
        requests.len()
    );
}

#[test]
fn only_a_registrys_own_miss_makes_a_subject_new() {
    type Reply = fn() -> Response;
    let cases: [(Kind, &str, Reply); 3] = [
        (Kind::Confluent, "/versions/1", || Response::json(404, json!({"error_code": 40402}))),
        (Kind::RocketMq, "/versions", || {
            Response::json(50001, json!({"status": 50001, "message": "topic route does not exist"}))
        }),
        (Kind::Apicurio3, "/groups", || Response::json(404, json!({"message": "no route matched"}))),
    ];
    for (kind, part, reply) in cases {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", ""), "").exits(0);
        backend.server().filter(move |request, pass| if request.is("GET", part) { reply() } else { pass() });
        backend.run("check --compat full-transitive").exits(3);
    }
}
