//! The registry commands: call the use case, and pick the reporter.

use super::Reply;
use super::session::{Session, stopped, warning};
use super::store_args::{Push, RegistryFlags, RuleAction, StoreCommand};
use crate::app::project::RunSettings;
use crate::app::registry::manage::{Filter, StateChange};
use crate::app::registry::project_files::{ProjectFile, ProjectFiles};
use crate::app::registry::push::{Action, Options, Pushed};
use crate::app::registry::{Open, RegistryClient, lookup, pull, push};
use crate::model::HashSet;
use crate::model::subject::{Id, Scope, Selector, State};
use crate::model::words::{count, some_of};
use crate::policy::{Gate, RuleName};
use crate::registry::{RulePlace, Version, refused};
use crate::report::store::{self as report, state_warnings};
use crate::report::{printable, rows};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

impl Session {
    pub fn store(&self, command: StoreCommand) -> Result<Reply> {
        // Before the store is open, so that nobody waits for the answer.
        if let StoreCommand::Delete { selector, permanent: true, yes: false } = &command {
            confirm(selector)?;
        }
        match command {
            StoreCommand::Push(arguments) => self.push(&arguments),
            StoreCommand::Get { selector, id } => self.get(selector, id),
            StoreCommand::Pull { selectors, to, force } => self.pull(&selectors, &to, force),
            StoreCommand::List { subject: Some(subject), deleted, .. } => {
                self.listed(&self.client()?.versions(&subject, deleted)?, "versions")
            }
            StoreCommand::List { subject: None, labels, search, deleted } => {
                let client = self.client()?;
                let format = self.inputs.format.map(|provider| provider.name());
                let filter =
                    Filter { labels: labels.into_iter().collect(), text: search, format, with_deleted: deleted };
                self.listed(&client.subjects(&filter)?, &format!("such subjects in {}", client.registry.label()))
            }
            StoreCommand::Log { subject, limit } => {
                self.listed(&self.client()?.log(subject.as_deref(), limit)?, "changes")
            }
            StoreCommand::Lookup { file, canonical, subject } => self.lookup(&file, subject.as_deref(), canonical),
            StoreCommand::State { selector, state, gate, .. } => self.set_state(&selector, state, gate.gate()),
            StoreCommand::Delete { selector, permanent, .. } => {
                self.done(&self.client()?.delete(&selector, permanent)?)
            }
            StoreCommand::Restore { selector } => {
                let client = self.client()?;
                self.revived(&client, &client.restore(&selector)?, Gate::default())
            }
            StoreCommand::Gc { dry_run } => self.collect_garbage(dry_run),
            StoreCommand::Rule { action, subject } => self.rule(&self.client()?, action, subject),
        }
    }

    fn get(&self, selector: Option<Selector>, id: Option<Id>) -> Result<Reply> {
        let client = self.client()?;
        let (version, content) = match selector {
            Some(selector) => client.get(&selector).map(|(version, content)| (Some(version), content))?,
            None => client.get_by_id(id.unwrap_or_default())?,
        };
        let stdout =
            if self.as_json { report::content(version.as_ref(), &content)?.into_bytes() } else { content.bytes };
        Ok(Reply { stdout, stderr: warnings(&version), is_verbatim: !self.as_json, ..Reply::default() })
    }

    fn pull(&self, selectors: &[Selector], to: &Path, force: bool) -> Result<Reply> {
        let pulled = pull::pull(&self.client()?, selectors, to, force)?;
        let mut stderr = warnings(pulled.iter().map(|pulled| &pulled.version));
        // One version may be written to several files.
        let contracts: BTreeSet<_> = pulled
            .iter()
            .filter_map(|pulled| Some((pulled.version.label(), pulled.contract_parts.as_ref()?)))
            .collect();
        for (label, parts) in contracts {
            stderr += &warning(&format!(
                "{label} has a data contract ({parts}), which its file lacks; a push to another registry loses it"
            ));
        }
        Ok(Reply { stderr, ..self.done(&pulled)? })
    }

    fn lookup(&self, file: &Path, subject: Option<&str>, by_canonical: bool) -> Result<Reply> {
        let found = self
            .by_zone(Some(file), |inputs, zone| {
                Ok(vec![lookup::lookup(inputs, file, self.shelf_for_files(zone)?, subject, by_canonical)?])
            })?
            .remove(0);
        let reply = Reply::new(report::lookup(&found, self.as_json, self.look)?, found.matches.is_empty());
        Ok(Reply { stderr: warnings(found.matches.iter().map(|(version, _)| version)), ..reply })
    }

    fn set_state(&self, selector: &Selector, state: State, gate: Gate) -> Result<Reply> {
        let client = self.client()?;
        match client.set_state(selector, state, gate, |format| self.project_files(&client, format))? {
            StateChange::Set(version) if version.previous_state == Some(State::Disabled) => {
                self.revived(&client, &[*version], gate)
            }
            StateChange::Set(version) => self.done(&[*version]),
            StateChange::Published(pushed) => {
                let mut reply = self.pushed(client.registry.label(), std::slice::from_ref(&*pushed), false, gate)?;
                if pushed.action == Action::Created {
                    let left = client.left_behind(&[&client.scope.subject(&pushed.subject)], HashSet::default());
                    reply.stderr.extend(left.iter().map(|left| warning(&left.warning)));
                }
                Ok(reply)
            }
        }
    }

    fn project_files(&self, client: &RegistryClient, format: &str) -> Result<ProjectFiles<'_>> {
        let zones = self.by_zone(None, |inputs, _| Ok(vec![ProjectFile::all(inputs, client, format)?]))?;
        Ok(ProjectFiles { projects: &self.inputs.projects, files: zones.into_iter().flatten().collect() })
    }

    fn revived(&self, client: &RegistryClient, versions: &[Version], gate: Gate) -> Result<Reply> {
        let broken = client.revival_warning(versions, gate, |format| self.project_files(client, format));
        let stderr = broken.as_deref().map(warning).unwrap_or_default();
        Ok(Reply { stderr, ..self.done(versions)? })
    }

    fn collect_garbage(&self, dry_run: bool) -> Result<Reply> {
        let orphans = self.client()?.collect_garbage(dry_run)?;
        let mut reply = self.done(&orphans)?;
        if !self.as_json && !self.look.quiet {
            let fate = if dry_run { "would be dropped" } else { "dropped" };
            reply.stdout.extend(format!("{} {fate}\n", count(orphans.len(), "unused text")).bytes());
        }
        Ok(reply)
    }

    /// For a command on files, which may name their own cluster and tenant.
    pub fn shelf_for_files(&self, zone: &RunSettings) -> Result<RegistryClient> {
        let RegistryFlags { cluster, tenant, .. } = &self.registry_flags;
        Ok(self.shelf_in(zone)?.with_open(Open { cluster: cluster.is_none(), tenant: tenant.is_none() }))
    }

    fn push(&self, arguments: &Push) -> Result<Reply> {
        let (mut labels, mut left, mut failure, mut is_rehearsed) = (Vec::new(), Vec::new(), None, false);
        let results = loop {
            let mut is_rehearsal = false;
            let mut results = self.by_zone(arguments.paths.first().map(PathBuf::as_path), |inputs, zone| {
                if failure.is_some() {
                    return Ok(Vec::new());
                }
                let client = self.shelf_for_files(zone)?;
                let options = Options {
                    subject: arguments.naming.name_in(&client),
                    has_topic: arguments.naming.topic.is_some(),
                    draft: arguments.draft,
                    dry_run: arguments.dry_run,
                    is_forecast: false,
                    description: arguments.description.clone(),
                    labels: arguments.labels.iter().cloned().collect(),
                    gate: arguments.gate.gate(),
                    is_rehearsed,
                    is_alone: false,
                };
                let report = push::push(inputs, &arguments.paths, &client, &options)?;
                labels.extend(
                    Some(client.registry.label().to_owned())
                        .filter(|label| !report.results.is_empty() && !labels.contains(label)),
                );
                left.extend(report.left.into_iter().filter(|_| !report.is_rehearsal));
                (failure, is_rehearsal) = (report.failure, is_rehearsal || report.is_rehearsal);
                Ok(report.results)
            })?;
            let is_refused = results.iter().any(|result| result.action == Action::Refused);
            if is_refused && (is_rehearsal || arguments.dry_run) {
                results
                    .iter_mut()
                    .filter(|result| result.action == Action::Created)
                    .for_each(|result| result.refuse(true));
            }
            if is_refused || !is_rehearsal {
                break results;
            }
            is_rehearsed = true;
        };
        let mut reply = self.pushed(&labels.join(" and "), &results, arguments.dry_run, arguments.gate.gate())?;
        reply.stderr.extend(results.iter().filter_map(|result| result.warning.as_deref().map(warning)));
        // A dependant in another zone was no part of its reference's run, but may have had its own.
        let is_pushed =
            |name: &str| results.iter().any(|result| result.subject == name && result.action == Action::Created);
        left.retain(|left| left.subject.as_ref().is_none_or(|subject| !is_pushed(&subject.name)));
        reply.stderr.extend(left.iter().map(|left| warning(&left.warning)));
        let created = results.iter().filter(|result| result.action == Action::Created).map(|result| &result.subject);
        let so_far = Some(some_of(created)).filter(|names| !names.is_empty()).unwrap_or("nothing".into());
        let failure = failure.map(|error| stopped(&format!("the push stopped after it registered {so_far}"), error));
        Ok(Reply { failure, ..reply })
    }

    fn pushed(&self, registry: &str, pushed: &[Pushed], dry_run: bool, gate: Gate) -> Result<Reply> {
        let text = if self.as_json {
            rows::rows(pushed, true)?
        } else {
            crate::report::push::human(pushed, registry, dry_run, gate, self.look)?
        };
        let reused = pushed
            .iter()
            .filter_map(|result| Some((format!("{}@{}", result.subject, result.version.as_ref()?), result.state?)));
        Ok(Reply {
            stderr: state_warnings(reused),
            ..Reply::new(text, pushed.iter().any(|result| result.action == Action::Refused))
        })
    }

    fn rule(&self, client: &RegistryClient, action: RuleAction, subject: Option<String>) -> Result<Reply> {
        let RegistryFlags { cluster, tenant, group, .. } = &self.registry_flags;
        // Pulsar's nearest thing to a global rule is its namespace's.
        let has_global = client
            .registry
            .capabilities()
            .rules
            .is_none_or(|rules| rules.keeps(&RulePlace::Global, RuleName::Compatibility));
        let is_group = group.is_some() || client.scope.group != Scope::DEFAULT || !has_global;
        let place = match (subject, is_group) {
            (Some(name), _) => RulePlace::Subject(client.scope.subject(name)),
            (None, true) => RulePlace::Group(client.scope.clone()),
            (None, false) => {
                ensure!(
                    cluster.is_none() && tenant.is_none(),
                    "global rules are for the whole registry; add --group or --subject"
                );
                RulePlace::Global
            }
        };
        match action {
            RuleAction::Get { rule } => self.listed(&client.rule(&place, rule, None)?, "rules"),
            RuleAction::Set { rule, value } => self.done(&client.rule(&place, Some(rule), Some(Some(&value)))?),
            RuleAction::Unset { rule } => self.done(&client.rule(&place, Some(rule), Some(None))?),
        }
    }
}

fn warnings<'a>(versions: impl IntoIterator<Item = &'a Version>) -> String {
    state_warnings(versions.into_iter().map(|version| (version.label(), version.state)))
}

fn confirm(selector: &Selector) -> Result<()> {
    ensure!(
        std::io::stdin().is_terminal(),
        "--permanent cannot be undone, and there is no terminal to ask on; add --yes"
    );
    eprint!("Delete {} for good? This cannot be undone. [y/N] ", printable(&selector.to_string()));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    ensure!(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()), refused("nothing was deleted"));
    Ok(())
}
