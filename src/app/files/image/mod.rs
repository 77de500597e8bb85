//! A baseline that is an image: one file that holds a compiled version of many schema files.
//!
//! Its files are taken to lie under the image's path as if that were a folder, and pair with new files by import path.

mod absent;

use super::file_set::FileSet;
use crate::format::unpacking::{Ownership, UnpackedFile};
use crate::format::{PROVIDERS, Provider};
use crate::model::words::shorten;
use crate::model::{HashMap, HashSet};
use crate::workspace::paths::{is_stdin, parent, rebase};
use crate::workspace::{File, SchemaFile};
use anyhow::{Context, Result, ensure};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Which new path each file of an image stands for.
pub struct Image {
    path: PathBuf,
    /// The new folders that import paths start from, for the named files. Inner ones come first.
    pub import_roots: Vec<PathBuf>,
    old_paths: HashMap<PathBuf, PathBuf>,
    /// It lacks dependencies and the files of other import roots, so that they never count as removed.
    new_paths: HashMap<PathBuf, PathBuf>,
    /// The image's dependencies of which the project has a copy that it leaves out.
    left_out: HashSet<PathBuf>,
}

/// A new file, and the file of the image that has its import path.
struct Pair<'a> {
    new: SchemaFile,
    old: &'a UnpackedFile,
    /// The folder that the import path starts from.
    root: PathBuf,
}

impl Image {
    /// Replaces the one file of `old` with the files that it holds, if it is an image. Returns `None` if it is none, or
    /// if it is just one schema with its imports and one file is compared with it.
    pub fn unpack(old: &mut FileSet, new: &FileSet) -> Result<Option<Self>> {
        let path = old.paths[0].clone();
        let Some(file) = old.tree.file(&path).filter(|_| !new.paths.iter().any(|path| is_stdin(path))) else {
            return Ok(None);
        };
        let Some((format, files)) =
            unpacked_files(&file, new).with_context(|| format!("cannot read {}", file.name()))?
        else {
            return Ok(None);
        };
        let schemas = new.tree.outlined(format);
        let pairs = pair_files(new, format, &schemas, &files);
        if new.is_one_file() && is_one_schema_for(&new.paths[0], &files, &pairs) {
            return Ok(None);
        }
        let image = Self::of_pairs(path, new, &schemas, &files, &pairs);

        let display = Arc::clone(&old.tree.display);
        let in_memory =
            |file: UnpackedFile| File::with_text(image.path.join(file.import_path), &display, format, file.text);
        let files = files.into_iter().map(in_memory).collect();
        old.tree = old.tree.with_unpacked(&image.path, files);
        Ok(Some(image))
    }

    fn of_pairs(path: PathBuf, new: &FileSet, schemas: &[SchemaFile], files: &[UnpackedFile], pairs: &[Pair]) -> Self {
        let import_roots = named_import_roots(new, files, pairs);
        let (mut pairs, others): (Vec<&Pair>, Vec<&Pair>) =
            pairs.iter().partition(|pair| import_roots.contains(&pair.root));
        let mut new_paths = HashMap::default();
        for pair in &pairs {
            new_paths.entry(path.join(&pair.old.import_path)).or_insert_with(|| pair.new.file.path.clone());
        }
        // Another root is another module, unless it repeats a file. A copy must not hide that a file was deleted.
        let is_repeated = |pair: &&&Pair| new_paths.contains_key(&path.join(&pair.old.import_path));
        let copies: HashSet<&PathBuf> = others.iter().filter(is_repeated).map(|pair| &pair.root).collect();
        pairs.extend(others.iter().filter(|pair| !copies.contains(&pair.root)));

        for (file, new_path) in absent::deleted_files(files, &pairs, &import_roots, schemas) {
            new_paths.insert(path.join(&file.import_path), new_path);
        }
        let old_paths =
            pairs.iter().map(|pair| (pair.new.file.path.clone(), path.join(&pair.old.import_path))).collect();
        let is_left_out = |pair: &&&Pair| {
            pair.old.ownership != Ownership::Own
                && new.includes(&pair.new.file.path).is_ok_and(|is_included| !is_included)
        };
        let left_out = pairs.iter().filter(is_left_out).map(|pair| path.join(&pair.old.import_path)).collect();
        Self { path, import_roots, old_paths, new_paths, left_out }
    }

    pub fn is_left_out(&self, old: &Path) -> bool {
        self.left_out.contains(old)
    }

    /// Returns where the image would have a new file or folder.
    pub fn old_path(&self, new: &Path) -> Option<PathBuf> {
        if let Some(old) = self.old_paths.get(new) {
            return Some(old.clone());
        }
        if self.import_roots.iter().any(|root| root.starts_with(new)) {
            return Some(self.path.clone());
        }
        self.import_roots.iter().find_map(|root| rebase(new, root, &self.path))
    }

    /// Returns where one of the image's files is now, or would be if it had not been deleted.
    pub fn new_path(&self, old: &Path) -> Option<PathBuf> {
        self.new_paths.get(old).cloned()
    }
}

fn unpacked_files(file: &File, new: &FileSet) -> Result<Option<(&'static dyn Provider, Vec<UnpackedFile>)>> {
    // A file that cannot be read is reported when it is compared.
    let Ok(source) = file.source() else { return Ok(None) };
    let mut formats = PROVIDERS.iter().copied().filter(|format| new.format.is_none_or(|only| only == *format));
    let Some((format, files)) = formats.find_map(|format| Some((format, format.unpacker()?.unpack(&source)?))) else {
        return Ok(None);
    };
    let files = match files {
        // One schema with a fault is still compared, as far as it can be.
        Err(_) if new.is_one_file() && is_one_schema(file, format) => return Ok(None),
        other => other?,
    };
    for UnpackedFile { import_path, .. } in &files {
        let is_plain = Path::new(import_path).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            is_plain || new.is_one_file(),
            "it has a file named {}, which is no import path",
            shorten(import_path, 200)
        );
    }
    Ok(Some((format, files)))
}

/// Whether a file is a compiled form of one schema.
fn is_one_schema(file: &File, format: &'static dyn Provider) -> bool {
    file.source().and_then(|source| format.parse(&source)).is_ok_and(|parsed| parsed.is_binary)
}

/// Whether an image holds one schema with its imports, and the named file is not one of those imports.
fn is_one_schema_for(named: &Path, files: &[UnpackedFile], pairs: &[Pair]) -> bool {
    let imported: HashSet<&String> = files.iter().flat_map(|file| &file.imports).collect();
    let is_import = |pair: &Pair| pair.new.file.path == named && imported.contains(&pair.old.import_path);
    files.iter().filter(|file| !imported.contains(&file.import_path)).count() <= 1 && !pairs.iter().any(is_import)
}

/// Pairs the project's files with the image's. A file whose own import path is not there may have been compiled from
/// another folder, so it takes the longest ending of its path that is.
fn pair_files<'a>(
    new: &FileSet,
    format: &'static dyn Provider,
    schemas: &[SchemaFile],
    files: &'a [UnpackedFile],
) -> Vec<Pair<'a>> {
    // A scan misses a named file that git ignores.
    let scanned: HashSet<&PathBuf> = schemas.iter().map(|schema| &schema.file.path).collect();
    let named = new.paths.iter().filter(|path| !scanned.contains(path));
    let named = named.filter_map(|path| Some(SchemaFile { file: new.tree.file(path)?, provider: format }));
    let schemas: Vec<SchemaFile> = schemas.iter().cloned().chain(named).collect();
    new.tree.prepare(&schemas);

    let by_path: HashMap<&Path, &UnpackedFile> =
        files.iter().map(|file| (Path::new(&file.import_path), file)).collect();
    let mut pairs = Vec::new();
    let mut owners = HashMap::default();
    let mut unpaired = Vec::new();
    for schema in &schemas {
        let import_path = new.tree.default_subject(schema).unwrap_or_default();
        match endings_in(schema, &by_path).find(|pair| pair.old.import_path == import_path) {
            Some(pair) => {
                owners.insert(&pair.old.import_path, schema);
                pairs.push(pair);
            }
            None => unpaired.push(schema),
        }
    }
    // An import path that is another file's own can be taken only by a copy of that file.
    let is_free = |pair: &Pair| owners.get(&pair.old.import_path).is_none_or(|owner| share_a_name(owner, &pair.new));
    pairs.extend(unpaired.into_iter().filter_map(|schema| endings_in(schema, &by_path).filter(is_free).last()));
    pairs
}

/// Returns a pair for each ending of a file's path that is an import path, the shortest first.
fn endings_in<'a>(schema: &SchemaFile, by_path: &HashMap<&Path, &'a UnpackedFile>) -> impl Iterator<Item = Pair<'a>> {
    let path = &schema.file.path;
    path.ancestors().skip(1).filter_map(move |root| {
        let old = *by_path.get(path.strip_prefix(root).ok()?)?;
        Some(Pair { new: schema.clone(), old, root: root.to_owned() })
    })
}

fn share_a_name(left: &SchemaFile, right: &SchemaFile) -> bool {
    left.document().is_ok_and(|document| document.top_level_names().any(|name| right.declares(name)))
}

/// Returns the import roots of the named paths. For a path with no paired file, that is a root around it, else the
/// outermost folder from which the image has that path, else its own folder.
fn named_import_roots(new: &FileSet, files: &[UnpackedFile], pairs: &[Pair]) -> Vec<PathBuf> {
    let mut roots: Vec<&Path> = Vec::new();
    for named in &new.paths {
        let count = roots.len();
        roots.extend(pairs.iter().filter(|pair| pair.new.file.path.starts_with(named)).map(|pair| &*pair.root));
        if roots.len() > count {
            continue;
        }
        let around = pairs.iter().map(|pair| &*pair.root).filter(|root| named.starts_with(root)).max();
        let is_in_image = |root: &&Path| {
            let inside = named.strip_prefix(root).unwrap_or(named);
            files.iter().any(|file| Path::new(&file.import_path).starts_with(inside))
        };
        let own_folder = if new.tree.is_folder(named) { named } else { parent(named) };
        roots.push(around.or_else(|| named.ancestors().skip(1).filter(is_in_image).last()).unwrap_or(own_folder));
    }
    roots.sort();
    roots.dedup();
    roots.into_iter().rev().map(Path::to_owned).collect()
}
