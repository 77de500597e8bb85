//! Random schemas and instances over one small vocabulary, so that they often meet.

use super::Rng;
use serde_json::{Map, Value, json};

const NAMES: [&str; 4] = ["a", "b", "ab", "c"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS: [&str; 7] = ["^a", "b$", "^[ab]*$", "^.$", "a|c", "^(ab)+$", "^(?!a).+"];

#[derive(Clone, Copy)]
pub enum Draft {
    V7,
    V2020,
}

/// Whether a schema may refer to the root. It may only if a property or an item lies between, or it would loop.
#[derive(Clone, Copy, PartialEq)]
enum Recursion {
    Allowed,
    Forbidden,
}

pub struct Generator {
    pub random: Rng,
    pub draft: Draft,
}

impl Generator {
    fn pick<T: Into<Value> + Copy>(&mut self, options: &[T]) -> Value {
        options[self.random.usize(..options.len())].into()
    }

    fn number(&mut self) -> Value {
        if self.random.u8(..4) == 0 {
            self.pick(&[-0.5, 0.5, 1.5, 2.5, 0.25])
        } else {
            self.pick(&[-1, 0, 1, 2, 3, 4, 6])
        }
    }

    fn some<T>(&mut self, least: usize, mut each: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(least..=3)).map(|_| each(self)).collect()
    }

    fn keyed(&mut self, keys: &[&str], least: usize, mut each: impl FnMut(&mut Self) -> Value) -> Value {
        self.some(least, |this| (keys[this.random.usize(..keys.len())], each(this))).into_iter().collect()
    }

    fn distinct(&mut self, options: &[&str]) -> Value {
        self.keyed(options, 1, |_| Value::Null).as_object().unwrap().keys().cloned().collect()
    }

    pub fn instance(&mut self, depth: u32) -> Value {
        match self.random.u8(..if depth == 0 { 6 } else { 12 }) {
            0 => self.pick(&[None, Some(true), Some(false)]),
            1..=3 => self.number(),
            4 | 5 => self.pick(&["", "a", "b", "c", "ab", "ba", "aa", "abab", "xyz"]),
            6..=8 => self.some(0, |this| this.instance(depth - 1)).into(),
            _ => self.keyed(&["a", "b", "ab", "c", "x", "abab"], 0, |this| this.instance(depth - 1)),
        }
    }

    fn schema(&mut self, depth: u32, recursion: Recursion) -> Value {
        match self.random.u8(..20) {
            0 => self.pick(&[true, false]),
            1 if recursion == Recursion::Allowed => json!({"$ref": "#"}),
            _ => Value::Object(self.some(1, |this| this.keywords(depth, recursion)).into_iter().flatten().collect()),
        }
    }

    fn keywords(&mut self, depth: u32, recursion: Recursion) -> Map<String, Value> {
        let inner = |this: &mut Self| this.schema(depth - 1, Recursion::Allowed);
        let same = |this: &mut Self| this.schema(depth - 1, recursion);
        let mut one_of = |names: &[&'static str]| names[self.random.usize(..names.len())];
        let bound = one_of(&["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]);
        let size = one_of(&["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"]);
        let list = one_of(&["allOf", "anyOf", "oneOf"]);
        let count = one_of(&["minContains", "maxContains"]);
        let keywords = match (self.random.u8(..if depth == 0 { 11 } else { 29 }), self.draft) {
            (0..=2, _) => json!({"type": self.distinct(&TYPES)}),
            (3, _) => json!({"enum": [self.instance(0), [self.instance(1)]]}),
            (4, _) => json!({"const": self.instance(1)}),
            (5, _) => json!({bound: self.number()}),
            (6, _) => json!({"multipleOf": self.pick(&[0.5, 1.5, 2.0, 3.0])}),
            (7, _) => json!({size: self.random.u8(..4)}),
            (8, _) => json!({"pattern": self.pick(&PATTERNS)}),
            (9, _) => json!({"required": self.distinct(&NAMES)}),
            (10, _) => json!({"uniqueItems": true}),
            (11..=13, _) => json!({"properties": self.keyed(&NAMES, 1, inner)}),
            (14, _) => json!({"patternProperties": self.keyed(&PATTERNS, 1, inner)}),
            (15, _) => json!({"additionalProperties": inner(self)}),
            (16, _) => json!({"propertyNames": self.schema(0, Recursion::Forbidden)}),
            (17, _) => json!({"items": inner(self)}),
            (18, Draft::V2020) => json!({"prefixItems": self.some(1, inner)}),
            (18, Draft::V7) => json!({"items": self.some(1, inner), "additionalItems": inner(self)}),
            (19, Draft::V2020) => json!({"contains": inner(self), count: self.random.u8(..3)}),
            (19 | 20, _) => json!({"contains": inner(self)}),
            (21, _) => json!({"not": same(self)}),
            (22, _) => json!({"if": same(self), "then": same(self), "else": same(self)}),
            (23, Draft::V2020) => {
                json!({"dependentSchemas": self.keyed(&NAMES, 1, same), "dependentRequired": {"a": self.distinct(&NAMES)}})
            }
            (23, Draft::V7) => json!({"dependencies": {"a": self.distinct(&NAMES), "b": same(self)}}),
            (24, Draft::V2020) => json!({"unevaluatedProperties": inner(self)}),
            (25, Draft::V2020) => json!({"unevaluatedItems": inner(self)}),
            _ => json!({list: self.some(1, same)}),
        };
        keywords.as_object().unwrap().clone()
    }

    /// Most pairs differ by a few edits; the rest are unrelated.
    pub fn pair(&mut self) -> [Value; 2] {
        let root = |this: &mut Self| {
            Value::Object(this.some(1, |this| this.keywords(2, Recursion::Forbidden)).into_iter().flatten().collect())
        };
        let old = root(self);
        let mut new = if self.random.u8(..5) == 0 { root(self) } else { old.clone() };
        self.some(1, |this| this.edit(&mut new));
        let dialect = match self.draft {
            Draft::V2020 => "https://json-schema.org/draft/2020-12/schema",
            Draft::V7 => "http://json-schema.org/draft-07/schema#",
        };
        [old, new].map(|mut schema| {
            schema["$schema"] = dialect.into();
            schema
        })
    }

    fn edit(&mut self, schema: &mut Value) {
        let Some(members) = schema.as_object_mut() else { return *schema = self.schema(0, Recursion::Forbidden) };
        let key = members.keys().nth(self.random.usize(..=members.len())).cloned();
        let inner = key.as_ref().filter(|_| self.random.u8(..4) > 0).and_then(|key| {
            let value = members.get_mut(key)?;
            let position = self.random.usize(..6);
            match (key.as_str(), value) {
                ("properties" | "patternProperties" | "dependentSchemas", Value::Object(map)) => {
                    map.values_mut().nth(position % 2)
                }
                ("allOf" | "anyOf" | "oneOf" | "prefixItems" | "items", Value::Array(list)) => {
                    list.get_mut(position % 2)
                }
                ("const" | "dependencies" | "dependentRequired", _) => None,
                (_, value) => Some(value).filter(|value| value.is_object()),
            }
        });
        match (inner, key) {
            (Some(inner), _) => self.edit(inner),
            (None, Some(key)) => drop(members.remove(&key)),
            (None, None) => members.extend(self.keywords(1, Recursion::Forbidden)),
        }
    }
}
