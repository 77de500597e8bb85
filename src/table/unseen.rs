//! Changes to a record that its columns do not show, so that earlier rows silently differ from later ones.

use super::widening::widens;
use super::{Dialect, pairs};
use crate::format::effort::member_path;
use crate::format::shape::Type;

/// Warns of a rename within a column, and of two types that the dialect stores alike. The types are the record's.
pub fn warn(dialect: &dyn Dialect, old: &Type, new: &Type, path: &str, warnings: &mut Vec<String>) {
    Unseen { dialect, warnings }.types(old, new, path, false);
}

struct Unseen<'a> {
    dialect: &'a dyn Dialect,
    warnings: &'a mut Vec<String>,
}

impl Unseen<'_> {
    fn types(&mut self, old: &Type, new: &Type, path: &str, is_in_json: bool) {
        let is_in_json = is_in_json || self.dialect.stored(old) == Type::Json;
        match (old, new) {
            (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
                self.types(&old.kind, &new.kind, path, is_in_json);
            }
            (Type::Record(old), Type::Record(new)) => {
                let origins = pairs::namesakes(self.dialect, old, new, &member_path(path, ""), self.warnings);
                for (new, origin) in new.iter().zip(origins) {
                    if let Some(at) = origin {
                        self.types(&old[at].kind, &new.kind, &member_path(path, &new.name), is_in_json);
                    }
                }
            }
            (_, Type::Json) if is_in_json => {}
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
        Type::Text(Some(most)) => format!("text of up to {most} characters"),
        Type::Bytes(None) => "bytes".into(),
        Type::Bytes(Some(most)) => format!("up to {most} bytes"),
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
