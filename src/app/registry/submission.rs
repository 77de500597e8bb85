//! Looks up, assesses and registers a schema that a client sends to the server, with its references already named.

use super::client::RegistryClient;
use super::fetched::FetchedVersion;
use super::identity::{SearchDepth, StoredForm};
use super::plan::proposed::{ProposedVersion, SubjectState, stored_references};
use super::plan::step::{Checks, Step};
use super::plan::{self, Plan};
use crate::app::assess::assess;
use crate::app::assess::candidate::Candidate;
use crate::app::assessment::Assessment;
use crate::format::{Bundle, Naming, plugin};
use crate::model::subject::{Id, Subject};
use crate::policy::{Level, Policy};
use crate::registry::{Content, Version};
use anyhow::{Context, Result, ensure};
use std::cell::OnceCell;

pub struct Submission {
    pub subject: Subject,
    format: String,
    references: Vec<(String, Version)>,
    bundle: Bundle,
    /// Made on first use, since a compatibility check needs no hashes.
    stored_form: OnceCell<StoredForm>,
}

pub enum SubmissionOutcome {
    /// The version that it has become, or already was.
    Registered(Version),
    /// The assessment has only the findings that refuse it.
    Refused(Assessment),
}

impl Submission {
    /// Parses a schema's text, and fetches its references.
    pub fn parse(
        client: &RegistryClient,
        subject: Subject,
        format: String,
        text: String,
        references: Vec<(String, Version)>,
    ) -> Result<Self> {
        let content = Content { bytes: text.into_bytes(), references: references.clone(), ..Content::default() };
        let root =
            FetchedVersion::parse(&client.formats, &Version::enabled(&subject, "new", None, format.clone()), content)?;
        ensure!(references.is_empty() || !plugin::provides(root.document.provider), "{format} has no references");
        let (bundle, _) = client.bundle_from(root)?;
        // Other clients would be served a text that they cannot read.
        let generator = bundle.root().provider.generator();
        let is_usual_syntax = generator.is_none_or(|generator| !generator.applies_to(bundle.root()));
        ensure!(is_usual_syntax, "a registry holds schemas, not the files that they are generated from");
        Ok(Self { subject, format, references, bundle, stored_form: OnceCell::new() })
    }

    fn stored_form(&self) -> Result<&StoredForm> {
        if let Some(known) = self.stored_form.get() {
            return Ok(known);
        }
        let stored_form = StoredForm::as_text(&self.bundle)?;
        Ok(self.stored_form.get_or_init(|| stored_form))
    }

    /// Returns the subject's version that is equal to this schema, if there is one.
    pub fn find_equal(&self, client: &RegistryClient) -> Result<Option<Version>> {
        let hash = &self.stored_form()?.identity.normalized;
        client.find_equal(&self.subject, &self.format, hash, SearchDepth::WholeHistory)
    }

    /// Returns whether this schema is equal to a version, which may be a deleted one.
    pub fn equals(&self, client: &RegistryClient, version: &Version) -> Result<bool> {
        Ok(version.format == self.format
            && self.stored_form()?.identity.normalized == client.normalized_hash(version)?)
    }

    /// Compares with `only`, or else with the versions that the subject's level asks for. The assessment has only the
    /// findings that refuse the schema.
    pub fn assess(&self, client: &RegistryClient, only: Option<&Version>, policy: &Policy) -> Result<Assessment> {
        let rules = client.rules(&self.subject)?;
        let baselines = match only {
            Some(version) => vec![client.earlier_version(version)?],
            None => client.baselines(&self.subject, rules.level)?,
        };
        assess(Candidate::alone(&self.bundle), &baselines, &policy.with_rules(rules)).map(keep_failing_findings)
    }

    /// Registers the schema if it passes. `import` is the id and the version's name that it is to keep.
    pub fn register(
        &self,
        client: &RegistryClient,
        import: Option<(Id, String)>,
        policy: &Policy,
    ) -> Result<SubmissionOutcome> {
        let default_subject = match &self.bundle.root().parsed.naming {
            Naming::Declared(name) => name.clone(),
            _ => self.subject.name.clone(),
        };
        let stored_form = self.stored_form()?.clone();
        let proposed = ProposedVersion {
            references: stored_references(&self.references),
            import,
            ..ProposedVersion::new(self.subject.clone(), self.bundle.clone(), default_subject, stored_form)
        };
        let applied = plan::apply(client, || Ok(Plan::new(vec![decide_step(client, &proposed, policy)?])))?;
        let step = applied.into_result()?.remove(0);
        if let Some(version) = step.registered {
            return Ok(SubmissionOutcome::Registered(version));
        }
        let assessment = step.assessment.context("the schema was neither registered nor refused")?;
        Ok(SubmissionOutcome::Refused(keep_failing_findings(assessment)))
    }
}

fn decide_step(client: &RegistryClient, proposed: &ProposedVersion, policy: &Policy) -> Result<Step<()>> {
    let subject = &proposed.subject;
    let head = client.registry.head(subject)?;
    let mut rules = client.rules(subject)?;
    let equal = client.find_equal(subject, proposed.format(), proposed.normalized_hash(), SearchDepth::WholeHistory)?;
    if let Some(version) = equal
        && proposed.import.as_ref().is_none_or(|(id, _)| version.id == Some(*id))
    {
        return Ok(Step::unchanged((), Some(version)));
    }
    // An import needs only to be valid.
    if proposed.import.is_some() {
        rules.level = Level::None;
    }
    let state = SubjectState::new(head, policy.with_rules(rules), client.baselines(subject, rules.level)?);
    Step::decide((), proposed, &state, Checks::All)
}

fn keep_failing_findings(mut assessment: Assessment) -> Assessment {
    assessment.findings.retain(|finding| finding.fails_run);
    assessment
}
