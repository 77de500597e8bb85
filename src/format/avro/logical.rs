//! Logical types: which are valid, and what a value means under each.

use super::datum::Datum;
use super::model::{Body, Named, Primitive, attribute};
use crate::model::json::Member;
use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logical {
    Decimal { precision: i64, scale: i64 },
    BigDecimal,
    Uuid,
    Duration,
    Time(&'static Time),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Time {
    name: &'static str,
    carrier: Primitive,
    unit: &'static str,
    since: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reckoning {
    Date,
    OfDay,
    Instant,
    /// A date and a time of day, in no zone.
    Local,
}

impl Time {
    pub fn reckoning(&self) -> Reckoning {
        match self.name.split('-').next() {
            Some("date") => Reckoning::Date,
            Some("time") => Reckoning::OfDay,
            Some("local") => Reckoning::Local,
            _ => Reckoning::Instant,
        }
    }

    /// `None` for days.
    pub fn per_second(&self) -> Option<i64> {
        match self.unit {
            "milliseconds" => Some(1_000),
            "microseconds" => Some(1_000_000),
            "nanoseconds" => Some(1_000_000_000),
            _ => None,
        }
    }
}

const EPOCH: &str = "1970-01-01";
const TIMES: [Time; 9] = [
    Time { name: "date", carrier: Primitive::Int, unit: "days", since: EPOCH },
    Time { name: "time-millis", carrier: Primitive::Int, unit: "milliseconds", since: "midnight" },
    Time { name: "time-micros", carrier: Primitive::Long, unit: "microseconds", since: "midnight" },
    Time { name: "timestamp-millis", carrier: Primitive::Long, unit: "milliseconds", since: EPOCH },
    Time { name: "timestamp-micros", carrier: Primitive::Long, unit: "microseconds", since: EPOCH },
    Time { name: "timestamp-nanos", carrier: Primitive::Long, unit: "nanoseconds", since: EPOCH },
    Time { name: "local-timestamp-millis", carrier: Primitive::Long, unit: "milliseconds", since: EPOCH },
    Time { name: "local-timestamp-micros", carrier: Primitive::Long, unit: "microseconds", since: EPOCH },
    Time { name: "local-timestamp-nanos", carrier: Primitive::Long, unit: "nanoseconds", since: EPOCH },
];

/// What a `logicalType` attribute stands on.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Primitive(Primitive),
    Fixed(usize),
    Other,
}

pub enum Ignored {
    Unknown,
    /// What the logical type needs.
    Invalid(String),
}

impl Named {
    pub fn carrier(&self) -> Carrier {
        match self.body {
            Body::Fixed { size } => Carrier::Fixed(size),
            _ => Carrier::Other,
        }
    }

    pub fn logical(&self) -> Option<Logical> {
        Logical::read(&self.attributes, self.carrier())?.ok()
    }
}

impl Logical {
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["decimal", "big-decimal", "uuid", "duration"].into_iter().chain(TIMES.iter().map(|time| time.name))
    }

    pub fn on_primitive(attributes: &[Member], primitive: Primitive) -> Option<Result<Self, Ignored>> {
        Self::read(attributes, Carrier::Primitive(primitive))
    }

    /// `None` without a `logicalType` attribute.
    pub fn read(attributes: &[Member], carrier: Carrier) -> Option<Result<Self, Ignored>> {
        let name = attribute(attributes, "logicalType")?.value.as_str().unwrap_or_default();
        let needs =
            |fits: bool, logical, need: &str| if fits { Ok(logical) } else { Err(Ignored::Invalid(need.into())) };
        let on = |primitive| carrier == Carrier::Primitive(primitive);
        Some(match name {
            "decimal" => decimal(attributes, carrier).map_err(Ignored::Invalid),
            "big-decimal" => needs(on(Primitive::Bytes), Self::BigDecimal, "bytes"),
            "uuid" => {
                needs(on(Primitive::String) || carrier == Carrier::Fixed(16), Self::Uuid, "a string or a fixed of 16")
            }
            "duration" => needs(carrier == Carrier::Fixed(12), Self::Duration, "a fixed of 12"),
            _ => match TIMES.iter().find(|time| time.name == name) {
                Some(time) => needs(on(time.carrier), Self::Time(time), &format!("the type {}", time.carrier.name())),
                None => Err(Ignored::Unknown),
            },
        })
    }

    /// Whether a value of this type keeps its meaning under the other. Time zones aside.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Time(left), Self::Time(right)) => (left.unit, left.since) == (right.unit, right.since),
            _ => self == other,
        }
    }

    /// What a value means, in words.
    pub fn meaning(self, datum: &Datum) -> String {
        match (self, datum) {
            (Self::Time(time), Datum::Integer(number)) => format!("{number} {} after {}", time.unit, time.since),
            (Self::Decimal { scale, .. }, Datum::Bytes(bytes) | Datum::Fixed(bytes)) => {
                BigDecimal::new(BigInt::from_signed_bytes_be(bytes), scale).to_string()
            }
            _ => format!("a {self}"),
        }
    }
}

fn decimal(attributes: &[Member], carrier: Carrier) -> Result<Logical, String> {
    let most_digits = match carrier {
        Carrier::Primitive(Primitive::Bytes) => i64::from(i32::MAX),
        Carrier::Fixed(size) => ((8.0 * size as f64 - 1.0) * std::f64::consts::LOG10_2).floor() as i64,
        _ => return Err("bytes or a fixed".into()),
    };
    let number = |key| attribute(attributes, key).map(|member| member.value.as_integer());
    let precision = number("precision").flatten().filter(|precision| *precision > 0);
    let precision = precision.ok_or("a whole, positive `precision`")?;
    if precision > most_digits {
        return Err(format!("a `precision` of at most {most_digits} to fit its size"));
    }
    let scale = number("scale").unwrap_or(Some(0)).filter(|scale| (0..=precision).contains(scale));
    Ok(Logical::Decimal { precision, scale: scale.ok_or("a `scale` from 0 to its precision")? })
}

impl fmt::Display for Logical {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Decimal { precision, scale } => write!(formatter, "decimal({precision}, {scale})"),
            Self::BigDecimal => formatter.write_str("big-decimal"),
            Self::Uuid => formatter.write_str("uuid"),
            Self::Duration => formatter.write_str("duration"),
            Self::Time(time) => formatter.write_str(time.name),
        }
    }
}
