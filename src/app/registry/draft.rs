//! Publishing a draft.

use super::RegistryClient;
use super::identity::identify;
use super::project_files::ProjectFiles;
use super::push::{Action, Pushed};
use crate::app::judge::Judge;
use crate::app::rules;
use crate::model::Finding;
use crate::model::subject::{Selector, State};
use crate::policy::{Gate, Verdict};
use crate::registry::{Publication, Stop, Upload, refused};
use anyhow::{Result, ensure};

/// Judges a draft as a push of its file would be, and makes it the latest version if it passes.
pub(super) fn publish_draft(
    client: &RegistryClient,
    selector: &Selector,
    gate: Gate,
    project: &ProjectFiles,
) -> Result<Pushed> {
    client.retrying(|| {
        let draft = client.resolve(selector)?;
        ensure!(draft.state == State::Draft, refused(format!("{selector} is no longer a draft")));
        let subject = draft.subject.clone();
        let head = client.registry.head(&subject)?;
        let (bundle, members) = client.bundle(&draft)?;
        let choices = project.choices(&members[0])?;
        let rules = choices.with_registry(client.rules(&subject)?);
        let has_own_name = members[0].own_name.as_ref().is_none_or(|name| *name == subject.name);
        let baselines = match project.path_of(&members[0]) {
            Some(path) if has_own_name => client.own_baselines(&subject, path, bundle.root(), rules.level)?,
            _ => client.baselines(&subject, rules.level)?,
        };
        let judge = Judge { rules, gate, settings: &choices.settings, wants_changes: false };
        let mut outcome = judge.outcome(&bundle, &baselines, &|_, _| Vec::new())?;
        project.waive(&mut outcome, &members)?;
        for other in members[1..].iter().filter(|member| member.version.state == State::Draft) {
            let finding = Finding::new(
                &rules::REFERENCE_MISSING,
                format!("{selector} refers to the draft {}", other.version.label()),
            );
            outcome
                .findings
                .push(finding.fix(format!("first run `schemactl state {} enabled`", other.version.label())));
            outcome.verdict = Verdict::Invalid;
        }
        let (identity, is_opaque) = identify(&bundle)?;
        let mut result = Pushed::new(outcome, subject.name.clone(), is_opaque);
        result.settle(&draft);
        if result.outcome.findings.iter().any(|finding| gate.fails_on(finding)) {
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
