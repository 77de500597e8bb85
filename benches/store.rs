//! Times the local registry, as whole processes: `cargo bench --bench store`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SUBJECTS: usize = 1000;
const VERSIONS: usize = 100;
const SAMPLES: usize = 41;

/// A record of 40 fields. Each revision is a compatible new version.
fn write_schema(file: &Path, name: &str, revision: usize) {
    let fields: Vec<String> = (0..40)
        .map(|index| format!(r#"{{"name": "field_{index}", "type": ["null", "string"], "default": null}}"#))
        .collect();
    let schema = format!(
        r#"{{"type": "record", "name": "{name}", "doc": "Revision {revision}", "fields": [{}]}}"#,
        fields.join(",\n")
    );
    std::fs::write(file, schema).expect("the scratch folder is writable");
}

fn time(folder: &Path, line: &str) -> Duration {
    let start = Instant::now();
    let status = Command::new(env!("CARGO_BIN_EXE_schemactl"))
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .status();
    assert!(status.is_ok_and(|status| status.success()), "{line}");
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn main() {
    let scratch = tempfile::tempdir().expect("there is a scratch folder");
    let folder = scratch.path();
    for name in ["many", "one"] {
        std::fs::create_dir(folder.join(name)).expect("the scratch folder is writable");
    }
    let write_many = |revision| {
        (0..SUBJECTS)
            .for_each(|index| write_schema(&folder.join(format!("many/{index}.avsc")), &format!("R{index}"), revision))
    };
    write_many(0);
    let fresh = (0..5).map(|run| time(folder, &format!("push many --registry fresh{run}.db"))).collect();
    println!("push {SUBJECTS} schemas to a new store: {:.0} ms", median(fresh));
    let filling = (0..VERSIONS).map(|revision| {
        write_many(revision);
        time(folder, "push many --registry full.db")
    });
    println!("push {SUBJECTS} new versions, while filling a store: {:.0} ms", median(filling.collect()));

    let commands = ["push one/r.avsc", "lookup one/r.avsc", "get R500"];
    let mut times = commands.map(|_| [Vec::new(), Vec::new()]);
    for sample in 0..SAMPLES {
        write_schema(&folder.join("one/r.avsc"), "R500", VERSIONS + sample);
        for (command, times) in commands.iter().zip(&mut times) {
            for (store, times) in ["small", "full"].iter().zip(times) {
                times.push(time(folder, &format!("{command} --registry {store}.db")));
            }
        }
    }
    for (command, times) in commands.iter().zip(times) {
        let [small, full] = times.map(median);
        println!(
            "{command}: {small:.1} ms nearly empty, {full:.1} ms with {} versions ({:.2} times)",
            SUBJECTS * VERSIONS,
            full / small
        );
    }
}
