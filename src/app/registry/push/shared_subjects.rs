//! Each group of a push has a plan of its own, which does not see that another group's file has the same subject.

use super::report::PushedSchema;
use crate::app::registry::client::RegistryClient;
use crate::app::registry::plan::Plan;
use crate::app::rules::DUPLICATE_SUBJECT;
use crate::model::{Finding, HashMap};
use crate::policy::Policy;
use anyhow::Result;

/// Refuses each upload to a subject that an earlier group uploads another schema to. Nothing has compared the two.
pub fn refuse_subjects_shared_by_groups<'a>(
    groups: impl Iterator<Item = (&'a RegistryClient, &'a mut Plan<PushedSchema>)>,
) -> Result<()> {
    // For each registry and subject, the file and the normalized hash of each upload so far.
    let mut earlier: HashMap<_, Vec<(String, Option<String>)>> = HashMap::default();
    for (client, plan) in groups {
        let mut own = Vec::new();
        for step in &mut plan.steps {
            let Some((publication, upload)) = step.publication.as_ref().zip(step.upload()) else { continue };
            let key = (client.registry.label(), publication.subject.clone());
            let hash = upload.identity.as_ref().map(|identity| identity.normalized.clone());
            let others = earlier.get(&key).filter(|others| others.iter().all(|(_, other)| *other != hash));
            if let Some((other_file, _)) = others.and_then(|others| others.last()) {
                let PushedSchema { file, subject, .. } = &step.origin;
                let message = format!("{other_file} and {file} are both the subject {subject}");
                step.add_finding(Finding::new(&DUPLICATE_SUBJECT, message), &Policy::default())?;
            }
            own.push((key, (step.origin.file.clone(), hash)));
        }
        for (key, upload) in own {
            earlier.entry(key).or_default().push(upload);
        }
    }
    Ok(())
}
