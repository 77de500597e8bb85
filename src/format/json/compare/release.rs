//! Recognises the annotations that only restate the version of a file, where each version has a file of its own.

use super::walk::{MemberAt, Versions};
use crate::model::json::Json;

/// Returns whether an annotation at the top of both files differs in nothing but their versions.
pub(super) fn restates_version(members: Versions<Option<MemberAt>>) -> bool {
    let [Some((old_site, old)), Some((new_site, new))] = members else { return false };
    if !old_site.is_whole_document() || !new_site.is_whole_document() {
        return false;
    }
    let files = [old_site, new_site].map(|site| &*site.document().source.name);
    match (&*new.key, old.value.as_str().zip(new.value.as_str())) {
        // Iglu's `self` holds the vendor, the name and the version.
        ("self", None) => !new.value.members().is_empty() && without_version(&old.value) == without_version(&new.value),
        ("title" | "version", Some(texts)) => differ_as_files_do(texts.into(), files),
        _ => false,
    }
}

fn without_version(description: &Json) -> Json {
    let members = description.members().iter().filter(|member| &*member.key != "version");
    Json::object(members.map(|member| (&*member.key, member.value.clone())))
}

/// Returns whether two texts differ only in numbers, and only as the numbers in their files' paths do.
fn differ_as_files_do(texts: Versions<&str>, files: Versions<&str>) -> bool {
    let [old_words, new_words] = texts.map(|text| text.split(char::is_numeric).filter(|part| !part.is_empty()));
    let in_files = changed_numbers(files);
    let in_texts = changed_numbers(texts);
    old_words.eq(new_words) && !in_texts.is_empty() && in_texts.iter().all(|change| in_files.contains(change))
}

/// Pairs the numbers in two texts from the end, and returns the pairs that differ.
fn changed_numbers(texts: Versions<&str>) -> Vec<(&str, &str)> {
    let [old, new] = texts.map(|text| text.rsplit(|letter: char| !letter.is_numeric()).filter(|part| !part.is_empty()));
    old.zip(new).filter(|(old, new)| old != new).collect()
}
