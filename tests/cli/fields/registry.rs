use super::envelope;
use crate::sandbox::Sandbox;
use crate::serve::client::Served;

const HOME: &str = "'id': 7, 'version': 3, 'cluster': 'east', 'tenant': 'sales', 'topic': 'orders', 'name': 'order'";
const SCOPE: &str = "--cluster east --tenant sales";

#[test]
fn push_and_lookup_follow_the_envelope() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", envelope(HOME, "a int"));
    let topics = || sandbox.json(&format!("topic list {SCOPE}")).results();
    sandbox.run("push a.json --dry-run").exits(0).prints("would be in cluster east and tenant sales");
    assert!(sandbox.run("push a.json --draft").exits(0).stderr.contains("the topic orders is not bound"));
    assert!(topics().is_empty());
    let pushed = sandbox.json("push a.json").exits(0).result();
    assert_eq!(["subject", "cluster", "tenant", "topic"].map(|key| &pushed[key]), ["order", "east", "sales", "orders"]);
    assert_eq!([&topics()[0]["topic"], &topics()[0]["subject"]], ["orders", "order"]);
    assert!(sandbox.json("list").results().is_empty());
    assert_eq!(sandbox.json("lookup a.json").exits(0).result()["subject"], "order");
    sandbox.run(&format!("pull order --to pulled {SCOPE}")).exits(0);
    assert_eq!(sandbox.json("push pulled").exits(0).result()["action"], "unchanged");

    sandbox.write("a.json", envelope(&HOME.replace("orders", "other"), "a int; b int"));
    sandbox.run("push a.json").exits(1).prints("fields/field-required");
    sandbox.run("lookup a.json").exits(1).prints("field added");
    assert_eq!(topics().len(), 1);
}

#[test]
fn typed_flags_win() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", envelope(HOME, "a int"));
    sandbox.run("push a.json --tenant mine --subject own").exits(0);
    sandbox.run("topic list --cluster east --tenant mine").prints("own");
    sandbox.run("lookup a.json").exits(1);
    sandbox.run("lookup a.json --tenant mine").exits(0);
    sandbox.run("push a.json --topic typed").exits(0).prints("typed-value");
    assert!(sandbox.json(&format!("topic list {SCOPE}")).results().is_empty());
}

#[test]
fn one_push_serves_several_tenants_or_none() {
    let sandbox = Sandbox::new();
    let other = HOME.replace("sales", "audit");
    sandbox.write("s/a.json", envelope(HOME, "a int")).write("s/b.json", envelope(&other, "a string"));
    sandbox.run("push s").exits(0).prints("2 created");
    sandbox.run("get order --cluster east --tenant audit").exits(0).prints("string");
    sandbox.write("s/a.json", envelope(HOME, "a long")).write("s/b.json", envelope(&other, "a int"));
    sandbox.run("push s").exits(1).prints("nothing was written");
    assert_eq!(sandbox.json(&format!("list order {SCOPE}")).results().len(), 1);
}

#[test]
fn a_server_without_tenants_or_bindings_is_told_of() {
    let sandbox = Sandbox::new();
    let served = Served::start(&mut sandbox.command("serve --listen 0 --registry store.db"));
    sandbox.write("a.json", envelope(HOME, "a int"));
    let push = format!("push a.json --registry {}", served.url);
    sandbox.run(&push).cannot_run("a.json is for cluster east and tenant sales");
    let push = format!("{push} --cluster default --tenant default");
    assert!(sandbox.run(&push).exits(0).prints("1 created").stderr.contains("cannot bind topics; `--topic orders`"));
    assert_eq!(sandbox.run(&format!("{push} --subject orders-value")).exits(0).stderr, "");
}

#[test]
fn check_and_diff_find_each_files_own_subject_and_rules() {
    let sandbox = Sandbox::new();
    let other = HOME.replace("sales", "audit");
    sandbox.write("s/a.json", envelope(HOME, "a int")).write("s/b.json", envelope(&other, "a string"));
    sandbox.run("push s").exits(0);
    sandbox.write("s/a.json", envelope(HOME, "a long")).write("s/b.json", envelope(&other, "a int"));
    let check = |line: &str| sandbox.json(&format!("check {line}")).verdicts();
    assert_eq!(check("s --against registry"), ["s/a.json compatible", "s/b.json breaking"]);
    assert_eq!(check("s/b.json --subject order"), ["s/b.json breaking"]);
    assert_eq!(check("s/b.json --against registry:order@1"), ["s/b.json breaking"]);
    assert_eq!(check("s/b.json --against registry --tenant third"), ["s/b.json new"]);
    sandbox.run(&format!("rule set compatibility full --subject order {SCOPE}")).exits(0);
    assert_eq!(check("s/a.json --against registry"), ["s/a.json breaking"]);
    sandbox.run("diff registry s/a.json").exits(0).prints("is now of type `long`");
    sandbox.run("diff s/a.json registry").exits(0).prints("is now of type `int`");
}
