//! What the benchmarks share.

use std::path::Path;
use std::process::{Command, Stdio};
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

pub fn time(folder: &Path, line: &str) -> Duration {
    let start = Instant::now();
    let status = Command::new(env!("CARGO_BIN_EXE_schemactl"))
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .status();
    assert!(status.is_ok_and(|status| status.success()), "{line}");
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
