//! What the SQL dialects share. Each `table` is already quoted, and each statement ends with its semicolon.

use super::{Dialect, Script, Table};
use crate::format::hashes::sha256;
use crate::format::shape::{Field, Type};
use crate::model::json::Value;

pub trait Sql: Dialect {
    fn quote(&self, name: &str) -> String;

    /// A string literal.
    fn text(&self, text: &str) -> String;

    /// The name of a stored type.
    fn spell(&self, kind: &Type) -> String;

    /// A column as `CREATE TABLE` lists it.
    fn definition(&self, column: &Field) -> String;

    /// Nothing if the two are one column in this dialect. They have the same name.
    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String>;

    /// Sets the table's comment.
    fn describe(&self, table: &str, doc: &str) -> String;

    /// Why the database would refuse a table with these columns, or a valid row of it. `name` has no database.
    fn limits(&self, name: &str, columns: &[Field]) -> Vec<String>;

    /// Warns of all that the database would not take as it is. `columns` are those that the script leaves.
    fn check(&self, table: &Table, columns: &[Field], script: &mut Script) {
        let mut legal = String::new();
        for name in table.name.split('.') {
            legal = self.legal(name);
            if legal != name {
                script.warnings.push(format!("{} does not allow the name `{name}`, so it is `{legal}`", self.name()));
            }
        }
        script.warnings.extend(self.limits(&legal, columns));
    }

    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        vec![format!("ALTER TABLE {table} ADD COLUMN {};", self.definition(column))]
    }

    fn remove(&self, table: &str, gone: &[&Field], _kept: &[&Field]) -> Vec<String> {
        gone.iter().map(|column| format!("ALTER TABLE {table} DROP COLUMN {};", self.quote(&column.name))).collect()
    }

    /// Whether a renamed column keeps its values.
    fn can_rename(&self) -> bool {
        true
    }

    /// Whether it keeps every value when one type becomes a wider one.
    fn converts(&self, _old: &Type, _new: &Type) -> bool {
        true
    }

    fn table(&self, table: &Table) -> String {
        table.name.split('.').map(|name| self.quote(&self.legal(name))).collect::<Vec<_>>().join(".")
    }

    /// Up to the closing bracket.
    fn opening(&self, table: &Table) -> String {
        let columns: Vec<String> = table.columns.iter().map(|column| self.definition(column)).collect();
        format!("CREATE TABLE {} (\n  {}\n)", self.table(table), columns.join(",\n  "))
    }

    /// An empty list or map is the text of its JSON.
    fn literal(&self, column: &Field) -> Option<String> {
        column.default.as_ref().map(|default| match &default.value {
            Value::String(text) => self.text(text),
            Value::Array(_) | Value::Object(_) => self.text(&default.compact()),
            _ => default.compact(),
        })
    }

    /// With a space before it, or nothing.
    fn comment(&self, doc: Option<&str>) -> String {
        doc.map(|doc| format!(" COMMENT {}", self.text(doc))).unwrap_or_default()
    }
}

/// What would drive a terminal, or reorder the text around it.
pub fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name with `_` for each letter that is refused. A long one ends in a hash, to stay distinct.
pub fn fitted(name: &str, most_bytes: usize, is_refused: impl Fn(char) -> bool) -> String {
    let fitted = if name.is_empty() { "_".into() } else { name.replace(is_refused, "_") };
    if fitted.len() <= most_bytes {
        return fitted;
    }
    format!("{}_{}", &fitted[..fitted.floor_char_boundary(most_bytes - 9)], &sha256(name)[..8])
}

/// Between two of `mark`, with what `escape` gives in place of a letter.
pub fn enclosed(text: &str, mark: char, escape: impl Fn(char) -> Option<String>) -> String {
    let inner: String = text.chars().map(|letter| escape(letter).unwrap_or_else(|| letter.into())).collect();
    format!("{mark}{inner}{mark}")
}

/// For a dialect without unsigned integers.
pub fn signed(bits: u8) -> Type {
    if bits == 64 { Type::Decimal { precision: 20, scale: 0 } } else { Type::signed(bits * 2) }
}
