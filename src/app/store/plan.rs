//! Decides what a push would do, without writing.

use super::identity::Held;
use super::push::{Action, Options, Pushed};
use super::{Shelf, referee, rules};
use crate::app::compare::{Judge, Version as Earlier};
use crate::app::project::{Choices, Projects};
use crate::format::Bundle;
use crate::model::subject::{State, Subject};
use crate::model::{Finding, HashMap, HashSet};
use crate::parallel;
use crate::policy::{RuleSet, Verdict};
use crate::registry::{Head, Labels, Opinion, Publication, Referent, RegistryError, Upload, Version, Wanted};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// A file to push.
pub struct Item {
    pub path: PathBuf,
    pub bundle: Bundle,
    pub subject: Subject,
    pub own_name: String,
    pub held: Held,
    pub choices: Choices,
    /// The name of each reference that was found, and the index of its item.
    pub references: Vec<(String, usize)>,
    /// Not just a reference or a dependant of what was named.
    pub is_named: bool,
}

/// What the registry has for one item.
struct Standing {
    head: Head,
    /// The version that it already is.
    existing: Option<Version>,
    /// An earlier item of this push that it is the same as.
    twin: Option<usize>,
    /// The draft that it would replace.
    draft: Option<Version>,
    rules: RuleSet,
    baselines: Vec<Earlier>,
    /// An earlier item of this push with the same subject.
    rival: Option<usize>,
}

impl Standing {
    fn is_new(&self) -> bool {
        self.existing.is_none() && self.twin.is_none()
    }
}

pub struct Plan {
    pub results: Vec<Pushed>,
    /// Empty if anything is refused.
    pub batch: Vec<Publication>,
    /// For each result that the batch creates, which of its uploads that is.
    pub uploads: Vec<Option<usize>>,
    /// For each result, what the server said.
    pub opinions: Vec<Opinion>,
}

/// `items` has references before the files that use them.
pub fn plan(shelf: &Shelf, items: &[Item], projects: &Projects, options: &Options) -> Result<Plan> {
    let standings = standings(shelf, items, options)?;
    let jobs: Vec<(&Item, &Standing)> = items.iter().zip(&standings).collect();
    let mut results = parallel::map(&jobs, |(item, standing)| judge(items, item, standing, projects, options))
        .into_iter()
        .collect::<Result<Vec<_>>>()?;
    let (mut uploads, mut numbers) = (Vec::new(), 0..);
    for standing in &standings {
        let own = if standing.is_new() { numbers.next() } else { None };
        uploads.push(standing.twin.map_or(own, |twin| uploads[twin]));
    }
    let referent =
        |target: usize| match (&standings[standings[target].twin.unwrap_or(target)].existing, uploads[target]) {
            (Some(version), _) => Referent::Stored(version.subject.clone(), version.name.clone()),
            (None, pending) => Referent::Pending(pending.unwrap_or_default()),
        };
    // Uploads come first, so that their indexes are the batch's.
    let (created, kept): (Vec<_>, Vec<_>) = (0..items.len()).partition(|&index| standings[index].is_new());
    let has_notes = options.description.is_some() || !options.labels.is_empty();
    let written = created.into_iter().chain(kept.into_iter().filter(|&index| items[index].is_named && has_notes));
    let batch: Vec<_> =
        written.map(|index| (index, publication(&items[index], &standings[index], options, referent))).collect();

    let answers = shelf
        .each(&batch, |(index, publication)| consult(shelf, publication, &results[*index], standings[*index].rules))?;
    let (mut opinions, mut unfit) = (vec![Opinion::None; items.len()], None);
    for ((index, _), answer) in batch.iter().zip(answers) {
        opinions[*index] = answer.unwrap_or_else(|error| {
            unfit.get_or_insert(error);
            Opinion::None
        });
    }
    for ((result, opinion), item) in results.iter_mut().zip(&opinions).zip(items) {
        referee::weigh(&mut result.outcome, opinion, item.bundle.root().source.at(Default::default()));
        if matches!(opinion, Opinion::Refuses(_)) {
            result.refuse(false);
        }
    }
    if results.iter().any(|result| result.action == Action::Refused) {
        results.iter_mut().filter(|result| result.action == Action::Created).for_each(|result| result.refuse(true));
        return Ok(Plan { results, batch: Vec::new(), uploads, opinions });
    }
    unfit.map_or(
        Ok(Plan { results, batch: batch.into_iter().map(|(_, publication)| publication).collect(), uploads, opinions }),
        Err,
    )
}

fn publication(
    item: &Item,
    standing: &Standing,
    options: &Options,
    referent: impl Fn(usize) -> Referent,
) -> Publication {
    Publication {
        subject: item.subject.clone(),
        head: standing.head.clone(),
        follows_another: standing.rival.is_some(),
        description: options.description.clone().filter(|_| item.is_named),
        labels: if item.is_named { options.labels.clone() } else { Labels::new() },
        upload: standing.is_new().then(|| Upload {
            format: item.bundle.root().provider.name(),
            bytes: item.bundle.root().source.bytes().to_vec(),
            extension: item.path.extension().map(|extension| extension.to_string_lossy().to_lowercase()),
            own_name: item.own_name.clone(),
            identity: (!options.draft).then(|| item.held.identity.clone()),
            references: item.references.iter().map(|(name, target)| (name.clone(), referent(*target))).collect(),
            draft: standing.draft.as_ref().map(|draft| draft.name.clone()),
            compiled: item.held.compiled.clone(),
            ..Upload::default()
        }),
    }
}

/// The inner error is what the back end cannot hold, which matters only if no finding refuses the push.
fn consult(shelf: &Shelf, publication: &Publication, result: &Pushed, rules: RuleSet) -> Result<Result<Opinion>> {
    if result.outcome.verdict == Verdict::Invalid {
        return Ok(Ok(Opinion::None));
    }
    match shelf.registry.admit(publication) {
        Err(error) if matches!(error.downcast_ref(), Some(RegistryError::Failed(_))) => return Err(error),
        Err(error) => return Ok(Err(error).with_context(|| result.outcome.file.clone())),
        Ok(()) => {}
    }
    let is_stored = |(_, referent): &(String, Referent)| matches!(referent, Referent::Stored(..));
    let upload = publication
        .upload
        .as_ref()
        .filter(|upload| upload.identity.is_some() && upload.references.iter().all(is_stored));
    match shelf.registry.capabilities().referee.zip(upload) {
        Some((referee, upload)) if !publication.follows_another => {
            referee.opinion(&publication.subject, upload, rules.level).map(Ok)
        }
        _ => Ok(Ok(Opinion::None)),
    }
}

fn standings(shelf: &Shelf, items: &[Item], options: &Options) -> Result<Vec<Standing>> {
    let referenced: HashSet<usize> =
        items.iter().flat_map(|item| &item.references).map(|(_, target)| *target).collect();
    let indexes: Vec<usize> = (0..items.len()).collect();
    let mut standings = shelf.each(&indexes, |index| {
        standing(shelf, &items[*index], !options.is_forecast || referenced.contains(index), options)
    })?;
    let mut by_subject: HashMap<&Subject, Vec<usize>> = HashMap::default();
    for (index, item) in items.iter().enumerate() {
        let earlier = by_subject.entry(&item.subject).or_default();
        // A namesake that is refused anyway is no earlier version.
        let counts = |other: &&usize| {
            standings[**other].existing.is_none() && !standings[index].rules.integrity.no_duplicates && !options.draft
        };
        let pending: Vec<_> = earlier.iter().filter(counts).map(|&other| &items[other].bundle).collect();
        let standing = &mut standings[index];
        standing.twin = earlier
            .iter()
            .copied()
            .find(|&other| items[other].held.identity.normalized == item.held.identity.normalized);
        standing.rival = earlier.last().copied().filter(|_| standing.twin.is_none());
        standing.baselines.extend(
            pending
                .into_iter()
                .map(|bundle| Earlier { label: bundle.root().source.name.clone(), bundle: bundle.clone() }),
        );
        if !standing.is_new() {
            standing.baselines.clear();
        }
        earlier.push(index);
    }
    Ok(standings)
}

fn standing(shelf: &Shelf, item: &Item, thorough: bool, options: &Options) -> Result<Standing> {
    let (registry, subject) = (&shelf.registry, &item.subject);
    let head = registry.head(subject)?;
    let mut standing = Standing {
        head,
        existing: None,
        twin: None,
        draft: None,
        rules: item.choices.with_registry(shelf.rules(subject)?),
        baselines: Vec::new(),
        rival: None,
    };
    // A file that is named for a draft becomes one, even if it is published already.
    if !(options.draft && item.is_named) {
        standing.existing =
            shelf.equal(subject, item.bundle.root().provider.name(), &item.held.identity.normalized, thorough)?;
    }
    if !standing.is_new() {
        return Ok(standing);
    }
    if options.draft {
        standing.draft = registry.versions(subject, Wanted::Drafts)?.pop();
        if let Some(draft) = &standing.draft
            && shelf.bundle(draft)?.0.same_as(&item.bundle)
        {
            standing.existing = standing.draft.take();
        }
        return Ok(standing);
    }
    standing.baselines = if subject.name == item.own_name {
        shelf.own_baselines(subject, &item.path, item.bundle.root(), standing.rules.level)?
    } else {
        shelf.baselines(subject, standing.rules.level)?
    };
    Ok(standing)
}

fn judge(items: &[Item], item: &Item, standing: &Standing, projects: &Projects, options: &Options) -> Result<Pushed> {
    let is_new = standing.is_new();
    let rules = if is_new && !options.draft { standing.rules } else { RuleSet::NONE };
    let judge = Judge { rules, gate: options.gate, settings: &item.choices.settings, wants_changes: false };
    let mut outcome = judge.outcome(&item.bundle, rules.level.baselines(&standing.baselines), &|_, _| Vec::new())?;
    outcome.findings.retain(|_| is_new);
    projects.waive(&mut outcome)?;
    if let Some(rival) = standing.rival.filter(|_| standing.rules.integrity.no_duplicates || options.draft) {
        let message = format!(
            "{} and {} are both the subject {}",
            items[rival].bundle.root().source.name,
            outcome.file,
            item.subject.name
        );
        outcome.findings.insert(0, Finding::new(&rules::DUPLICATE_SUBJECT, message));
        outcome.verdict = Verdict::Invalid;
    }
    let mut result = Pushed::new(outcome, item.subject.name.clone(), item.held.is_opaque && !options.draft);
    if result.outcome.findings.iter().any(|finding| options.gate.fails_on(finding)) {
        result.action = Action::Refused;
    } else if let Some(existing) = &standing.existing {
        result.settle(existing);
    } else if is_new {
        let next = standing.draft.as_ref().map(|draft| draft.name.clone()).or(standing
            .head
            .next
            .clone()
            .filter(|_| standing.rival.is_none()));
        (result.action, result.version) = (Action::Created, next);
        result.state = Some(if options.draft { State::Draft } else { State::Enabled });
    }
    Ok(result)
}
