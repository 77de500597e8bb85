//! Files that say where they belong: in which cluster and tenant, and on which topic.

use super::client::RegistryClient;
use super::plan::Item;
use super::push::{Action, Options, Pushed};
use crate::model::subject::{RecordPart, Scope, Subject};
use crate::registry::VersionFilter;
use crate::workspace::SchemaFile;
use anyhow::{Context, Result};

/// The parts of a shelf's scope that a file may choose for itself, because no flag did.
#[derive(Clone, Copy, Default)]
pub struct Open {
    pub cluster: bool,
    pub tenant: bool,
}

impl RegistryClient {
    pub fn with_open(self, open: Open) -> Self {
        Self { open, ..self }
    }

    /// The subject of this name in a file's scope.
    pub fn subject_for(&self, schema: &SchemaFile, name: impl Into<String>) -> Result<Subject> {
        let home = &schema.document()?.parsed.home;
        let pick =
            |own: &Option<String>, is_open, usual: &String| own.clone().filter(|_| is_open).unwrap_or(usual.clone());
        let scope = Scope {
            cluster: pick(&home.cluster, self.open.cluster, &self.scope.cluster),
            tenant: pick(&home.tenant, self.open.tenant, &self.scope.tenant),
            group: self.scope.group.clone(),
        };
        let subject = scope.subject(name);
        // A server without clusters or tenants would blame a flag that nobody typed.
        if scope != self.scope && self.registry.capabilities().is_remote {
            self.registry.versions(&subject, VersionFilter::Baselines(1)).with_context(|| {
                let (file, Scope { cluster, tenant, .. }) = (schema.file.name(), &scope);
                format!(
                    "{file} is for cluster {cluster} and tenant {tenant}, \
                     unless you pass --cluster default --tenant default"
                )
            })?;
        }
        Ok(subject)
    }
}

/// Binds the topic that each file names to its subject, unless the push was refused.
pub(super) fn bind_topics(
    client: &RegistryClient,
    items: &[Item],
    results: &mut [Pushed],
    options: &Options,
) -> Result<()> {
    if options.has_topic || results.iter().any(|result| result.action == Action::Refused) {
        return Ok(());
    }
    for (item, result) in items.iter().zip(results) {
        let Some(topic) = &item.bundle.root().parsed.home.topic else { continue };
        let subject = &item.subject.name;
        let why = match client.registry.capabilities().topics {
            None if *subject == client.topic_subject(topic, RecordPart::Value) => continue,
            None => format!(
                "{} cannot bind topics; `--topic {topic}` registers it under the subject that the topic's clients use",
                client.registry.label()
            ),
            Some(_) if options.draft => "it is a draft; push it again once it is enabled".into(),
            Some(topics) => {
                if !options.dry_run {
                    topics.bind(topic, &item.subject, true)?;
                }
                result.topic = Some(topic.clone());
                continue;
            }
        };
        result.warning = Some(format!("the topic {topic} is not bound to {subject}: {why}"));
    }
    Ok(())
}
