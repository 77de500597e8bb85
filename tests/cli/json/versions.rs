//! Files with a `$schema` of their own, kept as one file for each version.

use super::schema;
use crate::sandbox::{Sandbox, codes};
use serde_json::json;

const IGLU: &str = "http://iglucentral.com/schemas/com.snowplowanalytics.self-desc/schema/jsonschema/1-0-0#";

fn click(version: &str, length: u32) -> String {
    schema(&format!(
        "'$schema': '{IGLU}', 'id': 'https://example.com/click/{version}', 'title': 'Click {version}', \
         'self': {{'name': 'click', 'version': '{version}'}}, 'type': 'string', 'maxLength': {length}"
    ))
}

#[test]
fn what_only_restates_the_version_is_no_change() {
    let sandbox = Sandbox::new();
    sandbox.write("click/1-0-0", click("1-0-0", 8)).write("click/1-0-1", click("1-0-1", 8));
    assert_eq!(sandbox.run("diff click/1-0-0 click/1-0-1 --exit-code --json-draft 4").exits(0).stdout, "");
    sandbox.write("click/1-0-1", click("1-0-1", 8).replace("Click 1-0-1", "Click 1-0-7"));
    sandbox.run("diff click/1-0-0 click/1-0-1 --json-draft 4").prints("`title` changed");
    sandbox.write("click/1-0-1", click("1-0-1", 4));
    let result = sandbox.json("check click/1-0-1 --against click/1-0-0 --json-draft 4").result();
    assert_eq!(codes(&result), ["json/bound-tightened"]);
}

#[test]
fn the_option_names_the_draft_of_files_that_name_an_unknown_one() {
    for (header, flags, verdict) in [
        ("", "", "breaking"),
        ("", "--json-draft 4", "breaking"),
        ("'$schema': 'urn:own', ", "", "breaking"),
        ("'$schema': 'urn:own', ", "--json-draft 4", "compatible"),
        ("'$schema': 'urn:own', ", "--json-draft 6", "breaking"),
        ("7 ", "--json-draft 4", "breaking"),
    ] {
        // Draft 4 has no `const`.
        let [old, new] = [1, 2].map(|value| format!("{header}'const': {value}"));
        assert_eq!(super::check(&old, &new, &format!("--type json {flags}"))["verdict"], verdict, "{header} {flags}");
    }
}

#[test]
fn the_project_key_applies_to_referenced_files_and_changes_no_hash() {
    let sandbox = Sandbox::repository();
    let size = |kind: &str| {
        let definitions = format!("'definitions': {{'n': {{'id': '#n', 'type': '{kind}'}}}}");
        schema(&format!("'$schema': 'urn:own', 'items': {{'$ref': '#n'}}, {definitions}"))
    };
    sandbox
        .write("a.json", schema("7 'properties': {'size': {'$ref': 'size.json'}}"))
        .write("size.json", size("number"));
    sandbox.write("click.json", click("1-0-0", 8));
    let hashes = sandbox.json("hash click.json").exits(0).result();
    sandbox.write("schemactl.toml", "json-draft = '4'").commit();
    assert_eq!(sandbox.json("hash click.json").result(), hashes);
    let results = sandbox.write("size.json", size("integer")).json("check a.json").exits(1).results();
    assert_eq!(results[0]["findings"][0]["example"]["json"], json!({"size": [0.5]}));
}

#[test]
fn two_files_may_state_the_same_id() {
    let sandbox = Sandbox::new();
    let file = |more: &str, kind: &str| {
        schema(&format!(
            "7 '$id': 'https://example.com/click', 'definitions': {{'n': {{'type': '{kind}'}}}}, \
             'required': ['n'], 'properties': {{'n': {{'$ref': 'click#/definitions/n'}}{more}}}"
        ))
    };
    for (version, kind) in [("old", "number"), ("new", "integer")] {
        sandbox.write(&format!("{version}/2.json"), file(", 'earlier': {'$ref': '1.json'}", "null"));
        sandbox.write(&format!("{version}/1.json"), file("", kind));
    }
    let result = sandbox.json("check new/2.json --against old/2.json").result();
    assert_eq!(result["findings"][0]["example"]["json"], json!({"earlier": {"n": 0.5}, "n": null}));
}
