//! One group's new files and their sources, and the assessment of each file against its history.

use super::history::{Entry, History};
use super::moved_declarations::{DeclarationSearch, LinkedSchemas};
use super::sources::Source;
use crate::app::assess::assess;
use crate::app::assess::candidate::{Candidate, EarlierVersion};
use crate::app::assess::removal::{Removal, assess_removal};
use crate::app::assessment::Assessment;
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::parallel;
use crate::policy::Policy;
use crate::workspace::SchemaFile;
use anyhow::Result;

/// So many schemas are parsed, assessed and freed at a time, so that memory grows only with their text.
const BATCH_SIZE: usize = 256;

pub struct Comparison {
    pub new: FileSet,
    /// The sources of earlier versions, oldest first.
    pub sources: Vec<Source>,
    linked_schemas: LinkedSchemas,
}

/// A file with all that its assessment needs.
pub struct Job<'a> {
    pub schema: &'a SchemaFile,
    pub history: &'a History<'a>,
    pub policy: &'a Policy,
}

impl Comparison {
    pub fn new(new: FileSet, sources: Vec<Source>) -> Self {
        Self { new, sources, linked_schemas: LinkedSchemas::default() }
    }

    /// Returns the latest source, unless it is a registry.
    pub fn latest_baseline(&self) -> Option<&Baseline> {
        self.sources.last()?.as_files()
    }

    /// Assesses each schema against its history under its policy, in parallel. The results keep their order.
    pub fn assess_all(
        &self,
        schemas: &[SchemaFile],
        histories: &[History],
        policies: &[Policy],
    ) -> Result<Vec<Assessment>> {
        let jobs = schemas.iter().zip(histories).zip(policies);
        let jobs: Vec<Job> = jobs.map(|((schema, history), policy)| Job { schema, history, policy }).collect();
        // With a registry, the files are needed again to ask it about them.
        let frees_batches = jobs.len() > BATCH_SIZE && self.sources.iter().all(|source| source.as_files().is_some());
        let mut assessments = Vec::with_capacity(jobs.len());
        for batch in jobs.chunks(BATCH_SIZE) {
            self.parse_in_parallel(batch);
            for assessment in parallel::map(batch, |job| self.assess_one(job)) {
                assessments.push(assessment?);
            }
            if frees_batches {
                parallel::map(batch, free_models);
            }
        }
        Ok(assessments)
    }

    fn parse_in_parallel(&self, jobs: &[Job]) {
        self.new.tree.prepare(&jobs.iter().map(|job| job.schema.clone()).collect::<Vec<_>>());
        for (index, source) in self.sources.iter().enumerate() {
            let Some(baseline) = source.as_files() else { continue };
            let entries = jobs.iter().flat_map(|job| job.history).filter(|entry| entry.source_index == index);
            let old_files: Vec<SchemaFile> = entries.filter_map(Entry::file).map(|(_, old)| old.clone()).collect();
            baseline.files.tree.prepare(&old_files);
        }
    }

    fn assess_one(&self, &Job { schema, history, policy }: &Job) -> Result<Assessment> {
        let needed = policy.rules.level.baselines(history);
        let versions = needed.iter().map(Entry::resolve).collect::<Result<Vec<_>>>()?;
        let search = self.declaration_search(self.latest_baseline(), schema);
        let candidate = Candidate { bundle: &self.new.bundle(schema)?, moved_declarations: Some(&search) };
        let mut assessment = assess(candidate, &versions, policy)?;
        // A new file's result still says where its earlier versions were looked for.
        if assessment.against.is_empty() {
            assessment.against = self.sources.iter().map(Source::spec).collect();
        }
        if let Some((baseline, old)) = history.last().and_then(Entry::file)
            && old.file.path != schema.file.path
            && baseline.file_at_same_path(&schema.file.path).is_none()
        {
            assessment.moved_from = Some(old.file.name().to_owned());
        }
        Ok(assessment)
    }

    /// Assesses a schema of `baseline` that the new files no longer have.
    pub fn assess_removed(
        &self,
        baseline: &Baseline,
        old: &SchemaFile,
        removal: Removal,
        policy: &Policy,
    ) -> Result<Assessment> {
        let version = EarlierVersion { source: baseline.source.clone(), bundle: baseline.files.bundle(old)? };
        assess_removal(&version, removal, &self.declaration_search(Some(baseline), old), policy)
    }

    fn declaration_search<'a>(&'a self, baseline: Option<&'a Baseline>, schema: &SchemaFile) -> DeclarationSearch<'a> {
        DeclarationSearch { tree: &self.new.tree, baseline, format: schema.provider, linked: &self.linked_schemas }
    }
}

fn free_models(job: &Job) {
    job.schema.file.release();
    for (_, old) in job.history.iter().filter_map(Entry::file) {
        old.file.release();
    }
}
