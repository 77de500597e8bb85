//! Users store these hashes. A change to any expected value here breaks them.

use crate::sandbox::Sandbox;
use sha2::{Digest, Sha256};

const YAML: &str = "# An order.
$schema: https://json-schema.org/draft-07/schema
type: [object]
required: [total, id]
properties:
  total: &money {type: [number, 'null'], maximum: 18446744073709551617.50, default: {type: [a]}}
  tax: {<<: *money, maximum: 1e2}
  id: {enum: [NO, 0x10, '1', ~]}
";

fn expected(required: &str, values: &str) -> String {
    let money = |maximum| format!(r#"{{"default":{{"type":["a"]}},"maximum":{maximum},"type":["null","number"]}}"#);
    let properties =
        format!(r#""id":{{"enum":[{values}]}},"tax":{},"total":{}"#, money("100"), money("18446744073709551617.5"));
    format!(
        r#"{{"$schema":"http://json-schema.org/draft-07/schema#","properties":{{{properties}}},"required":[{required}],"type":"object"}}"#
    )
}

#[test]
fn forms_and_hashes_are_pinned_and_stable() {
    let sandbox = Sandbox::new();
    let hashes = sandbox.write("a.yaml", YAML).json("hash a.yaml").exits(0).result();
    for (form, text) in [
        ("normalized", expected(r#""total","id""#, r#""NO",16,"1",null"#)),
        ("canonical", expected(r#""id","total""#, r#""1","NO",16,null"#)),
    ] {
        assert_eq!(sandbox.run(&format!("canonicalize a.yaml --form {form}")).stdout.trim_end(), text);
        assert_eq!(sandbox.pipe(&text, &format!("canonicalize - --form {form}")).stdout.trim_end(), text);
        assert_eq!(hashes[form], hex::encode(Sha256::digest(&text)));
    }
}

#[test]
fn yaml_merges_and_tags_lose_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "default: {'<<': {a: 1}, b: !!int '2', c: ! 3, d: !!str 4, e: 0x+5}\n");
    sandbox.run("canonicalize a.yaml").prints(r#"{"<<":{"a":1},"b":2,"c":"3","d":"4","e":"0x+5"}"#);
    sandbox
        .write("a.yaml", "type: object\n<<: base\n")
        .run("validate a.yaml --type json")
        .exits(1)
        .prints("must merge");
}
