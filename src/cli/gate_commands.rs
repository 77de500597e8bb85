//! `check` and `validate`, and their reports.

use super::Reply;
use super::args::Output;
use super::gate_args::{Check, Files};
use super::session::Session;
use crate::app::compare::{self, Options};
use crate::app::{Assessment, SourceSpec, inspect};
use crate::format::rules::{BASELINE_UNUSED, NOTHING_CHANGED};
use crate::model::Finding;
use crate::model::subject::Selector;
use crate::policy::Gate;
use crate::report::{CheckReport, OutputStyle, ci, human, json};
use crate::workspace::PathDisplay;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

impl Session {
    pub fn check(&self, arguments: Check, output: Output) -> Result<Reply> {
        let Check { files, against: typed, merge_base, compat: level, naming, gate } = arguments;
        let gate = gate.gate();
        let (mut sources, mut compared, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
        let (mut findings, mut is_unchanged_head) = (Vec::new(), true);
        let outcomes = self.by_zone(files.paths.first().map(PathBuf::as_path), |inputs, zone| {
            let mut against = match &zone.against {
                _ if !typed.is_empty() => typed.clone(),
                _ if self.registry_flags.registry.is_some() || naming.is_given() => vec![SourceSpec::Registry(None)],
                Some(projects) => projects.clone(),
                None if merge_base => vec![SourceSpec::Git { revision: "...".into(), path: None }],
                None => vec![SourceSpec::head()],
            };
            let client = against
                .iter()
                .any(|source| matches!(source, SourceSpec::Registry(_)))
                .then(|| self.shelf_for_files(zone))
                .transpose()?;
            ensure!(
                !naming.is_given() || against.contains(&SourceSpec::Registry(None)),
                "--subject and --topic are for --against registry"
            );
            let subject = client.as_ref().and_then(|client| naming.name_in(client));
            for source in &mut against {
                match source {
                    // HEAD's merge base with itself would be no baseline.
                    SourceSpec::Git { revision, .. } if merge_base && revision == "HEAD" => *revision = "...".into(),
                    SourceSpec::Git { revision, .. } if merge_base && !revision.contains("...") => {
                        revision.push_str("...")
                    }
                    SourceSpec::Registry(own @ None) => {
                        *own = subject.clone().map(|subject| Selector { subject, version: None })
                    }
                    _ => {}
                }
            }
            let checked = compare::check(inputs, &files.paths, &against, client.as_ref(), &Options { level, gate })?;
            is_unchanged_head &= checked.is_unchanged_head || checked.outcomes.is_empty();
            for (position, source) in against.iter().enumerate().filter(|_| !checked.outcomes.is_empty()) {
                let label = match (source, &client) {
                    (SourceSpec::Registry(None), Some(client)) => format!("the registry {}", client.registry.label()),
                    _ => source.label(),
                };
                let lists = [
                    (&mut sources, true),
                    (&mut compared, checked.is_compared[position]),
                    (&mut passed_over, checked.is_passed_over[position]),
                ];
                for (list, _) in lists.into_iter().filter(|(list, belongs)| *belongs && !list.contains(&label)) {
                    list.push(label.clone());
                }
            }
            findings = checked.findings;
            Ok(checked.outcomes)
        })?;
        for label in passed_over.iter().filter(|label| !compared.contains(label)) {
            findings.push(Finding::new(
                &BASELINE_UNUSED,
                format!("nothing was compared with {label}, since a later baseline has the same schemas"),
            ));
        }
        if is_unchanged_head && !compared.is_empty() {
            let message = "nothing changed since HEAD, so each schema was compared with itself";
            findings.push(Finding::new(&NOTHING_CHANGED, message));
        }
        let sources = if compared.is_empty() { sources } else { compared };
        self.judged((outcomes, findings), Some(sources), gate, &files, output)
    }

    pub fn validate(&self, files: &Files, gate: Gate, output: Output) -> Result<Reply> {
        let mut findings = Vec::new();
        let outcomes = self.by_zone(files.paths.first().map(PathBuf::as_path), |inputs, _| {
            let outcomes;
            (outcomes, findings) = inspect::validate(inputs, &files.paths)?;
            Ok(outcomes)
        })?;
        self.judged((outcomes, findings), None, gate, files, output)
    }

    fn judged(
        &self,
        (outcomes, mut findings): (Vec<Assessment>, Vec<Finding>),
        sources: Option<Vec<String>>,
        gate: Gate,
        files: &Files,
        output: Output,
    ) -> Result<Reply> {
        let checked = (sources.is_some() && !files.staged).then_some(&files.paths[..]);
        findings.extend(self.inputs.projects.unstaged_edits());
        let judged = CheckReport {
            waivers: self.inputs.projects.stale_waivers(&outcomes, checked),
            findings,
            outcomes,
            sources,
            gate,
        };
        let write = |(form, file): &(Output, PathBuf)| {
            let text = render(&judged, *form, OutputStyle { colour: false, ..self.look })?;
            let written = file
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| crate::atomic_file::write(file, text.as_bytes()));
            written.with_context(|| format!("cannot write the report {}", file.display()))
        };
        Ok(Reply {
            failure: files.reports.iter().try_for_each(write).err(),
            ..Reply::new(render(&judged, output, self.look)?, judged.fails())
        })
    }
}

fn render(judged: &CheckReport, form: Output, look: OutputStyle) -> Result<String> {
    Ok(match form {
        Output::Human => human::judged(judged, look),
        Output::Json => json::judged(judged)?,
        Output::Github => ci::github::report(judged, &PathDisplay::new()?),
        Output::Gitlab => ci::gitlab::report(judged, &PathDisplay::new()?),
        Output::Sarif => ci::sarif::report(judged, &PathDisplay::new()?),
        Output::Junit => ci::junit::report(judged, &PathDisplay::new()?)?,
        Output::Markdown => ci::markdown::report(judged, &PathDisplay::new()?),
    })
}
