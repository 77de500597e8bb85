//! Which new file is an old one that has moved.

use crate::sandbox::{Sandbox, record};
use serde_json::{Value, json};

/// An object schema from properties written as `name:type`.
fn object(properties: &str) -> Value {
    let typed = properties.split(' ').filter_map(|property| property.split_once(':'));
    let properties: serde_json::Map<_, _> = typed.map(|(name, kind)| (name.into(), json!({"type": kind}))).collect();
    json!({"type": "object", "properties": properties})
}

fn titled(title: &str, properties: &str) -> String {
    let mut schema = object(properties);
    schema["title"] = title.into();
    schema.to_string()
}

/// Where `check` says that the new file came from.
fn origin((old_path, old): (&str, &str), (new_path, new): (&str, &str)) -> Option<String> {
    let sandbox = Sandbox::repository();
    sandbox.write(old_path, old).commit();
    let result = sandbox.remove(old_path).write(new_path, new).json("check").result();
    assert_eq!(result["file"], new_path);
    result["moved_from"].as_str().map(str::to_owned)
}

#[test]
fn a_files_name_alone_is_no_identity() {
    let service = |name: &str, field: &str| {
        format!(
            "syntax = 'proto3'; package {name}; message Ask {{ string id = 1; }} \
             message Reply {{ int32 {field} = 1; }} service {name}s {{ rpc Get{field}(Ask) returns (Reply); }}"
        )
    };
    let cases = [
        ("v1.json", titled("Fax", "id:string pages:integer"), titled("User", "id:string plan:string")),
        ("v1.json", object("id:string pages:integer").to_string(), object("id:string plan:string").to_string()),
        (
            "v1.json",
            object("id:string at:string n:integer").to_string(),
            object("id:string at:string x:null").to_string(),
        ),
        ("created.json", object("pages:integer").to_string(), object("plan:string").to_string()),
        ("v1/service.proto", service("fax", "pages"), service("user", "plan")),
        ("types.thrift", "struct Fax { 1: i32 pages }".into(), "struct User { 1: string plan }".into()),
    ];
    for (name, old, new) in cases {
        assert_eq!(origin((&format!("fax/{name}"), &old), (&format!("user/{name}"), &new)), None, "{new}");
    }
}

#[test]
fn a_small_file_is_followed_through_a_rename_and_an_edit() {
    let old = object("id:integer name:string").to_string();
    let yaml = "type: object\nproperties:\n  id:\n    type: string\n  name:\n    type: string\n";
    let cases = [
        ("customer.json", object("id:string name:string age:integer").to_string()),
        ("user_joined.json", object("id:integer login:string").to_string()),
        ("user.yaml", yaml.into()),
        ("people/customer.yml", yaml.into()),
        ("user.yaml", "type: object\nproperties:\n  other:\n    type: string\n".into()),
    ];
    for (path, new) in cases {
        assert_eq!(origin(("user.json", &old), (path, &new)).as_deref(), Some("user.json"), "{path}: {new}");
    }
    let scalar =
        origin(("sku.json", r#"{"type": "string", "maxLength": 9}"#), ("item_sku.yaml", "type: string\nmaxLength: 5"));
    assert_eq!(scalar.as_deref(), Some("sku.json"));
    let record = origin(("order.avsc", &record("Order", "id:long")), ("sale.avsc", &record("Sale", "id:string")));
    assert_eq!(record.as_deref(), Some("order.avsc"));
}

#[test]
fn a_file_that_is_rewritten_goes_with_its_folder() {
    let sandbox = Sandbox::repository();
    sandbox.write("a/v1.json", object("x:string").to_string()).write("a/v2.json", object("y:string").to_string());
    sandbox.commit();
    sandbox.git("mv a b");
    let results = sandbox.write("b/v2.json", object("z:integer").to_string()).json("check").exits(1);
    assert_eq!(results.verdicts(), ["b/v1.json compatible", "b/v2.json breaking"]);
}

#[test]
fn many_files_are_paired_by_what_they_hold_and_not_by_their_order() {
    const FILES: usize = 700;
    let own_names = |number: usize, kind: &str| object(&format!("a{number}:{kind} b{number}:string")).to_string();
    let same_names = |number: usize, kind: &str| titled(&format!("Event{number}"), &format!("id:{kind} at:string"));
    let same_text = |_: usize, kind: &str| object(&format!("id:{kind} at:string")).to_string();
    type Layout<'a> = &'a dyn Fn(usize, &str) -> String;
    let layouts: [Layout; 3] = [&own_names, &same_names, &same_text];
    for schema in layouts {
        let sandbox = Sandbox::new();
        let mut names: Vec<usize> = (0..FILES).collect();
        fastrand::Rng::with_seed(7).shuffle(&mut names);
        for (number, name) in names.iter().enumerate() {
            let kind = if number == 250 { "boolean" } else { "integer" };
            sandbox.write(&format!("old/e{number}/schema.json"), schema(number, "integer"));
            sandbox.write(&format!("new/t{name}/schema.json"), schema(number, kind) + "\n");
        }
        let verdicts = sandbox.json("check new --against old").exits(1).verdicts();
        let others: Vec<_> = verdicts.iter().filter(|verdict| !verdict.ends_with(" compatible")).collect();
        assert_eq!(others, [&format!("new/t{}/schema.json breaking", names[250])]);
        assert_eq!(verdicts.len(), FILES);
    }
}
