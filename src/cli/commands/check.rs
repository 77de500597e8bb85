//! `check` and `validate`, and their reports.

use crate::app::check::check;
use crate::app::check::request::{CheckRequest, Revisions};
use crate::app::inspect;
use crate::app::invocation::{FileOrigin, Flags, Invocation};
use crate::app::run_report::RunReport;
use crate::cli::flags::{GateFlags, Output, SubjectFlags, source_parser};
use crate::cli::reply::Reply;
use crate::cli::session::Session;
use crate::model::SourceSpec;
use crate::policy::{Gate, Level, OnWarning};
use crate::report::{OutputStyle, ci, human, json};
use crate::workspace::PathDisplay;
use crate::workspace::git::HistoryBounds;
use anyhow::{Context, Result, anyhow};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    files: FileArgs,
    /// The earlier version; several are a history, oldest first
    /// [default: with --registry, registry; else the project's; else git:HEAD]
    #[arg(long, value_name = "SOURCE", value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
    against: Vec<SourceSpec>,
    /// Take each git revision at its merge base with HEAD, as git:REV... does
    #[arg(long)]
    merge_base: bool,
    /// Who must be able to read whom; backward is new readers, old data
    /// [default: the project's and the registry's, else backward]
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    compat: Option<Level>,
    /// The oldest revision that a transitive level goes back to
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Have a transitive level compare with the git tags that match, as in 'v*', and not with every commit; may be repeated
    #[arg(long, value_name = "PATTERN")]
    tags: Option<Vec<String>>,
    #[command(flatten)]
    naming: SubjectFlags,
    #[command(flatten)]
    gate: GateFlags,
}

impl CheckArgs {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        let invocation =
            Invocation::new(Flags { level: self.compat, gate: self.gate.gate(), ..self.files.flags(session) })?;
        let request = CheckRequest {
            paths: self.files.paths.clone(),
            against: self.against.clone(),
            revisions: if self.merge_base { Revisions::AtMergeBase } else { Revisions::AsNamed },
            history: HistoryBounds { since: self.since.clone(), tags: self.tags.clone() },
            subject: self.naming.choice(),
        };
        let report = check(&invocation, &request)?;
        let reply = self.files.report(&report, session);
        crate::parallel::drop_in_background(report);
        reply
    }
}

#[derive(Args)]
pub struct ValidateArgs {
    #[command(flatten)]
    files: FileArgs,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl ValidateArgs {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        let on_warning = if self.deny_warnings { OnWarning::Fail } else { OnWarning::Pass };
        let invocation =
            Invocation::new(Flags { gate: Gate { on_warning, ..Gate::default() }, ..self.files.flags(session) })?;
        self.files.report(&inspect::validate(&invocation, &self.files.paths)?, session)
    }
}

#[derive(Args)]
struct FileArgs {
    /// Files or folders, or - for standard input [default: the project]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge what git has staged, with its dependants, and pass over files that are no schemas; for hooks
    #[arg(long)]
    staged: bool,
    /// Waive the findings with this code; may be repeated
    #[arg(long, value_name = "CODE")]
    allow: Vec<String>,
    /// Also write a report to a file, as in sarif=schemas.sarif; may be repeated
    #[arg(long = "report", value_name = "FORM=FILE", value_parser = parse_report)]
    reports: Vec<(Output, PathBuf)>,
}

fn parse_report(typed: &str) -> Result<(Output, PathBuf)> {
    let (form, file) = typed
        .split_once('=')
        .filter(|(_, file)| !file.is_empty())
        .context("write FORM=FILE, as in junit=report.xml")?;
    Ok((Output::from_str(form, true).map_err(|_| anyhow!("`{form}` is none of the forms of --output"))?, file.into()))
}

impl FileArgs {
    fn flags(&self, session: &Session) -> Flags {
        let file_origin =
            if self.staged { FileOrigin::Staged { near: self.paths.first().cloned() } } else { FileOrigin::Disk };
        Flags { file_origin, allowed_codes: self.allow.clone(), ..session.flags() }
    }

    /// Writes each `--report`, and returns the report for standard output. That is shown even if a file fails.
    fn report(&self, report: &RunReport, session: &Session) -> Result<Reply> {
        let plain = OutputStyle { colour: false, ..session.style };
        let written =
            self.reports.iter().try_for_each(|(form, file)| write_report(file, &render(report, *form, plain)?));
        let text = render(report, session.output, session.style)?;
        Ok(Reply { answer_is_no: report.fails(), failure: written.err(), ..Reply::new(text) })
    }
}

fn write_report(file: &Path, text: &str) -> Result<()> {
    let failure = || format!("cannot write the report {}", file.display());
    if let Some(folder) = file.parent() {
        std::fs::create_dir_all(folder).with_context(failure)?;
    }
    crate::atomic_file::write(file, text.as_bytes()).with_context(failure)
}

fn render(report: &RunReport, form: Output, style: OutputStyle) -> Result<String> {
    Ok(match form {
        Output::Human => human::run(report, style),
        Output::Json => json::run(report)?,
        Output::Github => ci::github::render(report, &PathDisplay::new()?),
        Output::Gitlab => ci::gitlab::render(report, &PathDisplay::new()?),
        Output::Sarif => ci::sarif::render(report, &PathDisplay::new()?),
        Output::Junit => ci::junit::render(report, &PathDisplay::new()?)?,
        Output::Markdown => ci::markdown::render(report, &PathDisplay::new()?),
    })
}

impl ValueEnum for Level {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).alias(self.name().replace('-', "_")))
    }
}
