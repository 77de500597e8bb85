//! `schemactl.toml`: what a project chooses for each of its files. One within another adds to it.

mod choices;
pub mod init;
mod naming;
mod parse;
mod waivers;
mod zones;

pub use choices::Choices;
pub use waivers::rules;
pub use zones::{Zone, Zoning};

use crate::format::{Provider, Settings};
use crate::model::HashMap;
use crate::workspace::paths::{Names, PROJECT_FILE, parent};
use anyhow::Result;
use ignore::gitignore::Gitignore;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use waivers::Waiver;

/// Patterns as in `.gitignore`, from a project's folder.
pub struct Globs(Gitignore);

impl Globs {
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
    outer: Option<Arc<Project>>,
}

#[derive(Default)]
struct Layer {
    include: Option<Globs>,
    exclude: Option<Globs>,
    choices: Choices,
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

/// The projects that one command meets, and what its flags say over them.
pub struct Projects {
    names: Names,
    by_folder: Mutex<HashMap<PathBuf, Option<Arc<Project>>>>,
    typed_settings: Settings,
    typed_waivers: Vec<Waiver>,
}

impl Projects {
    /// `allowed` are finding codes.
    pub fn new(typed_settings: Settings, allowed: &[String]) -> Result<Self> {
        let typed_waivers = allowed.iter().map(|code| Waiver::typed(code)).collect::<Result<_>>()?;
        Ok(Self { names: Names::new()?, by_folder: Mutex::default(), typed_settings, typed_waivers })
    }

    fn in_folder(&self, folder: &Path) -> Result<Option<Arc<Project>>> {
        let cache = || self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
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
        if file.is_file() && !found.as_ref().is_some_and(|outer| outer.excludes(&file)) {
            found = Some(Arc::new(Project { outer: found, ..parse::read(&file, self.names.of(&file))? }));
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

    pub fn choices(&self, file: &Path) -> Result<Choices> {
        let mut choices = Choices::default();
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
    pub fn zone_of_typed(&self, typed: Option<&Path>) -> Result<Zone> {
        let path = typed.map_or(self.names.current.clone(), |typed| self.names.absolute(typed));
        Ok(self.choices(&if path.is_dir() { path.join(PROJECT_FILE) } else { path })?.zone)
    }
}
