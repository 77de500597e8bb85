//! The settings of a server that a sync changes for one version, and puts back however it ends.

use super::journal::{self, Record};
use crate::app::registry::client::RegistryClient;
use crate::model::subject::{Scope, Subject};
use crate::policy::{Layer, Level, RuleName};
use crate::registry::{Mode, Registry, RulePlace, require};
use anyhow::{Context, Result};
use parking_lot::{Mutex, MutexGuard};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    /// Lifted to `none`, for `--skip-rules`.
    Rule,
    /// Lifted to `IMPORT`, for `--keep-ids`.
    Mode,
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::Rule => "compatibility rule",
            Self::Mode => "mode",
        }
    }

    fn lifted_value(self) -> &'static str {
        match self {
            Self::Rule => Level::None.name(),
            Self::Mode => Mode::Import.name(),
        }
    }

    /// The subject's own value. `None` if it inherits one.
    fn read(self, registry: &dyn Registry, subject: &Subject) -> Result<Option<String>> {
        let capabilities = registry.capabilities();
        match self {
            Self::Rule => {
                let rules = require(registry, capabilities.rules, "show its rules")?;
                let rule = RuleName::Compatibility.effective(&rules.settings(&RulePlace::Subject(subject.clone()))?);
                Ok((rule.layer == Layer::Subject).then_some(rule.value))
            }
            Self::Mode => require(registry, capabilities.import_mode, "import ids")?.own_mode(subject),
        }
    }

    fn write(self, registry: &dyn Registry, subject: &Subject, value: Option<&str>) -> Result<()> {
        let capabilities = registry.capabilities();
        match self {
            Self::Rule => {
                let rules = require(registry, capabilities.rules, "change its rules")?;
                let place = RulePlace::Subject(subject.clone());
                match value {
                    Some(_) => rules.set(&place, RuleName::Compatibility, value),
                    None => rules.withdraw(&place, RuleName::Compatibility),
                }
            }
            Self::Mode => require(registry, capabilities.import_mode, "import ids")?.set_own_mode(subject, value),
        }
    }

    pub fn is_lifted(self, registry: &dyn Registry, subject: &Subject) -> Result<bool> {
        Ok(self.read(registry, subject)?.as_deref() == Some(self.lifted_value()))
    }

    /// For a setting that is lifted, although this machine has no record of it.
    pub fn unrecorded_warning(self, subject: &Subject) -> String {
        let way_back = match self {
            Self::Rule => "`schemactl rule unset` or `rule set`",
            Self::Mode => "the server's /mode route",
        };
        format!(
            "the {} of {} is {} in the target; if a sync that was killed left it so, put it back with {way_back}",
            self.name(),
            subject.name,
            self.lifted_value()
        )
    }
}

/// Later releases read this from the journal.
#[derive(Serialize, Deserialize)]
pub struct Lift {
    /// Its URL, without credentials.
    registry: String,
    cluster: String,
    tenant: String,
    group: String,
    subject: String,
    setting: Setting,
    /// `None` if the subject inherited it.
    before: Option<String>,
}

impl Lift {
    fn subject(&self) -> Subject {
        let scope = Scope { cluster: self.cluster.clone(), tenant: self.tenant.clone(), group: self.group.clone() };
        scope.subject(&self.subject)
    }

    fn put_back(&self, registry: &dyn Registry) -> Result<()> {
        self.setting.write(registry, &self.subject(), self.before.as_deref())
    }

    fn describe(&self) -> String {
        let group = if self.group == Scope::DEFAULT { String::new() } else { format!(" in the group {}", self.group) };
        format!(
            "the {} of {}{group} is left at {} on {}, and was {}",
            self.setting.name(),
            self.subject,
            self.setting.lifted_value(),
            self.registry,
            self.before.as_deref().unwrap_or("unset")
        )
    }

    fn abandoned_warning(&self, record: &Record) -> String {
        format!(
            "an earlier sync did not finish: {}; a sync to that server puts it back, or do so yourself and remove {}",
            self.describe(),
            record.path.display()
        )
    }
}

/// The settings that this run has lifted and not put back.
pub struct Lifts<'a> {
    registry: &'a dyn Registry,
    /// Locked for the whole of each change, so that a signal cannot put a setting back before it is lifted.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    active: Vec<(Lift, Option<Record>)>,
    /// Why a lift has no record.
    journal_failure: Option<anyhow::Error>,
}

impl<'a> Lifts<'a> {
    pub fn new(target: &'a RegistryClient) -> Self {
        Self { registry: &*target.registry, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// The caller puts back after an error too, since the server may have acted on a request that failed.
    pub fn lift(&self, setting: Setting, subject: &Subject) -> Result<()> {
        let mut state = self.state();
        let Scope { cluster, tenant, group } = subject.scope.clone();
        let lift = Lift {
            registry: self.registry.label().to_owned(),
            cluster,
            tenant,
            group,
            subject: subject.name.clone(),
            setting,
            before: setting.read(self.registry, subject)?,
        };
        let record = Record::write(&lift).map_err(|error| state.journal_failure = Some(error)).ok();
        let written = setting.write(self.registry, subject, Some(setting.lifted_value()));
        let is_unchanged = written.is_err() && matches!(setting.is_lifted(self.registry, subject), Ok(false));
        if is_unchanged {
            record.into_iter().for_each(Record::remove);
        } else {
            state.active.push((lift, record));
        }
        written
    }

    /// Tries each setting. One that fails stays, for another try.
    pub fn put_back(&self) -> Result<()> {
        let mut state = self.state();
        let mut outcome = Ok(());
        for (lift, record) in std::mem::take(&mut state.active) {
            match lift.put_back(self.registry) {
                Ok(()) => record.into_iter().for_each(Record::remove),
                Err(error) => {
                    outcome = Err(error);
                    state.active.push((lift, record));
                }
            }
        }
        outcome
    }

    /// Says what is still lifted.
    pub fn into_warnings(self) -> Vec<String> {
        let mut warnings = Vec::new();
        let state = self.state();
        for (lift, record) in &state.active {
            let way_back = if record.is_some() { "the next sync to it puts it back" } else { "put it back yourself" };
            warnings.push(format!("{}; {way_back}", lift.describe()));
        }
        if let Some(error) = &state.journal_failure {
            warnings.push(format!("a kill would have left lifted settings without a record: {error:#}"));
        }
        warnings
    }
}

/// Puts back what earlier runs left lifted on the target, and tells `report` of each.
pub fn recover(target: &RegistryClient, mut report: impl FnMut(&str)) -> Result<()> {
    let registry = &*target.registry;
    for (lift, record) in journal::abandoned() {
        if lift.registry != registry.label() {
            report(&lift.abandoned_warning(&record));
            continue;
        }
        // Any other value is someone's later choice, or the lift never reached the server.
        let restore = || -> Result<bool> {
            let is_lifted = lift.setting.is_lifted(registry, &lift.subject())?;
            if is_lifted {
                lift.put_back(registry)?;
            }
            Ok(is_lifted)
        };
        if restore().with_context(|| lift.abandoned_warning(&record))? {
            let (name, before) = (lift.setting.name(), lift.before.as_deref().unwrap_or("unset"));
            report(&format!(
                "an earlier sync left the {name} of {} at {}; it is now restored to {before}",
                lift.subject,
                lift.setting.lifted_value()
            ));
        }
        record.remove();
    }
    Ok(())
}

/// What earlier runs left lifted on a server, for a command that changes no setting.
pub fn abandoned_warnings(client: &RegistryClient) -> Vec<String> {
    let registry = &*client.registry;
    if !registry.capabilities().is_remote {
        return Vec::new();
    }
    let mut abandoned = journal::abandoned();
    abandoned.retain(|(lift, _)| {
        lift.registry == registry.label() && lift.setting.is_lifted(registry, &lift.subject()).unwrap_or(true)
    });
    abandoned.iter().map(|(lift, record)| lift.abandoned_warning(record)).collect()
}
