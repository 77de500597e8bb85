//! Deleting a file is removing its definitions.

use crate::sandbox::{Sandbox, codes, findings};

const TYPES: &str = "struct R { 1: required i8 a } enum E { A } const i8 N = 1";

fn committed_repository() -> Sandbox {
    let files = Sandbox::repository();
    files.write("a.thrift", format!("{TYPES} service S {{ R f() }}"));
    files.write("b.thrift", "struct B {}").write("c.thrift", "struct C {}").commit();
    files
}

#[test]
fn deleting_a_file_and_emptying_it_are_judged_alike() {
    for (level, count) in [("backward", 2), ("forward", 0), ("full", 2)] {
        let files = committed_repository();
        let judged = || {
            let run = files.json(&format!("check a.thrift --compat {level}"));
            (run.status, findings(&run.result()).to_vec())
        };
        files.write("a.thrift", "namespace go a");
        let emptied = judged();
        files.remove("a.thrift");
        let mut deleted = judged();
        // Where nothing breaks, the deletion is still worth a warning.
        let warnings = deleted.1.extract_if(.., |finding| finding["code"] == "source/removed").count();
        assert_eq!(warnings, usize::from(count == 0));
        assert_eq!(deleted, emptied);
        assert_eq!(emptied.1.len(), count);
    }
}

#[test]
fn definitions_that_moved_are_compared_in_their_new_files() {
    let files = committed_repository();
    files.remove("a.thrift");
    let codes_after_move = |types: &str, service: &str| {
        files.write("b.thrift", format!("struct B {{}} {types}"));
        files.write("c.thrift", format!("include 'b.thrift' struct C {{}} {service}"));
        files.json("check").results().iter().flat_map(codes).map(str::to_owned).collect::<Vec<_>>()
    };
    let service = "service S { b.R f() }";
    assert!(codes_after_move(TYPES, service).is_empty());
    assert_eq!(codes_after_move(TYPES, ""), ["thrift/removed"]);
    assert_eq!(codes_after_move(TYPES, "service S { b.R g() }"), ["thrift/removed"]);
    assert_eq!(codes_after_move(&TYPES.replace("required", ""), service), ["thrift/required-missing"]);
    // Moved together, the struct is still only a reply.
    let together = "struct R { 1: required i8 a, 2: required i8 b } enum E { A } service S { R f() }";
    assert_eq!(codes_after_move(together, ""), ["thrift/reply-unsafe-as-data"]);
}
