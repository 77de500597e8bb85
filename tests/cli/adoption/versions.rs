//! One file for each version.

use super::{committed, proto, up_to};
use crate::sandbox::{Sandbox, codes, findings, record};
use serde_json::json;

fn listing(pattern: &str) -> String {
    format!("versions = ['{pattern}']\n")
}

/// Commits versions of `s/click` with these limits.
fn clicks(settings: &str, versions: &[(&str, u32)]) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("schemactl.toml", listing("s/{name}/{version}.json") + settings);
    for (version, length) in versions {
        sandbox.write(&click(version), up_to(*length));
    }
    sandbox.commit();
    sandbox
}

fn click(version: &str) -> String {
    format!("s/click/{version}.json")
}

#[test]
fn every_layout_holds_a_new_file_to_its_predecessor_by_number() {
    // A pattern, and the paths of two released versions, of the next one and of the next major one.
    let layouts = [
        ("s/{name}/jsonschema/{version}", "s/acme/click/jsonschema/@", ["1-0-9", "1-0-10", "1-0-11", "2-0-0"]),
        ("s/{name}/{version}", "s/click/@.json", ["1.9.0", "1.10.0-rc1", "1.10.0", "2.0.0"]),
        ("{name}.{version}.schema.json", "s/click.@.schema.json", ["v1.9", "v1.10", "v1.11", "v2.0"]),
        ("s/{version}/{name}.json", "s/@/click.json", ["7/9", "7/10", "7/11", "8/0"]),
        ("s/{version}", "s/@/deep/click.json", ["v1_9", "v1_10", "v1_11", "v2_0"]),
        ("**/{version}/*.json", "s/@/acme.v@.click.json", ["7.9", "7.10", "7.11", "8.0"]),
        ("s/{version}/{name}-{version}.json", "s/@/click-@.json", ["1.9", "1.10", "1.11", "2.0"]),
    ];
    for (pattern, path, versions) in layouts {
        let [first, second, next, major] = versions.map(|version| path.replace('@', version));
        let sandbox = committed(&[("schemactl.toml", &listing(pattern)), (&first, &up_to(2)), (&second, &up_to(8))]);
        sandbox.write(&next, up_to(4)).git("add --all");
        for line in ["check", "check --staged"] {
            let result = sandbox.json(line).exits(1).result_for(&next);
            assert_eq!((&result["verdict"], &result["against"]), (&json!("breaking"), &json!([second])), "{pattern}");
        }
        assert_eq!(sandbox.write(&next, up_to(9)).json("check").exits(0).verdict_of(&next), "compatible");

        let result = sandbox.write(&major, up_to(1)).json("check --deny-warnings").exits(0).result_for(&major);
        assert_eq!(
            (&result["verdict"], &findings(&result)[0]["severity"]),
            (&json!("new"), &json!("note")),
            "{pattern}"
        );
    }
}

#[test]
fn the_level_says_how_many_predecessors_count() {
    let sandbox = clicks("", &[("0.9", 99), ("1.0", 8), ("1.1", 2)]);
    sandbox.write(&click("1.2"), up_to(4)).run("check").exits(0);
    let result = sandbox.json("check --compat backward-transitive").exits(1).result_for(&click("1.2"));
    assert_eq!(result["against"], json!([click("1.0"), click("1.1")]));
    sandbox.run("check --compat forward").exits(1);
    sandbox.run("check --compat none").exits(0);
}

#[test]
fn a_break_that_the_baseline_had_passes_and_any_other_fails() {
    let broken = || clicks("", &[("1.0", 8), ("1.2", 4)]);
    broken().run("check --deny-warnings").exits(0);
    broken().write(&click("1.2"), up_to(4) + "\n").run("check").exits(0);
    broken().write(&click("1.2"), up_to(6)).run("check").exits(0);
    broken().write(&click("1.2"), up_to(2)).run("check").exits(1);
    broken().write(&click("1.0"), up_to(9)).run("check").exits(1);

    let sound = || clicks("", &[("1.0", 4), ("1.2", 8)]);
    for (version, what) in [("1.0", "an earlier version is widened"), ("1.1", "a wider one is put in between")] {
        let sandbox = sound();
        sandbox.write(&click(version), up_to(9)).git("add --all");
        for line in ["check".to_owned(), "check --staged".into(), format!("check {}", click(version))] {
            assert_eq!(sandbox.json(&line).exits(1).verdict_of(&click("1.2")), "breaking", "{what}: {line}");
        }
    }
    // A draft was never held to the line, however long it has been committed.
    let sandbox = sound();
    sandbox.write(&click("next"), up_to(6)).commit();
    sandbox.git(&format!("mv {} {}", click("next"), click("1.3")));
    sandbox.run("check").exits(1);
    // Deleting the predecessor hides nothing.
    sound().remove(&click("1.2")).write(&click("1.3"), up_to(6)).run("check").exits(1);
}

#[test]
fn a_setting_says_whether_a_lone_number_may_break() {
    clicks("", &[("v1", 8)]).write(&click("v2"), up_to(4)).run("check").exits(1).prints("lone-number-is-major");
    clicks("lone-number-is-major = true", &[("v1", 8)]).write(&click("v2"), up_to(4)).run("check").exits(0);

    let order = |package: &str, kind: &str| proto(package, &format!("message Order {{ {kind} id = 1; }}"));
    let sandbox =
        committed(&[("schemactl.toml", &listing("shop/{version}")), ("shop/v1/o.proto", &order("shop.v1", "int32"))]);
    let result = sandbox
        .write("shop/v2/o.proto", order("shop.v2", "string"))
        .json("check")
        .exits(0)
        .result_for("shop/v2/o.proto");
    assert_eq!(findings(&result)[0]["path"], "shop.v2.Order.id");
    let subjects = sandbox.json("push --registry r.db").exits(0).columns("subject");
    assert_eq!(subjects, ["shop/v1/o.proto", "shop/v2/o.proto"]);
    // A new package does not make up for the old one.
    sandbox.remove("shop/v1/o.proto").run("check").exits(1);
}

#[test]
fn a_namespace_may_repeat_the_version() {
    let write = |sandbox: &Sandbox, minor: u32, symbols: &[&str]| {
        let namespace = format!("sky.v7_{minor}");
        let band = json!({"type": "enum", "name": "Band", "namespace": namespace, "symbols": symbols});
        let field = json!({"name": "band", "type": ["null", format!("{namespace}.Band")]});
        let alert = json!({"type": "record", "name": "Alert", "namespace": namespace, "fields": [field]});
        sandbox.write(&format!("s/7/{minor}/{namespace}.band.avsc"), band.to_string());
        sandbox.write(&format!("s/7/{minor}/{namespace}.alert.avsc"), alert.to_string());
    };
    let sandbox = committed(&[("schemactl.toml", &listing("s/{version}/{name}.avsc"))]);
    write(&sandbox, 9, &["g", "r"]);
    sandbox.commit();
    write(&sandbox, 10, &["g", "r", "i"]);
    assert_eq!(sandbox.json("check --deny-warnings").exits(0).verdict_of("s/7/10/sky.v7_10.alert.avsc"), "compatible");
    write(&sandbox, 10, &["g", "r"]);
    let pushed = sandbox.json("push --registry r.db").exits(0).columns("subject version");
    assert_eq!(pushed, ["sky.Band-v7 1", "sky.Alert-v7 1", "sky.Band-v7 2", "sky.Alert-v7 2"]);
    write(&sandbox, 10, &["g"]);
    let result = sandbox.json("check").exits(1).result_for("s/7/10/sky.v7_10.alert.avsc");
    assert_eq!(codes(&result), ["avro/missing-enum-symbol"]);
}

#[test]
fn a_copy_or_a_link_may_follow_the_latest_version() {
    type Follow = fn(&Sandbox, &str);
    let mut ways: Vec<Follow> = vec![|sandbox, version| {
        _ = sandbox.write(&click("latest"), std::fs::read(sandbox.path(&click(version))).unwrap())
    }];
    #[cfg(unix)]
    ways.push(|sandbox, version| {
        let _ = std::fs::remove_file(sandbox.path(&click("latest")));
        std::os::unix::fs::symlink(format!("{version}.json"), sandbox.path(&click("latest"))).unwrap();
    });
    for follow in ways {
        let sandbox = clicks("", &[("1.0", 8)]);
        follow(&sandbox, "1.0");
        sandbox.commit();
        follow(sandbox.write(&click("2.0"), up_to(4)), "2.0");
        sandbox.run("check --deny-warnings").exits(0);
        assert_eq!(sandbox.json("push --registry r.db").exits(0).columns("subject"), ["click-v1", "click-v2"]);
        sandbox.commit();
        sandbox.run("check --compat full-transitive").exits(0);
        // It may not break by itself.
        sandbox.remove(&click("latest")).write(&click("latest"), up_to(1)).run("check").exits(1);
    }
}

#[test]
fn an_immutable_version_may_be_reformatted_or_described_and_no_more() {
    let released = || clicks("immutable-versions = true", &[("1.0", 8)]);
    released().write(&click("1.0"), up_to(8).replace(',', ",\n")).write(&click("1.1"), up_to(9)).run("check").exits(0);
    released().write(&click("1.0"), up_to(8).replacen('{', r#"{"description": "A click", "#, 1)).run("check").exits(0);
    for line in ["check", "check --compat none"] {
        let widened = released().write(&click("1.0"), up_to(9)).json(line).exits(1);
        assert!(widened.has_code(&click("1.0"), "source/released-version-changed"));
    }
    let replaced = released().remove(&click("1.0")).write(&click("2.0"), up_to(8)).json("check").exits(1);
    assert!(replaced.has_code(&click("1.0"), "source/released-version-changed"));
    let moved = released().remove(&click("1.0")).write("s/click.json", up_to(8)).json("check").exits(1);
    assert!(moved.has_code("s/click.json", "source/released-version-changed"));
    let pushed = released();
    pushed.run("push --registry r.db").exits(0);
    pushed.write(&click("1.0"), up_to(9)).run(&format!("check {} --registry r.db", click("1.0"))).exits(1);
    clicks("", &[("1.0", 8)]).write(&click("1.0"), up_to(9)).run("check").exits(0);
}

#[test]
fn a_next_version_is_noticed_without_the_setting() {
    let pairs = [
        ("order/v1.avsc", "order/v2.avsc", true),
        ("v1/order.avsc", "v2/order.avsc", true),
        ("order-1.9.avsc", "order-1.10.avsc", true),
        ("OrderV1.avsc", "OrderV2.avsc", true),
        ("order/v2.avsc", "order/v1.avsc", false),
        ("order/v1.avsc", "refund/v2.avsc", false),
        ("order-1.avsc", "order-2.avsc", true),
        ("order.avsc", "order_v2.avsc", true),
        ("order-1.0/schema.avsc", "order-1.1/schema.avsc", true),
        ("order/1/order-1.avsc", "order/2/order-2.avsc", true),
        ("v1/order/order-v1.avsc", "v1/order/order-v2.avsc", true),
        ("order/2024-12-31.avsc", "order/2025-01-02.avsc", true),
        ("errors/404.avsc", "errors/500.avsc", false),
    ];
    for (old, new, is_noticed) in pairs {
        let sandbox = committed(&[(old, &record("Order", "id:long"))]);
        let run = sandbox.write(new, record("Order", "id:string")).json("check").exits(0);
        assert_eq!(run.has_code(new, "source/unlisted-version"), is_noticed, "{new}");
        // The fix that it offers must work.
        if let Some(fix) = findings(&run.result_for(new)).first().and_then(|finding| finding["fix"].as_str()) {
            sandbox.write("schemactl.toml", listing(fix.split('"').nth(1).unwrap())).run("check").exits(1);
        }
    }
}

#[test]
fn files_that_are_only_counted_are_no_versions() {
    let sandbox = committed(&[("shard-1.avsc", &record("Users", "")), ("Ipv4.avsc", &record("Ipv4", ""))]);
    sandbox.write("shard-2.avsc", record("Orders", "")).write("Ipv6.avsc", record("Ipv6", ""));
    sandbox.run("check --deny-warnings").exits(0);
}

#[test]
fn a_next_version_is_compared_however_it_is_named_or_written() {
    let narrow = up_to(4);
    let plain = json!({"required": ["other"]}).to_string();
    let ways = [
        ("1.1.yaml", &narrow),
        ("1.1.schema.json", &narrow),
        ("1.1-draft.json", &narrow),
        ("1.1+build5.json", &narrow),
        ("1.1.json", &plain),
        ("1.1.json", &record("Click", "")),
    ];
    for (name, text) in ways {
        let sandbox = clicks("", &[("1.0", 8)]);
        let file = format!("s/click/{name}");
        sandbox.write(&file, text).git("add --all");
        for line in ["check", "check --staged"] {
            assert_eq!(sandbox.json(line).exits(1).verdict_of(&file), "breaking", "{name}: {line}");
        }
    }
}

#[test]
fn a_transitive_level_remembers_a_version_whose_file_is_gone() {
    let sandbox = clicks("", &[("1.0", 8)]);
    sandbox.git("tag v1");
    sandbox.remove(&click("1.0")).write(&click("1.1"), up_to(2)).commit();
    sandbox.write(&click("1.2"), up_to(4)).run("check").exits(0);
    for bound in ["", "--tags v*"] {
        sandbox.run(&format!("check --compat backward-transitive {bound}")).exits(1);
    }
    sandbox.run("check --compat backward-transitive --since HEAD").exits(0);
    sandbox.remove(&click("1.2")).write(&click("2.0"), up_to(4)).run("check --compat backward-transitive").exits(0);
}

#[test]
fn a_first_version_without_a_number_is_in_the_line() {
    let files = [("order.avsc", &*record("Order", "id:int")), ("order_v2.avsc", &*record("Order", "id:long"))];
    let sandbox = committed(&files);
    sandbox.run("init").exits(0);
    assert_eq!(sandbox.json("push --registry r.db").exits(0).columns("subject version"), ["Order 1", "Order 2"]);
    assert_eq!(
        sandbox.write("order.avsc", record("Order", "id:double")).json("check").verdict_of("order_v2.avsc"),
        "breaking"
    );
}

#[test]
fn a_pattern_that_cannot_work_is_reported() {
    let sandbox = committed(&[("s/click/1.0.json", &up_to(1))]);
    sandbox.write("schemactl.toml", listing("s/{name}/{verison}")).run("check").cannot_run("needs `{version}`");
    sandbox.write("schemactl.toml", listing("t/{name}/{version}")).run("check").prints("project/unmatched-pattern");
}

#[test]
fn a_line_fails_exactly_when_a_new_step_narrows_within_a_major_version() {
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..25 {
        let mut line: Vec<((u32, u32), u32)> =
            (0..4).map(|_| ((random.u32(1..3), random.u32(8..12)), random.u32(1..4))).collect();
        line.sort();
        line.dedup_by_key(|(number, _)| *number);
        let added = random.usize(..line.len());
        let name = |(major, minor): (u32, u32)| click(&format!("{major}.{minor}"));
        let sandbox = clicks("", &[]);
        for (_, (number, length)) in line.iter().enumerate().filter(|(index, _)| *index != added) {
            sandbox.write(&name(*number), up_to(*length));
        }
        sandbox.commit();
        sandbox.write(&name(line[added].0), up_to(line[added].1)).git("add --all");
        let new_steps = line.windows(2).enumerate().filter(|(index, _)| *index == added || index + 1 == added);
        let breaks = new_steps.map(|(_, step)| step).any(|step| step[0].0.0 == step[1].0.0 && step[0].1 > step[1].1);
        assert_eq!(sandbox.run("check --staged").status, i32::from(breaks), "{line:?} with {added} added");
    }
}

#[test]
fn a_file_that_is_renamed_in_the_next_folder_is_followed() {
    let settings = ("schemactl.toml", &*listing("s/{version}/{name}.avsc"));
    let sandbox = committed(&[settings, ("s/1.0/a.avsc", &record("A", "id:int")), ("s/1.0/b.avsc", &record("B", ""))]);
    sandbox.write("s/1.1/c.avsc", record("C", "id:int")).run("check").exits(0);
    sandbox.write("s/1.1/renamed.avsc", record("A", "id:string")).run("check").exits(1);
    sandbox.commit();
    sandbox.run("check").exits(0);
}

#[test]
fn a_minor_version_in_a_package_may_not_break() {
    let bom = |minor: u32, kind: &str| proto(&format!("bom.v1_{minor}"), &format!("message Bom {{ {kind} id = 1; }}"));
    let sandbox =
        committed(&[("schemactl.toml", &listing("bom-{version}.proto")), ("bom-1.7.proto", &bom(7, "int32"))]);
    sandbox.write("bom-1.8.proto", bom(8, "int64")).run("check --deny-warnings").exits(0);
    sandbox.write("bom-1.8.proto", bom(8, "string")).run("check").exits(1);
}

#[test]
fn a_copy_further_up_may_follow_a_major_version() {
    let sandbox = clicks("", &[("1.0", 8)]);
    sandbox.write("click.json", up_to(8)).commit();
    sandbox.write(&click("2.0"), up_to(4)).write("click.json", up_to(4)).run("check").exits(0);
}

#[test]
fn an_idl_file_imports_from_no_other_version() {
    let user = "namespace s; import idl \"common.avdl\"; record Order { Id id; }";
    let sandbox = committed(&[("idl/1.0/common.avdl", "namespace s; record Id {}"), ("idl/1.0/order.avdl", user)]);
    sandbox.write("idl/1.1/order.avdl", user).run("check").exits(1).prints("avro/unresolved-import");
    sandbox.run("check -I idl/1.0").exits(0);
}
