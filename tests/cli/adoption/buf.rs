//! buf's modules, excludes, dependencies and cache; and the project key `external`.

use super::{committed, proto};
use crate::sandbox::{Run, Sandbox};
use serde_json::Value;

const WITH_DEPS: &str = "version: v2\nmodules:\n  - path: api\ndeps:\n  - buf.build/acme/units\n";
const PARCEL: &str = "api/ship/parcel.proto";

fn parcel(count: &str, weight: &str) -> String {
    proto(
        "ship",
        &format!("import \"units/weight.proto\";\nmessage Parcel {{ {count} count = 1; {weight} weight = 2; }}"),
    )
}

fn run_codes(run: &Run) -> Vec<Value> {
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    report["findings"].as_array().into_iter().flatten().map(|finding| finding["code"].clone()).collect()
}

#[test]
fn an_absent_import_is_external_by_deps_or_by_its_prefix() {
    let configurations = [
        ("buf.yaml", WITH_DEPS),
        ("api/buf.yaml", "version: v1\ndeps: [buf.build/acme/units]"),
        ("buf.yaml", "version: v1beta1\nbuild:\n  roots: [api]\ndeps: ['buf.build/acme/units:main']"),
        ("schemactl.toml", "external = 'units/'"),
    ];
    for configuration in configurations {
        let sandbox = committed(&[configuration, (PARCEL, &parcel("int32", "units.Weight"))]);
        let widened = sandbox.write(PARCEL, parcel("int64", "units.Weight")).json("check --deny-warnings").exits(0);
        assert_eq!(run_codes(&widened), ["source/external-references"], "{configuration:?}");
        assert_eq!(
            sandbox.write(PARCEL, parcel("string", "units.Weight")).json("check").verdict_of(PARCEL),
            "breaking"
        );
        assert_eq!(sandbox.write(PARCEL, parcel("int32", "units.Mass")).json("check").verdict_of(PARCEL), "undecided");
        sandbox
            .write(PARCEL, parcel("int32", "units.Weight"))
            .run("push --registry r.db")
            .exits(1)
            .prints("units/weight");
    }
    let neither = [("buf.yaml", "version: v2"), ("schemactl.toml", "external = 'google/'")];
    for configuration in neither {
        committed(&[configuration, (PARCEL, &parcel("int32", "units.Weight"))]).run("validate").exits(1);
    }
}

#[test]
fn a_file_that_the_repository_had_and_lost_is_never_external() {
    let weight = "api/units/weight.proto";
    for line in ["check", "check --staged", "validate", "check --compat none"] {
        let sandbox = committed(&[
            ("buf.yaml", WITH_DEPS),
            (PARCEL, &parcel("int32", "units.Weight")),
            (weight, &proto("units", "message Weight {}")),
        ]);
        // A move breaks nothing by itself, so only the import can tell.
        sandbox.git(&format!("mv {weight} api/units/mass.proto"));
        assert_eq!(sandbox.json(line).exits(1).verdict_of(PARCEL), "invalid", "{line}");
    }
}

#[test]
fn imports_start_at_the_modules_of_a_workspace() {
    let user = proto("billing", "import \"common/types.proto\"; message Invoice { .common.Id id = 1; }");
    let workspaces = [
        ("buf.work.yaml", "version: v1\ndirectories: [own, shared]"),
        ("buf.yaml", "version: v2\nmodules:\n  - path: own\n  - path: shared"),
    ];
    for workspace in workspaces {
        let sandbox = committed(&[
            workspace,
            ("own/billing/invoice.proto", &user),
            ("own/billing/common/types.proto", &proto("billing.common", "message Tax {}")),
            ("shared/common/types.proto", &proto("common", "message Id { int32 n = 1; }")),
        ]);
        sandbox.run("validate").exits(0);
        sandbox.write("shared/common/types.proto", proto("common", "message Id { string n = 1; }")).git("add --all");
        assert_eq!(sandbox.json("check --staged").verdict_of("own/billing/invoice.proto"), "breaking");
    }
}

#[test]
fn a_namesake_in_the_module_does_not_stand_in_for_a_dependency() {
    let namesake = ("api/ship/units/weight.proto", &*proto("ship.units", "message Other {}"));
    let sandbox = committed(&[("buf.yaml", WITH_DEPS), (PARCEL, &parcel("int32", ".units.Weight")), namesake]);
    assert_eq!(run_codes(&sandbox.json("validate").exits(0)), ["source/external-references"]);
}

#[test]
fn excludes_leave_files_out_but_hide_no_change() {
    let excluding = "version: v2\nmodules:\n  - path: api\n    excludes: [api/attic]";
    let old = "api/attic/old.proto";
    let valid = proto("ship", "message Parcel {}");
    let sandbox = committed(&[("buf.yaml", excluding), (PARCEL, &valid), (old, "message {")]);
    assert_eq!(sandbox.json("check").exits(0).results().len(), 1);
    sandbox.run(&format!("validate {old}")).exits(1);
    assert_eq!(sandbox.remove(old).json("check --deny-warnings").exits(0).results().len(), 1);

    let sandbox = committed(&[("buf.yaml", "version: v2"), (PARCEL, &valid), (old, &proto("attic", "message Old {}"))]);
    sandbox.write("buf.yaml", excluding).git("add --all");
    for line in ["check", "check --staged"] {
        sandbox.run(line).exits(0).prints("no longer checked, since buf.yaml leaves it out");
    }
    sandbox.write(old, proto("attic", "")).run("check").exits(1);
}

#[test]
fn the_cache_gives_each_revision_its_locked_commit() {
    let locks: [fn(&str) -> String; 2] = [
        |commit| format!("version: v2\ndeps:\n  - name: buf.build/acme/units\n    commit: {commit}"),
        |commit| format!("deps:\n  - remote: buf.build\n    owner: acme\n    repository: units\n    commit: {commit}"),
    ];
    for lock in locks {
        let cache = Sandbox::new();
        for (commit, grams) in [("aa11", "int32"), ("bb22", "string")] {
            let folder = format!("v3/modules/b5/buf.build/acme/units/{commit}/files/units");
            let weight = "import \"units/grams.proto\"; message Weight { Grams grams = 1; }";
            cache.write(&format!("{folder}/weight.proto"), proto("units", weight));
            cache.write(
                &format!("{folder}/grams.proto"),
                proto("units", &format!("message Grams {{ {grams} n = 1; }}")),
            );
        }
        let files = [("buf.yaml", WITH_DEPS), ("buf.lock", &lock("aa11")), (PARCEL, &parcel("int32", "units.Weight"))];
        let sandbox = committed(&files);
        let run =
            |line: &str| Run::of(sandbox.command(&format!("{line} -o json")).env("BUF_CACHE_DIR", cache.path("")));
        assert!(run_codes(&run("validate").exits(0)).is_empty());
        assert_eq!(run("push --registry r.db").exits(0).results().len(), 3);
        sandbox.write("buf.lock", lock("bb22"));
        assert_eq!(run("check").exits(1).verdict_of(PARCEL), "breaking");
        sandbox.write("buf.lock", lock("cc33"));
        assert!(run_codes(&run("check").exits(0)).contains(&"source/external-references".into()));
    }
}

#[test]
fn a_broken_configuration_is_named_with_its_line() {
    let sandbox = committed(&[(PARCEL, &proto("ship", ""))]);
    sandbox.write("buf.yaml", "version: v2\ndeps: 7").run("check").cannot_run("buf.yaml:2:7: this should be a list");
    sandbox.write("buf.yaml", "version: v2\nmodules: [").run("check").cannot_run("buf.yaml:");
    sandbox.commit();
    sandbox.write("buf.yaml", "# The defaults.\n").run("check").exits(0);
}

#[test]
fn a_misspelt_import_of_the_own_package_is_not_external() {
    let sandbox = committed(&[("buf.yaml", WITH_DEPS), (PARCEL, &parcel("int32", "units.Weight"))]);
    sandbox.write("api/ship/van.proto", proto("ship", "import \"ship/parcle.proto\";")).run("check").exits(1);
}

#[test]
fn an_external_package_need_not_spell_its_path() {
    let uses = [
        ("acme/money/money.proto", "acme.money.v1.Money"),
        ("api/common/types.proto", "acme.common.Money"),
        ("lib/types.proto", "acme.units.Weight"),
        ("ship/billing/v1/tax.proto", "ship.billing.Tax"),
    ];
    for (import, name) in uses {
        let text = proto("ship", &format!("import \"{import}\"; message Parcel {{ {name} value = 1; }}"));
        committed(&[("buf.yaml", WITH_DEPS), (PARCEL, &text)]).run("check").exits(0);
    }
}

#[test]
fn includes_leave_out_the_rest_of_a_module() {
    let including = "version: v2\nmodules:\n  - path: api\n    includes: [api/ship]";
    let files = [("buf.yaml", including), (PARCEL, &proto("ship", "")), ("api/x.proto", "message {"), ("y.proto", "")];
    assert_eq!(committed(&files).json("check").exits(0).columns("file"), [PARCEL, "y.proto"]);
}
