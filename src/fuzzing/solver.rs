//! The JSON Schema solver: another validator must find nothing against what it calls compatible.

#[path = "../../tests/cli/json/generator.rs"]
mod generator;

use super::{bundle, schemas};
use crate::policy::Verdict;
use generator::Generator;
use serde_json::{Value, json};
use std::ops::{Bound, RangeBounds};

const INSTANCES: usize = 200;

/// The generator's choices: the input's bytes while they last, and then seeded ones.
pub struct Rng {
    input: std::vec::IntoIter<u8>,
    rest: fastrand::Rng,
}

impl Rng {
    fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let start = if let Bound::Included(start) = range.start_bound() { *start } else { 0 };
        let options = (start..=usize::from(u8::MAX)).take_while(|option| range.contains(option)).count();
        start + usize::from(self.input.next().unwrap_or_else(|| self.rest.u8(..))) % options
    }

    fn u8(&mut self, range: std::ops::RangeTo<u8>) -> u8 {
        self.usize(..usize::from(range.end)) as u8
    }
}

pub fn generated(input: &[u8]) {
    let Some((first, choices)) = input.split_first() else { return };
    let random = Rng { input: Vec::from(choices).into_iter(), rest: fastrand::Rng::with_seed((*first).into()) };
    let mut generator = Generator {
        random,
        draft: if first.is_multiple_of(2) { generator::Draft::V2020 } else { generator::Draft::V7 },
    };
    let pair = generator.pair();
    assert_no_false_pass(
        &pair,
        &(0..INSTANCES).map(|index| generator.instance(1 + index as u32 % 2)).collect::<Vec<_>>(),
    );
}

/// The input's lines are an old pattern, a new one, and strings to try.
pub fn patterns(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let [old, new, strings @ ..] = &text.split('\n').collect::<Vec<_>>()[..] else { return };
    let instances: Vec<Value> = strings.iter().chain(&["", "a", "0", "é", " ", "\n"]).map(|text| json!(text)).collect();
    assert_no_false_pass(&[old, new].map(|pattern| json!({"type": "string", "pattern": pattern})), &instances);
}

/// Panics if a direction is called compatible, but the writer accepts one of the instances and the reader does not.
fn assert_no_false_pass(pair: &[Value; 2], instances: &[Value]) {
    let [Some(old), Some(new)] = pair.each_ref().map(|schema| bundle("json", "a.json", schema.to_string().as_bytes()))
    else {
        return;
    };
    let assessment = schemas::compare(&old, &new);
    for (direction, _) in assessment.directions.iter().filter(|(_, verdict)| *verdict == Verdict::Compatible) {
        let (writer, reader) = direction.orient(&pair[0], &pair[1]);
        let [Ok(sends), Ok(reads)] = [writer, reader].map(jsonschema::validator_for) else { return };
        if let Some(instance) = instances.iter().find(|instance| sends.is_valid(instance) && !reads.is_valid(instance))
        {
            panic!("a false pass\nwriter {writer}\nreader {reader}\ninstance {instance}");
        }
    }
}
