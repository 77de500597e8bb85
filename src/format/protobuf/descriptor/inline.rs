//! Makes one descriptor set of a file and its imports.

use super::compile;
use crate::format::Bundle;
use crate::format::protobuf::schema::ProtoSchema;
use anyhow::{Context, Result};

/// Compiles a bundle to a `FileDescriptorSet`.
pub fn descriptor_set(bundle: &Bundle, import_path: &str) -> Result<Vec<u8>> {
    let schema = bundle.link().schema;
    let schema =
        schema.as_deref().and_then(|schema| schema.downcast::<ProtoSchema>()).context("it cannot be parsed")?;
    Ok(compile(&schema.root, import_path)?.with_imports)
}
