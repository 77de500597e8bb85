//! The folders whose files are not the repository's own schemas, and so are not watched.

use crate::app::versions::guess::is_about_schemas;
use crate::workspace::SchemaFile;
use crate::workspace::paths::{parent, with_slashes};
use std::path::Path;

pub const VENDORED_FOLDERS: [&str; 4] = ["vendor", "third_party", "third-party", "node_modules"];
const TEST_DATA_FOLDERS: [&str; 3] = ["testdata", "fixtures", "__fixtures__"];

/// Every folder of one name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ForeignFolder {
    pub name: &'static str,
    /// What it holds, in words.
    pub content: &'static str,
}

impl ForeignFolder {
    pub fn holds(&self, root: &Path, schema: &SchemaFile) -> bool {
        folders_of(root, schema).split('/').any(|folder| folder == self.name)
    }
}

fn folders_of(root: &Path, schema: &SchemaFile) -> String {
    let folder = parent(&schema.file.path);
    with_slashes(folder.strip_prefix(root).unwrap_or(folder))
}

/// Returns the folders to leave out of a repository with these schemas.
pub fn folders(root: &Path, schemas: &[SchemaFile]) -> Vec<ForeignFolder> {
    let vendored = VENDORED_FOLDERS.map(|name| ForeignFolder { name, content: "other projects' files" });
    let test_data = TEST_DATA_FOLDERS.map(|name| ForeignFolder { name, content: "test data" });
    let mut folders: Vec<ForeignFolder> = vendored.into_iter().chain(test_data).collect();
    if schemas.iter().any(|schema| has_vendor_as_subject(&folders_of(root, schema))) {
        folders.retain(|folder| folder.name != "vendor");
    }
    let templates =
        ForeignFolder { name: "templates", content: "templates, which are no schemas until they are filled in" };
    if are_mostly_unparsable(schemas.iter().filter(|schema| templates.holds(root, schema))) {
        folders.push(templates);
    }
    // If every schema lies in such a folder, they are what the repository is about.
    if schemas.iter().all(|schema| folders.iter().any(|folder| folder.holds(root, schema))) {
        folders.clear();
    }
    folders
}

/// Right in a folder for schemas, `vendor` names what its schemas are about.
fn has_vendor_as_subject(folders: &str) -> bool {
    let folders: Vec<&str> = folders.split('/').collect();
    folders.windows(2).any(|pair| is_about_schemas(pair[0]) && pair[1] == "vendor")
}

fn are_mostly_unparsable<'a>(schemas: impl Iterator<Item = &'a SchemaFile>) -> bool {
    let is_parsable = |schema: &&SchemaFile| schema.document().is_ok_and(|document| document.parsed.model.is_some());
    let (parsable, unparsable): (Vec<_>, Vec<_>) = schemas.partition(is_parsable);
    unparsable.len() > parsable.len()
}
