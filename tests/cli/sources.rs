//! Files, folders and histories as sources, and the levels.

use crate::sandbox::{Sandbox, codes, findings, record};
use serde_json::json;

#[test]
fn each_level_checks_its_directions_and_versions() {
    let sandbox = Sandbox::new();
    sandbox
        .write("bare.avsc", record("R", ""))
        .write("optional.avsc", record("R", "a:int=0"))
        .write("required.avsc", record("R", "a:int"));
    let levels =
        ["none", "backward", "BACKWARD_TRANSITIVE", "Forward", "forward_transitive", "full", "full-transitive"];
    for (history, statuses) in [
        (["bare", "optional", "required"], [0, 0, 1, 0, 0, 0, 1]),
        (["required", "optional", "bare"], [0, 0, 0, 0, 1, 0, 1]),
        (["bare", "bare", "required"], [0, 1, 1, 0, 0, 1, 1]),
        (["required", "required", "bare"], [0, 0, 0, 1, 1, 1, 1]),
    ] {
        let [first, second, new] = history;
        for (level, status) in levels.iter().zip(statuses) {
            sandbox
                .run(&format!("check {new}.avsc --against {first}.avsc --against {second}.avsc --compat {level}"))
                .exits(status);
        }
    }
    let result = sandbox
        .json("check required.avsc --against bare.avsc --against optional.avsc --compat full-transitive")
        .result();
    assert_eq!(
        (&result["against"], &findings(&result)[0]["against"]),
        (&json!(["bare.avsc", "optional.avsc"]), &json!("bare.avsc"))
    );
}

#[test]
fn folders_pair_by_path_and_follow_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("old/kept.avsc", record("Kept", "")).write("new/kept.avsc", record("Kept", ""));
    sandbox.write("old/a/before.avsc", record("Moved", "")).write("new/b/after.avsc", record("Moved", "x:int"));
    sandbox
        .write("old/gone.avsc", record("Gone", "first:int second:int"))
        .write("new/fresh.avsc", record("Fresh", "other:string"));
    let run = sandbox.json("check new --against old").exits(1);
    assert_eq!(
        run.verdicts(),
        ["new/b/after.avsc breaking", "new/fresh.avsc new", "new/kept.avsc compatible", "old/gone.avsc compatible"]
    );
    assert_eq!(run.result()["moved_from"], "old/a/before.avsc");
    assert_eq!((codes(&run.results()[3]), &run.results()[3]["status"]), (vec!["source/removed"], &json!("removed")));
    sandbox.run("diff old new").prints("new/fresh.avsc (new file)").prints("old/gone.avsc (file removed)");
}

#[test]
fn a_file_is_found_in_an_old_folder_by_its_path() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old/a/r.avsc", record("R", ""))
        .write("old/r.avsc", record("R", "x:int"))
        .write("new/a/r.avsc", record("R", "x:int"));
    assert_eq!(sandbox.json("check new/a/r.avsc --against old").verdicts(), ["new/a/r.avsc breaking"]);
    sandbox.run("check new --against old/r.avsc").cannot_run("name one file");
}

#[test]
fn two_folders_of_one_repository_do_not_lend_each_other_types() {
    let sandbox = Sandbox::repository();
    sandbox.write("v1/money.avsc", record("Money", "")).write("v1/order.avsc", record("Order", "total:Money"));
    sandbox.write("v2/order.avsc", record("Order", "total:Money"));
    assert_eq!(sandbox.json("check v2 --against v1").exits(1).verdicts()[0], "v2/order.avsc invalid");
}

#[test]
fn an_import_path_is_mirrored_into_the_old_version() {
    let sandbox = Sandbox::new();
    for (version, fields) in [("old", ""), ("new", "x:int")] {
        sandbox.write(&format!("{version}/lib/money.avsc"), record("Money", fields));
        sandbox.write(&format!("{version}/app/order.avsc"), record("Order", "total:Money"));
    }
    assert_eq!(
        sandbox.json("check new/app/order.avsc --against old/app/order.avsc -I new/lib").verdicts(),
        ["new/app/order.avsc breaking"]
    );
}

#[test]
fn an_unreadable_baseline_is_undecided() {
    let sandbox = Sandbox::new();
    sandbox.write("junk.avsc", "<<<<<<< HEAD").write("a.avsc", record("R", ""));
    let result = sandbox.json("check a.avsc --against junk.avsc").exits(1).result();
    assert_eq!(
        (codes(&result), &result["directions"]),
        (vec!["source/unreadable-baseline"], &json!({"backward": "undecided"}))
    );
    assert_eq!(
        sandbox.json("check a.avsc --against junk.avsc --undecided warn").exits(0).verdicts(),
        ["a.avsc undecided"]
    );
    let deeper =
        sandbox.json("check a.avsc --against junk.avsc --against a.avsc --compat backward-transitive").exits(0);
    assert_eq!(codes(&deeper.result()), ["source/version-skipped"]);
}

#[test]
fn warnings_fail_only_when_denied_and_new() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avsc", record("R", "x:int=1")).write("b.avsc", record("R", "x:int=2"));
    sandbox.run("check b.avsc --against a.avsc").exits(0).prints("warning[avro/default-changed]");
    sandbox.run("check b.avsc --against a.avsc --deny-warnings").exits(1);
    sandbox.write("c.avsc", record("R", "größe:int=1")).write("d.avsc", record("R", "größe:int=1 y:int=0"));
    sandbox.run("check c.avsc --against a.avsc --deny-warnings").exits(1);
    sandbox.run("check d.avsc --against c.avsc --deny-warnings").exits(0);
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("data/package.json", r#"{"name": "web"}"#).write("a.avsc", record("R", ""));
    sandbox.run("validate data").cannot_run("no schema found in data");
    sandbox.run("check data --against data").cannot_run("no schema found");
    sandbox.run("check nope.avsc --against a.avsc").cannot_run("cannot read nope.avsc");
    sandbox.run("check a.avsc --against nope").cannot_run("cannot read nope");
    sandbox.run("check a.avsc").cannot_run("not in a git repository");
}
