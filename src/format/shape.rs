//! The shape of a record, whatever its schema language.
