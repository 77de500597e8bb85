//! A scratch folder to run the binary in.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Sandbox {
    folder: tempfile::TempDir,
}

/// The exit status and the output of a finished command.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// Makes a sandbox that is an empty git repository, on the branch `main`.
    pub fn repository() -> Self {
        let sandbox = Self::new();
        sandbox.git("init --quiet --initial-branch main");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn remove(&self, name: &str) -> &Self {
        std::fs::remove_file(self.path(name)).unwrap();
        self
    }

    pub fn git_command(&self, line: &str) -> Command {
        let settings = ["user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always"];
        let mut command = isolated("git", self.folder.path());
        command.args(settings.iter().flat_map(|setting| ["-c", setting])).args(line.split(' '));
        command
    }

    pub fn git(&self, line: &str) -> String {
        let output = self.git_command(line).output().unwrap();
        assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Commits every file, and returns the commit id.
    pub fn commit(&self) -> String {
        self.git("add --all");
        self.git("commit --quiet --allow-empty --message change");
        self.git("rev-parse HEAD")
    }

    /// Prepares schemactl with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = binary(self.folder.path());
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    pub fn run_in(&self, folder: &str, line: &str) -> Run {
        Run::of(self.command(line).current_dir(self.path(folder)))
    }

    /// Runs schemactl with `--output json`.
    pub fn json(&self, line: &str) -> Run {
        self.run(&format!("{line} --output json"))
    }

    /// Runs schemactl with `input` on its standard input.
    pub fn pipe(&self, input: &str, line: &str) -> Run {
        let mut command = self.command(line);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Run::from(child.wait_with_output().unwrap())
    }
}

pub fn binary(folder: &Path) -> Command {
    isolated(env!("CARGO_BIN_EXE_schemactl"), folder)
}

/// Prepares a program that sees none of the user's settings, credentials or proxies.
pub fn isolated(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("GIT_")
            || text.starts_with("SCHEMA")
            || ["BUF_CACHE_DIR", "XDG_CACHE_HOME"].contains(&&*text)
            || text.contains("COLOR")
            || text.to_uppercase().ends_with("_PROXY")
        {
            command.env_remove(&name);
        }
    }
    command.env("HOME", folder).env("XDG_DATA_HOME", folder).env("SCHEMACTL_CONTEXTS", folder.join("contexts.toml"));
    command.env("SCHEMACTL_CACHE", folder.join(".cache"));
    command.env("GIT_CONFIG_GLOBAL", folder.join(".no-config")).env("GIT_CONFIG_NOSYSTEM", "1").current_dir(folder);
    command
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }

    /// Asserts that it exits 2, says `text` on standard error, and prints nothing that could look like a result.
    #[track_caller]
    pub fn cannot_run(self, text: &str) {
        let run = self.exits(2);
        assert!(run.stderr.contains(text), "no `{text}` in:\n{}", run.stderr);
        assert_eq!(run.stdout, "");
    }

    #[track_caller]
    pub fn results(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {self:#?}"));
        report["results"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn result(&self) -> Value {
        self.results().remove(0)
    }

    /// Returns "FILE VERDICT" for each result.
    #[track_caller]
    pub fn verdicts(&self) -> Vec<String> {
        self.results().iter().map(|result| format!("{} {}", text(&result["file"]), text(&result["verdict"]))).collect()
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

pub fn findings(result: &Value) -> &[Value] {
    result["findings"].as_array().unwrap()
}

pub fn codes(result: &Value) -> Vec<&str> {
    findings(result).iter().map(|finding| text(&finding["code"])).collect()
}

/// Returns an Avro record, from fields written as `name:type` or `name:type=default`.
pub fn record(name: &str, fields: &str) -> String {
    let field = |field: &str| {
        let (name, rest) = field.split_once(':').unwrap();
        let (kind, default) = rest
            .split_once('=')
            .map_or((rest, String::new()), |(kind, value)| (kind, format!(r#", "default": {value}"#)));
        format!(r#"    {{"name": "{name}", "type": "{kind}"{default}}}"#)
    };
    let fields: Vec<String> = fields.split_whitespace().map(field).collect();
    format!("{{\n  \"type\": \"record\",\n  \"name\": \"{name}\",\n  \"fields\": [\n{}\n  ]\n}}\n", fields.join(",\n"))
}
