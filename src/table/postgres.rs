//! PostgreSQL. A list of plain values is an array, and all else that is nested is `jsonb`.

use super::sql::{Sql, enclosed, fitted, is_unsafe, signed};
use super::{Dialect, Script, Table, limits, migration};
use crate::format::shape::{Field, Type};

const SYSTEM_COLUMNS: [&str; 6] = ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"];

pub struct Postgres;

impl Dialect for Postgres {
    fn name(&self) -> &'static str {
        "postgres"
    }

    fn legal(&self, name: &str) -> String {
        if SYSTEM_COLUMNS.contains(&name) { format!("{name}_") } else { fitted(name, 63, |letter| letter == '\0') }
    }

    fn stored(&self, kind: &Type) -> Type {
        match *kind {
            Type::Integer { bits, is_signed: false } => signed(bits),
            Type::Decimal { precision: 1001.., .. } => Type::Number,
            Type::Text(most) => Type::Text(most.map(|most| most.max(1)).filter(|most| *most <= 10 << 20)),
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
        script.run([self.opening(table) + ";"]);
        script.run(table.doc.iter().map(|doc| self.describe(&name, doc)));
        script.run(table.columns.iter().filter(|column| column.doc.is_some()).map(|column| self.note(&name, column)));
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        migration::migrate(self, old, new, script);
    }
}

impl Postgres {
    fn note(&self, table: &str, column: &Field) -> String {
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
        let quoted = enclosed(name, '"', |letter| match letter {
            '"' => Some("\"\"".into()),
            _ => (is_unsafe(letter) || has_escapes && letter == '\\').then(|| format!("\\{:04x}", letter as u32)),
        });
        if has_escapes { format!("U&{quoted}") } else { quoted }
    }

    /// `E` makes a backslash mean the same under any `standard_conforming_strings`.
    fn text(&self, text: &str) -> String {
        let quoted = enclosed(text, '\'', |letter| match letter {
            '\'' | '\\' => Some(format!("{letter}{letter}")),
            '\n' => Some("\\n".into()),
            _ => is_unsafe(letter).then(|| format!("\\u{:04x}", letter as u32)),
        });
        if quoted.contains('\\') { format!("E{quoted}") } else { quoted }
    }

    fn spell(&self, kind: &Type) -> String {
        match kind {
            Type::Boolean => "boolean".into(),
            Type::Integer { bits: ..=16, .. } => "smallint".into(),
            Type::Integer { bits: ..=32, .. } => "integer".into(),
            Type::Integer { .. } => "bigint".into(),
            Type::Float => "real".into(),
            Type::Double => "double precision".into(),
            Type::Decimal { precision, scale } => format!("numeric({precision}, {scale})"),
            Type::Number => "numeric".into(),
            Type::Text(Some(most)) => format!("varchar({most})"),
            Type::Text(None) => "text".into(),
            Type::Bytes(_) => "bytea".into(),
            Type::Uuid => "uuid".into(),
            Type::Date => "date".into(),
            Type::Time { digits } => format!("time({digits})"),
            Type::Timestamp { digits, is_local: true } => format!("timestamp({digits})"),
            Type::Timestamp { digits, .. } => format!("timestamptz({digits})"),
            Type::List(item) => self.spell(&item.kind) + "[]",
            Type::Map(_) | Type::Record(_) | Type::Json => "jsonb".into(),
        }
    }

    fn definition(&self, column: &Field) -> String {
        let required = if column.is_nullable { "" } else { " NOT NULL" };
        let default = self.default(column).map(|default| format!(" DEFAULT {default}")).unwrap_or_default();
        format!("{} {}{required}{default}", self.quote(&column.name), self.spell(&column.kind))
    }

    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        let added = format!("ALTER TABLE {table} ADD COLUMN {};", self.definition(column));
        [added].into_iter().chain(column.doc.as_ref().map(|_| self.note(table, column))).collect()
    }

    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String> {
        let (name, kind) = (self.quote(&new.name), self.spell(&new.kind));
        let is_retyped = self.spell(&old.kind) != kind;
        // The earlier default may have no cast to the new type.
        let resets = is_retyped || self.default(old) != self.default(new);
        // Without its length, since a cast to that would cut text short where the column itself refuses it.
        let cast = if matches!(new.kind, Type::Text(_)) { "text" } else { &kind };
        let changes = [
            (resets && old.default.is_some() && (is_retyped || new.default.is_none())).then(|| "DROP DEFAULT".into()),
            is_retyped.then(|| format!("TYPE {kind} USING {name}::{cast}")),
            self.default(new).filter(|_| resets).map(|default| format!("SET DEFAULT {default}")),
            (old.is_nullable != new.is_nullable)
                .then(|| if new.is_nullable { "DROP NOT NULL" } else { "SET NOT NULL" }.into()),
        ];
        let changes =
            changes.into_iter().flatten().map(|change| format!("ALTER TABLE {table} ALTER COLUMN {name} {change};"));
        changes.chain((old.doc != new.doc).then(|| self.note(table, new))).collect()
    }

    fn describe(&self, table: &str, doc: &str) -> String {
        format!("COMMENT ON TABLE {table} IS {};", self.text(doc))
    }
}
