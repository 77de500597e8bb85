//! Binds the topic that a pushed file declares to the file's subject.

use super::files::FileToPush;
use super::options::{DeclaredTopics, PushOptions};
use super::report::PushStep;
use crate::app::registry::client::RegistryClient;
use crate::app::registry::plan::proposed::VersionKind;
use crate::model::subject::RecordPart;
use crate::registry::{BindingChange, WriteMode};
use anyhow::Result;

/// Binds each declared topic, or notes in the file's step why it cannot. A refused push binds none.
pub fn bind_declared_topics(
    client: &RegistryClient,
    files: &[FileToPush],
    steps: &mut [PushStep],
    options: &PushOptions,
    mode: WriteMode,
) -> Result<()> {
    let is_refused = steps.iter().any(|step| step.action.is_refused_or_held_back());
    if is_refused || options.declared_topics == DeclaredTopics::Ignore {
        return Ok(());
    }
    for (file, step) in files.iter().zip(steps) {
        let Some(topic) = &file.proposed.bundle.root().parsed.home.topic else { continue };
        let subject = &file.proposed.subject;
        let obstacle = match client.registry.capabilities().topics {
            // The topic's clients find this subject by its name alone.
            None if subject.name == client.topic_subject(topic, RecordPart::Value) => continue,
            None => format!(
                "{} cannot bind topics; `--topic {topic}` registers it under the subject that the topic's clients use",
                client.registry.label()
            ),
            Some(_) if options.kind == VersionKind::Draft => "it is a draft; push it again once it is enabled".into(),
            Some(topics) => {
                if mode == WriteMode::Write {
                    topics.change_binding(topic, subject, BindingChange::Add)?;
                }
                step.origin.bound_topic = Some(topic.clone());
                continue;
            }
        };
        step.origin.topic_warning = Some(format!("the topic {topic} is not bound to {}: {obstacle}", subject.name));
    }
    Ok(())
}
