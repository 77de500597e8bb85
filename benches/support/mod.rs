//! What the benchmarks share. Each uses a part.
#![allow(dead_code)]

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Each revision is a compatible new version.
pub fn write_schema(file: &Path, name: &str, revision: usize, fields: usize) {
    let fields: Vec<String> = (0..fields)
        .map(|index| format!(r#"{{"name": "field_{index}", "type": ["null", "string"], "default": null}}"#))
        .collect();
    let schema = format!(
        r#"{{"type": "record", "name": "{name}", "doc": "Revision {revision}", "fields": [{}]}}"#,
        fields.join(",\n")
    );
    std::fs::write(file, schema).expect("the scratch folder is writable");
}

pub fn schemactl(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_schemactl"));
    command.args(line.split(' ')).current_dir(folder);
    command
}

/// The most that a running process has had in memory.
pub fn peak_megabytes(process: &Child) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).expect("this is Linux");
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kibibytes.map(|size: f64| size * 1024.0 / 1e6).expect("the process runs")
}

pub fn time(folder: &Path, line: &str) -> Duration {
    let start = Instant::now();
    let status = schemactl(folder, line).stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{line}");
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
