//! `[references]`, which maps URI prefixes to folders.

use super::{committed, object, up_to};
use crate::sandbox::Sandbox;
use serde_json::json;

fn referring(uri: &str) -> String {
    object(json!({"base": {"$ref": format!("{uri}#/properties/target")}}))
}

#[test]
fn a_mapped_uri_is_followed_in_each_version_and_by_a_hook() {
    let uris = [
        ("file://", "file://base.json"),
        ("https://example.com/s", "https://example.com/s/base.json"),
        ("urn:acme:", "urn:acme:base.json"),
    ];
    for (prefix, uri) in uris {
        let settings = format!("[references]\n'{prefix}' = 'shared'");
        let sandbox =
            committed(&[("schemactl.toml", &settings), ("shared/base.json", &up_to(8)), ("a.json", &referring(uri))]);
        sandbox.run("validate").exits(0);
        sandbox.write("shared/base.json", up_to(4)).git("add --all");
        for line in ["check", "check --staged", "check shared/base.json", "check a.json"] {
            assert_eq!(sandbox.json(line).exits(1).verdict_of("a.json"), "breaking", "{uri}: {line}");
        }
    }
}

#[test]
fn a_folder_as_the_baseline_has_its_own_targets() {
    for (prefix, folder) in [("x://", "new"), ("x://", ".")] {
        let uri = if folder == "." { "x://new/base.json" } else { "x://base.json" };
        let sandbox = Sandbox::new();
        sandbox.write("schemactl.toml", format!("[references]\n'{prefix}' = '{folder}'"));
        for (version, length) in [("old", 8), ("new", 4)] {
            sandbox
                .write(&format!("{version}/base.json"), up_to(length))
                .write(&format!("{version}/a.json"), referring(uri));
        }
        assert_eq!(sandbox.json("check new --against old").verdict_of("new/a.json"), "breaking", "{folder}");
        assert_eq!(sandbox.json("check new/a.json --against old/a.json").verdict_of("new/a.json"), "breaking");
    }
}

#[test]
fn a_revision_goes_by_its_own_mapping() {
    let settings = |folder: &str| format!("[references]\n'x://' = '{folder}'");
    let user = referring("x://base.json");
    let sandbox = committed(&[
        ("schemactl.toml", &settings("one")),
        ("one/base.json", &up_to(8)),
        ("two/base.json", &up_to(4)),
        ("a.json", &user),
    ]);
    sandbox.write("schemactl.toml", settings("two")).git("add --all");
    for line in ["check", "check --staged"] {
        assert_eq!(sandbox.json(line).exits(1).verdict_of("a.json"), "breaking", "{line}");
    }
}

#[test]
fn a_uri_never_leads_out_of_its_folder() {
    let settings = ("schemactl.toml", "[references]\n'x://host/' = 'shared'");
    let sandbox = committed(&[settings, ("shared/keep.json", &up_to(1)), ("base.json", &up_to(8))]);
    sandbox.write("a.json", referring("x://host/%2E%2E/base.json")).run("validate a.json").exits(1);
    sandbox.write("schemactl.toml", "[references]\n'x://' = 'nowhere'").run("check").cannot_run("no folder nowhere");
    sandbox.write("schemactl.toml", "references = 'shared'").run("check").cannot_run("schemactl.toml:1:14");
}

#[test]
fn pulled_files_find_each_other_by_their_uris() {
    let settings = ("schemactl.toml", "[references]\n'file://' = 'shared'");
    let sandbox =
        committed(&[settings, ("shared/base.v1.json", &up_to(8)), ("a.json", &referring("file://base.v1.json"))]);
    sandbox.run("push --registry r.db").exits(0);
    let pull = format!("pull --registry {} --to .", sandbox.path("r.db").display());

    let other = Sandbox::repository();
    other.run(&pull).exits(0);
    other.run("validate").exits(0);
    other.commit();
    other.write("base.json", up_to(4)).git("add --all");
    assert_eq!(other.json("check --staged").verdict_of("a.json"), "breaking");

    let configured = committed(&[("schemactl.toml", "compat = 'full'")]);
    assert!(configured.run(&pull).exits(0).stderr.contains("needs these under [references]"));
}
