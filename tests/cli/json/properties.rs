//! Challenges verdicts on seeded random pairs. `SCHEMACTL_PAIRS=200000 cargo test --release json::properties --
//! --nocapture` runs more of them.

use super::generator::{Draft, Generator};
use crate::sandbox::{Sandbox, findings, text};
use fastrand::Rng;
use jsonschema::canonical::Containment;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const BATCH: u64 = 1000;
const INSTANCES: usize = 1500;

fn generator(seed: u64) -> Generator {
    Generator { random: Rng::with_seed(seed), draft: if seed.is_multiple_of(2) { Draft::V2020 } else { Draft::V7 } }
}

/// Returns whether the crate's own algebra finds an instance of the writer that the reader lacks.
fn algebra_finds_break(writer: &Value, reader: &Value) -> bool {
    let covers = || jsonschema::canonicalize(reader).ok()?.covers(&jsonschema::canonicalize(writer).ok()?).ok();
    covers() == Some(Containment::No)
}

#[test]
fn no_compatible_verdict_can_be_refuted() {
    let count = std::env::var("SCHEMACTL_PAIRS").map_or(BATCH, |count| count.parse().unwrap());
    let mut tally: BTreeMap<String, u64> = BTreeMap::new();
    let mut refuted = Vec::new();
    for first in (0..count).step_by(BATCH as usize) {
        let sandbox = Sandbox::new();
        let mut maker = generator(!first);
        let instances: Vec<Value> = (0..INSTANCES).map(|index| maker.instance(1 + index as u32 % 2)).collect();
        let pairs: Vec<[Value; 2]> = (first..first + BATCH).map(|seed| generator(seed).pair()).collect();
        for (index, [old, new]) in pairs.iter().enumerate() {
            sandbox
                .write(&format!("old/{index:04}.schema.json"), old.to_string())
                .write(&format!("new/{index:04}.schema.json"), new.to_string());
        }
        let results = sandbox.json("check new --against old --compat full").results();
        assert_eq!(results.len(), pairs.len());
        for (pair, result) in pairs.iter().zip(&results) {
            let validators = pair.each_ref().map(|schema| jsonschema::validator_for(schema).unwrap());
            for (direction, writer, reader) in [("backward", 0, 1), ("forward", 1, 0)] {
                let breaks =
                    |instance: &Value| validators[writer].is_valid(instance) && !validators[reader].is_valid(instance);
                let verdict = text(&result["directions"][direction]);
                *tally.entry(verdict.into()).or_default() += 1;
                let context = || format!("writer {}\nreader {}", pair[writer], pair[reader]);
                match verdict {
                    "compatible" if let Some(instance) = instances.iter().find(|instance| breaks(instance)) => {
                        refuted.push(format!("{}\nby {instance}", context()))
                    }
                    "compatible" if algebra_finds_break(&pair[writer], &pair[reader]) => {
                        refuted.push(format!("{}\nby covers", context()))
                    }
                    "undecided" => println!(
                        "undecided: {}\n{}",
                        findings(result).iter().find(|finding| finding["code"] == "json/undecided").unwrap()["message"],
                        context()
                    ),
                    _ => {}
                }
                for finding in findings(result)
                    .iter()
                    .filter(|finding| finding["direction"] == direction && finding["code"] != "json/undecided")
                {
                    assert!(breaks(&finding["example"]["json"]), "{}\n{finding:#}", context());
                }
            }
        }
    }
    println!("{count} pairs, by direction: {tally:?}; false passes: {}", refuted.len());
    assert!(refuted.is_empty(), "{}", refuted.join("\n\n"));
    assert!(tally["compatible"] > count / 2 && tally["breaking"] > count / 2, "the generator is too tame: {tally:?}");
    assert!(tally.get("undecided").is_none_or(|undecided| *undecided < count / 100), "{tally:?}");
}

#[test]
fn validity_agrees_with_the_meta_schemas() {
    let values = json!([null, true, -1, 0, 1.5, 2, "a", "string", "#", [], ["a"], ["a", "a"], [{}], [1], {}, {"a": {}}, {"a": ["b"]}, {"a": 1}, {"type": 1}]);
    let keywords = "$anchor $comment $defs $dynamicAnchor $id additionalItems additionalProperties allOf const contains contentEncoding \
                    contentSchema default definitions dependentRequired dependentSchemas deprecated description enum examples \
                    exclusiveMinimum format if items maxContains maxLength minimum multipleOf not pattern patternProperties prefixItems \
                    properties propertyNames readOnly required title type unevaluatedItems uniqueItems";
    let sandbox = Sandbox::new();
    let mut schemas = Vec::new();
    for draft in ["4", "6", "7", "2019", "2020"] {
        for (keyword, value) in
            keywords.split(' ').flat_map(|keyword| values.as_array().unwrap().iter().map(move |value| (keyword, value)))
        {
            let mut schema: Value = serde_json::from_str(&super::schema(&format!("{draft} "))).unwrap();
            schema[keyword] = value.clone();
            sandbox.write(&format!("{:04}.schema.json", schemas.len()), schema.to_string());
            schemas.push(schema);
        }
    }
    let results = sandbox.json("validate").results();
    assert_eq!(results.len(), schemas.len());
    let differing = schemas
        .iter()
        .zip(&results)
        .filter(|(schema, result)| jsonschema::meta::is_valid(schema) != (result["verdict"] == "valid"));
    let differing: Vec<String> = differing.map(|(schema, result)| format!("{} {schema}", result["verdict"])).collect();
    assert!(differing.is_empty(), "{}", differing.join("\n"));
}
