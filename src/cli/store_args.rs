//! What can be typed for a registry.

use super::gate_args::{GateFlags, SubjectFlags};
use crate::model::subject::{Id, Selector, State, checked_name};
use crate::policy::RuleName;
use anyhow::{Result, ensure};
use clap::builder::PossibleValue;
use clap::{Args, Subcommand, ValueEnum, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Registry options")]
pub struct RegistryFlags {
    /// A URL, a store file or a context
    /// [default: $SCHEMACTL_REGISTRY, the project's, the current context, the local store]
    #[arg(long, global = true, value_hint = ValueHint::FilePath)]
    pub registry: Option<PathBuf>,
    /// The cluster that subjects are in [default: default]
    #[arg(long, global = true, value_name = "NAME", value_parser = checked_name)]
    pub cluster: Option<String>,
    /// The tenant that subjects are in [default: default]
    #[arg(long, global = true, value_name = "NAME", value_parser = checked_name)]
    pub tenant: Option<String>,
    /// The group that subjects are in [default: default]
    #[arg(long, global = true, value_name = "NAME", value_parser = checked_name)]
    pub group: Option<String>,
}

#[derive(Subcommand)]
pub enum StoreCommand {
    /// Register schemas, their references first, if the rules allow all of them
    #[command(after_help = "\
Examples:
  schemactl push schemas/ --dry-run
  schemactl push order.avsc --topic orders --label team=sales")]
    Push(Push),
    /// Print a registered schema, byte for byte
    #[command(after_help = "Examples:\n  schemactl get shop.Order@2\n  schemactl get --id 7")]
    Get {
        /// A subject's latest version, or SUBJECT@VERSION
        #[arg(value_name = "SUBJECT[@VERSION]", value_parser = Selector::parse, required_unless_present = "id")]
        selector: Option<Selector>,
        /// The schema with this id
        #[arg(long, value_name = "N", conflicts_with = "selector")]
        id: Option<Id>,
    },
    /// Write registered schemas and their references as files
    #[command(after_help = "Example:\n  schemactl pull shop.Order --to schemas/")]
    Pull {
        /// What to write [default: the latest version of every subject]
        #[arg(value_name = "SUBJECT[@VERSION]", value_parser = Selector::parse)]
        selectors: Vec<Selector>,
        /// The folder to write into
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        to: PathBuf,
        /// Overwrite files that differ
        #[arg(long)]
        force: bool,
    },
    /// List subjects, or one subject's versions
    #[command(after_help = "Examples:\n  schemactl list --label team=sales\n  schemactl list shop.Order")]
    List {
        /// List this subject's versions
        subject: Option<String>,
        /// Only subjects with this label; may be repeated
        #[arg(long = "label", value_name = "KEY[=VALUE]", value_parser = label, conflicts_with = "subject")]
        labels: Vec<(String, String)>,
        /// Only subjects with this in their name or description
        #[arg(long, value_name = "TEXT", conflicts_with = "subject")]
        search: Option<String>,
        /// Also what is deleted and can be restored
        #[arg(long)]
        deleted: bool,
    },
    /// Show who changed what and when, newest first
    #[command(after_help = "Example:\n  schemactl log shop.Order")]
    Log {
        /// Only this subject's changes
        subject: Option<String>,
        /// At most this many
        #[arg(short = 'n', long, value_name = "N")]
        limit: Option<u32>,
    },
    /// Tell where a file is registered, or else which version is nearest and how it differs
    #[command(after_help = "Example:\n  schemactl lookup order.avsc --canonical")]
    Lookup {
        /// A file, or - for standard input
        file: PathBuf,
        /// Also find schemas that differ only in the order of their declarations
        #[arg(long)]
        canonical: bool,
        /// Look in this subject only
        #[arg(long, value_name = "NAME", value_parser = checked_name)]
        subject: Option<String>,
    },
    /// Enable, deprecate or disable a version; enabling a draft publishes it
    #[command(after_help = "Example:\n  schemactl state shop.Order@1 deprecated")]
    State {
        /// The version
        #[arg(value_name = "SUBJECT@VERSION", value_parser = Selector::parse)]
        selector: Selector,
        /// A deprecated version works with a warning; a disabled one is neither latest nor a baseline
        #[arg(ignore_case = true)]
        state: State,
        /// Waive the findings with this code; may be repeated
        #[arg(long, value_name = "CODE")]
        allow: Vec<String>,
        #[command(flatten)]
        gate: GateFlags,
    },
    /// Delete a subject or a version, so that it can still be restored
    #[command(
        after_help = "Examples:\n  schemactl delete shop.Order@1\n  schemactl delete shop.Order --permanent --yes"
    )]
    Delete {
        /// A whole subject, or one version
        #[arg(value_name = "SUBJECT[@VERSION]", value_parser = Selector::parse)]
        selector: Selector,
        /// Delete it for good
        #[arg(long)]
        permanent: bool,
        /// Do not ask for confirmation
        #[arg(short, long)]
        yes: bool,
    },
    /// Undo a subject's latest deletion, or one version's
    #[command(after_help = "Example:\n  schemactl restore shop.Order@1")]
    Restore {
        /// A subject, or one version
        #[arg(value_name = "SUBJECT[@VERSION]", value_parser = Selector::parse)]
        selector: Selector,
    },
    /// Drop the content that no version uses, live or deleted
    #[command(after_help = "Example:\n  schemactl gc --dry-run")]
    Gc {
        /// Only list it
        #[arg(long)]
        dry_run: bool,
    },
    /// Show or change the rules: for the whole registry, a --group or a --subject
    #[command(after_help = "\
Examples:
  schemactl rule get --subject shop.Order
  schemactl rule set compatibility full-transitive --group sales")]
    Rule {
        #[command(subcommand)]
        action: RuleAction,
        /// This subject's rules
        #[arg(long, global = true, value_name = "NAME", value_parser = checked_name)]
        subject: Option<String>,
    },
}

#[derive(Args)]
pub struct Push {
    /// Files or folders, or - for standard input [default: the project]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub naming: SubjectFlags,
    /// Waive the findings with this code; may be repeated
    #[arg(long, value_name = "CODE")]
    pub allow: Vec<String>,
    /// Skip the rules, and store or replace the subject's draft
    #[arg(long)]
    pub draft: bool,
    /// Print the plan, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Describe the subjects of the named files
    #[arg(long, value_name = "TEXT")]
    pub description: Option<String>,
    /// Label them; may be repeated, and `KEY=` removes a label
    #[arg(long = "label", value_name = "KEY=VALUE", value_parser = label_with_value)]
    pub labels: Vec<(String, String)>,
    #[command(flatten)]
    pub gate: GateFlags,
}

#[derive(Subcommand)]
pub enum RuleAction {
    /// Show the value in effect, and the layer that it comes from
    #[command(after_help = "Example:\n  schemactl rule get compatibility --subject shop.Order")]
    Get {
        /// [default: all]
        #[arg(ignore_case = true)]
        rule: Option<RuleName>,
    },
    /// Set a rule
    #[command(after_help = "\
Values:
  validity       none, syntax, full
  compatibility  none, backward, forward, full, and their -transitive forms
  integrity      none, full, or some of references-exist,no-duplicates,no-cycles

Example:
  schemactl rule set compatibility full --subject shop.Order")]
    Set {
        /// The rule
        #[arg(ignore_case = true)]
        rule: RuleName,
        /// Its value
        value: String,
    },
    /// Let the layer above decide again
    #[command(after_help = "Example:\n  schemactl rule unset compatibility --subject shop.Order")]
    Unset {
        /// The rule
        #[arg(ignore_case = true)]
        rule: RuleName,
    },
}

fn label(typed: &str) -> Result<(String, String)> {
    let (key, value) = typed.split_once('=').unwrap_or((typed, ""));
    Ok((checked_name(key)?, value.to_owned()))
}

fn label_with_value(typed: &str) -> Result<(String, String)> {
    ensure!(typed.contains('='), "write KEY=VALUE");
    label(typed)
}

impl ValueEnum for State {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Enabled, Self::Deprecated, Self::Disabled]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for RuleName {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
