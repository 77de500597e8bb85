//! `message decode` and `message validate`: finds each message's framing and schema, and reads it.

use super::schemas::{ANSWERS_LAST, Schemas};
use super::stream::{Input, Packing, Piece};
use super::{Handled, Sink};
use crate::app::loaded_schema::{LoadedSchema, linked};
use crate::format::Schema;
use crate::format::codec::{Codec, CodecOptions, Cursor, Fault, MessageType};
use crate::format::framing::{self, Framing, SchemaIdentifier, container};
use crate::model::HashMap;
use crate::model::SourceSpec;
use crate::model::words::count;
use crate::registry::is_unreachable;
use anyhow::{Context, Result, ensure};
use std::io::BufRead;
use std::sync::Arc;
use std::time::Instant;

/// Junk can name schemas and message types without end.
const MOST_REMEMBERED: usize = 1000;

pub struct Options {
    pub schema: Option<SourceSpec>,
    pub reader: Option<SourceSpec>,
    pub framing: Option<Framing>,
    pub packing: Packing,
    pub topic: Option<String>,
    pub codec: CodecOptions,
}

/// What is known of the messages with one stamp.
struct Known {
    schema: Result<Arc<dyn Schema>, String>,
    codecs: HashMap<MessageType, Result<Box<dyn Codec>, String>>,
    objection: Option<String>,
    asked: Instant,
}

struct Decoder<'a> {
    schemas: &'a Schemas<'a>,
    options: Options,
    given: Option<LoadedSchema>,
    known: HashMap<(SchemaIdentifier, Framing), Known>,
    json: Vec<u8>,
}

pub fn decode(schemas: &Schemas, mut input: Input, mut options: Options, sink: &mut dyn Sink) -> Result<()> {
    options.codec.reader =
        options.reader.as_ref().map(|source| schemas.given(source)).transpose()?.map(|given| given.schema);
    let given = options.schema.as_ref().map(|source| schemas.given(source)).transpose()?;
    if let Some(given) = &given {
        Arc::clone(&given.schema).codec(&options.codec)?;
    }
    let unreadable = format!("cannot read {}", input.name);
    let starts_as_container = options.packing == Packing::Raw
        && input.reader.fill_buf().context(unreadable.clone())?.starts_with(container::MAGIC);
    if options.framing.map_or(starts_as_container, |framing| framing == Framing::Container) {
        ensure!(
            options.packing == Packing::Raw && options.topic.is_none(),
            "a container file holds its own messages and has no ids; leave out --stream and --topic"
        );
        // The file has the writer's schema, so one that is given can only be a reader's.
        options.codec.reader = options.codec.reader.or(given.map(|given| given.schema));
        return super::container::read(input, &options.codec, sink);
    }
    let (packing, takes_empty) =
        (options.packing, options.framing.map_or(given.is_some(), |framing| framing == Framing::None));
    let mut decoder = Decoder { schemas, options, given, known: HashMap::default(), json: Vec::new() };
    for number in 1.. {
        if input.is_drained() {
            sink.output().flush()?;
        }
        let unframed = |outcome| Handled { number, framing: None, stamp: SchemaIdentifier::None, outcome };
        sink.take(match input.next(packing).with_context(|| unreadable.clone())? {
            None => break,
            Some(Piece::Message([])) if matches!(packing, Packing::Base64 | Packing::Hex) && !takes_empty => continue,
            Some(Piece::Message(bytes)) => decoder.message(number, bytes)?,
            Some(Piece::Tombstone) => unframed(Ok(b"null")),
            Some(Piece::Unreadable(fault)) => unframed(Err(fault)),
        })?;
    }
    Ok(())
}

impl Decoder<'_> {
    fn message(&mut self, number: u64, bytes: &[u8]) -> Result<Handled<'_>> {
        let detect = || Framing::detect(bytes, self.given.is_some(), || self.schemas.usual_framing());
        let framing = self.options.framing.map_or_else(detect, |framing| Ok(Some(framing)))?;
        let unknown = || {
            Fault::at(
                0,
                "its first bytes are those of no framing that can be told; give --framing, or --schema if it has none",
            )
        };
        let may_be_bare =
            self.options.framing.is_none() && self.given.is_some() && framing.is_some_and(Framing::has_id);
        if may_be_bare && self.payload(&(SchemaIdentifier::None, Framing::None), bytes, 0)?.is_ok() {
            let doubt =
                Fault::at(0, "it starts like a header, and is also a whole message without one; give --framing");
            return Ok(Handled { number, framing: None, stamp: SchemaIdentifier::None, outcome: Err(doubt) });
        }
        let (stamp, mut read) =
            match framing.ok_or_else(unknown).and_then(|framing| Ok((framing, framing.read_headers(bytes)?))) {
                Ok((framing, read_headers)) => self.framed(framing, read_headers, bytes)?,
                Err(fault) => (SchemaIdentifier::None, Err(fault)),
            };
        if let (Err(fault), None) = (&mut read, self.options.framing)
            && (self.given.is_some() || stamp == SchemaIdentifier::Id(0))
        {
            fault.message += "; if it has another framing, give --framing";
        }
        Ok(Handled { number, framing, stamp, outcome: read.map(|()| &self.json[..]) })
    }

    fn framed(
        &mut self,
        framing: Framing,
        read_headers: Vec<(SchemaIdentifier, usize)>,
        bytes: &[u8],
    ) -> Result<(SchemaIdentifier, Result<(), Fault>)> {
        let mut first_failure: Option<(bool, SchemaIdentifier, Result<(), Fault>)> = None;
        for (stamp, start) in read_headers {
            let key = (stamp, framing);
            let read = self.payload(&key, bytes, start)?;
            if read.is_ok() {
                return Ok((key.0, read));
            }
            // Of two readings, the one whose schema exists says more.
            let has_schema = self.known.get(&key).is_some_and(|known| known.schema.is_ok());
            first_failure =
                first_failure.filter(|(had_schema, ..)| *had_schema || !has_schema).or(Some((has_schema, key.0, read)));
        }
        Ok(first_failure
            .map_or((SchemaIdentifier::None, Err(Fault::new("it has no header"))), |(_, stamp, read)| (stamp, read)))
    }

    fn payload(&mut self, key: &(SchemaIdentifier, Framing), bytes: &[u8], start: usize) -> Result<Result<(), Fault>> {
        if self.known.get(key).is_none_or(|known| known.asked.elapsed() > ANSWERS_LAST) {
            self.learn(key)?;
        }
        let (options, json) = (&self.options.codec, &mut self.json);
        Ok(self.known.get_mut(key).context("a schema was forgotten")?.read(key.1, bytes, start, options, json))
    }

    fn learn(&mut self, key: &(SchemaIdentifier, Framing)) -> Result<()> {
        let started = Instant::now();
        match (self.look_up(key), self.known.get_mut(key)) {
            // A stream outlasts an outage with what it knows.
            (Err(error), Some(known)) if is_unreachable(&error) && known.schema.is_ok() => {
                self.schemas.note_outage(&error, started);
                known.asked = Instant::now();
            }
            (known, _) => {
                if self.known.len() >= MOST_REMEMBERED {
                    self.known.clear();
                }
                self.known.insert(key.clone(), known?);
            }
        }
        Ok(())
    }

    fn look_up(&self, (stamp, framing): &(SchemaIdentifier, Framing)) -> Result<Known> {
        let schema = match (&self.given, stamp) {
            (Some(LoadedSchema { schema, .. }), SchemaIdentifier::Fingerprint(digits)) => {
                match framing::fingerprint(&**schema)? {
                    own if own == *digits => Ok(Arc::clone(schema)),
                    own => Err(format!(
                        "it was written with another schema than the one given, whose fingerprint is {own}"
                    )),
                }
            }
            (Some(given), _) => Ok(Arc::clone(&given.schema)),
            (None, SchemaIdentifier::None) => anyhow::bail!("messages without a framing need --schema"),
            (None, _) => self
                .schemas
                .fetched_or_cached(stamp, *framing)?
                .and_then(|bundle| linked(&bundle, false).map_err(|error| error.to_string())),
        };
        let objection = match (&self.options.topic, stamp) {
            (Some(topic), SchemaIdentifier::Id(id)) if schema.is_ok() => {
                self.schemas.objection(topic, *id, *framing)?
            }
            (Some(topic), SchemaIdentifier::None | SchemaIdentifier::Fingerprint(_)) => {
                Some(format!("it has no id, so the topic {topic} cannot accept it"))
            }
            _ => None,
        };
        Ok(Known { schema, codecs: HashMap::default(), objection, asked: Instant::now() })
    }
}

impl Known {
    fn read(
        &mut self,
        framing: Framing,
        bytes: &[u8],
        start: usize,
        options: &CodecOptions,
        json: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let schema = self.schema.as_ref().map_err(Fault::new)?;
        self.objection.as_ref().map_or(Ok(()), |objection| Err(Fault::new(objection)))?;
        let mut cursor = Cursor::new(bytes);
        cursor.take(start)?;
        let named = if schema.capabilities().has_parts { framing.read_message_type(&mut cursor)? } else { None };
        let part = named.unwrap_or_else(|| options.part.clone());
        if self.codecs.len() >= MOST_REMEMBERED {
            self.codecs.clear();
        }
        let codec = self.codecs.entry(part).or_insert_with_key(|part| {
            Arc::clone(schema)
                .codec(&CodecOptions { part: part.clone(), framing: Some(framing), ..options.clone() })
                .map_err(|error| format!("{error:#}"))
        });
        json.clear();
        let codec = codec.as_ref().map_err(|reason| Fault::at(start, reason))?;
        let length = codec.decode(cursor.rest(), json).map_err(|fault| fault.after(cursor.position))?;
        require_end(bytes, cursor.position + length)
    }
}

pub(super) fn require_end(bytes: &[u8], end: usize) -> Result<(), Fault> {
    if end == bytes.len() {
        return Ok(());
    }
    let hint = if bytes[end..].trim_ascii().is_empty() { "; a line break may have been added to it" } else { "" };
    Err(Fault::at(end, format!("the value ends with {} left unread{hint}", count(bytes.len() - end, "trailing byte"))))
}
