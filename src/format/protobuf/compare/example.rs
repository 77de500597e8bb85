//! Proves a finding: wraps the offending values in a whole message, encodes it, and has the reader decode it.

use super::outcomes::{binary_outcome, json_outcome};
use super::values::plainest;
use super::{Pair, Walk};
use crate::format::protobuf::codec::{Record, Value, decode, encode, message_json};
use crate::format::protobuf::model::{Field, Kind, Message, Origin};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::{Direction, Example};

/// Values in all the examples of one comparison. Past them, examples are left out.
pub const COMPARISON_BUDGET: usize = 100_000;
/// Values in one example.
const MOST_VALUES: usize = 2_000;
/// Google's runtimes refuse messages that nest deeper.
const MOST_LEVELS: usize = 100;

pub(super) enum Proof<'a> {
    /// A message of a type that the reader lacks.
    Unnamed(In<'a, Message>),
    /// Some fields of the messages at `pair`.
    Payload { pair: usize, record: Record, fault: Fault<'a> },
}

/// What must go wrong, with the number of the field.
#[derive(Clone, Copy)]
pub(super) enum Fault<'a> {
    Value(i64),
    Missing(i64),
    Json(i64),
    /// The enum value of this name is sent, and the reader takes it for another, or for none.
    EnumValue(i64, &'a str),
    /// The reader looks for the field under another number.
    Renumbered {
        written: i64,
        read: i64,
    },
}

impl Fault<'_> {
    pub fn written_number(self) -> i64 {
        match self {
            Self::Value(number) | Self::Missing(number) | Self::Json(number) | Self::EnumValue(number, _) => number,
            Self::Renumbered { written, .. } => written,
        }
    }
}

impl<'a> Walk<'_, 'a> {
    /// A record with one plain value in each of the writer's fields.
    pub(super) fn sample(&self, direction: Direction, fields: &[In<'a, Field>]) -> Record {
        let value = |field: &Field| match field.kind {
            Kind::Message(_) => vec![Value::zero(&field.kind)],
            _ => plainest(direction.pick(self.old, self.new), field).into_iter().collect(),
        };
        Record { fields: fields.iter().map(|field| (field.number, value(field))).collect() }
    }

    /// Fills in the required fields, unless that takes too many.
    fn complete(&mut self, pool: &Pool<'a>, message: In<'a, Message>, record: &mut Record) -> Option<()> {
        let allowed = self.examples_left.min(MOST_VALUES);
        let mut left = allowed;
        let done = complete(pool, message, record, 0, &mut left);
        self.examples_left -= allowed - left;
        done
    }

    pub(super) fn example(&mut self, direction: Direction, proof: Proof<'a>) -> Option<Example> {
        if self.examples_left == 0 {
            return None;
        }
        let (writer, reader) = direction.orient(self.old, self.new);
        let (pair, inner, fault) = match proof {
            Proof::Payload { pair, record, fault } => (pair, record, fault),
            Proof::Unnamed(message) => {
                let mut record = Record::default();
                self.complete(writer, message, &mut record)?;
                let outcome =
                    reader.message(&message.name).is_none().then(|| format!("have no type named {}", message.name))?;
                return Some(example(writer, message, &record, outcome, Vec::new()));
            }
        };
        let sides = |pair: &Pair<'a>| direction.orient(pair.old, pair.new);
        let (from, to) = sides(&self.pairs[pair]);
        let number = fault.written_number();
        let mut focus: Vec<String> = writer.field(from, number).map(|field| field.json_key()).into_iter().collect();
        let (mut root, mut record, mut trail) = (pair, inner.clone(), Vec::new());
        while let Some((outer, number)) = self.pairs[root].via.filter(|_| trail.len() <= MOST_LEVELS) {
            let holder = sides(&self.pairs[outer]).0;
            focus.insert(0, writer.field(holder, number)?.json_key());
            record = Record::of(number, vec![Value::Message(record)]);
            trail.insert(0, number);
            root = outer;
        }
        let (written_root, read_root) = sides(&self.pairs[root]);
        self.complete(writer, written_root, &mut record)?;
        let outcome = match (fault, decode(reader, read_root, &encode(writer, written_root, &record))) {
            (Fault::Json(_), _) => {
                json_outcome((writer, writer.field(from, number)?.item), inner.values(number), (reader, to))?
            }
            (_, Err(reason)) => format!("fail to parse it: {reason}"),
            (_, Ok(whole)) => {
                let nothing = Record::default();
                let received = match fault {
                    // A map sets a whole entry aside if its closed enum lacks the value.
                    Fault::EnumValue(..) => descend(&whole, &trail).unwrap_or(&nothing),
                    _ => descend(&whole, &trail)?,
                };
                let sent = descend(&record, &trail)?.values(number);
                binary_outcome(fault, (writer, from), sent, (reader, to), received)?
            }
        };
        Some(example(writer, written_root, &record, outcome, focus))
    }
}

/// The message at the end of these field numbers.
fn descend<'r>(record: &'r Record, trail: &[i64]) -> Option<&'r Record> {
    trail.iter().try_fold(record, |record, number| record.values(*number).last()?.as_record())
}

fn example<'a>(
    pool: &Pool<'a>,
    message: In<'a, Message>,
    record: &Record,
    outcome: String,
    focus: Vec<String>,
) -> Example {
    let (json, bytes) = (message_json(pool, message, record), encode(pool, message, record));
    Example { json, bytes: Some(bytes), message: Some(message.name.clone()), outcome: Some(outcome), focus }
}

/// Fills in the required fields, at every level.
fn complete<'a>(
    pool: &Pool<'a>,
    message: In<'a, Message>,
    record: &mut Record,
    depth: usize,
    budget: &mut usize,
) -> Option<()> {
    *budget = budget.checked_sub(1).filter(|_| depth < MOST_LEVELS)?;
    let parts = if message.origin == Origin::MapEntry { &message.fields[..] } else { &[] };
    for field in message.required_fields().chain(parts) {
        *budget = budget.checked_sub(1)?;
        let least = match &field.kind {
            Kind::Enum(_) => Value::Integer(pool.enum_of(field)?.values.first()?.number.into()),
            Kind::Unresolved(_) => return None,
            kind => Value::zero(kind),
        };
        record.fields.entry(field.number).or_insert_with(|| vec![least]);
    }
    for (&number, values) in &mut record.fields {
        for value in values {
            if let Value::Message(inner) = value {
                complete(pool, pool.message_of(pool.field(message, number)?.item)?, inner, depth + 1, budget)?;
            }
        }
    }
    Some(())
}
