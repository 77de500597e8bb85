//! The JSON forms of the well-known types.
//!
//! A value that its form cannot express is a fault in a message. An example shows it as the message that it is.

use super::json::Printer;
use super::{Record, UNKNOWN, UNKNOWN_KEY, Value, decode, encode, from_json};
use crate::format::codec::{Fault, parse_instant};
use crate::format::protobuf::model::{Field, Message, camel_case};
use crate::format::protobuf::schema::{FilePool, InFile};
use crate::model::json::{self, Json};
use crate::model::words::shorten;
use chrono::{DateTime, Datelike, SecondsFormat};

const NANOS_PER_SECOND: i128 = 1_000_000_000;
const YEARS: std::ops::RangeInclusive<i32> = 1..=9999;
/// Ten thousand years, in seconds.
const MAX_DURATION_SECONDS: i128 = 315_576_000_000;
/// The limit on `Any` within `Any`, since each level decodes the bytes within it again.
const MAX_ANY_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum WellKnown {
    Timestamp,
    Duration,
    FieldMask,
    /// It is written as its one field is: the wrappers, Struct and ListValue.
    Wrapper,
    Value,
    Any,
}

/// Returns which well-known type with a JSON form of its own a message is, if any.
pub fn known(message: &Message) -> Option<WellKnown> {
    let (known, fields) = match message.name.strip_prefix("google.protobuf.")? {
        "Timestamp" => (WellKnown::Timestamp, 2),
        "Duration" => (WellKnown::Duration, 2),
        "FieldMask" => (WellKnown::FieldMask, 1),
        "Any" => (WellKnown::Any, 2),
        "Value" => (WellKnown::Value, 6),
        name if name == "Struct" || name.ends_with("Value") => (WellKnown::Wrapper, 1),
        _ => return None,
    };
    // A user's own file may declare something else under such a name.
    (message.fields.len() == fields).then_some(known)
}

fn integer(record: &Record, number: i64) -> i128 {
    record.values(number).last().and_then(Value::as_integer).unwrap_or(0)
}

fn texts(record: &Record, number: i64) -> impl Iterator<Item = &[u8]> {
    record.values(number).iter().filter_map(|value| if let Value::Bytes(bytes) = value { Some(&**bytes) } else { None })
}

/// Returns the JSON form of a well-known type, or `None` if it is to be printed as a plain message.
pub(super) fn print<'a>(printer: Printer<'_, 'a>, message: InFile<'a, Message>, record: &Record) -> Option<Json> {
    let field = |field: &Field| printer.field(field, record.values(field.number));
    match known(&message)? {
        _ if record.fields.contains_key(&UNKNOWN) => None,
        WellKnown::Wrapper => Some(field(&message.fields[0])),
        // As a string, such a number would be read back as one.
        WellKnown::Value if matches!(record.values(2), [Value::Float(number)] if !number.is_finite()) => None,
        // Google's Java and Python print a Value with no kind as null too.
        WellKnown::Value => {
            let kind = message.fields.iter().find(|field| record.fields.contains_key(&field.number));
            Some(kind.map_or(json::Value::Null.into(), field))
        }
        WellKnown::Timestamp => timestamp_text(integer(record, 1), integer(record, 2)).map(Json::string),
        WellKnown::Duration => duration_text(integer(record, 1), integer(record, 2)).map(Json::string),
        WellKnown::FieldMask => mask_text(record).map(Json::string),
        WellKnown::Any => any_json(printer, record),
    }
}

fn timestamp_text(seconds: i128, nanos: i128) -> Option<String> {
    let moment = DateTime::from_timestamp(
        seconds.try_into().ok()?,
        nanos.try_into().ok().filter(|_| nanos < NANOS_PER_SECOND)?,
    )?;
    YEARS.contains(&moment.year()).then(|| moment.to_rfc3339_opts(SecondsFormat::AutoSi, true))
}

fn duration_text(seconds: i128, nanos: i128) -> Option<String> {
    (seconds.abs() <= MAX_DURATION_SECONDS && nanos.abs() < NANOS_PER_SECOND && seconds * nanos >= 0).then(|| {
        let fraction = format!(".{:09}", nanos.abs());
        let sign = if seconds < 0 || nanos < 0 { "-" } else { "" };
        format!("{sign}{}{}s", seconds.abs(), fraction.trim_end_matches("000").trim_end_matches('.'))
    })
}

fn mask_text(record: &Record) -> Option<String> {
    let camel = |path: &[u8]| {
        let path = str::from_utf8(path).ok()?;
        Some(camel_case(path)).filter(|camel| mask_path(camel).is_some_and(|back| back == path))
    };
    Some(texts(record, 1).map(camel).collect::<Option<Vec<_>>>()?.join(","))
}

/// Converts a path of a FieldMask from its JSON form.
fn mask_path(camel: &str) -> Option<String> {
    let is_forbidden = |letter: char| letter == '_' || letter == ',' || letter.is_whitespace();
    (!camel.is_empty() && !camel.contains(is_forbidden)).then(|| snake_case(camel))
}

/// Returns why the JSON mapping cannot express a message, or `None` if it can.
pub(super) fn json_form_error(message: &Message, record: &Record) -> Option<String> {
    let known = known(message)?;
    let seconds = integer(record, 1);
    let nanos = integer(record, 2);
    match known {
        WellKnown::Timestamp if timestamp_text(seconds, nanos).is_none() => {
            Some(format!("{seconds} seconds and {nanos} nanoseconds are no Timestamp of the years 1 to 9999"))
        }
        WellKnown::Duration if duration_text(seconds, nanos).is_none() => Some(format!(
            "{seconds} seconds and {nanos} nanoseconds are no Duration: it has one sign, and up to 10,000 years"
        )),
        WellKnown::FieldMask if mask_text(record).is_none() => {
            Some("a FieldMask has a path that is not in snake_case, which JSON cannot spell".into())
        }
        _ if takes_any_key(message) && record.fields.contains_key(&UNKNOWN) => {
            Some(format!("a {} has unknown fields, which JSON cannot tell from its keys", message.short_name()))
        }
        WellKnown::Value if integer(record, 1) != 0 => Some("a Value has a null that is not NULL_VALUE".into()),
        WellKnown::Value if matches!(record.values(2), [Value::Float(number)] if !number.is_finite()) => {
            Some("a Value has a number that is not finite, which JSON cannot tell from a string".into())
        }
        _ => None,
    }
}

fn takes_any_key(message: &Message) -> bool {
    ["google.protobuf.Struct", "google.protobuf.Value"].contains(&message.name.as_str())
}

fn any_json(printer: Printer, record: &Record) -> Option<Json> {
    let url = str::from_utf8(texts(record, 1).next()?).ok().filter(|_| printer.any_depth < MAX_ANY_DEPTH)?;
    let inner = printer.pool.message(url.rsplit('/').next()?)?;
    let packed = texts(record, 2).next().unwrap_or_default();
    let contents = decode::decode_checked(printer.pool, inner, packed, printer.budget).ok()?;
    let json = Printer { any_depth: printer.any_depth + 1, ..printer }.message(inner, &contents);
    let members = match json.value {
        json::Value::Object(members) if known(&inner).is_none() => {
            members.into_iter().map(|member| (member.key, member.value)).collect()
        }
        _ => vec![("value".into(), json)],
    };
    Some(Json::object([("@type".into(), Json::string(url))].into_iter().chain(members)))
}

fn snake_case(camel: &str) -> String {
    let mut snake = String::with_capacity(camel.len());
    for letter in camel.chars() {
        if letter.is_ascii_uppercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// Parses the JSON form of a well-known type. Returns `None` if the JSON is to be read as a plain message.
pub(super) fn parse<'a>(
    pool: &FilePool<'a>,
    message: InFile<'a, Message>,
    json: &Json,
) -> Option<Result<Record, Fault>> {
    let filled = |values: Vec<Vec<Value>>| {
        let mut record = Record::default();
        for (field, values) in message.fields.iter().zip(values) {
            record.set(field, values);
        }
        record
    };
    let time = |parts: Option<(i128, i128)>, what: &str| {
        let (seconds, nanos) = parts.ok_or_else(|| Fault::expected(what, json))?;
        Ok(filled(vec![vec![Value::Integer(seconds)], vec![Value::Integer(nanos)]]))
    };
    let with_field = |index: usize| {
        let field = &message.fields[index];
        let mut record = Record::default();
        record.set(field, from_json::values(pool, field, json)?);
        Ok(record)
    };
    Some(match (known(&message)?, &json.value) {
        // Its form has no room for unknown fields, so `decode` shows such a value as a plain message.
        (known, _) if known != WellKnown::Any && !takes_any_key(&message) && json.get(UNKNOWN_KEY).is_some() => {
            from_json::plain_record(pool, message, json.members().iter()).and_then(|record| {
                match json_form_error(&message, &record) {
                    Some(reason) => Err(Fault::new(reason)),
                    None => Ok(record),
                }
            })
        }
        // Only a field can be left unset, not an item of a list or a map.
        (WellKnown::Wrapper, json::Value::Null) => Err(Fault::expected(&format!("a value of {}", message.name), json)),
        (WellKnown::Wrapper, _) | (WellKnown::Value, json::Value::Null) => with_field(0),
        (WellKnown::Value, json::Value::Number(_)) => with_field(1),
        (WellKnown::Value, json::Value::String(_)) => with_field(2),
        (WellKnown::Value, json::Value::Bool(_)) => with_field(3),
        (WellKnown::Value, json::Value::Object(_)) => with_field(4),
        (WellKnown::Value, json::Value::Array(_)) => with_field(5),
        (WellKnown::Timestamp, _) => time(json.as_str().and_then(timestamp), "a time such as 2030-01-31T12:00:00Z"),
        (WellKnown::Duration, _) => time(json.as_str().and_then(duration), "a duration such as 1.5s"),
        (WellKnown::FieldMask, _) => mask(json)
            .map(|paths| filled(vec![paths]))
            .ok_or_else(|| Fault::expected("paths in camelCase, such as \"user.displayName,photo\"", json)),
        (WellKnown::Any, _) => {
            let url = json.get("@type")?.as_str()?;
            any_contents(pool, url, json)
                .map(|bytes| filled(vec![vec![Value::Bytes(url.into())], vec![Value::Bytes(bytes)]]))
        }
    })
}

fn mask(json: &Json) -> Option<Vec<Value>> {
    match json.as_str()? {
        "" => Some(Vec::new()),
        text => text.split(',').map(|path| Some(Value::Bytes(mask_path(path)?.into()))).collect(),
    }
}

fn any_contents(pool: &FilePool, url: &str, json: &Json) -> Result<Vec<u8>, Fault> {
    let inner = url.rsplit('/').next().and_then(|name| pool.message(name)).ok_or_else(|| {
        let url = shorten(url, 200);
        Fault::new(format!("the schema and its imports do not declare {url}; give `typeUrl`, and `value` in base64"))
    })?;
    let contents = match json.get("value").filter(|_| known(&inner).is_some() && json.members().len() == 2) {
        Some(value) => from_json::record(pool, inner, value),
        None if known(&inner).is_some() => {
            return Err(Fault::new(format!("an Any with a {} has only `@type` and `value`", inner.short_name())));
        }
        None => from_json::plain_record(pool, inner, json.members().iter().filter(|member| &*member.key != "@type")),
    };
    contents.map(|contents| encode(pool, inner, &contents))
}

/// Parses a Timestamp into seconds and nanoseconds. It refuses what chrono would let pass: digits past the ninth, a
/// leap second, a space for the `T`, and letters in lower case.
fn timestamp(text: &str) -> Option<(i128, i128)> {
    if text.contains([' ', 't', 'z']) {
        return None;
    }
    let moment = parse_instant(text).ok()?.to_utc();
    let digits = text.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    let nanos = i128::from(moment.timestamp_subsec_nanos());
    (YEARS.contains(&moment.year()) && nanos < NANOS_PER_SECOND && digits <= 9)
        .then(|| (moment.timestamp().into(), nanos))
}

/// Parses a Duration into seconds and nanoseconds.
fn duration(text: &str) -> Option<(i128, i128)> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let number = unsigned.strip_suffix('s').filter(|number| !number.contains('+'))?;
    let (seconds, fraction) = number.split_once('.').unwrap_or((number, ""));
    let seconds = i128::from(seconds.parse::<u64>().ok()?);
    let nanos = i128::from(format!("{fraction:0<9}").parse::<u32>().ok()?);
    (seconds <= MAX_DURATION_SECONDS && fraction.len() <= 9).then_some((sign * seconds, sign * nanos))
}
