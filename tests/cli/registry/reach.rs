//! What a push or a check touches beside the files that it was given.

use super::Backend;

/// Returns a record from `name: type` pairs.
fn record(name: &str, fields: &[(&str, &str)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, kind)| serde_json::json!({"name": name, "type": kind})).collect();
    serde_json::json!({"type": "record", "name": name, "fields": fields}).to_string()
}

/// Returns a back end in which `O` uses `M` and `N`.
fn shop() -> Backend {
    let backend = Backend::local();
    backend.files.write("m.avsc", record("M", &[("x", "int")])).write("n.avsc", record("N", &[("x", "int")]));
    backend.push("o.avsc", record("O", &[("m", "M"), ("n", "N")]), "").exits(0);
    backend
}

#[test]
fn a_dependant_brings_no_other_edit_with_it() {
    let backend = shop();
    backend.files.write("n.avsc", record("N", &[("x", "long")]));
    let run = backend.push("m.avsc", record("M", &[("x", "long")]), "").exits(0);
    assert_eq!(run.plan(), ["created M 2"]);
    assert!(run.stderr.contains("o.avsc keeps its earlier references"));
}

#[test]
fn a_reformatted_dependant_still_follows() {
    let backend = shop();
    backend.run("rule set compatibility full --subject O").exits(0);
    backend.files.write("o.avsc", record("O", &[("m", "M"), ("n", "N")]).replace(',', ",\r\n"));
    for flags in ["", "--subject M"] {
        assert!(
            backend
                .push("m.avsc", record("M", &[("x", "long")]), flags)
                .exits(1)
                .plan()
                .contains(&"refused O -".into())
        );
    }
}

#[test]
fn check_foresees_a_refused_reference_and_a_namesake() {
    let backend = shop();
    backend.run("rule set compatibility none --subject O").exits(0);
    backend.files.write("m.avsc", record("M", &[("x", "string")]));
    assert_eq!(backend.json("check o.avsc").exits(1).verdicts(), ["o.avsc compatible", "m.avsc breaking"]);
    backend.files.write("two/a.avsc", record("A", &[])).write("two/b.avsc", record("A", &[("x", "int")]));
    backend.run("check two").exits(1).prints("registry/duplicate-subject");
}

#[test]
fn a_new_import_path_does_not_escape_the_gate() {
    let backend = Backend::local();
    let message = |kind: &str| format!("syntax = 'proto3'; package shop; message M {{ {kind} x = 1; }}");
    assert_eq!(backend.push("common/m.proto", message("int32"), "").plan(), ["created m.proto 1"]);
    backend.files.write("o.proto", "syntax = 'proto3'; import 'common/m.proto'; message O { shop.M m = 1; }");
    backend.push("common/m.proto", message("string"), "").exits(1);
    backend.run("check").exits(1).prints("m.proto@1");
}

#[test]
fn references_with_one_file_name_use_the_subjects_they_were_given() {
    let backend = Backend::local();
    backend.push("a/common.json", r#"{"type": "string"}"#, "--subject ca").exits(0);
    backend.push("b/common.json", r#"{"type": "integer"}"#, "--subject cb").exits(0);
    let root = r#"{"anyOf": [{"$ref": "a/common.json"}, {"$ref": "b/common.json"}]}"#;
    assert_eq!(backend.push("root.json", root, "").plan(), ["unchanged ca 1", "unchanged cb 1", "created root 1"]);
}

#[test]
fn a_subject_cannot_look_like_a_version_and_diff_wants_one_that_exists() {
    let backend = shop();
    backend.run("push n.avsc --subject M@1").exits(2);
    backend.run("diff registry:Mm m.avsc").refuses("has no subject Mm");
}

#[test]
fn pull_parts_rival_declarations_and_shortens_long_names() {
    let backend = shop();
    let subject = "A".repeat(300);
    backend.push("elsewhere/m.avsc", record("M", &[("y", "string")]), &format!("--subject {subject}")).exits(0);
    let files = backend.json("pull --to out").exits(0).columns("file");
    assert_eq!(files.iter().filter(|file| file.matches('/').count() == 1).count(), 3, "{files:?}");
    backend.run("lookup out/O.avsc").exits(0);
}

#[test]
fn each_part_of_a_scope_keeps_subjects_apart() {
    let backend = shop();
    for scope in ["--cluster c", "--tenant t", "--group g"] {
        assert_eq!(backend.push("m.avsc", record("M", &[("x", "string")]), scope).plan(), ["created M 1"]);
        assert_eq!(backend.json(&format!("list {scope}")).columns("subject"), ["M"]);
    }
}
