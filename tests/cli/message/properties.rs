//! Seeded samples of each format, whole and damaged.

use super::Codec;

const AVRO: &str = r#"{"type": "record", "name": "R", "fields": [
  {"name": "id", "type": {"type": "string", "logicalType": "uuid"}},
  {"name": "at", "type": {"type": "long", "logicalType": "timestamp-nanos"}},
  {"name": "price", "type": {"type": "fixed", "name": "P", "size": 6, "logicalType": "decimal", "precision": 9, "scale": 3}},
  {"name": "state", "type": {"type": "enum", "name": "S", "symbols": ["A", "B"]}},
  {"name": "any", "type": ["null", "boolean", "double", "bytes", {"type": "map", "values": "float"}]},
  {"name": "parts", "type": {"type": "array", "items": "R"}}]}"#;

fn codecs() -> [Codec; 3] {
    [("s.avsc", AVRO), ("s.proto", super::protobuf::SCHEMA), ("s.json", super::json::SCHEMA)]
        .map(|(name, schema)| Codec::of(name, schema))
}

fn samples(codec: &Codec, seed: u64) -> String {
    codec.files.run(&format!("message sample -n 100 --seed {seed} {}", codec.flags)).exits(0).stdout
}

#[test]
fn samples_follow_the_seed_and_survive_a_round_trip() {
    for codec in codecs() {
        let values = samples(&codec, 1);
        assert!(values == samples(&codec, 1) && values != samples(&codec, 2));
        assert_eq!(codec.run("decode", &codec.run("encode", &values).exits(0).stdout).exits(0).stdout, values);
    }
}

#[test]
fn each_damaged_message_gets_a_verdict() {
    let mut random = fastrand::Rng::with_seed(1);
    for codec in codecs() {
        let whole = codec.run("encode", &samples(&codec, 3)).exits(0).stdout;
        let damage = |line: &str| {
            let mut bytes = hex::decode(line).unwrap();
            let start = random.usize(..bytes.len());
            bytes.splice(start..(start + random.usize(..4)).min(bytes.len()), [random.u8(..)]);
            hex::encode(bytes) + "\n"
        };
        let damaged: String = whole.lines().filter(|line| !line.is_empty()).cycle().take(2000).map(damage).collect();
        let verdicts = codec.run("decode --envelope", &damaged).exits(1).lines();
        assert_eq!(verdicts.len(), 2000);
        assert!(verdicts.iter().all(|verdict| verdict.get("value").is_some() != verdict.get("offset").is_some()));
    }
}
