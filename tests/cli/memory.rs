//! What Linux tells of a process's memory. The benchmarks use it too.

use std::process::Child;

/// The most that a running process has had in memory.
pub fn peak_megabytes(process: &Child) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).expect("this is Linux");
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kibibytes.map(|size: f64| size * 1024.0 / 1e6).expect("the process runs")
}
