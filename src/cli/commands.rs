//! Each command: call its use case, pick the reporter, and say whether the answer is no.

use super::Reply;
use super::args::{self, Cli, Command, Output};
use super::store_commands::Session;
use crate::app::compare::{self, Options};
use crate::app::{self, Inputs, Outcome, SourceSpec, Status, inspect};
use crate::format::{Form, Provider, Settings};
use crate::model::Rule;
use crate::model::words::nearest;
use crate::policy::Gate;
use crate::report::{Look, catalogue, human, json, printable};
use anyhow::Result;
use std::path::Path;

pub fn run(cli: Cli, settings: Settings, look: Look) -> Result<Reply> {
    let inputs = Inputs { format: cli.common.format, import_paths: cli.common.import_paths };
    let as_json = cli.common.output == Output::Json;
    let reply = |stdout, failed| Ok(Reply::new(stdout, failed));
    let session =
        Session { inputs: inputs.clone(), location: &cli.location, settings: settings.clone(), as_json, look };
    let shelf_for = |sources: &[SourceSpec]| {
        let is_needed = sources.iter().any(|source| matches!(source, SourceSpec::Registry(_)));
        is_needed.then(|| session.shelf()).transpose()
    };
    match cli.command {
        Command::Check { paths, mut against, compat: level, gate } => {
            if against.is_empty() {
                against.push(if cli.location.registry.is_some() {
                    SourceSpec::Registry(None)
                } else {
                    SourceSpec::head()
                });
            }
            let (gate, shelf) = (gate.gate(), shelf_for(&against)?);
            let outcomes =
                compare::check(&inputs, &paths, &against, shelf.as_ref(), &Options { level, gate, settings })?;
            let label = |source: &SourceSpec| match (source, &shelf) {
                (SourceSpec::Registry(None), Some(shelf)) => format!("the registry {}", shelf.registry.label()),
                _ => source.label(),
            };
            let sources: Vec<String> = against.iter().map(label).collect();
            let report = if as_json { json::check(&outcomes)? } else { human::check(&outcomes, &sources, gate, look) };
            reply(report, fails(&outcomes, gate))
        }
        Command::Store(command) => session.run(command),
        Command::Sync(arguments) => session.sync(arguments),
        Command::Context(action) => session.context(action),
        Command::Validate { paths, deny_warnings } => {
            let gate = Gate { deny_warnings, ..Gate::default() };
            let outcomes = inspect::validate(&inputs, &paths)?;
            let report = if as_json { json::validation(&outcomes)? } else { human::validation(&outcomes, gate, look) };
            reply(report, fails(&outcomes, gate))
        }
        Command::Diff { old, new, exit_code } => {
            let sources = [old, new];
            let shelf = shelf_for(&sources)?;
            let outcomes = compare::diff(&inputs, sources, shelf.as_ref(), &settings)?;
            // An invalid file has no status.
            let failed = outcomes
                .iter()
                .any(|outcome| outcome.status.is_none_or(|status| exit_code && status != Status::Unchanged));
            reply(if as_json { json::diff(&outcomes)? } else { human::diff(&outcomes, look) }, failed)
        }
        Command::Hash { paths } => {
            let inspected = inspect::hash(&inputs, &paths)?;
            let failed = inspected.iter().any(|(_, digest)| digest.is_none());
            reply(if as_json { json::hashes(&inspected)? } else { human::hashes(&inspected, look) }, failed)
        }
        Command::Canonicalize { file, form } => canonicalize(&inputs, &file, form, as_json, look),
        Command::Explain { code } => explain(code.as_deref(), inputs.format, as_json, look),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "schemactl", &mut script);
            reply(String::from_utf8(script)?, false)
        }
    }
}

fn fails(outcomes: &[Outcome], gate: Gate) -> bool {
    outcomes.iter().flat_map(|outcome| &outcome.findings).any(|finding| gate.fails_on(finding))
}

/// Standard output holds the form and nothing else, so that it can be redirected to a file.
fn canonicalize(inputs: &Inputs, file: &Path, form: Form, as_json: bool, look: Look) -> Result<Reply> {
    let inspected = inspect::canonicalize(inputs, file, form)?;
    let mut reply = Reply::default();
    for (outcome, printed) in &inspected {
        match printed {
            Some(printed) => reply.stdout = format!("{}\n", printed.text).into_bytes(),
            None if as_json => {}
            None => reply.stderr = human::faults([outcome], Look { colour: false, ..look }),
        }
        reply.failed = printed.is_none();
        if printed.as_ref().is_some_and(|printed| printed.layout_changed) && !look.quiet {
            reply.stderr = "note: sorting changed the layout, so do not read or write data with this form; \
                            `--form normalized` keeps the order\n"
                .into();
        }
    }
    if as_json {
        reply.stdout = json::forms(&inspected, form.name())?.into_bytes();
    }
    Ok(reply)
}

fn explain(code: Option<&str>, only: Option<&dyn Provider>, as_json: bool, look: Look) -> Result<Reply> {
    let mut rules: Vec<&Rule> = only.map_or_else(|| app::catalogue().collect(), Provider::rules);
    let mut reply = Reply::default();
    if let Some(code) = code {
        let similar = nearest(code, rules.iter().map(|rule| rule.code));
        let is_meant = |rule: &&Rule| {
            [rule.code, rule.code.split_once('/').map_or("", |(_, name)| name)]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(code))
        };
        rules.retain(is_meant);
        if rules.is_empty() {
            let hint = similar
                .map_or("`schemactl explain` lists them all".into(), |similar| format!("did you mean `{similar}`?"));
            reply.stderr = format!("error: no finding has the code `{}`; {hint}\n", printable(code));
            reply.failed = true;
        }
    }
    let text = match code {
        _ if as_json => json::rules(&rules)?,
        Some(_) => rules.iter().map(|rule| catalogue::entry(rule, look)).collect::<Vec<_>>().join("\n"),
        None => catalogue::table(&rules),
    };
    Ok(Reply { stdout: text.into_bytes(), ..reply })
}
