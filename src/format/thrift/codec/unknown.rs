//! Fields that a struct does not declare, kept so that they can be written again.

use super::protocol::{Heading, Protocol, Tag};
use super::read::Reader;
use crate::format::codec::{Cursor, Fault};
use crate::format::thrift::model::ThriftSchema;
use crate::model::json::Json;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const KEY: &str = "@unknown";

pub struct Unknown {
    pub id: i16,
    tag: Tag,
    /// In the message's protocol. A bool is one byte, even where the protocol has it in the heading.
    value: Vec<u8>,
}

impl Unknown {
    pub fn read(heading: &Heading, value: &[u8]) -> Self {
        let value = heading.truth.map_or_else(|| value.to_vec(), |truth| vec![truth.into()]);
        Self { id: heading.id, tag: heading.tag, value }
    }

    pub fn json(&self) -> String {
        format!(
            r#"{{"id":{},"type":"{}","base64":"{}"}}"#,
            self.id,
            self.tag.name(),
            BASE64_STANDARD.encode(&self.value)
        )
    }

    /// From what [`Self::json`] gives, if its bytes are one whole value of its type.
    pub fn parse(schema: &ThriftSchema, protocol: Protocol, json: &Json, depth: usize) -> Result<Self, Fault> {
        let parse = || {
            let id = json.get("id")?.as_integer()?.try_into().ok()?;
            let tag = Tag::named(json.get("type")?.as_str()?)?;
            let value = BASE64_STANDARD.decode(json.get("base64")?.as_str()?).ok()?;
            let cursor = Cursor::new(&value);
            let mut reader = Reader { schema, protocol, is_consumer: false, cursor, out: &mut Vec::new() };
            reader.value(tag, None, depth).ok()?;
            let is_whole = reader.cursor.rest().is_empty();
            is_whole.then_some(Self { id, tag, value })
        };
        parse()
            .ok_or_else(|| Fault::new("it needs an `id`, a `type`, and the `base64` of such a value in this protocol"))
    }

    pub fn write(&self, protocol: Protocol, previous: i16, out: &mut Vec<u8>) {
        let is_in_heading = protocol == Protocol::Compact && self.tag == Tag::Bool;
        let truth = is_in_heading.then(|| self.value == [1]);
        protocol.write_heading(Heading { id: self.id, tag: self.tag, truth }, previous, out);
        if !is_in_heading {
            out.extend(&self.value);
        }
    }
}
