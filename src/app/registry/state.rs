//! `state` and `restore`: changes a version's state, and checks what that does to the subject's rule.

use super::draft::publish_draft;
use super::open;
use super::plan::step::Action;
use super::push::report::PushReport;
use super::restore_check::restore_warning;
use crate::app::invocation::Invocation;
use crate::model::HashSet;
use crate::model::subject::{Selector, State};
use crate::registry::{Version, refused, require};
use anyhow::{Result, ensure};

pub enum StateChange {
    Set(ChangedVersions),
    /// The version was a draft, so it was judged as a push is.
    Published(PushReport),
}

pub struct ChangedVersions {
    pub versions: Vec<Version>,
    /// Says so if later versions break the subject's rule against one that has come back.
    pub warning: Option<String>,
}

pub fn set_state(invocation: &Invocation, selector: &Selector, state: State) -> Result<StateChange> {
    let client = open::for_current_folder(invocation)?;
    ensure!(selector.version.is_some(), "name a version, as in {selector}@1 or {selector}@latest");
    let states = require(&*client.registry, client.registry.capabilities().states, "change a version's state")?;
    let version = client.resolve(selector)?;
    if version.state != State::Draft {
        let versions = vec![states.set_state(&version, state)?];
        let was_disabled = versions[0].previous_state == Some(State::Disabled);
        let warning = if was_disabled { restore_warning(invocation, &client, &versions) } else { None };
        return Ok(StateChange::Set(ChangedVersions { versions, warning }));
    }
    ensure!(
        state == State::Enabled,
        refused(format!("{selector} is a draft; publish it with `enabled`, or delete it"))
    );
    let steps = publish_draft(invocation, &client, selector, &version.format)?;
    let mut warnings = Vec::new();
    if steps.iter().any(|step| step.action == Action::Created) {
        let left_behind = client.left_behind(&[&version.subject], HashSet::default());
        warnings.extend(left_behind.into_iter().map(|dependant| dependant.warning));
    }
    let registries = vec![client.registry.label().to_owned()];
    Ok(StateChange::Published(PushReport { steps, registries, warnings, failure: None }))
}

pub fn restore(invocation: &Invocation, selector: &Selector) -> Result<ChangedVersions> {
    let client = open::for_current_folder(invocation)?;
    let recovery = require(&*client.registry, client.registry.capabilities().recovery, "restore what is deleted")?;
    let versions = recovery.restore(&client.scope.subject(&selector.subject), selector.version.as_deref())?;
    let warning = restore_warning(invocation, &client, &versions);
    Ok(ChangedVersions { versions, warning })
}
