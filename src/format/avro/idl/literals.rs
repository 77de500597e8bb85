//! Reads IDL's numbers, strings and doc comments. They are spelt as in Java, not as in JSON.

use crate::model::json::Value;

/// Reads a whole number in decimal, hexadecimal or octal.
pub fn integer(text: &str) -> Option<i64> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |unsigned| (-1, unsigned));
    let (digits, radix) = match hexadecimal_digits(unsigned) {
        Some(digits) => (digits, 16),
        None if unsigned.starts_with('0') => (unsigned, 8),
        None => (unsigned, 10),
    };
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    (sign * i128::from_str_radix(digits, radix).ok()?).try_into().ok()
}

/// Reads any number. One that JSON lacks becomes a string, as in the schemas that Java writes.
pub fn number(text: &str) -> Option<Value> {
    if let Some(whole) = integer(text.strip_suffix(['l', 'L']).unwrap_or(text)) {
        return Some(Value::Number(whole.to_string().into()));
    }
    let unsigned = text.trim_start_matches(['-', '+']);
    let size = unsigned_float(unsigned)?;
    let float = if text.starts_with('-') { -size } else { size };
    Some(match float {
        f64::INFINITY => Value::String("Infinity".into()),
        f64::NEG_INFINITY => Value::String("-Infinity".into()),
        _ if float.is_nan() => Value::String("NaN".into()),
        _ => Value::Number(format!("{float:?}").into()),
    })
}

fn hexadecimal_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

fn unsigned_float(text: &str) -> Option<f64> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    let Some(hexadecimal) = hexadecimal_digits(text) else { return text.parse().ok() };
    let (digits, exponent) = hexadecimal.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64;
    Some(mantissa as f64 * exponent.exp2())
}

/// Reads a string with its quotes. Returns `None` if it has an unknown escape.
pub fn string(quoted: &str) -> Option<String> {
    // A `\u` escape is half of a character if it is a surrogate.
    let mut units: Vec<u16> = Vec::new();
    let mut rest = &quoted[1..quoted.len() - 1];
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (unit, length) = escape(escaped)?;
        units.extend(plain.encode_utf16().chain([unit]));
        rest = &escaped[length..];
    }
    units.extend(rest.encode_utf16());
    Some(String::from_utf16_lossy(&units))
}

/// Returns the UTF-16 unit that the text after a backslash stands for, and the length of the escape.
fn escape(text: &str) -> Option<(u16, usize)> {
    let byte = match text.bytes().next()? {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'b' => 0x08,
        b'f' => 0x0c,
        own @ (b'\\' | b'\'' | b'"') => own,
        b'u' => {
            let digits = text.get(1..5).filter(|digits| !digits.starts_with('+'))?;
            return Some((u16::from_str_radix(digits, 16).ok()?, 5));
        }
        first @ b'0'..=b'7' => {
            let longest = if first <= b'3' { 3 } else { 2 };
            let length = text.bytes().take(longest).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
            return Some((u16::from_str_radix(&text[..length], 8).ok()?, length));
        }
        _ => return None,
    };
    Some((byte.into(), 1))
}

/// Returns the text of a doc comment, without the stars or the indent that all its lines share. Lines end in a line
/// feed whatever the file uses, so that a checkout on Windows has the same hashes.
pub fn doc(comment: &str) -> String {
    const BLANKS: [char; 2] = [' ', '\t'];
    let text = comment[3..comment.len() - 2].trim_matches(|letter| letter <= ' ');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.split('\n').collect();
    for stars in ["**", "*"] {
        let after_stars = lines.iter().map(|line| line.trim_start_matches(BLANKS).strip_prefix(stars));
        let stripped = after_stars.map(|rest| rest.map(|rest| rest.strip_prefix(BLANKS).unwrap_or(rest)));
        if let Some(stripped) = stripped.collect::<Option<Vec<_>>>() {
            return stripped.join("\n");
        }
    }
    let Some(second) = lines.get(1) else { return text };
    let shared = |line: &&str| {
        line.bytes().zip(second.bytes()).take_while(|(own, other)| own == other && matches!(own, b' ' | b'\t')).count()
    };
    let indent = lines[1..].iter().map(shared).min().unwrap_or(0);
    let later = lines[1..].iter().map(|line| &line[indent..]);
    std::iter::once(lines[0]).chain(later).collect::<Vec<_>>().join("\n")
}
