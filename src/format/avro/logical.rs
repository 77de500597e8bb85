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
    underlying: Primitive,
    unit: &'static str,
    since: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TimeKind {
    Date,
    OfDay,
    Instant,
    /// A date and a time of day, in no zone.
    Local,
}

impl Time {
    pub fn time_kind(&self) -> TimeKind {
        match self.name.split('-').next() {
            Some("date") => TimeKind::Date,
            Some("time") => TimeKind::OfDay,
            Some("local") => TimeKind::Local,
            _ => TimeKind::Instant,
        }
    }

    /// Returns how many of this unit make a second, or `None` if the unit is days.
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
    Time { name: "date", underlying: Primitive::Int, unit: "days", since: EPOCH },
    Time { name: "time-millis", underlying: Primitive::Int, unit: "milliseconds", since: "midnight" },
    Time { name: "time-micros", underlying: Primitive::Long, unit: "microseconds", since: "midnight" },
    Time { name: "timestamp-millis", underlying: Primitive::Long, unit: "milliseconds", since: EPOCH },
    Time { name: "timestamp-micros", underlying: Primitive::Long, unit: "microseconds", since: EPOCH },
    Time { name: "timestamp-nanos", underlying: Primitive::Long, unit: "nanoseconds", since: EPOCH },
    Time { name: "local-timestamp-millis", underlying: Primitive::Long, unit: "milliseconds", since: EPOCH },
    Time { name: "local-timestamp-micros", underlying: Primitive::Long, unit: "microseconds", since: EPOCH },
    Time { name: "local-timestamp-nanos", underlying: Primitive::Long, unit: "nanoseconds", since: EPOCH },
];

/// The type that a `logicalType` attribute annotates.
#[derive(Clone, Copy, PartialEq)]
pub enum Underlying {
    Primitive(Primitive),
    Fixed(usize),
    Other,
}

/// Why readers ignore a `logicalType` attribute.
pub enum Ignored {
    Unknown,
    /// The logical type is known but misused. The text says what it needs.
    Invalid(String),
}

impl Named {
    pub fn underlying(&self) -> Underlying {
        match self.body {
            Body::Fixed { size } => Underlying::Fixed(size),
            _ => Underlying::Other,
        }
    }

    pub fn logical(&self) -> Option<Logical> {
        Logical::read(&self.attributes, self.underlying())?.ok()
    }
}

impl Logical {
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["decimal", "big-decimal", "uuid", "duration"].into_iter().chain(TIMES.iter().map(|time| time.name))
    }

    pub fn on_primitive(attributes: &[Member], primitive: Primitive) -> Option<Result<Self, Ignored>> {
        Self::read(attributes, Underlying::Primitive(primitive))
    }

    /// Parses the `logicalType` attribute and its parameters. Returns `None` if there is no such attribute.
    pub fn read(attributes: &[Member], underlying: Underlying) -> Option<Result<Self, Ignored>> {
        let name = attribute(attributes, "logicalType")?.value.as_str().unwrap_or_default();

        let needs = |what: &str| Err(Ignored::Invalid(what.into()));
        let on = |primitive| underlying == Underlying::Primitive(primitive);
        Some(match name {
            "decimal" => decimal(attributes, underlying).map_err(Ignored::Invalid),
            "big-decimal" if on(Primitive::Bytes) => Ok(Self::BigDecimal),
            "big-decimal" => needs("bytes"),
            "uuid" if on(Primitive::String) || underlying == Underlying::Fixed(16) => Ok(Self::Uuid),
            "uuid" => needs("a string or a fixed of 16"),
            "duration" if underlying == Underlying::Fixed(12) => Ok(Self::Duration),
            "duration" => needs("a fixed of 12"),
            _ => match TIMES.iter().find(|time| time.name == name) {
                Some(time) if on(time.underlying) => Ok(Self::Time(time)),
                Some(time) => needs(&format!("the type {}", time.underlying.name())),
                None => Err(Ignored::Unknown),
            },
        })
    }

    /// Returns whether a value of this type keeps its meaning under the other, time zones aside.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Time(left), Self::Time(right)) => (left.unit, left.since) == (right.unit, right.since),
            _ => self == other,
        }
    }

    /// Describes in words what a value means under this logical type.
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

fn decimal(attributes: &[Member], underlying: Underlying) -> Result<Logical, String> {
    let max_digits = match underlying {
        Underlying::Primitive(Primitive::Bytes) => i64::from(i32::MAX),
        Underlying::Fixed(size) => ((8.0 * size as f64 - 1.0) * std::f64::consts::LOG10_2).floor() as i64,
        _ => return Err("bytes or a fixed".into()),
    };
    let number = |key| attribute(attributes, key).map(|member| member.value.as_integer());
    let precision = number("precision").flatten().filter(|precision| *precision > 0);
    let precision = precision.ok_or("a whole, positive `precision`")?;
    if precision > max_digits {
        return Err(format!("a `precision` of at most {max_digits} to fit its size"));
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
