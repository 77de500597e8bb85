//! A namespace or a package may repeat its file's version, as `lsst.v7_1` does. To compare two versions, the earlier
//! one is given the later one's, so that only the real changes show.

use super::number::VersionNumber;
use crate::format::{Bundle, Document};
use crate::model::Source;
use crate::model::words::qualifier;
use anyhow::Result;
use std::collections::BTreeSet;

/// A bundle with the number of the version that it is.
pub type Numbered<'a> = (&'a Bundle, &'a VersionNumber);

/// Returns the earlier bundle, with each namespace that differs from one of the later bundle only in the version.
pub fn aligned(earlier: Numbered, later: Numbered) -> Result<Bundle> {
    let later_namespaces = versioned_namespaces(later);
    let mut bundle = earlier.0.clone();
    for (old, unversioned) in versioned_namespaces(earlier) {
        let Some((new, _)) = later_namespaces.iter().find(|(_, other)| *other == unversioned) else { continue };
        for member in bundle.members.iter_mut().filter(|member| !member.document.parsed.is_binary) {
            let Document { provider, source, parsed } = &*member.document;
            let text = replace_name(&source.text, old, new);
            if text == source.text {
                continue;
            }
            let document = Document::parse(*provider, &Source::new(source.name.clone(), text.into_bytes()))?;
            // The links go by the position of each reference.
            if document.parsed.references.len() != parsed.references.len() {
                return Ok(earlier.0.clone());
            }
            member.document = document;
        }
    }
    Ok(bundle)
}

/// Returns each namespace that has the version in it, and what is left of it without.
fn versioned_namespaces<'a>((bundle, number): Numbered<'a>) -> BTreeSet<(&'a str, String)> {
    let names = bundle.members.iter().flat_map(|member| &member.document.parsed.exports).map(|export| &*export.name);
    // A URI names a file, and is not compared.
    let namespaces: BTreeSet<&str> = names.filter(|name| !name.contains(['/', ':'])).map(qualifier).collect();
    let split = |namespace: &'a str| {
        // What follows the version's segment may be a nested type's name.
        let span = number.find_in(namespace)?;
        let end = namespace[span.end..].find('.').map_or(namespace.len(), |dot| span.end + dot);
        Some((&namespace[..end], number.remove_from(&namespace[..end])))
    };
    namespaces.into_iter().filter_map(split).collect()
}

/// Replaces a name wherever it is not a part of a longer word or of a path.
fn replace_name(text: &str, old: &str, new: &str) -> String {
    let continues = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '/');
    let mut replaced = String::with_capacity(text.len());
    let mut copied = 0;
    for (start, _) in text.match_indices(old) {
        let end = start + old.len();
        if !text[..start].ends_with(continues) && !text[end..].starts_with(continues) {
            replaced += &text[copied..start];
            replaced += new;
            copied = end;
        }
    }
    replaced + &text[copied..]
}
