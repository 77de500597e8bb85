//! The unusual ways by which a change reaches a schema, each of which every form of `check` must follow.

use crate::sandbox::Sandbox;

fn referring(target: &str) -> String {
    format!(r#"{{"type": "object", "properties": {{"id": {{"$ref": "{target}#/Id"}}}}}}"#)
}

/// It is no schema by itself.
fn fragment(kind: &str) -> String {
    format!(r#"{{"Id": {{"type": "{kind}"}}}}"#)
}

#[track_caller]
fn assert_reached(sandbox: &Sandbox, lines: &[&str], verdict: &str) {
    for line in lines {
        let verdicts = sandbox.json(line).exits(1).verdicts();
        assert!(verdicts.contains(&verdict.into()), "{line}: {verdicts:?}");
    }
}

#[cfg(unix)]
#[test]
fn through_a_linked_folder_or_file() {
    for (target, link, reference) in
        [("../shared", "app/common", "common/f.json"), ("../shared/f.json", "app/l.json", "l.json")]
    {
        let sandbox = Sandbox::repository();
        sandbox.write("app/o.json", referring(reference)).write("shared/f.json", fragment("string"));
        sandbox.write("shared/other.avsc", r#""int""#);
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        sandbox.commit();
        sandbox.write("shared/f.json", fragment("integer")).git("add --all");
        assert_reached(
            &sandbox,
            &["check", "check --staged", "check shared/f.json", "check shared"],
            "app/o.json breaking",
        );
        sandbox.commit();
        sandbox.run("check").exits(0);
        assert_reached(&sandbox, &["check --compat backward-transitive"], "app/o.json breaking");
    }
}

#[test]
fn into_a_named_folder() {
    let sandbox = Sandbox::repository();
    sandbox.write("o.json", referring("common/f.json")).write("common/f.json", fragment("string"));
    sandbox.write("common/other.avsc", r#""int""#).write("unrelated.avsc", "{").commit();
    sandbox.write("common/f.json", fragment("integer"));
    assert_eq!(sandbox.json("check common").exits(1).verdicts(), ["common/other.avsc compatible", "o.json breaking"]);
    assert_reached(sandbox.remove("common/f.json"), &["check common"], "o.json invalid");
}

#[test]
fn into_a_submodule_that_is_moved_on_or_removed() {
    let (sandbox, shared) = (Sandbox::repository(), Sandbox::repository());
    shared.write("f.json", fragment("string")).commit();
    sandbox.git(&format!("submodule --quiet add {} shared", shared.path("").display()));
    sandbox.write("o.json", referring("shared/f.json")).commit();
    sandbox.write("shared/f.json", fragment("integer")).git("-C shared commit --quiet --all --message change");
    sandbox.git("add shared");
    assert_reached(&sandbox, &["check --staged"], "o.json breaking");
    sandbox.git("rm --quiet --force shared");
    assert_reached(&sandbox, &["check --staged", "validate --staged"], "o.json invalid");
}

#[test]
fn by_the_import_paths_of_the_dependants_own_project() {
    let sandbox = Sandbox::repository();
    let shared = |kind| format!(r#"syntax = "proto3"; message C {{ {kind} a = 1; }}"#);
    sandbox.write("lib1/c.proto", shared("string")).write("lib2/c.proto", shared("string"));
    sandbox.write("app/schemactl.toml", "import-paths = '../lib2'");
    sandbox.write("app/o.proto", r#"syntax = "proto3"; import "c.proto"; message O { C c = 1; }"#).commit();
    sandbox.write("lib2/c.proto", shared("int32")).git("add --all");
    assert_reached(&sandbox, &["check --staged", "check lib2/c.proto"], "app/o.proto breaking");
    sandbox.write("lib1/c.proto", shared("int32"));
    assert_eq!(sandbox.json("check lib1/c.proto").verdicts(), ["lib1/c.proto breaking"]);
}
