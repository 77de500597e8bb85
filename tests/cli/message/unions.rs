//! `decode | encode` gives the same bytes, whichever branch of an Avro union a value has.

use super::Codec;
use fastrand::Rng;
use serde_json::{Value, json};

fn record(name: &str, fields: &[(&str, Value)]) -> Value {
    let fields: Vec<Value> = fields.iter().map(|(name, kind)| json!({"name": name, "type": kind})).collect();
    json!({"type": "record", "name": name, "fields": fields})
}

#[test]
fn a_branch_is_named_only_where_its_value_would_go_to_another() {
    let cents = |name| record(name, &[("cents", json!("long"))]);
    let map = json!({"type": "map", "values": "string"});
    let date = json!({"type": "int", "logicalType": "date"});
    let symbols = json!({"type": "enum", "name": "E", "symbols": ["A"]});
    for (union, shown, hex) in [
        (json!([cents("x.Credit"), cents("x.Debit")]), r#"{"x.Credit":{"cents":5}}"#, "000a"),
        (json!([cents("x.Credit"), cents("x.Debit")]), r#"{"x.Debit":{"cents":5}}"#, "020a"),
        (json!([cents("Credit"), record("Note", &[("n", json!("long"))])]), r#"{"n":5}"#, "020a"),
        (json!(["null", cents("Credit")]), r#"{"cents":5}"#, "020a"),
        (json!(["int", "long"]), "1", "0002"),
        (json!(["int", "long"]), r#"{"long":1}"#, "0202"),
        (json!(["int", "long"]), "4294967296", "028080808020"),
        (json!(["float", "double"]), r#"{"float":0.5}"#, "000000003f"),
        (json!(["double", "string"]), r#"{"double":"NaN"}"#, "00000000000000f87f"),
        (json!([symbols, "string"]), r#"{"string":"A"}"#, "020241"),
        (json!([symbols, "string"]), r#""B""#, "020242"),
        (json!(["string", "bytes"]), r#"{"bytes":"a"}"#, "020261"),
        (json!(["string", date]), r#"{"int":"1970-01-02"}"#, "0202"),
        (json!(["long", "string"]), r#""7""#, "020237"),
        (json!(["string", map]), r#"{"map":{"string":"a"}}"#, "02020c737472696e67026100"),
        (json!(["string", map]), r#"{"k":"a"}"#, "0202026b026100"),
    ] {
        Codec::of("s.avsc", &union.to_string()).assert_round_trip(shown, hex);
    }
}

/// Generates types and values from so few names and texts that branches often look alike.
struct Generator {
    random: Rng,
    names: usize,
}

const KEYS: [&str; 6] = ["a", "b", "int", "string", "map", "months"];
const TEXTS: [&str; 9] = ["", "a", "7", "12", "NaN", "1970-01-02", "00:00:01", "\u{1}\u{2}", "1970-01-01T00:00:00Z"];

impl Generator {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn union(&mut self, depth: usize) -> Value {
        let mut branches: Vec<Value> = Vec::new();
        for _ in 0..self.random.usize(2..7) {
            let branch = self.branch(depth);
            if branches.iter().all(|other| branch_name(other) != branch_name(&branch)) {
                branches.push(branch);
            }
        }
        branches.into()
    }

    fn branch(&mut self, depth: usize) -> Value {
        self.names += 1;
        let short_name = self.pick(&["a", "T"]);
        let name = format!("n{}.{short_name}", self.names);
        match self.random.u8(..if depth == 0 { 8 } else { 14 }) {
            0..4 => {
                json!({"type": self.pick(&["null", "boolean", "int", "long", "float", "double", "string", "bytes"])})
            }
            4 => {
                let times = [("int", "date"), ("int", "time-millis"), ("long", "timestamp-millis")];
                let (underlying, logical) = self.pick(&times);
                json!({"type": underlying, "logicalType": logical})
            }
            5 => json!({"type": "enum", "name": name, "symbols": [self.pick(&["a", "NaN"])]}),
            6 => json!({"type": "fixed", "name": name, "size": 2}),
            7 => self.pick(&[
                json!({"type": "bytes", "logicalType": "decimal", "precision": 4}),
                json!({"type": "fixed", "name": name, "size": 2, "logicalType": "decimal", "precision": 4}),
                json!({"type": "fixed", "name": name, "size": 12, "logicalType": "duration"}),
                json!({"type": "fixed", "name": name, "size": 16, "logicalType": "uuid"}),
            ]),
            8 => json!({"type": "array", "items": self.union(depth - 1)}),
            9 | 10 => json!({"type": "map", "values": self.union(depth - 1)}),
            _ => {
                let keys = keys(&mut self.random);
                let field = |key| {
                    if self.random.bool() {
                        json!({"name": key, "type": "int", "default": 0})
                    } else {
                        json!({"name": key, "type": self.union(depth - 1)})
                    }
                };
                let fields: Vec<Value> = keys.into_iter().map(field).collect();
                json!({"type": "record", "name": name, "fields": fields})
            }
        }
    }

    /// Returns a random value in Avro's own JSON encoding, which names every branch.
    fn value(&mut self, kind: &Value) -> Value {
        if let Some(branches) = kind.as_array() {
            let branch = self.pick(branches);
            let value = self.value(&branch);
            return if branch["type"] == "null" { value } else { json!({branch_name(&branch): value}) };
        }
        match kind["type"].as_str().or(kind.as_str()).unwrap() {
            "null" => Value::Null,
            "boolean" => self.random.bool().into(),
            "int" => self.pick(&[0, 7, -1, i32::MAX]).into(),
            "long" => self.pick(&[0, 7, -1, i64::MAX]).into(),
            "float" | "double" => self.pick(&[json!(7.0), json!(-0.0), json!(0.1), json!("NaN"), json!("Infinity")]),
            "bytes" if kind["logicalType"] == "decimal" => self.pick(&["\u{7}", "a", "\u{1}\u{2}"]).into(),
            "string" | "bytes" => self.pick(&TEXTS).into(),
            "fixed" if kind["logicalType"] == "decimal" => self.pick(&["\0\u{7}", "\u{1}\u{2}"]).into(),
            "fixed" => self.pick(&["12", "\u{1}\u{2}"]).repeat(kind["size"].as_u64().unwrap() as usize / 2).into(),
            "enum" => kind["symbols"][0].clone(),
            "array" => (0..self.random.u8(..3)).map(|_| self.value(&kind["items"])).collect(),
            "map" => keys(&mut self.random).into_iter().map(|key| (key, self.value(&kind["values"]))).collect(),
            _ => {
                let fields = kind["fields"].as_array().unwrap().iter();
                fields.map(|field| (field["name"].as_str().unwrap(), self.value(&field["type"]))).collect()
            }
        }
    }
}

fn keys(random: &mut Rng) -> Vec<&'static str> {
    let count = random.usize(..3);
    random.choose_multiple(KEYS, count)
}

fn branch_name(branch: &Value) -> &str {
    branch["name"].as_str().or(branch["type"].as_str()).unwrap()
}

#[test]
fn any_value_of_any_union_survives_a_round_trip() {
    let mut generator = Generator { random: Rng::with_seed(1), names: 0 };
    for _ in 0..20 {
        let fields: Vec<Value> =
            (0..25).map(|n| json!({"name": format!("f{n}"), "type": generator.union(2)})).collect();
        let schema = json!({"type": "record", "name": "R", "fields": fields});
        let values: String = (0..40).map(|_| format!("{}\n", generator.value(&schema))).collect();
        let codec = Codec::of("s.avsc", &schema.to_string());
        let sent = codec.run("encode --avro-json", &values).exits(0).stdout;
        let shown = codec.run("decode", &sent).exits(0).stdout;
        let again = codec.run("encode", &shown).exits(0).stdout;
        assert_eq!(again.lines().count(), 40);
        for ((sent, again), shown) in sent.lines().zip(again.lines()).zip(shown.lines()) {
            assert_eq!(sent, again, "{shown} of {schema}");
        }
    }
}
