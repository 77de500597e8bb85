//! `check` and `diff`: gathers each schema's earlier versions, and has them judged.

mod other_subjects;
mod stored;
mod unwatched;

use super::baseline::Baseline;
use super::dependants;
use super::judge::{Judge, Version};
use super::outcome::{Assessment, Status};
use super::project::Projects;
use super::registry::RegistryClient;
use super::selection::{self, Selection};
use super::side::{FileSet, Inputs};
use super::sides::FileSetLoader;
use super::source::SourceSpec;
use crate::format::rules::{EMPTY_BASELINE, REMOVED};
use crate::format::{FormatOptions, Schema};
use crate::model::subject::Selector;
use crate::model::{Finding, HashMap};
use crate::parallel;
use crate::policy::{Gate, Level, RuleSet, Verdict};
use crate::registry::Wanted;
use crate::workspace::git::{Snapshot, earlier_versions};
use crate::workspace::{File, SchemaFile};
use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// So many schemas are parsed, judged and freed at a time, so that memory grows only with their text.
const BATCH: usize = 256;

pub struct Options {
    /// `None` is a registry source's rule for each subject, or else the default.
    pub level: Option<Level>,
    pub gate: Gate,
}

#[derive(Default)]
pub struct Checked {
    pub outcomes: Vec<Assessment>,
    /// About the project files.
    pub findings: Vec<Finding>,
    /// For each source, whether a file was compared with a version from it.
    pub is_compared: Vec<bool>,
    /// For each source, whether it has a version that no level asked for.
    pub is_passed_over: Vec<bool>,
    /// Every schema was compared with itself, in the commit that is checked out.
    pub is_unchanged_head: bool,
}

/// `against` is a history, oldest first, and not empty. `shelf` is needed if it has a registry.
pub fn check(
    inputs: &Inputs,
    paths: &[PathBuf],
    against: &[SourceSpec],
    client: Option<&RegistryClient>,
    options: &Options,
) -> Result<Checked> {
    let workspace = FileSetLoader::new(inputs, paths, against)?;
    let new = workspace.current()?;
    if new.paths.is_empty() {
        return Ok(Checked::default());
    }
    let sources = against.iter().enumerate().map(|(index, source)| Source::open(&workspace, index, source, &new));
    let judge =
        Judge { rules: RuleSet::default(), gate: options.gate, settings: &FormatOptions::new(), wants_changes: false };
    // A registry cannot tell what a commit deletes, withdraws or damages.
    let open_head = || Baseline::open(&workspace, 0, &SourceSpec::head(), &new);
    let head = match against.last() {
        Some(SourceSpec::Registry(None)) if new.is_staged() => Some(open_head()?),
        // Outside a repository there is none.
        Some(SourceSpec::Registry(None)) if new.paths.iter().any(|path| new.tree.is_folder(path)) => open_head().ok(),
        _ => None,
    };
    let open = || sources.collect::<Result<_>>();
    // The disk is searched for dependants while git lists its files.
    let sources = match against.last() {
        Some(SourceSpec::Git { path: None, .. }) if !new.is_staged() && dependants::are_possible(&new) => {
            parallel::while_warming(|| _ = new.tree.searchable(), open)?
        }
        _ => open()?,
    };
    Run { workspace: &workspace, sources, head, new, judge, level: options.level, linked_homes: Mutex::default() }
        .outcomes(client)
}

pub fn diff(inputs: &Inputs, sources: [SourceSpec; 2], client: Option<&RegistryClient>) -> Result<Vec<Assessment>> {
    if let ([old, SourceSpec::Registry(new)], Some(client)) = (&sources, client) {
        return stored::diff(inputs, old.clone(), new.as_ref(), client);
    }
    if let (SourceSpec::Registry(Some(old)), Some(client)) = (&sources[0], client) {
        // Only to `check` is a subject that does not exist yet a new one.
        client.resolve(old)?;
    }
    let workspace = FileSetLoader::new(inputs, &[], &sources)?;
    // A bare revision means the paths that the other source names.
    let like = match &sources {
        [SourceSpec::Path(_) | SourceSpec::Git { path: Some(_), .. }, SourceSpec::Git { path: None, .. }] => {
            workspace.open(0, &sources[0], &workspace.paths)?.paths
        }
        _ => workspace.paths.clone(),
    };
    let new = match &workspace.source_paths[1] {
        Some(path) => workspace.on_disk(vec![path.clone()]),
        None => workspace.open(1, &sources[1], &like)?,
    };
    let old = Source::open(&workspace, 0, &sources[0], &new)?;
    let settings = FormatOptions::new();
    let (judge, level) = (Judge::for_diff(&settings), Some(Level::Full));
    let run = Run {
        workspace: &workspace,
        new,
        sources: vec![old],
        head: None,
        judge,
        level,
        linked_homes: Mutex::default(),
    };
    Ok(run.outcomes(client)?.outcomes)
}

enum Source {
    Files(Box<Baseline>),
    Registry { label: String, selector: Option<Selector> },
}

impl Source {
    fn open(workspace: &FileSetLoader, index: usize, spec: &SourceSpec, new: &FileSet) -> Result<Self> {
        let SourceSpec::Registry(selector) = spec else {
            return Ok(Self::Files(Box::new(Baseline::open(workspace, index, spec, new)?)));
        };
        ensure!(
            selector.is_none() || new.is_one_file(),
            "{} is one subject, so name one file to compare it with",
            spec.label()
        );
        Ok(Self::Registry { label: spec.label(), selector: selector.clone() })
    }
}

struct Run<'a> {
    workspace: &'a FileSetLoader,
    new: FileSet,
    sources: Vec<Source>,
    /// What selects the files in place of the latest source.
    head: Option<Baseline>,
    judge: Judge<'a>,
    level: Option<Level>,
    /// Many names may have moved to one file.
    linked_homes: Mutex<HashMap<PathBuf, Option<Arc<dyn Schema>>>>,
}

/// One schema's rules, and its earlier versions, oldest first.
struct Case<'a> {
    schema: &'a SchemaFile,
    rules: RuleSet,
    settings: FormatOptions,
    history: Vec<Earlier<'a>>,
    /// For each earlier version, the position of its source.
    origins: Vec<usize>,
}

enum Earlier<'a> {
    /// Resolved only if the level needs it.
    File {
        baseline: &'a Baseline,
        schema: SchemaFile,
    },
    Resolved(Version),
}

impl Case<'_> {
    fn earlier_files(&self) -> impl Iterator<Item = (&Baseline, &SchemaFile)> {
        self.history.iter().filter_map(|earlier| match earlier {
            Earlier::File { baseline, schema } => Some((*baseline, schema)),
            Earlier::Resolved(_) => None,
        })
    }

    fn release(&self) {
        self.schema.file.release();
        self.earlier_files().for_each(|(_, schema)| schema.file.release());
    }
}

impl Run<'_> {
    fn outcomes(self, client: Option<&RegistryClient>) -> Result<Checked> {
        let Selection { schemas, named, removed, left_out, from_baseline, findings } =
            selection::select(&self.new, self.head.as_ref().or(self.latest_files()), self.wants_dependants())?;
        let cases = self.cases(&schemas, client)?;
        let mut outcomes = Vec::new();
        for batch in cases.chunks(BATCH) {
            self.prepare(batch);
            outcomes.extend(parallel::map(batch, |case| self.outcome(case)).into_iter().collect::<Result<Vec<_>>>()?);
            // A registry is asked about the files again.
            if cases.len() > BATCH && client.is_none() {
                parallel::map(batch, Case::release);
            }
        }
        let latest = self.head.as_ref().or(self.latest_files());
        for (latest, schema) in latest.into_iter().cycle().zip(&removed) {
            outcomes.extend(self.removal(latest, schema, client)?);
        }
        if !self.judge.wants_changes {
            let mut warnings = self.baseline_warnings(&cases, client)?;
            if let Some(latest) = latest {
                warnings.extend(unwatched::missed_by_scans(&self.new, latest, &from_baseline));
                for excluded in unwatched::newly_excluded(&self.new, latest, &left_out)? {
                    outcomes.extend(self.exclusion(latest, excluded, client)?);
                }
            }
            add_warnings(&mut outcomes, warnings);
            outcomes.iter_mut().try_for_each(|outcome| self.new.inputs.projects.waive(outcome))?;
        }
        if let ([Source::Registry { selector, .. }], Some(client), false) =
            (&self.sources[..], client, self.judge.wants_changes)
        {
            stored::add_forecast(
                &mut outcomes,
                (&self.new, &schemas[..named]),
                (client, selector.as_ref()),
                self.level,
                self.judge.gate,
            )?;
        }
        let mut is_compared = vec![false; self.sources.len()];
        let mut is_passed_over = is_compared.clone();
        for Case { rules, origins, .. } in cases.iter().filter(|case| case.rules.level != Level::None) {
            origins.iter().for_each(|&source| is_passed_over[source] = true);
            rules.level.baselines(origins).iter().for_each(|&source| is_compared[source] = true);
        }
        if let Some(latest) = is_compared.last_mut() {
            *latest |= outcomes
                .iter()
                .any(|outcome| outcome.status == Some(Status::Removed) && outcome.level != Some(Level::None));
        }
        let is_unchanged_head = self.is_unchanged_head(&outcomes);
        // Freeing every parsed file takes longer than some whole runs, and the process is about to end.
        std::mem::forget(cases);
        std::mem::forget((schemas, self));
        Ok(Checked { outcomes, findings, is_compared, is_passed_over, is_unchanged_head })
    }

    fn is_unchanged_head(&self, outcomes: &[Assessment]) -> bool {
        let is_unchanged = |outcome: &Assessment| {
            outcome.is_identical && outcome.moved_from.is_none() && !outcome.level.is_some_and(Level::is_transitive)
        };
        let Some(latest) = self.latest_files().filter(|latest| latest.is_bare_revision) else { return false };
        !self.judge.wants_changes
            && outcomes.iter().all(is_unchanged)
            && (latest.label == SourceSpec::head().label()
                || latest.side.tree.snapshot().is_some_and(Snapshot::is_head))
    }

    /// Warns, by file name, where a source has no version of a file because it may be the wrong source.
    fn baseline_warnings(&self, cases: &[Case], client: Option<&RegistryClient>) -> Result<Vec<(String, Finding)>> {
        let mut warnings = Vec::new();
        for (position, source) in self.sources.iter().enumerate() {
            let (held, new): (Vec<&Case>, _) = cases.iter().partition(|case| case.origins.contains(&position));
            let held: Vec<&SchemaFile> = held.iter().map(|case| case.schema).collect();
            let new: Vec<&SchemaFile> = new.iter().map(|case| case.schema).collect();
            match (source, client) {
                _ if new.is_empty() => {}
                (Source::Files(baseline), _) if held.is_empty() && baseline.is_empty_folder()? => {
                    let message = format!("nothing was compared with {}, which holds no schema", baseline.label);
                    let finding = Finding::new(&EMPTY_BASELINE, message);
                    warnings.extend(new.iter().map(|schema| (schema.file.name().to_owned(), finding.clone())));
                }
                (Source::Registry { selector, .. }, Some(client)) => {
                    let head = || Baseline::open(self.workspace, 0, &SourceSpec::head(), &self.new).ok();
                    let search =
                        other_subjects::Search { client, selector: selector.as_ref(), side: &self.new, head: &head };
                    warnings.extend(search.findings(&held, &new)?);
                }
                _ => {}
            }
        }
        Ok(warnings)
    }

    fn prepare(&self, cases: &[Case]) {
        self.new.tree.prepare(&cases.iter().map(|case| case.schema.clone()).collect::<Vec<_>>());
        for source in &self.sources {
            let Source::Files(baseline) = source else { continue };
            let own = cases.iter().flat_map(Case::earlier_files).filter(|(from, _)| std::ptr::eq(*from, &**baseline));
            baseline.side.tree.prepare(&own.map(|(_, schema)| schema.clone()).collect::<Vec<_>>());
        }
    }

    fn wants_dependants(&self) -> bool {
        !self.judge.wants_changes && !matches!(self.sources.last(), Some(Source::Registry { selector: Some(_), .. }))
    }

    /// The latest source, unless it is a registry.
    fn latest_files(&self) -> Option<&Baseline> {
        if let Some(Source::Files(baseline)) = self.sources.last() { Some(baseline) } else { None }
    }

    fn cases<'c>(&'c self, schemas: &'c [SchemaFile], client: Option<&RegistryClient>) -> Result<Vec<Case<'c>>> {
        if client.is_some() {
            // Their subjects depend on what they declare.
            self.new.tree.prepare(schemas);
        }
        let client = || client.context("no registry is open");
        let ruling = self.sources.iter().rev().find_map(|source| match source {
            Source::Registry { selector, .. } if !self.judge.wants_changes => Some(selector.as_ref()),
            _ => None,
        });
        let case = |schema: &'c SchemaFile, registrys: Option<RuleSet>| {
            let choices = self.new.choices(schema)?;
            let rules = match (self.level, registrys) {
                (None, Some(rules)) => choices.with_registry(rules),
                (typed, rules) => RuleSet {
                    level: typed.or(choices.level).unwrap_or_default(),
                    is_assumed: false,
                    ..rules.unwrap_or_default()
                },
            };
            Ok(Case { schema, rules, settings: choices.settings, history: Vec::new(), origins: Vec::new() })
        };
        let mut cases = match ruling {
            Some(selector) => {
                let client = client()?;
                let rules = client
                    .each(schemas, |schema| client.rules(&stored::subject(client, selector, &self.new, schema)?))?;
                schemas
                    .iter()
                    .zip(rules)
                    .map(|(schema, rules)| case(schema, Some(rules)))
                    .collect::<Result<Vec<_>>>()?
            }
            None => schemas.iter().map(|schema| case(schema, None)).collect::<Result<_>>()?,
        };
        for (position, source) in self.sources.iter().enumerate() {
            match source {
                Source::Files(baseline) => self.add_files(baseline, &mut cases)?,
                Source::Registry { selector, .. } => {
                    let (client, selector) = (client()?, selector.as_ref());
                    let files = cases.iter().map(|case| (case.schema, case.rules.level));
                    let histories = stored::histories(client, selector, &self.new, files)?;
                    for (case, versions) in cases.iter_mut().zip(histories) {
                        case.history.extend(versions.into_iter().map(Earlier::Resolved));
                    }
                }
            }
            cases.iter_mut().for_each(|case| case.origins.resize(case.history.len(), position));
        }
        if self.judge.wants_changes {
            cases.iter_mut().try_for_each(|case| self.add_earlier_settings(case))?;
        }
        Ok(cases)
    }

    /// Either side of a `diff` may be the one that lies in a project.
    fn add_earlier_settings(&self, case: &mut Case) -> Result<()> {
        let Some(old) = case.earlier_files().last().map(|(_, old)| old.file.path.clone()) else { return Ok(()) };
        for (flag, value) in self.new.inputs.projects.choices(&old)?.settings {
            case.settings.entry(flag).or_insert(value);
        }
        Ok(())
    }

    fn add_files<'c>(&self, baseline: &'c Baseline, cases: &mut [Case<'c>]) -> Result<()> {
        if !baseline.versions.is_empty() {
            for case in cases {
                let versions = baseline.versions.iter().cloned();
                case.history.extend(versions.map(|schema| Earlier::File { baseline, schema }));
            }
            return Ok(());
        }
        let tree = &baseline.side.tree;
        let counterparts =
            cases.iter().map(|case| baseline.counterpart(case.schema, &self.new)).collect::<Result<Vec<_>>>()?;
        let pairs: Vec<_> =
            cases.iter().zip(&counterparts).filter_map(|(case, old)| Some((old.as_ref()?, case.schema))).collect();
        parallel::map(&pairs, |(old, new)| old.file.share_if_unchanged(&new.file));
        if cases.iter().any(|case| case.rules.level.is_transitive()) && tree.snapshot().is_some() {
            tree.prepare(&counterparts.iter().flatten().cloned().collect::<Vec<_>>());
            let tracked = cases.iter().zip(&counterparts).map(|(Case { schema, .. }, old)| {
                let path =
                    old.as_ref().map(|old| old.file.path.clone()).or_else(|| baseline.old_path(&schema.file.path));
                (path.unwrap_or_default(), schema.provider)
            });
            let histories = earlier_versions(tree, tracked.collect(), &|snapshot| {
                let projects = Projects::of_revision(snapshot).ok();
                Box::new(move |file: &Path| baseline.side.import_paths_by(projects.as_ref()?, file))
            })?;
            for (case, versions) in cases.iter_mut().zip(histories) {
                case.history.extend(
                    versions
                        .into_iter()
                        .rev()
                        .map(|(id, bundle)| Earlier::Resolved(Version { label: format!("git:{id:.12}"), bundle })),
                );
            }
        }
        for (case, counterpart) in cases.iter_mut().zip(counterparts) {
            case.history.extend(counterpart.map(|schema| Earlier::File { baseline, schema }));
        }
        Ok(())
    }

    fn outcome(&self, Case { schema, rules, settings, history, .. }: &Case) -> Result<Assessment> {
        let versions = rules.level.baselines(history).iter().map(|earlier| match earlier {
            Earlier::File { baseline, schema } => {
                Ok(Version { label: baseline.label_of(schema), bundle: baseline.side.bundle(schema)? })
            }
            Earlier::Resolved(version) => Ok(version.clone()),
        });
        let versions = versions.collect::<Result<Vec<_>>>()?;
        let homes = |name: &str, newly| self.homes(self.latest_files(), schema, name, newly);
        // The new side of a `diff` may be a revision, with other settings than this run's.
        let bundle = if self.judge.wants_changes { self.new.bundle(schema) } else { self.new.tree.bundle(schema) };
        let mut outcome = Judge { rules: *rules, settings, ..self.judge }.outcome(&bundle?, &versions, &homes)?;
        if outcome.against.is_empty() {
            let label = |source: &Source| match source {
                Source::Files(baseline) => baseline.label.clone(),
                Source::Registry { label, .. } => label.clone(),
            };
            outcome.against = self.sources.iter().map(label).collect();
        }
        if let Some(Earlier::File { baseline, schema: old }) = history.last()
            && baseline.twin(&schema.file.path).is_none()
            && old.file.path != schema.file.path
        {
            outcome.moved_from = Some(old.file.name().to_owned());
        }
        Ok(outcome)
    }

    /// The other files that declare a name. `newly` leaves out copies that the latest version had too.
    fn homes(&self, latest: Option<&Baseline>, from: &SchemaFile, name: &str, newly: bool) -> Vec<Arc<dyn Schema>> {
        let (tree, provider) = (&self.new.tree, from.provider);
        let Some(latest) = latest.filter(|latest| !latest.is_one_file) else { return Vec::new() };
        let had_it = |file| SchemaFile { file, provider }.document().is_ok_and(|document| document.exports(name));
        let in_scope = tree.declaring(name, provider).filter(|file| latest.old_path(&file.path).is_some());
        let homes = in_scope.filter(|file| !(newly && latest.twin(&file.path).is_some_and(had_it)));
        let link = |file: &Arc<File>| tree.bundle(&SchemaFile { file: Arc::clone(file), provider }).ok()?.link().schema;
        let mut linked = self.linked_homes.lock();
        homes.filter_map(|file| linked.entry(file.path.clone()).or_insert_with(|| link(file)).clone()).collect()
    }

    /// While its text is the same, an excluded schema breaks nobody, and so only warns.
    fn exclusion(
        &self,
        latest: &Baseline,
        excluded: unwatched::Excluded,
        client: Option<&RegistryClient>,
    ) -> Result<Option<Assessment>> {
        let Some(mut outcome) = self.removal(latest, &excluded.old, client)? else { return Ok(None) };
        outcome.findings.retain(|finding| !excluded.is_unchanged && *finding.rule != REMOVED);
        outcome.findings.push(excluded.warning);
        let rules = RuleSet { level: outcome.level.unwrap_or_default(), ..RuleSet::default() };
        Judge { rules, ..self.judge }.conclude(&mut outcome);
        Ok(Some(outcome))
    }

    /// `None` if the baseline is a registry, and that never had the file.
    fn removal(
        &self,
        latest: &Baseline,
        old: &SchemaFile,
        client: Option<&RegistryClient>,
    ) -> Result<Option<Assessment>> {
        let version = Version { label: latest.label.clone(), bundle: latest.side.bundle(old)? };
        let choices =
            self.new.inputs.projects.choices(&latest.new_path(&old.file.path).unwrap_or(old.file.path.clone()))?;
        let mut level = choices.level;
        if let Some(client) = client.filter(|_| self.head.is_some()) {
            let subject = stored::subject(client, None, &latest.side, old)?;
            if client.registry.versions(&subject, Wanted::Baselines(1))?.is_empty() {
                return Ok(None);
            }
            level = Some(choices.with_registry(client.rules(&subject)?).level);
        }
        let rules = RuleSet { level: self.level.or(level).unwrap_or_default(), ..RuleSet::default() };
        Judge { rules, settings: &choices.settings, ..self.judge }
            .removal(&version, &|name, newly| self.homes(Some(latest), old, name, newly))
            .map(Some)
    }
}

/// An invalid file has enough to mend already.
fn add_warnings(outcomes: &mut [Assessment], warnings: Vec<(String, Finding)>) {
    let mut by_file: HashMap<String, Vec<Finding>> = HashMap::default();
    for (file, warning) in warnings {
        by_file.entry(file).or_default().push(warning);
    }
    for outcome in outcomes.iter_mut().filter(|outcome| outcome.verdict != Verdict::Invalid) {
        outcome.findings.extend(by_file.remove(&outcome.file).unwrap_or_default());
    }
}
