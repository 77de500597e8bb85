use super::{avro, migrate, object, proto};
use crate::sandbox::{Sandbox, record};
use serde_json::{Value, json};

#[test]
fn only_a_wider_type_is_run() {
    let decimal =
        |precision, scale| json!({"type": "bytes", "logicalType": "decimal", "precision": precision, "scale": scale});
    let time = |name: &str| json!({"type": "long", "logicalType": name});
    for (old, new, is_run) in [
        (json!("int"), json!("long"), true),
        (json!("long"), json!("int"), false),
        (json!("int"), json!("double"), true),
        (json!("long"), json!("double"), false),
        (json!("int"), decimal(10, 0), true),
        (json!("int"), decimal(10, 1), false),
        (decimal(5, 2), decimal(6, 3), true),
        (decimal(5, 2), decimal(5, 3), false),
        (decimal(5, 2), decimal(9, 1), false),
        (time("timestamp-millis"), time("timestamp-micros"), true),
        (time("timestamp-micros"), time("timestamp-millis"), false),
        (json!("int"), json!(["null", "int"]), true),
        (json!(["null", "int"]), json!("int"), false),
    ] {
        for dialect in ["postgres", "mysql", "clickhouse"] {
            let [old, new] = [&old, &new].map(|kind| avro(json!([{"name": "a", "type": kind}])));
            let run = migrate(&old, &new, dialect);
            assert!(run.stdout.starts_with(if is_run { "ALTER" } else { "-- ALTER" }), "{old:?} {new:?} {run:?}");
            assert_eq!(run.stderr.is_empty(), is_run);
        }
    }
}

#[test]
fn a_number_or_an_alias_makes_a_rename() {
    let (old, new) = (proto("int32 a = 1; int32 b = 2;"), proto("int32 b = 1; int32 a = 2;"));
    assert_eq!(
        migrate(&old, &new, "mysql").stdout,
        "ALTER TABLE `t` RENAME COLUMN `b` TO `old1_b`;
ALTER TABLE `t` RENAME COLUMN `a` TO `b`;
ALTER TABLE `t` RENAME COLUMN `old1_b` TO `a`;\n"
    );
    let old = avro(json!([{"name": "a", "type": "int"}]));
    let new = avro(json!([{"name": "b", "type": "int", "aliases": ["a"]}]));
    assert_eq!(migrate(&old, &new, "postgres").stdout, "ALTER TABLE \"t\" RENAME COLUMN \"a\" TO \"b\";\n");
    let run = migrate(&old, &new, "hive").prints("ADD COLUMNS (`b` int);\n-- ALTER TABLE `t` REPLACE COLUMNS");
    assert!(run.stderr.contains("earlier data stays under the old name"));
}

#[test]
fn a_rename_within_a_tuple_is_held_back() {
    let [old, new] = ["a", "b"].map(|name| proto(&format!("message N {{ int32 {name} = 1; }} N n = 1;")));
    assert!(migrate(&old, &new, "clickhouse").stdout.starts_with("-- ALTER"));
    let run = migrate(&old, &new, "postgres");
    assert!(run.stdout.is_empty() && run.stderr.contains("`n.a` is now `n.b`"), "{run:?}");
}

#[test]
fn two_types_that_share_a_column_type_get_a_warning() {
    let time = |name: &str| json!({"type": "long", "logicalType": name});
    let nested = |kind: &str| json!({"type": "record", "name": "N", "fields": [{"name": "b", "type": kind}]});
    let (local, instant) = (time("local-timestamp-millis"), time("timestamp-millis"));
    for (old, new, dialects, warning) in [
        (local, instant, "mysql hive clickhouse elasticsearch", "`a` was a local timestamp"),
        (json!("bytes"), json!("string"), "clickhouse", "`a` was bytes and is now text"),
        (nested("string"), nested("int"), "postgres mysql", "`a.b` was text and is now an integer"),
        (nested("int"), nested("long"), "postgres clickhouse", ""),
    ] {
        for dialect in dialects.split(' ') {
            let [old, new] = [&old, &new].map(|kind| avro(json!([{"name": "a", "type": kind}])));
            let stderr = migrate(&old, &new, dialect).stderr;
            assert!(stderr.contains(warning) && stderr.contains("stores them alike") != warning.is_empty(), "{stderr}");
        }
    }
}

#[test]
fn no_name_escapes_a_comment() {
    let old = object(json!({"id": {}, "a\nDROP TABLE t;\rDROP TABLE t;": {}}));
    for dialect in ["postgres", "mysql", "hive", "clickhouse"] {
        let run = migrate(&old, &object(json!({"id": {}})), dialect).prints("-- ALTER TABLE");
        assert!(run.stdout.split_terminator(['\n', '\r']).all(|line| line.starts_with("-- ")), "{run:?}");
        assert!(run.stderr.contains("would lose data") && run.stderr.lines().count() == 1);
    }
}

#[test]
fn a_mapping_only_grows() {
    let old = proto("message N { int32 a = 1; } repeated N n = 1; int32 b = 2; int32 c = 3;");
    let new = proto("message N { int32 a = 1; bool z = 2; } repeated N n = 1; int64 b = 2;");
    let run = migrate(&old, &new, "elasticsearch");
    let added = json!({"properties": {"n": {"type": "nested", "properties": {"z": {"type": "boolean"}}}}});
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap(), added);
    assert!(run.stderr.contains("changing `b`") && run.stderr.contains("dropping `c`"));
}

#[test]
fn earlier_versions_come_from_git_and_registries() {
    let sandbox = Sandbox::repository();
    sandbox.write("s/a.avsc", record("A", "a:int gone:int")).commit();
    sandbox.run("push s/a.avsc --subject orders --registry ./r.db").exits(0);
    assert_eq!(sandbox.run("table s/a.avsc --dialect mysql --since git:HEAD").stderr, "the table needs no change\n");
    sandbox.write("s/a.avsc", record("A", "a:int b:int=7"));
    sandbox.run_in("s", "table a.avsc --dialect mysql --since git:HEAD").exits(0).prints("ADD COLUMN `b`");
    for since in ["git:HEAD", "git:HEAD:s/a.avsc", "registry:orders@1"] {
        let result =
            sandbox.json(&format!("table s/a.avsc --dialect mysql --since {since} --registry ./r.db")).result();
        let run = ["ADD COLUMN `b` int NOT NULL DEFAULT 7", "MODIFY COLUMN `gone` int"];
        assert_eq!(result["statements"], json!(run.map(|step| format!("ALTER TABLE `a` {step};"))));
        assert_eq!(result["held"], json!(["ALTER TABLE `a` DROP COLUMN `gone`;"]));
    }
}
