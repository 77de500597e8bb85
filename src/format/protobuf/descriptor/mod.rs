//! Compiled descriptors, which some clients register in place of text.
//!
//! One is turned back into `.proto` text and parsed, so that there is a single front end.

mod compile;
mod image;
mod inline;
mod print;

pub use compile::compile;
pub use image::unpack;
pub use inline::descriptor_set;

use super::builtin;
use super::codec::{Record, Value, decode};
use super::model::{File, Message};
use super::options::quote;
use super::schema::{FilePool, InFile, LinkedFile};
use super::syntax;
use crate::format::codec::Cursor;
use crate::model::words::{shorten, some_of};
use crate::model::{Finding, HashMap, HashSet, Source};
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::borrow::Cow;
use std::collections::BTreeSet;

const FILE: &str = "google.protobuf.FileDescriptorProto";

/// One `FileDescriptorProto`.
pub struct CompiledFile {
    pub name: String,
    dependencies: Vec<String>,
    bytes: Vec<u8>,
}

/// Returns the files of a `FileDescriptorSet` or a single `FileDescriptorProto`, given as bytes or in base64. Returns
/// `None` for any other source.
pub fn files(source: &Source) -> Option<Vec<CompiledFile>> {
    // Both start with field 1, whose tag is a line feed, or `C` in base64. A registry may leave a file's name out.
    let bytes = match source.bytes() {
        bytes @ [b'\n', ..] => Cow::Borrowed(bytes),
        [b'C' | b'E' | b'G' | b'I', ..] => {
            Cow::Owned(BASE64_STANDARD.decode(source.text.split_whitespace().collect::<String>()).ok()?)
        }
        _ => return None,
    };
    // Text that starts with an empty line has no control characters; a descriptor's tags and lengths are such.
    if !bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return None;
    }
    let pool = FilePool::of(builtin::linked_file(builtin::DESCRIPTOR)?);
    let compile = |bytes: &[u8]| {
        let record = decode(&pool, pool.message(FILE)?, bytes).ok()?;
        let node = Node { pool: &pool, message: pool.message(FILE)?, record: &record };
        let name = node
            .text("name")
            .or(node.children("message_type").first().map(|_| String::new()))
            .filter(|name| !name.contains(char::is_control))?;
        Some(CompiledFile {
            name,
            dependencies: node.texts("dependency").chain(node.texts("option_dependency")).collect(),
            bytes: bytes.to_vec(),
        })
    };
    let set = || set_members(&bytes)?.into_iter().map(compile).collect::<Option<Vec<_>>>();
    set().map(imports_first).or_else(|| Some(vec![compile(&bytes)?]))
}

/// Sorts files so that each follows its imports. Compilers write a set in this order, but Pulsar's client in any. In a
/// cycle, the first file that is left goes next.
fn imports_first(files: Vec<CompiledFile>) -> Vec<CompiledFile> {
    let positions: HashMap<&String, usize> = files.iter().map(|file| &file.name).zip(0..).collect();
    let mut importers = vec![Vec::new(); files.len()];
    let mut waits_for = vec![0; files.len()];
    for (index, file) in files.iter().enumerate() {
        for &import in file.dependencies.iter().filter_map(|name| positions.get(name)) {
            importers[import].push(index);
            waits_for[index] += 1;
        }
    }
    let mut ready: BTreeSet<usize> = (0..files.len()).filter(|&index| waits_for[index] == 0).collect();
    let mut in_order = 0..files.len();
    let mut sorted = Vec::new();
    let mut rest: Vec<_> = files.into_iter().map(Some).collect();
    while let Some(index) = ready.pop_first().or_else(|| in_order.next()) {
        if let Some(file) = rest[index].take() {
            sorted.push(file);
        }
        for importer in std::mem::take(&mut importers[index]) {
            waits_for[importer] -= 1;
            if waits_for[importer] == 0 {
                ready.insert(importer);
            }
        }
    }
    sorted
}

/// Fails if a set has several files that nothing imports. A set is taken as its last file, so a change to another of
/// them would go unseen.
pub fn require_one_root(files: &[CompiledFile]) -> Result<()> {
    let imported: HashSet<&String> = files.iter().flat_map(|file| &file.dependencies).collect();
    let roots: Vec<&String> = files.iter().map(|file| &file.name).filter(|name| !imported.contains(name)).collect();
    ensure!(
        roots.len() <= 1,
        "the descriptor set holds several schemas ({}), so it can only be a baseline; compile one file with its \
         imports, or use the .proto files",
        some_of(roots.iter().map(|name| shorten(name, 200)))
    );
    Ok(())
}

/// Splits a set into its files, which are left as bytes so that options that are still unknown survive.
fn set_members(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut cursor = Cursor::new(bytes);
    let mut members = Vec::new();
    while !cursor.rest().is_empty() {
        cursor.take(1).ok().filter(|tag| *tag == b"\n")?;
        members.push(cursor.counted().ok()?.rest());
    }
    Some(members)
}

impl CompiledFile {
    pub fn imports(&self) -> impl Iterator<Item = String> {
        self.dependencies.iter().cloned()
    }

    /// Prints the descriptor as text. Custom options are kept where `known` declares their extensions.
    fn text(&self, known: &[&LinkedFile]) -> Result<String> {
        let descriptor = builtin::linked_file(builtin::DESCRIPTOR).map(|linked| &**linked);
        let pool = FilePool::new(descriptor.into_iter().chain(known.iter().copied()).collect());
        let message = pool.message(FILE).context("descriptor.proto is not built in")?;
        let record = decode(&pool, message, &self.bytes).map_err(anyhow::Error::msg)?;
        Ok(print::file(Node { pool: &pool, message, record: &record }))
    }

    /// Parses the descriptor's [text](Self::text).
    pub fn parse(&self, name: &str, known: &[&LinkedFile]) -> Result<(Option<File>, Vec<Finding>)> {
        syntax::parse(&Source::new(name.to_owned(), self.text(known)?.into_bytes()))
    }
}

/// A decoded message whose fields are read by name.
#[derive(Clone, Copy)]
struct Node<'p, 'a> {
    pool: &'p FilePool<'a>,
    message: InFile<'a, Message>,
    record: &'p Record,
}

impl<'p, 'a> Node<'p, 'a> {
    fn values(self, name: &str) -> &'p [Value] {
        self.message.named(name).map_or(&[], |field| self.record.values(field.number))
    }

    fn texts(self, name: &str) -> impl Iterator<Item = String> + use<'p> {
        self.values(name).iter().filter_map(|value| match value {
            Value::Bytes(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
            _ => None,
        })
    }

    fn text(self, name: &str) -> Option<String> {
        self.texts(name).next()
    }

    /// Returns a text field as an identifier. Text that is no name is put in quotes, so that it fails to parse and
    /// cannot pass for other statements.
    fn identifier(self, name: &str) -> Option<String> {
        let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
        self.text(name).map(|text| if is_plain(&text) { text } else { quote(text.as_bytes()) })
    }

    fn name(self) -> String {
        self.identifier("name").unwrap_or_default()
    }

    fn number(self, name: &str) -> Option<i128> {
        match self.values(name) {
            [Value::Integer(number), ..] => Some(*number),
            _ => None,
        }
    }

    /// Returns the name of an enum field's value.
    fn word(self, name: &str) -> &'a str {
        let field = self.message.item.named(name);
        let value = field.and_then(|field| self.pool.enum_of(field)?.item.value(self.number(name)? as i64));
        value.map_or("", |value| &value.name)
    }

    fn children(self, name: &str) -> Vec<Self> {
        let kind = self.message.named(name).and_then(|field| self.pool.message_of(field));
        let records = self.values(name).iter().filter_map(Value::as_record);
        records.filter_map(|record| Some(Node { pool: self.pool, message: kind?, record })).collect()
    }
}
