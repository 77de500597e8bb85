//! Decides which subject a file or a topic has in a registry.

use super::client::RegistryClient;
use crate::app::files::file_set::FileSet;
use crate::model::subject::{RecordPart, Scope, Subject};
use crate::registry::{Hosting, VersionFilter};
use crate::workspace::SchemaFile;
use anyhow::{Context, Result};

impl RegistryClient {
    /// Returns the name of the subject that a file's project gives it.
    pub fn subject_of(&self, file_set: &FileSet, schema: &SchemaFile) -> Result<String> {
        let default_subject = file_set.tree.default_subject(schema)?;
        file_set
            .settings(schema)?
            .naming
            .subject(schema, &default_subject, |topic, part| self.topic_subject(topic, part))
    }

    /// Returns the name of the subject that `--topic` means.
    pub fn topic_subject(&self, topic: &str, part: RecordPart) -> String {
        if self.registry.capabilities().subjects_are_topics && part == RecordPart::Value {
            return topic.into();
        }
        format!("{topic}-{}", part.name())
    }

    /// Returns the subject of this name in a file's scope: the client's, unless the file declares a cluster or tenant.
    pub fn subject_for(&self, schema: &SchemaFile, name: impl Into<String>) -> Result<Subject> {
        let declared = &schema.document()?.parsed.home;
        let mut scope = self.scope.clone();
        if self.declarable_scope.cluster
            && let Some(cluster) = &declared.cluster
        {
            scope.cluster = cluster.clone();
        }
        if self.declarable_scope.tenant
            && let Some(tenant) = &declared.tenant
        {
            scope.tenant = tenant.clone();
        }
        let subject = scope.subject(name);
        // A server without clusters or tenants would blame a flag that nobody typed.
        if scope != self.scope && self.registry.capabilities().hosting == Hosting::Server {
            self.registry.versions(&subject, VersionFilter::Baselines(1)).with_context(|| {
                let file = schema.file.name();
                let Scope { cluster, tenant, .. } = &scope;
                format!(
                    "{file} is for cluster {cluster} and tenant {tenant}, \
                     unless you pass --cluster default --tenant default"
                )
            })?;
        }
        Ok(subject)
    }
}
