//! What ten times the files, fields or versions cost, and what starting costs: `cargo bench --bench growth`.

mod support;

use std::path::Path;
use support::git::{commit_all, git};
use support::workload::{FIELDS, FORMATS, Format, Record};
use support::{repeat, scratch, time, write};

const RUNS: usize = 7;

/// Sets up a size, and gives the median time and the peak memory.
type Trial = fn(Format, &Path, usize) -> (f64, f64);

fn main() {
    println!("`--version`: {:.1} ms\n", repeat(101, Path::new("."), "--version", 0).0);
    println!("| Format | Grown | Before | After | Times | Peak memory |\n|---|---|---|---|---|---|");
    let trials: [(&str, usize, Trial); 4] = [
        ("files", 1000, |format, folder, files| pairs(format, folder, files, FIELDS)),
        ("fields", 5000, |format, folder, fields| pairs(format, folder, 1, fields)),
        ("commits", 100, commits),
        ("stored versions", 100, stored_versions),
    ];
    for (format, (what, size, trial)) in FORMATS.into_iter().flat_map(|format| trials.map(|trial| (format, trial))) {
        let [(before, _), (after, memory)] = [size, size * 10].map(|size| trial(format, scratch().path(), size));
        println!(
            "| {format:?} | {size} {what} | {before:.0} ms | {after:.0} ms | {:.1} | {memory:.0} MB |",
            after / before
        );
    }
}

fn pairs(format: Format, folder: &Path, files: usize, fields: usize) -> (f64, f64) {
    format.write_pairs(folder, files, fields);
    repeat(RUNS, folder, "check new --against old", 1)
}

/// Each version has another optional field, and the last one breaks.
fn history(format: Format, folder: &Path, versions: usize, keep: impl Fn()) {
    for version in 0..=versions {
        let record =
            Record { fields: FIELDS, gained: Some(version), is_broken: version == versions, ..Record::default() };
        write(&folder.join(format.file_name(0)), format.text(&record));
        if version < versions {
            keep();
        }
    }
}

fn commits(format: Format, folder: &Path, versions: usize) -> (f64, f64) {
    git(folder, "init");
    history(format, folder, versions, || commit_all(folder));
    git(folder, "gc");
    repeat(RUNS, folder, "check --compat backward-transitive", 1)
}

fn stored_versions(format: Format, folder: &Path, versions: usize) -> (f64, f64) {
    time(folder, "rule set compatibility none --registry store.db");
    history(format, folder, versions, || _ = time(folder, "push --registry store.db"));
    repeat(RUNS, folder, "check --compat backward-transitive --registry store.db", 1)
}
