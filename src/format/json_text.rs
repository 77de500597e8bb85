//! Parses JSON text into a tree with positions. A mistake that leaves the meaning clear is reported, and parsing goes
//! on.

use crate::model::json::{Json, Member, Value};
use crate::model::{HashMap, MAX_DEPTH, Span};
use anyhow::{Result, bail};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::mem::discriminant;

/// A file that is not JSON can have an error at every other byte, and the first few say all there is to say.
const MAX_ERRORS: usize = 100;
const MANY_MEMBERS: usize = 2048;

#[derive(Default)]
pub struct JsonText {
    pub root: Option<Json>,
    pub errors: Vec<(Span, String)>,
    /// Keys that came twice in one object, each at its later place. The later value is kept.
    pub duplicate_keys: Vec<(Span, Box<str>)>,
}

/// Parses JSON, in which comments are allowed. Fails only if the text is nested too deeply.
pub fn parse(text: &str) -> Result<JsonText> {
    parse_opening(text, usize::MAX)
}

/// Parses the start of a text, as if every open bracket were closed after the first value that ends past `enough`
/// bytes.
pub fn parse_opening(text: &str, enough: usize) -> Result<JsonText> {
    let options = ScannerOptions {
        allow_single_quoted_strings: true,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: true,
        allow_extended_string_escapes: false,
    };
    let scanner = Scanner::new(text, &options);
    let mut parser = Parser { text, enough, scanner, open_members: Vec::new(), out: JsonText::default() };
    match parser.document() {
        Ok(root) => parser.out.root = Some(root),
        Err(Stop::Syntax(span, message)) => parser.out.errors.push((span, message)),
        Err(Stop::TooDeep) => bail!("nested deeper than the limit of {MAX_DEPTH} levels"),
    }
    Ok(parser.out)
}

/// Why parsing cannot go on.
enum Stop {
    Syntax(Span, String),
    TooDeep,
}

struct Parser<'a> {
    text: &'a str,
    enough: usize,
    scanner: Scanner<'a>,
    /// The members of all the objects being read. Sharing one list lets each object take no more memory than it needs.
    open_members: Vec<Member>,
    out: JsonText,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<Json, Stop> {
        let first = self.next()?;
        if first.is_none() {
            return Err(Stop::Syntax(Span::default(), "the file is empty".into()));
        }
        let root = self.value(first, 0)?;
        if root.span.end() <= self.enough && self.next()?.is_some() {
            return Err(self.expected("the end of the file"));
        }
        Ok(root)
    }

    fn span(&self) -> Span {
        Span::new(self.scanner.token_start(), self.scanner.token_end())
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, Stop> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let start = self.text.floor_char_boundary(error.range().start);
                    let span = Span::new(start, self.text.ceil_char_boundary(error.range().end));
                    let message = match self.text[start..].chars().next() {
                        _ if self.text[start..].starts_with("<<<<<<<") => "a merge conflict is left in the file".into(),
                        Some(found) if !found.is_ascii() => format!("unexpected `{found}` (U+{:04X})", found as u32),
                        _ => error.kind().to_string().to_lowercase(),
                    };
                    return Err(Stop::Syntax(span, message));
                }
            }
        }
    }

    fn expected(&self, what: &str) -> Stop {
        let span = self.span();
        let found = match self.text.get(span.start()..span.end()) {
            Some("") | None => "the end of the file".to_owned(),
            Some(token) => format!("`{}`", crate::model::words::shorten(token, 30)),
        };
        Stop::Syntax(span, format!("expected {what}, found {found}"))
    }

    /// Reports a mistake that parsing can go on after.
    #[cold]
    fn report_recoverable(&mut self, span: Span, message: &str) {
        if self.out.errors.len() < MAX_ERRORS {
            self.out.errors.push((span, message.to_owned()));
        }
    }

    #[inline(always)]
    fn check_string(&mut self) {
        let span = self.span();
        let written = &self.text.as_bytes()[span.start()..span.end()];
        if written.starts_with(b"'") {
            self.report_recoverable(span, "JSON strings take double quotes");
        } else if written.iter().any(|&byte| byte < b' ') {
            self.report_recoverable(span, "a line break or tab inside a string must be written as `\\n` or `\\t`");
        }
    }

    fn value(&mut self, token: Option<Token<'a>>, depth: usize) -> Result<Json, Stop> {
        let start = self.span();
        let value = match token {
            Some(Token::OpenBrace | Token::OpenBracket) if depth == MAX_DEPTH => return Err(Stop::TooDeep),
            Some(Token::OpenBrace) => Value::Object(self.members(depth + 1)?),
            Some(Token::OpenBracket) => {
                let mut items = Vec::new();
                self.sequence(&Token::CloseBracket, |parser, token| {
                    items.push(parser.value(token, depth + 1)?);
                    Ok(())
                })?;
                Value::Array(items)
            }
            Some(Token::String(text)) => {
                self.check_string();
                Value::String(text.into())
            }
            Some(Token::Number(text)) if text.ends_with(['N', 'y']) => {
                self.report_recoverable(start, &format!("JSON has no number {text}; put it in quotes"));
                Value::String(text.into())
            }
            Some(Token::Number(text)) => Value::Number(text.into()),
            Some(Token::Boolean(truth)) => Value::Bool(truth),
            Some(Token::Null) => Value::Null,
            _ => return Err(self.expected("a value")),
        };
        Ok(Json { span: start.to(self.span()), value })
    }

    fn members(&mut self, depth: usize) -> Result<Vec<Member>, Stop> {
        let first = self.open_members.len();
        self.sequence(&Token::CloseBrace, |parser, token| {
            let key_span = parser.span();
            let key = match token {
                Some(Token::String(key)) => {
                    parser.check_string();
                    key.into()
                }
                Some(Token::Word(key)) => {
                    parser.report_recoverable(key_span, "JSON keys take double quotes");
                    key.into()
                }
                _ => return Err(parser.expected("a key in double quotes")),
            };
            if !matches!(parser.next()?, Some(Token::Colon)) {
                return Err(parser.expected("`:`"));
            }
            let token = parser.next()?;
            let value = parser.value(token, depth)?;
            parser.open_members.push(Member { key, key_span, value });
            Ok(())
        })?;
        Ok(keep_last(self.take_members(first), &mut self.out.duplicate_keys))
    }

    /// Removes and returns the open members from `first` on. A huge object is not copied, since it may not fit in
    /// memory twice.
    fn take_members(&mut self, first: usize) -> Vec<Member> {
        if self.open_members.len() - first <= first.max(MANY_MEMBERS) {
            return self.open_members.split_off(first);
        }
        let outer = self.open_members.drain(..first).collect();
        std::mem::replace(&mut self.open_members, outer)
    }

    fn sequence(
        &mut self,
        close: &Token<'a>,
        mut element: impl FnMut(&mut Self, Option<Token<'a>>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let closes = |token: &Option<Token<'a>>| token.as_ref().map(discriminant) == Some(discriminant(close));
        let mut token = self.next()?;
        while !closes(&token) {
            element(self, token)?;
            let end = self.span().end();
            if end > self.enough {
                break;
            }
            token = self.next()?;
            match &token {
                Some(Token::Comma) => {
                    let comma = self.span();
                    token = self.next()?;
                    if closes(&token) {
                        self.report_recoverable(comma, "JSON allows no comma after the last element");
                    }
                }
                found if closes(found) => {}
                Some(Token::String(_) | Token::OpenBrace) => {
                    self.report_recoverable(Span::new(end, end), "a comma is missing")
                }
                _ => return Err(self.expected(&format!("`,` or `{}`", close.as_str()))),
            }
        }
        Ok(())
    }
}

/// Drops each member whose key comes again, and notes the repeats.
pub fn keep_last(mut members: Vec<Member>, repeats: &mut Vec<(Span, Box<str>)>) -> Vec<Member> {
    const CHEAPER_THAN_HASHING: usize = 12;
    let repeated = |index: usize| members[..index].iter().any(|earlier| earlier.key == members[index].key);
    if members.len() <= CHEAPER_THAN_HASHING && !(1..members.len()).any(repeated) {
        return members;
    }
    let mut last = HashMap::with_capacity_and_hasher(members.len().min(MANY_MEMBERS), Default::default());
    let mut kept = vec![true; members.len()];
    for (index, member) in members.iter().enumerate() {
        if let Some(earlier) = last.insert(&member.key, index) {
            kept[earlier] = false;
            if repeats.len() < MAX_ERRORS {
                repeats.push((member.key_span, member.key.clone()));
            }
        }
    }
    let mut kept = kept.into_iter();
    members.retain(|_| kept.next() == Some(true));
    members
}

/// Returns whether the text is standard JSON, which any parser reads.
pub fn is_plain(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// Returns the same value as standard JSON, or `None` if the text is that already or cannot be parsed.
pub fn made_plain(text: &str) -> Option<String> {
    if is_plain(text) {
        return None;
    }
    Some(parse(text).ok()?.root?.compact())
}

/// Returns the offset at which a text has more than `most` values, if it has. It builds none of them: each value but
/// the outermost follows a bracket or a comma.
pub fn offset_past_values(json: &[u8], most: usize) -> Option<usize> {
    if json.len() <= most {
        return None;
    }
    let mut is_in_string = false;
    let mut is_escaped = false;
    let mut marks = json.iter().enumerate().filter(|&(_, &byte)| {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = is_in_string && byte == b'\\' && !is_escaped;
        !is_in_string && matches!(byte, b',' | b'[' | b'{')
    });
    Some(marks.nth(most)?.0)
}
