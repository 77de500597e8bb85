//! The JSON forms of the well-known types.
//!
//! A value that its form cannot express is a fault in a message. An example shows it as the message that it is.

use super::json::Printer;
use super::{Record, UNKNOWN, UNKNOWN_KEY, Value, decode, encode, from_json};
use crate::format::codec::{Fault, parse_instant};
use crate::format::protobuf::model::{Field, Message, camel_case};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::json::{self, Json};
use crate::model::words::shorten;
use chrono::{DateTime, Datelike, SecondsFormat};

const NANOS: i128 = 1_000_000_000;
const YEARS: std::ops::RangeInclusive<i32> = 1..=9999;
/// Ten thousand years, in seconds.
const LONGEST_DURATION: i128 = 315_576_000_000;
/// Each level decodes the bytes within it again.
const DEEPEST_ANY: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    Timestamp,
    Duration,
    FieldMask,
    /// It is written as its one field is: the wrappers, Struct and ListValue.
    Wrapper,
    Value,
    Any,
}

pub fn known(message: &Message) -> Option<Known> {
    let (known, fields) = match message.name.strip_prefix("google.protobuf.")? {
        "Timestamp" => (Known::Timestamp, 2),
        "Duration" => (Known::Duration, 2),
        "FieldMask" => (Known::FieldMask, 1),
        "Any" => (Known::Any, 2),
        "Value" => (Known::Value, 6),
        name if name == "Struct" || name.ends_with("Value") => (Known::Wrapper, 1),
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

pub(super) fn print<'a>(printer: Printer<'_, 'a>, message: In<'a, Message>, record: &Record) -> Option<Json> {
    let field = |field: &Field| printer.field(field, record.values(field.number));
    match known(&message)? {
        _ if record.fields.contains_key(&UNKNOWN) => None,
        Known::Wrapper => Some(field(&message.fields[0])),
        // As a string, such a number would be read back as one.
        Known::Value if matches!(record.values(2), [Value::Float(number)] if !number.is_finite()) => None,
        // Google's Java and Python print a Value with no kind as null too.
        Known::Value => {
            let kind = message.fields.iter().find(|field| record.fields.contains_key(&field.number));
            Some(kind.map_or(json::Value::Null.into(), field))
        }
        Known::Timestamp => timestamp_text(integer(record, 1), integer(record, 2)).map(Json::string),
        Known::Duration => duration_text(integer(record, 1), integer(record, 2)).map(Json::string),
        Known::FieldMask => mask_text(record).map(Json::string),
        Known::Any => any_json(printer, record),
    }
}

fn timestamp_text(seconds: i128, nanos: i128) -> Option<String> {
    let moment = DateTime::from_timestamp(seconds.try_into().ok()?, nanos.try_into().ok().filter(|_| nanos < NANOS)?)?;
    YEARS.contains(&moment.year()).then(|| moment.to_rfc3339_opts(SecondsFormat::AutoSi, true))
}

fn duration_text(seconds: i128, nanos: i128) -> Option<String> {
    (seconds.abs() <= LONGEST_DURATION && nanos.abs() < NANOS && seconds * nanos >= 0).then(|| {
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

/// A path of a FieldMask from its JSON form.
fn mask_path(camel: &str) -> Option<String> {
    let is_foreign = |letter: char| letter == '_' || letter == ',' || letter.is_whitespace();
    (!camel.is_empty() && !camel.contains(is_foreign)).then(|| snake_case(camel))
}

/// Why the JSON mapping has no form for a message, if it has none.
pub(super) fn flaw(message: &Message, record: &Record) -> Option<String> {
    let known = known(message)?;
    let seconds = integer(record, 1);
    let nanos = integer(record, 2);
    match known {
        Known::Timestamp if timestamp_text(seconds, nanos).is_none() => {
            Some(format!("{seconds} seconds and {nanos} nanoseconds are no Timestamp of the years 1 to 9999"))
        }
        Known::Duration if duration_text(seconds, nanos).is_none() => Some(format!(
            "{seconds} seconds and {nanos} nanoseconds are no Duration: it has one sign, and up to 10,000 years"
        )),
        Known::FieldMask if mask_text(record).is_none() => {
            Some("a FieldMask has a path that is not in snake_case, which JSON cannot spell".into())
        }
        _ if takes_any_key(message) && record.fields.contains_key(&UNKNOWN) => {
            Some(format!("a {} has unknown fields, which JSON cannot tell from its keys", message.short_name()))
        }
        Known::Value if integer(record, 1) != 0 => Some("a Value has a null that is not NULL_VALUE".into()),
        Known::Value if matches!(record.values(2), [Value::Float(number)] if !number.is_finite()) => {
            Some("a Value has a number that is not finite, which JSON cannot tell from a string".into())
        }
        _ => None,
    }
}

fn takes_any_key(message: &Message) -> bool {
    ["google.protobuf.Struct", "google.protobuf.Value"].contains(&message.name.as_str())
}

fn any_json(printer: Printer, record: &Record) -> Option<Json> {
    let url = str::from_utf8(texts(record, 1).next()?).ok().filter(|_| printer.any_depth < DEEPEST_ANY)?;
    let inner = printer.pool.message(url.rsplit('/').next()?)?;
    let packed = texts(record, 2).next().unwrap_or_default();
    let contents = decode::whole(printer.pool, inner, packed, printer.budget).ok()?;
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
    camel
        .chars()
        .flat_map(|letter| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter.to_ascii_lowercase()]))
        .collect()
}

/// `None` where the JSON is to be read as a plain message.
pub(super) fn parse<'a>(pool: &Pool<'a>, message: In<'a, Message>, json: &Json) -> Option<Result<Record, Fault>> {
    let filled = |values: Vec<Vec<Value>>| {
        let mut record = Record::default();
        message.fields.iter().zip(values).for_each(|(field, values)| record.set(field, values));
        record
    };
    let time = |parts: Option<(i128, i128)>, what: &str| {
        let (seconds, nanos) = parts.ok_or_else(|| Fault::expected(what, json))?;
        Ok(filled(vec![vec![Value::Integer(seconds)], vec![Value::Integer(nanos)]]))
    };
    let one = |index: usize| {
        let (field, mut record) = (&message.fields[index], Record::default());
        record.set(field, from_json::values(pool, field, json)?);
        Ok(record)
    };
    Some(match (known(&message)?, &json.value) {
        // Its form has no room for unknown fields, so `decode` shows such a value as a plain message.
        (known, _) if known != Known::Any && !takes_any_key(&message) && json.get(UNKNOWN_KEY).is_some() => {
            from_json::plain_record(pool, message, json.members().iter())
                .and_then(|record| flaw(&message, &record).map_or(Ok(record), |flaw| Err(Fault::new(flaw))))
        }
        // Only a field can be left unset, not an item of a list or a map.
        (Known::Wrapper, json::Value::Null) => Err(Fault::expected(&format!("a value of {}", message.name), json)),
        (Known::Wrapper, _) | (Known::Value, json::Value::Null) => one(0),
        (Known::Value, json::Value::Number(_)) => one(1),
        (Known::Value, json::Value::String(_)) => one(2),
        (Known::Value, json::Value::Bool(_)) => one(3),
        (Known::Value, json::Value::Object(_)) => one(4),
        (Known::Value, json::Value::Array(_)) => one(5),
        (Known::Timestamp, _) => time(json.as_str().and_then(timestamp), "a time such as 2030-01-31T12:00:00Z"),
        (Known::Duration, _) => time(json.as_str().and_then(duration), "a duration such as 1.5s"),
        (Known::FieldMask, _) => mask(json)
            .map(|paths| filled(vec![paths]))
            .ok_or_else(|| Fault::expected("paths in camelCase, such as \"user.displayName,photo\"", json)),
        (Known::Any, _) => {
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

fn any_contents(pool: &Pool, url: &str, json: &Json) -> Result<Vec<u8>, Fault> {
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

/// Seconds and nanoseconds. The parser would drop digits past the ninth, and take a leap second,
/// a space for the `T` and letters in lower case.
fn timestamp(text: &str) -> Option<(i128, i128)> {
    if text.contains([' ', 't', 'z']) {
        return None;
    }
    let moment = parse_instant(text).ok()?.to_utc();
    let digits = text.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    let nanos = i128::from(moment.timestamp_subsec_nanos());
    (YEARS.contains(&moment.year()) && nanos < NANOS && digits <= 9).then(|| (moment.timestamp().into(), nanos))
}

/// Seconds and nanoseconds.
fn duration(text: &str) -> Option<(i128, i128)> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let number = unsigned.strip_suffix('s').filter(|number| !number.contains('+'))?;
    let (seconds, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (seconds, nanos) =
        (i128::from(seconds.parse::<u64>().ok()?), i128::from(format!("{fraction:0<9}").parse::<u32>().ok()?));
    (seconds <= LONGEST_DURATION && fraction.len() <= 9).then_some((sign * seconds, sign * nanos))
}
