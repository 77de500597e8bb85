//! What a push of the checked files would meet, where their own comparisons do not show it: a refused reference, two
//! files with one subject, or the server's own verdict. It is read from the plan that `push` would carry out.

use crate::app::assessment::Assessment;
use crate::app::compare::sources::RegistrySource;
use crate::app::files::file_set::FileSet;
use crate::app::invocation::Invocation;
use crate::app::registry::push::{self, Action};
use crate::app::registry::server_check;
use crate::app::rules::DUPLICATE_SUBJECT;
use crate::model::{HashMap, HashSet};
use crate::policy::Policy;
use crate::workspace::SchemaFile;
use anyhow::Result;

/// The first `assessments` and `policies` are those of the `named` files, in the same order.
pub fn add_forecast(
    invocation: &Invocation,
    registry: &RegistrySource,
    files: &FileSet,
    named: &[SchemaFile],
    policies: &[Policy],
    assessments: &mut Vec<Assessment>,
) -> Result<()> {
    let RegistrySource { client, selector } = registry;
    // No push is judged against one chosen version.
    if selector.as_ref().is_some_and(|selector| selector.version.is_some()) {
        return Ok(());
    }
    // With a typed level, the question is no longer whether a push would pass. Only a server still has a verdict.
    let has_typed_level = invocation.flags.level.is_some();
    if (selector.is_some() || has_typed_level) && !client.registry.capabilities().is_remote {
        return Ok(());
    }
    let subject = selector.as_ref().map(|selector| selector.subject.clone());
    let Some(plan) = push::plan_for_check(invocation, client, files, named, subject)? else { return Ok(()) };

    let positions: HashMap<&str, usize> = named.iter().map(|schema| schema.file.name()).zip(0..).collect();
    let reported: HashSet<String> = assessments.iter().map(|assessment| assessment.file.clone()).collect();
    for (planned, server_verdict) in plan.results.into_iter().zip(plan.opinions) {
        let is_refused = planned.action == Action::Refused && !planned.held_back && !has_typed_level;
        let planned = planned.outcome;
        let Some(&index) = positions.get(&*planned.file) else {
            // It is a file that the named ones refer to.
            if is_refused && !reported.contains(&planned.file) {
                assessments.push(planned);
            }
            continue;
        };
        if is_refused && planned.findings.iter().any(|finding| *finding.rule == DUPLICATE_SUBJECT) {
            assessments[index] = planned;
            continue;
        }
        // A level that is weaker than the subject's own asks another question than the server answers.
        if planned.level.is_some_and(|own| policies[index].rules.level.implies(own)) {
            let location = named[index].file.source()?.at(Default::default());
            server_check::add_verdict(&mut assessments[index], &server_verdict, location, &policies[index])?;
        }
    }
    // As in a push, a finding is of more use than what the registry cannot hold.
    match plan.unfit {
        Some(error) if !assessments.iter().any(Assessment::fails) => Err(error),
        _ => Ok(()),
    }
}
