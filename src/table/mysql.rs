//! MySQL 8 and MariaDB. All that is nested is `json`.

use super::sql::{Sql, is_unsafe, quote_with, sanitized_name};
use super::{Dialect, Script, Table, limits, migration};
use crate::format::shape::{Field, Type};
use crate::model::json::Json;

/// The longest `varchar` or `varbinary` that is used, since all of a row's share 64 KiB.
const MAX_INLINE_LENGTH: u64 = 1024;
const MAX_COMMENT_LENGTH: usize = 1024;
const INNODB_COLUMNS: [&str; 4] = ["DB_ROW_ID", "DB_TRX_ID", "DB_ROLL_PTR", "FTS_DOC_ID"];

pub struct Mysql;

/// Returns whether a character is too wide for a name or a comment, which are kept in three bytes a character.
fn is_wide(letter: char) -> bool {
    letter.len_utf8() > 3
}

/// Returns as much of a doc as a comment can hold.
fn comment_text(doc: &str) -> String {
    doc.replace(is_wide, "\u{fffd}").chars().take(MAX_COMMENT_LENGTH).collect()
}

impl Dialect for Mysql {
    fn name(&self) -> &'static str {
        "mysql"
    }

    /// A name has no escapes, and the command-line client takes a backslash for its own.
    fn legal_name(&self, name: &str) -> String {
        let name = name.strip_suffix(' ').map_or(name.into(), |name| format!("{name}_"));
        let max_bytes = if name.chars().count() <= 64 { usize::MAX } else { 64 };
        sanitized_name(&name, max_bytes, |letter| is_unsafe(letter) || is_wide(letter) || letter == '\\')
    }

    fn ignores_case(&self) -> bool {
        true
    }

    fn reserves(&self, name: &str) -> bool {
        INNODB_COLUMNS.iter().any(|taken| taken.eq_ignore_ascii_case(name))
    }

    fn stored(&self, kind: &Type) -> Type {
        let inline = |max: Option<u64>| max.filter(|max| *max <= MAX_INLINE_LENGTH);
        match *kind {
            Type::Decimal { precision: 66.., .. } | Type::Decimal { scale: 31.., .. } | Type::Number => {
                Type::Text(None)
            }
            Type::Text(max) => Type::Text(inline(max)),
            Type::Bytes(max) => Type::Bytes(inline(max)),
            Type::Time { digits } => Type::Time { digits: digits.min(6) },
            Type::Timestamp { digits, is_local } => Type::Timestamp { digits: digits.min(6), is_local },
            Type::List(_) | Type::Map(_) | Type::Record(_) => Type::Json,
            _ => kind.clone(),
        }
    }

    fn create(&self, table: &Table, script: &mut Script) {
        self.check(table, &table.columns, script);
        let comment = self.comment(table.doc.as_deref().map(comment_text).as_deref());
        script.add_steps([format!("{} DEFAULT CHARSET = utf8mb4{comment};", self.create_table_start(table))]);
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        migration::migrate(self, old, new, script);
    }
}

impl Sql for Mysql {
    fn limits(&self, name: &str, columns: &[Field]) -> Vec<String> {
        limits::mysql::check(name, columns, comment_text)
    }

    fn quote(&self, name: &str) -> String {
        format!("`{}`", name.replace('`', "``"))
    }

    /// A doubled quote ends no string, with `NO_BACKSLASH_ESCAPES` or without.
    fn text(&self, text: &str) -> String {
        quote_with(text, '\'', |letter| match letter {
            '\'' | '\\' => Some(format!("{letter}{letter}")),
            '\n' => Some("\\n".into()),
            _ => None,
        })
    }

    fn type_name(&self, kind: &Type) -> String {
        match kind {
            Type::Boolean => "boolean".into(),
            Type::Integer { bits, is_signed } => {
                let name = [(8, "tinyint"), (16, "smallint"), (32, "int")].into_iter().find(|(max, _)| bits <= max);
                format!("{}{}", name.map_or("bigint", |(_, name)| name), if *is_signed { "" } else { " unsigned" })
            }
            Type::Float => "float".into(),
            Type::Double => "double".into(),
            Type::Decimal { precision, scale } => format!("decimal({precision}, {scale})"),
            Type::Text(Some(max)) => format!("varchar({max})"),
            Type::Text(None) | Type::Number => "longtext".into(),
            Type::Bytes(Some(max)) => format!("varbinary({max})"),
            Type::Bytes(None) => "longblob".into(),
            Type::Uuid => "char(36)".into(),
            Type::Date => "date".into(),
            Type::Time { digits } => format!("time({digits})"),
            // `timestamp` ends in 2038.
            Type::Timestamp { digits, .. } => format!("datetime({digits})"),
            Type::List(_) | Type::Map(_) | Type::Record(_) | Type::Json => "json".into(),
        }
    }

    fn definition(&self, column: &Field) -> String {
        // The server keeps a default as text of its own making, in which only plain letters are sure to last.
        let is_odd = |letter| is_unsafe(letter) || is_wide(letter) || matches!(letter, '\'' | '\\');
        let odd = column.default.as_ref().and_then(Json::as_str).filter(|text| text.contains(is_odd));
        let default = match (odd, self.literal(column), &column.kind) {
            (Some(text), ..) => format!(" DEFAULT (CONVERT(x'{}' USING utf8mb4))", hex::encode(text)),
            (_, Some(literal), Type::Text(None) | Type::Bytes(None) | Type::Json) => format!(" DEFAULT ({literal})"),
            (_, Some(literal), _) => format!(" DEFAULT {literal}"),
            (_, None, _) => String::new(),
        };
        let required = if column.is_nullable { "" } else { " NOT NULL" };
        let comment = self.comment(column.doc.as_deref().map(comment_text).as_deref());
        format!("{} {}{required}{default}{comment}", self.quote(&column.name), self.type_name(&column.kind))
    }

    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String> {
        let definition = self.definition(new);
        if definition == self.definition(old) {
            return Vec::new();
        }
        vec![format!("ALTER TABLE {table} MODIFY COLUMN {definition};")]
    }

    fn comment_on_table(&self, table: &str, doc: &str) -> String {
        format!("ALTER TABLE {table} COMMENT {};", self.text(&comment_text(doc)))
    }
}
