//! Types that a file uses, and that none of the files at hand declares.

use super::model::{Kind, Message};
use super::schema::{FilePool, InFile};
use crate::model::HashSet;
use anyhow::{Result, bail};

/// The way out for a command that needs what an external import declares.
pub const SUPPLY_IMPORT: &str = "name a folder that holds it with -I";

/// A type of which only the name is known. It may be a message or an enum.
#[derive(PartialEq)]
pub struct UnseenType {
    pub written: String,
    /// The full names that it may have, the innermost scope's first. There is at least one.
    pub full_names: Vec<String>,
    pub cause: Cause,
}

/// Why a type's declaration is not at hand.
#[derive(PartialEq)]
pub enum Cause {
    /// It is taken to come from the external import with this path. The file is valid.
    External(String),
    /// An import was not found or cannot be parsed, and may declare it.
    MissingImport,
    /// No import declares it, so no compiler has accepted the file.
    Undeclared,
}

impl UnseenType {
    /// Returns its full name if only one is possible, and otherwise the name as written.
    pub fn name(&self) -> &str {
        match &self.full_names[..] {
            [only] => only,
            _ => &self.written,
        }
    }

    pub fn may_be_named(&self, full_name: &str) -> bool {
        self.full_names.iter().any(|name| name == full_name)
    }

    /// Returns whether both names stand for one type. Two spellings must agree on the innermost scope, because a nearer
    /// type hides a farther one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        if self.written == other.written {
            self.full_names.iter().any(|name| other.may_be_named(name))
        } else {
            self.full_names[0] == other.full_names[0]
        }
    }
}

/// Fails if a message can hold a type from an external import, at any depth.
pub fn require_no_external_type<'a>(pool: &FilePool<'a>, root: InFile<'a, Message>) -> Result<()> {
    let mut seen = HashSet::from_iter([&root.item.name]);
    let mut pending = vec![root];
    while let Some(message) = pending.pop() {
        for field in pool.fields(message) {
            if let Kind::Unseen(unseen) = &field.kind
                && let Cause::External(import) = &unseen.cause
            {
                let (holder, name) = (&message.name, unseen.name());
                bail!("{holder} needs the type {name} from the external import {import}; {SUPPLY_IMPORT}");
            }
            pending.extend(pool.message_of(&field).filter(|inner| seen.insert(&inner.item.name)));
        }
    }
    Ok(())
}
