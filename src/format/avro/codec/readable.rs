//! Converts values of logical types to readable JSON and back. A value that its logical type cannot express is shown as
//! its underlying type.

use crate::format::avro::binary::write_bytes;
use crate::format::avro::logical::{Logical, Time, TimeKind};
use crate::format::codec::{Cursor, parse_instant, parse_uuid, text, uuid_text};
use crate::format::varint::write_signed;
use crate::model::json::{Json, Value};
use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::{BigInt, Sign};
use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, SecondsFormat, Timelike};

const SECONDS_PER_DAY: i64 = 86_400;
const NANOS_PER_SECOND: i64 = 1_000_000_000;
/// Arithmetic on longer numbers takes quadratic time.
const MAX_DIGITS: usize = 4000;
pub const DURATION_PARTS: [&str; 3] = ["months", "days", "milliseconds"];

pub fn integer(number: i64, logical: Option<Logical>, out: &mut Vec<u8>) {
    match logical {
        Some(Logical::Time(time)) if let Some(shown) = time_text(time, number) => text(&shown, out),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Formats a date or a time in ISO 8601, or returns `None` if it is out of that notation's range.
fn time_text(time: &Time, number: i64) -> Option<String> {
    let (per_second, digits) = match time.per_second() {
        None => (1, SecondsFormat::Secs),
        Some(ticks @ 1_000) => (ticks, SecondsFormat::Millis),
        Some(ticks @ 1_000_000) => (ticks, SecondsFormat::Micros),
        Some(ticks) => (ticks, SecondsFormat::Nanos),
    };
    let seconds = if time.time_kind() == TimeKind::Date {
        number.checked_mul(SECONDS_PER_DAY)?
    } else {
        number.div_euclid(per_second)
    };
    let moment =
        DateTime::from_timestamp(seconds, (number.rem_euclid(per_second) * (NANOS_PER_SECOND / per_second)) as u32)?;
    if !(0..=9999).contains(&moment.year()) {
        return None;
    }
    let mut whole = moment.to_rfc3339_opts(digits, true);
    match time.time_kind() {
        TimeKind::Instant => {}
        TimeKind::Local => whole.truncate(whole.len() - 1),
        TimeKind::Date => whole.truncate(10),
        TimeKind::OfDay => return (0..SECONDS_PER_DAY).contains(&seconds).then(|| whole[11..whole.len() - 1].into()),
    }
    Some(whole)
}

/// Parses a date or a time into a count of the type's unit. Returns `None` if it is invalid, or finer than the unit.
pub fn parse_time(time: &Time, text: &str) -> Option<i64> {
    // The parsers drop digits past the ninth.
    let fraction = text.split_once('.').map_or("", |(_, rest)| rest);
    if fraction.bytes().take_while(u8::is_ascii_digit).skip(9).any(|digit| digit != b'0') {
        return None;
    }
    let (seconds, nanos) = match time.time_kind() {
        TimeKind::Date => {
            return Some(
                text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc().timestamp() / SECONDS_PER_DAY,
            );
        }
        TimeKind::OfDay => {
            text.parse::<NaiveTime>().map(|time| (time.num_seconds_from_midnight().into(), time.nanosecond()))
        }
        TimeKind::Local => {
            text.replace(' ', "T").parse::<NaiveDateTime>().map(|time| (time.and_utc().timestamp(), time.nanosecond()))
        }
        TimeKind::Instant => parse_instant(text).map(|time| (time.timestamp(), time.nanosecond())),
    }
    .ok()
    // A leap second has no number of its own.
    .filter(|(_, nanos)| i64::from(*nanos) < NANOS_PER_SECOND)?;
    let nanos = i128::from(seconds) * i128::from(NANOS_PER_SECOND) + i128::from(nanos);
    let tick = i128::from(NANOS_PER_SECOND / time.per_second()?);
    (nanos / tick).try_into().ok().filter(|_| nanos % tick == 0)
}

/// Appends bytes as JSON: in the readable form of their logical type, or else as one character for each byte.
pub fn bytes(bytes: &[u8], logical: Option<Logical>, out: &mut Vec<u8>) {
    let decimal = |unscaled: &[u8], scale: i64| {
        let is_within_limit = unscaled.len() <= MAX_DIGITS && scale.unsigned_abs() <= MAX_DIGITS as u64;
        let unscaled = is_within_limit.then(|| BigInt::from_signed_bytes_be(unscaled))?;
        // Written out, the zeros of a negative scale would be read back as digits.
        Some(if scale < 0 {
            format!("{unscaled}e{}", -scale)
        } else {
            BigDecimal::new(unscaled, scale).to_plain_string()
        })
    };
    let shown = match logical {
        Some(Logical::Decimal { scale, .. }) => decimal(bytes, scale),
        Some(Logical::BigDecimal) => big_decimal(bytes).and_then(|(unscaled, scale)| decimal(unscaled, scale)),
        Some(Logical::Uuid) => bytes.try_into().ok().map(uuid_text),
        Some(Logical::Duration) => {
            let parts = DURATION_PARTS
                .iter()
                .zip(bytes.as_chunks().0)
                .map(|(name, part)| format!("\"{name}\":{}", u32::from_le_bytes(*part)));
            out.extend(format!("{{{}}}", parts.collect::<Vec<_>>().join(",")).as_bytes());
            return;
        }
        _ => None,
    };
    text(&shown.unwrap_or_else(|| bytes.iter().copied().map(char::from).collect()), out);
}

/// Splits a big-decimal into its unscaled value and its scale.
fn big_decimal(bytes: &[u8]) -> Option<(&[u8], i64)> {
    let mut cursor = Cursor::new(bytes);
    let length = cursor.zigzag().ok()?;
    let unscaled = cursor.section(0, length).ok()?;
    let scale = cursor.zigzag().ok()?;
    cursor.rest().is_empty().then_some((unscaled.rest(), scale))
}

/// Returns why the bytes are not a number of the logical type, or `None` if they are. An invalid value is never shown.
pub fn logical_error(bytes: &[u8], logical: Logical) -> Option<String> {
    match logical {
        Logical::Decimal { precision, .. } if has_more_digits(bytes, precision) => {
            Some(format!("a decimal has more digits than its precision of {precision}"))
        }
        Logical::BigDecimal if big_decimal(bytes).is_none() => {
            Some("a big-decimal is not an unscaled value and a scale".into())
        }
        _ => None,
    }
}

/// Returns whether the text is a number in decimal notation. The parser of decimals would also take `1_0` and `.-5`.
pub fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Returns whether a decimal's unscaled value is too long for its precision.
fn has_more_digits(unscaled: &[u8], precision: i64) -> bool {
    // A byte holds less than two and a half digits.
    if unscaled.len() as i64 * 5 <= precision * 2 {
        return false;
    }
    let number = BigInt::from_signed_bytes_be(unscaled);
    let min_digits = number.bits().saturating_sub(1) * 3 / 10;
    let digits = if unscaled.len() > MAX_DIGITS { min_digits } else { BigDecimal::from(number).digits() };
    digits > precision as u64
}

/// Returns whether the bytes are a value of the logical type.
pub fn holds(logical: Logical, size: Option<usize>, raw: &[u8]) -> bool {
    if logical_error(raw, logical).is_some() {
        return false;
    }
    let mut shown = Vec::new();
    bytes(raw, Some(logical), &mut shown);
    let text = serde_json::from_slice::<String>(&shown);
    logical == Logical::Duration || text.is_ok_and(|text| parse_bytes(logical, size, &Json::string(text)).is_ok())
}

/// Parses a readable value into bytes, `size` of them for a fixed. The error says what was expected.
pub fn parse_bytes(logical: Logical, size: Option<usize>, json: &Json) -> Result<Vec<u8>, String> {
    let number = || {
        let (Value::Number(text) | Value::String(text)) = &json.value else { return None };
        if text.len() > MAX_DIGITS || !is_number(text) {
            return None;
        }
        let number: BigDecimal = text.parse().ok()?;
        (number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64).then_some(number)
    };
    match logical {
        Logical::Decimal { precision, scale } => {
            let scaled = number()
                .filter(|_| scale <= MAX_DIGITS as i64)
                .and_then(|number| Some(number.with_scale(scale)).filter(|scaled| *scaled == number));
            let fitting = scaled.filter(|scaled| scaled.digits() <= precision as u64);
            let unscaled = fitting
                .ok_or(format!("a decimal of at most {precision} digits, {scale} of them after the point"))?
                .into_bigint_and_exponent()
                .0;
            let bytes = unscaled.to_signed_bytes_be();
            let sign = if unscaled.sign() == Sign::Minus { 0xff } else { 0 };
            Ok([vec![sign; size.unwrap_or(0).saturating_sub(bytes.len())], bytes].concat())
        }
        Logical::BigDecimal => {
            let (unscaled, scale) = number().ok_or("a decimal")?.into_bigint_and_exponent();
            let mut bytes = Vec::new();
            write_bytes(&unscaled.to_signed_bytes_be(), &mut bytes);
            write_signed(scale, &mut bytes);
            Ok(bytes)
        }
        Logical::Duration => {
            let parts = DURATION_PARTS
                .iter()
                .map(|name| Some(u32::try_from(json.get(name)?.as_integer()?).ok()?.to_le_bytes()));
            let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| parts.len() == json.members().len());
            Ok(parts.ok_or("an object with months, days and milliseconds")?.concat())
        }
        _ => json.as_str().and_then(parse_uuid).map(Vec::from).ok_or("a UUID".into()),
    }
}
