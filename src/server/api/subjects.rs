//! Listing, finding and deleting subjects and versions.

use super::{Api, able};
use crate::model::subject::{Scope, State, Subject};
use crate::registry::{RulePlace, Version, Wanted, is_refused_error};
use crate::server::reply::*;
use serde_json::Value;

pub fn number(version: &Version) -> Value {
    version.name.parse::<i64>().ok().into()
}

pub fn no_subject(subject: &Subject) -> Refusal {
    refuse(SUBJECT_NOT_FOUND, format!("Subject '{}' not found.", subject.name))
}

impl Api<'_> {
    /// Clients never see a draft.
    pub(super) fn shows(&self, version: &Version) -> bool {
        let is_deleted = version.state == State::Deleted;
        version.id.is_some() && if self.flag("deletedOnly") { is_deleted } else { !is_deleted || self.flag("deleted") }
    }

    pub(super) fn scopes(&self) -> Result<Vec<Scope>, Refusal> {
        let groups = able(self.client.registry.capabilities().index)?.groups(&self.scope)?;
        Ok(groups.into_iter().map(|group| Scope { group, ..self.scope.clone() }).collect())
    }

    pub(super) fn contexts(&self) -> Answer {
        let others = self
            .scopes()?
            .into_iter()
            .filter(|scope| *scope != self.client.scope)
            .map(|scope| format!(".{}", scope.group));
        self.page([".".into()].into_iter().chain(others))
    }

    /// Those that `subjectPrefix` allows: by default, of all contexts.
    pub(super) fn chosen_subjects(&self) -> Result<Vec<Subject>, Refusal> {
        let given = self.query("subjectPrefix").unwrap_or(if self.scope == self.client.scope { ":*:" } else { "" });
        let own = self.split(&self.scope, given);
        let (scopes, prefix) = given
            .strip_prefix(":*:")
            .map_or(Ok((vec![own.scope], &*own.name)), |prefix| self.scopes().map(|scopes| (scopes, prefix)))?;
        let mut subjects = Vec::new();
        for scope in scopes {
            for info in
                self.client.registry.subjects(&scope)?.into_iter().filter(|info| info.subject.starts_with(prefix))
            {
                let subject = scope.subject(info.subject);
                let is_shown = match info.latest {
                    Some(_) => !self.flag("deletedOnly"),
                    None => {
                        self.client.registry.versions(&subject, Wanted::All)?.iter().any(|version| self.shows(version))
                    }
                };
                if is_shown {
                    subjects.push(subject);
                }
            }
        }
        Ok(subjects)
    }

    pub(super) fn subjects(&self) -> Answer {
        self.page(self.chosen_subjects()?.iter().map(|subject| self.qualified(subject)))
    }

    pub(super) fn history(&self, subject: &Subject) -> Result<Vec<Version>, Refusal> {
        let versions: Vec<_> = self
            .client
            .registry
            .versions(subject, Wanted::All)?
            .into_iter()
            .filter(|version| self.shows(version))
            .collect();
        if versions.is_empty() { Err(no_subject(subject)) } else { Ok(versions) }
    }

    pub(super) fn versions(&self, subject: &Subject) -> Answer {
        self.page(self.history(subject)?.iter().map(number))
    }

    /// In any state.
    pub(super) fn named(&self, subject: &Subject, name: &str) -> Result<Option<Version>, Refusal> {
        let number = name.parse::<i32>().ok().filter(|number| *number > 0).map(|number| number.to_string());
        let wanted = match (name, &number) {
            ("latest" | "-1", _) => Wanted::Baselines(1),
            (_, Some(number)) => Wanted::Named(number),
            _ => {
                return Err(refuse(
                    INVALID_VERSION,
                    format!(
                        "The specified version '{name}' is not a valid version id. \
                         Allowed values are between [1, 2^31-1] and the string \"latest\""
                    ),
                ));
            }
        };
        Ok(self.client.registry.versions(subject, wanted)?.pop().filter(|version| version.id.is_some()))
    }

    fn no_version(&self, subject: &Subject, name: &str) -> Refusal {
        self.history(subject).err().unwrap_or_else(|| refuse(VERSION_NOT_FOUND, format!("Version {name} not found.")))
    }

    pub(super) fn version(&self, subject: &Subject, name: &str) -> Result<Version, Refusal> {
        self.named(subject, name)?.filter(|version| self.shows(version)).ok_or_else(|| self.no_version(subject, name))
    }

    pub(super) fn delete(&self, subject: &Subject, name: Option<&str>) -> Answer {
        self.require_mode_to_change(&RulePlace::Subject(subject.clone()))?;
        let versions = match name {
            Some(name) => vec![self.named(subject, name)?.ok_or_else(|| self.no_version(subject, name))?],
            None => self
                .client
                .registry
                .versions(subject, Wanted::All)?
                .into_iter()
                .filter(|version| version.id.is_some())
                .collect(),
        };
        let (permanent, is_live) =
            (self.flag("permanent"), versions.iter().any(|version| version.state != State::Deleted));
        let ([already, not_yet], what) = match name {
            Some(name) => {
                ([VERSION_SOFT_DELETED, VERSION_NOT_SOFT_DELETED], format!("Subject '{}' Version {name}", subject.name))
            }
            None => ([SUBJECT_SOFT_DELETED, SUBJECT_NOT_SOFT_DELETED], format!("Subject '{}'", subject.name)),
        };
        match (permanent, is_live) {
            _ if versions.is_empty() => return Err(no_subject(subject)),
            (false, false) => {
                return Err(refuse(
                    already,
                    format!("{what} was soft deleted. Set permanent=true to delete permanently"),
                ));
            }
            (true, true) => {
                return Err(refuse(not_yet, format!("{what} was not deleted first before being permanently deleted")));
            }
            _ => {}
        }
        let deleted = able(self.client.registry.capabilities().deletion)?.delete(
            subject,
            name.map(|_| &*versions[0].name),
            permanent,
        );
        let deleted = deleted.map_err(|error| {
            if is_refused_error(&error) { refuse(STILL_REFERENCED, error.to_string()) } else { error.into() }
        })?;
        if permanent && self.client.registry.versions(subject, Wanted::All)?.is_empty() {
            self.forget_settings(subject)?;
        }
        let mut numbers = deleted.iter().filter(|version| version.id.is_some()).map(number);
        ok(if name.is_some() { numbers.next().into() } else { numbers.collect::<Value>() })
    }
}
