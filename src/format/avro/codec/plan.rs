//! Schema resolution, done ahead: what to do with each written value.

use super::from_json::{self, Spelling};
use crate::format::avro::binary;
use crate::format::avro::logical::Logical;
use crate::format::avro::matching::{Matcher, Supply};
use crate::format::avro::model::{AvroSchema, Body, Named, Primitive, Shape, Type};
use crate::model::HashMap;
use crate::model::json::quote;

/// An index into [`Plan::steps`].
pub type StepId = usize;

pub struct Plan {
    pub steps: Vec<Step>,
    pub root: StepId,
}

pub enum Step {
    Primitive {
        written: Primitive,
        read: Primitive,
        logical: Option<Logical>,
    },
    Fixed {
        size: usize,
        logical: Option<Logical>,
    },
    /// For each written symbol, the reader's in quotes, or the one that it lacks.
    Enum(Vec<Result<String, String>>),
    Array(StepId),
    Map(StepId),
    Union(Vec<StepId>),
    /// A branch of the reader's union in Avro's JSON encoding, after its opening.
    Tagged(String, StepId),
    Record(Vec<Slot>),
    /// The reader cannot take the value. It is a fault only if a message has one.
    Refuse(String),
}

pub struct Slot {
    pub name: String,
    /// `"name":`, or `None` for a field that the reader passes over.
    pub key: Option<String>,
    pub step: StepId,
    /// The reader's default in binary, to be read in place of the message.
    pub default: Option<Vec<u8>>,
}

/// Which schemas a step is between.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pair {
    Both,
    WriterAlone,
    ReaderAlone,
}

struct Planner<'a> {
    matchers: [Matcher<'a>; 3],
    is_native: bool,
    steps: Vec<Step>,
    known: HashMap<(Pair, &'a str, &'a str), StepId>,
    /// Records are filled in from a list, since a chain of them may be longer than the stack is deep.
    pending: Vec<(StepId, Pair, &'a Named, &'a Named)>,
}

impl Plan {
    pub fn new(writer: &AvroSchema, reader: &AvroSchema, is_native: bool) -> Self {
        let matchers =
            [(writer, reader), (writer, writer), (reader, reader)].map(|(writer, reader)| Matcher::new(writer, reader));
        let mut planner =
            Planner { matchers, is_native, steps: Vec::new(), known: HashMap::default(), pending: Vec::new() };
        let root = planner.step(Pair::Both, &writer.file.root, &reader.file.root);
        while let Some((id, pair, written, read)) = planner.pending.pop() {
            planner.steps[id] = planner.named(pair, written, read);
        }
        Self { steps: planner.steps, root }
    }
}

impl<'a> Planner<'a> {
    fn add(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn step(&mut self, pair: Pair, written: &'a Type, read: &'a Type) -> StepId {
        let matcher = &self.matchers[pair as usize];
        let (choices, writer, reader) = (matcher.branches(written, read), matcher.writer, matcher.reader);
        let mut steps = Vec::new();
        for (branch, choice) in written.branches().iter().zip(choices) {
            let Some(taken) = choice.map(|choice| &read.branches()[choice]) else {
                steps.push(self.add(Step::Refuse(format!(
                    "the reader expects {}, and this is {}",
                    reader.describe(read),
                    writer.describe(branch)
                ))));
                continue;
            };
            let step = self.branch(pair, branch, taken);
            let is_tagged = self.is_native && read.is_union() && taken.name() != "null";
            steps.push(if is_tagged {
                self.add(Step::Tagged(format!("{{{}:", quote(reader.branch_name(taken))), step))
            } else {
                step
            });
        }
        if written.is_union() { self.add(Step::Union(steps)) } else { steps[0] }
    }

    fn branch(&mut self, pair: Pair, written: &'a Type, read: &'a Type) -> StepId {
        let Matcher { writer, reader, .. } = self.matchers[pair as usize];
        if let (Some(meant), Some(taken)) = (writer.logical(written), reader.logical(read))
            && !meant.agrees_with(taken)
        {
            return self.add(Step::Refuse(format!("the reader would take it for {taken}, and it is {meant}")));
        }
        let step = match (writer.shape(written), reader.shape(read)) {
            (Shape::Primitive(from), Shape::Primitive(to)) => {
                Step::Primitive { written: from, read: to, logical: reader.logical(read).filter(|_| !self.is_native) }
            }
            (Shape::Array(from), Shape::Array(to)) => Step::Array(self.step(pair, from, to)),
            (Shape::Map(from), Shape::Map(to)) => Step::Map(self.step(pair, from, to)),
            (Shape::Named(from), Shape::Named(to)) => {
                let id = *self.known.entry((pair, &from.name, &to.name)).or_insert(self.steps.len());
                if id < self.steps.len() {
                    return id;
                }
                self.pending.push((id, pair, from, to));
                Step::Record(Vec::new())
            }
            _ => Step::Refuse(format!("the schema does not define {}", written.name())),
        };
        self.add(step)
    }

    fn named(&mut self, pair: Pair, written: &'a Named, read: &'a Named) -> Step {
        let matcher = &self.matchers[pair as usize];
        match (&written.body, &read.body) {
            _ if !matcher.names_match(written, read) => {
                Step::Refuse(format!("the reader expects {}, and this is {}", read.name, written.name))
            }
            (Body::Fixed { size }, Body::Fixed { size: wanted }) if size != wanted => {
                Step::Refuse(format!("the reader expects {wanted} bytes, and these are {size}"))
            }
            (Body::Fixed { size }, _) => {
                Step::Fixed { size: *size, logical: read.logical().filter(|_| !self.is_native) }
            }
            (Body::Enum { symbols: sent, .. }, Body::Enum { symbols, default }) => {
                let known: HashMap<&str, _> = symbols.iter().map(|symbol| (&*symbol.name, symbol)).collect();
                let seen = |name: &str| {
                    known
                        .get(name)
                        .copied()
                        .or(default.as_ref())
                        .map(|symbol| quote(&symbol.name))
                        .ok_or_else(|| name.to_owned())
                };
                Step::Enum(sent.iter().map(|symbol| seen(&symbol.name)).collect())
            }
            _ => self.record(pair, written, read),
        }
    }

    fn record(&mut self, pair: Pair, written: &'a Named, read: &'a Named) -> Step {
        let matcher = &self.matchers[pair as usize];
        let (supplies, reader, mut takers) =
            (matcher.fields(written, read), matcher.reader, vec![None; written.fields().len()]);
        let (key, mut defaults) = (|name: &str| Some(format!("{}:", quote(name))), Vec::new());
        for (supply, field) in supplies.into_iter().zip(read.fields()) {
            let default = field
                .default
                .as_ref()
                .and_then(|json| from_json::datum(reader, &field.kind, json, Spelling::Default).ok());
            let mut bytes = Vec::new();
            let step = match (supply, default) {
                (Supply::Field(index), _) => {
                    takers[index] = Some(field);
                    continue;
                }
                (Supply::Ambiguous(..), _) => self.add(Step::Refuse("two written fields match it".into())),
                (_, None) => self.add(Step::Refuse("the reader has no default for it, and the writer no value".into())),
                (_, Some(default)) => {
                    binary::encode(&default, &mut bytes);
                    self.step(Pair::ReaderAlone, &field.kind, &field.kind)
                }
            };
            defaults.push(Slot { name: field.name.to_string(), key: key(&field.name), step, default: Some(bytes) });
        }
        let slots = written.fields().iter().zip(takers).map(|(field, taker)| Slot {
            name: field.name.to_string(),
            key: taker.and_then(|taker| key(&taker.name)),
            step: self.step(taker.map_or(Pair::WriterAlone, |_| pair), &field.kind, &taker.unwrap_or(field).kind),
            default: None,
        });
        Step::Record(slots.chain(defaults).collect())
    }
}
