//! `check` and `diff`: gathers each schema's earlier versions, and has them judged.

mod judge;

use super::baseline::Baseline;
use super::dependants;
use super::outcome::Outcome;
use super::side::{Inputs, Side, SourceSpec, Workspace};
use crate::format::{Bundle, Schema, Settings};
use crate::parallel;
use crate::policy::{Gate, Level};
use crate::workspace::SchemaFile;
use crate::workspace::git::earlier_versions;
use anyhow::{Result, ensure};
use judge::{Judge, Version};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Options {
    pub level: Level,
    pub gate: Gate,
    pub settings: Settings,
}

/// `against` is a history, oldest first, and not empty.
pub fn check(inputs: &Inputs, paths: &[PathBuf], against: &[SourceSpec], options: &Options) -> Result<Vec<Outcome>> {
    let workspace = Workspace::new(inputs, paths, against)?;
    let new = workspace.on_disk(workspace.paths.clone());
    let baselines = against.iter().enumerate().map(|(index, source)| Baseline::open(&workspace, index, source, &new));
    Run { baselines: baselines.collect::<Result<_>>()?, new, judge: Judge { options, wants_changes: false } }.outcomes()
}

pub fn diff(inputs: &Inputs, old: SourceSpec, new: SourceSpec, settings: Settings) -> Result<Vec<Outcome>> {
    let sources = [old, new];
    let workspace = Workspace::new(inputs, &[], &sources)?;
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
    let baselines = vec![Baseline::open(&workspace, 0, &sources[0], &new)?];
    let options = Options { level: Level::Full, gate: Gate::default(), settings };
    Run { new, baselines, judge: Judge { options: &options, wants_changes: true } }.outcomes()
}

struct Run<'a> {
    new: Side,
    baselines: Vec<Baseline>,
    judge: Judge<'a>,
}

/// An earlier version that is found but not yet resolved.
enum Earlier<'a> {
    File { baseline: &'a Baseline, schema: SchemaFile },
    Commit { id: String, bundle: Bundle },
}

impl Run<'_> {
    fn outcomes(self) -> Result<Vec<Outcome>> {
        let (schemas, removed) = self.select()?;
        let histories = self.histories(&schemas)?;
        self.new.tree.prepare(&schemas);
        let jobs: Vec<_> = schemas.iter().zip(&histories).collect();
        let mut outcomes = parallel::map(&jobs, |(schema, history)| self.outcome(schema, history))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        for schema in &removed {
            outcomes.push(self.removal(schema)?);
        }
        // Freeing every parsed file takes longer than some whole runs, and the process is about to end.
        std::mem::forget(histories);
        std::mem::forget((schemas, self));
        Ok(outcomes)
    }

    fn latest(&self) -> &Baseline {
        &self.baselines[self.baselines.len() - 1]
    }

    /// The schemas to judge, dependants last, and the old schemas that are gone.
    fn select(&self) -> Result<(Vec<SchemaFile>, Vec<SchemaFile>)> {
        let (new, latest) = (&self.new, self.latest());
        for path in new.paths.iter().filter(|path| latest.is_one_file || !latest.has(path)) {
            new.require(path)?;
        }
        let mut schemas = new.select()?;
        let mut leftovers = latest.leftovers(new, &schemas)?;
        schemas.append(&mut leftovers.still_present);
        ensure!(!(schemas.is_empty() && leftovers.removed.is_empty()), new.nothing_matched());
        if !latest.is_one_file && !self.judge.wants_changes {
            latest.add_former_homes(new, &schemas, &mut leftovers)?;
            schemas.append(&mut leftovers.still_present);
            let mut earlier = leftovers.removed.clone();
            for schema in &schemas {
                earlier.extend(latest.counterpart(schema, new)?);
            }
            let dependants = dependants::find(new, &schemas, &earlier, |path| latest.old_path(path).is_some());
            schemas.extend(dependants);
        }
        Ok((schemas, leftovers.removed))
    }

    /// For each schema, the versions that the level compares it with, oldest first.
    fn histories(&self, schemas: &[SchemaFile]) -> Result<Vec<Vec<Earlier<'_>>>> {
        let level = self.judge.options.level;
        let mut histories: Vec<Vec<Earlier>> = schemas.iter().map(|_| Vec::new()).collect();
        for baseline in &self.baselines {
            let tree = &baseline.side.tree;
            let counterparts =
                schemas.iter().map(|schema| baseline.counterpart(schema, &self.new)).collect::<Result<Vec<_>>>()?;
            tree.prepare(&counterparts.iter().flatten().cloned().collect::<Vec<_>>());
            if level.is_transitive() && tree.snapshot().is_some() {
                let tracked = schemas.iter().zip(&counterparts).map(|(schema, old)| {
                    let path =
                        old.as_ref().map(|old| old.file.path.clone()).or_else(|| baseline.old_path(&schema.file.path));
                    (path.unwrap_or_default(), schema.provider)
                });
                for (history, versions) in histories.iter_mut().zip(earlier_versions(tree, tracked.collect())?) {
                    history.extend(versions.into_iter().rev().map(|(id, bundle)| Earlier::Commit { id, bundle }));
                }
            }
            for (history, counterpart) in histories.iter_mut().zip(counterparts) {
                history.extend(counterpart.map(|schema| Earlier::File { baseline, schema }));
            }
        }
        Ok(histories)
    }

    fn outcome(&self, schema: &SchemaFile, history: &[Earlier]) -> Result<Outcome> {
        let versions = self.judge.options.level.baselines(history).iter().map(|earlier| match earlier {
            Earlier::File { baseline, schema } => {
                Ok(Version { label: baseline.label.clone(), bundle: baseline.side.tree.bundle(schema)? })
            }
            Earlier::Commit { id, bundle } => Ok(Version { label: format!("git:{id:.12}"), bundle: bundle.clone() }),
        });
        let versions = versions.collect::<Result<Vec<_>>>()?;
        let moved_to = |name: &str, newly| self.homes(schema, name, newly);
        let mut outcome = self.judge.outcome(schema, &self.new.tree.bundle(schema)?, &versions, &moved_to);
        if outcome.against.is_empty() {
            outcome.against = self.baselines.iter().map(|baseline| baseline.label.clone()).collect();
        }
        if let Some(Earlier::File { baseline, schema: old }) = history.last()
            && baseline.twin(&schema.file.path).is_none()
            && old.file.path != schema.file.path
        {
            outcome.moved_from = Some(old.file.name.clone());
        }
        Ok(outcome)
    }

    /// The other files that declare a name. `newly` leaves out copies that the latest version had too.
    fn homes(&self, from: &SchemaFile, name: &str, newly: bool) -> Vec<Arc<dyn Schema>> {
        let (tree, latest, provider) = (&self.new.tree, self.latest(), from.provider);
        if latest.is_one_file {
            return Vec::new();
        }
        let had_it = |file| SchemaFile { file, provider }.document().is_ok_and(|document| document.exports(name));
        let in_scope = tree.declaring(name, provider).filter(|file| latest.old_path(&file.path).is_some());
        let homes = in_scope.filter(|file| !(newly && latest.twin(&file.path).is_some_and(had_it)));
        homes
            .filter_map(|file| tree.bundle(&SchemaFile { file: Arc::clone(file), provider }).ok()?.link().schema)
            .collect()
    }

    fn removal(&self, old: &SchemaFile) -> Result<Outcome> {
        let latest = self.latest();
        let version = Version { label: latest.label.clone(), bundle: latest.side.tree.bundle(old)? };
        Ok(self.judge.removal(old, &version, &|name, newly| self.homes(old, name, newly)))
    }
}
