//! PostgreSQL. A list of plain values is an array, and all else that is nested is `jsonb`.

use super::sql::{Sql, is_unsafe, quote_with, sanitized_name, signed};
use super::{Dialect, Script, Table, limits, migration};
use crate::format::shape::{Field, Type};

const SYSTEM_COLUMNS: [&str; 6] = ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"];

pub struct Postgres;

impl Dialect for Postgres {
    fn name(&self) -> &'static str {
        "postgres"
    }

    fn legal_name(&self, name: &str) -> String {
        if SYSTEM_COLUMNS.contains(&name) {
            format!("{name}_")
        } else {
            sanitized_name(name, 63, |letter| letter == '\0')
        }
    }

    fn stored(&self, kind: &Type) -> Type {
        match *kind {
            Type::Integer { bits, is_signed: false } => signed(bits),
            Type::Decimal { precision: 1001.., .. } => Type::Number,
            Type::Text(max) => Type::Text(max.map(|max| max.max(1)).filter(|max| *max <= 10 << 20)),
            Type::Bytes(_) => Type::Bytes(None),
            Type::Time { digits } => Type::Time { digits: digits.min(6) },
            Type::Timestamp { digits, is_local } => Type::Timestamp { digits: digits.min(6), is_local },
            Type::List(ref item)
                if matches!(item.kind, Type::List(_) | Type::Map(_) | Type::Record(_) | Type::Json) =>
            {
                Type::Json
            }
            // An array cannot refuse nulls.
            Type::List(ref item) => Type::list(item.kind.clone(), true),
            Type::Map(_) | Type::Record(_) => Type::Json,
            _ => kind.clone(),
        }
    }

    fn create(&self, table: &Table, script: &mut Script) {
        self.check(table, &table.columns, script);
        let name = self.table(table);
        script.add_steps([self.create_table_start(table) + ";"]);
        if let Some(doc) = &table.doc {
            script.add_steps([self.comment_on_table(&name, doc)]);
        }
        script.add_steps(
            table
                .columns
                .iter()
                .filter(|column| column.doc.is_some())
                .map(|column| self.comment_on_column(&name, column)),
        );
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        migration::migrate(self, old, new, script);
    }
}

impl Postgres {
    /// Returns the statement that sets or clears a column's comment.
    fn comment_on_column(&self, table: &str, column: &Field) -> String {
        let doc = column.doc.as_ref().map_or("NULL".into(), |doc| self.text(doc));
        format!("COMMENT ON COLUMN {table}.{} IS {doc};", self.quote(&column.name))
    }

    fn default(&self, column: &Field) -> Option<String> {
        self.literal(column).map(|literal| if matches!(column.kind, Type::List(_)) { "'{}'".into() } else { literal })
    }
}

impl Sql for Postgres {
    fn limits(&self, _name: &str, columns: &[Field]) -> Vec<String> {
        limits::postgres::check(columns)
    }

    fn quote(&self, name: &str) -> String {
        let has_escapes = name.contains(is_unsafe);
        let quoted = quote_with(name, '"', |letter| match letter {
            '"' => Some("\"\"".into()),
            _ => (is_unsafe(letter) || has_escapes && letter == '\\').then(|| format!("\\{:04x}", letter as u32)),
        });
        if has_escapes { format!("U&{quoted}") } else { quoted }
    }

    /// `E` makes a backslash mean the same under any `standard_conforming_strings`.
    fn text(&self, text: &str) -> String {
        let quoted = quote_with(text, '\'', |letter| match letter {
            '\'' | '\\' => Some(format!("{letter}{letter}")),
            '\n' => Some("\\n".into()),
            _ => is_unsafe(letter).then(|| format!("\\u{:04x}", letter as u32)),
        });
        if quoted.contains('\\') { format!("E{quoted}") } else { quoted }
    }

    fn type_name(&self, kind: &Type) -> String {
        match kind {
            Type::Boolean => "boolean".into(),
            Type::Integer { bits: ..=16, .. } => "smallint".into(),
            Type::Integer { bits: ..=32, .. } => "integer".into(),
            Type::Integer { .. } => "bigint".into(),
            Type::Float => "real".into(),
            Type::Double => "double precision".into(),
            Type::Decimal { precision, scale } => format!("numeric({precision}, {scale})"),
            Type::Number => "numeric".into(),
            Type::Text(Some(max)) => format!("varchar({max})"),
            Type::Text(None) => "text".into(),
            Type::Bytes(_) => "bytea".into(),
            Type::Uuid => "uuid".into(),
            Type::Date => "date".into(),
            Type::Time { digits } => format!("time({digits})"),
            Type::Timestamp { digits, is_local: true } => format!("timestamp({digits})"),
            Type::Timestamp { digits, .. } => format!("timestamptz({digits})"),
            Type::List(item) => self.type_name(&item.kind) + "[]",
            Type::Map(_) | Type::Record(_) | Type::Json => "jsonb".into(),
        }
    }

    fn definition(&self, column: &Field) -> String {
        let required = if column.is_nullable { "" } else { " NOT NULL" };
        let default = self.default(column).map(|default| format!(" DEFAULT {default}")).unwrap_or_default();
        format!("{} {}{required}{default}", self.quote(&column.name), self.type_name(&column.kind))
    }

    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        let mut statements = vec![format!("ALTER TABLE {table} ADD COLUMN {};", self.definition(column))];
        if column.doc.is_some() {
            statements.push(self.comment_on_column(table, column));
        }
        statements
    }

    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String> {
        let name = self.quote(&new.name);
        let kind = self.type_name(&new.kind);
        let is_retyped = self.type_name(&old.kind) != kind;
        // The earlier default may have no cast to the new type.
        let resets = is_retyped || self.default(old) != self.default(new);
        // Without its length, since a cast to that would cut text short where the column itself refuses it.
        let cast = if matches!(new.kind, Type::Text(_)) { "text" } else { &kind };
        let alter = |change: &str| format!("ALTER TABLE {table} ALTER COLUMN {name} {change};");
        let mut statements = Vec::new();
        if resets && old.default.is_some() && (is_retyped || new.default.is_none()) {
            statements.push(alter("DROP DEFAULT"));
        }
        if is_retyped {
            statements.push(alter(&format!("TYPE {kind} USING {name}::{cast}")));
        }
        if resets && let Some(default) = self.default(new) {
            statements.push(alter(&format!("SET DEFAULT {default}")));
        }
        if old.is_nullable != new.is_nullable {
            statements.push(alter(if new.is_nullable { "DROP NOT NULL" } else { "SET NOT NULL" }));
        }
        if old.doc != new.doc {
            statements.push(self.comment_on_column(table, new));
        }
        statements
    }

    fn comment_on_table(&self, table: &str, doc: &str) -> String {
        format!("COMMENT ON TABLE {table} IS {};", self.text(doc))
    }
}
