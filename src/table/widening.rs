//! Which changes of type keep every value. What is not listed is taken to lose some.

use crate::format::shape::{Field, Type};
use crate::model::HashMap;
use std::ops::RangeInclusive;

/// Returns the values that an integer type holds.
pub fn range(bits: u8, is_signed: bool) -> RangeInclusive<i128> {
    if is_signed { -(1 << (bits - 1))..=(1 << (bits - 1)) - 1 } else { 0..=(1 << bits) - 1 }
}

/// Returns whether `new` holds every value of `old`. `converts` lets a dialect refuse a pair, at any depth.
pub fn widens(old: &Type, new: &Type, converts: &dyn Fn(&Type, &Type) -> bool) -> bool {
    let keeps = match (old, new) {
        _ if old == new => return true,
        (&Type::Integer { bits, is_signed }, _) => {
            let values = range(bits, is_signed);
            match *new {
                Type::Integer { bits, is_signed } => {
                    [values.start(), values.end()].into_iter().all(|end| range(bits, is_signed).contains(end))
                }
                Type::Decimal { precision, scale } => values.end().ilog10() + scale < precision,
                Type::Float => bits <= 16,
                Type::Double => bits <= 32,
                _ => *new == Type::Number,
            }
        }
        (Type::Float, Type::Double) | (Type::Decimal { .. }, Type::Number) => true,
        (Type::Decimal { precision, scale }, Type::Decimal { precision: wider, scale: finer }) => {
            scale <= finer && precision + (finer - scale) <= *wider
        }
        (Type::Text(old), Type::Text(new)) | (Type::Bytes(old), Type::Bytes(new)) => {
            old.unwrap_or(u64::MAX) <= new.unwrap_or(u64::MAX)
        }
        (Type::Uuid, Type::Text(max)) => max.is_none_or(|max| max >= 36),
        (Type::Time { digits }, Type::Time { digits: finer }) => digits <= finer,
        (Type::Timestamp { digits, is_local }, Type::Timestamp { digits: finer, is_local: stays_local }) => {
            digits <= finer && is_local == stays_local
        }
        (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
            old.is_nullable <= new.is_nullable && widens(&old.kind, &new.kind, converts)
        }
        (Type::Record(old), Type::Record(new)) => {
            let by_name: HashMap<&str, &Field> = new.iter().map(|field| (&*field.name, field)).collect();
            old.iter().all(|old| {
                by_name.get(&*old.name).is_some_and(|new| {
                    let is_same_field = old.number.zip(new.number).is_none_or(|(old, new)| old == new);
                    is_same_field && old.is_nullable <= new.is_nullable && widens(&old.kind, &new.kind, converts)
                })
            })
        }
        _ => false,
    };
    keeps && converts(old, new)
}
