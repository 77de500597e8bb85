//! Times the check of one changed file in a large repository: `cargo bench --bench hook`.

mod support;

use std::time::Duration;
use support::git::{commit_all, git};
use support::workload::{FIELDS, FORMATS, Record};
use support::{repeat, scratch, write};

const SCHEMAS: usize = 10_000;
const RUNS: usize = 15;
/// Nine others hold it.
const CHANGED: usize = 5_050;

/// Every schema holds the first, and those that begin its hundred and its ten.
fn record(number: usize) -> Record {
    let mut references = vec![0, number / 100 * 100, number / 10 * 10];
    references.dedup();
    references.retain(|other| *other != number);
    Record { number, fields: FIELDS, references, ..Record::default() }
}

fn main() {
    println!(
        "| Format | `check --staged` | `check FILE` | First run of each | `check` of all |\n|---|---|---|---|---|"
    );
    for format in FORMATS {
        let scratch = scratch();
        let folder = scratch.path();
        let save = |record: &Record| write(&folder.join(format.path(record.number)), format.text(record));
        (0..SCHEMAS).for_each(|number| save(&record(number)));
        git(folder, "init");
        commit_all(folder);
        git(folder, "gc");
        // Files that were written a moment ago are not cached.
        std::thread::sleep(Duration::from_secs(2));
        save(&Record { gained: Some(0), is_broken: true, ..record(CHANGED) });
        git(folder, "add --all");

        let [(first_staged, staged), (first_named, named)] =
            ["--staged".into(), format.path(CHANGED)].map(|argument| {
                let _ = std::fs::remove_dir_all(folder.join(".git/schemactl"));
                let time = |runs| repeat(runs, folder, &format!("check {argument}"), 1).0;
                (time(1), time(RUNS))
            });
        let all = repeat(3, folder, "check", 1).0;
        println!(
            "| {format:?} | {staged:.0} ms | {named:.0} ms | {first_staged:.0} and {first_named:.0} ms | {all:.0} ms |"
        );
    }
}
