//! Where fields change their types, each old type may meet each new one. This keeps a walk in proportion to the text.

use super::Walk;
use crate::format::protobuf::model::{Enum, Message, Reserved};
use crate::format::protobuf::schema::{In, Pool};
use anyhow::{Result, ensure};

/// A walk may compare this many members, and each one that is declared a few times more.
const FREE: usize = 250_000;
const TIMES: usize = 4;

#[derive(Default)]
pub struct Effort {
    spent: usize,
    /// Counted only once more than [`FREE`] are spent.
    declared: Option<usize>,
}

impl Effort {
    fn limit(&self) -> usize {
        FREE + TIMES * self.declared.unwrap_or(0)
    }

    pub fn ensure_within_limit(&self) -> Result<()> {
        ensure!(
            self.spent <= self.limit(),
            "its types pair up with the earlier version's in so many ways that the fields and values to compare pass \
             the limit of {}; change the types of fewer fields at once",
            self.limit()
        );
        Ok(())
    }
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn afford_messages(&mut self, old: In<'a, Message>, new: In<'a, Message>) -> bool {
        self.afford(message_size(self.old, old) + message_size(self.new, new))
    }

    pub(super) fn afford_enums(&mut self, old: In<Enum>, new: In<Enum>) -> bool {
        self.afford(enum_size(old) + enum_size(new))
    }

    /// Once it refuses, the walk ends in an error.
    fn afford(&mut self, members: usize) -> bool {
        self.effort.spent += members;
        if self.effort.spent > FREE {
            self.effort.declared.get_or_insert_with(|| pool_size(self.old) + pool_size(self.new));
        }
        !self.is_exhausted()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.effort.spent > self.effort.limit()
    }
}

fn pool_size(pool: &Pool) -> usize {
    let mut size = 0;
    for file in pool.units.iter().map(|unit| &unit.file) {
        size += file.messages.iter().map(|item| message_size(pool, In { file, item })).sum::<usize>();
        size += file.enums.iter().map(|item| enum_size(In { file, item })).sum::<usize>();
    }
    size
}

fn message_size(pool: &Pool, message: In<Message>) -> usize {
    let members = message.fields.len() + pool.extensions_of(&message.name).len() + message.extension_ranges.len();
    1 + members + reserved_size(&message.reserved) + message.file.settings(message.options).len()
}

fn enum_size(declared: In<Enum>) -> usize {
    1 + declared.values.len() + reserved_size(&declared.reserved) + declared.file.settings(declared.options).len()
}

fn reserved_size(reserved: &Reserved) -> usize {
    reserved.ranges.len() + reserved.names.len()
}
