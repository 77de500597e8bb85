//! Writes the JSON text of a decoded message.

use super::Fault;

/// Appends text as a JSON string.
pub fn text(text: &str, out: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(out, text);
}

/// Appends a float as a JSON number, or as one of [`super::SPECIAL_FLOATS`].
pub fn float<F: Into<f64> + serde::Serialize + Copy>(number: F, out: &mut Vec<u8>) {
    match number.into() {
        wide if wide.is_finite() => drop(serde_json::to_writer(out, &number)),
        wide if wide.is_nan() => text("NaN", out),
        wide => text(if wide > 0.0 { "Infinity" } else { "-Infinity" }, out),
    }
}

/// Formats a UUID in lower case, with hyphens.
pub fn uuid_text(bytes: &[u8; 16]) -> String {
    uuid::Uuid::from_bytes_ref(bytes).to_string()
}

/// Fails if the JSON is far larger than the `position` bytes read so far. Long names and defaults must not multiply a
/// few bytes into a great deal of JSON.
pub fn limit_json_size(json: &[u8], position: usize) -> Result<(), Fault> {
    const BASE_BYTES: usize = 8 << 20;
    const PER_BYTE: usize = 64;
    if json.len() > BASE_BYTES + PER_BYTE * position {
        return Err(Fault::at(position, "it makes far more JSON than its bytes can hold"));
    }
    Ok(())
}
