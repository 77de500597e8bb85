//! A file is written whole or not at all.

use super::Backend;
use crate::sandbox::{Run, Sandbox, isolated, record};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

/// Runs a command as on a full disk: a write past a file's first `blocks` fails.
fn with_room_for(blocks: usize, files: &Sandbox, line: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
    Run::of(isolated("sh", &files.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_schemactl")]))
}

fn read(files: &Sandbox, name: &str) -> String {
    fs::read_to_string(files.path(name)).unwrap()
}

fn mode(files: &Sandbox, name: &str) -> u32 {
    fs::metadata(files.path(name)).unwrap().permissions().mode() & 0o777
}

fn entries(files: &Sandbox, folder: &str) -> usize {
    fs::read_dir(files.path(folder)).unwrap().count()
}

#[test]
fn a_pull_that_runs_out_of_room_changes_nothing() {
    let backend = Backend::local();
    let files = &backend.files;
    let fields: Vec<_> = (0..200).map(|index| format!("f{index}:long")).collect();
    files.write("a.avsc", record("A", "")).write("b.avsc", record("B", &fields.join(" ")));
    backend.run("push").exits(0);
    files.write("out/A.avsc", "old").write("out/B.avsc", "old");
    for target in ["out", "new/deep"] {
        let line = format!("pull --force --to {target} --registry {}", backend.location);
        with_room_for(2, files, &line).cannot_run("B.avsc");
    }
    assert_eq!([read(files, "out/A.avsc"), read(files, "out/B.avsc")], ["old", "old"]);
    assert_eq!(entries(files, "out"), 2);
    assert!(!files.path("new").exists());
}

#[test]
fn a_pull_keeps_permissions_and_gives_a_new_file_the_usual_ones() {
    let backend = Backend::local();
    let files = &backend.files;
    files.write("a.avsc", record("A", "")).write("b.avsc", record("B", ""));
    backend.run("push").exits(0);
    files.write("out/A.avsc", "old");
    fs::set_permissions(files.path("out/A.avsc"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("out", files.path("link")).unwrap();
    backend.run("pull --force --to link").exits(0);
    assert_eq!(read(files, "out/A.avsc"), record("A", ""));
    assert_eq!([mode(files, "out/A.avsc"), mode(files, "out/B.avsc")], [0o750, mode(files, "a.avsc")]);
}

#[test]
fn a_project_file_a_report_and_the_contexts_are_replaced_whole_and_through_a_link() {
    let cases = [
        ("schemactl.toml", "init --force"),
        ("report.json", "validate a.avsc --report json=report.json"),
        ("contexts.toml", "context add dev ./dev.db"),
    ];
    for (name, line) in cases {
        let files = Sandbox::new();
        files.write("a.avsc", record("A", "")).write("kept/real", "# old\n");
        symlink("kept/real", files.path(name)).unwrap();
        with_room_for(0, &files, line).exits(2);
        assert_eq!((&*read(&files, "kept/real"), entries(&files, "kept")), ("# old\n", 1), "{line}");
        files.run(line).exits(0);
        assert!(files.path(name).is_symlink() && !read(&files, "kept/real").contains("# old"), "{line}");
    }
}

#[test]
fn a_report_can_go_to_a_pipe() {
    let files = Sandbox::new();
    files.write("a.avsc", record("A", ""));
    files.run("validate --report json=/dev/stdout").exits(0).prints("\"results\"");
}
