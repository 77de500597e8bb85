//! The part of a `check` that is about one group of files, which share their baselines.

use super::forecast::add_forecast;
use super::other_subjects::SubjectSearch;
use super::request::CheckRequest;
use super::source_use::{SourceUse, Use};
use super::{further_subjects, unlisted_versions, unwatched};
use crate::app::assess::removal::Removal;
use crate::app::assessment::{Assessment, Status};
use crate::app::compare::comparison::{Comparison, LinesOfVersions};
use crate::app::compare::history::{self, History};
use crate::app::compare::sources::{RegistrySource, Source};
use crate::app::files::baseline::{Baseline, Layout};
use crate::app::files::dependants;
use crate::app::files::file_set::FileSet;
use crate::app::files::loader::FileSetLoader;
use crate::app::files::selection::{self, Dependants, Selection};
use crate::app::files::staged::staged_or_on_disk;
use crate::app::groups::GroupFilter;
use crate::app::invocation::Invocation;
use crate::app::project::settings::RunSettings;
use crate::app::registry::open;
use crate::app::run_report::BaselineName;
use crate::app::versions::rules::RELEASED_VERSION_CHANGED;
use crate::format::rules::EMPTY_BASELINE;
use crate::model::subject::Selector;
use crate::model::{Finding, HashMap, SourceSpec};
use crate::parallel;
use crate::policy::{Level, Policy, Verdict};
use crate::registry::VersionFilter;
use crate::workspace::SchemaFile;
use crate::workspace::git::Snapshot;
use anyhow::Result;
use std::sync::Arc;

pub struct CheckGroup {
    pub loader: FileSetLoader,
    comparison: Comparison,
    /// Git's `HEAD`, if the latest source is a registry. A registry cannot tell which files a change deletes.
    head: Option<Baseline>,
    pub selection: Selection,
}

/// Warnings, each with the name of the file that it is for.
type FileWarnings = Vec<(String, Finding)>;

impl CheckGroup {
    /// Opens a group's files and baselines, and selects what to check. Returns `None` if nothing is staged.
    pub fn select(invocation: &Invocation, request: &CheckRequest, group: &mut GroupFilter) -> Result<Option<Self>> {
        let mut specs = request.sources(invocation, group.settings);
        let mut client = None;
        if specs.iter().any(SourceSpec::is_registry) {
            client = Some(Arc::new(open::for_files(invocation, group.settings)?));
        }
        request.require_registry_for_subject(&specs)?;
        if let Some(subject) = client.as_ref().and_then(|client| request.subject.name(client)) {
            for spec in specs.iter_mut().filter(|spec| **spec == SourceSpec::Registry(None)) {
                *spec = SourceSpec::Registry(Some(Selector { subject: subject.clone(), version: None }));
            }
        }

        let settings = RunSettings { history: request.history(group.settings), ..group.settings.clone() };
        let loader = FileSetLoader::new(invocation, &settings, &request.paths, &specs)?;
        let new = staged_or_on_disk(invocation, &loader)?;
        if new.paths.is_empty() {
            return Ok(None);
        }
        let latest = &specs[specs.len() - 1];
        let head = open_head_for_registry(&loader, latest, &new)?;
        let open_sources = || specs.iter().map(|spec| Source::open(spec, &loader, client.as_ref(), &new)).collect();
        let waits_for_git = matches!(latest, SourceSpec::Git { path: None, .. }) && !new.is_staged();
        let sources: Result<Vec<Source>> = if waits_for_git && dependants::are_possible(&new) {
            // The disk is searched for dependants while git lists its files.
            parallel::with_prefetch(|| _ = new.tree.searchable(), open_sources)
        } else {
            open_sources()
        };
        let is_one_subject = matches!(latest, SourceSpec::Registry(Some(_)));
        let lines_of_versions = if is_one_subject { LinesOfVersions::Ignore } else { LinesOfVersions::Compare };
        let comparison = Comparison::new(new, sources?, lines_of_versions);

        let dependants = if is_one_subject { Dependants::Omit } else { Dependants::Include };
        let baseline = head.as_ref().or(comparison.latest_baseline());
        let selection = selection::select(&comparison.new, baseline, dependants, group)?;
        Ok(Some(Self { loader, comparison, head, selection }))
    }

    /// Assesses the group's files, and records which baselines that used.
    pub fn assess(&self, invocation: &Invocation, source_use: &mut SourceUse) -> Result<Vec<Assessment>> {
        let Comparison { new, sources, .. } = &self.comparison;
        let schemas = &self.selection.schemas;
        let policies = self.policies(invocation)?;
        let levels: Vec<Level> = policies.iter().map(|policy| policy.rules.level).collect();
        let histories = history::gather(sources, new, schemas, &levels)?;

        let mut assessments = self.comparison.assess_all(schemas, &histories, &policies)?;
        for registry in sources.iter().filter_map(Source::as_registry) {
            further_subjects::assess_under(invocation, registry, new, schemas, &mut assessments)?;
        }
        add_warnings(&mut assessments, &policies, self.warnings(&histories)?)?;
        assessments.extend(self.assess_removals(invocation)?);
        if let [Source::Registry(registry)] = &sources[..] {
            add_forecast(invocation, registry, new, self.selection.named(), &policies, &mut assessments)?;
        }
        if !assessments.is_empty() {
            self.record_source_use(&histories, &levels, &assessments, source_use);
        }
        Ok(assessments)
    }

    /// Returns the baseline that tells which files have moved or are gone.
    fn selecting_baseline(&self) -> Option<&Baseline> {
        self.head.as_ref().or(self.comparison.latest_baseline())
    }

    /// Returns the latest registry among the sources. Its rules hold for the files.
    fn ruling_registry(&self) -> Option<&RegistrySource> {
        self.comparison.sources.iter().rev().find_map(Source::as_registry)
    }

    /// Returns the policy of each selected schema.
    fn policies(&self, invocation: &Invocation) -> Result<Vec<Policy>> {
        let new = &self.comparison.new;
        let schemas = &self.selection.schemas;
        let Some(registry) = self.ruling_registry() else {
            return schemas.iter().map(|schema| Ok(invocation.policy(&new.settings(schema)?, None))).collect();
        };
        // The subjects depend on what the files declare.
        new.tree.prepare(schemas);
        registry.client.map_requests(schemas, |schema| {
            let rules = registry.client.rules(&registry.subject(new, schema)?)?;
            Ok(invocation.policy(&new.settings(schema)?, Some(rules)))
        })
    }

    /// Returns the warnings that a baseline may be the wrong one, or that a file will not be checked again.
    fn warnings(&self, histories: &[History]) -> Result<FileWarnings> {
        let new = &self.comparison.new;
        let mut warnings = Vec::new();
        for (index, source) in self.comparison.sources.iter().enumerate() {
            let mut found = Vec::new();
            let mut not_found = Vec::new();
            for (schema, history) in self.selection.schemas.iter().zip(histories) {
                if history.iter().any(|entry| entry.source_index == index) {
                    found.push(schema);
                } else {
                    not_found.push(schema);
                }
            }
            if !not_found.is_empty() {
                warnings.extend(self.why_not_found(source, &found, &not_found)?);
            }
        }
        if let Some(baseline) = self.selecting_baseline() {
            warnings.extend(unwatched::missed_by_scans(new, baseline, &self.selection.found_by_baseline));
        }
        if self.comparison.latest_baseline().is_none_or(|baseline| !baseline.is_for_one_file()) {
            let with_history = self.selection.schemas.iter().zip(histories);
            let added = with_history.filter(|(_, history)| history.is_empty()).map(|(schema, _)| schema);
            warnings.extend(unlisted_versions::warnings(new, added)?);
        }
        Ok(warnings)
    }

    /// Looks for a reason why a source has no version of some files, other than that they are new.
    fn why_not_found(&self, source: &Source, found: &[&SchemaFile], not_found: &[&SchemaFile]) -> Result<FileWarnings> {
        let new = &self.comparison.new;
        match source {
            Source::Registry(registry) => {
                SubjectSearch { registry, files: new, loader: &self.loader }.findings(found, not_found)
            }
            Source::Files(baseline) if found.is_empty() && baseline.is_empty_folder()? => {
                let message = format!("nothing was compared with {}, which holds no schema", baseline.source);
                let warning = Finding::new(&EMPTY_BASELINE, message);
                Ok(not_found.iter().map(|schema| (schema.file.name().to_owned(), warning.clone())).collect())
            }
            Source::Files(_) => Ok(Vec::new()),
        }
    }

    /// Assesses the schemas that are gone, and those that the project has begun to leave out.
    fn assess_removals(&self, invocation: &Invocation) -> Result<Vec<Assessment>> {
        let Some(baseline) = self.selecting_baseline() else { return Ok(Vec::new()) };
        let deleted = self.selection.removed.iter().map(|old| (old.clone(), Removal::Deleted));
        let excluded = unwatched::newly_excluded(&self.comparison.new, baseline, &self.selection.left_out)?;
        let mut assessments = Vec::new();
        for (old, removal) in deleted.chain(excluded) {
            let mut registry_rules = None;
            if let Some(registry) = self.ruling_registry().filter(|_| self.head.is_some()) {
                let subject = registry.subject(&baseline.files, &old)?;
                // Nobody can have taken a file from the registry that was never pushed.
                if registry.client.registry.versions(&subject, VersionFilter::Baselines(1))?.is_empty() {
                    continue;
                }
                registry_rules = Some(registry.client.rules(&subject)?);
            }
            let path = baseline.new_path(&old.file.path).unwrap_or_else(|| old.file.path.clone());
            let settings = invocation.projects.settings(&path)?;
            let policy = invocation.policy(&settings, registry_rules);
            let is_immutable =
                settings.has_immutable_versions == Some(true) && baseline.files.as_version(&old)?.is_some();
            let has_changed = !matches!(removal, Removal::Excluded(_));
            let mut assessment = self.comparison.assess_removed(baseline, &old, removal, &policy)?;
            if is_immutable && has_changed {
                let finding = Finding::new(&RELEASED_VERSION_CHANGED, "was removed, but is a released version");
                assessment.add(finding.about_file(old.file.name()), &policy)?;
            }
            assessments.push(assessment);
        }
        Ok(assessments)
    }

    fn record_source_use(
        &self,
        histories: &[History],
        levels: &[Level],
        assessments: &[Assessment],
        all: &mut SourceUse,
    ) {
        let sources = &self.comparison.sources;
        let mut uses = vec![Use::Consulted; sources.len()];
        for (history, level) in histories.iter().zip(levels).filter(|(_, level)| **level != Level::None) {
            for entry in history {
                uses[entry.source_index] = uses[entry.source_index].max(Use::PassedOver);
            }
            for entry in level.baselines(history) {
                uses[entry.source_index] = Use::Compared;
            }
        }
        let latest = &mut uses[sources.len() - 1];
        let is_judged_removal =
            |one: &Assessment| one.status == Some(Status::Removed) && one.level != Some(Level::None);
        if assessments.iter().any(is_judged_removal) {
            *latest = Use::Compared;
        } else if *latest == Use::Compared && self.is_unchanged_checkout(assessments) {
            *latest = Use::ComparedWithItself;
        }
        for (source, used) in sources.iter().zip(uses) {
            let name = match source.as_registry().filter(|registry| registry.selector.is_none()) {
                Some(registry) => BaselineName::Registry(registry.client.registry.label().to_owned()),
                None => BaselineName::Source(source.spec()),
            };
            all.record(name, used);
        }
    }

    /// Whether the latest baseline is the commit that is checked out, and no schema differs from it.
    fn is_unchanged_checkout(&self, assessments: &[Assessment]) -> bool {
        let is_unchanged = |one: &Assessment| {
            one.has_same_text && one.moved_from.is_none() && !one.level.is_some_and(Level::is_transitive)
        };
        let Some(baseline) = self.comparison.latest_baseline() else { return false };
        matches!(baseline.layout, Layout::Revision)
            && assessments.iter().all(is_unchanged)
            && (baseline.source == SourceSpec::head() || baseline.files.tree.snapshot().is_some_and(Snapshot::is_head))
    }
}

/// Opens `HEAD` if the latest source is each file's own subject, and the command could meet a file that is gone.
fn open_head_for_registry(loader: &FileSetLoader, latest: &SourceSpec, new: &FileSet) -> Result<Option<Baseline>> {
    if *latest != SourceSpec::Registry(None) {
        return Ok(None);
    }
    let open = || Baseline::open(loader, &SourceSpec::head(), new);
    if new.is_staged() {
        return open().map(Some);
    }
    if new.paths.iter().any(|path| new.tree.is_folder(path)) {
        // Outside a git repository there is none, and a registry does not need one.
        return Ok(open().ok());
    }
    Ok(None)
}

/// Adds each warning to its file's assessment, unless the file is invalid and so has enough to mend already.
fn add_warnings(assessments: &mut [Assessment], policies: &[Policy], warnings: FileWarnings) -> Result<()> {
    let mut by_file: HashMap<String, Vec<Finding>> = HashMap::default();
    for (file, warning) in warnings {
        by_file.entry(file).or_default().push(warning);
    }
    for (assessment, policy) in assessments.iter_mut().zip(policies) {
        let Some(own) = by_file.remove(&assessment.file) else { continue };
        if assessment.verdict == Verdict::Invalid {
            continue;
        }
        for warning in own {
            assessment.add(warning, policy)?;
        }
        assessment.sort_findings();
    }
    Ok(())
}
