//! Limits the memory that decoding one message takes. It is held whole, as values and then as JSON, in many times its
//! size.

use super::Value;
use crate::format::codec::Fault;
use crate::format::protobuf::model::Field;
use std::cell::Cell;

const MAX_BYTES: usize = 1 << 30;
/// The costs are generous estimates, in bytes.
const VALUE_COST: usize = 200;
const FIELD_COST: usize = 300;
const MESSAGE_COST: usize = 600;
/// A text is copied several times on its way out, and a control character is escaped to six.
const COPIES: usize = 6;
const ESCAPE_COST: usize = 60;

/// What is spent on one message, with those that are packed within it.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    fn spend(&self, bytes: usize, position: usize) -> Result<(), Fault> {
        self.0.set(self.0.get().saturating_add(bytes));
        if self.0.get() > MAX_BYTES {
            let limit = MAX_BYTES >> 30;
            return Err(Fault::at(position, format!("its values take more than the limit of {limit} GiB of memory")));
        }
        Ok(())
    }

    /// Pays for a field's key, when the field gets its first value in a message.
    pub fn field(&self, field: &Field, position: usize) -> Result<(), Fault> {
        let key = field.json_name.as_ref().unwrap_or(&field.name);
        self.spend(FIELD_COST + text_cost(key.as_bytes()), position)
    }

    /// Pays for one value. `text` is what it is shown as, if that is a string or an enum's name.
    pub fn value(&self, value: &Value, text: Option<&[u8]>, position: usize) -> Result<(), Fault> {
        let size = match (value, text) {
            (_, Some(text)) => text_cost(text),
            (Value::Bytes(bytes), None) => COPIES * bytes.len(),
            (Value::Message(_), None) => MESSAGE_COST,
            _ => 0,
        };
        self.spend(VALUE_COST + size, position)
    }

    /// Pays for an unknown field, which is shown as an object with its bytes both as text and in base64.
    pub fn unknown(&self, bytes: &[u8], position: usize) -> Result<(), Fault> {
        self.spend(MESSAGE_COST + FIELD_COST + COPIES * bytes.len() + text_cost(bytes), position)
    }
}

fn text_cost(text: &[u8]) -> usize {
    COPIES * text.len() + ESCAPE_COST * text.iter().filter(|byte| **byte < b' ').count()
}
