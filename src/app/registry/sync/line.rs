//! The part of a sync's plan that is about one subject.

use super::gather::{Name, name};
use super::history::{Fate, align};
use super::lift::Setting;
use super::rules::{RuleCopy, ruling};
use super::{Options, Step};
use crate::app::assess::assess;
use crate::app::assess::candidate::{Candidate, EarlierVersion};
use crate::app::registry::client::RegistryClient;
use crate::app::registry::identity::{StoredForm, identify};
use crate::app::registry::push::Action;
use crate::format;
use crate::model::HashMap;
use crate::model::subject::Subject;
use crate::model::words::some_of;
use crate::policy::{Layer, Level, RuleName, RuleSet, RuleValue};
use crate::registry::{IdKind, Publication, ReferenceTarget, RulePlace, SubjectInfo, Upload, Version, VersionFilter};
use anyhow::{Context, Result};

pub struct Planner<'a> {
    pub source: &'a RegistryClient,
    pub target: &'a RegistryClient,
    pub options: &'a Options,
    /// The source's, in the order of the steps.
    pub versions: Vec<Version>,
    pub indexes: HashMap<Name, usize>,
    /// The copies for the group and the whole registry.
    pub inherited: Vec<RuleCopy>,
    /// The descriptions and labels of the source's subjects.
    pub notes: HashMap<String, SubjectInfo>,
}

pub struct Line {
    /// Each with its index in the whole plan.
    pub steps: Vec<(usize, Step)>,
    pub rules: Vec<RuleCopy>,
    /// The versions that the target has.
    pub present: Vec<Name>,
    pub warnings: Vec<String>,
}

impl Planner<'_> {
    /// `members` are the indexes of one subject's versions.
    pub fn line(&self, members: &[usize]) -> Result<Line> {
        let (registry, origin) = (&self.target.registry, &self.versions[members[0]].subject);
        let subject = self.counterpart(origin);
        let head = registry.head(&subject)?;
        let mut there = registry.versions(&subject, VersionFilter::All)?;
        there.retain(|version| version.state.is_published());
        let held = self.source.parsing(members, |&index| self.held(&self.versions[index]))?;
        let fates = self.fates(members, &held, &there)?;

        let places = [origin, &subject].map(|subject| RulePlace::Subject(subject.clone()));
        let found = ruling([self.source, self.target], places, &self.inherited, there.is_empty())?;
        let rules = self.rules_for_copies(&found.settings, there.is_empty())?;
        let server = self.server_rules(&subject, &self.versions[members[0]].format, &found, there.is_empty())?;
        let level = rules.level.and(server.level);
        let needs_baselines = level != Level::None && fates.contains(&Fate::Copied);
        let mut baselines = if needs_baselines { self.target.baselines(&subject, level)? } else { Vec::new() };

        let mut notes = self.notes.get(&origin.name).filter(|_| there.is_empty() && origin.scope == self.source.scope);
        let first_number = head.next.as_ref().and_then(|next| next.parse::<u64>().ok());
        let (mut steps, mut copies) = (Vec::new(), 0);
        for ((&index, fate), held) in members.iter().zip(&fates).zip(held) {
            let mut step = Step::unchanged(self.versions[index].clone());
            match *fate {
                Fate::Present(at) => step.target = Some(there[at].clone()),
                Fate::Repeats(at) => step.twin = Some(members[at]),
                Fate::Passed => {}
                Fate::Diverged(at) => step.reason = Some(self.divergence(&there[at])),
                Fate::Copied => {
                    let next = self.source.earlier(&step.source)?;
                    if rules.level != Level::None {
                        self.judge(&mut step, &next, rules, &baselines)?;
                    }
                    step.doubts = self.doubts(&next, &baselines, &server, copies == 0)?;
                    if needs_baselines {
                        baselines.push(next);
                    }
                    let notes = notes.take();
                    step.action = Action::Created;
                    step.expected = first_number.and_then(|first| Some(first.checked_add(copies)?.to_string()));
                    step.publication = Some(Publication {
                        follows_another: copies > 0,
                        description: notes.and_then(|notes| notes.description.clone()),
                        labels: notes.map(|notes| notes.labels.clone()).unwrap_or_default(),
                        ..Publication::of(subject.clone(), head.clone(), self.upload(&step.source, held)?)
                    });
                    copies += 1;
                }
            }
            step.reason = self.taken_id(&step)?.or(step.reason);
            step.reason = self.lost_contract(&step, &there)?.or(step.reason);
            if step.reason.is_some() {
                (step.action, step.expected) = (Action::Refused, None);
            }
            steps.push((index, step));
        }
        let warnings =
            [found.warnings, history_warnings(origin, &steps, &fates), self.lifted_warnings(origin, &subject)?]
                .concat();
        Ok(Line { steps, rules: found.copies, present: there.iter().map(name).collect(), warnings })
    }

    /// A subject of another scope, which a reference leads to, keeps that scope.
    fn counterpart(&self, subject: &Subject) -> Subject {
        if subject.scope == self.source.scope { self.target.scope.subject(&subject.name) } else { subject.clone() }
    }

    fn held(&self, version: &Version) -> Result<StoredForm> {
        let (bundle, members) = self.source.bundle(version)?;
        self.target.held(&bundle, members[0].own_name.as_ref().unwrap_or(&version.subject.name))
    }

    fn fates(&self, members: &[usize], held: &[StoredForm], there: &[Version]) -> Result<Vec<Fate>> {
        let key = |version: &Version, hash: &str| {
            (version.format.clone(), hash.to_owned(), version.id.filter(|_| self.options.keep_ids))
        };
        let here = members.iter().zip(held).map(|(&index, held)| key(&self.versions[index], &held.identity.normalized));
        let key_there = |version: &Version| Ok(key(version, &identify(&self.target.bundle(version)?.0)?.0.normalized));
        Ok(align(&here.collect::<Vec<_>>(), &self.target.parsing(there, key_there)?))
    }

    /// A new subject has no readers in the target, so its history is held only to a rule that someone has set.
    fn rules_for_copies(&self, settings: &[RuleValue], is_new: bool) -> Result<RuleSet> {
        let is_free = is_new && RuleName::Compatibility.effective(settings).layer == Layer::Default;
        let level = RuleSet::resolve(settings)?.level;
        Ok(if is_free || self.options.skip_rules { RuleSet::NONE } else { RuleSet { level, ..RuleSet::NONE } })
    }

    fn divergence(&self, foreign: &Version) -> String {
        let (label, ids) = (foreign.label(), if self.options.keep_ids { " with that id" } else { "" });
        format!("the histories have diverged: the target has {label}, which the source has not in that place{ids}")
    }

    /// Refuses a step that breaks the rules.
    fn judge(
        &self,
        step: &mut Step,
        next: &EarlierVersion,
        rules: RuleSet,
        baselines: &[EarlierVersion],
    ) -> Result<()> {
        let mut outcome = assess(Candidate::alone(&next.bundle), baselines, &self.options.policy.with_rules(rules))?;
        outcome.findings.retain(|finding| finding.against.is_some() && finding.fails_run);
        // Content that no provider reads is the target's to judge.
        if !outcome.findings.is_empty() && format::is_readable(&step.source.format) {
            let level = rules.level.name();
            step.reason = Some(format!("it breaks the target's rule, {level}; --skip-rules copies it all the same"));
            step.outcome = Some(outcome);
        }
        Ok(())
    }

    /// Why a version with a data contract is refused. One that only adds a rule has the text of the version before it,
    /// so an equal text in the target is not enough.
    fn lost_contract(&self, step: &Step, there: &[Version]) -> Result<Option<String>> {
        let fetched = self.source.fetch(&step.source)?;
        let Some(parts) = fetched.contract_parts() else { return Ok(None) };
        if step.target.is_some() {
            for version in there {
                if self.target.fetch(version)?.contract == fetched.contract {
                    return Ok(None);
                }
            }
        }
        Ok(Some(format!(
            "it has a data contract ({parts}), which sync cannot copy, and without which clients would stop \
             encrypting or checking its fields; copy this subject with the server's own tools, and name the others"
        )))
    }

    /// A sync that was killed on another machine has left no record here, but its setting can be seen.
    fn lifted_warnings(&self, origin: &Subject, subject: &Subject) -> Result<Vec<String>> {
        let (source, target) = (&*self.source.registry, &*self.target.registry);
        let capabilities = target.capabilities();
        let mut warnings = Vec::new();
        if self.options.skip_rules
            && capabilities.is_remote
            && capabilities.rules.is_some()
            && Setting::Rule.is_lifted(target, subject)?
            && !(source.capabilities().rules.is_some() && Setting::Rule.is_lifted(source, origin)?)
        {
            warnings.push(Setting::Rule.unrecorded_warning(subject));
        }
        if self.options.keep_ids && capabilities.import_mode.is_some() && Setting::Mode.is_lifted(target, subject)? {
            warnings.push(Setting::Mode.unrecorded_warning(subject));
        }
        Ok(warnings)
    }

    /// Why an id cannot be kept, if another schema of the target has it.
    fn taken_id(&self, step: &Step) -> Result<Option<String>> {
        let upload = step.publication.as_ref().and_then(|publication| publication.upload.as_ref());
        let (Some(Upload { import: Some((id, _)), identity: Some(identity), .. }), Some(ids)) =
            (upload, self.target.registry.capabilities().ids)
        else {
            return Ok(None);
        };
        let Some(holder) = ids.versions_with_id(&self.target.scope, *id, IdKind::Usual)?.into_iter().next() else {
            return Ok(None);
        };
        let is_same = identify(&self.target.bundle(&holder)?.0)?.0.normalized == identity.normalized;
        Ok((!is_same).then(|| format!("its id {id} belongs to {} in the target", holder.label())))
    }

    fn upload(&self, version: &Version, held: StoredForm) -> Result<Upload> {
        let fetched = self.source.fetch(version)?;
        let referent = |(own, target): &(String, Version)| {
            Some((own.clone(), ReferenceTarget::Pending(*self.indexes.get(&name(target))?)))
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

/// Where the target's history will differ from the source's.
fn history_warnings(origin: &Subject, steps: &[(usize, Step)], fates: &[Fate]) -> Vec<String> {
    let mut warnings = Vec::new();
    let passed = some_of(steps.iter().filter(|(_, step)| step.is_passed()).map(|(_, step)| step.source.label()));
    if !passed.is_empty() {
        warnings.push(format!("not copied, since the target has a later version: {passed}"));
    }
    if matches!(fates, [.., Fate::Repeats(first)] if first + 2 < fates.len()) {
        let name = &origin.name;
        warnings
            .push(format!("the latest version of {name} repeats an earlier one, so the target's latest is another"));
    }
    warnings
}
