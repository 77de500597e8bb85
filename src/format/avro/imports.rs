//! Follows the import statements of IDL files, and reports those that lead to no file or to the wrong kind of file.

use super::model::{AvroFile, Contents, Import, ImportKind, Named};
use super::notation::Notation;
use super::protocol::Message;
use super::rules::validity as rules;
use crate::format::{Bundle, Link, Member};
use crate::model::{Finding, HashSet, Span};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a file declares, together with all that it imports, directly or not.
#[derive(Default)]
pub struct Imported {
    /// The indexes of the files among the bundle's members. The first is the importing file.
    pub members: Vec<usize>,
    /// In the order of their declarations, in which an imported file stands at its first import statement.
    pub types: Vec<Arc<Named>>,
    /// Of two messages of one name, the later one counts.
    pub messages: BTreeMap<Box<str>, Arc<Message>>,
}

/// Whether a file's messages reach the importing protocol. A file that is no protocol does not pass them on.
#[derive(Clone, Copy, PartialEq)]
enum Messages {
    Kept,
    Dropped,
}

enum Statement {
    Import(usize, Messages),
    Type(Arc<Named>),
    Message(Arc<Message>),
}

/// Collects the declarations of a bundle's root. A file that is imported twice is read once, so imports may form cycles.
pub fn follow(bundle: &Bundle) -> Imported {
    let mut imported = Imported::default();
    let mut seen = HashSet::default();
    let mut pending = vec![Statement::Import(0, Messages::Kept)];
    while let Some(statement) = pending.pop() {
        match statement {
            Statement::Import(index, messages) if seen.insert(index) => {
                imported.members.push(index);
                pending.extend(statements(&bundle.members[index], messages).into_iter().rev());
            }
            Statement::Import(..) => {}
            Statement::Type(named) => imported.types.push(named),
            Statement::Message(message) => _ = imported.messages.insert(message.name.clone(), message),
        }
    }
    imported
}

/// Returns a file's statements in the order of its text.
fn statements(member: &Member, messages: Messages) -> Vec<Statement> {
    let Some(file) = member.document.model::<AvroFile>() else { return Vec::new() };
    let protocol = file.protocol().filter(|_| messages == Messages::Kept);
    let messages = if protocol.is_some() { Messages::Kept } else { Messages::Dropped };
    let mut statements: Vec<(Span, Statement)> = Vec::new();
    for (import, link) in file.imports.iter().zip(&member.links) {
        if let Link::Found(index) = link {
            statements.push((import.span, Statement::Import(*index, messages)));
        }
    }
    statements.extend(file.types.iter().map(|named| (named.span, Statement::Type(Arc::clone(named)))));
    for message in protocol.iter().flat_map(|protocol| &protocol.messages) {
        statements.push((message.request.span, Statement::Message(Arc::clone(message))));
    }
    statements.sort_by_key(|(span, _)| *span);
    statements.into_iter().map(|(_, statement)| statement).collect()
}

/// Returns whether an import leads to nothing that can be read, so that any name may be declared there.
pub fn is_unseen(bundle: &Bundle, link: &Link) -> bool {
    match link {
        Link::Found(index) => bundle.members[*index].document.parsed.model.is_none(),
        Link::Missing(_) => true,
    }
}

/// Returns the error in one import statement, if it has one.
pub fn check(bundle: &Bundle, Import { kind, path, .. }: &Import, link: &Link) -> Option<Finding> {
    let found = match link {
        Link::Missing(missing) if missing.is_external => return None,
        Link::Missing(_) => return Some(Finding::new(&rules::UNRESOLVED_IMPORT, format!("`{path}` was not found"))),
        Link::Found(index) => bundle.members[*index].document.model::<AvroFile>()?,
    };
    let (right, what) = match (found.notation, &found.contents) {
        (Notation::Idl, _) => (ImportKind::Idl, "IDL"),
        (Notation::Json, Contents::Protocol(_)) => (ImportKind::Protocol, "a protocol in JSON"),
        (Notation::Json, _) => (ImportKind::Schema, "a schema in JSON"),
    };
    let finding =
        Finding::new(&rules::UNRESOLVED_IMPORT, format!("`{path}` is {what}, which `import {kind}` cannot read"));
    (right != *kind).then(|| finding.fix(format!("write `import {right}`")))
}
