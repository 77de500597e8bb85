//! Confluent's `metadata` and `ruleSet`, which no command carries.

use super::server::Response;
use super::standin::Kind;
use super::sync::sync;
use crate::registry::Backend;
use crate::sandbox::record;
use serde_json::{Value, json};

/// Starts a server on which `Order` refers to `Card`, whose version has the extra keys.
fn server_with(keys: Value) -> Backend {
    let backend = Backend::remote(Kind::Confluent);
    backend.files.write("card.avsc", record("Card", "number:string")).write("other.avsc", record("Other", ""));
    backend.push("order.avsc", record("Order", "card:Card"), "other.avsc").exits(0);
    backend.server().filter(move |request, pass| match pass() {
        Response::Whole { status, body, .. } if request.is("GET", "/subjects/Card/versions/") => {
            let mut version: Value = serde_json::from_slice(&body).unwrap();
            version.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
            Response::json(status, version)
        }
        other => other,
    });
    backend
}

fn encryption() -> Value {
    json!({"ruleSet": {"domainRules": [{"name": "hide", "kind": "TRANSFORM", "type": "ENCRYPT", "tags": ["PII"]}]}})
}

#[test]
fn sync_refuses_a_contract_even_in_a_reference_and_pull_warns() {
    for (keys, part) in [(encryption(), "ruleSet"), (json!({"metadata": {"tags": {"number": ["PII"]}}}), "metadata")] {
        let from = server_with(keys);
        for to in [Backend::local(), Backend::remote(Kind::Confluent)] {
            for flags in ["", "Order", "Order --dry-run", "--skip-rules --keep-ids"] {
                sync(&from, &to, flags).exits(1).prints(&format!("data contract ({part})"));
                assert!(to.json("list").results().is_empty());
            }
            assert_eq!(sync(&from, &to, "Other").exits(0).plan(), ["created Other 1"]);
        }
        let stderr = from.run("pull Order --to out").exits(0).stderr;
        assert!(stderr.contains(&format!("Card@1 has a data contract ({part})")), "{stderr}");
    }
}

#[test]
fn a_target_with_the_same_text_must_have_the_same_contract() {
    let from = server_with(encryption());
    sync(&from, &server_with(json!({})), "").exits(1).prints("data contract");
    assert_eq!(sync(&from, &server_with(encryption()), "").exits(0).columns("action"), ["unchanged"; 3]);
}

#[test]
fn an_empty_contract_loses_nothing() {
    let from = server_with(json!({"metadata": null, "ruleSet": {"domainRules": [], "migrationRules": null}}));
    assert_eq!(sync(&from, &Backend::local(), "").exits(0).columns("action"), ["created"; 3]);
    assert_eq!(from.run("pull --to out").exits(0).stderr, "");
}
