//! The baseline is the intended one, or the report says that it may not be.

use crate::registry::Backend;
use crate::remote::standin::Kind;
use crate::sandbox::{Sandbox, codes, record};
use serde_json::json;

const USER: &str = r#"{"type": "object", "properties": {"id": {"type": "integer"}, "mail": {"type": "string"}}}"#;

#[test]
fn a_baseline_without_schemas_warns() {
    let sandbox = Sandbox::repository();
    sandbox.write("s/order.avsc", record("shop.Order", "")).write("docs/package.json", "{}").commit();
    sandbox.run("push --registry real.db --group shop").exits(0);
    for (baseline, said) in [
        ("--registry raelly.db", "that store does not exist yet"),
        ("--registry real.db --group shpo", "--group: shop"),
        ("--registry real.db --group shop --subject shop.Ordr", "did you mean `shop.Order`?"),
        ("--registry real.db --group shop --topic orders", "no version of orders-value"),
        ("--against docs", "docs, which holds no schema"),
        ("--against git:HEAD:docs", "holds no schema"),
        ("--against docs --against git:HEAD --compat full-transitive", "holds no schema"),
    ] {
        let line = format!("check s/order.avsc {baseline}");
        sandbox.run(&line).exits(0).prints("warning[source/empty-baseline]").prints(said);
        sandbox.run(&format!("{line} --deny-warnings")).exits(1);
    }
    sandbox.write("s/refund.avsc", record("shop.Refund", ""));
    sandbox.run("check --registry real.db --group shop --deny-warnings").exits(0).prints("1 new");
}

#[test]
fn a_type_that_is_registered_under_another_subject_warns_in_every_format() {
    let files = [
        ("order.avsc", record("shop.Order", "id:long"), record("shop.Order", "id:string")),
        ("order.proto", "message Order { optional int64 id = 1; }".into(), "message Order {}".into()),
        ("user.schema.json", USER.into(), USER.replace("integer", "string")),
    ];
    for (file, old, new) in files {
        for backend in [Backend::local(), Backend::remote(Kind::Confluent)] {
            backend.files.git("init --quiet");
            backend.push(file, &old, "--topic things").exits(0);
            backend.files.commit();
            backend.files.write(file, &new);
            let run = backend.run(&format!("check {file} --deny-warnings")).exits(1);
            run.prints("warning[registry/other-subject]").prints("--subject things-value");
        }
    }
}

#[test]
fn a_rename_that_changes_the_subject_warns_after_later_commits_too() {
    let sandbox = Sandbox::repository();
    sandbox.write("user.schema.json", USER).write("order.avsc", record("shop.Order", "id:long")).commit();
    sandbox.run("push --registry .git/r.db").exits(0);
    sandbox.git("mv user.schema.json customer.schema.json");
    sandbox.write("order.avsc", record("sales.Order", "id:long"));
    for _ in 0..2 {
        let run = sandbox.run("check --registry .git/r.db --deny-warnings").exits(1);
        run.prints("its subject was user").prints("its subject was shop.Order");
        sandbox.commit();
        sandbox.write("customer.schema.json", r#"{"type": "object", "required": ["name"]}"#).commit();
    }
}

#[test]
fn the_branch_that_is_checked_out_is_never_taken_for_the_main_one() {
    let origin = Sandbox::repository();
    origin.write("r.avsc", record("R", "")).commit();
    origin.git("switch --quiet --create feature");
    origin.write("r.avsc", record("R", "x:int")).commit();
    for (flags, status) in [("--single-branch", 2), ("--no-single-branch", 1)] {
        let clone = Sandbox::new();
        clone.git(&format!("clone --quiet {flags} {} .", origin.path("").display()));
        clone.run("check --merge-base").exits(status);
        clone.run("check --merge-base --against git:HEAD").exits(status);
        clone.git("switch --quiet --detach");
        clone.run("check --merge-base").exits(status);
    }
}

#[test]
fn a_clean_tree_says_that_nothing_changed() {
    let sandbox = Sandbox::repository();
    sandbox.write("r.avsc", record("R", "")).commit();
    for baseline in ["", "--against git:main", "--merge-base"] {
        let run = sandbox.run(&format!("check --deny-warnings {baseline}")).exits(0);
        run.prints("nothing changed since HEAD").prints("--against git:origin/main...");
    }
    sandbox.json("check").prints("source/nothing-changed");
    sandbox.write("r.avsc", record("R", "x:int=0"));
    assert!(!sandbox.run("check").exits(0).stdout.contains("nothing changed"));
}

#[test]
fn a_summary_names_only_what_was_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avsc", record("R", "")).write("b.avsc", record("R", "x:int"));
    let line = "check b.avsc --against a.avsc --against b.avsc";
    sandbox.run(line).exits(0).prints("checked against b.avsc (backward)").prints("note[source/baseline-unused]");
    sandbox.run(&format!("{line} --compat backward-transitive")).exits(1).prints("checked against a.avsc, b.avsc");
    let run = sandbox.run("check b.avsc --against a.avsc --compat none").exits(0);
    assert_eq!(run.stdout, "1 schema validated (none): 1 not compared\n");
}

#[test]
fn a_folder_of_versions_is_a_history_in_natural_order() {
    let layouts = ["order-v#.avsc", "v#/order.avsc", "#.avsc", "V#__change.avsc", "1.#.0.json"];
    for layout in layouts {
        let sandbox = Sandbox::new();
        let name = |number: &str| format!("history/{}", layout.replace('#', number));
        sandbox.write(&name("2"), record("Order", "")).write(&name("9"), record("Order", "n:int=0"));
        sandbox.write(&name("10"), record("Order", "n:long=0")).write("history/money-v1.avsc", record("Money", ""));
        sandbox.write("order.avsc", record("Order", "n:long"));
        let latest = sandbox.json("check order.avsc --against history").exits(0).result();
        assert_eq!(latest["against"], json!([name("10")]), "{layout}");
        let all = sandbox.json("check order.avsc --against history --compat backward-transitive").exits(1).result();
        assert_eq!(all["against"], json!([name("2"), name("9"), name("10")]), "{layout}");
    }
}

#[test]
fn a_version_in_its_own_folder_is_compared_with_those_before_it() {
    let sandbox = Sandbox::repository();
    sandbox.write("user/v1.json", USER).write("user/v2.json", USER.replace("integer", "string"));
    sandbox.write("user/v3.json", USER).commit();
    let result = sandbox.json("check user/v2.json --against user").exits(1).result();
    assert_eq!(result["against"], json!(["user/v1.json"]));
    sandbox.write("next.json", USER.replace("integer", "number"));
    let result = sandbox.json("check next.json --against git:HEAD:user --compat backward-transitive").exits(1).result();
    assert_eq!(result["findings"][0]["against"], "git:HEAD:user/v2.json");
}

#[test]
fn numbered_files_in_a_copy_of_the_project_are_no_history() {
    let sandbox = Sandbox::new();
    for side in ["old", "new"] {
        sandbox.write(&format!("{side}/order-v1.avsc"), record("Order", ""));
        sandbox.write(&format!("{side}/order-v2.avsc"), record("Order", "x:int"));
    }
    let result = sandbox.json("check new/order-v2.avsc --against old --compat full-transitive").exits(0).result();
    assert_eq!((&result["against"], codes(&result)), (&json!(["old"]), vec![]));
}

#[test]
fn diff_takes_the_projects_settings_in_either_order() {
    let sandbox = Sandbox::repository();
    let outside = Sandbox::new();
    let wider = USER.replace(r#""id""#, r#""age": {"type": "integer"}, "id""#);
    sandbox.write("user.schema.json", USER).write("schemactl.toml", "json-policy = 'lenient'\nregistry = 'r.db'");
    sandbox.run("push").exits(0);
    sandbox.write("user.schema.json", &wider).run("push").exits(0);
    let other = outside.write("user.schema.json", USER).path("user.schema.json").display().to_string();
    for pair in
        [["user.schema.json", "registry:user@1"], ["registry:user@2", "registry:user@1"], ["user.schema.json", &other]]
    {
        for [old, new] in [pair, [pair[1], pair[0]]] {
            let result = sandbox.json(&format!("diff {old} {new}")).result();
            assert_eq!(result["changes"][0]["breaks"], json!([]), "diff {old} {new}");
        }
    }
}

#[test]
fn versions_are_told_from_the_other_schemas_in_their_folder() {
    let text = USER.replace("integer", "string");
    let other = r#"{"type": "object", "properties": {"pages": {"type": "integer"}}}"#;
    // The files of each folder: the versions in their order, and then the others.
    let folders: [(&[&str], &[&str]); 6] = [
        (&["V1__init", "V2__id_as_text"], &[]),
        (&["user-v1", "user-v2-hotfix"], &["fax-v1", "fax-v3"]),
        (&["release-1/user", "release-2/user"], &["release-2/fax", "release-3/fax"]),
        (&["user", "user-v2"], &[]),
        (&["user-v1", "user"], &[]),
        (&["user-1.0.0-beta2", "user-1.0.0-rc1", "user-1.0.0"], &[]),
    ];
    for (versions, others) in folders {
        let sandbox = Sandbox::new();
        let path = |name: &&str| format!("history/{name}.json");
        versions.iter().for_each(|name| _ = sandbox.write(&path(name), &text));
        others.iter().for_each(|name| _ = sandbox.write(&path(name), other));
        let run = sandbox.write("user.json", USER).json("check user.json --against history --compat full-transitive");
        assert_eq!(run.exits(1).result()["against"], json!(versions.iter().map(path).collect::<Vec<_>>()));
    }
    let sandbox = Sandbox::new();
    sandbox.write("h/fax-v1.avsc", record("Fax", "pages:int")).write("h/fax-v2.avsc", record("Fax", "pages:long"));
    sandbox
        .write("order.avsc", record("Order", "id:long"))
        .run("check order.avsc --against h")
        .exits(0)
        .prints("1 new");
    sandbox.write("h/sale-v1.avsc", record("Sale", "id:int")).write("h/order-v2.avsc", record("Order", "id:int"));
    let result = sandbox.json("check order.avsc --against h --compat backward-transitive").result();
    assert_eq!(result["against"], json!(["h/sale-v1.avsc", "h/order-v2.avsc"]));
}

#[test]
fn a_registered_file_that_is_deleted_or_left_out_is_seen_against_a_registry() {
    type Edit<'a> = &'a dyn Fn(&Sandbox);
    let changes: [(Edit, &str); 3] = [
        (&|files| _ = files.remove("s/a.thrift"), "error[thrift/removed]"),
        (&|files| _ = files.write("schemactl.toml", "exclude = 's/'"), "warning[source/removed]"),
        (&|files| _ = files.write(".gitignore", "s/").write("s/a.thrift", "service S {}"), "error[thrift/removed]"),
    ];
    for (change, said) in changes {
        let sandbox = Sandbox::repository();
        sandbox.write("s/a.thrift", "service S { void f() }").write("r.avsc", record("R", ""));
        sandbox.run("push --registry .git/r.db").exits(0);
        sandbox.write("unpushed.avsc", record("U", "")).commit();
        sandbox.remove("unpushed.avsc").run("check --registry .git/r.db --deny-warnings").exits(0);
        change(&sandbox);
        sandbox.git("add --all");
        for flags in ["", "--staged"] {
            sandbox.run(&format!("check --registry .git/r.db --deny-warnings {flags}")).exits(1).prints(said);
        }
    }
}

#[test]
fn a_subject_that_another_file_has_is_not_offered() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.thrift", "struct Request { 1: i32 a }").run("push --registry .git/r.db").exits(0);
    sandbox.write("b.thrift", "struct Request { 1: string b }");
    sandbox.run("check b.thrift --registry .git/r.db --deny-warnings").exits(0);
    sandbox.remove("a.thrift").run("check b.thrift --registry .git/r.db --deny-warnings").exits(1);
}

#[test]
fn the_remotes_default_branch_may_be_develop() {
    let origin = Sandbox::repository();
    origin.commit();
    origin.git("switch --quiet --create develop");
    origin.write("r.avsc", record("R", "")).commit();
    let clone = Sandbox::new();
    clone.git(&format!("clone --quiet {} .", origin.path("").display()));
    clone.write("r.avsc", record("R", "x:int")).commit();
    clone.run("check --merge-base").exits(1);
}
