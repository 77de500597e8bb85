//! The registry commands: call the use case, and pick the reporter.

use super::Reply;
use super::store_args::{Location, Push, RuleAction, StoreCommand};
use crate::app::Inputs;
use crate::app::store::manage::{Filter, StateChange};
use crate::app::store::push::{Action, Options, Pushed};
use crate::app::store::{Shelf, lookup, pull, push};
use crate::format::Settings;
use crate::model::subject::{Scope, Selector};
use crate::model::words::{count, some_of};
use crate::policy::{Gate, RuleName};
use crate::registry::{self, Place, RulePlace, Version, no};
use crate::report::store::{self as report, Row, state_warnings};
use crate::report::{Look, printable};
use anyhow::{Result, ensure};
use std::io::IsTerminal;

pub struct Session<'a> {
    pub inputs: Inputs,
    pub location: &'a Location,
    pub settings: Settings,
    pub as_json: bool,
    pub look: Look,
}

impl Session<'_> {
    pub fn shelf(&self) -> Result<Shelf> {
        self.shelf_at(&registry::locate(self.location.registry.as_deref(), None)?)
    }

    pub fn shelf_at(&self, place: &Place) -> Result<Shelf> {
        Ok(Shelf::new(
            place.open(self.look.verbose)?,
            self.location.scope(place.context.as_ref().map(|(_, context)| context)),
        ))
    }

    pub fn run(&self, command: StoreCommand) -> Result<Reply> {
        // Before the store is open, so that nobody waits for the answer.
        if let StoreCommand::Delete { selector, permanent: true, yes: false } = &command {
            confirm(selector)?;
        }
        let shelf = self.shelf()?;
        match command {
            StoreCommand::Push(arguments) => self.push(&shelf, arguments),
            StoreCommand::Get { selector, id } => {
                let (version, content) = selector.map_or_else(
                    || shelf.get_by_id(id.unwrap_or_default()),
                    |selector| shelf.get(&selector).map(|(version, content)| (Some(version), content)),
                )?;
                let stdout = if self.as_json {
                    report::content(version.as_ref(), &content)?.into_bytes()
                } else {
                    content.bytes
                };
                Ok(Reply { stdout, stderr: warnings(&version), is_verbatim: true, ..Reply::default() })
            }
            StoreCommand::Pull { selectors, to, force } => {
                let pulled = pull::pull(&shelf, &selectors, &to, force)?;
                Ok(Reply { stderr: warnings(pulled.iter().map(|pulled| &pulled.version)), ..self.done(&pulled)? })
            }
            StoreCommand::List { subject: Some(subject), deleted, .. } => {
                self.listed(&shelf.versions(&subject, deleted)?, "versions")
            }
            StoreCommand::List { subject: None, labels, search, deleted } => {
                let format = self.inputs.format.map(|provider| provider.name());
                let filter =
                    Filter { labels: labels.into_iter().collect(), text: search, format, with_deleted: deleted };
                self.listed(&shelf.subjects(&filter)?, &format!("such subjects in {}", shelf.registry.label()))
            }
            StoreCommand::Log { subject, limit } => self.listed(&shelf.log(subject.as_deref(), limit)?, "changes"),
            StoreCommand::Lookup { file, canonical, subject } => {
                let found = lookup::lookup(&self.inputs, &file, &shelf, subject.as_deref(), canonical)?;
                let reply = Reply::new(report::lookup(&found, self.as_json, self.look)?, found.matches.is_empty());
                Ok(Reply { stderr: warnings(found.matches.iter().map(|(version, _)| version)), ..reply })
            }
            StoreCommand::State { selector, state, gate } => {
                match shelf.set_state(&selector, state, gate.gate(), &self.settings)? {
                    StateChange::Set(version) => self.done(&[*version]),
                    StateChange::Published(pushed) => self.pushed(&shelf, &[*pushed], false, gate.gate()),
                }
            }
            StoreCommand::Delete { selector, permanent, .. } => self.done(&shelf.delete(&selector, permanent)?),
            StoreCommand::Restore { selector } => self.done(&shelf.restore(&selector)?),
            StoreCommand::Gc { dry_run } => {
                let orphans = shelf.collect_garbage(dry_run)?;
                let mut reply = self.done(&orphans)?;
                if !self.as_json && !self.look.quiet {
                    reply.stdout.extend(
                        format!(
                            "{} {}\n",
                            count(orphans.len(), "unused text"),
                            if dry_run { "would be dropped" } else { "dropped" }
                        )
                        .bytes(),
                    );
                }
                Ok(reply)
            }
            StoreCommand::Rule { action, subject } => self.rule(&shelf, action, subject),
        }
    }

    /// The report of a change, which `-q` silences.
    pub fn done<R: Row>(&self, rows: &[R]) -> Result<Reply> {
        Ok(Reply::new(
            if self.look.quiet && !self.as_json { String::new() } else { report::rows(rows, self.as_json)? },
            false,
        ))
    }

    pub fn listed<R: Row>(&self, rows: &[R], what: &str) -> Result<Reply> {
        let is_blank = rows.is_empty() && !self.as_json && !self.look.quiet;
        let stderr = if is_blank { format!("there are no {}\n", printable(what)) } else { String::new() };
        Ok(Reply { stderr, ..Reply::new(report::rows(rows, self.as_json)?, false) })
    }

    fn push(&self, shelf: &Shelf, arguments: Push) -> Result<Reply> {
        let Push { paths, subject, topic, key, draft, dry_run, description, labels, gate } = arguments;
        let subject = subject.or(topic.map(|topic| shelf.topic_subject(&topic, key)));
        let labels = labels.into_iter().collect();
        let options = Options {
            subject,
            draft,
            dry_run,
            is_forecast: false,
            description,
            labels,
            gate: gate.gate(),
            settings: self.settings.clone(),
        };
        let push::Report { results, left, failure } = push::push(&self.inputs, &paths, shelf, &options)?;
        let mut reply = self.pushed(shelf, &results, dry_run, options.gate)?;
        for file in left {
            reply.stderr += &warning(&format!(
                "{file} keeps its earlier references, since it has other edits or another subject; push it too"
            ));
        }
        let created = results.iter().filter(|result| result.action == Action::Created).map(|result| &result.subject);
        let so_far = Some(some_of(created)).filter(|names| !names.is_empty()).unwrap_or("nothing".into());
        let failure = failure
            .map(|error| error.context(format!("the push stopped after it registered {so_far}, and can be run again")));
        Ok(Reply { failure, ..reply })
    }

    fn pushed(&self, shelf: &Shelf, pushed: &[Pushed], dry_run: bool, gate: Gate) -> Result<Reply> {
        let text = if self.as_json {
            report::rows(pushed, true)?
        } else {
            report::push(pushed, shelf.registry.label(), dry_run, gate, self.look)?
        };
        let reused = pushed
            .iter()
            .filter_map(|result| Some((format!("{}@{}", result.subject, result.version.as_ref()?), result.state?)));
        Ok(Reply {
            stderr: state_warnings(reused),
            ..Reply::new(text, pushed.iter().any(|result| result.action == Action::Refused))
        })
    }

    fn rule(&self, shelf: &Shelf, action: RuleAction, subject: Option<String>) -> Result<Reply> {
        let Location { cluster, tenant, group, .. } = self.location;
        // Pulsar's nearest thing to a global rule is its namespace's.
        let has_global = shelf
            .registry
            .capabilities()
            .rules
            .is_none_or(|rules| rules.keeps(&RulePlace::Global, RuleName::Compatibility));
        let is_group = group.is_some() || shelf.scope.group != Scope::DEFAULT || !has_global;
        let place = match (subject, is_group) {
            (Some(name), _) => RulePlace::Subject(shelf.scope.subject(name)),
            (None, true) => RulePlace::Group(shelf.scope.clone()),
            (None, false) => {
                ensure!(
                    cluster.is_none() && tenant.is_none(),
                    "global rules are for the whole registry; add --group or --subject"
                );
                RulePlace::Global
            }
        };
        match action {
            RuleAction::Get { rule } => self.listed(&shelf.rule(&place, rule, None)?, "rules"),
            RuleAction::Set { rule, value } => self.done(&shelf.rule(&place, Some(rule), Some(Some(&value)))?),
            RuleAction::Unset { rule } => self.done(&shelf.rule(&place, Some(rule), Some(None))?),
        }
    }
}

pub fn warning(text: &str) -> String {
    format!("warning: {}\n", printable(text))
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
    ensure!(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()), no("nothing was deleted"));
    Ok(())
}
