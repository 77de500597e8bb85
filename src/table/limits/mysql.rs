//! The limits of MySQL and MariaDB, for InnoDB with pages of 16 KiB and the `DYNAMIC` row format.

use super::{column_count, null_bytes};
use crate::format::shape::{Field, Type};

const MAX_COLUMNS: usize = 1017;
/// The server's limit, for which `text`, `blob` and `json` values do not count.
const MAX_ROW_BYTES: u64 = 65_535;
/// A record must be smaller than half a page.
const MAX_RECORD_BYTES: u64 = 8125;
/// A record's header, and InnoDB's three hidden columns.
const RECORD_OVERHEAD: u64 = 24;
/// A value of a column that can be longer than this may move to another page.
const MAX_SHORT_COLUMN_BYTES: u64 = 255;
/// Values of up to 40 bytes stay in the record all the same, after a byte for their length.
const MOVABLE_BYTES: u64 = 41;
/// The length and the pointer that stand for a `longtext` in the server's row.
const POINTER_BYTES: u64 = 12;
const BYTES_PER_CHARACTER: u64 = 4;
/// MariaDB keeps the names and comments of all columns in 64 KiB, with some bytes for the table and for each column.
const MAX_DEFINITION_BYTES: usize = 65_535 - 288;
const DEFINITION_BYTES_PER_COLUMN: usize = 18;
/// A table's name is a file's name, in which a character other than a plain letter or digit takes up to 5 bytes.
const MAX_FILE_NAME_BYTES: usize = 251;

pub fn check(name: &str, columns: &[Field], comment: impl Fn(&str) -> String) -> Vec<String> {
    let mut warnings = Vec::from_iter(column_count(columns, MAX_COLUMNS, "mysql"));
    // What the bits for nulls would add if every column were nullable.
    let spare_null_bytes = columns.len().div_ceil(8) as u64 - null_bytes(columns);
    let row = null_bytes(columns) + columns.iter().map(|column| row_bytes(&column.kind)).sum::<u64>();
    if row > MAX_ROW_BYTES {
        warnings.push(format!(
            "the row size can reach {row} bytes, and mysql allows {MAX_ROW_BYTES}, so it refuses the table; \
             change some `varchar` columns to `text`"
        ));
    } else if row + spare_null_bytes > MAX_ROW_BYTES {
        warnings.push(format!(
            "the row size can reach {row} of the {MAX_ROW_BYTES} bytes that mysql allows, and passes that once the \
             columns are made nullable; change some `varchar` columns to `text`"
        ));
    }
    let values: u64 = columns.iter().map(|column| record_bytes(&column.kind)).sum();
    let record = RECORD_OVERHEAD + null_bytes(columns) + values;
    if record > MAX_RECORD_BYTES {
        warnings.push(format!(
            "the row size in an InnoDB page can reach {record} bytes, and mysql allows {MAX_RECORD_BYTES}, so it \
             refuses the table or a full row; group fields in a nested record"
        ));
    } else if record + spare_null_bytes > MAX_RECORD_BYTES {
        warnings.push(format!(
            "the row size in an InnoDB page can reach {record} of the {MAX_RECORD_BYTES} bytes that mysql allows, \
             and passes that once the columns are made nullable; group fields in a nested record"
        ));
    }
    let described = |column: &Field| column.name.len() + column.doc.as_deref().map_or(0, |doc| comment(doc).len());
    let definition: usize = columns.iter().map(|column| DEFINITION_BYTES_PER_COLUMN + described(column)).sum();
    if definition > MAX_DEFINITION_BYTES {
        warnings.push(format!(
            "the columns' names and comments take {definition} bytes, and MariaDB allows {MAX_DEFINITION_BYTES}; \
             shorten the comments"
        ));
    }
    let file_name: usize = name.chars().map(|letter| if is_plain(letter) { 1 } else { 5 }).sum();
    if file_name > MAX_FILE_NAME_BYTES {
        warnings.push(format!("the name `{name}` may be too long for mysql's files; choose another with --table"));
    }
    warnings
}

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

enum Width {
    Fixed(u64),
    UpTo(u64),
    Unbounded,
}

fn width(kind: &Type) -> Width {
    let fraction = |digits: u8| u64::from(digits.div_ceil(2));
    match *kind {
        Type::Boolean => Width::Fixed(1),
        Type::Integer { bits, .. } => Width::Fixed(u64::from(bits / 8)),
        Type::Float => Width::Fixed(4),
        Type::Double => Width::Fixed(8),
        Type::Decimal { precision, scale } => {
            Width::Fixed(packed_digits(precision.saturating_sub(scale)) + packed_digits(scale))
        }
        Type::Date => Width::Fixed(3),
        Type::Time { digits } => Width::Fixed(3 + fraction(digits)),
        Type::Timestamp { digits, .. } => Width::Fixed(5 + fraction(digits)),
        Type::Uuid => Width::UpTo(36 * BYTES_PER_CHARACTER),
        Type::Text(Some(max)) => Width::UpTo(max * BYTES_PER_CHARACTER),
        Type::Bytes(Some(max)) => Width::UpTo(max),
        _ => Width::Unbounded,
    }
}

/// Returns the bytes that a decimal's digits take: four for nine digits, and one for two of the rest.
fn packed_digits(digits: u32) -> u64 {
    u64::from(digits / 9 * 4 + (digits % 9).div_ceil(2))
}

/// Returns the most that a column counts against the server's limit on a row.
fn row_bytes(kind: &Type) -> u64 {
    match width(kind) {
        Width::Fixed(bytes) => bytes,
        Width::UpTo(bytes @ ..=MAX_SHORT_COLUMN_BYTES) => bytes + 1,
        Width::UpTo(bytes) => bytes + 2,
        Width::Unbounded => POINTER_BYTES,
    }
}

/// Returns the most that a column takes in an InnoDB page.
fn record_bytes(kind: &Type) -> u64 {
    match width(kind) {
        Width::Fixed(bytes) => bytes,
        Width::UpTo(bytes @ ..=MAX_SHORT_COLUMN_BYTES) => bytes + 1,
        Width::UpTo(_) | Width::Unbounded => MOVABLE_BYTES,
    }
}
