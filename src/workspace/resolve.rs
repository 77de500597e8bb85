//! Finds the files that a schema refers to, within one tree.

use super::file::{File, SchemaFile};
use super::paths::parent;
use super::tree::Tree;
use crate::format::{Bundle, Link, Member, Missing, PROVIDERS, Provider, Reference, Target, rules};
use crate::model::words::{last_segment, nearest};
use crate::model::{Finding, HashMap};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

/// The names that a format's files declare.
#[derive(Default)]
pub struct Index {
    declared: HashMap<String, Vec<Declaration>>,
    unreadable: Vec<Arc<File>>,
}

struct Declaration {
    file: Arc<File>,
    nested: bool,
}

pub struct Found {
    pub file: Arc<File>,
    /// Another file that is just as near.
    rival: Option<Arc<File>>,
}

impl Tree {
    /// Parses in parallel what [`Self::bundle`] would parse one by one.
    pub fn prepare(&self, schemas: &[SchemaFile]) {
        SchemaFile::parse_all(schemas);
        let searches = |schema: &SchemaFile| {
            let by_name =
                |reference: &Reference| reference.targets.iter().any(|target| matches!(target, Target::Declared(_)));
            schema.document().is_ok_and(|document| document.parsed.references.iter().any(by_name))
        };
        for &provider in PROVIDERS {
            if schemas.iter().any(|schema| schema.provider == provider && searches(schema)) {
                SchemaFile::parse_all(&File::schemas_among(self.searchable(), Some(provider)));
            }
        }
    }

    pub fn bundle(&self, schema: &SchemaFile) -> Result<Bundle> {
        Ok(self.bundle_with_files(schema)?.0)
    }

    /// The files are the members', in order.
    pub fn bundle_with_files(&self, schema: &SchemaFile) -> Result<(Bundle, Vec<Arc<File>>)> {
        let provider = schema.provider;
        let mut files = vec![Arc::clone(&schema.file)];
        let mut numbers = HashMap::from_iter([(Arc::as_ptr(&schema.file), 0)]);
        let mut bundle = Bundle { members: Vec::new(), findings: Vec::new() };
        while let Some(file) = files.get(bundle.members.len()).cloned() {
            let document = SchemaFile { file: Arc::clone(&file), provider }.document()?;
            let mut links = Vec::new();
            for reference in &document.parsed.references {
                // A name that the root declares means the root, even where a copy lies nearer to the referrer.
                let in_root = |target: &Target| matches!(target, Target::Declared(name) if bundle.root().exports(name));
                if !bundle.members.is_empty() && reference.targets.first().is_some_and(in_root) {
                    links.push(Link::Found(0));
                    continue;
                }
                let Some(found) = self.find(&file.path, reference, provider) else {
                    links.push(Link::Missing(self.missing(reference, provider)));
                    continue;
                };
                if let Some(rival) = &found.rival {
                    let message = format!(
                        "`{}` is taken from {}, but {} declares it too",
                        reference.name, found.file.name, rival.name
                    );
                    bundle.findings.push(
                        Finding::new(&rules::AMBIGUOUS_REFERENCE, message).at(document.source.at(reference.span)),
                    );
                }
                links.push(Link::Found(*numbers.entry(Arc::as_ptr(&found.file)).or_insert_with(|| {
                    files.push(found.file);
                    files.len() - 1
                })));
            }
            bundle.members.push(Member { document, links });
        }
        Ok((bundle, files))
    }

    pub fn find(&self, from: &Path, reference: &Reference, provider: &'static dyn Provider) -> Option<Found> {
        reference.targets.iter().find_map(|target| match target {
            Target::Declared(name) => self.nearest_declaring(from, name, provider),
        })
    }

    pub fn declaring(&self, name: &str, provider: &'static dyn Provider) -> impl Iterator<Item = &Arc<File>> {
        self.index(provider).declared.get(name).into_iter().flatten().map(|declaration| &declaration.file)
    }

    fn nearest_declaring(&self, from: &Path, name: &str, provider: &'static dyn Provider) -> Option<Found> {
        let rank = |declaration: &Declaration| {
            let (here, there) = (parent(from), parent(&declaration.file.path));
            let shared = here.components().zip(there.components()).take_while(|(left, right)| left == right).count();
            let stem = declaration.file.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            let is_namesake = last_segment(stem).eq_ignore_ascii_case(last_segment(name));
            (here.components().count() - shared, there.components().count() - shared, declaration.nested, !is_namesake)
        };
        let candidates = self.index(provider).declared.get(name)?;
        let best = candidates.iter().map(rank).min()?;
        let mut nearest =
            candidates.iter().filter(|candidate| rank(candidate) == best).map(|found| Arc::clone(&found.file));
        Some(Found { file: nearest.next()?, rival: nearest.next() })
    }

    fn missing(&self, reference: &Reference, provider: &'static dyn Provider) -> Missing {
        let mut missing = Missing::default();
        for target in &reference.targets {
            match target {
                Target::Declared(name) => {
                    let index = self.index(provider);
                    let mentions =
                        |file: &&Arc<File>| file.source().is_ok_and(|source| source.text.contains(last_segment(name)));
                    let folders = self.search.roots.iter().chain(&self.search.import_paths);
                    missing.searched = folders.map(|folder| self.names.of(folder)).collect();
                    missing.unreadable = index.unreadable.iter().find(mentions).map(|file| file.name.clone());
                    let similar = || nearest(name, index.declared.keys().map(String::as_str)).map(str::to_owned);
                    missing.similar = missing.similar.or_else(similar);
                }
            }
        }
        missing
    }

    /// Built on one thread: a worker that waited for the pool here could be handed a job that waits for it.
    fn index(&self, provider: &'static dyn Provider) -> &Index {
        let slot = PROVIDERS.iter().position(|known| *known == provider).unwrap_or_default();
        self.indexes[slot].get_or_init(|| {
            let mut index = Index::default();
            for schema in self.searchable().iter().filter_map(|file| file.as_schema(Some(provider))) {
                match schema.document() {
                    Ok(document) if document.parsed.model.is_some() => {
                        for export in &document.parsed.exports {
                            let declaration = Declaration { file: Arc::clone(&schema.file), nested: export.nested };
                            index.declared.entry(export.name.clone()).or_default().push(declaration);
                        }
                    }
                    _ => index.unreadable.push(schema.file),
                }
            }
            index
        })
    }
}
