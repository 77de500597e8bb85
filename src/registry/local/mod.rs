//! The local registry: one SQLite file. `docs/registry.md` describes its format.

mod connection;
mod lifecycle;
mod publish;
mod read;
mod settings;

use super::{Capabilities, Content, Head, Publication, Registry, SubjectInfo, Version, Wanted};
use crate::model::subject::{Scope, Subject};
use anyhow::Result;
pub use connection::Store;

impl Registry for Store {
    fn label(&self) -> &str {
        &self.label
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { index: Some(self), rules: Some(self), lifecycle: Some(self), history: Some(self) }
    }

    fn subjects(&self, scope: &Scope) -> Result<Vec<SubjectInfo>> {
        self.read(|db| read::subjects(db, scope))
    }

    fn versions(&self, subject: &Subject, wanted: Wanted) -> Result<Vec<Version>> {
        self.read(|db| Ok(read::versions(db, subject, wanted)?.into_iter().map(|row| row.version).collect()))
    }

    fn fetch(&self, version: &Version) -> Result<Content> {
        self.read(|db| read::content(db, version))
    }

    fn head(&self, subject: &Subject) -> Result<Head> {
        self.read(|db| read::head(db, subject))
    }

    fn publish(&self, batch: &[Publication]) -> Result<Option<Vec<Version>>> {
        self.write(|writer| writer.publish(batch))
    }
}

/// Cluster, tenant, group and subject, as the tables have them.
type Place<'a> = [&'a str; 4];

const EVERYWHERE: Place = [""; 4];

fn group_place(scope: &Scope) -> Place<'_> {
    [&scope.cluster, &scope.tenant, &scope.group, ""]
}

fn place(subject: &Subject) -> Place<'_> {
    let [cluster, tenant, group, _] = group_place(&subject.scope);
    [cluster, tenant, group, &subject.name]
}
