//! Which changes to an Avro schema break which direction.

use super::{Reads, field, fields, quotes};
use crate::sandbox::{Sandbox, codes, findings, text};
use serde_json::{Value, json};

/// Checks the new schema against the old one in both directions, and returns the result.
fn check_both_ways(old: &str, new: &str) -> Value {
    Sandbox::new()
        .write("old.avsc", old)
        .write("new.avsc", new)
        .json("check new.avsc --against old.avsc --compat full")
        .result()
}

/// Asserts the directions that are compatible, and that each error has an example.
#[track_caller]
fn assert_reads(old: &str, new: &str, reads: Reads) {
    let result = check_both_ways(old, new);

    assert_eq!(result["directions"], reads.directions(), "{result:#}");
    for finding in findings(&result).iter().filter(|finding| finding["severity"] == "error") {
        assert!(finding["example"]["base64"].is_string(), "{finding:#}");
    }
}

#[test]
fn only_the_specified_promotions_read() {
    let names = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];
    let promotions = "int>long int>float int>double long>float long>double float>double bytes>string string>bytes";
    let promotes = |from, to| promotions.split(' ').any(|promotion| promotion == format!("{from}>{to}"));
    for (index, old) in names.iter().enumerate() {
        for new in &names[index + 1..] {
            let reads = match (promotes(old, new), promotes(new, old)) {
                (true, true) => Reads::BothWays,
                (true, false) => Reads::BackwardOnly,
                (false, true) => Reads::ForwardOnly,
                (false, false) => Reads::NeitherWay,
            };
            assert_reads(&field(&format!("'{old}'")), &field(&format!("'{new}'")), reads);
        }
    }
}

#[test]
fn aliases_serve_only_their_own_reader() {
    assert_reads(&field("'int'"), &fields("{'name': 'g', 'type': 'int', 'aliases': ['f']}"), Reads::BackwardOnly);
    let named = |rest: &str| quotes(&format!("{{'type': 'record', 'fields': [], {rest}}}"));
    assert_reads(&named("'name': 'a.A'"), &named("'name': 'a.B', 'aliases': ['A']"), Reads::BackwardOnly);
    // An alias without a dot takes the new namespace, so it misses the old name.
    assert_reads(&named("'name': 'a.A'"), &named("'name': 'b.B', 'aliases': ['A']"), Reads::NeitherWay);
    assert_reads(&named("'name': 'A'"), &named("'name': 'B', 'aliases': ['A']"), Reads::BackwardOnly);
    // Java's checker refuses this one.
    assert_reads(&named("'name': 'A'"), &named("'name': 'b.B', 'aliases': ['.A']"), Reads::NeitherWay);
}

#[test]
fn a_field_alias_needs_a_record_alias_once_the_record_moves() {
    let moved = |aliases: &str| {
        let field = "{'name': 'g', 'type': 'int', 'aliases': ['f']}";
        quotes(&format!("{{'type': 'record', 'name': 'x.R', 'aliases': [{aliases}], 'fields': [{field}]}}"))
    };
    assert_reads(&field("'int'"), &moved(""), Reads::NeitherWay);
    assert_reads(&field("'int'"), &moved("'.R'"), Reads::BackwardOnly);
}

#[test]
fn a_break_inside_recursion_is_found_once() {
    let list = |kind| field(&format!("'{kind}'}}, {{'name': 'next', 'type': ['null', 'R']"));
    assert_reads(&list("int"), &list("long"), Reads::BackwardOnly);
    assert_eq!(codes(&check_both_ways(&list("int"), &list("long"))), ["avro/type-mismatch"]);
}

#[test]
fn a_moved_branch_does_not_hide_the_breaks_inside_it() {
    let status =
        |name, symbols| field(&format!("['null', {{'type': 'enum', 'name': '{name}', 'symbols': [{symbols}]}}]"));
    let result = check_both_ways(&status("a.E", "'A', 'B'"), &status("b.E", "'A'"));
    assert!(
        codes(&result).contains(&"avro/union-branch-moved") && codes(&result).contains(&"avro/missing-enum-symbol")
    );
}

#[test]
fn an_example_is_a_whole_message_that_reaches_the_break() {
    let nested = |symbols| {
        let size = format!("{{'type': 'enum', 'name': 'Size', 'symbols': [{symbols}]}}");
        field(&format!(
            "'long'}}, {{'name': 'boxes', 'type': ['null', {{'type': 'map', 'values': {{'type': 'array', 'items': {size}}}}}]"
        ))
    };
    let result = check_both_ways(&nested("'S', 'M'"), &nested("'S'"));
    let example = &findings(&result)[0]["example"];
    assert_eq!(example["json"], json!({"f": 0, "boxes": {"map": {"key": ["M"]}}}));
    assert_eq!(example["base64"], "AAICBmtleQICAAA=");
}

#[test]
fn a_changed_scale_shows_the_misread_value() {
    let fee =
        |scale| field(&format!("{{'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': {scale}}}"));
    assert_eq!(findings(&check_both_ways(&fee(2), &fee(4)))[0]["example"]["result"], "readers take 0.01 for 0.0001");
}

#[test]
fn an_example_that_would_be_huge_is_left_out() {
    let doubling = |leaf: &str| {
        (0..40).fold(format!("{{'type': 'record', 'name': 'L0', 'fields': [{leaf}]}}"), |inner, level| {
            let pair = format!("{{'name': 'a', 'type': {inner}}}, {{'name': 'b', 'type': 'L{level}'}}");
            format!("{{'type': 'record', 'name': 'L{}', 'fields': [{pair}]}}", level + 1)
        })
    };
    let result = check_both_ways(&quotes(&doubling("")), &quotes(&doubling("{'name': 'x', 'type': 'int'}")));
    assert_eq!(codes(&result), ["avro/field-without-default"]);
    assert!(findings(&result)[0].get("example").is_none());
}

#[test]
fn an_invalid_old_version_can_be_repaired_but_not_broken() {
    let faulty = field("'string', 'default': null,");
    assert_reads(&faulty, &field("'string', 'default': ''"), Reads::BothWays);
    assert_reads(&faulty, &field("'int'"), Reads::NeitherWay);
    // Its unusable default protects no old reader.
    assert_reads(&faulty, &fields(""), Reads::BackwardOnly);
}

#[test]
fn validate_lists_every_error_with_its_place() {
    let schema = fields(
        "\n{'name': 'a-b', 'type': 'int'},\n{'name': 'c', 'type': 'strng'},\n{'name': 'd', 'type': 'int', 'default': 'é'}",
    );
    let result = Sandbox::new().write("a.avsc", schema).json("validate a.avsc").exits(1).result();
    let place = |finding: &Value| {
        format!("{} {}:{}", text(&finding["code"]), finding["location"]["line"], finding["location"]["column"])
    };
    let places: Vec<String> = findings(&result).iter().map(place).collect();
    assert_eq!(places, ["avro/invalid-name 2:10", "avro/unresolved-name 3:23", "avro/invalid-default 4:41"]);
    assert_eq!(findings(&result)[1]["fix"], "did you mean `string`?");
}

#[test]
fn diff_lists_meaning_and_marks_directions() {
    let sandbox = Sandbox::new();
    sandbox.write("old.avsc", field("'int', 'doc': 'a'}, {'name': 'gone', 'type': 'string'"));
    sandbox.write("new.avsc", field("'long', 'doc': 'b'}, {'name': 'added', 'type': 'int'"));
    let expected = "new.avsc
  - R.gone: field removed (string, no default)  [breaks forward]
  + R.added: field added (int, no default)  [breaks backward]
  ~ R.f: type changed from int to long  [breaks forward]
  ~ R.f: doc changed from \"a\" to \"b\"
";
    assert_eq!(sandbox.run("diff old.avsc new.avsc").exits(0).stdout, expected);
    let result = sandbox.json("diff old.avsc new.avsc --exit-code").exits(1).result();
    assert_eq!(
        (&result["changes"][1]["kind"], &result["changes"][1]["breaks"]),
        (&json!("added"), &json!(["backward"]))
    );

    sandbox.write("same.avsc", quotes("// same\n{'fields': [{'doc': 'a', 'type': {'type': 'int'}, 'name': 'f'},\n {'name': 'gone', 'type': 'string', 'order': 'ascending'}], 'name': 'R', 'type': 'record'}"));
    assert_eq!(sandbox.run("diff old.avsc same.avsc --exit-code").exits(0).stdout, "");
}

#[test]
fn aliases_that_collide_break() {
    let named = |name: &str, aliases: &str| {
        format!("{{'type': 'record', 'name': '{name}', 'aliases': [{aliases}], 'fields': []}}")
    };
    let separate = format!("[{}, {}]", named("A", ""), named("B", ""));
    let merged = format!("[{}]", named("A", "'B'"));
    assert_reads(&field(&separate), &field(&merged), Reads::ForwardOnly);
    let chain = "{'name': 'w', 'type': 'int', 'aliases': ['u']}, {'name': 'v', 'type': 'int', 'aliases': ['w']}";
    assert_reads(
        &fields("{'name': 'u', 'type': 'int'}, {'name': 'v', 'type': 'int'}"),
        &fields(chain),
        Reads::NeitherWay,
    );
}

#[test]
fn a_default_that_is_no_symbol_is_valid_but_fills_no_field() {
    assert_reads(
        &fields(""),
        &field("{'type': 'enum', 'name': 'E', 'symbols': ['A']}, 'default': 'B'"),
        Reads::ForwardOnly,
    );
}

#[test]
fn a_default_fails_where_javas_decoder_does() {
    const ENUM: &str = "{'type': 'enum', 'name': 'E', 'symbols': ['A']}";
    let inner =
        format!("{{'type': 'record', 'name': 'I', 'fields': [{{'name': 'e', 'type': {ENUM}, 'default': 'B'}}]}}");
    assert_reads(&fields(""), &field(&format!("{inner}, 'default': {{}}")), Reads::ForwardOnly);
    assert_reads(&fields(""), &field(&format!("[{ENUM}, 'string'], 'default': 'B'")), Reads::ForwardOnly);
    for refused in [
        "'R', 'default': {}",
        "['R', 'null'], 'default': {}",
        "{'type': 'map', 'values': 'float'}, 'default': {'a': 'NaN'}",
    ] {
        assert_eq!(codes(&check_both_ways(&fields(""), &field(refused))), ["avro/invalid-default"]);
    }
    assert_reads(&fields(""), &field("{'type': 'array', 'items': 'R'}, 'default': [{'f': []}]"), Reads::BothWays);
}

#[test]
fn aliases_apply_once_a_default_or_a_property_differs() {
    let version = |more: &str| fields(&format!("{{'name': 'a', 'type': 'int'}}, {{'name': 'b', 'type': 'int'{more}}}"));
    for (more, reads) in
        [("'doc': 'x'", Reads::BothWays), ("'default': 1", Reads::ForwardOnly), ("'x': 1", Reads::ForwardOnly)]
    {
        assert_reads(&version(""), &version(&format!(", 'aliases': ['a'], {more}")), reads);
    }
}

#[test]
fn aliases_reach_into_fields_that_are_not_read() {
    let kept = |aliases: &str, field: &str| {
        let kind = format!(
            "{{'type': 'record', 'name': 'P', 'aliases': [{aliases}], 'fields': [{{'type': 'int', {field}}}]}}"
        );
        format!("{{'name': 'kept', 'type': {kind}}}")
    };
    let holder = "{'type': 'record', 'name': 'G', 'fields': [{'name': 'p', 'type': 'P', 'default': {'x': 0}}]}";
    let union = "['P', {'type': 'record', 'name': 'Q', 'fields': []}]";
    let both =
        "{'type': 'record', 'name': 'Q', 'fields': [{'name': 'x', 'type': 'int'}, {'name': 'y', 'type': 'int'}]}";
    for (dropped, new, code) in [
        (both, kept("'Q'", "'name': 'y', 'aliases': ['x']"), "avro/ambiguous-alias"),
        (holder, kept("", "'name': 'y', 'aliases': ['x']"), "avro/alias-outdates-default"),
        (union, kept("'Q'", "'name': 'x'"), "avro/ambiguous-alias"),
    ] {
        let old = fields(&format!("{}, {{'name': 'dropped', 'type': {dropped}}}", kept("", "'name': 'x'")));
        let result = check_both_ways(&old, &fields(&new));
        assert!(codes(&result).contains(&code) && result["directions"]["backward"] == "breaking", "{result:#}");
    }
}
