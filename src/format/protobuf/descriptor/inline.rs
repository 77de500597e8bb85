//! Makes one descriptor set of a file and its imports.

use super::compile;
use crate::format::protobuf::schema::ProtoSchema;
use crate::format::{Bundle, Link, Naming, Reference};
use anyhow::{Context, Result};
use std::path::Path;

/// Compiles a bundle to a `FileDescriptorSet`.
pub fn descriptor_set(bundle: &Bundle) -> Result<Vec<u8>> {
    let schema = bundle.link().schema;
    let schema =
        schema.as_deref().and_then(|schema| schema.downcast::<ProtoSchema>()).context("it cannot be parsed")?;
    Ok(compile(&schema.root, &import_path(bundle))?.with_imports)
}

/// Returns the path by which the root would be imported. It starts at the folder that its package spells, else where
/// one of its imports starts, else at its own folder.
fn import_path(bundle: &Bundle) -> String {
    let root = bundle.root();
    let path = root.source.name.replace('\\', "/");
    let file_name = path.rsplit('/').next().unwrap_or(&path);
    let by_package = match &root.parsed.naming {
        Naming::Declared(name) => return name.clone(),
        Naming::ImportPath { folder } => Some(format!("{folder}/{file_name}")),
        Naming::FileStem => None,
    };
    let by_import = |(reference, link): (&Reference, &Link)| {
        let &Link::Found(member) = link else { return None };
        let imported = bundle.members[member].document.source.name.replace('\\', "/");
        let inside = path.strip_prefix(imported.strip_suffix(&reference.name)?)?;
        (!inside.starts_with(['/', '.'])).then(|| inside.to_owned())
    };
    let by_package = by_package.filter(|ending| Path::new(&path).ends_with(ending));
    by_package.or_else(|| bundle.members[0].references().find_map(by_import)).unwrap_or_else(|| file_name.into())
}
