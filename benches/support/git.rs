//! Scratch repositories.

use std::path::Path;
use std::process::Command;

pub fn git(folder: &Path, line: &str) {
    let settings = ["user.name=Benchmark", "user.email=benchmark@example.invalid", "commit.gpgsign=false", "gc.auto=0"];
    let mut command = Command::new("git");
    command.current_dir(folder).args(settings.iter().flat_map(|setting| ["-c", setting])).args(line.split(' '));
    assert!(command.output().is_ok_and(|output| output.status.success()), "git {line}");
}

pub fn commit_all(folder: &Path) {
    git(folder, "add --all");
    git(folder, "commit --message change");
}
