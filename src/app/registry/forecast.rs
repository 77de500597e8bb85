//! What a server will say to each upload of a push. It takes them one at a time, so a late refusal leaves half a push.
//!
//! The server is asked where it can be. It cannot judge an upload whose references it does not have yet.

use super::client::RegistryClient;
use super::fetch::Fetched;
use super::plan::Item;
use super::server_check;
use super::standing::SubjectState;
use crate::format::Bundle;
use crate::model::{Direction, Finding, Span};
use crate::policy::{Level, Verdict};
use crate::registry::{
    Content, Publication, ReferenceTarget, ServerCheck, ServerVerdict, Upload, Version, VersionFilter,
};
use anyhow::{Result, ensure};

/// The files of a push, each with what the registry has for it and what the server has said to it.
pub struct Forecast<'a> {
    pub client: &'a RegistryClient,
    pub items: &'a [Item],
    pub standings: &'a [SubjectState],
    pub opinions: &'a [ServerVerdict],
}

/// What is the same about a finding in a shared file, whichever file it was reached from.
#[derive(PartialEq)]
struct Break {
    code: &'static str,
    direction: Option<Direction>,
    file: String,
    span: Span,
}

impl Break {
    fn of(finding: &Finding) -> Option<Self> {
        let location = finding.location.as_ref()?;
        let file = location.source.name.clone();
        Some(Self { code: finding.rule.code, direction: finding.direction, file, span: location.span })
    }

    /// Those in the root of `bundle`, which is the item's text under another name.
    fn in_root(findings: &[Finding], bundle: &Bundle, item: &Item) -> Vec<Self> {
        let own = findings.iter().filter_map(Self::of).filter(|found| found.file == bundle.root().source.name);
        own.map(|found| Self { file: item.bundle.root().source.name.clone(), ..found }).collect()
    }
}

impl Forecast<'_> {
    /// For an upload that the server has given no opinion on: the one that it can be expected to have.
    pub fn opinion(&self, index: usize, publication: &Publication) -> Result<ServerVerdict> {
        let capabilities = self.client.registry.capabilities();
        let published = publication.upload.as_ref().filter(|upload| upload.identity.is_some());
        let Some((server_check, upload)) = capabilities.server_check.zip(published) else {
            return Ok(ServerVerdict::None);
        };
        let (item, rules) = (&self.items[index], self.client.rules(&publication.subject)?);
        let has_no_rule = rules.level == Level::None || (rules.is_assumed && capabilities.rules.is_some());
        if has_no_rule || !server_check.compares(upload.format) {
            return Ok(ServerVerdict::None);
        }
        let baselines = if publication.follows_another {
            rules.level.baselines(&self.standings[index].baselines).to_vec()
        } else {
            self.client.baselines(&item.subject, rules.level)?
        };
        let mut breaks = server_check::breaks(&item.bundle, &baselines, rules.level)?;
        if rules.is_assumed {
            return Ok(if breaks.is_empty() { ServerVerdict::None } else { ServerVerdict::MayRefuse });
        }

        // The server's checker is not ours. A break that it has let pass once, it lets pass here too.
        let mut tolerated = if breaks.is_empty() { Vec::new() } else { self.accepted_in_references(item)? };
        if !publication.follows_another
            && let Some((bundle, upload)) = self.with_registered_references(item, upload)?
            && baselines.last().is_some_and(|latest| !latest.bundle.same_as(&bundle))
        {
            let own_breaks = server_check::breaks(&bundle, &baselines, rules.level)?;
            match own_edit_opinion(server_check, item, &bundle, &upload, rules.level)? {
                ServerVerdict::Accepts => tolerated.extend(Break::in_root(&own_breaks, &bundle, item)),
                // If we refuse it too, the earlier references may be to blame.
                refusal @ ServerVerdict::Refuses(_) if own_breaks.is_empty() => return Ok(refusal),
                _ => {}
            }
        }
        breaks.retain(|finding| Break::of(finding).is_none_or(|found| !tolerated.contains(&found)));
        Ok(breaks.first().map_or(ServerVerdict::None, |finding| {
            ServerVerdict::WouldRefuse(server_check::foreseen_refusal(finding, rules.level))
        }))
    }

    /// The breaks that the server has accepted in the files that an item uses.
    fn accepted_in_references(&self, item: &Item) -> Result<Vec<Break>> {
        let mut accepted = Vec::new();
        let mut seen = vec![false; self.items.len()];
        let mut pending: Vec<usize> = item.references.iter().map(|(_, target)| *target).collect();
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut seen[index], true) {
                continue;
            }
            let reference = &self.items[index];
            pending.extend(reference.references.iter().map(|(_, target)| *target));
            if matches!(self.opinions[index], ServerVerdict::Accepts) {
                let level = self.client.rules(&reference.subject)?.level;
                let baselines = self.client.baselines(&reference.subject, level)?;
                accepted
                    .extend(server_check::breaks(&reference.bundle, &baselines, level)?.iter().filter_map(Break::of));
            }
        }
        Ok(accepted)
    }

    /// The upload with the latest registered version of each reference that is still to be registered. `None` if there
    /// is no such reference, or one has no version yet.
    fn with_registered_references(&self, item: &Item, upload: &Upload) -> Result<Option<(Bundle, Upload)>> {
        if upload.has_stored_references() {
            return Ok(None);
        }
        let mut references = Vec::new();
        for (name, target) in &item.references {
            let registered = match &self.standings[*target].existing {
                Some(version) => Some(version.clone()),
                None => self.client.registry.versions(&self.items[*target].subject, VersionFilter::Baselines(1))?.pop(),
            };
            let Some(version) = registered else { return Ok(None) };
            references.push((name.clone(), version));
        }
        let pins = references.iter().map(|(name, version)| (name.clone(), ReferenceTarget::from(version))).collect();
        let content = Content {
            bytes: upload.bytes.clone(),
            extension: upload.extension.clone(),
            references,
            ..Content::default()
        };
        let version = Version::enabled(&item.subject, "new", None, upload.format.into());
        let (bundle, _) = self.client.bundle_from(Fetched::parse(&self.client.formats, &version, content)?)?;
        Ok(Some((bundle, Upload { references: pins, ..upload.clone() })))
    }
}

/// What the server says to a file's own edit, unless that needs what only the new references declare.
fn own_edit_opinion(
    server_check: &dyn ServerCheck,
    item: &Item,
    bundle: &Bundle,
    upload: &Upload,
    level: Level,
) -> Result<ServerVerdict> {
    if Verdict::of_validation(&bundle.link().findings) == Verdict::Invalid {
        return Ok(ServerVerdict::None);
    }
    server_check.verdict(&item.subject, upload, level)
}

/// Whether the server's parser takes an upload that its compatibility check has not seen, such as a subject's first.
pub fn parser_opinion(client: &RegistryClient, publication: &Publication) -> Result<ServerVerdict> {
    let askable =
        publication.upload.as_ref().filter(|upload| upload.identity.is_some() && upload.has_stored_references());
    let Some((server_check, upload)) = client.registry.capabilities().server_check.zip(askable) else {
        return Ok(ServerVerdict::None);
    };
    Ok(match server_check.parses(&publication.subject, upload)? {
        refusal @ ServerVerdict::Refuses(_) => refusal,
        _ => ServerVerdict::None,
    })
}

/// Fails if a server cannot take the batch now, whatever its schemas say.
pub fn require_publishable(client: &RegistryClient, batch: &[&Publication]) -> Result<()> {
    if !client.registry.capabilities().is_remote {
        return Ok(());
    }
    for (index, publication) in batch.iter().enumerate() {
        let mut references = publication.upload.iter().flat_map(|upload| &upload.references);
        let is_cycle =
            references.any(|(_, referent)| matches!(referent, ReferenceTarget::Pending(target) if *target >= index));
        let label = client.registry.label();
        ensure!(!is_cycle, "{label} cannot hold {}, whose references form a cycle", publication.subject.name);
    }
    client.each(batch, |publication| client.registry.require_writable(publication)).map(drop)
}
