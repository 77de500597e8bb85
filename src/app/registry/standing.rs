//! What the registry, and the other files of a push, already have for each file.

use super::client::RegistryClient;
use super::plan::Item;
use super::push::Options;
use crate::app::assess::candidate::EarlierVersion;
use crate::app::invocation::Invocation;
use crate::model::SourceSpec;
use crate::model::subject::Subject;
use crate::model::{HashMap, HashSet};
use crate::policy::Policy;
use crate::registry::{Head, Version, VersionFilter};
use anyhow::Result;

/// What the registry has for one item.
pub struct SubjectState {
    pub head: Head,
    /// The version that it already is.
    pub existing: Option<Version>,
    /// An earlier item of this push that it is the same as.
    pub twin: Option<usize>,
    /// The draft that it would replace.
    pub draft: Option<Version>,
    pub policy: Policy,
    pub baselines: Vec<EarlierVersion>,
    /// An earlier item of this push with the same subject.
    pub rival: Option<usize>,
}

impl SubjectState {
    pub fn is_new(&self) -> bool {
        self.existing.is_none() && self.twin.is_none()
    }
}

pub fn standings(
    invocation: &Invocation,
    client: &RegistryClient,
    items: &[Item],
    options: &Options,
) -> Result<Vec<SubjectState>> {
    let referenced: HashSet<usize> =
        items.iter().flat_map(|item| &item.references).map(|(_, target)| *target).collect();
    let indexes: Vec<usize> = (0..items.len()).collect();
    let mut standings = client.parsing(&indexes, |index| {
        standing(invocation, client, &items[*index], !options.is_forecast || referenced.contains(index), options)
    })?;
    add_namesakes(items, &mut standings, options);
    for (item, standing) in items.iter().zip(&mut standings) {
        // `check` has compared the files that it names, and takes our findings only for a duplicate.
        let is_judged = options.is_forecast && item.is_named && standing.rival.is_none();
        if is_judged || !standing.is_new() {
            standing.baselines.clear();
        }
    }
    Ok(standings)
}

/// An earlier item with the same subject is a twin, or else a rival and an earlier version.
fn add_namesakes(items: &[Item], standings: &mut [SubjectState], options: &Options) {
    let mut by_subject: HashMap<&Subject, Vec<usize>> = HashMap::default();
    let mut first_with_hash = HashMap::default();
    for (index, item) in items.iter().enumerate() {
        let earlier = by_subject.entry(&item.subject).or_default();
        let first = *first_with_hash.entry((&item.subject, &item.held.identity.normalized)).or_insert(index);
        standings[index].twin = (first != index).then_some(first);
        standings[index].rival = earlier.last().copied().filter(|_| first == index);
        // A namesake that is refused anyway is no earlier version.
        if !standings[index].policy.rules.integrity.no_duplicates && !options.draft {
            let pending: Vec<_> = earlier
                .iter()
                .filter(|&&other| standings[other].existing.is_none())
                .map(|&other| &items[other].bundle)
                .map(|bundle| EarlierVersion {
                    source: SourceSpec::Path(bundle.root().source.name.clone().into()),
                    bundle: bundle.clone(),
                })
                .collect();
            standings[index].baselines.extend(pending);
        }
        earlier.push(index);
    }
}

fn standing(
    invocation: &Invocation,
    client: &RegistryClient,
    item: &Item,
    thorough: bool,
    options: &Options,
) -> Result<SubjectState> {
    let (registry, subject) = (&client.registry, &item.subject);
    let head = registry.head(subject)?;
    let mut standing = SubjectState {
        head,
        existing: None,
        twin: None,
        draft: None,
        policy: invocation.policy(&item.settings, Some(client.rules(subject)?)),
        baselines: Vec::new(),
        rival: None,
    };
    // A file that is named for a draft becomes one, even if it is published already.
    if !(options.draft && item.is_named) {
        standing.existing =
            client.equal(subject, item.bundle.root().provider.name(), &item.held.identity.normalized, thorough)?;
    }
    if !standing.is_new() {
        return Ok(standing);
    }
    if options.draft {
        standing.draft = registry.versions(subject, VersionFilter::Drafts)?.pop();
        if let Some(draft) = &standing.draft
            && client.bundle(draft)?.0.same_as(&item.bundle)
        {
            standing.existing = standing.draft.take();
        }
        return Ok(standing);
    }
    standing.baselines = if subject.name == item.own_name {
        client.own_baselines(subject, &item.path, item.bundle.root(), standing.policy.rules.level)?
    } else {
        client.baselines(subject, standing.policy.rules.level)?
    };
    Ok(standing)
}
