//! One message of a stream, and the stream's tally.

use super::json::without_nulls;
use super::terminal::printable;
use crate::app::message::Handled;
use crate::format::codec::Fault;
use crate::format::framing::SchemaIdentifier;
use crate::model::words::{count, shorten};
use serde_json::{Value, json};

/// `unit` is what the input is counted in.
pub fn fault_line(message: &Handled, fault: &Fault, unit: &str) -> String {
    let stamp = match &message.stamp {
        SchemaIdentifier::Id(id) => Some(format!("id {id}")),
        SchemaIdentifier::Fingerprint(digits) => Some(format!("fingerprint {digits}")),
        SchemaIdentifier::None => None,
    };
    let parts = [
        message.framing.map(|framing| format!("framing {}", framing.name())),
        stamp,
        fault.offset.map(|offset| format!("byte offset {offset}")),
        fault.path().map(|path| format!("field {}", shorten(&path, 200))),
    ];
    let place = Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
        .filter(|place| !place.is_empty())
        .map(|place| format!(" ({place})"));
    printable(&format!(
        "error: {unit} {}{}: {}",
        message.number,
        place.unwrap_or_default(),
        shorten(&fault.message, 500)
    )) + "\n"
}

/// One line of JSON, with the message's `value` or `error`.
pub fn envelope(message: &Handled) -> Vec<u8> {
    let fault = message.outcome.as_ref().err();
    let (id, fingerprint) = match &message.stamp {
        SchemaIdentifier::Id(id) => (Some(id), None),
        SchemaIdentifier::Fingerprint(digits) => (None, Some(digits)),
        SchemaIdentifier::None => (None, None),
    };
    let keys: Value = without_nulls(json!({
        "message": message.number, "framing": message.framing.map(|framing| framing.name()),
        "id": id, "fingerprint": fingerprint,
        "offset": fault.and_then(|fault| fault.offset), "path": fault.and_then(Fault::path),
        "error": fault.map(|fault| &fault.message),
    }));
    let keys = keys.to_string();
    match message.outcome {
        Ok(value) => [&keys.as_bytes()[..keys.len() - 1], b",\"value\":", value, b"}\n"].concat(),
        Err(_) => (keys + "\n").into_bytes(),
    }
}

pub fn warning_line(text: &str, as_json: bool) -> String {
    let line = if as_json { json!({"warning": text}).to_string() } else { format!("warning: {text}") };
    printable(&line) + "\n"
}

pub fn tally(good: u64, bad: u64, as_json: bool) -> String {
    if as_json {
        format!("{}\n", json!({"good": good, "bad": bad}))
    } else {
        format!("{}: {good} good, {bad} bad\n", count((good + bad) as usize, "message"))
    }
}
