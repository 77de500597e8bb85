//! `check` passes an added Avro field exactly if `decode --reader` can fill it.

use super::Codec;
use crate::sandbox::record;
use serde_json::json;

#[test]
fn check_and_a_reader_agree_about_a_default() {
    let decimal = json!({"type": "bytes", "logicalType": "decimal", "precision": 2, "scale": 1});
    let fixed = json!({"type": "fixed", "name": "F", "size": 2});
    let fixed_decimal = json!({"type": "fixed", "name": "F", "size": 2, "logicalType": "decimal", "precision": 2});
    let symbols = json!({"type": "enum", "name": "E", "symbols": ["A"]});
    let holder = json!({"type": "record", "name": "H", "fields": [{"name": "d", "type": decimal, "default": "d"}]});
    for (kind, default, seen) in [
        (decimal.clone(), json!("c"), Some(json!("9.9"))),
        (decimal.clone(), json!("d"), None),
        (decimal.clone(), json!("0.0"), None),
        (json!([decimal, "null"]), json!("d"), None),
        (json!({"type": "array", "items": decimal}), json!(["c", "d"]), None),
        (json!({"type": "map", "values": decimal}), json!({"k": "d"}), None),
        (holder.clone(), json!({}), None),
        (holder, json!({"d": "c"}), Some(json!({"d": "9.9"}))),
        (fixed_decimal.clone(), json!("\0"), Some(json!("0"))),
        (fixed_decimal, json!("\u{1}"), None),
        (json!({"type": "bytes", "logicalType": "big-decimal"}), json!(""), None),
        (fixed.clone(), json!("a"), Some(json!("a\0"))),
        (fixed, json!("abc"), Some(json!("ab"))),
        (json!("bytes"), json!("€"), Some(json!("?"))),
        (json!({"type": "string", "logicalType": "uuid"}), json!(""), Some(json!(""))),
        (json!("float"), json!(1e300), Some(json!("Infinity"))),
        (json!("double"), json!("0.5"), Some(json!(0.5))),
        (json!(["double", "string"]), json!("0.5"), Some(json!("0.5"))),
        (json!(["int", "double"]), json!(1.0), Some(json!({"double": 1.0}))),
        (json!([symbols, "string"]), json!("B"), None),
    ] {
        let reader = json!({"type": "record", "name": "R", "fields": [
            {"name": "a", "type": "int"}, {"name": "new", "type": kind, "default": default}]});
        let codec = Codec::of("s.avsc", &record("R", "a:int")).with("--reader r.avsc");
        codec.files.write("r.avsc", reader.to_string());
        let status = i32::from(seen.is_none());
        codec.files.run("check r.avsc --against s.avsc").exits(status);
        let read = codec.run("decode", "02").exits(status).lines();
        assert_eq!(read.first().map(|value| &value["new"]), seen.as_ref(), "{reader}");
        // Nor is such a default written for a field that is left out.
        codec.files.pipe(r#"{"a": 1}"#, "message encode --schema r.avsc --framing none --stream hex").exits(status);
    }
}
