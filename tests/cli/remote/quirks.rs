//! What each kind of server does in its own way.

use super::server::Response;
use super::standin::{DISLIKED, Kind};
use crate::registry::Backend;
use crate::sandbox::{codes, findings, record, text};
use serde_json::json;

const EVERY: [Kind; 6] =
    [Kind::Confluent, Kind::Karapace, Kind::Apicurio3, Kind::Apicurio2, Kind::Pulsar, Kind::RocketMq];
const DRAFT: &str = r#""$schema": "http://json-schema.org/draft-07/schema#""#;

fn disliked() -> String {
    record("R", &format!("{DISLIKED}:int=0"))
}

#[test]
fn either_side_can_say_no_and_a_disagreement_shows_both() {
    for kind in EVERY.into_iter().filter(|kind| *kind != Kind::RocketMq) {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", ""), "").exits(0);
        for level in ["backward", "full-transitive"] {
            backend.run(&format!("rule set compatibility {level} --subject R")).exits(0);
            backend.files.write("r.avsc", disliked());
            let refused = backend.json("check").exits(1).result();
            assert_eq!(
                (codes(&refused), &refused["verdict"]),
                (vec!["registry/server-refuses"], &json!("breaking")),
                "{kind:?}"
            );
            assert!(text(&findings(&refused)[0]["message"]).starts_with("schemactl finds it compatible, but"));
            assert_eq!(backend.json("check r.avsc --against registry:R").exits(1).verdicts(), ["r.avsc breaking"]);
            assert_eq!(backend.json("push").exits(1).plan(), ["refused R -"]);
            backend.run("check --compat none").exits(0);

            backend.files.write("r.avsc", record("R", "x:int"));
            assert_eq!(
                codes(&backend.json("check").exits(1).result()),
                ["avro/field-without-default", "registry/server-accepts"]
            );
        }
    }
}

#[test]
fn a_transitive_level_reads_every_version_past_the_first_page() {
    for kind in [Kind::Confluent, Kind::Karapace, Kind::Apicurio3, Kind::Apicurio2] {
        let backend = Backend::remote(kind);
        for fields in ["a:int=0", "b:int=0", "c:int=0", "d:int=0", "x:int=0", "e:int=0"] {
            backend.push("r.avsc", record("R", fields), "").exits(0);
        }
        backend.files.write("r.avsc", record("R", "x:boolean=true"));
        backend.run("check").exits(0);
        backend.run("rule set compatibility BACKWARD_TRANSITIVE").exits(0);
        assert_eq!(findings(&backend.json("check").exits(1).result())[0]["against"], "registry:R@5");
    }
}

#[test]
fn a_server_without_a_rule_is_checked_at_the_default_level_and_the_report_says_so() {
    for kind in [Kind::Apicurio3, Kind::Apicurio2, Kind::RocketMq] {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", ""), "").exits(0);
        backend.files.write("r.avsc", record("R", "x:int"));
        assert_eq!(codes(&backend.json("check").exits(1).result()), ["avro/field-without-default", "registry/no-rule"]);
        backend.files.write("r.avsc", record("R", "x:int=0"));
        backend.run("check --deny-warnings").exits(0).prints("default level was used: backward");
    }
}

#[test]
fn apicurios_confluent_api_says_none_where_it_has_no_rule() {
    let mut backend = Backend::remote(Kind::Confluent);
    backend.push("r.avsc", record("R", ""), "").exits(0);
    backend.files.write("r.avsc", record("R", "x:int"));
    let inner = super::standin::handler(Kind::Confluent);
    backend.server().take_log().0.iter().for_each(|request| drop(inner(request)));
    let inner = std::sync::Arc::new(inner);
    backend.location += "/apis/ccompat/v7";
    for (is_set, status) in [(false, 1), (true, 0)] {
        let inner = std::sync::Arc::clone(&inner);
        backend.server().filter(move |request, _| match request.target.strip_prefix("/apis/ccompat/v7") {
            Some(path) if path.starts_with("/config") => Response::ok(json!({"compatibilityLevel": "NONE"})),
            Some(path) => inner(&super::server::Request { target: path.into(), ..request.clone() }),
            None if is_set && request.target == "/apis/registry/v2/admin/rules/COMPATIBILITY" => {
                Response::ok(json!({"config": "NONE"}))
            }
            None => Response::json(404, json!({"name": "RuleNotFoundException"})),
        });
        backend.run("check").exits(status);
    }
}

#[test]
fn a_reference_that_the_same_change_registers_passes() {
    for kind in [Kind::Confluent, Kind::Karapace, Kind::Apicurio3, Kind::Apicurio2] {
        let backend = Backend::remote(kind);
        backend.push("order.avsc", record("Order", "a:int"), "").exits(0);
        backend.run("rule set compatibility forward --subject Order").exits(0);
        backend
            .files
            .write("order.avsc", record("Order", "a:int total:Money"))
            .write("money.avsc", record("Money", ""));
        assert_eq!(backend.json("check").exits(0).verdicts(), ["money.avsc new", "order.avsc compatible"]);
        assert_eq!(backend.json("push order.avsc").exits(0).plan(), ["created Money 1", "created Order 2"]);
    }
}

#[test]
fn a_reference_is_found_by_what_it_declares_whatever_it_is_called() {
    let backend = Backend::remote(Kind::Confluent);
    backend.files.write("money.avsc", record("Money", "cents:long"));
    backend.push("order.avsc", record("Order", "total:Money"), "").exits(0);
    backend.server().filter(|_, pass| match pass() {
        Response::Whole { status, body, .. } => Response::text(
            status,
            "application/json",
            String::from_utf8(body).unwrap().replace(r#""name":"Money""#, r#""name":"m.avsc""#),
        ),
        raw => raw,
    });
    backend.files.write("money.avsc", record("Money", "cents:int"));
    assert_eq!(
        backend.json("check order.avsc --against registry:Order").exits(1).result()["findings"][0]["code"],
        "avro/type-mismatch"
    );
}

#[test]
fn what_a_back_end_cannot_do_is_an_error_before_any_write() {
    let cases = [
        (Kind::Confluent, "push a.avsc --draft", "has no drafts"),
        (Kind::Confluent, "push a.avsc --label a=b", "no descriptions or labels"),
        (Kind::Confluent, "push a.avsc s.schema.yaml", "takes no YAML"),
        (Kind::Confluent, "push a.avsc --tenant t", "has no tenants"),
        (Kind::Confluent, "push a.avsc --subject ..", "cannot be a name in a URL"),
        (Kind::Confluent, "state A@1 disabled", "cannot change a version's state"),
        (Kind::Confluent, "restore A", "cannot restore"),
        (Kind::Confluent, "log", "cannot show a log"),
        (Kind::Confluent, "rule set validity none", "has no validity rule"),
        (Kind::Karapace, "push a.avsc list.schema.json", "takes no references in JSON Schema"),
        (Kind::Apicurio3, "push a.avsc --subject 注文", "ASCII"),
        (Kind::Apicurio3, "delete A", "add --permanent"),
        (Kind::Apicurio2, "push a.avsc --draft", "has no drafts"),
        (Kind::Apicurio3, "rule set compatibility full --group default", "at the group layer"),
        (Kind::Apicurio2, "rule set compatibility full --group g", "at the group layer"),
        (Kind::Pulsar, "push a.avsc b.avsc", "has no references"),
        (Kind::Pulsar, "push a.avsc item.schema.json", "has no JSON Schema"),
        (Kind::Pulsar, "delete A@0 --permanent --yes", "only delete all"),
        (Kind::Pulsar, "get --id 1", "cannot find a schema by an id"),
        (Kind::RocketMq, "push b.avsc", "has no references"),
        (Kind::RocketMq, "push a.avsc --subject a/b", "give --topic"),
        (Kind::RocketMq, "push a.avsc --group g", "has no groups"),
        (Kind::RocketMq, "rule get", "cannot show or change its rules"),
    ];
    for (kind, line, reason) in cases {
        let backend = Backend::remote(kind);
        backend
            .files
            .write("a.avsc", record("A", ""))
            .write("b.avsc", record("B", "a:A"))
            .write("s.schema.yaml", "type: string");
        backend
            .files
            .write("item.schema.json", "{}")
            .write("list.schema.json", format!(r#"{{{DRAFT}, "items": {{"$ref": "item.schema.json"}}}}"#));
        backend.run(line).cannot_run(reason);
        assert!(backend.server().take_log().0.iter().all(|request| request.method == "GET"), "{line}");
    }
}

#[test]
fn confluent_has_contexts_modes_and_two_steps_to_delete() {
    let backend = Backend::remote(Kind::Confluent);
    backend.files.write("money.avsc", record("Money", ""));
    backend.push("order.avsc", record("Order", "total:Money"), "--group dev").exits(0);
    assert_eq!(backend.server().count("POST", "/subjects/%3A.dev%3AOrder/versions"), 1);
    assert!(backend.json("list").results().is_empty());
    assert_eq!(backend.json("pull Order --to out --group dev").columns("subject"), ["Money", "Order"]);
    assert_eq!(backend.json("rule set compatibility full --group dev").columns("value layer"), ["full group"]);

    backend.run("delete Money --group dev").refuses("42206");
    backend.run("delete Order --group dev").exits(0);
    assert_eq!(backend.json("list Order --deleted --group dev").columns("version state"), ["1 deleted"]);
    for subject in ["Order", "Money"] {
        backend.run(&format!("delete {subject} --permanent --yes --group dev")).exits(0);
    }
    assert!(backend.json("list --deleted --group dev").results().is_empty());

    backend.server().filter(|request, pass| {
        if request.is("GET", "/mode/Order") { Response::ok(json!({"mode": "READONLY"})) } else { pass() }
    });
    backend.server().take_log();
    backend.run("push order.avsc").refuses("mode READONLY");
    assert_eq!(backend.server().count("POST", ""), 0);
}

#[test]
fn a_version_that_the_server_takes_for_an_old_one_is_unchanged() {
    let backend = Backend::remote(Kind::Confluent);
    for fields in ["", "a:int=0"] {
        backend.push("r.avsc", record("R", fields), "").exits(0);
    }
    backend.server().filter(|request, pass| match &*request.target {
        "/subjects/R/versions" if request.method == "POST" => Response::ok(json!({"id": 1})),
        "/subjects/R" => Response::ok(json!({"id": 1, "version": 1})),
        _ => pass(),
    });
    assert_eq!(backend.push("r.avsc", record("R", "b:int=0"), "").exits(0).plan(), ["unchanged R 1"]);
}

#[test]
fn apicurio_has_states_drafts_labels_and_three_rules() {
    for kind in [Kind::Apicurio3, Kind::Apicurio2] {
        let backend = Backend::remote(kind);
        backend.push("r.avsc", record("R", ""), "--description Orders --label team=sales").exits(0);
        backend.push("r.avsc", record("R", "a:int=0"), "--label tier=1").exits(0);
        assert_eq!(
            backend.json("list --label team").columns("description labels"),
            [r#"Orders {"team":"sales","tier":"1"}"#]
        );
        backend.run("state R@2 disabled").exits(0);
        assert_eq!(backend.json("get R").columns("version created_at"), ["1 2024-01-01T00:00:00Z"]);
        assert!(backend.run("get R@2").exits(0).stderr.contains("is disabled"));
        assert_eq!(backend.json("push r.avsc").columns("action state"), ["unchanged disabled"]);
        backend.run("delete R@2 --permanent --yes").cannot_run("its operator can enable");
        backend.run("rule set validity syntax").exits(0);
        backend.run("rule set integrity references-exist,no-cycles --subject R").exits(0);
        assert!(
            backend
                .server()
                .take_log()
                .0
                .iter()
                .any(|request| request.body.contains("REFS_EXIST,ALL_REFS_MAPPED,NO_CIRCULAR_REFERENCES"))
        );
        assert_eq!(
            backend.json("rule get --subject R").columns("value layer"),
            ["syntax global", "backward default", "references-exist,no-cycles subject"]
        );
    }
    let backend = Backend::remote(Kind::Apicurio3);
    backend.push("r.avsc", record("R", ""), "").exits(0);
    assert_eq!(backend.push("r.avsc", record("R", "x:int"), "--draft").exits(0).columns("version state"), ["2 draft"]);
    backend.run("state R@2 enabled").exits(1);
    assert_eq!(
        backend.push("r.avsc", record("R", "x:int=0"), "--draft").exits(0).columns("version state"),
        ["2 draft"]
    );
    assert_eq!(backend.json("state R@2 enabled").exits(0).columns("version state"), ["2 enabled"]);
}

#[test]
fn apicurios_409_is_a_refusal_or_a_failure_by_its_name_and_a_denied_dry_run_is_a_note() {
    let backend = Backend::remote(Kind::Apicurio3);
    backend.run("rule set compatibility backward").exits(0);
    backend.files.write("r.avsc", record("R", ""));
    for (status, name, checked, pushed) in [
        (409, "RuleViolationException", 1, 1),
        (409, "ReadOnlyStorageException", 0, 3),
        (403, "ForbiddenException", 0, 3),
    ] {
        backend.server().filter(move |request, pass| {
            if request.method == "POST" { Response::json(status, json!({"name": name})) } else { pass() }
        });
        backend.run("check").exits(checked).prints(if checked == 0 {
            "registry/server-not-asked"
        } else {
            "registry/server-refuses"
        });
        backend.run("push").exits(pushed);
    }
}

#[test]
fn pulsar_keeps_a_topics_type_and_holds_protobuf_compiled_with_its_imports() {
    let backend = Backend::remote(Kind::Pulsar);
    backend.server().filter(|request, pass| match request.is("GET", "/orders/schemas") {
        true => Response::ok(json!({"getSchemaResponses": [{"version": 0, "type": "JSON", "data": record("R", ""), "properties": {"a": "b"}}]})),
        false => pass(),
    });
    backend.server().take_log();
    backend.push("r.avsc", record("R", "a:int=0"), "--topic orders --dry-run");
    let asked = backend.server().take_log().0.pop().unwrap().json();
    assert_eq!((&asked["type"], &asked["properties"]), (&json!("JSON"), &json!({"a": "b"})));

    let money =
        |fields: &str| backend.files.write("money.proto", format!("syntax = 'proto3'; message Money {{ {fields} }}"));
    money("int64 cents = 1;")
        .write("order.proto", "syntax = 'proto3'; import 'money.proto'; message Order { Money total = 1; }");
    let push = || backend.json("push order.proto --topic sales");
    assert_eq!([push().plan(), push().plan()], [["created sales 0"], ["unchanged sales 0"]]);
    money("int64 cents = 1; string unit = 2;");
    assert_eq!(push().plan(), ["created sales 1"]);
    money("int32 cents = 1; string unit = 2;");
    assert_eq!(codes(&push().exits(1).result()), ["protobuf/value-out-of-range", "registry/server-accepts"]);
}

#[test]
fn pulsars_strategies_are_levels_and_its_failed_check_is_not_retried() {
    let backend = Backend::remote(Kind::Pulsar);
    backend.push("r.avsc", record("R", ""), "").exits(0);
    assert_eq!(backend.json("rule get compatibility --subject R").columns("value layer"), ["full global"]);
    assert_eq!(backend.json("rule set compatibility none").columns("value layer"), ["none group"]);
    assert_eq!(backend.json("rule unset compatibility").columns("value layer"), ["full global"]);
    backend.server().take_log();
    backend.push("r.avsc", disliked(), "").exits(1).prints("it is disliked");
    assert_eq!(backend.server().count("POST", "/compatibility"), 1);
    backend.server().filter(|request, pass| {
        if request.is("POST", "/compatibility") { Response::json(202, json!({"compatibility": true})) } else { pass() }
    });
    backend.run("push").refuses("(status 409): it is disliked");
    backend.server().filter(|request, pass| {
        if request.is("POST", "") { Response::text(500, "text/plain", "out of memory") } else { pass() }
    });
    backend.run("check").exits(3);
    backend.run("check --group nowhere").exits(3);
}

#[test]
fn rocketmqs_five_digit_statuses_and_broken_json_are_read() {
    let backend = Backend::remote(Kind::RocketMq);
    let first = backend.push("r.avsc", record("R", ""), "--topic schema").exits(0).result();
    assert!(first["subject"] == "schema" && first["id"].as_u64().unwrap() > 1 << 60);
    backend.server().take_log();
    backend.push("r.avsc", disliked(), "--topic schema").refuses("(status 40901)");
    assert_eq!(backend.server().count("PUT", "/schema/schema-value"), 1);
    backend.files.write("r.avsc", record("R", "").replace("\"name\"", "\"doc\": \"new\", \"name\""));
    backend.run("check r.avsc --against registry:schema").exits(1).prints("ignores docs");

    backend.push("p.proto", "syntax = 'proto3'; message P {}", "--topic p").exits(0);
    backend
        .push("p.proto", "syntax = 'proto3'; message P { int32 a = 1; }", "--topic p")
        .cannot_run("no second version");
    backend.server().filter(|request, pass| {
        if request.is("GET", "/versions") {
            Response::text(50001, "application/json", "the disk is full")
        } else {
            pass()
        }
    });
    backend.run("check p.proto --against registry:p").exits(3);
    backend.server().clear_filter();
    backend.run("delete p@1 --permanent --yes").exits(0);
    assert_eq!(backend.json("list").columns("subject"), ["schema"]);
}

#[test]
fn a_compiled_file_says_all_that_its_source_does() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/protobuf/samples");
    for name in ["legacy", "modern", "options", "edition2023", "edition2024"] {
        let backend = Backend::remote(Kind::Pulsar);
        for sample in std::fs::read_dir(&samples).unwrap().flatten() {
            backend.files.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
        }
        backend.run(&format!("push {name}.proto --topic a")).exits(0);
        backend.run("pull --to out").exits(0);
        let form = |file: &str| backend.files.run(&format!("canonicalize {file} --form normalized")).exits(0).stdout;
        // Text has an Any's contents, and a descriptor their bytes.
        let any = [
            " = { [type.googleapis.com/acme.opts.Rule]: { tier: BRONZE } }",
            r#".type_url = "type.googleapis.com/acme.opts.Rule", (.acme.opts.rule).extra.value = " \001""#,
        ];
        assert_eq!(form("out/a.binpb"), form(&format!("{name}.proto")).replace(any[0], any[1]));
        if !name.starts_with("edition") {
            protox::prost_reflect::DescriptorPool::decode(&*std::fs::read(backend.files.path("out/a.binpb")).unwrap())
                .unwrap();
        }
    }
}

#[test]
fn apicurios_latest_is_the_version_published_last() {
    let backend = Backend::remote(Kind::Apicurio3);
    for fields in ["a:boolean=true", ""] {
        backend.push("r.avsc", record("R", fields), "").exits(0);
    }
    let first = json!({"version": "1", "globalId": 1, "artifactType": "AVRO"});
    backend.server().filter(
        move |request, pass| if request.is("GET", "/branch=latest") { Response::ok(first.clone()) } else { pass() },
    );
    backend.files.write("r.avsc", record("R", "a:int=0"));
    assert_eq!(backend.json("check").exits(1).result()["against"], json!(["registry:R@1"]));
}

#[test]
fn a_context_of_confluents_does_not_inherit_the_default_contexts_level() {
    let backend = Backend::remote(Kind::Confluent);
    backend.push("r.avsc", record("R", ""), "--group dev").exits(0);
    backend.run("rule set compatibility none").exits(0);
    backend.server().filter(|request, pass| {
        let inherits = request.is("GET", "/config/%3A.dev%3A?defaultToGlobal=true");
        if inherits { Response::ok(json!({"compatibilityLevel": "BACKWARD"})) } else { pass() }
    });
    backend.files.write("r.avsc", record("R", "x:int"));
    backend.run("check --group dev").exits(1).prints("avro/field-without-default");
}

#[test]
fn confluents_answer_from_another_context_counts_only_for_an_alias() {
    for (is_alias, action) in [(false, "created"), (true, "unchanged")] {
        let backend = Backend::remote(Kind::Confluent);
        let foreign = json!({"subject": ":.dev:R", "version": 1, "id": 1, "schema": record("R", "")});
        backend.server().filter(move |request, pass| match &*request.target {
            "/subjects/R/versions/latest" => Response::ok(foreign.clone()),
            "/subjects/R/versions" if is_alias => Response::ok(json!([1])),
            _ => pass(),
        });
        assert_eq!(backend.push("r.avsc", record("R", ""), "--dry-run").exits(0).columns("action"), [action]);
    }
}

#[test]
fn an_alias_has_the_level_of_the_subject_that_it_stands_for() {
    let backend = Backend::remote(Kind::Confluent);
    backend.run("rule set compatibility full --subject real").exits(0);
    backend.server().filter(|request, pass| {
        let alias = json!({"alias": "real", "compatibilityLevel": "BACKWARD"});
        if request.is("GET", "/config/R") { Response::ok(alias) } else { pass() }
    });
    assert_eq!(backend.json("rule get compatibility --subject R").columns("value"), ["full"]);
}

#[test]
fn pulsars_older_setting_decides_where_a_namespace_has_no_strategy() {
    let backend = Backend::remote(Kind::Pulsar);
    for (policy, level) in [("ForwardTransitive", "forward-transitive group"), ("AlwaysCompatible", "none group")] {
        backend.server().filter(move |request, pass| {
            if request.is("GET", "/schemaAutoUpdateCompatibilityStrategy") { Response::ok(policy) } else { pass() }
        });
        assert_eq!(backend.json("rule get compatibility").columns("value layer"), [level]);
    }
    assert_eq!(backend.json("rule set compatibility full").columns("value layer"), ["full group"]);
}
