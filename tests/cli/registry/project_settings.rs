//! A draft, and a version that comes back, are judged as a push of their files would be.

use super::Backend;
use crate::remote::standin::Kind;
use crate::sandbox::record;

/// Returns a back end in which `R@2` is a draft that new readers can follow and old ones cannot.
fn widened(backend: Backend, project: &str, flags: &str) -> Backend {
    backend.files.write("schemactl.toml", project);
    backend.push("events/r.avsc", record("R", "a:int"), flags).exits(0);
    backend.push("events/r.avsc", record("R", "a:long"), &format!("--draft {flags}")).exits(0);
    backend
}

fn full_for(path: &str) -> String {
    format!("[[override]]\npath = '{path}'\ncompat = 'full'\n")
}

#[test]
fn a_draft_is_held_to_the_level_of_its_file() {
    for (project, status) in [("compat = 'full'".into(), 1), (full_for("events/"), 1), (full_for("other/"), 0)] {
        for backend in [Backend::local(), Backend::remote(Kind::Apicurio3)] {
            widened(backend, &project, "").run("state R@2 enabled").exits(status);
        }
    }
    let nested = widened(Backend::local(), "", "");
    nested.files.write("events/schemactl.toml", "compat = 'full'");
    nested.run("state R@2 enabled").exits(1);
}

#[test]
fn a_drafts_file_is_found_under_any_subject_and_after_an_edit() {
    for (more, flags) in [("topic = 'orders'", ""), ("", "--topic orders")] {
        let backend = widened(Backend::local(), &(full_for("events/") + more), flags);
        backend.run("state orders-value@2 enabled").exits(1);
        backend.files.write("events/r.avsc", record("R", "a:int"));
        backend.run("state orders-value@2 enabled").exits(1);
    }
    let backend = widened(Backend::local(), "compat = 'full'", "");
    backend.files.remove("events/r.avsc");
    backend.run("state R@2 enabled").exits(1);
}

#[test]
fn a_draft_has_the_projects_waivers() {
    let waiver =
        |file| format!("compat = 'full'\n[[allow]]\ncode = 'avro/type-mismatch'\nfile = '{file}'\nreason = 'x'");
    widened(Backend::local(), &waiver("events/r.avsc"), "").run("state R@2 enabled").exits(0);
    let backend = widened(Backend::local(), &waiver("other.avsc"), "");
    backend.run("state R@2 enabled").exits(1);
    backend.run("state R@2 enabled --allow avro/type-mismatch").exits(0);
}

#[test]
fn a_draft_has_the_projects_format_settings_under_those_typed() {
    let backend = Backend::local();
    backend.files.write("schemactl.toml", "[[override]]\npath = 'r.json'\njson-policy = 'lenient'");
    backend.push("r.json", r#"{"type": "object", "properties": {"a": {}}}"#, "").exits(0);
    backend.push("r.json", r#"{"type": "object", "properties": {"a": {}, "b": {"type": "null"}}}"#, "--draft").exits(0);
    backend.run("state r@2 enabled --json-policy strict").exits(1);
    backend.run("state r@2 enabled").exits(0);
}

#[test]
fn a_version_that_comes_back_is_compared_at_the_projects_level() {
    for (away, back) in [("delete R@1", "restore R@1"), ("state R@1 disabled", "state R@1 enabled")] {
        for (project, warns) in [(full_for("r.avsc"), true), (full_for("other.avsc"), false)] {
            let backend = Backend::local();
            backend.files.write("schemactl.toml", project);
            backend.push("r.avsc", record("R", "a:int"), "").exits(0);
            backend.run(away).exits(0);
            backend.push("r.avsc", record("R", "a:long"), "").exits(0);
            assert_eq!(backend.run(back).exits(0).stderr.contains("the rule full is now broken by R@2"), warns);
        }
    }
}
