use super::{avro, create, object, proto};
use crate::sandbox::{Sandbox, record};
use serde_json::{Value, json};

#[test]
fn each_dialect_has_its_own_types() {
    let schema = avro(json!([
        {"name": "id", "type": "long", "doc": "It's one"},
        {"name": "price", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}]},
        {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
        {"name": "tags", "type": {"type": "array", "items": "string"}},
        {"name": "to", "type": {"type": "record", "name": "Place", "fields": [{"name": "zip", "type": "int"}]}},
    ]));
    for (dialect, lines) in [
        (
            "postgres",
            r#""order_line" (|"id" bigint NOT NULL|numeric(9, 2),|timestamptz(3)|text[]|"to" jsonb|IS 'It''s one'"#,
        ),
        ("mysql", "`id` bigint NOT NULL COMMENT 'It''s one'|decimal(9, 2),|datetime(3)|`tags` json|`to` json"),
        ("hive", r"`id` bigint COMMENT 'It\'s one'|decimal(9, 2)|`at` timestamp|array<string>|struct<`zip`: int>"),
        ("clickhouse", "`id` Int64|Nullable(Decimal(9, 2))|DateTime64(3, 'UTC')|Array(String)|Tuple(`zip` Int32)"),
    ] {
        lines.split('|').fold(create(&schema, dialect).exits(0), |run, line| run.prints(line));
    }
    let index: Value = serde_json::from_str(&create(&schema, "elasticsearch").stdout).unwrap();
    let fields = &index["mappings"]["properties"];
    assert_eq!(fields["id"], json!({"type": "long", "meta": {"description": "It's one"}}));
    assert_eq!(fields["price"], json!({"type": "scaled_float", "scaling_factor": 100}));
    assert_eq!(fields["to"], json!({"type": "object", "properties": {"zip": {"type": "integer"}}}));
}

#[test]
fn protobuf_has_presence_comments_and_well_known_types() {
    let schema = proto(
        "// Above
         uint64 a = 1;
         optional string b = 2; // After
         google.protobuf.Timestamp c = 3;
         /** Block */
         google.protobuf.Int32Value d = 4;
         map<int32, M> e = 5;
         oneof o { bool f = 6; }
         enum E { ZERO = 0; } E g = 7;",
    );
    assert_eq!(
        create(&schema, "clickhouse").stdout,
        "CREATE TABLE `m` (
  `a` UInt64 DEFAULT 0 COMMENT 'Above',
  `b` Nullable(String) COMMENT 'After',
  `c` Nullable(DateTime64(9, 'UTC')),
  `d` Nullable(Int32) COMMENT 'Block',
  `e` Map(String, String),
  `f` Nullable(Bool),
  `g` String DEFAULT 'ZERO'
) ENGINE = MergeTree ORDER BY tuple();\n"
    );
    assert!(create(&schema, "postgres").prints("numeric(20, 0)").stderr.contains("`c` has 9 digits"));
}

#[test]
fn json_schema_is_read_through_references_and_branches() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Sales order", "required": ["code", "note"],
        "$defs": {"code": {"type": "string", "maxLength": 3}, "base": {"properties": {"next": {"$ref": "#"}}}},
        "properties": {
            "code": {"$ref": "#/$defs/code", "default": "too long"},
            "note": {"anyOf": [{"type": "null"}, {"type": "string", "format": "uuid"}]},
            "age": {"type": "integer", "minimum": 0, "maximum": 150, "default": 1},
            "price": {"type": "number", "multipleOf": 0.01, "minimum": 0, "maximum": 1000},
            "mixed": {"enum": [1, "a"]},
        },
        "allOf": [{"$ref": "#/$defs/base"}],
        "oneOf": [{"properties": {"card": {"type": "boolean"}}, "required": ["card"]}, {"required": ["age"]}],
    });
    assert_eq!(
        create(&("a.schema.json", schema.to_string()), "postgres").stdout,
        r#"CREATE TABLE "sales_order" (
  "code" varchar(3) NOT NULL,
  "note" uuid,
  "age" integer DEFAULT 1,
  "price" numeric(6, 2),
  "mixed" jsonb,
  "next" jsonb,
  "card" boolean
);
"#
    );
}

#[test]
fn names_are_quoted_or_made_legal() {
    let schema = object(json!({"a\"`\u{1b}": {"type": "string", "description": "';${x}\\"}}));
    create(&schema, "postgres").prints(r#"U&"a""`\001b" text"#).prints(r"E''';${x}\\'");
    create(&schema, "clickhouse").prints(r#"`a"\`\x1b`"#);
    create(&schema, "hive").prints(r"`a___` string COMMENT '\'\073\044{x}\\'");
    let run = create(&schema, "mysql").prints("`a\"``_` longtext");
    assert!(run.stderr.contains("does not allow the name") && !run.stderr.contains('\u{1b}'));
    let twins = object(json!({"id": {}, "ID": {}}));
    create(&twins, "postgres").exits(0);
    create(&twins, "mysql").cannot_run("`id` and `ID` would be one column");
}

#[test]
fn what_is_no_record_is_refused() {
    create(&("a.avsc", "\"int\"".into()), "hive").cannot_run("a.avsc: it is no record");
    create(&object(json!({})), "hive").cannot_run("no object with `properties`");
    create(&proto(""), "hive").cannot_run("a table needs a column");
    create(&proto("int32 a = 1;"), "oracle").cannot_run("possible values: postgres");
    create(&proto("Missing a = 1;"), "hive").exits(1);
}

#[test]
fn doubling_types_meet_a_limit() {
    let levels: String = (0..60).map(|at| format!("message L{at} {{ L{0} a = 1; L{0} b = 2; }}", at + 1)).collect();
    create(&proto(&format!("L0 a = 1; {levels} message L60 {{}}")), "hive").cannot_run("over 100000 fields");
}

#[test]
fn a_type_and_a_name_can_be_chosen() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avsc", format!("[{}, {}]", record("A", "a:int"), record("B", "b:int")));
    sandbox.run("table a.avsc --dialect hive").cannot_run("--message: `A`, `B`");
    let result = sandbox.json("table a.avsc --dialect hive --message B --table db.t").exits(0).result();
    assert_eq!(result["statements"], json!(["CREATE TABLE `db`.`t` (\n  `b` int\n) STORED AS PARQUET;"]));
    assert_eq!((&result["table"], &result["type"]), (&json!("db.t"), &json!("avro")));
}
