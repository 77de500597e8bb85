//! JSON values as the solver sees them: numbers are exact, `1.0` is `1`, and parts are shared.

use crate::model::MAX_DEPTH;
use crate::model::json::{Json, Value, normal_number};
use bigdecimal::BigDecimal;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Arithmetic on numbers with more digits or a larger exponent would take too long.
const MAX_DIGITS: usize = 1000;
/// A text of this length counts as one more value.
const BYTES_PER_VALUE: usize = 256;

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

/// Returns a number's exact value, or `None` if it is too long to compute with.
pub fn decimal(json: &Json) -> Option<BigDecimal> {
    let Value::Number(text) = &json.value else { return None };
    let text = normal_number(text);
    if text.len() > MAX_DIGITS {
        return None;
    }
    let number: BigDecimal = text.parse().ok()?;
    (number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64).then_some(number)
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

    /// Returns how many values it holds, with shared parts counted each time. Returns `None` past `most`, or if it
    /// nests too deeply.
    pub fn weight(&self, most: usize) -> Option<usize> {
        let mut room = most;
        self.fit(0, &mut room).map(|()| most - room)
    }

    fn fit(&self, depth: usize, room: &mut usize) -> Option<()> {
        if depth > MAX_DEPTH {
            return None;
        }
        let length = if let Self::String(text) = self { text.len() } else { 0 };
        *room = room.checked_sub(1 + length / BYTES_PER_VALUE)?;
        match self {
            Self::Array(items) => items.iter().try_for_each(|item| item.fit(depth + 1, room)),
            Self::Object(members) => members.iter().try_for_each(|(name, value)| {
                *room = room.checked_sub(name.len() / BYTES_PER_VALUE)?;
                value.fit(depth + 1, room)
            }),
            _ => Some(()),
        }
    }

    /// Converts it to a tree. Shared parts are copied, so ask for its [`Self::weight`] first.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Value::Null.into(),
            Self::Boolean(truth) => Value::Bool(*truth).into(),
            Self::Number(number) => Json::number(number.normalized().to_plain_string()),
            Self::String(text) => Json::string(&**text),
            Self::Array(items) => Json::array(items.iter().map(Self::to_json)),
            Self::Object(members) => Json::object(members.iter().map(|(name, value)| (&**name, value.to_json()))),
        }
    }
}
