//! What the SQL dialects share. Each `table` is already quoted, and each statement ends with its semicolon.

use super::{Dialect, Script, Table};
use crate::format::hashes::sha256;
use crate::format::shape::{Field, Type};
use crate::model::json::Value;

pub trait Sql: Dialect {
    /// Quotes an identifier.
    fn quote(&self, name: &str) -> String;

    /// Returns a text as a string literal.
    fn text(&self, text: &str) -> String;

    /// Returns the name of a stored type.
    fn type_name(&self, kind: &Type) -> String;

    /// Returns a column as `CREATE TABLE` lists it.
    fn definition(&self, column: &Field) -> String;

    /// Returns the statements that change a column but not its name. There are none if the dialect stores the two
    /// alike.
    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String>;

    /// Returns the statement that sets the table's comment.
    fn comment_on_table(&self, table: &str, doc: &str) -> String;

    /// Returns why the database would refuse a table with these columns, or a valid row of it. `name` has no database.
    fn limits(&self, name: &str, columns: &[Field]) -> Vec<String>;

    /// Warns of all that the database would not take as it is. `columns` are those that the script leaves.
    fn check(&self, table: &Table, columns: &[Field], script: &mut Script) {
        let mut legal_name = String::new();
        for name in table.name.split('.') {
            legal_name = self.legal_name(name);
            if legal_name != name {
                script
                    .warnings
                    .push(format!("{} does not allow the name `{name}`, so it is `{legal_name}`", self.name()));
            }
        }
        script.warnings.extend(self.limits(&legal_name, columns));
    }

    /// Returns the statements that add a column.
    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        vec![format!("ALTER TABLE {table} ADD COLUMN {};", self.definition(column))]
    }

    /// Returns the statements that drop the columns in `removed`.
    fn remove(&self, table: &str, removed: &[&Field], _kept: &[&Field]) -> Vec<String> {
        removed.iter().map(|column| format!("ALTER TABLE {table} DROP COLUMN {};", self.quote(&column.name))).collect()
    }

    /// Returns whether a renamed column keeps its values.
    fn can_rename(&self) -> bool {
        true
    }

    /// Returns whether the database keeps every value when one type becomes a wider one.
    fn converts(&self, _old: &Type, _new: &Type) -> bool {
        true
    }

    /// Returns a table's name, made legal and quoted.
    fn table(&self, table: &Table) -> String {
        table.name.split('.').map(|name| self.quote(&self.legal_name(name))).collect::<Vec<_>>().join(".")
    }

    /// Returns `CREATE TABLE` up to the closing bracket of its columns.
    fn create_table_start(&self, table: &Table) -> String {
        let columns: Vec<String> = table.columns.iter().map(|column| self.definition(column)).collect();
        format!("CREATE TABLE {} (\n  {}\n)", self.table(table), columns.join(",\n  "))
    }

    /// Returns a column's default as a literal. An empty list or map is the text of its JSON.
    fn literal(&self, column: &Field) -> Option<String> {
        column.default.as_ref().map(|default| match &default.value {
            Value::String(text) => self.text(text),
            Value::Array(_) | Value::Object(_) => self.text(&default.compact()),
            _ => default.compact(),
        })
    }

    /// Returns a `COMMENT` clause with a space before it, or nothing.
    fn comment(&self, doc: Option<&str>) -> String {
        doc.map(|doc| format!(" COMMENT {}", self.text(doc))).unwrap_or_default()
    }
}

/// Returns whether a character would control a terminal, or reorder the text around it.
pub fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns a name with `_` for each character that is refused. A long one is cut and ends in a hash, to stay distinct.
pub fn sanitized_name(name: &str, max_bytes: usize, is_refused: impl Fn(char) -> bool) -> String {
    let sanitized_name = if name.is_empty() { "_".into() } else { name.replace(is_refused, "_") };
    if sanitized_name.len() <= max_bytes {
        return sanitized_name;
    }
    format!("{}_{}", &sanitized_name[..sanitized_name.floor_char_boundary(max_bytes - 9)], &sha256(name)[..8])
}

/// Returns a text between two of `mark`, with what `escape` gives in place of a character.
pub fn quote_with(text: &str, mark: char, escape: impl Fn(char) -> Option<String>) -> String {
    let inner: String = text.chars().map(|letter| escape(letter).unwrap_or_else(|| letter.into())).collect();
    format!("{mark}{inner}{mark}")
}

/// Returns the smallest type that holds an unsigned integer of `bits`, for a dialect without unsigned ones.
pub fn signed(bits: u8) -> Type {
    if bits == 64 { Type::Decimal { precision: 20, scale: 0 } } else { Type::signed(bits * 2) }
}
