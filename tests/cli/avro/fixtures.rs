//! For each Avro rule, a schema that fires it and a near miss.

use super::{field, fields, quotes};
use crate::rules::Fixture;

pub fn all() -> Vec<Fixture> {
    let validity = validity().map(|(code, fires, near_miss)| Fixture {
        code,
        old: None,
        fires: field(fires),
        near_miss: field(near_miss),
        flags: "",
    });
    let evolution =
        evolution().map(|(code, old, fires, near_miss)| Fixture { code, old: Some(old), fires, near_miss, flags: "" });
    validity.into_iter().chain(evolution).collect()
}

/// Returns the fixtures that need IDL. Each text is the body of a protocol.
#[rustfmt::skip]
pub fn in_idl() -> Vec<Fixture> {
    let protocol = |body: &str| format!("protocol P {{ {body} }}");
    let cases = [
        ("avro/unresolved-import", None, r#"import idl "b.avdl";"#, r#"import idl "a.avdl";"#),
        ("avro/unresolved-import", None, r#"import schema "a.avdl";"#, r#"import idl "./a.avdl";"#),
        ("avro/type-removed", Some("record A {} enum E { X }"), "enum E { X }", "record A {}"),
        ("avro/message-removed", Some("void a();"), "void b();", "void a(); void b();"),
        ("avro/one-way-changed", Some("void a();"), "void a() oneway;", "null a();"),
        ("avro/response-choice-added", Some("error E {} void a();"), "error E {} void a() throws E;", "error E {} void a(); void b() throws E;"),
        ("avro/unsafe-as-data", Some("record R {} R a();"), "record R { int x; } R a();", "record R { int x = 0; } R a();"),
    ];
    let fixture = |(code, old, fires, near_miss): (_, Option<&str>, _, _)| {
        Fixture { code, old: old.map(protocol), fires: protocol(fires), near_miss: protocol(near_miss), flags: "" }
    };
    cases.map(fixture).into()
}

/// Returns each validity code, with a field's type that fires it and one that is a near miss.
#[rustfmt::skip]
fn validity() -> [(&'static str, &'static str, &'static str); 32] {
    [
        ("avro/syntax", "'int',", "'int' /* a comment */"),
        ("avro/invalid-type", "'array', 'items': 'int'", "{'type': 'array', 'items': 'int'}"),
        ("avro/invalid-type", "[null, 'int']", "['null', 'int']"),
        ("avro/missing-attribute", "{'type': 'map', 'items': 'int'}", "{'type': 'map', 'values': 'int'}"),
        ("avro/invalid-attribute", "'int', 'order': 'up'", "'int', 'order': 'DESCENDING'"),
        ("avro/invalid-name", "{'type': 'fixed', 'name': 'a-b', 'size': 1}", "{'type': 'fixed', 'name': 'a_b', 'size': 1, 'aliases': ['a-b']}"),
        ("avro/duplicate-name", "{'type': 'fixed', 'name': 'R', 'size': 1}", "{'type': 'fixed', 'name': 'x.R', 'size': 1}"),
        ("avro/duplicate-field", "'int'}, {'name': 'f', 'type': 'int'", "'int'}, {'name': 'F', 'type': 'int'"),
        ("avro/duplicate-symbol", "{'type': 'enum', 'name': 'E', 'symbols': ['A', 'A']}", "{'type': 'enum', 'name': 'E', 'symbols': ['A', 'a']}"),
        ("avro/duplicate-union-branch", "['int', {'type': 'int', 'logicalType': 'date'}]", "['long', {'type': 'int', 'logicalType': 'date'}]"),
        ("avro/nested-union", "['null', ['int']]", "['null', {'type': 'array', 'items': ['int']}]"),
        ("avro/unresolved-name", "['null', 'S']", "['null', 'R']"),
        ("avro/invalid-default", "'int', 'default': 2147483648", "'int', 'default': 2147483647"),
        ("avro/invalid-default", "['null', 'R'], 'default': {'f': 1}", "['null', 'R'], 'default': {'f': null}"),
        ("avro/invalid-default", "'double', 'default': 'lots'", "'double', 'default': 'NaN'"),
        ("avro/invalid-enum-default", "{'type': 'enum', 'name': 'E', 'symbols': ['A'], 'default': 'B'}", "{'type': 'enum', 'name': 'E', 'symbols': ['A'], 'default': 'A'}"),
        ("avro/doubtful-default", "{'type': 'fixed', 'name': 'F', 'size': 2}, 'default': 'a'", "{'type': 'fixed', 'name': 'F', 'size': 2}, 'default': 'a\\u00ff'"),
        ("avro/doubtful-default", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 2}, 'default': 'd'", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 2}, 'default': 'c'"),
        ("avro/doubtful-default", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 18}, 'default': '0.00'", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 18}, 'default': '\\u0000'"),
        ("avro/doubtful-default", "{'type': 'string', 'logicalType': 'uuid'}, 'default': ''", "{'type': 'string', 'logicalType': 'uuid'}, 'default': '00000000-0000-0000-0000-000000000000'"),
        ("avro/ignored-enum-default", "{'type': 'enum', 'name': 'E', 'symbols': ['A'], 'default': null}", "{'type': 'enum', 'name': 'E', 'symbols': ['A']}"),
        ("avro/unknown-logical-type", "{'type': 'long', 'logicalType': 'timestamp'}", "{'type': 'long', 'logicalType': 'timestamp-nanos'}"),
        ("avro/invalid-logical-type", "{'type': 'fixed', 'name': 'F', 'size': 4, 'logicalType': 'decimal', 'precision': 10}", "{'type': 'fixed', 'name': 'F', 'size': 4, 'logicalType': 'decimal', 'precision': 9}"),
        ("avro/misplaced-logical-type", "'int', 'logicalType': 'date'", "{'type': 'int', 'logicalType': 'date'}"),
        ("avro/alias-shadows-field", "'int'}, {'name': 'g', 'type': 'int', 'aliases': ['f']", "'int', 'aliases': ['g']"),
        ("avro/empty-type", "[]", "['null']"),
        ("avro/duplicate-key", "'int', 'type': 'long'", "'int', 'Type': 'long'"),
        ("avro/not-portable", "['int', 'null'], 'default': null", "['null', 'int'], 'default': null"),
        ("avro/not-portable", "{'type': 'error', 'name': 'E', 'fields': []}", "{'type': 'record', 'name': 'E', 'fields': []}"),
        ("avro/not-portable", "['null', {'type': 'R'}]", "['null', {'type': 'int'}]"),
        ("avro/not-portable", "{'type': 'fixed', 'name': 'Größe', 'size': 1}", "{'type': 'fixed', 'name': 'Size', 'size': 1}"),
        ("avro/not-portable", "'F'}, {'name': 'g', 'type': {'type': 'fixed', 'name': 'F', 'size': 1}", "{'type': 'fixed', 'name': 'F', 'size': 1}}, {'name': 'g', 'type': 'F'"),
    ]
}

/// Returns each evolution code, with an old schema, a new one that fires it and a near miss.
#[rustfmt::skip]
fn evolution() -> [(&'static str, String, String, String); 23] {
    let enumeration = |name: &str, rest: &str| format!("{{'type': 'enum', 'name': '{name}', 'symbols': {rest}}}");
    let fixed = |rest: &str| quotes(&format!("{{'type': 'fixed', {rest}}}"));
    let logical = |kind: &str, rest: &str| field(&format!("{{'type': '{kind}', 'logicalType': {rest}}}"));
    let point = |name: &str, key: &str| field(&format!("{{'type': 'record', 'name': 'P', 'fields': [{{'type': 'int', 'name': {name}}}]}}, 'default': {{{key}: 0}}"));
    let optional = |kind: String, more: &str| field(&format!("['null', {kind}{more}]"));
    let named = |name: &str, more: &str| fields(&format!("{{'name': '{name}', 'type': 'int', 'default': 0{more}}}"));
    let long = format!("{{'name': 'f', 'type': {{'type': 'fixed', 'name': 'F', 'size': 1, 'doc': '{}'}}}}", "a".repeat(700_000));
    let uses = |moved: usize| {
        let kind = |n| if n < moved { format!("{{'type': 'fixed', 'name': 'n{n}.F', 'size': 1}}") } else { "'F'".into() };
        fields(&(0..100).fold(long.clone(), |list, n| format!("{list}, {{'name': 'f{n}', 'type': {}}}", kind(n))))
    };
    [
        ("avro/too-many-pairs", uses(0), uses(100), uses(10)),
        ("avro/field-without-default", fields(""), field("['null', 'int']"), field("['null', 'int'], 'default': null")),
        ("avro/type-mismatch", field("'string'"), field("'int'"), field("'bytes'")),
        ("avro/missing-union-branch", field("['null', 'int']"), field("'int'"), field("['int', 'null']")),
        ("avro/union-branch-moved", optional(enumeration("a.E", "['A']"), ""), optional(enumeration("b.E", "['A']"), ", 'int'"), optional(enumeration("b.E", "['A']"), "")),
        ("avro/missing-enum-symbol", field(&enumeration("E", "['A', 'B']")), field(&enumeration("E", "['A']")), field(&enumeration("E", "['A'], 'default': 'A'"))),
        ("avro/name-mismatch", fixed("'name': 'a.F', 'size': 1"), fixed("'name': 'a.G', 'size': 1"), fixed("'name': 'b.F', 'size': 1")),
        ("avro/fixed-size-changed", fixed("'name': 'F', 'size': 1"), fixed("'name': 'F', 'size': 2"), fixed("'name': 'F', 'size': 1, 'doc': 'x'")),
        ("avro/ambiguous-alias", field("'int'}, {'name': 'g', 'type': 'int'"), field("'int', 'aliases': ['g']"), field("'int', 'aliases': ['h']")),
        ("avro/alias-outdates-default", point("'x'", "'x'"), point("'y', 'aliases': ['x']", "'y'"), point("'x', 'aliases': ['y']", "'x'")),
        ("avro/decimal-changed", logical("bytes", "'decimal', 'precision': 4"), logical("bytes", "'decimal', 'precision': 5"), logical("bytes", "'decimal', 'precision': 4, 'scale': 0")),
        ("avro/time-unit-changed", logical("long", "'timestamp-millis'"), logical("long", "'timestamp-micros'"), logical("long", "'local-timestamp-millis'")),
        ("avro/logical-type-mismatch", logical("bytes", "'decimal', 'precision': 4"), logical("bytes", "'big-decimal'"), field("'bytes'")),
        ("avro/unknown-old-type", field("'Gone'"), field("'int'"), fields("")),
        ("avro/namespace-changed", fixed("'name': 'a.F', 'size': 1"), fixed("'name': 'b.F', 'size': 1"), fixed("'name': 'F', 'namespace': 'a', 'size': 1")),
        ("avro/logical-type-changed", field("'int'"), logical("int", "'date'"), logical("int", "'no-such-type'")),
        ("avro/default-changed", field("'double', 'default': 1"), field("'double', 'default': 2"), field("'double', 'default': 1.0")),
        ("avro/lossy-promotion", field("'int'"), field("'float'"), field("'double'")),
        ("avro/value-replaced-by-default", named("userId", ""), named("userid", ""), named("userKey", "")),
        ("avro/value-replaced-by-default", named("userId", ""), named("UserID", ""), named("userId", "}, {'name': 'UserID', 'type': 'int', 'default': 0")),
        ("avro/value-replaced-by-default", named("user_id", ""), named("userId", ""), named("user_ids", "")),
        ("avro/value-replaced-by-default", named("userId", ""), named("USER_ID", ""), fields("")),
        ("avro/value-replaced-by-default", field("'int', 'default': 0"), fields("{'name': 'g', 'type': 'int', 'aliases': ['f']}"), fields("")),
    ]
}
