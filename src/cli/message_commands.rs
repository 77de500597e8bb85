//! `message`, `topic` and `serve`. These write as they go.

use super::Reply;
use super::message_args::{ChoiceFlags, MessageAction, Reading, SchemaFlags, Serve, TopicAction};
use super::message_printer::{Printer, Shows};
use super::session::Session;
use crate::app::message::encode::{self, Choice};
use crate::app::message::stream::{Input, Packing};
use crate::app::message::{Connect, Schemas, Sink, decode};
use crate::app::registry::RegistryClient;
use crate::app::registry::intake::Terms;
use crate::format::codec::{CodecOptions, Part};
use crate::report::{message as report, printable};
use crate::server::{self, Credential};
use anyhow::{Context, Result};
use std::io::{ErrorKind, Write};
use std::time::Duration;

impl SchemaFlags {
    fn codec(&self) -> CodecOptions {
        CodecOptions {
            part: self.message.clone().map_or(Part::First, Part::Named),
            reader: None,
            is_native: self.avro_json,
            protocol: self.protocol.clone(),
            framing: None,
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
        let warn = |text: &str| {
            let _ = std::io::stderr().write_all(report::warning_line(text, self.as_json).as_bytes());
        };
        let connect = Connect {
            remote: place.url().map(|url| format!("{url} {:?}", self.scope_at(&place, &zone))),
            open: Box::new(|| self.shelf_at(&place, &zone)),
            is_offline: flags.offline,
            is_fresh: flags.refresh,
            id_kind: flags.id_kind,
            warn: &warn,
        };
        let mut printer = Printer::new(shows, self.as_json, unit);
        let done = run(&Schemas::new(&inputs, connect), &action, &mut printer);
        let done = done.and(printer.output().flush().context("cannot write the output"));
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
        let client = self.client()?;
        match action {
            TopicAction::Bind { topic, subject } => self.done(&client.bind(&topic, &subject)?),
            TopicAction::Unbind { topic, subject } => self.done(&client.unbind(&topic, subject.as_deref())?),
            TopicAction::List { topic } => self.listed(&client.bindings(topic.as_deref())?, "bindings"),
        }
    }

    pub fn serve(&self, Serve { listen, read_only, timeout, gate }: Serve) -> Result<Reply> {
        let zone = self.inputs.projects.zone_of_typed(None)?;
        let place = self.place_in(&zone)?;
        // A URL that is only a default, as for this server's own clients, does not stand in the way.
        let place = if place.url().is_some() && self.registry_flags.registry.is_none() {
            crate::registry::RegistryLocation::default_store()?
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
            open: Box::new(move || Ok(RegistryClient::new(place.create()?, scope.clone()))),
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
        let subject =
            naming.is_given().then(|| schemas.client()).transpose()?.and_then(|client| naming.name_in(client));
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
