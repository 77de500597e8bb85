//! What plug-ins reply, and the checks that it must pass.

use crate::model::words::shorten;
use crate::model::{Category, ChangeKind, Class, Direction, Finding, HashSet, Location, Rule, Source, Span};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use std::sync::Arc;

pub const VERSION: u32 = 1;
const MALFORMED_REPLY: &str = "its reply does not follow the protocol";

#[derive(Deserialize)]
struct ReplyHeader {
    protocol: u32,
    error: Option<String>,
}

/// Parses a reply. Fails if it has another version of the protocol, or reports an error.
pub fn parse_reply<R: DeserializeOwned>(reply: &[u8]) -> Result<R> {
    ensure!(reply.trim_ascii_start().starts_with(b"{"), "{MALFORMED_REPLY}: it is no JSON object");
    let ReplyHeader { protocol, error } = serde_json::from_slice(reply).context(MALFORMED_REPLY)?;
    ensure!(protocol == VERSION, "it speaks protocol {protocol}, and this schemactl speaks {VERSION}");
    if let Some(error) = error {
        bail!("it said: {error}");
    }
    serde_json::from_slice(reply).context(MALFORMED_REPLY)
}

/// Returns whether a name is a plain lower-case word. Names come from registries and clients too, and become parts of
/// paths.
pub fn is_word(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}

/// Returns whether a terminal would act on a character instead of showing it.
pub fn is_terminal_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shortens a plug-in's text and escapes its control characters, so that any report can show it.
pub fn sanitize(text: &str) -> String {
    let shown =
        |letter| if is_terminal_control(letter) { format!("\\u{:04x}", letter as u32) } else { String::from(letter) };
    shorten(text, 2000).chars().map(shown).collect()
}

#[derive(Deserialize)]
pub struct DescribeReply {
    operations: Vec<String>,
    #[serde(default)]
    extensions: Vec<String>,
    #[serde(default)]
    rules: Vec<DescribedRule>,
}

#[derive(Deserialize)]
struct DescribedRule {
    code: String,
    class: Class,
    summary: String,
    reason: String,
    example: String,
    fix: String,
}

pub struct Description {
    operations: Vec<String>,
    pub extensions: &'static [&'static str],
    pub rules: &'static [Rule],
}

impl Description {
    pub fn new(format: &str, DescribeReply { operations, extensions, rules }: DescribeReply) -> Result<Self> {
        if let Some(invalid) = extensions.iter().chain(rules.iter().map(|rule| &rule.code)).find(|word| !is_word(word))
        {
            bail!("an extension or a code is a plain lower-case word, and `{invalid}` is not");
        }
        // A second rule could never be reported, though its class may be the graver one.
        let mut codes = HashSet::default();
        if let Some(duplicate) = rules.iter().find(|rule| !codes.insert(&rule.code)) {
            bail!("it describes the code `{}` twice", duplicate.code);
        }
        let leak_text = |text: &str| &*sanitize(text).leak();
        let rule = |rule: &DescribedRule| Rule {
            code: leak_text(&format!("{format}/{}", rule.code)),
            class: rule.class,
            category: match (rule.class, rule.code.as_str()) {
                (Class::Invalid, "syntax" | "encoding") => Category::Syntax,
                (class, _) => class.usual_category(),
            },
            summary: leak_text(&rule.summary),
            reason: leak_text(&rule.reason),
            example: leak_text(&rule.example),
            fix: leak_text(&rule.fix),
        };
        let extensions = extensions.iter().map(|extension| leak_text(extension)).collect::<Vec<_>>().leak();
        Ok(Self { operations, extensions, rules: rules.iter().map(rule).collect::<Vec<_>>().leak() })
    }

    pub fn offers(&self, operation: &str) -> bool {
        self.operations.iter().any(|own| own == operation)
    }

    /// Converts a reported finding. Fails if the plug-in has not described its code.
    pub fn finding(&self, reported: &ReportedFinding, source: &Arc<Source>) -> Result<Finding> {
        let rule =
            self.rules.iter().find(|rule| rule.code.split_once('/').is_some_and(|(_, own)| own == reported.code));
        let rule = rule.with_context(|| format!("`{}` is not among the rules that it describes", reported.code))?;
        Ok(Finding {
            path: reported.path.as_deref().map(sanitize),
            fix: reported.fix.as_deref().map(sanitize),
            ..Finding::new(rule, sanitize(&reported.message)).at(location(source, reported.line, reported.column))
        })
    }
}

/// Returns the span from a position to the end of its line. A position beyond the text gives the start of the text.
pub fn location(source: &Arc<Source>, line: Option<usize>, column: Option<usize>) -> Location {
    let span = line.and_then(|line| source.line(line)).map(|line| {
        let mut letters = source.text[line.start()..line.end()].char_indices();
        let skipped = letters.nth(column.unwrap_or(1).saturating_sub(1)).map_or(0, |(offset, _)| offset);
        Span::new(line.start() + skipped, line.end())
    });
    source.at(span.unwrap_or_default())
}

#[derive(Deserialize)]
pub struct ReportedFinding {
    code: String,
    message: String,
    path: Option<String>,
    fix: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    pub direction: Option<Direction>,
    /// A payload in Base64.
    pub example: Option<String>,
}

#[derive(Deserialize)]
pub struct ValidateReply {
    pub findings: Vec<ReportedFinding>,
    pub normalized: Option<String>,
    pub canonical: Option<String>,
}

#[derive(Deserialize)]
pub struct CompareReply {
    pub verdicts: Verdicts,
    pub findings: Vec<ReportedFinding>,
    #[serde(default)]
    pub changes: Vec<ReportedChange>,
}

#[derive(Deserialize)]
pub struct Verdicts {
    pub backward: Option<String>,
    pub forward: Option<String>,
}

#[derive(Deserialize)]
pub struct ReportedChange {
    pub kind: ChangeKind,
    pub path: String,
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

/// The reply about one message.
#[derive(Deserialize)]
pub struct MessageReply {
    pub fault: Option<String>,
    pub payload: Option<String>,
    #[serde(default, deserialize_with = "keep_null")]
    pub value: Option<Box<RawValue>>,
}

/// Reads `null` as a value, where serde would take it for an absent one.
fn keep_null<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Deserialize::deserialize(input).map(Some)
}
