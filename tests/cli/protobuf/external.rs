//! Imports that the project does not hold, and errors that the baseline had too.

use super::file;
use crate::sandbox::{Sandbox, codes, findings};
use serde_json::json;

const PROJECT: &str = "external = ['google/', 'ext/', 'gen-doc/', 'loose.proto', 'p/far.proto']\n";
const IMPORTS: &str = "import 'google/rpc/status.proto'; import 'ext/v1/base.proto';";

fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("schemactl.toml", PROJECT);
    sandbox
}

/// Returns a file with the external imports. The first word of `body` is its syntax or edition.
fn importing(body: &str) -> String {
    file(&body.replacen(' ', &format!(" {IMPORTS} "), 1))
}

/// Returns a project in which `$` has changed from `old` to `new`.
fn changed(template: &str, old: &str, new: &str) -> Sandbox {
    let sandbox = project();
    sandbox.write("a.proto", importing(&template.replace('$', old))).commit();
    sandbox.write("a.proto", importing(&template.replace('$', new)));
    sandbox
}

const FIELD: &str = "proto3 message M { $ a = 1; }";
const RPC: &str = "proto3 message M {} service S { rpc Get(M) returns ($); }";
const EXTENSION: &str = "proto2 extend $ = 100; }";
const STATUS: &str = "google.rpc.Status";
const UNSEEN: &str = "protobuf/unseen-type";

#[test]
fn an_external_type_is_equal_by_name_however_it_is_spelt() {
    for template in
        [FIELD, RPC, "proto3 message M { map<string, $> a = 1; }", "proto2 extend $ { optional bool b = 9; }"]
    {
        changed(template, STATUS, ".google.rpc.Status").run("diff git:HEAD . --exit-code").exits(0);
        let result = changed(template, STATUS, "google.rpc.Other").json("check").exits(1).result();
        assert_eq!((&result["verdict"], codes(&result)), (&json!("undecided"), vec![UNSEEN]), "{template}");
    }
    let sandbox = project();
    let relative = |name: &str| importing(&FIELD.replace('$', name)).replace("package p", "package google.rpc.more");
    sandbox.write("a.proto", relative(STATUS)).commit();
    let hash = sandbox.json("hash a.proto").result()["normalized"].clone();
    for name in ["Status", "rpc.Status", ".google.rpc.Status"] {
        sandbox.write("a.proto", relative(name)).run("diff git:HEAD . --exit-code").exits(0);
        assert_eq!(sandbox.json("hash a.proto").result()["normalized"], hash);
    }
}

#[test]
fn a_change_breaks_only_if_it_would_with_any_message_or_enum() {
    let base = "ext.v1.Base { optional int64 x";
    for (template, old, new, verdict, code) in [
        (FIELD, STATUS, "int32", "undecided", UNSEEN),
        (FIELD, "bytes", STATUS, "undecided", UNSEEN),
        (FIELD, STATUS, "M", "undecided", UNSEEN),
        (FIELD, STATUS, "double", "breaking", "protobuf/type-mismatch"),
        (FIELD, "repeated ext.v1.Kind", "ext.v1.Kind", "breaking", "protobuf/repeated-read-as-single"),
        (FIELD, "ext.v1.Kind", "repeated ext.v1.Kind", "compatible", "protobuf/cardinality-changed"),
        (
            "proto2 message M { $ ext.v1.Kind a = 1; }",
            "optional",
            "required",
            "breaking",
            "protobuf/required-field-missing",
        ),
        (
            "2023 $ message M { ext.v1.Base a = 1; }",
            "",
            "option features.message_encoding = DELIMITED;",
            "undecided",
            UNSEEN,
        ),
        (RPC, STATUS, "stream google.rpc.Status", "breaking", "protobuf/rpc-changed"),
        (EXTENSION, base, ".ext.v1.Base { optional int32 x", "breaking", "protobuf/value-out-of-range"),
    ] {
        let result = changed(template, old, new).json("check").result();
        assert_eq!((&result["verdict"], codes(&result)), (&json!(verdict), vec![code]), "{old} to {new}");
    }
}

#[test]
fn examples_leave_external_types_out() {
    let template = "proto3 message M { google.rpc.Status last = 1; $ }";
    let example =
        |old, new| findings(&changed(template, old, new).json("check").exits(1).result())[0]["example"].clone();
    assert_eq!(example("int64 n = 2;", "int32 n = 2;")["json"], json!({"n": "2147483648"}));
    assert_eq!(example("fixed32 n = 2;", "ext.v1.Kind n = 2;")["json"], json!({"n": 1}));
    assert_eq!(example("oneof o { ext.v1.Kind k = 2; }", "reserved 2;"), json!(null));
}

#[test]
fn a_name_that_fits_no_external_import_is_an_error() {
    let sandbox = project();
    sandbox.write("common/id.proto", "syntax = 'proto3'; package common; message Id {}");
    sandbox
        .write("hidden.proto", file("proto3 message Hidden {}"))
        .write("near.proto", file("proto3 import 'hidden.proto';"));
    let validate = |imports: &str, name: &str| {
        let body = format!("proto3 import 'near.proto'; {imports} message Money {{ {name} a = 1; }}");
        sandbox.write("a.proto", importing(&body)).json("validate a.proto").result()
    };
    let neighbour = "import 'p/far.proto';";
    for (imports, name) in [
        ("", "Gone"),
        ("", "common.Id"),
        ("", "google.protobuf.Timestamp"),
        ("", "google.api.HttpBody"),
        (neighbour, "Mony"),
        (neighbour, "strng"),
        (neighbour, "Hidden"),
        (neighbour, "Money.Inner"),
        ("import 'loose.proto';", "p.v2.Money"),
    ] {
        assert_eq!(codes(&validate(imports, name)), ["protobuf/unresolved-name"], "{name}");
    }
    for (imports, name) in [
        ("", "ext.v1.Base.Inner"),
        (neighbour, "Far"),
        ("import 'loose.proto';", "io.metrics.Family"),
        ("import 'gen-doc/options/all.proto';", "grpc.gen_doc.options.Info"),
        ("import 'google/protobuf/timestamp.proto';", "google.protobuf.Timestamp"),
    ] {
        assert_eq!(validate(imports, name)["verdict"], "valid", "{name}");
    }
}

#[test]
fn only_a_public_import_passes_external_names_on() {
    let sandbox = project();
    sandbox.write("a.proto", file("proto3 import 'b.proto'; message M { google.rpc.Status a = 1; }"));
    sandbox.write("b.proto", file("proto3 import public 'google/rpc/status.proto';")).run("validate").exits(0);
    sandbox.write("b.proto", file("proto3 import 'google/rpc/status.proto';")).run("validate").exits(1);
}

#[test]
fn a_deleted_type_does_not_pass_for_an_external_one() {
    let template = "proto3 import 'p/far.proto'; $ message M { Size a = 1; }";
    let result = changed(template, "enum Size { NONE = 0; }", "").json("check").exits(1).result();
    assert_eq!(codes(&result), [UNSEEN]);
}

#[test]
fn a_type_whose_import_is_dropped_does_not_pass_for_an_external_one() {
    let sandbox = project();
    let using = |import: &str| file(&format!("proto3 import '{import}'; message M {{ Size a = 1; }}"));
    sandbox.write("p/size.proto", file("proto3 message Size {}")).write("a.proto", using("p/size.proto")).commit();
    assert_eq!(
        codes(&sandbox.write("a.proto", using("p/far.proto")).json("check a.proto").exits(1).result()),
        [UNSEEN]
    );
}

#[test]
fn a_type_is_equal_by_name_if_only_one_version_holds_its_file() {
    let sandbox = project();
    let order = importing("proto3 message M { repeated ext.v1.Kind a = 1; }");
    let kind = "syntax = 'proto3'; package ext.v1; enum Kind { NONE = 0; }";
    for folder in ["with", "without"] {
        sandbox.write(&format!("{folder}/schemactl.toml"), PROJECT).write(&format!("{folder}/a.proto"), &order);
    }
    sandbox.write("with/ext/v1/base.proto", kind);
    sandbox.run("diff with/a.proto without/a.proto --exit-code").exits(0);
    sandbox.run("diff without/a.proto with/a.proto --exit-code").exits(0);
}

#[test]
fn external_options_are_compared_as_text() {
    let template = "proto3 message M { int32 a = 1 [(ext.v1.rules).range = { max: $ }]; }";
    changed(template, "5", "0x5").run("diff git:HEAD . --exit-code").exits(0);
    let sandbox = changed(template, "5", "6");
    sandbox.run("diff git:HEAD .").prints("option `(ext.v1.rules).range` changed from { max: 5 } to { max: 6 }");
    sandbox.run("canonicalize a.proto").exits(0).prints("[(.ext.v1.rules).range = { max: 6 }]");

    let own = "proto3 import 'google/protobuf/descriptor.proto'; \
               extend google.protobuf.FileOptions { ext.v1.Base base = 5000; } option ($).any = 1;";
    changed(own, "base", "p.base").run("validate").exits(0);
    changed(own, "base", "bass").run("validate").exits(1).prints("protobuf/unknown-option");
}

#[test]
fn commands_that_need_an_external_type_name_its_import() {
    let sandbox = project();
    let messages = "message Plain { int32 n = 1; } message Outer { Inner i = 1; } message Inner { ext.v1.Base b = 1; }";
    sandbox.write("a.proto", importing(&format!("proto3 {messages}")));
    for command in ["table a.proto --dialect postgres", "message sample --schema a.proto"] {
        sandbox.run(&format!("{command} --message Plain")).exits(0);
        sandbox.run(&format!("{command} --message Outer")).cannot_run("ext/v1/base.proto; name a folder that holds it");
    }
    sandbox.run("bundle a.proto").cannot_run("external import google/rpc/status.proto");
}

#[test]
fn a_file_with_an_old_error_is_still_compared() {
    for flaw in
        ["import 'gone.proto'; message N { Gone g = 1; }", "message N { Gone g = 1; }", "message N {} message N {}"]
    {
        let sandbox = Sandbox::repository();
        let flawed = |kind: &str| file(&format!("proto3 {flaw} message M {{ {kind} n = 1; }}"));
        sandbox.write("schemactl.toml", "existing-errors = 'warn'").write("a.proto", flawed("int32")).commit();
        sandbox.write("a.proto", format!("\n\n{}", flawed("int64"))).run("check").exits(0);
        sandbox.write("a.proto", flawed("string")).run("check").exits(1).prints("protobuf/type-mismatch");
    }
}

/// Whatever an external type turns out to be, a change that passes without its file must pass with it, and one that
/// breaks without it must break with it.
#[test]
fn verdicts_hold_for_any_declaration() {
    let types = ["ext.v1.A", ".ext.v1.A", "ext.v1.B", "int32", "bytes", "fixed64", "M"];
    let mut random = fastrand::Rng::with_seed(7);
    let sandbox = project();
    for version in ["old", "new"] {
        for index in 0..150 {
            let label = random.choice(["optional", "repeated", "required"]).unwrap();
            let text = format!("proto2 message M {{ {label} {} a = 1; }}", random.choice(types).unwrap());
            let text = importing(&text).replace("package p", &format!("package p{index}"));
            sandbox.write(&format!("project/{version}/{index}.proto"), text);
        }
    }
    sandbox.write("project/schemactl.toml", PROJECT);
    let verdicts = |flags: &str| sandbox.json(&format!("check project/new --against project/old {flags}")).verdicts();
    let unseen = verdicts("");
    assert!(
        ["compatible", "breaking", "undecided"].iter().all(|verdict| unseen.iter().any(|own| own.ends_with(verdict)))
    );
    for declarations in ["message A { optional int32 n = 1; } enum B { X = 1; }", "enum A { X = 1; } message B {}"] {
        sandbox.write("lib/ext/v1/base.proto", format!("package ext.v1; {declarations}"));
        for (index, (unseen, seen)) in unseen.iter().zip(verdicts("-I lib")).enumerate() {
            assert!(
                unseen.ends_with("undecided") || *unseen == seen,
                "result {index} is {unseen}, but {seen} with {declarations}"
            );
        }
    }
}
