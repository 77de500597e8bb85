//! A folder that holds the earlier versions of one file, such as `order-v1.avsc` and `order-v2.avsc`.

use super::side::Side;
use crate::format::Provider;
use crate::workspace::paths::{parent, rebase};
use crate::workspace::{File, SchemaFile};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

/// The versions of `new`'s one file in `old`'s folder, oldest first. It is empty if the folder is no such history, but
/// holds at most the file's own copy. `copy` is the file in it that has the new file's path.
pub fn versions(new: &Side, old: &Side, copy: Option<Arc<File>>) -> Result<Vec<SchemaFile>> {
    let folder = &old.paths[0];
    let Some(schema) = new.select()?.pop() else { return Ok(Vec::new()) };
    let own_path = &schema.file.path;
    let is_inside = own_path.starts_with(folder);
    let own_name = VersionedName::of(own_path, if is_inside { folder } else { parent(own_path) });

    // A file that both sides have is a schema of its own, in a copy of the project.
    let is_on_both_sides = |file: &File| {
        let mut bases = own_path.ancestors().skip(1).filter(|base| base != folder);
        !is_inside
            && bases.any(|base| rebase(&file.path, folder, base).is_some_and(|path| new.tree.file(&path).is_some()))
    };
    let mut files = old.tree.scan(folder)?;
    files.retain(|file| file.path != *own_path && !VersionedName::of(&file.path, folder).numbers.is_empty());
    files.retain(|file| !is_on_both_sides(file));
    let numbered: Vec<(VersionedName, SchemaFile)> = files
        .into_iter()
        .filter(|file| may_have_format(file, schema.provider))
        .map(|file| (VersionedName::of(&file.path, folder), SchemaFile { file, provider: schema.provider }))
        .collect();

    let own = schema.document()?;
    let is_same_schema = |(name, old): &&(VersionedName, SchemaFile)| {
        let declares_same = |old: Arc<crate::format::Document>| old.top_level_names().any(|name| own.exports(name));
        name.words.is_empty() || name.words == own_name.words || old.document().is_ok_and(declares_same)
    };
    let mut versions: Vec<&(VersionedName, SchemaFile)> = numbered.iter().filter(is_same_schema).collect();
    let has_one_name = numbered.len() > 1 && numbered.iter().all(|(name, _)| name.words == numbered[0].0.words);
    if versions.is_empty() && has_one_name && copy.is_none() && !is_inside {
        versions = numbered.iter().collect();
    }
    if (is_inside || copy.is_some()) && !own_name.numbers.is_empty() {
        versions.retain(|(name, _)| name.numbers < own_name.numbers);
    }
    versions.sort_by_key(|(name, schema)| (&name.numbers, &schema.file.path));
    let mut versions: Vec<SchemaFile> = versions.into_iter().map(|(_, schema)| schema.clone()).collect();
    let is_the_file_itself = is_inside && old.tree.snapshot().is_none();
    if let Some(file) = copy.filter(|_| !versions.is_empty() && !is_the_file_itself) {
        versions.push(SchemaFile { file, provider: schema.provider });
    }
    Ok(versions)
}

/// A version may be too small to be recognised in a scan, as `{"type": "string"}` is.
fn may_have_format(file: &File, provider: &'static dyn Provider) -> bool {
    file.may_be(provider) && file.detect().is_some_and(|(detected, _)| detected == provider)
}

/// A path from a folder, less its extension, split into its numbers and the words around them.
struct VersionedName {
    /// Each as its count of digits and its digits, which sorts numbers of any size.
    numbers: Vec<(usize, String)>,
    words: Vec<String>,
}

impl VersionedName {
    fn of(path: &Path, folder: &Path) -> Self {
        let name = path.strip_prefix(folder).unwrap_or(path).with_extension("").to_string_lossy().to_lowercase();
        let numbers = name.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let numbers = numbers.map(|digits| digits.trim_start_matches('0')).map(|digits| (digits.len(), digits.into()));
        let words = name.split(|letter: char| !letter.is_alphabetic());
        let words = words.filter(|word| !["", "v", "version", "schema"].contains(word));
        Self { numbers: numbers.collect(), words: words.map(str::to_owned).collect() }
    }
}
