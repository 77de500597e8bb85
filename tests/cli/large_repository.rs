//! With many files, what each declares and refers to is cached. No answer may depend on that.

use crate::sandbox::{Sandbox, record};

const FILLERS: usize = 300;
const GIT_CACHE: &str = ".git/schemactl/git-outlines";
const DISK_CACHE: &str = ".git/schemactl/disk-outlines";

/// `invoice` holds `order`, which holds `money`.
fn large() -> Sandbox {
    let sandbox = Sandbox::repository();
    for number in 0..FILLERS {
        sandbox.write(&format!("rest/r{number}.avsc"), record(&format!("R{number}"), "own:float"));
    }
    sandbox.write("money.avsc", record("Money", "cents:long")).write("order.avsc", record("Order", "total:Money"));
    sandbox.write("invoice.avsc", record("Invoice", "order:Order")).commit();
    sandbox.write("money.avsc", record("Money", "cents:string")).git("add --all");
    sandbox
}

const REACHED: [&str; 3] = ["money.avsc breaking", "invoice.avsc breaking", "order.avsc breaking"];

#[test]
fn a_hook_answers_the_same_with_no_cache_a_good_one_and_a_damaged_one() {
    let sandbox = large();
    let check = || assert_eq!(sandbox.json("check --staged").exits(1).verdicts(), REACHED);
    check();
    let cache = std::fs::read(sandbox.path(GIT_CACHE)).unwrap();
    check();
    let mut renamed = cache.clone();
    let name = cache.windows(6).position(|window| window == b"dOrder").unwrap();
    renamed[name + 1] = b'X';
    for damaged in [&renamed[..], &cache[..cache.len() / 2], b""] {
        sandbox.write(GIT_CACHE, damaged);
        check();
    }
    std::fs::remove_dir_all(sandbox.path(".git/schemactl")).unwrap();
    sandbox.write(".git/schemactl", "a file, so nothing can be cached");
    check();
}

#[test]
fn a_hook_knows_a_file_from_the_cache_until_it_changes() {
    let sandbox = large();
    sandbox.run("check --staged").exits(1);
    sandbox.write("rest/r7.avsc", record("R7", "total:Money")).commit();
    sandbox.write("money.avsc", record("Money", "cents:boolean")).git("add --all");
    assert_eq!(sandbox.json("check --staged").exits(1).verdicts()[3], "rest/r7.avsc breaking");

    // Only the cache can still tell that this file is affected.
    let object = sandbox.git("rev-parse HEAD:invoice.avsc");
    sandbox.remove(&format!(".git/objects/{}/{}", &object[..2], &object[2..]));
    sandbox.run("check --staged").cannot_run("cannot read invoice.avsc");
}

#[test]
fn an_edit_on_disk_is_seen_though_its_size_and_date_stay() {
    let sandbox = large();
    // A file is cached only once it is older than any file system's clock tick.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    assert_eq!(sandbox.json("check money.avsc").exits(1).verdicts(), REACHED);
    assert!(sandbox.path(DISK_CACHE).is_file());

    let date = sandbox.path("rest/r7.avsc").metadata().unwrap().modified().unwrap();
    sandbox.write("rest/r7.avsc", record("R7", "own:Money"));
    std::fs::File::options().write(true).open(sandbox.path("rest/r7.avsc")).unwrap().set_modified(date).unwrap();
    let reached = sandbox.json("check money.avsc").exits(1).verdicts();
    assert_eq!(reached.contains(&"rest/r7.avsc breaking".into()), cfg!(unix));
}

#[test]
fn a_small_repository_gets_no_cache() {
    let sandbox = Sandbox::repository();
    sandbox.write("money.avsc", record("Money", "")).write("order.avsc", record("Order", "total:Money")).commit();
    sandbox.write("money.avsc", record("Money", "cents:long")).git("add --all");
    sandbox.run("check --staged").exits(1);
    assert!(!sandbox.path(".git/schemactl").exists());
}

#[test]
fn a_type_that_was_judged_and_freed_still_serves_a_later_file() {
    let sandbox = large();
    sandbox.write("zero.avsc", record("Zero", "first:R0 total:Money")).git("reset --quiet money.avsc");
    sandbox.git("add zero.avsc");
    sandbox.git("commit --quiet --message change");
    let mut verdicts = sandbox.json("check").exits(1).verdicts();
    assert_eq!(verdicts.len(), FILLERS + 4);
    verdicts.retain(|verdict| !verdict.ends_with("compatible"));
    assert_eq!(verdicts, ["invoice.avsc breaking", "money.avsc breaking", "order.avsc breaking", "zero.avsc breaking"]);
}
