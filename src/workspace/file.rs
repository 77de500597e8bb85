//! One file: read at most once, parsed at most once.

use super::git::Blob;
use super::outline::Outline;
use super::paths::{Names, STDIN, is_stdin};
use crate::format::{Claim, Document, PROVIDERS, Provider};
use crate::model::{MAX_FILE_BYTES, Source};
use crate::parallel;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::Read;
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Arc, OnceLock};

pub struct File {
    /// Absolute. For a file of a git revision, where a checkout would put it.
    pub path: PathBuf,
    names: Arc<Names>,
    name: OnceLock<String>,
    pub(super) blob: Option<Blob>,
    given_format: OnceLock<Option<&'static dyn Provider>>,
    outline: OnceLock<Outline>,
    source: OnceLock<Cached<Arc<Source>>>,
    claim: OnceLock<Option<(&'static dyn Provider, Claim)>>,
    document: OnceLock<(&'static dyn Provider, Cached<Arc<Document>>)>,
}

/// A file and the format that it is taken for.
#[derive(Clone)]
pub struct SchemaFile {
    pub file: Arc<File>,
    pub provider: &'static dyn Provider,
}

impl SchemaFile {
    pub fn document(&self) -> Result<Arc<Document>> {
        let parse = || Document::parse(self.provider, &self.file.source()?);
        let (provider, document) = self.file.document.get_or_init(|| (self.provider, remember(parse())));
        if *provider == self.provider { recall(document) } else { parse() }
    }

    /// Parses in parallel. A failure shows when its document is asked for.
    pub fn parse_all(schemas: &[SchemaFile]) {
        File::fetch_blobs(schemas.iter().map(|schema| &schema.file));
        parallel::map(schemas, |schema| drop(schema.document()));
    }
}

impl File {
    pub(super) fn new(path: PathBuf, names: &Arc<Names>, blob: Option<Blob>) -> Arc<Self> {
        Arc::new(Self {
            path,
            names: Arc::clone(names),
            name: OnceLock::new(),
            blob,
            given_format: OnceLock::new(),
            outline: OnceLock::new(),
            source: OnceLock::new(),
            claim: OnceLock::new(),
            document: OnceLock::new(),
        })
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        self.name
            .get_or_init(|| Some(self.names.of(&self.path)).filter(|name| name != STDIN).unwrap_or("<stdin>".into()))
    }

    pub fn source(&self) -> Result<Arc<Source>> {
        recall(self.source.get_or_init(|| self.decode(self.blob.as_ref().map_or_else(|| self.read(), Blob::read))))
    }

    /// At most one byte more than the limit.
    fn read(&self) -> Result<Vec<u8>> {
        let limit = MAX_FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(8 << 10);
        if is_stdin(&self.path) {
            std::io::stdin().take(limit).read_to_end(&mut bytes)?;
        } else {
            std::fs::File::open(&self.path)?.take(limit).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn decode(&self, bytes: Result<Vec<u8>>) -> Cached<Arc<Source>> {
        let source = bytes.and_then(|bytes| {
            ensure!(bytes.len() <= MAX_FILE_BYTES, "it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            Ok(Source::new(self.name().to_owned(), bytes))
        });
        remember(source.with_context(|| format!("cannot read {}", self.name())))
    }

    /// Asks git for many files at once, which saves a round trip for each.
    fn fetch_blobs<'a>(files: impl Iterator<Item = &'a Arc<File>>) {
        let unread = files.filter(|file| file.source.get().is_none());
        let (files, blobs): (Vec<_>, Vec<_>) = unread.filter_map(|file| Some((file, file.blob.as_ref()?))).unzip();
        for (file, bytes) in files.into_iter().zip(Blob::read_all(&blobs)) {
            file.source.get_or_init(|| file.decode(bytes));
        }
    }

    /// The format that it is given, else by extension, else by content, and how sure that is.
    pub fn detect(&self) -> Option<(&'static dyn Provider, Claim)> {
        *self.claim.get_or_init(|| {
            let by_extension =
                || PROVIDERS.iter().copied().find(|provider| has_extension(&self.path, provider.extensions()));
            if let Some(owner) = self.given_format().or_else(by_extension) {
                return Some((owner, Claim::Yes));
            }
            let source = self.source().ok()?;
            let is_shared = has_known_extension(&self.path);
            let mut best = None;
            for &provider in PROVIDERS {
                if is_shared && !has_extension(&self.path, provider.shared_extensions()) {
                    continue;
                }
                match provider.claim(&source) {
                    Claim::Yes => return Some((provider, Claim::Yes)),
                    Claim::IfNamed => best = best.or(Some((provider, Claim::IfNamed))),
                    Claim::No => {}
                }
            }
            best
        })
    }

    pub fn outline(self: &Arc<Self>) -> &Outline {
        self.outline.get_or_init(|| {
            let Some((provider, claim)) = self.detect() else { return Outline::default() };
            Outline::new(provider, claim, SchemaFile { file: Arc::clone(self), provider }.document().ok().as_deref())
        })
    }

    /// In parallel.
    pub(super) fn outline_all(files: &[&Arc<File>]) {
        Self::fetch_blobs(files.iter().copied());
        parallel::map(files, |file| _ = file.outline());
    }

    /// Whether its outline costs no reading.
    pub(super) fn is_outlined(&self) -> bool {
        self.outline.get().is_some() || self.document.get().is_some()
    }

    /// Takes the outline of an earlier run.
    pub(super) fn recall(&self, outline: Outline) {
        self.claim.get_or_init(|| outline.format());
        self.outline.get_or_init(|| outline);
    }

    pub(super) fn has_failed_to_read(&self) -> bool {
        self.source.get().is_some_and(Result::is_err)
    }

    /// Shares the text and the model of the file that took its place, if git has those very bytes for this one.
    pub fn share_if_unchanged(&self, successor: &File) {
        if let (None, Some(blob), Some(Ok(source))) = (self.source.get(), &self.blob, successor.source.get())
            && self.path == successor.path
            && blob.holds(source.bytes())
        {
            self.source.get_or_init(|| Ok(Arc::clone(source)));
            successor.document.get().map(|document| self.document.get_or_init(|| document.clone()));
        }
    }

    /// Those of a scan's files that are schemas, of one format or of any.
    pub fn schemas_among(files: &[Arc<File>], only: Option<&'static dyn Provider>) -> Vec<SchemaFile> {
        let may_be = |file: &&Arc<File>| only.is_none_or(|provider| file.may_be(provider));
        let files: Vec<&Arc<File>> = files.iter().filter(may_be).collect();
        Self::detect_all(&files);
        files.into_iter().filter_map(|file| file.as_schema(only)).collect()
    }

    /// Looks into the files that need it in parallel.
    pub(super) fn detect_all(files: &[&Arc<File>]) {
        let is_owned = |file: &File| PROVIDERS.iter().any(|provider| has_extension(&file.path, provider.extensions()));
        let unsure: Vec<&Arc<File>> =
            files.iter().copied().filter(|file| file.claim.get().is_none() && !is_owned(file)).collect();
        Self::fetch_blobs(unsure.iter().copied());
        parallel::map(&unsure, |file| file.detect().is_some());
    }

    /// By a project file or a flag.
    pub(super) fn given_format(&self) -> Option<&'static dyn Provider> {
        *self.given_format.get_or_init(|| self.names.types.of(&self.path))
    }

    pub fn is_candidate(&self) -> bool {
        has_known_extension(&self.path) || self.given_format().is_some()
    }

    pub(super) fn may_be(&self, provider: &'static dyn Provider) -> bool {
        self.given_format().map_or_else(|| may_belong_to(&self.path, provider), |given| given == provider)
    }

    /// Takes the file for a schema only if it is surely one.
    pub fn as_schema(self: &Arc<Self>, only: Option<&'static dyn Provider>) -> Option<SchemaFile> {
        if only.is_some_and(|only| !self.may_be(only)) {
            return None;
        }
        let (provider, claim) = self.detect()?;
        (claim == Claim::Yes && only.is_none_or(|only| only == provider))
            .then(|| SchemaFile { file: Arc::clone(self), provider })
    }
}

pub(super) fn has_known_extension(path: &Path) -> bool {
    PROVIDERS.iter().any(|provider| may_belong_to(path, *provider))
}

fn may_belong_to(path: &Path, provider: &dyn Provider) -> bool {
    has_extension(path, provider.extensions()) || has_extension(path, provider.shared_extensions())
}

/// By the path's last bytes, since a scan asks this many times for each file.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    extensions.iter().any(|extension| {
        let (stem, ending) = path.split_at(path.len().saturating_sub(extension.len()));
        matches!(stem, [.., last, b'.'] if !is_separator(char::from(*last)))
            && ending.eq_ignore_ascii_case(extension.as_bytes())
    })
}

/// Errors cannot be cloned, so a cached one is kept as text.
type Cached<T> = Result<T, String>;

fn remember<T>(result: Result<T>) -> Cached<T> {
    result.map_err(|error| format!("{error:#}"))
}

fn recall<T: Clone>(cached: &Cached<T>) -> Result<T> {
    cached.clone().map_err(|message| anyhow!(message))
}
