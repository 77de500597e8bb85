//! Following a registered version's references, within limits.

use super::client::RegistryClient;
use super::fetch::Fetched;
use crate::format::{Bundle, Link, Member, Missing, Reference, Target};
use crate::model::{HashMap, HashSet, MAX_DEPTH};
use crate::registry::Version;
use anyhow::{Result, ensure};
use std::sync::Arc;

/// A server can make up versions without end.
const MOST_FROM_A_SERVER: usize = 10_000;

pub fn ensure_shallow(name: &str, depth: usize) -> Result<()> {
    ensure!(
        depth <= MAX_DEPTH,
        "the references of {name} nest deeper than the limit of {MAX_DEPTH} levels; shorten the chain"
    );
    Ok(())
}

impl RegistryClient {
    /// For a walk from `name` that has gone `depth` references deep, and has reached `count` others.
    pub(super) fn ensure_within_reach(&self, name: &str, depth: usize, count: usize) -> Result<()> {
        ensure!(
            count <= MOST_FROM_A_SERVER || !self.registry.capabilities().is_remote,
            "the references of {name} in {} reach more than the limit of {MOST_FROM_A_SERVER} schemas",
            self.registry.label()
        );
        ensure_shallow(name, depth)
    }

    /// Also gives what each member was fetched as.
    pub(super) fn bundle_from(&self, root: Arc<Fetched>) -> Result<(Bundle, Vec<Arc<Fetched>>)> {
        let (label, mut numbers) = (root.version.label(), HashMap::from_iter([(Arc::as_ptr(&root), 0)]));
        let (mut found, mut depths, mut members) = (vec![root], vec![0], Vec::new());
        while let Some(next) = found.get(members.len()).cloned() {
            let (depth, mut pins, mut links) = (depths[members.len()], Pins::of(self, &next), Vec::new());
            self.ensure_within_reach(&label, depth, found.len() - 1)?;
            for reference in &next.document.parsed.references {
                // A reference that names a format is not met by a version of another.
                let has_format =
                    |target: &Arc<Fetched>| reference.format.is_none_or(|own| own == target.document.provider);
                links.push(pins.target(reference)?.filter(has_format).map_or(
                    Link::Missing(Missing::default()),
                    |target| {
                        Link::Found(*numbers.entry(Arc::as_ptr(&target)).or_insert_with(|| {
                            found.push(target);
                            depths.push(depth + 1);
                            found.len() - 1
                        }))
                    },
                ));
            }
            members.push(Member { document: Arc::clone(&next.document), links });
        }
        Ok((Bundle { members, findings: Vec::new() }, found))
    }
}

/// The versions that one version pins. Other tools spell a reference in their own way, or give it any name and go by
/// what its target declares.
struct Pins<'a> {
    client: &'a RegistryClient,
    from: &'a Fetched,
    /// Indexes into `from.references`, the first for each name.
    by_name: HashMap<&'a str, usize>,
    by_bare_name: HashMap<&'a str, usize>,
    /// All that it pins, directly or not, breadth first, as far as that is known; each with its depth.
    reached: Vec<(Version, usize)>,
    seen: HashSet<*const Fetched>,
    /// How many of `reached` have been read.
    read: usize,
    /// Indexes into `reached`, the first for each declared name.
    by_export: HashMap<String, usize>,
}

fn bare(name: &str) -> &str {
    name.split('#').next().unwrap_or_default().trim_start_matches("./")
}

impl<'a> Pins<'a> {
    fn of(client: &'a RegistryClient, from: &'a Fetched) -> Self {
        let names = from.references.iter().enumerate().rev().map(|(index, (name, _))| (&**name, index));
        Self {
            client,
            from,
            by_name: names.clone().collect(),
            by_bare_name: names.map(|(name, index)| (bare(name), index)).collect(),
            reached: Vec::new(),
            seen: HashSet::default(),
            read: 0,
            by_export: HashMap::default(),
        }
    }

    fn target(&mut self, reference: &Reference) -> Result<Option<Arc<Fetched>>> {
        let declared: Vec<&str> = reference
            .targets
            .iter()
            .filter_map(|target| if let Target::Declared(name) = target { Some(&**name) } else { None })
            .collect();
        let spellings = declared.iter().copied().chain([&*reference.name]);
        let alike = || spellings.filter_map(|name| self.by_bare_name.get(bare(name))).min();
        match self.by_name.get(&*reference.name).or_else(alike) {
            Some(&index) => self.client.fetch(&self.from.references[index].1).map(Some),
            None if declared.is_empty() => Ok(None),
            None => self.declaring(&declared),
        }
    }

    /// The nearest version that declares one of the names. It reads no further than it must.
    fn declaring(&mut self, names: &[&str]) -> Result<Option<Arc<Fetched>>> {
        if self.reached.is_empty() {
            self.reached.extend(self.from.references.iter().map(|(_, version)| (version.clone(), 1)));
        }
        loop {
            if let Some(&index) = names.iter().filter_map(|name| self.by_export.get(*name)).min() {
                return self.client.fetch(&self.reached[index].0).map(Some);
            }
            let Some((version, depth)) = self.reached.get(self.read) else { return Ok(None) };
            let (next, depth) = (self.client.fetch(version)?, *depth);
            if self.seen.insert(Arc::as_ptr(&next)) {
                self.client.ensure_within_reach(&self.from.version.label(), depth, self.seen.len())?;
                for export in &next.document.parsed.exports {
                    self.by_export.entry(export.name.clone()).or_insert(self.read);
                }
                self.reached.extend(next.references.iter().map(|(_, version)| (version.clone(), depth + 1)));
            }
            self.read += 1;
        }
    }
}
