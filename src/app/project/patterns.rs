//! Patterns of a project file that match no schema, as a misspelt one does.

use super::{Globs, Project, Projects};
use crate::model::{Finding, Location};
use crate::workspace::{SchemaFile, Tree};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

pub mod rules {
    crate::model::rules! {
        UNMATCHED_PATTERN = Warning "project/unmatched-pattern" {
            summary: "A pattern in the project file matches no schema",
            reason: "The schemas that it was meant for are not checked, or are checked with other settings.",
            example: "`include = [\"schemas/\", \"evnets/\"]`.",
            fix: "correct the pattern, or remove it",
        }
        NOT_STAGED = Note "project/not-staged" {
            summary: "The project file has edits that are not staged",
            reason: "`--staged` judges what would be committed, by the settings that would be committed.",
            example: "A waiver is added to `schemactl.toml`, but only the schema is staged.",
            fix: "stage the file with `git add`",
        }
    }
}

/// One pattern of an `include`, an override's `path` or `[types]`.
pub struct Pattern {
    pub text: String,
    /// How a message names the setting.
    pub setting: &'static str,
    pub location: Location,
}

impl Projects {
    /// Looks at each project that lies under one of the `scanned` paths or leaves out one of the files.
    pub fn unmatched_patterns(
        &self,
        tree: &Tree,
        scanned: &[PathBuf],
        taken: &[SchemaFile],
        left_out: &[SchemaFile],
    ) -> Result<Vec<Finding>> {
        let is_concerned = |project: &Arc<Project>| {
            let root = &project.root;
            let is_searched = tree.search.roots.iter().any(|searched| root.starts_with(searched))
                && !tree.search.excluded.iter().any(|other| other.starts_with(root) || root.starts_with(other));
            is_searched
                && (scanned.iter().any(|path| root.starts_with(path))
                    || left_out.iter().any(|schema| schema.file.path.starts_with(root)))
        };
        let mut findings = Vec::new();
        for project in self.known().into_iter().filter(is_concerned) {
            for Pattern { text, setting, location } in &project.patterns {
                let globs = Globs::new(&project.root, [text.as_str()])?;
                let is_matched = taken.iter().chain(left_out).any(|schema| globs.matches(&schema.file.path))
                    || tree.searchable().iter().any(|file| globs.matches(&file.path) && file.detect().is_some());
                if !is_matched {
                    let message = format!("`{text}` in {setting} matches no schema");
                    findings.push(Finding::new(&rules::UNMATCHED_PATTERN, message).at(location.clone()));
                }
            }
        }
        Ok(findings)
    }
}
