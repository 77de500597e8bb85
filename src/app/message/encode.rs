//! `message encode` and `message sample`.

use super::schemas::Schemas;
use super::stream::{Input, Packing, too_large};
use super::values::{Entry, Values};
use super::{Handled, Sink};
use crate::app::loaded_schema::{LoadedSchema, linked};
use crate::app::registry::push;
use crate::format::codec::{Codec, CodecOptions, Fault, MAX_MESSAGE_BYTES, parse_json};
use crate::format::framing::{self, Framing, SchemaIdentifier, container};
use crate::model::SourceSpec;
use crate::model::subject::{Id, Selector};
use crate::registry::{Key, Version, refused, require};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::sync::Arc;

/// Which schema to write with.
pub struct Choice {
    pub schema: Option<SourceSpec>,
    pub id: Option<Id>,
    pub subject: Option<String>,
    /// If the subject is named after one.
    pub topic: Option<String>,
    pub codec: CodecOptions,
}

pub struct Options {
    pub choice: Choice,
    pub framing: Option<Framing>,
    pub packing: Packing,
    pub auto_register: bool,
}

impl Choice {
    /// An id that comes with a topic or a subject must be one of its own.
    fn ensure_consistent(&self, schemas: &Schemas, framing: Framing) -> Result<()> {
        let Some(id) = self.id else { return Ok(()) };
        let objection = match (&self.topic, &self.subject) {
            (Some(topic), _) => schemas.objection(topic, id, framing)?,
            (None, Some(subject)) => schemas.objection_of_subject(subject, id, framing)?,
            (None, None) => None,
        };
        objection.map_or(Ok(()), |objection| Err(refused(format!("id {id}: {objection}"))))
    }

    fn given(&self, schemas: &Schemas, framing: Framing) -> Result<LoadedSchema> {
        self.ensure_consistent(schemas, framing)?;
        match (&self.schema, self.id, &self.subject) {
            (Some(source), ..) => schemas.given(source),
            (None, Some(id), _) => {
                // What is written by an outdated schema stays wrong, so only --offline takes it from the cache.
                let bundle = schemas.fetched(&SchemaIdentifier::Id(id), framing)?;
                let bundle = bundle.map_err(|reason| refused(format!("id {id}: {reason}")))?;
                Ok(LoadedSchema { schema: linked(&bundle, false)?, bundle, version: None })
            }
            (None, None, Some(subject)) => {
                schemas.given(&SourceSpec::Registry(Some(Selector { subject: subject.clone(), version: None })))
            }
            _ => bail!("say which schema, with --schema, --subject, --topic or --id"),
        }
    }
}

pub fn sample(schemas: &Schemas, choice: &Choice, count: u64, seed: u64, sink: &mut dyn Sink) -> Result<()> {
    let codec = choice.given(schemas, Framing::None)?.schema.codec(&choice.codec)?;
    let (mut random, mut json) = (fastrand::Rng::with_seed(seed), Vec::new());
    for number in 1..=count {
        json.clear();
        // Reading it back proves it valid.
        codec
            .sample(&mut random)
            .and_then(|payload| codec.decode(&payload, &mut json))
            .map_err(|fault| refused(fault.message))?;
        sink.take(Handled { number, framing: None, stamp: SchemaIdentifier::None, outcome: Ok(&json) })?;
    }
    Ok(())
}

pub fn encode(schemas: &Schemas, input: Input, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let framing = options.framing.map_or_else(|| schemas.usual_framing(), Ok)?;
    let given = options.choice.given(schemas, framing)?;
    let codec =
        Arc::clone(&given.schema).codec(&CodecOptions { framing: Some(framing), ..options.choice.codec.clone() })?;
    let unreadable = format!("cannot read {}", input.name);
    ensure!(
        framing != Framing::Container || options.packing == Packing::Raw,
        "a container file holds its own messages; leave out --stream"
    );
    ensure!(
        framing.has_id() || !options.auto_register,
        "the framing {} has no id; leave out --auto-register",
        framing.name()
    );
    let mut file = (framing == Framing::Container)
        .then(|| container::Writer::start(&*given.schema, &options.choice.codec.part, sink.output()))
        .transpose()?;
    let is_single = options.packing == Packing::Raw && file.is_none();
    let mut values = Values::open(input, &*codec, is_single).with_context(|| unreadable.clone())?;
    let mut header = None;
    let mut payload = Vec::new();
    loop {
        if values.is_drained() {
            sink.output().flush()?;
        }
        let Some(Entry { line, item, text }) = values.next().with_context(|| unreadable.clone())? else {
            ensure!(!is_single, refused("raw output is one message, and the array has none"));
            break;
        };
        if is_single {
            let has_more = values.next().with_context(|| unreadable.clone())?.is_some();
            ensure!(
                !has_more && !text.as_ref().is_ok_and(|text| has_several_values(text)),
                "raw output is one message, and there are more; give --stream base64, hex or length-prefixed"
            );
        }
        match (text.and_then(|text| write_payload(&*codec, &text, &mut payload)), &mut file) {
            (Err(fault), _) => {
                let fault = item.into_iter().fold(fault, Fault::in_item);
                sink.take(Handled { number: line, framing: None, stamp: SchemaIdentifier::None, outcome: Err(fault) })?;
            }
            (Ok(()), Some(file)) => file.add(&payload, sink.output())?,
            (Ok(()), None) => {
                // Only now, so that nothing is registered for input that has no valid message.
                if header.is_none() {
                    let stamp = stamp(schemas, &given, framing, options)?;
                    header = Some(framing.header(given.bundle.root().provider, &stamp, codec.part())?);
                }
                options.packing.write(&[header.as_deref().unwrap_or_default(), &payload].concat(), sink.output())?;
            }
        }
        if is_single {
            break;
        }
    }
    Ok(file.iter_mut().try_for_each(|file| file.flush(sink.output()))?)
}

fn has_several_values(text: &[u8]) -> bool {
    let values = serde_json::Deserializer::from_slice(text).into_iter::<serde::de::IgnoredAny>();
    values.map_while(Result::ok).nth(1).is_some()
}

fn write_payload(codec: &dyn Codec, json: &[u8], payload: &mut Vec<u8>) -> Result<(), Fault> {
    payload.clear();
    codec.encode(&parse_json(json)?, payload)?;
    if payload.len() > MAX_MESSAGE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn stamp(schemas: &Schemas, given: &LoadedSchema, framing: Framing, options: &Options) -> Result<SchemaIdentifier> {
    match (framing, options.choice.id) {
        (Framing::SingleObject, _) => return framing::fingerprint(&*given.schema).map(SchemaIdentifier::Fingerprint),
        (Framing::None | Framing::Container, _) => return Ok(SchemaIdentifier::None),
        (_, Some(id)) => return Ok(SchemaIdentifier::Id(id)),
        _ => {}
    }
    schemas.ask(|client| {
        let ids = require(&*client.registry, client.registry.capabilities().ids, "give ids; use --framing none")?;
        let version =
            given.version.clone().filter(|_| options.choice.subject.is_none() || options.choice.schema.is_none());
        let version = version.map_or_else(|| registered(schemas, given, options), Ok)?;
        let id = ids.id_of(&version, schemas.id_kind(framing))?.filter(|_| version.state.is_baseline());
        id.map(SchemaIdentifier::Id).ok_or_else(|| {
            refused(format!("{} is {}, so no message is written with it", version.label(), version.state.name()))
        })
    })
}

/// The version that a schema is, or has just become.
fn registered(
    schemas: &Schemas,
    given: &LoadedSchema,
    Options { choice, auto_register, .. }: &Options,
) -> Result<Version> {
    let (client, root) = (schemas.client()?, given.bundle.root());
    let normalized = client.stored_form(&given.bundle, "")?.identity.normalized;
    let find = |subject: Option<&str>| -> Result<Option<Version>> {
        let mut found = client.search(subject, root.provider.name(), Key::Normalized(&normalized))?;
        found.sort_by_key(|version| version.state.is_baseline());
        Ok(found.pop())
    };
    let Some(path) = choice.schema.as_ref().and_then(SourceSpec::path) else {
        return find(choice.subject.as_deref())?
            .ok_or_else(|| refused(format!("{} is not registered, and only a file on disk can be", root.source.name)));
    };
    let subject = choice
        .subject
        .clone()
        .map_or_else(|| push::subject_of_file(schemas.invocation, &schemas.settings, path, client), Ok)?;
    if let Some(version) = find(Some(&subject))? {
        return Ok(version);
    }
    if !auto_register {
        let missing = || {
            refused(format!(
                "{} is not registered as {subject} in {}; push it, or give --auto-register, --id or --framing none",
                root.source.name,
                client.registry.label()
            ))
        };
        return choice.subject.is_none().then(|| find(None)).transpose()?.flatten().ok_or_else(missing);
    }
    let results = push::push_one(schemas.invocation, &schemas.settings, client, path, subject.clone())?;
    let refusals = results
        .iter()
        .filter(|step| step.action.is_refused_or_held_back())
        .filter_map(|step| step.assessment.as_ref())
        .flat_map(|assessment| &assessment.findings);
    let reasons: Vec<String> = refusals
        .filter(|finding| finding.fails_run)
        .map(|finding| format!("\n{}: {}", finding.rule.code, finding.message))
        .collect();
    ensure!(
        reasons.is_empty(),
        refused(format!("the rules of {subject} refuse {}{}", root.source.name, reasons.concat()))
    );
    let version =
        results.iter().rfind(|step| step.origin.subject == subject).and_then(|step| step.version_name().cloned());
    client
        .resolve(&Selector { version: Some(version.ok_or_else(|| anyhow!("{subject} was not registered"))?), subject })
}
