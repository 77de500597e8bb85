//! The tables that hold records, and their migrations. Dialects take a neutral shape, and know no schema language.

mod clickhouse;
mod columns;
mod elasticsearch;
mod hidden_changes;
mod hive;
mod limits;
mod matching;
mod migration;
mod mysql;
mod postgres;
mod sql;
mod widening;

use crate::format::shape::{Field, Record, Type};
use anyhow::Result;

/// Every dialect.
pub static DIALECTS: &[&dyn Dialect] =
    &[&postgres::Postgres, &mysql::Mysql, &hive::Hive, &clickhouse::ClickHouse, &elasticsearch::Elasticsearch];

pub trait Dialect: Sync {
    /// Returns the value of `--dialect` that chooses it.
    fn name(&self) -> &'static str;

    /// Returns the nearest name that a column can have.
    fn legal_name(&self, name: &str) -> String;

    /// Returns whether the database keeps this name for a column of its own. Within a nested value, the name is free.
    fn reserves(&self, _name: &str) -> bool {
        false
    }

    /// Returns which valid values a column of this stored type refuses or changes, as the end of a sentence.
    fn value_limitation(&self, _stored: &Type) -> Option<&'static str> {
        None
    }

    /// Returns whether names that differ only in case are one column.
    fn ignores_case(&self) -> bool {
        false
    }

    /// Returns the type that a column for this type really holds. Types within it are asked about in their turn.
    fn stored(&self, kind: &Type) -> Type;

    /// Returns what starts a comment, if its scripts have comments.
    fn comment_mark(&self) -> Option<&'static str> {
        Some("--")
    }

    /// Adds the steps that create a table to the script.
    fn create(&self, table: &Table, script: &mut Script);

    /// Adds the steps that turn the old table into the new one to the script.
    fn migrate(&self, old: &Table, new: &Table, script: &mut Script);
}

/// A record with the names, types and defaults that its dialect can have.
pub struct Table {
    /// Its name, after a database or schema and a dot if it has one.
    pub name: String,
    pub doc: Option<String>,
    pub columns: Vec<Field>,
    /// Each column's type in the record.
    pub kinds: Vec<Type>,
    /// Where the table departs from the record.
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

/// The statements to run, and what the user should know before running them.
#[derive(Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub warnings: Vec<String>,
}

pub struct Step {
    pub statement: String,
    /// Whether it is only shown as a comment, because it could lose data or fail on the rows that are there.
    pub is_commented_out: bool,
}

impl Script {
    /// Adds statements that are safe to run.
    fn add_steps(&mut self, statements: impl IntoIterator<Item = String>) {
        self.steps.extend(statements.into_iter().map(|statement| Step { statement, is_commented_out: false }));
    }

    /// Adds statements that are only shown, with a warning that gives the reason.
    fn add_commented_out(&mut self, statements: Vec<String>, reason: String) {
        if !statements.is_empty() {
            self.warnings.push(format!("{reason}; that step is only a comment"));
        }
        self.steps.extend(statements.into_iter().map(|statement| Step { statement, is_commented_out: true }));
    }
}
