//! The names that a tree's files declare.

use super::file::File;
use super::tree::Tree;
use crate::format::{PROVIDERS, Provider};
use crate::model::HashMap;
use crate::model::words::{last_segment, nearest};
use parking_lot::Mutex;
use std::sync::{Arc, LazyLock, OnceLock};

/// The files that declare each name, for one format.
#[derive(Default)]
pub struct Index {
    declared: HashMap<Box<str>, Vec<Declaration>>,
    unreadable: Vec<Arc<File>>,
    /// The most similar declared name for each missing one. It is kept, since every file may miss the same name.
    similar: Mutex<HashMap<String, Option<String>>>,
}

pub struct Declaration {
    pub file: Arc<File>,
    pub nested: bool,
}

impl Index {
    fn of(schemas: &[Arc<File>]) -> Self {
        let exports: Vec<_> =
            schemas.iter().flat_map(|file| file.outline().exports().map(move |export| (file, export))).collect();
        let mut index = Self::default();
        index.declared.reserve(exports.len());
        for (file, (name, nested)) in exports {
            // Most names have one declaration.
            let declarations = index.declared.entry(name.into()).or_insert_with(|| Vec::with_capacity(1));
            declarations.push(Declaration { file: Arc::clone(file), nested });
        }
        index.unreadable.extend(schemas.iter().filter(|file| file.outline().is_unreadable()).cloned());
        index
    }

    pub fn declarations(&self, name: &str) -> &[Declaration] {
        self.declared.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn similar_to(&self, name: &str) -> Option<String> {
        let search = || nearest(name, self.declared.keys().map(AsRef::as_ref)).map(str::to_owned);
        self.similar.lock().entry(name.into()).or_insert_with(search).clone()
    }

    pub fn unreadable_with(&self, name: &str) -> Option<&Arc<File>> {
        self.unreadable.iter().find(|file| file.source().is_ok_and(|source| source.text.contains(last_segment(name))))
    }
}

impl Tree {
    pub fn declaring(&self, name: &str, provider: &'static dyn Provider) -> impl Iterator<Item = &Arc<File>> {
        self.index(provider).declarations(name).iter().map(|declaration| &declaration.file)
    }

    /// Reads in parallel what [`Self::index`] would read one by one.
    pub fn prepare_index(&self, provider: &'static dyn Provider) {
        if self.index_slot(provider).is_some_and(|slot| slot.get().is_none()) {
            self.outlined(provider);
            self.index(provider);
        }
    }

    /// Returns a format's index. It is built on one thread: a worker that waited for the pool here could be handed a
    /// job that waits for it.
    pub(super) fn index(&self, provider: &'static dyn Provider) -> &Index {
        static EMPTY: LazyLock<Index> = LazyLock::new(Index::default);
        let schemas = || self.searchable().iter().filter_map(|file| Some(file.as_schema(Some(provider))?.file));
        self.index_slot(provider).map_or(&EMPTY, |slot| slot.get_or_init(|| Index::of(&schemas().collect::<Vec<_>>())))
    }

    /// Returns where a format's index is kept. A plug-in has none, since its files have no references.
    fn index_slot(&self, provider: &'static dyn Provider) -> Option<&OnceLock<Index>> {
        self.indexes.get(PROVIDERS.iter().position(|known| *known == provider)?)
    }
}
