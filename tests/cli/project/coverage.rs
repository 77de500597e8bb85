//! A change to the settings, or to what a scan finds, does not hide a break.

use crate::sandbox::{Sandbox, codes, record};

const ORDER: &str = "syntax = 'proto3'; import 'money.proto'; message Order { Money total = 1; }";

fn money(kind: &str) -> String {
    format!("syntax = 'proto3'; message Money {{ {kind} cents = 1; }}")
}

fn settings(library: &str) -> String {
    format!("import-paths = 'lib/{library}'\nexclude = 'lib/'")
}

#[test]
fn each_revision_resolves_references_by_its_own_project_file() {
    let sandbox = Sandbox::repository();
    sandbox.write("lib/a/money.proto", money("int64")).write("lib/b/money.proto", money("string"));
    sandbox.write("order.proto", ORDER).write("schemactl.toml", settings("a")).commit();
    sandbox.write("schemactl.toml", settings("b")).git("rm -r --quiet lib/a");
    sandbox.git("add --all");
    for line in ["check", "check --staged", "check order.proto"] {
        assert_eq!(sandbox.json(line).exits(1).verdicts(), ["order.proto breaking"], "{line}");
    }
    sandbox.commit();
    sandbox.run("check").exits(0);
    sandbox.run("check --compat backward-transitive").exits(1);
    sandbox.run("diff git:HEAD git:HEAD~1 --exit-code").exits(1).prints("Money.cents");
}

#[test]
fn a_folder_resolves_references_by_its_own_project_file() {
    let sandbox = Sandbox::new();
    for (side, library) in [("old", "a"), ("new", "b")] {
        sandbox.write(&format!("{side}/lib/a/money.proto"), money("int64"));
        sandbox.write(&format!("{side}/lib/b/money.proto"), money("string"));
        sandbox
            .write(&format!("{side}/order.proto"), ORDER)
            .write(&format!("{side}/schemactl.toml"), settings(library));
    }
    assert_eq!(sandbox.json("check new --against old").exits(1).verdicts(), ["new/order.proto breaking"]);
}

#[test]
fn import_paths_that_were_not_yet_written_down_are_taken_from_today() {
    let sandbox = Sandbox::repository();
    sandbox.write("lib/a/money.proto", money("int64")).write("lib/b/money.proto", money("string"));
    sandbox.write("order.proto", ORDER).commit();
    sandbox.write("schemactl.toml", "import-paths = 'lib/b'").run("check --deny-warnings").exits(0);
}

#[test]
fn the_hook_goes_by_the_staged_project_file() {
    let sandbox = Sandbox::repository();
    sandbox.write("r.avsc", record("R", "")).commit();
    sandbox.write("r.avsc", record("R", "x:int")).git("add r.avsc");
    for lax in ["compat = 'none'", "exclude = '*.avsc'", "[[allow]]\ncode = 'avro/field-without-default'\nreason = 'r'"]
    {
        sandbox.write("schemactl.toml", lax).run("check --staged").exits(1).prints("note[project/not-staged]");
    }
    sandbox.git("add schemactl.toml");
    sandbox.remove("schemactl.toml").run("check --staged").exits(0).prints("1 waived");
}

#[test]
fn a_schema_that_later_checks_would_miss_counts_as_removed() {
    let schema = r#"{"type": "object", "properties": {"id": {"type": "string"}}}"#;
    type Edit<'a> = &'a dyn Fn(&Sandbox);
    let ways: [(&str, Edit); 7] = [
        ("leaves it out", &|files| _ = files.write("schemactl.toml", "exclude = 'e.json'\n[types]\navro = '*.txt'")),
        ("leaves it out", &|files| _ = files.write("schemactl.toml", "include = '*.txt'\n[types]\navro = '*.txt'")),
        ("now attic/e.json", &|files| _ = files.remove("e.json").write("attic/e.json", schema)),
        ("e.json", &|files| _ = files.write(".gitignore", "e.json").git("rm --quiet --cached e.json")),
        ("does not take it for a schema", &|files| _ = files.write("e.json", r#"{"description": "anything"}"#)),
        ("does not take it for a schema", &|files| _ = files.write("schemactl.toml", "")),
        ("was removed", &|files| _ = files.git("mv e.json e.json.bak")),
    ];
    for (said, change) in ways {
        let sandbox = Sandbox::repository();
        sandbox.write("e.json", schema).write("r.txt", record("R", ""));
        sandbox.write("schemactl.toml", "exclude = 'attic/'\n[types]\navro = '*.txt'").commit();
        change(&sandbox);
        sandbox.git("add --all");
        for line in ["check", "check --staged"] {
            sandbox.run(line).exits(0).prints("warning[source/removed]").prints(said);
            sandbox.run(&format!("{line} --deny-warnings")).exits(1);
        }
        sandbox.commit();
        sandbox.run("check --deny-warnings").exits(0);
    }
}

#[test]
fn a_protobuf_file_that_is_edited_and_excluded_at_once_breaks() {
    let sandbox = Sandbox::repository();
    sandbox.write("money.proto", money("int64")).write("r.avsc", record("R", "")).commit();
    sandbox.write("schemactl.toml", "exclude = '*.proto'").run("check").exits(0).prints("1 removed");
    sandbox.write("money.proto", money("string")).run("check").exits(1);
}

#[test]
fn a_pattern_that_matches_no_schema_warns() {
    let sandbox = Sandbox::repository();
    sandbox.write("schemas/r.avsc", record("R", "")).write("events/e.avsc", record("E", ""));
    for settings in [
        "include = ['schemas/', 'evnets/']",
        "[[override]]\npath = 'evnets/'\ncompat = 'full'",
        "[types]\navro = 'evnets/'",
    ] {
        sandbox.write("schemactl.toml", settings).commit();
        for command in ["check", "validate"] {
            sandbox.run(command).exits(0).prints("warning[project/unmatched-pattern]: `evnets/`");
            sandbox.run(&format!("{command} --deny-warnings")).exits(1);
        }
        sandbox.write("schemactl.toml", settings.replace("evnets", "events")).commit();
        sandbox.run("check --deny-warnings").exits(0);
    }
    sandbox.write("schemactl.toml", "include = 'evnets/'").commit();
    sandbox.write("events/e.avsc", record("E", "x:int")).git("add --all");
    sandbox.run("check --staged --deny-warnings").exits(1).prints("`evnets/` in `include`");
}

#[test]
fn a_reference_that_becomes_ambiguous_warns_once() {
    for (first, second) in [("a/money.avsc", "b/money.avsc"), ("money.avsc", "money-old.avsc")] {
        let sandbox = Sandbox::repository();
        sandbox.write(first, record("Money", "")).write("order.avsc", record("Order", "total:Money")).commit();
        sandbox.write(second, record("Money", "cents:long")).git("add --all");
        for line in ["check".into(), "check --staged".into(), format!("check {second}")] {
            let results = sandbox.json(&format!("{line} --deny-warnings")).exits(1).results();
            assert_eq!(codes(results.last().unwrap()), ["source/ambiguous-reference"], "{line}");
        }
        sandbox.commit();
        sandbox.run("check --deny-warnings").exits(0);
    }
}

#[test]
fn a_hook_sees_a_typed_file_whatever_files_it_is_handed() {
    let sandbox = Sandbox::repository();
    sandbox.write("schemactl.toml", "[types]\navro = '*.schema'").write("r.schema", record("R", "")).commit();
    sandbox.write("r.schema", record("R", "x:int")).write("package.json", "{}").git("add --all");
    assert_eq!(sandbox.json("check --staged package.json").exits(1).verdicts(), ["r.schema breaking"]);
}
