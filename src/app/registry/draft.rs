//! Publishing a draft.

use super::client::RegistryClient;
use super::identity::identify;
use super::project_files::ProjectFiles;
use super::push::{Action, Pushed};
use crate::app::assess::assess;
use crate::app::assess::candidate::Candidate;
use crate::app::invocation::Invocation;
use crate::app::rules;
use crate::model::Finding;
use crate::model::subject::{Selector, State};
use crate::registry::{Publication, Stop, Upload, refused};
use anyhow::{Result, ensure};

/// Judges a draft as a push of its file would be, and makes it the latest version if it passes.
pub(super) fn publish_draft(
    invocation: &Invocation,
    client: &RegistryClient,
    selector: &Selector,
    format: &str,
) -> Result<Pushed> {
    let project = ProjectFiles::read(invocation, client, format)?;
    client.retrying(|| {
        let draft = client.resolve(selector)?;
        ensure!(draft.state == State::Draft, refused(format!("{selector} is no longer a draft")));
        let subject = draft.subject.clone();
        let head = client.registry.head(&subject)?;
        let (bundle, members) = client.bundle(&draft)?;
        let policy = project.policy(&members, client.rules(&subject)?)?;
        let rules = policy.rules;
        let has_own_name = members[0].own_name.as_ref().is_none_or(|name| *name == subject.name);
        let baselines = match project.path_of(&members[0]) {
            Some(path) if has_own_name => client.own_baselines(&subject, path, bundle.root(), rules.level)?,
            _ => client.baselines(&subject, rules.level)?,
        };
        let mut outcome = assess(Candidate::alone(&bundle), &baselines, &policy)?;
        for other in members[1..].iter().filter(|member| member.version.state == State::Draft) {
            let finding = Finding::new(
                &rules::REFERENCE_MISSING,
                format!("{selector} refers to the draft {}", other.version.label()),
            );
            outcome
                .add(finding.fix(format!("first run `schemactl state {} enabled`", other.version.label())), &policy)?;
        }
        let (identity, is_opaque) = identify(&bundle)?;
        let mut result = Pushed::new(outcome, subject.name.clone(), is_opaque);
        result.settle(&draft);
        if result.outcome.fails() {
            return Ok(Some(Pushed { action: Action::Refused, ..result }));
        }
        let references = members[0].references.iter().map(|(name, target)| (name.clone(), target.into()));
        let upload = Upload {
            format: bundle.root().provider.name(),
            bytes: bundle.root().source.bytes().to_vec(),
            extension: members[0].extension.clone(),
            own_name: members[0].own_name.clone().unwrap_or(subject.name.clone()),
            identity: Some(identity),
            references: references.collect(),
            draft: Some(draft.name),
            ..Upload::default()
        };
        let receipt = client.registry.publish(&[Publication::of(subject, head, upload)])?;
        match receipt.stop {
            Some(Stop::Failed(error)) => Err(error),
            Some(Stop::LostRace) => Ok(None),
            None => {
                result.settle(&receipt.versions[0]);
                Ok(Some(Pushed { action: Action::Created, ..result }))
            }
        }
    })
}
