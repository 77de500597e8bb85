//! Seeded random pairs, judged by apache-avro's decoder.

use crate::sandbox::{Sandbox, findings, text};
use apache_avro::Schema;
use apache_avro::reader::datum::GenericDatumReader;
use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use serde_json::{Value, json};

const PAIRS: u64 = 300;
const PRIMITIVES: [&str; 6] = ["null", "boolean", "int", "long", "double", "string"];

/// Generates two versions of a schema. `shape` makes the same choices for both, and `edits` changes some in the new
/// one.
struct Generator {
    shape: Rng,
    edits: Option<Rng>,
}

impl Generator {
    fn should_edit(&mut self) -> bool {
        self.edits.as_mut().is_some_and(|edits| edits.u8(..14) == 0)
    }

    fn primitive(&mut self) -> &'static str {
        let chosen = self.shape.usize(..PRIMITIVES.len());
        PRIMITIVES[(chosen + usize::from(self.should_edit())) % PRIMITIVES.len()]
    }

    fn kind(&mut self, name: &str, depth: u32) -> Value {
        match self.shape.u8(..if depth == 0 { 4 } else { 8 }) {
            0 | 1 => json!(self.primitive()),
            2 => {
                let symbols = &["A", "B", "C"][..if self.should_edit() { 3 } else { 2 }];
                let mut enumeration = json!({"type": "enum", "name": name, "symbols": symbols});
                if self.shape.bool() != self.should_edit() {
                    enumeration["default"] = json!("A");
                }
                enumeration
            }
            3 => json!({"type": "fixed", "name": name, "size": 1 + u8::from(self.should_edit())}),
            4 => json!({"type": "array", "items": self.kind(name, depth - 1)}),
            5 => json!({"type": "map", "values": self.kind(name, depth - 1)}),
            6 => {
                let primitive = self.primitive();
                let record = self.record(name, depth - 1);
                if self.should_edit() { record } else { json!([primitive, record]) }
            }
            _ => self.record(name, depth - 1),
        }
    }

    fn record(&mut self, name: &str, depth: u32) -> Value {
        let mut fields = Vec::new();
        for index in 0..self.shape.u8(1..4) {
            let mut field = json!({"name": format!("f{index}"), "type": self.kind(&format!("{name}_{index}"), depth)});
            if matches!(field["type"].as_str(), Some("int" | "long")) && self.shape.clone().bool() {
                field["default"] = json!(0);
            }
            if !self.should_edit() {
                fields.push(field);
            }
        }
        if self.should_edit() {
            fields.reverse();
        }
        json!({"type": "record", "name": name, "fields": fields})
    }
}

fn write_long(number: i64, out: &mut Vec<u8>) {
    let mut rest = ((number << 1) ^ (number >> 63)) as u64;
    while rest > 0x7f {
        out.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    out.push(rest as u8);
}

fn write_random(schema: &Value, random: &mut Rng, out: &mut Vec<u8>) {
    if let Some(branches) = schema.as_array() {
        let index = random.usize(..branches.len());
        write_long(index as i64, out);
        return write_random(&branches[index], random, out);
    }
    match schema.as_str().unwrap_or_else(|| text(&schema["type"])) {
        "null" => {}
        "boolean" => out.push(random.u8(..2)),
        "int" => write_long(random.i32(..).into(), out),
        "long" => write_long(random.i64(..), out),
        "double" => out.extend(random.f64().to_le_bytes()),
        "string" => out.extend([2, b'x']),
        "enum" => write_long(random.i64(0..schema["symbols"].as_array().unwrap().len() as i64), out),
        "fixed" => out.extend(vec![7; schema["size"].as_u64().unwrap() as usize]),
        "record" => {
            for field in schema["fields"].as_array().unwrap().iter() {
                write_random(&field["type"], random, out);
            }
        }
        container => {
            out.extend(if container == "map" { &[2, 2, b'k'][..] } else { &[2] });
            write_random(schema.get("items").unwrap_or(&schema["values"]), random, out);
            out.push(0);
        }
    }
}

/// Returns whether apache-avro reads all the bytes with these two schemas.
fn decodes(bytes: &[u8], writer: &Value, reader: &Value) -> bool {
    let (writer, reader) = (Schema::parse(writer.clone()).unwrap(), Schema::parse(reader.clone()).unwrap());
    let mut rest = bytes;
    let decoder = GenericDatumReader::builder(&writer).reader_schema(&reader).build().unwrap();
    decoder.read_value(&mut rest).is_ok() && rest.is_empty()
}

#[test]
fn verdicts_hold_on_random_pairs() {
    let sandbox = Sandbox::new();
    let mut pairs = Vec::new();
    for seed in 0..PAIRS {
        let version = |edits| Generator { shape: Rng::with_seed(seed), edits }.record("R", 3);
        let (old, new) = (version(None), version(Some(Rng::with_seed(!seed))));
        sandbox
            .write(&format!("old/{seed:03}.avsc"), old.to_string())
            .write(&format!("new/{seed:03}.avsc"), new.to_string());
        sandbox.write(&format!("same/{seed:03}.avsc"), format!("{new:#}"));
        pairs.push((old, new));
    }
    sandbox
        .run("check new --against same --compat full --deny-warnings")
        .exits(0)
        .prints(&format!("{PAIRS} compatible"));
    assert_eq!(sandbox.run("diff new same --exit-code").exits(0).stdout, "");

    let new_against_old = sandbox.json("check new --against old --compat full").results();
    let swapped = sandbox.json("check old --against new --compat full").results();
    let mut random = Rng::with_seed(1);
    let mut compatible = 0;
    let mut breaking = 0;
    for (((old, new), result), swapped) in pairs.iter().zip(&new_against_old).zip(&swapped) {
        for (direction, opposite, writer, reader) in
            [("backward", "forward", old, new), ("forward", "backward", new, old)]
        {
            assert_eq!(result["directions"][direction], swapped["directions"][opposite], "{old}\n{new}");
            if result["directions"][direction] == "compatible" {
                compatible += usize::from(old != new);
                for _ in 0..5 {
                    let mut bytes = Vec::new();
                    write_random(writer, &mut random, &mut bytes);
                    assert!(decodes(&bytes, writer, reader), "{writer}\n{reader}\n{bytes:?}");
                }
            }
            let breaks = findings(result)
                .iter()
                .filter(|finding| finding["direction"] == direction && finding["severity"] == "error");
            for finding in breaks {
                breaking += 1;
                let bytes = BASE64_STANDARD.decode(text(&finding["example"]["base64"])).unwrap();
                assert!(decodes(&bytes, writer, writer), "{writer}\n{finding:#}");
            }
        }
    }
    assert!(compatible > 50 && breaking > 50, "the generator is too tame: {compatible}, {breaking}");
}
