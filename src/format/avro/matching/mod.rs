//! How a reader lines its schema up with a writer's.
//!
//! Java's `SchemaCompatibility` and its decoder differ in corners. A match here satisfies both.

mod fields;
mod sameness;
mod unions;

use super::defaults::Checker;
use super::model::{AvroSchema, Named, Shape, Type};
use crate::model::HashMap;
use crate::model::words::last_segment;
pub use fields::Supply;
use sameness::Equivalents;
use std::cell::{OnceCell, RefCell};
pub use unions::Landing;

/// Earlier names, and what the reader calls each.
type Renames<'a> = HashMap<&'a str, &'a str>;

pub struct Matcher<'a> {
    pub writer: &'a AvroSchema,
    pub reader: &'a AvroSchema,
    /// The reader's type aliases. Java's decoder applies each to the whole of the writer's schema.
    renames: Renames<'a>,
    /// The field aliases of those of the reader's records that were asked about.
    field_renames: RefCell<HashMap<&'a str, Renames<'a>>>,
    /// By the addresses of a written and a read type.
    landings: RefCell<HashMap<(usize, usize), Vec<Landing>>>,
    are_equal: OnceCell<bool>,
    equivalents: RefCell<Equivalents<'a>>,
    written_defaults: RefCell<Checker<'a>>,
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
            landings: RefCell::default(),
            are_equal: OnceCell::new(),
            equivalents: RefCell::default(),
            written_defaults: RefCell::new(Checker::new(writer)),
        }
    }

    /// Java applies no alias between equal schemas.
    pub fn applies_aliases(&self) -> bool {
        self.reader.has_aliases && !self.are_equal.get_or_init(|| sameness::are_equal(self.writer, self.reader))
    }

    /// The name that the reader knows a written type by. Java's reader applies the aliases twice.
    pub fn known_as(&self, written: &'a Named) -> &'a str {
        let rename = |name: &'a str| self.renames.get(name).copied().filter(|_| self.applies_aliases()).unwrap_or(name);
        rename(rename(&written.name))
    }

    pub fn names_match(&self, written: &'a Named, read: &Named) -> bool {
        // Java's checker never matches an alias without a namespace on a type that has one.
        let is_aliased = read.aliases.binary_search(&written.name).is_ok()
            && (written.name.contains('.') || !read.name.contains('.'));
        let declared = written.short_name() == read.short_name() || is_aliased;
        declared && (read.is_record() || last_segment(self.known_as(written)) == read.short_name())
    }

    /// Whether two types that are not unions are of a sort to be compared further.
    fn comparable(&self, written: &Type, read: &Type) -> bool {
        match (self.writer.shape(written), self.reader.shape(read)) {
            (Shape::Primitive(written), Shape::Primitive(read)) => written == read || written.promotes_to(read),
            (Shape::Array(_), Shape::Array(_)) | (Shape::Map(_), Shape::Map(_)) => true,
            (Shape::Named(written), Shape::Named(read)) => written.keyword() == read.keyword(),
            _ => false,
        }
    }
}
