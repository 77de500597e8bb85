//! Parses the JSON of a message, and the values that it spells as strings.

use super::Fault;
use crate::format::json_text;
use crate::model::json::Json;
use crate::model::words::shorten;
use chrono::{DateTime, FixedOffset, ParseResult};

/// The limit on the values in one message. A parsed value takes up to 300 bytes, however short its text.
const MAX_JSON_VALUES: usize = 2_000_000;

/// Parses the JSON of one message. A repeated key is a fault, since readers differ on which counts.
pub fn parse_json(bytes: &[u8]) -> Result<Json, Fault> {
    let text = str::from_utf8(bytes).map_err(|error| Fault::at(error.valid_up_to(), "it is not UTF-8"))?;
    limit_json_values(bytes)?;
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

pub fn limit_json_values(json: &[u8]) -> Result<(), Fault> {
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

/// Parses a UUID with hyphens, in either case. Other notations, such as braces or bare digits, are refused.
pub fn parse_uuid(text: &str) -> Option<[u8; 16]> {
    let hyphenated: uuid::fmt::Hyphenated = text.parse().ok()?;
    Some(hyphenated.into_uuid().into_bytes())
}
