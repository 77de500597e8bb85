//! One side of a command: a tree, the paths named in it, and the schemas that they select.

use super::project::{Choices, Projects, Zoning};
use crate::format::{PROVIDERS, Provider};
use crate::model::HashSet;
use crate::workspace::{File, SchemaFile, Tree};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The options that say how to read files.
#[derive(Clone)]
pub struct Inputs {
    pub format: Option<&'static dyn Provider>,
    pub import_paths: Vec<PathBuf>,
    /// Files are read from git's index.
    pub is_staged: bool,
    pub projects: Arc<Projects>,
    /// The zones of the command, and the one that this run is for.
    pub zone: Option<(Arc<Zoning>, usize)>,
}

pub struct Side {
    pub tree: Tree,
    pub paths: Vec<PathBuf>,
    pub format: Option<&'static dyn Provider>,
    pub inputs: Inputs,
}

impl Side {
    pub fn is_staged(&self) -> bool {
        self.tree.snapshot().is_some_and(|snapshot| snapshot.is_staged)
    }

    pub fn choices(&self, schema: &SchemaFile) -> Result<Choices> {
        self.inputs.projects.choices(&schema.file.path)
    }

    /// Whether a file is this run's to judge: its project takes it, or a person named it, and it is in the run's zone.
    pub fn owns(&self, path: &Path) -> Result<bool> {
        let Inputs { projects, zone, .. } = &self.inputs;
        if !projects.covers(path)? && (self.is_staged() || !self.paths.iter().any(|named| named == path)) {
            return Ok(false);
        }
        zone.as_ref().map_or(Ok(true), |(zoning, own)| Ok(zoning.index_of(projects.choices(path)?.zone) == *own))
    }

    /// Whether a file's project looks for its references in other folders than this run does.
    pub fn has_other_import_paths(&self, path: &Path) -> bool {
        let Inputs { projects, zone: Some((zoning, own)), .. } = &self.inputs else { return false };
        let zones = zoning.get(*own).zip(projects.choices(path).ok());
        zones.is_some_and(|(run, choices)| run.import_paths != choices.zone.import_paths)
    }

    pub fn own(&self, schemas: Vec<SchemaFile>) -> Result<Vec<SchemaFile>> {
        schemas
            .into_iter()
            .filter_map(|schema| self.owns(&schema.file.path).map(|owns| owns.then_some(schema)).transpose())
            .collect()
    }

    /// Keeps other versions' folders out of scans and searches, unless this side lies inside them.
    pub fn exclude(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        let apart = |folder: &PathBuf| !self.paths.iter().any(|path| path.starts_with(folder));
        self.tree.search.excluded.extend(folders.into_iter().filter(apart));
    }

    pub fn require(&self, path: &Path) -> Result<()> {
        let exists = self.tree.file(path).is_some() || self.tree.is_folder(path);
        ensure!(exists, "cannot read {}: no such file or folder", self.tree.names.of(path));
        Ok(())
    }

    /// The schemas that the paths name or hold, in the order given. A path that does not exist selects none.
    pub fn select(&self) -> Result<Vec<SchemaFile>> {
        let mut selected = Vec::new();
        for path in &self.paths {
            match self.tree.file(path) {
                Some(file) if self.is_staged() => selected
                    .extend(Some(file).filter(|file| file.is_candidate()).and_then(|file| file.as_schema(self.format))),
                Some(file) => selected.push(self.named_file(file)?),
                None => selected.extend(File::schemas_among(&self.tree.scan(path)?, self.format)),
            }
        }
        let mut seen = HashSet::default();
        selected.retain(|schema| seen.insert(Arc::as_ptr(&schema.file)));
        Ok(selected)
    }

    /// As [`Self::select`], but every path must exist, and some schema must match.
    pub fn select_some(&self) -> Result<Vec<SchemaFile>> {
        if self.is_staged() {
            return self.select();
        }
        self.paths.iter().try_for_each(|path| self.require(path))?;
        let schemas = self.select()?;
        ensure!(!schemas.is_empty(), self.nothing_matched());
        Ok(schemas)
    }

    pub fn is_one_file(&self) -> bool {
        matches!(&self.paths[..], [only] if !self.tree.is_folder(only))
    }

    fn named_file(&self, file: Arc<File>) -> Result<SchemaFile> {
        match self.format.or_else(|| Some(file.detect()?.0)) {
            Some(provider) => Ok(SchemaFile { file, provider }),
            None => {
                file.source()?;
                let formats: Vec<&str> = PROVIDERS.iter().map(|provider| provider.name()).collect();
                bail!("cannot tell the format of {}; give it with --type {}", file.name(), formats.join("|"))
            }
        }
    }

    pub fn nothing_matched(&self) -> anyhow::Error {
        let providers = self.format.as_ref().map_or(PROVIDERS, std::slice::from_ref).iter();
        let mut extensions: Vec<String> = Vec::new();
        for extension in providers.flat_map(|provider| provider.extensions().iter().chain(provider.shared_extensions()))
        {
            extensions.extend(Some(format!(".{extension}")).filter(|extension| !extensions.contains(extension)));
        }
        let paths = crate::model::words::some_of(self.paths.iter().map(|path| self.tree.names.of(path)));
        if extensions.is_empty() {
            return anyhow!("no schema found in {paths}; name the files, or list them under [types] in schemactl.toml");
        }
        anyhow!("no schema found in {paths}; a scan looks at {} files that git does not ignore", extensions.join(", "))
    }
}
