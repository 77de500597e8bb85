//! What plug-ins reply, and the checks that it must pass.

use super::is_word;
use crate::model::words::shorten;
use crate::model::{Category, ChangeKind, Class, Direction, Finding, HashSet, Location, Rule, Source, Span};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use std::sync::Arc;

pub const VERSION: u32 = 1;
const NONSENSE: &str = "its reply does not follow the protocol";

#[derive(Deserialize)]
struct Envelope {
    protocol: u32,
    error: Option<String>,
}

pub fn open<R: DeserializeOwned>(reply: &[u8]) -> Result<R> {
    ensure!(reply.trim_ascii_start().starts_with(b"{"), "{NONSENSE}: it is no JSON object");
    let Envelope { protocol, error } = serde_json::from_slice(reply).context(NONSENSE)?;
    ensure!(protocol == VERSION, "it speaks protocol {protocol}, and this schemactl speaks {VERSION}");
    if let Some(error) = error {
        bail!("it said: {error}");
    }
    serde_json::from_slice(reply).context(NONSENSE)
}

pub fn drives_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A plug-in's words, fit for any report.
pub fn clean(text: &str) -> String {
    let shown =
        |letter| if drives_terminal(letter) { format!("\\u{:04x}", letter as u32) } else { String::from(letter) };
    shorten(text, 2000).chars().map(shown).collect()
}

#[derive(Deserialize)]
pub struct Described {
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
    pub fn new(format: &str, Described { operations, extensions, rules }: Described) -> Result<Self> {
        if let Some(odd) = extensions.iter().chain(rules.iter().map(|rule| &rule.code)).find(|word| !is_word(word)) {
            bail!("an extension or a code is a plain lower-case word, and `{odd}` is not");
        }
        // A second rule could never be reported, though its class may be the graver one.
        let mut codes = HashSet::default();
        if let Some(twice) = rules.iter().find(|rule| !codes.insert(&rule.code)) {
            bail!("it describes the code `{}` twice", twice.code);
        }
        let keep = |text: &str| &*clean(text).leak();
        let rule = |rule: &DescribedRule| Rule {
            code: keep(&format!("{format}/{}", rule.code)),
            class: rule.class,
            category: match (rule.class, rule.code.as_str()) {
                (Class::Invalid, "syntax" | "encoding") => Category::Syntax,
                (class, _) => class.usual_category(),
            },
            summary: keep(&rule.summary),
            reason: keep(&rule.reason),
            example: keep(&rule.example),
            fix: keep(&rule.fix),
        };
        let extensions = extensions.iter().map(|extension| keep(extension)).collect::<Vec<_>>().leak();
        Ok(Self { operations, extensions, rules: rules.iter().map(rule).collect::<Vec<_>>().leak() })
    }

    pub fn offers(&self, operation: &str) -> bool {
        self.operations.iter().any(|own| own == operation)
    }

    pub fn finding(&self, told: &ToldFinding, source: &Arc<Source>) -> Result<Finding> {
        let rule = self.rules.iter().find(|rule| rule.code.split_once('/').is_some_and(|(_, own)| own == told.code));
        let rule = rule.with_context(|| format!("`{}` is not among the rules that it describes", told.code))?;
        Ok(Finding {
            path: told.path.as_deref().map(clean),
            fix: told.fix.as_deref().map(clean),
            ..Finding::new(rule, clean(&told.message)).at(location(source, told.line, told.column))
        })
    }
}

/// The rest of the line. A place beyond the text is its start.
pub fn location(source: &Arc<Source>, line: Option<usize>, column: Option<usize>) -> Location {
    let span = line.and_then(|line| source.line(line)).map(|line| {
        let mut letters = source.text[line.start()..line.end()].char_indices();
        let skipped = letters.nth(column.unwrap_or(1).saturating_sub(1)).map_or(0, |(offset, _)| offset);
        Span::new(line.start() + skipped, line.end())
    });
    source.at(span.unwrap_or_default())
}

#[derive(Deserialize)]
pub struct ToldFinding {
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
pub struct Validated {
    pub findings: Vec<ToldFinding>,
    pub normalized: Option<String>,
    pub canonical: Option<String>,
}

#[derive(Deserialize)]
pub struct Compared {
    pub verdicts: Verdicts,
    pub findings: Vec<ToldFinding>,
    #[serde(default)]
    pub changes: Vec<ToldChange>,
}

#[derive(Deserialize)]
pub struct Verdicts {
    pub backward: Option<String>,
    pub forward: Option<String>,
}

#[derive(Deserialize)]
pub struct ToldChange {
    pub kind: ChangeKind,
    pub path: String,
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

/// The reply about one message.
#[derive(Deserialize)]
pub struct Coded {
    pub fault: Option<String>,
    pub payload: Option<String>,
    #[serde(default, deserialize_with = "even_null")]
    pub value: Option<Box<RawValue>>,
}

fn even_null<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Deserialize::deserialize(input).map(Some)
}
