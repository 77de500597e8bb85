//! The one step that gives a finding its severity, and says whether it fails the run.

use super::level::Level;
use super::rules::RuleSet;
use crate::format::{FormatOptions, Repairs};
use crate::model::{Circumstance, Class, Finding, Severity};
use anyhow::Result;
use std::sync::Arc;

/// All that decides how one schema is judged.
#[derive(Clone, Default)]
pub struct Policy {
    pub rules: RuleSet,
    pub gate: Gate,
    pub on_existing_error: OnExistingError,
    pub format_options: FormatOptions,
    pub waivers: Option<Arc<dyn Waivers>>,
}

/// What fails a run besides errors. It comes from the command's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    pub on_warning: OnWarning,
    pub on_undecided: OnUndecided,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnWarning {
    #[default]
    Pass,
    Fail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnUndecided {
    #[default]
    Fail,
    Warn,
}

/// What becomes of an error that the baseline has too.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum OnExistingError {
    #[default]
    Fail,
    Warn,
}

/// The findings that a team has chosen to accept.
pub trait Waivers: Send + Sync {
    /// Returns the reason of the first waiver that covers a finding about `file`, which is a name as reports show it.
    fn reason_to_waive(&self, finding: &Finding, file: &str) -> Result<Option<String>>;
}

impl Policy {
    /// The policy of `diff`, which marks each change with what it breaks in either direction.
    pub fn for_diff(format_options: FormatOptions) -> Self {
        Self { rules: RuleSet { level: Level::Full, ..RuleSet::default() }, format_options, ..Self::default() }
    }

    pub fn with_rules(&self, rules: RuleSet) -> Self {
        Self { rules, ..self.clone() }
    }

    /// Whether a finding makes its schema invalid. A registry's validity rule may tolerate some faults.
    pub fn makes_invalid(&self, finding: &Finding) -> bool {
        finding.class == Class::Invalid
            && !self.rules.validity.tolerates(finding.rule.category)
            && !self.tolerates_as_existing(finding)
    }

    pub fn repairs(&self) -> Repairs {
        match self.on_existing_error {
            OnExistingError::Fail => Repairs::Undecided,
            OnExistingError::Warn => Repairs::EqualByName,
        }
    }

    /// Whether an error does not keep its schema from being compared, because it was there before.
    pub fn tolerates_as_existing(&self, finding: &Finding) -> bool {
        self.on_existing_error == OnExistingError::Warn && finding.circumstance == Some(Circumstance::ExistingError)
    }

    /// Sets the severity of a finding about `file`, and whether it fails the run. Nothing else changes these.
    pub fn decide(&self, finding: &mut Finding, file: &str) -> Result<()> {
        if finding.class == Class::Invalid && !self.makes_invalid(finding) {
            finding.class = Class::Warning;
        }
        if finding.circumstance == Some(Circumstance::NewMajorVersion) {
            finding.class = Class::Note;
        }
        // An invalid schema is not compared, so to waive its fault would let any break through.
        if let Some(waivers) = self.waivers.as_ref().filter(|_| finding.class != Class::Invalid) {
            finding.waived = waivers.reason_to_waive(finding, file)?;
        }
        finding.severity = self.severity(finding);
        finding.fails_run = match finding.severity {
            Severity::Error => true,
            Severity::Warning => self.gate.on_warning == OnWarning::Fail,
            Severity::Note => false,
        };
        Ok(())
    }

    fn severity(&self, finding: &Finding) -> Severity {
        // A waived finding stays visible. It still counts in the verdict, since a break is still a break.
        if finding.waived.is_some() {
            return Severity::Note;
        }
        match finding.class {
            Class::Undecided if self.gate.on_undecided == OnUndecided::Warn => Severity::Warning,
            Class::Warning => Severity::Warning,
            Class::Note => Severity::Note,
            _ => finding.rule.default_severity(),
        }
    }
}
