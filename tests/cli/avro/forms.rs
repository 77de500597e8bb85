//! Users store these hashes. A change to any expected value here breaks them.

use super::quotes;
use crate::sandbox::{Sandbox, record, text};
use sha2::{Digest, Sha256};

const ORDER: &str = "// An order.
{'type': 'record', 'name': 'Order', 'namespace': 'shop', 'doc': 'Caf\\u00e9', 'aliases': ['Sale', '.Old'], 'fields': [
  {'name': 'total', 'type': {'scale': 2, 'type': 'bytes', 'precision': 9, 'logicalType': 'decimal'}},
  {'name': 'state', 'type': {'type': 'enum', 'name': 'State', 'symbols': ['NEW', 'DONE'], 'default': 'NEW'}, 'order': 'IGNORE'},
  {'name': 'rate', 'type': {'type': 'double'}, 'default': 1.50, 'x': {'b': 1, 'a': 1e2}, 'aliases': ['r2', 'r1']},
  {'name': 'earlier', 'type': {'type': 'array', 'items': 'State'}, 'order': 'ascending'}]}";

const TOTAL: &str = "{'name':'total','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}}";
const STATE: &str = "{'name':'shop.State','type':'enum','symbols':['NEW','DONE'],'default':'NEW'}";
const RATE: &str = "{'name':'rate','type':'double','default':1.5,'aliases':['r1','r2'],'x':{'a':100,'b':1}}";

/// Returns the pinned text of `ORDER` in the named form.
fn expected_form(form: &str) -> String {
    let order = |fields: [&str; 4]| {
        format!(
            "{{'name':'shop.Order','type':'record','fields':[{}],'aliases':['.Old','shop.Sale'],'doc':'Café'}}",
            fields.join(",")
        )
    };
    let state = |kind| format!("{{'name':'state','type':{kind},'order':'ignore'}}");
    let earlier = |kind| format!("{{'name':'earlier','type':{{'type':'array','items':{kind}}}}}");
    quotes(&match form {
        "normalized" => order([TOTAL, &state(STATE), RATE, &earlier("'shop.State'")]),
        "canonical" => order([&earlier(STATE), RATE, &state("'shop.State'"), TOTAL]),
        _ => "{'name':'shop.Order','type':'record','fields':[{'name':'total','type':'bytes'},\
              {'name':'state','type':{'name':'shop.State','type':'enum','symbols':['NEW','DONE']}},\
              {'name':'rate','type':'double'},{'name':'earlier','type':{'type':'array','items':'shop.State'}}]}"
            .to_owned(),
    })
}

fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

#[test]
fn forms_are_pinned_and_stable() {
    let sandbox = Sandbox::new();
    for form in ["normalized", "canonical", "parsing"] {
        let command = format!("canonicalize - --form {form}");
        let run = sandbox.pipe(&quotes(ORDER), &command).exits(0);
        assert_eq!(run.stdout, expected_form(form) + "\n");
        assert_eq!(run.stderr.contains("sorting changed the layout"), form == "canonical");
        let again = sandbox.pipe(&run.stdout, &command).exits(0);
        assert_eq!((again.stdout, again.stderr), (run.stdout, String::new()));
    }
}

#[test]
fn hashes_are_pinned() {
    let result = Sandbox::new().write("order.avsc", quotes(ORDER)).json("hash order.avsc").exits(0).result();
    assert_eq!(result["content"], sha256(&quotes(ORDER)));
    assert_eq!(result["normalized"], sha256(&expected_form("normalized")));
    assert_eq!(result["canonical"], sha256(&expected_form("canonical")));
    assert_eq!(result["avro"]["sha256"], sha256(&expected_form("parsing")));
    // From Java's SchemaNormalization.
    assert_eq!(result["avro"]["rabin"], "e6ede54896a4c18f");
    assert_eq!(result["avro"]["md5"], "824e2b8e64b4e0cbfe4acc38bfd5b8c6");
}

#[test]
fn hashes_cover_references_even_in_a_cycle() {
    let sandbox = Sandbox::new();
    let (a, b) = (record("A", "b:B"), record("B", "a:A"));
    sandbox.write("a.avsc", &a).write("b.avsc", &b);
    let listing = |a: &str, b: &str| sha256(&format!("{} \"B\"=1\n{} \"A\"=0\n", sha256(a), sha256(b)));
    let form = |name, field, kind| {
        quotes(&format!("{{'name':'{name}','type':'record','fields':[{{'name':'{field}','type':'{kind}'}}]}}"))
    };
    let before = sandbox.json("hash a.avsc").result();
    assert_eq!(before["content"], listing(&a, &b));
    assert_eq!(before["normalized"], listing(&form("A", "b", "B"), &form("B", "a", "A")));

    let after = sandbox.write("b.avsc", format!("{b}\n")).json("hash a.avsc").result();
    assert!(after["content"] != before["content"] && after["normalized"] == before["normalized"]);
    let parsing = sandbox.run("canonicalize a.avsc --form parsing").stdout;
    assert_eq!(parsing.trim(), form("A", "b", "?").replace("\"?\"", &form("B", "a", "A")));
    assert_eq!(text(&after["avro"]["sha256"]), sha256(parsing.trim()));
}

#[test]
fn a_type_without_a_namespace_keeps_that_in_its_form() {
    let schema = quotes(
        "{'type': 'record', 'name': 'a.R', 'fields': [{'name': 'f', 'type': {'type': 'fixed', 'name': 'F', 'namespace': '', 'size': 1}}, {'name': 'g', 'type': 'F'}]}",
    );
    let form = Sandbox::new().pipe(&schema, "canonicalize -").exits(0).stdout;
    assert!(form.contains(&quotes("{'name':'F','namespace':'','type':'fixed'")), "{form}");
    assert_eq!(Sandbox::new().pipe(&form, "canonicalize -").stdout, form);
}

#[test]
fn an_invalid_schema_has_no_form_and_no_hash() {
    let sandbox = Sandbox::new();
    sandbox.write("a.avsc", record("A", "b:Nope"));
    let run = sandbox.run("canonicalize a.avsc").exits(1);
    assert!(run.stdout.is_empty() && run.stderr.contains("avro/unresolved-name"));
    assert_eq!(sandbox.json("hash a.avsc").exits(1).verdicts(), ["a.avsc invalid"]);
}
