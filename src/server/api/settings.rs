//! Compatibility levels and modes.

use super::{Api, able};
use crate::model::subject::Subject;
use crate::policy::{Layer, RuleName};
use crate::registry::{Mode, RulePlace};
use crate::server::reply::*;
use axum::http::Method;
use serde_json::{Value, json};

const LEVEL: RuleName = RuleName::Compatibility;

impl Api<'_> {
    /// No name is the whole registry, or the context in the path; `:.context:` alone is that context.
    pub(super) fn place(&self, name: Option<&str>) -> Result<RulePlace, Refusal> {
        let subject = self.split(&self.scope, name.unwrap_or_default());
        Ok(match name {
            Some(name) if !subject.name.is_empty() => RulePlace::Subject(self.subject(name)?),
            _ if subject.scope.is_default() => RulePlace::Global,
            _ => RulePlace::Group(subject.scope),
        })
    }

    /// Whether a GET or a DELETE is about a setting of the place's own, which it may lack.
    fn wants_own(&self, place: &RulePlace) -> bool {
        self.call.route().1.len() > 1 && place.layer() != Layer::Global && !self.flag("defaultToGlobal")
    }

    pub(super) fn config(&self, place: &RulePlace) -> Answer {
        let rules = able(self.shelf.registry.capabilities().rules)?;
        let current = LEVEL.effective(&rules.settings(place)?);
        let constant = |level: &str| level.to_uppercase().replace('-', "_");
        if self.call.method == Method::PUT {
            self.require_writable()?;
            let given = self.body::<Value>()?["compatibility"].as_str().map(|level| LEVEL.normal_value(level));
            let level = given.and_then(Result::ok).ok_or_else(|| refuse(INVALID_LEVEL, "Invalid compatibility level. Valid values are none, backward, forward, full, backward_transitive, forward_transitive, and full_transitive"))?;
            rules.set(place, LEVEL, Some(&level))?;
            return ok(json!({"compatibility": constant(&level)}));
        }
        if current.layer != place.layer() && self.wants_own(place) {
            let code = if self.call.method == Method::GET { NO_SUBJECT_LEVEL } else { SUBJECT_NOT_FOUND };
            return Err(refuse(code, "The subject does not have subject-level compatibility configured"));
        }
        if self.call.method == Method::DELETE {
            self.require_writable()?;
            rules.set(place, LEVEL, None)?;
        }
        ok(json!({"compatibilityLevel": constant(&current.value)}))
    }

    pub(super) fn mode_of(&self, place: &RulePlace) -> Result<Mode, Refusal> {
        let set = able(self.shelf.registry.capabilities().modes)?.mode(place)?;
        Ok(if self.options.is_read_only { Mode::ReadOnly } else { set.map_or(Mode::ReadWrite, |(mode, _)| mode) })
    }

    pub(super) fn require_mode_to_change(&self, subject: &Subject) -> Result<(), Refusal> {
        match self.mode_of(&RulePlace::Subject(subject.clone()))? {
            Mode::ReadOnly => Err(refuse(NOT_PERMITTED, format!("Subject {} is in read-only mode", subject.name))),
            _ => Ok(()),
        }
    }

    pub(super) fn mode(&self, place: &RulePlace) -> Answer {
        let (modes, current) = (able(self.shelf.registry.capabilities().modes)?, self.mode_of(place)?);
        if self.call.method == Method::PUT {
            self.require_writable()?;
            let given = self.body::<Value>()?["mode"]
                .as_str()
                .and_then(|name| Mode::named(&name.to_uppercase().replace("_OVERRIDE", "")));
            let mode = given
                .ok_or_else(|| refuse(INVALID_MODE, "Invalid mode. Valid values are READWRITE, READONLY and IMPORT"))?;
            let is_in_use = || -> Result<bool, Refusal> {
                Ok(match place {
                    RulePlace::Subject(subject) => self.history(subject).is_ok(),
                    RulePlace::Group(scope) => self.chosen_subjects()?.iter().any(|subject| subject.scope == *scope),
                    RulePlace::Global => !self.chosen_subjects()?.is_empty(),
                })
            };
            if mode == Mode::Import && current != Mode::Import && !self.flag("force") && is_in_use()? {
                return Err(refuse(NOT_PERMITTED, "Cannot import since found existing subjects"));
            }
            modes.set_mode(place, Some(mode))?;
            return ok(json!({"mode": mode.name()}));
        }
        if modes.mode(place)?.is_none_or(|(_, layer)| layer != place.layer()) && self.wants_own(place) {
            let code = if self.call.method == Method::GET { NO_SUBJECT_MODE } else { SUBJECT_NOT_FOUND };
            return Err(refuse(code, "The subject does not have subject-level mode configured"));
        }
        if self.call.method == Method::DELETE {
            self.require_writable()?;
            modes.set_mode(place, None)?;
        }
        ok(json!({"mode": current.name()}))
    }
}
