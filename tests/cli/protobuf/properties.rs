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

/// The field's values in a form that does not depend on its type.
fn plain(value: &Value) -> Vec<String> {
    vec![match value {
        Value::List(items) => return items.iter().flat_map(plain).collect(),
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
    let field = |message: DynamicMessage| plain(&message.get_field_by_number(1).unwrap());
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
    let ahead = sandbox.json("check new --against old --compat full").results();
    let swapped = sandbox.json("check old --against new --compat full").results();
    let (mut compatible, mut breaking) = (0, 0);
    for (index, (result, swapped)) in ahead.iter().zip(&swapped).enumerate() {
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
