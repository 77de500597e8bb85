//! One side of a command: a tree, the paths named in it, and the schemas that they select.

use super::project::{FileSettings, Projects, Zoning};
use crate::format::{Bundle, PROVIDERS, Provider};
use crate::model::HashSet;
use crate::workspace::paths::rebase;
use crate::workspace::{File, SchemaFile, Tree};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The options that say how to read files.
#[derive(Clone)]
pub struct Inputs {
    pub format: Option<&'static dyn Provider>,
    /// Those that were typed.
    pub import_paths: Vec<PathBuf>,
    pub project_import_paths: Vec<PathBuf>,
    /// Files are read from git's index.
    pub is_staged: bool,
    pub projects: Arc<Projects>,
    /// The zones of the command, and the one that this run is for.
    pub zone: Option<(Arc<Zoning>, usize)>,
}

pub struct FileSet {
    pub tree: Tree,
    pub paths: Vec<PathBuf>,
    pub format: Option<&'static dyn Provider>,
    pub inputs: Inputs,
    pub(super) typed_import_paths: Vec<PathBuf>,
    /// For a baseline: each new folder with the folder that stands for it here.
    pub(super) mirrors: Vec<(PathBuf, PathBuf)>,
    /// For a revision: its own project files, once they are asked for.
    pub(super) revision_projects: OnceLock<Option<Projects>>,
}

impl FileSet {
    pub fn is_staged(&self) -> bool {
        self.tree.snapshot().is_some_and(|snapshot| snapshot.is_staged)
    }

    pub fn choices(&self, schema: &SchemaFile) -> Result<FileSettings> {
        self.inputs.projects.choices(&schema.file.path)
    }

    /// Whether a file is this run's to judge: its project takes it, or a person named it, and it is in the run's zone.
    pub fn owns(&self, path: &Path) -> Result<bool> {
        Ok(self.takes(path)? && self.is_in_zone(path)?)
    }

    pub fn takes(&self, path: &Path) -> Result<bool> {
        Ok(self.inputs.projects.covers(path)? || self.is_named(path))
    }

    /// A hook names files too, but that is not a person's choice.
    pub fn is_named(&self, path: &Path) -> bool {
        !self.is_staged() && self.paths.iter().any(|named| named == path)
    }

    /// The project files of this side's own version.
    pub fn own_projects(&self) -> &Projects {
        let revision = self.tree.snapshot().filter(|snapshot| !snapshot.is_staged);
        let projects = self.revision_projects.get_or_init(|| Projects::of_revision(revision?).ok());
        projects.as_ref().unwrap_or(&self.inputs.projects)
    }

    /// A schema with its references, found as this side's own project file says.
    pub fn bundle(&self, schema: &SchemaFile) -> Result<Bundle> {
        let import_paths = || self.import_paths_by(self.own_projects(), &schema.file.path);
        Ok(self.tree.bundle_by_own_settings(schema, import_paths)?.0)
    }

    /// `None` where the projects cannot tell: a folder outside any, or a project file that was broken at the time.
    pub fn import_paths_by(&self, projects: &Projects, file: &Path) -> Option<Vec<PathBuf>> {
        if self.tree.snapshot().is_none() {
            projects.root_of(file).ok()??;
        }
        let own = projects.choices(file).ok()?.zone.import_paths.unwrap_or_default();
        Some(self.mirrored([self.typed_import_paths.clone(), own].concat()))
    }

    /// Each version resolves against its own files, so an import path in a new folder is first looked for in the old.
    pub(super) fn mirrored(&self, import_paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let mirror = |path: &PathBuf| self.mirrors.iter().find_map(|(new, old)| rebase(path, new, old));
        let mirrored: Vec<PathBuf> =
            import_paths.iter().filter_map(mirror).filter(|path| !import_paths.contains(path)).collect();
        [mirrored, import_paths].concat()
    }

    pub fn is_in_zone(&self, path: &Path) -> Result<bool> {
        let Inputs { projects, zone, .. } = &self.inputs;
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
