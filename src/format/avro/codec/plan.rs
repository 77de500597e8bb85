//! Schema resolution, done ahead: what to do with each written value.

use super::ambiguity::{self, Naming};
use super::from_json::{Converter, Spelling};
use crate::format::avro::binary;
use crate::format::avro::logical::Logical;
use crate::format::avro::matching::{Matcher, Supply};
use crate::format::avro::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, address};
use crate::format::effort::{Meetings, brief};
use crate::model::HashMap;
use crate::model::json::quote;

/// Most of a schema is not its defaults.
const SCHEMA_BYTES_PER_DEFAULT_BYTE: usize = 16;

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
    Enum {
        /// For each written symbol, the position of the reader's, or the name that it lacks.
        landings: Vec<Result<usize, String>>,
        /// The reader's symbols.
        quoted: Vec<String>,
    },
    Array(StepId),
    Map(StepId),
    Union(Vec<StepId>),
    /// A branch of the reader's union that may be shown under its name.
    Branch {
        /// `{"name":`
        opening: String,
        naming: Naming,
        value: StepId,
    },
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
    defaults: Converter<'a>,
    meetings: Meetings<&'a str>,
    /// By the address of a union of the reader.
    namings: HashMap<usize, Vec<Naming>>,
    steps: Vec<Step>,
    known: HashMap<(Pair, &'a str, &'a str), StepId>,
    /// Records are filled in from a list, since a chain of them may be longer than the stack is deep.
    pending: Vec<(StepId, Pair, &'a Named, &'a Named)>,
}

impl Plan {
    pub fn new(writer: &AvroSchema, reader: &AvroSchema, is_native: bool) -> Self {
        let matchers =
            [(writer, reader), (writer, writer), (reader, reader)].map(|(writer, reader)| Matcher::new(writer, reader));
        let mut planner = Planner {
            matchers,
            is_native,
            defaults: Converter::new(reader, Spelling::Default, reader.bytes / SCHEMA_BYTES_PER_DEFAULT_BYTE),
            meetings: Meetings::default(),
            namings: HashMap::default(),
            steps: Vec::new(),
            known: HashMap::default(),
            pending: Vec::new(),
        };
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

    /// The logical type to show a value as.
    fn shown(&self, pair: Pair, logical: Option<Logical>) -> Option<Logical> {
        logical.filter(|_| !self.is_native && pair != Pair::WriterAlone)
    }

    fn step(&mut self, pair: Pair, written: &'a Type, read: &'a Type) -> StepId {
        let matcher = &self.matchers[pair as usize];
        let (choices, writer, reader) = (matcher.branches(written, read), matcher.writer, matcher.reader);
        let mut steps = Vec::new();
        for (branch, choice) in written.branches().iter().zip(choices.iter()) {
            let Some(index) = choice.taken() else {
                steps.push(self.add(Step::Refuse(format!(
                    "the reader expects {}, and this is {}",
                    reader.describe(read),
                    writer.describe(branch)
                ))));
                continue;
            };
            let taken = &read.branches()[index];
            let value = self.branch(pair, branch, taken);
            steps.push(match self.naming(pair, read, index) {
                Naming::Never => value,
                naming => {
                    let opening = format!("{{{}:", quote(reader.branch_name(taken)));
                    self.add(Step::Branch { opening, naming, value })
                }
            });
        }
        if written.is_union() { self.add(Step::Union(steps)) } else { steps[0] }
    }

    /// When the reader's branch at `index` is shown under its name.
    fn naming(&mut self, pair: Pair, read: &'a Type, index: usize) -> Naming {
        let branches = read.branches();
        if !read.is_union() || branches[index].name() == "null" || pair == Pair::WriterAlone {
            return Naming::Never;
        }
        if self.is_native {
            return Naming::Always;
        }
        let reader = self.matchers[pair as usize].reader;
        self.namings.entry(address(read)).or_insert_with(|| ambiguity::namings(reader, branches))[index].clone()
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
                Step::Primitive { written: from, read: to, logical: self.shown(pair, reader.logical(read)) }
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
        if pair == Pair::Both && !self.meetings.admit(&written.name, &read.name, written.weight + read.weight) {
            return Step::Refuse("the reader's types and the writer's pair up in too many ways".into());
        }
        let matcher = &self.matchers[pair as usize];
        match (&written.body, &read.body) {
            _ if !matcher.names_match(written, read) => {
                Step::Refuse(format!("the reader expects {}, and this is {}", brief(&read.name), brief(&written.name)))
            }
            (Body::Fixed { size }, Body::Fixed { size: wanted }) if size != wanted => {
                Step::Refuse(format!("the reader expects {wanted} bytes, and these are {size}"))
            }
            (Body::Fixed { size }, _) => Step::Fixed { size: *size, logical: self.shown(pair, read.logical()) },
            (Body::Enum { symbols: sent, .. }, Body::Enum { symbols, default }) => {
                let fallback = default.as_ref().and_then(|default| read.symbol(&default.name));
                let landing = |name: &str| read.symbol(name).or(fallback).ok_or_else(|| name.to_owned());
                Step::Enum {
                    landings: sent.iter().map(|symbol| landing(&symbol.name)).collect(),
                    quoted: symbols.iter().map(|symbol| quote(&symbol.name)).collect(),
                }
            }
            _ => self.record(pair, written, read),
        }
    }

    fn record(&mut self, pair: Pair, written: &'a Named, read: &'a Named) -> Step {
        let (mut takers, mut unwritten) = (vec![None; written.fields().len()], Vec::new());
        for (supply, field) in self.matchers[pair as usize].fields(written, read).into_iter().zip(read.fields()) {
            match supply {
                Supply::Field(index) => takers[index] = Some(field).filter(|_| pair != Pair::WriterAlone),
                _ => unwritten.push(self.unwritten(supply, field)),
            }
        }
        let slots = written.fields().iter().zip(takers).map(|(field, taker)| Slot {
            name: field.name.to_string(),
            key: taker.map(key),
            step: self.step(taker.map_or(Pair::WriterAlone, |_| pair), &field.kind, &taker.unwrap_or(field).kind),
            default: None,
        });
        Step::Record(slots.chain(unwritten).collect())
    }

    /// A reader's field that gets no written value.
    fn unwritten(&mut self, supply: Supply, field: &'a Field) -> Slot {
        let mut bytes = Vec::new();
        let step = match (supply, self.defaults.default_of(field)) {
            (Supply::Ambiguous(..), _) => self.add(Step::Refuse("two written fields match it".into())),
            (_, None) => self.add(Step::Refuse("the reader has no default for it, and the writer no value".into())),
            (_, Some(Err(fault))) => self.add(Step::Refuse(format!("the reader's default fails: {}", fault.message))),
            (_, Some(Ok(default))) => {
                binary::encode(&default, &mut bytes);
                self.step(Pair::ReaderAlone, &field.kind, &field.kind)
            }
        };
        Slot { name: field.name.to_string(), key: Some(key(field)), step, default: Some(bytes) }
    }
}

fn key(field: &Field) -> String {
    format!("{}:", quote(&field.name))
}
