//! Whether one file is a later version of another, and how surely.

use super::profile::{Profile, is_distinctive};

/// Percentages of the members' names that two files must share.
const WITH_OTHER_TITLES: usize = 80;
const WITH_ONE_NAME: usize = 50;
const WITH_NOTHING_ELSE: usize = 51;
/// Such as `fax/v1.json` and `user/v1.json`, which share the fields of an envelope.
const WITH_ONE_GENERIC_NAME: usize = 75;
/// The percentage of word pairs that files without members must share.
const SIMILAR_TEXT: usize = 70;

/// Of two pairs that compete for a file, the greater one wins. The fields are in order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    /// Only the extension has changed.
    has_same_path: bool,
    declares_same_names: bool,
    /// The length of the shared ending, if it has a folder in it and a name that says something.
    kept_folders: usize,
    has_same_text: bool,
    members: usize,
    shared_ending: usize,
    path_words: usize,
    word_pairs: usize,
}

impl Evidence {
    /// Returns the evidence that `old` has moved to `new`, or `None` if the files seem unrelated.
    pub fn of_move(old: &Profile, new: &Profile) -> Option<Self> {
        let shared_ending = old.shared_ending(new);
        let has_same_name = old.path[..shared_ending].iter().any(|part| is_distinctive(part));
        let evidence = Self {
            has_same_path: old.path == new.path,
            declares_same_names: old.declared.overlap(&new.declared) >= 50,
            kept_folders: if has_same_name && shared_ending > 1 { shared_ending } else { 0 },
            has_same_text: old.text == new.text,
            members: old.members.similarity(&new.members),
            shared_ending,
            path_words: old.path_words.similarity(&new.path_words),
            word_pairs: old.word_pairs.similarity(&new.word_pairs),
        };
        let is_certain = evidence.has_same_path || evidence.declares_same_names || evidence.has_same_text;
        (is_certain
            || evidence.is_alike(old, new, has_same_name || old.has_name_within(new) || new.has_name_within(old)))
        .then_some(evidence)
    }

    /// Returns whether the contents are similar enough. The more that the paths and titles agree, the less of the
    /// content needs to.
    fn is_alike(&self, old: &Profile, new: &Profile, has_same_name: bool) -> bool {
        let has_titles = !old.titles.is_empty() && !new.titles.is_empty();
        let has_same_titles = has_titles && old.titles == new.titles;
        if has_same_titles && has_same_name {
            return true;
        }
        if old.members.is_empty() || new.members.is_empty() {
            let has_no_members = old.members.is_empty() && new.members.is_empty();
            let is_named_alike = has_same_titles || (has_same_name && !has_titles);
            return is_named_alike || (has_no_members && !has_titles && self.word_pairs >= SIMILAR_TEXT);
        }
        let shared = old.members.shared(&new.members);
        if self.kept_folders > 0 {
            return shared > 0;
        }
        if has_titles && !has_same_titles {
            return self.members >= WITH_OTHER_TITLES
                && (shared > 1 || has_same_name || old.path[1..] == new.path[1..]);
        }
        if has_same_name || has_same_titles {
            return old.members.overlap(&new.members) >= WITH_ONE_NAME;
        }
        self.members >= if self.shared_ending > 0 { WITH_ONE_GENERIC_NAME } else { WITH_NOTHING_ELSE }
    }
}
