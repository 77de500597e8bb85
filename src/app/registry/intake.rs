//! A schema that a client sends with its references already named, as the server gets it.

use super::client::RegistryClient;
use super::fetch::Fetched;
use super::identity::identify;
use crate::app::assess::assess;
use crate::app::assess::candidate::{Candidate, EarlierVersion};
use crate::app::assessment::Assessment;
use crate::format::{Bundle, Naming, plugin};
use crate::model::subject::{Id, Subject};
use crate::policy::{Level, Policy, RuleSet};
use crate::registry::{Content, Identity, Publication, Stop, Upload, Version};
use anyhow::{Result, ensure};
use std::cell::OnceCell;

pub struct Submission {
    pub subject: Subject,
    format: String,
    references: Vec<(String, Version)>,
    bundle: Bundle,
    identity: OnceCell<Identity>,
}

impl Submission {
    fn identity(&self) -> Result<&Identity> {
        match self.identity.get() {
            Some(known) => Ok(known),
            None => identify(&self.bundle).map(|(identity, _)| self.identity.get_or_init(|| identity)),
        }
    }
}

/// Assesses a submission under a subject's rules, and keeps only the findings that refuse it.
fn refusals(bundle: &Bundle, baselines: &[EarlierVersion], policy: &Policy, rules: RuleSet) -> Result<Assessment> {
    let mut assessment = assess(Candidate::alone(bundle), baselines, &policy.with_rules(rules))?;
    assessment.findings.retain(|finding| finding.fails_run);
    Ok(assessment)
}

impl RegistryClient {
    pub fn submission(
        &self,
        subject: Subject,
        format: String,
        text: String,
        references: Vec<(String, Version)>,
    ) -> Result<Submission> {
        let content = Content { bytes: text.into_bytes(), references: references.clone(), ..Content::default() };
        let fetched = Fetched::parse(&self.formats, &Version::enabled(&subject, "new", None, format.clone()), content)?;
        ensure!(references.is_empty() || !plugin::provides(fetched.document.provider), "{format} has no references");
        Ok(Submission { subject, format, references, bundle: self.bundle_from(fetched)?.0, identity: OnceCell::new() })
    }

    /// The version that it is, if any.
    pub fn find(&self, submission: &Submission) -> Result<Option<Version>> {
        self.equal(&submission.subject, &submission.format, &submission.identity()?.normalized, true)
    }

    /// Whether it is that version, which may be a deleted one.
    pub fn is(&self, submission: &Submission, version: &Version) -> Result<bool> {
        Ok(version.format == submission.format
            && submission.identity()?.normalized == identify(&self.bundle(version)?.0)?.0.normalized)
    }

    /// Against one version, or else those that the level needs. The outcome has only the findings that refuse it.
    pub fn judge(&self, submission: &Submission, only: Option<&Version>, policy: &Policy) -> Result<Assessment> {
        let rules = self.rules(&submission.subject)?;
        let baselines = only.map_or_else(
            || self.baselines(&submission.subject, rules.level),
            |version| Ok(vec![self.earlier(version)?]),
        )?;
        refusals(&submission.bundle, &baselines, policy, rules)
    }

    /// The inner error is a refusal. An import is held only to be valid.
    pub fn register(
        &self,
        submission: &Submission,
        import: Option<(Id, String)>,
        policy: &Policy,
    ) -> Result<Result<Version, Assessment>> {
        let Submission { subject, references, bundle, .. } = submission;
        let (root, identity) = (bundle.root(), submission.identity()?);
        self.retrying(|| {
            let (head, mut rules) = (self.registry.head(subject)?, self.rules(subject)?);
            let existing = self.equal(subject, root.provider.name(), &identity.normalized, true)?;
            if let Some(version) =
                existing.filter(|version| import.as_ref().is_none_or(|(id, _)| version.id == Some(*id)))
            {
                return Ok(Some(Ok(version)));
            }
            rules.level = if import.is_some() { Level::None } else { rules.level };
            let outcome = refusals(bundle, &self.baselines(subject, rules.level)?, policy, rules)?;
            if !outcome.findings.is_empty() {
                return Ok(Some(Err(outcome)));
            }
            let upload = Upload {
                format: root.provider.name(),
                bytes: root.source.bytes().to_vec(),
                own_name: if let Naming::Declared(name) = &root.parsed.naming { name } else { &subject.name }.clone(),
                identity: Some(identity.clone()),
                references: references.iter().map(|(name, target)| (name.clone(), target.into())).collect(),
                import: import.clone(),
                ..Upload::default()
            };
            let mut receipt = self.registry.publish(&[Publication::of(subject.clone(), head, upload)])?;
            match receipt.stop {
                Some(Stop::Failed(error)) => Err(error),
                _ => Ok(receipt.versions.pop().map(Ok)),
            }
        })
    }
}
