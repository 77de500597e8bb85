//! What can be typed.

use super::format_arg::format_parser;
use super::gate_args::{Check, Files};
use super::message_args::{MessageAction, Serve, TopicAction};
use super::remote_args::{ContextAction, Sync};
use super::store_args::{RegistryFlags, StoreCommand};
use super::table_command::TableArgs;
use crate::app::SourceSpec;
use crate::format::{Form, FormatOptions, PROVIDERS, Provider};
use crate::policy::Level;
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use std::path::PathBuf;

const EXIT_STATUSES: &str = "\
Exit status: 0 passed, 1 the answer is no, 2 could not run, 3 the registry failed.

Example:
  schemactl check --against git:main";

/// Tells whether a schema change breaks anyone, and shows the message that would break.
#[derive(Parser)]
#[command(name = "schemactl", version, after_help = EXIT_STATUSES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = "Common options")]
    pub common: Common,
    #[command(flatten)]
    pub registry_flags: RegistryFlags,
}

#[derive(Args)]
pub struct Common {
    /// The schema format [default: from each file's name and content]
    #[arg(long = "type", global = true, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true)]
    pub format: Option<&'static dyn Provider>,
    /// Another folder to look for referenced schemas in; may be repeated
    #[arg(short = 'I', long = "import-path", global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub import_paths: Vec<PathBuf>,
    /// The form of the report; those after json are for check and validate
    #[arg(short, long, global = true, value_name = "FORM", default_value = "human")]
    pub output: Output,
    /// When to use colour; `auto` honours NO_COLOR and pipes
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print only what fails the run
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Also print each file's verdict, examples in full, and requests
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

// Only the command that is typed has its arguments built.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Tell which changes break readers or writers of earlier versions
    #[command(after_help = "\
A SOURCE is a file, a folder, git:REV (the same paths at that revision), git:REV... (at its merge base with HEAD), \
git:REV:PATH, registry (each file's own subject) or registry:SUBJECT[@VERSION].

Examples:
  schemactl check --against git:main
  schemactl check schemas/ --against git:origin/main --compat full-transitive
  schemactl check order.avsc --against v1/order.avsc --against v2/order.avsc")]
    Check(Check),
    /// Find every error in schemas and their references
    #[command(after_help = "Examples:\n  schemactl validate\n  schemactl validate schemas/order.avsc --output json")]
    Validate {
        #[command(flatten)]
        files: Files,
        /// Fail on warnings too
        #[arg(long)]
        deny_warnings: bool,
    },
    /// List what changed in meaning, and the direction that each change breaks
    #[command(after_help = "\
OLD and NEW are each a file, a folder, git:REV, git:REV:PATH, registry or registry:SUBJECT[@VERSION].

Examples:
  schemactl diff git:main schemas/
  schemactl diff v1/order.avsc v2/order.avsc --exit-code")]
    Diff {
        /// The earlier version
        #[arg(value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
        old: SourceSpec,
        /// The later version
        #[arg(value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
        new: SourceSpec,
        /// Exit with 1 if anything changed
        #[arg(long)]
        exit_code: bool,
    },
    /// Print a schema in a form that does not depend on how it was written
    #[command(after_help = "Example:\n  schemactl canonicalize order.avsc --form normalized")]
    Canonicalize {
        /// A file, or - for standard input
        file: PathBuf,
        /// Which form
        #[arg(long, default_value = "canonical")]
        form: Form,
    },
    /// Print the content, normalized and canonical hashes, and the format's own fingerprints
    #[command(after_help = "Example:\n  schemactl hash schemas/order.avsc")]
    Hash {
        /// Files or folders, or - for standard input [default: the project]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    #[command(flatten)]
    Store(StoreCommand),
    /// Copy subjects from one registry to another, to promote or to migrate; it never deletes
    #[command(after_help = "\
Examples:
  schemactl sync --from staging --to prod shop.Order --dry-run
  schemactl sync --from ./registry.db --to https://registry.example.com --keep-ids")]
    Sync(Sync),
    /// Encode, decode, validate or make up payloads
    #[command(subcommand, after_help = "Example:\n  schemactl message decode order.bin")]
    Message(Box<MessageAction>),
    /// Print the table that holds a schema's records, or its migration from an earlier version
    #[command(after_help = "\
A step that could lose data is printed only as a comment, with a warning.

Examples:
  schemactl table order.avsc --dialect postgres
  schemactl table order.proto --message Order --dialect clickhouse --since git:main")]
    Table(TableArgs),
    /// Say which subjects a topic accepts
    #[command(subcommand, after_help = "Example:\n  schemactl topic bind orders shop.Order")]
    Topic(TopicAction),
    /// Offer the local store over Confluent's API, for development and tests
    #[command(after_help = "\
Any address but loopback needs SCHEMACTL_SERVE_TOKEN, or SCHEMACTL_SERVE_USERNAME and SCHEMACTL_SERVE_PASSWORD.

Example:
  schemactl serve --registry ./registry.db --listen 8081")]
    Serve(Serve),
    /// Name registries, and choose the default one
    #[command(subcommand, after_help = "Example:\n  schemactl context add dev http://localhost:8081")]
    Context(ContextAction),
    /// Give the reason, an example and the fix for a finding code, or list every code
    #[command(after_help = "Example:\n  schemactl explain avro/field-without-default")]
    Explain {
        /// A finding code
        code: Option<String>,
    },
    /// Write a schemactl.toml that suits this repository
    #[command(after_help = "Examples:\n  schemactl init\n  schemactl init --force")]
    Init {
        /// Replace one that exists
        #[arg(long)]
        force: bool,
    },
    /// Print the manual page, or write every command's
    #[command(after_help = "Examples:\n  schemactl man | man -l -\n  schemactl man --to ~/.local/share/man/man1")]
    Man {
        /// The folder to write into
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        to: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  schemactl completions bash > ~/.local/share/bash-completion/completions/schemactl"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    Human,
    Json,
    Github,
    Gitlab,
    Sarif,
    Junit,
    Markdown,
}

impl ValueEnum for Level {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).alias(self.name().replace('-', "_")))
    }
}

impl ValueEnum for Form {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Canonical, Self::Normalized, Self::Parsing]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Canonical => "Normalized, with declarations sorted; for finding look-alikes",
            Self::Normalized => "Everything that has meaning, in one spelling",
            Self::Parsing => "Avro's Parsing Canonical Form",
        }))
    }
}

pub fn source_parser() -> impl TypedValueParser<Value = SourceSpec> {
    PathBufValueParser::new().try_map(SourceSpec::parse)
}

const COMPARING: [&str; 6] = ["check", "diff", "push", "state", "sync", "serve"];

/// The commands above, with the flags that providers add.
pub fn command() -> clap::Command {
    let flags = || {
        PROVIDERS.iter().flat_map(|provider| provider.settings()).map(|setting| {
            let flag = Arg::new(setting.flag).long(setting.flag).help(setting.help).help_heading("Format options");
            match setting.values {
                [] => flag.action(ArgAction::SetTrue),
                values => flag.value_name("VALUE").value_parser(values.to_vec()).default_value(values[0]),
            }
        })
    };
    COMPARING
        .iter()
        .fold(Cli::command(), |command, name| command.mut_subcommand(name, |comparing| comparing.args(flags())))
}

pub fn settings(matches: &ArgMatches) -> FormatOptions {
    let Some((_, matches)) = matches.subcommand().filter(|(name, _)| COMPARING.contains(name)) else {
        return FormatOptions::new();
    };
    // What is not typed is the project's to choose.
    let settings = PROVIDERS.iter().flat_map(|provider| provider.settings());
    settings
        .filter(|setting| matches.value_source(setting.flag) == Some(ValueSource::CommandLine))
        .filter_map(|setting| Some((setting.flag, matches.get_raw(setting.flag)?.next()?.to_str()?.to_owned())))
        .collect()
}
