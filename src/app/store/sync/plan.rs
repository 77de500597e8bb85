//! Decides what a sync would do, without writing.

use super::gather::{Name, gather, name};
use super::history::{Fate, align};
use super::rules::{RuleCopy, ruling};
use super::{Options, Plan, Step};
use crate::app::compare::Judge;
use crate::app::store::Shelf;
use crate::app::store::identity::{Held, identify};
use crate::app::store::push::Action;
use crate::format;
use crate::model::subject::{Selector, Subject};
use crate::model::words::some_of;
use crate::model::{HashMap, HashSet};
use crate::policy::{Layer, RuleName, RuleSet};
use crate::registry::{IdKind, Publication, Referent, RulePlace, SubjectInfo, Upload, Version, Wanted};
use anyhow::{Context, Result};

struct Planner<'a> {
    source: &'a Shelf,
    target: &'a Shelf,
    options: &'a Options,
    versions: Vec<Version>,
    indexes: HashMap<Name, usize>,
    /// The copies for the group and the whole registry.
    inherited: Vec<RuleCopy>,
    notes: HashMap<String, SubjectInfo>,
}

/// The part of a plan that is about one subject.
struct Line {
    steps: Vec<(usize, Step)>,
    rules: Vec<RuleCopy>,
    present: Vec<Name>,
    warnings: Vec<String>,
}

pub fn plan(source: &Shelf, target: &Shelf, selectors: &[Selector], options: &Options) -> Result<Plan> {
    let mut warnings = Vec::new();
    let versions = gather(source, selectors, &mut warnings)?;
    warnings.extend(versions.is_empty().then(|| format!("{} lists no subject to copy", source.registry.label())));
    let indexes = versions.iter().map(name).zip(0..).collect();
    let mut planner =
        Planner { source, target, options, versions, indexes, inherited: Vec::new(), notes: HashMap::default() };
    if selectors.is_empty() && !planner.versions.is_empty() && target.registry.names(&target.scope)?.is_empty() {
        // Other groups may rely on the global rules.
        let is_empty = target.registry.capabilities().rules.map_or(Ok(false), |rules| rules.is_empty())?;
        let global = is_empty.then_some([RulePlace::Global, RulePlace::Global]);
        for places in global.into_iter().chain([[source, target].map(|shelf| RulePlace::Group(shelf.scope.clone()))]) {
            let found = ruling([source, target], places, &planner.inherited, true)?;
            planner.inherited.extend(found.copies);
            warnings.extend(found.warnings);
        }
    }
    if [source, target].iter().all(|shelf| shelf.registry.capabilities().describes) {
        planner.notes =
            source.registry.subjects(&source.scope)?.into_iter().map(|info| (info.subject.clone(), info)).collect();
    }
    let mut by_subject: HashMap<&Subject, Vec<usize>> = HashMap::default();
    planner
        .versions
        .iter()
        .enumerate()
        .for_each(|(index, version)| by_subject.entry(&version.subject).or_default().push(index));
    let mut members: Vec<_> = by_subject.into_values().collect();
    members.sort();
    let lines = if source.registry.capabilities().is_remote { source } else { target }
        .each(&members, |members| planner.line(members))?;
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
    }
    Ok(Plan { steps, rules, warnings, present })
}

/// Points references at the step that creates their target, and refuses those that can have none.
fn settle_references(steps: &mut [Step], target: &Shelf) {
    for index in 0..steps.len() {
        let Some(mut publication) = steps[index].publication.take() else { continue };
        for (_, referent) in publication.upload.iter_mut().flat_map(|upload| &mut upload.references) {
            let Referent::Pending(step) = referent else { continue };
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

impl Planner<'_> {
    /// A subject of another scope, which a reference leads to, keeps that scope.
    fn counterpart(&self, subject: &Subject) -> Subject {
        if subject.scope == self.source.scope { self.target.scope.subject(&subject.name) } else { subject.clone() }
    }

    fn held(&self, version: &Version) -> Result<Held> {
        let (bundle, members) = self.source.bundle(version)?;
        self.target.held(&bundle, members[0].own_name.as_ref().unwrap_or(&version.subject.name))
    }

    fn line(&self, members: &[usize]) -> Result<Line> {
        let (registry, origin) = (&self.target.registry, &self.versions[members[0]].subject);
        let subject = self.counterpart(origin);
        let head = registry.head(&subject)?;
        let mut there = registry.versions(&subject, Wanted::All)?;
        there.retain(|version| version.state.is_published());
        let key = |version: &Version, hash: &str| {
            (version.format.clone(), hash.to_owned(), version.id.filter(|_| self.options.keep_ids))
        };
        let held = members.iter().map(|&index| self.held(&self.versions[index])).collect::<Result<Vec<_>>>()?;
        let keys: Vec<_> = members
            .iter()
            .zip(&held)
            .map(|(&index, held)| key(&self.versions[index], &held.identity.normalized))
            .collect();
        let keys_there = self
            .target
            .each(&there, |version| Ok(key(version, &identify(&self.target.bundle(version)?.0)?.0.normalized)))?;
        let fates = align(&keys, &keys_there);

        let found = ruling(
            [self.source, self.target],
            [origin, &subject].map(|subject| RulePlace::Subject(subject.clone())),
            &self.inherited,
            there.is_empty(),
        )?;
        let mut line = Line {
            steps: Vec::new(),
            rules: found.copies,
            present: there.iter().map(name).collect(),
            warnings: found.warnings,
        };
        // A new subject has no readers in the target, so its history is held only to a rule that someone has set.
        let is_free = there.is_empty() && RuleName::Compatibility.effective(&found.settings).layer == Layer::Default;
        let level = RuleSet::resolve(&found.settings)?.level;
        let rules = if is_free || self.options.skip_rules || !fates.contains(&Fate::Copied) {
            RuleSet::NONE
        } else {
            RuleSet { level, ..RuleSet::NONE }
        };
        let judge = Judge { rules, gate: self.options.gate, settings: &self.options.settings, wants_changes: false };
        let mut baselines = self.target.baselines(&subject, rules.level)?;
        let (mut follows_another, mut numbers) =
            (false, head.next.as_ref().and_then(|next| next.parse::<u64>().ok()).map(|next| next..));
        for ((&index, fate), held) in members.iter().zip(&fates).zip(held) {
            let source = &self.versions[index];
            let mut step = Step {
                source: source.clone(),
                action: Action::Unchanged,
                target: None,
                expected: None,
                held_back: false,
                reason: None,
                outcome: None,
                publication: None,
                twin: None,
            };
            match *fate {
                Fate::Present(at) => step.target = Some(there[at].clone()),
                Fate::Repeats(at) => step.twin = Some(members[at]),
                Fate::Passed => {}
                Fate::Diverged(at) => {
                    let ids = if self.options.keep_ids { " with that id" } else { "" };
                    step.reason = Some(format!(
                        "the histories have diverged: the target has {}, which the source has not in that place{ids}",
                        there[at].label()
                    ));
                }
                Fate::Copied => {
                    let next = self.source.earlier(source)?;
                    let mut outcome =
                        judge.outcome(&next.bundle, rules.level.baselines(&baselines), &|_, _| Vec::new())?;
                    outcome.findings.retain(|finding| finding.against.is_some() && self.options.gate.fails_on(finding));
                    // Content that no provider reads is the target's to judge.
                    if !outcome.findings.is_empty() && format::named(&source.format).is_some() {
                        step.reason = Some(format!(
                            "it breaks the target's rule, {}; --skip-rules copies it all the same",
                            rules.level.name()
                        ));
                        step.outcome = Some(outcome);
                    }
                    baselines.push(next);
                    let notes = self
                        .notes
                        .get(&origin.name)
                        .filter(|_| there.is_empty() && !follows_another && origin.scope == self.source.scope);
                    (step.action, step.expected) =
                        (Action::Created, numbers.as_mut().and_then(Iterator::next).map(|number| number.to_string()));
                    step.publication = Some(Publication {
                        subject: subject.clone(),
                        head: head.clone(),
                        follows_another: std::mem::replace(&mut follows_another, true),
                        upload: Some(self.upload(source, held)?),
                        description: notes.and_then(|notes| notes.description.clone()),
                        labels: notes.map(|notes| notes.labels.clone()).unwrap_or_default(),
                    });
                }
            }
            step.reason = self.taken_id(&step)?.or(step.reason);
            if step.reason.is_some() {
                (step.action, step.expected) = (Action::Refused, None);
            }
            line.steps.push((index, step));
        }
        let passed =
            some_of(line.steps.iter().filter(|(_, step)| step.is_passed()).map(|(_, step)| step.source.label()));
        line.warnings.extend(
            (!passed.is_empty()).then(|| format!("not copied, since the target has a later version: {passed}")),
        );
        if matches!(fates[..], [.., Fate::Repeats(first)] if first + 2 < fates.len()) {
            line.warnings.push(format!(
                "the latest version of {} repeats an earlier one, so the target's latest is another",
                origin.name
            ));
        }
        Ok(line)
    }

    /// Why an id cannot be kept, if another schema of the target has it.
    fn taken_id(&self, step: &Step) -> Result<Option<String>> {
        let upload = step.publication.as_ref().and_then(|publication| publication.upload.as_ref());
        let (Some(Upload { import: Some((id, _)), identity: Some(identity), .. }), Some(ids)) =
            (upload, self.target.registry.capabilities().ids)
        else {
            return Ok(None);
        };
        let Some(holder) = ids.holders(&self.target.scope, *id, IdKind::Usual)?.into_iter().next() else {
            return Ok(None);
        };
        let is_same = identify(&self.target.bundle(&holder)?.0)?.0.normalized == identity.normalized;
        Ok((!is_same).then(|| format!("its id {id} belongs to {} in the target", holder.label())))
    }

    fn upload(&self, version: &Version, held: Held) -> Result<Upload> {
        let fetched = self.source.fetch(version)?;
        let referent = |(own, target): &(String, Version)| {
            Some((own.clone(), Referent::Pending(*self.indexes.get(&name(target))?)))
        };
        let references =
            fetched.references.iter().filter(|_| held.compiled.is_none()).map(referent).collect::<Option<_>>();
        let id =
            || version.id.with_context(|| format!("{} has no ids; leave out --keep-ids", self.source.registry.label()));
        Ok(Upload {
            format: fetched.document.provider.name(),
            bytes: fetched.document.source.bytes().to_vec(),
            extension: fetched.extension.clone(),
            own_name: fetched.own_name.clone().unwrap_or(version.subject.name.clone()),
            identity: Some(held.identity),
            references: references
                .with_context(|| format!("{} refers to a version that is not listed", version.label()))?,
            draft: None,
            extras: fetched.extras.clone(),
            compiled: held.compiled,
            import: self.options.keep_ids.then(id).transpose()?.map(|id| (id, version.name.clone())),
        })
    }
}
