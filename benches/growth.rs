//! What ten times the files, fields or versions cost, and what starting costs: `cargo bench --bench growth`.

mod support;

use std::path::Path;
use support::git::{commit_all, git};
use support::workload::{FIELDS, FORMATS, Format, Record};
use support::{measure, repeat, schemactl, scratch, summary, time, write};

const RUNS: usize = 11;

/// Sets up a size, and gives the command line that finds its break.
type Trial = fn(Format, &Path, usize) -> &'static str;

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
        let folders = [scratch(), scratch()];
        let [mut small, mut large] = [(folders[0].path(), size), (folders[1].path(), size * 10)]
            .map(|(folder, size)| schemactl(folder, trial(format, folder, size)));
        // In turn, so that a change in the machine's speed touches both sizes alike.
        let (small, large): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| (measure(&mut small), measure(&mut large))).unzip();
        assert!(small.iter().chain(&large).all(|run| run.status == Some(1)));
        let ((before, _), (after, memory)) = (summary(&small), summary(&large));
        println!(
            "| {format:?} | {size} {what} | {before:.0} ms | {after:.0} ms | {:.1} | {memory:.0} MB |",
            after / before
        );
    }
}

fn pairs(format: Format, folder: &Path, files: usize, fields: usize) -> &'static str {
    format.write_pairs(folder, files, fields);
    "check new --against old"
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

fn commits(format: Format, folder: &Path, versions: usize) -> &'static str {
    git(folder, "init");
    history(format, folder, versions, || commit_all(folder));
    git(folder, "gc");
    "check --compat backward-transitive"
}

fn stored_versions(format: Format, folder: &Path, versions: usize) -> &'static str {
    time(folder, "rule set compatibility none --registry store.db");
    history(format, folder, versions, || _ = time(folder, "push --registry store.db"));
    "check --compat backward-transitive --registry store.db"
}
