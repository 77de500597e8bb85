//! What a target server will refuse of a sync. It takes one version at a time, so a late refusal leaves half a copy.

use super::Step;
use super::line::Planner;
use super::rules::Ruling;
use crate::app::assess::candidate::EarlierVersion;
use crate::app::registry::client::RegistryClient;
use crate::app::registry::push::Action;
use crate::app::registry::server_check;
use crate::format;
use crate::model::Finding;
use crate::model::subject::Subject;
use crate::policy::{Layer, Level, Policy, RuleName, RuleSet, Validity};
use crate::registry::{Publication, ReferenceTarget, RulePlace, ServerCheck, ServerVerdict, Upload};
use anyhow::Result;

/// What schemactl expects the server to hold against a version, in case the server cannot be asked.
#[derive(Default)]
pub struct Doubts {
    /// Why the server's parser would refuse it.
    fault: Option<String>,
    /// How it breaks the server's rule, which knows none of the command's flags.
    breach: Option<String>,
    /// The level to ask the server at, if the version will meet the history and the rule that are there now.
    level_to_ask: Option<Level>,
}

/// What a target server enforces by itself while one subject is copied.
pub(super) struct ServerRules {
    validity: Validity,
    pub level: Level,
    /// What it says now is what it will say then.
    is_askable: bool,
}

impl Planner<'_> {
    pub(super) fn server_rules(
        &self,
        subject: &Subject,
        format: &str,
        found: &Ruling,
        is_new: bool,
    ) -> Result<ServerRules> {
        let capabilities = self.target.registry.capabilities();
        let mut server = ServerRules { validity: Validity::None, level: Level::None, is_askable: false };
        let Some(server_check) = capabilities.server_check else { return Ok(server) };
        let rules = RuleSet::resolve(&found.settings)?;
        let is_set = |rule: RuleName| rule.effective(&found.settings).layer != Layer::Default;
        let location = RulePlace::Subject(subject.clone());
        if is_set(RuleName::Validity) {
            server.validity = rules.validity;
        } else if server_check.compares(format)
            && capabilities.rules.is_none_or(|own| !own.keeps(&location, RuleName::Validity))
        {
            // A server without such a rule parses all that it can compare.
            server.validity = Validity::Full;
        }
        // An import is not compared, and a rule that refuses is lifted.
        let is_lifted = self.options.keep_ids || (self.options.skip_rules && capabilities.rules.is_some());
        // A server whose rules cannot be read gets the default level for each subject that we create.
        let has_level = is_set(RuleName::Compatibility) || (capabilities.rules.is_none() && is_new);
        if has_level && !is_lifted && server_check.compares(format) && format::is_readable(format) {
            server.level = rules.level;
        }
        let will_loosen = found.copies.iter().chain(&self.inherited).any(|copy| copy.is_needed);
        server.is_askable = !is_lifted && !will_loosen;
        Ok(server)
    }

    pub(super) fn doubts(
        &self,
        next: &EarlierVersion,
        baselines: &[EarlierVersion],
        server: &ServerRules,
        is_first: bool,
    ) -> Result<Doubts> {
        let mut doubts = Doubts { fault: fault(next, server.validity), ..Doubts::default() };
        if server.is_askable && is_first {
            doubts.level_to_ask = Some(server.level);
        }
        if server.level != Level::None {
            let can_lift = self.target.registry.capabilities().rules.is_some();
            let advice = if can_lift { "; --skip-rules copies it all the same" } else { "" };
            doubts.breach = breach(next, baselines, server.level)?.map(|breach| breach + advice);
        }
        Ok(doubts)
    }
}

/// The first fault in a version's own text that a validity rule refuses.
fn fault(version: &EarlierVersion, validity: Validity) -> Option<String> {
    if validity == Validity::None {
        return None;
    }
    let root = version.bundle.root();
    // Content that no provider reads is the target's to judge.
    if !format::is_readable(root.provider.name()) {
        return None;
    }
    let is_own =
        |finding: &Finding| finding.location.as_ref().is_none_or(|location| location.source.name == root.source.name);
    let findings = version.bundle.link().findings;
    let policy = Policy::default().with_rules(RuleSet { validity, ..RuleSet::NONE });
    findings.into_iter().find(|finding| policy.makes_invalid(finding) && is_own(finding)).map(|finding| finding.message)
}

/// Refuses the steps that the server would refuse.
pub fn refuse_foreseen(steps: &mut [Step], target: &RegistryClient) -> Result<()> {
    let reasons = target.each(steps, |step| {
        let Some((server_check, publication)) =
            target.registry.capabilities().server_check.zip(step.publication.as_ref())
        else {
            return Ok(None);
        };
        reason(server_check, publication, with_present_references(publication, steps), &step.doubts)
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
        if let ReferenceTarget::Pending(step) = *referent {
            *referent = steps[step].target.as_ref()?.into();
        }
    }
    Some(upload)
}

/// The server's word counts where it gives one, and otherwise ours. `askable` is the upload, if it can be sent now.
fn reason(
    server_check: &dyn ServerCheck,
    Publication { subject, .. }: &Publication,
    askable: Option<Upload>,
    doubts: &Doubts,
) -> Result<Option<String>> {
    if let Some(reason) = parser_refusal(server_check, subject, askable.as_ref(), doubts.fault.as_deref())? {
        return Ok(Some(reason));
    }
    let asked = askable.as_ref().zip(doubts.level_to_ask);
    Ok(match asked.map(|(upload, level)| server_check.verdict(subject, upload, level)).transpose()? {
        Some(ServerVerdict::Refuses(reason)) => Some(format!("the target refuses it: {reason}")),
        Some(ServerVerdict::Accepts) => None,
        _ => doubts.breach.clone(),
    })
}

fn parser_refusal(
    server_check: &dyn ServerCheck,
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
    Ok(match server_check.parses(subject, upload)? {
        ServerVerdict::Refuses(reason) => Some(format!("the target finds it invalid: {reason}")),
        // Some servers say yes without looking, as Apicurio's version of Confluent's API does for a new subject.
        ServerVerdict::Accepts if fault.is_some() => {
            let no_schema = Upload { bytes: b"{".to_vec(), ..upload.clone() };
            expected.filter(|_| !matches!(server_check.parses(subject, &no_schema), Ok(ServerVerdict::Refuses(_))))
        }
        _ => expected,
    })
}

/// How a version breaks a server's rule against `baselines`.
fn breach(version: &EarlierVersion, baselines: &[EarlierVersion], level: Level) -> Result<Option<String>> {
    let breaks = server_check::breaks(&version.bundle, baselines, level)?;
    Ok(breaks.first().map(|finding| server_check::foreseen_refusal(finding, level)))
}
