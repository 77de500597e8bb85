//! A dry run foresees what a server will refuse, and a refusal writes nothing.

use super::server::Response;
use super::standin::{DISLIKED, Kind};
use super::sync::{sync, with_history};
use crate::registry::Backend;
use crate::sandbox::{Run, codes, record};
use crate::serve;
use serde_json::json;

/// Runs a command dry and then for real. Both must exit 1 and leave the target as it was.
#[track_caller]
fn refused(target: &Backend, run: impl Fn(&str) -> Run) -> Run {
    let before = target.json("list").stdout;
    run("--dry-run").exits(1);
    let real = run("").exits(1);
    assert_eq!(target.json("list").stdout, before);
    real
}

fn object(properties: serde_json::Value) -> String {
    json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": properties})
        .to_string()
}

#[test]
fn a_dependant_is_held_to_the_servers_rule_which_knows_no_waiver_or_option() {
    let money = |kind: &str| format!("syntax = 'proto3'; message Money {{ {kind} cents = 1; }}");
    let cases = [
        (
            ("order.avsc", record("Order", "total:Money")),
            ("money.avsc", record("Money", ""), record("Money", "unit:string")),
            ("Money", "Order"),
            "--allow avro/field-without-default",
        ),
        (
            ("order.proto", "syntax = 'proto3'; import 'money.proto'; message Order { Money total = 1; }".into()),
            ("money.proto", money("int64"), money("int32")),
            ("money.proto", "order.proto"),
            "--allow protobuf/value-out-of-range",
        ),
        (
            ("order.json", object(json!({"total": {"$ref": "money.json"}}))),
            ("money.json", object(json!({})), object(json!({"unit": {"type": "string"}}))),
            ("money", "order"),
            "--json-policy lenient",
        ),
    ];
    for ((order_file, order), (money_file, old, new), (money_subject, order_subject), flags) in cases {
        let backend = serve::backend();
        backend.files.write(money_file, old);
        backend.push(order_file, order, "").exits(0);
        backend.run(&format!("rule set compatibility none --subject {money_subject}")).exits(0);
        backend.files.write(money_file, new);
        let run = refused(&backend, |dry| backend.json(&format!("push {flags} {dry}")));
        assert_eq!(run.columns("action held_back"), ["refused true", "refused -"]);
        assert!(codes(&run.results()[1]).contains(&"registry/server-refuses"), "{run:?}");
        backend.run(&format!("check {flags}")).exits(1);

        backend.run(&format!("rule set compatibility none --subject {order_subject}")).exits(0);
        assert_eq!(backend.json(&format!("push {flags}")).exits(0).columns("action"), ["created"; 2]);
    }
}

#[test]
fn a_break_that_the_server_lets_pass_can_be_waived_in_a_dependant() {
    let backend = Backend::remote(Kind::Confluent);
    backend.files.write("money.avsc", record("Money", ""));
    backend.push("order.avsc", record("Order", "total:Money"), "").exits(0);
    backend.files.write("money.avsc", record("Money", "unit:string"));
    backend.files.write("order.avsc", record("Order", "total:Money note:string"));
    let run = backend.json("push --allow avro/field-without-default").exits(0);
    assert_eq!(run.plan(), ["created Money 2", "created Order 2"]);
}

#[test]
fn a_reference_that_the_server_accepts_can_still_break_its_dependant() {
    let backend = serve::backend();
    let shared = |kind: &str| json!({"type": "object", "definitions": {"Id": {"type": kind}}}).to_string();
    backend.files.write("shared.json", shared("string"));
    backend.push("order.json", object(json!({"id": {"$ref": "shared.json#/definitions/Id"}})), "").exits(0);
    backend.files.write("shared.json", shared("integer"));
    let unwaived = backend.json("push order.json").exits(1).results().remove(1);
    let waiver = format!("--allow {}", codes(&unwaived)[0]);
    refused(&backend, |dry| backend.run(&format!("push order.json {waiver} {dry}"))).prints("registry/server-refuses");
}

#[test]
fn the_server_is_asked_about_a_dependants_own_edit() {
    for kind in [Kind::Confluent, Kind::Apicurio3] {
        let backend = Backend::remote(kind);
        backend.run("rule set compatibility backward").exits(0);
        backend.files.write("money.avsc", record("Money", ""));
        backend.push("order.avsc", record("Order", "total:Money"), "").exits(0);
        backend.files.write("money.avsc", record("Money", "cents:int=0"));
        backend.files.write("order.avsc", record("Order", &format!("total:Money {DISLIKED}:int=0")));
        refused(&backend, |dry| backend.run(&format!("push {dry}"))).prints("registry/server-refuses");
    }
}

#[test]
fn the_servers_parser_is_asked_about_a_new_subject() {
    let (from, to) = (Backend::local(), Backend::remote(Kind::Confluent));
    to.server().filter(|request, pass| match request.body.contains("Odd") {
        true => Response::json(422, json!({"error_code": 42201, "message": "an odd name"})),
        false => pass(),
    });
    for backend in [&from, &to] {
        backend.files.write("fine.avsc", record("Fine", "")).write("odd.avsc", record("Odd", ""));
    }
    from.run("push").exits(0);
    refused(&to, |dry| to.run(&format!("push {dry}"))).prints("an odd name");
    refused(&to, |dry| sync(&from, &to, dry)).prints("an odd name");
}

#[test]
fn a_read_only_subject_stops_a_push_and_a_sync_but_no_check() {
    let (from, to) = (Backend::local(), Backend::remote(Kind::Confluent));
    to.server().filter(|request, pass| {
        if request.is("GET", "/mode/Last") { Response::ok(json!({"mode": "READONLY"})) } else { pass() }
    });
    for backend in [&from, &to] {
        backend.files.write("first.avsc", record("First", "")).write("last.avsc", record("Last", ""));
    }
    from.run("push").exits(0);
    refused(&to, |dry| to.run(&format!("push {dry}"))).refuses("mode READONLY");
    for flags in ["", "--keep-ids", "--skip-rules"] {
        refused(&to, |dry| sync(&from, &to, &format!("{flags} {dry}"))).refuses("mode READONLY");
    }
    to.run("check").exits(0);
}

#[test]
fn a_read_only_apicurio_fails_a_dry_run_as_it_would_a_push() {
    let backend = Backend::remote(Kind::Apicurio3);
    backend.server().filter(|request, pass| {
        if request.is("GET", "storage.read-only") { Response::ok(json!({"value": "true"})) } else { pass() }
    });
    assert!(backend.push("r.avsc", record("R", ""), "--dry-run").exits(3).stderr.contains("is read-only"));
}

#[test]
fn an_invalid_old_version_stops_a_sync_before_the_first_write() {
    let from = Backend::local();
    from.push("first.avsc", record("First", ""), "").exits(0);
    for rule in ["validity", "compatibility"] {
        from.run(&format!("rule set {rule} none --subject R")).exits(0);
    }
    let from = with_history(from, &["", "a:int a:int", "a:int"]);
    // This stand-in for Confluent calls any text compatible.
    for to in [serve::backend(), Backend::remote(Kind::Karapace), Backend::remote(Kind::Confluent)] {
        for flags in ["", "--skip-rules"] {
            let run = refused(&to, |dry| sync(&from, &to, &format!("{flags} {dry}"))).prints("invalid");
            assert_eq!(run.columns("held_back"), ["true", "true", "-", "true"]);
        }
    }
    let with_lenient_parser = Backend::remote(Kind::Confluent);
    with_lenient_parser.server().filter(|request, pass| {
        if request.json()["schema"] == "{" { Response::json(422, json!({"error_code": 42201})) } else { pass() }
    });
    for lenient in [with_lenient_parser, Backend::remote(Kind::Apicurio3), Backend::local()] {
        assert_eq!(sync(&from, &lenient, "").exits(0).columns("action"), ["created"; 4]);
    }
}

#[test]
fn a_sync_is_held_to_the_servers_rule_which_knows_no_option() {
    let from = Backend::local();
    for properties in [json!({}), json!({"a": {"type": "string"}})] {
        from.push("r.json", object(properties), "--json-policy lenient").exits(0);
    }
    let to = serve::backend();
    refused(&to, |dry| sync(&from, &to, &format!("--json-policy lenient {dry}"))).prints("--skip-rules");
    sync(&from, &to, "r@1").exits(0);
    refused(&to, |dry| sync(&from, &to, &format!("--json-policy lenient {dry}"))).prints("the target refuses it");
    assert_eq!(sync(&from, &to, "--skip-rules").exits(0).plan(), ["unchanged r 1", "created r 2"]);
}

#[test]
fn a_new_subject_of_rocketmq_has_a_rule_that_cannot_be_lifted() {
    let from = Backend::local();
    from.run("rule set compatibility none").exits(0);
    let (from, to) = (with_history(from, &["", "a:int"]), Backend::remote(Kind::RocketMq));
    refused(&to, |dry| sync(&from, &to, &format!("--skip-rules {dry}"))).prints("avro/field-without-default");
}

#[test]
fn a_waived_break_gets_a_note_where_the_server_does_not_tell_its_rule() {
    let backend = with_history(Backend::remote(Kind::RocketMq), &[""]);
    backend.files.write("r.avsc", record("R", "a:int"));
    backend.run("push --dry-run --allow avro/field-without-default").exits(0).prints("registry/server-not-asked");
}

#[test]
fn a_sync_is_held_to_the_servers_rule_on_what_is_undecided() {
    let from = Backend::local();
    for pattern in [r"^(a+)\1$", r"^(a*)\1$"] {
        from.push("r.json", object(json!({"a": {"type": "string", "pattern": pattern}})), "--undecided warn").exits(0);
    }
    let to = serve::backend();
    refused(&to, |dry| sync(&from, &to, &format!("--undecided warn {dry}"))).prints("knows no waiver or option");
}

#[test]
fn a_registered_dependant_that_is_not_in_the_project_is_named() {
    for backend in [Backend::local(), serve::backend()] {
        backend.files.write("money.avsc", record("Money", ""));
        backend.push("order.avsc", record("Order", "total:Money"), "--topic orders").exits(0);
        backend.push("gift.avsc", record("Gift", "price:Money"), "").exits(0);
        backend.push("gift.avsc", record("Gift", ""), "").exits(0);
        backend.push("refund.avsc", record("Refund", "total:Money"), "").exits(0);
        backend.files.remove("order.avsc").write("money.avsc", record("Money", "cents:int=0"));
        for line in ["push --dry-run", "push"] {
            let stderr = backend.run(line).exits(0).stderr;
            assert!(stderr.contains("orders-value@1 keeps its earlier references, such as Money@1"), "{stderr}");
            assert_eq!(stderr.lines().count(), 1, "{stderr}");
        }
        assert_eq!(backend.run("push").exits(0).stderr, "");
    }
}

/// Returns a back end in which `First`, `Last` and `Other` have the ids 1, 2 and 3.
fn three_subjects() -> Backend {
    let from = Backend::local();
    for name in ["First", "Last", "Other"] {
        from.push(&format!("{name}.avsc"), record(name, ""), "").exits(0);
    }
    from
}

#[test]
fn a_second_id_for_an_equal_schema_is_foreseen() {
    let from = three_subjects();
    let with_equal_schema = |to: Backend| {
        to.push("other.avsc", record("Other", ""), "--subject elsewhere").exits(0);
        to
    };
    let to = with_equal_schema(serve::backend());
    refused(&to, |dry| sync(&from, &to, &format!("Last Other --keep-ids {dry}")))
        .prints("an equal schema has the id 1");

    let to = with_equal_schema(Backend::remote(Kind::Confluent));
    let run = sync(&from, &to, "Last Other --keep-ids --dry-run").exits(0);
    assert!((run.stdout + &run.stderr).contains("Other@1 (3, beside 1)"));
}

#[test]
fn the_id_of_a_permanently_deleted_schema_is_foreseen() {
    let from = three_subjects();
    let to = serve::backend();
    for name in ["First", "Gone"] {
        to.push(&format!("{name}.avsc"), record(name, ""), "").exits(0);
    }
    to.run("delete Gone --permanent --yes").exits(0);
    refused(&to, |dry| sync(&from, &to, &format!("--keep-ids {dry}"))).prints("the id 2 cannot be kept");
    sync(&from, &to, "Other --keep-ids").exits(0);
}
