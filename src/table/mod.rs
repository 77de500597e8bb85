//! The tables that hold records, and their migrations. Dialects take a neutral shape, and know no schema language.

mod clickhouse;
mod columns;
mod elasticsearch;
mod hive;
mod limits;
mod migration;
mod mysql;
mod pairs;
mod postgres;
mod sql;
mod unseen;
mod widening;

use crate::format::shape::{Field, Record, Type};
use anyhow::Result;

/// Every dialect.
pub static DIALECTS: &[&dyn Dialect] =
    &[&postgres::Postgres, &mysql::Mysql, &hive::Hive, &clickhouse::ClickHouse, &elasticsearch::Elasticsearch];

pub trait Dialect: Sync {
    /// The value of `--dialect`.
    fn name(&self) -> &'static str;

    /// The nearest name that a column can have.
    fn legal(&self, name: &str) -> String;

    /// Whether it keeps this name for a column of its own. Within a nested value, the name is free.
    fn reserves(&self, _name: &str) -> bool {
        false
    }

    /// Which valid values a column of this stored type refuses or changes, as the end of a sentence.
    fn shortfall(&self, _stored: &Type) -> Option<&'static str> {
        None
    }

    /// Whether names that differ only in case are one column.
    fn ignores_case(&self) -> bool {
        false
    }

    /// What a column for this type really holds. Types within it are asked about in their turn.
    fn stored(&self, kind: &Type) -> Type;

    /// What starts a comment, if its scripts have them.
    fn comment_mark(&self) -> Option<&'static str> {
        Some("--")
    }

    fn create(&self, table: &Table, script: &mut Script);

    fn migrate(&self, old: &Table, new: &Table, script: &mut Script);
}

/// A record with the names, types and defaults that its dialect can have.
pub struct Table {
    /// Dots set off a database or schema.
    pub name: String,
    pub doc: Option<String>,
    pub columns: Vec<Field>,
    /// Each column's type in the record.
    pub kinds: Vec<Type>,
    /// Where it departs from the record.
    pub warnings: Vec<String>,
}

impl Table {
    pub fn new(dialect: &dyn Dialect, name: &str, record: &Record) -> Result<Self> {
        anyhow::ensure!(!record.fields.is_empty(), "it has no fields, and a table needs a column");
        let mut warnings = Vec::new();
        let columns = columns::columns(dialect, &record.fields, "", &mut warnings)?;
        let kinds = record.fields.iter().map(|field| field.kind.clone()).collect();
        Ok(Self { name: name.into(), doc: columns::doc(&record.doc), columns, kinds, warnings })
    }
}

#[derive(Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub warnings: Vec<String>,
}

pub struct Step {
    pub statement: String,
    /// It could lose data, or fail on the rows that are there, so it is only shown.
    pub is_held: bool,
}

impl Script {
    fn run(&mut self, statements: impl IntoIterator<Item = String>) {
        self.steps.extend(statements.into_iter().map(|statement| Step { statement, is_held: false }));
    }

    fn hold(&mut self, statements: Vec<String>, reason: String) {
        if !statements.is_empty() {
            self.warnings.push(format!("{reason}; that step is only a comment"));
        }
        self.steps.extend(statements.into_iter().map(|statement| Step { statement, is_held: true }));
    }
}
