//! The schemas that messages name or that are given for them. The registry is opened only when it is needed.

use super::cache::Cache;
use crate::app::sides::Workspace;
use crate::app::store::Shelf;
use crate::app::{Inputs, SourceSpec};
use crate::format::framing::{Framing, Stamp};
use crate::format::{Bundle, Schema};
use crate::model::Class;
use crate::model::subject::{Id, Subject};
use crate::registry::{IdKind, Key, Version, no, require};
use anyhow::{Context, Result, bail, ensure};
use std::cell::{Cell, OnceCell};
use std::sync::Arc;

/// The way to a registry.
pub struct Connect<'a> {
    pub open: Box<dyn Fn() -> Result<Shelf> + 'a>,
    /// For a server: its URL and scope.
    pub remote: Option<String>,
    pub is_offline: bool,
    /// Pass over what is cached.
    pub is_fresh: bool,
    /// Which of Apicurio's ids messages carry, if not the one that their width suggests.
    pub id_kind: Option<IdKind>,
}

pub struct Schemas<'a> {
    pub inputs: &'a Inputs,
    connect: Connect<'a>,
    shelf: OnceCell<Shelf>,
    cache: Option<Cache>,
    framing: Cell<Option<Framing>>,
}

/// A schema that a source names.
pub struct Given {
    pub bundle: Bundle,
    pub schema: Arc<dyn Schema>,
    /// If it is from the registry.
    pub version: Option<Version>,
}

/// A registered version may have faults that leave its messages readable, so only a file is held to be valid.
pub fn linked(bundle: &Bundle, is_strict: bool) -> Result<Arc<dyn Schema>> {
    let (linked, name) = (bundle.link(), &bundle.root().source.name);
    let fault = linked.findings.iter().find(|finding| finding.class == Class::Invalid);
    match (linked.schema, fault) {
        (Some(schema), fault) if fault.is_none() || !is_strict => Ok(schema),
        (_, Some(fault)) => {
            Err(no(format!("{name} is not valid: {}; `schemactl validate` shows where", fault.message)))
        }
        _ => Err(no(format!(
            "{name} has the type {}, whose messages schemactl cannot read",
            bundle.root().provider.name()
        ))),
    }
}

impl<'a> Schemas<'a> {
    pub fn new(inputs: &'a Inputs, connect: Connect<'a>) -> Self {
        Self {
            inputs,
            cache: connect.remote.as_deref().and_then(Cache::of),
            connect,
            shelf: OnceCell::new(),
            framing: Cell::new(None),
        }
    }

    pub fn is_offline(&self) -> bool {
        self.connect.is_offline && self.connect.remote.is_some()
    }

    pub fn shelf(&self) -> Result<&Shelf> {
        ensure!(!self.is_offline(), "this needs the registry; leave out --offline");
        if let Some(shelf) = self.shelf.get() {
            return Ok(shelf);
        }
        (self.connect.open)().map(|shelf| self.shelf.get_or_init(|| shelf))
    }

    /// A stream may run for days, and must neither hold a store's lock nor see it as it was.
    pub fn ask<T>(&self, question: impl FnOnce(&Shelf) -> Result<T>) -> Result<T> {
        let shelf = self.shelf()?;
        let answer = question(shelf);
        shelf.refresh().and(answer)
    }

    fn cache_to_read(&self) -> Option<&Cache> {
        self.cache.as_ref().filter(|_| !self.connect.is_fresh)
    }

    /// The framing of the registry's own serializers.
    pub fn usual_framing(&self) -> Result<Framing> {
        const KEY: &str = "framing.json";
        let cached = || {
            self.cache_to_read()?
                .get::<String>(KEY)
                .and_then(|name| Framing::ALL.into_iter().find(|framing| framing.name() == name))
        };
        let framing = match self.framing.get().or_else(cached) {
            Some(known) => known,
            None if self.connect.remote.is_none() || self.is_offline() => Framing::default(),
            None => {
                let framing = self.shelf()?.registry.capabilities().framing;
                self.cache.iter().for_each(|cache| cache.put(KEY, &framing.name()));
                framing
            }
        };
        self.framing.set(Some(framing));
        Ok(framing)
    }

    pub fn id_kind(&self, framing: Framing) -> IdKind {
        self.connect.id_kind.unwrap_or(if framing == Framing::Apicurio8 { IdKind::Global } else { IdKind::Usual })
    }

    pub fn given(&self, source: &SourceSpec) -> Result<Given> {
        let (bundle, version) = match source {
            SourceSpec::Registry(Some(selector)) => self.ask(|shelf| {
                let version = shelf.resolve(selector)?;
                Ok((shelf.bundle(&version)?.0, Some(version)))
            })?,
            SourceSpec::Registry(None) | SourceSpec::Git { path: None, .. } => {
                bail!("name one schema: a file, git:REV:PATH or registry:SUBJECT[@VERSION]")
            }
            _ => {
                let workspace = Workspace::new(self.inputs, &[], std::slice::from_ref(source))?;
                let side = workspace.open(0, source, &workspace.paths)?;
                ensure!(side.is_one_file(), "{} is a folder; name one file", source.label());
                (side.tree.bundle(&side.select_some()?[0])?, None)
            }
        };
        Ok(Given { schema: linked(&bundle, version.is_none())?, bundle, version })
    }

    fn key(&self, stamp: &Stamp, framing: Framing) -> String {
        match stamp {
            Stamp::Id(id) => format!("{:?}-{id}", self.id_kind(framing)).to_lowercase(),
            Stamp::Fingerprint(digits) => format!("rabin-{digits}"),
            Stamp::None => String::new(),
        }
    }

    pub fn cached(&self, stamp: &Stamp, framing: Framing) -> Option<Bundle> {
        self.cache_to_read()?.bundle(&(self.key(stamp, framing) + ".json"))
    }

    /// From the registry itself. The inner error says why there is none.
    pub fn fetched(&self, stamp: &Stamp, framing: Framing) -> Result<Result<Bundle, String>> {
        if self.is_offline() {
            return Ok(Err("its schema is not in the cache; run once without --offline".into()));
        }
        let found = self.ask(|shelf| match stamp {
            Stamp::Id(id) => shelf.bundle_by_id(*id, self.id_kind(framing)),
            Stamp::Fingerprint(digits) => {
                let holders =
                    shelf.search(None, crate::format::framing::container::PROVIDER.name(), Key::Fingerprint(digits))?;
                holders.first().map(|version| Ok(shelf.bundle(version)?.0)).transpose()
            }
            Stamp::None => Ok(None),
        })?;
        self.cache
            .iter()
            .zip(&found)
            .for_each(|(cache, bundle)| cache.put_bundle(&(self.key(stamp, framing) + ".json"), bundle));
        Ok(found.ok_or(format!("{} has no such schema", self.shelf()?.registry.label())))
    }

    /// Why a topic does not accept an id, if it does not. The answer can change, so the cache has it only for offline use.
    pub fn objection(&self, topic: &str, id: Id, framing: Framing) -> Result<Option<String>> {
        let key = format!("{}-topic-{}.json", self.key(&Stamp::Id(id), framing), crate::format::hashes::sha256(topic));
        if self.is_offline() {
            let cached = self.cache.as_ref().and_then(|cache| cache.get(&key));
            return cached.context("the cache does not tell which ids that topic accepts; run once without --offline");
        }
        let objection = self.ask(|shelf| {
            let ids = require(&*shelf.registry, shelf.registry.capabilities().ids, "find a schema by an id")?;
            let mut holders = ids.holders(&shelf.scope, id, self.id_kind(framing))?;
            let is_near = |subject: &Subject| (&subject.scope.cluster, &subject.scope.tenant) == (&shelf.scope.cluster, &shelf.scope.tenant);
            holders.retain(|holder| holder.state.is_baseline() && is_near(&holder.subject));
            let accepted = shelf.accepted_by(topic)?;
            let way_out = shelf.registry.capabilities().topics.map_or("", |_| "; `schemactl topic bind` lets it");
            let owners = crate::model::words::some_of(holders.iter().map(|holder| &holder.subject.name));
            Ok((!holders.iter().any(|holder| accepted(&holder.subject))).then(|| match &*owners {
                "" => format!("the topic {topic} does not accept its schema, which is in no enabled version of this cluster and tenant"),
                _ => format!("the topic {topic} does not accept its schema, which belongs to {owners}{way_out}"),
            }))
        })?;
        self.cache.iter().for_each(|cache| cache.put(&key, &objection));
        Ok(objection)
    }
}
