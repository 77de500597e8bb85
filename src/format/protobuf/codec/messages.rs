//! The codec for one message type of a file.

use super::budget::Budget;
use super::json::Printer;
use super::{decode, encode, from_json, sample};
use crate::format::codec::{Codec, CodecOptions, Fault, Part};
use crate::format::protobuf::model::{Message, Origin};
use crate::format::protobuf::schema::{In, Pool, ProtoSchema, Symbol, Unit};
use crate::model::json::Json;
use crate::model::words::{last_segment, qualify, quoted, shorten};
use anyhow::{Context, Result, bail};
use std::sync::Arc;

/// A line in the text of a schema that was registered as a descriptor, where that changes the indexes of its messages.
pub const ENTRIES_COUNT: &str = "// Registered as a descriptor, so message indexes count the entry types of maps.";

struct ProtoCodec {
    /// The reader's, if there is one.
    root: Arc<Unit>,
    index: usize,
    position: Vec<usize>,
}

pub fn codec(writer: &Arc<Unit>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
    let writer = declaring_file(writer);
    let mut index = find(writer, &options.part)?;
    let position = Counting::of(writer).position(writer, index);
    let mut root = writer;
    if let Some(reader) = &options.reader {
        let reader = reader.downcast::<ProtoSchema>().context("it is Protobuf, and the reader's schema is not")?;
        root = declaring_file(&reader.root);
        // A consumer parses the bytes as its own type, whatever that is called.
        let namesake = Part::Named(writer.file.messages[index].name.clone());
        index = find(root, &namesake)
            .or_else(|error| find(root, &Part::At(position.clone())).map_err(|_| error))
            .context("the reader's schema")?;
    }
    Ok(Box::new(ProtoCodec { root: Arc::clone(root), index, position }))
}

/// The file whose messages a schema stands for. To Confluent, one with only an `import public` stands for that file.
fn declaring_file(mut unit: &Arc<Unit>) -> &Arc<Unit> {
    while let ([import], [Some(imported)]) = (&unit.file.imports[..], &unit.imports[..])
        && import.modifier == "public"
        && unit.symbols.values().all(|symbol| *symbol == Symbol::Package)
    {
        unit = imported;
    }
    unit
}

/// How a framing's message indexes count the messages within another.
#[derive(Clone, Copy, PartialEq)]
enum Counting {
    /// As Confluent does: those that the text declares. The types of groups and maps follow them.
    Text,
    /// As they stand in a descriptor, where the type of a group or a map is at the place of its field.
    Descriptor,
}

impl Counting {
    fn of(unit: &Unit) -> Self {
        let is_marked = unit.file.source.text.lines().any(|line| line == ENTRIES_COUNT);
        if is_marked { Self::Descriptor } else { Self::Text }
    }

    fn children(self, unit: &Unit, parent: Option<usize>) -> Vec<usize> {
        let messages = &unit.file.messages;
        let mut children: Vec<usize> = (0..messages.len()).filter(|index| messages[*index].parent == parent).collect();
        if self == Self::Text {
            children.sort_by_key(|index| messages[*index].origin != Origin::Declared);
        }
        children
    }

    fn position(self, unit: &Unit, index: usize) -> Vec<usize> {
        let parent = unit.file.messages[index].parent;
        let mut position = parent.map(|parent| self.position(unit, parent)).unwrap_or_default();
        position.extend(self.children(unit, parent).iter().position(|sibling| *sibling == index));
        position
    }

    /// A map's entry is never a payload.
    fn message_at(self, unit: &Unit, position: &[usize]) -> Option<usize> {
        let child = |parent, location: &usize| self.children(unit, parent).get(*location).copied().map(Some);
        let index = position.iter().try_fold(None, child)??;
        (unit.file.messages[index].origin != Origin::MapEntry).then_some(index)
    }
}

/// The index of a message in its file.
pub fn find(unit: &Unit, part: &Part) -> Result<usize> {
    match part {
        Part::First => Counting::of(unit).message_at(unit, &[0]).context("the schema declares no message"),
        Part::At(position) => {
            // Indexes that name nothing one way come from a serializer that counts the other way.
            let mut countings = [Counting::of(unit), Counting::Descriptor, Counting::Text].into_iter();
            let found = countings.find_map(|counting| counting.message_at(unit, position));
            found.with_context(|| format!("the schema has no message at the indexes {position:?}"))
        }
        Part::Named(name) => named(unit, name),
    }
}

/// By its full name, its name within the package, or any end of its name that no other message has.
fn named(unit: &Unit, name: &str) -> Result<usize> {
    let (messages, end) = (&unit.file.messages, format!(".{name}"));
    let exactly = |full: &str| messages.iter().position(|message| message.name == full);
    if let Some(index) = exactly(name).or_else(|| exactly(&qualify(&unit.file.package, name))) {
        return Ok(index);
    }
    let declared = || (0..messages.len()).filter(|&index| messages[index].origin != Origin::MapEntry);
    let matching: Vec<usize> = declared().filter(|&index| messages[index].name.ends_with(&end)).collect();
    let (name, name_of) = (shorten(name, 200), |index: usize| &messages[index].name);
    match matching[..] {
        [only] => Ok(only),
        [] => bail!("the schema has no message {name}, but {}", quoted(declared().map(name_of))),
        _ => bail!("{name} could be any of {}; give its full name", quoted(matching.into_iter().map(name_of))),
    }
}

impl ProtoCodec {
    fn open(&self) -> (Pool<'_>, In<'_, Message>) {
        (Pool::of(&self.root), In { file: &self.root.file, item: &self.root.file.messages[self.index] })
    }
}

impl Codec for ProtoCodec {
    fn may_take_array(&self) -> bool {
        ["google.protobuf.ListValue", "google.protobuf.Value"]
            .contains(&self.root.file.messages[self.index].name.as_str())
    }

    fn decode(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<usize, Fault> {
        let (pool, message) = self.open();
        let budget = Budget::default();
        let json = Printer::new(&pool, &budget).message(message, &decode::whole(&pool, message, bytes, &budget)?);
        out.extend(json.compact().as_bytes());
        Ok(bytes.len())
    }

    fn encode(&self, value: &Json, out: &mut Vec<u8>) -> Result<(), Fault> {
        let (pool, message) = self.open();
        from_json::record(&pool, message, value).map(|record| out.extend(encode(&pool, message, &record)))
    }

    fn sample(&self, random: &mut fastrand::Rng) -> Result<Vec<u8>, Fault> {
        let (pool, message) = self.open();
        let record =
            sample::record(&pool, message, random).ok_or(Fault::new("the schema has no message of a modest size"))?;
        Ok(encode(&pool, message, &record))
    }

    fn part(&self) -> Option<(&str, &[usize])> {
        let full = &self.root.file.messages[self.index].name;
        let short = last_segment(full);
        let is_enough = find(&self.root, &Part::Named(short.into())).is_ok_and(|index| index == self.index);
        Some((if is_enough { short } else { full }, &self.position))
    }
}
