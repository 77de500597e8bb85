//! Each command: call its use case, pick the reporter, and say whether the answer is no.

use super::Reply;
use super::args::{self, Cli, Command, Output};
use super::session::Session;
use super::store_args::StoreCommand;
use crate::app::project::{Projects, init};
use crate::app::{self, Inputs, SourceSpec, Status, compare, inspect};
use crate::format::{Form, FormatOptions, Provider, plugin};
use crate::model::Rule;
use crate::model::words::nearest;
use crate::policy::Gate;
use crate::report::{OutputStyle, catalogue, human, json, printable};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn run(Cli { command, common, registry_flags }: Cli, settings: FormatOptions, look: OutputStyle) -> Result<Reply> {
    let (files, allowed) = match &command {
        Command::Check(super::gate_args::Check { files, .. }) | Command::Validate { files, .. } => {
            (Some(files), &files.allow[..])
        }
        Command::Store(StoreCommand::Push(push)) => (None, &push.allow[..]),
        Command::Store(StoreCommand::State { allow, .. }) => (None, &allow[..]),
        _ => (None, &[][..]),
    };
    let as_json = common.output == Output::Json;
    let is_page = matches!((&command, common.output), (Command::Explain { .. }, Output::Markdown));
    ensure!(
        files.is_some() || is_page || as_json || common.output == Output::Human,
        "only `check` and `validate` have that --output; use human or json"
    );
    let mut projects = Projects::new(settings.clone(), allowed)?;
    if let Some(files) = files.filter(|files| files.staged) {
        projects = app::staged_projects(projects, &files.paths)?;
    }
    let inputs = Inputs {
        format: common.format,
        import_paths: common.import_paths,
        project_import_paths: Vec::new(),
        is_staged: files.is_some_and(|files| files.staged),
        projects: Arc::new(projects),
        zone: None,
    };
    let session = Session { inputs, registry_flags, settings, as_json, look };
    let reply = |stdout, failed| Ok(Reply::new(stdout, failed));
    let sound = |reply: Result<Reply>| plugin::ensure_none_failed().and(reply);
    match command {
        Command::Check(arguments) => session.check(arguments, common.output),
        Command::Validate { files, deny_warnings } => {
            session.validate(&files, Gate { deny_warnings, ..Gate::default() }, common.output)
        }
        Command::Store(command) => sound(session.store(command)),
        Command::Sync(arguments) => sound(session.sync(arguments)),
        Command::Message(action) => sound(session.message(*action)),
        Command::Table(arguments) => session.table(arguments),
        Command::Topic(action) => session.topic(action),
        Command::Serve(arguments) => session.serve(arguments),
        Command::Context(action) => session.context(action),
        Command::Diff { old, new, exit_code } => diff(&session, [old, new], exit_code),
        Command::Hash { paths } => {
            let inspected =
                session.by_zone(paths.first().map(PathBuf::as_path), |inputs, _| inspect::hash(inputs, &paths))?;
            let failed = inspected.iter().any(|(_, digest)| digest.is_none());
            reply(if as_json { json::hashes(&inspected)? } else { human::hashes(&inspected, look) }, failed)
        }
        Command::Canonicalize { file, form } => canonicalize(&session, &file, form),
        Command::Explain { code } => explain(code.as_deref(), common.format, common.output, look),
        Command::Init { force } => {
            let started = init::init(&session.inputs, force)?;
            reply(
                if as_json {
                    json::started(&started)?
                } else if look.quiet {
                    String::new()
                } else {
                    human::started(&started)
                },
                false,
            )
        }
        Command::Man { to: Some(folder) } => {
            let written =
                std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(args::command(), &folder));
            written.with_context(|| format!("cannot write into {}", folder.display())).map(|()| Reply::default())
        }
        Command::Man { to: None } => {
            let mut page = Vec::new();
            clap_mangen::Man::new(args::command()).render(&mut page)?;
            reply(String::from_utf8(page)?, false)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "schemactl", &mut script);
            reply(String::from_utf8(script)?, false)
        }
    }
}

fn diff(session: &Session, sources: [SourceSpec; 2], exit_code: bool) -> Result<Reply> {
    let on_disk = sources.iter().rev().find_map(SourceSpec::path).map(PathBuf::as_path);
    let is_own = sources.contains(&SourceSpec::Registry(None));
    let outcomes = session.by_zone(on_disk, |inputs, zone| {
        let client = sources
            .iter()
            .any(|source| matches!(source, SourceSpec::Registry(_)))
            .then(|| if is_own { session.shelf_for_files(zone) } else { session.shelf_in(zone) })
            .transpose()?;
        compare::diff(inputs, sources.clone(), client.as_ref())
    })?;
    // An invalid file has no status.
    let failed =
        outcomes.iter().any(|outcome| outcome.status.is_none_or(|status| exit_code && status != Status::Unchanged));
    Ok(Reply::new(if session.as_json { json::diff(&outcomes)? } else { human::diff(&outcomes, session.look) }, failed))
}

/// Standard output holds the form and nothing else, so that it can be redirected to a file.
fn canonicalize(session: &Session, file: &Path, form: Form) -> Result<Reply> {
    let Session { as_json, look, .. } = *session;
    let inspected = session.by_zone(Some(file), |inputs, _| inspect::canonicalize(inputs, file, form))?;
    let mut reply = Reply { is_verbatim: !as_json, ..Reply::default() };
    for (outcome, printed) in &inspected {
        match printed {
            Some(printed) => reply.stdout = format!("{}\n", printed.text).into_bytes(),
            None if as_json => {}
            None => reply.stderr = human::faults([outcome], OutputStyle { colour: false, ..look }),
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

fn explain(code: Option<&str>, only: Option<&dyn Provider>, output: Output, look: OutputStyle) -> Result<Reply> {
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
        _ if output == Output::Json => json::rules(&rules)?,
        _ if output == Output::Markdown => catalogue::markdown(&rules),
        Some(_) => rules.iter().map(|rule| catalogue::entry(rule, look)).collect::<Vec<_>>().join("\n"),
        None => catalogue::table(&rules),
    };
    Ok(Reply { stdout: text.into_bytes(), ..reply })
}
