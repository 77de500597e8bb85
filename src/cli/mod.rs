//! Arguments in; a report and an exit status out.

mod args;
mod commands;
mod format_arg;
mod gate_args;
mod gate_commands;
mod message_args;
mod message_commands;
mod message_printer;
mod remote_args;
mod remote_commands;
mod session;
mod store_args;
mod store_commands;
mod table_command;

use crate::interruption::Interrupted;
use crate::parallel::STACK_BYTES;
use crate::registry::RegistryError;
use crate::report::{OutputStyle, json, printable, printable_lines};
use anstream::AutoStream;
use anyhow::{Context, Result};
use args::Cli;
use clap::{ColorChoice, FromArgMatches};
use std::io::{ErrorKind, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

const ANSWER_IS_NO: u8 = 1;
const COULD_NOT_RUN: u8 = 2;
const REGISTRY_FAILED: u8 = 3;

/// What a command has to say.
#[derive(Default)]
struct Reply {
    stdout: Vec<u8>,
    /// The bytes are data, which a file or a pipe gets unchanged.
    is_verbatim: bool,
    stderr: String,
    failed: bool,
    /// What stopped the command after it had results to show.
    failure: Option<anyhow::Error>,
}

impl Reply {
    fn new(stdout: String, failed: bool) -> Self {
        Self { stdout: stdout.into_bytes(), failed, ..Self::default() }
    }
}

/// Runs the command line that the process was started with.
pub fn run() -> ExitCode {
    let matches = args::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let settings = args::settings(&matches);
    let colour = cli.common.output == args::Output::Human && wants_colour(cli.common.color);
    let look = OutputStyle { colour, quiet: cli.common.quiet, verbose: cli.common.verbose };
    let as_json = cli.common.output == args::Output::Json;
    if look.verbose {
        crate::logging::enable(crate::logging::REQUESTS);
    } else if !look.quiet && std::io::stderr().is_terminal() {
        crate::logging::enable(crate::logging::PROGRESS);
    }
    // The main thread's own stack is too small for the nesting limit.
    let work = AssertUnwindSafe(|| commands::run(cli, settings, look));
    let reply = stacker::grow(STACK_BYTES, || catch_unwind(work).ok().context("this is a bug in schemactl")?);
    let has_reported = reply.is_ok();
    match reply.and_then(|reply| deliver(&reply, look).and(reply.failure.map_or(Ok(reply.failed), Err))) {
        Ok(false) => ExitCode::SUCCESS,
        Ok(true) => ExitCode::from(ANSWER_IS_NO),
        Err(error) => {
            let message: Vec<String> = format!("{error:#}").lines().map(printable).collect();
            let _ = writeln!(std::io::stderr(), "error: {}", message.join("\n  "));
            ExitCode::from(match error.downcast_ref() {
                Some(RegistryError::No(_)) => {
                    let _ = std::io::stdout().write_all(if as_json && !has_reported {
                        json::NO_RESULTS.as_bytes()
                    } else {
                        &[]
                    });
                    ANSWER_IS_NO
                }
                Some(RegistryError::Failed(_) | RegistryError::Unreachable(_)) => REGISTRY_FAILED,
                None => error.downcast_ref().copied().map_or(COULD_NOT_RUN, Interrupted::exit_status),
            })
        }
    }
}

fn wants_colour(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    }
}

/// A reader that has gone away changes no verdict.
fn deliver(reply: &Reply, look: OutputStyle) -> Result<()> {
    let _ = std::io::stderr().write_all(printable_lines(reply.stderr.as_bytes()).as_bytes());
    let mut stdout = std::io::stdout();
    let written = match reply.is_verbatim {
        true if !stdout.is_terminal() => stdout.write_all(&reply.stdout),
        // A coloured report has escaped its users' text already, and has escape sequences of its own.
        false if look.colour => AutoStream::always(std::io::stdout()).write_all(&reply.stdout),
        _ => stdout.write_all(printable_lines(&reply.stdout).as_bytes()),
    };
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write the report"),
        _ => Ok(()),
    }
}
