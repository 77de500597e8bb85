//! Prints each message of a stream as it is handled, and counts the good and the bad.

use crate::app::message::{Handled, Sink};
use crate::format::plugin;
use crate::report::{message as report, printable, printable_lines};
use std::io::{BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Shows {
    /// Faults go to standard error.
    Values,
    Envelopes,
    /// And then the tally.
    Faults,
}

pub struct Printer {
    out: BufWriter<Stdout>,
    shows: Shows,
    as_json: bool,
    /// What the input is counted in.
    unit: &'static str,
    pub good: u64,
    pub bad: u64,
}

/// With `outlasts_reader`, a closed pipe does not end the run, whose verdict must still come out.
struct Stdout {
    lock: StdoutLock<'static>,
    outlasts_reader: bool,
    is_terminal: bool,
}

impl Stdout {
    fn heed<T>(&self, result: std::io::Result<T>, otherwise: T) -> std::io::Result<T> {
        result.or_else(|error| {
            if self.outlasts_reader && error.kind() == ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) }
        })
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = if self.is_terminal {
            self.lock.write_all(printable_lines(bytes).as_bytes()).map(|()| bytes.len())
        } else {
            self.lock.write(bytes)
        };
        self.heed(written, bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        let flushed = self.lock.flush();
        self.heed(flushed, ())
    }
}

impl Printer {
    pub fn new(shows: Shows, as_json: bool, unit: &'static str) -> Self {
        let (lock, is_terminal) = (std::io::stdout().lock(), std::io::stdout().is_terminal());
        let stdout = Stdout { lock, outlasts_reader: shows == Shows::Faults, is_terminal };
        Self { out: BufWriter::with_capacity(64 << 10, stdout), shows, as_json, unit, good: 0, bad: 0 }
    }
}

impl Sink for Printer {
    fn take(&mut self, message: Handled) -> std::io::Result<()> {
        // A plug-in that fails says nothing about the message, and the stream ends.
        if message.outcome.is_err() {
            plugin::ensure_none_failed().map_err(std::io::Error::other)?;
        }
        *if message.outcome.is_ok() { &mut self.good } else { &mut self.bad } += 1;
        let line = match (&message.outcome, self.shows) {
            (Ok(_), Shows::Faults) => return Ok(()),
            (Ok(value), Shows::Values) => {
                return self.out.write_all(value).and_then(|()| self.out.write_all(b"\n"));
            }
            (Err(fault), shows) if !self.as_json && shows != Shows::Envelopes => {
                report::fault_line(&message, fault, self.unit).into_bytes()
            }
            _ => report::envelope(&message),
        };
        // JSON leaves some characters as they are that a terminal acts on. Their escapes are JSON too.
        let line = printable(String::from_utf8_lossy(&line).trim_end_matches('\n')) + "\n";
        if message.outcome.is_err() && self.shows == Shows::Values {
            let _ = std::io::stderr().write_all(line.as_bytes());
            return Ok(());
        }
        self.out.write_all(line.as_bytes())
    }

    fn output(&mut self) -> &mut dyn Write {
        &mut self.out
    }
}
