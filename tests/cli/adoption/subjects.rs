//! Files that do not have one subject each: lines of versions, lists of topics, and generated schemas.

use super::{committed, up_to};
use crate::sandbox::record;

const PUSH: &str = "push --registry r.db";
const CHECK: &str = "check --registry r.db";

#[test]
fn a_line_is_pushed_in_order_with_a_subject_for_each_major_version() {
    let sandbox = committed(&[
        ("schemactl.toml", "versions = 's/{name}/{version}'"),
        ("s/acme/click/1-0-10", &up_to(8)),
        ("s/acme/click/1-0-9", &up_to(4)),
        ("s/acme/click/2-0-0", &up_to(1)),
    ]);
    let rows = sandbox.json(PUSH).exits(0).columns("subject version file");
    let expected = [
        "acme.click-v1 1 s/acme/click/1-0-9",
        "acme.click-v1 2 s/acme/click/1-0-10",
        "acme.click-v2 1 s/acme/click/2-0-0",
    ];
    assert_eq!(rows, expected);
    assert_eq!(sandbox.json(PUSH).exits(0).columns("action"), ["unchanged"; 3]);
    sandbox.run(&format!("{CHECK} --deny-warnings")).exits(0);
    sandbox.run("pull --registry r.db --to pulled").exits(0);
    sandbox.run("validate pulled").exits(0);
    std::fs::remove_dir_all(sandbox.path("pulled")).unwrap();

    // Each new version is held to the one before, registered or not.
    sandbox.write("s/acme/click/1-0-11", up_to(16)).write("s/acme/click/1-0-12", up_to(12));
    assert_eq!(sandbox.json(CHECK).exits(1).verdict_of("s/acme/click/1-0-12"), "breaking");
    sandbox.run(PUSH).exits(1);
    sandbox.write("s/acme/click/1-0-12", up_to(20)).run(CHECK).exits(0);
    sandbox.run(PUSH).exits(0);

    // To repeat an old version is a break like any other, although the registry has an equal one.
    assert_eq!(
        sandbox.write("s/acme/click/1-0-13", up_to(4)).json(CHECK).verdict_of("s/acme/click/1-0-13"),
        "breaking"
    );

    sandbox.remove("s/acme/click/1-0-13").write("s/acme/click/1-0-9", up_to(99));
    for line in [PUSH, CHECK] {
        sandbox.run(line).exits(1).prints("registry/version-out-of-order");
    }
}

#[test]
fn a_file_is_held_to_the_subject_of_each_topic() {
    let sandbox = committed(&[
        ("schemactl.toml", "topic = ['orders', '{stem}-retry']"),
        ("order.avsc", &record("Order", "id:int")),
    ]);
    assert_eq!(sandbox.json(PUSH).exits(0).columns("subject"), ["orders-value", "order-retry-value"]);
    sandbox.run("rule set compatibility full --subject order-retry-value --registry r.db").exits(0);
    sandbox.write("order.avsc", record("Order", "id:long"));
    assert_eq!(sandbox.json(CHECK).exits(1).verdicts(), ["order.avsc breaking"]);
    assert_eq!(sandbox.json(PUSH).exits(1).columns("action"), ["refused"; 2]);
    assert_eq!(
        sandbox.json(&format!("{PUSH} order.avsc --topic orders")).exits(0).columns("subject"),
        ["orders-value"]
    );
    sandbox.write("schemactl.toml", "topic = []").run(PUSH).cannot_run("at least one topic");
}

#[test]
fn each_type_of_an_idl_file_is_a_subject_with_a_json_schema() {
    let idl = |money: &str| {
        format!("namespace shop;\nrecord Order {{ Money total; }}\nrecord Money {{ long cents; {money} }}")
    };
    let sandbox = committed(&[("shop.avdl", &idl("")), ("refund.avsc", &record("Refund", "total:shop.Money"))]);
    let mut subjects = sandbox.json(PUSH).exits(0).columns("subject");
    subjects.sort();
    assert_eq!(subjects, ["Refund", "shop.Money", "shop.Order"]);
    let stored = sandbox.run("get shop.Order --registry r.db").stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&stored).unwrap()["fields"][0]["type"]["name"], "Money");
    assert_eq!(sandbox.json("lookup shop.avdl --registry r.db").exits(0).results().len(), 2);
    sandbox.run(&format!("{CHECK} --deny-warnings")).exits(0);
    sandbox.run(&format!("{PUSH} shop.avdl --subject one")).cannot_run("declares 2 types");

    let encode = "message encode --schema shop.avdl --message Money --stream hex --auto-register --registry new.db";
    let message = sandbox.pipe(r#"{"cents": 7}"#, encode).exits(0).stdout;
    assert_eq!(sandbox.json("list --registry new.db").columns("subject"), ["shop.Money"]);
    sandbox.pipe(&message, "message decode --stream hex --registry new.db").exits(0).prints(r#""cents":7"#);

    sandbox.write("shop.avdl", idl("string unit;"));
    assert_eq!(sandbox.json(CHECK).exits(1).verdict_of("shop.avdl"), "breaking");
    sandbox.run(PUSH).exits(1);
    sandbox.run("lookup shop.avdl --registry r.db").exits(1);
    sandbox.write("shop.avdl", idl("string unit = \"EUR\";")).run(CHECK).exits(0);
    assert_eq!(sandbox.json(PUSH).exits(0).columns("version"), ["2"; 3]);
}

#[test]
fn two_files_with_one_subject_are_refused_before_anything_is_written() {
    let files = [("a/order.avsc", &*record("Order", "id:long")), ("b/order.avsc", &*record("Order", "id:int"))];
    let in_two_groups = committed(&files);
    in_two_groups.write("schemactl.toml", "[[override]]\npath = 'b/'\nimport-paths = 'b'");
    in_two_groups.run(PUSH).exits(1).prints("are both the subject Order").prints("nothing was written");

    let allowed = committed(&files);
    allowed.run("rule set integrity none --registry r.db").exits(0);
    for line in [PUSH, CHECK] {
        allowed.run(line).exits(1).prints("avro/type-mismatch");
    }
}

#[test]
fn a_line_of_idl_files_passes_after_its_push() {
    let idl =
        |version: &str, kind: &str| format!("namespace s.{version}; record A {{ {kind} a; }} record B {{ {kind} b; }}");
    let settings = ("schemactl.toml", "versions = 'avro/{version}'");
    let sandbox = committed(&[settings, ("avro/v1/e.avdl", &idl("v1", "int")), ("avro/v2/e.avdl", &idl("v2", "long"))]);
    assert_eq!(sandbox.json(PUSH).exits(0).columns("subject version"), ["s.A 1", "s.B 1", "s.A 2", "s.B 2"]);
    sandbox.run(CHECK).exits(0).prints("registry/only-types-compared");
}

#[test]
fn an_alias_that_is_referred_to_has_its_lines_name() {
    let user = super::object(serde_json::json!({"a": {"$ref": "s/a/latest.json"}, "b": {"$ref": "s/b/latest.json"}}));
    let sandbox = committed(&[("schemactl.toml", "versions = 's/{name}/{version}'"), ("user.json", &user)]);
    for (line, length) in [("a", 1), ("b", 2)] {
        sandbox
            .write(&format!("s/{line}/1.0.json"), up_to(length))
            .write(&format!("s/{line}/latest.json"), up_to(length));
    }
    assert_eq!(sandbox.json(PUSH).exits(0).columns("subject"), ["a-v1", "b-v1", "a-latest", "b-latest", "user"]);
}
