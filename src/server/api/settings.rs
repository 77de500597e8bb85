//! Compatibility levels and modes.

use super::{Api, able, checked, invalid_name};
use crate::model::subject::{Subject, checked_name};
use crate::policy::{Layer, RuleName};
use crate::registry::{Mode, RulePlace};
use crate::server::reply::*;
use axum::http::Method;
use serde::Deserialize;
use serde_json::json;

const LEVEL: RuleName = RuleName::Compatibility;

#[derive(Deserialize)]
struct SentConfig {
    compatibility: Option<String>,
    /// Changes nothing, since schemas are always normalized.
    normalize: Option<bool>,
}

#[derive(Deserialize)]
struct SentMode {
    mode: Option<String>,
}

fn constant(level: &str) -> String {
    level.to_uppercase().replace('-', "_")
}

impl Api<'_> {
    /// No name is the whole registry, or the context in the path; `:.context:` alone is that context.
    pub(super) fn place(&self, name: Option<&str>) -> Result<RulePlace, Refusal> {
        let (subject, is_stored) = (self.subject(name.unwrap_or_default()), self.call.method == Method::PUT);
        if !subject.name.is_empty() {
            return Ok(RulePlace::Subject(if is_stored { checked(subject)? } else { subject }));
        }
        if is_stored {
            checked_name(&subject.scope.group).map_err(invalid_name)?;
        }
        Ok(if subject.scope.is_default() { RulePlace::Global } else { RulePlace::Group(subject.scope) })
    }

    /// Whether a GET or a DELETE is about a setting of the place's own, which it may lack.
    fn wants_own(&self, place: &RulePlace) -> bool {
        self.call.route().1.len() > 1 && place.layer() != Layer::Global && !self.flag("defaultToGlobal")
    }

    pub(super) fn config(&self, place: &RulePlace) -> Answer {
        if self.call.method == Method::PUT {
            return self.set_config(place);
        }
        let rules = able(self.client.registry.capabilities().rules)?;
        let current = LEVEL.effective(&rules.settings(place)?);
        if current.layer != place.layer() && self.wants_own(place) {
            let code = if self.call.method == Method::GET { NO_SUBJECT_LEVEL } else { SUBJECT_NOT_FOUND };
            return Err(refuse(code, "The subject does not have subject-level compatibility configured"));
        }
        if self.call.method == Method::DELETE {
            self.require_mode_to_change(place)?;
            rules.set(place, LEVEL, None)?;
        }
        ok(json!({"compatibilityLevel": constant(&current.value)}))
    }

    fn set_config(&self, place: &RulePlace) -> Answer {
        self.require_mode_to_change(place)?;
        let SentConfig { compatibility, normalize } = self.body()?;
        let mut reply = normalize.map_or(json!({}), |normalize| json!({"normalize": normalize}));
        if compatibility.is_some() || normalize.is_none() {
            let level = compatibility.and_then(|level| LEVEL.normal_value(&level).ok()).ok_or_else(|| {
                refuse(
                    INVALID_LEVEL,
                    "Invalid compatibility level. Valid values are none, backward, forward, full, \
                     backward_transitive, forward_transitive, and full_transitive",
                )
            })?;
            able(self.client.registry.capabilities().rules)?.set(place, LEVEL, Some(&level))?;
            reply["compatibility"] = constant(&level).into();
        }
        ok(reply)
    }

    pub(super) fn mode_of(&self, place: &RulePlace) -> Result<Mode, Refusal> {
        let set = able(self.client.registry.capabilities().modes)?.mode(place)?;
        Ok(if self.options.is_read_only { Mode::ReadOnly } else { set.map_or(Mode::ReadWrite, |(mode, _)| mode) })
    }

    pub(super) fn require_mode_to_change(&self, place: &RulePlace) -> Result<(), Refusal> {
        let what = match place {
            _ if self.mode_of(place)? != Mode::ReadOnly => return Ok(()),
            RulePlace::Subject(subject) => format!("Subject {}", subject.name),
            RulePlace::Group(scope) => format!("Context .{}", scope.group),
            RulePlace::Global => "This registry".into(),
        };
        Err(refuse(NOT_PERMITTED, format!("{what} is in read-only mode")))
    }

    fn has_subjects(&self, place: &RulePlace) -> Result<bool, Refusal> {
        Ok(match place {
            RulePlace::Subject(subject) => self.history(subject).is_ok(),
            RulePlace::Group(scope) => self.chosen_subjects()?.iter().any(|subject| subject.scope == *scope),
            RulePlace::Global => !self.chosen_subjects()?.is_empty(),
        })
    }

    fn set_mode(&self, place: &RulePlace) -> Answer {
        self.require_writable()?;
        let name = self.body::<SentMode>()?.mode.unwrap_or_default();
        let mode = Mode::named(&name.to_uppercase().replace("_OVERRIDE", ""))
            .ok_or_else(|| refuse(INVALID_MODE, "Invalid mode. Valid values are READWRITE, READONLY and IMPORT"))?;
        let starts_import = mode == Mode::Import && self.mode_of(place)? != Mode::Import;
        if starts_import && !self.flag("force") && self.has_subjects(place)? {
            return Err(refuse(NOT_PERMITTED, "Cannot import since found existing subjects"));
        }
        able(self.client.registry.capabilities().modes)?.set_mode(place, Some(mode))?;
        ok(json!({"mode": mode.name()}))
    }

    /// A subject's own settings go with the last of its versions.
    pub(super) fn forget_settings(&self, subject: &Subject) -> Result<(), Refusal> {
        let (capabilities, place) = (self.client.registry.capabilities(), RulePlace::Subject(subject.clone()));
        able(capabilities.rules)?.set(&place, LEVEL, None)?;
        Ok(able(capabilities.modes)?.set_mode(&place, None)?)
    }

    pub(super) fn mode(&self, place: &RulePlace) -> Answer {
        if self.call.method == Method::PUT {
            return self.set_mode(place);
        }
        let (modes, current) = (able(self.client.registry.capabilities().modes)?, self.mode_of(place)?);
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
