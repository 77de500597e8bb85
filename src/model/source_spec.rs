//! Where a version of the schemas comes from: a file or folder, a git revision, or a registry.

use super::subject::Selector;
use anyhow::{Result, ensure};
use std::fmt;
use std::path::{Path, PathBuf};

/// A source as it is typed after `--against`. It prints as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum SourceSpec {
    Path(PathBuf),
    /// Without a path, it stands for the paths of the files that are compared with it.
    Git {
        revision: String,
        path: Option<String>,
    },
    /// Without a selector, it stands for each file's own subject.
    Registry(Option<Selector>),
}

impl SourceSpec {
    pub fn parse(typed: PathBuf) -> Result<Self> {
        let text = typed.to_string_lossy();
        if text == "registry" {
            return Ok(Self::Registry(None));
        }
        if let Some(selector) = text.strip_prefix("registry:") {
            return Ok(Self::Registry(Some(Selector::parse(selector)?)));
        }
        let Some(rest) = text.strip_prefix("git:") else { return Ok(Self::Path(typed)) };
        let (revision, path) = match rest.split_once(':') {
            Some((revision, path)) => (revision, Some(path.to_owned())),
            None => (rest, None),
        };
        ensure!(!revision.is_empty(), "name a revision, as in git:main");
        Ok(Self::Git { revision: revision.to_owned(), path })
    }

    pub fn revision(revision: impl Into<String>) -> Self {
        Self::Git { revision: revision.into(), path: None }
    }

    pub fn head() -> Self {
        Self::revision("HEAD")
    }

    /// Returns its path, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub fn is_registry(&self) -> bool {
        matches!(self, Self::Registry(_))
    }
}

impl fmt::Display for SourceSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => write!(out, "{}", path.display()),
            Self::Registry(None) => write!(out, "registry"),
            Self::Registry(Some(selector)) => write!(out, "registry:{selector}"),
            Self::Git { revision, path: None } => write!(out, "git:{revision}"),
            Self::Git { revision, path: Some(path) } => write!(out, "git:{revision}:{path}"),
        }
    }
}
