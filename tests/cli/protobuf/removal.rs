//! Deleting a file is removing its declarations.

use super::file;
use crate::sandbox::{Sandbox, codes, findings};

const TYPES: &str = "message Ask {} message Reply { int32 n = 1; message Part {} } enum E { A = 0; }";
const SERVICE: &str = "service S { rpc Get(Ask) returns (Reply); }";

fn repository_with(body: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("a.proto", file(&format!("proto3 {body}"))).write("b.proto", file("proto3 message B {}"));
    sandbox.write("c.proto", file("proto3 message C {}")).commit();
    sandbox
}

#[test]
fn deleting_a_file_and_emptying_it_are_judged_alike() {
    for (level, count) in [("backward", 3), ("forward", 0), ("full", 3), ("none", 0)] {
        let sandbox = repository_with(&format!("{TYPES} {SERVICE}"));
        let judged = || {
            let run = sandbox.json(&format!("check a.proto --compat {level}"));
            let result = run.result();
            let essentials = |finding: &serde_json::Value| {
                ["path", "code", "direction", "severity", "message", "example"].map(|key| finding[key].to_string())
            };
            let mut found: Vec<_> = findings(&result).iter().map(essentials).collect();
            found.sort();
            (run.status, result["directions"].clone(), found)
        };
        sandbox.write("a.proto", file("proto3 "));
        let emptied = judged();
        sandbox.remove("a.proto");
        let mut deleted = judged();
        // Where nothing breaks, the deletion is still worth a warning.
        let warnings = deleted.2.extract_if(.., |finding| finding[1].contains("source/removed")).count();
        assert_eq!(warnings, usize::from(count == 0));
        assert_eq!(deleted, emptied);
        assert_eq!(emptied.2.len(), count);
    }
}

#[test]
fn declarations_that_moved_are_compared_in_their_new_files() {
    let sandbox = repository_with(&format!("{TYPES} {SERVICE}"));
    sandbox.remove("a.proto");
    let codes_after_move = |types: &str, service: &str| {
        sandbox.write("b.proto", file(&format!("proto3 message B {{}} {types}")));
        sandbox.write("c.proto", file(&format!("proto3 import 'b.proto'; message C {{}} {service}")));
        sandbox.json("check").results().iter().flat_map(codes).map(str::to_owned).collect::<Vec<_>>()
    };
    assert!(codes_after_move(TYPES, SERVICE).is_empty());
    assert_eq!(codes_after_move(TYPES, ""), ["protobuf/rpc-removed"]);
    assert_eq!(codes_after_move(TYPES, &SERVICE.replace("Get", "Find")), ["protobuf/rpc-removed"]);
    assert_eq!(codes_after_move(TYPES, &SERVICE.replace("(Reply", "(stream Reply")), ["protobuf/rpc-changed"]);
    assert_eq!(codes_after_move(&TYPES.replace("int32", "int64"), SERVICE), ["protobuf/value-out-of-range"]);
    assert_eq!(codes_after_move(&TYPES.replace("message Part {}", ""), SERVICE), ["protobuf/message-removed"]);
}

#[test]
fn a_file_that_declared_nothing_still_gets_the_warning() {
    let sandbox = repository_with("import public 'b.proto';");
    assert_eq!(codes(&sandbox.remove("a.proto").json("check a.proto").exits(0).result()), ["source/removed"]);
}
