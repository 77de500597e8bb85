mod contract;
mod durability;
mod local;
mod reach;

use crate::sandbox::{Run, Sandbox, text};

/// A scratch folder, and an empty registry for its commands.
pub struct Backend {
    pub files: Sandbox,
    pub location: String,
}

impl Backend {
    pub fn local() -> Self {
        Self { files: Sandbox::new(), location: "store/registry.db".into() }
    }

    pub fn run(&self, line: &str) -> Run {
        self.files.run(&format!("{line} --registry {}", self.location))
    }

    pub fn json(&self, line: &str) -> Run {
        self.run(&format!("{line} -o json"))
    }

    /// Writes a file, and pushes it.
    pub fn push(&self, name: &str, content: impl AsRef<[u8]>, flags: &str) -> Run {
        self.files.write(name, content);
        self.json(&format!("push {name} {flags}"))
    }
}

impl Run {
    /// The given keys of each result, joined by spaces; `-` for one that is absent.
    #[track_caller]
    fn columns(&self, keys: &str) -> Vec<String> {
        let cell = |value: &serde_json::Value| match value {
            serde_json::Value::Null => "-".to_owned(),
            serde_json::Value::String(_) => text(value).to_owned(),
            _ => value.to_string(),
        };
        self.results()
            .iter()
            .map(|result| keys.split(' ').map(|key| cell(&result[key])).collect::<Vec<_>>().join(" "))
            .collect()
    }

    #[track_caller]
    fn plan(&self) -> Vec<String> {
        self.columns("action subject version")
    }

    #[track_caller]
    fn refuses(self, reason: &str) {
        let run = self.exits(1);
        assert!(run.stderr.contains(reason), "no `{reason}` in:\n{}", run.stderr);
    }
}
