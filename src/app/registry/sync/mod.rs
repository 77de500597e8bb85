//! `sync`: copies subjects from one registry to another. It never deletes.

mod forecast;
mod gather;
mod history;
mod ids;
mod journal;
pub(super) mod lift;
mod line;
mod plan;
mod rules;

pub use rules::RuleCopy;

use super::push::Action;
use crate::app::assessment::Assessment;
use crate::app::invocation::Invocation;
use crate::app::project::settings::RunSettings;
use crate::app::registry::client::RegistryClient;
use crate::app::registry::open;
use crate::interruption::Interruption;
use crate::model::HashSet;
use crate::model::subject::{Selector, State};
use crate::policy::Policy;
use crate::progress::Progress;
use crate::registry::{
    Publication, PublishOutcome, ReferenceTarget, RulePlace, Stop, Version, is_refused_error, refused,
};
use crate::registry::{RegistryLocation, stopped};
use anyhow::Result;
use anyhow::ensure;
use forecast::Doubts;
use lift::{Lifts, Setting};
use std::path::PathBuf;

pub struct Options {
    pub keep_ids: bool,
    /// Copy a history that the target's compatibility rule refuses.
    pub skip_rules: bool,
    pub policy: Policy,
}

/// One version of the source.
pub struct Step {
    pub source: Version,
    pub action: Action,
    /// What it is, or has become, in the target.
    pub target: Option<Version>,
    /// The name that it is likely to get there.
    pub expected: Option<String>,
    /// Refused only for another's sake.
    pub held_back: bool,
    pub reason: Option<String>,
    /// The findings that refuse it.
    pub outcome: Option<Assessment>,
    /// Its `Referent::Pending` are indexes of steps.
    publication: Option<Publication>,
    /// An earlier step with the same content.
    twin: Option<usize>,
    doubts: Doubts,
}

impl Step {
    fn unchanged(source: Version) -> Self {
        Self {
            source,
            action: Action::Unchanged,
            target: None,
            expected: None,
            held_back: false,
            reason: None,
            outcome: None,
            publication: None,
            twin: None,
            doubts: Doubts::default(),
        }
    }

    /// Neither in the target nor to be copied. It is in no report.
    pub fn is_passed(&self) -> bool {
        self.action == Action::Unchanged && self.target.is_none() && self.twin.is_none()
    }
}

pub struct Plan {
    /// References first, and each subject's versions in order.
    pub steps: Vec<Step>,
    pub rules: Vec<RuleCopy>,
    pub warnings: Vec<String>,
    /// The versions that the target has.
    present: HashSet<gather::Name>,
}

pub struct SyncRequest {
    /// No selector means every subject.
    pub selectors: Vec<Selector>,
    pub from: PathBuf,
    pub to: PathBuf,
    pub dry_run: bool,
    pub keep_ids: bool,
    pub skip_rules: bool,
}

pub struct SyncReport {
    pub plan: Plan,
    /// The names of the two registries.
    pub from: String,
    pub to: String,
    /// What stopped the copy midway. The plan's steps tell what was copied.
    pub failure: Option<anyhow::Error>,
}

pub fn sync(invocation: &Invocation, request: &SyncRequest) -> Result<SyncReport> {
    ensure!(invocation.flags.registry.location.is_none(), "sync takes --from and --to, not --registry");
    let mut from = RegistryLocation::named(&request.from)?;
    let mut to = RegistryLocation::named(&request.to)?;
    from.require_existing()?;
    RegistryLocation::share_environment(&mut from, &mut to);
    let source = open::at(invocation, &from, &RunSettings::default())?;
    let target = open::at(invocation, &to, &RunSettings::default())?;
    let warn = invocation.flags.warn;
    if request.dry_run {
        lift::abandoned_warnings(&target).iter().for_each(|warning| warn(warning));
    } else {
        lift::recover(&target, warn)?;
    }
    let options =
        Options { keep_ids: request.keep_ids, skip_rules: request.skip_rules, policy: invocation.policy_of_flags() };
    let plan = plan(&source, &target, &request.selectors, &options)?;
    let mut report =
        SyncReport { plan, from: source.registry.label().into(), to: target.registry.label().into(), failure: None };
    // A store's reader would hold up a writer of the same file.
    drop(source);
    if !request.dry_run && !report.plan.is_refused() {
        report.failure = report.plan.carry_out(&target, &options).err().map(|error| stopped("the sync stopped", error));
    }
    Ok(report)
}

fn plan(source: &RegistryClient, target: &RegistryClient, selectors: &[Selector], options: &Options) -> Result<Plan> {
    let mut plan = plan::plan(source, target, selectors, options)?;
    if plan.is_refused() {
        plan.hold_back();
    }
    Ok(plan)
}

impl Plan {
    pub fn is_refused(&self) -> bool {
        self.steps.iter().any(|step| step.action == Action::Refused)
    }

    fn hold_back(&mut self) {
        for step in self.steps.iter_mut().filter(|step| step.action == Action::Created && step.target.is_none()) {
            (step.action, step.held_back, step.expected) = (Action::Refused, true, None);
        }
        self.rules.retain(|rule| rule.is_done);
    }

    /// After an error, the steps tell what was copied.
    pub fn carry_out(&mut self, target: &RegistryClient, options: &Options) -> Result<()> {
        let (lifts, interruption) = (Lifts::new(target), Interruption::default());
        let mut copy = || self.copy(target, options, &lifts, &interruption);
        let may_lift = target.registry.capabilities().is_remote && (options.skip_rules || options.keep_ids);
        // If the signal's thread fails to put a setting back, the copy tries again and reports it.
        let copied = if may_lift { interruption.watch(|| drop(lifts.put_back()), copy) } else { copy() };
        self.warnings.extend(lifts.into_warnings());
        if copied.is_err() {
            self.hold_back();
        }
        for index in 0..self.steps.len() {
            if let Some(twin) = self.steps[index].twin {
                self.steps[index].target = self.steps[twin].target.clone();
            }
        }
        copied
    }

    fn copy(
        &mut self,
        target: &RegistryClient,
        options: &Options,
        lifts: &Lifts,
        interruption: &Interruption,
    ) -> Result<()> {
        let capabilities = target.registry.capabilities();
        let pending: Vec<usize> =
            (0..self.steps.len()).filter(|&index| self.steps[index].publication.is_some()).collect();
        let progress = Progress::new("copying", pending.len());
        // A server judges each version as it comes, so a rule that lets it in must be there first.
        self.set_rules(target, false, |rule| capabilities.is_remote && rule.is_needed)?;
        for chunk in pending.chunks(if capabilities.is_remote { 1 } else { usize::MAX }) {
            interruption.check()?;
            let batch = chunk
                .iter()
                .filter_map(|&index| self.publication(index, chunk, target).transpose())
                .collect::<Result<Vec<_>>>()?;
            let receipt = publish(target, &batch, options, lifts, interruption);
            let put_back = lifts.put_back();
            let PublishOutcome { versions, stop } = receipt?;
            for (&index, version) in chunk.iter().zip(versions) {
                let step = &mut self.steps[index];
                // A server may take it for a version that it has, by its own measure.
                if !self.present.insert(gather::name(&version)) {
                    step.action = Action::Unchanged;
                }
                step.target = Some(version);
                progress.step();
            }
            put_back?;
            match stop {
                Some(Stop::Failed(error)) => return Err(error),
                Some(Stop::LostRace) => {
                    return Err(refused(format!("{} changed during the copy; run it again", target.registry.label())));
                }
                None => {}
            }
            self.set_rules(target, false, |rule| {
                rule.is_needed && matches!(&rule.place, RulePlace::Subject(subject) if *subject == batch[0].subject)
            })?;
        }
        self.copy_states(target)?;
        self.set_rules(target, true, |_| true)?;
        self.rules.retain(|rule| rule.is_done);
        Ok(())
    }

    /// A state moves only away from enabled, so that what the target has withdrawn stays so.
    fn copy_states(&mut self, target: &RegistryClient) -> Result<()> {
        let Some(states) = target.registry.capabilities().states else { return Ok(()) };
        for Step { source, action, target: made, .. } in &mut self.steps {
            let is_due =
                source.state == State::Deprecated || (source.state == State::Disabled && *action == Action::Created);
            if let Some(made) = made.as_mut().filter(|made| is_due && made.state == State::Enabled) {
                *made = states.set_state(made, source.state)?;
            }
        }
        Ok(())
    }

    /// A step's publication, with its references as the target has them by now.
    fn publication(&mut self, index: usize, chunk: &[usize], target: &RegistryClient) -> Result<Option<Publication>> {
        let Some(mut publication) = self.steps[index].publication.take() else { return Ok(None) };
        for (_, referent) in publication.upload.iter_mut().flat_map(|upload| &mut upload.references) {
            if let ReferenceTarget::Pending(step) = *referent {
                *referent = match &self.steps[step].target {
                    Some(made) => made.into(),
                    None => ReferenceTarget::Pending(chunk.binary_search(&step).unwrap_or(usize::MAX)),
                };
            }
        }
        if publication.follows_another && chunk.len() == 1 {
            publication.head = target.registry.head(&publication.subject)?;
        }
        Ok(Some(publication))
    }

    /// Some servers refuse a rule for a subject without versions, so a refusal counts only at the last try.
    fn set_rules(
        &mut self,
        target: &RegistryClient,
        is_last_try: bool,
        is_due: impl Fn(&RuleCopy) -> bool,
    ) -> Result<()> {
        let Some(rules) = target.registry.capabilities().rules else { return Ok(()) };
        for copy in self.rules.iter_mut().filter(|copy| !copy.is_done && is_due(copy)) {
            match rules.set(&copy.place, copy.rule, Some(&copy.value)) {
                Err(error) if is_refused_error(&error) => self
                    .warnings
                    .extend(is_last_try.then(|| format!("a {} rule is not copied: {error}", copy.rule.name()))),
                other => copy.is_done = other.map(|()| true)?,
            }
        }
        Ok(())
    }
}

/// Lifts what stands in the way of one version: a server's mode for an import, and under `skip_rules` a rule that has
/// refused it. The caller puts them back.
fn publish(
    target: &RegistryClient,
    batch: &[Publication],
    options: &Options,
    lifts: &Lifts,
    interruption: &Interruption,
) -> Result<PublishOutcome> {
    let (capabilities, subject) = (target.registry.capabilities(), &batch[0].subject);
    if let Some(modes) = capabilities.import_mode.filter(|_| options.keep_ids)
        && !modes.is_importing(subject)?
    {
        // Someone may have made it read-only since the plan, and that is not ours to lift.
        target.registry.require_writable(&batch[0])?;
        lifts.lift(Setting::Mode, subject)?;
        interruption.check()?;
    }
    let receipt = target.registry.publish(batch)?;
    let is_refused = matches!(&receipt.stop, Some(Stop::Failed(error)) if is_refused_error(error));
    if !is_refused || !options.skip_rules || capabilities.rules.is_none() {
        return Ok(receipt);
    }
    interruption.check()?;
    lifts.lift(Setting::Rule, subject)?;
    interruption.check()?;
    target.registry.publish(batch)
}
