//! Where a version of the schemas comes from.

use crate::model::subject::Selector;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// A source, as typed.
#[derive(Clone, Debug, PartialEq)]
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

    pub fn path(&self) -> Option<&PathBuf> {
        if let Self::Path(path) = self { Some(path) } else { None }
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
