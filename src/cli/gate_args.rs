//! What can be typed for `check` and `validate`.

use super::args::{Output, source_parser};
use crate::app::SourceSpec;
use crate::model::subject::checked_name;
use crate::policy::{Gate, Level};
use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub files: Files,
    /// The earlier version; several are a history, oldest first
    /// [default: with --registry, registry; else the project's; else git:HEAD]
    #[arg(long, value_name = "SOURCE", value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
    pub against: Vec<SourceSpec>,
    /// Take each git revision at its merge base with HEAD, as git:REV... does
    #[arg(long)]
    pub merge_base: bool,
    /// Who must be able to read whom; backward is new readers, old data
    /// [default: the project's and the registry's, else backward]
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub compat: Option<Level>,
    #[command(flatten)]
    pub naming: SubjectFlags,
    #[command(flatten)]
    pub gate: GateFlags,
}

#[derive(Args)]
pub struct Files {
    /// Files or folders, or - for standard input [default: the project]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Judge what git has staged, with its dependants, and pass over files that are no schemas; for hooks
    #[arg(long)]
    pub staged: bool,
    /// Waive the findings with this code; may be repeated
    #[arg(long, value_name = "CODE")]
    pub allow: Vec<String>,
    /// Also write a report to a file, as in sarif=schemas.sarif; may be repeated
    #[arg(long = "report", value_name = "FORM=FILE", value_parser = report)]
    pub reports: Vec<(Output, PathBuf)>,
}

fn report(typed: &str) -> Result<(Output, PathBuf)> {
    let (form, file) = typed
        .split_once('=')
        .filter(|(_, file)| !file.is_empty())
        .context("write FORM=FILE, as in junit=report.xml")?;
    Ok((Output::from_str(form, true).map_err(|_| anyhow!("`{form}` is none of the forms of --output"))?, file.into()))
}

#[derive(Args)]
pub struct SubjectFlags {
    /// The subject, for one file [default: as the project names it; else its type's name, import path or file name]
    #[arg(long, value_name = "NAME", value_parser = checked_name)]
    pub subject: Option<String>,
    /// Use the subject TOPIC-value; on Pulsar and RocketMQ, TOPIC
    #[arg(long, conflicts_with = "subject", value_parser = checked_name)]
    pub topic: Option<String>,
    /// With --topic, use TOPIC-key
    #[arg(long, requires = "topic")]
    pub key: bool,
}

impl SubjectFlags {
    pub fn is_given(&self) -> bool {
        self.subject.is_some() || self.topic.is_some()
    }

    pub fn name_in(&self, client: &crate::app::registry::RegistryClient) -> Option<String> {
        self.subject.clone().or(self.topic.as_ref().map(|topic| client.topic_subject(topic, self.key)))
    }
}

#[derive(Args)]
pub struct GateFlags {
    /// What to do when compatibility can be neither proved nor refuted
    #[arg(long, value_name = "ACTION", default_value = "fail")]
    undecided: Undecided,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl GateFlags {
    pub fn gate(&self) -> Gate {
        Gate { deny_warnings: self.deny_warnings, undecided_warns: self.undecided == Undecided::Warn }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Undecided {
    Fail,
    Warn,
}
