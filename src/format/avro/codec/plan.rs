//! Resolves a writer's schema against a reader's ahead of time, into a plan of what to do with each written value.

use super::ambiguity::{self, Naming};
use super::from_json::{Converter, JsonEncoding};
use crate::format::avro::binary;
use crate::format::avro::logical::Logical;
use crate::format::avro::matching::{FieldSource, Matcher};
use crate::format::avro::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, address};
use crate::format::effort::{Meetings, brief};
use crate::model::HashMap;
use crate::model::json::quote;

/// Scales down the work limit for defaults, since they are a small part of a schema's text.
const SCHEMA_BYTES_PER_DEFAULT_BYTE: usize = 16;

/// An index into [`Plan::steps`].
pub type StepId = usize;

pub struct Plan {
    pub steps: Vec<Step>,
    pub root: StepId,
}

/// How to read one written value, and what to show for it.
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
        /// For each written symbol, the position of the reader's symbol, or the name that the reader lacks.
        branch_matches: Vec<Result<usize, String>>,
        /// The reader's symbols, as JSON strings.
        quoted: Vec<String>,
    },
    Array(StepId),
    Map(StepId),
    Union(Vec<StepId>),
    /// A branch of the reader's union that may be shown under its name.
    Branch {
        /// The text `{"name":` that opens the wrapping object.
        opening: String,
        naming: Naming,
        value: StepId,
    },
    Record(Vec<FieldStep>),
    /// The reader cannot take the value. It is a fault only if a message has one.
    Refuse(String),
}

/// How to read one field of a record: from the message, or from the reader's default.
pub struct FieldStep {
    pub name: String,
    /// The text `"name":`, or `None` for a field that the reader skips.
    pub key: Option<String>,
    pub step: StepId,
    /// The reader's default in binary, to be read in place of the message.
    pub default: Option<Vec<u8>>,
}

/// The two schemas that a step resolves. A skipped field is read with the writer's alone, and a default with the
/// reader's alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Schemas {
    Both,
    WriterAlone,
    ReaderAlone,
}

struct Planner<'a> {
    matchers: [Matcher<'a>; 3],
    encoding: JsonEncoding,
    defaults: Converter<'a>,
    meetings: Meetings<&'a str>,
    /// When each branch of a reader's union is named, by the union's address.
    namings: HashMap<usize, Vec<Naming>>,
    steps: Vec<Step>,
    known: HashMap<(Schemas, &'a str, &'a str), StepId>,
    /// Records are filled in from a list, since a chain of them may be longer than the stack is deep.
    pending: Vec<(StepId, Schemas, &'a Named, &'a Named)>,
}

impl Plan {
    pub fn new(writer: &AvroSchema, reader: &AvroSchema, encoding: JsonEncoding) -> Self {
        let matchers =
            [(writer, reader), (writer, writer), (reader, reader)].map(|(writer, reader)| Matcher::new(writer, reader));
        let mut planner = Planner {
            matchers,
            encoding,
            defaults: Converter::new(reader, JsonEncoding::Default, reader.bytes / SCHEMA_BYTES_PER_DEFAULT_BYTE),
            meetings: Meetings::default(),
            namings: HashMap::default(),
            steps: Vec::new(),
            known: HashMap::default(),
            pending: Vec::new(),
        };
        let root = planner.step(Schemas::Both, &writer.file.root, &reader.file.root);
        while let Some((id, schemas, written, read)) = planner.pending.pop() {
            planner.steps[id] = planner.named(schemas, written, read);
        }
        Self { steps: planner.steps, root }
    }
}

impl<'a> Planner<'a> {
    fn add(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Returns the logical type to show a value as, or `None` to show its underlying value.
    fn shown_logical(&self, schemas: Schemas, logical: Option<Logical>) -> Option<Logical> {
        logical.filter(|_| self.encoding != JsonEncoding::AvroOnly && schemas != Schemas::WriterAlone)
    }

    /// Plans the reading of a written type as a read type, either of which may be a union.
    fn step(&mut self, schemas: Schemas, written: &'a Type, read: &'a Type) -> StepId {
        let matcher = &self.matchers[schemas as usize];
        let choices = matcher.branches(written, read);
        let writer = matcher.writer;
        let reader = matcher.reader;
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
            let value = self.branch(schemas, branch, taken);
            steps.push(match self.naming(schemas, read, index) {
                Naming::Never => value,
                naming => {
                    let opening = format!("{{{}:", quote(reader.branch_name(taken)));
                    self.add(Step::Branch { opening, naming, value })
                }
            });
        }
        if written.is_union() { self.add(Step::Union(steps)) } else { steps[0] }
    }

    /// Returns when the reader's branch at `index` is shown under its name.
    fn naming(&mut self, schemas: Schemas, read: &'a Type, index: usize) -> Naming {
        let branches = read.branches();
        if !read.is_union() || branches[index].name() == "null" || schemas == Schemas::WriterAlone {
            return Naming::Never;
        }
        if self.encoding == JsonEncoding::AvroOnly {
            return Naming::Always;
        }
        let reader = self.matchers[schemas as usize].reader;
        self.namings.entry(address(read)).or_insert_with(|| ambiguity::namings(reader, branches))[index].clone()
    }

    /// Plans the reading of one written branch as the reader's branch that it is matched with.
    fn branch(&mut self, schemas: Schemas, written: &'a Type, read: &'a Type) -> StepId {
        let Matcher { writer, reader, .. } = self.matchers[schemas as usize];
        if let (Some(written_logical), Some(taken)) = (writer.logical(written), reader.logical(read))
            && !written_logical.agrees_with(taken)
        {
            return self
                .add(Step::Refuse(format!("the reader would take it for {taken}, and it is {written_logical}")));
        }
        let step = match (writer.shape(written), reader.shape(read)) {
            (Shape::Primitive(from), Shape::Primitive(to)) => {
                Step::Primitive { written: from, read: to, logical: self.shown_logical(schemas, reader.logical(read)) }
            }
            (Shape::Array(from), Shape::Array(to)) => Step::Array(self.step(schemas, from, to)),
            (Shape::Map(from), Shape::Map(to)) => Step::Map(self.step(schemas, from, to)),
            (Shape::Named(from), Shape::Named(to)) => {
                let id = *self.known.entry((schemas, &from.name, &to.name)).or_insert(self.steps.len());
                if id < self.steps.len() {
                    return id;
                }
                self.pending.push((id, schemas, from, to));
                Step::Record(Vec::new())
            }
            _ => Step::Refuse(format!("the schema does not define {}", written.name())),
        };
        self.add(step)
    }

    fn named(&mut self, schemas: Schemas, written: &'a Named, read: &'a Named) -> Step {
        if schemas == Schemas::Both && !self.meetings.admit(&written.name, &read.name, written.weight + read.weight) {
            return Step::Refuse("the reader's types and the writer's pair up in too many ways".into());
        }
        let matcher = &self.matchers[schemas as usize];
        match (&written.body, &read.body) {
            _ if !matcher.names_match(written, read) => {
                Step::Refuse(format!("the reader expects {}, and this is {}", brief(&read.name), brief(&written.name)))
            }
            (Body::Fixed { size }, Body::Fixed { size: wanted }) if size != wanted => {
                Step::Refuse(format!("the reader expects {wanted} bytes, and these are {size}"))
            }
            (Body::Fixed { size }, _) => {
                Step::Fixed { size: *size, logical: self.shown_logical(schemas, read.logical()) }
            }
            (Body::Enum { symbols: sent, .. }, Body::Enum { symbols, default }) => {
                let fallback = default.as_ref().and_then(|default| read.symbol(&default.name));
                let branch_match = |name: &str| read.symbol(name).or(fallback).ok_or_else(|| name.to_owned());
                Step::Enum {
                    branch_matches: sent.iter().map(|symbol| branch_match(&symbol.name)).collect(),
                    quoted: symbols.iter().map(|symbol| quote(&symbol.name)).collect(),
                }
            }
            _ => self.record(schemas, written, read),
        }
    }

    /// Plans the written fields in their order, and then the reader's fields that are not written.
    fn record(&mut self, schemas: Schemas, written: &'a Named, read: &'a Named) -> Step {
        let mut reader_fields = vec![None; written.fields().len()];
        let mut unwritten_field = Vec::new();
        for (field_source, field) in
            self.matchers[schemas as usize].fields(written, read).into_iter().zip(read.fields())
        {
            match field_source {
                FieldSource::Field(_) if schemas == Schemas::WriterAlone => {}
                FieldSource::Field(index) => reader_fields[index] = Some(field),
                _ => unwritten_field.push(self.unwritten_field(field_source, field)),
            }
        }
        let slots = written.fields().iter().zip(reader_fields).map(|(field, reader_field)| FieldStep {
            name: field.name.to_string(),
            key: reader_field.map(key),
            step: self.step(
                reader_field.map_or(Schemas::WriterAlone, |_| schemas),
                &field.kind,
                &reader_field.unwrap_or(field).kind,
            ),
            default: None,
        });
        Step::Record(slots.chain(unwritten_field).collect())
    }

    /// Plans a reader's field that gets no written value: it reads its default, or fails.
    fn unwritten_field(&mut self, field_source: FieldSource, field: &'a Field) -> FieldStep {
        let mut bytes = Vec::new();
        let step = match (field_source, self.defaults.default_of(field)) {
            (FieldSource::Ambiguous(..), _) => self.add(Step::Refuse("two written fields match it".into())),
            (_, None) => self.add(Step::Refuse("the reader has no default for it, and the writer no value".into())),
            (_, Some(Err(fault))) => self.add(Step::Refuse(format!("the reader's default fails: {}", fault.message))),
            (_, Some(Ok(default))) => {
                binary::encode(&default, &mut bytes);
                self.step(Schemas::ReaderAlone, &field.kind, &field.kind)
            }
        };
        FieldStep { name: field.name.to_string(), key: Some(key(field)), step, default: Some(bytes) }
    }
}

fn key(field: &Field) -> String {
    format!("{}:", quote(&field.name))
}
