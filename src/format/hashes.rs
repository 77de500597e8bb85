//! The hashes that every format has. Users store them, so `docs/hashes.md` fixes each byte.

use super::{Bundle, Form, Link, Schema};
use crate::model::json::quote;
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

pub struct Hashes {
    pub content: String,
    pub normalized: String,
    pub canonical: String,
}

impl Hashes {
    /// Computes all three hashes. `schema` is the linked root of `bundle`.
    pub fn of(bundle: &Bundle, schema: &dyn Schema) -> Result<Self> {
        let bundle = bundle.rooted_at(0);
        let mut normalized = Vec::new();
        let mut canonical = Vec::new();
        for (index, member) in bundle.members.iter().enumerate() {
            let source = &member.document.source;
            let referenced = (index > 0).then(|| bundle.rooted_at(index).link().schema);
            let own = referenced.as_ref().map_or(Some(schema), Option::as_deref);
            let own = own.with_context(|| format!("{} cannot be parsed", source.name))?;

            normalized.push(sha256_of_form(own, Form::Normalized)?);
            canonical.push(sha256_of_form(own, Form::Canonical)?);
        }
        Ok(Self {
            content: sha256_of_content(&bundle),
            normalized: combine(&bundle, &normalized),
            canonical: combine(&bundle, &canonical),
        })
    }
}

/// Hashes one file's form, followed by the forms of the files that are compiled into it.
fn sha256_of_form(schema: &dyn Schema, form: Form) -> Result<String> {
    let mut text = schema.form(form)?;
    if let Some(compiled) = schema.capabilities().compiled_forms {
        text += &compiled.forms_of_included_files(form);
    }
    Ok(sha256(text))
}

/// Returns the content hash alone, which even a text that cannot be parsed has.
pub fn sha256_of_content(bundle: &Bundle) -> String {
    let bundle = bundle.rooted_at(0);
    combine(&bundle, &bundle.members.iter().map(|member| sha256(member.document.source.bytes())).collect::<Vec<_>>())
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Returns one hash for the members' digests and their links. It lists the graph instead of nesting hashes, because
/// references may form cycles.
fn combine(bundle: &Bundle, digests: &[String]) -> String {
    if let [only] = digests {
        return only.clone();
    }
    let mut listing = String::new();
    for (member, digest) in bundle.members.iter().zip(digests) {
        let mut links: Vec<_> = member.references().collect();
        links.sort_by_key(|(reference, _)| &reference.name);
        listing.push_str(digest);
        for (reference, link) in links {
            if let Link::Found(target) = link {
                listing.push_str(&format!(" {}={target}", quote(&reference.name)));
            }
        }
        listing.push('\n');
    }
    sha256(listing)
}
