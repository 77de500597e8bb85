//! The interface for converting payloads to JSON and back, and the helpers that its implementations share. Each
//! format's schema gives a [`Codec`].

use super::framing::Framing;
use super::{Schema, json_text};
use crate::model::MAX_DEPTH;
use crate::model::json::Json;
use crate::model::words::{nearest, shorten};
use chrono::{DateTime, FixedOffset, ParseResult};
use std::sync::Arc;

pub const MAX_MESSAGE_BYTES: usize = 64 << 20;
/// The limit on the values in one message. A parsed value takes up to 300 bytes, however short its text.
const MAX_JSON_VALUES: usize = 2_000_000;
/// The strings for floats that JSON has no number for.
pub const SPECIAL_FLOATS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

pub trait Codec {
    /// Appends one value as JSON on one line. Returns how many bytes it took, which are all if the format cannot tell.
    fn decode(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<usize, Fault>;

    /// Appends the payload, if the value is valid.
    fn encode(&self, value: &Json, out: &mut Vec<u8>) -> Result<(), Fault>;

    /// Returns the payload of a random valid message.
    fn sample(&self, random: &mut fastrand::Rng) -> Result<Vec<u8>, Fault>;

    /// Returns false only if it is certain that no message is a JSON array.
    fn may_take_array(&self) -> bool {
        true
    }

    /// Returns the message type's name and position, if the schema's format can have several.
    fn part(&self) -> Option<(&str, &[usize])> {
        None
    }
}

#[derive(Clone, Default)]
pub struct CodecOptions {
    pub part: Part,
    /// Decode as a consumer with this schema would.
    pub reader: Option<Arc<dyn Schema>>,
    /// Whether to use the format's own JSON encoding, where it has one, in place of plain JSON.
    pub is_native: bool,
    /// The name of the binary encoding, where the format has several.
    pub protocol: Option<String>,
    /// The framing of the messages, since some serializers also write the payload in a way of their own.
    pub framing: Option<Framing>,
}

/// Selects one of a schema's message types.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Part {
    #[default]
    First,
    Named(String),
    /// Its position in the file, and in each message around it.
    At(Vec<usize>),
}

/// Why one message cannot be read or written.
#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    pub offset: Option<usize>,
    /// The path to the faulty value, the innermost step first.
    steps: Vec<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), offset: None, steps: Vec::new() }
    }

    pub fn at(offset: usize, message: impl Into<String>) -> Self {
        Self { offset: Some(offset), ..Self::new(message) }
    }

    pub fn expected(what: &str, found: &Json) -> Self {
        Self::new(format!("expected {what}, found {}", found.brief()))
    }

    pub fn no_such_field<'a>(record: &str, key: &str, fields: impl IntoIterator<Item = &'a str>) -> Self {
        let hint = nearest(key, fields).map(|similar| format!("; did you mean `{similar}`?"));
        Self::new(format!("{record} has no such field{}", hint.unwrap_or_default()))
    }

    pub fn too_deep(offset: Option<usize>) -> Self {
        Self { offset, ..Self::new(format!("it is nested deeper than the limit of {MAX_DEPTH} levels")) }
    }

    pub fn in_field(mut self, name: &str) -> Self {
        self.steps.push(format!(".{}", shorten(name, 200)));
        self
    }

    pub fn in_item(mut self, index: usize) -> Self {
        self.steps.push(format!("[{index}]"));
        self
    }

    /// Shifts the offset, for a payload that starts this many bytes into a message.
    pub fn after(self, bytes: usize) -> Self {
        Self { offset: self.offset.map(|offset| offset + bytes), ..self }
    }

    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    pub fn path(&self) -> Option<String> {
        let path: String = self.steps.iter().rev().map(String::as_str).collect();
        Some(path.strip_prefix('.').unwrap_or(&path).to_owned()).filter(|path| !path.is_empty())
    }
}

/// Reads bytes without ever allocating for a length that they only declare.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.position]
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let taken = self.rest().get(..count).ok_or_else(|| Fault::at(self.position, "the data ends inside a value"))?;
        self.position += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into().unwrap_or([0; N]))
    }

    /// Takes `length` bytes as a cursor of their own, whose positions are still this cursor's. `start` is where the
    /// length was read, for the fault.
    pub fn section(
        &mut self,
        start: usize,
        length: impl TryInto<usize> + Copy + std::fmt::Display,
    ) -> Result<Self, Fault> {
        let position = self.position;
        let left = self.rest().len();
        let fits = length.try_into().ok().filter(|length| *length <= left);
        self.position += fits.ok_or_else(|| {
            Fault::at(start, format!("the data ends inside a value: its length is {length}, and {left} bytes are left"))
        })?;
        Ok(Self { bytes: &self.bytes[..self.position], position })
    }

    /// Reads a varint length, and takes that many bytes.
    pub fn counted(&mut self) -> Result<Self, Fault> {
        let start = self.position;
        let length = self.varint()?;
        self.section(start, length)
    }

    pub fn varint(&mut self) -> Result<u64, Fault> {
        let mut number = 0;
        for (index, byte) in self.rest().iter().take(10).enumerate() {
            number |= u64::from(byte & 0x7f) << (7 * index);
            if *byte < 0x80 {
                self.position += index + 1;
                return Ok(number);
            }
        }
        Err(Fault::at(
            self.position,
            if self.rest().len() < 10 { "the data ends inside a value" } else { "a varint is longer than ten bytes" },
        ))
    }

    pub fn zigzag(&mut self) -> Result<i64, Fault> {
        let start = self.position;
        let number = self.varint()?;
        if self.since(start).get(9).is_some_and(|last| *last > 1) {
            return Err(Fault::at(start, "a number has more than 64 bits"));
        }
        Ok((number >> 1) as i64 ^ -((number & 1) as i64))
    }
}

/// Parses the JSON of one message. A repeated key is a fault, since readers differ on which counts.
pub fn parse_json(bytes: &[u8]) -> Result<Json, Fault> {
    let text = str::from_utf8(bytes).map_err(|error| Fault::at(error.valid_up_to(), "it is not UTF-8"))?;
    require_few_values(bytes)?;
    let parsed = json_text::parse(text).map_err(|error| Fault::new(error.to_string()))?;
    match (parsed.errors.first(), parsed.duplicate_keys.first(), parsed.root) {
        (Some((span, error)), ..) => {
            Err(Fault::at(span.start(), format!("it is not JSON: {}", error.replace("file", "input"))))
        }
        (_, Some((span, key)), _) => {
            Err(Fault::at(span.start(), format!("the key `{}` comes twice", shorten(key, 60))))
        }
        (.., root) => root.ok_or_else(|| Fault::new("it is not JSON")),
    }
}

pub fn require_few_values(json: &[u8]) -> Result<(), Fault> {
    let Some(offset) = json_text::offset_past_values(json, MAX_JSON_VALUES) else { return Ok(()) };
    Err(Fault::at(offset, format!("its JSON has more values than the limit of {MAX_JSON_VALUES}")))
}

/// Returns the integer in a JSON string, if it is spelled exactly as a program prints it.
pub fn quoted_integer(json: &Json) -> Option<i64> {
    let text = json.as_str()?;
    text.parse().ok().filter(|number: &i64| number.to_string() == text)
}

/// Parses a time as in RFC 3339, or with ISO 8601's other offsets: `+0100` as `strftime` writes it, and PostgreSQL's
/// `+01`.
pub fn parse_instant(text: &str) -> ParseResult<DateTime<FixedOffset>> {
    let offset = text.rsplit(['+', '-']).next().filter(|offset| offset.bytes().all(|byte| byte.is_ascii_digit()));
    match offset.map(str::len) {
        Some(2) => DateTime::parse_from_rfc3339(&format!("{text}:00")),
        Some(4) => {
            let (rest, minutes) = text.split_at(text.len() - 2);
            DateTime::parse_from_rfc3339(&format!("{rest}:{minutes}"))
        }
        _ => DateTime::parse_from_rfc3339(text),
    }
}

/// Returns a random word for a sample.
pub fn word(random: &mut fastrand::Rng) -> String {
    const WORDS: [&str; 12] =
        ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "inlet", "juniper", "kelp", "lotus"];
    format!("{}-{}", WORDS[random.usize(..WORDS.len())], random.u8(..100))
}

/// Returns a random time in the 2020s for a sample, in seconds from 1970.
pub fn instant(random: &mut fastrand::Rng) -> i64 {
    random.i64(1_577_836_800..1_893_456_000)
}

/// Formats a UUID in lower case, with hyphens.
pub fn uuid_text(bytes: &[u8; 16]) -> String {
    uuid::Uuid::from_bytes_ref(bytes).to_string()
}

/// Returns a random UUID of version 4.
pub fn uuid(random: &mut fastrand::Rng) -> [u8; 16] {
    uuid::Builder::from_random_bytes(random.u128(..).to_be_bytes()).into_uuid().into_bytes()
}

/// Appends text as a JSON string.
pub fn text(text: &str, out: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(out, text);
}

/// Appends a float as a JSON number, or as one of [`SPECIAL_FLOATS`].
pub fn float<F: Into<f64> + serde::Serialize + Copy>(number: F, out: &mut Vec<u8>) {
    match number.into() {
        wide if wide.is_finite() => drop(serde_json::to_writer(out, &number)),
        wide if wide.is_nan() => text("NaN", out),
        wide => text(if wide > 0.0 { "Infinity" } else { "-Infinity" }, out),
    }
}

/// Parses a UUID with hyphens, in either case. Other notations, such as braces or bare digits, are refused.
pub fn parse_uuid(text: &str) -> Option<[u8; 16]> {
    let hyphenated: uuid::fmt::Hyphenated = text.parse().ok()?;
    Some(hyphenated.into_uuid().into_bytes())
}

/// Fails if the JSON is far larger than the `position` bytes read so far. Long names and defaults must not multiply a
/// few bytes into a great deal of JSON.
pub fn require_modest(json: &[u8], position: usize) -> Result<(), Fault> {
    const BASE_BYTES: usize = 8 << 20;
    const PER_BYTE: usize = 64;
    if json.len() > BASE_BYTES + PER_BYTE * position {
        return Err(Fault::at(position, "it makes far more JSON than its bytes can hold"));
    }
    Ok(())
}
