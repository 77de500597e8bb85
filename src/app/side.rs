//! One side of a command: a tree, the paths named in it, and the schemas that they select.

use crate::format::{PROVIDERS, Provider};
use crate::model::HashSet;
use crate::model::subject::Selector;
use crate::workspace::git::{Repository, Snapshot};
use crate::workspace::paths::{parent, project_root, tidy, work_tree};
use crate::workspace::{File, Names, SchemaFile, Search, Tree};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The options that say how to read files.
#[derive(Clone, Default)]
pub struct Inputs {
    pub format: Option<&'static dyn Provider>,
    pub import_paths: Vec<PathBuf>,
}

/// A source, as typed.
#[derive(Clone, Debug)]
pub enum SourceSpec {
    Path(PathBuf),
    Git {
        revision: String,
        path: Option<String>,
    },
    /// Without a selector, each file's own subject.
    Registry(Option<Selector>),
}

impl SourceSpec {
    pub fn parse(typed: PathBuf) -> Result<Self> {
        let text = typed.to_string_lossy();
        if text == "registry" || text.starts_with("registry:") {
            return Ok(Self::Registry(text.strip_prefix("registry:").map(Selector::parse).transpose()?));
        }
        let Some(rest) = text.strip_prefix("git:") else { return Ok(Self::Path(typed)) };
        let (revision, path) =
            rest.split_once(':').map_or((rest, None), |(revision, path)| (revision, Some(path.to_owned())));
        ensure!(!revision.is_empty(), "name a revision, as in git:main");
        Ok(Self::Git { revision: revision.to_owned(), path })
    }

    pub fn head() -> Self {
        Self::Git { revision: "HEAD".into(), path: None }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Registry(None) => "registry".into(),
            Self::Registry(Some(selector)) => format!("registry:{selector}"),
            Self::Git { revision, path: None } => format!("git:{revision}"),
            Self::Git { revision, path: Some(path) } => format!("git:{revision}:{path}"),
        }
    }
}

/// What all sides of one command share.
pub struct Workspace {
    pub names: Arc<Names>,
    pub format: Option<&'static dyn Provider>,
    pub import_paths: Vec<PathBuf>,
    /// The named paths, or else the project.
    pub paths: Vec<PathBuf>,
    /// For each source, its path if it is on disk.
    pub source_paths: Vec<Option<PathBuf>>,
}

impl Workspace {
    pub fn new(inputs: &Inputs, paths: &[PathBuf], sources: &[SourceSpec]) -> Result<Self> {
        let mut names = Names::new()?;
        let mut paths: Vec<PathBuf> = paths.iter().map(|path| names.adopt(path)).collect();
        if paths.is_empty() {
            paths.push(names.default_path());
        }
        let source_paths = sources.iter().map(|source| match source {
            SourceSpec::Path(path) => Some(names.adopt(path)),
            SourceSpec::Git { .. } | SourceSpec::Registry(_) => None,
        });
        let source_paths = source_paths.collect();
        let import_paths: Vec<PathBuf> = inputs.import_paths.iter().map(|path| names.adopt(path)).collect();
        if let Some(missing) = import_paths.iter().find(|path| !path.is_dir()) {
            bail!("-I {}: no such folder", names.of(missing));
        }
        Ok(Self { names: Arc::new(names), format: inputs.format, import_paths, paths, source_paths })
    }

    /// `paths` on disk.
    pub fn on_disk(&self, paths: Vec<PathBuf>) -> Side {
        let mut side = self.side(paths, None);
        let rivals = self.source_paths.iter().flatten().filter(|source| source.is_dir());
        side.exclude(rivals.cloned());
        side
    }

    /// The source at `index`. A bare revision takes the paths `like`.
    pub fn open(&self, index: usize, source: &SourceSpec, like: &[PathBuf]) -> Result<Side> {
        let SourceSpec::Git { revision, path } = source else {
            let side = self.on_disk(self.source_paths[index].iter().cloned().collect());
            let hint =
                |error| match work_tree(&self.names.current).map(|root| Repository::at(root).lookup(&source.label())) {
                    Some(Some(_)) => anyhow!("{error}; for the revision, write git:{}", source.label()),
                    _ => error,
                };
            return side.require(&side.paths[0]).map(|()| side).map_err(hint);
        };
        // An explicit path in a revision may be compared with a file from anywhere.
        let inside = if path.is_some() {
            work_tree(&self.names.current).or(work_tree(&like[0]))
        } else {
            outermost(like, &self.names.current)
        };
        let root = inside.with_context(|| {
            format!(
                "{} is not in a git repository, so there is no {}; use --against with a file or folder",
                self.names.of(&like[0]),
                source.label()
            )
        })?;
        let snapshot = Snapshot::open(Repository::at(root), revision, &self.names)?;
        let Some(path) = path else {
            if let Some(outside) = like.iter().find(|path| !path.starts_with(root)) {
                bail!("{} is outside the git repository {}", self.names.of(outside), self.names.of(root));
            }
            return Ok(self.side(like.to_vec(), Some(snapshot)));
        };
        // As in git, a path starts at the top unless it starts with a dot. The current folder is tried next.
        let bases = if path.starts_with("./") || path.starts_with("../") {
            vec![&*self.names.current]
        } else {
            vec![root, &self.names.current]
        };
        let found = bases
            .into_iter()
            .map(|base| tidy(&base.join(path)))
            .find(|path| snapshot.file(path).is_some() || snapshot.is_folder(path));
        Ok(self
            .side(vec![found.with_context(|| format!("`{revision}` has no file or folder {path}"))?], Some(snapshot)))
    }

    fn side(&self, paths: Vec<PathBuf>, snapshot: Option<Snapshot>) -> Side {
        let mut tree = Tree::new(Arc::clone(&self.names), Search::default(), snapshot);
        let mut folders: Vec<&Path> =
            paths.iter().map(|path| if tree.is_folder(path) { path } else { parent(path) }).collect();
        folders.sort();
        folders.dedup();
        let mut roots: Vec<PathBuf> =
            folders.into_iter().map(|folder| project_root(folder).unwrap_or_else(|| folder.to_owned())).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let projects = roots.iter().filter(|root| project_root(root).is_some()).cloned().collect();
        tree.search = Search { roots, projects, import_paths: self.import_paths.clone(), excluded: Vec::new() };
        Side { tree, paths, format: self.format }
    }
}

/// The work tree of the paths. A submodule's files go by the revisions of the repository that the user is in.
fn outermost<'a>(paths: &'a [PathBuf], current: &'a Path) -> Option<&'a Path> {
    let own = work_tree(&paths[0])?;
    let is_submodule =
        |outer: &&Path| own.starts_with(outer) && outer.join(".gitmodules").is_file() && own.join(".git").is_file();
    Some(work_tree(current).filter(is_submodule).unwrap_or(own))
}

pub struct Side {
    pub tree: Tree,
    pub paths: Vec<PathBuf>,
    pub format: Option<&'static dyn Provider>,
}

impl Side {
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
                bail!("cannot tell the format of {}; give it with --type {}", file.name, formats.join("|"))
            }
        }
    }

    pub fn nothing_matched(&self) -> anyhow::Error {
        let providers = PROVIDERS.iter().filter(|provider| self.format.is_none_or(|only| only == **provider));
        let mut extensions: Vec<String> = Vec::new();
        for extension in providers.flat_map(|provider| provider.extensions().iter().chain(provider.shared_extensions()))
        {
            extensions.extend(Some(format!(".{extension}")).filter(|extension| !extensions.contains(extension)));
        }
        let paths = crate::model::words::some_of(self.paths.iter().map(|path| self.tree.names.of(path)));
        anyhow!("no schema found in {paths}; a scan looks at {} files that git does not ignore", extensions.join(", "))
    }
}
