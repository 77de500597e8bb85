//! Registering, looking up and checking a schema that a client sends.

use super::Api;
use crate::app::store::intake::Submission;
use crate::format;
use crate::model::subject::{Id, State, Subject};
use crate::policy::Verdict;
use crate::registry::{Mode, RulePlace, Wanted};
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

impl Api<'_> {
    fn submission(&self, subject: Subject, sent: &Sent) -> Result<Submission, Refusal> {
        let invalid = |reason: String| refuse(INVALID_SCHEMA, format!("Invalid schema: {reason}"));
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
        let mut references: Vec<(String, crate::registry::Version)> = Vec::new();
        for Reference { name, subject: target, version } in sent.references.iter().flatten() {
            let found = self
                .named(&self.split(&subject.scope, target), &version.to_string())
                .ok()
                .flatten()
                .filter(|found| found.state != State::Deleted);
            let found = found.ok_or_else(|| {
                invalid(format!("the reference {name} is to version {version} of {target}, which does not exist"))
            })?;
            match references.iter().find(|(known, _)| known == name) {
                Some((_, other)) if other.label() != found.label() => {
                    return Err(invalid(format!("two references have the name {name}")));
                }
                Some(_) => {}
                None => references.push((name.clone(), found)),
            }
        }
        Ok(self.shelf.submission(subject, format, text, references)?)
    }

    pub(super) fn register(&self, subject: Subject) -> Answer {
        let sent: Sent = self.body()?;
        let (mode, submission) =
            (self.mode_of(&RulePlace::Subject(subject.clone()))?, self.submission(subject, &sent)?);
        let import = sent.id.filter(|id| *id > 0).map(|id| {
            (id, sent.version.filter(|version| *version > 0).map(|version| version.to_string()).unwrap_or_default())
        });
        // A serializer that registers by itself goes on working wherever its schema is there already.
        if let Some(known) =
            self.shelf.find(&submission)?.filter(|known| import.as_ref().is_none_or(|(id, _)| known.id == Some(*id)))
        {
            if !known.state.is_baseline() {
                return Err(refuse(NOT_PERMITTED, format!("{} is {}", known.label(), known.state.name())));
            }
            return ok(self.entry(&known)?);
        }
        self.require_mode_to_change(&submission.subject)?;
        if (mode == Mode::Import) != import.is_some() {
            let need = if import.is_some() {
                "is not in import mode, so it takes no id"
            } else {
                "is in import mode, so it needs an id"
            };
            return Err(refuse(NOT_PERMITTED, format!("Subject {} {need}", submission.subject.name)));
        }
        if let Some(wanted) = sent.version.filter(|version| import.is_some() && *version > 0) {
            let taken = self.shelf.registry.versions(&submission.subject, Wanted::All)?;
            if taken.iter().any(|version| version.name.parse().is_ok_and(|number: i32| number >= wanted)) {
                return Err(refuse(
                    NOT_PERMITTED,
                    format!("Version {wanted} comes too late; import versions in order"),
                ));
            }
        }
        ok(self.entry(&self.shelf.register(&submission, import, &self.options.terms)??)?)
    }

    pub(super) fn look_up(&self, subject: Subject) -> Answer {
        if self.named(&subject, "latest")?.is_none() {
            self.history(&subject)?;
        }
        let submission = self.submission(subject, &self.body()?)?;
        let mut found = self.shelf.find(&submission)?;
        if found.is_none() && self.flag("deleted") {
            for deleted in
                self.history(&submission.subject)?.into_iter().filter(|version| version.state == State::Deleted)
            {
                found = self.shelf.is(&submission, &deleted)?.then_some(deleted).or(found);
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
            self.shelf.judge(&self.submission(subject, &self.body()?)?, only.as_ref(), &self.options.terms)?;
        match (self.flag("verbose"), outcome.findings.is_empty()) {
            (true, is_compatible) => ok(
                json!({"is_compatible": is_compatible, "messages": messages(&outcome), "findings": findings(&outcome)}),
            ),
            _ if outcome.verdict == Verdict::Invalid => Err(outcome.into()),
            (false, is_compatible) => ok(json!({"is_compatible": is_compatible})),
        }
    }
}
