//! An earlier side, and which of its files each new file comes from.

use super::side::FileSet;
use super::sides::FileSetLoader;
use super::source::SourceSpec;
use super::version_folder;
use crate::model::{HashMap, HashSet};
use crate::workspace::paths::{is_stdin, parent, rebase};
use crate::workspace::{File, SchemaFile, moves};
use anyhow::{Result, ensure};
use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub struct Baseline {
    pub label: String,
    pub side: FileSet,
    /// One file against one file, whatever their names.
    pub is_one_file: bool,
    /// The files of a folder that holds that one file's versions, oldest first. The last is its counterpart.
    pub versions: Vec<SchemaFile>,
    /// It is a revision of the new side's own paths.
    pub is_bare_revision: bool,
    /// Each new folder or file with its old counterpart.
    bases: Vec<(PathBuf, PathBuf)>,
    /// By new path: the old file that moved there.
    moves: OnceLock<HashMap<PathBuf, Arc<File>>>,
}

/// Old schemas under the named paths that the new side did not select.
#[derive(Default)]
pub struct Leftovers {
    /// As new files: moved elsewhere, ignored by git, or too damaged to be recognised.
    pub still_present: Vec<SchemaFile>,
    pub removed: Vec<SchemaFile>,
}

impl Baseline {
    pub fn open(workspace: &FileSetLoader, index: usize, source: &SourceSpec, new: &FileSet) -> Result<Self> {
        let mut side = workspace.open(index, source, &new.paths)?;
        let label = source.label();
        let old = side.paths[0].clone();
        let mut is_one_file = false;
        let mut versions = Vec::new();
        let bases = match (source, side.tree.snapshot()) {
            (SourceSpec::Git { path: None, .. }, Some(snapshot)) => {
                vec![(snapshot.root().to_owned(), snapshot.root().to_owned())]
            }
            _ if side.tree.is_folder(&old) => {
                let bases = folder_bases(new, &side);
                if new.is_one_file() {
                    let own = Some(new.paths[0].clone()).filter(|path| path.starts_with(&old));
                    let copy = own.or_else(|| rebase(&new.paths[0], &bases[0].0, &old));
                    versions = version_folder::versions(new, &side, copy.and_then(|path| side.tree.file(&path)))?;
                }
                is_one_file = !versions.is_empty();
                versions.last().map_or(bases, |latest| vec![(new.paths[0].clone(), latest.file.path.clone())])
            }
            _ => {
                is_one_file = true;
                ensure!(
                    new.is_one_file(),
                    "{label} is one file, so name one file to compare it with; compare a folder with a folder or git:REV"
                );
                vec![(new.paths[0].clone(), old)]
            }
        };
        ensure!(
            is_one_file || !new.paths.iter().any(|path| is_stdin(path)),
            "standard input has no path to look up in {label}; compare it with a file or with git:REV:PATH"
        );
        side.mirrors = if is_one_file { vec![differing_folders(&bases[0].0, &bases[0].1)] } else { bases.clone() };
        side.tree.search.import_paths = side.mirrored(side.tree.search.import_paths.clone());
        if !is_one_file && side.tree.snapshot().is_none() {
            side.exclude(bases.iter().map(|(new, _)| new.clone()));
            if bases.iter().any(|(new, old)| old.starts_with(new)) {
                side.tree.search.roots.clone_from(&side.paths);
            }
        }
        let is_bare_revision = matches!(source, SourceSpec::Git { path: None, .. });
        Ok(Self { label, side, is_one_file, versions, is_bare_revision, bases, moves: OnceLock::new() })
    }

    /// What reports call the version in one of its files.
    pub fn label_of(&self, old: &SchemaFile) -> String {
        match old.file.path.strip_prefix(&self.side.paths[0]) {
            Ok(inside) if !self.versions.is_empty() => {
                let inside = inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                format!("{}/{inside}", self.label.trim_end_matches('/'))
            }
            _ => self.label.clone(),
        }
    }

    /// Whether it is a folder without any schema. A revision may well have none, before the first is committed.
    pub fn is_empty_folder(&self) -> Result<bool> {
        if self.is_bare_revision || self.is_one_file {
            return Ok(false);
        }
        let files = self.side.tree.scan(&self.side.paths[0])?;
        Ok(!files.iter().any(|file| file.as_schema(self.side.format).is_some()))
    }

    /// Whether the gate looked at an old file. A folder without a project file of its own goes by the new side's.
    pub fn was_watched(&self, old: &Path, new: &FileSet) -> Result<bool> {
        let (own, current) = (self.side.own_projects(), &new.inputs.projects);
        let path = self.new_path(old).unwrap_or_else(|| old.to_owned());
        let own_root = own.root_of(old).ok().flatten();
        let has_own_settings = self.is_bare_revision || (own_root.is_some() && own_root != current.root_of(&path)?);
        match own.covers(old) {
            Ok(is_covered) if has_own_settings => Ok(is_covered),
            _ => current.covers(&path),
        }
    }

    /// The files under an old path that only the revision's own `[types]` make schemas.
    fn typed_by_revision(&self, path: &Path, new: &FileSet) -> Vec<SchemaFile> {
        let Some(snapshot) = self.side.tree.snapshot() else { return Vec::new() };
        let typed = |file: Arc<File>| {
            let provider = self.side.own_projects().format_of(&file.path).ok()??;
            let is_found = file.is_candidate() && file.as_schema(None).is_some();
            (!is_found && new.format.is_none_or(|only| only == provider)).then_some(SchemaFile { file, provider })
        };
        let files = snapshot.file(path).into_iter().chain(snapshot.under(path).cloned());
        let mut schemas: Vec<SchemaFile> = files.filter_map(typed).collect();
        schemas.sort_by(|left, right| left.file.path.cmp(&right.file.path));
        schemas
    }

    /// `None` for a path that this source says nothing about.
    pub fn old_path(&self, new: &Path) -> Option<PathBuf> {
        self.bases.iter().find_map(|(from, to)| rebase(new, from, to))
    }

    pub fn new_path(&self, old: &Path) -> Option<PathBuf> {
        self.bases.iter().find_map(|(to, from)| rebase(old, from, to))
    }

    /// The old file at the same path.
    pub fn twin(&self, new: &Path) -> Option<Arc<File>> {
        self.side.tree.file(&self.old_path(new)?)
    }

    pub fn has(&self, new: &Path) -> bool {
        self.old_path(new).is_some_and(|old| self.side.tree.file(&old).is_some() || self.side.tree.is_folder(&old))
    }

    pub fn counterpart(&self, schema: &SchemaFile, new: &FileSet) -> Result<Option<SchemaFile>> {
        let file = match self.twin(&schema.file.path) {
            Some(file) => Some(file),
            None => self.moves(new)?.get(&schema.file.path).cloned(),
        };
        Ok(file.map(|file| SchemaFile { file, provider: schema.provider }))
    }

    pub fn leftovers(&self, new: &FileSet, selected: &[SchemaFile]) -> Result<Leftovers> {
        let selected: HashSet<&Path> = selected.iter().map(|schema| &*schema.file.path).collect();
        let mut files = Vec::new();
        let mut typed = Vec::new();
        let has_types = LazyCell::new(|| self.side.own_projects().revision_has_types());
        for path in
            new.paths.iter().filter(|path| !selected.contains(path.as_path())).filter_map(|path| self.old_path(path))
        {
            files.extend(self.side.tree.file(&path).map_or_else(|| self.side.tree.scan(&path), |file| Ok(vec![file]))?);
            if *has_types {
                typed.extend(self.typed_by_revision(&path, new));
            }
        }
        let mut seen = HashSet::default();
        let mut is_left =
            |file: &File| self.new_path(&file.path).is_some_and(|path| !selected.contains(&*path) && seen.insert(path));
        typed.retain(|schema| is_left(&schema.file));
        files.retain(|file| is_left(file));
        let mut unselected = File::schemas_among(&files, new.format);
        unselected.append(&mut typed);
        let mut leftovers = Leftovers::default();
        if unselected.is_empty() {
            return Ok(leftovers);
        }
        let destinations: HashMap<&Path, &Path> =
            self.moves(new)?.iter().map(|(to, from)| (&*from.path, &**to)).collect();
        for old in unselected {
            let path = destinations
                .get(&*old.file.path)
                .map(|&path| path.to_owned())
                .or_else(|| self.new_path(&old.file.path));
            match path.and_then(|path| new.tree.file(&path)) {
                Some(file) if selected.contains(&*file.path) => {}
                Some(file) => leftovers.still_present.push(SchemaFile { file, provider: old.provider }),
                None => leftovers.removed.push(old),
            }
        }
        Ok(leftovers)
    }

    /// Adds the files outside the named paths that the selected ones have taken a declaration from.
    pub fn add_former_homes(&self, new: &FileSet, selected: &[SchemaFile], leftovers: &mut Leftovers) -> Result<()> {
        if self.bases.iter().all(|(base, _)| new.paths.iter().any(|path| base.starts_with(path))) {
            return Ok(());
        }
        let old_paths = selected.iter().filter_map(|schema| self.old_path(&schema.file.path));
        let mut seen: HashSet<PathBuf> =
            old_paths.chain(leftovers.removed.iter().map(|old| old.file.path.clone())).collect();
        for schema in selected {
            let (provider, before) = (schema.provider, self.counterpart(schema, new)?);
            seen.extend(before.iter().map(|before| before.file.path.clone()));
            let (document, before) = (schema.document()?, before.map(|before| before.document()).transpose()?);
            let had: HashSet<&str> =
                before.iter().flat_map(|before| &before.parsed.exports).map(|export| &*export.name).collect();
            for export in document.parsed.exports.iter().filter(|export| !export.nested && !had.contains(&*export.name))
            {
                self.side.tree.prepare_index(provider);
                for old in self.side.tree.declaring(&export.name, provider) {
                    let Some(now) = self.new_path(&old.path).map(|path| new.tree.file(&path)) else { continue };
                    match now.map(|file| SchemaFile { file, provider }) {
                        Some(now) if now.document().is_ok_and(|document| document.exports(&export.name)) => {}
                        _ if !seen.insert(old.path.clone()) => {}
                        Some(now) => leftovers.still_present.push(now),
                        None => leftovers.removed.push(SchemaFile { file: Arc::clone(old), provider }),
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks beyond the named paths, because a file may have moved in or out of them.
    fn moves(&self, new: &FileSet) -> Result<&HashMap<PathBuf, Arc<File>>> {
        if let Some(moves) = self.moves.get() {
            return Ok(moves);
        }
        let (mut departed, mut arrived) = (Vec::new(), Vec::new());
        for (_, old_base) in &self.bases {
            departed.extend(self.side.tree.scan(old_base)?);
        }
        departed.retain(|file| self.new_path(&file.path).is_some_and(|path| new.tree.file(&path).is_none()));
        let departed = File::schemas_among(&distinct(departed), new.format);
        if !departed.is_empty() {
            for (new_base, _) in &self.bases {
                arrived.extend(new.tree.scan_what_opens(new_base).0);
            }
            arrived.extend(new.paths.iter().filter_map(|path| new.tree.file(path)));
            arrived.retain(|file| self.twin(&file.path).is_none());
        }
        let arrived = File::schemas_among(&distinct(arrived), new.format);
        let pairs = moves::pair(&departed, &arrived).into_iter();
        let moves = pairs.map(|(from, to)| (arrived[to].file.path.clone(), Arc::clone(&departed[from].file))).collect();
        Ok(self.moves.get_or_init(|| moves))
    }
}

fn distinct(mut files: Vec<Arc<File>>) -> Vec<Arc<File>> {
    let mut seen = HashSet::default();
    files.retain(|file| seen.insert(Arc::as_ptr(file)));
    files
}

/// Which new folder the old folder stands for: the one named, or the one from which each path is found in it.
fn folder_bases(new: &FileSet, old: &FileSet) -> Vec<(PathBuf, PathBuf)> {
    let folder = &old.paths[0];
    let own = |path: &'_ PathBuf| if new.tree.is_folder(path) { path.clone() } else { parent(path).to_owned() };
    let mut bases: Vec<PathBuf> = Vec::new();
    if !matches!(&new.paths[..], [only] if new.tree.is_folder(only)) {
        for path in &new.paths {
            let has_it = |base: &&Path| rebase(path, base, folder).is_some_and(|twin| old.require(&twin).is_ok());
            let found = path.ancestors().skip(1).filter(|base| *base != folder).filter(has_it).last();
            bases.extend(found.map(Path::to_owned).filter(|base| !bases.contains(base)));
        }
    }
    for path in &new.paths {
        if !bases.iter().any(|base| path.starts_with(base)) {
            bases.push(own(path));
        }
    }
    bases.into_iter().map(|base| (base, folder.clone())).collect()
}

/// Two files' folders, less the trailing part that they share.
fn differing_folders(new: &Path, old: &Path) -> (PathBuf, PathBuf) {
    let mut folders = parent(new).ancestors().zip(parent(old).ancestors());
    let (new, old) = folders.find(|(new, old)| new.file_name() != old.file_name()).unwrap_or((new, old));
    (new.to_owned(), old.to_owned())
}
