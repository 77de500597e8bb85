//! Path patterns, which are written as in `.gitignore` and start at a project's folder.

use anyhow::Result;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use std::path::Path;

pub struct Globs(Gitignore);

impl Globs {
    pub fn new<'a>(root: &Path, patterns: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(root);
        for pattern in patterns {
            // People write `./schemas` for the folder at the top, which `.gitignore` spells `/schemas`.
            let pattern = if pattern.starts_with("./") { &pattern[1..] } else { pattern };
            builder.add_line(None, pattern)?;
        }
        Ok(Self(builder.build()?))
    }

    /// Whether a pattern matches an absolute path, or one of its folders.
    pub fn matches(&self, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(self.0.path()) else { return false };
        self.0.matched_path_or_any_parents(inside, false).is_ignore()
    }
}

/// Returns a pattern that matches only this path, which starts at the project's folder.
pub fn literal_pattern(path: &str) -> String {
    let mut pattern = String::from("/");
    for letter in path.chars() {
        if "*?[]{}\\".contains(letter) {
            pattern.push('\\');
        }
        pattern.push(letter);
    }
    pattern
}
