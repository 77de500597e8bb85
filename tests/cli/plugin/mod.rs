//! Formats that other executables provide.

#[cfg(unix)]
mod faults;
mod tsv;

use crate::sandbox::{Run, Sandbox};
use std::path::PathBuf;
use std::process::Command;

/// A sandbox whose commands have one more folder on `PATH`.
struct PluginSandbox {
    files: Sandbox,
    folder: PathBuf,
}

impl PluginSandbox {
    fn command(&self, line: &str) -> Command {
        let mut command = self.files.command(line);
        let usual = std::env::var_os("PATH").unwrap();
        let folders = std::iter::once(self.folder.clone()).chain(std::env::split_paths(&usual));
        command.env("PATH", std::env::join_paths(folders).unwrap()).env("SCHEMACTL_REGISTRY", "store.db");
        command
    }

    fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    fn json(&self, line: &str) -> Run {
        self.run(&format!("{line} --output json"))
    }

    fn pipe(&self, input: &str, line: &str) -> Run {
        let input = std::fs::File::open(self.files.write("input", input).path("input")).unwrap();
        Run::of(self.command(line).stdin(input))
    }
}
