//! A whole message that shows a break: written by one version, and run past the other.

use super::{Pair, Walk};
use crate::format::effort::Allowance;
use crate::format::thrift::codec::{Protocol, Sampler};
use crate::format::thrift::model::{Slot, Type, TypeId};
use crate::model::json::Json;
use crate::model::words::shorten;
use crate::model::{Direction, Example, MAX_DEPTH};

/// The values in all the examples of one comparison. Past them, examples are left out.
pub const BUDGET: Allowance = Allowance(200 * LEAST_COST);
/// Each also costs time in proportion to the schema.
const LEAST_COST: usize = 2500;

/// Two types that meet, and the way to them from a declaration.
pub struct Trail<'a> {
    pub kinds: Pair<TypeId>,
    pub from: Option<(usize, Step<'a>)>,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Field(Pair<&'a Slot>),
    Item,
    Key,
    Value,
}

/// A trail, and how to make the writer's value at its end.
pub type Witness<'w, 'a> = Option<(usize, Maker<'w, 'a>)>;
type Maker<'w, 'a> = &'w dyn Fn(&mut Sampler<'a>) -> Option<Json>;

impl<'a> Walk<'a> {
    pub(super) fn example(&mut self, direction: Direction, trail: usize, make: Maker<'_, 'a>) -> Option<Example> {
        if self.example_budget.is_spent() {
            return None;
        }
        let mut sampler = Sampler::new(direction.pick(self.schemas.0, self.schemas.1), None);
        let example = make(&mut sampler).and_then(|json| self.around(json, direction, trail, &mut sampler));
        let bytes = example.as_ref().and_then(|example| example.bytes.as_ref()).map_or(0, Vec::len);
        self.example_budget.spend(LEAST_COST.max(sampler.values).max(bytes / 16));
        example
    }

    /// The whole message that has `json` at the end of the trail.
    fn around(
        &self,
        mut json: Json,
        direction: Direction,
        mut trail: usize,
        sampler: &mut Sampler<'a>,
    ) -> Option<Example> {
        let (writer, reader) = direction.orient(self.schemas.0, self.schemas.1);
        let kinds = |trail: usize| direction.orient(self.trails[trail].kinds.0, self.trails[trail].kinds.1);
        let mut focus = Vec::new();
        for _ in 0..=MAX_DEPTH {
            let Some((outer, step)) = self.trails[trail].from else { break };
            json = match (step, &writer.types[kinds(outer).0]) {
                (Step::Field((old, new)), Type::Record(record)) => {
                    let slot = direction.pick(old, new);
                    focus.insert(0, slot.name.clone());
                    sampler.record(record, vec![(slot, json)])?
                }
                (Step::Key, Type::Map(key, value)) => writer.map_json(*key, vec![(json, sampler.value(*value)?)]),
                (Step::Value, Type::Map(key, _)) => writer.map_json(*key, vec![(sampler.value(*key)?, json)]),
                _ => Json::array([json]),
            };
            trail = outer;
        }
        let ((written, read), mut bytes, mut seen) = (kinds(trail), Vec::new(), Vec::new());
        if self.trails[trail].from.is_some() || !matches!(writer.types[written], Type::Record(_)) {
            return None;
        }
        writer.write(written, Protocol::Binary, &json, &mut bytes).ok()?;
        let outcome = match reader.read(read, Protocol::Binary, true, &bytes, &mut seen) {
            Ok(_) => format!("get {}", shorten(&String::from_utf8_lossy(&seen), 200)),
            Err(fault) => format!("fail: {}", fault.message),
        };
        Some(Example {
            json,
            bytes: Some(bytes),
            message: Some(writer.message_name(written).into()),
            outcome: Some(outcome),
            focus,
        })
    }
}
