//! Users store these hashes. A change to any expected value here breaks them.

use super::file;
use crate::sandbox::{Sandbox, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const SAMPLES: [(&str, &str); 5] = [
    ("edition2023.proto", include_str!("samples/edition2023.proto")),
    ("edition2024.proto", include_str!("samples/edition2024.proto")),
    ("legacy.proto", include_str!("samples/legacy.proto")),
    ("modern.proto", include_str!("samples/modern.proto")),
    ("options.proto", include_str!("samples/options.proto")),
];

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in SAMPLES {
        sandbox.write(name, text);
    }
    sandbox
}

#[test]
fn forms_are_pinned() {
    let sandbox = with_samples();
    let form = |name: &str, form: &str| sandbox.run(&format!("canonicalize {name} --form {form}")).exits(0).stdout;
    assert_eq!(form("legacy.proto", "normalized"), include_str!("samples/legacy.normalized.txt"));
    assert_eq!(form("modern.proto", "canonical"), include_str!("samples/modern.canonical.txt"));
    let hashes = sandbox.json("hash edition2023.proto").result();
    assert_eq!(
        text(&hashes["normalized"]),
        hex::encode(Sha256::digest(form("edition2023.proto", "normalized").trim_end()))
    );
    assert_eq!(hashes["canonical"], "b314e2c355aab815e8cd739a481d14ac5d825aae88c25bf0dde00325656c6744");
    sandbox.run("canonicalize legacy.proto --form parsing").cannot_run("only Avro");
}

#[test]
fn a_form_is_valid_stable_and_compatible_with_its_source() {
    for (name, _) in SAMPLES {
        for form in ["normalized", "canonical"] {
            let sandbox = with_samples();
            let printed = sandbox.run(&format!("canonicalize {name} --form {form}")).exits(0).stdout;
            sandbox.write("form.proto", &printed);
            assert_eq!(sandbox.run(&format!("canonicalize form.proto --form {form}")).exits(0).stdout, printed);
            sandbox.run(&format!("check form.proto --against {name} --compat full")).exits(0);
            assert!(form == "canonical" || sandbox.run(&format!("diff {name} form.proto")).stdout.is_empty(), "{name}");
        }
    }
}

#[test]
fn message_order_counts_for_identity_only() {
    let sandbox = Sandbox::new();
    sandbox.write("a.proto", file("proto3 message A { int32 x = 1; int32 y = 2; } message B {}"));
    sandbox.write("b.proto", file("proto3 message B {} message A { int32 y = 2; int32 x = 1; }"));
    let hashes = sandbox.json("hash").results();
    assert!(hashes[0]["normalized"] != hashes[1]["normalized"] && hashes[0]["canonical"] == hashes[1]["canonical"]);
    assert!(sandbox.run("canonicalize b.proto").stderr.contains("sorting changed the layout"));
    assert_eq!(sandbox.run("canonicalize a.proto").stderr, "");
}

#[test]
fn reservations_are_sorted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.proto", file("proto3 message M { reserved 3, 1; reserved 'b', 'a'; }"));
    let run = sandbox.run("canonicalize a.proto --form normalized");
    run.prints("reserved 1;\n  reserved 3;\n  reserved \"a\";\n  reserved \"b\";");
}

#[test]
fn a_message_in_a_package_has_a_table() {
    let sandbox = Sandbox::new();
    sandbox.write("a.proto", file("proto3 message M { int32 cents = 1; }"));
    sandbox.run("table a.proto --dialect postgres").exits(0).prints("cents");
}

/// Both files are protoc's output for `legacy.proto`: a set with its imports, and the one descriptor.
#[test]
fn a_compiled_descriptor_is_the_same_schema_as_its_text() {
    let sandbox = with_samples();
    sandbox.write("one.txt", include_str!("samples/legacy.base64.txt"));
    sandbox.write(
        "apart/set.binpb",
        BASE64_STANDARD.decode(include_str!("samples/legacy-set.base64.txt").replace('\n', "")).unwrap(),
    );
    let form = |name: &str| sandbox.run(&format!("canonicalize {name} --form normalized")).exits(0).stdout;
    assert_eq!(form("one.txt"), form("legacy.proto"));
    assert_eq!(form("apart/set.binpb"), form("legacy.proto"));
    sandbox.write("legacy.proto", SAMPLES[2].1.replace("int64 id", "int32 id"));
    sandbox.run("check legacy.proto --against apart/set.binpb").exits(1).prints("protobuf/value-out-of-range");
}

#[test]
fn a_set_of_unrelated_files_is_refused() {
    let set = b"\x0a\x09\x0a\x07a.proto\x0a\x09\x0a\x07b.proto";
    Sandbox::new().write("set.binpb", set).run("validate set.binpb").cannot_run("several schemas (a.proto, b.proto)");
}
