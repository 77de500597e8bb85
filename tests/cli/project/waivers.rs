use super::with_break;
use crate::sandbox::{Sandbox, findings, record};
use serde_json::Value;

const WAIVER: &str = "[[allow]]\ncode = 'avro/field-without-default'\nreason = 'all readers are new'\n";

fn stale_waivers(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&sandbox.json(line).stdout).unwrap();
    report["waivers"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|finding| format!("{} {}", finding["code"], finding["location"]["line"]).replace('"', ""))
        .collect()
}

#[test]
fn a_waived_finding_stays_as_a_note_also_in_the_files_that_it_affects() {
    let sandbox = with_break();
    for more in [
        "",
        "file = 'schemas/money.avsc'\npath = 'Money.unit'\nuntil = 9999-01-01",
        "file = ['*.avsc']\npath = 'Money.*'",
    ] {
        sandbox.write("schemactl.toml", format!("{WAIVER}{more}"));
        let run = sandbox.run_in("schemas", "check --deny-warnings -o json").exits(0);
        assert_eq!(run.columns("verdict waived"), ["breaking true"; 2]);
        assert!(run.results().iter().all(|result| findings(result)[0]["severity"] == "note"
            && findings(result)[0]["waived"] == "all readers are new"));
        assert!(stale_waivers(&sandbox, "check").is_empty());
    }
    sandbox
        .run("check")
        .prints("note[avro/field-without-default]")
        .prints("waived: all readers are new")
        .prints("2 waived");
    sandbox
        .write("schemas/money.avsc", record("Money", "cents:string unit:string"))
        .run("check")
        .exits(1)
        .prints("2 breaking");
}

#[test]
fn a_waiver_for_something_else_or_past_its_date_waives_nothing_and_is_reported() {
    let sandbox = with_break();
    for (more, code) in
        [("file = 'other.avsc'", "unused"), ("path = 'Money.uni'", "unused"), ("until = '2020-01-01'", "expired")]
    {
        sandbox
            .write("schemactl.toml", format!("{WAIVER}{more}"))
            .run("check")
            .exits(1)
            .prints(&format!("[waiver/{code}]"));
        assert_eq!(stale_waivers(&sandbox, "check"), [format!("waiver/{code} 2")]);
    }
    sandbox.commit();
    sandbox.run("check").exits(0);
    sandbox.run("check --deny-warnings").exits(1);
    // A run that sees a part of the project cannot tell that a waiver is of no use.
    sandbox.write("schemactl.toml", WAIVER).run("check --deny-warnings").exits(0);
    assert_eq!(
        [
            stale_waivers(&sandbox, "check .").len(),
            stale_waivers(&sandbox, "check schemas").len(),
            stale_waivers(&sandbox, "validate").len()
        ],
        [1, 0, 0]
    );
}

#[test]
fn the_flag_waives_for_one_run_and_a_push_honours_both() {
    let sandbox = with_break();
    sandbox.run("check --allow avro/field-without-default").exits(0);
    assert_eq!(stale_waivers(&sandbox, "check --allow avro/type-mismatch"), ["waiver/unused null"]);
    sandbox.run("check --allow avro/feild-without-default").cannot_run("did you mean");
    sandbox.run("push --registry r.db").exits(0);
    sandbox.write("schemas/money.avsc", record("Money", "more:int")).run("push --registry r.db").exits(1);
    sandbox.run("push --registry r.db --dry-run --allow avro/field-without-default").exits(0);
    sandbox.write("schemactl.toml", WAIVER).run("push --registry r.db").exits(0).prints("2 created");
}
