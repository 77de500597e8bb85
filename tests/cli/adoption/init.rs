//! `init` gives a gate that passes as the repository stands, and then catches a break.

use super::{committed, object, proto, up_to};
use crate::sandbox::{Sandbox, record};
use serde_json::json;

/// Runs `init`, commits its file, and asserts that the check passes. Returns the file's text.
fn adopt(sandbox: &Sandbox) -> String {
    sandbox.run("init").exits(0).prints("the check passes");
    sandbox.commit();
    sandbox.run("check").exits(0);
    let text = std::fs::read_to_string(sandbox.path("schemactl.toml")).unwrap();
    for paragraph in text.split("\n\n") {
        assert!(paragraph.starts_with("# "), "this has no reason: {paragraph}");
    }
    text
}

#[test]
fn it_finds_versions_without_extensions_and_their_draft() {
    let meta = "http://iglucentral.com/schemas/com.snowplowanalytics.self-desc/schema/jsonschema/1-0-0#";
    let above = |minimum: u32| {
        let count = json!({"type": "number", "minimum": minimum, "exclusiveMinimum": true});
        json!({"$schema": meta, "type": "object", "properties": {"count": count}}).to_string()
    };
    let sandbox = committed(&[
        ("schemas/acme/click/jsonschema/1-0-0", &above(0)),
        ("schemas/acme/click/jsonschema/1-0-1", &above(1)),
        ("schemas/acme/job/avro/1-0-0", &record("Job", "")),
        ("LICENSE", "Permission is granted"),
        ("Makefile", "all:\n\ttrue"),
    ]);
    let text = adopt(&sandbox);
    assert!(text.contains("json-draft = \"4\"") && text.contains("schemas/{name}/jsonschema/{version}"), "{text}");
    assert_eq!(sandbox.json("check --deny-warnings").exits(0).results().len(), 3);
    sandbox.write("schemas/other/view/jsonschema/1-0-0", "{ broken").run("check").exits(1);
    sandbox.write("schemas/other/view/jsonschema/1-0-0", above(0)).run("check").exits(0);
    sandbox.write("schemas/other/view/jsonschema/1-0-1", above(5)).run("check").exits(1);
}

#[test]
fn it_finds_reference_prefixes_and_open_objects() {
    let user = |extra: &str| object(json!({"base": {"$ref": "file://base.json"}, extra: {"type": "string"}}));
    let sandbox = committed(&[("schemas/base.json", &up_to(8)), ("schemas/user.json", &user("a"))]);
    assert!(adopt(&sandbox).contains("[references]\n\"file://\" = \"schemas\""));
    sandbox.write("schemas/user.json", user("b")).run("check").exits(0);
    assert_eq!(sandbox.write("schemas/base.json", up_to(4)).json("check").verdict_of("schemas/user.json"), "breaking");
}

#[test]
fn it_lists_foreign_imports_but_not_a_lost_file_of_the_repository() {
    let imports = "import \"google/api/annotations.proto\"; import \"shop/gone.proto\"; message A {}";
    let sandbox = committed(&[("api/shop/a.proto", &proto("shop", imports))]);
    assert!(adopt(&sandbox).contains("external = [\"google/api/\"]\n"));
    sandbox.run("init --force").exits(0).prints("already there: 1 error");
}

#[test]
fn it_follows_buf_and_says_what_is_not_watched() {
    let config = "version: v1\nbuild:\n  excludes: [attic]\nbreaking:\n  ignore: [lab, attic]";
    let message = |package: &str, kind: &str| proto(package, &format!("message M {{ {kind} n = 1; }}"));
    let sandbox = committed(&[
        ("buf.yaml", config),
        ("attic/m.proto", "message {"),
        ("lab/m.proto", &message("lab", "int32")),
        ("shop/v1/m.proto", &message("shop.v1", "int32")),
    ]);
    assert!(!adopt(&sandbox).contains("\nversions"));
    sandbox
        .run("init --force")
        .prints("1 schema (attic/m.proto), since buf.yaml excludes")
        .prints("(lab/m.proto), since");
    assert_eq!(sandbox.json("init --force").result()["check"]["passes"], true);
    sandbox.write("lab/m.proto", message("lab", "string")).run("check --deny-warnings").exits(0);
    sandbox.write("shop/v1/m.proto", message("shop.v1", "string")).run("check").exits(1);
    sandbox.remove("shop/v1/m.proto").write("lab/moved.proto", message("shop.v1", "string")).run("check").exits(1);
}

#[test]
fn it_takes_lone_numbers_for_major_versions_only_where_they_have_broken() {
    for (second, is_major) in [(9, false), (4, true)] {
        let sandbox = committed(&[("s/click.v1.json", &up_to(8)), ("s/click.v2.json", &up_to(second))]);
        assert!(adopt(&sandbox).contains(&format!("\nlone-number-is-major = {is_major}")));
        sandbox.write("s/click.v3.json", up_to(1)).run("check").exits(i32::from(!is_major));
    }
}

#[test]
fn it_excludes_no_schema_for_being_invalid() {
    let sandbox =
        committed(&[("fixtures/bad.avsc", &record("Bad", "x:Gone")), ("fixtures/good.avsc", &record("Good", ""))]);
    assert!(!adopt(&sandbox).contains("\nexclude"));
    assert_eq!(sandbox.json("check").results().len(), 2);
}

#[test]
fn it_watches_schemas_of_any_name_and_no_other_file() {
    let files = [
        ("schemas/order", &*up_to(1)),
        ("schemas/vendor/created.avsc", &*record("Created", "")),
        ("x/com.acme.Order", &*record("Order", "")),
        ("x/user.schema", &*up_to(1)),
        ("x/page.tmpl", r#"{"$schema": "http://json-schema.org/draft-07/schema#", "type": {{ kind }}}"#),
    ];
    let sandbox = committed(&files);
    adopt(&sandbox);
    sandbox.write("schemas/README.md", "Our schemas.");
    let watched = sandbox.json("check").exits(0).columns("file");
    assert_eq!(watched, files[..4].iter().map(|(name, _)| *name).collect::<Vec<_>>());
}

#[test]
fn it_takes_no_deleted_file_for_a_dependency() {
    let user = ("api/a.proto", &*proto("shop", "import \"common/id.proto\"; message A {}"));
    let sandbox = committed(&[user, ("api/common/id.proto", &proto("common", ""))]);
    sandbox.remove("api/common/id.proto").commit();
    assert!(!adopt(&sandbox).contains("external"));
}

#[test]
fn its_patterns_take_no_unrelated_numbers() {
    let sandbox = committed(&[
        ("s/click/1.json", &up_to(1)),
        ("s/click/2.json", &up_to(2)),
        ("errors/400.json", &up_to(9)),
        ("errors/404.json", &up_to(8)),
        ("errors/409.json", &up_to(7)),
    ]);
    adopt(&sandbox);
    sandbox.write("errors/500.json", up_to(1)).run("check").exits(0);
    sandbox.write("s/click/3.json", up_to(1)).run("check").exits(1);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_stops_nothing() {
    let sandbox = committed(&[("a.avsc", &record("A", ""))]);
    std::os::unix::fs::symlink("gone.avsc", sandbox.path("link.avsc")).unwrap();
    sandbox.commit();
    adopt(&sandbox);
}

#[test]
fn it_watches_generated_schemas_and_not_their_templates() {
    let template = r#"{"$schema": "http://json-schema.org/draft-07/schema#", @COMMON@, "type": "object"}"#;
    for (text, watched) in [(template, 1), (&*up_to(1), 2)] {
        let sandbox = committed(&[("schemas/a.schema.json", &up_to(1)), ("templates/a.schema.json", text)]);
        adopt(&sandbox);
        assert_eq!(sandbox.json("check").results().len(), watched);
    }
}

#[test]
fn it_tells_own_uris_from_dependencies_and_from_mistakes() {
    let uris = ["/schemas/shared/id.json", "https://gone.example/x.json"].map(str::to_owned);
    let foreign = ["a", "b", "c"].map(|name| format!("https://units.example/si/{name}.json"));
    let properties: serde_json::Map<_, _> =
        uris.into_iter().chain(foreign).map(|uri| (uri.clone(), json!({"$ref": uri}))).collect();
    let sandbox = committed(&[
        ("schemas/order.json", &object(properties.into())),
        ("schemas/shared/id.json", &up_to(1)),
        ("a.thrift", "include \"fb303/fb303.thrift\"\nservice A extends fb303.Base {}"),
    ]);
    let text = adopt(&sandbox);
    assert!(text.contains(r#"external = ["fb303/", "https://units.example/si/"]"#), "{text}");
    assert!(text.contains(r#""/schemas/" = "schemas""#), "{text}");
    sandbox.run("init --force").prints("already there: 1 error");
}

#[test]
fn it_finds_the_class_path_of_idl_imports() {
    let id = |kind: &str| format!("namespace s; record Id {{ {kind} value; }}");
    let user = ("orders/avro/order.avdl", "namespace s; import idl \"id.avdl\"; record Order { Id id; }");
    let sandbox = committed(&[("common/avro/id.avdl", &id("int")), user]);
    assert!(adopt(&sandbox).contains(r#"import-paths = ["common/avro"]"#));
    assert_eq!(sandbox.write("common/avro/id.avdl", id("string")).json("check").verdict_of(user.0), "breaking");
}
