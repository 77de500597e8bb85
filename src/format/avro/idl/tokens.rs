//! Splits IDL into tokens, as the lexer of Java's grammar does.

use super::{Fault, Stop};
use crate::format::avro::rules::validity as rules;
use crate::model::Span;

/// A file that is not IDL can have a stray character at every other byte.
const MAX_WARNINGS: usize = 20;
/// The end-of-file mark of old systems. Java ignores all that follows it.
const SUBSTITUTE: char = '\u{1a}';

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    /// A keyword or a name. A name may have dots, dashes and backticks in it.
    Word,
    String,
    Number,
    Punctuation,
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// The last doc comment between the previous token and this one.
    pub doc: Option<Span>,
}

/// Returns the tokens, of which the last is [`TokenKind::End`].
pub fn split(text: &str, warnings: &mut Vec<Fault>) -> Result<Vec<Token>, Stop> {
    let mut warn = |span, message: String, fix: &str| {
        if warnings.len() < MAX_WARNINGS {
            warnings.push(Fault::new(&rules::NOT_PORTABLE, span, message, fix));
        }
    };
    let mut tokens = Vec::new();
    let mut doc = None;
    let mut start = 0;
    while let Some(first) = text[start..].chars().next().filter(|&first| first != SUBSTITUTE) {
        let rest = &text[start..];
        let span = |length: usize| Span::new(start, start + length);
        let length = if first.is_ascii_whitespace() {
            1
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(length) = comment_length(rest, "/**") {
            if rest.starts_with("/**/") {
                let message = "Java reads `/**/` as the start of a doc comment, and skips all up to the next `*/`";
                warn(span(4), message.into(), "remove it");
            }
            doc = Some(span(length));
            length
        } else if let Some(length) = comment_length(rest, "/*") {
            length
        } else if rest.starts_with("/*") {
            warn(span(2), "the comment is never closed, so Java skips the rest of the file".into(), "end it with `*/`");
            rest.len()
        } else if first == '"' && string_length(rest).is_none() {
            let message = "the string is not closed on its line, or holds a tab";
            return Err(Stop::syntax(span(1), message, "close it with `\"`, and write `\\n` or `\\t` within it"));
        } else if let Some((kind, length)) = first_token(rest, first) {
            tokens.push(Token { kind, span: span(length), doc: doc.take() });
            length
        } else {
            let message = format!("Java skips the character U+{:04X}, which has no meaning in IDL", first as u32);
            warn(span(first.len_utf8()), message, "remove it");
            first.len_utf8()
        };
        start += length;
    }
    tokens.push(Token { kind: TokenKind::End, span: Span::new(start, start), doc: None });
    Ok(tokens)
}

fn comment_length(text: &str, opening: &str) -> Option<usize> {
    Some(opening.len() + text.strip_prefix(opening)?.find("*/")? + 2)
}

/// Returns the kind and the length of the token that `text` starts with.
fn first_token(text: &str, first: char) -> Option<(TokenKind, usize)> {
    if first == '"' {
        return Some((TokenKind::String, string_length(text)?));
    }
    if let Some(length) = number_length(text) {
        return Some((TokenKind::Number, length));
    }
    if let Some(length) = word_length(text) {
        return Some((TokenKind::Word, length));
    }
    "(){}[]:;,@=.-?<>".contains(first).then_some((TokenKind::Punctuation, 1))
}

fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index + 1),
            (_, b'\\') => _ = bytes.next(),
            (_, b'\n' | b'\r' | b'\t' | 0x08 | 0x0c) => return None,
            _ => {}
        }
    }
}

/// Returns the length of all that could belong to a number. Whether it is well formed is decided when it is read.
fn number_length(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let sign = text.len() - unsigned.len();
    if let Some(word) = ["NaN", "Infinity"].into_iter().find(|word| unsigned.starts_with(word)) {
        return (word_length(unsigned) == Some(word.len())).then_some(sign + word.len());
    }
    if !unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let belongs = |pair: &&[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] => true,
        _ => pair[1].is_ascii_alphanumeric() || pair[1] == b'.',
    };
    Some(sign + 1 + unsigned.as_bytes().windows(2).take_while(belongs).count())
}

fn word_length(text: &str) -> Option<usize> {
    let mut length = part_length(text)?;
    while let Some(next) = text[length..].strip_prefix(['.', '-']).and_then(part_length) {
        length += 1 + next;
    }
    Some(length)
}

/// Returns the length of one part of a name, with its backticks if it has any.
fn part_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix('`').unwrap_or(text);
    if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return None;
    }
    let length = name.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(name.len());
    if text.starts_with('`') { name[length..].starts_with('`').then_some(length + 2) } else { Some(length) }
}
