//! The project's settings for a version that is already registered. They are set by path, and a registry keeps none, so
//! the version is matched with a file.

use super::{Fetched, RegistryClient};
use crate::app::Assessment;
use crate::app::project::{FileSettings, Projects};
use crate::app::side::Inputs;
use crate::app::sides::FileSetLoader;
use crate::format::Document;
use crate::workspace::File;
use crate::workspace::paths::{PROJECT_FILE, PathDisplay};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A schema of the project, with the names that a push would give it.
pub struct ProjectFile {
    path: PathBuf,
    subject: String,
    own_name: String,
    document: Arc<Document>,
}

impl ProjectFile {
    /// Those of one format in the zone of `inputs`. Excluded files count, since they can be pushed by name.
    pub fn all(inputs: &Inputs, client: &RegistryClient, format: &str) -> Result<Vec<Self>> {
        let workspace = FileSetLoader::new(inputs, &[], &[])?;
        let side = workspace.on_disk(workspace.paths.clone());
        let (files, _) = side.tree.scan_what_opens(&side.paths[0]);
        let mut schemas = File::schemas_among(&files, side.format);
        schemas.retain(|schema| schema.provider.name() == format);
        side.tree.prepare(&schemas);
        let mut found = Vec::new();
        for schema in schemas {
            let path = schema.file.path.clone();
            if inputs.projects.covers(&path)? && !side.owns(&path)? {
                continue;
            }
            // A file that cannot be read cannot have been pushed.
            let Ok(document) = schema.document() else { continue };
            let subject = client.subject_of(&side, &schema)?;
            found.push(Self { path, subject, own_name: side.tree.default_subject(&schema)?, document });
        }
        Ok(found)
    }

    /// Higher for a better match. A file that was pushed with `--subject` has only its text or its own name to show.
    fn likeness(&self, fetched: &Fetched) -> Option<[bool; 3]> {
        let matches = [
            self.subject == fetched.version.subject.name,
            self.document.source.bytes() == fetched.document.source.bytes(),
            Some(&self.own_name) == fetched.own_name.as_ref(),
        ];
        matches.contains(&true).then_some(matches)
    }
}

pub struct ProjectFiles<'a> {
    pub projects: &'a Projects,
    pub files: Vec<ProjectFile>,
}

impl ProjectFiles<'_> {
    /// The files that match a version best.
    fn matching(&self, fetched: &Fetched) -> Vec<&Path> {
        let Some(best) = self.files.iter().filter_map(|file| file.likeness(fetched)).max() else { return Vec::new() };
        self.files.iter().filter(|file| file.likeness(fetched) == Some(best)).map(|file| &*file.path).collect()
    }

    pub fn path_of(&self, fetched: &Fetched) -> Option<&Path> {
        self.matching(fetched).first().copied()
    }

    /// Those of the version's file, or else of the current folder. If several files match, each one's level holds.
    pub fn choices(&self, fetched: &Fetched) -> Result<FileSettings> {
        let paths = self.matching(fetched);
        let Some((first, others)) = paths.split_first() else {
            return self.projects.choices(&PathDisplay::new()?.current.join(PROJECT_FILE));
        };
        let mut choices = self.projects.choices(first)?;
        for path in others {
            if let Some(level) = self.projects.choices(path)?.level {
                choices.level = Some(choices.level.map_or(level, |own| own.and(level)));
            }
        }
        Ok(choices)
    }

    /// Waives as a push of the files would. `members` are the judged version and its references.
    pub fn waive(&self, outcome: &mut Assessment, members: &[Arc<Fetched>]) -> Result<()> {
        let label = outcome.file.clone();
        // A waiver for a reference's file covers the findings in it, and one for the root's file covers all.
        for (index, member) in members.iter().enumerate().rev() {
            let name = &member.document.source.name;
            let (covered, others): (Vec<_>, Vec<_>) =
                std::mem::take(&mut outcome.findings).into_iter().partition(|finding| {
                    index == 0 || finding.location.as_ref().is_some_and(|location| location.source.name == *name)
                });
            outcome.findings = covered;
            outcome.file = self.path_of(member).map_or(label.clone(), |path| path.to_string_lossy().into_owned());
            self.projects.waive(outcome)?;
            outcome.findings.extend(others);
        }
        outcome.file = label;
        Ok(())
    }
}
