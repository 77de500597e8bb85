//! JSON values as the solver sees them: numbers are exact, `1.0` is `1`, and parts are shared.

use crate::model::MAX_DEPTH;
use crate::model::json::{Json, Value, normal_number};
use bigdecimal::BigDecimal;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Arithmetic on numbers with more digits or a larger exponent would take too long.
const MOST_DIGITS: i64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Instance {
    Null,
    Boolean(bool),
    Number(BigDecimal),
    String(Rc<str>),
    Array(Rc<[Instance]>),
    Object(Rc<BTreeMap<Rc<str>, Instance>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer,
    String,
    Boolean,
    Null,
    /// A number that is no integer.
    Fraction,
    Array,
    Object,
}

/// A set of [`Type`]s.
pub type Types = u8;

pub const ALL_TYPES: Types = (1 << Type::ALL.len()) - 1;
pub const NUMBERS: Types = Type::Integer.bit() | Type::Fraction.bit();

impl Type {
    /// In the order in which examples are looked for.
    pub const ALL: [Self; 7] =
        [Self::Integer, Self::String, Self::Boolean, Self::Null, Self::Fraction, Self::Array, Self::Object];

    pub const fn bit(self) -> Types {
        1 << self as u8
    }

    pub fn named(name: &str) -> Types {
        match name {
            "null" => Self::Null.bit(),
            "boolean" => Self::Boolean.bit(),
            "integer" => Self::Integer.bit(),
            "number" => NUMBERS,
            "string" => Self::String.bit(),
            "array" => Self::Array.bit(),
            _ => Self::Object.bit(),
        }
    }
}

/// `None` for a number too long to compute with.
pub fn decimal(json: &Json) -> Option<BigDecimal> {
    let Value::Number(text) = &json.value else { return None };
    let number: BigDecimal =
        Some(normal_number(text)).filter(|text| text.len() <= MOST_DIGITS as usize)?.parse().ok()?;
    (number.fractional_digit_count().abs() <= MOST_DIGITS).then_some(number)
}

impl Instance {
    pub fn of(json: &Json) -> Option<Self> {
        Some(match &json.value {
            Value::Null => Self::Null,
            Value::Bool(truth) => Self::Boolean(*truth),
            Value::Number(_) => Self::Number(decimal(json)?),
            Value::String(text) => Self::String(Rc::from(&**text)),
            Value::Array(items) => Self::Array(items.iter().map(Self::of).collect::<Option<_>>()?),
            Value::Object(members) => Self::Object(Rc::new(
                members
                    .iter()
                    .map(|member| Some((Rc::from(&*member.key), Self::of(&member.value)?)))
                    .collect::<Option<_>>()?,
            )),
        })
    }

    pub fn kind(&self) -> Type {
        match self {
            Self::Null => Type::Null,
            Self::Boolean(_) => Type::Boolean,
            Self::Number(number) if number.is_integer() => Type::Integer,
            Self::Number(_) => Type::Fraction,
            Self::String(_) => Type::String,
            Self::Array(_) => Type::Array,
            Self::Object(_) => Type::Object,
        }
    }

    /// `None` if it has more than `room` values, or nests past the limit. Shared parts count each time.
    pub fn to_json(&self, depth: usize, room: &mut usize) -> Option<Json> {
        *room = room.checked_sub(1).filter(|_| depth <= MAX_DEPTH)?;
        Some(match self {
            Self::Null => Value::Null.into(),
            Self::Boolean(truth) => Value::Bool(*truth).into(),
            Self::Number(number) => Json::number(number.normalized().to_plain_string()),
            Self::String(text) => {
                *room = room.checked_sub(text.len() / 256)?;
                Json::string(&**text)
            }
            Self::Array(items) => {
                Json::array(items.iter().map(|item| item.to_json(depth + 1, room)).collect::<Option<Vec<_>>>()?)
            }
            Self::Object(members) => Json::object(
                members
                    .iter()
                    .map(|(key, value)| Some((&**key, value.to_json(depth + 1, room)?)))
                    .collect::<Option<Vec<_>>>()?,
            ),
        })
    }
}
