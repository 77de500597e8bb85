//! A folder that holds the earlier versions of one file, such as `order-v1.avsc` and `order-v2.avsc`.

use super::file_set::FileSet;
use crate::app::versions::number::{Digits, PRERELEASE_WORDS, VersionNumber};
use crate::workspace::moves::Profile;
use crate::workspace::paths::{parent, rebase};
use crate::workspace::{File, SchemaFile};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The percentage of its members' names that a version under another name must share with the file.
const SIMILAR_MEMBERS: usize = 51;

/// Returns the versions of `new`'s one file in `old`'s folder, oldest first. There are none if the folder is no such
/// history, but holds at most the file's own copy. `copy` is the file in it that has the new file's path.
pub fn versions(new: &FileSet, old: &FileSet, copy: Option<Arc<File>>) -> Result<Vec<SchemaFile>> {
    let folder = &old.paths[0];
    let Some(schema) = new.schemas()?.pop() else { return Ok(Vec::new()) };
    let new_path = &schema.file.path;
    let is_inside = new_path.starts_with(folder);
    let new_name = VersionedName::of(new_path, if is_inside { folder } else { parent(new_path) });
    let new_profile = Profile::of(&schema);

    // A file that both file sets have is a schema of its own, in a copy of the project.
    let is_in_both_versions = |file: &File| {
        let bases = new_path.ancestors().skip(1).filter(|base| base != folder);
        let mut counterparts = bases.filter_map(|base| rebase(&file.path, folder, base));
        !is_inside && counterparts.any(|path| new.tree.file(&path).is_some())
    };
    let mut numbered = Vec::new();
    for file in old.tree.scan(folder)? {
        let name = VersionedName::of(&file.path, folder);
        if name.number.release.is_empty() || file.path == *new_path || is_in_both_versions(&file) {
            continue;
        }
        // A version may be too small to be recognised in a scan, as `{"type": "string"}` is.
        if file.detect().is_some_and(|(format, _)| format == schema.provider) {
            let schema = SchemaFile { file, provider: schema.provider };
            let relation = Relation::between((&name, &Profile::of(&schema)), (&new_name, &new_profile));
            numbered.push(NumberedFile { name, relation, schema });
        }
    }

    let mut by_number = versions_by_number(&numbered);
    let new_has_number = !new_name.number.release.is_empty();
    if new_has_number && (is_inside || copy.is_some()) {
        by_number.retain(|number, _| **number < new_name.number);
    }
    let lacks_first = by_number.keys().next().is_some_and(|first| first.release[0] > Digits::of("1"));
    let mut versions: Vec<SchemaFile> = by_number.into_values().map(|version| version.schema.clone()).collect();
    let is_the_file_itself = is_inside && old.tree.snapshot().is_none();
    if let Some(file) = copy.filter(|_| !versions.is_empty() && !is_the_file_itself) {
        // `order.avsc` comes before `order-v2.avsc`, but after `order-v1.avsc`.
        let position = if lacks_first && !new_has_number { 0 } else { versions.len() };
        versions.insert(position, SchemaFile { file, provider: schema.provider });
    }
    Ok(versions)
}

/// A file of the folder that has a number in its path, and so may be a version.
struct NumberedFile {
    name: VersionedName,
    relation: Relation,
    schema: SchemaFile,
}

/// Returns, for each number, the file that is most surely a version. The folder may hold other schemas' versions too.
fn versions_by_number(files: &[NumberedFile]) -> BTreeMap<&VersionNumber, &NumberedFile> {
    let named = files.iter().filter(|file| file.relation >= Relation::SameFileName);
    let first_named = named.map(|file| &file.name.number).min();
    let count_of_name = |file: &NumberedFile| files.iter().filter(|other| other.name.words == file.name.words).count();
    let is_version = |file: &&NumberedFile| match file.relation {
        Relation::OtherType => false,
        Relation::RenamedType => first_named.is_some_and(|first| file.name.number < *first),
        Relation::Unknown => files.len() > 1 && count_of_name(file) == files.len(),
        // Several files of another name are another schema's history.
        Relation::Similar => first_named.is_none() || count_of_name(file) == 1,
        Relation::SameFileName | Relation::SameType | Relation::SameName => true,
    };
    let mut versions: Vec<&NumberedFile> = files.iter().filter(is_version).collect();
    versions.sort_by_key(|file| file.relation);
    versions.into_iter().map(|file| (&file.name.number, file)).collect()
}

/// What a numbered file has in common with the new file, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    OtherType,
    /// It has another type name or title, but similar members.
    RenamedType,
    Unknown,
    /// It has similar members, or the file's name and more, as `order-v2-hotfix` has.
    Similar,
    /// It has the same file name, as where each version has a folder.
    SameFileName,
    /// It declares the same type name or title.
    SameType,
    /// But for its number, its path is the file's name, or nothing.
    SameName,
}

impl Relation {
    fn between(
        (name, profile): (&VersionedName, &Profile),
        (new_name, new_profile): (&VersionedName, &Profile),
    ) -> Self {
        let has_titles = !profile.titles.is_empty() && !new_profile.titles.is_empty();
        let has_similar_members = profile.members.similarity(&new_profile.members) >= SIMILAR_MEMBERS;
        let has_all_words = !new_name.words.is_empty() && new_name.words.iter().all(|word| name.words.contains(word));
        if name.words.is_empty() || name.words == new_name.words {
            Self::SameName
        } else if profile.titles.shared(&new_profile.titles) > 0 {
            Self::SameType
        } else if profile.path[0] == new_profile.path[0] && !has_titles {
            Self::SameFileName
        } else if has_titles {
            if has_similar_members { Self::RenamedType } else { Self::OtherType }
        } else if has_similar_members || has_all_words {
            Self::Similar
        } else {
            Self::Unknown
        }
    }
}

/// A path from a folder, less its extension, split into its number and the words around it.
struct VersionedName {
    number: VersionNumber,
    words: Vec<String>,
}

impl VersionedName {
    fn of(path: &Path, folder: &Path) -> Self {
        let name = path.strip_prefix(folder).unwrap_or(path).with_extension("").to_string_lossy().to_lowercase();
        let words: Vec<&str> = name.split(|letter: char| !letter.is_alphabetic()).collect();
        let is_filler = |word: &str| ["", "v", "version", "schema"].contains(&word) || PRERELEASE_WORDS.contains(&word);
        Self {
            number: VersionNumber::in_text(&name),
            words: words.iter().filter(|word| !is_filler(word)).map(|word| word.to_string()).collect(),
        }
    }
}
