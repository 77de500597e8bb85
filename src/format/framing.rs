//! What stands before a payload to name its schema.

use super::codec::{Cursor, Fault, Part};
use super::varint::{write_signed, write_varint};
use super::{Provider, Schema, avro};
use crate::model::MAX_DEPTH;
use crate::model::subject::Id;
use anyhow::{Context, Result, bail};
pub use avro::container;

const SINGLE_OBJECT: [u8; 2] = [0xc3, 0x01];
/// RocketMQ's Avro serializer writes the id as Avro bytes, so its length comes first.
const EIGHT_AVRO_BYTES: u8 = 0x10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Framing {
    #[default]
    Confluent,
    Apicurio,
    Apicurio8,
    RocketMq,
    SingleObject,
    Container,
    None,
}

/// How a message names its schema.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stamp {
    Id(Id),
    /// As `hash` prints `avro.rabin`.
    Fingerprint(String),
    None,
}

pub fn fingerprint(schema: &dyn Schema) -> Result<String> {
    let found = schema.fingerprints()?.into_iter().find(|(name, _)| *name == "rabin");
    Ok(found.context("that framing is for Avro only")?.1)
}

impl Framing {
    pub const ALL: [Self; 7] = [
        Self::Confluent,
        Self::Apicurio,
        Self::Apicurio8,
        Self::RocketMq,
        Self::SingleObject,
        Self::Container,
        Self::None,
    ];

    pub fn name(self) -> &'static str {
        ["confluent", "apicurio", "apicurio-8", "rocketmq", "single-object", "container", "none"][self as usize]
    }

    pub fn has_id(self) -> bool {
        !matches!(self, Self::SingleObject | Self::Container | Self::None)
    }

    /// By the first bytes. `usual` gives the registry's own framing, and is called only where that decides.
    pub fn detect(bytes: &[u8], has_schema: bool, usual: impl FnOnce() -> Result<Self>) -> Result<Option<Self>> {
        Ok(Some(match bytes {
            [0xc3, 0x01, _, _, _, _, _, _, _, _, ..] => Self::SingleObject,
            [first, ..] if *first != 0 && has_schema => Self::None,
            _ if has_schema && bytes.len() < 5 => Self::None,
            _ => match (usual()?, bytes) {
                (Self::RocketMq, _) => Self::RocketMq,
                // No id is 0, and none that a server has counted up to needs more than four bytes.
                (Self::Apicurio | Self::Apicurio8, [0, 0, 0, 0, 0, _, _, _, _, ..]) => Self::Apicurio8,
                (Self::Apicurio | Self::Apicurio8, [0, ..]) => Self::Apicurio,
                (_, [0, ..]) => Self::Confluent,
                _ => return Ok(None),
            },
        }))
    }

    /// The ways to read the start of a message, the likeliest first, each with its length.
    pub fn stamps(self, bytes: &[u8]) -> Result<Vec<(Stamp, usize)>, Fault> {
        let (magic, width): (&[u8], _) = match self {
            Self::Confluent | Self::Apicurio => (&[0], 4),
            Self::Apicurio8 => (&[0], 8),
            Self::RocketMq => (&[], 8),
            Self::SingleObject => (&SINGLE_OBJECT, 8),
            Self::Container | Self::None => return Ok(vec![(Stamp::None, 0)]),
        };
        if !bytes.starts_with(&magic[..magic.len().min(bytes.len())]) {
            return Err(Fault::at(
                0,
                format!(
                    "it starts with {}, not {}",
                    hex::encode(&bytes[..magic.len().min(bytes.len())]),
                    hex::encode(magic)
                ),
            ));
        }
        let read = |start: usize| {
            let field = bytes.get(start..start + width)?;
            let id = field.iter().fold(0, |id: Id, byte| id << 8 | Id::from(*byte));
            Some((
                if self == Self::SingleObject { Stamp::Fingerprint(hex::encode(field)) } else { Stamp::Id(id) },
                start + width,
            ))
        };
        let first = read(magic.len()).ok_or_else(|| Fault::at(bytes.len(), "the message ends inside its header"))?;
        let as_avro = read(1).filter(|_| self == Self::RocketMq && bytes[0] == EIGHT_AVRO_BYTES);
        Ok(as_avro.into_iter().chain([first]).collect())
    }

    /// Reads which message type follows, for a schema that has several.
    pub fn read_part(self, cursor: &mut Cursor) -> Result<Option<Part>, Fault> {
        let start = cursor.position;
        Ok(Some(match self {
            Self::Confluent => {
                let count = cursor.zigzag()?;
                let wrong = || {
                    Fault::at(
                        start,
                        "the message indexes are not valid; KafkaJS writes none, and Apicurio's serializer needs --framing apicurio",
                    )
                };
                let count = usize::try_from(count).ok().filter(|count| *count <= MAX_DEPTH).ok_or_else(wrong)?;
                let indexes =
                    (0..count).map(|_| cursor.zigzag()?.try_into().map_err(|_| wrong())).collect::<Result<_, _>>()?;
                if count == 0 { Part::First } else { Part::At(indexes) }
            }
            Self::Apicurio | Self::Apicurio8 => {
                // A message of its own, whose field 1 is the name.
                let name = |cursor: &mut Cursor| {
                    let length = cursor.varint().ok()?;
                    let mut inner = cursor.section(start, length).ok()?;
                    let (tag, length) = (inner.varint().ok()?, inner.varint().ok()?);
                    str::from_utf8(inner.section(start, length).ok()?.rest())
                        .ok()
                        .filter(|_| tag == 0x0a)
                        .map(str::to_owned)
                };
                Part::Named(name(cursor).ok_or_else(|| {
                    Fault::at(
                        start,
                        "no type name follows the id; if Confluent's serializer wrote it, give --framing confluent",
                    )
                })?)
            }
            _ => return Ok(None),
        }))
    }

    /// All that comes before the payload. `part` is the message type's name and position.
    pub fn header(self, provider: &dyn Provider, stamp: &Stamp, part: Option<(&str, &[usize])>) -> Result<Vec<u8>> {
        let mut out = match (self, stamp) {
            (Self::Confluent | Self::Apicurio, Stamp::Id(id)) => [
                &[0][..],
                &u32::try_from(*id)
                    .ok()
                    .with_context(|| format!("the id {id} does not fit in the four bytes of that framing"))?
                    .to_be_bytes(),
            ]
            .concat(),
            (Self::Apicurio8, Stamp::Id(id)) => [&[0][..], &id.to_be_bytes()].concat(),
            (Self::RocketMq, Stamp::Id(id)) => (provider.name() == avro::Avro.name())
                .then_some(EIGHT_AVRO_BYTES)
                .into_iter()
                .chain(id.to_be_bytes())
                .collect(),
            (Self::SingleObject, Stamp::Fingerprint(digits)) => [&SINGLE_OBJECT[..], &hex::decode(digits)?].concat(),
            (Self::Container | Self::None, _) => Vec::new(),
            _ => bail!("the framing {} needs the schema's id", self.name()),
        };
        match (self, part) {
            (Self::Confluent, Some((_, [0]))) => out.push(0),
            (Self::Confluent, Some((_, indexes))) => {
                [indexes.len()].iter().chain(indexes).for_each(|number| write_signed(*number as i64, &mut out))
            }
            (Self::Apicurio | Self::Apicurio8, Some((name, _))) => {
                let mut inner = vec![0x0a];
                write_varint(name.len() as u64, &mut inner);
                write_varint((inner.len() + name.len()) as u64, &mut out);
                out.extend(inner.into_iter().chain(name.bytes()));
            }
            _ => {}
        }
        Ok(out)
    }
}
