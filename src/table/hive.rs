//! Hive, over Parquet files. Every column may be null, and none has a default.

use super::sql::{Sql, is_unsafe, quote_with, sanitized_name, signed};
use super::{Dialect, Script, Table, limits, migration};
use crate::format::shape::{Field, Type};

const VIRTUAL_COLUMNS: [&str; 7] = [
    "INPUT__FILE__NAME",
    "BLOCK__OFFSET__INSIDE__FILE",
    "ROW__OFFSET__INSIDE__BLOCK",
    "RAW__DATA__SIZE",
    "ROW__ID",
    "ROW__IS__DELETED",
    "GROUPING__ID",
];

pub struct Hive;

impl Dialect for Hive {
    fn name(&self) -> &'static str {
        "hive"
    }

    /// The metastore keeps a struct's names in a text without quotes.
    fn legal_name(&self, name: &str) -> String {
        sanitized_name(name, 128, |letter| !letter.is_alphanumeric())
    }

    fn ignores_case(&self) -> bool {
        true
    }

    fn reserves(&self, name: &str) -> bool {
        VIRTUAL_COLUMNS.iter().any(|taken| taken.eq_ignore_ascii_case(name))
    }

    fn stored(&self, kind: &Type) -> Type {
        match *kind {
            Type::Integer { bits, is_signed: false } => signed(bits),
            Type::Text(max) => Type::Text(max.map(|max| max.max(1)).filter(|max| *max <= 65_535)),
            Type::Decimal { precision: 39.., .. } | Type::Number | Type::Uuid | Type::Time { .. } => Type::Text(None),
            Type::Bytes(_) => Type::Bytes(None),
            Type::Timestamp { is_local, .. } => Type::Timestamp { digits: 9, is_local },
            Type::List(ref item) => Type::list(item.kind.clone(), true),
            Type::Map(ref item) => Type::map(item.kind.clone(), true),
            Type::Record(ref fields) if fields.is_empty() => Type::Json,
            Type::Record(ref fields) => {
                Type::Record(fields.iter().map(|field| Field { is_nullable: true, ..field.clone() }).collect())
            }
            _ => kind.clone(),
        }
    }

    fn create(&self, table: &Table, script: &mut Script) {
        self.check(table, &table.columns, script);
        script.add_steps([format!(
            "{}{} STORED AS PARQUET;",
            self.create_table_start(table),
            self.comment(table.doc.as_deref())
        )]);
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        migration::migrate(self, old, new, script);
    }
}

impl Sql for Hive {
    fn limits(&self, name: &str, columns: &[Field]) -> Vec<String> {
        limits::hive::check(name, columns, |kind| self.type_name(kind))
    }

    fn quote(&self, name: &str) -> String {
        format!("`{name}`")
    }

    /// Clients split at a semicolon and fill in `${…}` even within quotes.
    fn text(&self, text: &str) -> String {
        quote_with(text, '\'', |letter| match letter {
            '\'' | '\\' => Some(format!("\\{letter}")),
            ';' | '$' => Some(format!("\\{:03o}", letter as u32)),
            _ => is_unsafe(letter).then(|| " ".into()),
        })
    }

    fn type_name(&self, kind: &Type) -> String {
        match kind {
            Type::Boolean => "boolean".into(),
            Type::Integer { bits: ..=8, .. } => "tinyint".into(),
            Type::Integer { bits: ..=16, .. } => "smallint".into(),
            Type::Integer { bits: ..=32, .. } => "int".into(),
            Type::Integer { .. } => "bigint".into(),
            Type::Float => "float".into(),
            Type::Double => "double".into(),
            Type::Decimal { precision, scale } => format!("decimal({precision}, {scale})"),
            Type::Text(Some(max)) => format!("varchar({max})"),
            Type::Text(None) | Type::Number | Type::Uuid | Type::Time { .. } | Type::Json => "string".into(),
            Type::Bytes(_) => "binary".into(),
            Type::Date => "date".into(),
            Type::Timestamp { .. } => "timestamp".into(),
            Type::List(item) => format!("array<{}>", self.type_name(&item.kind)),
            Type::Map(item) => format!("map<string, {}>", self.type_name(&item.kind)),
            Type::Record(fields) => {
                let fields =
                    fields.iter().map(|field| format!("{}: {}", self.quote(&field.name), self.type_name(&field.kind)));
                format!("struct<{}>", fields.collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn definition(&self, column: &Field) -> String {
        format!("{} {}{}", self.quote(&column.name), self.type_name(&column.kind), self.comment(column.doc.as_deref()))
    }

    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        vec![format!("ALTER TABLE {table} ADD COLUMNS ({});", self.definition(column))]
    }

    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String> {
        let definition = self.definition(new);
        if definition == self.definition(old) {
            return Vec::new();
        }
        // Without a comment, the earlier one would stay.
        let cleared = if old.doc.is_some() && new.doc.is_none() { self.comment(Some("")) } else { String::new() };
        vec![format!("ALTER TABLE {table} CHANGE COLUMN {} {definition}{cleared};", self.quote(&old.name))]
    }

    fn remove(&self, table: &str, _gone: &[&Field], kept: &[&Field]) -> Vec<String> {
        let kept: Vec<String> = kept.iter().map(|column| self.definition(column)).collect();
        vec![format!("ALTER TABLE {table} REPLACE COLUMNS (\n  {}\n);", kept.join(",\n  "))]
    }

    fn comment_on_table(&self, table: &str, doc: &str) -> String {
        format!("ALTER TABLE {table} SET TBLPROPERTIES ('comment' = {});", self.text(doc))
    }

    /// Files are read by the names that they were written with.
    fn can_rename(&self) -> bool {
        false
    }

    /// Files are not rewritten, and the metastore refuses to change a nested type.
    fn converts(&self, old: &Type, new: &Type) -> bool {
        matches!(
            (old, new),
            (Type::Integer { .. }, Type::Integer { .. }) | (Type::Float, Type::Double) | (Type::Text(_), Type::Text(_))
        )
    }
}
