//! A JSON tree that keeps positions, key order and the exact text of numbers.

use super::Span;
use super::words::shorten;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Json {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Box<str>),
    String(Box<str>),
    Array(Vec<Json>),
    /// Keys are unique.
    Object(Vec<Member>),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: Box<str>,
    pub key_span: Span,
    pub value: Json,
}

impl Member {
    pub fn span(&self) -> Span {
        self.key_span.to(self.value.span)
    }
}

impl From<Value> for Json {
    fn from(value: Value) -> Self {
        Self { span: Span::default(), value }
    }
}

impl Json {
    pub fn string(text: impl Into<Box<str>>) -> Self {
        Value::String(text.into()).into()
    }

    pub fn number(number: impl ToString) -> Self {
        Value::Number(number.to_string().into()).into()
    }

    pub fn array(items: impl IntoIterator<Item = Json>) -> Self {
        Value::Array(items.into_iter().collect()).into()
    }

    pub fn object<K: Into<Box<str>>>(members: impl IntoIterator<Item = (K, Json)>) -> Self {
        let member = |(key, value): (K, Json)| Member { key: key.into(), key_span: Span::default(), value };
        Value::Object(members.into_iter().map(member).collect()).into()
    }

    /// Returns an object's members, and none for any other value.
    pub fn members(&self) -> &[Member] {
        match &self.value {
            Value::Object(members) => members,
            _ => &[],
        }
    }

    pub fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().find(|member| &*member.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.member(key).map(|member| &member.value)
    }

    /// Returns an array's item or an object's value, by position.
    pub fn child(&self, position: usize) -> Option<&Json> {
        self.as_array()
            .map_or_else(|| self.members().get(position).map(|member| &member.value), |items| items.get(position))
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_array(&self) -> Option<&[Json]> {
        match &self.value {
            Value::Array(items) => Some(items),
            _ => None,
        }
    }

    /// Returns a number that is written without fraction or exponent.
    pub fn as_integer(&self) -> Option<i64> {
        match &self.value {
            Value::Number(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// Returns the one spelling of this value: no spaces, keys sorted, numbers as [`normal_number`] gives them.
    pub fn normal(&self) -> String {
        self.written(Style::Normal, usize::MAX)
    }

    /// Returns the value as it was written, without spaces.
    pub fn compact(&self) -> String {
        self.written(Style::Compact, usize::MAX)
    }

    /// Returns the value for use in a message, cut if it is long.
    pub fn brief(&self) -> String {
        const MAX_CHARS: usize = 60;
        shorten(&self.written(Style::Spaced, 4 * (MAX_CHARS + 1)), MAX_CHARS)
    }

    /// Writes the value. Only the first `enough` bytes are sure to be right, which spares writing all of a large one.
    fn written(&self, style: Style, enough: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, style, enough);
        out
    }

    fn write(&self, out: &mut String, style: Style, enough: usize) {
        if out.len() >= enough {
            return;
        }
        let (comma, colon) = if style == Style::Spaced { (", ", ": ") } else { (",", ":") };
        match &self.value {
            Value::Null => out.push_str("null"),
            Value::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Value::Number(text) if style == Style::Normal => out.push_str(&normal_number(text)),
            Value::Number(text) => out.push_str(text),
            Value::String(text) => push_quoted(out, &text[..text.ceil_char_boundary(enough)]),
            Value::Array(items) => {
                out.push('[');
                for (index, item) in items.iter().take(enough).enumerate() {
                    out.push_str(if index == 0 { "" } else { comma });
                    item.write(out, style, enough);
                }
                out.push(']');
            }
            Value::Object(members) => {
                let mut members: Vec<&Member> = members.iter().take(enough).collect();
                if style == Style::Normal {
                    members.sort_by_key(|member| &member.key);
                }
                out.push('{');
                for (index, member) in members.iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { comma });
                    push_quoted(out, &member.key[..member.key.ceil_char_boundary(enough)]);
                    out.push_str(colon);
                    member.value.write(out, style, enough);
                }
                out.push('}');
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Spaced,
    Compact,
    Normal,
}

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written(Style::Spaced, usize::MAX))
    }
}

/// Equality of values: key order and the spelling of numbers do not count.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(left), Value::Bool(right)) => left == right,
            (Value::String(left), Value::String(right)) => left == right,
            (Value::Number(left), Value::Number(right)) => left == right || normal_number(left) == normal_number(right),
            (Value::Array(left), Value::Array(right)) => left == right,
            (Value::Object(left), Value::Object(right)) => {
                fn sorted(members: &[Member]) -> Vec<(&str, &Json)> {
                    let mut pairs: Vec<_> = members.iter().map(|member| (&*member.key, &member.value)).collect();
                    pairs.sort_by_key(|(key, _)| *key);
                    pairs
                }
                let in_order = || left.iter().zip(right);
                match left.len() == right.len() {
                    true if in_order().all(|(left, right)| left.key == right.key) => {
                        in_order().all(|(left, right)| left.value == right.value)
                    }
                    is_as_long => is_as_long && sorted(left) == sorted(right),
                }
            }
            _ => false,
        }
    }
}

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn push_quoted(out: &mut String, text: &str) {
    if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        out.push_str(&quote(text));
    } else {
        out.extend(["\"", text, "\""]);
    }
}

/// The exact value in plain decimal without spare zeros, or as `DIGITSeN` where that would add over 40 zeros.
///
/// Hashes rest on this spelling, so it must not follow a library's taste.
pub fn normal_number(text: &str) -> String {
    const MAX_ZEROS: i64 = 40;
    if text.len() <= MAX_ZEROS as usize && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.to_owned();
    }
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let significant = all.trim_start_matches('0');
    let digits = significant.trim_end_matches('0');
    if digits.is_empty() {
        return "0".to_owned();
    }
    let Ok(exponent) = exponent.parse::<i32>() else { return text.to_owned() };
    let exponent = i64::from(exponent) - fraction.len() as i64 + (significant.len() - digits.len()) as i64;
    let point = digits.len() as i64 + exponent;
    if exponent > MAX_ZEROS || point < -MAX_ZEROS {
        format!("{sign}{digits}e{exponent}")
    } else if exponent >= 0 {
        format!("{sign}{digits}{}", "0".repeat(exponent as usize))
    } else if point > 0 {
        format!("{sign}{}.{}", &digits[..point as usize], &digits[point as usize..])
    } else {
        format!("{sign}0.{}{digits}", "0".repeat(-point as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::normal_number;

    #[test]
    fn numbers_have_one_exact_spelling() {
        for (text, normal) in [
            ("1.0", "1"),
            ("-0.0", "0"),
            ("0e99999999999", "0"),
            ("1E+2", "100"),
            ("12.50", "12.5"),
            ("-25e-3", "-0.025"),
            ("18446744073709551617", "18446744073709551617"),
            ("1.5e400", "15e399"),
            ("1e-999999999", "1e-999999999"),
        ] {
            assert_eq!(normal_number(text), normal);
            assert_eq!(normal_number(normal), normal);
        }
    }
}
