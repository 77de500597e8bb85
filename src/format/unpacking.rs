//! Images: single files that hold a compiled version of many schema files.

use crate::model::Source;
use anyhow::Result;

/// A format whose compiler writes images.
pub trait Unpacker {
    /// Returns the files of an image, each after its imports. Returns `None` if the source is no image of this format.
    fn unpack(&self, source: &Source) -> Option<Result<Vec<UnpackedFile>>>;
}

pub struct UnpackedFile {
    pub import_path: String,
    /// The file in the format's usual syntax.
    pub text: String,
    /// The import paths of the files that it imports.
    pub imports: Vec<String>,
    pub ownership: Ownership,
}

/// Whether a file belongs to the project that the image was built from.
#[derive(Clone, Copy, PartialEq)]
pub enum Ownership {
    Own,
    Dependency,
    /// The image does not say.
    Unknown,
}
