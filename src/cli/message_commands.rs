//! `message`, `topic` and `serve`. These write as they go.

use super::Reply;
use super::message_args::{ChoiceFlags, MessageAction, Reading, SchemaFlags, Serve, TopicAction};
use super::session::Session;
use crate::app::message::encode::{self, Choice};
use crate::app::message::stream::{Input, Packing};
use crate::app::message::{Connect, Handled, Schemas, Sink, decode};
use crate::app::store::Shelf;
use crate::app::store::intake::Terms;
use crate::format::codec::{CodecOptions, Part};
use crate::format::plugin;
use crate::report::{message as report, printable};
use crate::server::{self, Credential};
use anyhow::{Context, Result};
use std::io::{BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
enum Shows {
    /// Faults go to standard error.
    Values,
    Envelopes,
    /// And then the tally.
    Faults,
}

struct Printer {
    out: BufWriter<Stdout>,
    shows: Shows,
    as_json: bool,
    is_terminal: bool,
    /// What the input is counted in.
    unit: &'static str,
    good: u64,
    bad: u64,
}

/// With `outlasts_reader`, a closed pipe does not end the run, whose verdict must still come out.
struct Stdout {
    lock: StdoutLock<'static>,
    outlasts_reader: bool,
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
        let written = self.lock.write(bytes);
        self.heed(written, bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        let flushed = self.lock.flush();
        self.heed(flushed, ())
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
            (Ok(value), Shows::Values) if !self.is_terminal => {
                return self.out.write_all(value).and_then(|()| self.out.write_all(b"\n"));
            }
            (Ok(value), Shows::Values) => value.to_vec(),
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

impl SchemaFlags {
    fn codec(&self) -> CodecOptions {
        CodecOptions {
            part: self.message.clone().map_or(Part::First, Part::Named),
            reader: None,
            is_native: self.avro_json,
            protocol: self.protocol.clone(),
        }
    }
}

impl Session {
    pub fn message(&self, action: MessageAction) -> Result<Reply> {
        let (flags, shows, unit) = match &action {
            MessageAction::Encode { schema, .. } | MessageAction::Sample { schema, .. } => {
                (schema, Shows::Values, "line")
            }
            MessageAction::Decode { reading, envelope } => {
                (&reading.schema, if *envelope { Shows::Envelopes } else { Shows::Values }, "message")
            }
            MessageAction::Validate { reading } => (&reading.schema, Shows::Faults, "message"),
        };
        let zone = self
            .inputs
            .projects
            .zone_of_typed(flags.schema.as_ref().and_then(|source| source.path()).map(|path| &**path))?;
        let inputs = self.inputs_in(&zone);
        let place = self.place_in(&zone)?;
        let connect = Connect {
            remote: place.url().map(|url| format!("{url} {:?}", self.scope_at(&place, &zone))),
            open: Box::new(|| self.shelf_at(&place, &zone)),
            is_offline: flags.offline,
            is_fresh: flags.refresh,
            id_kind: flags.id_kind,
        };
        let out = BufWriter::with_capacity(
            64 << 10,
            Stdout { lock: std::io::stdout().lock(), outlasts_reader: shows == Shows::Faults },
        );
        let mut printer = Printer {
            out,
            shows,
            as_json: self.as_json,
            is_terminal: std::io::stdout().is_terminal(),
            unit,
            good: 0,
            bad: 0,
        };
        let done = run(&Schemas::new(&inputs, connect), &action, &mut printer);
        let done = done.and(printer.out.flush().context("cannot write the output"));
        let is_cut_off = |error: &anyhow::Error| {
            error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        };
        let has_tally = shows == Shows::Faults && done.is_ok() && (self.as_json || !self.look.quiet);
        let tally = has_tally.then(|| report::tally(printer.good, printer.bad, self.as_json));
        Ok(Reply {
            failure: done.err().filter(|error| !is_cut_off(error)),
            ..Reply::new(tally.unwrap_or_default(), printer.bad > 0)
        })
    }

    pub fn topic(&self, action: TopicAction) -> Result<Reply> {
        let shelf = self.shelf()?;
        match action {
            TopicAction::Bind { topic, subject } => self.done(&shelf.bind(&topic, &subject)?),
            TopicAction::Unbind { topic, subject } => self.done(&shelf.unbind(&topic, subject.as_deref())?),
            TopicAction::List { topic } => self.listed(&shelf.bindings(topic.as_deref())?, "bindings"),
        }
    }

    pub fn serve(&self, Serve { listen, read_only, timeout, gate }: Serve) -> Result<Reply> {
        let zone = self.inputs.projects.zone_of_typed(None)?;
        let place = self.place_in(&zone)?;
        // A URL that is only a default, as for this server's own clients, does not stand in the way.
        let place = if place.url().is_some() && self.location.registry.is_none() {
            crate::registry::Place::default_store()?
        } else {
            place
        };
        anyhow::ensure!(place.url().is_none(), "serve offers a local store; give its path with --registry");
        let scope = self.scope_at(&place, &zone);
        let options = server::Options {
            address: listen,
            credential: Credential::from_environment()?,
            is_read_only: read_only,
            format: self.inputs.format.map(|format| format.name()),
            patience: Duration::from_secs(timeout),
            terms: Terms { gate: gate.gate(), settings: self.settings.clone() },
            open: Box::new(move || Ok(Shelf::new(place.create()?, scope.clone()))),
            logs_requests: self.look.verbose,
        };
        server::serve(options, |address, store| {
            let url = format!("http://{address}");
            let line = if self.as_json {
                serde_json::json!({"results": [{"url": url, "registry": store}]}).to_string()
            } else {
                printable(&format!("serving {store} at {url}"))
            };
            let _ = writeln!(std::io::stdout(), "{line}");
        })?;
        Ok(Reply::default())
    }
}

fn run(schemas: &Schemas, action: &MessageAction, sink: &mut dyn Sink) -> Result<()> {
    let choice = |schema: &SchemaFlags, ChoiceFlags { naming, id }: &ChoiceFlags| -> Result<Choice> {
        let subject = naming.is_given().then(|| schemas.shelf()).transpose()?.and_then(|shelf| naming.name_in(shelf));
        Ok(Choice {
            schema: schema.schema.clone(),
            id: *id,
            subject,
            topic: naming.topic.clone(),
            codec: schema.codec(),
        })
    };
    match action {
        MessageAction::Sample { schema, choice: flags, count, seed } => {
            encode::sample(schemas, &choice(schema, flags)?, *count, *seed, sink)
        }
        MessageAction::Encode { wire, schema, choice: flags, auto_register } => {
            let options = encode::Options {
                choice: choice(schema, flags)?,
                framing: wire.framing,
                packing: wire.stream,
                auto_register: *auto_register,
            };
            encode::encode(schemas, Input::open(wire.file.as_deref(), true)?, &options, sink)
        }
        MessageAction::Decode { reading, .. } | MessageAction::Validate { reading } => {
            let Reading { wire, schema, reader, topic } = reading;
            let options = decode::Options {
                schema: schema.schema.clone(),
                reader: reader.clone(),
                framing: wire.framing,
                packing: wire.stream,
                topic: topic.clone(),
                codec: schema.codec(),
            };
            decode::decode(
                schemas,
                Input::open(wire.file.as_deref(), matches!(wire.stream, Packing::Base64 | Packing::Hex))?,
                options,
                sink,
            )
        }
    }
}
