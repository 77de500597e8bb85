//! Registered versions as documents and bundles.

use super::Shelf;
use crate::format::{
    self, Bundle, Claim, Document, Link, Member, Missing, PROVIDERS, Reference, Target, opaque, plugin,
};
use crate::model::subject::Id;
use crate::model::{HashMap, HashSet, Source};
use crate::registry::{Content, IdKind, Labels, Version, require};
use anyhow::Result;
use std::sync::Arc;

pub struct Fetched {
    pub version: Version,
    pub document: Arc<Document>,
    pub extension: Option<String>,
    pub own_name: Option<String>,
    pub references: Vec<(String, Version)>,
    pub extras: Labels,
}

impl Fetched {
    pub fn parse(version: &Version, content: Content) -> Result<Arc<Self>> {
        let Content { bytes, extension, own_name, references, extras } = content;
        // A provider may go by the extension, as between JSON and YAML.
        let suffix = extension
            .as_ref()
            .map(|extension| format!(".{extension}"))
            .filter(|suffix| !version.subject.name.ends_with(suffix));
        let source = Source::new(version.label() + &suffix.unwrap_or_default(), bytes);
        // A plug-in sees one file, and could prove nothing about a version that has references.
        let provider =
            format::named(&version.format).filter(|found| references.is_empty() || !plugin::provides(*found));
        let document = match provider {
            Some(provider) => Document::parse(provider, &source)?,
            None => opaque::document(&version.format, source, references.iter().map(|(name, _)| &**name)),
        };
        Ok(Arc::new(Self { version: version.clone(), document, extension, own_name, references, extras }))
    }
}

impl Shelf {
    pub fn fetch(&self, version: &Version) -> Result<Arc<Fetched>> {
        let key = (version.subject.clone(), version.name.clone());
        if let Some(known) = self.fetched().get(&key) {
            return Ok(Arc::clone(known));
        }
        let fetched = Fetched::parse(version, self.registry.fetch(version)?)?;
        Ok(Arc::clone(self.fetched().entry(key).or_insert(fetched)))
    }

    /// A version with the references that it was registered with, and what each member was fetched as.
    pub fn bundle(&self, version: &Version) -> Result<(Bundle, Vec<Arc<Fetched>>)> {
        self.bundle_from(self.fetch(version)?)
    }

    pub fn bundle_by_id(&self, id: Id, kind: IdKind) -> Result<Option<Bundle>> {
        let ids = require(&*self.registry, self.registry.capabilities().ids, "find a schema by an id; give --schema")?;
        let Some((told, content)) = ids.content_of(&self.scope, id, kind)? else { return Ok(None) };
        let source = Source::new(String::new(), content.bytes.clone());
        let claiming = |claim| {
            PROVIDERS
                .iter()
                .find(|provider| provider.claim(&source) >= claim)
                .map(|provider| provider.name().to_owned())
        };
        let format = match told.or_else(|| claiming(Claim::Yes)) {
            Some(format) => format,
            None => ids
                .holders(&self.scope, id, kind)?
                .pop()
                .map(|holder| holder.format)
                .or_else(|| claiming(Claim::IfNamed))
                .unwrap_or("unknown".into()),
        };
        let version = Version::enabled(&self.scope.subject("id"), id, Some(id), format);
        Ok(Some(self.bundle_from(Fetched::parse(&version, content)?)?.0))
    }

    pub fn bundle_from(&self, root: Arc<Fetched>) -> Result<(Bundle, Vec<Arc<Fetched>>)> {
        let mut numbers = HashMap::from_iter([(Arc::as_ptr(&root), 0)]);
        let (mut found, mut members) = (vec![root], Vec::new());
        while let Some(next) = found.get(members.len()).cloned() {
            let mut links = Vec::new();
            for reference in &next.document.parsed.references {
                links.push(self.target(&next, reference)?.map_or(Link::Missing(Missing::default()), |target| {
                    Link::Found(*numbers.entry(Arc::as_ptr(&target)).or_insert_with(|| {
                        found.push(target);
                        found.len() - 1
                    }))
                }));
            }
            members.push(Member { document: Arc::clone(&next.document), links });
        }
        Ok((Bundle { members, findings: Vec::new() }, found))
    }

    /// Other tools spell a reference in their own way, or give it any name and go by what its target declares.
    fn target(&self, from: &Arc<Fetched>, reference: &Reference) -> Result<Option<Arc<Fetched>>> {
        let bare = |name: &'_ str| name.split('#').next().unwrap_or_default().trim_start_matches("./").to_owned();
        let declared: Vec<&String> = reference
            .targets
            .iter()
            .filter_map(|target| if let Target::Declared(name) = target { Some(name) } else { None })
            .collect();
        let exact = from.references.iter().find(|(name, _)| *name == reference.name);
        let alike = || {
            from.references
                .iter()
                .find(|(name, _)| [&reference.name].iter().chain(&declared).any(|ours| bare(ours) == bare(name)))
        };
        if let Some((_, target)) = exact.or_else(alike) {
            return self.fetch(target).map(Some);
        }
        let (mut reached, mut seen, mut next) = (vec![Arc::clone(from)], HashSet::from_iter([Arc::as_ptr(from)]), 0);
        while let Some(current) = reached.get(next).cloned().filter(|_| !declared.is_empty()) {
            for (_, version) in &current.references {
                let target = self.fetch(version)?;
                if declared.iter().any(|name| target.document.exports(name)) {
                    return Ok(Some(target));
                }
                reached.extend(Some(target).filter(|target| seen.insert(Arc::as_ptr(target))));
            }
            next += 1;
        }
        Ok(None)
    }
}
