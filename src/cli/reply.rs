//! What a command has to say, and how that reaches standard output and standard error.

use crate::report::{OutputStyle, printable, printable_lines};
use anstream::AutoStream;
use anyhow::{Context, Result};
use std::io::{ErrorKind, IsTerminal, Write};

#[derive(Default)]
pub struct Reply {
    pub stdout: Vec<u8>,
    /// `stdout` is data, which a file or a pipe gets unchanged.
    pub is_verbatim: bool,
    pub stderr: String,
    /// The exit status is to be 1.
    pub answer_is_no: bool,
    /// What stopped the command after it had results to show.
    pub failure: Option<anyhow::Error>,
}

impl Reply {
    pub fn new(stdout: String) -> Self {
        Self { stdout: stdout.into_bytes(), ..Self::default() }
    }

    pub fn warn(&mut self, text: &str) {
        self.stderr += &warning_line(text);
    }

    /// Writes it. A reader that has gone away is no error, and changes no verdict.
    pub fn print(&self, style: OutputStyle) -> Result<()> {
        let _ = std::io::stderr().write_all(printable_lines(self.stderr.as_bytes()).as_bytes());
        let mut stdout = std::io::stdout();
        let written = if self.is_verbatim && !stdout.is_terminal() {
            stdout.write_all(&self.stdout)
        } else if style.colour && !self.is_verbatim {
            // A coloured report has escaped its users' text already, and has escape sequences of its own.
            AutoStream::always(std::io::stdout()).write_all(&self.stdout)
        } else {
            stdout.write_all(printable_lines(&self.stdout).as_bytes())
        };
        match written.and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write the report"),
            _ => Ok(()),
        }
    }
}

fn warning_line(text: &str) -> String {
    format!("warning: {}\n", printable(text))
}

/// Prints a warning at once, for what must be said even if the command then fails to run.
pub fn warn_now(text: &str) {
    let _ = std::io::stderr().write_all(warning_line(text).as_bytes());
}
