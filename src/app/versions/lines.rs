//! The lines of versions among one tree's files.

use super::number::VersionNumber;
use super::pattern::{VersionedPath, line_key_of};
use crate::format::{Document, Naming};
use crate::model::HashMap;
use crate::workspace::paths::parent;
use crate::workspace::{File, SchemaFile};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a version such as `v2` is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LoneNumber {
    /// The next version of the same schema, which may not break.
    #[default]
    Minor,
    Major,
}

/// One version of a schema, in a file of its own.
#[derive(Clone)]
pub struct VersionFile {
    pub schema: SchemaFile,
    pub path: VersionedPath,
}

impl VersionFile {
    /// Whether it is in a package such as `shop.v2`, which is a major version whatever the project says of lone numbers.
    pub fn is_versioned_by_package(&self) -> bool {
        self.path.number.is_lone() && self.has_version_in_package()
    }

    pub fn has_version_in_package(&self) -> bool {
        let Ok(document) = self.schema.document() else { return false };
        matches!(&document.parsed.naming, Naming::ImportPath { folder } if self.path.number.find_in(folder).is_some())
    }

    /// Returns its major version, unless its number tells none.
    pub fn major(&self, lone_number: LoneNumber) -> Option<String> {
        let number = &self.path.number;
        (!number.is_lone() || lone_number == LoneNumber::Major).then(|| number.major_part())
    }

    /// Whether it must stay compatible with another version of its line.
    pub fn has_same_major(&self, other: &Self, lone_number: LoneNumber) -> bool {
        let is_package = self.is_versioned_by_package() && other.is_versioned_by_package();
        if is_package {
            return self.path.number == other.path.number;
        }
        let has_majors = self.major(lone_number).is_some() || other.major(lone_number).is_some();
        !has_majors || self.path.number.major_part() == other.path.number.major_part()
    }

    /// Whether both declare a type of the same name, or have the same title.
    pub fn shares_a_title_with(&self, other: &Self) -> bool {
        let titles = |schema: &SchemaFile| {
            schema.document().map(|document| schema.provider.identifiers(&document).titles).unwrap_or_default()
        };
        let own = titles(&self.schema);
        titles(&other.schema).iter().any(|title| own.contains(title))
    }

    /// Whether an alias, such as `latest`, stands for this version: as a copy, or by a name that has the
    /// version in it.
    fn is_target_of(&self, document: &Document) -> bool {
        let Ok(own) = self.schema.document() else { return false };
        let mut shared_names = own.top_level_names().filter(|name| document.exports(name));
        own.source.text == document.source.text || shared_names.any(|name| self.path.number.find_in(name).is_some())
    }
}

#[derive(Default)]
pub struct Lines {
    files: Vec<(Arc<File>, VersionedPath)>,
    /// Positions in `files`.
    by_line_key: HashMap<PathBuf, Vec<usize>>,
    by_folder: HashMap<PathBuf, Vec<usize>>,
    /// The files without a version that have a line's key.
    unnumbered: HashMap<PathBuf, Vec<Arc<File>>>,
}

impl Lines {
    /// `read` tells what a file's path says of its version.
    pub fn among(files: &[Arc<File>], read: impl Fn(&Path) -> Option<VersionedPath>) -> Self {
        let mut lines = Self::default();
        let mut others = Vec::new();
        for file in files {
            let Some(path) = read(&file.path) else {
                others.push(file);
                continue;
            };
            let position = lines.files.len();
            for key in path.line_keys() {
                lines.by_line_key.entry(key.clone()).or_default().push(position);
            }
            lines.by_folder.entry(path.folder.clone()).or_default().push(position);
            lines.files.push((Arc::clone(file), path));
        }
        for file in others.into_iter().filter(|_| !lines.files.is_empty()) {
            let key = line_key_of(&file.path);
            if lines.by_line_key.contains_key(&key) {
                lines.unnumbered.entry(key).or_default().push(Arc::clone(file));
            }
        }
        lines
    }

    /// Returns the other versions in a file's line, oldest first. Of several copies of one version, it takes the one
    /// that is named most like the file.
    pub fn others(&self, own: &VersionFile) -> Vec<VersionFile> {
        let positions = own.path.line_keys().into_iter().filter_map(|key| self.by_line_key.get(key)).flatten();
        let all = self.versions_at(positions);
        let is_other = |version: &&VersionFile| version.path.number != own.path.number;
        let has_own_format = |version: &&VersionFile| version.schema.provider == own.schema.provider;
        let mut versions: Vec<VersionFile> = all.iter().filter(is_other).filter(has_own_format).cloned().collect();
        // Two formats may have their lines side by side. But if the other ends where this begins, the format has changed.
        let mut foreign = all.iter().filter(|version| !has_own_format(version));
        if versions.is_empty() && foreign.all(|version| version.path.number < own.path.number) {
            versions = all.iter().filter(is_other).cloned().collect();
        }
        versions.extend(self.unnumbered_first(own, &all));
        if versions.iter().all(|version| version.path.number > own.path.number) {
            versions.extend(self.under_former_name(own));
        }
        let extension = own.schema.file.path.extension();
        let order = |version: &VersionFile| -> (VersionNumber, bool) {
            (version.path.number.clone(), version.schema.file.path.extension() != extension)
        };
        versions.sort_by_cached_key(order);
        versions.dedup_by(|later, earlier| later.path.number == earlier.path.number);
        versions
    }

    /// Where each version has a folder, returns the file of the folder before that declares the same type, and that has
    /// no successor under its own name.
    fn under_former_name(&self, own: &VersionFile) -> Option<VersionFile> {
        let neighbours =
            self.by_folder.get(&own.path.folder).filter(|_| parent(&own.schema.file.path) != own.path.folder)?;
        let number_at = |position: &usize| &self.files[*position].1.number;
        let previous = neighbours.iter().map(number_at).filter(|number| **number < own.path.number).max()?;
        let has_successor = |position: &usize| {
            let line = self.files[*position].1.line_keys().into_iter().filter_map(|key| self.by_line_key.get(key));
            line.flatten().any(|other| number_at(other) > previous)
        };
        let ended = neighbours.iter().filter(|position| number_at(position) == previous && !has_successor(position));
        let mut ended = self.versions_at(ended).into_iter();
        ended.find(|version| version.schema.provider == own.schema.provider && version.shares_a_title_with(own))
    }

    /// Returns the file that was the first version before the line had numbers. `numbered` are all that have one.
    fn unnumbered_first(&self, own: &VersionFile, numbered: &[VersionFile]) -> Option<VersionFile> {
        let lowest = numbered.iter().chain([own]).min_by_key(|version| &version.path.number)?;
        let files = own.path.line_keys().into_iter().filter_map(|key| self.unnumbered.get(key)).flatten();
        let mut schemas = files.filter_map(|file| file.as_schema(Some(own.schema.provider)));
        schemas.find_map(|schema| Some(VersionFile { path: lowest.path.unnumbered_first(&schema.file.path)?, schema }))
    }

    /// Returns the latest version that an alias, such as `latest`, stands for. `path` is beside the versions or their
    /// folders; a plain copy may be further up.
    pub fn alias_target(&self, path: &Path, document: &Document) -> Option<VersionFile> {
        let beside = [parent(path), parent(parent(path))].into_iter().filter_map(|folder| self.by_folder.get(folder));
        let mut targets = self.versions_at(beside.flatten());
        targets.retain(|version| version.is_target_of(document));
        if targets.is_empty() {
            let has_same_text = |position: &usize| {
                let (file, _) = &self.files[*position];
                file.source().is_ok_and(|source| source.text == document.source.text)
            };
            let below = self.by_folder.iter().filter(|(folder, _)| folder.starts_with(parent(path)));
            targets =
                self.versions_at(below.flat_map(|(_, positions)| positions).filter(|position| has_same_text(position)));
        }
        targets.retain(|version| version.schema.provider == document.provider);
        targets.into_iter().max_by_key(|version| (version.path.number.clone(), version.schema.file.path.clone()))
    }

    fn versions_at<'a>(&self, positions: impl Iterator<Item = &'a usize>) -> Vec<VersionFile> {
        let version = |&position: &usize| {
            let (file, path) = &self.files[position];
            // A version may be too small to be recognised in a scan, as `{"type": "string"}` is.
            let (provider, _) = file.detect()?;
            Some(VersionFile { schema: SchemaFile { file: Arc::clone(file), provider }, path: path.clone() })
        };
        positions.filter_map(version).collect()
    }
}
