//! The limits of PostgreSQL, with pages of 8 KiB.

use super::column_count;
use crate::format::shape::{Field, Type};

const MAX_COLUMNS: usize = 1600;
const MAX_ROW_BYTES: usize = 8160;
const ROW_HEADER_BYTES: usize = 23;
/// A longer value can move out of the row.
const MAX_INLINE_BYTES: usize = 24;

pub fn check(columns: &[Field]) -> Vec<String> {
    let mut warnings = Vec::from_iter(column_count(columns, MAX_COLUMNS, "postgres"));
    // One null brings a bit for every column, which can take more room than the value did.
    let has_nulls = columns.iter().any(|column| column.is_nullable);
    let null_bytes = if has_nulls { columns.len().div_ceil(8) } else { 0 };
    let mut row = (ROW_HEADER_BYTES + null_bytes).next_multiple_of(8);
    for column in columns {
        let (bytes, alignment) = layout(&column.kind);
        row = row.next_multiple_of(alignment) + bytes;
    }
    if row > MAX_ROW_BYTES {
        warnings.push(format!(
            "the row size can reach {row} bytes, and postgres allows {MAX_ROW_BYTES}, so it can refuse a full row; \
             group fields in a nested record"
        ));
    }
    warnings
}

/// Returns the most bytes that a value keeps in its row, and the multiple that it starts at.
fn layout(kind: &Type) -> (usize, usize) {
    match *kind {
        Type::Boolean => (1, 1),
        Type::Integer { bits: ..=16, .. } => (2, 2),
        Type::Integer { bits: ..=32, .. } | Type::Float | Type::Date => (4, 4),
        Type::Integer { .. } | Type::Double | Type::Time { .. } | Type::Timestamp { .. } => (8, 8),
        Type::Uuid => (16, 1),
        // Three bytes of header, and two for each four digits on either side of the point.
        Type::Decimal { precision, scale } => {
            let groups = precision.saturating_sub(scale).div_ceil(4) + scale.div_ceil(4);
            (MAX_INLINE_BYTES.min(3 + 2 * groups as usize), 1)
        }
        Type::Text(Some(max @ ..6)) => (1 + 4 * max as usize, 1),
        _ => (MAX_INLINE_BYTES, 1),
    }
}
