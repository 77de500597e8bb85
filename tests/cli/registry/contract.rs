//! What every back end must do. A new one joins by a line at the end.

use super::Backend;
use crate::sandbox::{Run, codes, findings, record};

fn pushing_is_idempotent_by_meaning_and_keeps_the_text(backend: &Backend) {
    let text = format!("// Café\r\n{}", record("shop.Order", "a:int b:int"));
    let first = backend.push("order.avsc", &text, "").exits(0);
    assert_eq!(first.columns("action subject version state"), ["created shop.Order 1 enabled"]);
    let again = backend.push("order.avsc", record("shop.Order", "a:int b:int"), "").exits(0);
    assert_eq!((again.plan(), again.columns("id")), (vec!["unchanged shop.Order 1".to_owned()], first.columns("id")));
    let reordered = backend.push("order.avsc", record("shop.Order", "b:int a:int"), "").exits(0);
    assert!(reordered.plan() == ["created shop.Order 2"] && reordered.columns("id") != first.columns("id"));

    assert_eq!(backend.run("get shop.Order@1").exits(0).stdout, text);
    assert_eq!(backend.run(&format!("get --id {}", first.columns("id")[0])).exits(0).stdout, text);
    assert_eq!(backend.run("get shop.Order").stdout, record("shop.Order", "b:int a:int"));
    assert_eq!(backend.json("list").columns("subject type versions"), [r#"shop.Order avro ["1","2"]"#]);
    assert_eq!(backend.json("list shop.Order").columns("version state"), ["1 enabled", "2 enabled"]);
}

fn references_come_first_and_dependants_follow(backend: &Backend) {
    backend.files.write("a-order.avsc", record("Order", "total:Money")).write("money.avsc", record("Money", ""));
    backend.files.write("unpushed.avsc", record("Unpushed", "total:Money"));
    assert_eq!(backend.json("push a-order.avsc").plan(), ["created Money 1", "created Order 1"]);
    assert_eq!(
        backend.push("money.avsc", record("Money", "cents:int=0"), "").plan(),
        ["created Money 2", "created Order 2"]
    );
    let pinned = backend.json("get Order@1").result();
    assert_eq!(pinned["references"], serde_json::json!([{"name": "Money", "subject": "Money", "version": "1"}]));
    backend.run("diff registry:Order@1 registry:Order@2").exits(0).prints("+ Money.cents");
}

fn a_refusal_is_what_check_predicts_and_writes_nothing(backend: &Backend) {
    backend.push("r.avsc", record("R", ""), "").exits(0);
    backend.files.write("r.avsc", record("R", "x:int")).write("fine.avsc", record("Fine", ""));
    let (checked, pushed) = (backend.json("check").exits(1), backend.json("push").exits(1));
    assert_eq!(checked.verdicts(), ["fine.avsc new", "r.avsc breaking"]);
    assert_eq!(pushed.columns("action subject held_back"), ["refused Fine true", "refused R -"]);
    assert_eq!(findings(&pushed.results()[1]), findings(&checked.results()[1]));
    assert_eq!(backend.json("list").columns("subject versions"), [r#"R ["1"]"#]);
    backend.run("diff registry r.avsc").prints("+ R.x");
    backend.run("diff r.avsc registry").prints("- R.x");
}

fn a_dry_run_shows_the_plan_only(backend: &Backend) {
    assert_eq!(backend.push("r.avsc", record("R", ""), "--dry-run").exits(0).plan(), ["created R 1"]);
    assert!(backend.json("list").exits(0).results().is_empty());
}

fn a_subject_keeps_its_format(backend: &Backend) {
    backend.push("r.avsc", record("R", ""), "--topic orders").exits(0);
    let refused = backend.push("r.proto", "syntax = 'proto3'; message R {}", "--subject orders-value").exits(1);
    assert_eq!(codes(&refused.result()), ["source/format-changed"]);
}

fn what_is_pulled_validates_and_is_what_was_pushed(backend: &Backend) {
    let draft = r#""$schema": "http://json-schema.org/draft-07/schema#""#;
    backend
        .files
        .write("src/avro/order.avsc", record("shop.Order", "total:Money"))
        .write("src/avro/m.avsc", record("shop.Money", ""));
    backend.files.write(
        "src/proto/shop/order.proto",
        "syntax = 'proto3'; import 'common/money.proto'; message Order { Money total = 1; }",
    );
    backend.files.write("src/proto/common/money.proto", "syntax = 'proto3'; message Money {}");
    backend
        .files
        .write("src/json/a/cart.schema.json", format!(r#"{{{draft}, "items": {{"$ref": "../lib/item.yaml"}}}}"#));
    backend.files.write("src/json/lib/item.yaml", "{type: string}");
    let subjects = ["shop.Money", "shop.Order", "item", "cart", "common/money.proto", "shop/order.proto"];
    assert_eq!(backend.json("push src").exits(0).columns("subject"), subjects);
    backend.run("pull --to out").exits(0);
    assert!(backend.files.path("out/common/money.proto").is_file());
    assert_eq!(backend.files.json("validate out --deny-warnings").exits(0).results().len(), 6);
    assert_eq!(backend.json("push out").columns("action"), ["unchanged"; 6]);

    backend.files.write("out/shop.Money.avsc", "edited").remove("out/shop.Order.avsc");
    backend.run("pull shop.Order --to out").refuses("--force");
    assert!(!backend.files.path("out/shop.Order.avsc").exists());
    assert_eq!(backend.json("pull shop.Order --to out --force").columns("action"), ["replaced", "created"]);
}

fn any_name_survives_and_none_leads_out_of_the_target(backend: &Backend) {
    let names = ["../../up", "/root", "..", "a b+c/注文", "me@example", "x'; DROP TABLE versions; --"];
    for (index, name) in names.iter().enumerate() {
        backend.files.write("r.proto", format!("syntax = 'proto3'; message M{index} {{}}"));
        let with_name =
            |line: &str| Run::of(backend.files.command(&format!("--registry {} {line}", backend.location)).arg(name));
        with_name("push r.proto --subject").exits(0);
        with_name("get").exits(0).prints(&format!("M{index}"));
    }
    backend.run("pull --to deep/er/out").exits(0);
    assert_eq!(backend.files.json("validate deep/er/out").exits(0).results().len(), names.len());
    assert_eq!(backend.files.json("validate deep").results().len(), names.len());
}

fn what_is_missing_is_a_no(backend: &Backend) {
    backend.push("r.avsc", record("Order", ""), "").exits(0);
    backend.run("get Ordr").refuses("did you mean Order?");
    for line in
        ["get Order@2", "get --id 999999", "list Nope", "pull Nope --to out", "check r.avsc --against registry:Order@9"]
    {
        assert!(backend.json(line).exits(1).results().is_empty());
    }
}

macro_rules! suite {
    ($backend:ident) => {
        suite!($backend: pushing_is_idempotent_by_meaning_and_keeps_the_text, references_come_first_and_dependants_follow,
            a_refusal_is_what_check_predicts_and_writes_nothing, a_dry_run_shows_the_plan_only, a_subject_keeps_its_format,
            what_is_pulled_validates_and_is_what_was_pushed, any_name_survives_and_none_leads_out_of_the_target,
            what_is_missing_is_a_no);
    };
    ($backend:ident: $($case:ident),*) => {
        mod $backend {
            $(#[test]
            fn $case() {
                super::$case(&super::Backend::$backend());
            })*
        }
    };
}

suite!(local);
