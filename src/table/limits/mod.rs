//! Where a database, with its default settings, would refuse a table or a valid row. Each function gives warnings.

pub mod elasticsearch;
pub mod hive;
pub mod mysql;
pub mod postgres;

use crate::format::shape::Field;

/// Returns a warning if a table has more columns than the engine allows.
fn column_count(columns: &[Field], max: usize, engine: &str) -> Option<String> {
    let count = columns.len();
    (count > max)
        .then(|| format!("the table has {count} columns, and {engine} allows {max}; group fields in a nested record"))
}

/// Returns the size of the bits that mark which columns are null.
fn null_bytes(columns: &[Field]) -> u64 {
    columns.iter().filter(|column| column.is_nullable).count().div_ceil(8) as u64
}
