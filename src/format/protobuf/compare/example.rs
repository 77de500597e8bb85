//! Proves a finding: wraps the offending values in a whole message, encodes it, and has the reader decode it.

use super::json::shape;
use super::values::{arrives, plainest};
use super::{Pair, Walk};
use crate::format::protobuf::codec::{Record, Value, decode, encode, field_json, message_json};
use crate::format::protobuf::model::{Field, Kind, Message, Origin, Scalar};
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
    Payload { pair: usize, record: Record, fault: Fault },
}

/// What must go wrong, with the number of the field.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Value(i64),
    Missing(i64),
    Json(i64),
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
        let (Fault::Value(number) | Fault::Missing(number) | Fault::Json(number)) = fault;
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
                let descend = |record| {
                    trail.iter().try_fold(record, |record: &Record, number| record.values(*number).last()?.as_record())
                };
                let (sent, seen) = (descend(&record)?.values(number), descend(&whole)?.values(number));
                match fault {
                    Fault::Missing(_) if seen.is_empty() => {
                        format!("fail: the required `{}` is missing", reader.field(to, number)?.name)
                    }
                    Fault::Missing(_) => return None,
                    _ => value_outcome(
                        (writer, writer.field(from, number)?.item),
                        sent,
                        (reader, reader.field(to, number)),
                        seen,
                    )?,
                }
            }
        };
        Some(example(writer, written_root, &record, outcome, focus))
    }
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

fn value_outcome(
    written: (&Pool, &Field),
    sent: &[Value],
    (reader, read): (&Pool, Option<In<Field>>),
    seen: &[Value],
) -> Option<String> {
    let Some(read) = read.filter(|_| !seen.is_empty()) else {
        return Some(format!("lose the value of `{}`", written.1.name));
    };
    let shown = field_json(reader, &read, seen).brief();
    (!arrives(written, sent, &read, seen)).then(|| format!("see \"{}\": {shown}", read.json_key()))
}

/// `None` where Google's parsers would cope, as they do with a field's own name or a number in quotes.
fn json_outcome(
    (writer, written): (&Pool, &Field),
    sent: &[Value],
    (reader, holder): (&Pool, In<Message>),
) -> Option<String> {
    let key = written.json_key();
    let Some(read) = holder.item.keyed(&key) else {
        return Some(format!("do not know the key \"{key}\""));
    };
    let is_number = |field: &Field| matches!(field.kind, Kind::Scalar(scalar) if scalar != Scalar::Bool && field.kind.is_packable());
    if let Some((from, to)) = writer.enum_of(written).zip(reader.enum_of(read)) {
        let [Value::Integer(number)] = sent else { return None };
        let name = &from.item.value(*number as i64)?.name;
        return to.named(name).is_none().then(|| format!("do not know the name \"{name}\""));
    }
    let copes = is_number(written)
        && (is_number(read) || matches!(read.kind, Kind::Enum(_)))
        && written.is_repeated() == read.is_repeated();
    (shape(written) != shape(read) && !copes).then(|| format!("expect {}", shape(read)))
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
