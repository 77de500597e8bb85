//! The limits of Hive's metastore. They are the widths of its own columns, which differ between installations.

use crate::format::effort::first_few;
use crate::format::shape::{Field, Type};

/// The limit on a type's name before Hive 2.3.
const MAX_TYPE_LENGTH: usize = 4000;
const MAX_COMMENT_LENGTH: usize = 256;

pub fn check(name: &str, columns: &[Field], type_name: impl Fn(&Type) -> String) -> Vec<String> {
    let mut warnings = Vec::new();
    let quoted = |column: &&Field| format!("`{}`", column.name);
    // The metastore keeps a type without quotes and spaces.
    let type_length = |column: &Field| type_name(&column.kind).chars().filter(|letter| !"` ".contains(*letter)).count();
    let long_types: Vec<&Field> = columns.iter().filter(|column| type_length(column) > MAX_TYPE_LENGTH).collect();
    if !long_types.is_empty() {
        warnings.push(format!(
            "the type of {} has over {MAX_TYPE_LENGTH} characters, which an older hive metastore refuses; \
             widen its `COLUMNS_V2.TYPE_NAME`",
            first_few(&long_types, quoted)
        ));
    }
    let has_long_comment =
        |column: &&Field| column.doc.as_ref().is_some_and(|doc| doc.chars().count() > MAX_COMMENT_LENGTH);
    let long_comments: Vec<&Field> = columns.iter().filter(has_long_comment).collect();
    if !long_comments.is_empty() {
        warnings.push(format!(
            "the comment of {} has over {MAX_COMMENT_LENGTH} characters, which a hive metastore may refuse; shorten it",
            first_few(&long_comments, quoted)
        ));
    }
    if !name.is_ascii() {
        warnings
            .push(format!("hive allows only ASCII in the name of a table, not `{name}`; choose another with --table"));
    }
    warnings
}
