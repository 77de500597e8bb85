//! Schemas as clients get them.

use super::subjects::number;
use super::{Api, able};
use crate::model::subject::{State, Subject};
use crate::registry::{IdKind, ServerVerdict, Version};
use crate::server::reply::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const MOST_SCHEMAS_AT_ONCE: usize = 1000;

impl Api<'_> {
    fn text(&self, version: &Version) -> Result<String, Refusal> {
        let fetched = self.client.fetch(version)?;
        if self.query("format") == Some("serialized") {
            let name = fetched.own_name.as_deref().unwrap_or(&version.subject.name);
            if let Some(compiled) =
                self.client.bundle(version)?.0.link().schema.and_then(|schema| schema.compiled(name))
            {
                return Ok(BASE64_STANDARD.encode(compiled.alone));
            }
        }
        let document = &fetched.document;
        Ok(document.provider.text_for_clients(document).unwrap_or_else(|| document.source.text.clone()))
    }

    /// The keys that tell a schema.
    fn schema(&self, version: &Version) -> Result<Value, Refusal> {
        let mut schema = json!({"schemaType": version.format.to_uppercase(), "schema": self.text(version)?});
        let reference = |(name, target): &(String, Version)| {
            // A bare name would be in the context of the one that refers to it.
            let root = if target.subject.scope == self.client.scope && version.subject.scope != self.client.scope {
                ":.:"
            } else {
                ""
            };
            let subject = format!("{root}{}", self.qualified(&target.subject));
            json!({"name": name, "subject": subject, "version": number(target)})
        };
        let references: Vec<_> = self.client.fetch(version)?.references.iter().map(reference).collect();
        if !references.is_empty() {
            schema["references"] = references.into();
        }
        Ok(schema)
    }

    pub(super) fn entry(&self, version: &Version) -> Result<Value, Refusal> {
        let mut entry = self.schema(version)?;
        (entry["subject"], entry["version"], entry["id"]) =
            (self.qualified(&version.subject).into(), number(version), version.id.into());
        Ok(entry)
    }

    pub(super) fn one_version(&self, subject: &Subject, name: &str, part: Option<&str>) -> Answer {
        let version = self.version(subject, name)?;
        match part {
            None => ok(self.entry(&version)?),
            Some("schema") => Ok(Body::Text(self.text(&version)?)),
            Some(_) => {
                let referrers = able(self.client.registry.capabilities().referrers)?.referrers(&version)?;
                let mut ids: Vec<_> = referrers
                    .iter()
                    .filter(|referrer| referrer.state != State::Deleted)
                    .filter_map(|referrer| referrer.id)
                    .collect();
                ids.sort_unstable();
                ids.dedup();
                self.page(ids)
            }
        }
    }

    pub(super) fn by_id(&self, id: &str, part: Option<&str>) -> Answer {
        let missing = || refuse(SCHEMA_NOT_FOUND, format!("Schema {id} not found"));
        let ids = able(self.client.registry.capabilities().ids)?;
        let id = id.parse().map_err(|_| missing())?;
        if let (None, Some(format), Some(hash)) = (part, self.query("importType"), self.query("importHash")) {
            return ok(match ids.import_opinion(&self.scope, id, &format.to_lowercase(), hash)? {
                ServerVerdict::Refuses(reason) => json!({"importable": false, "message": reason}),
                _ => json!({"importable": true}),
            });
        }
        let mut holders = ids.holders(&self.scope, id, IdKind::Usual)?;
        holders.retain(|holder| self.is_served(&holder.subject));
        let (first, shown) = (holders.first().ok_or_else(missing)?, holders.iter().filter(|holder| self.shows(holder)));
        match part {
            None => {
                let mut schema = self.schema(first)?;
                if self.flag("fetchMaxId") {
                    schema["maxId"] = able(self.client.registry.capabilities().index)?.highest_id()?.into();
                }
                ok(schema)
            }
            Some("schema") => Ok(Body::Text(self.text(first)?)),
            Some("versions") => self.page(
                shown.map(|holder| json!({"subject": self.qualified(&holder.subject), "version": number(holder)})),
            ),
            Some(_) => self
                .page(shown.map(|holder| self.qualified(&holder.subject)).collect::<std::collections::BTreeSet<_>>()),
        }
    }

    pub(super) fn all_schemas(&self) -> Answer {
        let mut versions = Vec::new();
        for subject in self.chosen_subjects()? {
            versions.extend(if self.flag("latestOnly") {
                self.named(&subject, "latest")?.into_iter().collect()
            } else {
                self.history(&subject)?
            });
        }
        let page = self.window(versions).take(MOST_SCHEMAS_AT_ONCE);
        ok(page.map(|version| self.entry(&version)).collect::<Result<Value, _>>()?)
    }
}
