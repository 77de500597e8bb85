//! How a reader lines its schema up with a writer's.
//!
//! Java's `SchemaCompatibility` and its decoder differ in corners. A match here satisfies both.

mod equality;
mod fields;
mod unions;

use super::defaults::DefaultChecker;
use super::model::{AvroSchema, Named, Shape, Type};
use crate::model::HashMap;
use crate::model::words::last_segment;
use equality::Equivalents;
pub use fields::FieldSource;
use std::cell::{OnceCell, RefCell};
pub use unions::BranchMatch;

/// Maps each alias to the reader's name for it.
type Renames<'a> = HashMap<&'a str, &'a str>;

/// Matches the names, fields and union branches of a writer's schema with those of a reader's.
pub struct Matcher<'a> {
    pub writer: &'a AvroSchema,
    pub reader: &'a AvroSchema,
    /// The reader's type aliases. Java's decoder applies each to the whole of the writer's schema.
    renames: Renames<'a>,
    /// The field aliases of those of the reader's records that were asked about.
    field_renames: RefCell<HashMap<&'a str, Renames<'a>>>,
    /// Cached branch matches, by the addresses of a written and a read type.
    branch_matches: RefCell<HashMap<(usize, usize), Vec<BranchMatch>>>,
    are_equal: OnceCell<bool>,
    equivalents: RefCell<Equivalents<'a>>,
    written_defaults: RefCell<DefaultChecker<'a>>,
}

impl<'a> Matcher<'a> {
    pub fn new(writer: &'a AvroSchema, reader: &'a AvroSchema) -> Self {
        let aliased = if reader.has_aliases { reader.reachable() } else { Vec::new() };
        let renames =
            aliased.iter().flat_map(|named| named.aliases.iter().map(|alias| (alias.as_str(), named.name.as_str())));
        Self {
            writer,
            reader,
            renames: renames.collect(),
            field_renames: RefCell::default(),
            branch_matches: RefCell::default(),
            are_equal: OnceCell::new(),
            equivalents: RefCell::default(),
            written_defaults: RefCell::new(DefaultChecker::new(writer)),
        }
    }

    /// Returns whether the reader's aliases take effect. Java applies none between equal schemas.
    pub fn applies_aliases(&self) -> bool {
        self.reader.has_aliases && !self.are_equal.get_or_init(|| equality::are_equal(self.writer, self.reader))
    }

    /// Returns a written type's name after the reader's aliases, which Java applies twice.
    pub fn aliased_name(&self, written: &'a Named) -> &'a str {
        let rename = |name: &'a str| self.renames.get(name).copied().filter(|_| self.applies_aliases()).unwrap_or(name);
        rename(rename(&written.name))
    }

    pub fn names_match(&self, written: &'a Named, read: &Named) -> bool {
        // Java's checker never matches an alias without a namespace on a type that has one.
        let is_aliased = read.aliases.binary_search(&written.name).is_ok()
            && (written.name.contains('.') || !read.name.contains('.'));
        let declared = written.short_name() == read.short_name() || is_aliased;
        declared && (read.is_record() || last_segment(self.aliased_name(written)) == read.short_name())
    }

    /// Returns whether two types that are not unions are alike enough to be compared further.
    fn comparable(&self, written: &Type, read: &Type) -> bool {
        match (self.writer.shape(written), self.reader.shape(read)) {
            (Shape::Primitive(written), Shape::Primitive(read)) => written == read || written.promotes_to(read),
            (Shape::Array(_), Shape::Array(_)) | (Shape::Map(_), Shape::Map(_)) => true,
            (Shape::Named(written), Shape::Named(read)) => written.keyword() == read.keyword(),
            (Shape::Unknown, Shape::Unknown) => written.name() == read.name(),
            _ => false,
        }
    }
}
