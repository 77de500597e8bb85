//! Registering, looking up and checking a schema that a client sends.

use super::Api;
use crate::app::registry::intake::Submission;
use crate::format;
use crate::model::HashMap;
use crate::model::subject::{Id, State, Subject};
use crate::policy::Verdict;
use crate::registry::{Mode, RulePlace, Version, Wanted};
use crate::report::json::findings;
use crate::server::reply::*;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sent {
    schema: Option<String>,
    schema_type: Option<String>,
    references: Option<Vec<Reference>>,
    id: Option<Id>,
    version: Option<i32>,
}

#[derive(Deserialize)]
struct Reference {
    name: String,
    subject: String,
    version: i64,
}

fn invalid(reason: String) -> Refusal {
    refuse(INVALID_SCHEMA, format!("Invalid schema: {reason}"))
}

impl Api<'_> {
    fn submission(&self, subject: Subject, sent: &Sent) -> Result<Submission, Refusal> {
        let format = sent.schema_type.as_deref().unwrap_or("AVRO").to_lowercase();
        let provider = format::named(&format)
            .ok_or_else(|| invalid(format!("there is no schemaType {}", format.to_uppercase())))?;
        // A client's word alone starts no program.
        if format::plugin::provides(provider)
            && self.options.format != Some(provider.name())
            && self.named(&subject, "latest")?.is_none_or(|latest| latest.format != format)
        {
            return Err(invalid(format!("{format} is a plug-in's format; start the server with --type {format}")));
        }
        let text =
            sent.schema.clone().filter(|text| !text.trim().is_empty()).ok_or_else(|| invalid("it is empty".into()))?;
        let references = self.references(&subject, sent.references.as_deref().unwrap_or_default())?;
        Ok(self.client.submission(subject, format, text, references)?)
    }

    fn references(&self, from: &Subject, sent: &[Reference]) -> Result<Vec<(String, Version)>, Refusal> {
        let (mut references, mut by_name) = (Vec::new(), HashMap::default());
        for Reference { name, subject: target, version } in sent {
            let found = match self.named(&self.split(&from.scope, target), &version.to_string()) {
                Err(refusal) if refusal.code == INVALID_VERSION => None,
                found => found?.filter(|found| found.state != State::Deleted),
            };
            let found = found.ok_or_else(|| {
                invalid(format!("the reference {name} is to version {version} of {target}, which does not exist"))
            })?;
            let pin = (found.subject.clone(), found.name.clone());
            match by_name.insert(name, pin.clone()) {
                Some(other) if other != pin => return Err(invalid(format!("two references have the name {name}"))),
                Some(_) => {}
                None => references.push((name.clone(), found)),
            }
        }
        Ok(references)
    }

    pub(super) fn register(&self, subject: Subject) -> Answer {
        let sent: Sent = self.body()?;
        let submission = self.submission(subject, &sent)?;
        let (id, number) = (sent.id.filter(|id| *id > 0), sent.version.filter(|number| *number > 0));
        // A serializer that registers by itself goes on working wherever its schema is there already.
        if let Some(known) = self.client.find(&submission)?.filter(|known| id.is_none() || known.id == id) {
            if !known.state.is_baseline() {
                return Err(refuse(NOT_PERMITTED, format!("{} is {}", known.label(), known.state.name())));
            }
            return ok(self.entry(&known)?);
        }
        self.require_mode_to_register(&submission.subject, id.is_some())?;
        number.map_or(Ok(()), |number| self.require_number(&submission.subject, number, id.is_some()))?;
        let import = id.map(|id| (id, number.map(|number| number.to_string()).unwrap_or_default()));
        ok(self.entry(&self.client.register(&submission, import, &self.options.policy)??)?)
    }

    fn require_mode_to_register(&self, subject: &Subject, has_id: bool) -> Result<(), Refusal> {
        let place = RulePlace::Subject(subject.clone());
        self.require_mode_to_change(&place)?;
        let need = match (self.mode_of(&place)? == Mode::Import, has_id) {
            (false, true) => "is not in import mode, so it takes no id",
            (true, false) => "is in import mode, so it needs an id",
            _ => return Ok(()),
        };
        Err(refuse(NOT_PERMITTED, format!("Subject {} {need}", subject.name)))
    }

    /// An import may leave gaps. Any other client names a number to learn whether someone else came first.
    fn require_number(&self, subject: &Subject, wanted: i32, is_import: bool) -> Result<(), Refusal> {
        if is_import {
            let taken = self.client.registry.versions(subject, Wanted::All)?;
            if taken.iter().any(|version| version.name.parse().is_ok_and(|number: i32| number >= wanted)) {
                return Err(refuse(
                    NOT_PERMITTED,
                    format!("Version {wanted} comes too late; import versions in order"),
                ));
            }
        } else if let Some(next) = self.client.registry.head(subject)?.next.filter(|next| *next != wanted.to_string()) {
            return Err(invalid(format!("the next version is {next}, not {wanted}")));
        }
        Ok(())
    }

    pub(super) fn look_up(&self, subject: Subject) -> Answer {
        if self.named(&subject, "latest")?.is_none() {
            self.history(&subject)?;
        }
        let submission = self.submission(subject, &self.body()?)?;
        let mut found = self.client.find(&submission)?;
        if found.is_none() && self.flag("deleted") {
            for deleted in
                self.history(&submission.subject)?.into_iter().filter(|version| version.state == State::Deleted)
            {
                found = self.client.is(&submission, &deleted)?.then_some(deleted).or(found);
            }
        }
        ok(self.entry(&found.ok_or_else(|| refuse(SCHEMA_NOT_FOUND, "Schema not found"))?)?)
    }

    pub(super) fn check(&self, subject: Subject, version: Option<&str>) -> Answer {
        // Anything is compatible with a latest version that does not exist.
        let only = match version {
            Some(name @ ("latest" | "-1")) => self.named(&subject, name)?,
            Some(name) => Some(self.version(&subject, name)?),
            None => None,
        };
        let outcome =
            self.client.judge(&self.submission(subject, &self.body()?)?, only.as_ref(), &self.options.policy)?;
        match (self.flag("verbose"), outcome.findings.is_empty()) {
            (true, is_compatible) => ok(
                json!({"is_compatible": is_compatible, "messages": messages(&outcome), "findings": findings(&outcome)}),
            ),
            _ if outcome.verdict == Verdict::Invalid => Err(outcome.into()),
            (false, is_compatible) => ok(json!({"is_compatible": is_compatible})),
        }
    }
}
