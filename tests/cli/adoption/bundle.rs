//! What `bundle` does in every format. The formats' own tests have the rest.

use super::committed;
use crate::sandbox::record;

#[test]
fn a_bundle_validates_alone_and_an_invalid_schema_has_none() {
    let sandbox =
        committed(&[("money.avsc", &record("Money", "cents:long=0")), ("order.avsc", &record("Order", "total:Money"))]);
    let text = sandbox.run("bundle order.avsc").exits(0).stdout;
    assert_eq!(sandbox.json("bundle order.avsc").result()["text"].as_str().map(str::trim_end), Some(text.trim_end()));
    sandbox.remove("money.avsc").write("alone.avsc", text).run("validate alone.avsc").exits(0);
    let invalid = sandbox.remove("alone.avsc").run("bundle order.avsc").exits(1);
    assert!(invalid.stdout.is_empty() && invalid.stderr.contains("Money"));
    sandbox.write("a.thrift", "struct A {}").run("bundle a.thrift").cannot_run("one file cannot hold others");
    sandbox.run("bundle .").cannot_run("name one file");
}
