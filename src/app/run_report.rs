//! The result of `check` or `validate`, over all groups of files.

use super::assessment::Assessment;
use super::invocation::Invocation;
use super::project::unused::{Coverage, stale_waivers};
use crate::model::{Finding, SourceSpec};
use anyhow::Result;

pub struct RunReport {
    pub assessments: Vec<Assessment>,
    /// What the schemas were compared with. `None` for `validate`.
    pub baselines: Option<Vec<BaselineName>>,
    /// The findings about waivers that have expired or were not used.
    pub waiver_findings: Vec<Finding>,
    /// The other findings that are about the whole run, and not about one schema.
    pub run_findings: Vec<Finding>,
}

/// A baseline, as a summary names it.
#[derive(Clone, PartialEq)]
pub enum BaselineName {
    Source(SourceSpec),
    /// Each file's own subject, in the registry with this name.
    Registry(String),
}

impl RunReport {
    /// Adds the findings about the project files, and has the policy decide all that are about the run.
    pub(super) fn new(
        invocation: &Invocation,
        assessments: Vec<Assessment>,
        mut run_findings: Vec<Finding>,
        coverage: Coverage,
    ) -> Result<Self> {
        run_findings.extend(invocation.projects.unstaged_edits());
        let files: Vec<&str> = assessments.iter().map(|assessment| &*assessment.file).collect();
        let mut waiver_findings = stale_waivers(&invocation.projects, &files, coverage);
        let policy = invocation.policy_of_flags();
        for finding in waiver_findings.iter_mut().chain(&mut run_findings) {
            policy.decide(finding, "")?;
        }
        Ok(Self { assessments, baselines: None, waiver_findings, run_findings })
    }

    pub fn findings_about_the_run(&self) -> impl Iterator<Item = &Finding> {
        self.waiver_findings.iter().chain(&self.run_findings)
    }

    pub fn fails(&self) -> bool {
        self.assessments.iter().any(Assessment::fails) || self.findings_about_the_run().any(|finding| finding.fails_run)
    }
}
