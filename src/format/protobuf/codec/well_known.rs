//! The JSON forms of the well-known types. A value that its form cannot express is shown as the message that it is.

use super::json::Printer;
use super::{Record, Value, decode, encode, from_json};
use crate::format::codec::Fault;
use crate::format::protobuf::model::{Message, camel_case};
use crate::format::protobuf::schema::{In, Pool};
use crate::model::json::{self, Json};
use chrono::{DateTime, Datelike, SecondsFormat};

const NANOS: i128 = 1_000_000_000;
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
    if let Some(Value::Integer(value)) = record.values(number).last() { *value } else { 0 }
}

fn texts(record: &Record, number: i64) -> impl Iterator<Item = &[u8]> {
    record.values(number).iter().filter_map(|value| if let Value::Bytes(bytes) = value { Some(&**bytes) } else { None })
}

pub(super) fn print<'a>(printer: Printer<'_, 'a>, message: In<'a, Message>, record: &Record) -> Option<Json> {
    let field = |index: usize| printer.field(&message.fields[index], record.values(message.fields[index].number));
    let (seconds, nanos) = (integer(record, 1), integer(record, 2));
    Some(match known(&message)? {
        _ if record.fields.contains_key(&super::UNKNOWN) => return None,
        Known::Wrapper => field(0),
        Known::Value => field(message.fields.iter().position(|field| record.fields.contains_key(&field.number))?),
        Known::Timestamp => {
            let moment =
                DateTime::from_timestamp(seconds.try_into().ok()?, nanos.try_into().ok().filter(|_| nanos < NANOS)?)?;
            Json::string(
                Some(moment)
                    .filter(|moment| (1..=9999).contains(&moment.year()))?
                    .to_rfc3339_opts(SecondsFormat::AutoSi, true),
            )
        }
        Known::Duration if seconds.abs() <= LONGEST_DURATION && nanos.abs() < NANOS && seconds * nanos >= 0 => {
            let fraction = format!(".{:09}", nanos.abs());
            let sign = if seconds < 0 || nanos < 0 { "-" } else { "" };
            Json::string(format!("{sign}{}{}s", seconds.abs(), fraction.trim_end_matches("000").trim_end_matches('.')))
        }
        Known::Duration => return None,
        Known::FieldMask => {
            let paths = texts(record, 1).map(|path| {
                str::from_utf8(path).ok().and_then(|path| {
                    Some(camel_case(path)).filter(|camel| snake_case(camel) == path && !path.contains(','))
                })
            });
            Json::string(paths.collect::<Option<Vec<_>>>()?.join(","))
        }
        Known::Any => {
            let url = str::from_utf8(texts(record, 1).next()?).ok().filter(|_| printer.any_depth < DEEPEST_ANY)?;
            let inner = printer.pool.message(url.rsplit('/').next()?)?;
            let contents = decode::whole(printer.pool, inner, texts(record, 2).next().unwrap_or_default()).ok()?;
            let json = Printer { any_depth: printer.any_depth + 1, ..printer }.message(inner, &contents);
            let members = match json.value {
                json::Value::Object(members) if known(&inner).is_none() => {
                    members.into_iter().map(|member| (member.key, member.value)).collect()
                }
                _ => vec![("value".into(), json)],
            };
            Json::object([("@type".into(), Json::string(url))].into_iter().chain(members))
        }
    })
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
    let time = |seconds: i128, nanos: i128| filled(vec![vec![Value::Integer(seconds)], vec![Value::Integer(nanos)]]);
    let one = |index: usize| {
        Some(
            from_json::values(pool, &message.fields[index], json)
                .map(|values| filled([vec![Vec::new(); index], vec![values]].concat())),
        )
    };
    match (known(&message)?, &json.value) {
        (Known::Wrapper, _) | (Known::Value, json::Value::Null) => one(0),
        (Known::Value, json::Value::Number(_)) => one(1),
        (Known::Value, json::Value::String(_)) => one(2),
        (Known::Value, json::Value::Bool(_)) => one(3),
        (Known::Value, json::Value::Object(_)) => one(4),
        (Known::Value, json::Value::Array(_)) => one(5),
        (Known::Timestamp, json::Value::String(text)) => {
            let moment = DateTime::parse_from_rfc3339(text)
                .ok()
                .filter(|moment| moment.year() > 0 && i128::from(moment.timestamp_subsec_nanos()) < NANOS);
            Some(
                moment
                    .map(|moment| time(moment.timestamp().into(), moment.timestamp_subsec_nanos().into()))
                    .ok_or_else(|| Fault::expected("a time such as 2030-01-31T12:00:00Z", json)),
            )
        }
        (Known::Duration, json::Value::String(text)) => Some(
            duration(text)
                .map(|nanos| time(nanos / NANOS, nanos % NANOS))
                .ok_or_else(|| Fault::expected("a duration such as 1.5s", json)),
        ),
        (Known::FieldMask, json::Value::String(text)) => Some(Ok(filled(vec![
            text.split(',').filter(|path| !path.is_empty()).map(|path| Value::Bytes(snake_case(path).into())).collect(),
        ]))),
        (Known::Any, _) => {
            let url = json.get("@type")?.as_str()?;
            let Some(inner) = url.rsplit('/').next().and_then(|name| pool.message(name)) else {
                return Some(Err(Fault::new(format!(
                    "the schema and its imports do not declare {url}; give `typeUrl`, and `value` in base64"
                ))));
            };
            let rest = Json::object(
                json.members()
                    .iter()
                    .filter(|member| &*member.key != "@type")
                    .map(|member| (member.key.clone(), member.value.clone())),
            );
            let contents =
                from_json::record(pool, inner, json.get("value").filter(|_| known(&inner).is_some()).unwrap_or(&rest));
            Some(contents.map(|contents| {
                filled(vec![vec![Value::Bytes(url.into())], vec![Value::Bytes(encode(pool, inner, &contents))]])
            }))
        }
        _ => None,
    }
}

/// In nanoseconds.
fn duration(text: &str) -> Option<i128> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let number = unsigned.strip_suffix('s')?;
    let (seconds, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (seconds, nanos) =
        (i128::from(seconds.parse::<u64>().ok()?), i128::from(format!("{fraction:0<9}").parse::<u32>().ok()?));
    (seconds <= LONGEST_DURATION && fraction.len() <= 9).then(|| sign * (seconds * NANOS + nanos))
}
