//! Decides what a sync would do, without writing.

use super::forecast::refuse_foreseen;
use super::gather::{gather, name};
use super::ids::refuse_conflicts;
use super::line::Planner;
use super::rules::{RuleCopy, ruling};
use super::{Options, Plan, Step};
use crate::app::registry::client::RegistryClient;
use crate::app::registry::push::Action;
use crate::model::subject::{Selector, Subject};
use crate::model::{HashMap, HashSet};
use crate::registry::{ReferenceTarget, RulePlace, Version};
use anyhow::{Context, Result};

pub fn plan(
    source: &RegistryClient,
    target: &RegistryClient,
    selectors: &[Selector],
    options: &Options,
) -> Result<Plan> {
    let mut warnings = Vec::new();
    let versions = gather(source, selectors, &mut warnings)?;
    warnings.extend(versions.is_empty().then(|| format!("{} lists no subject to copy", source.registry.label())));
    let indexes = versions.iter().map(name).zip(0..).collect();
    let mut planner =
        Planner { source, target, options, versions, indexes, inherited: Vec::new(), notes: HashMap::default() };
    if selectors.is_empty() && !planner.versions.is_empty() && target.registry.names(&target.scope)?.is_empty() {
        planner.inherited = inherited_rules(source, target, &mut warnings)?;
    }
    if [source, target].iter().all(|client| client.registry.capabilities().describes) {
        planner.notes =
            source.registry.subjects(&source.scope)?.into_iter().map(|info| (info.subject.clone(), info)).collect();
    }
    let waits_for = if source.registry.capabilities().is_remote { source } else { target };
    let lines = waits_for.parsing(&by_subject(&planner.versions), |members| planner.line(members))?;
    let (mut steps, mut rules, mut present) = (Vec::new(), planner.inherited, HashSet::default());
    for line in lines {
        steps.extend(line.steps);
        rules.extend(line.rules);
        present.extend(line.present);
        warnings.extend(line.warnings);
    }
    steps.sort_by_key(|(index, _)| *index);
    let mut steps: Vec<Step> = steps.into_iter().map(|(_, step)| step).collect();
    settle_references(&mut steps, target);
    if steps.iter().all(|step| step.action != Action::Refused) {
        let admit = |step: &Step| {
            step.publication
                .iter()
                .try_for_each(|publication| target.registry.admit(publication))
                .with_context(|| step.source.label())
        };
        target.each(&steps, admit)?;
        let publications: Vec<_> = steps.iter().filter_map(|step| step.publication.as_ref()).collect();
        target.each(&publications, |publication| target.registry.require_writable(publication))?;
        refuse_foreseen(&mut steps, target)?;
        warnings.extend(refuse_conflicts(&mut steps, target)?);
    }
    Ok(Plan { steps, rules, warnings, present })
}

/// The copies of the global rules and the group's, for a target group without subjects.
fn inherited_rules(
    source: &RegistryClient,
    target: &RegistryClient,
    warnings: &mut Vec<String>,
) -> Result<Vec<RuleCopy>> {
    // Other groups may rely on the global rules.
    let is_empty = target.registry.capabilities().rules.map_or(Ok(false), |rules| rules.is_empty())?;
    let global = is_empty.then_some([RulePlace::Global, RulePlace::Global]);
    let mut copies = Vec::new();
    for places in global.into_iter().chain([[source, target].map(|client| RulePlace::Group(client.scope.clone()))]) {
        let found = ruling([source, target], places, &copies, true)?;
        copies.extend(found.copies);
        warnings.extend(found.warnings);
    }
    Ok(copies)
}

/// The indexes of each subject's versions.
fn by_subject(versions: &[Version]) -> Vec<Vec<usize>> {
    let mut members: HashMap<&Subject, Vec<usize>> = HashMap::default();
    versions.iter().enumerate().for_each(|(index, version)| members.entry(&version.subject).or_default().push(index));
    let mut members: Vec<_> = members.into_values().collect();
    members.sort();
    members
}

/// Points references at the step that creates their target, and refuses those that can have none.
fn settle_references(steps: &mut [Step], target: &RegistryClient) {
    for index in 0..steps.len() {
        let Some(mut publication) = steps[index].publication.take() else { continue };
        for (_, referent) in publication.upload.iter_mut().flat_map(|upload| &mut upload.references) {
            let ReferenceTarget::Pending(step) = referent else { continue };
            *step = steps[*step].twin.unwrap_or(*step);
            let reason = if steps[*step].is_passed() {
                format!(
                    "it refers to {}, which the target lacks and cannot take before its later versions",
                    steps[*step].source.label()
                )
            } else if *step >= index && steps[*step].target.is_none() && target.registry.capabilities().is_remote {
                "its references form a cycle, which a server cannot take".into()
            } else {
                continue;
            };
            (steps[index].action, steps[index].reason) = (Action::Refused, Some(reason));
        }
        steps[index].publication = Some(publication);
    }
}
