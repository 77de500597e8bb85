//! What is staged.

use super::{CANNOT_START, Repository};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub struct Staged {
    /// The index, as a tree.
    pub tree: String,
    /// Each path that differs from HEAD, and whether it is deleted.
    pub changes: Vec<(PathBuf, bool)>,
}

impl Repository {
    pub fn staged(&self) -> Result<Staged> {
        let mut command = self.command(&["write-tree"]);
        // `git commit -a` and `git commit FILE` hand their hooks another index.
        command.envs(std::env::var_os("GIT_INDEX_FILE").map(|index| ("GIT_INDEX_FILE", index)));
        let output = command.output().context(CANNOT_START)?;
        ensure!(
            output.status.success(),
            "cannot read what is staged; if a merge has conflicts, resolve them first: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        let tree = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        let head = self.lookup("HEAD").map_or_else(|| self.text(&["hash-object", "-t", "tree", "--stdin"]), Ok)?;
        let listing = self.run(&["diff-tree", "-r", "-z", "--name-status", "--no-renames", &head, &tree])?;
        let listing = String::from_utf8_lossy(&listing);
        let parts: Vec<&str> = listing.split_terminator('\0').collect();
        let changes = parts.as_chunks().0.iter().map(|[status, path]| (self.root.join(path), *status == "D")).collect();
        Ok(Staged { tree, changes })
    }

    /// The files of a tree, with one of the extensions, that have any of the words in their text.
    pub fn mentioning(&self, tree: &str, words: &[&str], extensions: &[&str]) -> Result<Vec<PathBuf>> {
        const WORDS_AT_ONCE: usize = 200;
        let mut found = Vec::new();
        for words in words.chunks(WORDS_AT_ONCE) {
            let mut command = self.command(&["grep", "--files-with-matches", "--fixed-strings", "--no-color", "-z"]);
            command.args(words.iter().flat_map(|word| ["-e", word])).args([tree, "--"]);
            let output = command
                .args(extensions.iter().map(|extension| format!(":(icase)*.{extension}")))
                .output()
                .context(CANNOT_START)?;
            // 1 is no match.
            ensure!(
                matches!(output.status.code(), Some(0 | 1)),
                "`git grep` failed: {}",
                String::from_utf8_lossy(&output.stderr).trim()
            );
            found.extend(
                String::from_utf8_lossy(&output.stdout)
                    .split_terminator('\0')
                    .filter_map(|line| Some(self.root.join(line.split_once(':')?.1))),
            );
        }
        Ok(found)
    }

    pub fn ignores(&self, path: &Path) -> bool {
        self.command(&["check-ignore", "--quiet", "--"]).arg(path).output().is_ok_and(|output| output.status.success())
    }
}
