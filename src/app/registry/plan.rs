//! Decides what a push would do, without writing.

use super::client::RegistryClient;
use super::forecast::{Forecast, parser_opinion, require_publishable};
use super::identity::StoredForm;
use super::push::{Action, Options, Pushed};
use super::server_check;
use super::standing::{SubjectState, standings};
use crate::app::assess::assess;
use crate::app::assess::candidate::Candidate;
use crate::app::invocation::Invocation;
use crate::app::project::settings::FileSettings;
use crate::app::rules;
use crate::format::Bundle;
use crate::model::Finding;
use crate::model::subject::{State, Subject};
use crate::parallel;
use crate::policy::{RuleSet, Verdict};
use crate::registry::{Labels, Publication, ReferenceTarget, RegistryError, ServerVerdict, Upload};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// A file to push.
pub struct Item {
    pub path: PathBuf,
    pub bundle: Bundle,
    pub subject: Subject,
    pub own_name: String,
    pub held: StoredForm,
    pub settings: FileSettings,
    /// The name of each reference that was found, and the index of its item.
    pub references: Vec<(String, usize)>,
    /// Not just a reference or a dependant of what was named.
    pub is_named: bool,
}

pub struct Plan {
    pub results: Vec<Pushed>,
    /// Empty if anything is refused.
    pub batch: Vec<Publication>,
    /// For each result that the batch creates, which of its uploads that is.
    pub uploads: Vec<Option<usize>>,
    /// For each result, what the server said.
    pub opinions: Vec<ServerVerdict>,
    /// What the back end cannot hold, if no finding refuses the push.
    pub unfit: Option<anyhow::Error>,
}

/// `items` has references before the files that use them.
pub fn plan(invocation: &Invocation, client: &RegistryClient, items: &[Item], options: &Options) -> Result<Plan> {
    let standings = standings(invocation, client, items, options)?;
    let jobs: Vec<(&Item, &SubjectState)> = items.iter().zip(&standings).collect();
    let mut results = parallel::map(&jobs, |(item, standing)| judge(items, item, standing, options))
        .into_iter()
        .collect::<Result<Vec<_>>>()?;
    let uploads = number_uploads(&standings);
    let batch = publications(items, &standings, &uploads, options);
    let answers = client.each(&batch, |(index, publication)| {
        consult(client, publication, &results[*index], standings[*index].policy.rules)
    })?;
    let (mut opinions, mut unfit) = (vec![ServerVerdict::None; items.len()], None);
    for ((index, _), answer) in batch.iter().zip(answers) {
        opinions[*index] = answer.unwrap_or_else(|error| {
            unfit.get_or_insert(error);
            ServerVerdict::None
        });
    }
    if unfit.is_none() {
        let valid = batch.iter().filter(|(index, _)| results[*index].outcome.verdict != Verdict::Invalid);
        let unasked: Vec<_> = valid.filter(|(index, _)| matches!(opinions[*index], ServerVerdict::None)).collect();
        let will_write = !options.is_forecast
            && results.iter().all(|result| result.action != Action::Refused)
            && !opinions.iter().any(ServerVerdict::is_refusal);
        if will_write {
            require_publishable(client, &batch.iter().map(|(_, publication)| publication).collect::<Vec<_>>())?;
        }
        let forecast = Forecast { client, items, standings: &standings, opinions: &opinions };
        let foreseen =
            client.each(&unasked, |(index, publication)| match forecast.opinion(*index, publication)? {
                ServerVerdict::None if will_write => parser_opinion(client, publication),
                opinion => Ok(opinion),
            })?;
        for ((index, _), opinion) in unasked.into_iter().zip(foreseen) {
            opinions[*index] = opinion;
        }
    }
    for ((result, opinion), (item, standing)) in results.iter_mut().zip(&opinions).zip(&jobs) {
        let location = item.bundle.root().source.at(Default::default());
        server_check::add_verdict(&mut result.outcome, opinion, location, &standing.policy)?;
        if opinion.is_refusal() {
            result.refuse(false);
        }
    }
    if results.iter().any(|result| result.action == Action::Refused) {
        results.iter_mut().filter(|result| result.action == Action::Created).for_each(|result| result.refuse(true));
        return Ok(Plan { results, batch: Vec::new(), uploads, opinions, unfit: None });
    }
    let batch = batch.into_iter().map(|(_, publication)| publication).collect();
    Ok(Plan { results, batch, uploads, opinions, unfit })
}

/// Twins share an upload.
fn number_uploads(standings: &[SubjectState]) -> Vec<Option<usize>> {
    let (mut uploads, mut numbers) = (Vec::new(), 0..);
    for standing in standings {
        let own = if standing.is_new() { numbers.next() } else { None };
        uploads.push(standing.twin.map_or(own, |twin| uploads[twin]));
    }
    uploads
}

/// Each with the index of its item. Uploads come first, so that their numbers are the batch's indexes.
fn publications(
    items: &[Item],
    standings: &[SubjectState],
    uploads: &[Option<usize>],
    options: &Options,
) -> Vec<(usize, Publication)> {
    let referent = |target: usize| match &standings[standings[target].twin.unwrap_or(target)].existing {
        Some(version) => version.into(),
        None => ReferenceTarget::Pending(uploads[target].unwrap_or_default()),
    };
    let (created, kept): (Vec<_>, Vec<_>) = (0..items.len()).partition(|&index| standings[index].is_new());
    let has_notes = options.description.is_some() || !options.labels.is_empty();
    let written = created.into_iter().chain(kept.into_iter().filter(|&index| items[index].is_named && has_notes));
    written.map(|index| (index, publication(&items[index], &standings[index], options, referent))).collect()
}

fn publication(
    item: &Item,
    standing: &SubjectState,
    options: &Options,
    referent: impl Fn(usize) -> ReferenceTarget,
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
fn consult(
    client: &RegistryClient,
    publication: &Publication,
    result: &Pushed,
    rules: RuleSet,
) -> Result<Result<ServerVerdict>> {
    if result.outcome.verdict == Verdict::Invalid {
        return Ok(Ok(ServerVerdict::None));
    }
    match client.registry.admit(publication) {
        Err(error)
            if matches!(error.downcast_ref(), Some(RegistryError::Failed(_) | RegistryError::Unreachable(_))) =>
        {
            return Err(error);
        }
        Err(error) => return Ok(Err(error).with_context(|| result.outcome.file.clone())),
        Ok(()) => {}
    }
    let upload =
        publication.upload.as_ref().filter(|upload| upload.identity.is_some() && upload.has_stored_references());
    match client.registry.capabilities().server_check.zip(upload) {
        Some((server_check, upload)) if !publication.follows_another => {
            server_check.verdict(&publication.subject, upload, rules.level).map(Ok)
        }
        _ => Ok(Ok(ServerVerdict::None)),
    }
}

fn judge(items: &[Item], item: &Item, standing: &SubjectState, options: &Options) -> Result<Pushed> {
    let is_new = standing.is_new();
    let rules = if is_new && !options.draft { standing.policy.rules } else { RuleSet::NONE };
    let mut outcome = assess(Candidate::alone(&item.bundle), &standing.baselines, &standing.policy.with_rules(rules))?;
    if !is_new {
        outcome.findings.clear();
    }
    if let Some(rival) = standing.rival.filter(|_| standing.policy.rules.integrity.no_duplicates || options.draft) {
        let message = format!(
            "{} and {} are both the subject {}",
            items[rival].bundle.root().source.name,
            outcome.file,
            item.subject.name
        );
        outcome.add(Finding::new(&rules::DUPLICATE_SUBJECT, message), &standing.policy)?;
        outcome.sort_findings();
    }
    let mut result = Pushed::new(outcome, item.subject.name.clone(), item.held.is_opaque && !options.draft);
    if result.outcome.fails() {
        result.action = Action::Refused;
    } else if let Some(existing) = &standing.existing {
        result.settle(existing);
    } else if is_new {
        let expected = standing.head.next.clone().filter(|_| standing.rival.is_none());
        let next = standing.draft.as_ref().map(|draft| draft.name.clone()).or(expected);
        (result.action, result.version) = (Action::Created, next);
        result.state = Some(if options.draft { State::Draft } else { State::Enabled });
    }
    Ok(result)
}
