//! Decides what a push would do, without writing.

use super::push::{Action, Options, Pushed};
use super::{Shelf, rules};
use crate::app::compare::{Judge, Version as Earlier};
use crate::format::Bundle;
use crate::format::hashes::{Hashes, sha256_of_content};
use crate::model::subject::{State, Subject};
use crate::model::{Finding, HashMap};
use crate::parallel;
use crate::policy::{RuleSet, Verdict};
use crate::registry::{Head, Identity, Publication, Referent, Upload, Version, Wanted};
use anyhow::Result;
use std::path::PathBuf;

/// A file to push.
pub struct Item {
    pub path: PathBuf,
    pub bundle: Bundle,
    pub subject: Subject,
    pub own_name: String,

    pub identity: Identity,
    /// Its hashes are all the content hash.
    pub is_opaque: bool,
    /// The name of each reference that was found, and the index of its item.
    pub references: Vec<(String, usize)>,
    /// Not just a reference or a dependant of what was named.
    pub is_named: bool,
}

/// The hashes of a bundle, and whether it is too faulty to have forms.
pub fn identify(bundle: &Bundle) -> Result<(Identity, bool)> {
    let linked = bundle.link();
    let Some(schema) = linked.schema.filter(|_| Verdict::of_validation(&linked.findings) == Verdict::Valid) else {
        let content = sha256_of_content(bundle);
        return Ok((
            Identity { normalized: content.clone(), canonical: content.clone(), content, fingerprints: Vec::new() },
            true,
        ));
    };
    let Hashes { content, normalized, canonical } = Hashes::of(bundle, &*schema)?;
    Ok((Identity { content, normalized, canonical, fingerprints: schema.fingerprints()? }, false))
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
    pub batch: Vec<Publication>,
    /// For each result that the batch creates, which of its uploads that is.
    pub uploads: Vec<Option<usize>>,
}

/// `items` has references before the files that use them.
pub fn plan(shelf: &Shelf, items: &[Item], options: &Options) -> Result<Plan> {
    let mut standings: Vec<Standing> = Vec::new();
    let mut by_subject: HashMap<&Subject, Vec<usize>> = HashMap::default();
    for (index, item) in items.iter().enumerate() {
        let earlier = by_subject.entry(&item.subject).or_default();
        standings.push(standing(shelf, items, item, earlier, &standings, options)?);
        earlier.push(index);
    }
    let jobs: Vec<(&Item, &Standing)> = items.iter().zip(&standings).collect();
    let results = parallel::map(&jobs, |(item, standing)| judge(items, item, standing, options));
    let mut plan = Plan { results, batch: Vec::new(), uploads: Vec::new() };
    if plan.results.iter().any(|result| result.action == Action::Refused) {
        for result in plan.results.iter_mut().filter(|result| result.action == Action::Created) {
            (result.action, result.held_back, result.version, result.state) = (Action::Refused, true, None, None);
        }
        return Ok(plan);
    }
    let mut uploads = 0..;
    for standing in &standings {
        let own = if standing.is_new() { uploads.next() } else { None };
        plan.uploads.push(standing.twin.map_or(own, |twin| plan.uploads[twin]));
    }
    let referent =
        |target: usize| match (&standings[standings[target].twin.unwrap_or(target)].existing, plan.uploads[target]) {
            (Some(version), _) => Referent::Stored(version.subject.clone(), version.name.clone()),
            (None, pending) => Referent::Pending(pending.unwrap_or_default()),
        };
    // Uploads come first, so that their indexes are the batch's.
    let (created, kept): (Vec<_>, Vec<_>) = jobs.into_iter().partition(|(_, standing)| standing.is_new());
    let has_notes = options.description.is_some() || !options.labels.is_empty();
    let described = kept.into_iter().filter(|(item, _)| item.is_named && has_notes).map(|job| (job, false));
    let batch =
        created.into_iter().map(|job| (job, true)).chain(described).map(|((item, standing), is_upload)| Publication {
            subject: item.subject.clone(),
            head: standing.head.clone(),
            description: options.description.clone().filter(|_| item.is_named),
            labels: if item.is_named { options.labels.clone() } else { Default::default() },
            upload: is_upload.then(|| Upload {
                format: item.bundle.root().provider.name(),
                bytes: item.bundle.root().source.bytes().to_vec(),
                extension: item.path.extension().map(|extension| extension.to_string_lossy().to_lowercase()),
                own_name: item.own_name.clone(),
                identity: (!options.draft).then(|| item.identity.clone()),
                references: item.references.iter().map(|(name, target)| (name.clone(), referent(*target))).collect(),
                draft: standing.draft.as_ref().map(|draft| draft.name.clone()),
            }),
        });
    plan.batch = batch.collect();
    Ok(plan)
}

fn standing(
    shelf: &Shelf,
    items: &[Item],
    item: &Item,
    earlier: &[usize],
    standings: &[Standing],
    options: &Options,
) -> Result<Standing> {
    let (registry, subject) = (&shelf.registry, &item.subject);
    let head = registry.head(subject)?;
    let twin = earlier.iter().copied().find(|&other| items[other].identity.normalized == item.identity.normalized);
    let rival = earlier.last().copied().filter(|_| twin.is_none());
    let mut standing = Standing {
        head,
        existing: None,
        twin,
        draft: None,
        rules: shelf.rules(subject)?,
        baselines: Vec::new(),
        rival,
    };
    // A file that is named for a draft becomes one, even if it is published already.
    if !(options.draft && item.is_named) {
        let equal = Wanted::Equal { format: item.bundle.root().provider.name(), normalized: &item.identity.normalized };
        standing.existing = registry.versions(subject, equal)?.pop();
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
    // A namesake that is refused anyway is no earlier version.
    let pending = earlier
        .iter()
        .filter(|&&other| standings[other].existing.is_none() && !standing.rules.integrity.no_duplicates)
        .map(|&other| &items[other].bundle);
    standing
        .baselines
        .extend(pending.map(|bundle| Earlier { label: bundle.root().source.name.clone(), bundle: bundle.clone() }));
    Ok(standing)
}

fn judge(items: &[Item], item: &Item, standing: &Standing, options: &Options) -> Pushed {
    let is_new = standing.is_new();
    let rules = if is_new && !options.draft { standing.rules } else { RuleSet::NONE };
    let judge = Judge { rules, gate: options.gate, settings: &options.settings, wants_changes: false };
    let mut outcome = judge.outcome(&item.bundle, rules.level.baselines(&standing.baselines), &|_, _| Vec::new());
    outcome.findings.retain(|_| is_new);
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
    let mut result = Pushed::new(outcome, item.subject.name.clone(), item.is_opaque && !options.draft);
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
    result
}
