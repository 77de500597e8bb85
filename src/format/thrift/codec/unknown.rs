//! Fields that a struct does not declare, kept so that they can be written again.

use super::protocol::{FieldHeader, Protocol, WireType};
use super::read::{ReadMode, Reader};
use crate::format::codec::{Cursor, Fault};
use crate::format::thrift::model::ThriftSchema;
use crate::model::json::Json;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const KEY: &str = "@unknown";

pub struct Unknown {
    pub id: i16,
    wire_type: WireType,
    /// The value's bytes in the message's protocol. A bool is one byte, even where the protocol has it in the field's
    /// header.
    value: Vec<u8>,
}

impl Unknown {
    pub fn read(header: &FieldHeader, value: &[u8]) -> Self {
        let value = header.bool_value.map_or_else(|| value.to_vec(), |bool_value| vec![bool_value.into()]);
        Self { id: header.id, wire_type: header.wire_type, value }
    }

    pub fn json(&self) -> String {
        format!(
            r#"{{"id":{},"type":"{}","base64":"{}"}}"#,
            self.id,
            self.wire_type.name(),
            BASE64_STANDARD.encode(&self.value)
        )
    }

    /// Parses what [`Self::json`] gives. Its bytes must be one whole value of its type.
    pub fn parse(schema: &ThriftSchema, protocol: Protocol, json: &Json, depth: usize) -> Result<Self, Fault> {
        let parse = || {
            let id = json.get("id")?.as_integer()?.try_into().ok()?;
            let wire_type = WireType::named(json.get("type")?.as_str()?)?;
            let value = BASE64_STANDARD.decode(json.get("base64")?.as_str()?).ok()?;
            let cursor = Cursor::new(&value);
            let mut reader = Reader { schema, protocol, mode: ReadMode::Exact, cursor, out: &mut Vec::new() };
            reader.value(wire_type, None, depth).ok()?;
            let is_whole = reader.cursor.rest().is_empty();
            is_whole.then_some(Self { id, wire_type, value })
        };
        parse()
            .ok_or_else(|| Fault::new("it needs an `id`, a `type`, and the `base64` of such a value in this protocol"))
    }

    pub fn write(&self, protocol: Protocol, previous: i16, out: &mut Vec<u8>) {
        let is_in_header = protocol == Protocol::Compact && self.wire_type == WireType::Bool;
        let bool_value = is_in_header.then(|| self.value == [1]);
        protocol.write_field_header(FieldHeader { id: self.id, wire_type: self.wire_type, bool_value }, previous, out);
        if !is_in_header {
            out.extend(&self.value);
        }
    }
}
