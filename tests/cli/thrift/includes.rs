//! Includes that are external or missing.

use crate::sandbox::{Sandbox, codes};

const FILE: &str = "include 'lib/shared.thrift'
struct Order { 1: list<shared.Money> lines, 2: i32 limit = shared.LIMIT, 3: i64 id }
service Shop extends shared.Base { Order get() }";

/// Returns a repository for each way in which the absent include does not fail the check.
fn repositories() -> [Sandbox; 2] {
    ["external = ['lib/']", "existing-errors = 'warn'"].map(|settings| {
        let sandbox = Sandbox::repository();
        sandbox.write("schemactl.toml", settings).write("a.thrift", FILE).commit();
        sandbox
    })
}

#[test]
fn unknown_names_are_equal_and_the_rest_is_compared() {
    for sandbox in repositories() {
        sandbox.write("a.thrift", format!("\n{FILE} struct More {{}}")).run("check").exits(0);
        let run = sandbox.write("a.thrift", FILE.replace("i64", "string")).run("check").exits(1);
        run.prints("thrift/type-mismatch").prints("example:");
        sandbox.write("a.thrift", FILE.replace("shared.Money", "shared.Price")).run("check").exits(1);
    }
}

#[test]
fn a_changed_external_name_is_undecided() {
    let [sandbox, _] = repositories();
    for (old, new) in [("shared.Money", "shared.Price"), ("shared.Base", "shared.Other"), ("lib/", "lib/v2/")] {
        let result = sandbox.write("a.thrift", FILE.replace(old, new)).json("check").exits(1).result();
        assert!(codes(&result).iter().all(|code| *code == "thrift/unresolved"), "{result}");
    }
    sandbox.write("a.thrift", FILE.replace("shared.Money", "Money")).run("validate").exits(1);
    sandbox.write("a.thrift", FILE).run("message sample --schema a.thrift").cannot_run("include lib/shared.thrift");
}
