//! What a target server will refuse of a sync. It takes one version at a time, so a late refusal leaves half a copy.

use super::Step;
use crate::app::judge::Version as Earlier;
use crate::app::store::push::Action;
use crate::app::store::{Shelf, referee};
use crate::format;
use crate::model::Finding;
use crate::model::subject::Subject;
use crate::policy::{Level, Validity};
use crate::registry::{Opinion, Publication, Referee, Referent, Upload};
use anyhow::Result;

/// What schemactl expects the server to hold against a version, in case the server cannot be asked.
#[derive(Default)]
pub struct Doubts {
    /// Why the server's parser would refuse it.
    pub fault: Option<String>,
    /// How it breaks the server's rule, which knows none of the command's flags.
    pub breach: Option<String>,
    /// The level to ask the server at, if the version will meet the history and the rule that are there now.
    pub level_to_ask: Option<Level>,
}

/// The first fault in a version's own text that a validity rule refuses.
pub fn fault(version: &Earlier, validity: Validity) -> Option<String> {
    if validity == Validity::None {
        return None;
    }
    let root = version.bundle.root();
    // Content that no provider reads is the target's to judge.
    format::named(root.provider.name())?;
    let is_own = |finding: &Finding| finding.place.as_ref().is_none_or(|place| place.source.name == root.source.name);
    let findings = version.bundle.link().findings;
    findings.into_iter().find(|finding| validity.refuses(finding) && is_own(finding)).map(|finding| finding.message)
}

/// Refuses the steps that the server would refuse.
pub fn refuse_foreseen(steps: &mut [Step], target: &Shelf) -> Result<()> {
    let reasons = target.each(steps, |step| {
        let Some((referee, publication)) = target.registry.capabilities().referee.zip(step.publication.as_ref()) else {
            return Ok(None);
        };
        reason(referee, publication, with_present_references(publication, steps), &step.doubts)
    })?;
    for (step, reason) in steps.iter_mut().zip(reasons) {
        if reason.is_some() {
            step.action = Action::Refused;
            step.expected = None;
            step.reason = reason;
        }
    }
    Ok(())
}

/// `None` if a reference is still to be copied.
fn with_present_references(publication: &Publication, steps: &[Step]) -> Option<Upload> {
    let mut upload = publication.upload.clone()?;
    for (_, referent) in &mut upload.references {
        if let Referent::Pending(step) = *referent {
            *referent = steps[step].target.as_ref()?.into();
        }
    }
    Some(upload)
}

/// The server's word counts where it gives one, and otherwise ours. `askable` is the upload, if it can be sent now.
fn reason(
    referee: &dyn Referee,
    Publication { subject, .. }: &Publication,
    askable: Option<Upload>,
    doubts: &Doubts,
) -> Result<Option<String>> {
    if let Some(reason) = parser_refusal(referee, subject, askable.as_ref(), doubts.fault.as_deref())? {
        return Ok(Some(reason));
    }
    let asked = askable.as_ref().zip(doubts.level_to_ask);
    Ok(match asked.map(|(upload, level)| referee.opinion(subject, upload, level)).transpose()? {
        Some(Opinion::Refuses(reason)) => Some(format!("the target refuses it: {reason}")),
        Some(Opinion::Accepts) => None,
        _ => doubts.breach.clone(),
    })
}

fn parser_refusal(
    referee: &dyn Referee,
    subject: &Subject,
    askable: Option<&Upload>,
    fault: Option<&str>,
) -> Result<Option<String>> {
    let expected = fault.map(|fault| format!("it is invalid, and the target takes only valid schemas: {fault}"));
    let Some(upload) = askable else {
        return Ok(expected.map(|reason| reason + "; to have the target asked, sync its references first"));
    };
    // Confluent parses an import more leniently than the new schema that it is asked about.
    if upload.import.is_some() && fault.is_none() {
        return Ok(None);
    }
    Ok(match referee.parses(subject, upload)? {
        Opinion::Refuses(reason) => Some(format!("the target finds it invalid: {reason}")),
        // Some servers say yes without looking, as Apicurio's version of Confluent's API does for a new subject.
        Opinion::Accepts if fault.is_some() => {
            let no_schema = Upload { bytes: b"{".to_vec(), ..upload.clone() };
            expected.filter(|_| !matches!(referee.parses(subject, &no_schema), Ok(Opinion::Refuses(_))))
        }
        _ => expected,
    })
}

/// How a version breaks a server's rule against `baselines`.
pub fn breach(version: &Earlier, baselines: &[Earlier], level: Level) -> Result<Option<String>> {
    let breaks = referee::breaks(&version.bundle, baselines, level)?;
    Ok(breaks.first().map(|finding| referee::foreseen_refusal(finding, level)))
}
