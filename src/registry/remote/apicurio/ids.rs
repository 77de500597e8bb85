//! Apicurio's ids. A version has a global id of its own, and shares a content id with all that have its text.

use super::{Apicurio, Artifact, VersionDetails, in_group};
use crate::model::subject::{Id, Scope, State};
use crate::parallel;
use crate::registry::remote::common::format_of;
use crate::registry::{Content, IdKind, Ids, Version};
use anyhow::Result;

impl Apicurio {
    fn is_global(&self, kind: IdKind) -> bool {
        kind == IdKind::Global || (kind == IdKind::Usual && !self.is_v3)
    }

    fn id_name(&self, kind: IdKind) -> &str {
        if self.is_global(kind) { "globalId" } else { "contentId" }
    }

    fn id_in(&self, details: &VersionDetails, kind: IdKind) -> Option<Id> {
        if self.is_global(kind) { Some(details.global_id) } else { details.content_id }
    }
}

impl Ids for Apicurio {
    fn versions_with_id(&self, scope: &Scope, id: Id, kind: IdKind) -> Result<Vec<Version>> {
        let name = self.id_name(kind);
        let mut found: Vec<Artifact> = if self.is_v3 {
            self.pages(&format!("/search/versions?{name}={id}&"), "versions")?
        } else {
            self.pages(&format!("/search/artifacts?{name}={id}&"), "artifacts")?
        };
        // Older releases find only a latest version, so the group is searched for an id that exists.
        if found.is_empty() && !self.is_v3 && self.find(&format!("/ids/{name}s/{id}"))?.is_some() {
            found = self.artifacts(scope)?;
        }
        let each = |artifact: &Artifact| {
            let subject = in_group(scope, artifact.group_id.as_deref(), &artifact.artifact_id);
            let all = self.all_details(&subject)?;
            let holding = all.iter().filter(|details| self.id_in(details, kind) == Some(id));
            Ok(holding.map(|details| self.version(&subject, details.clone())).collect::<Vec<_>>())
        };
        let mut holders = parallel::map_requests(&found, each)?.concat();
        holders.sort_by_key(|version| version.state == State::Disabled);
        Ok(holders)
    }

    fn content_of(&self, scope: &Scope, id: Id, kind: IdKind) -> Result<Option<(Option<String>, Content)>> {
        let path = format!("/ids/{}s/{id}", self.id_name(kind));
        let Some(reply) = self.find(&path)? else { return Ok(None) };
        let references = self.http.get(&format!("{path}/references"))?;
        let server_references = if references.status == 404 { Vec::new() } else { references.json()? };
        Ok(Some((
            reply.header("X-Registry-ArtifactType").map(format_of),
            self.content(scope, &reply, server_references)?,
        )))
    }

    fn id_of(&self, version: &Version, kind: IdKind) -> Result<Option<Id>> {
        Ok(self.details_of(version)?.and_then(|details| self.id_in(&details, kind)))
    }
}
