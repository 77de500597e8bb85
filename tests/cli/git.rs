//! Revisions as sources.

use crate::sandbox::{Sandbox, codes, record};

/// `schemas/r.avsc` is committed, and broken in the work tree.
fn with_break() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("schemas/r.avsc", record("R", "")).commit();
    sandbox.write("schemas/r.avsc", record("R", "x:int"));
    sandbox
}

fn url(sandbox: &Sandbox) -> String {
    format!("file://{}", sandbox.path("").display())
}

#[test]
fn every_kind_of_revision_works() {
    let sandbox = with_break();
    sandbox.git("tag --annotate v1 --message release");
    sandbox.git("update-ref refs/remotes/origin/main HEAD");
    for revision in ["main", "origin/main", "v1", "HEAD~0", &sandbox.git("rev-parse --short HEAD")] {
        sandbox
            .run(&format!("check --against git:{revision}"))
            .exits(1)
            .prints(&format!("checked against {revision} (backward): 1 breaking"));
    }
    sandbox.run("check").exits(1).prints("added since HEAD");
}

#[test]
fn paths_work_from_any_folder() {
    let sandbox = with_break();
    sandbox.write("docs/note.txt", "");
    assert_eq!(sandbox.run_in("docs", "check -o json").verdicts(), ["../schemas/r.avsc breaking"]);
    for source in ["git:main", "git:main:schemas/r.avsc", "git:main:./r.avsc", "git:main:schemas"] {
        assert_eq!(
            sandbox.run_in("schemas", &format!("check r.avsc --against {source} -o json")).verdicts(),
            ["r.avsc breaking"]
        );
    }
    sandbox.run("check schemas/r.avsc --against git:main:nope.avsc").cannot_run("has no file or folder nope.avsc");
}

#[test]
fn a_linked_work_tree_works() {
    let (sandbox, other) = (with_break(), Sandbox::new());
    sandbox.git(&format!("worktree add --quiet -b topic {}", other.path("tree").display()));
    other.write("tree/schemas/r.avsc", record("R", "y:int"));
    other.run_in("tree/schemas", "check --against git:main").exits(1).prints("`y` has no default");
}

#[test]
fn diff_takes_revisions_on_either_side() {
    let sandbox = with_break();
    sandbox.run("diff git:main schemas").prints("+ R.x");
    sandbox.run("diff schemas/r.avsc git:main").prints("- R.x");
    sandbox.commit();
    sandbox.run("diff git:HEAD~1 git:HEAD --exit-code").exits(1).prints("+ R.x");
}

#[test]
fn moved_new_and_removed_files() {
    let sandbox = Sandbox::repository();
    let body = "first:long second:string third:boolean";
    sandbox.write("a/order.avsc", record("Order", body)).write("a/gone.avsc", record("Gone", "z:int")).commit();
    sandbox.remove("a/order.avsc").write("b/sale.avsc", record("Sale", body));
    sandbox.remove("a/gone.avsc").write("b/fresh.avsc", record("Fresh", "other:string more:bytes"));
    assert_eq!(
        sandbox.json("check").verdicts(),
        ["b/fresh.avsc new", "b/sale.avsc breaking", "a/gone.avsc compatible"]
    );
    assert_eq!(sandbox.json("check b/sale.avsc").verdicts(), ["b/sale.avsc breaking"]);
    assert_eq!(sandbox.json("check a").verdicts(), ["b/sale.avsc breaking", "a/gone.avsc compatible"]);
    assert_eq!(codes(&sandbox.json("check a/gone.avsc").exits(0).result()), ["source/removed"]);
    sandbox.run("check a/gone.avsc --deny-warnings").exits(1);
}

#[test]
fn a_tracked_file_is_checked_although_ignored() {
    let sandbox = with_break();
    assert_eq!(sandbox.write(".gitignore", "*.avsc").json("check").verdicts(), ["schemas/r.avsc breaking"]);
}

#[test]
fn before_the_first_commit_every_file_is_new() {
    let sandbox = Sandbox::repository();
    sandbox.write("r.avsc", record("R", ""));
    for line in ["check", "check --against git:main --compat full-transitive"] {
        assert_eq!(sandbox.json(line).exits(0).verdicts(), ["r.avsc new"]);
    }
    sandbox.git("remote add origin ../elsewhere");
    sandbox.run("check --against git:origin/main").cannot_run("git fetch origin main:refs/remotes/origin/main");
}

#[test]
fn an_unknown_revision_says_how_to_fetch_it() {
    let sandbox = with_break();
    sandbox.run("check --against git:release").cannot_run("git fetch origin release:release");
    sandbox.run("check --against git:--all").cannot_run("has no revision `--all`");
}

#[test]
fn the_advice_for_a_shallow_clone_mends_it() {
    let (origin, clone) = (with_break(), Sandbox::new());
    origin.git("checkout --quiet -b topic");
    origin.commit();
    clone.git(&format!("clone --quiet --depth 1 --branch topic {} .", url(&origin)));
    for line in ["check --against git:origin/main", "check --against git:main", "check --compat backward-transitive"] {
        let refusal = clone.run(line).exits(2).stderr;
        let advice = refusal.split('`').find_map(|part| part.strip_prefix("git ")).unwrap();
        clone.git(advice);
        clone.run(line).exits(1);
    }
}

#[test]
fn transitive_levels_follow_moves_and_references_along_first_parents() {
    let sandbox = Sandbox::repository();
    let first =
        sandbox.write("money.avsc", record("Money", "")).write("old.avsc", record("Order", "total:Money")).commit();
    sandbox.write("money.avsc", record("Money", "cents:int=0")).commit();
    sandbox.git("checkout --quiet -b side");
    sandbox.write("old.avsc", record("Order", "total:string")).commit();
    sandbox.write("old.avsc", record("Order", "total:Money id:int=0")).commit();
    sandbox.git("checkout --quiet main");
    sandbox.git("merge --quiet --no-ff side --message merge");
    sandbox.git("mv old.avsc order.avsc");
    sandbox.commit();
    let line = "check order.avsc --compat backward-transitive";
    sandbox.git("config log.diffMerges off");
    assert_eq!(sandbox.json(line).exits(0).result()["against"].as_array().unwrap().len(), 3);
    sandbox.write("money.avsc", record("Money", "cents:int"));
    sandbox.run("check order.avsc").exits(0);
    sandbox.run(line).exits(1).prints(&format!("added since {}", &first[..12]));
}

#[test]
fn a_submodule_is_read_at_its_recorded_commit() {
    let (shared, sandbox) = (Sandbox::repository(), Sandbox::repository());
    shared.write("money.avsc", record("Money", "")).commit();
    sandbox.git(&format!("submodule --quiet add {} shared", url(&shared)));
    sandbox.write("order.avsc", record("Order", "total:Money")).commit();
    sandbox.write("shared/money.avsc", record("Money", "x:int"));
    assert_eq!(sandbox.json("check").verdicts(), ["order.avsc breaking", "shared/money.avsc breaking"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_within_its_revision() {
    let sandbox = Sandbox::repository();
    sandbox.write("real.txt", record("R", ""));
    std::os::unix::fs::symlink("real.txt", sandbox.path("link.avsc")).unwrap();
    sandbox.commit();
    assert_eq!(sandbox.write("real.txt", record("R", "x:int")).json("check").verdicts(), ["link.avsc breaking"]);
    sandbox.commit();
    sandbox.run("check").exits(0);
    sandbox.run("check --compat backward-transitive").exits(1);
}

#[test]
fn a_type_whose_file_is_gone_is_compared_in_its_new_home() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.avsc", record("A", "x:int")).write("b.avsc", record("B", "x:int")).commit();
    let merged = |kind: &str| format!("[{}, {}]", record("A", "x:int"), record("B", kind));
    sandbox.remove("b.avsc").write("a.avsc", merged("x:long")).run("check --deny-warnings").exits(0);
    assert_eq!(
        sandbox.write("a.avsc", merged("x:string")).json("check").verdicts(),
        ["a.avsc compatible", "b.avsc breaking"]
    );
}

#[test]
fn of_several_namesakes_the_most_alike_has_moved() {
    let sandbox = Sandbox::repository();
    sandbox.write("a/m.avsc", record("M", "x:int")).write("b/m.avsc", record("M", "y:string")).commit();
    sandbox.remove("a/m.avsc").remove("b/m.avsc");
    sandbox.write("z/m.avsc", record("M", "x:long")).write("y/m.avsc", record("M", "y:string more:int=0"));
    assert_eq!(sandbox.json("check").verdicts(), ["y/m.avsc compatible", "z/m.avsc compatible"]);
}

#[test]
fn sources_that_cannot_be_meant_are_explained() {
    let sandbox = with_break();
    sandbox.run("check --against main").cannot_run("write git:main");
    sandbox.run("check --against git:main..HEAD").cannot_run("not a range");
    sandbox.run("check - --type avro").cannot_run("git:REV:PATH");
}

#[test]
fn an_unchanged_file_is_not_read_from_git() {
    for hash in ["sha1", "sha256"] {
        let sandbox = Sandbox::new();
        sandbox.git(&format!("init --quiet --object-format {hash}"));
        sandbox.write("money.avsc", record("Money", "")).write("order.avsc", record("Order", "total:Money")).commit();
        let object = sandbox.git("rev-parse HEAD:order.avsc");
        sandbox.remove(&format!(".git/objects/{}/{}", &object[..2], &object[2..]));
        // Git is told to overlook the edit, which must not hide it.
        sandbox.git("update-index --assume-unchanged money.avsc");
        sandbox.write("money.avsc", record("Money", "cents:long"));
        assert_eq!(sandbox.json("check").exits(1).verdicts(), ["money.avsc breaking", "order.avsc breaking"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf8_keeps_its_history() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::repository();
    let file = sandbox.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.avsc"));
    std::fs::write(&file, r#""int""#).unwrap();
    sandbox.commit();
    std::fs::write(&file, r#""boolean""#).unwrap();
    assert_eq!(sandbox.json("check").exits(1).verdicts(), ["caf\u{fffd}.avsc breaking"]);
}
