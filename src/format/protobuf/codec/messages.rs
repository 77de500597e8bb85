//! The codec for one message type of a file.

use super::{decode, encode, from_json, message_json, sample};
use crate::format::codec::{Codec, CodecOptions, Fault, Part};
use crate::format::protobuf::model::{Message, Origin};
use crate::format::protobuf::schema::{In, Pool, ProtoSchema, Unit};
use crate::model::json::Json;
use crate::model::words::quoted;
use anyhow::{Context, Result, bail};
use std::sync::Arc;

struct ProtoCodec {
    /// The reader's, if there is one.
    root: Arc<Unit>,
    index: usize,
    position: Vec<usize>,
}

pub fn codec(writer: &Arc<Unit>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
    let mut index = find(writer, &options.part)?;
    let position = position(writer, index);
    let mut root = writer;
    if let Some(reader) = &options.reader {
        root = &reader.downcast::<ProtoSchema>().context("it is Protobuf, and the reader's schema is not")?.root;
        // A consumer parses the bytes as its own type, whatever that is called.
        let namesake = Part::Named(writer.file.messages[index].name.clone());
        index = find(root, &namesake)
            .or_else(|error| find(root, &Part::At(position.clone())).map_err(|_| error))
            .context("the reader's schema")?;
    }
    Ok(Box::new(ProtoCodec { root: Arc::clone(root), index, position }))
}

fn children(unit: &Unit, parent: Option<usize>) -> impl Iterator<Item = usize> {
    (0..unit.file.messages.len()).filter(move |index| unit.file.messages[*index].parent == parent)
}

fn position(unit: &Unit, index: usize) -> Vec<usize> {
    let parent = unit.file.messages[index].parent;
    let mut position = parent.map(|parent| position(unit, parent)).unwrap_or_default();
    position.extend(children(unit, parent).position(|sibling| sibling == index));
    position
}

fn find(unit: &Unit, part: &Part) -> Result<usize> {
    let messages = &unit.file.messages;
    match part {
        Part::First => children(unit, None).next().context("the schema declares no message"),
        Part::At(position) => {
            let found = position.iter().try_fold(None, |parent, place| children(unit, parent).nth(*place).map(Some));
            found.flatten().with_context(|| format!("the schema has no message at the indexes {position:?}"))
        }
        Part::Named(name) => {
            let matching = (0..messages.len())
                .filter(|index| messages[*index].name == *name || messages[*index].name.ends_with(&format!(".{name}")));
            match matching.min_by_key(|index| messages[*index].name.len()) {
                Some(index) => Ok(index),
                None => bail!(
                    "the schema has no message {name}, but {}",
                    quoted(
                        messages
                            .iter()
                            .filter(|message| message.origin != Origin::MapEntry)
                            .map(|message| &message.name)
                    )
                ),
            }
        }
    }
}

impl ProtoCodec {
    fn open(&self) -> (Pool<'_>, In<'_, Message>) {
        (Pool::of(&self.root), In { file: &self.root.file, item: &self.root.file.messages[self.index] })
    }
}

impl Codec for ProtoCodec {
    fn decode(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<usize, Fault> {
        let (pool, message) = self.open();
        out.extend(message_json(&pool, message, &decode::whole(&pool, message, bytes)?).compact().as_bytes());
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
        let short = crate::model::words::last_segment(full);
        let is_enough = find(&self.root, &Part::Named(short.into())).is_ok_and(|index| index == self.index);
        Some((if is_enough { short } else { full }, &self.position))
    }
}
