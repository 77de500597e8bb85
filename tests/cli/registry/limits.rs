//! References that are long, circular or doubling, and long histories, in a store.

use super::Backend;
use crate::sandbox::record;
use rusqlite::Connection;

/// Makes a store in which `R0` refers to `R1`, and so on up to `R{last}`, and that to `R0`. No push would make it.
fn ring(last: usize) -> Backend {
    let backend = Backend::local();
    backend.push("r.avsc", record("R0", ""), "").exits(0);
    let (text, next) = (record("R%d", "next:R%d"), format!("id % ({last} + 1)"));
    let sql = format!(
        "BEGIN; DELETE FROM versions; DELETE FROM contents; DELETE FROM subjects;
         CREATE TEMP TABLE ids AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id <= {last})
           SELECT id FROM n;
         INSERT INTO subjects SELECT id, 'default', 'default', 'default', 'R' || (id - 1), NULL, '{{}}', 1,
           '', '', '', '' FROM ids;
         INSERT INTO contents SELECT id, 'avro', id, 1, '', '{{}}', '', '',
           CAST(format('{text}', id - 1, {next}) AS BLOB) FROM ids;
         INSERT INTO versions SELECT id, id, 1, id, 'enabled', NULL, id, NULL, '', '', '', '' FROM ids;
         INSERT INTO version_references SELECT id, 'R' || ({next}), {next} + 1 FROM ids; COMMIT"
    );
    Connection::open(backend.files.path(&backend.location)).unwrap().execute_batch(&sql).unwrap();
    backend
}

#[test]
fn stored_references_may_nest_512_levels_and_no_more() {
    assert_eq!(ring(512).json("pull R0 --to out").exits(0).results().len(), 513);
    let backend = ring(513);
    for line in ["pull R0 --to out", "pull --to out", "check", "diff registry:R0 r.avsc", "message sample --id 1"] {
        backend.run(line).cannot_run("limit of 512 levels");
    }
    backend.files.run(&format!("sync --from {} --to other.db", backend.location)).cannot_run("limit of 512 levels");
    backend.run("get R0").exits(0).prints("R1");
}

#[test]
fn a_stored_cycle_is_pulled_and_copied() {
    let backend = ring(2);
    assert_eq!(backend.json("pull --to out").exits(0).columns("subject"), ["R0", "R1", "R2"]);
    let copied = backend.files.json(&format!("sync --from {} --to other.db", backend.location)).exits(0);
    assert_eq!(copied.columns("action"), ["created"; 3]);
}

#[test]
fn a_push_refuses_a_chain_of_files_in_either_order() {
    let backend = Backend::local();
    for level in 0..=513 {
        let text = record(&format!("R{level}"), &if level < 513 { format!("a:R{}", level + 1) } else { String::new() });
        backend.files.write(&format!("{:03}.avsc", 513 - level), text);
    }
    for line in ["push", "push 513.avsc"] {
        backend.run(line).cannot_run("512 levels");
    }
}

#[test]
fn references_that_double_at_each_of_40_levels_are_each_stored_once() {
    let backend = Backend::local();
    for (level, side) in (0..40).flat_map(|level| [(level, "A"), (level, "B")]) {
        let fields = if level < 39 { format!("a:A{0} b:B{0}", level + 1) } else { String::new() };
        backend.files.write(&format!("in/{side}{level}.avsc"), record(&format!("{side}{level}"), &fields));
    }
    assert_eq!(backend.json("push in/A0.avsc").exits(0).results().len(), 79);
    backend.run("check in/A0.avsc").exits(0);
    assert_eq!(backend.json("pull A0 --to out").exits(0).results().len(), 79);
    let copied = backend.files.json(&format!("sync --from {} --to other.db", backend.location)).exits(0);
    assert_eq!(copied.results().len(), 79);
}

#[test]
fn a_transitive_level_finds_the_one_old_version_that_breaks_in_a_long_history() {
    let backend = Backend::local();
    backend.run("rule set integrity none").exits(0);
    for version in 0..20 {
        let fields = if version == 3 { String::new() } else { format!("a:int={version}") };
        backend.files.write(&format!("old/{version:02}.avsc"), record("R", &fields));
    }
    backend.run("push old").exits(0);
    backend.run("rule set compatibility backward-transitive").exits(0);
    backend.files.write("r.avsc", record("R", "a:int"));
    for line in ["check r.avsc", "push r.avsc"] {
        backend.run(line).exits(1).prints("R@4");
    }
}
