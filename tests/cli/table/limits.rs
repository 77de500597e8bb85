//! `interop/tables/run` holds the figures for MySQL and PostgreSQL to real servers.

use super::{avro, create, migrate, object, proto};
use serde_json::{Value, json};

fn columns(prefix: &str, count: usize, kind: &Value) -> (&'static str, String) {
    object((0..count).map(|number| (format!("{prefix}{number}"), kind.clone())).collect())
}

#[track_caller]
fn assert_warns(schema: &(&str, String), dialect: &str, warning: &str) {
    let warnings = create(schema, dialect).exits(0).stderr;
    assert!(warnings.contains(warning), "{dialect}: {warnings}");
}

#[test]
fn one_column_past_a_limit_warns() {
    let text = json!({"type": "string"});
    let flag = json!({"type": "boolean"});
    let integer = json!({"type": "integer"});
    for (dialect, kind, most, warning) in [
        ("mysql", &text, 196, "InnoDB page can reach 8126 bytes"),
        ("mysql", &integer, 997, "InnoDB page"),
        ("mysql", &json!({"type": "string", "maxLength": 63}), 32, "InnoDB page"),
        ("mysql", &json!({"type": "string", "maxLength": 1024}), 15, "allows 65535"),
        ("mysql", &flag, 1017, "1018 columns"),
        ("mysql", &json!({"type": "boolean", "description": "a".repeat(200)}), 294, "names and comments"),
        ("postgres", &flag, 1600, "1601 columns"),
        ("postgres", &integer, 1001, "allows 8160"),
        ("elasticsearch", &flag, 1000, "total_fields.limit` to 1001"),
        ("elasticsearch", &text, 500, "total_fields.limit` to 1002"),
        (
            "elasticsearch",
            &json!({"type": "array", "items": {"type": "object", "properties": {"a": flag}}}),
            50,
            "nested_fields",
        ),
    ] {
        assert_eq!(create(&columns("c", most, kind), dialect).exits(0).stderr, "", "{dialect} {kind}");
        assert_warns(&columns("c", most + 1, kind), dialect, warning);
    }
}

#[test]
fn deep_and_long_definitions_warn() {
    let nested = |levels| {
        let wrap = |inner, _| json!({"a": {"type": "object", "properties": inner}});
        object((1..levels).fold(json!({"a": {"type": "boolean"}}), wrap))
    };
    assert_eq!(create(&nested(20), "elasticsearch").stderr, "");
    assert_warns(&nested(21), "elasticsearch", "depth.limit` to 21");
    let documented = json!({"type": "boolean", "description": "a".repeat(1000)});
    assert_warns(&columns("c", 300, &documented), "clickhouse", "max_query_size");
    assert_warns(&columns("c", 1, &documented), "hive", "the comment of `c0`");
    let wide: Value = serde_json::from_str(&columns("c", 400, &json!({"type": "string"})).1).unwrap();
    assert_warns(&object(json!({"inner": wide})), "hive", "the type of `inner`");
}

#[test]
fn a_migration_counts_the_columns_that_stay() {
    for (dialect, count, warning) in
        [("mysql", 100, "InnoDB page"), ("postgres", 801, "1602 columns"), ("elasticsearch", 251, "total_fields")]
    {
        let [old, new] = ["old", "new"].map(|prefix| columns(prefix, count, &json!({"type": "string"})));
        assert!(migrate(&old, &new, dialect).stderr.contains(warning), "{dialect}");
        assert!(!migrate(&old, &old, dialect).stderr.contains(warning), "{dialect}");
    }
}

#[test]
fn a_reserved_name_is_changed() {
    for (dialect, name) in [
        ("postgres", "ctid"),
        ("mysql", "db_row_id"),
        ("mysql", "FTS_DOC_ID"),
        ("clickhouse", "_block_number"),
        ("hive", "row__id"),
        ("elasticsearch", "_source"),
        ("elasticsearch", "_nested_path"),
    ] {
        let schema = object(json!({name: {"type": "boolean"}}));
        assert_warns(&schema, dialect, &format!("so it is `{name}_`"));
        migrate(&object(json!({"a": {}})), &schema, dialect).prints(&format!("{name}_"));
    }
    let within = object(json!({"a": {"type": "object", "properties": {"_block_number": {"type": "boolean"}}}}));
    assert_eq!(create(&within, "clickhouse").stderr, "");
}

#[test]
fn a_table_name_that_is_too_long_warns() {
    let titled = |title: String| ("t.schema.json", json!({"title": title, "properties": {"a": {}}}).to_string());
    assert_warns(&titled("a".repeat(64)), "postgres", "does not allow the name");
    assert_warns(&titled("語".repeat(51)), "mysql", "too long");
    assert_warns(&titled("é".repeat(41)), "clickhouse", "too long");
    assert_warns(&titled("é".into()), "hive", "only ASCII");
}

#[test]
fn a_timestamp_holds_early_years_or_warns() {
    let nanoseconds = proto("google.protobuf.Timestamp born = 1;");
    create(&nanoseconds, "elasticsearch").prints(r#""type": "date""#);
    assert_warns(&nanoseconds, "elasticsearch", "`born` has 9 digits after the second, and elasticsearch keeps 3");
    assert_warns(&nanoseconds, "clickhouse", "`born` holds only the years 1678 to 2261");
    let microseconds = avro(json!([{"name": "born", "type": {"type": "long", "logicalType": "timestamp-micros"}}]));
    create(&microseconds, "elasticsearch").prints(r#""type": "date""#);
    assert_eq!(create(&microseconds, "clickhouse").stderr, "");
}

#[test]
fn a_table_that_fits_only_without_nulls_warns() {
    let strings =
        |count| avro((0..count).map(|number| json!({"name": format!("c{number}"), "type": "string"})).collect());
    assert_eq!(create(&strings(196), "mysql").exits(0).stderr, "");
    assert_warns(&strings(197), "mysql", "8101 of the 8125 bytes that mysql allows, and passes that once the columns");
    assert_warns(&strings(198), "mysql", "refuses the table or a full row");
}
