//! Avro messages. Reading follows a plan that is made once for a writer and a reader.

mod from_json;
mod plan;
mod read;
mod readable;
mod sample;

use super::binary;
use super::model::AvroSchema;
use crate::format::codec::{Codec, CodecOptions, Fault, Part};
use crate::model::json::Json;
use anyhow::{Context, Result, ensure};
use from_json::Spelling;
use plan::Plan;
pub use read::FREE_VALUES;
use std::sync::Arc;

struct AvroCodec {
    schema: Arc<AvroSchema>,
    plan: Plan,
    is_native: bool,
}

pub fn codec(schema: Arc<AvroSchema>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
    let schema = match &options.part {
        Part::Named(name) => Arc::new(
            schema.rooted_at(name).with_context(|| format!("the schema has no type with the full name {name}"))?,
        ),
        _ => schema,
    };
    let reader = options.reader.as_ref().map(|reader| reader.downcast::<AvroSchema>());
    ensure!(reader.is_none_or(|reader| reader.is_some()), "it is Avro, and the reader's schema is not");
    let plan = Plan::new(&schema, reader.flatten().unwrap_or(&schema), options.is_native);
    Ok(Box::new(AvroCodec { schema, plan, is_native: options.is_native }))
}

impl Codec for AvroCodec {
    fn decode(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<usize, Fault> {
        read::read(&self.plan, bytes, out)
    }

    fn encode(&self, value: &Json, out: &mut Vec<u8>) -> Result<(), Fault> {
        let spelling = if self.is_native { Spelling::Native } else { Spelling::Either };
        from_json::datum(&self.schema, value, spelling).map(|datum| binary::encode(&datum, out))
    }

    fn sample(&self, random: &mut fastrand::Rng) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        binary::encode(
            &sample::datum(&self.schema, random).ok_or(Fault::new("the schema has no message of a modest size"))?,
            &mut bytes,
        );
        Ok(bytes)
    }
}
