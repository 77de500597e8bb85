//! What the local store does beyond the contract.

use super::Backend;
use crate::sandbox::{Run, codes, record};
use serde_json::json;

fn count(backend: &Backend, table: &str) -> i64 {
    let db = rusqlite::Connection::open(backend.files.path(&backend.location)).unwrap();
    db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn content_is_stored_once_and_an_id_is_for_ever() {
    let backend = Backend::local();
    let (plain, spaced) = (record("R", ""), record("R", "") + "\n");
    for (content, flags) in [(&plain, "--subject a"), (&plain, "--subject b --tenant other"), (&spaced, "--subject c")]
    {
        assert_eq!(backend.push("r.avsc", content, flags).columns("action id"), ["created 1"]);
    }
    assert_eq!((count(&backend, "contents"), backend.run("get c").stdout), (2, spaced));
    assert_eq!(backend.json("list").columns("subject"), ["a", "c"]);
    for line in ["delete a", "delete b --tenant other", "delete c"] {
        backend.run(&format!("{line} --permanent --yes")).exits(0);
    }
    assert_eq!(backend.json("gc").results().len(), 2);
    assert_eq!(backend.push("r.avsc", record("S", ""), "--subject a").columns("version id"), ["2 2"]);
    assert_eq!(backend.push("r.avsc", plain, "--subject c").columns("id"), ["1"]);
}

#[test]
fn bytes_come_back_in_any_encoding() {
    let backend = Backend::local();
    let bytes: Vec<u8> = format!("\u{feff}{}", record("R", "")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    backend.push("r.avsc", &bytes, "").exits(0);
    assert_eq!(
        backend.files.command("get R --registry store/registry.db --color always").output().unwrap().stdout,
        bytes
    );
}

#[test]
fn subjects_have_descriptions_and_labels() {
    let backend = Backend::local();
    backend.push("a.avsc", record("A", ""), "--label team=sales --label pii=yes --description Orders").exits(0);
    backend.push("b.avsc", record("B", ""), "--label team=ops").exits(0);
    let listed = |flags: &str| backend.json(&format!("list {flags}")).columns("subject").join(" ");
    assert_eq!(
        [listed("--label team"), listed("--label team=ops"), listed("--search ORDER"), listed("--type json")],
        ["A B", "B", "A", ""]
    );
    assert_eq!(backend.json("push a.avsc --label pii=").plan(), ["unchanged A 1"]);
    assert_eq!(backend.json("list").result()["labels"], json!({"team": "sales"}));
}

#[test]
fn lookup_finds_by_meaning_or_says_what_differs() {
    let backend = Backend::local();
    backend.push("r.avsc", record("R", "a:int b:int"), "--topic r").exits(0);
    backend.push("r.avsc", record("R", "a:int b:int c:int=0 d:int=0"), "--topic r").exits(0);
    backend
        .files
        .write("same.avsc", record("R", "a:int b:int").replace('\n', ""))
        .write("turned.avsc", record("R", "b:int a:int"));
    assert_eq!(
        backend.json("lookup same.avsc").exits(0).columns("subject version id state layout_differs"),
        ["r-value 1 1 enabled false"]
    );
    backend.run("lookup turned.avsc").exits(1).prints("fields reordered");
    backend.run("lookup turned.avsc --canonical").exits(0).prints("its layout differs");
    backend.files.write("hint.avsc", record("R", "a:int b:int").replacen("\"int\"", "\"int\", \"doc\": \"New\"", 1));
    backend.run("lookup hint.avsc").exits(1).prints("the nearest is r-value@1").prints("R.a: doc added");
    assert!(backend.json("lookup hint.avsc").results().is_empty());
}

#[test]
fn a_draft_stands_apart_until_it_is_published() {
    let backend = Backend::local();
    backend.push("r.avsc", record("R", ""), "").exits(0);
    assert_eq!(
        backend.push("r.avsc", record("R", "x:int"), "--draft").columns("action version state id"),
        ["created 2 draft -"]
    );
    assert_eq!(backend.json("push r.avsc --draft").plan(), ["unchanged R 2"]);
    backend.run("lookup r.avsc").exits(1);
    assert_eq!(backend.run("get R").stdout, record("R", ""));
    backend.run("check r.avsc").exits(1);
    backend.run("state R@2 enabled").exits(1).prints("avro/field-without-default");
    backend.run("state R@2 deprecated").refuses("is a draft");

    assert_eq!(backend.push("r.avsc", record("R", "x:int=0"), "--draft").plan(), ["created R 2"]);
    backend.push("r.avsc", record("R", "x:int=0"), "--draft --subject other").exits(0);
    assert_eq!((count(&backend, "contents"), backend.json("gc").results().len()), (4, 1));
    assert_eq!(backend.push("r.avsc", record("R", "y:int=0"), "").plan(), ["created R 3"]);
    assert_eq!(backend.json("state R@2 enabled").exits(0).columns("version state id"), ["2 enabled 3"]);
    assert_eq!(backend.json("get R").columns("version previous_state"), ["2 draft"]);
}

#[test]
fn a_draft_is_published_after_the_drafts_that_it_uses() {
    let backend = Backend::local();
    backend.files.write("money.avsc", record("Money", ""));
    assert_eq!(
        backend.push("order.avsc", record("Order", "total:Money"), "--draft").columns("state"),
        ["draft", "draft"]
    );
    assert_eq!(codes(&backend.json("state Order@1 enabled").exits(1).result()), ["registry/reference-missing"]);
    backend.run("state Money@1 enabled").exits(0);
    backend.run("state Order@1 enabled").exits(0);
    assert_eq!(backend.json("push").columns("action"), ["unchanged", "unchanged"]);
}

#[test]
fn a_deprecated_version_warns_and_a_disabled_one_is_passed_over() {
    let backend = Backend::local();
    backend.push("r.avsc", record("R", ""), "").exits(0);
    backend.push("r.avsc", record("R", "x:int=0"), "").exits(0);
    backend.run("state R@2 deprecated").exits(0);
    assert_eq!(backend.run("get R").exits(0).stderr, "warning: R@2 is deprecated\n");
    backend.push("r.avsc", record("R", "x:string=\"\""), "").exits(1);
    assert_eq!(backend.json("state R@latest disabled").columns("state previous_state"), ["disabled deprecated"]);
    assert_eq!(backend.json("get R").columns("version"), ["1"]);
    assert_eq!(backend.json("push r.avsc").plan(), ["created R 3"]);
}

#[test]
fn the_nearest_layer_decides_and_none_is_a_value() {
    let backend = Backend::local();
    let effective = || backend.json("rule get compatibility --group g --subject R").columns("value layer").remove(0);
    assert_eq!(
        backend.json("rule get").columns("rule value"),
        ["validity full", "compatibility backward", "integrity full"]
    );
    for (line, expected) in [
        ("set compatibility FULL_TRANSITIVE", "full-transitive global"),
        ("set compatibility forward --group g", "forward group"),
        ("set compatibility none --group g --subject R", "none subject"),
        ("set compatibility full --subject R", "none subject"),
        ("unset compatibility --group g --subject R", "forward group"),
        ("unset compatibility --group g", "full-transitive global"),
    ] {
        backend.run(&format!("rule {line}")).exits(0);
        assert_eq!(effective(), expected);
    }
    backend.run("rule set compatibility sideways").cannot_run("one of none, backward");

    for fields in ["", "x:int=0"] {
        backend.push("r.avsc", record("R", fields), "--group g").exits(0);
    }
    backend.push("r.avsc", record("R", "x:int"), "--group g").exits(1).prints("registry:R@1");
    backend.run("check --group g").exits(1).prints("(full-transitive)");
    backend.run("check --group g --compat backward").exits(0);
}

#[test]
fn validity_and_integrity_can_be_relaxed() {
    let backend = Backend::local();
    let (bad_default, dangling) = (record("A", "x:int=null"), record("B", "x:Nope"));
    backend.push("a.avsc", &bad_default, "").exits(1);
    backend.run("rule set validity syntax").exits(0);
    backend.run("push a.avsc").exits(0).prints("hashes are its content hash");
    assert!(codes(&backend.push("b.avsc", dangling, "").exits(1).result()).contains(&"registry/reference-missing"));
    backend.push("c.avsc", "{{{", "").exits(1);
    backend.run("rule set validity none").exits(0);
    assert_eq!(backend.json("push c.avsc").columns("action subject unparsed"), ["created c true"]);
    backend.run("lookup c.avsc").exits(0);
    assert!(codes(&backend.push("c.avsc", "[[[", "").exits(1).result()).contains(&"source/not-comparable"));

    backend.files.write("x/x.avsc", record("X", "y:Y")).write("x/y.avsc", record("Y", "x:X"));
    backend.files.write("v/1.avsc", record("V", "")).write("v/2.avsc", record("V", "x:int=0"));
    backend.run("check x").exits(1).prints("registry/reference-cycle");
    backend.run("push x").exits(1).prints("registry/reference-cycle");
    backend.run("push v").exits(1).prints("registry/duplicate-subject");
    backend.run("rule set integrity references-exist").exits(0);
    assert_eq!(backend.json("push x v").plan(), ["created Y 1", "created X 1", "created V 1", "created V 2"]);
    backend.run("pull X --to out").exits(0);
    backend.files.run("validate out").exits(0);
}

#[test]
fn deletion_is_soft_guarded_and_logged() {
    let backend = Backend::local();
    backend.files.write("money.avsc", record("Money", ""));
    for fields in ["total:Money", "total:Money a:int=0"] {
        backend.push("order.avsc", record("Order", fields), "").exits(0);
    }
    backend.run("delete Money").refuses("referenced by Order@1, Order@2");
    backend.run("state Order@2 deprecated").exits(0);
    backend.run("delete Order@1").exits(0);
    assert_eq!(backend.json("delete Order").columns("version state"), ["2 deleted"]);
    backend.run("get Order").refuses("schemactl restore Order");
    assert_eq!((backend.json("list").results().len(), backend.json("list --deleted").results().len()), (1, 2));
    backend.run("delete Money --permanent --yes").refuses("referenced by");
    backend.run("delete Money").exits(0);
    assert!(backend.json("gc").results().is_empty());
    backend.run("restore Order").refuses("restore that first");
    backend.run("restore Money").exits(0);
    assert_eq!(backend.json("restore Order").columns("version state"), ["2 deprecated"]);

    backend.run("delete Order@1 --permanent").cannot_run("--yes");
    Run::of(
        backend.files.command("delete Order@1 --permanent -y --registry store/registry.db").env("SCHEMACTL_USER", "ci"),
    )
    .exits(0);
    backend.run("restore Order@1").refuses("no deleted Order@1");
    for (line, left) in [("gc --dry-run", 3), ("gc", 2)] {
        assert_eq!((backend.json(line).results().len(), count(&backend, "contents")), (1, left));
    }
    let expected = ["purged 1", "restored 2", "deleted 2", "deleted 1", "deprecated 2", "created 2", "created 1"];
    assert_eq!(backend.json("log Order").columns("action version"), expected);
    assert_eq!(backend.json("log -n 2").columns("action actor")[1], "purged ci");
}

#[test]
fn versions_that_need_one_path_are_pulled_apart() {
    let backend = Backend::local();
    backend.files.write("money.avsc", record("Money", ""));
    backend.push("order.avsc", record("Order", "total:Money"), "").exits(0);
    backend.push("money.avsc", record("Money", "cents:int=0"), "").exits(0);
    backend.run("pull Order@2 Order@1 --to out").exits(0);
    assert_eq!(backend.json("lookup out/Order@1/Order.avsc").columns("version"), ["1"]);
}

#[cfg(unix)]
#[test]
fn pull_follows_no_link_and_no_reference_out_of_the_target() {
    let backend = Backend::local();
    backend.files.write("item.json", "{\"type\": \"string\"}").write("elsewhere/keep", "");
    backend.push("a/b/c/cart.json", r#"{"type": "array", "items": {"$ref": "../../../item.json"}}"#, "").exits(0);
    assert_eq!(backend.json("pull cart --to out").columns("file"), ["out/cart/cart/cart/cart.json", "out/item.json"]);
    std::fs::create_dir(backend.files.path("linked")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", backend.files.path("linked/cart")).unwrap();
    backend.run("pull cart --to linked --force").cannot_run("is a link");
}

#[test]
fn the_flag_wins_over_the_environment_and_that_over_the_data_folder() {
    let files = Backend::local().files;
    files.write("r.avsc", record("R", ""));
    Run::of(files.command("push --registry flag.db").env("SCHEMACTL_REGISTRY", "variable.db")).exits(0);
    assert!(files.path("flag.db").exists() && !files.path("variable.db").exists());
    Run::of(files.command("push").env("SCHEMACTL_REGISTRY", "variable.db"))
        .exits(0)
        .prints("for variable.db: 1 created");
    if cfg!(unix) {
        files.run("push").exits(0).prints("schemactl/registry.db: 1 created");
    }
}

#[test]
fn a_version_that_comes_back_warns_of_later_ones_that_break_it() {
    for (away, back) in [("delete R@2", "restore R"), ("state R@2 disabled", "state R@2 enabled")] {
        for (later, warns) in [("a:string=\"\"", true), ("a:long=0", false)] {
            let backend = Backend::local();
            backend.push("r.avsc", record("R", ""), "").exits(0);
            backend.push("r.avsc", record("R", "a:int=0"), "").exits(0);
            backend.run(away).exits(0);
            backend.push("r.avsc", record("R", later), "").exits(0);
            let warning = backend.run(back).exits(0).stderr;
            assert_eq!(warning.contains("`schemactl diff registry:R@2 registry:R@3`"), warns, "{warning}");
            assert_eq!(warning.is_empty(), !warns);
        }
    }
}

#[test]
fn a_miss_says_when_the_store_does_not_exist() {
    let backend = Backend::local();
    for line in ["get R", "get --id 1", "pull --to out"] {
        backend.run(line).refuses("that store does not exist");
    }
    backend.push("s.avsc", record("S", ""), "").exits(0);
    assert!(!backend.run("get R").exits(1).stderr.contains("does not exist"));
}
