//! Turns a record's fields into the columns that a dialect can have.

use super::Dialect;
use super::sql::is_unsafe;
use super::widening::range;
use crate::format::effort::brief;
use crate::format::shape::{Field, Type};
use crate::model::HashMap;
use crate::model::json::{Json, Value, normal_number};
use anyhow::{Result, bail};

/// Returns a column for each field, and warns where one departs from its field. `path` leads to the record, and is
/// empty or ends with a dot.
pub fn columns(dialect: &dyn Dialect, fields: &[Field], path: &str, warnings: &mut Vec<String>) -> Result<Vec<Field>> {
    let mut taken = HashMap::default();
    let legal_name = |name: &str| match dialect.legal_name(name) {
        name if path.is_empty() && dialect.reserves(&name) => name + "_",
        name => name,
    };
    let column = |field: &'_ Field| {
        let name = legal_name(&field.name);
        let path = brief(&format!("{path}{}", field.name));
        if let Some(other) = taken.insert(key(dialect, &name), path.clone()) {
            bail!("`{other}` and `{path}` would be one column in {}; rename one of them", dialect.name());
        }
        if name != field.name {
            warnings.push(format!("{} does not allow the name `{path}`, so it is `{name}`", dialect.name()));
        }
        let kind = stored(dialect, &field.kind, &path, warnings)?;
        Ok(Field {
            default: field.default.clone().filter(|default| default_fits(default, &field.kind, &kind)),
            aliases: field.aliases.iter().map(|alias| legal_name(alias)).collect(),
            doc: doc(&field.doc),
            name,
            kind,
            ..*field
        })
    };
    fields.iter().map(column).collect()
}

/// Returns what the dialect compares a name by. Names with one key are one column.
pub fn key(dialect: &dyn Dialect, name: &str) -> String {
    if dialect.ignores_case() { name.to_lowercase() } else { name.into() }
}

/// Returns a doc without control characters, or `None` if it is empty.
pub fn doc(doc: &Option<String>) -> Option<String> {
    let doc = doc.as_ref()?.replace("\r\n", "\n").replace(|letter| letter != '\n' && is_unsafe(letter), " ");
    Some(doc).filter(|doc| !doc.is_empty())
}

/// Returns the type that the dialect stores for `kind` at every depth, and warns of what that loses.
fn stored(dialect: &dyn Dialect, kind: &Type, path: &str, warnings: &mut Vec<String>) -> Result<Type> {
    let mut stored = dialect.stored(kind);
    match (kind, &mut stored) {
        (_, Type::List(item) | Type::Map(item)) => item.kind = self::stored(dialect, &item.kind, path, warnings)?,
        (_, Type::Record(fields)) => *fields = columns(dialect, fields, &format!("{path}."), warnings)?,
        (Type::Timestamp { digits, .. }, Type::Timestamp { digits: kept, .. }) if *kept < *digits => {
            warnings.push(format!("`{path}` has {digits} digits after the second, and {} keeps {kept}", dialect.name()))
        }
        (Type::Decimal { .. } | Type::Number, Type::Text(_)) => {
            warnings.push(format!("`{path}` has more digits than a number in {}, so it is text", dialect.name()))
        }
        _ => {}
    }
    if let Some(value_limitation) = dialect.value_limitation(&stored) {
        warnings.push(format!("in {}, `{path}` {value_limitation}", dialect.name()));
    }
    Ok(stored)
}

/// Returns whether a default means the same in the schema and in a column.
fn default_fits(default: &Json, kind: &Type, stored: &Type) -> bool {
    match (&default.value, kind, stored) {
        (Value::Bool(_), Type::Boolean, _) => true,
        (Value::Number(_), _, Type::Text(_)) => false,
        (Value::Number(text), Type::Integer { bits, is_signed }, _) => {
            text.parse().is_ok_and(|number| range(*bits, *is_signed).contains(&number))
        }
        (Value::Number(text), Type::Float, _) => text.parse().is_ok_and(f32::is_normal) || normal_number(text) == "0",
        (Value::Number(text), Type::Double, _) => text.parse().is_ok_and(f64::is_normal) || normal_number(text) == "0",
        (Value::Number(text), Type::Decimal { precision, scale }, _) => {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            let whole = whole.trim_start_matches(['-', '0']);
            !text.contains(['e', 'E']) && fraction.len() as u32 <= *scale && whole.len() as u32 + scale <= *precision
        }
        (Value::String(text), Type::Text(max), _) => {
            !text.contains('\0') && max.is_none_or(|max| text.chars().count() as u64 <= max)
        }
        (Value::String(text), Type::Bytes(_), _) => text.is_empty(),
        (Value::Array(items), Type::List(_), _) => items.is_empty(),
        (Value::Object(members), Type::Map(_), _) => members.is_empty(),
        _ => false,
    }
}
