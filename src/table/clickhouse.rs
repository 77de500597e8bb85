//! ClickHouse. An array, map or tuple cannot be null, so a missing one is empty or has null in each part.

use super::sql::{Sql, is_unsafe, quote_with, sanitized_name};
use super::{Dialect, Script, Table, migration};
use crate::format::shape::{Field, Type};

/// The virtual columns that `MergeTree` stores. A column may hide any other.
const VIRTUAL_COLUMNS: [&str; 3] = ["_row_exists", "_block_number", "_block_offset"];
/// The limit for a table in the database `default`.
const MAX_TABLE_NAME_LENGTH: usize = 206;
const MAX_STATEMENT_BYTES: usize = 256 << 10;

pub struct ClickHouse;

fn check_lengths(script: &mut Script) {
    let longest = script.steps.iter().map(|step| step.statement.len()).max().unwrap_or(0);
    if longest > MAX_STATEMENT_BYTES {
        script.warnings.push(format!(
            "a statement has {longest} bytes, and clickhouse allows {MAX_STATEMENT_BYTES}; raise `max_query_size`"
        ));
    }
}

fn escaped(text: &str, mark: char) -> String {
    quote_with(text, mark, |letter| match letter {
        '\n' => Some("\\n".into()),
        _ if letter == mark || letter == '\\' => Some(format!("\\{letter}")),
        _ => is_unsafe(letter).then(|| letter.to_string().bytes().map(|byte| format!("\\x{byte:02x}")).collect()),
    })
}

impl Dialect for ClickHouse {
    fn name(&self) -> &'static str {
        "clickhouse"
    }

    /// Arrays whose names agree up to a dot must be of one length, and `null` is a part of every nullable column.
    fn legal_name(&self, name: &str) -> String {
        if name == "null" { "null_".into() } else { sanitized_name(name, 200, |letter| matches!(letter, '.' | '\0')) }
    }

    fn reserves(&self, name: &str) -> bool {
        VIRTUAL_COLUMNS.contains(&name)
    }

    fn value_limitation(&self, stored: &Type) -> Option<&'static str> {
        matches!(stored, Type::Timestamp { digits: 8.., .. })
            .then_some("holds only the years 1678 to 2261 with nanoseconds; for others, make it `DateTime64(6)`")
    }

    fn stored(&self, kind: &Type) -> Type {
        match kind {
            Type::Decimal { precision: 77.., .. } | Type::Number | Type::Text(_) | Type::Time { .. } => {
                Type::Text(None)
            }
            Type::Bytes(_) => Type::Bytes(None),
            Type::Record(fields) if fields.is_empty() => Type::Json,
            _ => kind.clone(),
        }
    }

    fn create(&self, table: &Table, script: &mut Script) {
        self.check(table, &table.columns, script);
        let comment = self.comment(table.doc.as_deref());
        script.add_steps([format!("{} ENGINE = MergeTree ORDER BY tuple(){comment};", self.create_table_start(table))]);
        check_lengths(script);
    }

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script) {
        migration::migrate(self, old, new, script);
        check_lengths(script);
    }
}

impl ClickHouse {
    /// Returns the name of a type, within `Nullable` where it may be null and ClickHouse allows that.
    fn typed(&self, kind: &Type, is_nullable: bool) -> String {
        let plain = match kind {
            Type::List(item) => return format!("Array({})", self.typed(&item.kind, item.is_nullable)),
            Type::Map(item) => return format!("Map(String, {})", self.typed(&item.kind, item.is_nullable)),
            Type::Record(fields) => {
                let part = |field: &Field| {
                    format!("{} {}", self.quote(&field.name), self.typed(&field.kind, is_nullable || field.is_nullable))
                };
                return format!("Tuple({})", fields.iter().map(part).collect::<Vec<_>>().join(", "));
            }
            Type::Boolean => "Bool".into(),
            Type::Integer { bits, is_signed } => format!("{}Int{bits}", if *is_signed { "" } else { "U" }),
            Type::Float => "Float32".into(),
            Type::Double => "Float64".into(),
            Type::Decimal { precision, scale } => format!("Decimal({precision}, {scale})"),
            Type::Text(_) | Type::Bytes(_) | Type::Number | Type::Time { .. } | Type::Json => "String".into(),
            Type::Uuid => "UUID".into(),
            Type::Date => "Date32".into(),
            // In UTC no time of day is skipped or repeated, which suits local times too.
            Type::Timestamp { digits, .. } => format!("DateTime64({digits}, 'UTC')"),
        };
        if is_nullable { format!("Nullable({plain})") } else { plain }
    }

    /// Returns a column's default as a literal. An array or a map needs none, since it is empty by itself.
    fn default(&self, column: &Field) -> Option<String> {
        self.literal(column).filter(|_| !matches!(column.kind, Type::List(_) | Type::Map(_))).map(|literal| {
            // A bare fraction would pass through a float.
            if matches!(column.kind, Type::Decimal { .. }) { self.text(&literal) } else { literal }
        })
    }
}

impl Sql for ClickHouse {
    fn limits(&self, name: &str, _columns: &[Field]) -> Vec<String> {
        // In a file's name, each byte but a plain letter or digit takes three.
        let escaped = name.bytes().map(|byte| if byte.is_ascii_alphanumeric() || byte == b'_' { 1 } else { 3 });
        if escaped.sum::<usize>() <= MAX_TABLE_NAME_LENGTH {
            return Vec::new();
        }
        vec![format!("the name `{name}` is too long for clickhouse's files; choose another with --table")]
    }

    fn quote(&self, name: &str) -> String {
        escaped(name, '`')
    }

    fn text(&self, text: &str) -> String {
        escaped(text, '\'')
    }

    fn type_name(&self, kind: &Type) -> String {
        self.typed(kind, false)
    }

    fn definition(&self, column: &Field) -> String {
        let default = self.default(column).map(|default| format!(" DEFAULT {default}")).unwrap_or_default();
        let name = self.quote(&column.name);
        let kind = self.typed(&column.kind, column.is_nullable);
        format!("{name} {kind}{default}{}", self.comment(column.doc.as_deref()))
    }

    fn add(&self, table: &str, column: &Field) -> Vec<String> {
        let mut statements = vec![format!("ALTER TABLE {table} ADD COLUMN {};", self.definition(column))];
        // Until it is written out, earlier rows would follow each later change of the default.
        if self.default(column).is_some() {
            let name = self.quote(&column.name);
            statements.push(format!("ALTER TABLE {table} MATERIALIZE COLUMN {name} SETTINGS mutations_sync = 1;"));
        }
        statements
    }

    fn alter(&self, table: &str, old: &Field, new: &Field) -> Vec<String> {
        let name = self.quote(&new.name);
        let [old_type, new_type] = [old, new].map(|column| self.typed(&column.kind, column.is_nullable));
        let [old_default, new_default] = [old, new].map(|column| self.default(column));
        let mut changes = Vec::new();
        if old_default.is_none() && new_default.is_some() {
            // Rows from before the column would take on its first default.
            changes.push(format!("UPDATE {name} = {name} WHERE 1 SETTINGS mutations_sync = 1"));
        }
        if old_default.is_some() && new_default.is_none() {
            changes.push(format!("MODIFY COLUMN {name} REMOVE DEFAULT"));
        }
        if old_type != new_type || (old_default != new_default && new_default.is_some()) {
            let stops_being_nullable = old_type.starts_with("Nullable") && !new_type.starts_with("Nullable");
            let default = match new_default {
                Some(default) => format!(" DEFAULT {default}"),
                // ClickHouse needs to be told what becomes of a null.
                None if stops_being_nullable => format!(" DEFAULT defaultValueOfTypeName({})", self.text(&new_type)),
                None => String::new(),
            };
            changes.push(format!("MODIFY COLUMN {name} {new_type}{default}"));
        }
        if old.doc != new.doc {
            changes.push(format!("COMMENT COLUMN {name} {}", self.text(new.doc.as_deref().unwrap_or_default())));
        }
        changes.into_iter().map(|change| format!("ALTER TABLE {table} {change};")).collect()
    }

    fn comment_on_table(&self, table: &str, doc: &str) -> String {
        format!("ALTER TABLE {table} MODIFY COMMENT {};", self.text(doc))
    }

    /// Nanoseconds end in the year 2262.
    fn converts(&self, _old: &Type, new: &Type) -> bool {
        !matches!(new, Type::Timestamp { digits: 8.., .. })
    }
}
