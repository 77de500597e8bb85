//! How an Avro schema finds the types that other files define.

use crate::sandbox::{Sandbox, codes, findings, record, text};

#[test]
fn the_nearest_declaration_wins() {
    let sandbox = Sandbox::repository();
    sandbox.write("a/order.avsc", record("Order", "total:Money")).write("b/money.avsc", record("Money", "far:int"));
    sandbox.run("canonicalize a/order.avsc --form parsing").prints("far");
    sandbox.write("a/types/money.avsc", record("Money", "near:int"));
    sandbox.run("canonicalize a/order.avsc --form parsing").prints("near");
}

#[test]
fn outside_a_project_only_the_own_folder_is_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("a/order.avsc", record("Order", "total:Money")).write("b/money.avsc", record("Money", ""));
    sandbox.run("validate a/order.avsc").exits(1).prints("no type is named `Money`");
    sandbox.run("validate a/order.avsc -I b").exits(0);
    sandbox.run("validate .").exits(0);
    sandbox.write("schemactl.toml", "").run("validate a/order.avsc").exits(0);
}

#[test]
fn a_file_may_list_types_for_others_to_use() {
    let sandbox = Sandbox::new();
    sandbox.write("types.avsc", format!("[{}, {}]", record("x.A", ""), record("x.B", "a:A")));
    sandbox.write("main.avsc", record("x.Main", "b:B")).run("validate --deny-warnings").exits(0);
}

#[test]
fn a_broken_file_fails_only_those_that_need_it() {
    let sandbox = Sandbox::repository();
    sandbox.write("order.avsc", record("Order", "total:Money")).write("money.avsc", record("Money", ""));
    sandbox.write("junk.avsc", "{{{").write("deep.avsc", "[".repeat(1000)).commit();
    sandbox.run("check order.avsc money.avsc").exits(0);
    sandbox.write("money.avsc", r#"{"name": "Money" "#);
    sandbox.run("validate order.avsc").exits(1).prints("repair money.avsc");
}

#[test]
fn an_unresolved_name_gets_the_nearest_one_of_the_project() {
    let sandbox = Sandbox::new();
    sandbox.write("money.avsc", record("bank.Money", ""));
    for typo in ["bank.Mony", "Money"] {
        let result = sandbox
            .write("order.avsc", record("shop.Order", &format!("total:{typo}")))
            .json("validate order.avsc")
            .result();
        assert_eq!(text(&findings(&result)[0]["fix"]), "did you mean `bank.Money`?");
    }
}

#[test]
fn equally_near_declarations_are_a_warning() {
    let sandbox = Sandbox::new();
    sandbox
        .write("order.avsc", record("Order", "total:Money"))
        .write("a.avsc", record("Money", ""))
        .write("b.avsc", record("Money", ""));
    assert_eq!(codes(&sandbox.json("validate order.avsc").exits(0).result()), ["source/ambiguous-reference"]);
    assert!(codes(&sandbox.write("money.avsc", record("Money", "")).json("validate order.avsc").result()).is_empty());
}

#[test]
fn a_break_in_a_shared_type_is_printed_once() {
    let sandbox = Sandbox::repository();
    sandbox.write("money.avsc", record("Money", "cents:long")).write("order.avsc", record("Order", "total:Money"));
    sandbox.write("batch.avsc", record("Batch", "first:Order")).write("other.avsc", record("Other", "")).commit();
    sandbox.write("money.avsc", record("Money", "cents:long currency:string"));
    let run = sandbox.run("check money.avsc").exits(1).prints("affects: batch.avsc, order.avsc");
    assert_eq!(run.stdout.matches("error[").count(), 1);
    let run = sandbox.json("check money.avsc");
    assert_eq!(run.verdicts(), ["money.avsc breaking", "batch.avsc breaking", "order.avsc breaking"]);
    assert_eq!(findings(&run.results()[2])[0]["example"]["json"], serde_json::json!({"total": {"cents": 0}}));
    assert_eq!(sandbox.json("check money.avsc --against git:main:money.avsc").verdicts(), ["money.avsc breaking"]);
}

#[test]
fn taking_a_type_away_fails_its_users() {
    let sandbox = Sandbox::repository();
    sandbox.write("money.avsc", record("Money", "")).write("order.avsc", record("Order", "total:Money")).commit();
    sandbox.write("money.avsc", record("bank.Money", ""));
    assert_eq!(sandbox.json("check money.avsc").exits(1).verdicts(), ["money.avsc compatible", "order.avsc invalid"]);
    assert_eq!(sandbox.remove("money.avsc").json("check money.avsc").exits(1).verdicts()[0], "order.avsc invalid");
}
