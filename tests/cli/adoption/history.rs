//! `--since` and `--tags`, and how `diff` shows a shared change.

use super::committed;
use crate::sandbox::{Sandbox, record};
use serde_json::Value;

/// Commits `id` with each type in turn. A type may be followed by `@` and a tag.
fn history(types: &[&str]) -> Sandbox {
    let sandbox = Sandbox::repository();
    for step in types {
        let (kind, tag) = step.split_once('@').unwrap_or((step, ""));
        sandbox.write("r.avsc", record("R", &format!("id:{kind}"))).commit();
        if !tag.is_empty() {
            sandbox.git(&format!("tag --annotate --message release {tag}"));
        }
    }
    sandbox
}

fn against(sandbox: &Sandbox, flags: &str, status: i32) -> Value {
    sandbox.json(&format!("check --compat backward-transitive {flags}")).exits(status).result()["against"].clone()
}

#[test]
fn a_history_starts_at_a_revision_or_has_only_tags() {
    let sandbox = history(&["string@old", "int@v1", "boolean", "long@v2", "float", "double"]);
    against(&sandbox, "--since v1", 1);
    assert_eq!(against(&sandbox, "--since v2", 0)[0], "git:v2");
    assert_eq!(against(&sandbox, "--since HEAD", 0), serde_json::json!(["git:HEAD"]));
    assert_eq!(against(&sandbox, "--tags v*", 0), serde_json::json!(["git:v1", "git:v2", "git:HEAD"]));
    against(&sandbox, "--tags v* --tags old", 1);
    against(&sandbox, "--since git:v2", 0);
    against(&sandbox, "--tags * --since v1", 0);

    sandbox.write("schemactl.toml", "tags = 'v*'");
    against(&sandbox, "", 0);
    against(&sandbox, "--tags old", 1);
    sandbox.write("schemactl.toml", "since = 'v2'");
    against(&sandbox, "", 0);
}

#[test]
fn a_tag_on_a_release_branch_counts_and_a_later_one_does_not() {
    let sandbox = history(&["int", "long", "string@v3"]);
    sandbox.git("checkout --quiet -b release HEAD~2");
    sandbox.write("r.avsc", record("R", "id:boolean")).commit();
    sandbox.git("tag v1");
    sandbox.git("checkout --quiet main~1");
    assert_eq!(against(&sandbox, "--tags v*", 1), serde_json::json!(["git:v1", "git:HEAD"]));
}

#[test]
fn a_bound_that_means_nothing_is_no_pass() {
    let sandbox = history(&["string", "int"]);
    sandbox.run("check --compat full-transitive --tags v*").cannot_run("no tag matches `v*`");
    sandbox.run("check --compat full-transitive --since nowhere").cannot_run("no revision `nowhere`");
    assert!(sandbox.run("check --since HEAD~1").stderr.contains("bound a transitive level"));
}

#[test]
fn a_shallow_clone_is_enough_if_it_reaches_the_bound() {
    let origin = history(&["string", "int@v1", "long", "float"]);
    let clone = Sandbox::new();
    clone.git(&format!("clone --quiet --depth 3 file://{} .", origin.path("").display()));
    against(&clone, "--since v1", 0);
    clone.run("check --compat backward-transitive").cannot_run("--unshallow");
}

#[test]
fn diff_lists_a_change_in_a_shared_file_once() {
    let sandbox = committed(&[
        ("a.avsc", &record("A", "money:Money")),
        ("money.avsc", &record("Money", "")),
        ("z.avsc", &record("Z", "money:Money")),
    ]);
    sandbox.write("money.avsc", record("Money", "unit:string")).write("z.avsc", record("Z", "money:Money n:int=0"));
    let run = sandbox.run("diff git:HEAD .").exits(0).prints("+ Z.n");
    assert_eq!(run.stdout.matches("Money.unit").count(), 1, "{}", run.stdout);
    assert_eq!(run.stdout.matches("1 change listed under money.avsc  [breaks backward]").count(), 2);
    assert_eq!(sandbox.json("diff git:HEAD .").stdout.matches("\"kind\"").count(), 4);
}
