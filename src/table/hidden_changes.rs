//! Changes to a record that its columns do not show, so that earlier rows silently differ from later ones.

use super::widening::widens;
use super::{Dialect, matching};
use crate::format::effort::member_path;
use crate::format::shape::Type;

/// Warns of a rename within a column, and of two types that the dialect stores alike. The types are the record's.
pub fn warn(dialect: &dyn Dialect, old: &Type, new: &Type, path: &str, warnings: &mut Vec<String>) {
    HiddenChanges { dialect, warnings }.types(old, new, path, Storage::Typed);
}

/// How a value is stored: as its own type, or somewhere inside a JSON column.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Typed,
    InJson,
}

struct HiddenChanges<'a> {
    dialect: &'a dyn Dialect,
    warnings: &'a mut Vec<String>,
}

impl HiddenChanges<'_> {
    fn types(&mut self, old: &Type, new: &Type, path: &str, outer: Storage) {
        let storage = if self.dialect.stored(old) == Type::Json { Storage::InJson } else { outer };
        match (old, new) {
            (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
                self.types(&old.kind, &new.kind, path, storage);
            }
            (Type::Record(old), Type::Record(new)) => {
                let origins = matching::origins_by_name(self.dialect, old, new, &member_path(path, ""), self.warnings);
                for (new, origin) in new.iter().zip(origins) {
                    if let Some(at) = origin {
                        self.types(&old[at].kind, &new.kind, &member_path(path, &new.name), storage);
                    }
                }
            }
            (_, Type::Json) if storage == Storage::InJson => {}
            _ if widens(old, new, &|_, _| true) => {}
            _ => self.warnings.push(format!(
                "`{path}` was {} and is now {}, but {} stores them alike, so earlier data is not converted",
                in_words(old),
                in_words(new),
                self.dialect.name()
            )),
        }
    }
}

fn in_words(kind: &Type) -> String {
    match kind {
        Type::Boolean => "a boolean".into(),
        Type::Integer { bits, is_signed: true } => format!("an integer of {bits} bits"),
        Type::Integer { bits, .. } => format!("an unsigned integer of {bits} bits"),
        Type::Float => "a float".into(),
        Type::Double => "a double".into(),
        Type::Decimal { precision, scale } => format!("a decimal({precision}, {scale})"),
        Type::Number => "a decimal of any size".into(),
        Type::Text(None) => "text".into(),
        Type::Text(Some(max)) => format!("text of up to {max} characters"),
        Type::Bytes(None) => "bytes".into(),
        Type::Bytes(Some(max)) => format!("up to {max} bytes"),
        Type::Uuid => "a UUID".into(),
        Type::Date => "a date".into(),
        Type::Time { digits } => format!("a time of day ({digits} digits)"),
        Type::Timestamp { digits, is_local: true } => format!("a local timestamp ({digits} digits)"),
        Type::Timestamp { digits, .. } => format!("an instant ({digits} digits)"),
        Type::List(_) => "a list".into(),
        Type::Map(_) => "a map".into(),
        Type::Record(_) => "a record".into(),
        Type::Json => "any value".into(),
    }
}
