//! `schemactl.toml`: what a project chooses for each of its files. One within another adds to it.

mod choices;
pub mod init;
mod naming;
mod parse;
mod patterns;
mod waivers;
mod zones;

pub use choices::FileSettings;
pub use zones::{RunSettings, Zoning};

use crate::format::{FormatOptions, Provider};
use crate::model::{Finding, HashMap, HashSet, Rule};
use crate::workspace::git::{ProjectFiles, Snapshot};
use crate::workspace::paths::{PROJECT_FILE, PathDisplay, parent};
use anyhow::{Context, Result};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use parking_lot::Mutex;
use parse::NamedPaths;
use patterns::Pattern;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use waivers::Waiver;

/// The finding codes about project files.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    waivers::rules::ALL.iter().chain(patterns::rules::ALL).copied()
}

/// Patterns as in `.gitignore`, from a project's folder.
pub struct Globs(Gitignore);

impl Globs {
    fn new<'a>(root: &Path, patterns: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(root);
        for pattern in patterns {
            builder
                .add_line(None, pattern.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(pattern))?;
        }
        Ok(Self(builder.build()?))
    }

    fn matches(&self, path: &Path) -> bool {
        path.strip_prefix(self.0.path())
            .is_ok_and(|inside| self.0.matched_path_or_any_parents(inside, false).is_ignore())
    }
}

#[derive(Default)]
struct Project {
    root: PathBuf,
    /// The file's own settings, and then each override with the paths that it is for.
    layers: Vec<(Option<Globs>, Layer)>,
    /// In the file's order.
    types: Vec<(Globs, &'static dyn Provider)>,
    waivers: Vec<Waiver>,
    /// Those that are meant to match some schema.
    patterns: Vec<Pattern>,
    outer: Option<Arc<Project>>,
}

#[derive(Default)]
struct Layer {
    include: Option<Globs>,
    exclude: Option<Globs>,
    choices: FileSettings,
}

impl Project {
    /// The innermost first.
    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |project| project.outer.as_deref())
    }

    /// Whether the last `include`, or `exclude`, that is set for a path matches it.
    fn matches(&self, path: &Path, pick: fn(&Layer) -> &Option<Globs>) -> Option<bool> {
        self.layers_for(path).rev().find_map(|layer| pick(layer).as_ref()).map(|globs| globs.matches(path))
    }

    fn excludes(&self, path: &Path) -> bool {
        self.outwards().any(|project| project.matches(path, |layer| &layer.exclude) == Some(true))
    }

    fn layers_for(&self, path: &Path) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers
            .iter()
            .filter(move |(paths, _)| paths.as_ref().is_none_or(|paths| paths.matches(path)))
            .map(|(_, layer)| layer)
    }
}

/// Which version of the project files is read.
enum Origin {
    Disk,
    Staged(ProjectFiles),
    Revision(ProjectFiles),
}

/// The projects that one command meets, and what its flags say over them.
pub struct Projects {
    names: PathDisplay,
    origin: Origin,
    by_folder: Mutex<HashMap<PathBuf, Option<Arc<Project>>>>,
    typed_settings: FormatOptions,
    typed_waivers: Vec<Waiver>,
}

impl Projects {
    /// `allowed` are finding codes.
    pub fn new(typed_settings: FormatOptions, allowed: &[String]) -> Result<Self> {
        let typed_waivers = allowed.iter().map(|code| Waiver::typed(code)).collect::<Result<_>>()?;
        Ok(Self {
            names: PathDisplay::new()?,
            origin: Origin::Disk,
            by_folder: Mutex::default(),
            typed_settings,
            typed_waivers,
        })
    }

    /// Reads the project files that are staged in a work tree.
    pub fn staged_in(self, work_tree: &Path) -> Result<Self> {
        Ok(Self { origin: Origin::Staged(ProjectFiles::staged(work_tree)?), ..self })
    }

    /// The projects as a revision has them.
    pub fn of_revision(snapshot: &Snapshot) -> Result<Self> {
        Ok(Self { origin: Origin::Revision(ProjectFiles::of(snapshot)), ..Self::new(FormatOptions::new(), &[])? })
    }

    /// `None` if there is no such project file.
    fn read(&self, file: &Path) -> Result<Option<Project>> {
        let (git, named_paths) = match &self.origin {
            Origin::Disk => (None, NamedPaths::MustExist),
            Origin::Staged(files) => (Some(files), NamedPaths::MustExist),
            Origin::Revision(files) => (Some(files), NamedPaths::MayBeGone),
        };
        if !git.map_or_else(|| file.is_file(), |files| files.has(file)) {
            return Ok(None);
        }
        let name = self.names.of(file);
        let from_git = git.map(|files| files.read_if_changed(file)).transpose();
        let bytes = match from_git.with_context(|| format!("cannot read {name}"))?.flatten() {
            Some(bytes) => bytes,
            None => parse::read_from_disk(file, &name)?,
        };
        parse::project(file, name, bytes, named_paths).map(Some)
    }

    /// The projects that have been read so far, in path order.
    fn known(&self) -> Vec<Arc<Project>> {
        let mut projects: Vec<_> = self.by_folder.lock().values().flatten().cloned().collect();
        let mut seen = HashSet::default();
        projects.retain(|project| seen.insert(Arc::as_ptr(project)));
        projects.sort_by(|left, right| left.root.cmp(&right.root));
        projects
    }

    /// Whether a revision gives any file a format by its path.
    pub fn revision_has_types(&self) -> bool {
        let Origin::Revision(files) = &self.origin else { return false };
        files.paths().any(|file| self.of(file).is_ok_and(|project| project.is_some_and(|own| !own.types.is_empty())))
    }

    /// A note for each project file on disk that differs from the staged one that was used in its place.
    pub fn unstaged_edits(&self) -> Vec<Finding> {
        let Origin::Staged(staged) = &self.origin else { return Vec::new() };
        let mut files: Vec<PathBuf> = self.known().iter().map(|project| project.root.join(PROJECT_FILE)).collect();
        files.push(self.names.default_path().join(PROJECT_FILE));
        files.sort();
        files.dedup();
        // The text is compared without its line ends, which git may convert.
        let is_edited = |file: &&PathBuf| match (staged.read_if_changed(file), std::fs::read(file)) {
            (Ok(Some(staged)), Ok(on_disk)) => {
                !String::from_utf8_lossy(&staged).lines().eq(String::from_utf8_lossy(&on_disk).lines())
            }
            (_, on_disk) => on_disk.is_ok() && !staged.has(file),
        };
        let note = |file: &PathBuf| {
            let message = format!("what is not staged of {} was not used", self.names.of(file));
            Finding::new(&patterns::rules::NOT_STAGED, message)
        };
        files.iter().filter(is_edited).map(note).collect()
    }

    /// The folder of a file's project.
    pub fn root_of(&self, file: &Path) -> Result<Option<PathBuf>> {
        Ok(self.of(file)?.map(|project| project.root.clone()))
    }

    fn in_folder(&self, folder: &Path) -> Result<Option<Arc<Project>>> {
        let cache = || self.by_folder.lock();
        if let Some(known) = cache().get(folder) {
            return Ok(known.clone());
        }
        let file = folder.join(PROJECT_FILE);
        let mut found = folder
            .parent()
            .filter(|_| !folder.join(".git").exists())
            .map(|above| self.in_folder(above))
            .transpose()?
            .flatten();
        // An excluded folder's project file may be broken on purpose, and that is no error.
        let is_excluded = |outer: &Option<Arc<Project>>| outer.as_ref().is_some_and(|outer| outer.excludes(&file));
        if let Some(project) = self.read(&file).transpose().filter(|_| !is_excluded(&found)) {
            found = Some(Arc::new(Project { outer: found, ..project? }));
        }
        Ok(cache().entry(folder.to_owned()).or_insert(found).clone())
    }

    fn of(&self, file: &Path) -> Result<Option<Arc<Project>>> {
        self.in_folder(parent(file))
    }

    /// Whether a scan takes the file.
    pub fn covers(&self, file: &Path) -> Result<bool> {
        let Some(project) = self.of(file)? else { return Ok(true) };
        Ok(project.outwards().find_map(|project| project.matches(file, |layer| &layer.include)).unwrap_or(true)
            && !project.excludes(file))
    }

    /// The last of the innermost `types` that match.
    pub fn format_of(&self, file: &Path) -> Result<Option<&'static dyn Provider>> {
        let Some(project) = self.of(file)? else { return Ok(None) };
        let mut types = project.outwards().flat_map(|project| project.types.iter().rev());
        Ok(types.find(|(paths, _)| paths.matches(file) && !file.ends_with(PROJECT_FILE)).map(|(_, format)| *format))
    }

    pub fn choices(&self, file: &Path) -> Result<FileSettings> {
        let mut choices = FileSettings::default();
        if let Some(project) = self.of(file)? {
            choices.root.clone_from(&project.root);
            let projects: Vec<_> = project.outwards().collect();
            projects
                .iter()
                .rev()
                .flat_map(|project| project.layers_for(file))
                .for_each(|layer| choices.overlay(&layer.choices));
        }
        choices.settings.extend(self.typed_settings.clone());
        Ok(choices)
    }

    /// The zone of a path as it was typed, or else of the current folder's project.
    pub fn zone_of_typed(&self, typed: Option<&Path>) -> Result<RunSettings> {
        Ok(self.choices_of_typed(typed)?.zone)
    }

    pub fn choices_of_typed(&self, typed: Option<&Path>) -> Result<FileSettings> {
        let path = typed.map_or(self.names.current.clone(), |typed| self.names.absolute(typed));
        self.choices(&if path.is_dir() { path.join(PROJECT_FILE) } else { path })
    }
}
