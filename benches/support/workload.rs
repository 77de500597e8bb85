//! The same record in each format: plain fields of several types, a nested type, and references to other files.

use super::write;
use serde_json::{Map, Value, json};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Avro,
    Protobuf,
    Json,
}

pub const FORMATS: [Format; 3] = [Format::Avro, Format::Protobuf, Format::Json];
pub const FIELDS: usize = 40;
const FILES_IN_A_FOLDER: usize = 100;

#[derive(Clone, Default)]
pub struct Record {
    /// Gives it its name.
    pub number: usize,
    pub fields: usize,
    /// The numbers of the records that it holds, in files at their [`Format::path`].
    pub references: Vec<usize>,
    /// The number of one more, optional field.
    pub gained: Option<usize>,
    /// The last plain field has another type.
    pub is_broken: bool,
}

impl Record {
    /// Each plain field's name, and an index into a format's four types.
    fn plain_fields(&self) -> impl Iterator<Item = (String, usize)> {
        let kind = |index: usize| if self.is_broken && index + 1 == self.fields { 0 } else { index % 4 };
        (0..self.fields).map(move |index| (format!("field_{index}"), kind(index)))
    }
}

impl Format {
    pub fn file_name(self, number: usize) -> String {
        format!("r{number}.{}", ["avsc", "proto", "json"][self as usize])
    }

    pub fn path(self, number: usize) -> String {
        format!("part{}/{}", number / FILES_IN_A_FOLDER, self.file_name(number))
    }

    pub fn text(self, record: &Record) -> String {
        match self {
            Self::Avro => format!("{:#}\n", avro(record)),
            Self::Protobuf => protobuf(record),
            Self::Json => format!("{:#}\n", json_schema(record)),
        }
    }

    /// Fills `old` and `new`: every file gains a field, and one in a hundred breaks, starting with the first.
    pub fn write_pairs(self, folder: &Path, files: usize, fields: usize) {
        for number in 0..files {
            let old = Record { number, fields, ..Record::default() };
            let new = Record { gained: Some(0), is_broken: number.is_multiple_of(100), ..old.clone() };
            for (side, record) in [("old", old), ("new", new)] {
                write(&folder.join(side).join(self.file_name(number)), self.text(&record));
            }
        }
    }
}

fn avro(record: &Record) -> Value {
    let types = [json!("string"), json!("long"), json!(["null", "double"]), json!("int")];
    let field = |name: &str, kind: &Value| json!({"name": name, "type": kind});
    let mut fields: Vec<Value> = record.plain_fields().map(|(name, kind)| field(&name, &types[kind])).collect();
    let address = [field("street", &types[0]), field("city", &types[0]), field("floor", &types[3])];
    let nested = json!({"type": "record", "name": format!("Address{}", record.number), "fields": address});
    fields.push(field("address", &nested));
    fields.extend(record.references.iter().map(|other| field(&format!("r{other}"), &json!(format!("R{other}")))));
    let optional = |number| json!({"name": format!("gained_{number}"), "type": ["null", "string"], "default": null});
    fields.extend(record.gained.map(optional));
    json!({"type": "record", "name": format!("R{}", record.number), "namespace": "bench", "fields": fields})
}

fn protobuf(record: &Record) -> String {
    const KEPT_BY_PROTOBUF: std::ops::Range<usize> = 19_000..20_000;
    let types = ["string", "int64", "double", "int32"];
    let plain = record.plain_fields().map(|(name, kind)| format!("{} {name}", types[kind]));
    let held = record.references.iter().map(|other| format!("R{other} r{other}"));
    let fields = plain.chain(["Address address".into()]).chain(held);
    let mut numbered: Vec<_> = fields.zip((1..).filter(|number| !KEPT_BY_PROTOBUF.contains(number))).collect();
    numbered.extend(record.gained.map(|number| (format!("string gained_{number}"), 100_000 + number)));
    let fields: String = numbered.iter().map(|(field, number)| format!("  {field} = {number};\n")).collect();
    let imports = record.references.iter().map(|other| format!("import \"{}\";\n", Format::Protobuf.path(*other)));
    format!(
        "syntax = \"proto3\";\npackage bench;\n{}\nmessage R{} {{\n{fields}\n  message Address {{\n    \
         string street = 1;\n    string city = 2;\n    int32 floor = 3;\n  }}\n}}\n",
        imports.collect::<String>(),
        record.number
    )
}

fn json_schema(record: &Record) -> Value {
    let types = [
        json!({"type": "string", "maxLength": 80}),
        json!({"type": "integer"}),
        json!({"type": ["number", "null"]}),
        json!({"type": "integer", "minimum": 0}),
    ];
    let mut properties: Map<_, _> = record.plain_fields().map(|(name, kind)| (name, types[kind].clone())).collect();
    let address = json!({"street": types[0], "city": types[0], "floor": types[1]});
    let nested = json!({"type": "object", "properties": address, "required": ["city"], "additionalProperties": false});
    properties.insert("address".into(), nested);
    let held = |other: &usize| (format!("r{other}"), json!({"$ref": format!("../{}", Format::Json.path(*other))}));
    properties.extend(record.references.iter().map(held));
    properties.extend(record.gained.map(|number| (format!("gained_{number}"), json!({"type": "string"}))));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema", "title": format!("R{}", record.number),
        "type": "object", "properties": properties, "required": ["field_0", "field_1"], "additionalProperties": false,
    })
}
