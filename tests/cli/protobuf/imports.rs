//! How Protobuf files find their imports, and how declarations are followed between files.

use super::file;
use crate::sandbox::{Sandbox, codes, findings};
use serde_json::json;

const ORDER: &str = "proto3 import 'acme/v1/money.proto'; message Order { repeated Money lines = 1; }";

#[test]
fn imports_resolve_in_the_usual_layouts() {
    for money in ["proto/acme/v1/money.proto", "acme/v1/money.proto", "third_party/acme/v1/money.proto"] {
        let sandbox = Sandbox::repository();
        sandbox.write("proto/acme/v1/order.proto", file(ORDER)).write(money, file("proto3 message Money {}"));
        sandbox.run_in("proto/acme", "validate v1/order.proto").exits(0);
    }
}

#[test]
fn a_missing_import_says_where_it_was_looked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("app/order.proto", file(ORDER)).write("lib/acme/v1/money.proto", file("proto3 message Money {}"));
    let run = sandbox
        .run("validate app/order.proto")
        .exits(1)
        .prints("cannot find acme/v1/money.proto\n")
        .prints("looked in app, .");
    assert_eq!(run.stdout.matches("error[").count(), 1);
    sandbox.run("validate app/order.proto -I lib").exits(0);
}

#[test]
fn a_cycle_is_shown_as_a_chain() {
    let sandbox = Sandbox::new();
    for (name, next) in [("a", "b"), ("b", "c"), ("c", "a")] {
        sandbox.write(&format!("{name}.proto"), file(&format!("proto3 import '{next}.proto';")));
    }
    sandbox.run("validate a.proto").exits(1).prints("a.proto -> b.proto -> c.proto -> a.proto");
}

#[test]
fn only_public_imports_pass_their_names_on() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.proto", file("proto3 import 'b.proto'; message A { C c = 1; }"))
        .write("c.proto", file("proto3 message C {}"));
    sandbox
        .write("b.proto", file("proto3 import 'c.proto';"))
        .run("validate a.proto")
        .exits(1)
        .prints("import c.proto, which declares it");
    sandbox.write("b.proto", file("proto3 import public 'c.proto';")).run("validate a.proto").exits(0);
}

#[test]
fn a_break_in_an_import_reaches_its_users() {
    let sandbox = Sandbox::repository();
    let money = |kind: &str| file(&format!("proto3 message Money {{ {kind} cents = 1; }}"));
    sandbox.write("proto/acme/v1/order.proto", file(ORDER)).write("proto/acme/v1/money.proto", money("int64")).commit();
    sandbox.write("proto/acme/v1/money.proto", money("int32"));
    sandbox.run("check").exits(1).prints("affects: proto/acme/v1/order.proto");
    let results = sandbox.json("check proto/acme/v1/money.proto").results();
    assert_eq!(findings(&results[1])[0]["example"]["json"], json!({"lines": [{"cents": "2147483648"}]}));
    sandbox.remove("proto/acme/v1/money.proto");
    assert_eq!(codes(&sandbox.json("check proto/acme/v1/money.proto").exits(1).result()), ["protobuf/missing-import"]);
}

#[test]
fn a_message_that_moves_to_another_file_is_followed() {
    let sandbox = Sandbox::repository();
    let moved = |kind: &str| format!("message B {{ message Inner {{ {kind} n = 1; }} }}");
    sandbox
        .write("a.proto", file(&format!("proto3 message A {{}} {}", moved("int32"))))
        .write("c.proto", file("proto3 message C {}"))
        .commit();
    sandbox.write("a.proto", file("proto3 message A {}"));
    assert_eq!(codes(&sandbox.json("check a.proto").result()), ["protobuf/message-removed"]);
    sandbox.write("b.proto", file(&format!("proto3 {}", moved("int32")))).run("check --deny-warnings").exits(0);
    sandbox
        .write("b.proto", file(&format!("proto3 {}", moved("string"))))
        .run("check")
        .exits(1)
        .prints("protobuf/type-mismatch");

    sandbox.remove("a.proto").remove("b.proto");
    let merged = |kind| file(&format!("proto3 message C {{}} message A {{}} {}", moved(kind)));
    sandbox.write("c.proto", merged("int32")).run("check --deny-warnings").exits(0);
    sandbox.write("c.proto", merged("string")).run("check").exits(1).prints("protobuf/type-mismatch");
}

#[test]
fn a_copy_that_was_always_there_is_no_move() {
    let sandbox = Sandbox::repository();
    sandbox
        .write("a.proto", file("proto3 message A {}"))
        .write("snapshot/a.proto", file("proto3 message A {}"))
        .commit();
    assert_eq!(
        codes(&sandbox.write("a.proto", file("proto3 ")).json("check a.proto").result()),
        ["protobuf/message-removed"]
    );
}

#[test]
fn every_file_that_gains_a_message_is_compared_whichever_is_named() {
    let sandbox = Sandbox::repository();
    let message = |kind: &str| file(&format!("proto3 message A {{ {kind} x = 1; }}"));
    sandbox.write("api/a.proto", message("int64") + "message Stays {}").commit();
    sandbox
        .write("api/a.proto", file("proto3 message Stays {}"))
        .write("api/b.proto", message("string"))
        .write("a-copy.proto", message("int64"));
    for line in ["check", "check api/a.proto", "check api/b.proto"] {
        sandbox.run(line).exits(1).prints("protobuf/type-mismatch");
    }
    sandbox.write("api/b.proto", message("int64")).commit();
    sandbox.run("check --compat backward-transitive").exits(0);
}

#[test]
fn an_extension_that_moves_is_followed() {
    let sandbox = Sandbox::repository();
    let base = "proto2 message M { extensions 100; }";
    sandbox.write("base.proto", file(&format!("{base} extend M {{ optional int64 x = 100; }}"))).commit();
    sandbox
        .write("base.proto", file(base))
        .write("more.proto", file("proto2 import 'base.proto'; extend M { optional string x = 100; }"));
    sandbox.run("check").exits(1).prints("protobuf/type-mismatch");
}

#[test]
fn an_ignored_vendor_folder_serves_every_revision() {
    let sandbox = Sandbox::repository();
    sandbox.write(".gitignore", "vendor/").write("vendor/acme/v1/money.proto", file("proto3 message Money {}"));
    sandbox.write("vendor/.keep", "").write("order.proto", file(ORDER)).git("add --force vendor/.keep");
    sandbox.commit();
    sandbox.write("order.proto", file(ORDER) + "message More {}").run("check -I vendor").exits(0);
}
