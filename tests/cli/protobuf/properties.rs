//! Seeded random pairs, judged by protox's compiler and prost-reflect's decoder.

use super::file;
use crate::sandbox::{Sandbox, findings, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use protox::prost_reflect::prost::Message;
use protox::prost_reflect::{DynamicMessage, Kind, MessageDescriptor, Value};

const PAIRS: u64 = 400;
const TYPES: [&str; 14] = [
    "int32", "int64", "uint32", "uint64", "bool", "Level", "sint32", "sint64", "fixed32", "sfixed32", "float",
    "double", "string", "bytes",
];

fn schema(label: &str, kind: &str) -> String {
    file(&format!("proto3 enum Level {{ NONE = 0; LOW = 1; HIGH = 300; }} message M {{ {label} {kind} a = 1; }}"))
}

fn compile(sandbox: &Sandbox, name: &str) -> MessageDescriptor {
    let mut compiler = protox::Compiler::new([sandbox.path("")]).unwrap();
    compiler.open_file(name).unwrap().descriptor_pool().get_message_by_name("p.M").unwrap()
}

fn random_value(kind: &Kind, random: &mut Rng) -> Value {
    match kind {
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Value::I32(random.i32(..)),
        Kind::Int64 | Kind::Sint64 => Value::I64(random.i64(..)),
        Kind::Uint32 | Kind::Fixed32 => Value::U32(random.u32(..)),
        Kind::Uint64 => Value::U64(random.u64(..)),
        Kind::Bool => Value::Bool(true),
        Kind::Enum(_) => Value::EnumNumber(if random.bool() { 1 } else { 300 }),
        Kind::Float => Value::F32(random.f32()),
        Kind::Double => Value::F64(random.f64()),
        Kind::String => Value::String(random.char('a'..'я').into()),
        _ => Value::Bytes(vec![random.u8(..), random.u8(..)].into()),
    }
}

/// Returns a field's values in a form that does not depend on its type.
fn untyped_values(value: &Value) -> Vec<String> {
    vec![match value {
        Value::List(items) => return items.iter().flat_map(untyped_values).collect(),
        Value::Bool(truth) => u8::from(*truth).to_string(),
        Value::I32(number) | Value::EnumNumber(number) => number.to_string(),
        Value::I64(number) => number.to_string(),
        Value::U32(number) => number.to_string(),
        Value::U64(number) => number.to_string(),
        Value::String(text) => format!("{:?}", text.as_bytes()),
        Value::Bytes(bytes) => format!("{:?}", bytes.to_vec()),
        other => format!("{other:?}"),
    }]
}

fn survives(bytes: &[u8], writer: &MessageDescriptor, reader: &MessageDescriptor) -> bool {
    let field = |message: DynamicMessage| untyped_values(&message.get_field_by_number(1).unwrap());
    let sent = field(DynamicMessage::decode(writer.clone(), bytes).unwrap());
    DynamicMessage::decode(reader.clone(), bytes).is_ok_and(|seen| field(seen) == sent)
}

#[test]
fn verdicts_and_examples_hold_on_random_pairs() {
    let sandbox = Sandbox::new();
    let mut random = Rng::with_seed(3);
    for index in 0..PAIRS {
        // Neighbours in the list are the likeliest to be compatible.
        let first = random.usize(..TYPES.len());
        for (side, kind) in [("old", first), ("new", (first + random.usize(..3)) % TYPES.len())] {
            let label = ["", "optional", "repeated"][random.usize(..3)];
            sandbox.write(&format!("{side}/{index:03}.proto"), schema(label, TYPES[kind]));
        }
    }
    let new_against_old = sandbox.json("check new --against old --compat full").results();
    let swapped = sandbox.json("check old --against new --compat full").results();
    let mut compatible = 0;
    let mut breaking = 0;
    for (index, (result, swapped)) in new_against_old.iter().zip(&swapped).enumerate() {
        let [old, new] = ["old", "new"].map(|side| compile(&sandbox, &format!("{side}/{index:03}.proto")));
        for (direction, opposite, writer, reader) in
            [("backward", "forward", &old, &new), ("forward", "backward", &new, &old)]
        {
            assert_eq!(result["directions"][direction], swapped["directions"][opposite]);
            if result["directions"][direction] == "breaking" {
                breaking += 1;
                let finding = findings(result).iter().find(|finding| finding["direction"] == direction).unwrap();
                assert!(
                    !survives(&BASE64_STANDARD.decode(text(&finding["example"]["base64"])).unwrap(), writer, reader),
                    "{finding:#}"
                );
                continue;
            }
            compatible += 1;
            let field = writer.get_field(1).unwrap();
            for _ in 0..10 {
                let mut value = || random_value(&field.kind(), &mut random);
                let mut message = DynamicMessage::new(writer.clone());
                message.set_field(&field, if field.is_list() { Value::List(vec![value(), value()]) } else { value() });
                assert!(survives(&message.encode_to_vec(), writer, reader), "{result:#}");
            }
        }
    }
    assert!(compatible > 100 && breaking > 100, "the generator is too tame: {compatible}, {breaking}");
}

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// Some of the names, each with a number of its own.
type Numbering = Vec<(&'static str, u32)>;

fn random_numbering(random: &mut Rng) -> Numbering {
    let mut numbers = [1, 2, 3, 4, 5];
    random.shuffle(&mut numbers);
    NAMES.into_iter().zip(numbers).take(random.usize(2..=3)).collect()
}

/// Returns the numbering after one random edit: a swap, a move, a rename, a removal, or a new order of declaration.
fn edited(numbering: &Numbering, random: &mut Rng) -> Numbering {
    let mut edited = numbering.clone();
    match random.usize(..8) {
        0 => (edited[0].1, edited[1].1) = (numbering[1].1, numbering[0].1),
        1 => edited[0].1 = 6,
        2 | 3 => edited[0].0 = "renamed",
        4 | 5 => drop(edited.pop()),
        _ => edited.reverse(),
    }
    edited
}

fn numbered_schema(fields: &Numbering, values: &Numbering) -> String {
    let fields: String = fields.iter().map(|(name, number)| format!("string {name} = {number}; ")).collect();
    let values: String = values.iter().map(|(name, number)| format!("{} = {number}; ", name.to_uppercase())).collect();
    file(&format!("proto3 enum E {{ NONE = 0; {values} }} message M {{ {fields} E state = 9; }}"))
}

/// Returns whether each field and enum value that both versions name arrives under that name.
fn survives_by_name(bytes: &[u8], writer: &MessageDescriptor, reader: &MessageDescriptor) -> bool {
    let sent = DynamicMessage::decode(writer.clone(), bytes).unwrap();
    let seen = DynamicMessage::decode(reader.clone(), bytes).unwrap();
    sent.fields().all(|(field, value)| {
        let Some(same_name) = reader.get_field_by_name(field.name()) else { return true };
        let received = seen.get_field(&same_name);
        let (Kind::Enum(written), Kind::Enum(read)) = (field.kind(), same_name.kind()) else {
            return *received == *value;
        };
        let meant = written.get_value(value.as_enum_number().unwrap()).unwrap();
        read.get_value_by_name(meant.name()).is_none_or(|known| received.as_enum_number() == Some(known.number()))
    })
}

/// Returns one message for each enum value, in which every text field holds its own name.
fn every_message(writer: &MessageDescriptor) -> Vec<Vec<u8>> {
    let mut message = DynamicMessage::new(writer.clone());
    for field in writer.fields().filter(|field| field.kind() == Kind::String) {
        message.set_field(&field, Value::String(field.name().into()));
    }
    let states = writer.parent_pool().get_enum_by_name("p.E").unwrap();
    let with_state = |number| {
        message.set_field_by_name("state", Value::EnumNumber(number));
        message.encode_to_vec()
    };
    states.values().map(|state| state.number()).map(with_state).collect()
}

/// Fields that are matched by number cannot show a renumbering.
#[test]
fn verdicts_and_examples_hold_when_fields_are_matched_by_name() {
    let sandbox = Sandbox::new();
    let mut random = Rng::with_seed(5);
    for index in 0..150 {
        let fields = random_numbering(&mut random);
        let values = random_numbering(&mut random);
        let new = numbered_schema(&edited(&fields, &mut random), &edited(&values, &mut random));
        sandbox.write(&format!("old/{index:03}.proto"), numbered_schema(&fields, &values));
        sandbox.write(&format!("new/{index:03}.proto"), new);
    }
    let mut compatible = 0;
    let mut breaking = 0;
    for (index, result) in sandbox.json("check new --against old --compat full").results().iter().enumerate() {
        let [old, new] = ["old", "new"].map(|side| compile(&sandbox, &format!("{side}/{index:03}.proto")));
        for (direction, writer, reader) in [("backward", &old, &new), ("forward", &new, &old)] {
            let all_survive = every_message(writer).iter().all(|bytes| survives_by_name(bytes, writer, reader));
            assert_eq!(result["directions"][direction] == "compatible", all_survive, "{result:#}");
            if all_survive {
                compatible += 1;
            } else {
                breaking += 1;
            }
            for finding in findings(result).iter().filter(|finding| finding["direction"] == direction) {
                let example = BASE64_STANDARD.decode(text(&finding["example"]["base64"])).unwrap();
                assert!(!survives_by_name(&example, writer, reader), "{finding:#}");
            }
        }
    }
    assert!(compatible > 80 && breaking > 80, "the generator is too tame: {compatible}, {breaking}");
}
