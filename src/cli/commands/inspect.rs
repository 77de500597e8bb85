//! `hash` and `canonicalize`.

use crate::app::inspect;
use crate::cli::reply::Reply;
use crate::cli::session::Session;
use crate::format::Form;
use crate::report::{OutputStyle, human, json};
use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args)]
pub struct HashArgs {
    /// Files or folders, or - for standard input [default: the project]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl HashArgs {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        let inspected = inspect::hash(&session.invocation()?, &self.paths)?;
        let text = if session.is_json() { json::hashes(&inspected)? } else { human::hashes(&inspected, session.style) };
        Ok(Reply { answer_is_no: inspected.iter().any(|(_, digest)| digest.is_none()), ..Reply::new(text) })
    }
}

#[derive(Args)]
pub struct CanonicalizeArgs {
    /// A file, or - for standard input
    file: PathBuf,
    /// Which form
    #[arg(long, default_value = "canonical")]
    form: Form,
}

impl CanonicalizeArgs {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        let inspected = inspect::canonicalize(&session.invocation()?, &self.file, self.form)?;
        let (assessment, printed) = &inspected[0];
        // Standard output holds the form and nothing else, so that it can be redirected to a file.
        let mut reply = match printed {
            _ if session.is_json() => Reply::new(json::forms(&inspected, self.form.name())?),
            Some(printed) => Reply { is_verbatim: true, ..Reply::new(format!("{}\n", printed.text)) },
            None => Reply {
                stderr: human::faults([assessment], OutputStyle { colour: false, ..session.style }),
                ..Reply::default()
            },
        };
        reply.answer_is_no = printed.is_none();
        if printed.as_ref().is_some_and(|printed| printed.layout_changed) && !session.style.quiet {
            reply.stderr = "note: sorting changed the layout, so do not read or write data with this form; \
                            `--form normalized` keeps the order\n"
                .into();
        }
        Ok(reply)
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
