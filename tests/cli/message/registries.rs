//! Where ids come from, and which topics accept them.

use crate::registry::Backend;
use crate::remote::server::Response;
use crate::remote::standin::Kind;
use crate::sandbox::{Run, record};

impl Backend {
    fn message(&self, input: &str, line: &str) -> Run {
        self.files.pipe(input, &format!("message {line} --stream hex --registry {}", self.location))
    }
}

#[test]
fn a_schema_is_registered_only_when_asked_and_under_the_rules() {
    for backend in [Backend::local(), crate::serve::backend()] {
        backend.push("money.avsc", record("Money", ""), "").exits(0);
        backend.files.write("r.avsc", record("R", "a:int total:Money"));
        let value = r#"{"a":1,"total":{}}"#;
        let encode = "encode --schema r.avsc --topic t";
        let register = format!("{encode} --auto-register");
        backend.message(value, encode).refuses("--auto-register");
        backend.message("{}", &register).exits(1);
        assert_eq!(backend.json("list").columns("subject"), ["Money"]);
        for line in [&register, encode, "encode --topic t", "encode --id 2"] {
            assert_eq!(backend.message(value, line).exits(0).stdout, "000000000202\n");
        }
        assert_eq!(backend.message("000000000202", "decode --topic t").exits(0).stdout.trim(), value);
        backend.files.write("r.avsc", record("R", "b:int"));
        backend.message(r#"{"b":1}"#, &register).refuses("avro/field-without-default");
    }
}

#[test]
fn a_topic_accepts_its_own_subjects_within_its_tenant() {
    let backend = Backend::local();
    for (name, flags) in [("V", "--topic t"), ("K", "--topic t --key"), ("B", ""), ("E", "--topic t --tenant eu")] {
        backend.push("r.avsc", record(name, ""), flags).exits(0);
    }
    let accepted = |flags: &str| -> Vec<bool> {
        let verdict = |id| backend.message(&format!("000000000{id}"), &format!("validate --topic t {flags}")).status;
        (1..=4).map(|id| verdict(id) == 0).collect()
    };
    assert_eq!(accepted(""), [true, true, false, false]);
    backend.run("topic bind t Nope").exits(1);
    backend.run("topic bind t B").exits(0);
    assert_eq!(backend.json("topic list").columns("topic subject"), ["t B"]);
    assert_eq!(
        (accepted(""), accepted("--tenant eu")),
        (vec![true, true, true, false], vec![false, false, false, true])
    );
    backend.run("topic unbind t B").exits(0);
    backend.run("topic unbind t B").refuses("not bound");
    backend.message("0000000003", "validate --topic t").exits(1).prints("topic bind");
    backend.message("", "validate --topic t --schema r.avsc --framing none").exits(0);
    backend.message("\n", "validate --topic t --schema r.avsc --framing none").exits(1).prints("has no id");
}

#[test]
fn a_server_is_asked_once_for_each_id() {
    let backend = Backend::remote(Kind::Confluent);
    let other = Backend::remote(Kind::Confluent);
    let ids = ["A", "B"].map(|name| backend.push("r.avsc", record(name, "a:int"), "").result()["id"].as_u64().unwrap());
    let stream = format!("00{:08x}02\n00{:08x}04\n", ids[0], ids[1]).repeat(50);
    backend.message(&stream, "decode --offline").refuses("not in the cache");
    for (flags, requests) in [("", 2), ("", 2), ("--offline", 0), ("--refresh", 2)] {
        backend.server().take_log();
        assert_eq!(backend.message(&stream, &format!("decode {flags}")).exits(0).lines().len(), 100);
        let log = backend.server().take_log().0;
        assert_eq!(log.iter().filter(|request| request.is("GET", "/schemas/ids/")).count(), requests);
        assert_eq!(log.is_empty(), requests == 0);
    }
    let elsewhere = format!("message decode --stream hex --offline --registry {}", other.location);
    backend.files.pipe(&stream, &elsewhere).refuses("not in the cache");
    backend.server().filter(|_, _| Response::empty(401));
    backend.message("00000000ff02", "validate").exits(3);
}

#[test]
fn each_server_gets_the_framing_of_its_own_clients() {
    for (kind, framing) in
        [(Kind::Apicurio3, "apicurio"), (Kind::Apicurio2, "apicurio-8"), (Kind::RocketMq, "rocketmq")]
    {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", "a:int"), "").exits(0);
        let message = backend.message(r#"{"a":1}"#, "encode --schema r.avsc").exits(0).stdout;
        for flags in ["", "--offline"] {
            let envelope = backend.message(&message, &format!("decode --envelope {flags}")).exits(0).lines().remove(0);
            assert_eq!((envelope["framing"].as_str(), envelope["value"]["a"].as_i64()), (Some(framing), Some(1)));
        }
    }
}

#[test]
fn an_id_must_belong_to_the_topic_or_subject_that_comes_with_it() {
    let backend = Backend::local();
    backend.push("r.avsc", record("V", ""), "--topic t").exits(0);
    backend.push("r.avsc", record("B", ""), "").exits(0);
    backend.message("{}", "encode --topic t --id 1").exits(0);
    backend.message("{}", "encode --subject B --id 2").exits(0);
    backend.message("{}", "encode --subject B --id 1").refuses("belongs to t-value");
    backend.message("{}", "encode --topic t --id 2").refuses("belongs to B");
    backend.message("{}", "encode --topic t --id 2 --schema r.avsc").refuses("belongs to B");
    backend.run("topic bind t B").exits(0);
    backend.message("{}", "encode --topic t --id 2").exits(0);
}

#[test]
fn either_of_apicurios_ids_can_be_chosen() {
    let backend = Backend::remote(Kind::Apicurio3);
    backend.push("r.avsc", record("R", "a:int"), "").exits(0);
    let encode = |flags: &str| backend.message(r#"{"a":1}"#, &format!("encode --subject R {flags}")).exits(0).stdout;
    let content = encode("--id-kind content");
    let global = encode("--id-kind global");
    assert!(content == encode("") && content != global);
    backend.message(&global, "decode --id-kind global").exits(0).prints(r#"{"a":1}"#);
    // What is cached for one kind does not answer for the other.
    backend.message(&global, "decode").refuses("no such schema");
}

#[test]
fn the_cache_serves_only_while_the_server_cannot_be_reached() {
    let backend = Backend::remote(Kind::Confluent);
    let id = backend.push("r.avsc", record("Order", "id:long"), "").result()["id"].as_u64().unwrap();
    let message = format!("00{id:08x}2a");
    backend.message(&message, "decode").exits(0).prints(r#"{"id":21}"#);

    // As after a reset, the id now stands for a schema that reads the same bytes.
    let other = serde_json::json!({"schema": record("Heat", "celsius:int")});
    backend.server().filter(move |request, reply| {
        if request.is("GET", "/schemas/ids/") { Response::json(200, other.clone()) } else { reply() }
    });
    assert_eq!(backend.message(&message, "decode").exits(0).stderr, "");
    backend.message(&message, "decode --offline").exits(0).prints(r#"{"celsius":21}"#);

    backend.server().filter(|_, _| Response::empty(401));
    assert_eq!(backend.message(&message, "decode").exits(3).stdout, "");

    backend.server().filter(|_, _| Response::json(502, serde_json::json!({"message": "down"})));
    let run = backend.message(&format!("{message}\n{message}"), "decode").exits(0).prints(r#"{"celsius":21}"#);
    assert_eq!(run.stderr.matches("warning: the registry cannot be reached").count(), 1, "{run:?}");
    assert!(run.stderr.contains("; it said: ") && !run.stderr.contains("\\u000a"), "{run:?}");
    backend.message(&message, "decode --refresh").exits(3);
}
