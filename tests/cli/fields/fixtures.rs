use super::list;
use crate::rules::Fixture;

pub fn all() -> Vec<Fixture> {
    let fixture = |code, old: Option<&str>, fires, near_miss| Fixture {
        code,
        old: old.map(list),
        fires: list(fires),
        near_miss: list(near_miss),
        flags: "",
    };
    let validity = VALIDITY.map(|(code, fires, near_miss)| fixture(code, None, fires, near_miss));
    let evolution = EVOLUTION.map(|(code, old, fires, near_miss)| fixture(code, Some(old), fires, near_miss));
    validity.into_iter().chain(evolution).collect()
}

#[rustfmt::skip]
const VALIDITY: [(&str, &str, &str); 20] = [
    ("fields/syntax", "a int 'min': 1,", "a int 'min': 1 /* a comment */"),
    ("fields/malformed", "a object 'fields': [{'name': 'b'}]", "a object 'fields': [{'name': 'b', 'type': 'int'}]"),
    ("fields/malformed", "a object 'fields': {}", "a object 'fields': []"),
    ("fields/unknown-type", "a strng", "a STRING"),
    ("fields/unknown-type", "a array 'items': 'varchar(4)'", "a array 'items': ['null', 'varchar']"),
    ("fields/duplicate-field", "a int; a long", "a int; A long"),
    ("fields/invalid-constraint", "a string 'maxLength': '4'", "a string 'max_length': 4"),
    ("fields/invalid-constraint", "a string 'pattern': '(a'", "a string 'regex': '(a)'"),
    ("fields/invalid-constraint", "a int 'min': 2, 'max': 1", "a int 'min': 2, 'max': 2"),
    ("fields/invalid-constraint", "a int 'enum': [1, '2']", "a int 'enum': [1, 2]"),
    ("fields/invalid-constraint", "a int 'required': 'no'", "a int 'required': false"),
    ("fields/invalid-constraint", "a decimal 'precision': 2, 'scale': 3", "a decimal 'precision': 3, 'scale': 3"),
    ("fields/invalid-default", "a int 'default': null", "a int 'default': null, 'nullable': true, 'enum': [1]"),
    ("fields/invalid-default", "a decimal 'scale': 2, 'default': 0.071", "a decimal 'scale': 2, 'default': 0.07"),
    ("fields/ignored-key", "a int 'maxLength': 4", "a string 'maxLength': 4"),
    ("fields/ignored-key", "a int 'unique': true", "a int 'x-unique': true"),
    ("fields/ignored-key", "a long 'max': 9223372036854775808", "a long 'max': 9223372036854775807"),
    ("fields/ignored-key", "a int 'required': true, 'default': 1", "a int 'required': false, 'default': 1"),
    ("fields/ignored-key", "a int 'min': 1, 'minimum': 2", "a int 'min': 1, 'maximum': 2"),
    ("fields/ignored-key", "a int 'min': 1, 'min': 2", "a int 'min': 1, 'max': 2"),
];

#[rustfmt::skip]
const EVOLUTION: [(&str, &str, &str, &str); 7] = [
    ("fields/field-required", "a int", "a int; b int", "a int; b int 'default': 0"),
    ("fields/type-narrowed", "a int", "a string", "a long"),
    ("fields/value-not-allowed", "a int 'enum': [1, 2]", "a int 'enum': [1]", "a int 'enum': [2, 1]"),
    ("fields/bound-tightened", "a long", "a int", "a bigint"),
    ("fields/constraint-tightened", "a string", "a date", "a text"),
    ("fields/undecided", "a string 'length': 4", "a string 'length': 2", "a string 'length': 4, 'x-length': 2"),
    ("fields/format-tightened", "a double", "a float", "a number"),
];
