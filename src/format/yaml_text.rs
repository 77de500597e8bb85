//! Parses YAML text into the same tree as JSON, by YAML 1.2's core schema.

use super::json_text::{self, JsonText, keep_last};
use crate::model::json::{Json, Member, Value};
use crate::model::{HashMap, HashSet, MAX_DEPTH, Span};
use anyhow::{Result, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

/// Limits what aliases expand to, since aliases that hold aliases multiply.
const MAX_COPIED_VALUES: usize = 1_000_000;
/// A text of this length counts as one more value.
const BYTES_PER_VALUE: usize = 64;

pub fn parse(text: &str) -> Result<JsonText> {
    // The parser counts characters.
    let offsets: Vec<u32> =
        if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(offset, _)| offset as u32).collect() };
    let offset = |index: usize| {
        if offsets.is_empty() {
            index.min(text.len())
        } else {
            offsets.get(index).map_or(text.len(), |at| *at as usize)
        }
    };
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let fault = match event {
            Ok((event, span)) => {
                let span = Span::new(offset(span.start.index()), offset(span.end.index()));
                builder.event(event, span)?.map(|message| (span, message.to_owned()))
            }
            Err(error) if error.info().contains("recursion limit") => {
                // JSON is YAML too, and its parser goes deeper.
                ensure!(
                    json_text::is_plain(text),
                    "nested deeper than the YAML parser's limit of 255 levels in brackets"
                );
                return json_text::parse(text);
            }
            Err(error) => {
                let at = offset(error.marker().index());
                Some((Span::new(at, at), error.info().to_owned()))
            }
        };
        if let Some(fault) = fault {
            return Ok(JsonText { errors: vec![fault], ..JsonText::default() });
        }
    }
    if builder.out.root.is_none() {
        builder.out.errors.push((Span::default(), "the file is empty".into()));
    }
    Ok(builder.out)
}

#[derive(Default)]
struct Builder {
    /// The collections being filled: the anchor, the start and the items. A mapping's are keys and values in turn.
    open: Vec<(usize, Span, Vec<Json>)>,
    anchors: HashMap<usize, Json>,
    copied: usize,
    /// Where `<<` stands without quotes, so that as a key it means a merge.
    merge_keys: HashSet<Span>,
    out: JsonText,
}

impl Builder {
    /// Returns what is wrong with the event, if anything.
    fn event(&mut self, event: Event, span: Span) -> Result<Option<&'static str>> {
        let (anchor, json) = match event {
            // An empty document, such as a last `---` starts, reads as null and is passed over.
            Event::Scalar(text, ScalarStyle::Plain, ..) if self.is_past_root() && is_null(&text) => return Ok(None),
            Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..) | Event::Alias(_)
                if self.is_past_root() && !matches!(self.out.root, Some(Json { value: Value::Null, .. })) =>
            {
                return Ok(Some("a schema file holds one YAML document"));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                ensure!(self.open.len() < MAX_DEPTH, "nested deeper than the limit of {MAX_DEPTH} levels");
                self.open.push((anchor, span, Vec::new()));
                return Ok(None);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some((anchor, start, items)) = self.open.pop() else { return Ok(None) };
                let span = start.to(items.last().map_or(span, |last| last.span.max(start)));
                let value = if event == Event::SequenceEnd { Ok(Value::Array(items)) } else { self.mapping(items) };
                match value {
                    Ok(value) => (anchor, Json { span, value }),
                    Err(fault) => return Ok(Some(fault)),
                }
            }
            Event::Scalar(text, style, anchor, tag) => {
                let is_text = is_text(style, tag.as_deref());
                if !is_text && text == "<<" {
                    self.merge_keys.insert(span);
                }
                let value = if is_text { None } else { plain(&text) };
                (anchor, Json { span, value: value.unwrap_or_else(|| Value::String(text.into())) })
            }
            Event::Alias(anchor) => {
                let Some(json) = self.anchors.get(&anchor) else {
                    return Ok(Some("an alias cannot stand inside its own anchor; use $ref"));
                };
                (0, Json { span, ..copy(json, self.open.len(), &mut self.copied)? })
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, copy(&json, 0, &mut self.copied)?);
        }
        match self.open.last_mut() {
            Some((_, _, items)) => items.push(json),
            None => self.out.root = Some(json),
        }
        Ok(None)
    }

    /// Returns whether the next value starts a further document.
    fn is_past_root(&self) -> bool {
        self.open.is_empty() && self.out.root.is_some()
    }

    fn mapping(&mut self, items: Vec<Json>) -> Result<Value, &'static str> {
        let mut own = Vec::new();
        let mut merged = Vec::new();
        let mut items = items.into_iter();
        while let Some((key, value)) = items.next().zip(items.next()) {
            let name = match &key.value {
                Value::Array(_) | Value::Object(_) => return Err("a key in this mapping is not a plain value"),
                Value::String(name) => name.clone(),
                _ => key.to_string().into(),
            };
            if &*name == "<<" && self.merge_keys.contains(&key.span) {
                let sources = if let Value::Array(sources) = value.value { sources } else { vec![value] };
                for source in sources.into_iter().rev() {
                    let Value::Object(members) = source.value else {
                        return Err("`<<` in this mapping must merge a mapping, or a list of mappings");
                    };
                    merged.extend(members);
                }
            } else {
                own.push(Member { key: name, key_span: key.span, value });
            }
        }
        merged.extend(keep_last(own, &mut self.out.duplicate_keys));
        Ok(Value::Object(keep_last(merged, &mut Vec::new())))
    }
}

/// Copies an anchor's value, and counts it against the limits. `depth` is how deep the copy will lie.
fn copy(json: &Json, depth: usize, copied: &mut usize) -> Result<Json> {
    let mut pending = vec![(json, depth)];
    while let Some((json, depth)) = pending.pop() {
        let bytes = match &json.value {
            Value::String(text) | Value::Number(text) => text.len(),
            _ => json.members().iter().map(|member| member.key.len()).sum(),
        };
        *copied += 1 + bytes / BYTES_PER_VALUE;
        ensure!(*copied <= MAX_COPIED_VALUES, "its YAML aliases expand past the limit of {MAX_COPIED_VALUES} values");
        ensure!(depth <= MAX_DEPTH, "nested deeper than the limit of {MAX_DEPTH} levels");
        let inner = json.as_array().unwrap_or_default().iter().chain(json.members().iter().map(|member| &member.value));
        pending.extend(inner.map(|inner| (inner, depth + 1)));
    }
    Ok(json.clone())
}

/// Returns whether a scalar is a string however it is spelt. A tag outranks quotes, and a bare `!` means a string.
fn is_text(style: ScalarStyle, tag: Option<&Tag>) -> bool {
    match tag.map(|tag| tag.suffix.trim_start_matches("tag:yaml.org,2002:")) {
        Some("str" | "!") => true,
        Some("int" | "float" | "bool" | "null") => false,
        _ => style != ScalarStyle::Plain,
    }
}

fn is_null(text: &str) -> bool {
    matches!(plain(text), Some(Value::Null))
}

/// Returns the value of an unquoted scalar, or `None` if it is a string.
fn plain(text: &str) -> Option<Value> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ => Value::Number(number(text)?.into()),
    })
}

/// Returns a YAML number in JSON's spelling, or `None` if the text is no number.
fn number(text: &str) -> Option<String> {
    if let Some((digits, radix)) =
        text.strip_prefix("0x").map(|digits| (digits, 16)).or(text.strip_prefix("0o").map(|digits| (digits, 8)))
    {
        return u128::from_str_radix(digits, radix)
            .ok()
            .filter(|_| !digits.starts_with('+'))
            .map(|number| number.to_string());
    }
    if !text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte)) || text.parse::<f64>().is_err() {
        return None;
    }
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = whole.trim_start_matches(['+', '-', '0']);
    let whole = if whole.is_empty() { "0" } else { whole };
    let sign = if text.starts_with('-') { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    Some([sign, whole, point, fraction, exponent].concat())
}
